//! All that JavaScript's handles can ask. A command arrives as an array of its tag and its arguments.

use passlab::ir::{Attr, Location, Type};
use serde::Deserialize;
use tsify::Tsify;
use wasm_bindgen::JsValue;

use crate::diagnostics::Severity;
use crate::text::PrintOptions;
use crate::wire::{BlockHandle, Data, Nothing, OpHandle, Pair, RegionHandle, ValueHandle, commands};

commands! {
    /// Any port serves these.
    Read {
        OpIsErased(op: OpHandle) -> bool;
        OpName(op: OpHandle) -> String;
        OpLocation(op: OpHandle) -> String;
        OpOperands(op: OpHandle) -> Vec<ValueHandle>;
        OpResults(op: OpHandle) -> Vec<ValueHandle>;
        OpValuesNamed(op: OpHandle, name: String) -> Vec<ValueHandle>;
        OpSuccessors(op: OpHandle) -> Vec<BlockHandle>;
        OpRegions(op: OpHandle) -> Vec<RegionHandle>;
        OpBlock(op: OpHandle) -> Option<BlockHandle>;
        OpNext(op: OpHandle) -> Option<OpHandle>;
        OpPrevious(op: OpHandle) -> Option<OpHandle>;
        OpAttribute(op: OpHandle, name: String) -> Option<Attr>;
        OpAttributes(op: OpHandle) -> Vec<Pair<String, Attr>>;
        OpHasTrait(op: OpHandle, name: Data<Trait>) -> bool;
        OpIsPure(op: OpHandle) -> bool;
        OpIsEquivalent(op: OpHandle, other: OpHandle) -> bool;
        OpWalk(op: OpHandle, order: Data<WalkOrder>, name: Option<String>) -> Vec<OpHandle>;
        OpVerify(op: OpHandle) -> Nothing;
        OpPrint(op: OpHandle, options: Data<PrintOptions>) -> String;
        ValueType(value: ValueHandle) -> String;
        ValueDefiningOp(value: ValueHandle) -> Option<OpHandle>;
        ValueBlock(value: ValueHandle) -> BlockHandle;
        ValueIndex(value: ValueHandle) -> usize;
        ValueConstant(value: ValueHandle) -> Option<Attr>;
        ValueUses(value: ValueHandle) -> Vec<Pair<OpHandle, usize>>;
        BlockArguments(block: BlockHandle) -> Vec<ValueHandle>;
        BlockOperations(block: BlockHandle) -> Vec<OpHandle>;
        BlockTerminator(block: BlockHandle) -> Option<OpHandle>;
        BlockRegion(block: BlockHandle) -> RegionHandle;
        BlockPredecessors(block: BlockHandle) -> Vec<BlockHandle>;
        RegionBlocks(region: RegionHandle) -> Vec<BlockHandle>;
        RegionParent(region: RegionHandle) -> OpHandle;
    }

    /// A port that only reads refuses these, but for `Emit`.
    Change {
        CreateOp(
            place: Pair<Data<Side>, f64>,
            name: String,
            operands: Vec<ValueHandle>,
            results: Vec<Type>,
            attributes: Vec<Pair<String, Attr>>,
            successors: Vec<BlockHandle>,
            regions: f64,
            location: Option<Location>
        ) -> OpHandle;
        /// Answers with the last of the ops.
        #[cfg(feature = "full")]
        BuildOps(place: Pair<Data<Side>, f64>, pieces: Vec<Pair<String, JsValue>>, location: Option<Location>) -> OpHandle;
        CloneOp(op: OpHandle, place: Pair<Data<Side>, f64>, replacements: Vec<Pair<ValueHandle, ValueHandle>>) -> OpHandle;
        MoveOp(op: OpHandle, place: Pair<Data<Side>, f64>) -> Nothing;
        EraseOp(op: OpHandle) -> Nothing;
        ReplaceOp(op: OpHandle, values: Vec<ValueHandle>) -> Nothing;
        SetOperand(op: OpHandle, index: f64, value: ValueHandle) -> Nothing;
        SetOperands(op: OpHandle, values: Vec<ValueHandle>) -> Nothing;
        SetSuccessor(op: OpHandle, index: f64, block: BlockHandle) -> Nothing;
        SetAttribute(op: OpHandle, name: String, value: Option<Attr>) -> Nothing;
        SetLocation(op: OpHandle, location: Location) -> Nothing;
        SetType(value: ValueHandle, ty: Type) -> Nothing;
        ReplaceAllUses(value: ValueHandle, replacement: ValueHandle) -> Nothing;
        AddArgument(block: BlockHandle, ty: Type) -> ValueHandle;
        EraseArgument(block: BlockHandle, index: f64) -> Nothing;
        EraseBlock(block: BlockHandle) -> Nothing;
        AppendBlock(region: RegionHandle, types: Vec<Type>) -> BlockHandle;
        Emit(op: OpHandle, severity: Data<Severity>, message: String) -> Nothing;
    }

    /// A pass or an analysis may ask these. An analysis is known by the number that the first two give.
    Analyse {
        /// `construct` makes an analysis that is written in JavaScript.
        GetAnalysis(op: OpHandle, name: String, construct: Option<JsValue>) -> usize;
        CachedAnalysis(op: OpHandle, name: String) -> Option<usize>;
        OpDominates(analysis: f64, first: OpHandle, second: OpHandle) -> bool;
        BlockDominates(analysis: f64, first: BlockHandle, second: BlockHandle) -> bool;
        ValueDominates(analysis: f64, value: ValueHandle, op: OpHandle) -> bool;
        ImmediateDominator(analysis: f64, block: BlockHandle) -> Option<BlockHandle>;
        LiveIn(analysis: f64, block: BlockHandle) -> Vec<ValueHandle>;
        LiveOut(analysis: f64, block: BlockHandle) -> Vec<ValueHandle>;
        IsDeadAfter(analysis: f64, value: ValueHandle, op: OpHandle) -> bool;
        LookUpSymbol(analysis: f64, name: String) -> Option<OpHandle>;
        Callees(analysis: f64, caller: OpHandle) -> Vec<OpHandle>;
        Callers(analysis: f64, callee: OpHandle) -> Vec<OpHandle>;
        Components(analysis: f64) -> Vec<Vec<OpHandle>>;
    }

    /// Only a pass itself may ask these.
    Drive {
        /// Answers whether the pipeline succeeded.
        RunPipeline(op: OpHandle, pipeline: String) -> bool;
        /// Answers whether the IR changed, and whether the driver converged.
        ApplyPatterns(patterns: Vec<Data<PatternParts>>, top_down: bool, max_iterations: usize) -> Pair<bool, bool>;
        /// Takes `ConversionParts`, and answers whether the conversion succeeded.
        #[cfg(feature = "full")]
        ApplyConversion(parts: JsValue) -> bool;
    }
}

/// A place between ops: a side, and the handle of an op for the first two sides or of a block for the others.
pub type Place = (Data<Side>, f64);

/// A part of a template: `text` or a `literal` with its text, or a `value`, a `block` or an `attribute` with its number.
#[cfg(feature = "full")]
pub type Piece = (String, JsValue);

#[derive(Clone, Copy, PartialEq, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Side {
    Before,
    After,
    Start,
    End,
}

#[derive(Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum WalkOrder {
    Pre,
    Post,
}

#[derive(Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Trait {
    Commutative,
    ConstantLike,
    IsolatedFromAbove,
    Symbol,
    SymbolTable,
    Terminator,
}

#[derive(Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct PatternParts {
    pub name: String,
    #[tsify(optional)]
    pub op_name: Option<String>,
    /// The function that comes back with each `apply` event.
    #[serde(with = "serde_wasm_bindgen::preserve")]
    #[tsify(type = "unknown")]
    pub rewrite: JsValue,
}
