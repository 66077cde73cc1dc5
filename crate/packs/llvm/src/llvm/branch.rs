//! Terminators that go to other blocks, or nowhere.

use passlab_ir::interfaces::Branch;
use passlab_ir::text::{Delimiter, OpParser, OpPrinter, Parsed, list};
use passlab_ir::{
    ANY_TYPE, Attr, Dense, I1, I32Array, IntElementsAttr, OPERAND_SEGMENT_SIZES, Op, OpState, SIGNLESS_INTEGER, Type,
    Verified, ensure, ops,
};

use super::DIALECT;
use super::attrs::LoopAnnotationAttr;
use super::types::{COMPATIBLE, PTR};
use passlab_core::cf::branching::{CONDITIONAL, JUMP, SWITCH, segment_sizes, verify_weights};
use passlab_core::cf::cases::{self, CASE_SEGMENTS, CASE_VALUES, parse_target, print_target};

const INDIRECT_SEGMENTS: &str = "indbr_operand_segments";

/// As in the reference, no analysis learns from a constant which way one of these branches goes.
pub(super) const fn undecided(branch: &Branch) -> Branch {
    Branch { taken: |_, _| None, ..*branch }
}

static INDIRECT: Branch = Branch {
    forwarded: |op, successor| {
        let sizes = IndirectBr { op }.segments();
        let start = 1 + sizes[..successor].iter().sum::<i64>() as usize;
        start..start + sizes[successor] as usize
    },
    set_forwarded: |body, op, passed| {
        body.set_operands(op, &[&[body.op(op).operand(0).id()], &*passed.concat()].concat());
        body.set_attr(op, INDIRECT_SEGMENTS, Some(segment_sizes(passed)));
    },
    ..undecided(&JUMP)
};

ops! {
    pub(super) BRANCH_OPS;

    /// Goes to another block.
    Br "llvm.br" {
        operands: [dest_operands: COMPATIBLE[*]],
        properties: [loop_annotation: LoopAnnotationAttr[?]],
        successors: [dest],
        traits: [PURE, TERMINATOR],
        interfaces: [undecided(&JUMP)],
        format: "$dest (`(` $dest_operands^ `:` type($dest_operands) `)`)? attr-dict",
    }

    /// Goes to one of two blocks, by a condition.
    CondBr "llvm.cond_br" {
        operands: [condition: I1, true_operands: COMPATIBLE[*], false_operands: COMPATIBLE[*]],
        properties: [branch_weights: I32Array[?], loop_annotation: LoopAnnotationAttr[?]],
        successors: [true_dest, false_dest],
        traits: [PURE, TERMINATOR, OPERAND_SEGMENTS],
        interfaces: [undecided(&CONDITIONAL)],
        format: "$condition (`weights` `(` $branch_weights^ `)`)? `,` \
                 $true_dest (`(` $true_operands^ `:` type($true_operands) `)`)? `,` \
                 $false_dest (`(` $false_operands^ `:` type($false_operands) `)`)? attr-dict",
        verify: verify_weights,
    }

    /// Goes to the block whose case is a value, or else to a default block.
    Switch "llvm.switch" {
        operands: [value: SIGNLESS_INTEGER, default_operands: ANY_TYPE[*], case_operands: ANY_TYPE[*]],
        properties: [case_values: IntElementsAttr[?], case_operand_segments: I32Array, branch_weights: I32Array[?]],
        successors: [default_destination, case_destinations[*]],
        traits: [PURE, TERMINATOR, OPERAND_SEGMENTS],
        interfaces: [undecided(&SWITCH)],
        parse: parse_switch,
        print: print_switch,
        verify: verify_switch,
    }

    /// Goes to the block at an address, which is one of those listed.
    IndirectBr "llvm.indirectbr" {
        operands: [addr: PTR, forwarded: ANY_TYPE[*]],
        properties: [segments as "indbr_operand_segments": I32Array],
        successors: [destinations[*]],
        traits: [PURE, TERMINATOR],
        interfaces: [INDIRECT],
        parse: parse_indirect,
        print: print_indirect,
        verify: verify_indirect,
    }

    /// Is never reached.
    Unreachable "llvm.unreachable" { traits: [TERMINATOR], format: "attr-dict" }
}

fn parse_switch(parser: &mut dyn OpParser, state: &mut OpState) -> Parsed {
    let (flag, width) = cases::parse_flag(parser)?;
    let default = parse_target(parser)?;
    let cases = list(parser, Delimiter::Squares, |parser| cases::parse_case(parser, width))?;
    cases::fill(state, parser.body().value(flag), &default, &cases);
    parser.attr_dict(state)
}

fn print_switch(printer: &mut dyn OpPrinter, op: Op<'_>) {
    cases::print_flag(printer, op);
    print_target(printer, op.successor(0), op.operand_group(1));
    printer.text(" [");
    for (index, (value, block, operands)) in cases::cases(op).enumerate() {
        printer.text(if index > 0 { "," } else { "" });
        printer.newline();
        write!(printer, "  {}: ", value.display_signed());
        print_target(printer, block, operands);
    }
    printer.newline();
    printer.text("]");
    printer.attr_dict(op, &[CASE_VALUES, CASE_SEGMENTS, OPERAND_SEGMENT_SIZES]);
}

fn verify_switch(op: Switch<'_>) -> Verified {
    let values = op.case_values().and_then(Attr::as_dense);
    let holds = values.as_ref().map_or(0, Dense::count) + 1 == op.successors().len() as u64;
    ensure!(op, holds, "expects number of case values to match number of case destinations");
    if values.is_some_and(|values| values.ty().element_or_self() != op.value().ty()) {
        return Err(op.plain_error("expects case value type to match condition value type"));
    }
    verify_weights(op.op)?;
    cases::verify_segments(op.op)
}

fn parse_indirect(parser: &mut dyn OpParser, state: &mut OpState) -> Parsed {
    let address = parser.operand()?;
    let ty = parser.colon_type()?;
    state.operands.push(parser.resolve(address, ty)?);
    parser.expect(",")?;
    let sizes = list(parser, Delimiter::Squares, |parser| {
        let target = parse_target(parser)?;
        state.successors.push(target.block);
        state.operands.extend_from_slice(&target.arguments);
        Ok(target.arguments.len() as i64)
    })?;
    state.set(INDIRECT_SEGMENTS, Attr::int_array(Type::I32, &sizes));
    parser.attr_dict(state)
}

fn print_indirect(printer: &mut dyn OpPrinter, op: Op<'_>) {
    cases::print_flag(printer, op);
    printer.text("[");
    for (index, block) in op.successors().enumerate() {
        printer.text(if index > 0 { "," } else { "" });
        printer.newline();
        print_target(printer, block, INDIRECT.operands_for(op, index));
    }
    if op.successors().len() > 0 {
        printer.newline();
    }
    printer.text("]");
    printer.attr_dict(op, &[INDIRECT_SEGMENTS]);
}

fn verify_indirect(op: IndirectBr<'_>) -> Verified {
    cases::verify_shares(op.op, INDIRECT_SEGMENTS, "succOperands", op.forwarded().len(), Some(op.successors().len()))
}
