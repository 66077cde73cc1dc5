#!/usr/bin/env node
// `passlab-runner` for Node: the native tool's own code, in WebAssembly, on this process's streams and files.

import { compile } from "../compile.js";
import { crashMessage, load } from "../runtime.js";
import { files } from "../wasm/manifest.js";
import { runRunner } from "../wasm/passlab.js";
import { system } from "./system.js";

try {
  await load(await compile(files.full.url));
  process.exitCode = runRunner(process.argv.slice(2), system);
} catch (error) {
  console.error(`passlab-runner: error: ${crashMessage(error)}`);
  process.exitCode = 1;
}
