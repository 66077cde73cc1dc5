//! Reading and writing slices.

use passlab_interfaces::parallel_write::ParallelWrite;
use passlab_ir::{
    Folded, I64Array, INDEX, Op, OrDecline, Pattern, PropertyKind, RANKED_TENSOR, TypeRule, Value, Verified, ops,
    require,
};

use super::destination::SECOND_OPERAND;
use super::{DIALECT, name_result, of_splat, shape, slice_rules as rules};
use passlab_core::indexing::{DYNAMIC_INDEX_LIST, Slice, dropped_dimensions, known};

const INSERTION: &str = "$source `into` $dest `` custom<DynamicIndexList>($offsets, $static_offsets) \
    custom<DynamicIndexList>($sizes, $static_sizes) custom<DynamicIndexList>($strides, $static_strides) \
    attr-dict `:` type($source) `into` type($dest)";

ops! {
    pub(super) OPS;

    /// The part of a tensor at these offsets, sizes and strides. Dimensions of size 1 may be dropped.
    ExtractSlice "tensor.extract_slice" {
        operands: [source: RANKED_TENSOR, offsets: INDEX[*], sizes: INDEX[*], strides: INDEX[*]],
        results: [result: RANKED_TENSOR],
        properties: [static_offsets: I64Array, static_sizes: I64Array, static_strides: I64Array],
        traits: [PURE, OPERAND_SEGMENTS],
        format: "$source `` custom<DynamicIndexList>($offsets, $static_offsets) \
                 custom<DynamicIndexList>($sizes, $static_sizes) custom<DynamicIndexList>($strides, $static_strides) \
                 attr-dict `:` type($source) `to` type($result)",
        directives: [DYNAMIC_INDEX_LIST],
        result_names: name_result,
        verify: verify_extraction,
        folds: [of_splat, whole_tensor, just_inserted],
        patterns: [
            Pattern::new(
                "OpWithOffsetSizesAndStridesConstantArgumentFolder<mlir::tensor::ExtractSliceOp, \
                 SliceReturnTypeCanonicalizer, SliceCanonicalizer>",
                rules::extract_at_constants,
            ),
            Pattern::new("ExtractSliceOpCastFolder", rules::extract_before_cast),
        ],
    }

    /// A copy of a tensor with the part at these offsets, sizes and strides replaced.
    InsertSlice "tensor.insert_slice" {
        operands: [source: RANKED_TENSOR, dest: RANKED_TENSOR, offsets: INDEX[*], sizes: INDEX[*], strides: INDEX[*]],
        results: [result: RANKED_TENSOR],
        properties: [static_offsets: I64Array, static_sizes: I64Array, static_strides: I64Array],
        traits: [PURE, OPERAND_SEGMENTS],
        types: [TypeRule::Derived {
            from: "dest",
            to: "result",
            derive: Some,
            description: "expected result type to match dest type",
        }],
        format: INSERTION,
        directives: [DYNAMIC_INDEX_LIST],
        result_names: name_result,
        verify: verify_insertion,
        interfaces: [SECOND_OPERAND],
        folds: [whole_tensor, overwritten_insertion, just_extracted, empty_insertion],
        patterns: [
            Pattern::new(
                "InsertSliceOpConstantArgumentFolder<mlir::tensor::InsertSliceOp>",
                rules::insert_at_constants,
            ),
            Pattern::new(
                "InsertSliceOpCastFolder<mlir::tensor::InsertSliceOp>",
                rules::insert_before_casts,
            ),
            Pattern::new(
                "InsertSliceOpSourceCastInserter<mlir::tensor::InsertSliceOp>",
                rules::refine_inserted,
            ),
        ],
    }

    /// One thread's write to a slice of a tensor that an `scf.forall` shares.
    ParallelInsertSlice "tensor.parallel_insert_slice" {
        operands: [source: RANKED_TENSOR, dest: RANKED_TENSOR, offsets: INDEX[*], sizes: INDEX[*], strides: INDEX[*]],
        properties: [static_offsets: I64Array, static_sizes: I64Array, static_strides: I64Array],
        traits: [OPERAND_SEGMENTS],
        format: INSERTION,
        directives: [DYNAMIC_INDEX_LIST],
        verify: verify_parallel_insertion,
        interfaces: [ParallelWrite { sequential: &InsertSlice }],
        patterns: [
            Pattern::new(
                "InsertSliceOpConstantArgumentFolder<mlir::tensor::ParallelInsertSliceOp>",
                rules::insert_at_constants,
            ),
            Pattern::new(
                "InsertSliceOpCastFolder<mlir::tensor::ParallelInsertSliceOp>",
                rules::insert_before_casts,
            ),
            Pattern::new(
                "InsertSliceOpSourceCastInserter<mlir::tensor::ParallelInsertSliceOp>",
                rules::refine_inserted,
            ),
        ],
    }
}

