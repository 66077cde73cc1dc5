// Two dumps compared op by op, as the steps of a run are.

import { OpStatus, type IrDiff, type OpId } from "passlab/engine";
import type { Alignment } from "../diff/alignment";
import { alignByIdentity } from "../diff/identity";
import { alignByText } from "../diff/text";
import { pacer, type Pace } from "../../lib/engine/pacer.js";
import { LABEL, readOps, type DumpedIr, type DumpedOp } from "./ops";
import { Pairing } from "./pairing";

export interface DumpDiff {
  before: DumpedIr;
  after: DumpedIr;
  pairing: Pairing;
  /** By the index of the op in `after`. */
  statuses: OpStatus[];
}

/** Undefined if either side does not read as ops. A side that was read before may be given as it was read. */
export async function diffDumps(old: string | DumpedIr, now: string | DumpedIr, pace: Pace) {
  const before = typeof old === "string" ? await readOps(old, pace) : old;
  const after = typeof now === "string" ? before && (await readOps(now, pace)) : now;
  if (!before || !after) return undefined;
  const pairing = await Pairing.of(before.ops, after.ops, pace);
  return { before, after, pairing, statuses: await pairing.statuses() } satisfies DumpDiff;
}

/** An op's id holds within one diff. Those of the ops that were erased follow the others. */
export function idOfEarlier({ after, pairing }: DumpDiff, op: DumpedOp): OpId {
  return pairing.later(op)?.index ?? after.ops.length + op.index;
}

export async function alignDumps(before: string, after: string): Promise<Alignment> {
  const diff = await diffDumps(before, after, pacer());
  if (!diff) return alignByText(before, after);
  const statusOf = (id: OpId) => diff.statuses[id] ?? OpStatus.Removed;
  return alignByIdentity({
    before: sideOf(diff.before, (op) => idOfEarlier(diff, op), statusOf),
    after: sideOf(diff.after, (op) => op.index, statusOf),
  });
}

function sideOf(ir: DumpedIr, idOf: (op: DumpedOp) => OpId, statusOf: (id: OpId) => OpStatus): IrDiff["before"] {
  const ops = ir.ops.filter(({ name }) => name !== LABEL);
  const ids = Float64Array.from(ops, idOf);
  return {
    text: ir.lines.text,
    ids,
    from: Uint32Array.from(ops, ({ firstLine }) => ir.lines.start(firstLine)),
    to: Uint32Array.from(ops, ({ lastLine }) => ir.lines.start(lastLine + 1) - 1),
    status: Uint8Array.from(ids, statusOf),
  };
}
