//! Questions about a buffer's shape.

use passlab_ir::*;

use super::constraints::{WITH_DIMENSIONS, shape_of};
use super::{Alloc, Alloca, DIALECT, look_through_casts};

ops! {
    pub(super) SHAPE_OPS;

    /// The size of one dimension.
    Dim "memref.dim" {
        operands: [source: WITH_DIMENSIONS, index: INDEX],
        results: [result: INDEX],
        traits: [NO_MEMORY_EFFECT],
        speculatable: is_in_range,
        format: "attr-dict $source `,` $index `:` type($source)",
        result_names: name_dim,
        folds: [known_size, look_through_casts],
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
    let (index, shape) = (dim.dimension()?, shape_of(dim.source()));
    if shape[index] != DYNAMIC {
        return Some(Attr::index(shape[index]).into());
    }
    let maker = dim.source().defining_op()?;
    let sizes = (maker.is(&Alloc) || maker.is(&Alloca)).then(|| maker.operand_group(0))?;
    sizes.get(shape[..index].iter().filter(|&&size| size == DYNAMIC).count()).map(FoldResult::from)
}

fn known_rank(rank: Rank<'_>) -> Option<Attr> {
    Some(Attr::index(rank.memref().ty().rank()? as i64))
}
