// The mlir-opt command that repeats a run.

import { rootOf } from "../pipeline/edits";
import { blankDisabled, parsePipeline, printPipeline } from "../pipeline/syntax";

export interface Invocation {
  pipeline: string;
  allowUnregistered: boolean;
}

/** `pipeline` as mlir-opt wants it: on one line, under a root, without what is turned off. */
export function portablePipeline(pipeline: string): string {
  const items = parsePipeline(blankDisabled(pipeline));
  return (items ? printPipeline([rootOf(items)], ",") : pipeline).replace(/\s*[\r\n]\s*/g, " ");
}

export function toFlags({ pipeline, allowUnregistered }: Invocation): string {
  const quoted = `'${portablePipeline(pipeline).replaceAll("'", "'\\''")}'`;
  return `${allowUnregistered ? "--allow-unregistered-dialect " : ""}--pass-pipeline=${quoted}`;
}

export function toCommand(invocation: Invocation): string {
  return `mlir-opt input.mlir ${toFlags(invocation)}`;
}
