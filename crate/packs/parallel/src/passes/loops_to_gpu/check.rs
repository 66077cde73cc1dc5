//! Whether a nest of loops can be one launch.

use passlab_core::arith;
use passlab_core::scf::Parallel;
use passlab_interfaces::alias::{Aliases, Origin};
use passlab_ir::{Departure, EffectKind, Op, OrDecline, Value, require};

use super::races::{Accesses, is_racy};
use super::static_limit;
use crate::gpu::{LOOP_MAPPING, LoopMapping, Processor};
use crate::passes::combiner::Combiner;

static RACE: Departure = Departure {
    name: "gpu-racing-nest",
    reference: "mlir-opt has every thread of an inner loop run the ops around it, with no barrier, although they touch the same memory",
};

static PARTIAL_REDUCTION: Departure = Departure {
    name: "gpu-partial-reduction",
    reference: "mlir-opt reduces over the threads of a block, although those are not the iterations of the loop",
};

static INITIAL_VALUE: Departure =
    Departure { name: "gpu-reduction-init", reference: "mlir-opt drops the initial value of a reduction" };

/// The mapping of each dimension, if all have one whose maps take and give one index.
pub(super) fn mappings(parallel: Parallel<'_>) -> Option<Vec<LoopMapping<'static>>> {
    let each = parallel.attr(LOOP_MAPPING)?.as_array()?.iter().map(|&attr| LoopMapping::of(attr));
    let each: Vec<_> = each.collect::<Option<_>>()?;
    let is_unary = each
        .iter()
        .flat_map(|it| [it.map, it.bound])
        .all(|map| (map.dims, map.symbols, map.results.len()) == (1, 0, 1));
    (is_unary && each.len() == parallel.steps().len()).then_some(each)
}

pub(super) fn starts_neutral(parallel: Parallel<'_>) -> bool {
    let init = parallel.inits().at(0);
    let neutral = parallel.reduce_op().region(0).entry().and_then(Combiner::of).and_then(|it| it.neutral(init.ty()));
    neutral.is_some() && neutral == init.constant()
}

fn is_thread(processor: Processor) -> bool {
    matches!(processor, Processor::ThreadX | Processor::ThreadY | Processor::ThreadZ)
}

/// What is known after a walk over the start of a nest.
pub(super) struct Nest<'a> {
    outermost: Op<'a>,
    /// The processors that have a dimension.
    taken: Vec<Processor>,
    /// The loops that have an inner one on processors, each with that one.
    spread: Vec<[Op<'a>; 2]>,
    /// The loops whose result is used, each with whether one thread runs each of its iterations.
    reductions: Vec<(Parallel<'a>, bool)>,
    /// The buffers that were written since the last guard or sequential loop ended.
    written: Vec<Origin<'a>>,
    /// Whether one has ended.
    has_left_scope: bool,
}

impl<'a> Nest<'a> {
    pub fn check(outermost: Parallel<'a>, aliases: &Aliases) -> Option<()> {
        require!(outermost.is_unused(), "a launch has no result to give for the reduction");
        let (taken, spread, reductions, written) = Default::default();
        let mut nest = Self { outermost: outermost.op, taken, spread, reductions, written, has_left_scope: false };
        nest.visit(outermost)?;
        if nest.spread.iter().any(|&[outer, inner]| is_racy(outermost.op, outer, inner, aliases)) {
            return outermost.decline_by(&RACE);
        }
        let threads = nest.taken.iter().filter(|&&processor| is_thread(processor)).count();
        if !nest.reductions.iter().all(|&(parallel, is_on_threads)| is_on_threads && parallel.steps().len() == threads)
        {
            return outermost.decline_by(&PARTIAL_REDUCTION);
        }
        nest.reductions.iter().filter(|it| !starts_neutral(it.0)).for_each(|it| it.0.depart(&INITIAL_VALUE));
        Some(())
    }

    fn is_known_outside(&self, value: Value<'_>) -> bool {
        !value.is_defined_inside(self.outermost) || value.result_of(&arith::Constant).is_some()
    }

    fn visit(&mut self, parallel: Parallel<'a>) -> Option<()> {
        let mappings = mappings(parallel).or_decline("a loop lacks a #gpu.loop_dim_map for each dimension")?;
        let mut opens_scope = false;
        for (dimension, &LoopMapping { processor, .. }) in mappings.iter().enumerate() {
            if processor == Processor::Sequential {
                opens_scope = true;
                continue;
            }
            let [lower, upper, step] = [0, 1, 2].map(|group| parallel.operand_group(group).at(dimension));
            require!(
                self.is_known_outside(lower) && self.is_known_outside(step),
                "a lower bound or a step is computed in the nest"
            );
            opens_scope |= !self.is_known_outside(upper);
            require!(
                self.is_known_outside(upper) || static_limit(upper, 0).is_some(),
                "no constant bounds an upper bound that is computed in the nest"
            );
            require!(!self.taken.contains(&processor), "two dimensions have the same processor");
            self.taken.push(processor);
        }
        self.visit_reduction(parallel, !opens_scope && mappings.iter().all(|mapping| is_thread(mapping.processor)))?;
        for op in parallel.loop_body().ops_before_terminator() {
            match op.cast::<Parallel>() {
                Some(inner) => self.visit_inner(parallel.op, inner)?,
                None => self.visit_op(op)?,
            }
        }
        if opens_scope {
            self.has_left_scope = true;
            self.written.clear();
        }
        Some(())
    }

    fn visit_reduction(&mut self, parallel: Parallel<'a>, is_on_threads: bool) -> Option<()> {
        require!(parallel.results().len() <= 1, "a loop has several reductions");
        let Some(result) = parallel.results().only() else { return Some(()) };
        require!(
            result.ty().is_signless_integer() || result.ty().is_float(),
            "a reduction is not on an integer or a float"
        );
        let reduce = parallel.reduce_op();
        require!(reduce.operand(0).is_defined_inside(self.outermost), "the reduced value is the same throughout");
        let mut used = reduce.region(0).walk().flat_map(Op::operands);
        require!(used.all(|value| value.is_defined_inside(reduce)), "a reduction uses a value from outside");
        self.reductions.extend((!result.is_unused()).then_some((parallel, is_on_threads)));
        Some(())
    }

    fn visit_inner(&mut self, outer: Op<'a>, inner: Parallel<'a>) -> Option<()> {
        if !self.written.is_empty() {
            let touched = Accesses::of(inner.walk());
            let are_apart = |left: Origin<'_>, right: Origin<'_>| {
                let is_new = |origin| matches!(origin, Origin::Allocation(_));
                let is_known = |origin| !matches!(origin, Origin::Unknown(_));
                left != right && is_known(left) && is_known(right) && (is_new(left) || is_new(right))
            };
            let mut all = touched.reads.iter().chain(&touched.writes);
            let is_apart = all.all(|&origin| self.written.iter().all(|&written| are_apart(origin, written)));
            require!(is_apart, "an inner loop may touch what the ops before it write");
        }
        let before = self.taken.len();
        self.visit(inner)?;
        self.spread.extend((self.taken.len() > before).then_some([outer, inner.op]));
        Some(())
    }

    fn visit_op(&mut self, op: Op<'a>) -> Option<()> {
        let is_inert = op.is_effect_free() && op.regions().len() == 0;
        require!(is_inert || !self.has_left_scope, "an op with effects follows an inner loop");
        for effect in op.effects().unwrap_or_default().into_iter().filter(|effect| effect.kind == EffectKind::Write) {
            let origin = Origin::of(effect.on.or_decline("an op writes to unknown memory")?);
            if !self.written.contains(&origin) {
                self.written.push(origin);
            }
        }
        Some(())
    }
}