fn verify_extraction(extract: ExtractSlice<'_>) -> Verified {
    verify_part(extract.op, extract.source(), extract.result())
}

fn verify_insertion(insert: Op<'_>) -> Verified {
    verify_part(insert, insert.operand(1), insert.operand(0))
}

fn verify_parallel_insertion(insert: Op<'_>) -> Verified {
    match insert.parent_op().filter(|parent| !parent.is(&passlab_core::scf::InParallel)).map(Op::name) {
        None => verify_insertion(insert),
        Some(other) => Err(insert.plain_error(format_args!("expected InParallelOpInterface parent, got: '{other}'"))),
    }
}

fn verify_part(op: Op<'_>, whole: Value<'_>, part: Value<'_>) -> Verified {
    let rank = shape(whole).len();
    Slice::verify(op, rank, rank)?;
    let sizes = op.attr("static_sizes").and_then(I64Array::read).unwrap_or_default();
    let element = whole.ty().element_or_self();
    let fault = if shape(part).len() > rank {
        "expected rank to be smaller or equal to the other rank. ".into()
    } else if dropped_dimensions(sizes, shape(part)).is_none() {
        format!("expected type to be '{}' or a rank-reduced version. (size mismatch) ", whole.ty().with_shape(sizes))
    } else if part.ty().element() != Some(element) {
        format!("expected element type to be '{element}'")
    } else {
        return Slice::verify_bounds(op, shape(whole));
    };
    Err(op.plain_error(fault))
}

/// A slice that is all of a tensor, read or written, is the op's source.
fn whole_tensor(op: Op<'_>) -> Option<Value<'_>> {
    let source = Some(op.operand(0))
        .filter(|source| source.ty() == op.result(0).ty())
        .or_decline("the result has another type than the source")?;
    require!(Slice::of(op).is_all_of(op.body(), shape(source)), "the slice may not be the whole tensor");
    Some(source)
}

fn just_inserted(extract: ExtractSlice<'_>) -> Option<Value<'_>> {
    let insert = extract.source().defined_by::<InsertSlice>()?;
    (insert.source().ty() == extract.result().ty() && Slice::of(insert.op) == Slice::of(extract.op))
        .then(|| insert.source())
}

fn overwritten_insertion(insert: InsertSlice<'_>) -> Option<Folded> {
    let earlier = insert.dest().defined_by::<InsertSlice>().filter(|earlier| earlier.dest() != insert.dest())?;
    (earlier.source().ty() == insert.source().ty() && Slice::of(earlier.op) == Slice::of(insert.op))
        .then(|| Folded::with_operand(1, earlier.dest()))
}

fn just_extracted(insert: InsertSlice<'_>) -> Option<Value<'_>> {
    let extract = insert.source().defined_by::<ExtractSlice>()?;
    (extract.source() == insert.dest() && Slice::of(extract.op) == Slice::of(insert.op)).then(|| insert.dest())
}

fn empty_insertion(insert: InsertSlice<'_>) -> Option<Value<'_>> {
    Slice::of(insert.op).sizes.iter().any(|&size| known(insert.body(), size) == Some(0)).then(|| insert.dest())
}
