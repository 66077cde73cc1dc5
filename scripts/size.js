// `npm run size`: builds the release module, and fails if it is over its budget.

import { readFileSync } from "node:fs";
import { brotliCompressSync } from "node:zlib";
import { fail } from "./command.js";
import { buildWasm, wasmFile } from "./wasm.js";

const BUDGET_BYTES = 1_000_000;

buildWasm("wasm");
const module = readFileSync(wasmFile);
const compressed = brotliCompressSync(module).length;
console.log(`passlab_bg.wasm: ${module.length} bytes, ${compressed} with brotli, of a budget of ${BUDGET_BYTES}`);
if (compressed > BUDGET_BYTES) fail(`The module is ${compressed - BUDGET_BYTES} bytes over its budget.`);
