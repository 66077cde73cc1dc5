// `node scripts/compare-modules.js [CORPUS [--all]]`: checks that no result depends on which module is loaded.
//
// Every request that the engine would give to `core` runs in both modules. The inputs are the chunks
// under tests/mlir, or those in a folder of `.jsonl` files. Each runs its own pipelines, and each pass of `core`.
// Those of a corpus take turns at the passes other than `canonicalize`, unless `--all` is given.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fail, root } from "./command.js";
import { filesIn, mlirTests } from "./samples.js";
import { buildWasm, wasmFile } from "./wasm.js";

/** @typedef {typeof import("../web/lib/index.js")} Library */
/** @typedef {{ id: string, text: string, runs: string[][] }} Chunk */
/** @typedef {{ source: string, pipeline: string, allowUnregisteredDialects: boolean }} Request */

/** The advice on these draws on names that only `full` has. */
const SLIPS = [
  { source: "%0 = tensr.empty() : i32", pipeline: "" },
  { source: "%0 = extract_element %1", pipeline: "" },
  { source: "%0 = splat %1", pipeline: "" },
  { source: "nobody.op", pipeline: "" },
  { source: "", pipeline: "lower-afine" },
  { source: "", pipeline: "builtin.module(lvm.func(cse))" },
  { source: "", pipeline: "builtin.module(named_sequence(cse))" },
];

buildWasm("quick", { withCore: true });
// Imported only now, since `buildWasm` may have had to install it.
const { runnerImport } = await import("vite");

/** @param {string} file Each import has modules of its own, and so its own instance of the WebAssembly. */
async function importLibrary(file) {
  return (await runnerImport(join(root, "web", "lib", file), { logLevel: "error" })).module;
}

/** @param {import("./wasm.js").ModuleName} name */
async function libraryOn(name) {
  const library = /** @type {Library} */ (await importLibrary("index.ts"));
  await library.init({ wasm: await WebAssembly.compile(readFileSync(wasmFile(name))) });
  return library;
}

/** @returns {Chunk[]} */
function ownChunks() {
  return mlirTests().flatMap(({ name, text, flags }) =>
    text.split("// -----").map((chunk, index) => ({ id: `${name}#${index}`, text: chunk, runs: [flags] })),
  );
}

/**
 * @param {string} folder
 * @returns {Chunk[]}
 */
function corpusChunks(folder) {
  return filesIn(folder, ".jsonl").flatMap(({ text }) =>
    text.split("\n").flatMap((line) => (line ? JSON.parse(line) : [])),
  );
}

/**
 * A flag as pipeline text. One that is no pass gives nothing.
 * @param {string} flag
 */
function stepsOf(flag) {
  const [, name, options] = /^--?([^=]+)=?(.*)/s.exec(flag) ?? [];
  if (name === "pass-pipeline") return [options];
  const pass = passes.find(({ argument }) => argument === name);
  const step = options ? `${name}{${options}}` : name;
  return !pass ? [] : pass.opName && pass.opName !== "builtin.module" ? [`${pass.opName}(${step})`] : [step];
}

/**
 * @param {Chunk} chunk
 * @param {number} index
 * @returns {Request[]}
 */
function requestsFor({ text, runs }, index) {
  // A comment that names a dialect would keep the chunk from `core`.
  const source = text.replace(/^\s*\/\/.*/gm, "");
  const own = runs.map((flags) => flags.flatMap(stepsOf).join());
  const others = corePasses.filter((_, at) => triesAll || at === index % corePasses.length);
  const pipelines = new Set([...own, "canonicalize", ...others]);
  return [
    { source, pipeline: "", allowUnregisteredDialects: false },
    ...[...pipelines].map((pipeline) => ({ source, pipeline, allowUnregisteredDialects: true })),
  ];
}

/**
 * All that a user can see of a run, but for its times.
 * @param {Library} library
 * @param {Request} request
 */
function outcome({ MLIRError, Module, PassManager }, request) {
  let module;
  try {
    module = Module.parse(request.source, request);
    const { diagnostics, statistics, log } = PassManager.parse(request.pipeline).run(module);
    return [module.print({ enableDebugInfo: true }), statistics.text.pipeline, log, JSON.stringify(diagnostics)].join(
      "\n",
    );
  } catch (error) {
    if (!(error instanceof MLIRError)) throw error;
    return error.message;
  } finally {
    module?.dispose();
  }
}

const { moduleFor } = /** @type {typeof import("../web/lib/engine/choice.js")} */ (
  await importLibrary("engine/choice.ts")
);
const core = await libraryOn("core");
const full = await libraryOn("full");
const { passes } = full.registry();
const allPasses = passes.flatMap(({ argument }) => stepsOf(`--${argument}`)).map(String);
const corePasses = await servedByCore(allPasses, (pipeline) => ({ pipeline }));

/**
 * @template T
 * @param {T[]} items
 * @param {(item: T) => Parameters<typeof moduleFor>[0]} needsOf
 */
async function servedByCore(items, needsOf) {
  const modules = await Promise.all(items.map((item) => moduleFor(needsOf(item))));
  return items.filter((_, index) => modules[index] === "core");
}

const corpus = process.argv[2];
const triesAll = !corpus || process.argv.includes("--all");
const trials = [
  ...SLIPS.map((slip) => ({ id: slip.source, request: { ...slip, allowUnregisteredDialects: false } })),
  ...(corpus ? corpusChunks(corpus) : ownChunks()).flatMap((chunk, index) =>
    requestsFor(chunk, index).map((request) => ({ id: chunk.id, request })),
  ),
];
const forCore = await servedByCore(trials, ({ request }) => request);
const differing = forCore.filter(({ request }) => outcome(core, request) !== outcome(full, request));

console.log(
  `${forCore.length} of ${trials.length} requests go to core, and ${differing.length} of them differ in full`,
);
for (const { id, request } of differing.slice(0, 20)) console.log(`  ${id}: ${request.pipeline}`);
if (forCore.length <= SLIPS.length) fail("No input went to the core module.");
if (differing.length > 0) fail("A result depends on the module. See web/lib/engine/choice.ts.");
