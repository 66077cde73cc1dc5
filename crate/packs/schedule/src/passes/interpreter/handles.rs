//! What the values of a script stand for, and which of them are spent.
//!
//! A handle keeps the payload that it was bound to. Consuming one only notes its ops, and replacing an op only notes its
//! successor. What that means for another handle is worked out when that one is used, so neither costs more with many.

use passlab_ir::{BodyId, Diagnostic, Location, Op, OpId, OpRef, Span, Value, ValueId, Values};
use rustc_hash::FxHashMap;

pub use super::place::{Payload, Place};
use crate::transform::structured::FuseInto;
use crate::transform::{control::ForeachMatch, param_mismatch, required_op_name};

/// A value of the script or of the payload.
pub type Key = (BodyId, ValueId);

pub fn key(value: Value<'_>) -> Key {
    (value.body().id(), value.id())
}

#[derive(Clone, Default)]
struct Handle {
    payload: Vec<Payload>,
    /// How many consumptions came before it was bound.
    age: usize,
    /// The index of the one that took this very handle.
    consumption: Option<usize>,
}

#[derive(Clone, Copy)]
pub struct Consumption {
    pub name: &'static str,
    pub span: Span,
    consumer: Location,
    operand: usize,
}

/// Why a handle may not be used.
struct Invalidation<'a> {
    consumption: usize,
    /// What the handle stood for, and the consumed op that is or holds that.
    cause: Option<(&'a Payload, Location)>,
}

#[derive(Clone)]
pub struct Handles {
    are_checked: bool,
    bound: FxHashMap<Key, Handle>,
    consumptions: Vec<Consumption>,
    /// The latest consumption of each op, and where the consumed op around it is.
    consumed: FxHashMap<Vec<OpId>, (usize, Location)>,
    /// Each op that a handle has stood for.
    pub watched: FxHashMap<OpRef, Place>,
    /// What has taken the place of an op or a value, and how many consumptions came before that.
    op_moves: FxHashMap<OpRef, (Payload, usize)>,
    value_moves: FxHashMap<Key, ValueId>,
    /// Whether a handle has stood for a value, so that replacements of values matter.
    pub has_values: bool,
}

impl Handles {
    pub fn new(are_checked: bool) -> Self {
        let (bound, consumptions, consumed, watched, op_moves, value_moves) = Default::default();
        Self { are_checked, bound, consumptions, consumed, watched, op_moves, value_moves, has_values: false }
    }

    /// The payload as it was bound.
    pub fn get(&self, handle: Value<'_>) -> &[Payload] {
        self.bound.get(&key(handle)).map_or(&[], |handle| &handle.payload)
    }

    /// A handle for which there is no payload gets an empty one.
    pub fn bind_all(&mut self, handles: Values<'_>, payloads: Vec<Vec<Payload>>) -> Result<(), Diagnostic> {
        for (handle, payload) in handles.zip(payloads.into_iter().chain(std::iter::repeat(Vec::new()))) {
            check_type(handle, &payload)?;
            for place in payload.iter().filter_map(Payload::as_op) {
                self.watched.entry(place.reference).or_insert_with(|| place.clone());
            }
            self.has_values |= matches!(payload.first(), Some(Payload::Value(_)));
            self.bound.insert(key(handle), Handle { payload, age: self.consumptions.len(), consumption: None });
        }
        Ok(())
    }

    pub fn move_op(&mut self, old: OpRef, new: Place) {
        self.watched.insert(new.reference, new.clone());
        self.op_moves.insert(old, (Payload::Op(new), self.consumptions.len()));
    }

    pub fn move_value(&mut self, old: Value<'_>, new: ValueId) {
        if self.has_values && old.id() != new {
            self.value_moves.insert(key(old), new);
        }
    }

