//! Reordering, splitting and merging the loops of an op.

use passlab_core::indexing::{Reassociation, known};
use passlab_core::{arith, memref};
use passlab_ir::{AffineMap, Attr, DYNAMIC, FoldResult, OpId, Position, Rewriter, Type, ValueId, ValueIds};
use passlab_structured::linalg::{
    BatchMatmul, Broadcast, Generic, Index, Indexed, IteratorType, Matmul, Nest, Reduce, Structured, Transpose,
    build_transpose, generalize, is_projected_permutation, maps_attr, permuted, replace_counters, shape_of,
};
use passlab_structured::tensor::{self, build_insert_slice};

use super::bounds::grain_of;
use super::tile::{copy_with, destinations, tileable};
use super::tileable::nest::loop_sizes;
use super::{Done, difference, least, number, value_of};

/// The loop that was at `order[i]` comes to be at `i`.
pub fn interchange(rewriter: &mut Rewriter<'_>, op: OpId, order: &[u32]) -> Done<()> {
    let view = rewriter.view::<Structured>(op);
    let iterators = view.iterators();
    if order.len() != iterators.len() {
        let counts = format_args!(
            "({}) different from the number of loops in the target operation ({})",
            order.len(),
            iterators.len()
        );
        return Err(format!("\"iterator_interchange\" has length {counts}"));
    }
    let back = AffineMap::permutation(order).inverse_permutation().ok_or("the order is no permutation")?;
    let maps: Vec<_> = view.maps().iter().map(|map| map.compose(&back)).collect();
    let iterators: Vec<_> = order.iter().map(|&at| Attr::from(iterators[at as usize])).collect();
    rewriter.set_attr(op, &Generic::key().indexing_maps(), Some(maps_attr(&maps)));
    rewriter.set_attr(op, &Generic::key().iterator_types(), Some(Attr::array(&iterators)));
    replace_counters(rewriter, op, &mut |rewriter, position| {
        let all: ValueIds = (0..order.len()).map(|at| Index::builder(rewriter).dim(at as i64).create_value()).collect();
        Some(
            passlab_loops::affine::ValueMap::new(back.with_results(vec![back.results[position].clone()]), &all)
                .apply(rewriter),
        )
    });
    Ok(())
}

/// Computes the iterations of one loop that come before `point` by one op, and the rest by another. If no iteration is
/// left for the second, the op stays as it is.
pub fn split(rewriter: &mut Rewriter<'_>, op: OpId, position: usize, point: FoldResult) -> Done<(OpId, Option<OpId>)> {
    let model = tileable(rewriter.op(op))?;
    if position >= (model.iterators)(rewriter.op(op)).len() {
        return Err(format!("dimension {position} does not exist in target op"));
    }
    if known(rewriter, point).is_some_and(|point| point < 0) {
        return Err("the split point is negative".into());
    }
    if let Some(obstacle) = (model.obstacle)(rewriter.op(op), position, grain_of(rewriter, point)) {
        return Err(format!("dimension {position} cannot be split there: {}", obstacle.reason));
    }
    let whole = (model.domain)(rewriter.at(op), op);
    let point = least(rewriter, point, whole.sizes[position]);
    // Any other op's empty part would not verify.
    let is_plain = |op: Structured<'_>| op.maps().iter().all(is_projected_permutation);
    if known(rewriter, point) == Some(0) && !rewriter.op(op).cast::<Structured>().is_some_and(is_plain) {
        return Err("the first part would have no iterations".into());
    }
    let rest = difference(rewriter, whole.sizes[position], point);
    if known(rewriter, rest) == Some(0) {
        return Ok((op, None));
    }
    let mut results = destinations(rewriter, op);
    let [first, second] = [(number(0), point), (point, rest)].map(|(offset, size)| {
        let mut tile = whole.clone();
        tile.offsets[position] = offset;
        tile.sizes[position] = size;
        let (tiled, slices) = model.compute_onto(rewriter, op, &tile, &results);
        for ((result, part), slice) in results.iter_mut().zip(tiled.results).zip(slices) {
            *result = build_insert_slice(rewriter, part, *result, &slice).value();
        }
        tiled.op
    });
    rewriter.replace_op(op, &results);
    Ok((first, Some(second)))
}

