//! The ranges of the places and the sizes that a thread can ask for.

use passlab_ir::{Attr, Op, PropertyKind, Type};
use passlab_loops::ranges::{InferRange, IntRange};

use super::{BlockDim, BlockId, Dimension, GridDim, LaneId, Launch, NumSubgroups, SubgroupId, SubgroupSize, ThreadId};

/// No dimension of a launch is larger.
const MOST: i64 = u32::MAX as i64;

pub(crate) fn attach() {
    for def in [&ThreadId, &BlockId, &LaneId, &SubgroupId] {
        def.attach(&InferRange { infer: |op, _| between(0, known_size(op).unwrap_or(limit(op)).saturating_sub(1)) });
    }
    for def in [&BlockDim, &GridDim, &NumSubgroups, &SubgroupSize] {
        def.attach(&InferRange { infer: |op, _| known_size(op).map_or(between(1, limit(op)), |it| between(it, it)) });
    }
}

fn between(least: i64, greatest: i64) -> Option<IntRange> {
    (least <= greatest).then(|| IntRange::wrapping(64, [least.into(), greatest.into()]))
}

fn limit(op: Op<'_>) -> i64 {
    op.attr("upper_bound").and_then(Attr::as_i64).unwrap_or(MOST)
}

/// The size of the block or of the grid in an op's dimension, if the launch or the kernel around the op fixes it.
fn known_size(op: Op<'_>) -> Option<i64> {
    let axis = Dimension::read(op.attr("dimension")?)? as usize;
    let is_of_block = op.is(&ThreadId) || op.is(&BlockDim);
    if let Some(launch) = op.enclosing::<Launch>() {
        return launch.sizes().at(axis + if is_of_block { 3 } else { 0 }).constant_i64();
    }
    let name = if is_of_block { "known_block_size" } else { "known_grid_size" };
    op.body().root().attr(name)?.as_int_array(Type::I32)?.get(axis).copied()
}
