//! Applying the rewrite of a pattern that has matched.
//!
//! Folds and other patterns rely on valid IR, and a pattern is a user's text. So the new ops are made and verified
//! first, and the replacements and erasures are checked together before any is made. On a fault the new ops go again.

use std::fmt::Display;

use passlab_ir::{
    Arity, Context, Diagnostic, Location, Op, OpId, OpState, Position, Rewriter, Traits, Types, Value, ValueIds,
    Values, verify_alone,
};

use super::matching::share_out_results;
use super::{Entity, Match, PdlPattern, check};
use crate::pdl::{Erase, NativeRewrite, Operation, Range, Replace, holds_values};

type Outcome<T = ()> = Result<T, Diagnostic>;

/// An op that a step takes away, and the values that replace its results, if it is not just erased.
struct Removal<'p> {
    step: Op<'p>,
    target: OpId,
    values: Option<ValueIds>,
}

struct Rewriting<'p, 'r, 'b> {
    pattern: &'p PdlPattern<'p>,
    context: &'p Context,
    found: Match,
    rewriter: &'r mut Rewriter<'b>,
    root: OpId,
    created: Vec<OpId>,
    removals: Vec<Removal<'p>>,
}

pub(super) fn apply(
    pattern: &PdlPattern<'_>,
    context: &Context,
    found: Match,
    rewriter: &mut Rewriter<'_>,
    root: OpId,
) -> Outcome {
    let handles = pattern.pattern.matcher().ops().filter_map(Op::cast).map(Operation::handle);
    let matched = handles.filter_map(|handle| found.get(rewriter, handle)?.as_op()).filter(|&op| op != root);
    let location = Location::fused([root].into_iter().chain(matched).map(|op| rewriter.op(op).location()), None);
    let root_location = rewriter.op(root).location();
    rewriter.set_location(location);
    let mut rewriting =
        Rewriting { pattern, context, found, rewriter, root, created: Vec::new(), removals: Vec::new() };
    let outcome = rewriting.prepare();
    let Rewriting { rewriter, created, removals, .. } = rewriting;
    if let Err(error) = outcome {
        for op in created.into_iter().rev() {
            if !rewriter.op(op).is_erased() && rewriter.op(op).is_unused() {
                rewriter.erase_op(op);
            }
        }
        return Err(error.with_note(root_location, format_args!("while applying '{}' to this op", pattern.name)));
    }
    for Removal { target, values, .. } in removals {
        match values {
            Some(values) => rewriter.replace_op(target, &values),
            None => rewriter.erase_op(target),
        }
    }
    Ok(())
}

fn fault(step: Op<'_>, message: impl Display) -> Diagnostic {
    Diagnostic::error(step.location(), format_args!("'{}' op {message}", step.name()))
}

impl<'p> Rewriting<'p, '_, '_> {
    fn prepare(&mut self) -> Outcome {
        let rewrite = self.pattern.rewrite;
        if let Some(name) = rewrite.function() {
            return self.call(rewrite.op, &name);
        }
        for step in rewrite.steps().ops() {
            self.step(step)?;
        }
        (0..self.removals.len()).try_for_each(|index| self.check_removal(index))
    }

    fn step(&mut self, step: Op<'p>) -> Outcome {
        if let Some(creation) = step.cast::<Operation>() {
            self.create(creation)?;
        } else if let Some(call) = step.cast::<NativeRewrite>() {
            self.call(step, &call.function())?;
        } else if let Some(range) = step.cast::<Range>() {
            let joined = match holds_values(range.handle().ty()) {
                true => Entity::Values(self.values(step, range.arguments())?),
                false => Entity::Types(self.types(range.arguments()).ok_or_else(|| unbound(step))?),
            };
            self.found.set(range.handle(), joined);
        } else if let Some(replace) = step.cast::<Replace>() {
            let values = match replace.new_op() {
                Some(new) => self.op(step, new)?.results().ids(),
                None => self.values(step, replace.new_values())?,
            };
            self.removals.push(Removal { step, target: self.op(step, replace.target())?.id(), values: Some(values) });
        } else if let Some(erase) = step.cast::<Erase>() {
            self.removals.push(Removal { step, target: self.op(step, erase.target())?.id(), values: None });
        }
        Ok(())
    }

