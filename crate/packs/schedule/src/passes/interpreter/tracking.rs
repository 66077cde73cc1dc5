//! Keeping handles on their ops and values while a transform replaces them.
//!
//! A handle moves to the op that defines the replacement values, if that is of the same kind or a constant. Casts and
//! reshapes on the way there are looked through. If there is no such op, and the script will still use the handle, the
//! transform fails.

use std::cell::RefCell;

use passlab_core::indexing::{Slice, dropped_dimensions};
use passlab_ir::{Block, Diagnostic, Listener, Location, Op, OpRef, SharedListener, Traits, Value, ValueId};
use passlab_pass::PassContext;
use passlab_structured::tensor::{CollapseShape, ExpandShape, ExtractSlice, InsertSlice, Reshape};
use rustc_hash::FxHashMap;

use super::handles::{Handles, Key, key};
use super::{Applied, Failure, Interpreter, Payload};
use crate::transform::Foreach;

/// With this attribute, a transform lets go of an op that it cannot follow.
const SILENCE_FAILURES: &str = "transform.silence_tracking_failures";

/// An op that was replaced by something that a handle cannot move to.
struct Lost {
    op: OpRef,
    location: Location,
    values: Vec<Location>,
    steps: Vec<(Location, &'static str)>,
}

struct Tracker {
    transform: Location,
    handles: Handles,
    /// For each result of a watched op, the value that has taken all of its uses.
    heirs: FxHashMap<Key, ValueId>,
    lost: Vec<Lost>,
}

/// A change of the payload that tells a listener what it does.
pub type Tracked<'a> = &'a mut dyn FnMut(&mut PassContext, SharedListener<'_>) -> Result<(), Failure>;

impl<'a> Interpreter<'a, '_> {
    /// Makes a change, and keeps the handles up with the replacements that the listener hears of.
    pub fn with_tracking(&mut self, op: Op<'_>, change: Tracked<'_>) -> Applied {
        let handles = std::mem::replace(&mut self.handles, Handles::new(false));
        let tracker =
            RefCell::new(Tracker { transform: op.location(), handles, heirs: FxHashMap::default(), lost: Vec::new() });
        let result = change(self.cx, &tracker);
        let Tracker { handles, lost, .. } = tracker.into_inner();
        self.handles = handles;
        result?;
        let is_reported = !lost.is_empty() && op.attr(SILENCE_FAILURES).is_none();
        is_reported
            .then(|| self.tracking_error(op, &lost))
            .flatten()
            .map_or(Ok(Vec::new()), |error| Err(Failure::Silenceable(error)))
    }

    /// The handles that the running blocks have defined so far, each with the op at work in its named sequence.
    pub(super) fn handles_in_scope(&self) -> Vec<(Value<'a>, Op<'a>)> {
        let script = self.script.body();
        let running = self.running.iter().filter_map(|at| Some(script.find_body(at.body)?.op(at.op)));
        let running: Vec<_> = running.collect();
        let mut handles = Vec::new();
        for (level, &op) in running.iter().enumerate() {
            let innermost = running[level..].iter().take_while(|inner| inner.body().id() == op.body().id()).last();
            let earlier = op.block().into_iter().flat_map(Block::ops).take_while(|&earlier| earlier != op);
            let defined = op.block().into_iter().flat_map(Block::arguments).chain(earlier.flat_map(Op::results));
            handles.extend(defined.map(|handle| (handle, innermost.copied().unwrap_or(op))));
        }
        handles
    }

    fn tracking_error(&self, transform: Op<'_>, lost: &[Lost]) -> Option<Diagnostic> {
        let mut holders = FxHashMap::default();
        for (handle, _) in self.handles_in_scope().into_iter().filter(|&(handle, op)| is_needed_after(handle, op)) {
            let ops =
                self.handles.get(handle).iter().map(|payload| self.handles.latest(payload)).filter_map(Payload::as_op);
            holders.extend(ops.map(|place| (place.reference, handle)));
        }
        let is_valid = |handle: &&Value<'_>| self.handles.consumer_of(**handle).is_none();
        let missed = lost.iter().filter_map(|lost| Some((lost, holders.get(&lost.op).filter(is_valid)?)));
        let message = "tracking listener failed to find replacement op during application of this transform op";
        let mut error = Diagnostic::error(transform.location(), message);
        for (number, (lost, handle)) in missed.enumerate() {
            error = lost.steps.iter().fold(error, |error, &(location, step)| error.with_note(location, step));
            error = error.with_note(handle.location(), "replacement is required because this handle must be updated");
            error = error.with_note(lost.location, format_args!("[{number}] replaced op"));
            for (index, &location) in lost.values.iter().enumerate() {
                error = error.with_note(location, format_args!("[{number}] replacement value {index}"));
            }
        }
        Some(error).filter(|error| !error.notes.is_empty())
    }
}

impl Tracker {
    /// The error lists the steps that were taken, as notes.
    fn find_successor<'a>(&self, op: Op<'a>, values: &[ValueId]) -> Result<Op<'a>, Vec<(Location, &'static str)>> {
        let mut values: Vec<_> = values.iter().map(|&value| op.body().value(value)).collect();
        let mut steps = Vec::new();
        // In a graph region, casts can form a cycle.
        while steps.len() < op.body().op_capacity() {
            let source = values.first().and_then(|value| value.defining_op());
            let Some(source) = source.filter(|&op| values.iter().all(|value| value.defining_op() == Some(op))) else {
                steps.push((self.transform, "replacement values belong to different ops"));
                return Err(steps);
            };
            if source.has(Traits::CAST) {
                steps.push((source.location(), "using output of 'CastOpInterface' op"));
                values = source.operands().collect();
            } else if source.def() == op.def() || source.has(Traits::CONSTANT_LIKE) {
                return Ok(source);
            } else if let Some(inner) = reshaped_value(source) {
                steps.push((source.location(), "using operands provided by 'FindPayloadReplacementOpInterface'"));
                values = vec![inner];
            } else {
                break;
            }
        }
        steps.push((self.transform, "ran out of suitable replacement values"));
        Err(steps)
    }
}

