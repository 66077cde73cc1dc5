//! Clean-ups of a region's control flow, and of the regions inside it.

mod arguments;
mod dead;
mod edges;
mod merge;

pub use edges::{Edge, erase_block_arguments, extend_edges};
use passlab_ir::{Body, RegionId, Rewriter, RuleKind};
use rustc_hash::FxHashSet;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Simplification {
    Disabled,
    /// Erases unreachable blocks, and dead ops and block arguments.
    Normal,
    /// Also merges blocks that do the same, and drops arguments that always get the same value.
    Aggressive,
}

/// Tells whether anything changed.
pub fn simplify_region(rewriter: &mut Rewriter<'_>, region: RegionId, level: Simplification) -> bool {
    if level == Simplification::Disabled {
        return false;
    }
    let mut changed = erase_unreachable_blocks(rewriter, region);
    changed |= dead::erase_dead_code(rewriter, region);
    if level == Simplification::Aggressive {
        for graph in control_flow_graphs(rewriter, region) {
            while merge::merge_identical_blocks(rewriter, graph) {
                changed = true;
            }
            changed |= arguments::drop_redundant_arguments(rewriter, graph);
        }
    }
    changed
}

/// Tells whether there were any.
pub fn erase_unreachable_blocks(rewriter: &mut Rewriter<'_>, region: RegionId) -> bool {
    let mut changed = false;
    for graph in control_flow_graphs(rewriter, region) {
        let reachable: FxHashSet<_> = rewriter.region(graph).post_order().iter().map(|block| block.id()).collect();
        for block in rewriter.region(graph).block_ids().into_iter().filter(|block| !reachable.contains(block)) {
            begin_step(rewriter, "erase unreachable block", graph);
            rewriter.erase_block(block);
            changed = true;
        }
    }
    changed
}

/// The regions at or inside `scope` that have several blocks.
fn control_flow_graphs(body: &Body, scope: RegionId) -> Vec<RegionId> {
    let is_in_use = |op: passlab_ir::Op<'_>| !op.is_erased();
    let graphs = body.all_regions().filter(|region| region.has_several_blocks());
    let inside =
        graphs.filter(|&region| region.parent_op().is_some_and(is_in_use) && body.region(scope).is_ancestor_of(region));
    inside.map(|region| region.id()).collect()
}

fn begin_step(rewriter: &mut Rewriter<'_>, name: &'static str, region: RegionId) {
    if let Some(owner) = rewriter.region(region).parent_op().map(|op| op.id()) {
        rewriter.silently().begin_rule(RuleKind::Step, name, owner);
    }
}
