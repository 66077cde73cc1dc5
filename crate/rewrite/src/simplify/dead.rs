//! Erases the ops and block arguments that nothing with an effect depends on, even where they feed each other.

use passlab_ir::interfaces::Branch;
use passlab_ir::{Block, Op, OpId, Region, RegionId, Rewriter, RuleKind, Value};

use super::{begin_step, control_flow_graphs, erase_block_arguments};

pub(super) fn erase_dead_code(rewriter: &mut Rewriter<'_>, region: RegionId) -> bool {
    let (ops, live) = Liveness::of(rewriter.region(region));
    let dead: Vec<_> = ops.into_iter().rev().filter(|op| live.ops[op.index()] == State::Dead).collect();
    let live_arguments = live.arguments;
    let mut changed = !dead.is_empty();
    for graph in control_flow_graphs(rewriter, region) {
        let flags = |block: Block<'_>| block.arguments().map(|it| !live_arguments[it.id().index()]).collect();
        let unwanted: Vec<_> = rewriter.region(graph).blocks().skip(1).map(|it| (it.id(), flags(it))).collect();
        begin_step(rewriter, "erase dead block arguments", graph);
        changed |= erase_block_arguments(rewriter.silently(), &unwanted);
    }
    for op in dead {
        if !rewriter.op(op).is_erased() {
            rewriter.silently().begin_rule(RuleKind::Step, "erase dead op", op);
            rewriter.erase_op(op);
        }
    }
    changed
}

#[derive(Clone, Copy, PartialEq)]
enum State {
    /// The sweep from the end has not come to it.
    Ahead,
    /// Likewise, and something live uses it.
    Needed,
    Dead,
    Live,
}

struct Liveness<'a> {
    ops: Vec<State>,
    arguments: Vec<bool>,
    /// Values that something live uses and that the sweep will not come to, whose own needs are still to be marked.
    pending: Vec<Value<'a>>,
}

impl<'a> Liveness<'a> {
    /// The region's ops in source order, and what is live.
    fn of(region: Region<'a>) -> (Vec<OpId>, Self) {
        let body = region.body();
        let ops = vec![State::Ahead; body.op_capacity()];
        let arguments = vec![false; body.value_capacity()];
        let mut live = Self { ops, arguments, pending: Vec::new() };
        let mut ops = Vec::with_capacity(live.ops.len());
        region.walk().for_each(|op| ops.push(op.id()));
        // From the end, most ops' users have had their turn, and memory is read in order.
        for &id in ops.iter().rev() {
            let was_needed = std::mem::replace(&mut live.ops[id.index()], State::Dead) == State::Needed;
            if was_needed || !body.op(id).is_removable() {
                live.mark_op(body.op(id));
                live.propagate();
            }
        }
        (ops, live)
    }

    #[inline]
    fn propagate(&mut self) {
        while let Some(value) = self.pending.pop() {
            match (value.defining_op(), value.argument_of()) {
                (Some(op), _) if self.ops[op.id().index()] == State::Dead => self.mark_op(op),
                (Some(_), _) => self.need(value),
                (_, Some(block)) => self.mark_argument(value, block),
                _ => {}
            }
        }
    }

    #[inline]
    fn need(&mut self, value: Value<'a>) {
        match value.defining_op().map(|op| &mut self.ops[op.id().index()]) {
            Some(state @ State::Ahead) => *state = State::Needed,
            Some(State::Needed | State::Live) => {}
            Some(State::Dead) | None => self.pending.push(value),
        }
    }

    #[inline]
    fn mark_op(&mut self, op: Op<'a>) {
        self.ops[op.id().index()] = State::Live;
        if op.successors().len() == 0 {
            op.operands().for_each(|operand| self.need(operand))
        } else {
            self.mark_branch(op)
        }
    }

    fn mark_branch(&mut self, op: Op<'a>) {
        let Some(branch) = op.interface::<Branch>() else {
            // As in mlir-opt, an unregistered op does not count as passing values to its successors.
            let arguments = op.successors().filter(|_| op.def().is_registered()).flat_map(Block::arguments);
            return self.pending.extend(op.operands().chain(arguments));
        };
        // An operand that is only passed on is as live as the argument that takes it.
        let mut is_own = vec![true; op.operands().len()];
        for (successor, block) in op.successors().enumerate() {
            is_own[(branch.forwarded)(op, successor)].fill(false);
            self.pending.extend(block.arguments().take((branch.produced)(op, successor)));
        }
        self.pending.extend(op.operands().zip(is_own).filter_map(|(value, is_own)| is_own.then_some(value)));
    }

    fn mark_argument(&mut self, argument: Value<'a>, block: Block<'a>) {
        if std::mem::replace(&mut self.arguments[argument.id().index()], true) {
            return;
        }
        self.pending.extend(block.uses().filter_map(|edge| {
            let branch = edge.op.interface::<Branch>()?;
            let position = argument.index().checked_sub((branch.produced)(edge.op, edge.index))?;
            branch.operands_for(edge.op, edge.index).get(position)
        }));
    }
}
