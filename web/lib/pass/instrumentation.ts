// Hooks around every pipeline, pass and analysis of a run.

import type { Module } from "../ir/module.js";
import type { Operation } from "../ir/operation.js";

/** A pass, or an adaptor: the step that runs nested pipelines on the ops inside another. */
export interface ScheduledPass {
  /** The name in reports. */
  name: string;
  /** The name in a pipeline. An adaptor has none. */
  argument?: string;
  /** In pipeline syntax. */
  spec: string;
  /** An adaptor's pipelines, after merging. */
  pipelines?: string[];
}

/** What started a pipeline. */
export interface PipelineParent {
  /** Counted from 0. */
  thread: number;
  /** The outermost pipeline has none. */
  pass?: ScheduledPass;
}

/**
 * The `before` hooks are called in the order in which instrumentations were added, and the `after` hooks in reverse.
 * Hooks may read the IR. They make a run serial, and an exception fails it.
 */
export interface Instrumentation {
  /** `opName` is the pipeline's anchor, and undefined for `any`. */
  beforePipeline?(opName: string | undefined, op: Operation, parent: PipelineParent): unknown;
  afterPipeline?(opName: string | undefined, op: Operation, parent: PipelineParent): unknown;
  beforePass?(pass: ScheduledPass, op: Operation): unknown;
  afterPass?(pass: ScheduledPass, op: Operation): unknown;
  /** Called in place of `afterPass` if the pass failed or left invalid IR. */
  afterPassFailed?(pass: ScheduledPass, op: Operation): unknown;
  beforeAnalysis?(name: string, op: Operation): unknown;
  afterAnalysis?(name: string, op: Operation): unknown;
}

export const HOOKS = [
  "beforePipeline",
  "afterPipeline",
  "beforePass",
  "afterPass",
  "afterPassFailed",
  "beforeAnalysis",
  "afterAnalysis",
] as const;

/** Ahead of the first pass there is no `previous`, and after the last no `next`. `module` is a clone, which may be kept. */
export type BetweenPasses = (
  previous: ScheduledPass | undefined,
  module: Module,
  next: ScheduledPass | undefined,
) => unknown;
