//! Lowers `vector.multi_reduction`.
//!
//! A transpose groups the reduced dimensions at one end, and a shape cast merges each group. That leaves a matrix,
//! whose rows are either combined with each other or reduced one by one.

use passlab_ir::{OpId, Pattern, Rewriter, Type, ValueId, require};
use passlab_pass::option_enum;
use passlab_structured::vector::shape::{Dim, dims, rank, vector_of};
use passlab_structured::vector::{CombiningKind, MultiReduction};

use crate::build::{VectorBuilder, accumulate, outside_mask, replace, rows, under_mask};

option_enum! {
    /// Which dimensions of a multi-reduction go last.
    pub enum Strategy {
        InnerParallel = "inner-parallel",
        InnerReduction = "inner-reduction",
    }
}

pub fn patterns(strategy: Strategy) -> Vec<Pattern> {
    let all = match strategy {
        Strategy::InnerParallel => with_last::<false>(Pattern::new("TwoDimMultiReductionToElementWise", combine_rows)),
        Strategy::InnerReduction => with_last::<true>(Pattern::new("TwoDimMultiReductionToReduction", reduce_rows)),
    };
    all.into_iter().map(|pattern| pattern.rooted_at(&MultiReduction)).collect()
}

fn with_last<const REDUCES_INNER: bool>(last: Pattern) -> [Pattern; 4] {
    [
        Pattern::new("InnerOuterDimReductionConversion", |rewriter, op| group(rewriter, op, REDUCES_INNER)),
        Pattern::new("ReduceMultiDimReductionRank", |rewriter, op| merge_groups(rewriter, op, REDUCES_INNER)),
        Pattern::new("OneDimMultiReductionToTwoDim", add_unit_dim),
        last,
    ]
}

/// A multi-reduction that is being lowered, and the mask around it.
struct Reducing {
    root: OpId,
    kind: CombiningKind,
    source: ValueId,
    accumulator: ValueId,
    mask: Option<ValueId>,
    ty: Type,
    /// By dimension.
    is_reduced: Vec<bool>,
}

impl Reducing {
    fn of(rewriter: &mut Rewriter<'_>, op: OpId) -> Self {
        let (root, mask) = outside_mask(rewriter, op);
        let view = rewriter.view::<MultiReduction>(op);
        let ty = view.source().ty();
        let is_reduced = (0..rank(ty) as i64).map(|dim| view.reduction_dims().contains(&dim)).collect();
        Self { root, kind: view.kind(), source: view.source().id(), accumulator: view.acc().id(), mask, ty, is_reduced }
    }

    fn create(&self, rewriter: &mut Rewriter<'_>) -> ValueId {
        let reduced: Vec<_> = (0..).zip(&self.is_reduced).filter(|(_, is)| **is).map(|(dim, _)| dim).collect();
        let new = MultiReduction::builder(rewriter).kind(self.kind).source(self.source).acc(self.accumulator);
        let result = new.reduction_dims(&reduced).create_value();
        under_mask(rewriter, result, self.mask)
    }

    fn is_grouped(&self, reduces_inner: bool) -> bool {
        self.is_reduced.is_sorted_by_key(|&is_reduced| is_reduced == reduces_inner)
    }
}

fn group(rewriter: &mut Rewriter<'_>, op: OpId, reduces_inner: bool) -> Option<()> {
    let mut reducing = Reducing::of(rewriter, op);
    require!(!reducing.is_grouped(reduces_inner), "the reduced dimensions are in their place");
    let mut order: Vec<_> = (0..rank(reducing.ty) as i64).collect();
    order.sort_by_key(|&dim| reducing.is_reduced[dim as usize] == reduces_inner);
    reducing.mask = reducing.mask.map(|mask| rewriter.transpose(mask, &order));
    reducing.source = rewriter.transpose(reducing.source, &order);
    reducing.is_reduced.sort_by_key(|&is_reduced| is_reduced == reduces_inner);
    let result = reducing.create(rewriter);
    replace(rewriter, reducing.root, result)
}