impl Listener for Tracker {
    fn replaced(&mut self, op: Op<'_>, values: &[ValueId]) {
        op.results().zip(values).for_each(|(old, &new)| self.handles.move_value(old, new));
        let Some(place) = self.handles.watched.remove(&op.reference()) else { return };
        match self.find_successor(op, values) {
            Ok(successor) => self.handles.move_op(op.reference(), place.beside(successor)),
            Err(steps) => {
                let values = values.iter().map(|&value| op.body().value(value).location()).collect();
                self.lost.push(Lost { op: op.reference(), location: op.location(), values, steps });
            }
        }
    }

    fn uses_replaced(&mut self, old: Value<'_>, new: ValueId) {
        self.handles.move_value(old, new);
        if old.defining_op().is_some_and(|op| self.handles.watched.contains_key(&op.reference())) {
            self.heirs.insert(key(old), new);
        }
    }

    /// An op whose results have all been replaced one by one is followed too. To lose it is no failure.
    fn erasing(&mut self, op: Op<'_>) {
        let Some(place) = self.handles.watched.remove(&op.reference()) else { return };
        let heirs: Option<Vec<_>> = op.results().map(|result| self.heirs.get(&key(result)).copied()).collect();
        let successor = heirs.and_then(|heirs| self.find_successor(op, &heirs).ok());
        if let Some(successor) = successor.filter(|&it| it != op && it.def() == op.def() && !it.is_erased()) {
            self.handles.move_op(op.reference(), place.beside(successor));
        }
    }
}

/// The tensor that an op gives all the elements of, in another shape.
fn reshaped_value(op: Op<'_>) -> Option<Value<'_>> {
    let only_drops_units = |full: Value<'_>, reduced: Value<'_>| {
        let full = full.ty().shape()?;
        dropped_dimensions(full, reduced.ty().shape()?).map(|_| Slice::of(op).is_all_of(op.body(), full))
    };
    let keeps_all = match op {
        _ if op.is(&ExtractSlice) => only_drops_units(op.operand(0), op.result(0))?,
        _ if op.is(&InsertSlice) => only_drops_units(op.result(0), op.operand(0))?,
        _ => [&CollapseShape, &ExpandShape, &Reshape].contains(&op.def()),
    };
    keeps_all.then(|| op.operand(0))
}

/// Whether the script may still use a handle once `transform` is done.
fn is_needed_after(handle: Value<'_>, transform: Op<'_>) -> bool {
    let is_past = |user: Op<'_>| {
        user == transform || user.ancestors().any(|outer| transform.ancestors().any(|own| happens_before(outer, own)))
    };
    let runs_again = |user: Op<'_>| {
        let mut loops = user.ancestors().skip(1).filter(|outer| outer.is(&Foreach));
        loops.any(|outer| outer.is_ancestor_of(transform) && !handle.is_defined_inside(outer))
    };
    handle.users().any(|user| !is_past(user) || runs_again(user))
}

fn happens_before(first: Op<'_>, second: Op<'_>) -> bool {
    first.block().is_some() && first.block() == second.block() && first.is_before(second)
}
