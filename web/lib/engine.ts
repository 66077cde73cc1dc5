// The asynchronous API, for pages. It fetches the WebAssembly, which only its workers run.

import { Dispatcher } from "./engine/dispatcher.js";
import type { Download, DownloadListener } from "./engine/downloads.js";
import { EngineError } from "./engine/engine-error.js";
import { type CallOptions, Run } from "./engine/run.js";
import { poolSize } from "./threads/spawn.js";
import type { PipelineCheck, Registry, RunRequest } from "./types.js";

export { type CallOptions, type Download, EngineError, Run };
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
  run(request: RunRequest, call?: CallOptions): Promise<Run> {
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
