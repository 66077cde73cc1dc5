// Ops: reading, creating, changing and walking them.

import type { PrintOptions } from "../types.js";
import type { Side, Trait } from "../wasm/types.js";
import { Attribute, type AttributeLike } from "./attribute.js";
import { Block, Region } from "./block.js";
import { Handle, Scope } from "./scope.js";
import { type TypeLike, typeText } from "./type.js";
import { Value } from "./value.js";

/** A place between ops. */
export type Position = { before: Operation } | { after: Operation } | { start: Block } | { end: Block };

export interface OperationParts {
  operands?: Value[];
  /** The types of the results. */
  results?: TypeLike[];
  /** Properties and discardable attributes alike. */
  attributes?: Record<string, AttributeLike>;
  successors?: Block[];
  /** How many empty regions it has. */
  regions?: number;
  /** In MLIR's syntax: `loc("a.mlir":1:2)`. The default is that of the op which the position names or lies in. */
  location?: string;
}

export type { Trait };

/** `skip` leaves out the ops inside this one, and `stop` ends the walk. */
export type WalkCallback = (op: Operation) => "skip" | "stop" | unknown;

export interface WalkOptions {
  /** Whether an op comes before (`pre`, the default) or after those inside it. */
  order?: "pre" | "post";
}

export function encodePosition(position: Position): [Scope, side: Side, id: number] {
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
    const [scope, ...position] = encodePosition(parts);
    const { operands = [], results = [], attributes = {}, successors = [], regions = 0, location } = parts;
    const values = operands.map((value) => scope.idOf(Value, value));
    const blocks = successors.map((block) => scope.idOf(Block, block));
    const entries = Attribute.ids(attributes);
    const types = results.map(typeText);
    const id = scope.send("CreateOp", position, name, values, types, entries, blocks, regions, location);
    return scope.handle(Operation, id);
  }

  get name(): string {
    return this.ask("OpName");
  }

  get isErased(): boolean {
    return this.ask("OpIsErased");
  }

  /** In MLIR's syntax. */
  get location(): string {
    return this.ask("OpLocation");
  }

  set location(location: string) {
    this.ask("SetLocation", location);
  }

  get operands(): Value[] {
    return this.many(Value, this.ask("OpOperands"));
  }

  set operands(values: Value[]) {
    this.ask("SetOperands", this.#ids(values));
  }

  get results(): Value[] {
    return this.many(Value, this.ask("OpResults"));
  }

  /** The result of an op that has exactly one. */
  get result(): Value {
    const [result, ...others] = this.results;
    if (!result || others.length > 0) throw new RangeError(`'${this.name}' has ${this.results.length} results, not 1`);
    return result;
  }

  /** The operands or the results that the op's definition gives this name, such as `inputs`. */
  valuesNamed(name: string): Value[] {
    return this.many(Value, this.ask("OpValuesNamed", name));
  }

  get successors(): Block[] {
    return this.many(Block, this.ask("OpSuccessors"));
  }

  get regions(): Region[] {
    return this.many(Region, this.ask("OpRegions"));
  }

  /** A copy of the properties and the discardable attributes. */
  get attributes(): Record<string, Attribute> {
    return Attribute.entries(this.ask("OpAttributes"));
  }

  get block(): Block | undefined {
    return this.optional(Block, this.ask("OpBlock"));
  }

  get parent(): Operation | undefined {
    return this.block?.parent;
  }

  get next(): Operation | undefined {
    return this.optional(Operation, this.ask("OpNext"));
  }

  get previous(): Operation | undefined {
    return this.optional(Operation, this.ask("OpPrevious"));
  }

  /** Whether it neither touches memory nor can trap, so that it may be moved, or erased once unused. */
  get isPure(): boolean {
    return this.ask("OpIsPure");
  }

  hasTrait(trait: Trait): boolean {
    return this.ask("OpHasTrait", trait);
  }

  getAttribute(name: string): Attribute | undefined {
    const id = this.ask("OpAttribute", name);
    return id === undefined ? undefined : Attribute.at(id);
  }

  setAttribute(name: string, value: AttributeLike): void {
    this.ask("SetAttribute", name, Attribute.from(value).id);
  }

  removeAttribute(name: string): void {
    this.ask("SetAttribute", name, undefined);
  }

  setOperand(index: number, value: Value): void {
    this.ask("SetOperand", index, this.scope.idOf(Value, value));
  }

  setSuccessor(index: number, block: Block): void {
    this.ask("SetSuccessor", index, this.scope.idOf(Block, block));
  }

  /** Visits this op and those inside it, as they are when the walk starts, but for any that are erased on the way. */
  walk(callback: WalkCallback, options?: WalkOptions): void;
  /** Visits only the ops of this name. */
  walk(name: string, callback: WalkCallback, options?: WalkOptions): void;
  walk(...args: unknown[]): void {
    const name = typeof args[0] === "string" ? (args.shift() as string) : undefined;
    const [callback, { order = "pre" } = {}] = args as [WalkCallback, WalkOptions?];
    const skipped = new Set<Operation>();
    for (const op of this.many(Operation, this.ask("OpWalk", order, name))) {
      if (skipped.has(op) || op.isErased) continue;
      const verdict = callback(op);
      if (verdict === "stop") return;
      if (verdict === "skip" && !op.isErased) op.walk((inner) => skipped.add(inner));
    }
  }

  /** Throws if a result has uses. */
  erase(): void {
    this.ask("EraseOp");
  }

  /** Replaces each result's uses, and erases the op. */
  replaceWith(replacement: Operation | Value | Value[]): void {
    this.ask("ReplaceOp", this.#ids(replacement instanceof Operation ? replacement.results : [replacement].flat()));
  }

  /** Only an isolated op, such as a function, can leave the isolated op that it is in. Others are cloned there. */
  moveTo(position: Position): void {
    this.ask("MoveOp", this.#place(position));
  }

  moveBefore(op: Operation): void {
    this.moveTo({ before: op });
  }

  moveAfter(op: Operation): void {
    this.moveTo({ after: op });
  }

  /** Copies the op with its regions. The copy uses `replacements` in place of the values from outside it. */
  clone(position: Position, replacements: Iterable<[Value, Value]> = []): Operation {
    const idOf = (value: Value) => this.scope.idOf(Value, value);
    const pairs = Array.from(replacements, ([old, fresh]): [number, number] => [idOf(old), idOf(fresh)]);
    return this.one(Operation, this.ask("CloneOp", this.#place(position), pairs));
  }

  /** Throws an `MLIRError` if the op, or one inside it, is invalid. */
  verify(): void {
    this.ask("OpVerify");
  }

  /** Whether the ops are the same but for their locations and the names of values. */
  isEquivalent(other: Operation): boolean {
    const scope = Scope.of(Operation, other);
    if (scope === this.scope) return this.ask("OpIsEquivalent", other.id);
    return this.scope.module.isEquivalent(this.id, scope.module, other.id);
  }

  print(options: PrintOptions = {}): string {
    return this.ask("OpPrint", options);
  }

  override toString(): string {
    return this.print();
  }

  #ids(values: Value[]): number[] {
    return values.map((value) => this.scope.idOf(Value, value));
  }

  #place(position: Position): [Side, number] {
    const [scope, ...place] = encodePosition(position);
    if (scope !== this.scope) throw new Error("the position is in another module");
    return place;
  }
}
