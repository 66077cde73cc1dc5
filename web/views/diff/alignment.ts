// Two texts lined up row by row, and the steps that both kinds of diff take to get there.

import type { OpId } from "passlab/engine";
import type { Lines } from "../text/lines";

export type Mark = "same" | "added" | "removed" | "changed" | "moved";
export type Side = "before" | "after";

/** A line of either text, or one of each. `ABSENT` stands for the missing one. */
export interface Row {
  mark: Mark;
  before: number;
  after: number;
  /** On either half of a changed row that was split in two, the line of the other half. */
  counterpart?: number;
}

export const ABSENT = -1;

export interface Alignment {
  before: Lines;
  after: Lines;
  rows: Row[];
  /** How many ops, or in a text diff lines, have each mark. */
  counts: Record<Exclude<Mark, "same">, number>;
  /** Whether the texts end before their IR does. The counts are those of the whole. */
  isCut?: boolean;
  /** The op that a line belongs to, where identities are known. */
  opAt?: (side: Side, line: number) => OpId | undefined;
}

/** A line without its indentation, the names that it uses, the number in the name that it defines, and predecessors. */
export function shapeOf(line: string): string {
  const stem = /^\s*%([a-zA-Z]*)/.exec(line)?.[1] ?? "";
  const bare = line.replace(/^([#!][a-zA-Z_]+)\d+ =/, "$1 =").replace(/ \/\/ (\d+ |no )?pred.*/, "");
  return stem + bare.replace(/([%^])[\w$.-]+/g, "$1").trim();
}

/** Clears the fewest entries of `partners` that leave the others increasing. */
export function keepOrdered(partners: Int32Array): void {
  const tails: number[] = [];
  const previous = new Int32Array(partners.length);
  const partnerOf = (line: number | undefined) => partners[line ?? ABSENT] ?? ABSENT;
  partners.forEach((partner, line) => {
    if (partner === ABSENT) return;
    let [low, high] = [partnerOf(tails.at(-1)) < partner ? tails.length : 0, tails.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (partnerOf(tails[middle]) < partner) low = middle + 1;
      else high = middle;
    }
    previous[line] = tails[low - 1] ?? ABSENT;
    tails[low] = line;
  });
  let kept = tails.at(-1) ?? ABSENT;
  for (let line = partners.length - 1; line >= 0; line--) {
    if (line === kept) kept = previous[line] ?? ABSENT;
    else partners[line] = ABSENT;
  }
}

/** The lines `[start, end)` of each side that lie between two pairs. */
export interface Gap {
  before: [start: number, end: number];
  after: [start: number, end: number];
}

/** The gaps that have lines on both sides, and so may hold more pairs. */
export function* gapsOf(partners: Int32Array, afterCount: number): Generator<Gap> {
  let [before, after] = [0, 0];
  for (let line = 0; line <= partners.length; line++) {
    const partner = partners[line] ?? afterCount;
    if (partner === ABSENT) continue;
    if (before < line && after < partner) yield { before: [before, line], after: [after, partner] };
    [before, after] = [line + 1, partner + 1];
  }
}

/** Lays out both sides in order, the old lines of each gap ahead of the new. */
export function rowsOf(
  partners: Int32Array,
  afterCount: number,
  markOf: (before: number, after: number) => Mark,
): Row[] {
  const rows: Row[] = [];
  const push = (before: number, after: number) => rows.push({ mark: markOf(before, after), before, after });
  let next = 0;
  partners.forEach((partner, line) => {
    while (next < partner) push(ABSENT, next++);
    push(line, partner);
    if (partner !== ABSENT) next++;
  });
  while (next < afterCount) push(ABSENT, next++);
  return rows;
}
