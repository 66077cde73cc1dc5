// Which runs may build on the one that they replace, and how their text is read.

import { Module } from "../ir/module.js";
import { bindings } from "../runtime.js";
import type { RunRequest } from "../types.js";
import type * as wasm from "../wasm/passlab.js";

/** A shorter text runs in no time, and is better timed anew. */
const SHORTEST_REUSED = 20_000;

/** All that two requests must share for one to build on the other. Undefined if this one can build on none. */
export function footingOf({ source, ...request }: RunRequest): string | undefined {
  const isPlain = typeof source === "string" && !request.script && !request.chunk && !request.irPrinting;
  return isPlain && source.length >= SHORTEST_REUSED ? JSON.stringify({ ...request, pipeline: "" }) : undefined;
}

/** Parses the source of a request that has a footing. `earlier` has the same one, and stays as it is. */
export function readForEditing(request: RunRequest, earlier: wasm.RecordedRun | undefined): Module {
  const { source, fileName = "-", allowUnregisteredDialects = false } = request;
  const read = () => earlier?.readEdited(source) ?? bindings().Module.read(source, fileName, allowUnregisteredDialects);
  // The service frees it, so the garbage collector need not know its weight.
  return Module.madeBy(read, 0);
}
