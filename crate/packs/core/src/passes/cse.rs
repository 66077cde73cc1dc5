//! `cse`: replaces an op by an equal one that dominates it.

use std::hash::{Hash, Hasher};

use passlab_ir::{
    BlockId, Body, Dominance, EffectKind, Location, Op, OpId, Region, RegionId, Rewriter, RuleKind, Traits, Use,
};
use passlab_pass::{Pass, PassContext, PassResult, PostDominance, pass};
use rustc_hash::{FxBuildHasher, FxHashMap, FxHasher};

use crate::bodies::{Counts, for_each_body};

pass! {
    /// Replaces an op by an earlier one that computes the same.
    pub struct Cse: "cse" {}
    name: "CSE",
    statistics: [("num-cse'd", "Number of operations CSE'd"), ("num-dce'd", "Number of operations DCE'd")],
}

impl Pass for Cse {
    fn run(&self, cx: &mut PassContext) -> PassResult {
        cx.preserve::<Dominance>();
        cx.preserve::<PostDominance>();
        let dominance = cx.analysis::<Dominance>();
        let own = cx.op().body().id();
        let [replaced, erased] = for_each_body(cx, &|body| match body.id() == own {
            true => eliminate(body, &dominance),
            false => eliminate(body, &Dominance::new(body)),
        });
        if replaced + erased == 0 {
            cx.preserve_all();
        }
        cx.count("num-cse'd", replaced);
        cx.count("num-dce'd", erased);
        Ok(())
    }
}

/// Eliminates within one body, and counts the ops replaced and those found dead.
pub fn eliminate(body: &mut Body, dominance: &Dominance) -> Counts {
    let root = body.root().id();
    eliminate_inside(&mut Rewriter::new(body), root, dominance)
}

/// Like [`eliminate`], for the regions of one op. The rewriter's listener hears of each replacement and erasure.
pub fn eliminate_inside(rewriter: &mut Rewriter<'_>, root: OpId, dominance: &Dominance) -> Counts {
    let mut eliminator =
        Eliminator { rewriter, dominance, known: Known::default(), doomed: Vec::new(), counts: [0; 2] };
    eliminator.regions_of(root);
    let Eliminator { doomed, counts, .. } = eliminator;
    for (op, reason) in doomed {
        if !rewriter.op(op).is_erased() {
            rewriter.silently().begin_rule(RuleKind::Step, reason, op);
            rewriter.erase_op(op);
        }
    }
    counts
}

/// The ops that dominate the one at hand, by hash. It is a stack, so that leaving a block forgets that block's.
#[derive(Default)]
struct Known {
    newest: FxHashMap<u64, usize>,
    entries: Vec<Entry>,
}

struct Entry {
    op: OpId,
    hash: u64,
    older: Option<usize>,
}

/// A long function's ops are seldom all known at once, and a sparse table is slow.
const MOST_RESERVED: usize = 100;

impl Known {
    fn with_room(ops: usize) -> Self {
        Self { newest: FxHashMap::with_capacity_and_hasher(ops, FxBuildHasher), entries: Vec::with_capacity(ops) }
    }

    fn find(&self, op: Op<'_>, hash: u64) -> Option<OpId> {
        let chain = std::iter::successors(self.newest.get(&hash).copied(), |&index| self.entries[index].older);
        chain.map(|index| self.entries[index].op).find(|&known| op.body().op(known).computes_same_as(op))
    }

    fn insert(&mut self, op: OpId, hash: u64) {
        let older = self.newest.insert(hash, self.entries.len());
        self.entries.push(Entry { op, hash, older });
    }

    fn truncate(&mut self, len: usize) {
        for entry in self.entries.drain(len..).rev() {
            match entry.older {
                Some(older) => self.newest.insert(entry.hash, older),
                None => self.newest.remove(&entry.hash),
            };
        }
    }
}

fn hash_of(op: Op<'_>, is_ordered: bool) -> u64 {
    let mut hasher = FxHasher::default();
    op.def().hash(&mut hasher);
    op.property_slots().iter().flatten().for_each(|property| property.hash(&mut hasher));
    op.attributes().iter().for_each(|entry| entry.value.hash(&mut hasher));
    op.results().for_each(|result| result.ty().hash(&mut hasher));
    if op.has(Traits::COMMUTATIVE) && op.operands().len() == 2 {
        let left = op.operand(0).id().index();
        let right = op.operand(1).id().index();
        (left.min(right), left.max(right)).hash(&mut hasher);
    } else {
        op.operands().for_each(|operand| operand.id().hash(&mut hasher));
    }
    for inner in op.regions().flat_map(Region::ops) {
        inner.def().hash(&mut hasher);
        // In a graph region, what an inner op takes from outside may be replaced after this.
        if is_ordered {
            let captured = inner.operands().filter(|operand| !operand.is_defined_inside(op.contents()));
            captured.fold(0, |sum: usize, operand| sum.wrapping_add(operand.id().index())).hash(&mut hasher);
        }
    }
    hasher.finish()
}

