//! Whether a write to a buffer can come between a definition of its elements and a read that needs them.

use passlab_ir::interfaces::{Point, RegionBranch};
use passlab_ir::{Block, Dominance, Op, Region, Use, Value};
use rustc_hash::FxHashSet;

use super::subsets::touch_different_parts;
use super::{Facts, Traversal};
use crate::bufferizable::value_of;
use crate::departures::FOREIGN_LOOP;

pub struct Judge<'j> {
    pub facts: Facts<'j>,
    pub dominance: &'j Dominance,
}

impl Judge<'_> {
    /// The definition whose elements the write would spoil for the read, if the two shared a buffer.
    pub fn spoiled<'a>(&self, read: Use<'a>, write: Use<'a>, definitions: &[Value<'a>]) -> Option<Value<'a>> {
        let definition = definitions.iter().copied().find(|&definition| self.may_follow(write, definition))?;
        let is_same_operand = read.op == write.op && read.index == write.index;
        let is_harmless_once = is_same_operand
            || self.is_elementwise_update(read, write)
            || self.happens_before(read.op, write.op)
            || exclude_each_other(read.op, write.op);
        let comes_round = |repeats: &dyn Fn(Region<'_>) -> bool| share_loop(read.op, write.op, definitions, repeats);
        let is_repeated = comes_round(&|region| self.facts.repeats(region)) || share_cycle(read, write, definitions);
        if is_harmless_once && !is_repeated && !comes_round(&|region| self.facts.is_foreign_loop(region)) {
            return None;
        }
        if touch_different_parts(read, write, &self.facts) {
            return None;
        }
        let is_conflict = !is_harmless_once || is_repeated || self.facts.corrects(write.op, &FOREIGN_LOOP);
        is_conflict.then_some(definition)
    }

    /// A value from outside the parallel region of the write, whose buffer all threads would so write to.
    pub fn shared_by_threads<'a>(&self, write: Use<'a>) -> Option<Value<'a>> {
        let parallel_region = |region: Option<Region<'a>>| {
            let is_parallel = |region: &Region<'_>| {
                let model = region.parent_op().and_then(|op| self.facts.options.model(op));
                model.is_some_and(|model| model.is_parallel && (model.repeats)(*region))
            };
            std::iter::successors(region, |region| region.parent_region()).find(is_parallel)
        };
        let own = parallel_region(write.op.parent_region());
        let how = Traversal { with_leaves: true, ..Traversal::default() };
        let origins = self.facts.search(value_of(write), how, &|value| self.facts.is_definition(value));
        origins.into_iter().find(|origin| parallel_region(origin.parent_region()) != own)
    }

    /// Whether the write may run after the definition, and is not itself what defines it.
    fn may_follow(&self, write: Use<'_>, definition: Value<'_>) -> bool {
        let is_later = match (definition.defining_op(), definition.argument_of()) {
            (Some(op), _) => !self.happens_before(write.op, op) && (op == write.op || !op.is_ancestor_of(write.op)),
            (None, block) => block.is_some_and(|block| self.dominance.block_dominates(block, block_of(write.op))),
        };
        is_later && !matches!(&self.facts.aliases(write)[..], [only] if only.end == definition)
    }

    /// Whether `first`, or an op around it, has ended whenever `second` starts.
    fn happens_before(&self, first: Op<'_>, second: Op<'_>) -> bool {
        // In a graph region, such as the end of an `scf.forall`, each op counts as ahead of all, itself too.
        let mut outward = first.ancestors().take_while(|&op| op == first && op == second || !op.is_ancestor_of(second));
        outward.any(|op| self.dominance.properly_dominates(op, second))
    }

    /// Whether one op reads each element of a tensor and then writes to the same place.
    fn is_elementwise_update(&self, read: Use<'_>, write: Use<'_>) -> bool {
        let leads_to = |from: Use<'_>, to: Use<'_>| {
            let how = Traversal { same_buffer_only: true, ..Traversal::default() };
            !self.facts.search(value_of(from), how, &|value| value == value_of(to)).is_empty()
        };
        read.op == write.op
            && self.facts.options.model(read.op).is_some_and(|model| (model.is_elementwise)(read, write))
            && (leads_to(read, write) || leads_to(write, read))
    }
}

fn block_of(op: Op<'_>) -> Block<'_> {
    op.block().expect("an op with operands is in a block")
}

fn regions_around(op: Op<'_>) -> impl Iterator<Item = Region<'_>> {
    std::iter::successors(op.parent_region(), |region| region.parent_region())
}

/// Whether both ops are in a loop that some definition is not in, so that one trip's write precedes the next's read.
fn share_loop(reader: Op<'_>, writer: Op<'_>, definitions: &[Value<'_>], repeats: &dyn Fn(Region<'_>) -> bool) -> bool {
    regions_around(reader).filter(|&region| repeats(region)).any(|region| {
        let is_outside = |value: &Value<'_>| !value.parent_region().is_some_and(|own| region.is_ancestor_of(own));
        region.parent_op().is_some_and(|op| op.is_ancestor_of(writer)) && definitions.iter().any(is_outside)
    })
}

/// The same for a loop made of branches.
fn share_cycle(read: Use<'_>, write: Use<'_>, definitions: &[Value<'_>]) -> bool {
    regions_around(read.op).filter(|region| region.has_several_blocks()).any(|region| {
        let block_in_region = |op| {
            let mut outward = std::iter::once(op).chain(Op::ancestors(op));
            outward.find(|op| op.parent_region() == Some(region)).map(block_of)
        };
        let (Some(reading), Some(writing)) = (block_in_region(read.op), block_in_region(write.op)) else {
            return false;
        };
        let mut avoided = definitions.iter().map(|definition| {
            let inner = definition.parent_block()?;
            if inner.region() == Some(region) { Some(inner) } else { block_in_region(inner.parent_op()?) }
        });
        avoided.any(|avoided| reaches(reading, writing, avoided) && reaches(writing, reading, avoided))
    })
}

fn reaches<'a>(from: Block<'a>, to: Block<'a>, avoided: Option<Block<'a>>) -> bool {
    let mut seen = FxHashSet::default();
    let mut pending: Vec<_> = from.successors().collect();
    while let Some(block) = pending.pop() {
        if Some(block) == avoided || !seen.insert(block.id()) {
            continue;
        }
        if block == to {
            return true;
        }
        pending.extend(block.successors());
    }
    false
}

/// Whether the ops are in two regions of one op, neither of which can run after the other.
fn exclude_each_other(left: Op<'_>, right: Op<'_>) -> bool {
    let is_shared = |region: &Region<'_>| region.parent_op().is_some_and(|op| op != right && op.is_ancestor_of(right));
    let Some(own) = regions_around(left).find(is_shared) else { return false };
    let Some((op, branch)) = own.parent_op().and_then(|op| Some((op, op.interface::<RegionBranch>()?))) else {
        return false;
    };
    let Some(other) = regions_around(right).find(|region| region.parent_op() == Some(op)) else { return false };
    let leads_to = |from: Region<'_>, to: Region<'_>| {
        let mut reached = (branch.successors)(op, Point::Region(from.index()));
        let mut next = 0;
        while let Some(&point) = reached.get(next) {
            next += 1;
            if point != Point::Parent {
                let new: Vec<_> =
                    (branch.successors)(op, point).into_iter().filter(|it| !reached.contains(it)).collect();
                reached.extend(new);
            }
        }
        reached.contains(&Point::Region(to.index()))
    };
    own != other && !leads_to(own, other) && !leads_to(other, own)
}
