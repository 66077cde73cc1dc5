//! `linalg-fuse-elementwise-ops`. A producer is fused only into its one use, so that nothing is computed twice.

mod constants;
mod expansion;
mod producer;
mod reshapes;

use passlab_ir::{Op, Pattern, Value};
use passlab_loops::affine::Apply;
use passlab_pass::{Pass, PassContext, PassResult, pass};
use passlab_rewrite::GreedyOptions;

use super::unused::ERASE_UNUSED_OPERANDS_AND_RESULTS;
use crate::linalg::{self, Generic};
use crate::passes::drivers::{canonical, greedily};
use crate::tensor::{CollapseShape, ExpandShape, Pad};

pass! {
    /// Merges each elementwise `linalg.generic` on tensors into its user, and moves reshapes out of the way.
    pub struct LinalgElementwiseOpFusionPass: "linalg-fuse-elementwise-ops" {}
    counters: super::COUNTERS,
}

pub static ELEMENTWISE_FUSION: &[Pattern] = &[
    Pattern::new("FuseElementwiseOps", producer::fuse_producer).rooted_at(&Generic),
    Pattern::new("FoldFillWithGenericOp", constants::read_fill_value).rooted_at(&Generic),
    Pattern::new("FoldScalarOrSplatConstant", constants::inline_splat).rooted_at(&Generic),
    Pattern::new("RemoveOutsDependency", constants::write_to_empty).rooted_at(&Generic),
];

pub static FOLD_RESHAPES_BY_EXPANSION: &[Pattern] = &[
    Pattern::new("FoldReshapeWithGenericOpByExpansion", expansion::expand_producer).rooted_at(&ExpandShape),
    Pattern::new("FoldPadWithProducerReshapeOpByExpansion", reshapes::pad_before_collapse).rooted_at(&Pad),
    Pattern::new("FoldReshapeWithProducerPadOpByExpansion", reshapes::expand_before_pad).rooted_at(&ExpandShape),
    Pattern::new("FoldWithProducerReshapeOpByExpansion", expansion::expand_consumer),
];

pub static BUBBLE_UP_EXPAND_SHAPE: &[Pattern] =
    &[Pattern::new("BubbleUpExpandThroughParallelCollapse", reshapes::expand_before_collapse).rooted_at(&ExpandShape)];

pub static FOLD_CONSTANT_OPS: &[Pattern] = &[Pattern::new("FoldConstantTranspose", constants::transpose_constant)];

impl Pass for LinalgElementwiseOpFusionPass {
    fn run(&self, cx: &mut PassContext) -> PassResult {
        let mut patterns =
            [ELEMENTWISE_FUSION, ERASE_UNUSED_OPERANDS_AND_RESULTS, FOLD_RESHAPES_BY_EXPANSION, BUBBLE_UP_EXPAND_SHAPE]
                .concat();
        let is_own = |pattern: &Pattern| pattern.name.starts_with("EraseIdentity");
        patterns.extend(canonical(&Generic).filter(is_own));
        patterns.extend([&Apply, &ExpandShape, &CollapseShape].into_iter().flat_map(canonical));
        patterns.extend(linalg::shape_patterns());
        patterns.extend(FOLD_CONSTANT_OPS);
        greedily(cx, &patterns, &GreedyOptions { top_down: true, ..GreedyOptions::default() });
        Ok(())
    }
}

/// The op that gives a value, if that is the only use of any of its results.
fn sole_producer(value: Value<'_>) -> Option<Op<'_>> {
    value
        .defining_op()
        .filter(|op| value.has_one_use() && op.results().all(|other| other == value || other.is_unused()))
}
