// A trace as it leaves the WebAssembly, with its executions as numbers. `PackedTrace` in crate/wasm writes them.

import type { Execution, Trace } from "./types.js";
import type { PackedTrace } from "./wasm/types.js";

export type { PackedTrace };

const OUTCOMES = ["unchanged", "changed", "failed"] as const;

export function unpackTrace({ trace, executions: numbers, changedInside }: PackedTrace): Trace {
  const changes = new Map(changedInside);
  const executions: Execution[] = [];
  let at = 0;
  const next = () => numbers[at++] ?? 0;
  while (at < numbers.length) {
    const execution: Execution = {
      step: next(),
      target: next(),
      outcome: OUTCOMES[next()] ?? "failed",
      opsBefore: next(),
      opsAfter: next(),
      worker: next(),
      start: next(),
      time: next(),
      changedInside: changes.get(executions.length),
    };
    if (next() === 1) execution.reused = true;
    executions.push(execution);
  }
  return { ...trace, executions };
}
