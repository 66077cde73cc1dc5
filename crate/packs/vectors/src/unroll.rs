//! Lowers ops on vectors of several dimensions to the same op on each row.

use passlab_core::arith;
use passlab_ir::{Attr, OpId, Pattern, Rewriter, Type, ValueId, require};
use passlab_structured::vector::shape::{count, dims, listable_count, rank, sizes};
use passlab_structured::vector::{BitCast, Deinterleave, Fma, FromElements, Gather, Interleave, Step, ToElements};

use crate::build::{VectorBuilder, positions, replace, rows, without_leading};

pub static BITCAST: &[Pattern] = &[Pattern::new("UnrollBitCastOp", innermost_rows).rooted_at(&BitCast)];

pub static INTERLEAVE: &[Pattern] = &[
    Pattern::new("UnrollInterleaveOp", innermost_rows).rooted_at(&Interleave),
    Pattern::new("UnrollDeinterleaveOp", innermost_rows).rooted_at(&Deinterleave),
];

pub static FMA: &[Pattern] = &[Pattern::new("VectorFMAOpNDRewritePattern", fma).rooted_at(&Fma)];

pub static GATHER: &[Pattern] = &[Pattern::new("UnrollGather", gather).rooted_at(&Gather)];

pub static FROM_ELEMENTS: &[Pattern] = &[Pattern::new("UnrollFromElements", from_elements).rooted_at(&FromElements)];

pub static TO_ELEMENTS: &[Pattern] = &[Pattern::new("UnrollToElements", to_elements).rooted_at(&ToElements)];

pub static STEP: &[Pattern] = &[Pattern::new("StepToArithConstantOpRewrite", step).rooted_at(&Step)];

/// For an op whose operands and results differ only in their last dimension.
fn innermost_rows(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let view = rewriter.op(op);
    let def = view.def();
    let operands = view.operands().ids();
    let result_count = view.results().len();
    let ty = view.result(0).ty();
    let depth = dims(ty).iter().take(rank(ty).saturating_sub(1)).take_while(|dim| !dim.is_scalable).count();
    require!(depth > 0, "the vector has no fixed outer dimension");
    let positions = positions(&sizes(ty)[..depth])?;
    let row_types = vec![without_leading(ty, depth); result_count];
    let blank = if def == &BitCast { rewriter.poison(ty) } else { rewriter.zero(ty) };
    let mut results = vec![blank; result_count];
    for position in positions {
        let parts: Vec<_> = operands.iter().map(|&operand| rewriter.extract(operand, &position)).collect();
        let row_op = rewriter.build(def).operands(&parts).results(&row_types).finish();
        for (result, row) in results.iter_mut().zip(rewriter.op(row_op).results().ids()) {
            *result = rewriter.insert(row, *result, &position);
        }
    }
    rewriter.replace_op(op, &results);
    Some(())
}

/// Replaces an op by a vector, which starts as `blank` makes it and gets each row from `row`.
fn by_rows(
    rewriter: &mut Rewriter<'_>,
    op: OpId,
    blank: fn(&mut Rewriter<'_>, Type) -> ValueId,
    row: &dyn Fn(&mut Rewriter<'_>, Type, i64) -> ValueId,
) -> Option<()> {
    let ty = rewriter.op(op).result(0).ty();
    require!(rank(ty) > 1, "the vector has one dimension at most");
    let rows = rows(ty)?;
    let mut result = blank(rewriter, ty);
    for index in rows {
        let part = row(rewriter, without_leading(ty, 1), index);
        result = rewriter.insert(part, result, &[index]);
    }
    replace(rewriter, op, result)
}

/// A broadcast of the scalar zero.
pub(crate) fn spread_zero(rewriter: &mut Rewriter<'_>, ty: Type) -> ValueId {
    let zero = rewriter.zero(ty.element_or_self());
    rewriter.broadcast(zero, ty)
}

fn fma(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let view = rewriter.view::<Fma>(op);
    let operands = [view.lhs().id(), view.rhs().id(), view.acc().id()];
    by_rows(rewriter, op, spread_zero, &|rewriter, _, index| {
        let [lhs, rhs, acc] = operands.map(|operand| rewriter.extract(operand, &[index]));
        Fma::builder(rewriter).lhs(lhs).rhs(rhs).acc(acc).create_value()
    })
}

fn gather(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let view = rewriter.view::<Gather>(op);
    require!(passlab_structured::vector::masking(view.op).is_none(), "the gather is inside a vector.mask");
    let base = view.base().id();
    let offsets = view.offsets().ids();
    let alignment = view.alignment();
    let vectors = [view.indices().id(), view.mask().id(), view.pass_thru().id()];
    by_rows(rewriter, op, |rewriter, ty| rewriter.poison(ty), &|rewriter, ty, index| {
        let [indices, mask, pass_thru] = vectors.map(|vector| rewriter.extract(vector, &[index]));
        let row = Gather::builder(rewriter).base(base).offsets(&offsets).indices(indices).mask(mask);
        row.pass_thru(pass_thru).alignment(alignment).result(ty).create_value()
    })
}

fn from_elements(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let elements = rewriter.op(op).operands().ids();
    by_rows(rewriter, op, |rewriter, ty| rewriter.poison(ty), &|rewriter, ty, index| {
        let length = count(ty) as usize;
        FromElements::builder(rewriter).elements(&elements[index as usize * length..][..length]).dest(ty).create_value()
    })
}

fn to_elements(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let source = rewriter.op(op).operand(0).id();
    let ty = rewriter.type_of(source);
    require!(rank(ty) > 1, "the vector has one dimension at most");
    let parts: Vec<_> = rows(ty)?.map(|index| rewriter.extract(source, &[index])).collect();
    let mut elements = Vec::new();
    for part in parts {
        let listed = ToElements::builder(rewriter).source(part).create();
        elements.extend(rewriter.op(listed).results().ids());
    }
    rewriter.replace_op(op, &elements);
    Some(())
}

fn step(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let ty = rewriter.op(op).result(0).ty();
    let lanes = 0..listable_count(ty)? as i64;
    arith::Constant::builder(rewriter).value(Attr::dense(ty, lanes.map(Attr::index))).replace(op);
    Some(())
}

pub static INTERLEAVE_TO_SHUFFLE: &[Pattern] =
    &[Pattern::new("InterleaveToShuffle", interleave_by_shuffle).rooted_at(&Interleave)];

fn interleave_by_shuffle(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let interleave = rewriter.view::<Interleave>(op);
    let [row] = dims(interleave.lhs().ty())[..] else { return None };
    let lanes: Vec<_> = crate::build::indices_along(row)?.flat_map(|lane| [lane, lane + row.size]).collect();
    let [lhs, rhs] = [interleave.lhs().id(), interleave.rhs().id()];
    let result = rewriter.shuffle(lhs, rhs, &lanes);
    replace(rewriter, op, result)
}
