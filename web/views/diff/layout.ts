// Turns an alignment into the rows on screen: the result alone, inline, or side by side.

import { scriptLines } from "../script/folding";
import { ABSENT, type Alignment, type Row } from "./alignment";

export type Layout = "result" | "inline" | "split";

/** Unchanged rows that are hidden until the user asks. `start` identifies the fold. */
export interface Fold {
  start: number;
  hidden: number;
  /** Whether they are a transform script. */
  isScript?: boolean;
}

export type DisplayRow = Row | Fold;

const CONTEXT_ROWS = 4;
const SHORTEST_FOLD = 24;

interface Folding {
  /** Whether a row must be shown though it is unchanged. */
  isLit?: (row: Row) => boolean;
  foldsScript?: boolean;
}

export function layOut(
  alignment: Alignment,
  layout: Layout,
  opened: ReadonlySet<number>,
  { isLit, foldsScript }: Folding = {},
): DisplayRow[] {
  const rows = arrange(alignment, layout);
  const scripts = foldsScript ? scriptLines(alignment.after) : [];
  const scriptOf = (row: Row) => scripts.find(([first, last]) => first <= row.after && row.after <= last);
  const isKept = (row: Row) => row.mark !== "same" || scriptOf(row) !== undefined || isLit?.(row) === true;
  const hasChanges = layout !== "result" && rows.some((row) => row.mark !== "same");
  const shown = hasChanges ? foldUnchanged(rows, opened, isKept) : rows;
  if (scripts.length === 0) return shown;

  const changed = new Set(rows.filter((row) => row.mark !== "same").map(scriptOf));
  return shown.flatMap((row): DisplayRow | [] => {
    const script = "mark" in row ? scriptOf(row) : undefined;
    if (!script || !("mark" in row)) return row;
    const [first, last] = script;
    // The other folds are identified by rows, which are not negative.
    const start = -1 - scripts.indexOf(script);
    if (changed.has(script) || opened.has(start)) return row;
    return row.after === first ? { start, hidden: last - first + 1, isScript: true } : [];
  });
}

function arrange(alignment: Alignment, layout: Layout): Row[] {
  if (layout === "result") return alignment.rows.filter((row) => row.after !== ABSENT);
  return layout === "inline" ? stackChanges(alignment) : faceChanges(alignment.rows);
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

function foldUnchanged(rows: Row[], opened: ReadonlySet<number>, isKept: (row: Row) => boolean): DisplayRow[] {
  const shown: DisplayRow[] = [];
  let start = 0;
  for (let end = 0; end <= rows.length; end++) {
    const row = rows[end];
    if (row && !isKept(row)) continue;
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
