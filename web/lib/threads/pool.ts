// The workers under rayon's thread pool. The generated glue calls `startWorkers`, so this file must not import it.

import type { PoolSeat } from "./protocol.js";
import type { wbg_rayon_PoolBuilder } from "../wasm/passlab.js";

/** Starts `count` workers. Where they cannot start while this thread waits, it resolves when each has taken the seat. */
export type SpawnPool = (seat: PoolSeat, count: number) => Promise<void> | undefined;

let spawnPool: SpawnPool | undefined;

export function spawnPoolWith(spawn: SpawnPool): void {
  spawnPool = spawn;
}

export async function startWorkers(
  module: WebAssembly.Module,
  memory: WebAssembly.Memory,
  builder: wbg_rayon_PoolBuilder,
): Promise<void> {
  const seated = spawnPool?.({ module, memory, receiver: builder.receiver() }, builder.numThreads());
  if (seated) await seated;
  builder.build();
}
