//! The sets of patterns on vectors.

use passlab_ir::{Op, OpDef, OpId, Pattern, Rewriter, Traits};
use passlab_rewrite::Patterns;
use passlab_structured::passes::tensor::subsets;
use passlab_structured::vector;
use passlab_vectors as lower;
use passlab_vectors::contract::ContractLowering as Contract;
use passlab_vectors::multi_reduction::Strategy;
use passlab_vectors::transpose::TransposeLowering as Transpose;

use super::handles::Payload;
use super::patterns::PatternSet::{Computed, Fixed};
use super::patterns::{Chosen, PatternSet, bottom_up};
use super::rewriting::rewrite_greedily;
use super::structured::lacks_option;
use super::{Applied, Failure, Interpreter, Rule, refusal};
use crate::structured::contract::REDUCTION_TO_CONTRACT;
use crate::structured::vectorize::{is_vectorizable, vectorize};
use crate::transform::structured::VectorizeChildren;
use crate::transform::{ContractionLowering, ReductionLowering, TransposeLowering, descriptors as sets};

pub static RULES: &[(&OpDef, Rule)] = &[(&VectorizeChildren, vectorize_children)];

pub static SETS: &[(&OpDef, PatternSet)] = &[
    (&sets::ReductionToContract, Fixed(&[REDUCTION_TO_CONTRACT])),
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

fn lower_transfer(op: Op<'_>, chosen: &mut Chosen<'_>) -> Result<(), Failure> {
    chosen.with(&match (sets::LowerTransfer { op }).max_transfer_rank() {
        1 => lower::transfer::to_loads_and_stores::<1>(),
        2 => lower::transfer::to_loads_and_stores::<2>(),
        8.. => lower::transfer::to_loads_and_stores::<{ usize::MAX }>(),
        _ => return Err(lacks_option(op, "that max_transfer_rank")),
    })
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

static VECTORIZE: Pattern = Pattern::new("VectorizationPattern", |rewriter, op| {
    is_vectorizable(rewriter.op(op)).map_or_else(passlab_ir::decline, Some)?;
    vectorize(rewriter, op, &[]).ok()
});

fn vectorize_children(interpreter: &mut Interpreter, op: Op<'_>) -> Applied {
    let options = VectorizeChildren { op };
    let flags = [
        options.fold_type_extensions_into_contract(),
        options.vectorize_padding(),
        options.flatten_1d_depthwise_conv(),
    ];
    if flags.iter().any(Option::is_some) {
        return Err(lacks_option(
            op,
            "fold_type_extensions_into_contract, vectorize_padding or flatten_1d_depthwise_conv",
        ));
    }
    let mut listed = vec![VECTORIZE];
    if options.disable_transfer_permutation_map_lowering_patterns().is_none() {
        listed.extend(lower::transfer::PERMUTATIONS);
    }
    if options.disable_multi_reduction_to_contract_patterns().is_none() {
        listed.extend(REDUCTION_TO_CONTRACT);
    }
    listed.extend(subsets::FOLD_SUBSETS_INTO_TRANSFERS);
    let mut patterns = Chosen::new(interpreter.cx.context());
    patterns.add(&listed);
    patterns.canonicalize(|def| [&vector::TransferRead, &vector::TransferWrite].contains(&def));
    let targets = interpreter.targets(op.operand(0));
    let is_open = |target: &&super::Place| {
        !target.resolve(interpreter.cx.op()).is_some_and(|op| op.has(Traits::ISOLATED_FROM_ABOVE))
    };
    if let Some(open) = targets.iter().find(is_open) {
        return Err(refusal(op, "requires isolated-from-above targets", open));
    }
    interpreter.rewrite_each(op, &|body, target, listener| match rewrite_greedily(
        body,
        target,
        &patterns,
        &bottom_up(),
        listener,
    ) {
        true => Err("failed to apply"),
        false => Ok(()),
    })?;
    Ok(vec![targets.into_iter().map(Payload::Op).collect()])
}
