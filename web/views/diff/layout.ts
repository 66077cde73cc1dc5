// Turns an alignment into the rows on screen: the result alone, inline, or side by side.

import { ABSENT, type Alignment, type Row } from "./alignment";

export type Layout = "result" | "inline" | "split";

/** Unchanged rows that are hidden until the user asks. `start` identifies the fold. */
export interface Fold {
  start: number;
  hidden: number;
}

export type DisplayRow = Row | Fold;

const CONTEXT_ROWS = 4;
const SHORTEST_FOLD = 24;

export function layOut(alignment: Alignment, layout: Layout, opened: ReadonlySet<number>): DisplayRow[] {
  if (layout === "result") return alignment.rows.filter((row) => row.after !== ABSENT);
  const rows = layout === "inline" ? stackChanges(alignment) : faceChanges(alignment.rows);
  return rows.some((row) => row.mark !== "same") ? foldUnchanged(rows, opened) : rows;
}

/** A changed line becomes its old text above its new. */
function stackChanges({ before, after, rows }: Alignment): Row[] {
  const stacked: Row[] = [];
  for (const row of rows) {
    if (row.mark === "changed" && before.at(row.before) !== after.at(row.after)) {
      stacked.push({ ...row, after: ABSENT, counterpart: row.after });
      stacked.push({ ...row, before: ABSENT, counterpart: row.before });
    } else {
      stacked.push(row);
    }
  }
  return stacked;
}

/** Added lines fill the space beside the removed lines that they follow. */
function faceChanges(rows: Row[]): Row[] {
  const faced: Row[] = [];
  let vacant = 0;
  for (const row of rows) {
    const removed = faced[vacant];
    if (row.mark === "added" && removed) {
      faced[vacant++] = { ...removed, after: row.after };
    } else {
      faced.push(row);
      if (row.mark !== "removed") vacant = faced.length;
    }
  }
  return faced;
}

function foldUnchanged(rows: Row[], opened: ReadonlySet<number>): DisplayRow[] {
  const shown: DisplayRow[] = [];
  let start = 0;
  for (let end = 0; end <= rows.length; end++) {
    const row = rows[end];
    if (row?.mark === "same") continue;
    const hidden = end - start - 2 * CONTEXT_ROWS;
    const folds = hidden >= SHORTEST_FOLD && !opened.has(start);
    const kept = folds
      ? [...rows.slice(start, start + CONTEXT_ROWS), { start, hidden }, ...rows.slice(end - CONTEXT_ROWS, end)]
      : rows.slice(start, end);
    for (const unchanged of kept) shown.push(unchanged);
    if (row) shown.push(row);
    start = end + 1;
  }
  return shown;
}
