// A run that an engine has finished, and the questions that it answers.

import type { Needs } from "./choice.js";
import type { Crew } from "./crew.js";
import type { Dispatcher } from "./dispatcher.js";
import { type PackedTrace, unpackTrace } from "../packed-trace.js";
import type {
  Attempt,
  CallResult,
  Candidate,
  CheckedStep,
  ControlFlowGraph,
  DiffOptions,
  FunctionInfo,
  IrDiff,
  IrText,
  LlvmIr,
  Lowering,
  Moment,
  OpHistory,
  ScriptHandle,
  OpId,
  PrintOptions,
  ProgramOptions,
  ReduceOptions,
  Reduction,
  ReductionProgress,
  Rewrite,
  RunRequest,
  Trace,
  ViewOptions,
} from "../types.js";

export interface CallOptions {
  /** Aborting rejects the call with the signal's reason, and replaces the worker if the call does not end at once. */
  signal?: AbortSignal;
}

export interface RunOptions extends CallOptions {
  /**
   * The run whose source or pipeline was edited to give this request. The work that the edit cannot have changed is
   * taken from it. It still answers questions, by being repeated.
   */
  replaces?: Run;
}

let nextId = 0;

async function runOn(crew: Crew, id: number, request: RunRequest, series: number): Promise<PackedTrace> {
  crew.latestRun = undefined;
  const trace = await crew.call("run", id, request, series);
  crew.latestRun = id;
  return trace;
}

/** A finished run. Its IR stays in the worker; a worker that no longer has it repeats the run, so it never expires. */
export class Run {
  readonly #dispatcher: Dispatcher;
  readonly #id: number;
  readonly #series: number;

  private constructor(
    dispatcher: Dispatcher,
    id: number,
    series: number,
    readonly request: Readonly<RunRequest>,
    readonly trace: Trace,
  ) {
    this.#dispatcher = dispatcher;
    this.#id = id;
    this.#series = series;
  }

  /** @internal */
  static async start(dispatcher: Dispatcher, request: RunRequest, call?: RunOptions): Promise<Run> {
    const id = nextId++;
    const series = call?.replaces ? call.replaces.#series : id;
    dispatcher.replaceCrewIfSpent(request, call?.signal);
    const trace = await dispatcher.submit((crew) => runOn(crew, id, request, series), call?.signal, request);
    return new Run(dispatcher, id, series, request, unpackTrace(trace));
  }

  /** Rejects if the source did not parse. A target that does not exist at that moment gives an empty text. */
  ir(moment: Moment, view: ViewOptions = {}, call?: CallOptions): Promise<IrText> {
    return this.#ask((crew) => crew.call("ir", this.#id, moment, view), call);
  }

  diff(before: Moment, after: Moment, view: DiffOptions = {}, call?: CallOptions): Promise<IrDiff> {
    return this.#ask((crew) => crew.call("diff", this.#id, before, after, view), call);
  }

  /** The rewrites that a pass applied to a target, in order. */
  rewrites(step: number, target: number, call?: CallOptions): Promise<Rewrite[]> {
    return this.#ask((crew) => crew.call("rewrites", this.#id, step, target), call);
  }

  history(op: OpId, call?: CallOptions): Promise<OpHistory> {
    return this.#ask((crew) => crew.call("history", this.#id, op), call);
  }

  /** The handles that are in scope after a step that is an op of a transform script. */
  handles(step: number, call?: CallOptions): Promise<ScriptHandle[]> {
    return this.#ask((crew) => crew.call("handles", this.#id, step), call);
  }

  /** The folds and patterns that passes tried on an op, step by step. Reasons name values as `print` does. */
  attempts(op: OpId, print: PrintOptions = {}, call?: CallOptions): Promise<Attempt[]> {
    // The other packs attach patterns to the core's ops.
    return this.#askFull((crew) => crew.call("attempts", this.#id, op, print), call);
  }

  controlFlow(moment: Moment, target: number, call?: CallOptions): Promise<ControlFlowGraph> {
    return this.#ask((crew) => crew.call("controlFlow", this.#id, moment, target), call);
  }

  /** The IR after each pass, by path, as `--mlir-print-ir-tree-dir` lays it out. */
  dumpTree(print: PrintOptions = {}, call?: CallOptions): Promise<Map<string, string>> {
    return this.#ask((crew) => crew.call("dumpTree", this.#id, print), call);
  }

  /** The passes that would change the run's output. */
  scheduleSpace(call?: CallOptions): Promise<Candidate[]> {
    return this.#askFull((crew) => crew.call("scheduleSpace", this.#id), call);
  }

  /** The passes that would take the run's output to the llvm dialect. */
  passesToLlvm(call?: CallOptions): Promise<Lowering> {
    return this.#askFull((crew) => crew.call("passesToLlvm", this.#id), call);
  }

  /** The functions of the input that can be called. The default one comes first. */
  functions(call?: CallOptions): Promise<FunctionInfo[]> {
    return this.#askFull((crew) => crew.call("functions", this.#id), call);
  }

  /** Calls a function as it is at `moment`, by the type that it has in the input. A stop does not reject. */
  call(moment: Moment, options: ProgramOptions = {}, call?: CallOptions): Promise<CallResult> {
    return this.#askFull((crew) => crew.call("call", this.#id, moment, options), call);
  }

  /** Runs the program before the pipeline and after each pass, up to one that fails. */
  checkEach(options: ProgramOptions = {}, call?: CallOptions): Promise<CheckedStep[]> {
    return this.#askFull((crew) => crew.call("checkEach", this.#id, options), call);
  }

  /** Like `checkEach`, for the steps that are ops of a transform script. */
  checkScripts(options: ProgramOptions = {}, call?: CallOptions): Promise<CheckedStep[]> {
    return this.#askFull((crew) => crew.call("checkScripts", this.#id, options), call);
  }

  /** Shrinks the input and the pipeline while their failure stays. Rejects if they have none. */
  reduce(
    options: ReduceOptions = {},
    call?: CallOptions & { onProgress?(progress: ReductionProgress): void },
  ): Promise<Reduction> {
    return this.#askFull((crew) => {
      crew.onProgress = (progress) => call?.signal?.aborted || call?.onProgress?.(progress);
      return crew.call("reduce", this.#id, options);
    }, call);
  }

  /** Whether the run succeeded, and its output is all of the llvm dialect. */
  isLowered(call?: CallOptions): Promise<boolean> {
    return this.#ask((crew) => crew.call("isLowered", this.#id), call);
  }

  /** The run's output as LLVM IR. An array past `largeElementsLimit` is written as `[...]`. */
  llvmIr(print: Pick<PrintOptions, "largeElementsLimit"> = {}, call?: CallOptions): Promise<LlvmIr> {
    return this.#askFull((crew) => crew.call("llvmIr", this.#id, print.largeElementsLimit), call);
  }

  #askFull<T>(question: (crew: Crew) => Promise<T>, call?: CallOptions): Promise<T> {
    return this.#ask(question, call, { ...this.request, everything: true });
  }

  #ask<T>(question: (crew: Crew) => Promise<T>, call?: CallOptions, needs: Needs = this.request): Promise<T> {
    const job = async (crew: Crew) => {
      const isHeld = crew.latestRun === this.#id || (await crew.call("holds", this.#id));
      if (isHeld) crew.latestRun = this.#id;
      else await runOn(crew, this.#id, this.request, this.#series);
      return question(crew);
    };
    return this.#dispatcher.submit(job, call?.signal, needs);
  }
}
