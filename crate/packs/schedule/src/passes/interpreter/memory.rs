//! Applying the ops that bufferize, and those that change buffers or the sizes of tensors.

use passlab_bufferize::one_shot::{Options, bufferize_function};
use passlab_bufferize::{Goal, eliminate_empty_tensors, hoist};
use passlab_core::builtin::ModuleOp;
use passlab_core::memref::{Alloca, CopyOp, GetGlobal, Global};
use passlab_core::scf::For;
use passlab_ir::interfaces::Function;
use passlab_ir::{
    Body, Diagnostic, ModuleEditor, Name, Op, OpDef, OpRef, Position, Rewriter, RuleKind, SymbolIndex, Traits,
};
use passlab_pass::{Nesting, Pipeline};
use passlab_structured::bufferization::AllocTensor;
use passlab_structured::linalg::NamedOp;
use passlab_structured::tensor::{Empty, Pad};
use rustc_hash::{FxHashMap, FxHashSet};

use super::rewriting::in_each_body;
use super::{Applied, Failure, Interpreter, Payload, Place, Rule, definite, refusal, silenceable};
use crate::buffers::dead::erase_dead_buffers;
use crate::buffers::forward::forward_transfers;
use crate::buffers::multiply::{is_only_used_in_loops, multibuffer};
use crate::independent::{Varying, make_independent};
use crate::structured::reuse::reuse_inits;
use crate::transform::structured::EliminateEmpty as EliminateEmptyInputs;
use crate::transform::{BoundaryLayout, rewrites as ops};

pub static RULES: &[(&OpDef, Rule)] = &[
    (&ops::Bufferize, bufferize),
    (&ops::EliminateEmpty, eliminate_empty),
    (&EliminateEmptyInputs, |interpreter, op| {
        interpreter.rewrite_each(op, &|body, target, listener| in_each_body(body, target, listener, reuse_inits))
    }),
    (&ops::EmptyToAlloc, empty_to_alloc),
    (&ops::HoistBuffers, hoist_buffers),
    (&ops::EraseDeadAllocs, erase_dead_allocs),
    (&ops::Multibuffer, multiply),
    (&ops::AllocaToGlobal, alloca_to_global),
    (&ops::LoopIndependent, loop_independent),
    (&ops::LoopIndependentBuffer, loop_independent),
];

const NOT_ISOLATED: &str = "passlab applies this op only to functions and modules";

fn bufferize(interpreter: &mut Interpreter, op: Op<'_>) -> Applied {
    let given = ops::Bufferize { op };
    let targets = interpreter.targets(op.operand(0));
    for target in &targets {
        let Some(payload) = target.resolve(interpreter.cx.op()) else { continue };
        let old_copies: FxHashSet<_> = payload.walk_deep().filter(|op| op.is(&CopyOp)).map(Op::reference).collect();
        match payload {
            _ if payload.is(&ModuleOp) => bufferize_module(interpreter, given, target)?,
            _ if payload.interface::<Function>().is_none() => {
                return Err(silenceable(op, "expected module or function target"));
            }
            _ if given.bufferize_function_boundaries() => return Err(silenceable(op, "expected module target")),
            _ => bufferize_lone_function(interpreter, given, target)?,
        }
        if given.memcpy_op().as_str() == "linalg.copy" {
            let linalg_copy = interpreter.cx.context().op("linalg.copy").unwrap_or(&CopyOp);
            use_other_copies(target.enter(interpreter.cx.body_mut()).0, &old_copies, linalg_copy);
        }
    }
    Ok(vec![targets.into_iter().map(Payload::Op).collect()])
}

/// It runs the pass, so that the trace explains each copy.
fn bufferize_module(interpreter: &mut Interpreter, given: ops::Bufferize<'_>, target: &Place) -> Result<(), Failure> {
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
    added.map_err(|error| definite(given.op, error))?;
    interpreter.cx.run_pipeline_at(&pipeline, &target.path).map_err(|_| silenceable(given.op, "bufferization failed"))
}

fn bufferize_lone_function(
    interpreter: &mut Interpreter,
    given: ops::Bufferize<'_>,
    target: &Place,
) -> Result<(), Failure> {
    let options = Options {
        allow_return_allocs_from_loops: given.allow_return_allocs_from_loops(),
        allow_unknown_ops: given.allow_unknown_ops(),
        check_parallel_regions: given.check_parallel_regions(),
        analysis_only: given.test_analysis_only(),
        print_conflicts: given.print_conflicts(),
        dump_alias_sets: given.dump_alias_sets(),
        ..Options::default()
    };
    let stub = *target.path.last().ok_or_else(|| refusal(given.op, "expected a function in a module", target))?;
    bufferize_function(target.body_around(interpreter.cx.body_mut()), stub, &options).map_err(|error| {
        interpreter.cx.emit(error);
        silenceable(given.op, "bufferization failed")
    })
}

/// Spells each `memref.copy` that is not among `kept` as a named linalg op.
fn use_other_copies(body: &mut Body, kept: &FxHashSet<OpRef>, def: &'static OpDef) {
    for inner in body.nested_bodies_mut(body.root().id()) {
        use_other_copies(inner, kept, def);
    }
    let is_new = |op: &Op<'_>| op.is(&CopyOp) && !kept.contains(&op.reference());
    for copy in body.root().walk().filter(is_new).map(Op::id).collect::<Vec<_>>() {
        let [source, target] = [0, 1].map(|at| body.op(copy).operand(at).id());
        body.begin_rule(RuleKind::Step, "copy with linalg", copy);
        let mut rewriter = Rewriter::new(body);
        if NamedOp::new(def, &[source], target).create(rewriter.at(copy)).is_some() {
            rewriter.erase_op(copy);
        }
    }
}

