//! Simplifying `scf.parallel`.

use passlab_ir::{BlockId, Mapping, Op, OpId, Position, Rewriter, Value, ValueIds, require};

use super::trips::{Trips, trips};
use super::{Parallel, Reduce, block_of, build_parallel, end_of};

/// The lower bounds, the upper bounds and the steps, without any spare bounds.
fn ranges_of(op: Op<'_>) -> [ValueIds; 3] {
    [0, 1, 2].map(|group| op.operand_group(group).slice(..op.operand_group(2).len()).ids())
}

/// Copies all ops of a block but its terminator.
pub fn clone_work(rewriter: &mut Rewriter<'_>, block: BlockId, mapping: &mut Mapping) {
    for op in rewriter.block(block).ops_before_terminator().map(Op::id).collect::<Vec<_>>() {
        rewriter.clone_op(op, mapping);
    }
}

/// A dimension of one iteration goes, and with one of none the whole loop does.
pub fn drop_trivial_dimensions(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let parallel = rewriter.view::<Parallel>(op);
    let ranges = ranges_of(parallel.op);
    let inits = parallel.inits().ids();
    let mut mapping = Mapping::default();
    let mut kept = <[ValueIds; 3]>::default();
    for (at, variable) in parallel.loop_body().arguments().ids().into_iter().enumerate() {
        match trips(rewriter, ranges.each_ref().map(|values| values[at].into()), false) {
            Some(Trips::None) => {
                rewriter.replace_op(op, &inits);
                return Some(());
            }
            Some(Trips::One) => drop(mapping.values.insert(variable, ranges[0][at])),
            _ => kept.iter_mut().zip(&ranges).for_each(|(kept, values)| kept.push(values[at])),
        }
    }
    if mapping.values.is_empty() {
        return None;
    }
    if kept[0].is_empty() {
        let results = clone_one_iteration(rewriter, op, &mut mapping);
        rewriter.replace_op(op, &results);
        return Some(());
    }
    let (new, block) = build_parallel(rewriter, [&kept[0], &kept[1], &kept[2]], &inits);
    rewriter.erase_block(block);
    rewriter.clone_region(rewriter.op(op).region(0).id(), rewriter.op(new).region(0).id(), None, &mut mapping);
    rewriter.replace_op_with(op, new);
    Some(())
}

/// Copies the body and its reductions, and gives the reduced values.
fn clone_one_iteration(rewriter: &mut Rewriter<'_>, op: OpId, mapping: &mut Mapping) -> ValueIds {
    let parallel = rewriter.view::<Parallel>(op);
    let inits = parallel.inits().ids();
    let reduce = parallel.reduce_op().id();
    clone_work(rewriter, parallel.loop_body().id(), mapping);
    let reduced = inits.into_iter().enumerate().map(|(at, init)| {
        let region = rewriter.op(reduce).region(at);
        let value = mapping.value(rewriter.op(reduce).operand(at).id());
        let block = block_of(region);
        let result = end_of(region).operand(0).id();
        mapping.values.extend(block.arguments().map(Value::id).zip([init, value]));
        clone_work(rewriter, block.id(), mapping);
        mapping.value(result)
    });
    reduced.collect()
}

/// A loop that holds nothing but another, whose bounds do not depend on it, is one loop over both grids.
pub fn merge_nested(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let outer = rewriter.view::<Parallel>(op);
    let inner = outer.loop_body().first_op()?.cast::<Parallel>()?;
    let is_rectangular = inner.operands().all(|bound| bound.argument_of() != Some(outer.loop_body()));
    let reduces = !outer.inits().is_empty() || !inner.inits().is_empty();
    require!(
        inner.next() == Some(outer.reduce_op()) && is_rectangular && !reduces,
        "the loops are not a perfect rectangular nest without reductions"
    );

    let mut ranges = ranges_of(outer.op);
    ranges.iter_mut().zip(ranges_of(inner.op)).for_each(|(all, more)| all.extend(more));
    let variables: ValueIds =
        outer.loop_body().arguments().chain(inner.loop_body().arguments()).map(Value::id).collect();
    let work = inner.loop_body().id();
    let mut mapping = Mapping::default();
    let (new, block) = build_parallel(rewriter, [&ranges[0], &ranges[1], &ranges[2]], &[]);
    mapping.values.extend(variables.into_iter().zip(rewriter.block(block).arguments().ids()));
    clone_work(rewriter.go_to(Position::End(block)), work, &mut mapping);
    Reduce::builder(rewriter).create();
    rewriter.replace_op_with(op, new);
    Some(())
}
