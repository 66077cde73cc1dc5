// Hooks around every pipeline, pass and analysis of a run.

import type { Module } from "../ir/module.js";
import { Operation } from "../ir/operation.js";
import type { Scope } from "../ir/scope.js";
import type { PipelineParent, ScheduledPass, Severity } from "../wasm/types.js";

export type { PipelineParent, ScheduledPass };

/** What a hook around a pass or a pipeline can do to the run. It throws once the hook has returned. */
export class HookContext {
  #scope?: Scope;
  #hasFailed = false;

  /** @internal */
  constructor(scope: Scope) {
    this.#scope = scope;
  }

  /** Fails the pass or the pipeline. If it has not started, it does not run. The hook says why with `emitError`. */
  signalPassFailure(): void {
    void this.#open;
    this.#hasFailed = true;
  }

  /** An error alone fails nothing. */
  emitError(op: Operation, message: string): void {
    this.#emit(op, "error", message);
  }

  emitWarning(op: Operation, message: string): void {
    this.#emit(op, "warning", message);
  }

  emitRemark(op: Operation, message: string): void {
    this.#emit(op, "remark", message);
  }

  /** @internal Ends the hook, and tells whether it signalled a failure. */
  close(): boolean {
    this.#scope = undefined;
    return this.#hasFailed;
  }

  get #open(): Scope {
    if (!this.#scope) throw new Error("stale handle: the hook has returned");
    return this.#scope;
  }

  #emit(op: Operation, severity: Severity, message: string): void {
    this.#open.send("Emit", this.#open.idOf(Operation, op), severity, String(message));
  }
}

/**
 * The `before` hooks are called in the order in which instrumentations were added, and the `after` hooks in reverse.
 * Hooks may read the IR. They make a run serial, and an exception fails it.
 */
export interface Instrumentation {
  /** `opName` is the pipeline's anchor, and undefined for `any`. */
  beforePipeline?(opName: string | undefined, op: Operation, parent: PipelineParent, hook: HookContext): unknown;
  afterPipeline?(opName: string | undefined, op: Operation, parent: PipelineParent, hook: HookContext): unknown;
  beforePass?(pass: ScheduledPass, op: Operation, hook: HookContext): unknown;
  afterPass?(pass: ScheduledPass, op: Operation, hook: HookContext): unknown;
  /** Called in place of `afterPass` if the pass failed or left invalid IR. */
  afterPassFailed?(pass: ScheduledPass, op: Operation, hook: HookContext): unknown;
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
