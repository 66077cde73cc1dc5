//! The ops that name a set of patterns or a type converter, inside an op that applies them.

use passlab_ir::{BoolAttr, I64Attr, Op, StringAttr, UnitAttr, Verified, ensure};

use super::DIALECT;
use super::constraints::{ContractionLowering, ReductionLowering, TransferSplit, TransposeLowering};
use crate::passes::interpreter::{ConversionSet, PatternSet, Transform};
use passlab_ir::op_families;

op_families! {
    pub(super) OPS;

    each { format: "attr-dict", }

    /// Every canonicalization pattern.
    Canonicalization "transform.apply_patterns.canonicalization" {}

    /// Patterns that drop the inputs that a linalg op does not need.
    EraseInputs "transform.apply_patterns.linalg.erase_unnecessary_inputs" {}
    /// Patterns that accumulate into a contraction's init in place of adding to its result.
    FoldAdd "transform.apply_patterns.linalg.fold_add_into_dest" {}
    /// Patterns that turn the packing of an empty tensor into an empty tensor.
    FoldEmptyPack "transform.apply_patterns.linalg.fold_pack_unpack_into_empty" {
        properties: [fold_single_use_only: BoolAttr = false],
    }
    /// Patterns that drop loops of one iteration, with reshapes.
    UnitDimsByReshapes "transform.apply_patterns.linalg.fold_unit_extent_dims_via_reshapes" {}
    /// Patterns that drop loops of one iteration, with slices.
    UnitDimsBySlices "transform.apply_patterns.linalg.fold_unit_extent_dims_via_slices" {}
    /// Patterns that clean up after tiling.
    AfterTiling "transform.apply_patterns.linalg.tiling_canonicalization" {}
    /// Patterns that spell packing with pads, slices and transposes.
    DecomposePack "transform.apply_patterns.linalg.decompose_pack_unpack" {}
    /// Patterns that spell a pad with a fill and a slice.
    DecomposePad "transform.apply_patterns.linalg.decompose_pad" {}
    /// Patterns that fold pads into vector transfers.
    VectorizePad "transform.apply_patterns.linalg.pad_vectorization" {}

    /// Patterns that move small allocations to the stack.
    AllocToAlloca "transform.apply_patterns.memref.alloc_to_alloca" {
        properties: [size_limit: I64Attr[?]],
        format: "(`size_limit` `(` $size_limit^ `)`)? attr-dict",
    }
    /// Patterns that spell atomic updates and reshapes with simpler ops.
    ExpandOps "transform.apply_patterns.memref.expand_ops" {}
    /// Patterns that spell out the offsets and strides of views.
    ExpandMetadata "transform.apply_patterns.memref.expand_strided_metadata" {}
    /// Patterns that move the indices of an access into a subview.
    ExtractAddresses "transform.apply_patterns.memref.extract_address_computations" {}
    /// Patterns that make accesses go through views to their source.
    FoldAliases "transform.apply_patterns.memref.fold_memref_alias_ops" {}
    /// Patterns that compute the sizes of results from operands.
    ResolveDims "transform.apply_patterns.memref.resolve_ranked_shaped_type_result_dims" {}
    /// Patterns that simplify minima and maxima with what is known of loop bounds.
    LoopBounds "transform.apply_patterns.scf.for_loop_canonicalization" {}

    /// Patterns that take a slice ahead of a reshape.
    BubbleUpSlice "transform.apply_patterns.tensor.bubble_up_extract_slice" {}
    /// Patterns that spell a concatenation with slices.
    DecomposeConcat "transform.apply_patterns.tensor.decompose_concat" {}
    /// Patterns that drop an insertion which only adds dimensions of size 1.
    DropRankExpansion "transform.apply_patterns.tensor.drop_redundant_insert_slice_rank_expansion" {}
    /// Patterns that fold pads and slices into packing.
    FoldIntoPack "transform.apply_patterns.tensor.fold_into_pack_and_unpack" {}
    /// Patterns that turn slices and reshapes of an empty tensor into an empty tensor.
    FoldEmpty "transform.apply_patterns.tensor.fold_tensor_empty" {
        properties: [fold_single_use_only: BoolAttr = false],
    }
    /// Patterns that fold slices into their neighbours.
    FoldSubsets "transform.apply_patterns.tensor.fold_tensor_subset_ops" {}
    /// Patterns that fold slices into vector transfers.
    FoldSubsetsIntoTransfers "transform.apply_patterns.tensor.fold_tensor_subset_ops_into_vector_transfers" {}
    /// Patterns that merge a slice of a slice.
    MergeSlices "transform.apply_patterns.tensor.merge_consecutive_insert_extract_slice" {}
    /// Patterns that fold reshapes into slices.
    FoldReshapes "transform.apply_patterns.tensor.reassociative_reshape_folding" {}
    /// Patterns that evaluate tensor ops on constants.
    AsConstant "transform.apply_patterns.tensor.rewrite_as_constant" {
        properties: [aggressive: UnitAttr[?]],
        format: "(`aggressive` $aggressive^)? attr-dict",
    }

    /// Patterns that drop leading vector dimensions of size 1.
    DropLeadingOnes "transform.apply_patterns.vector.cast_away_vector_leading_one_dim" {}
    /// Patterns that drop the innermost unit dimensions of transfers.
    DropInnermostOnes "transform.apply_patterns.vector.drop_inner_most_unit_dims_from_xfer_ops" {}
    /// Patterns that drop vector dimensions of size 1, with shape casts.
    DropUnitDims "transform.apply_patterns.vector.drop_unit_dims_with_shape_cast" {}
    /// Patterns that turn a product of broadcasts into an outer product.
    ElementwiseToVector "transform.apply_patterns.vector.elementwise_to_vector" {}
    /// Patterns that fold extensions into contractions.
    FoldExtension "transform.apply_patterns.vector.fold_arith_extension" {}
    /// Patterns that spell interleaving with a shuffle.
    InterleaveToShuffle "transform.apply_patterns.vector.interleave_to_shuffle" {}
    /// Patterns that lower bit casts to one dimension.
    LowerBitcast "transform.apply_patterns.vector.lower_bitcast" {}
    /// Patterns that lower broadcasts.
    LowerBroadcast "transform.apply_patterns.vector.lower_broadcast" {}
    /// Patterns that lower contractions.
    LowerContraction "transform.apply_patterns.vector.lower_contraction" {
        properties: [lowering_strategy: ContractionLowering = ContractionLowering::OuterProduct],
        format: "(`lowering_strategy` `=` $lowering_strategy^)? attr-dict",
    }
    /// Patterns that lower the making of masks to one dimension.
    LowerCreateMask "transform.apply_patterns.vector.lower_create_mask" {}
    /// Patterns that lower gathers.
    LowerGather "transform.apply_patterns.vector.lower_gather" {}
    /// Patterns that lower interleaving to one dimension.
    LowerInterleave "transform.apply_patterns.vector.lower_interleave" {}
    /// Patterns that move a mask from around a transfer into it.
    LowerMaskedTransfers "transform.apply_patterns.vector.lower_masked_transfers" {}
    /// Patterns that lower masks.
    LowerMasks "transform.apply_patterns.vector.lower_masks" {}
    /// Patterns that lower reductions over several dimensions.
    LowerMultiReduction "transform.apply_patterns.vector.lower_multi_reduction" {
        properties: [lowering_strategy: ReductionLowering = ReductionLowering::InnerParallel],
        format: "(`lowering_strategy` `=` $lowering_strategy^)? attr-dict",
    }
    /// Patterns that lower outer products.
    LowerOuterProduct "transform.apply_patterns.vector.lower_outerproduct" {}
    /// Patterns that lower scans.
    LowerScan "transform.apply_patterns.vector.lower_scan" {}
    /// Patterns that lower shape casts.
    LowerShapeCast "transform.apply_patterns.vector.lower_shape_cast" {}
    /// Patterns that lower transfers to loads and stores.
    LowerTransfer "transform.apply_patterns.vector.lower_transfer" {
        properties: [max_transfer_rank: I64Attr = 1],
        format: "(`max_transfer_rank` `=` $max_transfer_rank^)? attr-dict",
    }
    /// Patterns that lower transposes.
    LowerTranspose "transform.apply_patterns.vector.lower_transpose" {
        properties: [
            lowering_strategy: TransposeLowering = TransposeLowering::Elementwise,
            avx2_lowering_strategy: BoolAttr = false,
        ],
        format: "oilist(`lowering_strategy` `=` $lowering_strategy | `avx2_lowering_strategy` `=` \
                 $avx2_lowering_strategy) attr-dict",
    }
    /// Patterns that compute masks with comparisons.
    MaterializeMasks "transform.apply_patterns.vector.materialize_masks" {}
    /// Patterns that drop the unit dimensions of transfers, with subviews.
    ReduceRank "transform.apply_patterns.vector.rank_reducing_subview_patterns" {}
    /// Patterns that turn a sum of products into a contraction.
    ReductionToContract "transform.apply_patterns.vector.reduction_to_contract" {}
    /// Patterns that spell casts of narrow elements with shifts.
    NarrowTypes "transform.apply_patterns.vector.rewrite_narrow_types" {}
    /// Patterns that narrow loads and stores to the elements that matter.
    SinkMemoryOps "transform.apply_patterns.vector.sink_mem_ops" {}
    /// Patterns that move broadcasts and transposes past elementwise ops.
    SinkOps "transform.apply_patterns.vector.sink_ops" {}
    /// Patterns that give a transfer a fast path for when it is in bounds.
    SplitTransfer "transform.apply_patterns.vector.split_transfer_full_partial" {
        properties: [split_transfer_strategy: TransferSplit = TransferSplit::LinalgCopy],
        format: "(`split_transfer_strategy` `=` $split_transfer_strategy^)? attr-dict",
    }
    /// Patterns that take the permutation out of a transfer.
    TransferPermutations "transform.apply_patterns.vector.transfer_permutation_patterns" {}
    /// Patterns that lower transfers to loops.
    TransferToScf "transform.apply_patterns.vector.transfer_to_scf" {
        properties: [max_transfer_rank: I64Attr = 1, full_unroll: BoolAttr = false],
        format: "oilist(`max_transfer_rank` `=` $max_transfer_rank | `full_unroll` `=` $full_unroll) attr-dict",
    }
    /// Patterns that build a vector from its elements one row at a time.
    UnrollFromElements "transform.apply_patterns.vector.unroll_from_elements" {}
    /// Patterns that take a vector apart one row at a time.
    UnrollToElements "transform.apply_patterns.vector.unroll_to_elements" {}

    /// Patterns that drop the GPU barriers which order nothing.
    EraseBarriers "transform.apply_patterns.gpu.eliminate_barriers" {}
    /// Patterns that cut vector ops to the shape of a GPU's matrix unit.
    UnrollForMma "transform.apply_patterns.gpu.unroll_vectors_subgroup_mma" {
        properties: [m: I64Attr, n: I64Attr, k: I64Attr],
        format: "`[` $m `,` $n `,` $k `]` attr-dict",
    }

    /// Patterns that convert one dialect to the llvm dialect.
    DialectToLlvm "transform.apply_conversion_patterns.dialect_to_llvm" {
        properties: [dialect_name: StringAttr],
        format: "$dialect_name attr-dict",
        verify: verify_convertible,
    }
    /// Patterns that convert functions to the llvm dialect.
    FuncToLlvm "transform.apply_conversion_patterns.func.func_to_llvm" {}
    /// Patterns that turn `scf` ops into branches.
    ScfToCf "transform.apply_conversion_patterns.scf.scf_to_control_flow" {}
    /// Patterns that convert the types which `scf` ops carry.
    ScfTypes "transform.apply_conversion_patterns.scf.structural_conversions" {}
    /// Patterns that convert vector ops to the llvm dialect.
    VectorToLlvm "transform.apply_conversion_patterns.vector.vector_to_llvm" {
        properties: [
            reassociate_fp_reductions: BoolAttr = false,
            force_32bit_vector_indices: BoolAttr = true,
            use_vector_alignment: BoolAttr = false,
        ],
    }
    /// The conversion of types to the llvm dialect.
    LlvmTypes "transform.apply_conversion_patterns.memref.memref_to_llvm_type_converter" {
        properties: [
            use_aligned_alloc: BoolAttr[?] = false,
            index_bitwidth: I64Attr[?] = 64,
            use_generic_functions: BoolAttr[?] = false,
            use_bare_ptr_call_conv: BoolAttr[?] = false,
            data_layout: StringAttr[?],
        ],
    }
    /// The conversion between tensors that differ in which sizes are dynamic.
    DynamicDims "transform.type_conversion.tensor.cast_shape_dynamic_dims" {
        properties: [ignore_dynamic_info: UnitAttr[?]],
        format: "(`ignore_dynamic_info` $ignore_dynamic_info^)? attr-dict",
    }
}

