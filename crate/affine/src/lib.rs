//! Affine expressions, maps and integer sets, as plain values that know nothing of the IR.

mod build;
mod expr;
mod map;
mod print;
mod set;

pub use expr::{AffineExpr, BinaryOp, ExprKind, Variable};
pub use map::AffineMap;
pub use set::{Constraint, IntegerSet};
