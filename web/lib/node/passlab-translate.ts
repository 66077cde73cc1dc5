#!/usr/bin/env node
// `passlab-translate` for Node: the native tool's own code, in WebAssembly, on this process's streams and files.

import { compile } from "../compile.js";
import { crashMessage, load } from "../runtime.js";
import { files } from "../wasm/manifest.js";
import { runTranslate } from "../wasm/passlab.js";
import { system } from "./system.js";

try {
  await load(await compile(files.full.url));
  process.exitCode = runTranslate(process.argv.slice(2), system);
} catch (error) {
  console.error(`passlab-translate: error: ${crashMessage(error)}`);
  process.exitCode = 1;
}
