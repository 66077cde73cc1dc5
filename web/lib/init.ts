// Loads the WebAssembly for the synchronous API.

import { compile } from "./compile.js";
import { load } from "./runtime.js";
import type { SpawnPool } from "./threads/pool.js";
import { joinPool, poolSize, spawnWorker } from "./threads/spawn.js";
import { files } from "./wasm/manifest.js";

export interface InitOptions {
  /**
   * The size of the pool. Only a worker of a cross-origin isolated page can have one, since it waits for the pool.
   * There the default is one thread per core.
   */
  threads?: number;
  /** Where the `.wasm` file is, if not beside the library, or the compiled module. */
  wasm?: URL | CompiledModule;
}

/** A `WebAssembly.Module`, whose type has no members, and is declared only in the DOM's types. */
type CompiledModule = object;

let started: Promise<{ threads: number }> | undefined;

/** Resolves with the number of threads that run passes. Later calls share the first one that succeeds. */
export function init(options: InitOptions = {}): Promise<{ threads: number }> {
  started ??= start(options).catch((error: unknown) => {
    started = undefined;
    throw error;
  });
  return started;
}

async function start({ threads: requested, wasm }: InitOptions): Promise<{ threads: number }> {
  const available = poolSize(requested);
  const threads = "WorkerGlobalScope" in globalThis ? available : 1;
  const source = wasm ?? files.full.url;
  await load(source instanceof WebAssembly.Module ? source : await compile(source as URL), threads, spawnPool);
  return { threads };
}

const spawnPool: SpawnPool = async (seat, count) => {
  await Promise.all(Array.from({ length: count }, () => joinPool(spawnWorker(), seat)));
};
