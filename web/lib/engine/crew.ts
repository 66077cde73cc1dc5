// One worker and its pool, from their start until they are terminated.

import { EngineError } from "./engine-error.js";
import type { Answer, FromWorker, Method, ToWorker } from "../threads/protocol.js";
import type { Service } from "./service.js";
import { SourceChannel, type Outlet } from "../threads/source-channel.js";
import { joinPool, spawnWorker } from "../threads/spawn.js";
import type { ReductionProgress } from "../types.js";

/** Takes one call at a time, once `start` has resolved. */
export class Crew {
  /** The module that it was started with. */
  module?: WebAssembly.Module;
  /** The script of the requests that it serves: empty for none, and undefined before the first request. */
  script?: string;
  /** Hears of the reduction that is under way. */
  onProgress?: (progress: ReductionProgress) => void;
  /** The id of the run that it last made or was asked about, which it is sure to hold. */
  latestRun?: number;
  /** As of its last answer. */
  isSpent = false;
  readonly #sources = new SourceChannel();
  readonly #worker = spawnWorker();
  readonly #pool: Worker[];
  #pending?: { resolve(value: unknown): void; reject(error: unknown): void };
  #started?: Promise<void>;
  #serving = false;
  #end?: EngineError;

  /** The workers load their script at once, so that they are up when the module has come. */
  constructor(private readonly threads: number) {
    this.#pool = threads > 1 ? Array.from({ length: threads }, spawnWorker) : [];
    for (const worker of [this.#worker, ...this.#pool]) {
      worker.addEventListener("message", ({ data }: MessageEvent<FromWorker>) => this.#receive(data));
      // Later errors are those of a user's script, thrown from a timer.
      worker.addEventListener("error", (event) => {
        if (!this.#serving) this.#fail(event.message || "its worker's script could not be fetched");
      });
    }
  }

  /** Only the first call's module counts. */
  start(module: WebAssembly.Module): Promise<void> {
    this.module ??= module;
    this.#started ??= this.#ask(() => this.#post({ type: "serve", threads: this.threads, module })).then(() => {
      this.#serving = true;
    });
    return this.#started;
  }

  get ended(): boolean {
    return this.#end !== undefined;
  }

  call<M extends Method>(method: M, ...args: Parameters<Service[M]>): Promise<Answer<M>> {
    const outlet: Outlet = {
      part: (part) => this.#post({ type: "sourcePart", ...part }),
      call: (packed) => this.#post({ type: "call", method, ...packed }),
    };
    return this.#ask(() => this.#sources.send(args, outlet)) as Promise<Answer<M>>;
  }

  /** Terminates the workers. The call that is under way rejects with `reason`. */
  end(reason: EngineError): void {
    this.#end ??= reason;
    for (const worker of [this.#worker, ...this.#pool]) worker.terminate();
    this.#pending?.reject(this.#end);
  }

  retire(): void {
    this.end(new EngineError("disposed", "The worker was replaced."));
  }

  #ask(send: () => Promise<void> | void): Promise<unknown> {
    if (this.#end) return Promise.reject(this.#end);
    return new Promise((resolve, reject) => {
      this.#pending = { resolve, reject };
      send()?.catch(reject);
    });
  }

  #post(message: ToWorker): void {
    this.#worker.postMessage(message);
  }

  #receive(message: FromWorker): void {
    switch (message.type) {
      case "needPool":
        Promise.all(this.#pool.map((worker) => joinPool(worker, message.seat))).then(
          () => this.#post({ type: "poolStarted" }),
          (error: Error) => this.#fail(error.message),
        );
        return;
      case "progress":
        return this.onProgress?.(message.progress);
      case "returned":
        this.isSpent = Boolean(message.isSpent);
        return this.#pending?.resolve(message.value);
      case "threw":
        return this.#pending?.reject(message.error);
      case "crashed":
        return this.#fail(message.message);
    }
  }

  #fail(cause: string): void {
    this.end(this.#serving ? new EngineError("crash", `The engine crashed: ${cause}`) : EngineError.ofLoading(cause));
  }
}
