//! The sets of patterns on vectors.

use passlab_ir::{Op, OpDef, OpId, Rewriter};
use passlab_rewrite::Patterns;
use passlab_vectors as lower;
use passlab_vectors::contract::ContractLowering as Contract;
use passlab_vectors::multi_reduction::Strategy;
use passlab_vectors::transpose::TransposeLowering as Transpose;

use super::Failure;
use super::patterns::PatternSet::{Computed, Fixed};
use super::patterns::{Chosen, PatternSet};
use super::structured::lacks_option;
use crate::transform::{ContractionLowering, ReductionLowering, TransferSplit, TransposeLowering, descriptors as sets};
use crate::vectorize::pads;
use passlab_vectors::contract::recognize;
use passlab_vectors::transfer::split::{self, SlowPath};

pub static SETS: &[(&OpDef, PatternSet)] = &[
    (&sets::ReductionToContract, Fixed(&[recognize::REDUCTION_TO_CONTRACT, lower::sink::PATTERNS])),
    (&sets::FoldExtension, Fixed(&[recognize::FOLD_EXTENSIONS])),
    (&sets::ElementwiseToVector, Fixed(&[recognize::TO_OUTER_PRODUCT])),
    (&sets::DropLeadingOnes, Fixed(&[lower::unit_dims::LEADING])),
    (&sets::DropInnermostOnes, Fixed(&[lower::unit_dims::INNERMOST])),
    (&sets::DropUnitDims, Fixed(&[lower::unit_dims::BY_SHAPE_CASTS])),
    (&sets::ReduceRank, Fixed(&[lower::unit_dims::BY_SUBVIEWS])),
    (&sets::SinkOps, Fixed(&[lower::sink::PATTERNS])),
    (&sets::SinkMemoryOps, Fixed(&[lower::sink::MEMORY])),
    (&sets::InterleaveToShuffle, Fixed(&[lower::unroll::INTERLEAVE_TO_SHUFFLE])),
    (&sets::LowerScan, Fixed(&[lower::scan::PATTERNS])),
    (&sets::VectorizePad, Fixed(&[pads::INTO_USERS])),
    (&sets::SplitTransfer, Computed(split_transfers)),
    (&sets::LowerBitcast, Fixed(&[lower::unroll::BITCAST])),
    (&sets::LowerBroadcast, Fixed(&[lower::broadcast::PATTERNS])),
    (&sets::LowerCreateMask, Fixed(&[lower::mask::CREATION])),
    (&sets::LowerMasks, Fixed(&[lower::mask::CREATION])),
    (&sets::LowerGather, Fixed(&[lower::unroll::GATHER])),
    (&sets::LowerInterleave, Fixed(&[lower::unroll::INTERLEAVE])),
    (&sets::LowerMaskedTransfers, Fixed(&[lower::masked::PATTERNS])),
    (&sets::LowerOuterProduct, Fixed(&[lower::contract::OUTER_PRODUCT])),
    (&sets::LowerShapeCast, Fixed(&[lower::shape_cast::PATTERNS])),
    (&sets::TransferPermutations, Fixed(&[lower::transfer::PERMUTATIONS])),
    (&sets::UnrollFromElements, Fixed(&[lower::unroll::FROM_ELEMENTS])),
    (&sets::UnrollToElements, Fixed(&[lower::unroll::TO_ELEMENTS])),
    (&sets::MaterializeMasks, Computed(|_, chosen| chosen.with(&lower::mask::materialization(false)))),
    (&sets::LowerTransfer, Computed(lower_transfer)),
    (&sets::LowerContraction, Computed(lower_contraction)),
    (&sets::LowerMultiReduction, Computed(lower_multi_reduction)),
    (&sets::LowerTranspose, Computed(lower_transpose)),
    (&sets::TransferToScf, Computed(transfer_to_scf)),
];

fn split_transfers(op: Op<'_>, chosen: &mut Chosen<'_>) -> Result<(), Failure> {
    chosen.with(&split::patterns(match (sets::SplitTransfer { op }).split_transfer_strategy() {
        TransferSplit::Off => return Ok(()),
        TransferSplit::Transfer => SlowPath::Transfer,
        TransferSplit::LinalgCopy => SlowPath::Copy,
        TransferSplit::InBounds => SlowPath::Omitted,
    }))
}

fn lower_transfer(op: Op<'_>, chosen: &mut Chosen<'_>) -> Result<(), Failure> {
    use lower::transfer::to_loads_and_stores as up_to;
    let by_rank = [up_to::<0>, up_to::<1>, up_to::<2>, up_to::<3>, up_to::<4>, up_to::<5>, up_to::<6>, up_to::<7>];
    let rank = usize::try_from((sets::LowerTransfer { op }).max_transfer_rank()).ok();
    chosen.with(&rank.and_then(|rank| by_rank.get(rank)).map_or_else(up_to::<{ usize::MAX }>, |patterns| patterns()))
}

fn lower_contraction(op: Op<'_>, chosen: &mut Chosen<'_>) -> Result<(), Failure> {
    chosen.with(&lower::contract::patterns(match (sets::LowerContraction { op }).lowering_strategy() {
        ContractionLowering::Dot => Contract::Dot,
        ContractionLowering::Intrinsic => Contract::Intrinsic,
        ContractionLowering::OuterProduct => Contract::OuterProduct,
        ContractionLowering::Arith => Contract::ParallelArith,
    }))
}

fn lower_multi_reduction(op: Op<'_>, chosen: &mut Chosen<'_>) -> Result<(), Failure> {
    chosen.with(&lower::multi_reduction::patterns(match (sets::LowerMultiReduction { op }).lowering_strategy() {
        ReductionLowering::InnerParallel => Strategy::InnerParallel,
        ReductionLowering::InnerReduction => Strategy::InnerReduction,
    }))
}

fn lower_transpose(op: Op<'_>, chosen: &mut Chosen<'_>) -> Result<(), Failure> {
    let set = sets::LowerTranspose { op };
    if set.avx2_lowering_strategy() {
        return Err(lacks_option(op, "avx2_lowering_strategy"));
    }
    chosen.with(&lower::transpose::patterns(match set.lowering_strategy() {
        TransposeLowering::Elementwise => Transpose::ElementWise,
        TransposeLowering::Intrinsic => Transpose::Intrinsic,
        TransposeLowering::Shuffle => Transpose::Shuffle1D,
        TransposeLowering::Shuffle16 => Transpose::Shuffle16x16,
    }))
}

struct ToScf {
    unrolls: bool,
    target_rank: usize,
}

impl Patterns for ToScf {
    fn apply(&self, rewriter: &mut Rewriter<'_>, op: OpId) -> bool {
        let Self { unrolls, target_rank } = *self;
        let options = lower::to_scf::Options { unrolls, lowers_scalable: false, lowers_tensors: false, target_rank };
        lower::to_scf::with_patterns(options, |patterns| patterns.apply(rewriter, op))
    }
}

fn transfer_to_scf(op: Op<'_>, chosen: &mut Chosen<'_>) -> Result<(), Failure> {
    let set = sets::TransferToScf { op };
    chosen.add_group(Box::new(ToScf {
        unrolls: set.full_unroll(),
        target_rank: set.max_transfer_rank().max(0) as usize,
    }));
    Ok(())
}
