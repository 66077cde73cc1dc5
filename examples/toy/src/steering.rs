//! An interface: which way an op's result faces. The toy's ops declare it, and `arith.select` gets it from outside.

use passlab::dialects::arith::Select;
use passlab::ir::{Op, Value};

use crate::dialect::{FULL_CIRCLE, Face, Turn};

/// The degrees of a heading, if they are known.
pub type Known<'a> = &'a dyn Fn(Value<'_>) -> Option<i64>;

pub struct Steering {
    pub degrees: fn(Op<'_>, Known<'_>) -> Option<i64>,
}

pub const OF_FACE: Steering = Steering { degrees: |op, _| Some(Face { op }.degrees()) };

pub const OF_TURN: Steering = Steering {
    degrees: |op, known| {
        let turn = Turn { op };
        Some((known(turn.from())? + turn.degrees() % FULL_CIRCLE).rem_euclid(FULL_CIRCLE))
    },
};

/// A choice between two headings that face the same way faces that way too.
static OF_SELECT: Steering = Steering {
    degrees: |op, known| {
        let select = Select { op };
        known(select.true_value()).filter(|&degrees| known(select.false_value()) == Some(degrees))
    },
};

pub fn attach() {
    Select.attach(&OF_SELECT);
}
