//! What the values of a script stand for, and which of them are spent.

use crate::transform::required_op_name;
use passlab_ir::{Attr, Body, BodyId, Diagnostic, Location, Op, OpId, Region, Value, ValueId, Values};
use rustc_hash::FxHashMap;

/// A payload op, by the stubs that lead to it from the pass's op and then its own id.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Place {
    pub path: Vec<OpId>,
    pub location: Location,
    name: &'static str,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Payload {
    Op(Place),
    /// An op that defines or uses the value, and the value in that op's body.
    Value((Place, ValueId)),
    Param(Attr),
}

impl Payload {
    pub fn as_op(&self) -> Option<&Place> {
        if let Self::Op(place) = self { Some(place) } else { None }
    }

    pub fn as_param(&self) -> Option<Attr> {
        if let Self::Param(attr) = *self { Some(attr) } else { None }
    }
}

impl Place {
    pub fn root(root: Op<'_>) -> Self {
        Self::new(Vec::new(), root)
    }

    pub fn at(path: Vec<OpId>, root: Op<'_>) -> Option<Self> {
        let op = Self::new(path.clone(), root).resolve(root)?;
        Some(Self::new(path, op))
    }

    /// A value in the same body as this op.
    pub fn value(&self, value: Value<'_>) -> Payload {
        let near = value.defining_op().map_or_else(|| self.clone(), |op| self.beside(op));
        Payload::Value((near, value.id()))
    }

    fn new(path: Vec<OpId>, op: Op<'_>) -> Self {
        Self { path, location: op.location(), name: op.name() }
    }

    /// The op, unless it or one around it is erased.
    pub fn resolve<'a>(&self, root: Op<'a>) -> Option<Op<'a>> {
        self.path.iter().try_fold(root, |outer, &id| {
            let body = outer.contents().body();
            (id.index() < body.op_capacity()).then(|| body.op(id)).filter(|op| !op.is_erased())
        })
    }

    /// The body that holds what is inside the op, and the op's id there. The op must still exist.
    pub fn enter<'a>(&self, body: &'a mut Body) -> (&'a mut Body, OpId) {
        let root = body.root().id();
        self.path.iter().fold((body, root), |(body, _), &id| body.enter(id))
    }

    /// The place of `other`, which is in the same body as this op or is that body's root.
    pub fn beside(&self, other: Op<'_>) -> Self {
        let stubs = self.path.split_last().map_or(&[][..], |(_, stubs)| stubs);
        let own = (other != other.body().root()).then_some(other.id());
        Self::new(stubs.iter().copied().chain(own).collect(), other)
    }

    pub fn parent(&self, root: Op<'_>) -> Option<Self> {
        Some(self.beside(self.resolve(root)?.parent_op()?))
    }

    /// Those of this op and the ops inside it that `is_wanted` picks, each after those that it holds.
    pub fn find_inside(&self, root: Op<'_>, is_wanted: &dyn Fn(Op<'_>) -> bool) -> Vec<Self> {
        let mut found = Vec::new();
        if let Some(op) = self.resolve(root) {
            let is_own_body = op.is_stub() || op == root;
            let mut stubs = self.path[..self.path.len() - usize::from(!is_own_body)].to_vec();
            collect(op, &mut stubs, is_wanted, &mut found);
            found.extend(is_wanted(op).then(|| self.clone()));
        }
        found
    }
}

/// `stubs` lead to the body that holds the regions of `holder`.
fn collect(holder: Op<'_>, stubs: &mut Vec<OpId>, is_wanted: &dyn Fn(Op<'_>) -> bool, found: &mut Vec<Place>) {
    for op in holder.regions().flat_map(Region::walk_post_order) {
        stubs.push(op.id());
        if op.is_stub() {
            collect(op, stubs, is_wanted, found);
        }
        found.extend(is_wanted(op).then(|| Place::new(stubs.clone(), op)));
        stubs.pop();
    }
}

#[derive(Default)]
struct Handle {
    payload: Vec<Payload>,
    /// How many consumptions came before it was bound.
    age: usize,
    /// The index of the one that took this very handle.
    consumption: Option<usize>,
}

struct Consumption {
    consumer: Location,
    operand: usize,
}

/// Consuming a handle only notes its ops. Whether another handle went with it is decided when that one is used.
pub struct Handles {
    are_checked: bool,
    bound: FxHashMap<(BodyId, ValueId), Handle>,
    consumptions: Vec<Consumption>,
    /// The latest consumption of each op, and where that op is.
    consumed: FxHashMap<Vec<OpId>, (usize, Location)>,
}

