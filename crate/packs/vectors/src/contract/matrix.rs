//! The ways to lower a whole contraction at once.

use passlab_core::arith;
use passlab_ir::{Rewriter, Type, ValueId, require};
use passlab_structured::vector::shape::{Dim, dims, is_scalable, sizes, vector_of};
use passlab_structured::vector::{CombiningKind, IteratorType, OuterProduct};

use super::outer::multiply_and_accumulate;
use super::{Contraction, Factor, add, multiply};
use crate::build::{VectorBuilder, indices_along, positions, under_mask};

/// A matrix times a matrix or a vector.
struct Product<'a> {
    /// The factor that has the result's first dimension.
    first: &'a Factor,
    second: &'a Factor,
    reduced: usize,
}

impl<'a> Product<'a> {
    fn of(contraction: &'a Contraction) -> Option<Self> {
        let Contraction { lhs, rhs, accumulator, iterators, .. } = contraction;
        let kept = &accumulator.iterators;
        require!(matches!(kept.len(), 1 | 2) && iterators.len() == kept.len() + 1, "it is no product of matrices");
        let reduced = iterators.iter().position(|&iterator| iterator == IteratorType::Reduction)?;
        let (first, second) = if lhs.dim_of(kept[0]).is_some() { (lhs, rhs) } else { (rhs, lhs) };
        let has_just = |factor: &Factor, own: &[usize]| {
            factor.iterators.len() == own.len() + 1
                && own.iter().chain([&reduced]).all(|it| factor.iterators.contains(it))
        };
        require!(has_just(first, &kept[..1]) && has_just(second, &kept[1..]), "it is no product of matrices");
        Some(Self { first, second, reduced })
    }

    /// Both factors, each transposed if the reduced dimension is not where `is_wanted_first` says.
    fn turned(&self, rewriter: &mut Rewriter<'_>, is_wanted_first: bool) -> [ValueId; 2] {
        [self.first, self.second].map(|factor| {
            let must_turn = factor.iterators.len() == 2 && (factor.iterators[0] == self.reduced) != is_wanted_first;
            if must_turn { rewriter.transpose(factor.value, &[1, 0]) } else { factor.value }
        })
    }
}

pub(super) fn to_dot_products(rewriter: &mut Rewriter<'_>, contraction: &Contraction) -> Option<ValueId> {
    contraction.require_plain_sum(rewriter)?;
    require!(contraction.mask.is_none(), "the contraction is masked");
    require!(!is_scalable(contraction.ty), "the result is scalable");
    let product = Product::of(contraction)?;
    require!(product.reduced + 1 == contraction.iterators.len(), "the reduction is not the last iterator");
    let positions = positions(sizes(contraction.ty))?;
    let [first, second] = product.turned(rewriter, false);
    let mut result = rewriter.zero(contraction.ty);
    let mut row = first;
    let mut columns = Vec::new();
    for position in positions {
        let column = position.get(1).copied();
        if column.unwrap_or(0) == 0 {
            row = rewriter.extract(first, &position[..1]);
        }
        if position[0] == 0 {
            columns.push(column.map_or(second, |column| rewriter.extract(second, &[column])));
        }
        let products = multiply(rewriter, row, columns[column.unwrap_or(0) as usize]);
        let sum = rewriter.reduce(CombiningKind::Add, products, None);
        result = rewriter.insert(sum, result, &position);
    }
    Some(add(rewriter, result, contraction.accumulator.value))
}

pub(super) fn to_outer_products(rewriter: &mut Rewriter<'_>, contraction: &Contraction) -> Option<ValueId> {
    let product = Product::of(contraction)?;
    let is_last = product.reduced + 1 == contraction.iterators.len();
    require!(is_last || contraction.iterators.len() == 2, "the reduction is not the last iterator");
    let factor_type = rewriter.type_of(product.first.value);
    let element = contraction.ty.element_or_self();
    let own = factor_type.element_or_self();
    let widens = own.is_float() == element.is_float() && own.width() < element.width();
    require!(own == element || widens, "the result's elements are narrower than the factors'");
    let steps = indices_along(dims(factor_type)[product.first.dim_of(product.reduced)?])?;
    let [first, second] = product.turned(rewriter, true);
    let order: Vec<_> =
        [&product.reduced].into_iter().chain(&contraction.accumulator.iterators).map(|&it| it as i64).collect();
    let mask = contraction.mask.map(|mask| if order.is_sorted() { mask } else { rewriter.transpose(mask, &order) });
    let mut result = contraction.accumulator.value;
    for step in steps {
        let parts = [first, second].map(|factor| rewriter.extract(factor, &[step]));
        let [lhs, rhs] = parts.map(|part| widened(rewriter, part, element));
        let step_mask = mask.map(|mask| rewriter.extract(mask, &[step]));
        let outer = OuterProduct::builder(rewriter).lhs(lhs).rhs(rhs).acc(result).kind(contraction.kind);
        result = outer.result(contraction.ty).create_value();
        result = under_mask(rewriter, result, step_mask);
    }
    Some(result)
}

fn widened(rewriter: &mut Rewriter<'_>, value: ValueId, element: Type) -> ValueId {
    let ty = rewriter.type_of(value);
    if ty.element_or_self() == element {
        return value;
    }
    let extend = if element.is_float() { &arith::ExtF } else { &arith::ExtSI };
    arith::convert(rewriter, extend, value, ty.with_element(element))
}

/// Each factor is brought to the result's shape: it gains the dimensions that it lacks, and loses the reduced ones.
pub(super) fn to_elementwise(rewriter: &mut Rewriter<'_>, contraction: &Contraction) -> Option<ValueId> {
    contraction.require_plain_sum(rewriter)?;
    require!(contraction.mask.is_none(), "the contraction is masked");
    let kept = &contraction.accumulator.iterators;
    let factors = [&contraction.lhs, &contraction.rhs];
    let reduced_dims =
        |factor: &Factor| (0..factor.iterators.len()).filter(|&dim| !kept.contains(&factor.iterators[dim])).collect();
    let reduced: [Vec<usize>; 2] = factors.map(reduced_dims);
    for (factor, reduced) in factors.iter().zip(&reduced) {
        let shape = dims(rewriter.type_of(factor.value));
        require!(reduced.iter().all(|&dim| shape[dim] == Dim::UNIT), "a reduced dimension is larger than 1");
    }
    let widened = [0, 1].map(|side| {
        let factor = factors[side];
        let ty = rewriter.type_of(factor.value);
        let lacks = |(iterator, _): &(&usize, Dim)| factor.dim_of(**iterator).is_none();
        let (gained, mut shape): (Vec<usize>, Vec<_>) = kept.iter().zip(dims(contraction.ty)).filter(lacks).unzip();
        shape.extend(dims(ty));
        let is_wide = gained.is_empty();
        let value = if is_wide {
            factor.value
        } else {
            rewriter.broadcast(factor.value, vector_of(&shape, ty.element_or_self()))
        };
        Factor { value, iterators: [gained, factor.iterators.clone()].concat() }
    });
    let ordered = [0, 1].map(|side| {
        let iterators = reduced[side].iter().map(|&dim| factors[side].iterators[dim]).chain(kept.iter().copied());
        let order: Vec<_> = iterators.filter_map(|iterator| Some(widened[side].dim_of(iterator)? as i64)).collect();
        rewriter.transpose(widened[side].value, &order)
    });
    let parts = [0, 1].map(|side| rewriter.extract(ordered[side], &vec![0; reduced[side].len()]));
    Some(multiply_and_accumulate(rewriter, contraction.kind, parts, Some(contraction.accumulator.value), None))
}
