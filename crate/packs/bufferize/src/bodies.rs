//! Reaching the functions under the op that a pass runs on.

use passlab_ir::{Body, Op, OpId};

use crate::bufferizable::Outcome;

/// The isolated ops directly inside a body, in source order.
pub fn stubs_in(body: &Body) -> Vec<OpId> {
    body.root().walk().filter(|op| op.is_stub()).map(Op::id).collect()
}

/// Visits each body inside this one, and then itself.
pub fn for_each_body(body: &mut Body, visit: &mut dyn FnMut(&mut Body) -> Outcome) -> Outcome {
    for stub in stubs_in(body) {
        for_each_body(body.enter(stub).0, visit)?;
    }
    visit(body)
}
