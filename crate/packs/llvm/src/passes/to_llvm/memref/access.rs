//! Reading and writing elements, and promises about their addresses.

use crate::llvm::{self, AtomicBinOp, AtomicOrdering, NoWrap, intrinsics, types};
use passlab_core::arith::AtomicRmwKind;
use passlab_core::memref::AtomicRmw;
use passlab_ir::{Attr, Mapping, OpId, Position, Type, ValueId};
use passlab_rewrite::conversion::Converted;

use super::{begin, region_for_branches};
use crate::passes::to_llvm::Lowering;
use crate::passes::to_llvm::descriptor::ALIGNED;
use crate::passes::to_llvm::emitter::{Emitter, emitter};

/// A load or a store out of bounds is undefined, so its address cannot wrap.
const IN_BOUNDS: NoWrap = NoWrap { bits: NoWrap::INBOUNDS.bits | NoWrap::NUW.bits };

/// The address that an op names by the memref at operand `at` and the indices after it.
fn address(lowering: &mut Lowering<'_>, op: OpId, at: usize, flags: NoWrap) -> Option<ValueId> {
    let operands = lowering.operands(op)?;
    let ty = lowering.op(op).operand(at).ty();
    emitter(lowering).element_address(ty, operands[at], &operands[at + 1..], flags)
}

fn access_flags(lowering: &Lowering<'_>, op: OpId) -> (Option<Attr>, Option<Attr>) {
    let is_nontemporal = lowering.op(op).attr("nontemporal").and_then(Attr::as_bool) == Some(true);
    (lowering.op(op).attr("alignment"), is_nontemporal.then_some(Attr::UNIT))
}

pub(super) fn load(lowering: &mut Lowering<'_>, op: OpId) -> Option<Converted> {
    let address = address(lowering, op, 0, IN_BOUNDS)?;
    let (alignment, nontemporal) = access_flags(lowering, op);
    let ty = lowering.convert_type(lowering.op(op).result(0).ty())?;
    let key = llvm::Load::key;
    Some(
        llvm::Load::builder(lowering)
            .addr(address)
            .res(ty)
            .with_attribute(key().alignment(), alignment)
            .with_attribute(key().nontemporal(), nontemporal)
            .create_value()
            .into(),
    )
}

pub(super) fn store(lowering: &mut Lowering<'_>, op: OpId) -> Option<Converted> {
    let value = lowering.operands(op)?[0];
    let address = address(lowering, op, 1, IN_BOUNDS)?;
    let (alignment, nontemporal) = access_flags(lowering, op);
    let key = llvm::Store::key;
    llvm::Store::builder(lowering)
        .value(value)
        .addr(address)
        .with_attribute(key().alignment(), alignment)
        .with_attribute(key().nontemporal(), nontemporal)
        .create();
    Some(Converted::GONE)
}

pub(super) fn prefetch(lowering: &mut Lowering<'_>, op: OpId) -> Option<Converted> {
    let address = address(lowering, op, 0, NoWrap::NONE)?;
    let flag = |name| Some(Attr::integer(Type::I32, lowering.op(op).attr(name)?.as_bool()?.into()));
    let is_write = flag("isWrite");
    let is_data = flag("isDataCache");
    let hint = lowering.op(op).attr("localityHint");
    lowering
        .build(&intrinsics::Prefetch)
        .operand(address)
        .attr("rw", is_write)
        .attr("hint", hint)
        .attr("cache", is_data)
        .finish();
    Some(Converted::GONE)
}

