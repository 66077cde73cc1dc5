// Gives an engine's calls to its crew one at a time, and replaces the crew when it must.

import { moduleFor, type Needs } from "./choice.js";
import { Crew } from "./crew.js";
import { Downloads } from "./downloads.js";
import { EngineError } from "./engine-error.js";

/** How long an aborted call may go on. Most end sooner than new workers would start. */
const GRACE_MS = 250;
/** A longer timer would fire at once. */
const LONGEST_TIMER_MS = 2 ** 31;

export class Dispatcher {
  readonly #disposal = new AbortController();
  readonly downloads = new Downloads(this.#disposal.signal);
  #crew: Crew;
  /** Once it has come, it serves every request. */
  #full?: WebAssembly.Module;
  /** The last source that `core` could serve. */
  #coreSource = "";
  #queue: Promise<unknown> = Promise.resolve();

  constructor(
    readonly threads: number,
    private readonly timeout: number,
  ) {
    this.#crew = new Crew(threads);
  }

  /**
   * Runs `job` after all earlier ones, with a crew that has started. A script can change anything in its worker, so
   * a crew serves the requests of one script only, or those that have none. A job without a request suits any crew.
   * The request must hold all text that the job reads, since that decides on the module.
   */
  submit<T>(job: (crew: Crew) => Promise<T>, signal?: AbortSignal, request?: Needs): Promise<T> {
    const result = this.#queue.then(async () => {
      signal?.throwIfAborted();
      const crew = await this.#startedCrew(request, signal);
      signal?.throwIfAborted();
      return this.#watch(crew, job, signal);
    });
    this.#queue = result.catch(() => {});
    return signal ? unlessAborted(result, signal) : result;
  }

  /** Waits for something that needs no crew, and is rejected as any other call would be. */
  waitFor<T>(answer: Promise<T>, signal?: AbortSignal): Promise<T> {
    const result = unlessAborted(answer, this.#disposal.signal);
    return signal ? unlessAborted(result, signal) : result;
  }

  /**
   * Types, attributes and names are never freed, so only a new worker gets their memory back. A worker with a script
   * is asked anew, which finds out one that the script has left busy.
   */
  replaceCrewIfSpent(request: Needs, signal?: AbortSignal): void {
    const replace = async (crew: Crew) => {
      if (crew.script ? await crew.call("isSpent") : crew.isSpent) crew.retire();
    };
    // Whatever goes wrong here, the next call either gets a new crew or meets the same fault and reports it.
    this.submit(replace, signal, request).catch(() => {});
  }

  dispose(): void {
    const reason = new EngineError("disposed", "The engine was disposed.");
    this.#disposal.abort(reason);
    this.#crew.end(reason);
  }

  async #startedCrew(request?: Needs, signal?: AbortSignal): Promise<Crew> {
    this.#disposal.signal.throwIfAborted();
    const module = this.#full ?? (await this.#moduleFor(request ?? {}, signal));
    this.#disposal.signal.throwIfAborted();
    if (module !== (this.#crew.module ?? module)) this.#crew.retire();
    const script = request && (request.script ?? "");
    if (script !== undefined && script !== (this.#crew.script ?? script)) this.#crew.retire();
    if (this.#crew.ended) this.#crew = new Crew(this.threads);
    this.#crew.script ??= script;
    await this.#crew.start(module);
    return this.#crew;
  }

  /** An aborted call stops waiting, so that the next can be served. The download goes on. */
  async #moduleFor(request: Needs, signal?: AbortSignal): Promise<WebAssembly.Module> {
    const name = await moduleFor(request, this.#coreSource);
    if (name === "core" && request.source) this.#coreSource = request.source;
    const module = await this.waitFor(this.downloads.get(name), signal);
    if (name === "full") this.#full = module;
    return module;
  }

  async #watch<T>(crew: Crew, job: (crew: Crew) => Promise<T>, signal?: AbortSignal): Promise<T> {
    const expire = () => crew.end(new EngineError("timeout", `The engine was stopped after ${this.timeout / 1000} s.`));
    const timers = this.timeout < LONGEST_TIMER_MS ? [setTimeout(expire, this.timeout)] : [];
    const onAbort = () => timers.push(setTimeout(expire, GRACE_MS));
    signal?.addEventListener("abort", onAbort);
    try {
      return await job(crew);
    } finally {
      signal?.removeEventListener("abort", onAbort);
      timers.forEach(clearTimeout);
    }
  }
}

function unlessAborted<T>(result: Promise<T>, signal: AbortSignal): Promise<T> {
  return new Promise((resolve, reject) => {
    const abort = () => reject(signal.reason);
    if (signal.aborted) abort();
    signal.addEventListener("abort", abort);
    result.then(resolve, reject).finally(() => signal.removeEventListener("abort", abort));
  });
}
