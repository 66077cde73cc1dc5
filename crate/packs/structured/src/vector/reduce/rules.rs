//! The canonicalization patterns of the reductions and of `vector.contract`.

use passlab_ir::{Attr, Departure, Float, Int, OpId, Position, Rewriter, Type, Value, ValueId, require};

use super::{CombiningKind, Contract, MultiReduction, Reduction};
use crate::vector::ShapeCast;
use crate::vector::element::extract;
use crate::vector::mask::masking;
use crate::vector::shape::{Dim, SCALABLE_SIZE, dims, rank};
use passlab_core::arith::{self, AddF, FastMath};

static MASKED_SINGLE_LANE: Departure = Departure {
    name: "masked-single-lane",
    reference: "mlir-opt drops the mask of a reduction over one lane, which is wrong when that lane is off",
};

static TRIVIAL_MULTI_REDUCTION: Departure = Departure {
    name: "trivial-multi-reduction",
    reference: "mlir-opt gives the source in place of the accumulator where the mask is off, and drops the \
                accumulator where no dimension is reduced",
};

static CONTRACTION_ADDEND: Departure = Departure {
    name: "contraction-addend",
    reference: "mlir-opt makes the addend the contraction's accumulator, which is wrong when the contraction is no \
                sum, or when floats then round in another order",
};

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
    let dims = dims(reduction.vector().ty());
    require!(dims.iter().all(|dim| dim.size == 1) && !reduction.dest().ty().is_shaped(), "there are several elements");
    if dims.iter().any(|dim| dim.is_scalable) {
        return reduction.decline_by(&SCALABLE_SIZE);
    }
    if masking(reduction.op).is_some() && reduction.acc().is_none() {
        return reduction.decline_by(&MASKED_SINGLE_LANE);
    }
    combine_once(rewriter, op, reduction.kind(), false)
}

pub(super) fn reduce_unit_dims(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let reduction = rewriter.view::<MultiReduction>(op);
    let mut numbered = (0..).zip(dims(reduction.source().ty()));
    let are_units = numbered.all(|(index, dim)| dim == Dim::UNIT || !reduction.reduction_dims().contains(&index));
    let kind = are_units.then(|| reduction.kind())?;
    if masking(reduction.op).is_some() || (reduction.reduction_dims().is_empty() && rank(reduction.source().ty()) == 1)
    {
        reduction.depart(&TRIVIAL_MULTI_REDUCTION);
    }
    combine_once(rewriter, op, kind, true)
}

/// `contract(a, b, 0) + c` is `contract(a, b, c)`.
pub(super) fn accumulate(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let sum = rewriter.op(op);
    let is_zero = |zero: Attr| {
        zero.as_int().is_some_and(Int::is_zero) || zero.as_float().is_some_and(|zero| zero == Float::zero(zero.kind()))
    };
    let (contract, addend) = (0..2).find_map(|side| {
        let contract = sum.operand(side).defined_by::<Contract>()?;
        is_zero(contract.acc().constant()?.unsplat()).then(|| (contract, sum.operand(1 - side)))
    })?;
    let may_regroup = sum.cast::<AddF>().is_none_or(|sum| sum.fastmath().contains(FastMath::REASSOCIATE));
    if contract.kind() != CombiningKind::Add || !may_regroup {
        return sum.decline_by(&CONTRACTION_ADDEND);
    }
    let operands = [contract.lhs(), contract.rhs(), addend].map(Value::id);
    let ty = addend.ty();
    let contract = contract.id();
    rewriter.build_like(contract).operands(&operands).result(ty).replace(op);
    Some(())
}
