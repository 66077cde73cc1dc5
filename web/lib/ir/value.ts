// Op results and block arguments.

import { Attribute } from "./attribute.js";
import { Block } from "./block.js";
import { Operation } from "./operation.js";
import { Handle } from "./scope.js";
import { type TypeLike, typeText } from "./type.js";

/** One operand of an op. */
export interface Use {
  op: Operation;
  index: number;
}

export class Value extends Handle {
  /** Its text. `Type.from` reads the structure. */
  get type(): string {
    return this.ask("ValueType");
  }

  set type(type: TypeLike) {
    this.ask("SetType", typeText(type));
  }

  /** Undefined for a block argument. */
  get definingOp(): Operation | undefined {
    return this.optional(Operation, this.ask("ValueDefiningOp"));
  }

  /** The block that holds the definition. */
  get block(): Block {
    return this.one(Block, this.ask("ValueBlock"));
  }

  /** Its place among its op's results or its block's arguments. */
  get index(): number {
    return this.ask("ValueIndex");
  }

  /** What it is, if a constant op defines it. */
  get constant(): Attribute | undefined {
    const id = this.ask("ValueConstant");
    return id === undefined ? undefined : Attribute.at(id);
  }

  /** Newest first, as in MLIR. */
  get uses(): Use[] {
    return this.ask("ValueUses").map(([op, index]) => ({
      op: this.scope.handle(Operation, op),
      index,
    }));
  }

  /** The op of each use. */
  get users(): Operation[] {
    return this.uses.map(({ op }) => op);
  }

  replaceAllUsesWith(replacement: Value): void {
    this.ask("ReplaceAllUses", this.scope.idOf(Value, replacement));
  }
}