pub(super) fn atomic_update(lowering: &mut Lowering<'_>, op: OpId) -> Option<Converted> {
    let operation = match lowering.view::<AtomicRmw>(op).kind() {
        AtomicRmwKind::AddF => AtomicBinOp::FAdd,
        AtomicRmwKind::AddI => AtomicBinOp::Add,
        AtomicRmwKind::AndI => AtomicBinOp::And,
        AtomicRmwKind::Assign => AtomicBinOp::Xchg,
        AtomicRmwKind::MaximumF => AtomicBinOp::FMaximum,
        AtomicRmwKind::MaxNumF => AtomicBinOp::FMax,
        AtomicRmwKind::MaxS => AtomicBinOp::Max,
        AtomicRmwKind::MaxU => AtomicBinOp::UMax,
        AtomicRmwKind::MinimumF => AtomicBinOp::FMinimum,
        AtomicRmwKind::MinNumF => AtomicBinOp::FMin,
        AtomicRmwKind::MinS => AtomicBinOp::Min,
        AtomicRmwKind::MinU => AtomicBinOp::UMin,
        AtomicRmwKind::OrI => AtomicBinOp::Or,
        AtomicRmwKind::XOrI => AtomicBinOp::Xor,
        AtomicRmwKind::MulF | AtomicRmwKind::MulI => return None,
    };
    let value = lowering.operands(op)?[0];
    let address = address(lowering, op, 1, NoWrap::NONE)?;
    Some(
        llvm::AtomicRmw::builder(lowering)
            .bin_op(operation)
            .ptr(address)
            .val(value)
            .ordering(AtomicOrdering::AcqRel)
            .create_value()
            .into(),
    )
}

/// Computes the new value and swaps it in, again and again until nobody else got between.
pub(super) fn atomic_loop(lowering: &mut Lowering<'_>, id: OpId) -> Option<Converted> {
    let op = lowering.op(id);
    let region = region_for_branches(op)?;
    let before = op.block()?.id();
    let inner = op.region(0).only_block()?;
    let current = inner.argument(0).id();
    let steps = inner.op_ids();
    let yielded = inner.last_op()?.operand(0).id();
    // `cmpxchg` takes integers only.
    let ty = Some(op.result(0).ty()).filter(|ty| ty.is_signless_integer())?;
    let address = address(lowering, id, 0, NoWrap::NONE)?;
    let emit = &mut emitter(lowering);
    let first = emit.load(address, ty);
    let after = emit.split_block(Position::Before(id));
    let retry = emit.create_block(region, Some(after), &[ty]);
    llvm::Br::builder(emit.go_to(Position::End(before))).dest_operands(&[first]).dest(retry).create();
    let expected = emit.go_to(Position::End(retry)).block(retry).argument(0).id();
    let mut mapping = Mapping::default();
    mapping.values.insert(current, expected);
    steps.split_last()?.1.iter().for_each(|&step| _ = emit.clone_op(step, &mut mapping));
    let swap = llvm::CmpXchg::builder(emit)
        .ptr(address)
        .cmp(expected)
        .val(mapping.value(yielded))
        .success_ordering(AtomicOrdering::AcqRel)
        .failure_ordering(AtomicOrdering::Monotonic)
        .res(types::structure(&[ty, Type::I1]))
        .create_value();
    let [found, is_done] = [0, 1].map(|field| emit.extract(swap, &[field]));
    llvm::CondBr::builder(emit).condition(is_done).false_operands(&[found]).true_dest(after).false_dest(retry).create();
    Some(found.into())
}

fn assume(emit: &mut Emitter<'_, '_>, truth: ValueId, tag: &str, operands: [ValueId; 2]) {
    let assume = emit.build(&intrinsics::Assume).operand(truth).operands(&operands);
    let assume = assume.attr("op_bundle_sizes", Attr::int_array(Type::I32, &[2]));
    assume.attr("op_bundle_tags", Attr::array(&[Attr::string(tag)])).finish();
}

pub(super) fn assume_alignment(lowering: &mut Lowering<'_>, op: OpId) -> Option<Converted> {
    let (mut emit, operands, ty) = begin(lowering, op)?;
    let first = emit.first_element(ty, operands[0])?;
    let alignment = emit.op(op).attr("alignment")?.as_i64()?;
    let truth = emit.integer(Type::I1, 1);
    let alignment = emit.index(alignment);
    assume(&mut emit, truth, "align", [first, alignment]);
    Some(operands[0].into())
}

pub(super) fn distinct_objects(lowering: &mut Lowering<'_>, op: OpId) -> Option<Converted> {
    let (mut emit, operands, _) = begin(lowering, op)?;
    if operands.len() > 1 {
        let addresses: Vec<_> = operands.iter().map(|&descriptor| emit.extract(descriptor, ALIGNED)).collect();
        let truth = emit.integer(Type::I1, 1);
        for (index, &first) in addresses.iter().enumerate() {
            addresses[index + 1..]
                .iter()
                .for_each(|&second| assume(&mut emit, truth, "separate_storage", [first, second]));
        }
    }
    Some(Converted::Values(operands))
}
