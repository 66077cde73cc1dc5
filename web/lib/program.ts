// Running programs: what calls, checks and reductions share.

import { MLIRError } from "./mlir-error.js";
import { bindings } from "./runtime.js";
import type { CallResult, CheckedStep, Dump, ProgramOptions, ProgramStop } from "./types.js";

/** A function stopped before it returned. */
export class ProgramError extends MLIRError {
  constructor(
    /** With what the program printed until then. */
    readonly result: CallResult & { stop: ProgramStop },
  ) {
    super(`@${result.entry} did not return`, [result.stop.diagnostic]);
  }
}

/** Checks each of another compiler's dumps against the one before it. A dump of a function replaces its namesake. */
export function checkDumps(input: string, dumps: readonly Dump[], options: ProgramOptions = {}): CheckedStep[] {
  const texts = [input, ...dumps.map(({ text }) => text)];
  const passes = dumps.map(({ pass }) => pass);
  return bindings().checkDumps(texts, passes, options);
}
