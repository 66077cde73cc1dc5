//! Constant bounds of an expression, from those of its inputs.

use crate::{AffineExpr, BinaryOp, ExprKind};

/// The least and greatest value of something, both included, where known.
#[derive(Clone, Copy, PartialEq, Eq, Debug, Default)]
pub struct Range {
    pub min: Option<i64>,
    pub max: Option<i64>,
}

impl Range {
    pub fn exactly(value: i64) -> Self {
        Self { min: Some(value), max: Some(value) }
    }

    pub fn as_constant(self) -> Option<i64> {
        self.min.filter(|_| self.min == self.max)
    }

    fn apply(self, op: BinaryOp, rhs: i64) -> Self {
        let [min, max] = [self.min, self.max].map(|bound| op.evaluate(bound?, rhs));
        Self { min, max }
    }
}

impl AffineExpr {
    /// Its range, given those of its `dims` dimensions followed by those of its symbols.
    pub fn range(&self, dims: u32, inputs: &[Range]) -> Range {
        if let ExprKind::Binary(op @ (BinaryOp::FloorDiv | BinaryOp::CeilDiv | BinaryOp::Mod), lhs, rhs) = self.kind() {
            let Some(divisor @ 1..) = rhs.as_constant() else { return Range::default() };
            let dividend = lhs.range(dims, inputs);
            let wraps = op == BinaryOp::Mod && dividend.apply(BinaryOp::FloorDiv, divisor).as_constant().is_none();
            return if wraps { Range { min: Some(0), max: Some(divisor - 1) } } else { dividend.apply(op, divisor) };
        }
        let Some(form) = self.as_linear(dims, inputs.len() as u32 - dims) else { return Range::default() };
        let [min, max] = [false, true].map(|upper| {
            form.terms().iter().try_fold(form.constant, |sum, &(input, coefficient)| {
                let bound = if (coefficient > 0) == upper { inputs[input].max } else { inputs[input].min };
                sum.checked_add(bound?.checked_mul(coefficient)?)
            })
        });
        Range { min, max }
    }
}
