//! Deciding what goes, before anything changes.

use passlab_ir::interfaces::{Branch, Call, Function, RegionBranch};
use passlab_ir::{Block, BlockId, BodyId, Op, OpId, OpRef, Region, Traits, Values};
use rustc_hash::FxHashMap;

use passlab_interfaces::dataflow::{LiveValues, Program};

/// One flag for each argument, result or operand, set where it is dead.
pub type Flags = Vec<bool>;

/// What goes from one body.
#[derive(Default)]
pub struct Plan {
    /// The dead arguments and results, if the root is a function whose signature can change.
    pub signature: Option<(Flags, Flags)>,
    /// Calls of such functions, with the same flags.
    pub calls: Vec<(OpId, Flags, Flags)>,
    pub block_arguments: Vec<(BlockId, Flags)>,
    /// Operands that pass into or out of a region, and are dead or go only to dead values.
    pub unneeded_operands: Vec<(OpId, Flags)>,
    pub ops: Vec<OpId>,
}

pub fn plan(program: &Program<'_>, live: &LiveValues) -> FxHashMap<BodyId, Plan> {
    let mut planner = Planner { program, live, plans: FxHashMap::default(), never_reached: FxHashMap::default() };
    program.root().walk_deep().for_each(|op| planner.op(op));
    planner.plans
}

struct Planner<'p, 'a> {
    program: &'p Program<'a>,
    live: &'p LiveValues,
    plans: FxHashMap<BodyId, Plan>,
    /// By branch, since each of a switch's many edges asks.
    never_reached: FxHashMap<OpRef, bool>,
}

impl Planner<'_, '_> {
    fn plan_of(&mut self, op: Op<'_>) -> &mut Plan {
        self.plans.entry(op.body().id()).or_default()
    }

    fn dead(&self, values: Values<'_>) -> Flags {
        values.map(|value| !self.live.contains(value)).collect()
    }

    fn op(&mut self, op: Op<'_>) {
        for block in op.regions().flat_map(Region::blocks).filter(|block| !block.is_entry()) {
            self.block(block, op.contents());
        }
        let is_unneeded = op.block().is_some() && op.is_effect_free() && !self.dead(op.results()).contains(&false);
        let goes = if let Some(function) = op.interface::<Function>() {
            return self.function(op, function);
        } else if let Some(branch) = op.interface::<RegionBranch>() {
            self.region_branch(op, branch);
            is_unneeded
        } else if let Some(branch) = op.interface::<Branch>() {
            self.is_never_reached(op, branch)
        } else if op.has(Traits::TERMINATOR) || op.interface::<Call>().is_some() {
            false
        } else {
            // An op with an effect has a dead operand only where it never runs.
            (is_unneeded && !op.has(Traits::SYMBOL)) || self.dead(op.operands()).contains(&true)
        };
        if goes {
            self.plan_of(op).ops.push(op.id());
        }
    }

    /// What steers a branch is dead only where the branch never runs.
    fn is_never_reached(&mut self, op: Op<'_>, branch: &Branch) -> bool {
        if let Some(&known) = self.never_reached.get(&op.reference()) {
            return known;
        }
        let mut is_dead = self.dead(op.operands());
        (0..op.successors().len()).for_each(|index| is_dead[(branch.forwarded)(op, index)].fill(false));
        *self.never_reached.entry(op.reference()).or_insert(is_dead.contains(&true))
    }

    fn function(&mut self, op: Op<'_>, function: &Function) {
        let Some(entry) = op.region(0).entry().filter(|_| self.program.is_closed(op)) else { return };
        let callers = self.program.callers(op);
        let is_dead = |index| callers.iter().all(|call| !self.live.contains(call.result(index)));
        let results: Flags = (0..(function.signature)(op).1.len()).map(is_dead).collect();
        let arguments = self.dead(entry.arguments());
        for &call in callers {
            self.plan_of(call).calls.push((call.id(), arguments.clone(), results.clone()));
        }
        self.plan_of(op.contents()).signature = Some((arguments, results));
    }

    fn region_branch(&mut self, op: Op<'_>, branch: &RegionBranch) {
        // An operand can go to several places, and is needed if any of them is live.
        let mut sources = indexmap::IndexMap::<OpId, Vec<Option<bool>>>::new();
        for edge in branch.edges(op) {
            let flags = sources.entry(edge.source.id()).or_insert_with(|| vec![None; edge.source.operands().len()]);
            for (index, is_dead) in edge.operands.zip(self.dead(edge.inputs)) {
                let is_dead = is_dead || !self.live.contains(edge.source.operand(index));
                flags[index] = Some(flags[index].unwrap_or(true) && is_dead);
            }
        }
        let flags =
            |(source, flags): (OpId, Vec<_>)| (source, flags.into_iter().map(Option::unwrap_or_default).collect());
        self.plan_of(op).unneeded_operands.extend(sources.into_iter().map(flags));
    }

    /// A dead argument goes once some branch would be left passing a dead value to it.
    fn block(&mut self, block: Block<'_>, owner: Op<'_>) {
        let mut is_passed_dead = vec![false; block.arguments().len()];
        for edge in block.uses() {
            let Some(branch) = edge.op.interface::<Branch>().filter(|it| (it.produced)(edge.op, edge.index) == 0)
            else {
                return;
            };
            if !self.is_never_reached(edge.op, branch) {
                let passed = self.dead(branch.operands_for(edge.op, edge.index));
                is_passed_dead.iter_mut().zip(passed).for_each(|(flag, is_dead)| *flag |= is_dead);
            }
        }
        let flags = self.dead(block.arguments()).into_iter().zip(is_passed_dead).map(|(a, b)| a && b).collect();
        self.plan_of(owner).block_arguments.push((block.id(), flags));
    }
}
