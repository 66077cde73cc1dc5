//! Putting the blocks of an `scf.execute_region` in its place.

use passlab_ir::interfaces::Function;
use passlab_ir::{Block, BlockId, Op, OpId, Position, RegionId, Rewriter, ValueIds};

use super::{ExecuteRegion, Yield, block_of};
use crate::cf::{LONG_BLOCK, Target, branch};

pub fn inline_single_block(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let execute = rewriter.view::<ExecuteRegion>(op);
    let block = execute.region().only_block().filter(|_| execute.no_inline().is_none())?;
    block.last_op().filter(|last| last.is(&Yield))?;
    rewriter.replace_op_with_block(op, block.id(), &[]);
    Some(())
}

/// Only where the region around it is known to take several blocks.
pub fn inline_blocks(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let is_inlinable = |op: &Op<'_>| op.cast::<ExecuteRegion>().is_some_and(|execute| execute.no_inline().is_none());
    let first = Some(rewriter.op(op)).filter(is_inlinable)?;
    first.parent_op().filter(|parent| parent.is(&ExecuteRegion) || parent.interface::<Function>().is_some())?;
    // Each splits the block, so the later ones of a long block go first.
    let rest = std::iter::successors(Some(first), |op| op.next());
    let reach = if rest.clone().nth(LONG_BLOCK).is_some() { usize::MAX } else { 1 };
    let all = rest
        .take(reach)
        .filter(|other| *other == first || (is_inlinable(other) && other.region(0).has_several_blocks()));
    all.map(Op::id).collect::<Vec<_>>().into_iter().rev().for_each(|op| inline_execute_region(rewriter, op));
    Some(())
}

/// Replaces an `scf.execute_region` by its blocks, with branches into them and out.
pub fn inline_execute_region(rewriter: &mut Rewriter<'_>, op: OpId) {
    let region = rewriter.op(op).region(0).id();
    let types = rewriter.op(op).results().types();
    let head = rewriter.resolve(Position::Before(op)).0;
    let rest = rewriter.at(op).split_block(Position::Before(op));
    let entry = Target::new(block_of(rewriter.region(region)).id(), &[]);
    branch(rewriter.go_to(Position::End(head)), &entry);
    inline_with_exit(rewriter, region, rest);
    let location = rewriter.op(op).location();
    let results: ValueIds = types.iter().map(|&ty| rewriter.silently().add_argument(rest, ty, location)).collect();
    rewriter.replace_op(op, &results);
}

/// Moves a region's blocks to just before `exit`, and makes each `scf.yield` a branch to that block.
pub fn inline_with_exit(rewriter: &mut Rewriter<'_>, region: RegionId, exit: BlockId) {
    let ends = rewriter.region(region).blocks().filter_map(Block::last_op).filter(|last| last.is(&Yield));
    for end in ends.map(Op::id).collect::<Vec<_>>() {
        let target = Target::new(exit, &rewriter.op(end).operands().ids());
        branch(rewriter.at(end), &target);
        rewriter.erase_op(end);
    }
    let outer = rewriter.block(exit).region().expect("the exit is in a region").id();
    rewriter.inline_region(region, outer, Some(exit));
}
