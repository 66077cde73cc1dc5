// The thread pool in Node. It starts only for a large input, since a thread takes longer to start than a small one to run.

import { availableParallelism } from "node:os";
import { Worker } from "node:worker_threads";
import { spawnPoolWith } from "../threads/pool.js";
import { MOST_THREADS } from "../threads/spawn.js";
import { initThreadPool } from "../wasm/passlab.js";

const LARGE_INPUT_BYTES = 500_000;
/** Room for the stack that the WebAssembly's own frames take. */
const STACK_MB = 8;

let hasStarted = false;

/** Starts the pool, before it returns, if `input` is worth it. Gives `input`. */
export function startPoolFor(input: Uint8Array): Uint8Array {
  const threads = Math.min(availableParallelism(), MOST_THREADS);
  if (hasStarted || threads === 1 || input.length < LARGE_INPUT_BYTES) return input;
  hasStarted = true;
  spawnPoolWith((seat, count) => {
    const options = { workerData: seat, resourceLimits: { stackSizeMb: STACK_MB } };
    for (let thread = 0; thread < count; thread++) new Worker(new URL("thread.js", import.meta.url), options).unref();
    // Threads of Node start while this one waits.
    return undefined;
  });
  void initThreadPool(threads);
  return input;
}
