// Runs a pipeline on the chunks of a split source, in the engine's worker.

import { Module } from "../ir/module.js";
import { MLIRError } from "../mlir-error.js";
import type { PassManager } from "../pass/manager.js";
import { bindings } from "../runtime.js";
import type { RunRequest, TextRange } from "../types.js";
import type * as wasm from "../wasm/passlab.js";
import type { ChunkResult } from "./reading.js";

/** After this long the worker answers with what it has, so that other calls get their turn. */
const TURN_MS = 100;

/** The results of the first few of `chunks`, and of one at least. */
export function runSomeChunks(manager: PassManager, request: RunRequest, chunks: TextRange[]): ChunkResult[] {
  const { source, fileName = "-", allowUnregisteredDialects = false } = request;
  const split = new (bindings().SplitSource)(source, fileName, allowUnregisteredDialects);
  const end = performance.now() + TURN_MS;
  const results: ChunkResult[] = [];
  try {
    for (const chunk of chunks) {
      results.push(runChunk(manager, split, chunk));
      if (performance.now() > end) break;
    }
    return results;
  } finally {
    split.free();
  }
}

function runChunk(manager: PassManager, split: wasm.SplitSource, chunk: TextRange): ChunkResult {
  let module: Module | undefined;
  let result: ChunkResult;
  try {
    module = Module.parseChunk(split, chunk);
    const { root, diagnostics } = manager.run(module);
    result = { outcome: root?.outcome === "changed" ? "changed" : "unchanged", diagnostics, output: module.print() };
  } catch (error) {
    if (!(error instanceof MLIRError)) throw error;
    result = { outcome: "failed", diagnostics: error.diagnostics };
  }
  module?.dispose();
  return result;
}
