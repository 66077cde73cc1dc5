//! The toy dialect. Its ops are pure and have folds, so `canonicalize` and `cse` work on them as they are.

use passlab::ir::{Dialect, I64Attr, Type, TypeDef, Value, Verified, ensure, ops, require, type_constraints};

use crate::steering;

pub const FULL_CIRCLE: i64 = 360;

pub static DIALECT: Dialect =
    Dialect { summary: "Headings on a compass", ops: &[OPS], types: &[&HEADING_TYPE], ..Dialect::named("toy") };

static HEADING_TYPE: TypeDef = TypeDef { name: "toy.heading", parse: |_| Ok(heading()), print: |_, _| {}, alias: "" };

/// `!toy.heading`
pub fn heading() -> Type {
    Type::dialect(&HEADING_TYPE, &[])
}

type_constraints! {
    HEADING "a heading", is heading();
}

ops! {
    OPS;

    /// A heading, in degrees clockwise from north.
    Face "toy.face" {
        results: [result: HEADING],
        properties: [degrees: I64Attr],
        traits: [PURE],
        format: "$degrees attr-dict",
        verify: verify_face,
        interfaces: [steering::OF_FACE],
    }

    /// Turns a heading clockwise.
    Turn "toy.turn" {
        operands: [from: HEADING],
        results: [result: HEADING],
        properties: [degrees: I64Attr],
        traits: [PURE],
        format: "$from `by` $degrees attr-dict",
        folds: [full_circle],
        interfaces: [steering::OF_TURN],
    }
}

fn verify_face(face: Face<'_>) -> Verified {
    ensure!(face, (0..FULL_CIRCLE).contains(&face.degrees()), "expects 0 to 359 degrees, but has {}", face.degrees());
    Ok(())
}

/// Turning all the way round changes nothing.
fn full_circle(turn: Turn<'_>) -> Option<Value<'_>> {
    require!(turn.degrees() % FULL_CIRCLE == 0, "the turn is not a full circle");
    Some(turn.from())
}
