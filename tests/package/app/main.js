// Runs one pipeline in each of the three ways that a page can, and shows what came of them.

import "passlab/embed";
import { Engine } from "passlab/engine";
import { optimize, pipeline, source } from "./optimize.js";

const run = await new Engine({ threads: 2 }).run({ source, pipeline });
const engine = {
  text: (await run.ir("output")).text,
  workers: new Set(run.trace.executions.map(({ worker }) => worker)).size,
};
const worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
const inWorker = await new Promise((resolve) => worker.addEventListener("message", ({ data }) => resolve(data)));
document.querySelector("output")?.append(JSON.stringify({ engine, inWorker, inPage: await optimize() }));
