//! Passes over the `scf` dialect.

mod for_to_while;
mod to_cf;

use crate::arith::IntPredicate;
use crate::scf::For;
pub use for_to_while::ScfForToWhile;
pub use to_cf::ConvertScfToCf;

/// The comparison of the induction variable with the upper bound that keeps a loop going.
pub fn continuing_predicate(for_op: For<'_>) -> IntPredicate {
    if for_op.is_unsigned() { IntPredicate::Ult } else { IntPredicate::Slt }
}
