//! `linalg-fold-unit-extent-dims`.

mod operands;
mod ranks;
mod slices;

use passlab_ir::Pattern;
use passlab_pass::{Pass, PassContext, PassResult, pass};
use ranks::Strategy::{Reshapes, Slices};

use crate::linalg::{self, Fill, Generic};
use crate::passes::drivers::{canonical, once_each};
use crate::passes::tensor::empty::FOLD_TENSOR_EMPTY;
use crate::passes::tensor::result_dims::RESOLVE_RESULT_DIMS;
use crate::tensor::{
    CAST_OF_EMPTY, Cast, CollapseShape, Empty, ExpandShape, ExtractSlice, InsertSlice, Pad, ParallelInsertSlice,
};

pass! {
    /// Drops the loops of one iteration from each `linalg.generic`, and the dimensions of size 1 from its operands.
    pub struct LinalgFoldUnitExtentDimsPass: "linalg-fold-unit-extent-dims" {
        /// Whether slices change an operand's rank, rather than reshapes.
        use_rank_reducing_slices: bool = false,
    }
    counters: super::COUNTERS,
}

pub static DROP_UNIT_DIMS_VIA_RESHAPES: &[Pattern] = &[
    Pattern::new("DropUnitDims", |rewriter, op| operands::drop_from_generic(rewriter, op, Reshapes))
        .rooted_at(&Generic),
    Pattern::new("DropPadUnitDims", |rewriter, op| operands::drop_from_pad(rewriter, op, Reshapes)).rooted_at(&Pad),
];

pub static DROP_UNIT_DIMS_VIA_SLICES: &[Pattern] = &[
    Pattern::new("DropUnitDims", |rewriter, op| operands::drop_from_generic(rewriter, op, Slices)).rooted_at(&Generic),
    Pattern::new("DropPadUnitDims", |rewriter, op| operands::drop_from_pad(rewriter, op, Slices)).rooted_at(&Pad),
];

pub static RANK_REDUCE_SLICES: &[Pattern] = &[
    Pattern::new("RankReducedExtractSliceOp", slices::extract_without_units).rooted_at(&ExtractSlice),
    Pattern::new("RankReducedInsertSliceOp", slices::insert_without_units).rooted_at(&InsertSlice),
    Pattern::new("RankReducedInsertSliceOp", slices::insert_without_units).rooted_at(&ParallelInsertSlice),
];

pub static MOVE_INITS_TO_INPUTS: &[Pattern] =
    &[Pattern::new("MoveInitOperandsToInput", operands::read_inits_as_inputs).rooted_at(&Generic)];

/// The patterns that tidy up the reshapes, or else the slices, which dropping dimensions leaves.
pub fn clean_up_patterns(uses_slices: bool) -> Vec<Pattern> {
    let mut patterns = Vec::new();
    if !uses_slices {
        patterns.extend(RANK_REDUCE_SLICES);
        patterns.extend([&CollapseShape, &ExpandShape].into_iter().flat_map(canonical));
    }
    patterns.extend(canonical(&Fill).filter(|pattern| pattern.root != Some(&Fill)));
    patterns.extend(linalg::FILL_CONSUMER_PATTERNS);
    patterns.extend(canonical(&Empty).chain([CAST_OF_EMPTY.rooted_at(&Cast)]));
    patterns.extend(FOLD_TENSOR_EMPTY);
    patterns.extend(RESOLVE_RESULT_DIMS);
    patterns
}

impl Pass for LinalgFoldUnitExtentDimsPass {
    fn run(&self, cx: &mut PassContext) -> PassResult {
        let uses_slices = self.use_rank_reducing_slices;
        once_each(cx, &if uses_slices { DROP_UNIT_DIMS_VIA_SLICES } else { DROP_UNIT_DIMS_VIA_RESHAPES }.to_vec());
        super::rewrite(cx, [MOVE_INITS_TO_INPUTS, &clean_up_patterns(uses_slices)].concat())
    }
}
