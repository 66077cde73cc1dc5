// Starting workers, also where the library comes from another origin than the page.

import type { FromWorker, PoolSeat, ToWorker } from "./protocol.js";

/** Bundlers find the worker's script by the exact shape of these two `new Worker` expressions. */
export function spawnWorker(): Worker {
  if (needsStub()) {
    const Worker = stubWorker();
    return new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
  }
  return new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
}

/**
 * A worker's script must be of the page's origin, but a `blob:` stub may import one that is not. And only a worker
 * made from a `blob:` inherits a Content-Security-Policy that the page sets in a tag.
 */
function needsStub(): boolean {
  // webpack writes the file's place on the builder's disk here, and bundles the worker only for the real `Worker`.
  if (import.meta.url.startsWith("file:") && location.protocol !== "file:") return false;
  const policy = globalThis.document?.querySelector('meta[http-equiv="Content-Security-Policy" i][content*="blob:"]');
  return Boolean(policy) || new URL(import.meta.url).origin !== location.origin;
}

let stub: string | undefined;

function stubWorker() {
  return class extends Worker {
    constructor(script: URL, options: WorkerOptions) {
      stub ??= URL.createObjectURL(new Blob([`import ${JSON.stringify(script)};`], { type: "text/javascript" }));
      super(stub, options);
    }
  };
}

/** Resolves when `worker` has become a thread of the pool. */
export function joinPool(worker: Worker, seat: PoolSeat): Promise<void> {
  return new Promise((resolve, reject) => {
    const refuse = () => reject(new Error("a worker of the thread pool did not start"));
    worker.addEventListener("error", refuse);
    worker.addEventListener("message", ({ data }: MessageEvent<FromWorker>) =>
      data.type === "joined" ? resolve() : refuse(),
    );
    worker.postMessage({ type: "join", seat } satisfies ToWorker);
  });
}

/** Beyond this, a pool costs more to start than it saves. */
export const MOST_THREADS = 8;

/** The size of the pool that can be had here. 1 means no pool. */
export function poolSize(requested?: number): number {
  if (requested !== undefined && !(Number.isInteger(requested) && requested >= 1)) {
    throw new RangeError(`threads must be a positive integer, not ${requested}`);
  }
  if (!globalThis.crossOriginIsolated) return 1;
  return requested ?? Math.min(navigator.hardwareConcurrency, MOST_THREADS);
}
