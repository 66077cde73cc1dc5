//! The ops by which a thread learns its place in the grid, and the sizes of that.

use passlab_ir::{INDEX, IndexAttr, NameSink, Op, enum_attr, op_families};

use super::DIALECT;

enum_attr! {
    /// An axis of a grid or a block.
    pub Dimension "a dimension, either 'x', 'y', or 'z'": Bare("gpu.dim") { X = 0 "x", Y = 1 "y", Z = 2 "z" }
}

impl Dimension {
    pub const ALL: [Self; 3] = [Self::X, Self::Y, Self::Z];

    /// The axis that an op such as `gpu.thread_id` asks about.
    pub fn of(op: Op<'_>) -> Self {
        ThreadId { op }.dimension()
    }
}

op_families! {
    pub(super) ID_OPS;

    each {
        results: [result: INDEX],
        properties: [dimension: Dimension, upper_bound: IndexAttr[?]],
        traits: [PURE],
        format: "` ` $dimension (`upper_bound` $upper_bound^)? attr-dict",
        result_names: name_by_axis,
    }
    /// The place of the thread in its block.
    ThreadId "gpu.thread_id" {}
    /// The place of the block in the grid.
    BlockId "gpu.block_id" {}
    /// The place of the thread among all those of the grid.
    GlobalId "gpu.global_id" {}
    /// How many threads a block has.
    BlockDim "gpu.block_dim" {}
    /// How many blocks the grid has.
    GridDim "gpu.grid_dim" {}
    /// The place of the cluster in the grid.
    ClusterId "gpu.cluster_id" {}
    /// The place of the block in its cluster.
    ClusterBlockId "gpu.cluster_block_id" {}
    /// How many clusters the grid has.
    ClusterDim "gpu.cluster_dim" {}
    /// How many blocks a cluster has.
    ClusterDimBlocks "gpu.cluster_dim_blocks" {}

    each {
        results: [result: INDEX],
        properties: [upper_bound: IndexAttr[?]],
        traits: [PURE],
        format: "(`upper_bound` $upper_bound^)? attr-dict `:` type($result)",
    }
    /// The place of the thread in its subgroup.
    LaneId "gpu.lane_id" { format: "(`upper_bound` $upper_bound^)? attr-dict" }
    /// The place of the subgroup in its block.
    SubgroupId "gpu.subgroup_id" {}
    /// How many subgroups a block has.
    NumSubgroups "gpu.num_subgroups" {}
    /// How many threads a subgroup has.
    SubgroupSize "gpu.subgroup_size" {}
}

fn name_by_axis(op: Op<'_>, name: NameSink<'_>) {
    let axis = Dimension.spell(Dimension::of(op) as u64);
    name(op.result(0), &format!("{}_{axis}", op.name().trim_start_matches("gpu.")));
}
