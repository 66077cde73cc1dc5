// The synchronous API, without `init`. A script in an engine's worker gets this as `passlab`.

export type {
  AttributeDefinition,
  BlockCount,
  DialectDefinition,
  FoldResult,
  OpDefinition,
  OpTrait,
  ParameterDefinition,
  PropertyDefinition,
  RegionDefinition,
  TypeConstraint,
  TypeDefinition,
  ValueDefinition,
} from "./dialect/definition.js";
export { DeclarationError } from "./dialect/field.js";
export { registerIrdl } from "./dialect/irdl.js";
export { registerDialect } from "./dialect/register.js";
export type { AffineExpr, AffineMap } from "./ir/affine.js";
export { Attribute, type AttributeKind, type AttributeLike, type AttributeValue } from "./ir/attribute.js";
export { Block, Region } from "./ir/block.js";
export { wrapFragment } from "./ir/fragment.js";
export { Builder, type Splice } from "./ir/builder.js";
export { Module } from "./ir/module.js";
export {
  Operation,
  type OperationParts,
  type Position,
  type Trait,
  type WalkCallback,
  type WalkOptions,
} from "./ir/operation.js";
export { type Parameter, type Shape, Type, type TypeKind, type TypeLike } from "./ir/type.js";
export { type Use, Value } from "./ir/value.js";
export { MLIRError } from "./mlir-error.js";
export {
  type Analysis,
  AnalysisManager,
  CallGraph,
  Dominance,
  Liveness,
  PostDominance,
  SymbolTable,
} from "./pass/analysis.js";
export { type GreedyOptions, type GreedyResult, PassContext, type Pattern } from "./pass/context.js";
export type { Conversion, ConversionPattern } from "./pass/conversion.js";
export type { OptionDefinition, OptionValue, PassCallback, PassDefinition } from "./pass/definition.js";
export { applyToClone, passesToLlvm, scheduleSpace } from "./pass/exploration.js";
export {
  type BetweenPasses,
  HookContext,
  type Instrumentation,
  type PipelineParent,
  type ScheduledPass,
} from "./pass/instrumentation.js";
export { OpPassManager, PassDisplayMode, PassManager, type PassManagerTrace } from "./pass/manager.js";
export { registerPass, registerPipeline, registry } from "./pass/registry.js";
export { checkDumps, ProgramError } from "./program.js";
export { ApplyRegisteredPassOp, type ApplyRegisteredPassParts } from "./transform.js";
