// Works out which ops a log is about, ahead of reading it in order.
//
// A header does not say where its op lies, so two dumps of `@f` may be of one function or of two. The first dump of the
// whole module tells how many there are. A log may have none. Then the passes tell: each of n like ops has gone through
// the same ones, so every pass's count is a multiple of n, and each op's first dump does not follow from the one before.

import type { Pace } from "../../lib/engine/pacer.js";
import { contentsOf, descendantsOf, likeness, MODULE, signatureOf, textOf, type Outline } from "./outline";

export interface Sighting {
  /** The pass, and the side of it. */
  turn: string;
  outline: Outline;
}

/** Below this likeness, a dump at the start of a repeated sequence of passes is taken for another op's. */
const LEAST_LIKENESS = 0.6;

/** The first dump of each op that lies in no other dumped op. */
export async function outermostOps(sightings: Sighting[], pace: Pace): Promise<Outline[]> {
  const modules = sightings.filter(({ outline }) => outline.name === MODULE).map(({ outline }) => outline);
  const root = await moduleAroundOthers(modules, pace);
  if (root) return [root];

  const byKey = new Map<string, Sighting[]>();
  const inner = new Set<string>();
  for (const sighting of sightings) {
    const alike = byKey.get(sighting.outline.key) ?? [];
    alike.push(sighting);
    byKey.set(sighting.outline.key, alike);
    // A module that holds a module of its own name is still the outer one.
    for (const { key } of descendantsOf(sighting.outline)) if (key !== sighting.outline.key) inner.add(key);
    await pace();
  }
  const outer = [...byKey].filter(([key]) => !inner.has(key) || key === modules[0]?.key).map(([, alike]) => alike);
  const fewest = new Map<string, number>();
  for (const alike of outer) {
    const name = alike[0]?.outline.name ?? "";
    fewest.set(name, Math.min(alike.length, fewest.get(name) ?? Infinity));
  }
  const isInner = ({ outline }: Sighting) => inner.has(outline.key) && outline.key !== modules[0]?.key;
  let innerSoFar = 0;
  const innerBefore = new Map(sightings.map((sighting) => [sighting, isInner(sighting) ? innerSoFar++ : innerSoFar]));
  const progress = (sighting: Sighting) => (innerBefore.get(sighting) ?? 0) / (innerSoFar || 1);
  const firsts = [];
  for (const alike of outer) {
    firsts.push(await firstOfEach(alike, fewest.get(alike[0]?.outline.name ?? "") ?? 1, progress, pace));
  }
  return firsts.flat();
}

/** The first dump of a module that holds the modules which were dumped before it. */
async function moduleAroundOthers(modules: Outline[], pace: Pace): Promise<Outline | undefined> {
  const nestedIn = (outline: Outline) => descendantsOf(outline).filter(({ name }) => name === MODULE);
  let root: Outline | undefined;
  let most = 0;
  for (const [index, module] of modules.entries()) {
    await pace();
    const nested = nestedIn(module);
    const previous = modules[index - 1];
    if (nested.length <= most) continue;
    most = nested.length;
    if (!previous) continue;
    // Otherwise a pass has put new modules into the one that was dumped before.
    const asWhole = await likeness(textOf(previous), textOf(module), pace);
    for (const inner of nested.filter(({ key }) => key === previous.key)) {
      if (root !== module && (await likeness(textOf(previous), textOf(inner), pace)) > asWhole) root = module;
    }
  }
  return root;
}

/**
 * `alike` are the dumps under one key, and `usual` is the fewest that an op of their kind has. `progress` gives the
 * share of the dumps of inner ops that come before a dump.
 */
async function firstOfEach(
  alike: Sighting[],
  usual: number,
  progress: (sighting: Sighting) => number,
  pace: Pace,
): Promise<Outline[]> {
  const [first] = alike;
  if (!first) return [];
  const counts = new Map<string, number>();
  for (const { turn } of alike) counts.set(turn, (counts.get(turn) ?? 0) + 1);
  const most = [...counts.values()].reduce(commonDivisor);
  if (most === 1) return [first.outline];

  const starts = alike.filter(({ turn }) => turn === first.turn);
  const multiple = alike.length / usual;
  if (multiple > 1 && most % multiple === 0) {
    return starts.filter((_, index) => index % (starts.length / multiple) === 0).map(({ outline }) => outline);
  }
  const firstText = textOf(first.outline);
  if (alike.every(({ outline }) => textOf(outline) === firstText)) return [first.outline];
  const isFramed = progress(first) === 0 && progress(alike.at(-1) ?? first) === 1;
  const isFresh = async (sighting: Sighting, previous: Sighting | undefined) => {
    const { turn, outline } = sighting;
    if (!previous || turn !== first.turn) return !previous;
    const [old, now] = [textOf(previous.outline), textOf(outline)];
    const isAdjacent = progress(previous) === progress(sighting);
    if (isAdjacent && previous.turn === turn) return counts.size > 1 || now !== old;
    if (now === old || (isFramed && !isAdjacent)) return false;
    if (contentsOf(outline) !== contentsOf(previous.outline)) return true;
    return (
      now === firstText || signatureOf(now) !== signatureOf(old) || (await likeness(old, now, pace)) < LEAST_LIKENESS
    );
  };
  const fresh = [];
  for (const [index, sighting] of alike.entries()) {
    if (fresh.length < most && (await isFresh(sighting, alike[index - 1]))) fresh.push(sighting.outline);
    await pace();
  }
  return fresh;
}

function commonDivisor(a: number, b: number): number {
  return b === 0 ? a : commonDivisor(b, a % b);
}
