//! The sets of patterns on linalg, tensor and memref ops.

use passlab_core::{arith, memref, scf};
use passlab_ir::{Op, OpDef};
use passlab_loops::{affine, passes::expand_strided_metadata};
use passlab_structured::passes::fold_memref_alias_ops;
use passlab_structured::passes::linalg::{pad, unit_dims, unused};
use passlab_structured::passes::tensor::{empty, result_dims, subsets};
use passlab_structured::tensor;

use super::Failure;
use super::patterns::PatternSet::{Canonical, Computed, Fixed};
use super::patterns::{Chosen, PatternSet};
use super::structured::lacks_option;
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
    if (sets::FoldEmpty { op }).fold_single_use_only() {
        return Err(lacks_option(op, "fold_single_use_only"));
    }
    chosen.with(empty::FOLD_TENSOR_EMPTY)
}
