//! Applying the ops that change loops.

use passlab_core::builtin::ModuleOp;
use passlab_core::scf::{For, Forall, If};
use passlab_ir::{Op, OpDef, Traits};
use passlab_loops::affine;
use passlab_loops::passes::counted::Counted;
use passlab_loops::passes::functions::FunctionAliases;
use passlab_loops::passes::peeling::{peel_first, peel_last};
use passlab_loops::passes::{affine as affine_loops, scf as scf_loops};
use passlab_structured::passes::loops::canonicalization;
use passlab_structured::passes::loops::subset_hoisting::hoist_subsets;
use passlab_structured::vector::TransferRead;

use super::handles::{Payload, Place};
use super::{Applied, Failure, Interpreter, PatternSet, Rule, definite, refusal, silenceable};
use crate::transform::descriptors;
use crate::transform::rewrites as ops;
use crate::{loops, siblings};

pub static RULES: &[(&OpDef, Rule)] = &[
    (&ops::ForallToFor, |interpreter, op| {
        interpreter.transform_each(op, &|rewriter, target, _| {
            let count = rewriter.op(target).cast::<Forall>().map(|it| it.induction_variables().len());
            if let Some(count) = count.filter(|&count| count != op.results().len()) {
                return Err(format!(
                    "op expects as many results ({}) as payload has induction variables ({count})",
                    op.results().len()
                ));
            }
            Ok(loops::forall_to_for(rewriter, target)?.into_iter().map(|each| vec![each]).collect())
        })
    }),
    (&ops::ForallToParallel, |interpreter, op| {
        interpreter
            .transform_each(op, &|rewriter, target, _| Ok(vec![vec![loops::forall_to_parallel(rewriter, target)?]]))
    }),
    (&ops::ParallelToFor, |interpreter, op| {
        if op.results().len() != 1 {
            return Err(silenceable(op, format_args!("op expects one result, given {}", op.results().len())));
        }
        interpreter.transform_each(op, &|rewriter, target, _| Ok(vec![vec![loops::parallel_to_for(rewriter, target)?]]))
    }),
    (&ops::Unroll, unroll),
    (&ops::UnrollAndJam, unroll_and_jam),
    (&ops::Coalesce, coalesce),
    (&ops::Promote, promote),
    (&ops::HoistSubsets, hoist),
    (&ops::TakeBranch, take_branch),
    (&ops::FuseSibling, fuse_sibling),
    (&ops::Pipeline, pipeline),
    (&ops::Peel, peel),
    (&ops::Outline, outline),
];

pub static SETS: &[(&OpDef, PatternSet)] =
    &[(&descriptors::LoopBounds, PatternSet::Fixed(&[canonicalization::PATTERNS]))];

const WRONG_KIND: &str = "transform applied to the wrong op kind";

fn unroll(interpreter: &mut Interpreter, op: Op<'_>) -> Applied {
    let factor = ops::Unroll { op }.factor();
    interpreter.transform_each(op, &|rewriter, target, _| {
        let unrolled = match Counted::of(rewriter.op(target)).ok_or("failed to unroll, incorrect type of payload")? {
            it if it.op.is(&For) => scf_loops::unroll(rewriter, target, factor),
            _ => affine_loops::unroll(rewriter, target, factor as u64),
        };
        unrolled.map(|()| Vec::new()).ok_or("failed to unroll".into())
    })
}

fn unroll_and_jam(interpreter: &mut Interpreter, op: Op<'_>) -> Applied {
    let factor = ops::UnrollAndJam { op }.factor();
    let functions = FunctionAliases::of(interpreter.cx);
    interpreter.transform_each(op, &|rewriter, target, _| {
        let aliases = functions.in_body(rewriter);
        let jammed =
            match Counted::of(rewriter.op(target)).ok_or("failed to unroll and jam, incorrect type of payload")? {
                it if it.op.is(&For) => scf_loops::unroll_and_jam(rewriter, target, factor, &aliases),
                _ => affine_loops::unroll_and_jam(rewriter, target, factor as u64, &aliases),
            };
        jammed.map(|()| Vec::new()).ok_or("failed to unroll and jam".into())
    })
}

fn coalesce(interpreter: &mut Interpreter, op: Op<'_>) -> Applied {
    interpreter.transform_each(op, &|rewriter, target, _| {
        let nest = Counted::of(rewriter.op(target)).ok_or("failed to coalesce")?.perfect_nest();
        let is_done = (nest.len() == 1 && !nest[0].op.is(&For)) || affine_loops::coalesce_nest(rewriter, target);
        if is_done { Ok(vec![vec![target]]) } else { Err("failed to coalesce".into()) }
    })
}

fn promote(interpreter: &mut Interpreter, op: Op<'_>) -> Applied {
    interpreter.transform_each(op, &|rewriter, target, _| {
        match rewriter.op(target) {
            it if it.is(&For) => scf_loops::promote_if_single(rewriter, target),
            it if it.is(&Forall) => loops::promote_forall_if_single(rewriter, target),
            it if it.is(&affine::For) => affine_loops::inline_if_single(rewriter, target),
            it if it.has(Traits::LOOP) => {}
            _ => return Err(WRONG_KIND.into()),
        }
        Ok(Vec::new())
    })
}

