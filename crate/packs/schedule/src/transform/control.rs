//! The ops that give a script its structure.

use passlab_ir::interfaces::{self, Callee};
use passlab_ir::{DictionaryArray, FunctionTypeAttr, StringAttr, SymbolName, SymbolRef, UnitAttr, ops};

use super::constraints::{ANYTHING, FailureMode, HANDLE, SymbolRefs};
use super::{DIALECT, calls, effects, syntax, verify};
use passlab_core::function;

ops! {
    pub(super) OPS;

    /// A script with a name, which the interpreter can start at and others can include.
    NamedSequence "transform.named_sequence" {
        properties: [
            sym_name: SymbolName,
            function_type: FunctionTypeAttr,
            sym_visibility: StringAttr[?],
            arg_attrs: DictionaryArray[?],
            res_attrs: DictionaryArray[?],
        ],
        regions: [script as "body": AtMostOne],
        traits: [ISOLATED_FROM_ABOVE, SYMBOL],
        parse: function::parse,
        print: function::print,
        verify: verify::named_sequence,
        verify_symbol_uses: verify::table_of_sequence,
        interfaces: [function::INTERFACE],
    }

    /// Applies the ops of its block in order.
    Sequence "transform.sequence" {
        operands: [root: HANDLE[?], extra_bindings: ANYTHING[*]],
        results: [outputs: HANDLE[*]],
        properties: [failure_propagation_mode: FailureMode],
        regions: [script as "body": One],
        traits: [OPERAND_SEGMENTS, SINGLE_BLOCK],
        terminator: Yield,
        default_dialect: "transform",
        format: "custom<Bindings>($root, type($root), $extra_bindings, type($extra_bindings)) (`->` type($outputs)^)? \
                 `failures` `(` $failure_propagation_mode `)` attr-dict-with-keyword regions",
        directives: [syntax::BINDINGS],
        verify: verify::sequence,
        effects_of: effects::like_its_block,
    }

    /// Applies its blocks in turn until one succeeds, and takes back what the others did.
    Alternatives "transform.alternatives" {
        operands: [scope: HANDLE[?]],
        results: [outputs: HANDLE[*]],
        regions: [alternatives: One[*]],
        traits: [ISOLATED_FROM_ABOVE, SINGLE_BLOCK],
        terminator: Yield,
        format: "($scope^ `:` type($scope))? (`->` type($outputs)^)? attr-dict-with-keyword regions",
        verify: verify::alternatives,
        effects_of: effects::consumes_all,
    }

    /// Applies a named sequence.
    Include "transform.include" {
        operands: [arguments: ANYTHING[*]],
        results: [outputs: ANYTHING[*]],
        properties: [
            target: SymbolRef, failure_propagation_mode: FailureMode, arg_attrs: DictionaryArray[?],
            res_attrs: DictionaryArray[?],
        ],
        format: "$target `failures` `(` $failure_propagation_mode `)` `(` $arguments `)` attr-dict \
                 `:` functional-type($arguments, $outputs)",
        verify_symbol_uses: calls::include,
        effects_of: effects::modifies,
        interfaces: [interfaces::Call {
            callee: |op| Callee::Symbol(Include { op }.target()),
            arguments: |op| 0..op.operands().len(),
        }],
    }

    /// Applies its block to each payload of its handles, one at a time.
    Foreach "transform.foreach" {
        operands: [targets: ANYTHING[*]],
        results: [outputs: ANYTHING[*]],
        properties: [with_zip_shortest: UnitAttr[?]],
        regions: [script as "body": One],
        traits: [SINGLE_BLOCK],
        terminator: Yield,
        format: "$targets (`with_zip_shortest` $with_zip_shortest^)? `:` type($targets) (`->` type($outputs)^)? $body \
                 attr-dict",
        verify: verify::foreach,
        effects_of: effects::like_its_block,
    }

    /// Ends a block of a script, with the handles that it gives.
    Yield "transform.yield" {
        operands: [handles: ANYTHING[*]],
        traits: [TERMINATOR],
        format: "$handles attr-dict (`:` type($handles)^)?",
        effects_of: effects::reads,
    }

    /// Applies to each payload op the action of the first matcher that accepts it.
    ForeachMatch "transform.foreach_match" {
        operands: [root: HANDLE, forwarded_inputs: ANYTHING[*]],
        results: [updated_root: HANDLE, yielded: ANYTHING[*]],
        properties: [
            restrict_root: UnitAttr[?], flatten_results: UnitAttr[?], matchers: SymbolRefs, actions: SymbolRefs,
        ],
        format: "oilist(`restrict_root` $restrict_root | `flatten_results` $flatten_results) `in` $root (`,` \
                 $forwarded_inputs^)? custom<Cases>($matchers, $actions) attr-dict `:` functional-type(operands, \
                 results)",
        directives: [syntax::CASES],
        result_names: passlab_ir::name_results_as_declared,
        verify: verify::foreach_match,
        verify_symbol_uses: calls::foreach_match,
        effects_of: effects::consumes_first,
    }

    /// Gathers what a matcher gives for each payload op that it accepts.
    CollectMatching "transform.collect_matching" {
        operands: [root: HANDLE],
        results: [outputs: ANYTHING[*]],
        properties: [matcher: SymbolRef],
        format: "$matcher `in` $root attr-dict `:` functional-type($root, $outputs)",
        verify_symbol_uses: calls::collect_matching,
        effects_of: effects::reads,
    }
}
