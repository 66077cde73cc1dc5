//! An analysis: which way each heading faces, where that is known.

use std::collections::HashMap;

use passlab::PassContext;
use passlab::ir::{Op, ValueId};
use passlab::pass::Analysis;

use crate::steering::Steering;

#[derive(Default)]
pub struct Headings(HashMap<ValueId, i64>);

impl Headings {
    pub fn degrees(&self, heading: ValueId) -> Option<i64> {
        self.0.get(&heading).copied()
    }

    fn of_result(&self, op: Op<'_>) -> Option<i64> {
        (op.interface::<Steering>()?.degrees)(op, &|heading| self.degrees(heading.id()))
    }
}

impl Analysis for Headings {
    const NAME: &'static str = "Headings";

    fn compute(root: Op<'_>, _: &PassContext) -> Self {
        let mut headings = Self::default();
        for op in root.walk() {
            if let Some(degrees) = headings.of_result(op) {
                headings.0.insert(op.result(0).id(), degrees);
            }
        }
        headings
    }
}
