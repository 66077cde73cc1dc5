#!/usr/bin/env node
// `passlab-opt` for Node: the native tool's own code, in WebAssembly, on this process's streams and files.

import { compile } from "../compile.js";
import { crashMessage, load } from "../runtime.js";
import { files } from "../wasm/manifest.js";
import { runOpt } from "../wasm/passlab.js";
import { startPoolFor } from "./pool.js";
import { system } from "./system.js";

const args = process.argv.slice(2);
const threaded = {
  ...system,
  readStdin: (): Uint8Array => startPoolFor(system.readStdin()),
  readFile: (path: string): Uint8Array => startPoolFor(system.readFile(path)),
};

try {
  await load(await compile(files.full.url));
  process.exitCode = runOpt(args, args.some((arg) => /^--?mlir-disable-threading/.test(arg)) ? system : threaded);
} catch (error) {
  console.error(`passlab-opt: error: ${crashMessage(error)}`);
  process.exitCode = 1;
}
