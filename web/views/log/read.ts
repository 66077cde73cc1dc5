// Reads what `--mlir-print-ir-after-all` or `-before-all` wrote. It needs no dialect, and keeps the IR as text
// until a view asks for its ops.
//
// A dump after a pass is compared with the last text of the same op. A dump before a pass is compared with the next, so
// a log that has only those is read from its end.

import { pacer, type Pace } from "../../lib/engine/pacer.js";
import { Lines } from "../text/lines";
import { inlineAliases, spelledAs } from "./aliases";
import { dumpsOf, splitFirstOp, type Dump } from "./dumps";
import { Matcher } from "./namesakes";
import { countOps } from "./ops";
import { firstLineOf, nameIn, outlineOf } from "./outline";
import { Places, type Place, type Update } from "./places";
import { outermostOps, type Sighting } from "./seeds";
import { joinTiming, timingIn, type LoggedTime } from "./timing";

/** What a pass did to one op. A side that the log does not show is absent. */
export interface LoggedChange {
  before: string | undefined;
  after: string | undefined;
  changed: boolean;
  ops: { before: number; after: number };
  /** Set where the log does not show all of both sides. */
  caveat: string | undefined;
}

export interface LoggedStep extends LoggedChange {
  pass: string;
  passName: string;
  options: string | undefined;
  failed: boolean;
  /** The op that the pass ran on. */
  place: Place;
  /** The functions inside that op. */
  inside: Map<Place, LoggedChange>;
  /** The number of the dump, in the order of reading, as of which the pass has run. */
  dump: number;
  /** Whether the log has shown the outermost op by then. */
  isRootKnown: boolean;
  /** From the timing report in the log, if it has one. */
  time?: LoggedTime;
}

/** The tool's own output has no header. */
type Entry = Sighting & { dump?: Dump };

