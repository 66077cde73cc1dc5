// The module as a step of a log left it, and the passes that follow, as an input and a pipeline.

import type { Registry } from "passlab/engine";
import { groupBy } from "../group";
import { MODULE } from "./outline";
import type { Place } from "./places";
import type { LoggedStep } from "./read";

export interface Continuation {
  source: string;
  /** It ends with the first pass that passlab lacks. */
  pipeline: string;
  /** False if the log has not shown the module by then, so that `source` is the step's own dump. */
  isWhole: boolean;
}

/** The names of the ops that lead from the outermost module to a place. */
function anchorsOf(place: Place): string[] {
  if (place.parent) return [...anchorsOf(place.parent), place.name];
  return place.name === MODULE ? [] : [place.name];
}

const isOuter = ({ place }: LoggedStep) => anchorsOf(place).length === 0;

export function continuationOf(log: LoggedStep[], number: number, { passes }: Registry): Continuation | undefined {
  const step = log[number];
  if (!step) return undefined;
  const start = log.findLastIndex((other, index) => index < number && isOuter(other)) + 1;
  const source = step.isRootKnown
    ? step.place.root.textAt(step.dump, isOuter(step) ? new Map() : levelWith(step, log, start))
    : (step.after ?? step.before ?? "");

  const known = new Set(passes.map(({ argument }) => argument));
  const following = passesAfter(log, number);
  const missing = following.findIndex(({ pass }) => !known.has(pass));
  const pipeline = `${MODULE}(${nested(missing < 0 ? following : following.slice(0, missing + 1), 0)})`;
  return { source: `${source}\n`, pipeline, isWhole: step.isRootKnown };
}

/** Functions go through their passes one after another. This takes each like op as far as the step's own has come. */
function levelWith(step: LoggedStep, log: LoggedStep[], start: number): Map<Place, number> {
  const end = log.findIndex((other, index) => index >= start && isOuter(other));
  const kind = anchorsOf(step.place).join();
  const alike = log.slice(start, end < 0 ? undefined : end).filter(({ place }) => anchorsOf(place).join() === kind);
  const turns = groupBy(alike, ({ place }) => place);
  const nth = turns.get(step.place)?.indexOf(step) ?? 0;
  const levelled = [...turns].flatMap(([place, steps]) =>
    steps[nth]?.pass === step.pass ? [[place, steps[nth].dump] as const] : [],
  );
  return new Map(levelled);
}

/** Between two passes on the module, one op of each kind stands for all that are like it. */
function passesAfter(log: LoggedStep[], number: number): LoggedStep[] {
  const chosen = new Map<string, Place>();
  const following: LoggedStep[] = [];
  for (const [index, step] of log.slice(number).entries()) {
    const kind = anchorsOf(step.place).join();
    if (kind === "") chosen.clear();
    if (!chosen.has(kind)) chosen.set(kind, step.place);
    if (index > 0 && chosen.get(kind) === step.place) following.push(step);
  }
  return following;
}

function nested(steps: LoggedStep[], depth: number): string {
  const items: string[] = [];
  const anchorOf = (step: LoggedStep | undefined) => step && anchorsOf(step.place)[depth];
  let first = 0;
  for (const [index, step] of steps.entries()) {
    const anchor = anchorOf(step);
    if (anchor !== undefined && anchor === anchorOf(steps[index + 1])) continue;
    const spec = step.options ? `${step.pass}{${step.options}}` : step.pass;
    items.push(anchor === undefined ? spec : `${anchor}(${nested(steps.slice(first, index + 1), depth + 1)})`);
    first = index + 1;
  }
  return items.join(",");
}
