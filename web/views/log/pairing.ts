// Decides which op of one dump is which op of the next.
//
// Rounds go from the surest evidence to the weakest, and each looks only at the ops that are still alone. Symbols pair
// by name, and the other ops within their symbol: by location; by a fingerprint of the op, its operands and its parents;
// by what their users and their contents have paired with; by their operands; and last by their place among siblings.

import { OpStatus } from "passlab/engine";
import { ABSENT, keepOrdered } from "../diff/alignment";
import type { Pace } from "../../lib/engine/pacer.js";
import { holderOf, type DumpedOp } from "./ops";
import { MODULE } from "./outline";

/** Equal on both sides for ops that may pair. An op without a key sits the round out. */
type Key = (op: DumpedOp, side: Side) => string | number | undefined;

const OPS_PER_PAUSE = 256;

class Side {
  readonly partners: (DumpedOp | undefined)[];
  readonly shapes: number[] = [];
  readonly fingerprints: number[] = [];
  /** The nearest symbol around each op. */
  readonly scopes: (DumpedOp | undefined)[] = [];

  constructor(
    readonly ops: DumpedOp[],
    private readonly isOld: boolean,
  ) {
    this.partners = new Array<DumpedOp | undefined>(ops.length).fill(undefined);
  }

  describe(op: DumpedOp, number: (text: string) => number): void {
    const { parent, uses, index } = op;
    const printOf = (other: DumpedOp | undefined) => (other && this.fingerprints[other.index]) ?? 0;
    const operands = uses.map((use) => `${printOf(use?.op)}.${use?.number}`);
    const isFrame = op.symbol !== undefined || op.name === MODULE;
    this.shapes[index] = number(op.shape);
    this.scopes[index] = parent && (parent.symbol === undefined ? this.scopes[parent.index] : parent);
    this.fingerprints[index] = isFrame ? 0 : number(`${this.shapes[index]} ${printOf(parent)} ${operands.join()}`);
  }

  /** A number that an op shares with its partner alone. */
  idOf(op: DumpedOp | undefined): number {
    if (!op || this.isOld) return op?.index ?? ABSENT;
    return this.partners[op.index]?.index ?? -2 - op.index;
  }

  scopeOf(op: DumpedOp): number {
    return this.idOf(this.scopes[op.index]);
  }

  operandsOf(op: DumpedOp): string {
    return op.uses.map((use) => `${this.idOf(use?.op)}.${use?.number}`).join();
  }
}

/** What a symbol that was only renamed keeps. */
function apartFromName({ shape, symbol = "", firstLine, lastLine }: DumpedOp): string {
  return `${lastLine - firstLine} ${shape.replace(`@${symbol}`, "")}`;
}

export class Pairing {
  private readonly old: Side;
  private readonly now: Side;

  private constructor(
    before: DumpedOp[],
    after: DumpedOp[],
    private readonly pace: Pace,
  ) {
    this.old = new Side(before, true);
    this.now = new Side(after, false);
  }

  static async of(before: DumpedOp[], after: DumpedOp[], pace: Pace): Promise<Pairing> {
    const pairing = new Pairing(before, after, pace);
    await pairing.pairAll();
    return pairing;
  }

  /** What became of an op of the earlier dump. */
  later(op: DumpedOp): DumpedOp | undefined {
    return this.old.partners[op.index];
  }

  earlier(op: DumpedOp): DumpedOp | undefined {
    return this.now.partners[op.index];
  }

  /** That of each op of the later dump. */
  async statuses(): Promise<OpStatus[]> {
    const inOrder = Int32Array.from(this.now.partners, (partner) => partner?.index ?? ABSENT);
    keepOrdered(inOrder);
    const statuses: OpStatus[] = [];
    await this.each(this.now.ops, (op) => statuses.push(this.statusOf(op, inOrder[op.index] !== ABSENT)));
    return statuses;
  }

  private statusOf(op: DumpedOp, isInOrder: boolean): OpStatus {
    const { old, now } = this;
    const partner = this.earlier(op);
    if (!partner) return OpStatus.Added;
    const isSame = old.shapes[partner.index] === now.shapes[op.index] && old.operandsOf(partner) === now.operandsOf(op);
    if (!isSame) return OpStatus.Changed;
    return isInOrder && old.idOf(holderOf(partner)) === now.idOf(holderOf(op)) ? OpStatus.Same : OpStatus.Moved;
  }

  private async pairAll(): Promise<void> {
    const numbers = new Map<string, number>();
    const number = (text: string) => numbers.get(text) ?? numbers.set(text, numbers.size + 1).size;
    for (const side of [this.old, this.now]) await this.each(side.ops, (op) => side.describe(op, number));
    const scoped =
      (key: Key): Key =>
      (op, side) => {
        const own = op.symbol === undefined ? key(op, side) : undefined;
        return own ? `${side.scopeOf(op)} ${own}` : undefined;
      };
    const shape: Key = (op, side) => side.shapes[op.index];
    const fingerprint: Key = (op, side) => side.fingerprints[op.index];
    const withOperands =
      (key: Key): Key =>
      (op, side) =>
        op.uses.some(Boolean) ? `${key(op, side)} ${side.operandsOf(op)}` : undefined;

    await this.pairInOrder((op, side) => op.symbol && `${side.scopeOf(op)} ${op.name} ${op.symbol}`);
    await this.pairUnique((op) => op.symbol && `${op.name} ${op.symbol}`);
    await this.pairInOrder((op, side) => op.symbol && `${side.scopeOf(op)} ${op.symbol}`);
    await this.pairInOrder((op, side) => op.symbol && `${side.scopeOf(op)} ${apartFromName(op)}`);
    await this.pairUnique((op) => (op.parent || op.symbol ? undefined : op.name));

    await this.pairUnique(
      scoped(({ name, location }) => (location && location !== "unknown" ? `${name} ${location}` : undefined)),
    );
    await this.pairUnique(scoped(fingerprint));
    await this.pairThroughUsers();
    await this.pairInOrder(scoped(fingerprint));
    await this.pairInOrder(scoped(withOperands(shape)));
    await this.pairUnique(scoped(shape));
    await this.pairThroughUsers();
    await this.pairInOrder(scoped(withOperands(shape)));
    await this.pairInOrder(scoped(withOperands(({ name }) => name)));
    await this.pairSiblings();
    await this.pairAcrossSymbols();
  }

