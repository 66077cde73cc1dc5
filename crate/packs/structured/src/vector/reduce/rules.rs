//! The canonicalization patterns of the reductions and of `vector.contract`.

use passlab_ir::{Attr, Float, Int, OpId, Position, Rewriter, Type, Value, ValueId};

use super::{CombiningKind, Contract, MultiReduction, Reduction};
use crate::vector::ShapeCast;
use crate::vector::element::extract;
use crate::vector::mask::masking;
use crate::vector::shape::{Dim, dims, rank};
use passlab_core::arith;

/// Drops the unit dimensions of `value` that `ty` lacks.
fn squeeze(rewriter: &mut Rewriter<'_>, value: ValueId, ty: Type) -> ValueId {
    let from = rewriter.value(value).ty();
    if ty.is_vector() {
        return arith::convert(rewriter, &ShapeCast, value, ty.with_element(from.scalar()));
    }
    extract(rewriter, value, &vec![0; rank(from)]).value()
}

/// Replaces a reduction over unit dimensions, and any mask around it, by one `arith` op.
fn combine_once(rewriter: &mut Rewriter<'_>, op: OpId, kind: CombiningKind, is_accumulator_first: bool) -> Option<()> {
    let reduction = rewriter.op(op);
    let ty = reduction.result(0).ty();
    let fastmath = reduction.attr("fastmath");
    let source = reduction.operand(0).id();
    let accumulator = reduction.operands().get(1).map(Value::id);
    let is_signless = ty.scalar().is_float() || ty.scalar().is_signless_integer_or_index();
    let def = kind.arith_op(ty.scalar()).filter(|_| is_signless || accumulator.is_none())?;
    let (root, mask) = masking(reduction).map_or((op, None), |mask| (mask.id(), Some(mask.mask().id())));
    rewriter.go_to(Position::Before(root));
    let mask = mask.map(|mask| squeeze(rewriter, mask, ty));
    let mut result = squeeze(rewriter, source, ty);
    if let Some(accumulator) = accumulator {
        let operands = if is_accumulator_first { [accumulator, result] } else { [result, accumulator] };
        result = rewriter.build(def).operands(&operands).attr("fastmath", fastmath.filter(|_| ty.is_float())).folded();
        if let Some(mask) = mask {
            result = arith::select(rewriter, mask, result, accumulator);
        }
    }
    rewriter.replace_op(root, &[result]);
    Some(())
}

pub(super) fn reduce_one_element(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let reduction = rewriter.view::<Reduction>(op);
    let is_single = dims(reduction.vector().ty()).iter().all(|&dim| dim == Dim::UNIT);
    let kind = (is_single && !reduction.dest().ty().is_shaped()).then(|| reduction.kind())?;
    combine_once(rewriter, op, kind, false)
}

pub(super) fn reduce_unit_dims(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let reduction = rewriter.view::<MultiReduction>(op);
    let mut numbered = (0..).zip(dims(reduction.source().ty()));
    let are_units = numbered.all(|(index, dim)| dim == Dim::UNIT || !reduction.reduction_dims().contains(&index));
    let kind = are_units.then(|| reduction.kind())?;
    combine_once(rewriter, op, kind, true)
}

/// `contract(a, b, 0) + c` is `contract(a, b, c)`.
pub(super) fn accumulate(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let sum = rewriter.op(op);
    let is_zero = |zero: Attr| {
        zero.as_int().is_some_and(Int::is_zero) || zero.as_float().is_some_and(|zero| zero == Float::zero(zero.kind()))
    };
    let (contract, addend) = (0..2).find_map(|side| {
        let contract =
            sum.operand(side).defined_by::<Contract>().filter(|contract| contract.kind() == CombiningKind::Add)?;
        is_zero(contract.acc().constant()?.unsplat()).then(|| (contract, sum.operand(1 - side)))
    })?;
    let operands = [contract.lhs(), contract.rhs(), addend].map(Value::id);
    let ty = addend.ty();
    let contract = contract.id();
    rewriter.build_like(contract).operands(&operands).result(ty).replace(op);
    Some(())
}
