//! Remembers which shapes were found right.
//!
//! Most ops have the kind, types and properties of many others. Recognizing that takes a tenth of the time that
//! checking them does, and the verifier runs after every pass.

use std::cell::RefCell;
use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::{Verified, shape};
use crate::{Attr, Op, OpDef, Type, TypeRule};

const SLOTS: usize = 512;

/// All that the check of a small op with no regions or successors reads.
#[derive(Clone, Copy, PartialEq, Hash)]
struct Shape {
    def: &'static OpDef,
    operands: [Option<Type>; 3],
    result: Option<Type>,
    properties: [Option<Attr>; 2],
}

impl Shape {
    #[inline]
    fn of(op: Op<'_>) -> Option<Self> {
        let (def, operands, results, slots) = (op.def(), op.operands(), op.results(), op.property_slots());
        let is_small = operands.len() <= 3 && results.len() <= 1 && slots.len() <= 2;
        let is_leaf = !op.has_inline_regions() && !op.is_stub() && op.successors().len() == 0;
        (is_small && is_leaf).then(|| Self {
            def,
            operands: [0, 1, 2].map(|index| Some(operands.get(index)?.ty())),
            result: results.get(0).map(|result| result.ty()),
            properties: [0, 1].map(|index| *slots.get(index)?),
        })
    }
}

thread_local!(static RIGHT: RefCell<Vec<Option<Shape>>> = RefCell::new(vec![None; SLOTS]));

/// Checks the shape of each registered op in the body of `root`.
pub(super) fn check_shapes(root: Op<'_>) -> Verified {
    RIGHT.with_borrow_mut(|right| {
        for op in root.walk().filter(|op| op.def().is_registered()) {
            let Some(shape) = Shape::of(op) else {
                shape::check(op)?;
                continue;
            };
            let slot = &mut right[FxBuildHasher.hash_one(shape) as usize % SLOTS];
            if *slot == Some(shape) {
                shape::check_parent(op)?;
                continue;
            }
            shape::check(op)?;
            // A condition in code may read anything.
            if !shape.def.types.iter().any(|rule| matches!(rule, TypeRule::Holds { .. })) {
                *slot = Some(shape);
            }
        }
        Ok(())
    })
}
