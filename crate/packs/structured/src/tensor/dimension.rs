//! Asking a tensor for its rank and its sizes.

use passlab_ir::{
    ANY_TENSOR, Attr, DYNAMIC, FoldResult, Folded, INDEX, OpId, OrDecline, Pattern, Rewriter, Type, ValueId, ops,
    type_constraints,
};

use super::cast::before_forgetting;
use super::{Cast, DIALECT, Empty, Extract, ExtractSlice, Generate, Reshape, create, name_result, shape};
use passlab_core::arith;
use passlab_core::indexing::Slice;
use passlab_interfaces::chain::{Chain, Written};

type_constraints! {
    NOT_SCALAR "non-0-ranked or unranked tensor" in Tensor = |ty| ty.is_tensor() && ty.rank() != Some(0);
}

ops! {
    pub(super) OPS;

    /// The size of one dimension.
    Dim "tensor.dim" {
        operands: [source: NOT_SCALAR, index: INDEX],
        results: [result: INDEX],
        traits: [DIMENSION_SIZE, NO_MEMORY_EFFECT],
        format: "attr-dict $source `,` $index `:` type($source)",
        result_names: name_result,
        speculatable: is_in_bounds,
        folds: [static_size, size_of_generated, size_of_slice, size_before_cast],
        patterns: [
            Pattern::new("DimOfCastOp", size_of_cast),
            Pattern::new("DimOfDestStyleOp", size_of_destination),
            Pattern::new("DimOfReshapeOp", size_of_reshape),
        ],
    }

    /// The number of dimensions.
    Rank "tensor.rank" {
        operands: [tensor: ANY_TENSOR],
        results: [result: INDEX],
        traits: [PURE],
        format: "$tensor attr-dict `:` type($tensor)",
        result_names: name_result,
        folds: [static_rank],
    }
}

/// The size of one dimension of a ranked tensor: a number if it is static, or else a `tensor.dim`, folded.
pub fn size_of(rewriter: &mut Rewriter<'_>, tensor: ValueId, dimension: usize) -> FoldResult {
    match shape(rewriter.value(tensor))[dimension] {
        DYNAMIC => {
            let index = arith::index_constant(rewriter, dimension as i64);
            Dim::builder(rewriter).source(tensor).index(index).create_folded().into()
        }
        size => Attr::index(size).into(),
    }
}

impl Dim<'_> {
    /// The dimension that is asked for, if it is a constant within the rank.
    pub fn dimension(self) -> Option<usize> {
        usize::try_from(self.index().constant_i64()?).ok().filter(|&index| index < shape(self.source()).len())
    }
}

fn is_in_bounds(dim: Dim<'_>) -> bool {
    dim.dimension().is_some()
}

fn static_rank(rank: Rank<'_>) -> Option<Attr> {
    Some(Attr::index(rank.tensor().ty().rank()? as i64))
}

fn static_size(dim: Dim<'_>) -> Option<Attr> {
    Some(shape(dim.source())[dim.dimension()?])
        .filter(|&size| size != DYNAMIC)
        .map(Attr::index)
        .or_decline("the size is dynamic")
}

fn size_of_generated(dim: Dim<'_>) -> Option<FoldResult> {
    Some(create::sizes(dim.source().defined_by::<Generate>()?.op)[dim.dimension()?])
}

fn size_of_slice(dim: Dim<'_>) -> Option<FoldResult> {
    let slice = dim.source().defined_by::<ExtractSlice>()?;
    let is_same_rank = slice.source().ty().rank() == slice.result().ty().rank();
    Slice::of(slice.op).sizes.get(dim.dimension()?).copied().filter(|_| is_same_rank)
}

fn size_before_cast(dim: Dim<'_>) -> Option<Folded> {
    dim.dimension().and(before_forgetting(dim.source())).map(|source| Folded::with_operand(0, source))
}

pub(super) fn size_of_empty(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let dim = rewriter.view::<Dim>(op);
    let FoldResult::Value(size) = create::sizes(dim.source().defined_by::<Empty>()?.op)[dim.dimension()?] else {
        return None;
    };
    (size != dim.result().id()).then(|| rewriter.replace_op(op, &[size]))
}

fn size_of_cast(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let dim = rewriter.view::<Dim>(op);
    let source = Some(dim.source().defined_by::<Cast>()?.source()).filter(|source| source.ty().rank() != Some(0))?;
    arith::replace_by(rewriter, op, &Dim, &[source.id(), dim.index().id()])
}

static UPDATES: Chain = Chain { link: |value| Some((super::destination_of(value)?, Written::default())) };

/// An op that writes into a tensor gives one of the same shape.
fn size_of_destination(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let source = rewriter.view::<Dim>(op).source();
    let destination = UPDATES.skip(source, &|_| true).id();
    (destination != source.id()).then(|| rewriter.set_operand(op, 0, destination))
}

fn size_of_reshape(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let dim = rewriter.view::<Dim>(op);
    let sizes = dim.source().defined_by::<Reshape>()?.shape().id();
    let index = dim.index().id();
    let mut size = Extract::builder(rewriter).tensor(sizes).indices(&[index]).create_value();
    if !rewriter.value(size).ty().is_index() {
        size = arith::convert(rewriter, &arith::IndexCast, size, Type::INDEX);
    }
    rewriter.replace_op(op, &[size]);
    Some(())
}
