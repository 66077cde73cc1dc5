// How a dialect that is written in JavaScript describes itself.

import type { Attribute, AttributeLike } from "../ir/attribute.js";
import type { Builder } from "../ir/builder.js";
import type { Operation } from "../ir/operation.js";
import type { Type, TypeLike } from "../ir/type.js";
import type { Value } from "../ir/value.js";
import type { Argument, Datum } from "../types.js";

export interface DialectDefinition {
  /** What the names of its ops, types and attributes open with. */
  name: string;
  description?: string;
  /** The cases of each enum. A property of the kind `#dialect.name` holds one. */
  enums?: Record<string, string[]>;
  /** Each is written `#dialect.name<…>`. */
  attributes?: Record<string, AttributeDefinition>;
  /** Each is written `!dialect.name<…>`. */
  types?: Record<string, TypeDefinition>;
  /** By their names without the dialect's. */
  ops?: Record<string, OpDefinition>;
}

export interface AttributeDefinition {
  /** What stands in its angle brackets, in order. */
  parameters?: Record<string, string | ParameterDefinition>;
  /** Literals and parameters, such as `` `<` $size `of` $element `>` ``. The default lists the parameters. */
  format?: string;
}

export interface TypeDefinition extends AttributeDefinition {
  /** The builtin type whose values stand for this one's when a program runs. */
  runsAs?(type: Type): TypeLike;
}

export interface OpDefinition {
  description?: string;
  /** By name, in order. */
  operands?: Record<string, TypeConstraint | ValueDefinition>;
  /** By name, in order. */
  results?: Record<string, TypeConstraint | ValueDefinition>;
  /** The attributes that belong to the op, by name. */
  properties?: Record<string, string | PropertyDefinition>;
  /** By name, in order, each with how many blocks it has. */
  regions?: Record<string, BlockCount | RegionDefinition>;
  /** What general passes may take for granted. */
  traits?: OpTrait[];
  /** Each is on the operands or results of these names, or with `true` on any memory. */
  effects?: Partial<Record<"read" | "write" | "allocate" | "free", true | string | string[]>>;
  /** The ops that it may be directly inside. */
  parents?: string[];
  /** The op that ends each of its blocks, which its syntax may leave out. */
  terminator?: string;
  /** An assembly format in MLIR's syntax. Without one, the op has only the generic form. */
  format?: string;
  /** Runs once the op has all that it declares. A string that it returns is the error, and false is one too. */
  verify?(op: Operation): string | boolean | void;
  /** By name. Each reads the op, and gives what replaces each result. If it gives none, a string says why. */
  folds?: Record<string, (op: Operation) => FoldResult | FoldResult[] | string | false | null | void>;
  /** The patterns of `canonicalize`, by name. One has applied if it changed the IR. If not, a string says why. */
  patterns?: Record<string, (op: Operation, b: Builder) => unknown>;
  /** What the op gives when a program runs: its result, a list of several, or with none a text to print. */
  evaluate?(op: Operation, ...operands: Datum[]): Argument | string | void;
}

/** A value that exists, or a constant. A number takes the result's type. */
export type FoldResult = Value | Attribute | number | bigint;

/** One type, a word such as `integer` or `tensor`, a name such as `!poly.poly`, or a list of which one must hold. */
export type TypeConstraint = TypeLike | TypeLike[];

export interface ValueDefinition {
  /** The constraint. The default takes anything. */
  is?: TypeConstraint;
  /** The constraint on its element type. */
  of?: TypeConstraint;
  optional?: boolean;
  variadic?: boolean;
  /** The operand, result or property whose type it has, so that the format need not spell it. */
  sameAs?: string;
  /** The same, for the element type of a container, or the first type among a type's parameters. */
  elementOf?: string;
}

export interface ParameterDefinition {
  /** The type of a number, a word such as `string` or `type`, or a name such as `#poly.ring`. */
  is?: string;
  /** The constraint on the type that it is, or has. */
  of?: TypeConstraint;
  min?: number;
  max?: number;
}

export interface PropertyDefinition extends ParameterDefinition {
  optional?: boolean;
  /** What the op holds where its text has nothing. For an enum it is a case. */
  default?: AttributeLike;
}

export type BlockCount = "any" | "one" | "atMostOne" | "atLeastOne";

export interface RegionDefinition {
  is?: BlockCount;
  variadic?: boolean;
}

export type OpTrait =
  | "pure"
  | "noMemoryEffect"
  | "speculatable"
  | "recursiveEffects"
  | "recursivelySpeculatable"
  | "commutative"
  | "idempotent"
  | "involution"
  | "cast"
  | "constantLike"
  | "elementwise"
  | "sameTypeOperands"
  | "sameOperandsAndResultType"
  | "sameOperandsAndResultShape"
  | "sameOperandsAndResultElementType"
  | "terminator"
  | "noTerminator"
  | "singleBlock"
  | "noRegionArguments"
  | "graphRegions"
  | "isolatedFromAbove"
  | "loop"
  | "symbol"
  | "symbolTable";
