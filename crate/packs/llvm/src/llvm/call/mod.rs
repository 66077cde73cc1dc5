//! Calls of functions, intrinsics and assembly, and the blocks where their exceptions land.

pub(super) mod syntax;
pub(super) mod verify;

use passlab_ir::interfaces::{self, Callee};
use passlab_ir::{
    ArrayAttr, DictionaryArray, Effect, EffectKind, Effects, FlatSymbolRef, I32Array, Op, StringAttr, UnitAttr, Values,
    ops,
};

use super::attrs::{AccessGroups, AliasScopes, MemoryEffectsAttr, SignatureAttr, TbaaTags};
use super::branch::undecided;
use super::types::{COMPATIBLE, PTR};
use super::{AsmDialect, CConv, DIALECT, FastMath, TailCallKind};
use passlab_core::cf::branching::CONDITIONAL;

ops! {
    pub(super) CALL_OPS;

    /// Calls a function by its name, or through a pointer that is the first operand.
    Call "llvm.call" {
        operands: [callee_operands: COMPATIBLE[*], op_bundle_operands: COMPATIBLE[*]],
        results: [output: COMPATIBLE[?]],
        properties: [
            callee: FlatSymbolRef[?], var_callee_type: SignatureAttr[?], cconv as "CConv": CConv = CConv::C,
            tail_call_kind as "TailCallKind": TailCallKind = TailCallKind::None,
            fastmath as "fastmathFlags": FastMath = FastMath::NONE,
            op_bundle_sizes: I32Array = &[], op_bundle_tags: ArrayAttr[?],
            arg_attrs: DictionaryArray[?], res_attrs: DictionaryArray[?], memory_effects: MemoryEffectsAttr[?],
            convergent: UnitAttr[?], no_unwind: UnitAttr[?], will_return: UnitAttr[?], no_inline: UnitAttr[?],
            always_inline: UnitAttr[?], inline_hint: UnitAttr[?],
            access_groups: AccessGroups[?], alias_scopes: AliasScopes[?], noalias_scopes: AliasScopes[?], tbaa: TbaaTags[?],
        ],
        traits: [OPERAND_SEGMENTS],
        interfaces: [CALL],
        parse: syntax::parse_call,
        print: syntax::print_call,
        verify: verify::call,
        verify_symbol_uses: verify::callee,
    }

    /// Calls a function, and goes on in one block if it returns and in another if it throws.
    Invoke "llvm.invoke" {
        operands: [
            callee_operands: COMPATIBLE[*], normal_operands: COMPATIBLE[*], unwind_operands: COMPATIBLE[*],
            op_bundle_operands: COMPATIBLE[*],
        ],
        results: [output: COMPATIBLE[?]],
        properties: [
            callee: FlatSymbolRef[?], var_callee_type: SignatureAttr[?], cconv as "CConv": CConv = CConv::C,
            op_bundle_sizes: I32Array = &[], op_bundle_tags: ArrayAttr[?],
            arg_attrs: DictionaryArray[?], res_attrs: DictionaryArray[?], branch_weights: I32Array[?],
        ],
        successors: [normal_dest, unwind_dest],
        traits: [TERMINATOR, OPERAND_SEGMENTS],
        interfaces: [CALL, undecided(&CONDITIONAL)],
        parse: syntax::parse_call,
        print: syntax::print_call,
        verify: verify::invoke,
    }

    /// Calls any intrinsic by its name in LLVM.
    CallIntrinsic "llvm.call_intrinsic" {
        operands: [args: COMPATIBLE[*], op_bundle_operands: COMPATIBLE[*]],
        results: [output: COMPATIBLE[?]],
        properties: [
            intrin: StringAttr, fastmath as "fastmathFlags": FastMath = FastMath::NONE,
            op_bundle_sizes: I32Array = &[], op_bundle_tags: ArrayAttr[?],
            arg_attrs: DictionaryArray[?], res_attrs: DictionaryArray[?],
        ],
        traits: [OPERAND_SEGMENTS],
        parse: syntax::parse_call,
        print: syntax::print_call,
        verify: verify::intrinsic,
    }

    /// Opens a block that an exception goes to, and gives that exception.
    Landingpad "llvm.landingpad" {
        operands: [clauses: COMPATIBLE[*]],
        results: [res: COMPATIBLE],
        properties: [cleanup: UnitAttr[?]],
        parse: syntax::parse_landingpad,
        print: syntax::print_landingpad,
        verify: verify::landingpad,
    }

    /// The next of a function's variadic arguments.
    VaArg "llvm.va_arg" {
        operands: [arg: PTR],
        results: [res: COMPATIBLE],
        format: "$arg attr-dict `:` functional-type($arg, $res)",
    }

    /// Runs a piece of assembly.
    InlineAsm "llvm.inline_asm" {
        operands: [inputs: COMPATIBLE[*]],
        results: [res: COMPATIBLE[?]],
        properties: [
            asm_string: StringAttr, constraints: StringAttr, has_side_effects: UnitAttr[?], is_align_stack: UnitAttr[?],
            tail_call_kind: TailCallKind = TailCallKind::None, asm_dialect: AsmDialect[?], operand_attrs: ArrayAttr[?],
        ],
        effects_of: assembly_effects,
        format: "(`has_side_effects` $has_side_effects^)? (`is_align_stack` $is_align_stack^)? \
                 (`tail_call_kind` `=` $tail_call_kind^)? (`asm_dialect` `=` $asm_dialect^)? \
                 (`operand_attrs` `=` $operand_attrs^)? attr-dict $asm_string `,` $constraints operands `:` \
                 functional-type(operands, results)",
        verify: verify::assembly,
    }
}

const CALL: interfaces::Call = interfaces::Call {
    callee: |op| op.attr("callee").map_or_else(|| Callee::Value(op.operand(0)), Callee::Symbol),
    arguments: |op| usize::from(is_indirect(op))..op.operand_group_range(0).end,
};

fn is_indirect(op: Op<'_>) -> bool {
    !op.is(&CallIntrinsic) && op.attr("callee").is_none()
}

fn arguments(op: Op<'_>) -> Values<'_> {
    op.operands().slice((CALL.arguments)(op))
}

fn assembly_effects(op: InlineAsm<'_>) -> Option<Effects<'_>> {
    let kinds = op.has_side_effects().map(|()| [EffectKind::Write, EffectKind::Read]);
    Some(kinds.into_iter().flatten().map(|kind| Effect { kind, on: None }).collect())
}
