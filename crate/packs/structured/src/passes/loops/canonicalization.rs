//! `scf-for-loop-canonicalization`.

use passlab_core::indexing::known;
use passlab_core::{memref, scf};
use passlab_ir::{AffineExpr, AffineMap, Block, FoldResult, OpId, Pattern, Rewriter, Value, require};
use passlab_loops::affine::{Max, Min, ValueMap, simplify_min_max_under};
use passlab_pass::{Pass, PassContext, PassResult, pass};
use passlab_rewrite::GreedyOptions;

use crate::passes::drivers::{COUNTERS, greedily};
use crate::tensor::{self, InsertSlice};

pass! {
    /// Simplifies `affine.min`, `affine.max` and the sizes of carried values, by what the `scf` loops around them tell.
    pub struct ScfForLoopCanonicalization: "scf-for-loop-canonicalization" {}
    name: "SCFForLoopCanonicalization",
    counters: COUNTERS,
}

pub static PATTERNS: &[Pattern] = &[
    Pattern::new("AffineOpSCFCanonicalizationPattern", extreme_in_loop).rooted_at(&Min),
    Pattern::new("AffineOpSCFCanonicalizationPattern", extreme_in_loop).rooted_at(&Max),
    Pattern::new("DimOfIterArgFolder", size_of_carried).rooted_at(&tensor::Dim),
    Pattern::new("DimOfIterArgFolder", size_of_carried).rooted_at(&memref::Dim),
    Pattern::new("DimOfLoopResultFolder", size_of_result).rooted_at(&tensor::Dim),
    Pattern::new("DimOfLoopResultFolder", size_of_result).rooted_at(&memref::Dim),
];

impl Pass for ScfForLoopCanonicalization {
    fn run(&self, cx: &mut PassContext) -> PassResult {
        greedily(cx, &PATTERNS.to_vec(), &GreedyOptions::default());
        Ok(())
    }
}

/// The lower bound, the upper bound and the step of the loop that counts with a value.
fn range_of(counter: Value<'_>) -> Option<[FoldResult; 3]> {
    let (op, at) = (counter.argument_of()?.parent_op()?, counter.index());
    let lists = match op.cast::<scf::Forall>() {
        Some(forall) => forall.ranges(),
        None if op.is(&scf::Parallel) || op.cast::<scf::For>().is_some_and(|op| !op.is_unsigned()) => {
            [0, 1, 2].map(|group| op.operand_group(group).map(FoldResult::from).collect())
        }
        None => return None,
    };
    Some([*lists[0].get(at)?, *lists[1].get(at)?, *lists[2].get(at)?])
}

fn extreme_in_loop(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let mut facts = ValueMap::new(AffineMap::default(), &[]);
    let input = |facts: &mut ValueMap, entry: FoldResult| match (known(rewriter, entry), entry) {
        (None, FoldResult::Value(value)) => {
            let at = facts.operands.iter().position(|&operand| operand == value).unwrap_or_else(|| {
                facts.operands.push(value);
                facts.map.dims += 1;
                facts.operands.len() - 1
            });
            AffineExpr::dim(at as u32)
        }
        (number, _) => AffineExpr::constant(number.unwrap_or_default()),
    };
    for operand in rewriter.op(op).operands() {
        let Some([lower, upper, step]) = range_of(operand) else { continue };
        let step = known(rewriter, step).filter(|&step| step > 0)?;
        let [counter, lower, upper] = [operand.into(), lower, upper].map(|entry| input(&mut facts, entry));
        let last = lower.clone() + (upper - lower.clone() - 1).floor_div(step) * step;
        facts.map.results.extend([counter.clone() - lower, last - counter]);
    }
    simplify_min_max_under(rewriter, op, &facts)
}

/// Whether a loop yields a value that has the shape of the one that it took in at that place.
fn keeps_shape(op: scf::For<'_>, at: usize) -> bool {
    let mut value = op.yield_op().operand(at);
    while let Some(maker) = value.defining_op().filter(|_| value.is_defined_inside(*op)) {
        let index = value.index();
        value = match maker.cast::<scf::For>() {
            Some(inner) if keeps_shape(inner, index) => inner.inits().at(index),
            None if maker.is(&InsertSlice) => maker.operand(1),
            _ => return false,
        };
    }
    value == op.carried().at(at)
}

fn use_init(rewriter: &mut Rewriter<'_>, op: OpId, the_loop: OpId, at: usize) -> Option<()> {
    let view = rewriter.view::<scf::For>(the_loop);
    require!(keeps_shape(view, at), "the loop may change the shape");
    rewriter.set_operand(op, 0, view.inits().at(at).id());
    Some(())
}

fn size_of_carried(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let source = rewriter.op(op).operand(0);
    let the_loop = source.argument_of().and_then(Block::parent_op)?.cast::<scf::For>()?;
    use_init(rewriter, op, the_loop.id(), source.index().checked_sub(1)?)
}

fn size_of_result(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let source = rewriter.op(op).operand(0);
    use_init(rewriter, op, source.defined_by::<scf::For>()?.id(), source.index())
}
