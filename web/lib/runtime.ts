// Loads the WebAssembly module into this thread.

import { withMemory } from "./threads/memory.js";
import { type SpawnPool, spawnPoolWith } from "./threads/pool.js";
import type { PoolSeat } from "./threads/protocol.js";
import instantiate, * as wasm from "./wasm/passlab.js";

/** As large as the first thread's stack, which .cargo/config.toml sets. A pool thread's has no guard page. */
const STACK_BYTES = 8 * 1024 * 1024;

let loaded = false;

/** The bindings, once they are loaded. */
export function bindings(): typeof wasm {
  if (!loaded) throw new Error("passlab is not loaded yet: await init() first");
  return wasm;
}

export async function compile(url = new URL("./wasm/passlab_bg.wasm", import.meta.url)): Promise<WebAssembly.Module> {
  if (url.protocol === "file:") {
    return WebAssembly.compile(await process.getBuiltinModule("node:fs/promises").readFile(url));
  }
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url} answered with status ${response.status}`);
  // Compiling while the bytes arrive needs the right type, which not every static host sends.
  return response.headers.get("Content-Type") === "application/wasm"
    ? WebAssembly.compileStreaming(response)
    : WebAssembly.compile(await response.arrayBuffer());
}

export async function load(module: WebAssembly.Module, threads = 1, spawnPool?: SpawnPool): Promise<void> {
  await withMemory((memory) => instantiate({ module_or_path: module, memory }));
  wasm.installPanicHook();
  if (threads > 1 && spawnPool) {
    spawnPoolWith(spawnPool);
    await wasm.initThreadPool(threads);
  }
  loaded = true;
}

/** Makes this worker a thread of the pool. It returns only by throwing. */
export function serveAsThread({ module, memory, receiver }: PoolSeat, onJoined: () => void): void {
  wasm.initSync({ module, memory, thread_stack_size: STACK_BYTES });
  onJoined();
  wasm.wbg_rayon_start_worker(receiver);
}

/** Why the WebAssembly stopped with `error`. A failed allocation traps without a panic. */
export function crashMessage(error: unknown): string {
  if (!(error instanceof WebAssembly.RuntimeError)) return String(error);
  try {
    return (
      wasm.panicMessage()?.replace(" at <redacted>:0:0:\n", ": ") ??
      `it most likely ran out of memory (${error.message})`
    );
  } catch {
    return "it ran out of memory";
  }
}

/** A trap, or a stack that ran out inside the WebAssembly, leaves Rust's state half changed. */
export function isCrash(error: unknown): boolean {
  if (error instanceof WebAssembly.RuntimeError) return true;
  if (!(error instanceof Error && /call stack size|too much recursion/.test(error.message))) return false;
  return /wasm-function/.test(error.stack ?? "");
}
