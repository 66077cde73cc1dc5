// The error that bad IR, a bad pipeline or a failing pass throws.

import type { PassManagerTrace } from "./pass/manager.js";
import { needStack } from "./stack.js";
import type { Diagnostic } from "./types.js";

/** Its message ends in the diagnostics, as mlir-opt writes them. `cause` is the first exception that a callback threw. */
export class MLIRError extends Error {
  override readonly name = "MLIRError";

  constructor(
    summary: string,
    readonly diagnostics: Diagnostic[],
    /** What ran before the failure, if the error comes from a run. */
    readonly trace?: PassManagerTrace,
    options?: ErrorOptions,
  ) {
    super([summary, ...diagnostics.map(({ text }) => text.trimEnd())].join("\n"), options);
  }
}

/** Calls a binding that fails by throwing a list of diagnostics. */
export function diagnosed<T>(summary: string, call: () => T): T {
  needStack(2);
  try {
    return call();
  } catch (error) {
    throw Array.isArray(error) ? new MLIRError(summary, error) : error;
  }
}

/** Anything can be thrown, also a value that has no string. */
export function describeException(exception: unknown): string {
  try {
    return String(exception);
  } catch {
    return "an exception that cannot be shown";
  }
}
