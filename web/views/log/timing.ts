// Reads a `--mlir-timing` report, and gives its times to the steps of a log.
//
// A report has one row for a pass on all the functions, and a log has a dump for each. The passes on the outermost op
// are lined up first, and cut both into stretches. Within a stretch, the nth row of a name goes to the nth dump of that
// name on each op. Where those counts disagree, as in a list report or a loop of passes, the dumps share the rows' sum.

import { diffArrays } from "diff";
import { groupBy } from "../group";
import type { Pace } from "../../lib/engine/pacer.js";
import type { LoggedStep } from "./read";

export interface LoggedTime {
  /** In milliseconds. */
  wall: number;
  /** How many steps took it together. */
  steps: number;
}

export interface TimingRow {
  name: string;
  wall: number;
  depth: number;
}

/** The wall time is the last column. */
const TEXT_ROW = /^(?:.*\s)?(\d+\.\d+) \( *\d+\.\d+%\) {2}( *)(\S.*)$/;
const JSON_ROW = /^( *)\{.*"wall": \{"duration": *([\d.]+),[^}]*\}, "name": "([^"]*)"/;
const PIPELINE = /^(?:'.*' Pipeline|Pipeline Collection .*)$/;
const LONGEST_ROW = 400;
const MOST_EDITS = 2000;

/** The rows of the longest report in `texts`. */
export function timingIn(texts: string[]): TimingRow[] {
  let longest: TimingRow[] = [];
  for (const text of texts.filter((text) => text.includes("%)  ") || text.includes('"wall": {'))) {
    let rows: TimingRow[] = [];
    for (const line of text.split("\n")) {
      const row = line.length <= LONGEST_ROW ? rowOf(line.trimEnd()) : undefined;
      if (row) rows.push(row);
      if (rows.length >= longest.length) longest = rows;
      if (row?.name === "Total") rows = [];
    }
  }
  return longest;
}

function rowOf(line: string): TimingRow | undefined {
  const [text, json] = [TEXT_ROW.exec(line), JSON_ROW.exec(line)];
  const [seconds, indent = "", name] = text ? text.slice(1) : [json?.[2], json?.[1], json?.[3]];
  return name === undefined ? undefined : { name, wall: Number(seconds) * 1000, depth: indent.length >> 1 };
}

export async function joinTiming(rows: TimingRow[], steps: LoggedStep[], pace: Pace): Promise<void> {
  if (rows.length === 0) return;
  const isList =
    rows.every(({ depth }) => depth === 0) && rows.some(({ name }) => PIPELINE.test(name) || name === "root");
  let [firstRow, firstStep] = [0, 0];
  for (const [row, step] of isList ? [] : landmarks(rows, steps)) {
    const stretch = steps.slice(firstStep, step);
    const own = rows.slice(firstRow, row);
    // What a pass runs by itself is dumped ahead of it, and reported under it or right after it.
    let next = endOfRow(rows, row);
    own.push(...rows.slice(row + 1, next));
    while (isRunByPass(rows, next, own, stretch)) own.push(...rows.slice(next, (next = endOfRow(rows, next))));
    share(own, stretch);
    share(rows.slice(row, row + 1), steps.slice(step, step + 1));
    [firstRow, firstStep] = [next, step + 1];
    await pace();
  }
  share(rows.slice(firstRow), steps.slice(firstStep));
}

/** The rows at the top of the tree, each with its dump of the outermost op. */
function landmarks(rows: TimingRow[], steps: LoggedStep[]): [row: number, step: number][] {
  const outerSteps = [...steps.keys()].filter(
    (step) => steps[step]?.place.parent === undefined && !steps[step]?.place.isFunction,
  );
  const names = new Set(outerSteps.map((step) => steps[step]?.passName));
  const outerRows = [...rows.keys()].filter((row) => rows[row]?.depth === 0 && names.has(rows[row]?.name));
  const comparator = (row: number, step: number) => rows[row]?.name === steps[step]?.passName;
  const pairs: [number, number][] = [];
  let [row, step] = [0, 0];
  for (const { added, removed, count } of diffArrays(outerRows, outerSteps, {
    comparator,
    maxEditLength: MOST_EDITS,
  }) ?? []) {
    if (added) step += count;
    else if (removed) row += count;
    else for (let each = 0; each < count; each++) pairs.push([outerRows[row++] ?? 0, outerSteps[step++] ?? 0]);
  }
  return pairs;
}

/** Where the rows under a row end. */
function endOfRow(rows: TimingRow[], row: number): number {
  let end = row + 1;
  while ((rows[end]?.depth ?? 0) > 0) end++;
  return end;
}

/** Whether a pipeline's row has only passes of which the stretch has more dumps than rows so far. */
function isRunByPass(rows: TimingRow[], row: number, own: TimingRow[], stretch: LoggedStep[]): boolean {
  if (!PIPELINE.test(rows[row]?.name ?? "")) return false;
  const isPass = ({ name }: TimingRow) => !PIPELINE.test(name) && !name.startsWith("(A) ");
  const passes = rows.slice(row, endOfRow(rows, row)).filter(isPass);
  const [rowsByName, dumps] = [groupBy(own, ({ name }) => name), turnsOf(stretch)];
  const hasSurplus = ({ name }: TimingRow) =>
    dumps.get(name)?.some((turns) => turns.length > (rowsByName.get(name)?.length ?? 0));
  return passes.length > 0 && passes.every(hasSurplus);
}

/** For each pass's name, its dumps on each op. */
function turnsOf(steps: LoggedStep[]): Map<string, LoggedStep[][]> {
  const byPlace = (alike: LoggedStep[]) => [...groupBy(alike, ({ place }) => place).values()];
  return new Map([...groupBy(steps, ({ passName }) => passName)].map(([name, alike]) => [name, byPlace(alike)]));
}

function share(rows: TimingRow[], steps: LoggedStep[]): void {
  const rowsByName = groupBy(rows, ({ name }) => name);
  for (const [name, byPlace] of turnsOf(steps)) {
    const alike = rowsByName.get(name) ?? [];
    const areInStep = byPlace.every((turns) => turns.length === alike.length);
    const sum = { wall: alike.reduce((sum, { wall }) => sum + wall, 0), steps: byPlace.flat().length };
    for (const turns of alike.length > 0 ? byPlace : []) {
      turns.forEach(
        (step, nth) => (step.time = areInStep ? { wall: alike[nth]?.wall ?? 0, steps: byPlace.length } : sum),
      );
    }
  }
}
