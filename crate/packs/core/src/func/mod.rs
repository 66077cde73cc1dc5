//! The func dialect: functions, calls and returns.

mod indirect;
mod verify;

use passlab_ir::interfaces::{self, Callee, Inlining};
use passlab_ir::{
    ANY_FUNCTION, ANY_TYPE, Attr, BlockId, Dialect, DictionaryArray, FlatSymbolRef, FunctionTypeAttr, NameSink, OpId,
    OpState, Pattern, Rewriter, StringAttr, SymbolName, Type, UnitAttr, ops,
};

use crate::cf;
use crate::function;

pub static DIALECT: Dialect = Dialect {
    summary: "Functions, calls and returns",
    ops: &[OPS],
    materialize_constant,
    interfaces: &[&INLINING],
    ..Dialect::named("func")
};

ops! {
    OPS;

    /// A function, or without a body its declaration.
    Func "func.func" {
        properties: [
            sym_name: SymbolName,
            function_type: FunctionTypeAttr,
            sym_visibility: StringAttr[?],
            arg_attrs: DictionaryArray[?],
            res_attrs: DictionaryArray[?],
            no_inline: UnitAttr[?],
        ],
        regions: [body: Any],
        traits: [AFFINE_SCOPE, ALLOCATION_SCOPE, ISOLATED_FROM_ABOVE, SYMBOL],
        default_dialect: "func",
        parse: function::parse,
        print: function::print,
        verify: function::verify,
        interfaces: [function::INTERFACE],
    }

    /// Calls a function by its name.
    Call "func.call" {
        operands: [arguments: ANY_TYPE[*]],
        results: [outputs: ANY_TYPE[*]],
        properties: [
            callee: FlatSymbolRef, arg_attrs: DictionaryArray[?], res_attrs: DictionaryArray[?], no_inline: UnitAttr[?],
        ],
        format: "$callee `(` $arguments `)` attr-dict `:` functional-type($arguments, $outputs)",
        verify_symbol_uses: verify::call,
        interfaces: [interfaces::Call {
            callee: |op| Callee::Symbol(Attr::symbol_ref(Call { op }.callee())),
            arguments: |op| 0..op.operands().len(),
        }],
    }

    /// Calls a value of function type.
    CallIndirect "func.call_indirect" {
        operands: [callee: ANY_FUNCTION, arguments: ANY_TYPE[*]],
        results: [outputs: ANY_TYPE[*]],
        properties: [arg_attrs: DictionaryArray[?], res_attrs: DictionaryArray[?]],
        types: [indirect::INPUTS_MATCH, indirect::RESULTS_MATCH],
        parse: indirect::parse,
        print: indirect::print,
        patterns: [Pattern::new("CallIndirectOfConstant", indirect::call_of_constant)],
        interfaces: [interfaces::Call {
            callee: |op| Callee::Value(op.operand(0)),
            arguments: |op| 1..op.operands().len(),
        }],
    }

    /// A function as a value.
    Constant "func.constant" {
        results: [result: ANY_TYPE],
        properties: [value: FlatSymbolRef],
        traits: [PURE, CONSTANT_LIKE],
        format: "attr-dict $value `:` type($result)",
        result_names: name_constant,
        verify_symbol_uses: verify::constant,
    }

    /// Leaves a function with its results.
    Return "func.return" {
        operands: [values: ANY_TYPE[*]],
        traits: [PURE, TERMINATOR, RETURN_LIKE],
        parents: [Func],
        format: "attr-dict ($values^ `:` type($values))?",
        verify: verify::returned,
    }
}

static INLINING: Inlining = Inlining {
    accepts_call: |call, callee| call.attr("no_inline").or(callee.attr("no_inline")).is_none(),
    branch_out,
    ..Inlining::OPS_AND_REGIONS
};

fn branch_out(rewriter: &mut Rewriter<'_>, terminator: OpId, destination: BlockId) {
    if let Some(values) = rewriter.op(terminator).cast::<Return>().map(|op| op.values().ids()) {
        cf::Br::builder(rewriter.at(terminator)).dest_operands(&values).dest(destination).replace(terminator);
    }
}

fn materialize_constant(value: Attr, ty: Type) -> Option<OpState> {
    value.as_flat_symbol_ref().and(ty.signature()).map(|_| OpState::constant(&Constant, value, ty))
}

fn name_constant(constant: Constant<'_>, name: NameSink<'_>) {
    name(constant.result(), "f");
}
