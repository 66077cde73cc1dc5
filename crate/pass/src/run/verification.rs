//! Verification after a pass, of only the bodies that changed.

use passlab_ir::{Body, on_pool, verify, verify_shallow};
use rayon::prelude::*;

use super::{Frame, Run, lock};
use crate::trace::Record;

impl Run<'_> {
    pub(super) fn assume_valid(&self, body: &Body) {
        lock(&self.verified).insert(body.id(), body.deep_revision());
        body.nested_bodies().for_each(|(_, inner)| self.assume_valid(inner));
    }

    fn is_known_valid(&self, body: &Body) -> bool {
        let revision = body.deep_revision();
        lock(&self.verified).get(&body.id()) == Some(&revision)
    }

    /// Inner bodies come first, since the check of a symbol table reads the ops in them.
    fn check(&self, body: &Body) -> bool {
        let nested = body.nested_bodies().map(|(_, inner)| &**inner);
        let changed: Vec<_> = nested.filter(|inner| !self.is_known_valid(inner)).collect();
        let inner_are_valid = if self.manager.is_threaded() && changed.len() > 1 {
            on_pool(|| changed.par_iter().all(|inner| self.check(inner)))
        } else {
            changed.iter().all(|inner| self.check(inner))
        };
        let is_valid = inner_are_valid && verify_shallow(self.manager.context(), body.root()).is_ok();
        if is_valid {
            let revision = body.deep_revision();
            lock(&self.verified).insert(body.id(), revision);
        }
        is_valid
    }
}

impl Frame<'_> {
    /// Tells whether the body is valid, and reports why not.
    pub(super) fn verify(self, body: &Body, record: &mut Record) -> bool {
        if self.run.is_known_valid(body) || self.run.check(body) {
            return true;
        }
        // The whole verifier decides which errors are reported, and in which order.
        let Err(errors) = verify(self.run.manager.context(), body.root()) else { return true };
        record.messages.extend(errors.into_iter().map(|error| self.diagnostic(error, body.root())));
        false
    }
}
