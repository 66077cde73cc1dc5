//! Affine expressions, maps and integer sets, as plain values that know nothing of the IR.

mod build;
mod expr;
mod flatten;
mod linear;
mod map;
mod print;
mod range;
mod set;
mod simplify;
mod system;

pub use expr::{AffineExpr, BinaryOp, ExprKind, Undefined, Variable, gcd};
pub use linear::LinearForm;
pub use map::AffineMap;
pub use range::Range;
pub use set::{Constraint, IntegerSet};
pub use system::System;
