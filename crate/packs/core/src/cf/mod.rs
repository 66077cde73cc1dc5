//! The `cf` dialect: branches between the blocks of a region.

pub mod branching;
pub mod cases;
mod conditional;
mod jump;
mod switching;

use branching::{CONDITIONAL, JUMP, SWITCH};
pub use jump::LONG_BLOCK;
use passlab_ir::interfaces::Inlining;
use passlab_ir::{
    ANY_INTEGER, ANY_TYPE, Attr, BlockId, Dense, Dialect, I1, I32Array, Int, IntElementsAttr, OpId, OpState, Pattern,
    Rewriter, StringAttr, ValueId, ValueIds, Verified, ensure, ops,
};

pub static DIALECT: Dialect = Dialect {
    summary: "Branches between the blocks of a region.",
    ops: &[OPS],
    interfaces: &[&Inlining::OPS],
    ..Dialect::named("cf")
};

ops! {
    OPS;

    /// Stops the program with a message unless a condition holds.
    Assert "cf.assert" {
        operands: [arg: I1],
        properties: [msg: StringAttr],
        effects: [Write],
        format: "$arg `,` $msg attr-dict",
        patterns: [Pattern::new("EraseTrueAssertion", conditional::erase_true_assertion)],
    }

    /// Goes to another block.
    Br "cf.br" {
        operands: [dest_operands: ANY_TYPE[*]],
        successors: [dest],
        traits: [PURE, TERMINATOR],
        interfaces: [JUMP],
        format: "$dest (`(` $dest_operands^ `:` type($dest_operands) `)`)? attr-dict",
        patterns: [
            Pattern::new("SimplifyBrToBlockWithSinglePred", jump::merge_only_successor),
            Pattern::new("SimplifyPassThroughBr", jump::skip_forwarding_block),
        ],
    }

    /// Goes to one of two blocks, by a condition.
    CondBr "cf.cond_br" {
        operands: [condition: I1, true_operands: ANY_TYPE[*], false_operands: ANY_TYPE[*]],
        properties: [branch_weights: I32Array[?]],
        successors: [true_dest, false_dest],
        traits: [PURE, TERMINATOR, OPERAND_SEGMENTS],
        interfaces: [CONDITIONAL],
        format: "$condition (`weights` `(` $branch_weights^ `)`)? `,` \
                 $true_dest (`(` $true_operands^ `:` type($true_operands) `)`)? `,` \
                 $false_dest (`(` $false_operands^ `:` type($false_operands) `)`)? attr-dict",
        verify: branching::verify_weights,
        patterns: conditional::PATTERNS,
    }

    /// Goes to the block whose case is the flag's value, or else to a default block.
    Switch "cf.switch" {
        operands: [flag: ANY_INTEGER, default_operands: ANY_TYPE[*], case_operands: ANY_TYPE[*]],
        properties: [case_values: IntElementsAttr[?], case_operand_segments: I32Array],
        successors: [default_destination, case_destinations[*]],
        traits: [PURE, TERMINATOR, OPERAND_SEGMENTS],
        interfaces: [SWITCH],
        parse: cases::parse_switch,
        print: cases::print_switch,
        verify: verify_switch,
        patterns: switching::PATTERNS,
    }
}

fn verify_switch(switch: Switch<'_>) -> Verified {
    let flag = switch.flag().ty();
    let destinations = switch.successors().len() - 1;
    let values = switch.case_values().and_then(Attr::as_dense);
    let ty = values.as_ref().map_or(flag, |values| values.ty().element_or_self());
    ensure!(switch, ty == flag, "'flag' type ('{flag}') should match case value type ('{ty}')");
    let count = values.as_ref().map_or(0, Dense::count);
    ensure!(
        switch,
        count == destinations as u64,
        "number of case values ({count}) should match number of case destinations ({destinations})"
    );
    cases::verify_segments(switch.op)
}

/// A block, and the values that a branch passes to it.
#[derive(Clone, PartialEq)]
pub struct Target {
    pub block: BlockId,
    pub arguments: ValueIds,
}

impl Target {
    pub fn new(block: BlockId, arguments: &[ValueId]) -> Self {
        Self { block, arguments: arguments.into() }
    }
}

/// Creates a `cf.br`.
pub fn branch(rewriter: &mut Rewriter<'_>, to: &Target) -> OpId {
    Br::builder(rewriter).dest_operands(&to.arguments).dest(to.block).create()
}

/// Creates a `cf.cond_br`.
pub fn branch_if(rewriter: &mut Rewriter<'_>, condition: ValueId, then: &Target, otherwise: &Target) -> OpId {
    CondBr::builder(rewriter)
        .condition(condition)
        .true_dest(then.block)
        .true_operands(&then.arguments)
        .false_dest(otherwise.block)
        .false_operands(&otherwise.arguments)
        .create()
}

/// Creates a `cf.switch`. Each case's value is as wide as the flag.
pub fn switch(rewriter: &mut Rewriter<'_>, flag: ValueId, default: &Target, cases: &[(Int, Target)]) -> OpId {
    let mut state = OpState { location: rewriter.location(), ..OpState::new(&Switch) };
    cases::fill(&mut state, rewriter.value(flag), default, cases);
    rewriter.create(state)
}