/// Gives an elementwise op one loop, over operands of one dimension.
pub fn flatten(rewriter: &mut Rewriter<'_>, mut op: OpId) -> Done<OpId> {
    let view = rewriter.view::<Structured>(op);
    let nest = Nest::of(view);
    let is_elementwise = nest.is_parallel()
        && nest.operands().all(|operand| is_projected_permutation(&operand.map))
        && nest.inits.iter().all(|init| init.map.is_permutation());
    if !is_elementwise {
        return Err("only elementwise flattening is supported".into());
    }
    let rank = nest.iterators.len();
    if rank <= 1 {
        return Ok(op);
    }
    let groups = Reassociation::from_lengths([rank]);
    let collapses = |operand: &Indexed| {
        let ty = rewriter.value(operand.value).ty();
        let is_contiguous =
            || ty.has_identity_layout() || (ty.has_static_shape() && memref::collapsed_type(ty, &groups).is_some());
        operand.map.results.is_empty() || (operand.map.is_identity() && (ty.is_tensor() || is_contiguous()))
    };
    if !nest.operands().all(collapses) {
        return Err("attempted to flatten, but failed".into());
    }
    if view.is(&Transpose) || view.is(&Broadcast) || view.is(&Reduce) {
        op = generalize(rewriter, op);
    }
    let sizes = loop_sizes(rewriter.at(op), op);
    let collapse = |operand: &Indexed| {
        let ty = rewriter.value(operand.value).ty();
        match memref::collapsed_type(ty, &groups).filter(|_| ty.is_memref()) {
            _ if operand.map.results.is_empty() => operand.value,
            Some(ty) => {
                let collapse = rewriter.build(&memref::CollapseShape).operand(operand.value);
                collapse.attr("reassociation", groups.attr()).result(ty).value()
            }
            None => tensor::collapse(rewriter, operand.value, &groups),
        }
    };
    let operands: ValueIds = nest.operands().map(collapse).collect();
    let flat = copy_with(rewriter, op, &operands);
    let line = AffineMap::identity(1);
    let map =
        |operand: &Indexed| if operand.map.results.is_empty() { line.with_results(Vec::new()) } else { line.clone() };
    let maps = maps_attr(&nest.operands().map(map).collect::<Vec<_>>());
    for (name, value) in [("indexing_maps", maps), ("iterator_types", Attr::array(&[IteratorType::Parallel.into()]))] {
        if rewriter.op(flat).attr(name).is_some() {
            rewriter.set_attr(flat, name, Some(value));
        }
    }
    count_in_digits(rewriter, flat, &sizes);
    let results = rewriter.op(flat).results().ids().into_iter().zip(rewriter.op(op).results().types());
    let expand = |(result, ty): (ValueId, Type)| {
        let shape = shape_of(ty).iter().zip(&sizes);
        let sizes: Vec<_> = shape
            .map(|(&own, &size)| if own == DYNAMIC { value_of(rewriter, size).into() } else { number(own) })
            .collect();
        tensor::expand(rewriter, result, &groups, &sizes)
    };
    let results: ValueIds = results.map(expand).collect();
    rewriter.replace_op(op, &results);
    Ok(flat)
}

/// Has the `linalg.index` ops of an op with one loop give the digits of its counter, in a basis of these sizes.
fn count_in_digits(rewriter: &mut Rewriter<'_>, op: OpId, sizes: &[FoldResult]) {
    let view = rewriter.view::<Structured>(op);
    let counters = view.counters();
    if counters.is_empty() {
        return;
    }
    let digits = rewriter.inside(Position::Start(view.payload().id()), |rewriter| {
        let mut digits = vec![Index::builder(rewriter).dim(0).create_value(); sizes.len()];
        for at in (1..sizes.len()).rev() {
            let size = value_of(rewriter, sizes[at]);
            digits[at] = arith::RemSI::builder(rewriter).lhs(digits[0]).rhs(size).create_folded();
            digits[0] = arith::DivSI::builder(rewriter).lhs(digits[0]).rhs(size).create_folded();
        }
        digits
    });
    counters.into_iter().for_each(|(counter, position)| rewriter.replace_op(counter, &[digits[position]]));
}

/// Has a plain or batched matrix product read one of its inputs from a transposed copy.
pub fn transpose_input(rewriter: &mut Rewriter<'_>, op: OpId, input: usize) -> Done<OpId> {
    let view = rewriter.op(op).cast::<Structured>().filter(|op| op.is(&Matmul) || op.is(&BatchMatmul));
    let view = view.filter(|op| op.is_on_tensors()).ok_or("not supported")?;
    let mut maps = view.maps();
    let mut operands = view.operands().ids();
    let rank = maps[input].results.len() as i64;
    if rank < 2 {
        return Err("not supported".into());
    }
    let order: Vec<_> = (0..rank - 2).chain([rank - 1, rank - 2]).collect();
    let sizes = permuted(&tensor::sizes_of(rewriter, operands[input]), &order);
    let empty = tensor::empty_as(rewriter, &sizes, rewriter.value(operands[input]).ty());
    operands[input] = build_transpose(rewriter, operands[input], empty, &order);
    maps[input].results = permuted(&maps[input].results, &order);
    let product = copy_with(rewriter, op, &operands);
    rewriter.set_attributes(product, &[]);
    rewriter.set_attr(product, "indexing_maps", Some(maps_attr(&maps)));
    rewriter.replace_op_with(op, product);
    Ok(product)
}