  private async each(ops: DumpedOp[], visit: (op: DumpedOp) => unknown): Promise<void> {
    let visits = 0;
    for (const op of ops) {
      visit(op);
      if (++visits % OPS_PER_PAUSE === 0) await this.pace();
    }
  }

  private pair(old: DumpedOp | undefined, now: DumpedOp | undefined): void {
    if (!old || !now || this.later(old) || this.earlier(now)) return;
    this.old.partners[old.index] = now;
    this.now.partners[now.index] = old;
  }

  private async grouped(side: Side, key: Key, ops = side.ops): Promise<Map<string | number, DumpedOp[]>> {
    const groups = new Map<string | number, DumpedOp[]>();
    await this.each(ops, (op) => {
      const found = side.partners[op.index] ? undefined : key(op, side);
      if (found === undefined || found === "") return;
      const group = groups.get(found);
      if (group) group.push(op);
      else groups.set(found, [op]);
    });
    return groups;
  }

  private async pairUnique(key: Key): Promise<void> {
    const olds = await this.grouped(this.old, key);
    for (const [found, group] of await this.grouped(this.now, key)) {
      const others = olds.get(found);
      if (group.length === 1 && others?.length === 1) this.pair(others[0], group[0]);
    }
  }

  /** A key may rest on the pairs that the same round has made further up. */
  private async pairInOrder(key: Key): Promise<void> {
    const olds = await this.grouped(this.old, key);
    for (const group of olds.values()) group.reverse();
    await this.each(this.now.ops, (op) => this.earlier(op) ?? this.pair(olds.get(key(op, this.now) ?? "")?.pop(), op));
  }

  /** From the end up, so that pairs spread to operands and parents. Of ops that were merged, the first lives on. */
  private async pairThroughUsers(): Promise<void> {
    const proposed = new Map<DumpedOp, DumpedOp>();
    const propose = (old: DumpedOp, now: DumpedOp) => {
      const isFirst = !this.later(old) && old.index < (proposed.get(now)?.index ?? Infinity);
      if (isFirst && !this.earlier(now)) proposed.set(now, old);
    };
    await this.each([...this.now.ops].reverse(), (op) => {
      this.pair(proposed.get(op), op);
      const partner = this.earlier(op);
      if (!partner) return;
      const [was, is] = [partner.parent, op.parent];
      if (was && is && was.name === is.name && was.symbol === is.symbol) propose(was, is);
      op.uses.forEach((use, position) => {
        const old = partner.uses[position]?.op;
        if (use && old && this.old.shapes[old.index] === this.now.shapes[use.op.index]) propose(old, use.op);
      });
    });
    for (const [now, old] of proposed) this.pair(old, now);
  }

  /** Inside two partners, ops pair if both have as many of that shape. So do those of one name that are no constants. */
  private async pairSiblings(): Promise<void> {
    const olds = await this.grouped(this.old, ({ parent }) => parent?.index);
    const news = await this.grouped(this.now, ({ parent }) => parent?.index);
    const keys: Key[] = [
      (op, side) => side.shapes[op.index],
      (op) => (op.symbol === undefined && (op.uses.length > 0 || !op.shape.startsWith("%")) ? op.name : undefined),
    ];
    for (const children of news.values()) {
      const parent = children[0]?.parent;
      const others = olds.get((parent && this.earlier(parent)?.index) ?? ABSENT);
      if (!others) continue;
      for (const key of keys) {
        const groups = await this.grouped(this.old, key, others);
        for (const [found, group] of await this.grouped(this.now, key, children)) {
          const alike = groups.get(found);
          if (alike?.length === group.length) group.forEach((op, nth) => this.pair(alike[nth], op));
        }
      }
      await this.pace();
    }
  }

  /** Inlining and outlining take ops out of a symbol that ends, or into one that is new. */
  private async pairAcrossSymbols(): Promise<void> {
    const isAdrift = (op: DumpedOp, side: Side) => {
      const scope = side.scopes[op.index];
      return scope !== undefined && !side.partners[scope.index];
    };
    const key: Key = (op, side) => (op.uses.some(Boolean) && !op.symbol ? side.shapes[op.index] : undefined);
    const olds = await this.grouped(this.old, key);
    for (const [found, [op, twin]] of await this.grouped(this.now, key)) {
      const [old, other] = olds.get(found) ?? [];
      if (op && old && !twin && !other && (isAdrift(old, this.old) || isAdrift(op, this.now))) this.pair(old, op);
    }
    await this.pairThroughUsers();
  }
}