fn merge_groups(rewriter: &mut Rewriter<'_>, op: OpId, reduces_inner: bool) -> Option<()> {
    let mut reducing = Reducing::of(rewriter, op);
    let shape = dims(reducing.ty);
    require!(shape.iter().filter(|dim| dim.is_scalable).count() <= 1, "several dimensions are scalable");
    require!(reducing.is_grouped(reduces_inner), "the reduced dimensions are not in their place");
    let merged = |is_reduced: bool| {
        let group = shape.iter().zip(&reducing.is_reduced).filter(|(_, is)| **is == is_reduced).map(|(dim, _)| *dim);
        group.reduce(|a, b| Dim { size: a.size.saturating_mul(b.size), is_scalable: a.is_scalable || b.is_scalable })
    };
    let kept = merged(false);
    let groups = [!reduces_inner, reduces_inner].map(|is_reduced| Some((merged(is_reduced)?, is_reduced)));
    let (flat, is_reduced): (Vec<_>, Vec<_>) = groups.into_iter().flatten().unzip();
    require!(flat.len() < shape.len(), "each group is one dimension already");
    let result_shape = dims(rewriter.type_of(reducing.accumulator));
    reducing.is_reduced = is_reduced;
    reducing.mask = reducing.mask.map(|mask| rewriter.shape_cast(mask, &flat));
    reducing.source = rewriter.shape_cast(reducing.source, &flat);
    if let Some(kept) = kept {
        reducing.accumulator = rewriter.shape_cast(reducing.accumulator, &[kept]);
    }
    let result = reducing.create(rewriter);
    let result = if kept.is_some() { rewriter.shape_cast(result, &result_shape) } else { result };
    replace(rewriter, reducing.root, result)
}

/// With no dimension to reduce, a row is only combined with the accumulator.
fn add_unit_dim(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let mut reducing = Reducing::of(rewriter, op);
    require!(rank(reducing.ty) == 1, "the vector has several dimensions");
    let element = reducing.ty.element_or_self();
    if reducing.is_reduced == [false] {
        reducing.kind.arith_op(element)?;
        let result = accumulate(rewriter, reducing.kind, reducing.source, reducing.accumulator, reducing.mask);
        return replace(rewriter, reducing.root, result);
    }
    let shape = [Dim::UNIT, dims(reducing.ty)[0]];
    reducing.source = rewriter.shape_cast(reducing.source, &shape);
    reducing.accumulator = rewriter.broadcast(reducing.accumulator, vector_of(&[Dim::UNIT], element));
    reducing.mask = reducing.mask.map(|mask| rewriter.broadcast(mask, vector_of(&shape, Type::I1)));
    reducing.is_reduced = vec![false, true];
    let result = reducing.create(rewriter);
    let scalar = rewriter.extract(result, &[0]);
    replace(rewriter, reducing.root, scalar)
}

fn combine_rows(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let Reducing { root, kind, source, accumulator, mask, ty, is_reduced } = Reducing::of(rewriter, op);
    require!(is_reduced == [true, false], "it does not reduce the columns of a matrix");
    require!(kind.arith_op(ty.element_or_self()).is_some(), "the kind does not suit the elements");
    let mut result = accumulator;
    for index in rows(ty)? {
        let row = rewriter.extract(source, &[index]);
        let row_mask = mask.map(|mask| rewriter.extract(mask, &[index]));
        result = accumulate(rewriter, kind, row, result, row_mask);
    }
    replace(rewriter, root, result)
}

fn reduce_rows(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let Reducing { root, kind, source, accumulator, mask, ty, is_reduced } = Reducing::of(rewriter, op);
    require!(is_reduced == [false, true], "it does not reduce the rows of a matrix");
    require!(kind.arith_op(ty.element_or_self()).is_some(), "the kind does not suit the elements");
    let rows = rows(ty)?;
    let mut result = rewriter.zero(rewriter.type_of(accumulator));
    for index in rows {
        let row = rewriter.extract(source, &[index]);
        let start = rewriter.extract(accumulator, &[index]);
        let row_mask = mask.map(|mask| rewriter.extract(mask, &[index]));
        let reduced = rewriter.reduce(kind, row, Some(start));
        let reduced = under_mask(rewriter, reduced, row_mask);
        result = rewriter.insert(reduced, result, &[index]);
    }
    replace(rewriter, root, result)
}
