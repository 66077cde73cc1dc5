//! Reads and writes of a whole tensor or memref, under a mask where the vector may be larger.

use passlab_core::arith;
use passlab_ir::{Rewriter, Type, ValueId, ValueIds};
use passlab_structured::linalg::shape_of;
use passlab_structured::vector::CreateMask;
use passlab_structured::vector::shape::{Dim, dims};
use passlab_vectors::build::{VectorBuilder, sizes_of, wrap_in_mask};
use passlab_vectors::transfer::{Access, Direction};

/// What keeps a transfer inside its base.
#[derive(Clone, Copy, PartialEq)]
pub enum Guard {
    Mask,
    /// The transfer's own check of its bounds.
    Bounds,
}

pub fn origin(rewriter: &mut Rewriter<'_>, shaped: ValueId) -> ValueIds {
    let rank = shape_of(rewriter.type_of(shaped)).len();
    ValueIds::from_elem(arith::index_constant(rewriter, 0), rank)
}

/// For each dimension of the vector, whether it has the size of the base's.
fn fits_exactly(access: &Access) -> Vec<bool> {
    let sizes = shape_of(access.base_type);
    dims(access.vector_type).into_iter().zip(sizes).map(|(dim, &size)| dim == Dim::fixed(size)).collect()
}

/// The lanes of a vector that a tensor or a memref of its rank has elements for.
pub fn mask_over(rewriter: &mut Rewriter<'_>, shaped: ValueId, vector: Type) -> ValueId {
    let sizes = sizes_of(rewriter, shaped);
    let bounds: ValueIds = sizes.into_iter().map(|size| arith::value_of(rewriter, size, Type::INDEX)).collect();
    CreateMask::builder(rewriter).bounds(&bounds).result(vector.with_element(Type::I1)).create_value()
}

/// Gives the results of the transfer.
fn create(rewriter: &mut Rewriter<'_>, mut access: Access, guard: Guard) -> ValueIds {
    let exact = fits_exactly(&access);
    let needs_mask = guard == Guard::Mask && exact.contains(&false);
    if guard == Guard::Bounds {
        access.in_bounds = exact;
    }
    let transfer = access.create(rewriter);
    let mask = needs_mask.then(|| mask_over(rewriter, access.base, access.vector_type));
    let whole = wrap_in_mask(rewriter, transfer, mask);
    rewriter.op(whole).results().ids()
}

/// The lanes past the source get the padding, or poison.
pub fn read(rewriter: &mut Rewriter<'_>, source: ValueId, ty: Type, padding: Option<ValueId>, guard: Guard) -> ValueId {
    let indices = origin(rewriter, source);
    let padding = padding.unwrap_or_else(|| rewriter.poison(ty.element_or_self()));
    let access = Access::plain(rewriter, Direction::Read { padding }, ty, source, indices);
    create(rewriter, access, guard)[0]
}

/// Gives the updated tensor, or nothing for a memref.
pub fn write(rewriter: &mut Rewriter<'_>, vector: ValueId, dest: ValueId, guard: Guard) -> ValueIds {
    let indices = origin(rewriter, dest);
    let access = Access::plain(rewriter, Direction::Write { vector }, rewriter.type_of(vector), dest, indices);
    create(rewriter, access, guard)
}
