//! The `linalg` dialect: computations over whole tensors or buffers, each a loop nest that indexing maps describe.

mod attrs;
mod build;
mod fill;
mod generic;
mod named;
mod nest;
mod payload;
mod rearrange;
mod relayout;
mod softmax;
mod structured;
mod winograd;

pub use attrs::*;
pub use build::*;
pub use fill::FILL_CONSUMER_PATTERNS;
pub use generic::*;
pub use named::*;
pub use nest::*;
use passlab_ir::interfaces::Inlining;
use passlab_ir::{Dialect, Pattern};
pub use payload::*;
pub use rearrange::*;
pub use relayout::*;
pub use softmax::*;
pub use structured::rules::shape_patterns;
pub use structured::{Structured, is_projected_permutation, shape_of};
pub use winograd::*;

pub static DIALECT: Dialect = Dialect {
    summary: "Linear algebra on whole tensors or buffers.",
    ops: &[
        GENERIC_OPS,
        BODY_OPS,
        NAMED_OPS,
        CONTRACTION_OPS,
        ELEMENTWISE_OPS,
        PAYLOAD_OPS,
        REARRANGE_OPS,
        RELAYOUT_OPS,
        SOFTMAX_OPS,
        WINOGRAD_OPS,
    ],
    enums: &[&IteratorType, &TypeFn, &ElementwiseKind, &UNARY_FN, &BINARY_FN, &TERNARY_FN],
    patterns: &[Pattern::new("FoldTensorCastConsumerOp", structured::rules::absorb_cast_of_result)
        .rooted_at(&crate::tensor::Cast)],
    materialize_constant: passlab_core::arith::materialize_constant,
    verify_attribute: Some(|op, entry| match entry.name.as_str() {
        MEMOIZED_MAPS => Ok(()),
        name => Err(op.plain_error(format_args!("attribute '{name}' not supported by the linalg dialect"))),
    }),
    interfaces: &[&Inlining::OPS_AND_REGIONS],
    ..Dialect::named("linalg")
};

/// The attribute in which the generic form of a named op shows its indexing maps.
const MEMOIZED_MAPS: &str = "linalg.memoized_indexing_maps";
