// The first place at which two logs of one program tell of different IR.
//
// Threads write their dumps in any order, so the logs are compared op by op. A pass that only one of them has is no
// difference as long as it changes nothing. Neither are the names of values, aliases and locations.

import { OpStatus } from "passlab/engine";
import { groupBy } from "../group";
import type { Pace } from "../../lib/engine/pacer.js";
import { diffDumps } from "./diff";
import type { LoggedStep } from "./read";

/** A step of each log, by its number. One is absent if that log has no more dumps of the op. */
export interface Divergence {
  a?: number;
  b?: number;
}

const placeOf = ({ place }: LoggedStep) => place.label || (place.parent ? `${place.path} ${place.name}` : "");
const isIdle = ({ changed, failed, caveat }: LoggedStep) => !changed && !failed && !caveat;
export const resultOf = (step: LoggedStep | undefined) => step?.after ?? step?.before ?? "";

export async function firstDivergence(a: LoggedStep[], b: LoggedStep[], pace: Pace): Promise<Divergence | undefined> {
  /** For each op, the steps of B that are still to be compared, the next one last. */
  const waiting = groupBy([...b.entries()].reverse(), ([, step]) => placeOf(step));
  const lastInA = new Map(a.map((step, number) => [placeOf(step), number]));
  /** The earliest step of B that changes an op of which A has no dump from `number` on. */
  const onlyInB = (number: number) => {
    const left = [...waiting].filter(([place]) => (lastInA.get(place) ?? -1) < number).flatMap(([, steps]) => steps);
    return left.reduce(
      (first, [other, step]) => (step.changed || step.failed ? Math.min(first, other) : first),
      Infinity,
    );
  };

  for (const [number, step] of a.entries()) {
    await pace();
    const queue = waiting.get(placeOf(step)) ?? [];
    let next = queue.length - 1;
    const isSkipped = (other: LoggedStep | undefined) => other && other.pass !== step.pass && isIdle(other);
    while (isSkipped(queue[next]?.[1])) next--;
    const [counterpart, other] = queue[next] ?? [];
    if (other?.pass !== step.pass && (isIdle(step) || (!other && !step.changed && !step.failed))) continue;
    queue.length = Math.max(0, next);
    if (other && other.failed === step.failed && (await isSameIr(resultOf(step), resultOf(other), pace))) continue;
    const earlier = onlyInB(number);
    return earlier < (counterpart ?? -1) ? { b: earlier } : { a: number, b: counterpart };
  }
  const rest = onlyInB(a.length);
  return rest < Infinity ? { b: rest } : undefined;
}

async function isSameIr(first: string, second: string, pace: Pace): Promise<boolean> {
  if (first === second) return true;
  const diff = await diffDumps(first, second, pace);
  const isSame = (status: OpStatus) => status === OpStatus.Same;
  return diff !== undefined && diff.before.ops.length === diff.after.ops.length && diff.statuses.every(isSame);
}
