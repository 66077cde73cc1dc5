//! Applying sets of patterns.

use passlab_core::{arith, memref, scf};
use passlab_ir::{Op, OpDef, OpId, Pattern, PatternWith, Rewriter, Traits};
use passlab_loops::{affine, passes::expand_strided_metadata};
use passlab_rewrite::{CanonicalPatterns, GreedyOptions, Patterns, Simplification};
use passlab_structured::passes::fold_memref_alias_ops;
use passlab_structured::passes::linalg::{pad, unit_dims, unused};
use passlab_structured::passes::tensor::{empty, result_dims, subsets};
use passlab_structured::{tensor, vector};
use passlab_vectors as lower;

use super::handles::Payload;
use super::rewriting::{eliminate, in_each_body, rewrite_greedily};
use super::structured::lacks_option;
use super::{Applied, Failure, Interpreter, Rule, not_interpreted, refusal};
use crate::structured::contract::REDUCTION_TO_CONTRACT;
use crate::structured::vectorize::{is_vectorizable, vectorize};
use crate::transform::structured::VectorizeChildren;
use crate::transform::{ApplyPatterns, ContractionLowering, ReductionLowering, TransposeLowering, descriptors as sets};

/// How often patterns and CSE may take turns.
const MAX_ROUNDS: usize = 50;

pub static RULES: &[(&OpDef, Rule)] = &[(&ApplyPatterns, apply), (&VectorizeChildren, vectorize_children)];

/// Some patterns, and the canonical ones of the ops that `is_canonicalized` picks.
struct Chosen<'a> {
    listed: Vec<PatternWith<'a>>,
    canonical: CanonicalPatterns<'a>,
    is_canonicalized: fn(&OpDef) -> bool,
}

impl Patterns for Chosen<'_> {
    fn apply(&self, rewriter: &mut Rewriter<'_>, op: OpId) -> bool {
        self.listed.apply(rewriter, op)
            || ((self.is_canonicalized)(rewriter.op(op).def()) && self.canonical.apply(rewriter, op))
    }
}

/// The ops that tiling makes or changes.
fn is_made_by_tiling(def: &OpDef) -> bool {
    let others =
        [&affine::Apply, &affine::For, &affine::Min, &affine::Max, &arith::Constant, &memref::SubView, &scf::For];
    let on_tensors =
        [&scf::Parallel, &tensor::Cast, &tensor::Empty, &tensor::ExtractSlice, &tensor::InsertSlice, &tensor::Pad];
    def.dialect_name() == "linalg" || others.contains(&def) || on_tensors.contains(&def)
}

/// The patterns that one op names, if passlab has them.
fn named_by(op: Op<'_>) -> Option<Vec<Pattern>> {
    let fixed: [(&OpDef, &[&[Pattern]]); 24] = [
        (&sets::Canonicalization, &[]),
        (&sets::AfterTiling, &[]),
        (&sets::EraseInputs, &[unused::ERASE_UNNECESSARY_INPUTS]),
        (&sets::DecomposePad, &[pad::DECOMPOSE_PAD]),
        (&sets::UnitDimsByReshapes, &[unit_dims::DROP_UNIT_DIMS_VIA_RESHAPES]),
        (&sets::UnitDimsBySlices, &[unit_dims::DROP_UNIT_DIMS_VIA_SLICES]),
        (&sets::ExpandMetadata, &[&expand_strided_metadata::PATTERNS]),
        (&sets::FoldAliases, &[fold_memref_alias_ops::PATTERNS]),
        (&sets::ResolveDims, &[result_dims::RESOLVE_RESULT_DIMS]),
        (&sets::FoldSubsets, &[subsets::FOLD_SUBSETS_INTO_TRANSFERS, subsets::FOLD_NESTED_INSERTIONS]),
        (&sets::FoldSubsetsIntoTransfers, &[subsets::FOLD_SUBSETS_INTO_TRANSFERS]),
        (&sets::ReductionToContract, &[REDUCTION_TO_CONTRACT]),
        (&sets::LowerBitcast, &[lower::unroll::BITCAST]),
        (&sets::LowerBroadcast, &[lower::broadcast::PATTERNS]),
        (&sets::LowerCreateMask, &[lower::mask::CREATION]),
        (&sets::LowerMasks, &[lower::mask::CREATION]),
        (&sets::LowerGather, &[lower::unroll::GATHER]),
        (&sets::LowerInterleave, &[lower::unroll::INTERLEAVE]),
        (&sets::LowerMaskedTransfers, &[lower::masked::PATTERNS]),
        (&sets::LowerOuterProduct, &[lower::contract::OUTER_PRODUCT]),
        (&sets::LowerShapeCast, &[lower::shape_cast::PATTERNS]),
        (&sets::TransferPermutations, &[lower::transfer::PERMUTATIONS]),
        (&sets::UnrollFromElements, &[lower::unroll::FROM_ELEMENTS]),
        (&sets::UnrollToElements, &[lower::unroll::TO_ELEMENTS]),
    ];
    fixed.iter().find(|(def, _)| op.is(def)).map(|(_, lists)| lists.concat()).or_else(|| with_options(op))
}

