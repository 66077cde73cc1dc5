// Asks the worker for the results of a split source, turn by turn, and goes on past a chunk that ends the worker.

import type { RunRequest, TextRange } from "../types.js";
import type { Dispatcher } from "./dispatcher.js";
import { EngineError } from "./engine-error.js";
import type { ChunkResult } from "./reading.js";

export async function runInTurns(
  dispatcher: Dispatcher,
  request: RunRequest,
  chunks: TextRange[],
  signal?: AbortSignal,
): Promise<ChunkResult[]> {
  const results: ChunkResult[] = [];
  // A worker that ends does not say at which chunk, so they then go one at a time until that one is found.
  let isSearching = false;
  while (results.length < chunks.length) {
    const turn = chunks.slice(results.length, isSearching ? results.length + 1 : undefined);
    try {
      results.push(...(await dispatcher.submit((crew) => crew.call("runChunks", request, turn), signal, request)));
    } catch (error) {
      if (!(error instanceof EngineError && (error.kind === "crash" || error.kind === "timeout"))) throw error;
      isSearching = turn.length > 1;
      if (!isSearching) results.push(failure(error.message));
    }
  }
  return results;
}

function failure(message: string): ChunkResult {
  const text = `error: ${message}\n`;
  return { outcome: "failed", diagnostics: [{ severity: "error", origin: "source", message, text, notes: [] }] };
}
