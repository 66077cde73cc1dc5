// The asynchronous API's contract.

import type {
  Candidate,
  ControlFlowGraph,
  IrDiff,
  IrText,
  Moment,
  OpHistory,
  OpId,
  PipelineCheck,
  PrintOptions,
  Registry,
  Rewrite,
  RunRequest,
  Trace,
  ViewOptions,
} from "./types.js";

export interface EngineOptions {
  /** The size of the pool. The default is one per core where the page is cross-origin isolated, and 1 elsewhere. */
  threads?: number;
  /** A call that takes more milliseconds than this fails with an `EngineError`. The default is 60,000. */
  timeout?: number;
}

export interface CallOptions {
  /** Aborting rejects the call with the signal's reason, and replaces the worker if the call does not end at once. */
  signal?: AbortSignal;
}

/** The engine itself failed, not the user's IR. The next call gets a new worker. */
export declare class EngineError extends Error {
  readonly kind: "load" | "crash" | "timeout" | "disposed";
}

/** Runs pipelines in a worker. Calls are served one at a time, in order. */
export declare class Engine {
  /** Starts the worker, without waiting for it. */
  constructor(options?: EngineOptions);
  /** Resolves once the worker is up, with the number of threads that run passes. */
  ready(call?: CallOptions): Promise<{ threads: number }>;
  /** Bad IR, a bad pipeline or a failing pass does not reject: see `trace.succeeded` and `trace.diagnostics`. */
  run(request: RunRequest, call?: CallOptions): Promise<Run>;
  registry(request?: Pick<RunRequest, "script">, call?: CallOptions): Promise<Registry>;
  checkPipeline(request: Pick<RunRequest, "pipeline" | "script">, call?: CallOptions): Promise<PipelineCheck>;
  dispose(): void;
}

/** A finished run. Its IR stays in the worker; a worker that no longer has it repeats the run, so it never expires. */
export declare class Run {
  readonly request: RunRequest;
  readonly trace: Trace;
  /** Rejects if the source did not parse. A target that does not exist at that moment gives an empty text. */
  ir(moment: Moment, view?: ViewOptions, call?: CallOptions): Promise<IrText>;
  diff(before: Moment, after: Moment, view?: ViewOptions, call?: CallOptions): Promise<IrDiff>;
  /** The rewrites that a pass applied to a target, in order. */
  rewrites(step: number, target: number, call?: CallOptions): Promise<Rewrite[]>;
  history(op: OpId, call?: CallOptions): Promise<OpHistory>;
  controlFlow(moment: Moment, target: number, call?: CallOptions): Promise<ControlFlowGraph>;
  /** The IR after each pass, by path, as `--mlir-print-ir-tree-dir` lays it out. */
  dumpTree(print?: PrintOptions, call?: CallOptions): Promise<Map<string, string>>;
  /** The passes that would change the run's output. */
  scheduleSpace(call?: CallOptions): Promise<Candidate[]>;
}
