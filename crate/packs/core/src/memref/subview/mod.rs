//! A view of part of a buffer.

mod rules;
mod types;

use passlab_interfaces::alias::ViewLike;
use passlab_ir::{I64Array, INDEX, OpBuilder, Pattern, RANKED_MEMREF, Rewriter, Type, ValueId, ops};
pub use types::*;

use super::DIALECT;
use crate::indexing::{DYNAMIC_INDEX_LIST, Slice};

ops! {
    pub(super) SUBVIEW_OPS;

    /// A view of the elements that an offset, a size and a stride pick in each dimension.
    SubView "memref.subview" {
        operands: [source: RANKED_MEMREF, offsets: INDEX[*], sizes: INDEX[*], strides: INDEX[*]],
        results: [result: RANKED_MEMREF],
        properties: [static_offsets: I64Array, static_sizes: I64Array, static_strides: I64Array],
        traits: [PURE, OPERAND_SEGMENTS],
        format: "$source `` custom<DynamicIndexList>($offsets, $static_offsets) \
                 custom<DynamicIndexList>($sizes, $static_sizes) custom<DynamicIndexList>($strides, $static_strides) \
                 attr-dict `:` type($source) `to` type($result)",
        directives: [DYNAMIC_INDEX_LIST],
        result_names: name_subview,
        verify: types::verify,
        folds: [rules::subview_of_same_type],
        patterns: [
            Pattern::new(
                "OpWithOffsetSizesAndStridesConstantArgumentFolder<mlir::memref::SubViewOp, \
                 SubViewReturnTypeCanonicalizer, SubViewCanonicalizer>",
                rules::constant_arguments,
            ),
            Pattern::new("SubViewOpMemRefCastFolder", rules::subview_of_cast),
            Pattern::new("TrivialSubViewOpFolder", rules::subview_of_all),
        ],
        interfaces: [ViewLike::OF_FIRST_OPERAND],
    }
}

super::result_names!(name_subview "subview");

/// Starts a `memref.subview` of this type.
pub fn build_subview<'r, 'a>(
    rewriter: &'r mut Rewriter<'a>,
    source: ValueId,
    slice: &Slice,
    ty: Type,
) -> OpBuilder<'r, 'a> {
    slice.add_to(rewriter.build(&SubView).operand(source)).result(ty)
}
