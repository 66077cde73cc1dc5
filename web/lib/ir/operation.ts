// Ops: reading, creating, changing and walking them.

import type { PrintOptions } from "../types.js";
import { Attribute, type AttributeLike } from "./attribute.js";
import { Block, Region } from "./block.js";
import { Handle, Scope } from "./scope.js";
import { Value } from "./value.js";

/** A place between ops. */
export type Position = { before: Operation } | { after: Operation } | { start: Block } | { end: Block };

export interface OperationParts {
  operands?: Value[];
  /** The types of the results. */
  results?: string[];
  /** Properties and discardable attributes alike. */
  attributes?: Record<string, AttributeLike>;
  successors?: Block[];
  /** How many empty regions it has. */
  regions?: number;
  /** In MLIR's syntax: `loc("a.mlir":1:2)`. The default is that of the op which the position names or lies in. */
  location?: string;
}

export type Trait = "commutative" | "constantLike" | "isolatedFromAbove" | "symbol" | "symbolTable" | "terminator";

/** `skip` leaves out the ops inside this one, and `stop` ends the walk. */
export type WalkCallback = (op: Operation) => "skip" | "stop" | unknown;

export interface WalkOptions {
  /** Whether an op comes before (`pre`, the default) or after those inside it. */
  order?: "pre" | "post";
}

function encode(position: Position): [Scope, kind: string, id: number] {
  if ("before" in position) return [Scope.of(Operation, position.before), "before", position.before.id];
  if ("after" in position) return [Scope.of(Operation, position.after), "after", position.after.id];
  if ("start" in position) return [Scope.of(Block, position.start), "start", position.start.id];
  if ("end" in position) return [Scope.of(Block, position.end), "end", position.end.id];
  throw new TypeError("a position needs one of before, after, start and end");
}

/** Once an op is erased, all but `isErased` throws. */
export class Operation extends Handle {
  /** Creates an op at a position. Only the verifier checks that the parts suit it. */
  static create(name: string, parts: OperationParts & Position): Operation {
    const [scope, ...position] = encode(parts);
    const { operands = [], results = [], attributes = {}, successors = [], regions = 0, location } = parts;
    const values = operands.map((value) => scope.idOf(Value, value));
    const blocks = successors.map((block) => scope.idOf(Block, block));
    const state = [name, values, results, Attribute.ids(attributes), blocks, regions, location];
    return scope.handle(Operation, scope.send("createOp", ...position, ...state));
  }

  get name(): string {
    return this.ask("op.name");
  }

  get isErased(): boolean {
    return this.ask("op.isErased");
  }

  /** In MLIR's syntax. */
  get location(): string {
    return this.ask("op.location");
  }

  set location(location: string) {
    this.ask("setLocation", location);
  }

  get operands(): Value[] {
    return this.many(Value, "op.operands");
  }

  set operands(values: Value[]) {
    this.ask("setOperands", this.#ids(values));
  }

  get results(): Value[] {
    return this.many(Value, "op.results");
  }

  /** The result of an op that has exactly one. */
  get result(): Value {
    const [result, ...others] = this.results;
    if (!result || others.length > 0) throw new RangeError(`'${this.name}' has ${this.results.length} results, not 1`);
    return result;
  }

  get successors(): Block[] {
    return this.many(Block, "op.successors");
  }

  get regions(): Region[] {
    return this.many(Region, "op.regions");
  }

  /** A copy of the properties and the discardable attributes. */
  get attributes(): Record<string, Attribute> {
    return Attribute.entries(this.ask("op.attributes"));
  }

  get block(): Block | undefined {
    return this.optional(Block, "op.block");
  }

  get parent(): Operation | undefined {
    return this.block?.parent;
  }

  get next(): Operation | undefined {
    return this.optional(Operation, "op.next");
  }

  get previous(): Operation | undefined {
    return this.optional(Operation, "op.previous");
  }

  /** Whether it neither touches memory nor can trap, so that it may be moved, or erased once unused. */
  get isPure(): boolean {
    return this.ask("op.isPure");
  }

  hasTrait(trait: Trait): boolean {
    return this.ask("op.hasTrait", trait);
  }

  getAttribute(name: string): Attribute | undefined {
    const id = this.ask<number | undefined>("op.attribute", name);
    return id === undefined ? undefined : Attribute.at(id);
  }

  setAttribute(name: string, value: AttributeLike): void {
    this.ask("setAttribute", name, Attribute.from(value).id);
  }

  removeAttribute(name: string): void {
    this.ask("setAttribute", name, undefined);
  }

  setOperand(index: number, value: Value): void {
    this.ask("setOperand", index, this.scope.idOf(Value, value));
  }

  setSuccessor(index: number, block: Block): void {
    this.ask("setSuccessor", index, this.scope.idOf(Block, block));
  }

  /** Visits this op and those inside it, as they are when the walk starts, but for any that are erased on the way. */
  walk(callback: WalkCallback, options?: WalkOptions): void;
  /** Visits only the ops of this name. */
  walk(name: string, callback: WalkCallback, options?: WalkOptions): void;
  walk(...args: unknown[]): void {
    const name = typeof args[0] === "string" ? args.shift() : undefined;
    const [callback, { order = "pre" } = {}] = args as [WalkCallback, WalkOptions?];
    const skipped = new Set<Operation>();
    for (const op of this.many(Operation, "op.walk", order, name)) {
      if (skipped.has(op) || op.isErased) continue;
      const verdict = callback(op);
      if (verdict === "stop") return;
      if (verdict === "skip" && !op.isErased) op.walk((inner) => skipped.add(inner));
    }
  }

  /** Throws if a result has uses. */
  erase(): void {
    this.ask("eraseOp");
  }

  /** Replaces each result's uses, and erases the op. */
  replaceWith(replacement: Operation | Value | Value[]): void {
    this.ask("replaceOp", this.#ids(replacement instanceof Operation ? replacement.results : [replacement].flat()));
  }

  /** Only an isolated op, such as a function, can leave the isolated op that it is in. Others are cloned there. */
  moveTo(position: Position): void {
    this.ask("moveOp", ...this.#place(position));
  }

  moveBefore(op: Operation): void {
    this.moveTo({ before: op });
  }

  moveAfter(op: Operation): void {
    this.moveTo({ after: op });
  }

  /** Copies the op with its regions. The copy uses `replacements` in place of the values from outside it. */
  clone(position: Position, replacements: Iterable<[Value, Value]> = []): Operation {
    return this.one(
      Operation,
      "cloneOp",
      ...this.#place(position),
      Array.from(replacements, (pair) => this.#ids(pair)),
    );
  }

  /** Throws an `MLIRError` if the op, or one inside it, is invalid. */
  verify(): void {
    this.ask("op.verify");
  }

  /** Whether the ops are the same but for their locations and the names of values. */
  isEquivalent(other: Operation): boolean {
    const scope = Scope.of(Operation, other);
    if (scope === this.scope) return this.ask("op.isEquivalent", other.id);
    return this.scope.module.isEquivalent(this.id, scope.module, other.id);
  }

  print(options: PrintOptions = {}): string {
    return this.ask("op.print", options);
  }

  override toString(): string {
    return this.print();
  }

  #ids(values: Value[]): number[] {
    return values.map((value) => this.scope.idOf(Value, value));
  }

  #place(position: Position): [string, number] {
    const [scope, ...place] = encode(position);
    if (scope !== this.scope) throw new Error("the position is in another module");
    return place;
  }
}
