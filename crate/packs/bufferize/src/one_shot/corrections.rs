//! Telling whether the rules that mlir-opt's analysis lacks have made a difference.
//!
//! Such a rule is often consulted where it changes no decision. So a body in which one applied is analyzed a second
//! time without them, and the departures are noted only if other copies come of that.

use std::cell::RefCell;

use passlab_ir::{Body, Departure, Op, OpId};

use super::analysis::decide_all;
use super::{Decisions, Facts, Functions, Options};
use crate::bufferizable::Outcome;

#[derive(Clone, Default)]
pub struct Corrections {
    are_off: bool,
    applied: RefCell<Vec<(OpId, &'static Departure)>>,
}

impl Corrections {
    pub fn apply(&self, op: Op<'_>, departure: &'static Departure) -> bool {
        self.applied.borrow_mut().push((op.id(), departure));
        !self.are_off
    }
}

/// Decides which operands of a body are used in place.
pub fn analyze(body: &Body, options: &Options, functions: &Functions) -> Outcome<Decisions> {
    let decisions = decide_all(body, options, functions, Corrections::default())?;
    let applied = decisions.corrections.applied.take();
    if applied.is_empty() {
        return Ok(decisions);
    }
    let copies = |decisions: &Decisions| {
        let facts = Facts { options, functions, decisions: Some(decisions) };
        let operands = decisions.refusals.iter().map(|&(operand, _)| operand);
        operands.map(|operand| (operand, facts.needs_copy(operand.view(body)))).collect::<Vec<_>>()
    };
    let uncorrected = decide_all(body, options, functions, Corrections { are_off: true, ..Corrections::default() });
    if !uncorrected.is_ok_and(|uncorrected| copies(&uncorrected) == copies(&decisions)) {
        applied.into_iter().for_each(|(op, departure)| body.op(op).depart(departure));
    }
    Ok(decisions)
}
