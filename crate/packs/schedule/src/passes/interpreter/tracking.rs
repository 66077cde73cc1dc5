//! Keeping handles on their ops while patterns replace them.
//!
//! While a transform rewrites the payload, a [`Tracker`] listens for the ops of the handles that the script will still
//! use. Such a handle moves to the op that defines the replacement values, if that is of the same kind or a constant.
//! Casts and reshapes on the way there are looked through. If there is no such op, the transform fails.

use passlab_core::indexing::{Slice, dropped_dimensions};
use passlab_ir::{Diagnostic, Listener, Location, Op, OpRef, Traits, Value, ValueId};
use passlab_structured::tensor::{CollapseShape, ExpandShape, ExtractSlice, InsertSlice, Reshape};
use rustc_hash::FxHashMap;

use super::handles::Place;
use crate::transform::Foreach;

/// With this attribute, a transform lets go of an op that it cannot follow.
const SILENCE_FAILURES: &str = "transform.silence_tracking_failures";

/// An op that handles point to.
struct Watched {
    place: Place,
    /// The definition of one of those handles.
    handle: Location,
}

pub struct Tracker {
    transform: Location,
    is_silent: bool,
    watched: FxHashMap<OpRef, Watched>,
    /// Each replaced op's place, and its successor's.
    moves: FxHashMap<Place, Place>,
    failure: Option<Diagnostic>,
    failures: usize,
}

impl Tracker {
    pub fn new(transform: Op<'_>) -> Self {
        Self {
            transform: transform.location(),
            is_silent: transform.attr(SILENCE_FAILURES).is_some(),
            watched: FxHashMap::default(),
            moves: FxHashMap::default(),
            failure: None,
            failures: 0,
        }
    }

    pub fn watch(&mut self, op: Op<'_>, place: &Place, handle: Location) {
        self.watched.entry(op.reference()).or_insert_with(|| Watched { place: place.clone(), handle });
    }

    /// Where an op has got to, if it was replaced.
    pub fn successor(&self, place: &Place) -> Option<Place> {
        let chain = std::iter::successors(self.moves.get(place), |place| self.moves.get(place));
        chain.take(self.moves.len()).last().cloned()
    }

    pub fn has_moves(&self) -> bool {
        !self.moves.is_empty()
    }

    pub fn into_failure(self) -> Option<Diagnostic> {
        self.failure.filter(|_| !self.is_silent)
    }

    fn fail(&mut self, op: Op<'_>, values: &[ValueId], handle: Location, steps: Vec<(Location, &str)>) {
        let number = self.failures;
        self.failures += 1;
        let message = "tracking listener failed to find replacement op during application of this transform op";
        let mut error = self.failure.take().unwrap_or_else(|| Diagnostic::error(self.transform, message));
        for (location, step) in steps {
            error = error.with_note(location, step);
        }
        error = error.with_note(handle, "replacement is required because this handle must be updated");
        error = error.with_note(op.location(), format_args!("[{number}] replaced op"));
        for (index, &value) in values.iter().enumerate() {
            let location = op.body().value(value).location();
            error = error.with_note(location, format_args!("[{number}] replacement value {index}"));
        }
        self.failure = Some(error);
    }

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
        let Some(Watched { place, handle }) = self.watched.remove(&op.reference()) else { return };
        match self.find_successor(op, values) {
            Ok(successor) => {
                let new = place.beside(successor);
                self.watch(successor, &new, handle);
                self.moves.insert(place, new);
            }
            Err(steps) => self.fail(op, values, handle, steps),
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
pub fn is_needed_after(handle: Value<'_>, transform: Op<'_>) -> bool {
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