const OUTER_MODULE = /^("builtin\.module"|(builtin\.)?module\b)/;
const NESTED_MODULE = /^ +("builtin\.module"|(builtin\.)?module\b)/m;
const TOOL_OUTPUT = /^(?:[#!][\w$.-]+ = |module\b|"builtin\.module")/m;

export async function readLog(log: string, signal?: AbortSignal): Promise<LoggedStep[]> {
  const pace = pacer(signal);
  const dumps = await dumpsOf(log, pace);
  const isBackwards = dumps.every(({ isBefore }) => isBefore);
  const entries = await entriesOf(dumps, isBackwards, pace);
  const isScoped = dumps.some(({ scope }) => scope);
  const places = new Places(pace);
  // Dumps before passes would make every pass seem to change the op that it ran on.
  const telling = entries.filter(({ dump }) => dump?.isBefore === isBackwards);
  const seeds = isScoped ? entries.slice(0, 1).map(({ outline }) => outline) : await outermostOps(telling, pace);
  for (const outline of isBackwards ? seeds.reverse() : seeds) await places.expect(outline);

  const matcher = new Matcher(entries);
  const scopes = new Scopes(places);
  const counter = new OpCounter(pace);
  const steps: LoggedStep[] = [];
  for (const entry of entries) {
    const { dump, outline } = entry;
    const namesakes = places.withKey(outline.key);
    const inTurn = isBackwards ? [...namesakes].reverse() : namesakes;
    const dumped = (isScoped ? namesakes[0] : await matcher.choose(entry, inTurn, pace)) ?? places.add(outline);
    const functions = new Map<Place, Update>();
    const wasRootKnown = dumped.root.isKnown;
    const update = await places.record(dumped, outline, functions);
    // A last dump before a pass is where the tool crashed.
    const isUnfinished = !isBackwards && dump?.isBefore === true;
    if (!dump || (isUnfinished && dump !== dumps.at(-1))) continue;

    const changeOf = async (of: Place, update: Update): Promise<LoggedChange> => {
      const shown = isUnfinished ? { ...update, old: undefined } : update;
      const change = await compare(shown, isBackwards || isUnfinished, pace);
      const { before = update.now, after = update.now } = change;
      return { ...change, ops: { before: await counter.count(of, before), after: await counter.count(of, after) } };
    };
    const place = scopes.of(dump, functions, isBackwards) ?? dumped;
    place.isAnchor = true;
    const inside = new Map<Place, LoggedChange>();
    for (const [inner, update] of functions) if (liesIn(inner, place)) inside.set(inner, await changeOf(inner, update));
    const { pass, passName, options, failed } = dump;
    const moment = isBackwards
      ? { dump: places.dumps - 1, isRootKnown: wasRootKnown }
      : { dump: places.dumps, isRootKnown: dumped.root.isKnown };
    steps.push({ pass, passName, options, failed, place, inside, ...moment, ...(await changeOf(dumped, update)) });
  }
  places.label();
  if (isBackwards) steps.reverse();
  const reports = [log.slice(0, log.indexOf("IR Dump ")), ...dumps.map(({ rest }) => rest)];
  await joinTiming(timingIn(reports), steps, pace);
  return steps;
}

/** Most texts are the same as the last of their op. */
class OpCounter {
  private readonly latest = new Map<Place, { text: string; count: number }>();

  constructor(private readonly pace: Pace) {}

  async count(place: Place, text: string): Promise<number> {
    const known = this.latest.get(place);
    const count = known?.text === text ? known.count : await countOps(text, this.pace);
    this.latest.set(place, { text, count });
    return count;
  }
}

/** In the order in which they are read. */
async function entriesOf(dumps: Dump[], isBackwards: boolean, pace: Pace): Promise<Entry[]> {
  const mixesScopes = dumps.some(
    ({ op, scope }) => !scope && (!OUTER_MODULE.test(firstLineOf(op)) || NESTED_MODULE.test(op)),
  );
  const anchors = new Set(dumps.map(({ op, scope }) => scope?.name ?? nameIn(firstLineOf(op))));
  const spelledAlike = (op: string) => inlineAliases(op).replaceAll("  builtin.module ", "  module ");
  const read = (op: string) => outlineOf(mixesScopes ? spelledAlike(op) : op, anchors, pace);
  const entries: Entry[] = [];
  for (const dump of dumps) entries.push({ dump, turn: `${dump.isBefore} ${dump.pass}`, outline: await read(dump.op) });
  if (!isBackwards) return entries;

  const rest = dumps.at(-1)?.rest ?? "";
  const start = rest.search(TOOL_OUTPUT);
  if (start >= 0) entries.push({ turn: "", outline: await read(splitFirstOp(rest.slice(start))[0]) });
  return entries.reverse();
}

function liesIn(inner: Place | undefined, outer: Place): boolean {
  return inner !== undefined && (inner === outer || liesIn(inner.parent, outer));
}

/** Finds the ops that headers name, in a log whose dumps are all of the whole module. Such a log has one thread. */
class Scopes {
  private readonly visits = new Map<string, number>();

  constructor(private readonly places: Places) {}

  of({ scope, pass }: Dump, functions: Map<Place, Update>, isBackwards: boolean): Place | undefined {
    if (scope?.symbol === undefined) return undefined;
    const key = `@${scope.symbol}`;
    const namesakes = this.places.withKey(key).filter(({ name }) => name === scope.name);
    const visit = this.visits.get(`${key} ${pass}`) ?? 0;
    this.visits.set(`${key} ${pass}`, visit + 1);
    const changed = namesakes.find((place) => {
      const update = functions.get(place);
      return update?.old !== undefined && update.old !== update.now;
    });
    const turn = visit % namesakes.length;
    return changed ?? namesakes.at(isBackwards ? -1 - turn : turn);
  }
}

async function compare(update: Update, isBackwards: boolean, pace: Pace): Promise<Omit<LoggedChange, "ops">> {
  const { now, isPartial } = update;
  const old = update.old && (await spelledAs(update.old, now, pace));
  const side = isBackwards ? "after" : "before";
  const caveats = {
    unknown: `The log does not show this op ${side} the pass.`,
    partial: `Of the op ${side} the pass, the log shows only some functions.`,
  };
  return {
    before: isBackwards ? now : old,
    after: isBackwards ? old : now,
    changed: old !== undefined && (await differ(old, now, pace)),
    caveat: old === undefined ? caveats.unknown : isPartial ? caveats.partial : undefined,
  };
}

/** In the generic form, a function's values are numbered from the start of whatever was dumped. */
async function differ(before: string, after: string, pace: Pace): Promise<boolean> {
  if (before === after) return false;
  const [old, now] = [new Lines(before), new Lines(after)];
  if (old.count !== now.count) return true;
  const [renumberOld, renumberNew] = [renumberer(), renumberer()];
  for (let line = 0; line < old.count; line++) {
    if (renumberOld(old.at(line)) !== renumberNew(now.at(line))) return true;
    await pace();
  }
  return false;
}

/** Numbers the values of one line after another, in the order in which they first appear. */
function renumberer(): (line: string) => string {
  const numbers = new Map<string, string>();
  return (line) =>
    line.replace(/%(?:arg)?\d+/g, (name) => {
      const number = numbers.get(name) ?? `%${numbers.size}`;
      numbers.set(name, number);
      return number;
    });
}
