//! Software pipelining of a `scf.for` with constant bounds.
//!
//! Each op gets a stage from the latencies of the ops that it waits for. In step `t`, an op of stage `s` does its work
//! for iteration `t - s`. The first and the last steps, in which only some stages have work, are spelled out around a
//! loop over the others. That loop carries each value from the step that computes it to the last that needs it.

use passlab_core::arith::{self, IntPredicate, binary, int_constant};
use passlab_core::scf::{self, For};
use passlab_interfaces::alias::Aliases;
use passlab_ir::{
    Departure, Mapping, Op, OpId, OrDecline, Position, Rewriter, Type, Value, ValueId, ValueIds, decline, require,
};
use rustc_hash::FxHashMap;

use super::unroll::constant_range;
use crate::passes::affine::analysis::skewing_reorders;
use crate::passes::counted::Counted;

/// The most ops that the steps around the loop may have.
const MOST_OPS: i64 = 1 << 20;

static REORDERING: Departure = Departure {
    name: "pipeline-dependence",
    reference: "mlir-opt pipelines the loop, which is wrong when an access overtakes one to the same memory",
};

/// When an op of the body runs: in which stage, and at which place within a step.
#[derive(Clone, Copy)]
struct Slot {
    stage: i64,
    place: usize,
}

struct Schedule {
    order: Vec<OpId>,
    slots: FxHashMap<OpId, Slot>,
    last_stage: i64,
}

impl Schedule {
    /// Starts each op as early as its operands allow. A step lasts `interval` cycles.
    fn new(op: For<'_>, trips: i64, interval: i64, latency: &dyn Fn(Op<'_>) -> i64) -> Self {
        let mut cycles = FxHashMap::<OpId, i64>::default();
        let mut order: Vec<_> = op.loop_body().ops_before_terminator().map(Op::id).collect();
        for inner in op.loop_body().ops_before_terminator() {
            let ready =
                |maker: Op<'_>| cycles.get(&maker.id()).unwrap_or(&0).saturating_add(latency(maker).min(trips - 1));
            let cycle = inner.operands().filter_map(Value::defining_op).map(ready).max().unwrap_or(0);
            cycles.insert(inner.id(), cycle);
        }
        order.sort_by_key(|op| cycles[op] % interval);
        let slots: FxHashMap<_, _> =
            order.iter().enumerate().map(|(place, &op)| (op, Slot { stage: cycles[&op] / interval, place })).collect();
        Self { order, last_stage: slots.values().map(|slot| slot.stage).max().unwrap_or(0), slots }
    }

    /// For a result in the body or a carried value, when it is computed, and how many iterations earlier.
    fn source(&self, op: For<'_>, value: Value<'_>) -> Option<(Slot, i64)> {
        let is_carried = value.argument_of() == Some(op.loop_body()) && value.index() > 0;
        let result = if is_carried { op.yield_op().operand(value.index() - 1) } else { value };
        Some((*self.slots.get(&result.defining_op()?.id())?, is_carried.into()))
    }

    /// What the loop over the steps carries: values, each with how many steps ago its iteration began.
    fn registers(&self, op: For<'_>) -> Option<Vec<(ValueId, i64)>> {
        let carried = op.carried().map(|value| Some((value.id(), self.source(op, value)?.0.stage)));
        let mut registers: Vec<_> =
            carried.collect::<Option<_>>().or_decline("the loop yields a value that it does not compute")?;
        let mut lives = Vec::new();
        let mut last_uses = FxHashMap::<ValueId, i64>::default();
        for user in &self.order {
            let slot = self.slots[user];
            for value in op.body().op(*user).walk().flat_map(Op::operands) {
                let Some((made, distance)) = self.source(op, value) else { continue };
                require!(
                    (made.stage - distance, made.place) < (slot.stage, slot.place),
                    "a value would be needed too early"
                );
                if slot.stage > made.stage {
                    let last = last_uses.entry(value.id()).or_insert_with(|| {
                        lives.push((value.id(), made.stage));
                        slot.stage
                    });
                    *last = slot.stage.max(*last);
                }
            }
        }
        for (value, born) in lives {
            registers.extend((born + 1..=last_uses[&value]).rev().map(|age| (value, age)));
        }
        Some(registers)
    }
}

/// The copy of each value of the body in some iterations.
struct Instances {
    known: FxHashMap<(ValueId, i64), ValueId>,
    /// What the body yields for each value that it carries.
    yielded: FxHashMap<ValueId, ValueId>,
}

impl Instances {
    fn get(&self, value: ValueId, iteration: i64) -> ValueId {
        let earlier = || self.known.get(&(*self.yielded.get(&value)?, iteration - 1));
        *self.known.get(&(value, iteration)).or_else(earlier).unwrap_or(&value)
    }

    /// Forgets all but the registers at the start of step zero.
    fn restart(&mut self, registers: &[(ValueId, i64)], values: &[ValueId]) {
        self.known = registers.iter().zip(values).map(|(&(value, age), &copy)| ((value, -age), copy)).collect();
    }

    fn at_start_of(&self, step: i64, registers: &[(ValueId, i64)]) -> ValueIds {
        registers.iter().map(|&(value, age)| self.get(value, step - age)).collect()
    }

