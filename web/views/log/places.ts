// The ops of a log as a tree, each with its newest text, as dumps of any of them arrive.

import type { Pace } from "../../lib/engine/pacer.js";
import { isContainer, MODULE, outdent, textOf, type Outline } from "./outline";

/** One op, all through the log. */
export class Place {
  /** `@f`, or `@kernels::@f` where that would not tell it apart. Empty for the outermost module. */
  label = "";
  name = "";
  parent: Place | undefined;
  children: Place[] = [];
  /** False while its text is only a hint, taken from a dump that is still to come. */
  isKnown = false;
  /** Whether a pass ran on it. */
  isAnchor = false;
  /** The number of the dump that no longer had it. */
  end = Infinity;
  /** Its own lines, and its children between them. */
  private pieces: (string | Place)[] = [];
  /** Each version of `pieces`, with the number of the dump that brought it. */
  private readonly versions: { dump: number; pieces: (string | Place)[] }[] = [];
  private looksLikeFunction = false;
  /** Absent once a child has changed. */
  private whole: string | undefined;

  /** `start` is the number of the first dump that had it. */
  constructor(
    readonly key: string,
    readonly start: number,
  ) {}

  get isFunction(): boolean {
    return this.looksLikeFunction || (this.key.startsWith("@") && this.isAnchor && !isContainer(this));
  }

  get root(): Place {
    return this.parent?.root ?? this;
  }

  get text(): string {
    return (this.whole ??= joinPieces(this.pieces, (child) => child.text));
  }

  /** The symbols that lead to it. */
  get path(): string {
    if (!this.parent && this.name === MODULE) return "";
    const own = this.key.startsWith("@") ? this.key : "";
    return [this.parent?.path, own].filter(Boolean).join("::");
  }

  /** Its text as of a dump, but for the ops that `exceptions` gives other dumps. */
  textAt(dump: number, exceptions: ReadonlyMap<Place, number>): string {
    const own = exceptions.get(this) ?? dump;
    const version = this.versions.findLast((version) => version.dump <= own) ?? this.versions[0];
    return joinPieces(version?.pieces ?? [], (child) => child.textAt(own, exceptions));
  }

  take(outline: Outline, text: string, children: Place[], dump: number): void {
    const isSame = text === this.whole && children.every((child, index) => child === this.children[index]);
    if (isSame) return;
    const next = children.values();
    this.name = outline.name;
    this.children = children;
    this.pieces = outline.pieces.map((piece) =>
      typeof piece === "string" ? outdent(piece, outline.depth) : (next.next().value ?? ""),
    );
    if (this.pieces.length === 0) this.pieces = [text];
    this.versions.push({ dump, pieces: this.pieces });
    this.looksLikeFunction = outline.isFunction;
    this.whole = text;
    for (const child of children) child.parent = this;
    for (let outer = this.parent; outer; outer = outer.parent) outer.whole = undefined;
  }

  /** Its text, with those of some of its children replaced. */
  textWith(texts: ReadonlyMap<Place, string>): string {
    return joinPieces(this.pieces, (child) => texts.get(child) ?? child.text);
  }
}

function joinPieces(pieces: (string | Place)[], textOf: (child: Place) => string): string {
  const indent = (text: string) => text.replace(/^(?=.)/gm, "  ");
  return pieces.map((piece) => (typeof piece === "string" ? piece : indent(textOf(piece)))).join("\n");
}

/** An op's text in a dump, and as it was known until then. An op that is absent on one side has an empty text there. */
export interface Update {
  /** Absent if it was not known. */
  old: string | undefined;
  now: string;
  /** Whether only some of the ops inside it were known. The rest of `old` is then copied from `now`. */
  isPartial: boolean;
}

export class Places {
  private readonly all: Place[] = [];
  private readonly living = new Map<string, Place[]>();

  /** How many have been recorded. */
  dumps = 0;

  constructor(private readonly pace: Pace) {}

  withKey(key: string): Place[] {
    return this.living.get(key) ?? [];
  }

  /** A new op that lies in no known one. */
  add({ key }: Outline): Place {
    const place = new Place(key, this.dumps);
    const alike = this.withKey(key);
    alike.push(place);
    this.living.set(key, alike);
    this.all.push(place);
    return place;
  }

