//! The sets of patterns on linalg, tensor and memref ops.

use passlab_core::{arith, memref, scf};
use passlab_ir::{Op, OpDef, Rewriter};
use passlab_loops::{affine, passes::expand_strided_metadata};
use passlab_structured::passes::fold_memref_alias_ops;
use passlab_structured::passes::linalg::{pad, unit_dims, unused};
use passlab_structured::passes::tensor::{empty, result_dims, subsets};
use passlab_structured::tensor;

use super::Failure;
use super::patterns::PatternSet::{Canonical, Computed, Fixed};
use super::patterns::{Chosen, PatternSet};
use crate::patterns::{accumulate, addresses, bubble, concat, constants, packing, slices, stack};
use crate::transform::descriptors as sets;

pub static SETS: &[(&OpDef, PatternSet)] = &[
    (&sets::AfterTiling, Canonical(is_made_by_tiling)),
    (&sets::EraseInputs, Fixed(&[unused::ERASE_UNNECESSARY_INPUTS])),
    (&sets::DecomposePad, Fixed(&[pad::DECOMPOSE_PAD])),
    (&sets::UnitDimsByReshapes, Fixed(&[unit_dims::DROP_UNIT_DIMS_VIA_RESHAPES])),
    (&sets::UnitDimsBySlices, Fixed(&[unit_dims::DROP_UNIT_DIMS_VIA_SLICES])),
    (&sets::ExpandMetadata, Fixed(&[&expand_strided_metadata::PATTERNS])),
    (&sets::FoldAliases, Fixed(&[fold_memref_alias_ops::PATTERNS])),
    (&sets::ResolveDims, Fixed(&[result_dims::RESOLVE_RESULT_DIMS])),
    (&sets::FoldSubsets, Fixed(&[subsets::FOLD_SUBSETS_INTO_TRANSFERS, subsets::FOLD_NESTED_INSERTIONS])),
    (&sets::FoldSubsetsIntoTransfers, Fixed(&[subsets::FOLD_SUBSETS_INTO_TRANSFERS])),
    (&sets::FoldEmpty, Computed(fold_empty)),
    (&sets::FoldAdd, Fixed(&[accumulate::FOLD_ADD_INTO_DEST])),
    (&sets::FoldEmptyPack, Fixed(&[packing::FOLD_EMPTY_PACK])),
    (&sets::FoldIntoPack, Fixed(&[packing::FOLD_INTO_PACK])),
    (&sets::ExtractAddresses, Fixed(&[addresses::EXTRACT_ADDRESSES])),
    (&sets::ExpandOps, Fixed(&[passlab_expand::memref::reshape::PATTERNS])),
    (&sets::AllocToAlloca, Computed(alloc_to_alloca)),
    (&sets::BubbleUpSlice, Fixed(&[bubble::BUBBLE_UP_SLICE])),
    (&sets::DecomposeConcat, Fixed(&[concat::DECOMPOSE_CONCAT])),
    (&sets::DropRankExpansion, Fixed(&[slices::DROP_RANK_EXPANSION])),
    (&sets::MergeSlices, Fixed(&[slices::MERGE_SLICES])),
    (&sets::FoldReshapes, Fixed(&[slices::FOLD_RESHAPES])),
    (&sets::AsConstant, Computed(as_constant)),
];

/// The ops that tiling makes or changes.
fn is_made_by_tiling(def: &OpDef) -> bool {
    let others =
        [&affine::Apply, &affine::For, &affine::Min, &affine::Max, &arith::Constant, &memref::SubView, &scf::For];
    let on_tensors =
        [&scf::Parallel, &tensor::Cast, &tensor::Empty, &tensor::ExtractSlice, &tensor::InsertSlice, &tensor::Pad];
    def.dialect_name() == "linalg" || others.contains(&def) || on_tensors.contains(&def)
}

fn fold_empty(op: Op<'_>, chosen: &mut Chosen<'_>) -> Result<(), Failure> {
    let is_sparing = sets::FoldEmpty { op }.fold_single_use_only();
    chosen.with(if is_sparing { empty::FOLD_SINGLE_USE_EMPTY } else { empty::FOLD_TENSOR_EMPTY })
}

fn as_constant(op: Op<'_>, chosen: &mut Chosen<'_>) -> Result<(), Failure> {
    let is_aggressive = sets::AsConstant { op }.aggressive().is_some();
    chosen.with(if is_aggressive { constants::AS_CONSTANT_AGGRESSIVELY } else { constants::AS_CONSTANT })
}

fn alloc_to_alloca(op: Op<'_>, chosen: &mut Chosen<'_>) -> Result<(), Failure> {
    let limit = sets::AllocToAlloca { op }.size_limit().unwrap_or(0) as u64;
    let apply = Box::new(move |rewriter: &mut Rewriter<'_>, alloc| stack::alloc_to_alloca(rewriter, alloc, limit));
    chosen.add_closure(&memref::Alloc, "AllocToAllocaPattern", apply);
    Ok(())
}
