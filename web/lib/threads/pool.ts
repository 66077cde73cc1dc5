// The workers under rayon's thread pool. The generated glue calls `startWorkers`, so this file must not import it.

import type { PoolSeat } from "./protocol.js";
import type { wbg_rayon_PoolBuilder } from "../wasm/passlab.js";

/** Starts `count` workers, and resolves when each has taken the seat. */
export type SpawnPool = (seat: PoolSeat, count: number) => Promise<void>;

let spawnPool: SpawnPool | undefined;

export function spawnPoolWith(spawn: SpawnPool): void {
  spawnPool = spawn;
}

export async function startWorkers(
  module: WebAssembly.Module,
  memory: WebAssembly.Memory,
  builder: wbg_rayon_PoolBuilder,
): Promise<void> {
  await spawnPool?.({ module, memory, receiver: builder.receiver() }, builder.numThreads());
  builder.build();
}
