// Lines up two texts of IR whose ops have no common identity: an imported log, or two runs.
// Lines pair up by shape, so that renumbering alone is not a change.

import { diffArrays } from "diff";
import { pacer, type Pace } from "../../lib/engine/pacer.js";
import { Lines } from "../text/lines";
import { ABSENT, gapsOf, keepOrdered, rowsOf, shapeOf, type Alignment, type Gap, type Row } from "./alignment";

/** A stretch that needs more edits than this is shown as replaced whole. */
const MAX_EDITS = 600;
const LINES_PER_PAUSE = 1024;
const VALUE = /%[\w$.-]+/g;
const BLOCK = /\^[\w$.-]+/g;
const DEFINED_VALUE = /%[\w$.-]+(?=(?::\d+)?(?:, %[\w$.:-]+)*\)? =|: )/g;

export async function alignByText(beforeText: string, afterText: string): Promise<Alignment> {
  const pace = pacer();
  const [before, after] = [new Lines(beforeText), new Lines(afterText)];
  const numbers = new Map<string, number>();
  const [old, now] = [await shapesOf(before, numbers, pace), await shapesOf(after, numbers, pace)];
  const partners = pairUniqueLines(old, now, numbers.size);
  keepOrdered(partners);
  for (const gap of [...gapsOf(partners, after.count)]) {
    pairInGap(gap, old, now, partners);
    await pace();
  }
  const rows = rowsOf(partners, after.count, (old, now) => {
    return old === ABSENT ? "added" : now === ABSENT ? "removed" : "same";
  });
  const alignment = { before, after, rows, counts: { added: 0, removed: 0, changed: 0, moved: 0 } };
  await markChangedUses(alignment, pace);
  await markChangedSuccessors(alignment, pace);
  for (const { mark } of rows) if (mark !== "same") alignment.counts[mark]++;
  return alignment;
}

async function shapesOf(lines: Lines, numbers: Map<string, number>, pace: Pace): Promise<number[]> {
  const shapes: number[] = [];
  for (let line = 0; line < lines.count; line++) {
    const shape = shapeOf(lines.at(line));
    const number = numbers.get(shape) ?? numbers.size;
    numbers.set(shape, number);
    shapes.push(number);
    if (line % LINES_PER_PAUSE === 0) await pace();
  }
  return shapes;
}

/** Shapes that occur once on each side, such as function headers, cut the texts into small gaps. */
function pairUniqueLines(old: number[], now: number[], shapeCount: number): Int32Array {
  const SEVERAL = -2;
  const placesIn = (shapes: number[]) => {
    const places = new Int32Array(shapeCount).fill(ABSENT);
    shapes.forEach((shape, line) => (places[shape] = places[shape] === ABSENT ? line : SEVERAL));
    return places;
  };
  const [oldPlaces, newPlaces] = [placesIn(old), placesIn(now)];
  return Int32Array.from(old, (shape) =>
    oldPlaces[shape] === SEVERAL ? ABSENT : Math.max(ABSENT, newPlaces[shape] ?? ABSENT),
  );
}

function pairInGap(gap: Gap, old: number[], now: number[], partners: Int32Array): void {
  const changes = diffArrays(old.slice(...gap.before), now.slice(...gap.after), { maxEditLength: MAX_EDITS });
  let [before, after] = [gap.before[0], gap.after[0]];
  for (const { added, removed, count } of changes ?? []) {
    if (added) after += count;
    else if (removed) before += count;
    else for (let line = 0; line < count; line++) partners[before++] = after++;
  }
}

/** Follows each value to its new name, and marks the paired lines that now use another value. */
async function markChangedUses({ before, after, rows }: Alignment, pace: Pace): Promise<void> {
  const renamed = new Map<string, string | undefined>();
  for (const row of rows) {
    if (row.before === ABSENT) continue;
    const line = before.at(row.before);
    const defined = new Set(line.match(DEFINED_VALUE));
    const names = row.after === ABSENT ? undefined : after.at(row.after).match(VALUE);
    line.match(VALUE)?.forEach((name, index) => {
      if (defined.has(name)) renamed.set(name, names?.[index]);
      else if (names && renamed.has(name) && renamed.get(name) !== names[index]) row.mark = "changed";
    });
    if (row.before % LINES_PER_PAUSE === 0) await pace();
  }
}

/** Likewise for blocks, which can be used before their label, and whose names hold only within a region. */
async function markChangedSuccessors({ before, after, rows }: Alignment, pace: Pace): Promise<void> {
  /** By the indentation of a region's labels, which is that of its closing brace. */
  const regions = new Map<number, { renamed: Map<string, string | undefined>; branches: Row[] }>();
  const blocksIn = (lines: Lines, line: number): string[] =>
    line === ABSENT ? [] : (lines.at(line).match(BLOCK) ?? []);
  for (const row of rows) {
    if (row.before === ABSENT) continue;
    const line = before.at(row.before);
    const indent = line.search(/\S/);
    if (line[indent] === "}") {
      const { renamed, branches = [] } = regions.get(indent) ?? {};
      regions.delete(indent);
      for (const branch of branches) {
        const names = blocksIn(after, branch.after);
        const leadsElsewhere = (name: string, index: number) =>
          renamed?.has(name) && renamed.get(name) !== names[index];
        if (blocksIn(before, branch.before).some(leadsElsewhere)) branch.mark = "changed";
        await pace();
      }
    } else if (line.includes("^")) {
      const isLabel = line[indent] === "^";
      const level = isLabel ? indent : indent - 2;
      const region = regions.get(level) ?? { renamed: new Map<string, string | undefined>(), branches: [] };
      regions.set(level, region);
      if (isLabel) region.renamed.set(blocksIn(before, row.before)[0] ?? "", blocksIn(after, row.after)[0]);
      else if (row.after !== ABSENT) region.branches.push(row);
    }
    if (row.before % LINES_PER_PAUSE === 0) await pace();
  }
}
