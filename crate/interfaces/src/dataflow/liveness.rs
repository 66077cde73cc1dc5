//! Which values can have a say in what the program does.

use passlab_ir::interfaces::{Function, RegionBranch};
use passlab_ir::{Op, Traits, Value};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Constants, Program, ValueKey, leaves_region, value_key};

pub struct LiveValues(FxHashSet<ValueKey>);

impl LiveValues {
    /// Uses in code that never runs do not count.
    pub fn solve(program: &Program<'_>, constants: &Constants) -> Self {
        let mut needs = Needs::default();
        for op in program.root().walk_deep().filter(|op| op.block().is_some_and(|block| constants.can_run(block))) {
            needs.add(program, op);
        }
        let mut live = FxHashSet::default();
        while let Some(value) = needs.always.pop() {
            if live.insert(value) {
                needs.always.extend(needs.if_live.remove(&value).unwrap_or_default());
            }
        }
        Self(live)
    }

    pub fn contains(&self, value: Value<'_>) -> bool {
        self.0.contains(&value_key(value))
    }
}

#[derive(Default)]
struct Needs {
    always: Vec<ValueKey>,
    /// What is live if the key is.
    if_live: FxHashMap<ValueKey, Vec<ValueKey>>,
}

impl Needs {
    fn add<'a>(&mut self, program: &Program<'a>, op: Op<'a>) {
        let mut is_passed_on = vec![false; op.operands().len()];
        let mut counters = Vec::new();
        if !crosses_fixed_signature(program, op) {
            for transfer in program.transfers(op, &vec![None; op.operands().len()]) {
                if transfer.block.is_some() && op.interface::<RegionBranch>().is_some() {
                    counters.extend(transfer.unfed().map(value_key));
                }
                for (index, input) in transfer.operands.zip(transfer.inputs) {
                    is_passed_on[index] = true;
                    self.if_live.entry(value_key(input)).or_default().push(value_key(op.operand(index)));
                }
            }
        }
        let own = op.operands().zip(is_passed_on).filter(|(_, passed)| !passed).map(|(operand, _)| value_key(operand));
        let own: Vec<_> = own.chain(counters).collect();
        if own.is_empty() {
            return;
        }
        // What steers the regions of an op matters only if that op does.
        let steered = op.parent_op().filter(|parent| leaves_region(op) && parent.interface::<RegionBranch>().is_some());
        let op = steered.unwrap_or(op);
        let stays = if op.interface::<RegionBranch>().is_some() { !op.is_effect_free() } else { !op.is_removable() };
        if stays {
            return self.always.extend(own);
        }
        op.results().for_each(|result| self.if_live.entry(value_key(result)).or_default().extend(&own));
    }
}

/// Whether the op calls, or returns from, a function that has unknown callers too.
fn crosses_fixed_signature(program: &Program<'_>, op: Op<'_>) -> bool {
    let returns = leaves_region(op) && op.has(Traits::RETURN_LIKE);
    let left = op.parent_op().filter(|parent| returns && parent.interface::<Function>().is_some());
    let is_open = |function: Op<'_>| !program.is_closed(function);
    program.callee(op).is_some_and(is_open) || left.is_some_and(is_open)
}
