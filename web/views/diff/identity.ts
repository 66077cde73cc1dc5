// Lines up two printings of a module by the identity of their ops.

import { OpStatus, type IrDiff } from "passlab/engine";
import { pacer } from "../../lib/engine/pacer.js";
import { Lines } from "../text/lines";
import {
  ABSENT,
  gapsOf,
  keepOrdered,
  rowsOf,
  shapeOf,
  type Alignment,
  type Gap,
  type Mark,
  type Row,
} from "./alignment";

/** One side of a diff, with the lines that each op occupies. */
class Printing {
  readonly lines: Lines;
  readonly firstLine: Int32Array;
  readonly lastLine: Int32Array;
  /** For each line, the index of the innermost op around it. */
  private readonly owners: Int32Array;

  constructor(readonly ir: IrDiff["before"]) {
    const lines = (this.lines = new Lines(ir.text));
    this.firstLine = new Int32Array(ir.from).map((from) => lines.lineOf(from));
    this.lastLine = new Int32Array(ir.to).map((to) => lines.lineOf(to - 1));
    this.owners = new Int32Array(lines.count).fill(ABSENT);
    this.firstLine.forEach((first, op) => this.owners.fill(op, first, (this.lastLine[op] ?? first) + 1));
  }

  ownerOf(line: number): number {
    return this.owners[line] ?? ABSENT;
  }

  statusAt(line: number): number {
    return this.ir.status[this.ownerOf(line)] ?? OpStatus.Same;
  }

  /** Block labels, `} else {` and aliases: lines that neither open nor close an op. */
  isBetweenOps(line: number): boolean {
    const op = this.ownerOf(line);
    return this.firstLine[op] !== line && this.lastLine[op] !== line;
  }

  count(status: OpStatus): number {
    return this.ir.status.reduce((count, other) => count + Number(other === status), 0);
  }
}

const staysPut = (status: number | undefined) => status === OpStatus.Same || status === OpStatus.Changed;

export async function alignByIdentity(diff: IrDiff): Promise<Alignment> {
  const pace = pacer();
  const before = new Printing(diff.before);
  await pace();
  const after = new Printing(diff.after);
  await pace();
  const partners = pairOps(before, after);
  await pace();
  keepOrdered(partners);
  for (const gap of [...gapsOf(partners, after.lines.count)]) pairLinesBetweenOps(gap, before, after, partners);
  await pace();
  const sides = { before, after };
  const rows = rowsOf(partners, after.lines.count, (old, now) => {
    if (now === ABSENT) return loneMark(before, old, "removed");
    return old === ABSENT ? loneMark(after, now, "added") : pairMark(before, old, after, now);
  });
  const isCut = diff.extent?.isCut;
  const isEllipsis = (row: Row) => row.before === before.lines.count - 1 || row.after === after.lines.count - 1;
  return {
    before: before.lines,
    after: after.lines,
    rows: isCut ? rows.filter((row) => !isEllipsis(row)) : rows,
    isCut,
    counts: diff.extent?.totals ?? {
      added: after.count(OpStatus.Added),
      removed: before.count(OpStatus.Removed),
      changed: after.count(OpStatus.Changed),
      moved: after.count(OpStatus.Moved),
    },
    opAt: (side, line) => sides[side].ir.ids[sides[side].ownerOf(line)],
  };
}

/** For each old line that opens or closes an op, the new line that does. */
function pairOps(before: Printing, after: Printing): Int32Array {
  const indexAfter = new Map<number, number>();
  after.ir.ids.forEach((id, op) => {
    if (staysPut(after.ir.status[op])) indexAfter.set(id, op);
  });
  const partners = new Int32Array(before.lines.count).fill(ABSENT);
  before.ir.ids.forEach((id, op) => {
    const partner = indexAfter.get(id);
    if (partner === undefined) return;
    for (const edge of ["lastLine", "firstLine"] as const) {
      partners[before[edge][op] ?? ABSENT] = after[edge][partner] ?? ABSENT;
    }
  });
  return partners;
}

function pairLinesBetweenOps(gap: Gap, before: Printing, after: Printing, partners: Int32Array): void {
  const isPairable = (side: Printing, line: number) => side.isBetweenOps(line) && staysPut(side.statusAt(line));
  const candidates = new Map<string, number[]>();
  for (let line = gap.after[1] - 1; line >= gap.after[0]; line--) {
    if (!isPairable(after, line)) continue;
    const shape = shapeOf(after.lines.at(line));
    const lines = candidates.get(shape) ?? [];
    lines.push(line);
    candidates.set(shape, lines);
  }
  let last = ABSENT;
  for (let line = gap.before[0]; line < gap.before[1] && candidates.size > 0; line++) {
    const lines = isPairable(before, line) ? candidates.get(shapeOf(before.lines.at(line))) : undefined;
    let partner = lines?.pop();
    while (partner !== undefined && partner < last) partner = lines?.pop();
    if (partner !== undefined) partners[line] = last = partner;
  }
}

function loneMark(side: Printing, line: number, gone: Mark): Mark {
  const status = side.statusAt(line);
  const survives = status !== OpStatus.Added && status !== OpStatus.Removed;
  return status === OpStatus.Moved || (survives && !side.isBetweenOps(line)) ? "moved" : gone;
}

function pairMark(before: Printing, old: number, after: Printing, now: number): Mark {
  if (after.statusAt(now) !== OpStatus.Changed) return "same";
  const opens = after.firstLine[after.ownerOf(now)] === now;
  return opens || shapeOf(before.lines.at(old)) !== shapeOf(after.lines.at(now)) ? "changed" : "same";
}
