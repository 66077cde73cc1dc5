// Analyses: facts about an op that are computed on demand, and kept until a pass that does not preserve them ends.

import { Block } from "../ir/block.js";
import { Operation } from "../ir/operation.js";
import type { Details, Reply, Scope } from "../ir/scope.js";
import { Value } from "../ir/value.js";
import type { wire } from "../wasm/passlab.js";

/** Any class with this constructor is an analysis. Its name shows in reports. */
export type Analysis<T extends object = object> = new (op: Operation, analyses: AnalysisManager) => T;

/** The analysis objects of one run. Rust's cache decides how long each is in use. */
export class AnalysisObjects {
  readonly #names = new Map<Analysis, string>();
  readonly #objects = new Map<number, object>();

  constructor(readonly scope: Scope) {}

  /** The key in the cache, which two classes of one name must not share. */
  nameOf(kind: Analysis): string {
    if (typeof kind !== "function") throw new TypeError(`an analysis is a class, not ${typeof kind}`);
    let name = BUILT_IN.get(kind) ?? this.#names.get(kind);
    if (name === undefined) {
      const taken = new Set([...BUILT_IN.values(), ...this.#names.values()]);
      for (name = kind.name || "analysis"; taken.has(name);) name += "'";
      this.#names.set(kind, name);
    }
    return name;
  }

  get<T extends object>(kind: Analysis<T>, op: Operation): T {
    let made: T | undefined;
    const construct = BUILT_IN.has(kind) ? undefined : () => void (made = new kind(op, new AnalysisManager(this, op)));
    const key = this.scope.send("GetAnalysis", this.scope.idOf(Operation, op), this.nameOf(kind), construct);
    if (made) this.#objects.set(key, made);
    return this.#object(kind, key);
  }

  cached<T extends object>(kind: Analysis<T>, op: Operation): T | undefined {
    const key = this.scope.send("CachedAnalysis", this.scope.idOf(Operation, op), this.nameOf(kind));
    return key === undefined ? undefined : this.#object(kind, key);
  }

  #object<T extends object>(kind: Analysis<T>, key: number): T {
    if (!this.#objects.has(key)) this.#objects.set(key, Reflect.construct(kind, [new Link(this.scope, key)]));
    return this.#objects.get(key) as T;
  }
}

/** The analyses of one op. */
export class AnalysisManager {
  readonly #objects: AnalysisObjects;
  readonly #op: Operation;

  /** @internal */
  constructor(objects: AnalysisObjects, op: Operation) {
    this.#objects = objects;
    this.#op = op;
  }

  /** Computes the analysis unless it is cached. */
  getAnalysis<T extends object>(kind: Analysis<T>): T {
    return this.getChildAnalysis(kind, this.#op);
  }

  getCachedAnalysis<T extends object>(kind: Analysis<T>): T | undefined {
    return this.getCachedChildAnalysis(kind, this.#op);
  }

  /** The analysis of an op inside this one. */
  getChildAnalysis<T extends object>(kind: Analysis<T>, child: Operation): T {
    return this.#objects.get(kind, child);
  }

  getCachedChildAnalysis<T extends object>(kind: Analysis<T>, child: Operation): T | undefined {
    return this.#objects.cached(kind, child);
  }

  /**
   * The analysis of `parent`, which must be around this op, or without it of the nearest such op for which it is cached.
   * It is never computed from here.
   */
  getCachedParentAnalysis<T extends object>(kind: Analysis<T>, parent?: Operation): T | undefined {
    for (let around = this.#op.parent; around; around = around.parent) {
      if (around === parent) return this.#objects.cached(kind, parent);
      const cached = parent ? undefined : this.#objects.cached(kind, around);
      if (cached) return cached;
    }
    if (parent) throw new RangeError(`'${parent.name}' is not around '${this.#op.name}'`);
    return undefined;
  }
}

/** The way to an analysis that Rust holds. */
class Link {
  constructor(
    readonly scope: Scope,
    readonly key: number,
  ) {}

  static from(link: unknown): Link {
    if (link instanceof Link) return link;
    throw new TypeError("a built-in analysis comes from getAnalysis, not from `new`");
  }

  ask<T extends keyof wire.Commands>(tag: T, ...details: Details<T>): Reply<T> {
    return this.scope.sendAbout(this.key, tag, details);
  }

  op(op: Operation): number {
    return this.scope.idOf(Operation, op);
  }

  block(block: Block): number {
    return this.scope.idOf(Block, block);
  }

  ops(ids: number[]): Operation[] {
    return ids.map((id) => this.scope.handle(Operation, id));
  }

  dominates(a: Operation | Block | Value, b: Operation | Block): boolean {
    if (a instanceof Block) return this.ask("BlockDominates", this.block(a), this.block(b as Block));
    if (a instanceof Value) return this.ask("ValueDominates", this.scope.idOf(Value, a), this.op(b as Operation));
    return this.ask("OpDominates", this.op(a), this.op(b as Operation));
  }

  immediateDominator(block: Block): Block | undefined {
    const id = this.ask("ImmediateDominator", this.block(block));
    return id === undefined ? undefined : this.scope.handle(Block, id);
  }
}

export class Dominance {
  readonly #link: Link;

  constructor(link: unknown) {
    this.#link = Link.from(link);
  }

  /** Whether every path to `b` goes through `a`. A value dominates the ops that may use it. */
  dominates(a: Operation | Value, b: Operation): boolean;
  dominates(a: Block, b: Block): boolean;
  dominates(a: Operation | Block | Value, b: Operation | Block): boolean {
    return this.#link.dominates(a, b);
  }

  properlyDominates<T extends Operation | Block>(a: T, b: T): boolean {
    return a !== b && this.#link.dominates(a, b);
  }

  immediateDominator(block: Block): Block | undefined {
    return this.#link.immediateDominator(block);
  }
}

export class PostDominance {
  readonly #link: Link;

  constructor(link: unknown) {
    this.#link = Link.from(link);
  }

  /** Whether every path from `b` to an exit goes through `a`. */
  postDominates<T extends Operation | Block>(a: T, b: T): boolean {
    return this.#link.dominates(a, b);
  }

  properlyPostDominates<T extends Operation | Block>(a: T, b: T): boolean {
    return a !== b && this.#link.dominates(a, b);
  }

  immediatePostDominator(block: Block): Block | undefined {
    return this.#link.immediateDominator(block);
  }
}

export class Liveness {
  readonly #link: Link;

  constructor(link: unknown) {
    this.#link = Link.from(link);
  }

  /** The values from outside the block that it, or a block that it leads to, uses. */
  liveIn(block: Block): Value[] {
    return this.#values("LiveIn", block);
  }

  liveOut(block: Block): Value[] {
    return this.#values("LiveOut", block);
  }

  /** Whether nothing that follows `op` in its region uses `value`. */
  isDeadAfter(value: Value, op: Operation): boolean {
    return this.#link.ask("IsDeadAfter", this.#link.scope.idOf(Value, value), this.#link.op(op));
  }

  #values(question: "LiveIn" | "LiveOut", block: Block): Value[] {
    return this.#link.ask(question, this.#link.block(block)).map((id) => this.#link.scope.handle(Value, id));
  }
}

/** The symbols directly inside an op. */
export class SymbolTable {
  readonly #link: Link;

  constructor(link: unknown) {
    this.#link = Link.from(link);
  }

  /** `name` has no `@`. */
  lookup(name: string): Operation | undefined {
    const id = this.#link.ask("LookUpSymbol", name);
    return id === undefined ? undefined : this.#link.scope.handle(Operation, id);
  }
}

/** The functions inside an op, and the direct calls among them. */
export class CallGraph {
  readonly #link: Link;

  constructor(link: unknown) {
    this.#link = Link.from(link);
  }

  callees(caller: Operation): Operation[] {
    return this.#link.ops(this.#link.ask("Callees", this.#link.op(caller)));
  }

  callers(callee: Operation): Operation[] {
    return this.#link.ops(this.#link.ask("Callers", this.#link.op(callee)));
  }

  /** The groups of functions that call each other, each after those that it calls. */
  components(): Operation[][] {
    return this.#link.ask("Components").map((ids) => this.#link.ops(ids));
  }
}

/** The names that Rust's passes know these by. */
const BUILT_IN = new Map<Analysis, string>([
  [Dominance, "DominanceInfo"],
  [PostDominance, "PostDominanceInfo"],
  [Liveness, "Liveness"],
  [SymbolTable, "SymbolTable"],
  [CallGraph, "CallGraph"],
]);