fn with_options(op: Op<'_>) -> Option<Vec<Pattern>> {
    use lower::contract::ContractLowering as Contract;
    use lower::multi_reduction::Strategy;
    use lower::transpose::TransposeLowering as Transpose;
    Some(match () {
        () if op.is(&sets::TransferToScf) => Vec::new(),
        () if op.is(&sets::MaterializeMasks) => lower::mask::materialization(false),
        () if op.cast::<sets::FoldEmpty>().is_some_and(|set| !set.fold_single_use_only()) => {
            empty::FOLD_TENSOR_EMPTY.into()
        }
        () if op.is(&sets::LowerTransfer) => match (sets::LowerTransfer { op }).max_transfer_rank() {
            1 => lower::transfer::to_loads_and_stores::<1>(),
            2 => lower::transfer::to_loads_and_stores::<2>(),
            8.. => lower::transfer::to_loads_and_stores::<{ usize::MAX }>(),
            _ => return None,
        },
        () if op.is(&sets::LowerContraction) => {
            lower::contract::patterns(match (sets::LowerContraction { op }).lowering_strategy() {
                ContractionLowering::Dot => Contract::Dot,
                ContractionLowering::Intrinsic => Contract::Intrinsic,
                ContractionLowering::OuterProduct => Contract::OuterProduct,
                ContractionLowering::Arith => Contract::ParallelArith,
            })
        }
        () if op.is(&sets::LowerMultiReduction) => {
            lower::multi_reduction::patterns(match (sets::LowerMultiReduction { op }).lowering_strategy() {
                ReductionLowering::InnerParallel => Strategy::InnerParallel,
                ReductionLowering::InnerReduction => Strategy::InnerReduction,
            })
        }
        () => lower::transpose::patterns(
            match op.cast::<sets::LowerTranspose>().filter(|set| !set.avx2_lowering_strategy())?.lowering_strategy() {
                TransposeLowering::Elementwise => Transpose::ElementWise,
                TransposeLowering::Intrinsic => Transpose::Intrinsic,
                TransposeLowering::Shuffle => Transpose::Shuffle1D,
                TransposeLowering::Shuffle16 => Transpose::Shuffle16x16,
            },
        ),
    })
}

fn bottom_up() -> GreedyOptions {
    GreedyOptions { top_down: false, simplification: Simplification::Aggressive, ..GreedyOptions::default() }
}

fn apply(interpreter: &mut Interpreter, op: Op<'_>) -> Applied {
    let apply = ApplyPatterns { op };
    let named = apply.patterns().ops().map(|set| named_by(set).ok_or_else(|| not_interpreted(set)));
    let listed = named.collect::<Result<Vec<_>, _>>()?.concat();
    let names = |def| apply.patterns().ops().any(|set| set.is(def));
    let is_canonicalized: fn(&OpDef) -> bool = match (names(&sets::Canonicalization), names(&sets::AfterTiling)) {
        (true, _) => |_| true,
        (_, true) => is_made_by_tiling,
        _ => |_| false,
    };
    let options = GreedyOptions {
        max_iterations: apply.max_iterations().try_into().ok(),
        max_rewrites: apply.max_num_rewrites().try_into().ok(),
        ..bottom_up()
    };
    let canonical = interpreter.cx.context();
    let mut run = |more: &Vec<PatternWith<'_>>| {
        let patterns = Chosen {
            listed: [&listed[..], more].concat(),
            canonical: CanonicalPatterns::all(canonical),
            is_canonicalized,
        };
        interpreter.rewrite_each(op, &|body, target, listener| {
            for _ in 0..MAX_ROUNDS {
                if rewrite_greedily(body, target, &patterns, &options, listener) {
                    return Err("greedy pattern application failed");
                }
                let revision = body.deep_revision();
                if apply.apply_cse().is_some() {
                    in_each_body(body, target, listener, eliminate)?;
                }
                if body.deep_revision() == revision {
                    return Ok(());
                }
            }
            Err("fixpoint iteration did not converge")
        })
    };
    let Some(set) = apply.patterns().ops().find_map(Op::cast::<sets::TransferToScf>) else { return run(&Vec::new()) };
    let target_rank = set.max_transfer_rank().max(0) as usize;
    lower::to_scf::with_patterns(
        lower::to_scf::Options {
            unrolls: set.full_unroll(),
            lowers_scalable: false,
            lowers_tensors: false,
            target_rank,
        },
        run,
    )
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
    let is_canonicalized = |def: &OpDef| [&vector::TransferRead, &vector::TransferWrite].contains(&def);
    let patterns = Chosen { listed, canonical: CanonicalPatterns::all(interpreter.cx.context()), is_canonicalized };
    let targets = interpreter.targets(op.operand(0));
    let is_open = |target: &&super::Place| {
        !target.resolve(interpreter.cx.op()).is_some_and(|op| op.has(Traits::ISOLATED_FROM_ABOVE))
    };
    if let Some(open) = targets.iter().find(is_open) {
        return Err(refusal(op, "requires isolated-from-above targets", open));
    }
    interpreter.handles.consume(op, 0).map_err(Failure::Definite)?;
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
