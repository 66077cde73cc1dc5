// A trace as it leaves the worker, with its executions as numbers. `PackedTrace` in crate/wasm writes them.

import type { Execution, Trace } from "../types.js";
import type { PackedTrace } from "../wasm/types.js";

export type { PackedTrace };

const OUTCOMES = ["unchanged", "changed", "failed"] as const;
const NUMBERS_PER_EXECUTION = 9;

export function unpackTrace({ trace, executions: numbers, changedInside }: PackedTrace): Trace {
  const changes = new Map(changedInside);
  let at = 0;
  const next = () => numbers[at++] ?? 0;
  const read = (_: unknown, index: number): Execution => ({
    step: next(),
    target: next(),
    outcome: OUTCOMES[next()] ?? "failed",
    opsBefore: next(),
    opsAfter: next(),
    worker: next(),
    ...(next() === 1 && { reused: true }),
    start: next(),
    time: next(),
    changedInside: changes.get(index),
  });
  return { ...trace, executions: Array.from({ length: numbers.length / NUMBERS_PER_EXECUTION }, read) };
}
