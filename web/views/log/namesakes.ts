// Decides which op a dump is of, where several have its name.
//
// Threads write their dumps in any order, so the text decides, within what the passes allow: between two dumps of the
// module around them, like ops each go through the same passes, in the same order and equally often.

import type { Pace } from "../../lib/engine/pacer.js";
import { contentsOf, descendantsOf, isContainer, likeness, signatureOf, textOf, type Outline } from "./outline";
import type { Place } from "./places";
import type { Sighting } from "./seeds";

/** The dumps of one pass under one key, between two dumps of a module that holds namesakes. */
interface Round {
  dumps: number;
  /** The round of that key which began just before it. */
  previous: Round | undefined;
  /** How many of the dumps each op has been given. */
  given: Map<Place, number>;
}

/** Each comparison reads both texts. */
const MOST_COMPARED = 32;

export class Matcher {
  private readonly rounds = new Map<Sighting, Round>();

  constructor(sightings: Sighting[]) {
    const open = new Map<string, Round>();
    const newest = new Map<string, Round>();
    for (const sighting of sightings) {
      const { turn, outline } = sighting;
      const round = open.get(`${outline.key} ${turn}`) ?? {
        dumps: 0,
        previous: newest.get(outline.key),
        given: new Map(),
      };
      if (round.dumps++ === 0) newest.set(outline.key, round);
      open.set(`${outline.key} ${turn}`, round);
      this.rounds.set(sighting, round);
      const keys = descendantsOf(outline).map(({ key }) => key);
      if (new Set(keys).size < keys.length) {
        open.clear();
        newest.clear();
      }
    }
  }

  /** `namesakes` are the ops that have the dump's key, in the order in which one thread would come to them. */
  async choose(sighting: Sighting, namesakes: Place[], pace: Pace): Promise<Place | undefined> {
    const round = this.rounds.get(sighting);
    const candidates = narrow(namesakes, sighting.outline);
    const chosen =
      round && candidates.length > 1 ? await likeliest(candidates, sighting.outline, round, pace) : candidates[0];
    if (chosen) round?.given.set(chosen, (round.given.get(chosen) ?? 0) + 1);
    return chosen;
  }
}

/** Applies each test that leaves a candidate. */
function narrow(namesakes: Place[], outline: Outline): Place[] {
  if (namesakes.length < 2) return namesakes;
  const contents = contentsOf(outline);
  const keys = new Set(outline.children.map(({ key }) => key));
  const signature = signatureOf(outline.indented);
  const tests = [
    (place: Place) => place.name === outline.name,
    (place: Place) => place.children.some(({ key }) => keys.has(key)),
    (place: Place) => (isContainer(outline) ? contentsOf(place) === contents : signatureOf(place.text) === signature),
  ];
  return tests.reduce((left, test) => (left.some(test) ? left.filter(test) : left), namesakes);
}

async function likeliest(
  candidates: Place[],
  outline: Outline,
  { dumps, previous, given }: Round,
  pace: Pace,
): Promise<Place | undefined> {
  // Otherwise the log has skipped some dumps, or the ops have different pipelines, and the counts only break ties.
  const weight = dumps % candidates.length === 0 ? 1 : 0.01;
  const doubt = (place: Place) => {
    const hasHadItsShare = (given.get(place) ?? 0) >= dumps / candidates.length;
    const isBehind = previous !== undefined && !previous.given.has(place);
    return weight * (2 * Number(hasHadItsShare) + Number(isBehind));
  };
  const text = textOf(outline);
  const isSame = (place: Place) => Number(place.text === text);
  const ranked = candidates.map((place) => ({ place, score: isSame(place) - doubt(place) }));
  const compared = ranked.sort((a, b) => b.score - a.score).slice(0, MOST_COMPARED);
  const scored = [];
  for (const { place } of compared)
    scored.push({ place, score: (await likeness(place.text, text, pace)) - doubt(place) });
  return scored.sort((a, b) => b.score - a.score)[0]?.place;
}