  /** Adds an op and those inside it, with texts that serve only to recognise their dumps. */
  async expect(outline: Outline): Promise<Place> {
    const place = this.add(outline);
    const children: Place[] = [];
    for (const child of outline.children) children.push(await this.expect(child));
    place.take(outline, textOf(outline), children, this.dumps);
    await this.pace();
    return place;
  }

  /** Records a dump of `place`. `functions` gets the update of each function inside it. */
  record(place: Place, outline: Outline, functions: Map<Place, Update>): Promise<Update> {
    this.dumps++;
    place.isAnchor = true;
    return this.update(place, outline, functions, false);
  }

  /** What is not known but lies in a known op is new. */
  private async update(
    place: Place,
    outline: Outline,
    functions: Map<Place, Update>,
    liesInKnown: boolean,
  ): Promise<Update> {
    const wasKnown = place.isKnown;
    const old = wasKnown ? place.text : undefined;
    const text = textOf(outline);
    // An unchanged text is kept once, however many steps show it.
    const now = text === old ? old : text;
    const unmatched = new Map<string, Place[]>();
    for (const child of [...place.children].reverse())
      unmatched.set(child.key, [...(unmatched.get(child.key) ?? []), child]);

    const children: Place[] = [];
    const oldTexts = new Map<Place, string>();
    for (const inner of outline.children) {
      const child = unmatched.get(inner.key)?.pop() ?? this.stray(inner, place) ?? this.add(inner);
      child.parent = place;
      const update = await this.update(child, inner, functions, wasKnown || liesInKnown);
      if ((wasKnown || liesInKnown) && update.old === undefined) update.old = "";
      if (update.old !== undefined) oldTexts.set(child, update.old);
      if (child.isFunction) functions.set(child, update);
      children.push(child);
    }
    for (const gone of [...unmatched.values()].flat()) this.remove(gone, functions);
    place.take(outline, now, children, this.dumps);
    place.isKnown = true;
    await this.pace();
    const isPartial = !wasKnown && !liesInKnown && oldTexts.size > 0;
    return { old: isPartial ? place.textWith(oldTexts) : old, now, isPartial };
  }

  /** Gives each op the shortest label that no other has at the same time. One that moves so keeps its label. */
  label(): void {
    const named = this.all.filter(
      (place) => place.isFunction || (place.key.startsWith("@") && place.path && place.isAnchor),
    );
    const byKey = seats(named, ({ key }) => key);
    const shared = new Set(named.filter((place) => byKey.get(place) !== 0).map(({ key }) => key));
    const nameOf = ({ key, path }: Place) => (shared.has(key) && key.startsWith("@") ? path : key);
    for (const [place, seat] of seats(named, nameOf)) {
      place.label = seat > 0 ? `${nameOf(place)} (${seat + 1})` : nameOf(place);
    }
  }

  /** An op that was dumped by itself before any dump showed where it lies. */
  private stray({ key, name }: Outline, container: Place): Place | undefined {
    const { root } = container;
    return name === MODULE ? undefined : this.withKey(key).find((place) => !place.parent && place !== root);
  }

  private remove(place: Place, functions: Map<Place, Update>): void {
    if (place.isFunction && place.isKnown) functions.set(place, { old: place.text, now: "", isPartial: false });
    place.end = this.dumps;
    const others = this.withKey(place.key).filter((other) => other !== place);
    this.living.set(place.key, others);
    for (const child of place.children) this.remove(child, functions);
  }
}

/** For each op, the lowest number that no other of its name has while it exists. */
function seats(places: Place[], nameOf: (place: Place) => string): Map<Place, number> {
  const taken = new Map<string, number[]>();
  const seatOf = (place: Place) => {
    const ends = taken.get(nameOf(place)) ?? [];
    const free = ends.findIndex((end) => end <= place.start);
    const seat = free < 0 ? ends.length : free;
    ends[seat] = place.end;
    taken.set(nameOf(place), ends);
    return seat;
  };
  return new Map(places.map((place) => [place, seatOf(place)]));
}
