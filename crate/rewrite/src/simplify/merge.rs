//! Merges blocks that do the same and go to the same places. Values in which they differ become arguments.

use std::collections::BTreeSet;
use std::hash::{Hash, Hasher};

use passlab_ir::{Block, BlockId, Op, RegionId, Rewriter, Value, ValueId, ValueIds};
use rustc_hash::{FxHashMap, FxHasher};

use super::edges::{Edge, editable_edges, extend_edges};

/// An operand of a block's ops: the op's place in the block, and the operand's index.
type Place = (usize, usize);

struct Cluster {
    /// The first one stays.
    blocks: Vec<BlockId>,
    differences: BTreeSet<Place>,
}

pub(super) fn merge_identical_blocks(rewriter: &mut Rewriter<'_>, region: RegionId) -> bool {
    let mut clusters = Vec::<Cluster>::new();
    let mut by_outline = FxHashMap::<u64, Vec<usize>>::default();
    for block in rewriter.region(region).blocks().skip(1).filter(|&block| is_self_contained(block)) {
        let similar = by_outline.entry(outline(block)).or_default();
        let leader = |index: usize| rewriter.block(clusters[index].blocks[0]);
        if let Some((index, places)) =
            similar.iter().find_map(|&index| Some((index, differences(leader(index), block)?)))
        {
            clusters[index].blocks.push(block.id());
            clusters[index].differences.extend(places);
        } else {
            similar.push(clusters.len());
            clusters.push(Cluster { blocks: vec![block.id()], differences: BTreeSet::new() });
        }
    }
    super::begin_step(rewriter, "merge identical blocks", region);
    // The branches get their new operands last, since that shifts the places in which the other clusters differ.
    let mut changed = false;
    let mut additions = Vec::new();
    for cluster in clusters.iter().filter(|cluster| cluster.blocks.len() > 1) {
        changed |= merge(rewriter, cluster, &mut additions).is_some();
    }
    extend_edges(rewriter.silently(), &additions);
    changed
}

/// Whether the block holds no other blocks, and only it uses its values.
fn is_self_contained(block: Block<'_>) -> bool {
    let mut values = block.arguments().chain(block.ops().flat_map(Op::results));
    block.ops().flat_map(Op::regions).all(|region| region.is_empty())
        && values.all(|value| value.users().all(|user| user.block() == Some(block)))
}

fn outline(block: Block<'_>) -> u64 {
    let mut hasher = FxHasher::default();
    block.successors().for_each(|successor| successor.id().hash(&mut hasher));
    block.arguments().for_each(|argument| argument.ty().hash(&mut hasher));
    for op in block.ops() {
        (op.def(), op.property_slots(), op.attributes()).hash(&mut hasher);
        op.operands().chain(op.results()).for_each(|value| value.ty().hash(&mut hasher));
    }
    hasher.finish()
}

/// The operands in which two blocks differ, if they are otherwise the same.
fn differences(left: Block<'_>, right: Block<'_>) -> Option<Vec<Place>> {
    let is_alike = left.arguments().types() == right.arguments().types()
        && left.successors().eq(right.successors())
        && left.ops().count() == right.ops().count()
        && left.ops().zip(right.ops()).all(|(a, b)| a.has_same_shape_as(b));
    if !is_alike {
        return None;
    }
    let counterparts: FxHashMap<_, _> = own_values(left).zip(own_values(right)).collect();
    let mut places = Vec::new();
    for (position, (a, b)) in left.ops().zip(right.ops()).enumerate() {
        for (index, (a, b)) in a.operands().zip(b.operands()).enumerate().filter(|(_, (a, b))| a != b) {
            match counterparts.get(&a.id()) {
                Some(&counterpart) if counterpart == b.id() => {}
                None if a.ty() == b.ty() && can_be_passed(a, left) && can_be_passed(b, right) => {
                    places.push((position, index));
                }
                _ => return None,
            }
        }
    }
    Some(places)
}

fn own_values(block: Block<'_>) -> impl Iterator<Item = ValueId> {
    block.arguments().chain(block.ops().flat_map(Op::results)).map(Value::id)
}

/// Whether the branches into `block` could have `value` as an operand.
fn can_be_passed(value: Value<'_>, block: Block<'_>) -> bool {
    value.parent_block() != Some(block) && !block.uses().any(|edge| Some(edge.op) == value.defining_op())
}

fn merge(rewriter: &mut Rewriter<'_>, cluster: &Cluster, additions: &mut Vec<(Edge, ValueIds)>) -> Option<()> {
    let leader = cluster.blocks[0];
    if !cluster.differences.is_empty() {
        additions.append(&mut pass_differences(rewriter, cluster)?);
    }
    for &block in &cluster.blocks[1..] {
        let edges: Vec<_> = rewriter.block(block).uses().map(|edge| (edge.op.id(), edge.index)).collect();
        edges.into_iter().for_each(|(op, index)| rewriter.set_successor(op, index, leader));
        rewriter.erase_block(block);
    }
    Some(())
}

/// Gives the first block an argument for each distinct difference, and tells what each edge has to pass to those.
fn pass_differences(rewriter: &mut Rewriter<'_>, cluster: &Cluster) -> Option<Vec<(Edge, ValueIds)>> {
    let edges: Vec<_> =
        cluster.blocks.iter().map(|&block| editable_edges(rewriter.block(block))).collect::<Option<_>>()?;
    let ops: Vec<_> = cluster.blocks.iter().map(|&block| rewriter.block(block).op_ids()).collect();
    let mut arguments = Vec::<(ValueIds, ValueId)>::new();
    for &(position, index) in &cluster.differences {
        let passed: ValueIds = ops.iter().map(|ops| rewriter.op(ops[position]).operand(index).id()).collect();
        let known = arguments.iter().find(|(values, _)| *values == passed).map(|&(_, argument)| argument);
        let argument = known.unwrap_or_else(|| {
            let ty = rewriter.value(passed[0]).ty();
            let location = rewriter.value(passed[0]).location();
            let argument = rewriter.silently().add_argument(cluster.blocks[0], ty, location);
            arguments.push((passed, argument));
            argument
        });
        rewriter.set_operand(ops[0][position], index, argument);
    }
    let mut additions = Vec::new();
    for (member, edges) in edges.into_iter().enumerate() {
        let passed: ValueIds = arguments.iter().map(|(values, _)| values[member]).collect();
        additions.extend(edges.into_iter().map(|(edge, _)| (edge, passed.clone())));
    }
    Some(additions)
}
