//! The ops that test one payload op, and fail quietly if it is not as they ask.

use passlab_ir::{I64Array, I64Attr, Op, OpDef, PropertyKind, UnitAttr, Verified, ensure};

use super::constraints::{ANY_HANDLE, ANYTHING, Comparison, FailureMode, HANDLE, PARAM, Strings, VALUE_HANDLE};
use super::control::{Include, Sequence};
use super::handles::{
    EmitParamAsRemark, EmitRemarkAt, GetDefiningOp, GetOperand, GetParentOp, GetProducerOfOperand, GetType,
    MergeHandles, NumAssociations, ParamConstant, Print,
};
use super::{DIALECT, effects, syntax, verify};
use passlab_ir::{name_results_as_declared, op_families};

op_families! {
    pub(super) OPS;

    each { effects_of: effects::reads, format: syntax::FUNCTIONAL, }

    /// Requires one of these op names.
    OperationName "transform.match.operation_name" {
        operands: [target: HANDLE],
        properties: [op_names: Strings],
        format: "$target $op_names attr-dict `:` type($target)",
    }
    /// Requires that a handle has no payload.
    OperationEmpty "transform.match.operation_empty" { operands: [target: HANDLE], format: syntax::ON_TARGET }
    /// Requires that two integer parameters compare in one way.
    ParamCmpI "transform.match.param.cmpi" {
        operands: [param: PARAM, expected: PARAM],
        properties: [predicate: Comparison],
        traits: [SAME_TYPE_OPERANDS],
        format: "$predicate $param `,` $expected attr-dict `:` type($param)",
    }
    /// Gives the width of the elements of a payload value.
    ElementalBitwidth "transform.match.structured.elemental_bitwidth" {
        operands: [value: VALUE_HANDLE], results: [width: PARAM],
    }

    /// Requires a linalg op that passes the tests in its block.
    Structured "transform.match.structured" {
        operands: [current: HANDLE],
        results: [outputs: ANYTHING[*]],
        properties: [failure_propagation_mode: FailureMode[?]],
        regions: [tests as "body_region": One],
        traits: [SINGLE_BLOCK],
        terminator: StructuredYield,
        format: "(`failures` `(` $failure_propagation_mode^ `)`)? $current `:` \
                 custom<TypeOrSignature>(type($current), type($outputs)) attr-dict-with-keyword regions",
        directives: [syntax::TYPE_OR_SIGNATURE],
        verify: verify_structured,
    }
    /// Ends the tests of a linalg op, with the handles that they give.
    StructuredYield "transform.match.structured.yield" {
        operands: [handles: ANYTHING[*]],
        traits: [TERMINATOR],
        format: "$handles attr-dict (`:` type($handles)^)?",
    }

    each {
        operands: [target: HANDLE],
        format: syntax::FUNCTIONAL,
        directives: [syntax::POSITIONS, syntax::TYPE_OR_SIGNATURE],
        verify: verify_test,
        effects_of: effects::reads,
    }

    /// Tests what a linalg op's block computes.
    Computation "transform.match.structured.body" {
        properties: [
            reduction_position: I64Attr[?], passthrough: UnitAttr[?], elementwise: UnitAttr[?], contraction: Strings[?],
        ],
        format: syntax::ON_TARGET,
    }
    /// Sorts the loops of a contraction by their role.
    ContractionDims "transform.match.structured.classify_contraction_dims" {
        results: [batch: PARAM, m: PARAM, n: PARAM, k: PARAM],
        result_names: name_results_as_declared,
    }
    /// Sorts the loops of a convolution by their role.
    ConvolutionDims "transform.match.structured.classify_convolution_dims" {
        results: [
            batch: PARAM, output_image: PARAM, output_channel: PARAM, filter_loop: PARAM,
            input_channel: PARAM, depth: PARAM, strides: PARAM, dilations: PARAM,
        ],
        result_names: name_results_as_declared,
    }
    /// Tests some loops of a linalg op, and gives their sizes.
    Dim "transform.match.structured.dim" {
        results: [sizes: PARAM[?]],
        properties: [
            raw_dim_list: I64Array, is_inverted: UnitAttr[?], is_all: UnitAttr[?], parallel: UnitAttr[?],
            reduction: UnitAttr[?],
        ],
        format: "$target `[` custom<Positions>($raw_dim_list, $is_inverted, $is_all) `]` attr-dict \
                 `:` custom<TypeOrSignature>(type($target), type($sizes))",
    }
    /// Counts the inputs of a linalg op.
    NumInputs "transform.match.structured.num_inputs" { results: [count: PARAM] }
    /// Counts the inits of a linalg op.
    NumInits "transform.match.structured.num_inits" { results: [count: PARAM] }
    /// Counts the loops of a linalg op.
    Rank "transform.match.structured.rank" { results: [count: PARAM] }
    /// Finds a result of a linalg op, or a user of that.
    Output "transform.match.structured.result" {
        results: [found: ANY_HANDLE],
        properties: [position: I64Attr, any: UnitAttr[?], single: UnitAttr[?]],
        format: "$target `[` $position `]` (`any` $any^)? (`single` $single^)? attr-dict `:` \
                 functional-type(operands, results)",
    }

    each {
        operands: [target: HANDLE],
        results: [found: ANYTHING[?]],
        properties: [
            raw_position_list: I64Array, is_inverted: UnitAttr[?], is_all: UnitAttr[?],
            permutation: UnitAttr[?], projected_permutation: UnitAttr[?],
        ],
        format: "$target `[` custom<Positions>($raw_position_list, $is_inverted, $is_all) `]` attr-dict \
                 `:` custom<TypeOrSignature>(type($target), type($found))",
        directives: [syntax::POSITIONS, syntax::TYPE_OR_SIGNATURE],
        verify: verify_test,
        effects_of: effects::reads,
    }

    /// Tests some inputs of a linalg op.
    Input "transform.match.structured.input" {}
    /// Tests some inits of a linalg op.
    Init "transform.match.structured.init" {}
}

