// The asynchronous API, for pages. It fetches the WebAssembly, which only its workers run.

import { runInTurns } from "./engine/chunk-turns.js";
import { Dispatcher } from "./engine/dispatcher.js";
import type { Download, DownloadListener } from "./engine/downloads.js";
import { EngineError } from "./engine/engine-error.js";
import type { Judgement } from "./engine/judging.js";
import type { ChunkResult, PipelineReading, SourceReading } from "./engine/reading.js";
import { type CallOptions, Run, type RunOptions } from "./engine/run.js";
import { poolSize } from "./threads/spawn.js";
import type { CheckedStep, Dump, PipelineCheck, ProgramOptions, Registry, RunRequest, TextRange } from "./types.js";

export { type CallOptions, type Download, EngineError, Run, type RunOptions };
export type * from "./engine/judging.js";
export type * from "./engine/reading.js";
export * from "./types.js";

export interface EngineOptions {
  /** The size of the pool. The default is one per core where the page is cross-origin isolated, and 1 elsewhere. */
  threads?: number;
  /** A call that takes more milliseconds than this fails with an `EngineError`. The default is 60,000. */
  timeout?: number;
}

/** Runs pipelines in a worker. Calls are served one at a time, in order. */
export class Engine {
  readonly #dispatcher: Dispatcher;

  /** Starts the worker, without waiting for it. The first call fetches the WebAssembly that it needs. */
  constructor({ threads, timeout = 60_000 }: EngineOptions = {}) {
    if (typeof Worker === "undefined")
      throw new Error("An Engine needs web workers. In Node, use init() and PassManager.");
    if (!(timeout > 0)) throw new RangeError(`timeout must be a positive number of milliseconds, not ${timeout}`);
    this.#dispatcher = new Dispatcher(poolSize(threads), timeout);
  }

  /** Resolves once the worker is up, with the number of threads that run passes. */
  ready(call?: CallOptions): Promise<{ threads: number }> {
    return this.#dispatcher.submit(async () => ({ threads: this.#dispatcher.threads }), call?.signal);
  }

  /** Bad IR, a bad pipeline or a failing pass does not reject: see `trace.succeeded` and `trace.diagnostics`. */
  run(request: RunRequest, call?: RunOptions): Promise<Run> {
    return Run.start(this.#dispatcher, { ...request }, call);
  }

  /** The passes and ops, with the passes that `request.script` registers. */
  registry(request: Pick<RunRequest, "script"> = {}, call?: CallOptions): Promise<Registry> {
    const { script } = request;
    if (!script) return this.#dispatcher.waitFor(builtInRegistry(), call?.signal);
    return this.#dispatcher.submit((crew) => crew.call("registry", script), call?.signal, { script });
  }

  /** Parses a pipeline without running it. */
  checkPipeline(request: Pick<RunRequest, "pipeline" | "script">, call?: CallOptions): Promise<PipelineCheck> {
    const { pipeline, script } = request;
    const needs = { pipeline, script };
    return this.#dispatcher.submit((crew) => crew.call("checkPipeline", pipeline, script), call?.signal, needs);
  }

  /** Calls `listener` now and whenever a download advances, until the function that this returns is called. */
  watchDownloads(listener: DownloadListener): () => void {
    return this.#dispatcher.downloads.watch(listener);
  }

  /** Reads a pipeline as an editor needs it. Here the outer `builtin.module(…)` may always be left out. */
  readPipeline(
    request: Pick<RunRequest, "pipeline" | "script" | "allowUnregisteredDialects">,
    call?: CallOptions,
  ): Promise<PipelineReading> {
    const { pipeline, script, allowUnregisteredDialects } = request;
    const asked = { pipeline, script, allowUnregisteredDialects };
    return this.#dispatcher.submit((crew) => crew.call("readPipeline", asked), call?.signal, asked);
  }

  /** One pipeline on the module that runs each of `pipelines` in turn, spelt as they are. The script does not run. */
  chainPipelines(request: { pipelines: string[]; script?: string }, call?: CallOptions): Promise<string> {
    const { pipelines, script } = request;
    const needs = { pipeline: pipelines.join(), script };
    return this.#dispatcher.submit((crew) => crew.call("chainPipelines", pipelines), call?.signal, needs);
  }

  /**
   * Finds a text's commands and chunks. Of several `RUN:` lines, those that give `pipeline` say whether it is split.
   * The script does not run.
   */
  readSource(
    request: { source: string; pipeline?: string; script?: string },
    call?: CallOptions,
  ): Promise<SourceReading> {
    const { source, pipeline = "", script } = request;
    const needs = { source, pipeline, script };
    return this.#dispatcher.submit((crew) => crew.call("readSource", source, pipeline), call?.signal, needs);
  }

  /** The source with a function around it, if it is a few ops that use undefined values. The script does not run. */
  wrapFragment(
    request: Pick<RunRequest, "source" | "script" | "allowUnregisteredDialects">,
    call?: CallOptions,
  ): Promise<string | undefined> {
    const { source, script, allowUnregisteredDialects: isLenient } = request;
    const needs = { source, script };
    return this.#dispatcher.submit((crew) => crew.call("wrapFragment", source, isLenient), call?.signal, needs);
  }

  /** Runs each chunk by itself. One that fails, or even ends the worker, does not stop the others. */
  runChunks(request: RunRequest, chunks: TextRange[], call?: CallOptions): Promise<ChunkResult[]> {
    return runInTurns(this.#dispatcher, { ...request }, chunks, call?.signal);
  }

  /**
   * Runs a lit test's `RUN:` lines, and judges its `CHECK` and `expected-*` lines. The script does not run. With an
   * `output`, nothing runs, and the `CHECK` lines judge that.
   */
  judgeTest(request: { source: string; script?: string; output?: string }, call?: CallOptions): Promise<Judgement[]> {
    const { source, script, output } = request;
    const needs = { source, script, everything: true };
    return this.#dispatcher.submit((crew) => crew.call("judgeTest", source, output), call?.signal, needs);
  }

  /** Checks each of another compiler's dumps against the one before it. */
  checkDumps(
    log: { input: string; dumps: Dump[] },
    options: ProgramOptions = {},
    call?: CallOptions,
  ): Promise<CheckedStep[]> {
    const { input, dumps } = log;
    const needs = { everything: true };
    return this.#dispatcher.submit((crew) => crew.call("checkDumps", input, dumps, options), call?.signal, needs);
  }

  /** Terminates the workers. Calls that are under way, and all later ones, reject. */
  dispose(): void {
    this.#dispatcher.dispose();
  }
}

/** The build wrote it down, so it needs no module. */
async function builtInRegistry(): Promise<Registry> {
  try {
    const { json } = await import("./wasm/registry.js");
    return JSON.parse(json) as Registry;
  } catch (error) {
    throw EngineError.ofLoading(error);
  }
}
