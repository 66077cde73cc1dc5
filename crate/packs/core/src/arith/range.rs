//! The least and the greatest number that an integer can be, for all that the few ops before it tell.

use passlab_ir::{Op, Traits, Value};

use super::{AddI, AndI, DivSI, ExtSI, ExtUI, IndexCast, IndexCastUI, MaxSI, MinSI, MulI, RemSI, RemUI, Select, SubI};
use crate::index;
use crate::scf::For;

/// Both ends are included, and are read with a sign.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SignedRange {
    pub least: i128,
    pub greatest: i128,
}

/// How many ops back the search goes, which keeps its cost constant.
const DEPTH: u32 = 6;

impl SignedRange {
    /// The range of a value of at most 64 bits, where `index` has `index_width`.
    pub fn of(value: Value<'_>, index_width: u32) -> Self {
        Search { index_width }.range(value, DEPTH)
    }

    /// All numbers of this many bits.
    pub fn of_width(width: u32) -> Self {
        let half = 1 << (width.clamp(1, 127) - 1);
        Self { least: -half, greatest: half - 1 }
    }

    pub fn contains(self, number: i128) -> bool {
        (self.least..=self.greatest).contains(&number)
    }

    pub fn is_within(self, other: Self) -> bool {
        other.contains(self.least) && other.contains(self.greatest)
    }

    /// The range of a function that is monotonic in each operand.
    fn combine(self, other: Self, apply: fn(i128, i128) -> i128) -> Self {
        let ends = [self.least, self.greatest].map(|a| [other.least, other.greatest].map(|b| apply(a, b)));
        let corners = || ends.into_iter().flatten();
        Self { least: corners().fold(i128::MAX, i128::min), greatest: corners().fold(i128::MIN, i128::max) }
    }
}

struct Search {
    index_width: u32,
}

impl Search {
    fn width(&self, value: Value<'_>) -> u32 {
        let scalar = value.ty().element_or_self();
        if scalar.is_index() { self.index_width } else { scalar.width().unwrap_or(u32::MAX) }
    }

    /// A result that does not fit its type wraps, and so can be anything.
    fn range(&self, value: Value<'_>, depth: u32) -> SignedRange {
        let whole = SignedRange::of_width(self.width(value));
        let derived = (depth > 0 && self.width(value) <= 64).then(|| self.derive(value, depth - 1)).flatten();
        derived.filter(|range| range.is_within(whole)).unwrap_or(whole)
    }

    fn derive(&self, value: Value<'_>, depth: u32) -> Option<SignedRange> {
        if let Some(number) = value.constant_i64() {
            return Some(SignedRange { least: number.into(), greatest: number.into() });
        }
        if let Some(op) = value.defining_op() {
            return self.of_result(op, depth);
        }
        let for_op = value.argument_of()?.parent_op()?.cast::<For>().filter(|for_op| !for_op.is_unsigned())?;
        let [lower, upper] = [for_op.lower_bound(), for_op.upper_bound()].map(|bound| self.range(bound, depth));
        (value.index() == 0).then(|| SignedRange { least: lower.least, greatest: lower.least.max(upper.greatest - 1) })
    }

    fn of_result(&self, op: Op<'_>, depth: u32) -> Option<SignedRange> {
        let operand = |at| self.range(op.operand(at), depth);
        let both = |apply| Some(operand(0).combine(operand(1), apply));
        let positive_rhs = || Some(operand(1)).filter(|range| range.least > 0);
        let from_zero = |greatest| SignedRange { least: 0, greatest };
        match () {
            () if op.has(Traits::DIMENSION_SIZE) => Some(from_zero(SignedRange::of_width(self.index_width).greatest)),
            () if op.is(&AddI) || op.is(&index::Add) => both(|a, b| a + b),
            () if op.is(&SubI) || op.is(&index::Sub) => both(|a, b| a - b),
            () if op.is(&MulI) || op.is(&index::Mul) => both(|a, b| a * b),
            () if op.is(&MinSI) || op.is(&index::MinS) => both(i128::min),
            () if op.is(&MaxSI) || op.is(&index::MaxS) => both(i128::max),
            () if op.is(&DivSI) || op.is(&index::DivS) => Some(operand(0).combine(positive_rhs()?, |a, b| a / b)),
            () if op.is(&RemUI) || op.is(&index::RemU) => Some(from_zero(positive_rhs()?.greatest - 1)),
            () if op.is(&RemSI) || op.is(&index::RemS) => {
                let greatest = positive_rhs()?.greatest - 1;
                Some(SignedRange { least: -greatest, greatest })
            }
            () if op.is(&AndI) || op.is(&index::And) => Some(from_zero(positive_rhs()?.greatest)),
            () if op.is(&ExtSI) || op.is(&IndexCast) || op.is(&index::CastS) => Some(operand(0)),
            () if op.is(&ExtUI) || op.is(&IndexCastUI) || op.is(&index::CastU) => match operand(0) {
                range if range.least >= 0 => Some(range),
                _ => Some(from_zero(SignedRange::of_width(self.width(op.operand(0)).saturating_add(1)).greatest)),
            },
            () if op.is(&Select) => {
                let [first, second] = [1, 2].map(operand);
                Some(SignedRange {
                    least: first.least.min(second.least),
                    greatest: first.greatest.max(second.greatest),
                })
            }
            () => None,
        }
    }
}
