//! The places where a pass gives another result than mlir-opt on purpose, since that one would be wrong.

use std::sync::{Mutex, MutexGuard, PoisonError};

use rustc_hash::FxHashSet;

use crate::{Body, BodyId, Diagnostic, Location, Op, OpId, Severity, decline};

/// One way in which passlab differs from mlir-opt. docs/differences.md lists each by its name.
#[derive(Debug)]
pub struct Departure {
    pub name: &'static str,
    /// What mlir-opt does, and when that is wrong.
    pub reference: &'static str,
}

/// A departure that a pass took at one op.
#[derive(Clone, Debug)]
pub struct Departed {
    pub departure: &'static Departure,
    /// The body that holds the op.
    pub body: BodyId,
    pub remark: Diagnostic,
}

#[derive(Clone, Copy)]
struct Taken {
    departure: &'static Departure,
    op: OpId,
    location: Location,
    /// Once the op is gone for another reason, the outputs are the same again.
    needs_op: bool,
}

/// The departures of the pass that is running. They are behind a lock since a fold only reads its body.
#[derive(Default)]
pub(super) struct Departures(Mutex<Vec<Taken>>);

impl Departures {
    fn lock(&self) -> MutexGuard<'_, Vec<Taken>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Clone for Departures {
    fn clone(&self) -> Self {
        Self(Mutex::new(self.lock().clone()))
    }
}

impl Op<'_> {
    /// Notes that the running pass treats this op otherwise than mlir-opt does.
    pub fn depart(self, departure: &'static Departure) {
        self.note_departure(departure, false);
    }

    /// Notes that the running pass leaves this op where mlir-opt rewrites it. That counts if the op outlives the pass.
    pub fn depart_by_keeping(self, departure: &'static Departure) {
        self.note_departure(departure, true);
    }

    /// Ends a fold or a pattern that mlir-opt applies to this op, wrongly. That is also the reason for declining.
    pub fn decline_by<T>(self, departure: &'static Departure) -> Option<T> {
        self.depart_by_keeping(departure);
        decline(departure.reference)
    }

    /// Takes back what a fold of this op has just noted about keeping it, where mlir-opt would not act on that fold.
    pub fn forget_keeping(self) {
        let mut taken = self.body.departures.lock();
        while taken.pop_if(|last| last.op == self.id && last.needs_op).is_some() {}
    }

    #[cold]
    fn note_departure(self, departure: &'static Departure, needs_op: bool) {
        self.body.departures.lock().push(Taken { departure, op: self.id, location: self.location(), needs_op });
    }
}

impl Body {
    /// Makes the departures that were just noted for an op count even if it goes. A lowering calls this, since what
    /// it makes of the op differs from what mlir-opt folds it to.
    pub fn confirm_departures(&self, op: OpId) {
        let mut taken = self.departures.lock();
        taken.iter_mut().rev().take_while(|taken| taken.op == op).for_each(|taken| taken.needs_op = false);
    }

    /// A remark for each departure taken in this body and those inside it since the last call.
    pub fn take_departures(&self) -> Vec<Departed> {
        let mut remarks = Vec::new();
        self.drain_departures(&mut remarks);
        remarks
    }

    fn drain_departures(&self, remarks: &mut Vec<Departed>) {
        let mut seen = FxHashSet::default();
        for Taken { departure, op, location, needs_op } in std::mem::take(&mut *self.departures.lock()) {
            let is_moot = needs_op && self.ops[op.index()].is_erased;
            if !is_moot && seen.insert((departure.name, op)) {
                let message = format_args!("departs from mlir-opt ({}): {}", departure.name, departure.reference);
                let remark = Diagnostic::new(Severity::Remark, location, message);
                remarks.push(Departed { departure, body: self.id, remark });
            }
        }
        self.nested_bodies().for_each(|(_, inner)| inner.drain_departures(remarks));
    }
}
