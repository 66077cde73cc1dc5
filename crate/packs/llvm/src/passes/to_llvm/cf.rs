//! `cf` to `llvm`.

use crate::llvm::{self, types};
use passlab_core::cf;
use passlab_ir::{OpDef, OpId, OpState, Position, Types};
use passlab_rewrite::conversion::{Converted, TypeConverter};

use super::emitter::emitter;
use super::{Lowering, Table, symbols};

pub(super) static PATTERNS: Table = &[
    (&cf::Br, "BranchOpLowering", |to, op| branch(to, op, &llvm::Br)),
    (&cf::CondBr, "CondBranchOpLowering", |to, op| branch(to, op, &llvm::CondBr)),
    (&cf::Switch, "SwitchOpLowering", |to, op| branch(to, op, &llvm::Switch)),
    (&cf::Assert, "AssertOpLowering", assert),
];

/// Each branch has the operands and the attributes of its counterpart. It converts the blocks that it leads to.
fn branch(lowering: &mut Lowering<'_>, op: OpId, target: &'static OpDef) -> Option<Converted> {
    let operands = lowering.operands(op)?;
    let old = OpState::like(lowering.op(op));
    for &block in &old.successors {
        let types = lowering.block(block).arguments().types();
        let converted: Vec<Types> = types.iter().map(|&ty| lowering.types.convert(ty)).collect::<Option<_>>()?;
        if converted.concat() != *types {
            lowering.convert_signature(block, &converted);
        }
    }
    let mut state = OpState {
        operands,
        successors: old.successors,
        location: old.location,
        span: old.span,
        ..OpState::new(target)
    };
    lowering.op(op).attributes_except(&[]).into_iter().for_each(|entry| state.set(&entry.name, entry.value));
    lowering.create(state);
    Some(Converted::GONE)
}

/// A failed assertion prints its message and aborts.
fn assert(lowering: &mut Lowering<'_>, op: OpId) -> Option<Converted> {
    let condition = lowering.operands(op)?[0];
    let message = lowering.view::<cf::Assert>(op).msg();
    let region = lowering.op(op).parent_region().filter(|region| region.has_ssa_dominance())?.id();
    let global = symbols::add_string(lowering, "assert_msg", message)?;
    symbols::declare(lowering, "puts", &[types::pointer(0)], None)?;
    symbols::declare(lowering, "abort", &[], None)?;
    let emit = &mut emitter(lowering);
    let (before, _) = emit.resolve(Position::Before(op));
    let after = emit.split_block(Position::Before(op));
    let failure = emit.create_block(region, None, &[]);
    emit.go_to(Position::End(failure));
    let text = emit.string_address(global);
    emit.call("puts", &[text], None);
    emit.call("abort", &[], None);
    llvm::Unreachable::builder(emit).create();
    llvm::CondBr::builder(emit.go_to(Position::End(before)))
        .condition(condition)
        .true_dest(after)
        .false_dest(failure)
        .create();
    Some(Converted::GONE)
}
