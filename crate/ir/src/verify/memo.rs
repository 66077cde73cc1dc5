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
#[derive(Clone, Copy, PartialEq)]
struct Shape {
    def: &'static OpDef,
    operands: [Option<Type>; 3],
    result: Option<Type>,
    properties: [Option<Attr>; 2],
}

impl Shape {
    #[inline]
    fn of(op: Op<'_>) -> Option<Self> {
        let def = op.def();
        let operands = op.operands().len();
        let results = op.results().len();
        if !op.is_plain() || operands > 3 || results > 1 || def.properties.len() > 2 {
            return None;
        }
        let mut types = [None; 3];
        types.iter_mut().zip(op.operands()).for_each(|(ty, operand)| *ty = Some(operand.ty()));
        let slots = op.property_slots();
        Some(Self {
            def,
            operands: types,
            result: (results > 0).then(|| op.result(0).ty()),
            properties: [slots.first().copied().flatten(), slots.get(1).copied().flatten()],
        })
    }

    #[inline]
    fn slot(self) -> usize {
        FxBuildHasher.hash_one((self.def, self.operands[0], self.properties[0])) as usize % SLOTS
    }
}

/// The shapes that one thread has found right.
pub(super) struct Memo([Option<Shape>; SLOTS]);

thread_local!(static MEMO: RefCell<Box<Memo>> = RefCell::new(Box::new(Memo([None; SLOTS]))));

impl Memo {
    pub fn with<T>(work: impl FnOnce(&mut Self) -> T) -> T {
        MEMO.with_borrow_mut(|memo| work(memo))
    }

    #[inline]
    pub fn check(&mut self, op: Op<'_>) -> Verified {
        let Some(shape) = Shape::of(op) else { return shape::check(op) };
        let slot = &mut self.0[shape.slot()];
        if *slot == Some(shape) {
            // A condition in code may read anything.
            let fails = |rule: &TypeRule| matches!(rule, TypeRule::Holds { check, .. } if !check(op));
            if !shape.def.types.iter().any(fails) {
                return if shape.def.parents.is_empty() { Ok(()) } else { shape::check_parent(op) };
            }
        }
        shape::check(op)?;
        *slot = Some(shape);
        Ok(())
    }
}
