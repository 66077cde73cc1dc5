// Where a text appears and vanishes, over the steps of a run or a log.

import type { PrintOptions } from "passlab/engine";
import { pacer } from "../../lib/engine/pacer.js";
import type { StepKey, TargetItem, Timeline } from "../timeline";

/** How often the text occurs on either side of a step. A log may not show the earlier one. */
export interface Tally {
  before: number | undefined;
  after: number;
}

/** The passes that changed that number, in order. */
export type Tallies = Map<StepKey, Tally>;

export async function searchSteps(
  timeline: Timeline,
  sought: string,
  target: TargetItem | undefined,
  print: PrintOptions,
  signal?: AbortSignal,
): Promise<Tallies> {
  const pace = pacer(signal);
  const tallies: Tallies = new Map();
  for (const { key, kind, outcome, caveat } of timeline.steps(target)) {
    if (kind !== "pass" || typeof key !== "number" || (outcome !== "changed" && outcome !== "failed" && !caveat))
      continue;
    const texts = await timeline.texts(key, target, print);
    const [before, after] = [texts.before, texts.after].map((text) => occurrences(sought, text));
    if (after !== undefined && after !== (before ?? 0)) tallies.set(key, { before, after });
    await pace();
  }
  return tallies;
}

function occurrences(sought: string, text: string | undefined): number | undefined {
  if (text === undefined) return undefined;
  let count = 0;
  for (let at = text.indexOf(sought); at >= 0 && sought; at = text.indexOf(sought, at + sought.length)) count++;
  return count;
}

/** The step that brings the first occurrence, if there was none before, and the one that takes the last away for good. */
export function landmarksOf(tallies: Tallies): { appears?: StepKey; vanishes?: StepKey } {
  const entries = [...tallies];
  const [first, last] = [entries[0], entries.at(-1)];
  return {
    appears: first && !first[1].before ? first[0] : undefined,
    vanishes: last?.[1].after === 0 ? last[0] : undefined,
  };
}
