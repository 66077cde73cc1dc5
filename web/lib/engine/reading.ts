// What the engine tells an editor about its texts, so that the editor parses none of them.

import type { Diagnostic, Outcome, TextRange } from "../types.js";

/** A pass, or an anchor with the entries under it. */
export interface PipelineEntry {
  /** As it is written. */
  name: string;
  /** The registered pass that it names, if any. */
  argument?: string;
  /** False after a `!`. */
  enabled: boolean;
  /** Each option's name, and the text after its `=` if it has one. */
  options: [name: string, value: string | undefined][];
  /** Where its name is. Absent for an anchor that a pass needs and the text leaves out. */
  range?: TextRange;
  /** Present on an anchor. */
  children?: PipelineEntry[];
}

export interface MissingPass {
  name: string;
  range: TextRange;
  /** Whether MLIR has it. */
  isUpstream: boolean;
}

export interface PipelineReading {
  /** What runs on the module. Absent if a bracket or a comma is out of place. */
  items?: PipelineEntry[];
  diagnostics: Diagnostic[];
  /** The passes before the first missing one, on the module, as mlir-opt accepts them. Absent if they have an error. */
  canonical?: string;
  /** The passes that are turned on and not registered. */
  missing: MissingPass[];
  /** The passes of `canonical` that MLIR lacks, such as those of a script. */
  notInMlir: string[];
}

/** A command that runs an `opt` tool, a `RUN:` line that does, or the pipeline of a crash reproducer. */
export interface Command {
  /** Where its `RUN:` line starts, counted from 1. */
  line?: number;
  /** Whether the text is shell commands, with no IR among them. */
  isBare: boolean;
  /** Its passes, and those of the `opt` tools that it pipes into. */
  pipeline: string;
  hasPasses: boolean;
  /** What `--split-input-file` cuts at. */
  marker?: string;
  allowUnregisteredDialects: boolean;
  /** The other flags, and the programs that go on to work on the output. */
  leftOut: string[];
}

export interface Chunk {
  range: TextRange;
  /** The first line that is not empty, counted from 1. */
  line: number;
  /** The first that it names. */
  symbol?: string;
  /** Whether it holds only comments. */
  isBlank: boolean;
}

export interface SourceReading {
  commands: Command[];
  /** What the text is cut at. If it is one piece, this is absent and there are no chunks. */
  marker?: string;
  chunks: Chunk[];
}

export interface ChunkResult {
  outcome: Exclude<Outcome, "skipped">;
  diagnostics: Diagnostic[];
  /** As mlir-opt prints it. Absent if the chunk failed. */
  output?: string;
}