    /// A payload and then each of its successors, with the number of consumptions before each took over.
    fn lineage<'a>(&'a self, payload: &'a Payload) -> impl Iterator<Item = (&'a Payload, usize)> {
        let next = |(payload, _): &(&Payload, usize)| {
            self.op_moves.get(&payload.as_op()?.reference).map(|(successor, age)| (successor, *age))
        };
        std::iter::successors(Some((payload, 0)), next).take(self.op_moves.len() + 1)
    }

    /// What stands for a payload now, after all replacements. `None` if that is erased.
    pub fn current(&self, payload: &Payload, root: Op<'_>) -> Option<Payload> {
        match self.latest(payload) {
            Payload::Op(place) => place.resolve(root).map(|_| Payload::Op(place.clone())),
            Payload::Value((near, value)) => {
                let moves = std::iter::successors(Some(*value), |old| Some((old.0, *self.value_moves.get(old)?)));
                moves
                    .take(self.value_moves.len() + 1)
                    .find_map(|value| near.resolve_value(root, value))
                    .map(|it| near.value(it))
            }
            param => Some(param.clone()),
        }
    }

    /// The last successor of an op, whether or not it still exists.
    pub fn latest<'a>(&'a self, payload: &'a Payload) -> &'a Payload {
        self.lineage(payload).last().map_or(payload, |(last, _)| last)
    }

    /// Spends one operand of `consumer`, and every handle to its ops, to their values or to anything inside them.
    pub fn consume(&mut self, consumer: Op<'_>, operand: usize, root: Op<'_>) -> Result<(), Diagnostic> {
        let index = self.consumptions.len();
        let value = consumer.operand(operand);
        let payload: Vec<_> = self.get(value).iter().filter_map(|payload| self.current(payload, root)).collect();
        let handle = self.bound.entry(key(value)).or_default();
        if handle.consumption.is_some() {
            return Ok(());
        }
        handle.consumption = Some(index);
        let (name, span) = (consumer.name(), consumer.span());
        self.consumptions.push(Consumption { name, span, consumer: consumer.location(), operand });
        let places: Vec<_> = payload.iter().filter_map(|payload| payload.owner(root)).collect();
        let allows_repeats = !self.are_checked || consumer.is(&FuseInto) || consumer.is(&ForeachMatch);
        for place in &places {
            let earlier = self.consumed.insert(place.path.clone(), (index, place.location));
            if !allows_repeats && payload[0].as_op().is_some() && earlier.is_some_and(|(earlier, _)| earlier == index) {
                let fault = "and consumed by this operation points to a payload entity more than once";
                let message = format_args!("a handle passed as operand #{operand} {fault}");
                return Err(
                    Diagnostic::error(consumer.location(), message).with_note(place.location, "repeated target op")
                );
            }
        }
        // The ops of other bodies are found by the stubs in their paths.
        for place in places.iter().filter(|place| !place.path.is_empty()) {
            for inner in place.resolve(root).into_iter().filter(|op| !op.is_stub()).flat_map(Op::walk).skip(1) {
                self.consumed.insert(place.beside(inner).path, (index, place.location));
            }
        }
        Ok(())
    }

    fn invalidation(&self, value: Value<'_>) -> Option<Invalidation<'_>> {
        let handle = self.bound.get(&key(value))?;
        let consumed_since = |payload: &Payload, age: usize| {
            let path = payload.owner_path()?;
            let mut around = (0..=path.len()).filter_map(|length| self.consumed.get(&path[..length]));
            around.find(|(index, _)| *index >= age.max(handle.age))
        };
        let mut versions = handle.payload.iter().rev().flat_map(|payload| self.lineage(payload));
        let found = versions.find_map(|(payload, age)| {
            let &(consumption, ancestor) = consumed_since(payload, age)?;
            Some(Invalidation { consumption, cause: Some((payload, ancestor)) })
        });
        let is_param = matches!(handle.payload.first(), Some(Payload::Param(_)));
        found.or(handle.consumption.filter(|_| !is_param).map(|consumption| Invalidation { consumption, cause: None }))
    }

    /// The op after which a handle may no longer be used.
    pub fn consumer_of(&self, value: Value<'_>) -> Option<Consumption> {
        self.invalidation(value).map(|it| self.consumptions[it.consumption])
    }

    /// Fails if the handle is spent, and names the op that consumed it.
    pub fn check_use(&self, user: Op<'_>, value: Value<'_>, root: Op<'_>) -> Result<(), Diagnostic> {
        let found = self.are_checked.then(|| self.invalidation(value)).flatten();
        let Some(Invalidation { consumption, cause }) = found else { return Ok(()) };
        let Consumption { consumer, operand, .. } = self.consumptions[consumption];
        let blame = format!("invalidated by this transform op that consumes its operand #{operand}");
        let Some((payload, ancestor)) = cause else {
            let message =
                "op uses a handle associated with empty payload and invalidated by a previously executed transform op";
            return Err(Diagnostic::error(user.location(), message).with_note(consumer, blame));
        };
        let error =
            Diagnostic::error(user.location(), "op uses a handle invalidated by a previously executed transform op");
        let blame = blame
            + " and invalidates all handles to payload IR entities associated with this operand and entities nested in them";
        Err(match payload {
            Payload::Value((near, own)) => {
                let found = near.find_value(root, *own);
                error
                    .with_note(value.location(), "invalidated handle")
                    .with_note(consumer, blame)
                    .with_note(ancestor, "ancestor op associated with the consumed handle")
                    .with_note(
                        near.location,
                        format_args!("op defining the value{}", found.map(role).unwrap_or_default()),
                    )
                    .with_note(found.map_or(near.location, Value::location), "payload value")
            }
            _ => error
                .with_note(value.location(), "handle to invalidated ops")
                .with_note(consumer, blame)
                .with_note(ancestor, "ancestor payload op")
                .with_note(payload.as_op().map_or(ancestor, |place| place.location), "nested payload op"),
        })
    }
}

/// What a value is to the op that has it.
fn role(value: Value<'_>) -> String {
    let Some(block) = value.argument_of() else { return format!(" as result #{}", value.index()) };
    let blocks_before = std::iter::successors(block.previous(), |block| block.previous()).count();
    let region = block.region().map_or(0, |region| region.index());
    format!(" as block argument #{} of block #{blocks_before} in region #{region}", value.index())
}

fn check_type(handle: Value<'_>, payload: &[Payload]) -> Result<(), Diagnostic> {
    if let Some(wanted) = required_op_name(handle.ty())
        && let Some(other) = payload.iter().filter_map(Payload::as_op).find(|place| *place.name != *wanted)
    {
        let message = format_args!("incompatible payload operation name expected {wanted} vs {}", other.name);
        return Err(Diagnostic::error(handle.location(), message).with_note(other.location, "payload operation"));
    }
    let fault = payload.iter().filter_map(Payload::as_param).find_map(|param| param_mismatch(handle.ty(), param));
    fault.map_or(Ok(()), |fault| Err(Diagnostic::error(handle.location(), fault)))
}
