//! Passes over the `scf` dialect.

mod for_to_while;
mod peeling;
mod to_cf;

pub use for_to_while::ScfForToWhile;
use passlab_dialects::arith::IntPredicate;
use passlab_dialects::scf::For;
pub use peeling::ScfForLoopPeeling;
pub use to_cf::ConvertScfToCf;

/// The comparison of the induction variable with the upper bound that keeps a loop going.
fn continuing_predicate(for_op: For<'_>) -> IntPredicate {
    if for_op.is_unsigned() { IntPredicate::Ult } else { IntPredicate::Slt }
}
