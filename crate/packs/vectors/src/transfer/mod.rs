//! Lowers transfers to plainer ones, and those to loads and stores.

mod permutation;
mod plain;
pub mod split;

use passlab_core::memref::Layout;
use passlab_ir::{AffineExpr, AffineMap, Op, OpId, Rewriter, Type, ValueId, ValueIds};
use passlab_structured::vector::shape::rank;
use passlab_structured::vector::{TransferRead, TransferWrite};
pub use permutation::PERMUTATIONS;
pub(crate) use plain::mask_out_of_bounds;
pub use plain::to_loads_and_stores;

/// What a transfer is made of, to make another from.
#[derive(Clone)]
pub struct Access {
    pub direction: Direction,
    pub vector_type: Type,
    pub base: ValueId,
    pub base_type: Type,
    pub indices: ValueIds,
    pub mask: Option<ValueId>,
    /// For each dimension of the vector, the dimension of the base that it runs along, unless it repeats.
    pub along: Vec<Option<usize>>,
    pub in_bounds: Vec<bool>,
}

#[derive(Clone, Copy)]
pub enum Direction {
    Read { padding: ValueId },
    Write { vector: ValueId },
}

impl Access {
    /// `op` is a read or a write.
    pub fn of(op: Op<'_>) -> Self {
        let (direction, vector, base, indices, mask, map, in_bounds) = match op.cast::<TransferWrite>() {
            Some(it) => {
                let direction = Direction::Write { vector: it.vector().id() };
                (direction, it.vector(), it.base(), it.indices(), it.mask(), it.permutation_map(), it.in_bounds())
            }
            None => {
                let it = TransferRead { op };
                let direction = Direction::Read { padding: it.padding().id() };
                (direction, it.vector(), it.base(), it.indices(), it.mask(), it.permutation_map(), it.in_bounds())
            }
        };
        Self {
            direction,
            vector_type: vector.ty(),
            base: base.id(),
            base_type: base.ty(),
            indices: indices.ids(),
            mask: mask.map(|mask| mask.id()),
            along: map.results.iter().map(|result| result.as_dim().map(|dim| dim as usize)).collect(),
            in_bounds,
        }
    }

    pub fn create(&self, rewriter: &mut Rewriter<'_>) -> OpId {
        let result = |dim: &Option<usize>| dim.map_or(AffineExpr::constant(0), |dim| AffineExpr::dim(dim as u32));
        let map = AffineMap::new(self.indices.len() as u32, 0, self.along.iter().map(result).collect());
        let in_bounds = self.in_bounds.clone();
        match self.direction {
            Direction::Read { padding } => {
                let read = TransferRead::builder(rewriter).base(self.base).indices(&self.indices).padding(padding);
                read.mask(self.mask).permutation_map(&map).in_bounds(in_bounds).vector(self.vector_type).create()
            }
            Direction::Write { vector } => {
                let updated = Some(self.base_type).filter(|ty| ty.is_tensor());
                let write = TransferWrite::builder(rewriter).vector(vector).base(self.base).indices(&self.indices);
                write.mask(self.mask).permutation_map(&map).in_bounds(in_bounds).updated(updated).create()
            }
        }
    }

    /// A transfer along the last dimensions of a base, without a mask, that is said to stay in bounds.
    pub fn plain(
        rewriter: &Rewriter<'_>,
        direction: Direction,
        vector_type: Type,
        base: ValueId,
        indices: ValueIds,
    ) -> Self {
        let along: Vec<_> = (indices.len() - rank(vector_type)..indices.len()).map(Some).collect();
        let in_bounds = vec![true; along.len()];
        Self {
            direction,
            vector_type,
            base,
            base_type: rewriter.value(base).ty(),
            indices,
            mask: None,
            along,
            in_bounds,
        }
    }

    /// Whether the vector runs along the base's last dimensions, in order, and repeats along none.
    pub fn is_plain(&self) -> bool {
        self.follows_last_dims() && !self.along.contains(&None) && self.is_of_scalars()
    }

    pub fn rank(&self) -> usize {
        self.along.len()
    }

    pub fn is_in_bounds(&self) -> bool {
        !self.in_bounds.contains(&false)
    }

    /// Whether each dimension that does not repeat runs along the base's dimension that is as far from the last.
    pub fn follows_last_dims(&self) -> bool {
        let follows = |(back, dim): (usize, &Option<usize>)| dim.is_none_or(|dim| dim + back + 1 == self.indices.len());
        self.rank() <= self.indices.len() && self.along.iter().rev().enumerate().all(follows)
    }

    /// Whether the base is a memref whose last dimension has consecutive elements.
    pub fn has_unit_stride(&self) -> bool {
        let layout = Some(self.base_type).filter(|ty| ty.is_memref()).and_then(Layout::of);
        layout.is_some_and(|layout| layout.strides.last().is_none_or(|&stride| stride == 1))
    }

    /// Whether the base holds the vector's scalars, rather than whole vectors.
    pub fn is_of_scalars(&self) -> bool {
        self.base_type.element() == self.vector_type.element()
    }
}
