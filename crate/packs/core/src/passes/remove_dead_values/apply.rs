//! Carrying out a plan. Whatever still uses a value that goes gets poison instead, so the IR stays valid.

use std::cell::LazyCell;

use passlab_interfaces::undefined::Undefined;
use passlab_ir::interfaces::{ARGUMENT_ATTRIBUTES, Call, Function, RESULT_ATTRIBUTES};
use passlab_ir::{
    Attr, BlockId, Body, Departure, Dominance, Op, OpId, OpState, Position, Rewriter, RuleKind, Traits, ValueId,
};
use passlab_rewrite::{erase_block_arguments, erase_unreachable_blocks};

use super::plan::{Flags, Plan};
use crate::bodies::Counts;

static DEAD_VALUE_IN_USE: Departure = Departure {
    name: "dead-value-in-use",
    reference: "mlir-opt erases a value that is still used, and so crashes or makes invalid IR",
};

static DEAD_BRANCH: Departure = Departure {
    name: "dead-branch",
    reference: "mlir-opt leaves the blocks behind a branch that never runs with no predecessor, where it cannot \
                lower them",
};

/// Counts the ops erased, and the arguments and results removed.
pub fn apply(body: &mut Body, plan: &Plan, undefined: &'static Undefined) -> Counts {
    let root = body.root().id();
    let mut editor = Editor { rewriter: Rewriter::new(body), undefined, poisons: Vec::new(), removed: 0 };
    editor.begin("remove dead arguments and results", root);
    for (op, flags) in &plan.unneeded_operands {
        for index in flagged(flags) {
            editor.rewriter.at(*op);
            let poison = editor.poison_like(editor.rewriter.op(*op).operand(index).id());
            editor.rewriter.set_operand(*op, index, poison);
        }
    }
    editor.remove_arguments(&plan.block_arguments);
    if let Some((arguments, results)) = &plan.signature {
        editor.shrink_function(root, arguments, results);
    }
    plan.calls.iter().for_each(|(call, arguments, results)| editor.shrink_call(*call, arguments, results));
    let cuts_off_blocks = has_reachable_branch(&editor.rewriter, &plan.ops);
    plan.ops.iter().rev().for_each(|&op| editor.erase(op));
    if cuts_off_blocks {
        for region in editor.rewriter.op(root).region_ids() {
            if erase_unreachable_blocks(&mut editor.rewriter, region) {
                editor.rewriter.op(root).depart(&DEAD_BRANCH);
            }
        }
    }
    for poison in std::mem::take(&mut editor.poisons) {
        if editor.rewriter.op(poison).is_unused() && !editor.rewriter.op(poison).is_erased() {
            editor.rewriter.erase_op(poison);
        }
    }
    [plan.ops.len(), editor.removed]
}

/// Whether one of the ops is a branch that a path of other branches leads to.
fn has_reachable_branch(body: &Body, ops: &[OpId]) -> bool {
    let branches = ops.iter().map(|&op| body.op(op)).filter(|op| op.successors().len() > 0);
    let dominance = LazyCell::new(|| Dominance::new(body));
    branches.filter_map(Op::block).any(|block| !block.is_entry() && dominance.is_reachable(block))
}

fn flagged(flags: &[bool]) -> impl Iterator<Item = usize> {
    flags.iter().enumerate().filter(|(_, flag)| **flag).map(|(index, _)| index)
}

fn without<T: Copy>(items: &[T], flags: &[bool]) -> Vec<T> {
    items.iter().enumerate().filter(|(index, _)| flags.get(*index) != Some(&true)).map(|(_, &item)| item).collect()
}

struct Editor<'a> {
    rewriter: Rewriter<'a>,
    undefined: &'static Undefined,
    poisons: Vec<OpId>,
    removed: usize,
}

