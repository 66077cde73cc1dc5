//! Applying the ops that change the payload.

use crate::transform::{Annotate, ApplyCse, ApplyDce, ApplyLicm, ApplyRegisteredPass, param_operand_index};
use passlab_ir::{
    Attr, Body, Diagnostic, Dominance, Op, OpDef, OpId, Region, Rewriter, RuleKind, SharedListener, Traits, Value,
};
use passlab_pass::{Nesting, OptionValue, Pipeline};
use passlab_rewrite::{GreedyOptions, Patterns, apply_greedily_with_listener, apply_to_ops_with_listener};

use super::handles::{Payload, Place};
use super::{Applied, Failure, Interpreter, Rule, definite, refusal};
use passlab_core::passes::cse;
use passlab_core::passes::loop_invariant_code_motion;

pub static RULES: &[(&OpDef, Rule)] = &[
    (&ApplyRegisteredPass, registered_pass),
    (&ApplyCse, |interpreter, op| {
        interpreter.rewrite_each(op, &|body, target, listener| in_each_body(body, target, listener, eliminate))
    }),
    (&ApplyDce, |interpreter, op| {
        interpreter.rewrite_each(op, &|body, target, listener| in_each_body(body, target, listener, erase_dead))
    }),
    (&ApplyLicm, |interpreter, op| interpreter.rewrite_each(op, &hoist)),
    (&Annotate, annotate),
];

/// The error says why a payload op could not be rewritten.
type Rewritten = Result<(), &'static str>;

