//! Questions about a buffer's shape.

use passlab_ir::{
    ANY_MEMREF, Attr, DYNAMIC, FoldResult, Folded, INDEX, OpId, OrDecline, Pattern, Position, Rewriter, Type, ops,
};

use super::constraints::{WITH_DIMENSIONS, shape_of};
use super::{Alloc, Alloca, ByteView, DIALECT, Load, Reshape, SubView, look_through_casts, without_dropped};
use crate::arith;
use crate::indexing::Slice;

ops! {
    pub(super) SHAPE_OPS;

    /// The size of one dimension.
    Dim "memref.dim" {
        operands: [source: WITH_DIMENSIONS, index: INDEX],
        results: [result: INDEX],
        traits: [DIMENSION_SIZE, NO_MEMORY_EFFECT],
        speculatable: is_in_range,
        format: "attr-dict $source `,` $index `:` type($source)",
        result_names: name_dim,
        folds: [known_size, size_of_cast],
        patterns: [Pattern::new("DimOfMemRefReshape", size_of_reshape)],
    }

    /// The number of dimensions.
    Rank "memref.rank" {
        operands: [memref: ANY_MEMREF],
        results: [result: INDEX],
        traits: [PURE],
        format: "$memref attr-dict `:` type($memref)",
        folds: [known_rank],
    }
}

super::result_names!(name_dim "dim");

impl Dim<'_> {
    /// The dimension, if it is a constant that the source is known to have.
    fn dimension(self) -> Option<usize> {
        usize::try_from(self.index().constant_i64()?).ok().filter(|&index| index < shape_of(self.source()).len())
    }
}

fn is_in_range(dim: Dim<'_>) -> bool {
    dim.dimension().is_some()
}

/// The size is in the type, or is an operand of the op that made the buffer.
fn known_size(dim: Dim<'_>) -> Option<FoldResult> {
    const UNKNOWN: &str = "the size is dynamic, and the buffer comes from no allocation or view";
    let index = dim.dimension()?;
    let shape = shape_of(dim.source());
    if shape[index] != DYNAMIC {
        return Some(Attr::index(shape[index]).into());
    }
    let maker = dim.source().defining_op().or_decline(UNKNOWN)?;
    let sizes = match maker.cast::<SubView>() {
        Some(subview) => return without_dropped(Slice::of(maker).sizes, &subview.dropped()?).get(index).copied(),
        None if maker.is(&Alloc) || maker.is(&Alloca) => maker.operand_group(0),
        None => maker.cast::<ByteView>().or_decline(UNKNOWN)?.sizes(),
    };
    sizes.get(shape[..index].iter().filter(|&&size| size == DYNAMIC).count()).map(FoldResult::from)
}

fn size_of_cast(dim: Dim<'_>) -> Option<Folded> {
    dim.dimension().and_then(|_| look_through_casts(dim.op))
}

/// A size of a reshape is in its list of sizes. That is read right after the reshape, since it may change later.
fn size_of_reshape(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let dim = rewriter.view::<Dim>(op);
    let reshape = dim.source().defined_by::<Reshape>()?;
    let index = dim.index();
    let is_available = if index.parent_block() == reshape.block() {
        index.defining_op().is_none_or(|maker| maker.is_before(reshape.op))
    } else {
        let theirs = index.parent_region()?;
        let ours = reshape.parent_region()?;
        dim.block() == reshape.block() || (theirs != ours && theirs.is_ancestor_of(ours))
    };
    let sizes = reshape.shape().id();
    let index = index.id();
    let after = Position::After(reshape.id());
    let mut size =
        is_available.then(|| Load::builder(rewriter.go_to(after)).memref(sizes).indices(&[index]).create_value())?;
    if !rewriter.value(size).ty().is_index() {
        size = arith::convert(rewriter, &arith::IndexCast, size, Type::INDEX);
    }
    rewriter.replace_op(op, &[size]);
    Some(())
}

fn known_rank(rank: Rank<'_>) -> Option<Attr> {
    Some(Attr::index(rank.memref().ty().rank()? as i64))
}
