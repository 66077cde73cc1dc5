//! `scf-forall-to-for`, `scf-forall-to-parallel` and `scf-parallel-for-to-nested-fors`.

use passlab_core::bodies::for_each_body;
use passlab_core::scf::{Forall, Parallel};
use passlab_ir::{Body, Diagnostic, Op, OpId, Rewriter, RuleKind};
use passlab_pass::{Pass, PassContext, PassResult, pass};

use crate::loops::{forall_to_for, forall_to_parallel, parallel_to_for};
use crate::structured::Done;

pass! {
    /// Turns each `scf.forall` on buffers into a nest of `scf.for` loops.
    pub struct ForallToFor: "scf-forall-to-for" {}
    name: "SCFForallToForLoop",
}

pass! {
    /// Turns each `scf.forall` on buffers into a `scf.parallel`.
    pub struct ForallToParallel: "scf-forall-to-parallel" {}
    name: "SCFForallToParallelLoop",
}

pass! {
    /// Turns each `scf.parallel` that reduces nothing into a nest of `scf.for` loops.
    pub struct ParallelToFor: "scf-parallel-for-to-nested-fors" {}
    name: "SCFParallelForToNestedFors",
}

impl Pass for ParallelToFor {
    fn run(&self, cx: &mut PassContext) -> PassResult {
        for_each_body(cx, &|body| {
            let loops = body.root().walk_post_order().filter(|op| op.is(&Parallel) && op.results().is_empty());
            for op in loops.map(Op::id).collect::<Vec<_>>() {
                body.begin_rule(RuleKind::Step, "replace scf.parallel", op);
                parallel_to_for(&mut Rewriter::new(body), op).ok();
            }
            [0, 0]
        });
        Ok(())
    }
}

impl Pass for ForallToFor {
    fn run(&self, cx: &mut PassContext) -> PassResult {
        convert(cx.body_mut(), |rewriter, op| forall_to_for(rewriter, op).map(drop)).map_err(|error| cx.fail(error))
    }
}

impl Pass for ForallToParallel {
    fn run(&self, cx: &mut PassContext) -> PassResult {
        convert(cx.body_mut(), |rewriter, op| forall_to_parallel(rewriter, op).map(drop))
            .map_err(|error| cx.fail(error))
    }
}

fn convert(body: &mut Body, replace: fn(&mut Rewriter<'_>, OpId) -> Done<()>) -> Result<(), Diagnostic> {
    body.nested_bodies_mut(body.root().id()).into_iter().try_for_each(|inner| convert(inner, replace))?;
    for op in body.root().walk_post_order().filter(|op| op.is(&Forall)).map(Op::id).collect::<Vec<_>>() {
        body.begin_rule(RuleKind::Step, "replace scf.forall", op);
        replace(&mut Rewriter::new(body), op).map_err(|why| body.op(op).plain_error(why))?;
    }
    Ok(())
}
