// What the engine tells an editor about its texts, so that the editor parses none of them.

import type { Diagnostic, Outcome } from "../types.js";

export type { Chunk, Command, MissingPass, PipelineEntry, PipelineReading, SourceReading } from "../wasm/types.js";

export interface ChunkResult {
  outcome: Exclude<Outcome, "skipped">;
  diagnostics: Diagnostic[];
  /** As mlir-opt prints it. Absent if the chunk failed. */
  output?: string;
}
