//! Replaces each block argument that every edge gives the same value.

use passlab_ir::{RegionId, Rewriter};

use super::edges::{editable_edges, erase_block_arguments};

pub(super) fn drop_redundant_arguments(rewriter: &mut Rewriter<'_>, region: RegionId) -> bool {
    super::begin_step(rewriter, "drop redundant block arguments", region);
    let mut redundant = Vec::new();
    for block in rewriter.region(region).block_ids() {
        let Some(edges) = editable_edges(rewriter.block(block)) else { continue };
        let mut is_redundant = Vec::new();
        for (index, argument) in rewriter.block(block).arguments().ids().into_iter().enumerate() {
            let mut passed = edges.iter().map(|&((op, successor), branch)| {
                let position = index.checked_sub((branch.produced)(rewriter.op(op), successor))?;
                Some(branch.operands_for(rewriter.op(op), successor).at(position).id())
            });
            let common =
                passed.next().flatten().filter(|&first| first != argument && passed.all(|other| other == Some(first)));
            common.inspect(|&value| rewriter.replace_all_uses(argument, value));
            is_redundant.push(common.is_some());
        }
        redundant.push((block, is_redundant));
    }
    erase_block_arguments(rewriter.silently(), &redundant)
}
