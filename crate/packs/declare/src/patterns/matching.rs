//! Matching a pattern at an op.
//!
//! Binding a handle to an entity checks that against the handle's op, which binds the handles that it uses in turn: so
//! the match spreads from the root to the ops that define its operands. An op that only uses a bound value is searched
//! for among that value's users, depth first. The native constraints run last.

use passlab_ir::{Attr, Body, Diagnostic, Op, Value, Values, decline, require};

use super::{Entity, PdlPattern};
use crate::pdl::{
    Attribute, NativeConstraint, OneResult, OneType, Operand, Operands, Operation, Results, Types, is_range,
};

/// Each further root multiplies the search by the number of users of a value.
const MOST_CANDIDATES: usize = 1_000_000;

/// What the handles of a pattern stand for.
#[derive(Clone)]
pub struct Match {
    /// By the index of the handle.
    entities: Vec<Option<Entity>>,
}

type Pending<'p> = Vec<(Value<'p>, Entity)>;

impl PdlPattern<'_> {
    /// Fails only if the search is too long.
    pub fn match_at(&self, op: Op<'_>) -> Result<Option<Match>, Diagnostic> {
        if !self.can_start_at(op) {
            return Ok(None);
        }
        let body = op.body();
        let nothing = Match { entities: vec![None; self.root.body().value_capacity()] };
        let mut partial = Vec::from_iter(nothing.with(body, self.root.handle(), Entity::Op(op.id())));
        for _ in 0..MOST_CANDIDATES {
            let Some(found) = partial.pop() else { return Ok(None) };
            let Some((wanted, used)) = self.next_user(&found, body) else {
                match self.complete(found, op) {
                    Some(found) => return Ok(Some(found)),
                    None => continue,
                }
            };
            let users: Vec<_> = used.users().collect();
            let extend = |user: Op<'_>| found.clone().with(body, wanted.handle(), Entity::Op(user.id()));
            partial.extend(users.into_iter().rev().filter_map(extend));
        }
        let error = self.pattern.error(format_args!("has tried {MOST_CANDIDATES} ways to match one op"));
        Err(error.with_note(op.location(), "while matching this op"))
    }

    /// An op of the pattern that is not bound yet, and a value that it must use.
    fn next_user<'b>(&self, found: &Match, body: &'b Body) -> Option<(Operation<'_>, Value<'b>)> {
        let ops = self.pattern.matcher().ops().filter_map(Op::cast::<Operation>);
        ops.filter(|op| !found.has(op.handle())).find_map(|op| {
            let used = op.operand_values().find_map(|handle| found.get(body, handle)?.as_values()?.first().copied());
            Some((op, body.value(used?)))
        })
    }

    /// Checks what no operand has led to, and then the native constraints.
    fn complete(&self, mut found: Match, root: Op<'_>) -> Option<Match> {
        let body = root.body();
        for op in self.pattern.matcher().ops() {
            if op.is(&Operation) || op.is(&OneResult) || op.is(&Results) {
                require!(found.get(body, op.result(0)).is_some(), "an op or a result of the pattern is missing");
            }
        }
        for call in self.pattern.matcher().ops().filter_map(Op::cast::<NativeConstraint>) {
            let arguments = found.get_all(body, call.arguments())?;
            let results = self.natives.constraints.get(call.function().as_str())?(root, &arguments);
            require!(results.is_some() != call.is_negated(), "a native constraint does not hold");
            for (handle, entity) in call.outputs().zip(results.unwrap_or_default()) {
                found = found.with(body, handle, entity)?;
            }
        }
        Some(found)
    }
}

impl Match {
    /// What a handle stands for: what it was bound to, its constant, or results of a bound op.
    pub fn get(&self, body: &Body, handle: Value<'_>) -> Option<Entity> {
        if let Some(bound) = &self.entities[handle.id().index()] {
            return Some(bound.clone());
        }
        let source = handle.defining_op()?;
        if source.is(&OneResult) || source.is(&Results) {
            let parent = self.entities[source.operand(0).id().index()].as_ref()?.as_op()?;
            return Some(Entity::Values(results_named_by(source, body.op(parent))?.ids()));
        }
        constant_of(source)
    }

    pub(super) fn get_all(&self, body: &Body, handles: Values<'_>) -> Option<Vec<Entity>> {
        handles.map(|handle| self.get(body, handle)).collect()
    }

    pub(super) fn has(&self, handle: Value<'_>) -> bool {
        self.entities[handle.id().index()].is_some()
    }

    pub(super) fn set(&mut self, handle: Value<'_>, entity: Entity) {
        self.entities[handle.id().index()] = Some(entity);
    }

    /// The match with one more handle bound, and all that follows from that.
    fn with(mut self, body: &Body, handle: Value<'_>, entity: Entity) -> Option<Self> {
        let mut pending = vec![(handle, entity)];
        while let Some((handle, entity)) = pending.pop() {
            if let Some(bound) = &self.entities[handle.id().index()] {
                require!(*bound == entity, "two things that the pattern names once are not the same");
                continue;
            }
            follow(body, handle.defining_op()?, &entity, &mut pending)?;
            self.set(handle, entity);
        }
        Some(self)
    }
}

