// Blocks, and the regions that hold them.

import { Operation } from "./operation.js";
import { Handle } from "./scope.js";
import { Value } from "./value.js";

export class Block extends Handle {
  get arguments(): Value[] {
    return this.many(Value, "block.arguments");
  }

  /** The ops as they are now, so the block may change while they are visited. */
  get operations(): Operation[] {
    return this.many(Operation, "block.operations");
  }

  /** The last op, if it is a terminator or could be one. */
  get terminator(): Operation | undefined {
    return this.optional(Operation, "block.terminator");
  }

  get region(): Region {
    return this.one(Region, "block.region");
  }

  get parent(): Operation {
    return this.region.parent;
  }

  get successors(): Block[] {
    return this.terminator?.successors ?? [];
  }

  /** The block at the start of each edge into this one. */
  get predecessors(): Block[] {
    return this.many(Block, "block.predecessors");
  }

  addArgument(type: string): Value {
    return this.one(Value, "addArgument", type);
  }

  /** Throws if the argument has uses. */
  eraseArgument(index: number): void {
    this.ask("eraseArgument", index);
  }

  /** Throws if an op outside the block branches to it or uses one of its values. */
  erase(): void {
    this.ask("eraseBlock");
  }
}

export class Region extends Handle {
  get blocks(): Block[] {
    return this.many(Block, "region.blocks");
  }

  get parent(): Operation {
    return this.one(Operation, "region.parent");
  }

  appendBlock(argumentTypes: string[] = []): Block {
    return this.one(Block, "appendBlock", argumentTypes);
  }
}