impl Editor<'_> {
    fn begin(&mut self, step: &'static str, op: OpId) {
        self.rewriter.locate_at(op).silently().begin_rule(RuleKind::Step, step, op);
    }

    fn poison_like(&mut self, value: ValueId) -> ValueId {
        let ty = self.rewriter.value(value).ty();
        let poison = self.rewriter.build(self.undefined.value).result(ty).finish();
        self.poisons.push(poison);
        self.rewriter.op(poison).result(0).id()
    }

    fn retire(&mut self, value: ValueId) {
        if !self.rewriter.value(value).is_unused() {
            let poison = self.poison_like(value);
            self.rewriter.replace_all_uses(value, poison);
            self.rewriter.value(poison).defining_op().inspect(|op| op.depart_by_keeping(&DEAD_VALUE_IN_USE));
        }
    }

    fn remove_arguments(&mut self, unwanted: &[(BlockId, Flags)]) {
        for (block, flags) in unwanted {
            self.rewriter.go_to(Position::Start(*block));
            for index in flagged(flags) {
                self.retire(self.rewriter.block(*block).argument(index).id());
                self.removed += 1;
            }
        }
        erase_block_arguments(self.rewriter.silently(), unwanted);
    }

    fn shrink_function(&mut self, id: OpId, arguments: &[bool], results: &[bool]) {
        let op = self.rewriter.op(id);
        let (Some(function), Some(entry)) = (op.interface::<Function>(), op.region(0).entry()) else { return };
        let exits = op.region(0).blocks().filter_map(|block| block.last_op());
        let exits: Vec<_> = exits.filter(|last| last.has(Traits::RETURN_LIKE)).map(Op::id).collect();
        let entry = entry.id();
        let (inputs, outputs) = (function.signature)(op);
        for exit in exits.into_iter().filter(|_| results.contains(&true)) {
            self.rewriter.set_operands(exit, &without(&self.rewriter.op(exit).operands().ids(), results));
        }
        self.removed += flagged(results).count();
        self.remove_arguments(&[(entry, arguments.to_vec())]);
        (function.set_signature)(
            self.rewriter.silently(),
            id,
            &without(&inputs, arguments),
            &without(&outputs, results),
        );
        self.shrink_attributes(id, arguments, results);
    }

    fn shrink_attributes(&mut self, op: OpId, arguments: &[bool], results: &[bool]) {
        for (name, flags) in [(ARGUMENT_ATTRIBUTES, arguments), (RESULT_ATTRIBUTES, results)] {
            if let Some(all) =
                self.rewriter.op(op).attr(name).and_then(Attr::as_array).filter(|_| flags.contains(&true))
            {
                let kept = without(all, flags);
                let says_something = kept.iter().any(|entries| entries.as_dictionary() != Some(&[]));
                self.rewriter.set_attr(op, name, says_something.then(|| Attr::array(&kept)));
            }
        }
    }

    fn shrink_call(&mut self, id: OpId, arguments: &[bool], results: &[bool]) {
        let op = self.rewriter.op(id);
        let Some(call) = op.interface::<Call>().filter(|_| arguments.contains(&true) || results.contains(&true)) else {
            return;
        };
        let passed = (call.arguments)(op);
        let old_results = op.results().ids();
        let mut state = OpState::like(op);
        state.operands = without(&state.operands, &[&vec![false; passed.start], arguments].concat()).into();
        state.result_types = without(&state.result_types, results).into();
        if let Some(mut sizes) = op.operand_segments().map(<[i64]>::to_vec) {
            let holds_arguments = |&group: &usize| op.operand_group_range(group).contains(&passed.start);
            (0..sizes.len()).find(holds_arguments).inspect(|&group| sizes[group] -= flagged(arguments).count() as i64);
            state.set_operand_segments(&sizes);
        }
        self.begin("remove dead arguments and results", id);
        let new = self.rewriter.at(id).create(state);
        self.shrink_attributes(new, arguments, results);
        for (old, new) in without(&old_results, results).into_iter().zip(self.rewriter.op(new).results().ids()) {
            self.rewriter.replace_all_uses(old, new);
        }
        self.erase(id);
    }

    fn erase(&mut self, op: OpId) {
        if self.rewriter.op(op).is_erased() {
            return;
        }
        self.begin("erase dead op", op);
        self.rewriter.at(op);
        self.rewriter.op(op).results().ids().into_iter().for_each(|result| self.retire(result));
        if self.rewriter.op(op).has(Traits::TERMINATOR) {
            self.rewriter.build(self.undefined.terminator).finish();
        }
        self.rewriter.erase_op(op);
    }
}
