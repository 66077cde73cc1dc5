//! The transform dialect: scripts whose values are handles to the IR that they transform, the payload.

mod calls;
mod constraints;
pub mod control;
pub mod descriptors;
pub mod effects;
mod handles;
pub mod matchers;
mod pass;
pub mod pdl;
pub mod rewrites;
pub mod structured;
mod syntax;
pub mod tuning;
mod types;
mod verify;

pub use constraints::{
    BoundaryLayout, Comparison, ContractionLowering, FailureMode, MatchedInterface, ReductionLowering, TransferSplit,
    TransposeLowering,
};
pub use control::{Foreach, Include, NamedSequence, Sequence, Yield};
pub use descriptors::Canonicalization;
pub use effects::consumed_operands;
pub use handles::*;
pub use pass::{ApplyRegisteredPass, param_operand_index};
use passlab_ir::Dialect;
pub use rewrites::{Annotate, ApplyCse, ApplyDce, ApplyLicm, ApplyPatterns};
pub use types::{Kind, any_op, kind_of, param_mismatch, required_op_name};

/// On a module, lets it hold named sequences.
pub const WITH_NAMED_SEQUENCE: &str = "transform.with_named_sequence";
/// On an argument of a named sequence, says that the caller's handle is spent.
pub const CONSUMED: &str = "transform.consumed";
/// On an argument of a named sequence, says that the caller's handle stays good.
pub const READONLY: &str = "transform.readonly";
/// On a payload op, a string by which the interpreter can find it.
pub const TARGET_TAG: &str = "transform.target_tag";

pub static DIALECT: Dialect = Dialect {
    summary: "Scripts that transform other IR",
    ops: &[
        control::OPS,
        descriptors::OPS,
        handles::OPS,
        matchers::OPS,
        pass::OPS,
        pdl::OPS,
        rewrites::OPS,
        structured::OPS,
        tuning::OPS,
    ],
    types: types::ALL,
    attrs: &[&pass::PARAM_OPERAND],
    verify_attribute: Some(verify::attribute),
    ..Dialect::named("transform")
};
