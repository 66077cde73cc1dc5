// Loads the WebAssembly module into this thread.

import { needStack, StackOverflow } from "./stack.js";
import { withMemory } from "./threads/memory.js";
import { type SpawnPool, spawnPoolWith } from "./threads/pool.js";
import type { PoolSeat } from "./threads/protocol.js";
import { absentNames, type Bindings, core, full } from "./wasm/glue.js";

/** As large as the first thread's stack, which .cargo/config.toml sets. A pool thread's has no guard page. */
const STACK_BYTES = 8 * 1024 * 1024;

let wasm = full;
let loaded = false;

/** The bindings, once they are loaded. */
export function bindings(): Bindings {
  if (!loaded) throw new Error("passlab is not loaded yet: await init() first");
  needStack(2);
  return wasm;
}

/** Each module has glue of its own, which its imports name. */
function glueOf(module: WebAssembly.Module): Bindings {
  const isCore = WebAssembly.Module.imports(module).some((entry) => entry.module === "./core_bg.js");
  return core && isCore ? core : full;
}

export async function load(module: WebAssembly.Module, threads = 1, spawnPool?: SpawnPool): Promise<void> {
  wasm = glueOf(module);
  await withMemory((memory) => wasm.default({ module_or_path: module, memory }));
  wasm.installPanicHook();
  if (wasm === core) wasm.learnNames(absentNames);
  else wasm.probeStackWith(() => needStack(Infinity));
  if (threads > 1 && spawnPool) {
    spawnPoolWith(spawnPool);
    await wasm.initThreadPool(threads);
  }
  loaded = true;
}

/** Makes this worker a thread of the pool. It returns only by throwing. */
export function serveAsThread({ module, memory, receiver }: PoolSeat, onJoined: () => void): void {
  wasm = glueOf(module);
  wasm.initSync({ module, memory, thread_stack_size: STACK_BYTES });
  onJoined();
  try {
    wasm.wbg_rayon_start_worker(receiver);
  } finally {
    // Not at once, so that an engine hears the cause from this thread before the waiting one traps.
    setTimeout(() => wasm.abandonPool());
  }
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
  if (!(error instanceof Error) || error instanceof StackOverflow) return false;
  return /^(Maximum call stack size|too much recursion)/.test(error.message) && /wasm-function/.test(error.stack ?? "");
}
