//! `convert-parallel-loops-to-gpu`: a nest of mapped `scf.parallel` loops becomes one `gpu.launch`.
//!
//! A dimension on a processor takes its induction variable from that one's id, and gives the launch a size. Where its
//! upper bound is known only inside the nest, the size comes from a constant that bounds it, and a test guards the body.
//! A sequential dimension becomes an `scf.for`.

mod check;
mod races;

use passlab_core::arith::{self, IntPredicate, MinSI, MulI, cmpi, index_constant};
use passlab_core::bodies::for_each_body;
use passlab_core::scf::{Parallel, build_for, build_if, build_yield};
use passlab_interfaces::alias::{Aliases, ArgumentAliases, CallAliases};
use passlab_ir::{
    AffineExpr, AffineMap, Attr, Body, Mapping, OPERAND_SEGMENT_SIZES, Op, OpId, Position, Rewriter, RuleKind, Value,
    ValueId,
};
use passlab_loops::affine::{Min, ValueMap};
use passlab_pass::{Pass, PassContext, PassResult, pass};

use self::check::{Nest, mappings, starts_neutral};
use super::combiner;
use super::map_loops::outermost_loops;
use crate::gpu::{AllReduce, LOOP_MAPPING, LoopMapping, Processor, Yield, build_launch};

pass! {
    /// Turns nests of `scf.parallel` loops that have a `mapping` into `gpu.launch` ops.
    pub struct ConvertParallelLoopToGpuPass: "convert-parallel-loops-to-gpu" {}
    counters: [("num-launches", "Nests that became a launch")],
}

const RULE: &str = "ParallelToGpuLaunchLowering";

impl Pass for ConvertParallelLoopToGpuPass {
    fn run(&self, cx: &mut PassContext) -> PassResult {
        let calls = cx.ancestors().next().is_none().then(|| CallAliases::of(cx.op()));
        let [launches, _] = for_each_body(cx, &|body| {
            let mut loops = outermost_loops(body.root());
            loops.retain(|&op| body.op(op).attr(LOOP_MAPPING).is_some());
            let arguments = match &calls {
                Some(calls) => calls.of_function(body.root()),
                None => ArgumentAliases::unknown(body.root()),
            };
            let aliases = Aliases::new(arguments);
            loops.retain(|&op| {
                body.begin_rule(RuleKind::Pattern, RULE, op);
                let fits = Nest::check(body.view(op), &aliases).is_some();
                if !fits {
                    body.decline_rule();
                }
                fits
            });
            loops.iter().for_each(|&op| convert(body, op));
            [loops.len(), 0]
        });
        cx.count("num-launches", launches);
        Ok(())
    }
}

fn convert(body: &mut Body, nest: OpId) {
    body.begin_rule(RuleKind::Pattern, RULE, nest);
    let mut rewriter = Rewriter::new(body);
    let one = index_constant(rewriter.at(nest), 1);
    let (launch, entry) = build_launch(&mut rewriter, [one; 6]);
    // mlir-opt leaves this mark of its own on the launch.
    rewriter.set_attr(launch, "SCFToGPU_visited", Some(Attr::UNIT));
    let end = rewriter.block(entry).op_ids()[0];
    rewriter.go_to(Position::Before(end));
    Lowering { rewriter: &mut rewriter, launch, nest }.lower(nest);
    rewriter.erase_op(nest);
}

struct Lowering<'r, 'a> {
    rewriter: &'r mut Rewriter<'a>,
    launch: OpId,
    nest: OpId,
}

impl Lowering<'_, '_> {
    /// Moves the work of a loop to the rewriter's position, which is where it was afterwards.
    fn lower(&mut self, op: OpId) {
        let around = self.rewriter.position();
        let parallel = self.rewriter.view::<Parallel>(op);
        let [lowers, uppers, steps] = [0, 1, 2].map(|group| parallel.operand_group(group).ids());
        let variables = parallel.loop_body().arguments().ids();
        let work: Vec<_> = parallel.loop_body().ops_before_terminator().map(Op::id).collect();
        let attributes = parallel.attributes_except(&[LOOP_MAPPING, OPERAND_SEGMENT_SIZES]);
        let mappings = mappings(parallel).unwrap_or_default();
        self.rewriter.locate_at(op);
        for (dimension, mapping) in mappings.into_iter().enumerate() {
            let range = [lowers[dimension], uppers[dimension], steps[dimension]];
            let variable = match mapping.processor {
                Processor::Sequential => self.enter_loop(range),
                _ => self.spread(mapping, range),
            };
            self.rewriter.replace_all_uses(variables[dimension], variable);
        }
        attributes.into_iter().for_each(|entry| self.rewriter.set_attr(self.launch, &entry.name, Some(entry.value)));
        for inner in work {
            match self.rewriter.op(inner).is(&Parallel) {
                true => self.lower(inner),
                false => self.rewriter.move_op(inner, self.rewriter.position()),
            }
        }
        if !self.rewriter.op(op).results().is_empty() {
            self.reduce(op);
        }
        self.rewriter.go_to(around);
    }

    fn enter_loop(&mut self, range: [ValueId; 3]) -> ValueId {
        let (_, block) = build_for(self.rewriter, range, &[]);
        let end = build_yield(self.rewriter, block, &[]);
        self.rewriter.go_to(Position::Before(end));
        self.rewriter.block(block).argument(0).id()
    }