fn hoist(interpreter: &mut Interpreter, op: Op<'_>) -> Applied {
    interpreter.transform_each(op, &|rewriter, target, _| {
        match rewriter.op(target) {
            it if Counted::of(it).is_some() => hoist_subsets(rewriter, target),
            it if it.has(Traits::LOOP) => {}
            _ => return Err(WRONG_KIND.into()),
        }
        Ok(Vec::new())
    })
}

fn take_branch(interpreter: &mut Interpreter, op: Op<'_>) -> Applied {
    let region = usize::from(ops::TakeBranch { op }.take_else_branch().is_some());
    let targets = interpreter.targets(op.operand(0));
    let mut payload = targets.iter().filter_map(|target| target.resolve(interpreter.cx.op()));
    if payload.any(|target| target.is(&If) && target.region(region).is_empty()) {
        return Err(definite(op, "requires an scf.if op with a single-block `else` region"));
    }
    interpreter.transform_each(op, &|rewriter, target, _| {
        let block = rewriter.op(target).cast::<If>().and_then(|it| it.region(region).entry()).ok_or(WRONG_KIND)?;
        rewriter.replace_op_with_block(target, block.id(), &[]);
        Ok(Vec::new())
    })
}

fn fuse_sibling(interpreter: &mut Interpreter, op: Op<'_>) -> Applied {
    let [targets, sources] = [0, 1].map(|at| interpreter.targets(op.operand(at)));
    let root = interpreter.cx.op();
    let only = |places: &[Place]| places.first().filter(|_| places.len() == 1)?.resolve(root);
    let Some((target, source)) = only(&targets).zip(only(&sources)) else {
        let [targets, sources] = [targets.len(), sources.len()];
        let message =
            format!("requires exactly one target handle (got {targets}) and exactly one source handle (got {sources})");
        return Err(definite(op, message));
    };
    siblings::check(target, source).map_err(Failure::Silenceable)?;
    let source = source.id();
    interpreter.transform_each(op, &|rewriter, target, _| Ok(vec![vec![siblings::fuse(rewriter, target, source)]]))
}

fn pipeline(interpreter: &mut Interpreter, op: Op<'_>) -> Applied {
    let given = ops::Pipeline { op };
    let latency = |op: Op<'_>| if op.is(&TransferRead) { given.read_latency().max(0) } else { 1 };
    let functions = FunctionAliases::of(interpreter.cx);
    interpreter.transform_each(op, &|rewriter, target, _| {
        rewriter.op(target).cast::<For>().ok_or(WRONG_KIND)?;
        let aliases = functions.in_body(rewriter);
        let kernel = scf_loops::pipeline(rewriter, target, given.iteration_interval(), &latency, &aliases);
        Ok(vec![vec![kernel.ok_or("transform.loop.pipeline failed to apply")?]])
    })
}

fn peel(interpreter: &mut Interpreter, op: Op<'_>) -> Applied {
    let is_front = ops::Peel { op }.peel_front();
    interpreter.transform_each(op, &|rewriter, target, _| {
        let is_signed = rewriter.op(target).cast::<For>().is_some_and(|it| !it.is_unsigned());
        let peeled = is_signed
            .then(|| if is_front { peel_first(rewriter, target) } else { peel_last(rewriter, target) })
            .flatten();
        let peeled = peeled
            .ok_or_else(|| format!("failed to peel the {} iteration", if is_front { "first" } else { "last" }))?;
        Ok(vec![vec![target], vec![peeled]])
    })
}

fn outline(interpreter: &mut Interpreter, op: Op<'_>) -> Applied {
    let targets = interpreter.targets(op.operand(0));
    let mut results = vec![Vec::new(); 2];
    for target in &targets {
        let root = interpreter.cx.op();
        let function = std::iter::successors(target.parent(root), |place| place.parent(root))
            .find(|it| it.path.len() < target.path.len());
        let module = function
            .as_ref()
            .and_then(|function| function.parent(root))
            .filter(|it| it.resolve(root).is_some_and(|op| op.is(&ModuleOp)));
        let is_plain = target.resolve(root).is_some_and(|op| !op.is_stub() && !op.might_have(Traits::TERMINATOR));
        let (Some(module), [.., stub, id], true) = (module, &target.path[..], is_plain) else {
            return Err(refusal(op, "failed to outline", target));
        };
        let [new, call] =
            loops::outline(module.enter(interpreter.cx.body_mut()).0, *stub, *id, ops::Outline { op }.func_name());
        let root = interpreter.cx.op();
        let at = |stubs: &[_], id| Place::at([stubs, &[id]].concat(), root).map(Payload::Op);
        results[0].extend(at(&module.path, new));
        results[1].extend(at(&target.path[..target.path.len() - 1], call));
    }
    Ok(results)
}
