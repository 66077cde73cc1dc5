// Dialects that are written in IRDL.

import { MLIRError } from "../mlir-error.js";
import { PassRegistry } from "../pass/registry.js";
import type { Diagnostic } from "../types.js";

/** A mistake in `text`, which the ranges of the diagnostics refer to. */
export class IrdlError extends MLIRError {
  constructor(
    readonly text: string,
    diagnostics: Diagnostic[],
  ) {
    super("Unable to register the dialects", diagnostics);
  }
}

/** Lets the modules that are parsed from now on use each `irdl.dialect` of a text. Throws an `MLIRError` at a mistake. */
export function registerIrdl(text: string): void {
  if (typeof text !== "string")
    throw new TypeError(`registerIrdl expects the text of an IRDL file, not ${typeof text}`);
  try {
    PassRegistry.current.addDialects(JSON.stringify(text), (old) => old.withIrdl(text));
  } catch (error) {
    throw error instanceof MLIRError ? new IrdlError(text, error.diagnostics) : error;
  }
}
