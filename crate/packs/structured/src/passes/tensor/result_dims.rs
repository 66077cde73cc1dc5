//! The passes that ask ops for the sizes of their results.

use passlab_core::indexing::known;
use passlab_core::scf::Forall;
use passlab_core::{arith, memref};
use passlab_interfaces::result_shapes::reify;
use passlab_ir::{DYNAMIC, Mapping, OpId, Pattern, Rewriter, Type, require};
use passlab_pass::{Pass, PassContext, PassResult, pass};
use passlab_rewrite::GreedyOptions;

use crate::passes::drivers::{COUNTERS, greedily, once_each};
use crate::tensor::{self, Concat, Pad};

pass! {
    /// Computes each size that is asked of an op's result from that op's operands.
    pub struct ResolveShapedTypeResultDimsPass: "resolve-shaped-type-result-dims" {
        /// Whether it is an error if the rewriting stops at its limit.
        error_on_pattern_iteration_limit: bool = true,
    }
    counters: COUNTERS,
}

pass! {
    /// Computes each size that is asked of an op's ranked result from that op's operands.
    pub struct ResolveRankedShapeTypeResultDimsPass: "resolve-ranked-shaped-type-result-dims" {
        /// Whether it is an error if the rewriting stops at its limit.
        error_on_pattern_iteration_limit: bool = true,
    }
    counters: COUNTERS,
}

pass! {
    /// Writes the sizes that turn out to be constants into the result type of each `tensor.pad` and `tensor.concat`.
    pub struct ReifyResultShapesPass: "reify-result-shapes" {}
    counters: COUNTERS,
}

pub static RESOLVE_RESULT_DIMS: &[Pattern] = &[
    Pattern::new("DimOfReifyRankedShapedTypeOpInterface", size_from_operands).rooted_at(&memref::Dim),
    Pattern::new("DimOfReifyRankedShapedTypeOpInterface", size_from_operands).rooted_at(&tensor::Dim),
    Pattern::new("IterArgsToInitArgs", size_of_shared_tensor).rooted_at(&tensor::Dim),
];

fn resolve(cx: &mut PassContext, fails_at_limit: bool) -> PassResult {
    let outcome = greedily(cx, &RESOLVE_RESULT_DIMS.to_vec(), &GreedyOptions::default());
    match outcome.hit_limit && fails_at_limit {
        true => Err(cx.fail(cx.op().error("dim operation resolution hit pattern iteration limit"))),
        false => Ok(()),
    }
}

impl Pass for ResolveShapedTypeResultDimsPass {
    fn run(&self, cx: &mut PassContext) -> PassResult {
        resolve(cx, self.error_on_pattern_iteration_limit)
    }
}

impl Pass for ResolveRankedShapeTypeResultDimsPass {
    fn run(&self, cx: &mut PassContext) -> PassResult {
        resolve(cx, self.error_on_pattern_iteration_limit)
    }
}

impl Pass for ReifyResultShapesPass {
    fn run(&self, cx: &mut PassContext) -> PassResult {
        let pattern = Pattern::new("ReifyResultShapes", refine_result);
        once_each(cx, &vec![pattern.rooted_at(&Pad), pattern.rooted_at(&Concat)]);
        Ok(())
    }
}

fn size_from_operands(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let source = rewriter.op(op).operand(0);
    let dimension = usize::try_from(rewriter.op(op).operand(1).constant_i64()?).ok()?;
    require!(dimension < source.ty().rank()?, "the dimension is out of range");
    let result = source.index();
    let maker = source.defining_op()?.id();
    let size = *reify(rewriter, maker)?.get(result)?.get(dimension)?;
    let size = arith::value_of(rewriter, size, Type::INDEX);
    rewriter.replace_op(op, &[size]);
    Some(())
}

/// A tensor that the threads of an `scf.forall` share keeps its sizes.
fn size_of_shared_tensor(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let shared = rewriter.op(op).operand(0);
    let block = shared.argument_of()?;
    let forall = block.parent_op().filter(|owner| owner.is(&Forall))?;
    let init = forall.operands().rev().nth(block.arguments().len() - 1 - shared.index())?.id();
    rewriter.set_operand(op, 0, init);
    Some(())
}

/// The ops that compute the sizes stay, so this counts as a change even where the type does.
fn refine_result(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let old = rewriter.op(op).result(0).ty();
    let sizes = reify(rewriter, op)?.pop()?;
    let size = |&size| known(rewriter, size).filter(|&size| size >= 0).unwrap_or(DYNAMIC);
    let new = old.with_shape(&sizes.iter().map(size).collect::<Vec<_>>());
    if new != old {
        let copy = rewriter.clone_op(op, &mut Mapping::default());
        rewriter.set_result_type(copy, 0, new);
        let value = tensor::cast_to(rewriter, rewriter.op(copy).result(0).id(), old);
        rewriter.replace_op(op, &[value]);
    }
    Some(())
}