fn key(handle: Value<'_>) -> (BodyId, ValueId) {
    (handle.body().id(), handle.id())
}

impl Handles {
    pub fn new(are_checked: bool) -> Self {
        Self { are_checked, bound: FxHashMap::default(), consumptions: Vec::new(), consumed: FxHashMap::default() }
    }

    pub fn get(&self, handle: Value<'_>) -> &[Payload] {
        self.bound.get(&key(handle)).map_or(&[], |handle| &handle.payload)
    }

    /// A handle for which there is no payload gets an empty one.
    pub fn bind_all(&mut self, handles: Values<'_>, payloads: Vec<Vec<Payload>>) -> Result<(), Diagnostic> {
        for (handle, payload) in handles.zip(payloads.into_iter().chain(std::iter::repeat(Vec::new()))) {
            if let Some(wanted) = required_op_name(handle.ty())
                && let Some(other) = payload.iter().filter_map(Payload::as_op).find(|place| *place.name != *wanted)
            {
                let message = format_args!("incompatible payload operation name expected {wanted} vs {}", other.name);
                return Err(
                    Diagnostic::error(handle.location(), message).with_note(other.location, "payload operation")
                );
            }
            self.bound.insert(key(handle), Handle { payload, age: self.consumptions.len(), consumption: None });
        }
        Ok(())
    }

    /// Has a handle point to the successor of each op that has one.
    pub fn follow(&mut self, handle: Value<'_>, successor: &dyn Fn(&Place) -> Option<Place>) {
        for payload in self.bound.get_mut(&key(handle)).into_iter().flat_map(|handle| &mut handle.payload) {
            if let Some(new) = payload.as_op().and_then(successor) {
                *payload = Payload::Op(new);
            }
        }
    }

    /// Spends one operand of `consumer`, and every handle to its ops or to ops inside them.
    pub fn consume(&mut self, consumer: Op<'_>, operand: usize) -> Result<(), Diagnostic> {
        let index = self.consumptions.len();
        let handle = self.bound.entry(key(consumer.operand(operand))).or_default();
        if handle.consumption.is_some() {
            return Ok(());
        }
        self.consumptions.push(Consumption { consumer: consumer.location(), operand });
        handle.consumption = Some(index);
        for place in handle.payload.iter().filter_map(Payload::as_op) {
            let earlier = self.consumed.insert(place.path.clone(), (index, place.location));
            if self.are_checked && earlier.is_some_and(|(earlier, _)| earlier == index) {
                let fault = "and consumed by this operation points to a payload entity more than once";
                let error = Diagnostic::error(
                    consumer.location(),
                    format_args!("a handle passed as operand #{operand} {fault}"),
                );
                return Err(error.with_note(place.location, "repeated target op"));
            }
        }
        Ok(())
    }

    /// Fails if the handle is spent, and names the op that consumed it.
    pub fn check_use(&self, user: Op<'_>, value: Value<'_>) -> Result<(), Diagnostic> {
        let Some(handle) = self.bound.get(&key(value)).filter(|_| self.are_checked) else { return Ok(()) };
        let blame = |index: usize, error: Diagnostic, effect: &str| {
            let Consumption { consumer, operand } = self.consumptions[index];
            error.with_note(
                consumer,
                format_args!("invalidated by this transform op that consumes its operand #{operand}{effect}"),
            )
        };
        if let Some(index) = handle.consumption.filter(|_| handle.payload.is_empty()) {
            let message =
                "op uses a handle associated with empty payload and invalidated by a previously executed transform op";
            return Err(blame(index, Diagnostic::error(user.location(), message), ""));
        }
        for place in handle.payload.iter().rev().filter_map(Payload::as_op) {
            let mut around = (0..=place.path.len()).filter_map(|length| self.consumed.get(&place.path[..length]));
            if let Some(&(index, ancestor)) = around.find(|(index, _)| *index >= handle.age) {
                let error = Diagnostic::error(
                    user.location(),
                    "op uses a handle invalidated by a previously executed transform op",
                );
                let effect = " and invalidates all handles to payload IR entities associated with this operand and \
                    entities nested in them";
                let error = blame(index, error.with_note(value.location(), "handle to invalidated ops"), effect);
                return Err(error
                    .with_note(ancestor, "ancestor payload op")
                    .with_note(place.location, "nested payload op"));
            }
        }
        Ok(())
    }
}