    /// Sizes one axis of the launch, and gives the induction variable that a place on it stands for.
    fn spread(&mut self, mapping: LoopMapping<'_>, [lower, upper, step]: [ValueId; 3]) -> ValueId {
        let axis = mapping.processor as usize;
        let input = AffineExpr::dim(0);
        let [first, second] = [0, 1].map(AffineExpr::symbol);
        let id = self.rewriter.op(self.launch).region(0).entry().expect("a launch has its block").argument(axis).id();
        let from_id = AffineMap::new(1, 2, vec![input.clone() * first.clone() + second.clone()]);
        let operands = [id, self.here(step), self.here(lower)];
        let variable = ValueMap::new(mapping.map.compose(&from_id), &operands).apply(self.rewriter);

        let inside = self.rewriter.position();
        self.rewriter.go_to(Position::Before(self.launch));
        let is_exact = !self.is_inner(upper) || self.rewriter.value(upper).result_of(&arith::Constant).is_some();
        let limit = if is_exact { upper } else { self.build_limit(upper) };
        let trips = AffineMap::new(1, 2, vec![(input - first).ceil_div(second)]);
        let operands = [limit, lower, step].map(|value| self.here(value));
        let size = ValueMap::new(mapping.bound.compose(&trips), &operands).apply(self.rewriter);
        self.rewriter.set_operand(self.launch, axis, size);
        self.rewriter.go_to(inside);
        if !is_exact {
            let is_within = cmpi(self.rewriter, IntPredicate::Slt, variable, upper);
            let (_, block, _) = build_if(self.rewriter, is_within, &[], false);
            let end = build_yield(self.rewriter, block, &[]);
            self.rewriter.go_to(Position::Before(end));
        }
        variable
    }

    fn is_inner(&self, value: ValueId) -> bool {
        [self.launch, self.nest]
            .into_iter()
            .any(|op| self.rewriter.value(value).is_defined_inside(self.rewriter.op(op)))
    }

    /// A value from outside the nest as it is, or a copy of a constant from inside.
    fn here(&mut self, value: ValueId) -> ValueId {
        match self.rewriter.value(value).defining_op().filter(|_| self.is_inner(value)).map(Op::id) {
            Some(constant) => {
                let copy = self.rewriter.clone_op(constant, &mut Mapping::default());
                self.rewriter.op(copy).result(0).id()
            }
            None => value,
        }
    }

    /// The constant of [`static_limit`], with those of its factors.
    fn build_limit(&mut self, value: ValueId) -> ValueId {
        let Some(maker) = self.rewriter.value(value).defining_op() else { return value };
        let limit = static_limit(maker.result(0), 0).unwrap_or_default();
        let bounded: Vec<_> = maker.operands().filter(|&it| static_limit(it, 0).is_some()).map(Value::id).collect();
        if maker.is(&arith::Constant) {
            return value;
        } else if maker.is(&MinSI) {
            return self.build_limit(bounded[0]);
        } else if maker.is(&MulI) {
            bounded.into_iter().for_each(|factor| _ = self.build_limit(factor));
        }
        index_constant(self.rewriter, limit)
    }

    /// Combines the values of a block's threads, and the initial value unless that is neutral.
    fn reduce(&mut self, op: OpId) {
        let parallel = self.rewriter.view::<Parallel>(op);
        let old = parallel.result(0).id();
        let init = Some(parallel.inits().at(0).id()).filter(|_| !parallel.is_unused() && !starts_neutral(parallel));
        let end = parallel.reduce_op();
        let (value, region, location) = (end.operand(0).id(), end.region(0).id(), end.location());
        let all = AllReduce::builder(self.rewriter.set_location(location)).value(value).create();
        let combiner = self.rewriter.op(all).region(0).id();
        self.rewriter.clone_region(region, combiner, None, &mut Mapping::default());
        let last = self.rewriter.region(combiner).ops().last().expect("a verified block has its terminator");
        let (last, values) = (last.id(), last.operands().ids());
        self.rewriter.inside(Position::Before(last), |rewriter| Yield::builder(rewriter).values(&values).replace(last));
        let mut result = self.rewriter.op(all).result(0).id();
        if let Some(init) = init {
            result = combiner::apply(self.rewriter, region, [init, result]);
        }
        self.rewriter.replace_all_uses(old, result);
    }
}

/// How many products and minima may lie between an upper bound and its constants.
const DEEPEST_BOUND: usize = 8;

/// A constant that an upper bound does not exceed.
fn static_limit(value: Value<'_>, depth: usize) -> Option<i64> {
    let maker = value.defining_op().filter(|_| depth <= DEEPEST_BOUND)?;
    let of_operand = |index| static_limit(maker.operand(index), depth + 1);
    if maker.is(&Min) {
        ValueMap::of(maker).map.results.iter().find_map(AffineExpr::as_constant)
    } else if maker.is(&MinSI) {
        of_operand(0).or_else(|| of_operand(1))
    } else if maker.is(&MulI) {
        let [left, right] = [of_operand(0)?, of_operand(1)?];
        left.checked_mul(right).filter(|_| left >= 0 && right >= 0)
    } else {
        value.result_of(&arith::Constant).and(value.constant_i64())
    }
}
