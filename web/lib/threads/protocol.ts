// The messages between an engine, its worker, and the workers of its pool.

import type { Service } from "../engine/service.js";
import type { ReductionProgress } from "../types.js";
import type { PackedArguments, SourcePart } from "./source-channel.js";

/** What a worker needs to become a thread of the pool. */
export interface PoolSeat {
  module: WebAssembly.Module;
  memory: WebAssembly.Memory;
  receiver: number;
}

export type Method = keyof Service;
export type Answer<M extends Method> = Awaited<ReturnType<Service[M]>>;

export type ToWorker =
  | { type: "serve"; threads: number; module: WebAssembly.Module }
  | { type: "join"; seat: PoolSeat }
  | { type: "poolStarted" }
  | ({ type: "sourcePart" } & SourcePart)
  | ({ type: "call"; method: Method } & PackedArguments);

export type FromWorker =
  | { type: "needPool"; seat: PoolSeat }
  | { type: "joined" }
  | { type: "progress"; progress: ReductionProgress }
  /** `isSpent` is what `Service.isSpent` gives now. */
  | { type: "returned"; value: unknown; isSpent?: boolean }
  | { type: "threw"; error: unknown }
  /** The WebAssembly trapped, and its memory can no longer be trusted. */
  | { type: "crashed"; message: string };
