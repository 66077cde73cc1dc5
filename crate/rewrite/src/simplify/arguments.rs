//! Removing block arguments, with the operands that branches pass to them.

use passlab_ir::interfaces::Branch;
use passlab_ir::{Block, BlockId, Body, OpId, RegionId, Rewriter, Use, ValueIds};

/// Each edge into a block, unless one comes from an op whose operands cannot be changed.
pub(super) fn editable_edges(block: Block<'_>) -> Option<Vec<(OpId, usize, &'static Branch)>> {
    block.uses().map(editable).collect()
}

fn editable(edge: Use<'_>) -> Option<(OpId, usize, &'static Branch)> {
    Some((edge.op.id(), edge.index, edge.op.interface::<Branch>()?))
}

/// Erases the arguments whose flag is set. They have no uses but the operands that go with them, which are erased from
/// each [`Branch`] into the block.
pub fn erase_block_arguments(body: &mut Body, block: BlockId, is_unwanted: &[bool]) {
    if !is_unwanted.contains(&true) {
        return;
    }
    for (op, successor, branch) in body.block(block).uses().filter_map(editable).collect::<Vec<_>>() {
        let flags = &is_unwanted[(branch.produced)(body.op(op), successor)..];
        let operands = branch.operands_for(body.op(op), successor).zip(flags);
        let kept: ValueIds = operands.filter(|(_, unwanted)| !**unwanted).map(|(value, _)| value.id()).collect();
        (branch.set_forwarded)(body, op, successor, &kept);
    }
    body.erase_arguments(block, |argument| is_unwanted[argument.index()]);
}

/// Replaces each argument that every edge gives the same value.
pub(super) fn drop_redundant_arguments(rewriter: &mut Rewriter<'_>, region: RegionId) -> bool {
    let mut changed = false;
    for block in rewriter.region(region).block_ids() {
        let Some(edges) = editable_edges(rewriter.block(block)) else { continue };
        super::begin_step(rewriter, "drop redundant block arguments", region);
        let mut is_redundant = Vec::new();
        for (index, argument) in rewriter.block(block).arguments().ids().into_iter().enumerate() {
            let mut passed = edges.iter().map(|&(op, successor, branch)| {
                let position = index.checked_sub((branch.produced)(rewriter.op(op), successor))?;
                Some(branch.operands_for(rewriter.op(op), successor).at(position).id())
            });
            let common =
                passed.next().flatten().filter(|&first| first != argument && passed.all(|other| other == Some(first)));
            common.inspect(|&value| rewriter.replace_all_uses(argument, value));
            is_redundant.push(common.is_some());
        }
        changed |= is_redundant.contains(&true);
        erase_block_arguments(rewriter.silently(), block, &is_redundant);
    }
    changed
}