fn constant_of(source: Op<'_>) -> Option<Entity> {
    if let Some(types) = source.cast::<Types>() {
        return Some(Entity::Types(types.constant_types()?.iter().filter_map(|ty| ty.as_type()).collect()));
    }
    match source.cast::<OneType>() {
        Some(ty) => Some(Entity::Types([ty.constant_type()?][..].into())),
        None => source.cast::<Attribute>()?.value().map(Entity::Attribute),
    }
}

/// Checks an entity against the op that defines its handle, and lists what that op's operands must stand for.
fn follow<'p>(body: &Body, source: Op<'p>, entity: &Entity, pending: &mut Pending<'p>) -> Option<()> {
    if let Some(constant) = constant_of(source) {
        let why = if source.is(&Attribute) { "an attribute has another value" } else { "a type is another one" };
        require!(constant == *entity, why);
    } else if let Some(wanted) = source.cast::<Operation>() {
        follow_op(wanted, body.op(entity.as_op()?), pending)?;
    } else if source.is(&OneResult) || source.is(&Results) {
        let values = entity.as_values()?;
        let Some(parent) = values.first().and_then(|&value| body.value(value).defining_op()) else {
            return decline("an operand is not the result of an op");
        };
        let are_those = results_named_by(source, parent).is_some_and(|results| *results.ids() == *values);
        require!(are_those, "an operand is another result of its op");
        pending.push((source.operand(0), Entity::Op(parent.id())));
    } else if source.is(&Operand) || source.is(&Operands) {
        let types = entity.as_values()?.iter().map(|&value| body.value(value).ty());
        pending.extend(source.operands().get(0).map(|handle| (handle, Entity::Types(types.collect()))));
    } else if let Some(handle) = source.cast::<Attribute>().and_then(Attribute::value_type) {
        let Some(ty) = entity.as_attribute().and_then(Attr::ty) else { return decline("an attribute has no type") };
        pending.push((handle, Entity::Types([ty][..].into())));
    }
    Some(())
}

fn follow_op<'p>(wanted: Operation<'p>, op: Op<'_>, pending: &mut Pending<'p>) -> Option<()> {
    require!(wanted.op_name().is_none_or(|name| *name == *op.name()), "an op has another name");
    for (name, handle) in wanted.attribute_names().iter().zip(wanted.attribute_values()) {
        let Some(attr) = op.attr(&name.as_string()?) else { return decline("an op lacks an attribute") };
        pending.push((handle, Entity::Attribute(attr)));
    }
    let operand_group = |index| match op.operand_segments() {
        Some(sizes) => (index < sizes.len()).then(|| op.operand_group(index)),
        None => tail(op.operands(), index),
    };
    let Some(operands) = share_out(wanted.operand_values(), op.operands(), &operand_group) else {
        return decline("an op has another number of operands");
    };
    let Some(results) = share_out_results(wanted.type_values(), op) else {
        return decline("an op has another number of results");
    };
    pending.extend(wanted.type_values().zip(results).map(|(handle, values)| (handle, Entity::Types(values.types()))));
    pending
        .extend(wanted.operand_values().zip(operands).map(|(handle, values)| (handle, Entity::Values(values.ids()))));
    Some(())
}

/// Of an op that records no sizes, a group is all the values from its index on.
fn tail(values: Values<'_>, index: usize) -> Option<Values<'_>> {
    (index <= values.len()).then(|| values.slice(index..))
}

/// The values that each handle gets. From the first range on, a handle stands for the group at its index.
fn share_out<'b>(
    handles: Values<'_>,
    values: Values<'b>,
    group: &dyn Fn(usize) -> Option<Values<'b>>,
) -> Option<Vec<Values<'b>>> {
    let first_range = handles.clone().position(|handle| is_range(handle.ty()));
    match first_range {
        None if handles.len() != values.len() => return None,
        Some(_) if handles.len() == 1 => return Some(vec![values]),
        _ => {}
    }
    let share = |(index, handle): (usize, Value<'_>)| {
        let is_grouped = first_range.is_some_and(|first| index >= first);
        let share = if is_grouped { group(index)? } else { values.slice(index..=index) };
        (is_range(handle.ty()) || share.len() == 1).then_some(share)
    };
    handles.enumerate().map(share).collect()
}

pub(super) fn share_out_results<'b>(handles: Values<'_>, op: Op<'b>) -> Option<Vec<Values<'b>>> {
    share_out(handles, op.results(), &|index| tail(op.results(), index))
}

/// The results of `op` that a `pdl.result` or a `pdl.results` stands for.
fn results_named_by<'b>(source: Op<'_>, op: Op<'b>) -> Option<Values<'b>> {
    let Some(index) = source.attr("index") else { return Some(op.results()) };
    let index = usize::try_from(index.as_i64()?).ok()?;
    let results = if source.is(&OneResult) { op.results().slice(index..=index) } else { tail(op.results(), index)? };
    (is_range(source.result(0).ty()) || results.len() == 1).then_some(results)
}