struct Eliminator<'a, 'b> {
    rewriter: &'a mut Rewriter<'b>,
    dominance: &'a Dominance,
    known: Known,
    /// Erased at the end, as mlir-opt does: until then they keep their operands alive.
    doomed: Vec<(OpId, &'static str)>,
    counts: Counts,
}

const DUPLICATE: &str = "replace by an equal op";

impl Eliminator<'_, '_> {
    fn regions_of(&mut self, op: OpId) {
        let is_isolated = self.rewriter.op(op).might_have(Traits::ISOLATED_FROM_ABOVE);
        let room = if op == self.rewriter.root().id() { self.rewriter.op_capacity().min(MOST_RESERVED) } else { 0 };
        let outer = is_isolated.then(|| std::mem::replace(&mut self.known, Known::with_room(room)));
        self.rewriter.op(op).region_ids().into_iter().for_each(|region| self.region(region));
        if let Some(outer) = outer {
            self.known = outer;
        }
    }

    /// Visits the blocks down the dominator tree.
    fn region(&mut self, region: RegionId) {
        let region = self.rewriter.region(region);
        let outer = self.known.entries.len();
        let is_ordered = region.has_ssa_dominance();
        let mut stack: Vec<_> = region.entry().map(|entry| (entry.id(), outer)).into_iter().collect();
        while let Some((block, inherited)) = stack.pop() {
            self.known.truncate(inherited);
            self.block(block, is_ordered);
            stack.extend(self.dominance.children(block).iter().rev().map(|&child| (child, self.known.entries.len())));
        }
        self.known.truncate(outer);
    }

    fn block(&mut self, block: BlockId, is_ordered: bool) {
        let mut next = self.rewriter.block(block).first_op().map(Op::id);
        let mut last_write = None;
        while let Some(id) = next {
            if self.rewriter.op(id).has_inline_regions() {
                self.regions_of(id);
            }
            let op = self.rewriter.op(id);
            next = op.next().map(Op::id);
            if op.is_trivially_dead() {
                self.doomed.push((id, "erase dead op"));
                self.counts[1] += 1;
            } else if op.is_effect_free() {
                self.deduplicate(id, is_ordered, &|_| true);
            } else if op
                .effects()
                .is_some_and(|all| !all.is_empty() && all.iter().all(|it| it.kind == EffectKind::Read))
            {
                let is_current = |earlier: Op<'_>| {
                    earlier.block().is_some_and(|it| it.id() == block)
                        && last_write.is_none_or(|write| earlier.body().op(write).is_before(earlier))
                };
                self.deduplicate(id, is_ordered, &is_current);
            } else if op.might_have_effect(EffectKind::Write) {
                last_write = Some(id);
            }
        }
    }

    fn deduplicate(&mut self, id: OpId, is_ordered: bool, is_current: &dyn Fn(Op<'_>) -> bool) {
        let op = self.rewriter.op(id);
        if op.has(Traits::TERMINATOR) || op.regions().any(Region::has_several_blocks) {
            return;
        }
        let hash = hash_of(op, is_ordered);
        match self.known.find(op, hash).filter(|&earlier| is_current(self.rewriter.op(earlier))) {
            Some(earlier) => self.replace(id, earlier, is_ordered),
            None => self.known.insert(id, hash),
        }
    }

    fn replace(&mut self, op: OpId, earlier: OpId, is_ordered: bool) {
        let Self { rewriter, known, .. } = self;
        rewriter.silently().begin_rule(RuleKind::Step, DUPLICATE, op);
        for index in 0..rewriter.op(op).results().len() {
            let old = rewriter.op(op).result(index).id();
            let new = rewriter.op(earlier).result(index).id();
            if is_ordered {
                rewriter.silently().replace_all_uses(old, new);
            } else {
                // In a graph region a user may be known already, and must stay what it was hashed as.
                rewriter
                    .replace_uses_if(old, new, &|used: Use<'_>| known.find(used.op, hash_of(used.op, false)).is_none());
            }
        }
        if rewriter.op(earlier).location() == Location::UNKNOWN {
            let location = rewriter.op(op).location();
            rewriter.silently().set_location(earlier, location);
        }
        if rewriter.op(op).is_unused() {
            rewriter.notify_replaced(op, &rewriter.op(earlier).results().ids());
            self.doomed.push((op, DUPLICATE));
        }
        self.counts[0] += 1;
    }
}
