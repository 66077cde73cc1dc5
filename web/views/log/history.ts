// Follows one op through a log, back to the pass that made it and on to the one that erased it.
//
// Only the steps that changed the op's function are read, and of those only that function. The whole dump is read where
// the trail ends, since the op may have come from another function or gone to one.

import { OpStatus, type OpId } from "passlab/engine";
import type { Side } from "../diff/alignment";
import type { Pace } from "../../lib/engine/pacer.js";
import type { TargetItem } from "../timeline";
import { diffDumps, idOfEarlier, type DumpDiff } from "./diff";
import { holderOf, readOps, type DumpedIr, type DumpedOp } from "./ops";
import { outdent } from "./outline";
import { Pairing } from "./pairing";
import type { Place } from "./places";
import type { LogTimeline } from "./timeline";

/** An op in the diff of one step. */
export interface Sighting {
  step: number;
  target: TargetItem | undefined;
  op: OpId;
}

export interface LoggedEvent extends Sighting {
  /** `found` says that the log shows nothing earlier. */
  kind: "found" | "created" | "changed" | "moved" | "erased";
}

export interface LoggedHistory {
  opName: string;
  location: string;
  /** They come in two runs: back from the step, and then on from it. */
  events: AsyncGenerator<LoggedEvent>;
}

interface Cursor {
  ir: DumpedIr;
  op: DumpedOp;
}

/** A cursor with what tells which steps can concern it. */
interface Trail extends Cursor {
  target: TargetItem | undefined;
  /** The symbols around the op, with their `@`. */
  symbols: Set<string>;
}

const OPPOSITE = { before: "after", after: "before" } as const;

export async function historyOf(timeline: LogTimeline, at: Sighting, pace: Pace): Promise<LoggedHistory | undefined> {
  const { before, after } = timeline.changeAt(at.step, at.target) ?? {};
  const diff = await diffDumps(before ?? after ?? "", after ?? before ?? "", pace);
  if (!diff) return undefined;
  const later = diff.after.ops[at.op];
  const op = later ?? diff.before.ops[at.op - diff.after.ops.length];
  if (!op) return undefined;
  const side = later ? "after" : "before";
  const follower = new Follower(timeline, pace);
  async function* events(start: Cursor) {
    const trail = await follower.trailOf(start, at.step, side, at.target);
    yield* follower.follow(trail, later ? at.step : at.step - 1, "before");
    yield* follower.follow(trail, later ? at.step + 1 : at.step, "after");
  }
  return { opName: op.name, location: op.location, events: events({ ir: diff[side], op }) };
}

class Follower {
  constructor(
    private readonly timeline: LogTimeline,
    private readonly pace: Pace,
  ) {}

  /** Crosses one step after another, from `first` on, each towards its side `far`. */
  async *follow(start: Trail, first: number, far: Side): AsyncGenerator<LoggedEvent> {
    const { log } = this.timeline;
    let trail = start;
    for (let step = first; step >= 0 && step < log.length; step += far === "after" ? 1 : -1) {
      let { target } = trail;
      const change = target || this.concerns(step, trail) ? this.timeline.changeAt(step, target) : undefined;
      const near = change?.[OPPOSITE[far]];
      if (!change || !near || (!change.changed && !change.caveat)) continue;
      const cursor = await this.carry(trail, near);
      if (!cursor) continue;
      const other = change[far];
      if (other === undefined) {
        if (far === "before") yield { kind: "found", step, target, op: cursor.op.index };
        return;
      }
      let crossing = await this.cross(cursor, other, far);
      if (!crossing) return;
      const whole = log[step];
      if (!crossing.partner && target && whole && !whole.place.isFunction) {
        const inWhole = await this.carry(cursor, whole[OPPOSITE[far]] ?? "");
        const wider = inWhole && (await this.cross(inWhole, whole[far] ?? "", far));
        if (wider?.partner) [crossing, target] = [{ ...wider, kind: "moved" }, undefined];
      }
      const { diff, partner, kind, id } = crossing;
      if (kind) yield { kind, step, target, op: id };
      if (!partner) return;
      trail = await this.trailOf({ ir: diff[far], op: partner }, step, far, target);
    }
  }

  /** Narrows a cursor in a step's text to the function around its op, if there is one. */
  async trailOf(cursor: Cursor, step: number, side: Side, target: TargetItem | undefined): Promise<Trail> {
    const logged = this.timeline.log[step];
    const symbols = new Set(logged?.place.path.split("::"));
    if (target || !logged) return { ...cursor, target, symbols };
    const targetOf = (place: Place) => this.timeline.targets.find(({ label }) => label === place.label);
    for (let around: DumpedOp | undefined = cursor.op; around; around = holderOf(around)) {
      const key = around.symbol === undefined ? around.name : `@${around.symbol}`;
      symbols.add(key);
      if (!around.parent && logged.place.isFunction && key === logged.place.key) {
        return { ...cursor, target: targetOf(logged.place), symbols };
      }
      const text = textOf({ ir: cursor.ir, op: around });
      const namesakes = [...logged.inside].filter(([place]) => place.key === key);
      const [place] = namesakes.find(([, change]) => change[side] === text) ?? namesakes[0] ?? [];
      const ir = place && (await readOps(text, this.pace));
      const op = ir?.ops[cursor.op.index - around.index];
      if (place && ir && op) return { ir, op, target: targetOf(place), symbols };
    }
    return { ...cursor, target: undefined, symbols };
  }

  /** For an op outside all functions: whether the step ran on an op around it. */
  private concerns(step: number, { symbols }: Trail): boolean {
    const place = this.timeline.log[step]?.place;
    return !!place && !place.isFunction && place.path.split("::").every((symbol) => !symbol || symbols.has(symbol));
  }

  /** The same op in another text of the same moment, which may show more or less around it. */
  private async carry(cursor: Cursor, text: string): Promise<Cursor | undefined> {
    if (cursor.ir.lines.text === text) return cursor;
    const ir = await readOps(text, this.pace);
    const op = ir && (await Pairing.of(cursor.ir.ops, ir.ops, this.pace)).later(cursor.op);
    return ir && op && { ir, op };
  }

  private async cross({ ir, op }: Cursor, other: string, far: Side) {
    const diff = await (far === "after" ? diffDumps(ir, other, this.pace) : diffDumps(other, ir, this.pace));
    if (!diff) return undefined;
    const partner = far === "after" ? diff.pairing.later(op) : diff.pairing.earlier(op);
    const id = far === "after" ? idOfEarlier(diff, op) : op.index;
    return { diff, partner, id, kind: kindOf(diff, id) };
  }
}

function kindOf({ statuses }: DumpDiff, id: OpId): LoggedEvent["kind"] | undefined {
  const kinds = {
    [OpStatus.Same]: undefined,
    [OpStatus.Added]: "created",
    [OpStatus.Removed]: "erased",
    [OpStatus.Changed]: "changed",
    [OpStatus.Moved]: "moved",
  } as const;
  return kinds[statuses[id] ?? OpStatus.Removed];
}

function textOf({ ir: { lines }, op }: Cursor): string {
  const text = lines.text.slice(lines.start(op.firstLine), lines.start(op.lastLine + 1) - 1);
  return outdent(text, text.search(/\S/) >> 1);
}
