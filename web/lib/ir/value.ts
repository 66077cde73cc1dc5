// Op results and block arguments.

import { Attribute } from "./attribute.js";
import { Block } from "./block.js";
import { Operation } from "./operation.js";
import { Handle } from "./scope.js";

/** One operand of an op. */
export interface Use {
  op: Operation;
  index: number;
}

export class Value extends Handle {
  get type(): string {
    return this.ask("value.type");
  }

  set type(type: string) {
    this.ask("setType", type);
  }

  /** Undefined for a block argument. */
  get definingOp(): Operation | undefined {
    return this.optional(Operation, "value.definingOp");
  }

  /** The block that holds the definition. */
  get block(): Block {
    return this.one(Block, "value.block");
  }

  /** Its place among its op's results or its block's arguments. */
  get index(): number {
    return this.ask("value.index");
  }

  /** What it is, if a constant op defines it. */
  get constant(): Attribute | undefined {
    const id = this.ask<number | undefined>("value.constant");
    return id === undefined ? undefined : Attribute.at(id);
  }

  /** Newest first, as in MLIR. */
  get uses(): Use[] {
    return this.ask<[number, number][]>("value.uses").map(([op, index]) => ({
      op: this.scope.handle(Operation, op),
      index,
    }));
  }

  /** The op of each use. */
  get users(): Operation[] {
    return this.uses.map(({ op }) => op);
  }

  replaceAllUsesWith(replacement: Value): void {
    this.ask("replaceAllUses", this.scope.idOf(Value, replacement));
  }
}