fn eliminate_empty(interpreter: &mut Interpreter, op: Op<'_>) -> Applied {
    for target in interpreter.targets(op.operand(0)) {
        let (body, id) = target.enter(interpreter.cx.body_mut());
        if id != body.root().id() {
            return Err(refusal(op, NOT_ISOLATED, &target));
        }
        if let Err(error) = eliminate_empty_tensors(body) {
            interpreter.cx.emit(error);
            return Err(Failure::Silenceable(Diagnostic::error(target.location, "empty tensor elimination failed")));
        }
    }
    Ok(Vec::new())
}

fn empty_to_alloc(interpreter: &mut Interpreter, op: Op<'_>) -> Applied {
    interpreter.transform_each(op, &|rewriter, target, _| {
        let empty = rewriter.view::<Empty>(target);
        let sizes = empty.dynamic_sizes().ids();
        let ty = empty.result().ty();
        Ok(vec![vec![AllocTensor::builder(rewriter).dynamic_sizes(&sizes).result(ty).replace(target)]])
    })
}

fn hoist_buffers(interpreter: &mut Interpreter, op: Op<'_>) -> Applied {
    interpreter.rewrite_each(op, &|body, target, listener| match target == body.root().id() {
        true => in_each_body(body, target, listener, |rewriter, _| hoist(rewriter.silently(), Goal::OutsideLoops)),
        false => Err(NOT_ISOLATED),
    })
}

fn erase_dead_allocs(interpreter: &mut Interpreter, op: Op<'_>) -> Applied {
    interpreter.rewrite_each(op, &|body, target, listener| {
        in_each_body(body, target, listener, |rewriter, scope| {
            forward_transfers(rewriter, scope);
            erase_dead_buffers(rewriter, scope);
        })
    })
}

fn multiply(interpreter: &mut Interpreter, op: Op<'_>) -> Applied {
    let given = ops::Multibuffer { op };
    let result = interpreter.transform_each(op, &|rewriter, target, _| {
        if !is_only_used_in_loops(rewriter.op(target)) {
            return Ok(Vec::new());
        }
        let new = multibuffer(rewriter, target, given.factor(), given.skip_analysis().is_some());
        Ok(vec![vec![new.ok_or("op failed to multibuffer")?]])
    });
    result.map_err(Failure::at_target)
}

fn alloca_to_global(interpreter: &mut Interpreter, op: Op<'_>) -> Applied {
    let mut results = vec![Vec::new(); 2];
    let mut indexes = FxHashMap::<_, SymbolIndex>::default();
    for target in interpreter.targets(op.operand(0)) {
        let root = interpreter.cx.op();
        let Some(ty) = target.resolve(root).and_then(Op::cast::<Alloca>).map(|it| it.memref().ty()) else { continue };
        let is_table = |place: &Place| place.resolve(root).is_some_and(|it| it.has(Traits::SYMBOL_TABLE));
        let table = std::iter::successors(target.parent(root), |place| place.parent(root)).find(is_table);
        let Some(table) = table.filter(|_| ty.has_static_shape()) else {
            return Err(refusal(op, "expected an allocation of static shape, in a module", &target));
        };
        let (module, id) = table.enter(interpreter.cx.body_mut());
        let Some(block) = module.op(id).region(0).entry().map(|block| block.id()) else { continue };
        let name = ModuleEditor::new(module, indexes.entry(module.id()).or_default()).unused_name(Name::new("alloca"));
        module.begin_rule(RuleKind::Step, op.name(), id);
        let mut rewriter = Rewriter::new(module);
        rewriter.go_to(Position::End(block)).set_location(target.location);
        let global = Global::builder(&mut rewriter).sym_name(name).sym_visibility(Name::new("private")).ty(ty).create();
        results[1].extend(Place::at([&table.path[..], &[global]].concat(), interpreter.cx.op()).map(Payload::Op));

        let (body, alloca) = target.enter(interpreter.cx.body_mut());
        body.begin_rule(RuleKind::Step, op.name(), alloca);
        let getter = GetGlobal::builder(Rewriter::new(body).at(alloca)).global(name).result(ty).replace(alloca);
        results[0].push(Payload::Op(target.beside(body.op(getter))));
    }
    Ok(results)
}

fn loop_independent(interpreter: &mut Interpreter, op: Op<'_>) -> Applied {
    let count = usize::try_from(ops::LoopIndependent { op }.num_loops()).unwrap_or(0);
    let kinds: &[&OpDef] = if op.is(&ops::LoopIndependent) { &[&Pad, &Empty] } else { &[&Alloca] };
    interpreter.transform_each(op, &|rewriter, id, _| {
        let target = rewriter.op(id);
        let loops: Vec<For<'_>> = target.ancestors().skip(1).filter_map(Op::cast).take(count).collect();
        if loops.len() < count {
            return Err(format!("could not find {}-th enclosing loop", loops.len()));
        }
        if !kinds.contains(&target.def()) {
            return Err("unsupported target op".into());
        }
        let varying = Varying::with(&loops);
        Ok(vec![vec![make_independent(rewriter, id, &varying).ok_or("could not make target op loop-independent")?]])
    })
}
