//! `scf-for-loop-specialization` and `scf-parallel-loop-specialization`.

use passlab_core::arith::{self, IntPredicate};
use passlab_core::bodies::for_each_body;
use passlab_core::scf::{self, For, Parallel};
use passlab_ir::{AffineExpr, Departure, Mapping, Op, OpDef, OpId, Position, Rewriter, RuleKind, Value};
use passlab_pass::{Pass, PassContext, PassResult, pass};

use crate::affine::{Min, ValueMap};

pass! {
    /// Gives each `scf.for` whose upper bound is an `affine.min` with a constant a copy for when that is the bound.
    pub struct ScfForLoopSpecialization: "scf-for-loop-specialization" {}
    name: "SCFForLoopSpecialization",
}

pass! {
    /// Gives each `scf.parallel` whose upper bounds are `affine.min` with constants a copy for when those are the bounds.
    pub struct ScfParallelLoopSpecialization: "scf-parallel-loop-specialization" {}
    name: "SCFParallelLoopSpecialization",
}

/// Each level of a nest can double its size, so specializing stops once a function has had this many ops.
const MOST_OPS: usize = 4_000_000;

static RESULTS: Departure =
    Departure { name: "specialize-results", reference: "mlir-opt erases the loop although its results are used" };

impl Pass for ScfForLoopSpecialization {
    fn run(&self, cx: &mut PassContext) -> PassResult {
        specialize_all(cx, &For)
    }
}

impl Pass for ScfParallelLoopSpecialization {
    fn run(&self, cx: &mut PassContext) -> PassResult {
        specialize_all(cx, &Parallel)
    }
}

fn specialize_all(cx: &mut PassContext, kind: &'static OpDef) -> PassResult {
    let [oversized, _] = for_each_body(cx, &|body| {
        for op in body.root().walk_post_order().filter(|op| op.is(kind)).map(Op::id).collect::<Vec<_>>() {
            body.begin_rule(RuleKind::Pattern, "specialize loop", op);
            if specialize(Rewriter::new(body).at(op), op).is_none() {
                body.decline_rule();
            } else if body.op_capacity() > MOST_OPS {
                return [1, 0];
            }
        }
        [0, 0]
    });
    match oversized {
        0 => Ok(()),
        _ => {
            Err(cx
                .fail(cx.op().error(format_args!("would grow past {MOST_OPS} ops if all its loops were specialized"))))
        }
    }
}

fn specialize(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let view = rewriter.op(op);
    let least_constant = |bound: Value<'_>| {
        let results = ValueMap::of(bound.result_of(&Min)?).map.results;
        Some((bound.id(), results.iter().filter_map(AffineExpr::as_constant).min()?))
    };
    let bounds: Vec<_> = view.operand_group(1).map(least_constant).collect::<Option<_>>()?;
    let types = if view.is_unused() { Default::default() } else { view.results().types() };
    if !types.is_empty() {
        view.depart(&RESULTS);
    }
    let mut full = Mapping::default();
    let mut is_full = None;
    for (bound, number) in bounds {
        let constant = arith::index_constant(rewriter, number);
        let is_equal = arith::cmpi(rewriter, IntPredicate::Eq, bound, constant);
        is_full = Some(is_full.map_or(is_equal, |others| arith::binary(rewriter, &arith::AndI, others, is_equal)));
        full.values.insert(bound, constant);
    }
    let (choice, first, second) = scf::build_if(rewriter, is_full?, &types, true);
    for (block, mut mapping) in [(first, full), (second?, Mapping::default())] {
        let copy = rewriter.go_to(Position::End(block)).clone_op(op, &mut mapping);
        let results = rewriter.op(copy).results().slice(..types.len()).ids();
        scf::build_yield(rewriter, block, &results);
    }
    if types.is_empty() {
        rewriter.erase_op(op)
    } else {
        rewriter.replace_op_with(op, choice)
    }
    Some(())
}
