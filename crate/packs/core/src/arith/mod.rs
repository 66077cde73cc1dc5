//! The `arith` dialect: integer and floating-point arithmetic on scalars, vectors and tensors.

mod attrs;
mod build;
mod cast;
mod compare;
mod constant;
mod float;
mod integer;
mod range;
mod select;

pub use attrs::*;
pub use build::*;
pub use cast::ops::*;
pub use compare::ops::*;
pub use constant::*;
pub use float::ops::*;
pub use integer::ops::*;
pub use integer::{one_is_neutral, zero_absorbs, zero_is_neutral};
use passlab_ir::interfaces::Inlining;
use passlab_ir::{Dialect, Traits};
pub use range::SignedRange;
pub use select::ops::*;

pub static DIALECT: Dialect = Dialect {
    summary: "Integer and floating-point arithmetic.",
    ops: &[CONSTANT_OPS, INTEGER_OPS, FLOAT_OPS, CAST_OPS, COMPARE_OPS, SELECT_OPS],
    enums: &[&FastMath, &Overflow],
    materialize_constant,
    interfaces: &[&Inlining::OPS],
    ..Dialect::named("arith")
};

/// The traits of an op that works on each element alone, and never fails.
pub const ELEMENTWISE: Traits = Traits::PURE.union(Traits::ELEMENTWISE);
/// The traits of such an op whose operands and result have one type.
pub const UNIFORM: Traits = ELEMENTWISE.union(Traits::SAME_OPERANDS_AND_RESULT_TYPE);
const COMMUTATIVE: Traits = UNIFORM.union(Traits::COMMUTATIVE);