/// The other ops that a matcher may hold.
static ALSO_MATCHERS: &[&OpDef] = &[
    &EmitParamAsRemark,
    &EmitRemarkAt,
    &GetDefiningOp,
    &GetOperand,
    &GetParentOp,
    &GetProducerOfOperand,
    &GetType,
    &Include,
    &MergeHandles,
    &NumAssociations,
    &ParamConstant,
    &Print,
    &Sequence,
];

/// Whether an op only tests the payload, so that a matcher may hold it.
pub fn is_matcher(op: Op<'_>) -> bool {
    OPS.contains(&op.def()) || ALSO_MATCHERS.contains(&op.def())
}

fn verify_structured(op: Structured<'_>) -> Verified {
    let arguments = op.tests().entry().map(|block| block.arguments().types()).unwrap_or_default();
    ensure!(op, arguments.len() == 1, "expected one body argument");
    ensure!(op, (HANDLE.accepts)(arguments[0]), "expected body argument to implement TransformHandleTypeInterface");
    let Some(other) = op.tests().ops().find(|&child| !is_matcher(child)) else {
        return Ok(());
    };
    let error = op.error("expects nested operations to implement MatchOpInterface");
    Err(error.with_note(other.location(), "offending operation"))
}

fn verify_test(op: Op<'_>) -> Verified {
    ensure!(
        op,
        op.parent_op().is_some_and(|parent| parent.is(&Structured)),
        "expects parent op to be '{}'",
        Structured.name
    );
    let is_on_matched_op = op.operand(0).argument_of() == op.block();
    ensure!(op, is_on_matched_op, "expected predicate to apply to the surrounding structured op");
    let both = |first, second| op.attr(first).and(op.attr(second)).is_some();
    ensure!(op, !both("parallel", "reduction"), "cannot request the same dimension to be both parallel and reduction");
    let is_clear = !both("permutation", "projected_permutation");
    ensure!(op, is_clear, r#""permutation" and "projected_permutation" are mutually exclusive"#);
    if let Some(output) = op.cast::<Output>() {
        let finds_user = output.any().or(output.single()).is_some();
        let agree = finds_user == (HANDLE.accepts)(output.found().ty());
        ensure!(op, agree, "expects either the any/single keyword or the type value handle result type");
        ensure!(op, !both("any", "single"), "'any' and 'single' are mutually exclusive");
    }
    let positions = op.attr("raw_position_list").and_then(I64Array::read).unwrap_or_default();
    ensure!(op, positions.len() <= 1 || op.results().is_empty(), "cannot bind multiple inputs/inits to the same value");
    op.cast().map_or_else(|| verify::positions(op), verify_computation)
}

fn verify_computation(op: Computation<'_>) -> Verified {
    let given = op.property_slots().iter().flatten().count();
    let names = r#"{"reduction_position", "passthrough", "elementwise", "contraction"}"#;
    ensure!(op, given <= 1, "only one of {names} is allowed");
    ensure!(op, op.contraction().is_none_or(|ops| ops.len() == 2), r#"expects "contraction" to contain two elements"#);
    Ok(())
}