fn verify_convertible(op: DialectToLlvm<'_>) -> Verified {
    const CONVERTIBLE: [&str; 10] =
        ["arith", "cf", "complex", "func", "index", "math", "memref", "nvvm", "ub", "vector"];
    const OTHERS: [&str; 8] = ["affine", "bufferization", "builtin", "linalg", "llvm", "scf", "tensor", "transform"];
    let name = op.dialect_name();
    if CONVERTIBLE.contains(&name.as_str()) {
        return Ok(());
    }
    ensure!(op, OTHERS.contains(&name.as_str()), "unknown dialect or dialect not loaded: {name}");
    let fault = "dialect does not implement ConvertToLLVMPatternInterface or extension was not loaded";
    Err(op.error(format_args!("{fault}: {name}")))
}

pub fn is_patterns(op: Op<'_>) -> bool {
    op.name().starts_with("transform.apply_patterns.") || op.interface::<PatternSet>().is_some()
}

pub fn is_conversion_patterns(op: Op<'_>) -> bool {
    (op.name().starts_with("transform.apply_conversion_patterns.") && !is_type_converter(op))
        || op.interface::<ConversionSet>().is_some()
}

pub fn is_type_converter(op: Op<'_>) -> bool {
    op.is(&LlvmTypes) || op.is(&DynamicDims)
}

/// Whether the op is a step of a script, and no descriptor.
pub fn is_step(op: Op<'_>) -> bool {
    (op.def().dialect == Some(&DIALECT) && !OPS.contains(&op.def())) || op.interface::<Transform>().is_some()
}
