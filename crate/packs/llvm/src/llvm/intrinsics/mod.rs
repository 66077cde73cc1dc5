//! The `llvm.intr` ops. Each family declares one op in full, and the others as variants of it.

mod float;
mod integer;
mod memory;
mod predicated;
mod runtime;
mod vector;

pub use float::*;
pub use integer::*;
pub use memory::*;
use passlab_ir::OpDef;
pub use predicated::*;
pub use runtime::*;
pub use vector::*;

/// The syntax of an intrinsic that reads like a call.
const CALL: &str = "`(` operands `)` attr-dict `:` functional-type(operands, results)";

/// An op that differs from another in nothing but its name and summary, and so shares all its tables.
const fn variant(of: &OpDef, name: &'static str, summary: &'static str) -> OpDef {
    OpDef { name, summary, ..*of }
}

/// Declares a list of variants: `like Op { Variant "name": "summary", … }`.
macro_rules! variants {
    ($list:ident; $(like $of:ident { $($op:ident $name:literal: $summary:literal),* $(,)? })*) => {
        pub(in crate::llvm) static $list: &[&OpDef] = &[$($(&$op,)*)*];
        $($(
            #[doc = $summary]
            #[allow(non_upper_case_globals)]
            pub static $op: OpDef = super::variant(&$of, concat!("llvm.intr.", $name), $summary);
        )*)*
    };
}

use variants;
