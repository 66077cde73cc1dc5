// A trace as a file: the library's `Trace` as JSON, with the text that it was made from.
// Files that people have saved must keep opening, so a change of meaning needs a new version.

import type { RunRequest, Trace } from "passlab/engine";
import { analysesTable, functionTimingTable, statisticsTable, timingTable } from "../reports/tables";

export interface TraceFile extends Trace {
  /** Absent from a trace that the library's user saved. */
  request?: Pick<RunRequest, "source" | "pipeline" | "script">;
}

export function writeTrace(trace: Trace, { source, pipeline, script }: RunRequest): string {
  return JSON.stringify({ ...trace, request: { source, pipeline, script } } satisfies TraceFile);
}

/** MLIR can start with a brace too, but only as `{-#`. */
export function isTrace(text: string): boolean {
  return /^\s*\{\s*"/.test(text);
}

/** Throws an error whose message says why the file cannot be opened. */
export function readTrace(json: string): TraceFile {
  try {
    const file = JSON.parse(json) as TraceFile;
    if (file.version > 1) throw new RangeError("it was made by a newer version of passlab");
    const { source = "", pipeline = "", script = "" } = file.request ?? {};
    const texts = [file.log, source, pipeline, script];
    if (file.version !== 1 || texts.some((text) => typeof text !== "string")) throw new TypeError("not a trace");
    // Whatever the views will read must be there.
    for (const mode of ["tree", "list"] as const) timingTable(file, mode);
    for (const mode of ["pipeline", "list"] as const) statisticsTable(file, mode);
    functionTimingTable(file);
    analysesTable(file);
    return file;
  } catch (error) {
    throw error instanceof RangeError ? error : new Error("it is not a passlab trace", { cause: error });
  }
}