    fn run(&mut self, rewriter: &mut Rewriter<'_>, op: OpId, iteration: i64) -> OpId {
        let used = rewriter.op(op).walk().flat_map(Op::operands).map(Value::id);
        let values = used.map(|value| (value, self.get(value, iteration))).filter(|(old, new)| old != new).collect();
        let copy = rewriter.clone_op(op, &mut Mapping { values, ..Mapping::default() });
        let results = rewriter.op(op).results().zip(rewriter.op(copy).results());
        self.known.extend(results.map(|(old, new)| ((old.id(), iteration), new.id())));
        copy
    }
}

/// Replaces a loop by its pipelined form, and gives the loop of that.
pub fn pipeline(
    rewriter: &mut Rewriter<'_>,
    op: OpId,
    interval: i64,
    latency: &dyn Fn(Op<'_>) -> i64,
    aliases: &Aliases,
) -> Option<OpId> {
    let view = rewriter.view::<For>(op);
    let (first, by, trips) =
        constant_range(view).filter(|_| !view.is_unsigned()).or_decline("the range is not constant")?;
    require!(interval > 0 && trips > 0, "the loop or its steps are empty");
    let schedule = Schedule::new(
        view,
        trips.saturating_mul(by).min(view.upper_bound().constant_i64()? - first),
        interval,
        latency,
    );
    let depth = schedule.last_stage;
    require!(!schedule.order.is_empty() && depth <= trips, "the loop has too few iterations");
    require!(depth.saturating_mul(view.walk().count() as i64) <= MOST_OPS, "the loop would grow too large");
    let registers = schedule.registers(view)?;
    let slot = |op: Op<'_>| (schedule.slots[&op.id()].stage, schedule.slots[&op.id()].place);
    if skewing_reorders(Counted { op: *view }, by, &slot, aliases) {
        view.depart_by_keeping(&REORDERING);
        return decline("an access could overtake an earlier one");
    }
    let [lower, upper, step] = [0, 1, 2].map(|at| view.operand(at).id());
    let (counter, ty, yielded) = (view.induction_variable().id(), view.step().ty(), view.yield_op().operands().ids());
    let mut copies = Instances {
        known: view.carried().zip(view.inits()).map(|(carried, init)| ((carried.id(), 0), init.id())).collect(),
        yielded: view.carried().ids().into_iter().zip(yielded).collect(),
    };
    let stages = || schedule.order.iter().map(|op| (*op, schedule.slots[op].stage));
    let moved = |rewriter: &mut Rewriter<'_>, def, from, steps| {
        let steps = int_constant(rewriter, ty, steps);
        let distance = binary(rewriter, &arith::MulI, step, steps);
        binary(rewriter, def, from, distance)
    };

    rewriter.at(op);
    for now in 0..depth {
        copies.known.insert((counter, now), moved(rewriter, &arith::AddI, lower, now));
        for (inner, stage) in stages().filter(|&(_, stage)| stage <= now) {
            copies.run(rewriter, inner, now - stage);
        }
    }

    let end = moved(rewriter, &arith::SubI, upper, depth);
    let (kernel, block) = scf::build_for(rewriter, [lower, end, step], &copies.at_start_of(depth, &registers));
    let arguments = rewriter.block(block).arguments().ids();
    copies.restart(&registers, &arguments[1..]);
    for (inner, stage) in stages() {
        let copy = copies.run(rewriter.go_to(Position::End(block)), inner, -stage);
        for (user, index) in rewriter
            .value(counter)
            .uses()
            .filter(|it| rewriter.op(copy).is_ancestor_of(it.op))
            .map(|it| (it.op.id(), it.index))
            .collect::<Vec<_>>()
        {
            let own = moved(rewriter.go_to(Position::Before(copy)), &arith::AddI, arguments[0], depth - stage);
            rewriter.set_operand(user, index, own);
        }
    }
    scf::build_yield(rewriter, block, &copies.at_start_of(1, &registers));

    copies.restart(&registers, &rewriter.op(kernel).results().ids());
    let counters = last_counters(rewriter.at(op), [lower, upper, step], ty, depth);
    copies.known.extend((-depth..0).map(|iteration| (counter, iteration)).zip(counters));
    for now in 0..depth {
        for (inner, stage) in stages().filter(|&(_, stage)| stage > now) {
            copies.run(rewriter, inner, now - stage);
        }
    }
    let results: ValueIds = rewriter.view::<For>(op).carried().map(|carried| copies.get(carried.id(), 0)).collect();
    rewriter.replace_op(op, &results);
    Some(kernel)
}

/// The counter in each of the last `count` iterations.
fn last_counters(rewriter: &mut Rewriter<'_>, [lower, upper, step]: [ValueId; 3], ty: Type, count: i64) -> ValueIds {
    let [zero, one] = [0, 1].map(|number| int_constant(rewriter, ty, number));
    let descends = arith::cmpi(rewriter, IntPredicate::Slt, step, zero);
    let minus_one = int_constant(rewriter, ty, -1);
    let inward = arith::select(rewriter, descends, one, minus_one);
    let mut trips = upper;
    for (def, operand) in [(&arith::SubI, lower), (&arith::AddI, step), (&arith::AddI, inward), (&arith::DivSI, step)] {
        trips = binary(rewriter, def, trips, operand);
    }
    let spelled_out = int_constant(rewriter, ty, count);
    let iteration = binary(rewriter, &arith::SubI, trips, spelled_out);
    let mut iteration = binary(rewriter, &arith::MaxSI, zero, iteration);
    let next = |_| {
        let distance = binary(rewriter, &arith::MulI, step, iteration);
        let counter = binary(rewriter, &arith::AddI, lower, distance);
        iteration = binary(rewriter, &arith::AddI, iteration, one);
        counter
    };
    (0..count).map(next).collect()
}
