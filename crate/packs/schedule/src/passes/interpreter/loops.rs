//! Applying the ops that change loops, and those that bufferize.

use passlab_core::builtin::ModuleOp;
use passlab_core::scf::For;
use passlab_ir::{Op, OpDef};
use passlab_loops::passes::peeling::{peel_first, peel_last};
use passlab_pass::{Nesting, Pipeline};

use super::handles::{Payload, Place};
use super::structured::lacks_option;
use super::{Applied, Failure, Interpreter, Rule, refusal};
use crate::loops;
use crate::transform::BoundaryLayout;
use crate::transform::rewrites as ops;

pub static RULES: &[(&OpDef, Rule)] = &[
    (&ops::ForallToFor, |interpreter, op| {
        interpreter.transform_each(op, &|rewriter, target, _| {
            let count =
                rewriter.op(target).cast::<passlab_core::scf::Forall>().map(|it| it.induction_variables().len());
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
    (&ops::Unroll, |interpreter, op| {
        interpreter.transform_each(op, &|rewriter, target, _| {
            loops::unroll(rewriter, target, ops::Unroll { op }.factor()).map(|()| Vec::new())
        })
    }),
    (&ops::Peel, peel),
    (&ops::Outline, outline),
    (&ops::Bufferize, bufferize),
];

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
    interpreter.handles.consume(op, 0).map_err(Failure::Definite)?;
    let mut results = vec![Vec::new(); 2];
    for target in &targets {
        let root = interpreter.cx.op();
        let function = std::iter::successors(target.parent(root), |place| place.parent(root))
            .find(|it| it.path.len() < target.path.len());
        let module = function
            .as_ref()
            .and_then(|function| function.parent(root))
            .filter(|it| it.resolve(root).is_some_and(|op| op.is(&ModuleOp)));
        let is_plain =
            target.resolve(root).is_some_and(|op| !op.is_stub() && !op.might_have(passlab_ir::Traits::TERMINATOR));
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

fn bufferize(interpreter: &mut Interpreter, op: Op<'_>) -> Applied {
    let given = ops::Bufferize { op };
    if given.memcpy_op().as_str() != "memref.copy" {
        return Err(lacks_option(op, "another memcpy_op"));
    }
    let layout = match given.function_boundary_type_conversion() {
        Some(BoundaryLayout::Identity) => "identity-layout-map",
        Some(BoundaryLayout::Dynamic) => "fully-dynamic-layout-map",
        _ => "infer-layout-map",
    };
    let flags = [
        ("allow-return-allocs-from-loops", given.allow_return_allocs_from_loops()),
        ("allow-unknown-ops", given.allow_unknown_ops()),
        ("bufferize-function-boundaries", given.bufferize_function_boundaries()),
        ("dump-alias-sets", given.dump_alias_sets()),
        ("test-analysis-only", given.test_analysis_only()),
        ("print-conflicts", given.print_conflicts()),
        ("check-parallel-regions", given.check_parallel_regions()),
    ];
    let options =
        flags.map(|(name, is_on)| format!("{name}={is_on} ")).concat() + "function-boundary-type-conversion=" + layout;
    let mut pipeline = Pipeline::any();
    let added = pipeline.add_named("one-shot-bufferize", &options, Nesting::Explicit, interpreter.cx.registry());
    added.map_err(|error| super::definite(op, error))?;
    let targets = interpreter.targets(op.operand(0));
    interpreter.handles.consume(op, 0).map_err(Failure::Definite)?;
    for target in &targets {
        if !target.resolve(interpreter.cx.op()).is_some_and(|target| target.is(&ModuleOp)) {
            return Err(lacks_option(op, "a target that is no module"));
        }
        interpreter
            .cx
            .run_pipeline_at(&pipeline, &target.path)
            .map_err(|_| refusal(op, "bufferization failed", target))?;
    }
    Ok(vec![targets.into_iter().map(Payload::Op).collect()])
}
