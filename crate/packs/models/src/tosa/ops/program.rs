//! Constants, variables and control flow.

use passlab_ir::{AnyAttr, StringAttr, SymbolName, TypeAttr, TypeRule, ops};

use super::FORMAT;
use crate::tosa::attrs::{Elements, Indices};
use crate::tosa::types::{BOOLS, TENSOR};
use crate::tosa::verify::program as verify;
use crate::tosa::{DIALECT, infer, syntax};

ops! {
    pub(in crate::tosa) PROGRAM_OPS;

    /// A constant tensor.
    Const "tosa.const" {
        results: [output: TENSOR],
        properties: [values: Elements],
        traits: [PURE, CONSTANT_LIKE],
        types: [TypeRule::Holds {
            check: |op| Const { op }.values().ty().and_then(|ty| ty.shape()) == op.result(0).ty().shape(),
            description: "all of {values, output} have same shape",
        }],
        verify: verify::constant,
    }

    /// An operator that only some back end knows.
    Custom "tosa.custom" {
        operands: [inputs: TENSOR[*]],
        results: [outputs: TENSOR[*]],
        properties: [operator_name: StringAttr, domain_name: StringAttr, implementation_attrs: StringAttr],
        format: FORMAT,
    }

    /// Runs one of two regions on its inputs.
    If "tosa.cond_if" {
        operands: [condition: BOOLS, inputs: TENSOR[*]],
        results: [outputs: TENSOR[*]],
        regions: [then_graph: One, else_graph: One],
        traits: [RECURSIVE_EFFECTS],
        terminator: Yield,
        parse: syntax::parse_if,
        print: syntax::print_if,
        verify: verify::conditional,
        interfaces: [infer::YIELDED],
    }

    /// Runs its second region on its inputs for as long as the first gives true.
    While "tosa.while_loop" {
        operands: [inputs: TENSOR[*]],
        results: [outputs: TENSOR[*]],
        regions: [cond_graph: One, body_graph: One],
        traits: [RECURSIVE_EFFECTS, LOOP],
        terminator: Yield,
        parse: syntax::parse_while,
        print: syntax::print_while,
        verify: verify::repetition,
        interfaces: [infer::YIELDED],
    }

    /// Ends a region with its results.
    Yield "tosa.yield" {
        operands: [inputs: TENSOR[*]],
        traits: [PURE, TERMINATOR],
        format: "$inputs attr-dict `:` type($inputs)",
    }

    /// A tensor that lasts from one run to the next.
    Variable "tosa.variable" {
        properties: [sym_name: SymbolName, var_shape: Indices, element as "type": TypeAttr, initial_value: AnyAttr[?]],
        traits: [SYMBOL],
        parse: syntax::parse_variable,
        print: syntax::print_variable,
    }

    /// Writes a variable.
    VariableWrite "tosa.variable_write" {
        operands: [input: TENSOR],
        properties: [variable as "name": SymbolName],
        format: "$name attr-dict `,` $input `:` type($input)",
        verify_symbol_uses: verify::variable_access,
    }

    /// Reads a variable.
    VariableRead "tosa.variable_read" {
        results: [output: TENSOR],
        properties: [variable as "name": SymbolName],
        format: "$name attr-dict `:` type($output)",
        verify_symbol_uses: verify::variable_access,
    }
}