    fn op(&self, step: Op<'_>, handle: Value<'_>) -> Outcome<Op<'_>> {
        let id = self.found.get(self.rewriter, handle).and_then(|entity| entity.as_op());
        id.map(|id| self.rewriter.op(id)).filter(|op| !op.is_erased()).ok_or_else(|| unbound(step))
    }

    fn values(&self, step: Op<'_>, handles: Values<'_>) -> Outcome<ValueIds> {
        let entities = self.found.get_all(self.rewriter, handles).ok_or_else(|| unbound(step))?;
        Ok(entities.iter().filter_map(Entity::as_values).flatten().copied().collect())
    }

    fn types(&self, handles: Values<'_>) -> Option<Types> {
        let entities = self.found.get_all(self.rewriter, handles)?;
        Some(entities.iter().filter_map(Entity::as_types).flatten().copied().collect())
    }

    fn call(&mut self, step: Op<'_>, name: &str) -> Outcome {
        let arguments = self.found.get_all(self.rewriter, step.operands()).ok_or_else(|| unbound(step))?;
        let results = self.pattern.natives.rewrites[name](self.rewriter, &arguments);
        step.results().zip(results).for_each(|(handle, entity)| self.found.set(handle, entity));
        Ok(())
    }

    fn create(&mut self, creation: Operation<'_>) -> Outcome {
        let state = self.state_of(creation)?;
        let block = self.rewriter.op(self.root).block().filter(|_| state.def.traits.contains(Traits::TERMINATOR));
        let position = block.map_or(self.rewriter.position(), |block| Position::End(block.id()));
        let op = self.rewriter.inside(position, |rewriter| rewriter.create(state));
        self.created.push(op);
        let op = self.rewriter.op(op);
        verify_alone(op)
            .map_err(|error| fault(creation.op, format_args!("creates an invalid op: {}", error.message)))?;
        self.found.set(creation.handle(), Entity::Op(op.id()));
        for (handle, results) in
            creation.type_values().zip(share_out_results(creation.type_values(), op).unwrap_or_default())
        {
            if !self.found.has(handle) {
                self.found.set(handle, Entity::Types(results.types()));
            }
        }
        Ok(())
    }

    fn state_of(&self, creation: Operation<'_>) -> Outcome<OpState> {
        let step = creation.op;
        let mut state = OpState::new(check::definition(creation, self.context)?);
        state.location = self.rewriter.location();
        state.span = self.rewriter.op(self.root).span();
        let mut sizes = Vec::new();
        for index in 0..creation.operand_values().len() {
            let group = self.values(step, creation.operand_values().slice(index..=index))?;
            sizes.push(group.len() as i64);
            state.operands.extend(group);
        }
        sizes.resize(state.def.operands.len(), 0);
        state.set_operand_segments(&sizes);
        for (name, handle) in creation.attribute_names().iter().zip(creation.attribute_values()) {
            let value = self.found.get(self.rewriter, handle).and_then(|entity| entity.as_attribute());
            let (name, value) = name.as_string().zip(value).ok_or_else(|| unbound(step))?;
            state.set(&name, value);
        }
        let given = self.types(creation.type_values()).filter(|_| !creation.type_values().is_empty());
        let replaced = || Some(self.op(step, check::replaced_by(creation)?).ok()?.results().types());
        let inferred = || if can_be_read(&state) { state.infer_results(self.rewriter) } else { None };
        state.result_types = given.or_else(inferred).or_else(replaced).unwrap_or_default();
        Ok(state)
    }

    /// Whether one removal can be made, once those before it have been.
    fn check_removal(&mut self, index: usize) -> Outcome {
        let Removal { step, target, ref values } = self.removals[index];
        let op = self.rewriter.op(target);
        let is_among = |removals: &[Removal<'_>], op: Op<'_>| {
            op.ancestors().any(|outer| removals.iter().any(|removal| removal.target == outer.id()))
        };
        let done = &self.removals[..=index];
        if is_among(&self.removals[..index], op) || op.block().is_none() {
            return Err(fault(step, format_args!("takes away a '{}' that is gone already", op.name())));
        }
        let Some(values) = values.clone() else {
            let is_given = |removal: &Removal<'_>| {
                removal.values.iter().flatten().any(|&value| self.rewriter.value(value).defining_op() == Some(op))
            };
            let is_used = op.users().any(|user| !is_among(done, user)) || done.iter().any(is_given);
            return if is_used {
                Err(fault(step, format_args!("erases a '{}' that has uses", op.name())))
            } else {
                Ok(())
            };
        };
        let name = op.name();
        let results = op.results().len();
        if values.len() != results {
            return Err(fault(
                step,
                format_args!("gives {} values for the {results} results of '{name}'", values.len()),
            ));
        }
        if values.iter().filter_map(|&value| self.rewriter.value(value).defining_op()).any(|it| is_among(done, it)) {
            return Err(fault(step, "gives a result of an op that is gone by then"));
        }
        self.check_users(target, &values).map_err(|error| {
            fault(step, format_args!("gives a value of another type, which a user refuses: {}", error.message))
        })
    }

    /// Tries the users that stay on the new values, if one of those has another type.
    fn check_users(&mut self, target: OpId, values: &ValueIds) -> Outcome {
        let results = self.rewriter.op(target).results();
        let pairs = results.zip(values).filter(|&(old, &new)| old.ty() != self.rewriter.value(new).ty());
        let uses = pairs.flat_map(|(old, &new)| old.uses().map(move |used| (used.op.id(), used.index, old.id(), new)));
        let uses: Vec<_> =
            uses.filter(|(user, ..)| self.removals.iter().all(|removal| removal.target != *user)).collect();
        let body = self.rewriter.silently();
        uses.iter().for_each(|&(user, index, _, new)| body.set_operand(user, index, new));
        let outcome = uses.iter().try_for_each(|&(user, ..)| verify_alone(body.op(user)));
        uses.iter().rev().for_each(|&(user, index, old, _)| body.set_operand(user, index, old));
        outcome
    }
}

fn unbound(step: Op<'_>) -> Diagnostic {
    fault(step, "uses a handle that stands for nothing in this match")
}

/// Whether the parts that an op's definition infers its results from are there, and of the right kinds.
fn can_be_read(state: &OpState) -> bool {
    let def = state.def;
    let required = def.operands.iter().filter(|group| group.arity == Arity::One).count();
    let mut properties = def.properties.iter().zip(&state.properties);
    def.is_registered()
        && state.operands.len() >= required
        && properties.all(|(declared, value)| {
            value.map_or(declared.is_optional || declared.default.is_some(), declared.constraint.accepts)
        })
}
