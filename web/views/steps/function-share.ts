// What each step of a run did to one function, whether it ran on that function or on a module around it.

import type { Execution, InnerChange, Outcome, Step, Trace } from "passlab/engine";

export interface Figures {
  /** Absent where that is not known. */
  outcome?: Outcome;
  ops?: { before: number; after: number };
  time?: number;
}

export class FunctionShare {
  /** By step. A pass that has no entry never met the function. */
  private readonly passes = new Map<number, Figures>();

  /** `ids` are the function's targets, and `dynamic` the steps that other passes ran. */
  constructor({ targets, executions }: Trace, ids: number[], dynamic: ReadonlySet<number>) {
    const around = new Set<number>();
    for (const id of ids) {
      for (let outer = targets[id]?.parent; outer !== undefined; outer = targets[outer]?.parent) around.add(outer);
    }
    const changesIn = ({ changedInside = [] }: Execution) => changedInside.filter(({ target }) => ids.includes(target));
    const relevant = executions.filter(({ target }) => ids.includes(target) || around.has(target));
    const changes = relevant.flatMap(changesIn);
    const living = new Set(ids.filter((id) => changes.find(({ target }) => target === id)?.opsBefore !== 0));
    // What a pass makes or erases counts once the passes that it ran itself are over.
    let pending: InnerChange[] = [];
    for (const execution of relevant) {
      const own = changesIn(execution);
      if (!dynamic.has(execution.step)) {
        for (const { target, opsAfter } of pending) living[opsAfter > 0 ? "add" : "delete"](target);
        pending = own;
      }
      const { step, target, outcome, opsBefore, opsAfter, time } = execution;
      if (ids.includes(target)) this.passes.set(step, { outcome, ops: { before: opsBefore, after: opsAfter }, time });
      else if (living.size > 0 || own.length > 0) this.passes.set(step, fromOutside(execution, own));
    }
  }

  /** A pass's figures already cover the passes that it ran itself. */
  of(step: Step): Figures {
    if (step.kind === "pass") return this.passes.get(step.id) ?? { outcome: "skipped" };
    const parts = step.children.map((child) => this.of(child)).filter(({ outcome }) => outcome !== "skipped");
    if (parts.length === 0) return { outcome: "skipped" };
    const outcomes = parts.map(({ outcome }) => outcome);
    const counts = parts.flatMap(({ ops }) => ops ?? []);
    const [first, last] = [counts[0], counts.at(-1)];
    const isTimed = parts.every(({ time }) => time !== undefined);
    return {
      outcome: (["failed", "changed"] as const).find((outcome) => outcomes.includes(outcome)) ?? common(outcomes),
      ops: first && last && { before: first.before, after: last.after },
      time: isTimed ? parts.reduce((sum, { time = 0 }) => sum + time, 0) : undefined,
    };
  }
}

const common = (outcomes: (Outcome | undefined)[]) => (outcomes.includes(undefined) ? undefined : "unchanged");

/** The time of a pass on a module is no one function's. */
function fromOutside({ outcome, changedInside }: Execution, changes: InnerChange[]): Figures {
  const sum = (side: "opsBefore" | "opsAfter") => changes.reduce((total, change) => total + change[side], 0);
  const ops = changes.length > 0 ? { before: sum("opsBefore"), after: sum("opsAfter") } : undefined;
  if (outcome !== "changed") return { outcome, ops };
  // A run that is too large to keep its IR at every step cannot tell.
  if (!changedInside) return {};
  return { outcome: ops ? "changed" : "unchanged", ops };
}
