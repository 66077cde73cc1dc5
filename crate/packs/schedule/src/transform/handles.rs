//! The ops that find payload, combine handles and report on them. None changes the payload.

use passlab_ir::{
    AnyAttr, ArrayAttr, Attr, Body, BoolAttr, Diagnostic, DictionaryAttr, I64Array, I64Attr, OpState, StringAttr, Type,
    TypeAttr, Types, UnitAttr, Value, Verified,
};

use super::constraints::{
    ANY_HANDLE, ANYTHING, HANDLE, MatchedInterface, PARAM, Positive, Strings, TypeList, VALUE_HANDLE,
};
use super::{DIALECT, effects, syntax, verify};
use passlab_ir::op_families;

op_families! {
    pub(super) OPS;

    each { effects_of: effects::reads, format: syntax::FUNCTIONAL, }

    /// Finds the ops inside a payload op that meet every condition.
    Match "transform.structured.match" {
        operands: [target: HANDLE],
        results: [found: HANDLE],
        properties: [
            ops: Strings[?],
            kind as "interface": MatchedInterface[?],
            op_attrs: DictionaryAttr[?],
            filter_result_type: TypeAttr[?],
            filter_operand_types: TypeList[?],
        ],
        format: "(`ops` `{` $ops^ `}`)? (`interface` `{` $interface^ `}`)? (`attributes` $op_attrs^)? \
                 (`filter_result_type` `=` $filter_result_type^)? (`filter_operand_types` `=` $filter_operand_types^)? \
                 `in` $target attr-dict `:` functional-type(operands, results)",
    }

    /// Finds, for each payload op, the nearest op around it that meets every condition.
    GetParentOp "transform.get_parent_op" {
        operands: [target: HANDLE],
        results: [parent: HANDLE],
        properties: [
            isolated_from_above: UnitAttr[?],
            allow_empty_results: UnitAttr[?],
            op_name: StringAttr[?],
            deduplicate: UnitAttr[?],
            nth_parent: Positive = 1,
        ],
    }

    /// Finds the op that defines one operand of each payload op.
    GetProducerOfOperand "transform.get_producer_of_operand" {
        operands: [target: HANDLE],
        results: [producer: HANDLE],
        properties: [operand_number: I64Attr],
        format: "$target `[` $operand_number `]` attr-dict `:` functional-type(operands, results)",
    }

    /// Finds the users of one result of a payload op.
    GetConsumersOfResult "transform.get_consumers_of_result" {
        operands: [target: HANDLE],
        results: [consumers: HANDLE],
        properties: [result_number: I64Attr],
        format: "$target `[` $result_number `]` attr-dict `:` functional-type(operands, results)",
    }

    /// Finds the op that defines each payload value.
    GetDefiningOp "transform.get_defining_op" { operands: [target: VALUE_HANDLE], results: [definition: HANDLE] }

    /// Gives the type of each payload value.
    GetType "transform.get_type" {
        operands: [value: VALUE_HANDLE],
        results: [types: PARAM],
        properties: [elemental: UnitAttr[?]],
        format: "(`elemental` $elemental^)? $value attr-dict `:` functional-type(operands, results)",
    }

    /// Keeps the payload ops that have one name.
    Select "transform.select" {
        operands: [target: HANDLE],
        results: [selected: HANDLE],
        properties: [op_name: StringAttr],
        format: "$op_name `in` $target attr-dict `:` functional-type(operands, results)",
    }

    /// Gives a handle another type.
    Cast "transform.cast" {
        operands: [input: HANDLE],
        results: [output: HANDLE],
        traits: [CAST],
        format: "$input attr-dict `:` type($input) `to` type($output)",
    }

    /// Joins the payloads of several handles.
    MergeHandles "transform.merge_handles" {
        operands: [handles: ANYTHING[*]],
        results: [merged: ANYTHING],
        properties: [deduplicate: UnitAttr[?]],
        traits: [SAME_OPERANDS_AND_RESULT_TYPE],
        format: "(`deduplicate` $deduplicate^)? $handles attr-dict `:` type($merged)",
        folds: [merge_of_one],
    }

    /// Gives each payload of a handle a handle of its own.
    SplitHandle "transform.split_handle" {
        operands: [handle: ANYTHING],
        results: [parts: ANYTHING[*]],
        properties: [
            pass_through_empty_handle: BoolAttr = true, fail_on_payload_too_small: BoolAttr = true,
            overflow_result: I64Attr[?],
        ],
        verify: verify::split_handle,
    }

    /// Repeats the payloads of handles, once for each op of another.
    Replicate "transform.replicate" {
        operands: [pattern: HANDLE, handles: ANYTHING[*]],
        results: [replicated: ANYTHING[*]],
        infer: infer_replicated,
        format: "`num` `(` $pattern `)` $handles attr-dict `:` type($pattern) `,` type($handles)",
    }

    /// Counts the payloads of a handle.
    NumAssociations "transform.num_associations" {
        operands: [handle: ANYTHING], results: [count: PARAM], verify: verify_count,
    }

    /// Looks up a key in the data layout around each payload op.
    QueryLayout "transform.dlti.query" {
        operands: [target: HANDLE],
        results: [found: PARAM],
        properties: [keys: ArrayAttr],
        format: "$keys `at` $target attr-dict `:` functional-type(operands, results)",
    }

    /// A parameter that holds one attribute.
    ParamConstant "transform.param.constant" {
        results: [param: PARAM],
        properties: [value: AnyAttr],
        format: "$value attr-dict `->` type($param)",
    }

    /// Emits a remark at each payload.
    EmitRemarkAt "transform.debug.emit_remark_at" {
        operands: [at: ANY_HANDLE],
        properties: [message: StringAttr],
        format: "$at `,` $message attr-dict `:` type($at)",
    }

    /// Emits the attributes of a parameter as a remark.
    EmitParamAsRemark "transform.debug.emit_param_as_remark" {
        operands: [param: PARAM, anchor: HANDLE[?]],
        properties: [message: StringAttr[?]],
        format: "$param (`,` $message^)? (`at` $anchor^)? attr-dict `:` type($param) (`,` type($anchor)^)?",
    }

    /// Writes each payload op, or with no handle the whole payload, to standard output.
    Print "transform.print" {
        operands: [target: HANDLE[?]],
        properties: [
            label as "name": StringAttr[?], assume_verified: UnitAttr[?], use_local_scope: UnitAttr[?],
            skip_regions: UnitAttr[?],
        ],
        format: "$target attr-dict (`:` type($target)^)?",
        effects_of: effects::modifies,
    }

    each {
        operands: [target: HANDLE],
        results: [values: VALUE_HANDLE],
        properties: [raw_position_list: I64Array, is_inverted: UnitAttr[?], is_all: UnitAttr[?]],
        format: "$target `[` custom<Positions>($raw_position_list, $is_inverted, $is_all) `]` attr-dict \
                 `:` functional-type(operands, results)",
        directives: [syntax::POSITIONS],
        verify: verify::positions,
        effects_of: effects::reads,
    }

    /// Finds some operands of each payload op.
    GetOperand "transform.get_operand" {}
    /// Finds some results of each payload op.
    GetResult "transform.get_result" {}
}

fn verify_count(op: NumAssociations<'_>) -> Verified {
    let fault = super::param_mismatch(op.count().ty(), Attr::integer(Type::I64, 0));
    fault.map_or(Ok(()), |fault| Err(Diagnostic::error(op.location(), fault)))
}

fn merge_of_one(merge: MergeHandles<'_>) -> Option<Value<'_>> {
    merge.handles().only().filter(|_| merge.deduplicate().is_none())
}

fn infer_replicated(body: &Body, state: &OpState) -> Option<Types> {
    Some(state.operands.iter().skip(1).map(|&handle| body.value(handle).ty()).collect())
}
