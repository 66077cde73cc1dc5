// `npm run size`: builds the released site, and fails if either download is over its budget.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { brotliCompressSync } from "node:zlib";
import { fail, nodeTool, root, run } from "./command.js";
import { buildWasm, wasmFile } from "./wasm.js";

/** All that the page fetches before its first result. */
const FIRST_BUDGET_BYTES = 1_000_000;
const FULL_BUDGET_BYTES = 2_000_000;

/**
 * Prints each file's size with brotli, and returns the complaint if they are over the budget together.
 * @param {string} title
 * @param {Map<string, Buffer>} files
 * @param {number} budget
 */
function weigh(title, files, budget) {
  const sizes = [...files].map(([name, body]) => ({ name, bytes: brotliCompressSync(body).length }));
  const total = sizes.reduce((sum, { bytes }) => sum + bytes, 0);
  console.log(`${title}: ${total} bytes with brotli, of a budget of ${budget}`);
  for (const { name, bytes } of sizes.sort((a, b) => b.bytes - a.bytes)) console.log(String(bytes).padStart(10), name);
  return total > budget ? [`${title} is ${total - budget} bytes over its budget.`] : [];
}

buildWasm("wasm");
run(nodeTool("vite/bin/vite.js", "build", "--logLevel", "warn"));

// Imported only now, since `buildWasm` may have had to install the packages.
const { firstVisit } = await import("./first-visit.js");
const complaints = [
  ...weigh("The first download", await firstVisit(join(root, "dist")), FIRST_BUDGET_BYTES),
  ...weigh("The full module", new Map([["passlab_bg.wasm", readFileSync(wasmFile("full"))]]), FULL_BUDGET_BYTES),
];
if (complaints.length > 0) fail(complaints.join(" "));
