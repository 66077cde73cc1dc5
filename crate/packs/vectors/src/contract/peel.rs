//! Lowers a contraction to one contraction for each step of one iterator.

use passlab_ir::{Rewriter, ValueId, require};
use passlab_structured::vector::shape::{Dim, dims, vector_of};
use passlab_structured::vector::{CombiningKind, IteratorType};

use super::{Contraction, Factor, multiply};
use crate::build::{VectorBuilder, indices_along, under_mask};

/// The iterator is one of a batch if there is any, then one that only one factor has, and last a reduced one.
pub(super) fn one_dimension(rewriter: &mut Rewriter<'_>, contraction: &Contraction) -> Option<ValueId> {
    contraction.require_plain_sum(rewriter)?;
    let Contraction { lhs, rhs, accumulator, iterators, .. } = contraction;
    let is_shared = |iterator: &usize| lhs.dim_of(*iterator).is_some() && rhs.dim_of(*iterator).is_some();
    let is_parallel = |iterator: &usize| iterators[*iterator] == IteratorType::Parallel;
    let batch = (0..iterators.len()).find(|iterator| is_parallel(iterator) && is_shared(iterator));
    let free = || lhs.iterators.iter().chain(&rhs.iterators).copied().find(|iterator| !is_shared(iterator));
    let Some(iterator) = batch.or_else(free) else { return reduce_first(rewriter, contraction) };

    let steps = steps_of(rewriter, contraction, iterator)?;
    let result_dim = accumulator.dim_of(iterator);
    require!(result_dim.is_some() || steps.end == 1, "only one factor has a reduced dimension that is larger than 1");
    require!(has_vectors_left(contraction, iterator), "a factor would become a scalar");
    let mut result = rewriter.zero(contraction.ty);
    for step in steps {
        let part = at_step(rewriter, contraction, iterator, step).create(rewriter);
        result = result_dim.map_or(part, |dim| with_slice(rewriter, result, part, dim, step));
    }
    Some(result)
}

fn has_vectors_left(contraction: &Contraction, iterator: usize) -> bool {
    [&contraction.lhs, &contraction.rhs].iter().all(|factor| factor.iterators != [iterator])
}

fn reduce_first(rewriter: &mut Rewriter<'_>, contraction: &Contraction) -> Option<ValueId> {
    require!(!contraction.ty.is_vector(), "the result is a vector");
    let mut result = contraction.accumulator.value;
    if contraction.iterators.len() == 1 {
        let products = multiply(rewriter, contraction.lhs.value, contraction.rhs.value);
        let sum = rewriter.reduce(CombiningKind::Add, products, Some(result));
        return Some(under_mask(rewriter, sum, contraction.mask));
    }
    for step in steps_of(rewriter, contraction, 0)? {
        let mut part = at_step(rewriter, contraction, 0, step);
        part.accumulator.value = result;
        result = part.create(rewriter);
    }
    Some(result)
}

/// The steps of an iterator, if it and every dimension ahead of it can be listed.
fn steps_of(rewriter: &Rewriter<'_>, contraction: &Contraction, iterator: usize) -> Option<std::ops::Range<i64>> {
    let mask = contraction.mask.map(|value| Factor { value, iterators: (0..contraction.iterators.len()).collect() });
    let mut steps = None;
    for factor in [&contraction.lhs, &contraction.rhs, &contraction.accumulator].into_iter().chain(&mask) {
        let count = factor.dim_of(iterator).map_or(0, |dim| dim + 1);
        for dim in dims(rewriter.type_of(factor.value)).into_iter().take(count) {
            steps = Some(indices_along(dim)?);
        }
    }
    steps
}

fn at_step(rewriter: &mut Rewriter<'_>, contraction: &Contraction, iterator: usize, step: i64) -> Contraction {
    let mut part = contraction.clone();
    for factor in [&mut part.lhs, &mut part.rhs, &mut part.accumulator] {
        if let Some(dim) = factor.dim_of(iterator) {
            factor.value = slice(rewriter, factor.value, dim, step);
            factor.iterators.remove(dim);
        }
        factor.iterators.iter_mut().filter(|later| **later > iterator).for_each(|later| *later -= 1);
    }
    part.mask = part.mask.map(|mask| slice(rewriter, mask, iterator, step));
    part.iterators.remove(iterator);
    part
}

/// What a vector has at one index of a dimension.
fn slice(rewriter: &mut Rewriter<'_>, vector: ValueId, dim: usize, index: i64) -> ValueId {
    if dim == 0 {
        return rewriter.extract(vector, &[index]);
    }
    let ty = rewriter.type_of(vector);
    let mut shape: Vec<Dim> = dims(ty);
    shape.remove(dim);
    let mut result = rewriter.zero(vector_of(&shape, ty.element_or_self()));
    for row in 0..shape[0].size {
        let whole = rewriter.extract(vector, &[row]);
        let part = slice(rewriter, whole, dim - 1, index);
        result = rewriter.insert(part, result, &[row]);
    }
    result
}

/// The vector with that [`slice`] replaced.
fn with_slice(rewriter: &mut Rewriter<'_>, mut vector: ValueId, part: ValueId, dim: usize, index: i64) -> ValueId {
    if dim == 0 {
        return rewriter.insert(part, vector, &[index]);
    }
    for row in 0..dims(rewriter.type_of(vector))[0].size {
        let old = rewriter.extract(vector, &[row]);
        let piece = rewriter.extract(part, &[row]);
        let new = with_slice(rewriter, old, piece, dim - 1, index);
        vector = rewriter.insert(new, vector, &[row]);
    }
    vector
}
