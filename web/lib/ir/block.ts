// Blocks, and the regions that hold them.

import { Operation } from "./operation.js";
import { Handle } from "./scope.js";
import { type TypeLike, typeText } from "./type.js";
import { Value } from "./value.js";

export class Block extends Handle {
  get arguments(): Value[] {
    return this.many(Value, this.ask("BlockArguments"));
  }

  /** The ops as they are now, so the block may change while they are visited. */
  get operations(): Operation[] {
    return this.many(Operation, this.ask("BlockOperations"));
  }

  /** The last op, if it is a terminator or could be one. */
  get terminator(): Operation | undefined {
    return this.optional(Operation, this.ask("BlockTerminator"));
  }

  get region(): Region {
    return this.one(Region, this.ask("BlockRegion"));
  }

  get parent(): Operation {
    return this.region.parent;
  }

  get successors(): Block[] {
    return this.terminator?.successors ?? [];
  }

  /** The block at the start of each edge into this one. */
  get predecessors(): Block[] {
    return this.many(Block, this.ask("BlockPredecessors"));
  }

  addArgument(type: TypeLike): Value {
    return this.one(Value, this.ask("AddArgument", typeText(type)));
  }

  /** Throws if the argument has uses. */
  eraseArgument(index: number): void {
    this.ask("EraseArgument", index);
  }

  /** Throws if an op outside the block branches to it or uses one of its values. */
  erase(): void {
    this.ask("EraseBlock");
  }
}

export class Region extends Handle {
  get blocks(): Block[] {
    return this.many(Block, this.ask("RegionBlocks"));
  }

  get parent(): Operation {
    return this.one(Operation, this.ask("RegionParent"));
  }

  appendBlock(argumentTypes: TypeLike[] = []): Block {
    return this.one(Block, this.ask("AppendBlock", argumentTypes.map(typeText)));
  }
}
