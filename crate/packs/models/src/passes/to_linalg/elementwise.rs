//! Lowers an elementwise op to a `linalg.generic`.
//!
//! A dimension of size 1 repeats through the indexing map. A dynamic one may turn out to be 1 too, so unless it alone
//! decides the result's size, an `scf.if` first spreads the operand where that is so.

use passlab_core::arith::{self, IntPredicate};
use passlab_core::scf::{build_if, build_yield};
use passlab_ir::{AffineExpr, AffineMap, Attr, DYNAMIC, FoldResult, OpId, Position, Rewriter, Type, ValueId};
use passlab_rewrite::conversion::Converted;
use passlab_structured::tensor;

use super::scalar::Formula;
use crate::passes::Lowering;
use crate::passes::build::{Build, dynamic_places, identity, require_plain_tensors, shape_of};

/// The index constants that have been made so far.
#[derive(Default)]
struct Indices(Vec<(usize, ValueId)>);

impl Indices {
    fn get(&mut self, rewriter: &mut Rewriter<'_>, number: usize) -> ValueId {
        if let Some(&(_, value)) = self.0.iter().find(|&&(known, _)| known == number) {
            return value;
        }
        self.0.push((number, rewriter.index(number as i64)));
        self.get(rewriter, number)
    }

    fn dim(&mut self, rewriter: &mut Rewriter<'_>, source: ValueId, at: usize) -> ValueId {
        let index = self.get(rewriter, at);
        tensor::Dim::builder(rewriter).source(source).index(index).create_value()
    }
}

/// The size of one dimension of the result, and the operand that alone decides it.
type Target = (FoldResult, Option<ValueId>);

fn target(rewriter: &mut Rewriter<'_>, indices: &mut Indices, operands: &[ValueId], at: usize) -> Target {
    let size = |operand: ValueId| shape_of(rewriter.type_of(operand))[at];
    if let Some(&operand) = operands.iter().find(|&&operand| size(operand) > 1) {
        return (Attr::index(size(operand)).into(), Some(operand));
    }
    let dynamic: Vec<_> = operands.iter().copied().filter(|&operand| size(operand) == DYNAMIC).collect();
    let Some((&first, rest)) = dynamic.split_first() else { return (Attr::index(1).into(), None) };
    let mut greatest = indices.dim(rewriter, first, at);
    for &operand in rest {
        let size = indices.dim(rewriter, operand, at);
        greatest = rewriter.binary(&arith::MaxUI, greatest, size);
    }
    (greatest.into(), rest.is_empty().then_some(first))
}

/// The identity, but with 0 for each dimension that repeats.
fn repeating(rank: usize, repeats: impl Fn(usize) -> bool, dims: usize) -> AffineMap {
    let subscript = |at: usize| if repeats(at) { AffineExpr::constant(0) } else { AffineExpr::dim(at as u32) };
    AffineMap::new(dims as u32, 0, (0..rank).map(subscript).collect())
}

/// The operand, spread to `size` along a dynamic dimension if that is 1.
fn spread(
    rewriter: &mut Rewriter<'_>,
    indices: &mut Indices,
    operand: ValueId,
    at: usize,
    size: FoldResult,
) -> ValueId {
    let ty = rewriter.type_of(operand);
    let rank = shape_of(ty).len();
    let one = indices.get(rewriter, 1);
    let own = indices.dim(rewriter, operand, at);
    let is_one = rewriter.compare(IntPredicate::Eq, own, one);
    let (choice, then_block, else_block) = build_if(rewriter, is_one, &[ty], true);
    let wide = rewriter.inside(Position::End(then_block), |rewriter| {
        let mut indices = Indices::default();
        let size_at = |(other, &known): (usize, &i64)| match known {
            _ if other == at => size,
            DYNAMIC => indices.dim(rewriter, operand, other).into(),
            known => Attr::index(known).into(),
        };
        let sizes: Vec<_> = shape_of(ty).iter().enumerate().map(size_at).collect();
        let init = tensor::empty(rewriter, &sizes, ty.element_or_self());
        let maps = [repeating(rank, |other| other == at, rank), identity(rank)];
        let wide = rewriter.map(&[operand], init, &maps, &|_, elements| elements[0]);
        rewriter.cast(wide, ty)
    });
    build_yield(rewriter, then_block, &[wide]);
    else_block.map(|block| build_yield(rewriter, block, &[operand]));
    rewriter.op(choice).result(0).id()
}

pub(super) fn lower(lowering: &mut Lowering<'_>, op: OpId) -> Option<Converted> {
    require_plain_tensors(lowering.op(op))?;
    let formula = Formula::of(lowering.op(op))?;
    let ty: Type = lowering.result_type(op)?;
    let rank = shape_of(ty).len();
    let all = lowering.op(op).operands().ids();
    let mut operands: Vec<_> =
        all[..formula.operands].iter().map(|&operand| lowering.get(operand)).collect::<Option<_>>()?;
    // The rest are parameters of one element.
    let shaped = formula.operands - formula.parameters;

    let indices = &mut Indices::default();
    let targets: Vec<_> = (0..rank).map(|at| target(lowering, indices, &operands[..shaped], at)).collect();
    for operand in operands[..shaped].iter_mut().filter(|_| shaped > 1) {
        for at in dynamic_places(lowering.type_of(*operand)) {
            if targets[at].1 != Some(*operand) {
                *operand = spread(lowering, indices, *operand, at, targets[at].0);
            }
        }
    }
    let sizes: Vec<_> = targets.iter().map(|&(size, _)| size).collect();
    let init = tensor::empty(lowering, &sizes, ty.element_or_self());
    let map_of = |(number, &operand): (usize, &ValueId)| {
        let shape = shape_of(lowering.type_of(operand));
        let is_parameter = |at: usize| number >= shaped && shape_of(ty).get(at) != Some(&1);
        repeating(
            shape.len(),
            |at| is_parameter(at) || (number < shaped && shape[at] == 1 && shape_of(ty)[at] != 1),
            rank,
        )
    };
    let maps: Vec<_> = operands.iter().enumerate().map(map_of).chain([identity(rank)]).collect();
    let result = lowering
        .map(&operands, init, &maps, &|rewriter, elements| (formula.build)(rewriter, &elements[..formula.operands]));
    Some(lowering.cast(result, ty).into())
}