type Rewrite<'a> = &'a dyn Fn(&mut Body, OpId, SharedListener<'_>) -> Rewritten;

/// It is given the number of the target too.
type Tracked<'a> = &'a mut dyn FnMut(&mut Body, OpId, SharedListener<'_>, usize) -> Result<(), String>;
/// Gives the ops for each result.
type Transform<'a> = &'a dyn Fn(&mut Rewriter<'_>, OpId, usize) -> Result<Vec<Vec<OpId>>, String>;

impl<'a> Interpreter<'a, '_> {
    /// Rewrites each op of the first operand.
    pub fn rewrite_each(&mut self, op: Op<'_>, rewrite: Rewrite<'_>) -> Applied {
        self.tracked(op, self.targets(op.operand(0)), &mut |body, id, listener, _| {
            rewrite(body, id, listener).map_err(Into::into)
        })
    }

    /// Transforms each op of the first operand.
    pub fn transform_each(&mut self, op: Op<'_>, transform: Transform<'_>) -> Applied {
        self.transform(op, self.targets(op.operand(0)), transform)
    }

    /// Each result of the op gets what the targets give for it, in turn.
    pub fn transform(&mut self, op: Op<'_>, targets: Vec<Place>, transform: Transform<'_>) -> Applied {
        let mut results = Vec::<Vec<Payload>>::new();
        self.tracked(op, targets.clone(), &mut |body, id, mut listener, at| {
            if body.root().id() == id {
                return Err("transform applied to the wrong op kind".into());
            }
            body.begin_rule(RuleKind::Step, op.name(), id);
            let made = transform(Rewriter::with_listener(body, &mut listener).at(id), id, at)?;
            results.resize(results.len().max(made.len()), Vec::new());
            for (result, made) in results.iter_mut().zip(made) {
                result.extend(made.into_iter().map(|made| Payload::Op(targets[at].beside(body.op(made)))));
            }
            Ok(())
        })?;
        Ok(results)
    }

    /// Rewrites each target. One that is refused does not keep the others from their turn.
    fn tracked(&mut self, op: Op<'_>, targets: Vec<Place>, rewrite: Tracked<'_>) -> Applied {
        targets.iter().try_for_each(|target| self.check_is_payload(op, target))?;
        let mut errors = Vec::new();
        let result = self.with_tracking(op, &mut |cx, listener| {
            for (at, target) in targets.iter().enumerate() {
                // An earlier target may have held this one.
                if target.resolve(cx.op()).is_some() {
                    let (body, id) = target.enter(cx.body_mut());
                    let error = |why| Diagnostic::error(op.location(), why).with_note(target.location, "target op");
                    errors.extend(rewrite(body, id, listener, at).err().map(error));
                }
            }
            Ok(())
        });
        let mut errors = errors.into_iter();
        let Some(first) = errors.next() else { return result };
        self.other_errors.extend(errors);
        Err(Failure::Silenceable(first))
    }

    /// Fails if a change to the target could be one to the transform.
    pub fn check_is_payload(&self, transform: Op<'_>, target: &Place) -> Result<(), Failure> {
        let holds_transform = |op: Op<'_>| match op.is_stub() || op == self.script {
            true => op.contents().body().find_body(transform.body().id()).is_some(),
            false => op.is_ancestor_of(transform),
        };
        if !target.resolve(self.script).is_some_and(holds_transform) {
            return Ok(());
        }
        let error =
            Diagnostic::error(transform.location(), "cannot apply transform to itself (or one of its ancestors)");
        Err(Failure::Definite(error.with_note(target.location, "target payload op")))
    }

    /// An option's value in pipeline syntax.
    fn spelling(&self, op: ApplyRegisteredPass<'_>, value: Attr) -> String {
        let list = |values: &[Attr]| values.iter().map(|&value| self.spelling(op, value)).collect::<Vec<_>>().join(",");
        if let Some(param) = param_operand_index(value).and_then(|index| op.dynamic_options().get(index)) {
            return self.params(param).into_iter().map(plain_spelling).collect::<Vec<_>>().join(",");
        }
        value.as_array().map_or_else(|| plain_spelling(value), list)
    }

    fn pipeline(&self, op: ApplyRegisteredPass<'_>) -> Result<Pipeline, Failure> {
        let name = op.pass_name();
        let registry = self.cx.registry();
        let mut pipeline = Pipeline::any();
        if !registry.contains(&name) {
            let error = Diagnostic::error(op.location(), format_args!("unknown pass or pass pipeline: {name}"));
            let advice = registry.advice_on(&name).into_iter();
            return Err(Failure::Definite(advice.fold(error, |error, advice| error.with_note(op.location(), advice))));
        }
        let entries = op.options().as_dictionary().unwrap_or_default().iter();
        let options: Vec<_> =
            entries.map(|entry| format!("{}={}", entry.name, self.spelling(op, entry.value))).collect();
        pipeline.add_named(&name, &options.join(" "), Nesting::Explicit, registry).map_err(|error| {
            error.problems.iter().for_each(|problem| self.cx.emit(Diagnostic::error(op.location(), &problem.message)));
            definite(op.op, format_args!("failed to add pass or pass pipeline to pipeline: {name}"))
        })?;
        Ok(pipeline)
    }
}

fn plain_spelling(value: Attr) -> String {
    match (value.as_string(), value.as_array()) {
        // A string that opens with a brace or a quote has its own wrapping.
        (Some(text), _) if text.starts_with(['{', '"', '\'']) => text.to_string(),
        (Some(text), _) => OptionValue::String(text.to_string()).to_string(),
        (_, Some(values)) => values.iter().copied().map(plain_spelling).collect::<Vec<_>>().join(","),
        _ if value == Attr::UNIT => "true".into(),
        _ => value.to_string().split(" : ").next().unwrap_or_default().into(),
    }
}

fn registered_pass(interpreter: &mut Interpreter, op: Op<'_>) -> Applied {
    let pipeline = interpreter.pipeline(ApplyRegisteredPass { op })?;
    let targets = interpreter.targets(op.operand(0));
    for target in &targets {
        if target.resolve(interpreter.cx.op()).is_some() {
            interpreter.check_is_payload(op, target)?;
            interpreter
                .cx
                .run_pipeline_at(&pipeline, &target.path)
                .map_err(|_| refusal(op, "pass pipeline failed", target))?;
        }
    }
    Ok(vec![targets.into_iter().map(Payload::Op).collect()])
}

/// Runs `rewrite` on what is inside `op`, and on each body there.
pub fn in_each_body(
    body: &mut Body,
    op: OpId,
    mut listener: SharedListener<'_>,
    rewrite: fn(&mut Rewriter<'_>, OpId),
) -> Rewritten {
    for inner in body.nested_bodies_mut(op) {
        in_each_body(inner, inner.root().id(), listener, rewrite)?;
    }
    rewrite(&mut Rewriter::with_listener(body, &mut listener), op);
    Ok(())
}

pub fn eliminate(rewriter: &mut Rewriter<'_>, op: OpId) {
    cse::eliminate_inside(rewriter, op, &Dominance::new(rewriter));
}

fn erase_dead(rewriter: &mut Rewriter<'_>, target: OpId) {
    let body = rewriter.silently();
    let mut pending: Vec<_> = body.op(target).walk().skip(1).map(Op::id).collect();
    while let Some(id) = pending.pop() {
        let op = body.op(id);
        if !op.is_erased() && op.is_trivially_dead() {
            let inside = op.walk().flat_map(Op::operands).filter(|operand| operand.is_defined_inside(body.op(target)));
            pending.extend(inside.filter_map(Value::defining_op).map(Op::id));
            body.begin_rule(RuleKind::Step, "erase dead op", id);
            body.erase_op(id);
        }
    }
}

fn hoist(body: &mut Body, target: OpId, _: SharedListener<'_>) -> Rewritten {
    if !body.op(target).has(Traits::LOOP) {
        return Err("transform applied to the wrong op kind");
    }
    loop_invariant_code_motion::hoist_out_of(body, target);
    Ok(())
}

/// Tells whether a limit was hit.
pub fn rewrite_greedily(
    body: &mut Body,
    target: OpId,
    patterns: &dyn Patterns,
    options: &GreedyOptions,
    listener: SharedListener<'_>,
) -> bool {
    if body.op(target).has(Traits::ISOLATED_FROM_ABOVE) {
        return apply_greedily_with_listener(body, target, patterns, options, Some(listener)).hit_limit;
    }
    body.op(target).region_ids().into_iter().any(|region| {
        let ops: Vec<_> = Region::walk_post_order(body.region(region)).map(Op::id).collect();
        apply_to_ops_with_listener(body, region, &ops, patterns, Some(listener)).hit_limit
    })
}

fn annotate(interpreter: &mut Interpreter, op: Op<'_>) -> Applied {
    let annotate = Annotate { op };
    let targets = interpreter.targets(annotate.target());
    let values = annotate.param().map_or(vec![Attr::UNIT], |param| interpreter.params(param));
    if values.len() != 1 && values.len() != targets.len() {
        let lengths = format_args!("({} vs {})", values.len(), targets.len());
        let message = format_args!("parameter and target have different payload lengths {lengths}");
        return Err(Failure::Silenceable(Diagnostic::error(op.location(), message)));
    }
    for (target, &value) in targets.iter().zip(values.iter().cycle()) {
        let (body, id) = target.enter(interpreter.cx.body_mut());
        body.set_attr(id, &annotate.attribute_name(), Some(value));
    }
    Ok(Vec::new())
}
