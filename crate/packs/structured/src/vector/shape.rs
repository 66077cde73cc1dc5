//! The shapes of vectors, and positions within them. A scalar counts as having no dimensions.

use std::fmt;

use passlab_ir::{Attr, Dense, Departure, Op, Type, TypeKind, Verified, ensure};

use passlab_core::elementwise::is_affordable;

pub static SCALABLE_SIZE: Departure =
    Departure { name: "scalable-size", reference: "mlir-opt takes a scalable dimension to have its least size" };

/// The most elements that a rewrite spells out one by one.
const MAX_LISTED: u64 = 1 << 20;

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Dim {
    pub size: i64,
    pub is_scalable: bool,
}

impl Dim {
    pub const UNIT: Self = Self::fixed(1);

    pub const fn fixed(size: i64) -> Self {
        Self { size, is_scalable: false }
    }
}

impl fmt::Display for Dim {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_scalable { write!(f, "[{}]", self.size) } else { self.size.fmt(f) }
    }
}

pub fn sizes(ty: Type) -> &'static [i64] {
    ty.shape().filter(|_| ty.is_vector()).unwrap_or_default()
}

pub fn rank(ty: Type) -> usize {
    sizes(ty).len()
}

pub fn dims(ty: Type) -> Vec<Dim> {
    sizes(ty).iter().zip(ty.scalable_dimensions()).map(|(&size, &is_scalable)| Dim { size, is_scalable }).collect()
}

pub fn vector_of(dims: &[Dim], element: Type) -> Type {
    let (shape, scalable): (Vec<_>, Vec<_>) = dims.iter().map(|dim| (dim.size, dim.is_scalable)).unzip();
    Type::new(TypeKind::Vector { shape: &shape, scalable: &scalable, element })
}

/// Like [`vector_of`], but with no dimensions it is the element itself.
pub fn vector_or_scalar(dims: &[Dim], element: Type) -> Type {
    if dims.is_empty() { element } else { vector_of(dims, element) }
}

/// Whether this is a vector with at least one dimension.
pub(super) fn is_proper_vector(ty: Type) -> bool {
    rank(ty) > 0
}

pub fn is_scalable(ty: Type) -> bool {
    ty.scalable_dimensions().contains(&true)
}

pub fn product(sizes: &[i64]) -> i64 {
    sizes.iter().fold(1, |product, &size| product.saturating_mul(size))
}

/// The number of elements, counting a scalable dimension at its least.
pub fn count(ty: Type) -> i64 {
    product(sizes(ty))
}

/// The number of elements, if it is fixed and small enough to list them.
pub fn listable_count(ty: Type) -> Option<usize> {
    let count = count(ty) as u64;
    (!is_scalable(ty) && count <= MAX_LISTED && is_affordable(ty, count)).then_some(count as usize)
}

/// The bits along the last dimension, as the default data layout has them.
pub(super) fn row_bits(ty: Type) -> i64 {
    let element = ty.element_or_self();
    let width = element.complex_part().map_or(element.constant_width(), |part| Some(2 * part.width()?));
    i64::from(width.unwrap_or(Type::INDEX_WIDTH)).saturating_mul(sizes(ty).last().copied().unwrap_or(1))
}

/// The row-major index of the first element under `position`, which may leave out trailing dimensions.
pub fn linearize(position: &[i64], sizes: &[i64]) -> i64 {
    let padded = position.iter().chain(std::iter::repeat(&0));
    sizes.iter().zip(padded).fold(0, |index: i64, (&size, &at)| index.wrapping_mul(size).wrapping_add(at))
}

pub fn delinearize(mut index: i64, sizes: &[i64]) -> Vec<i64> {
    let mut position = sizes.to_vec();
    for size in position.iter_mut().rev() {
        (index, *size) = (index / *size, index % *size);
    }
    position
}

/// For each element of `slice`, its row-major index in `whole`, when the slice starts at `offsets`.
pub(super) fn slice_indices(slice: Type, whole: Type, offsets: &[i64]) -> Option<Vec<usize>> {
    let start = linearize(offsets, sizes(whole));
    let inner = &sizes(whole)[rank(whole) - rank(slice)..];
    let indices = 0..listable_count(slice).filter(|_| !is_scalable(whole))? as i64;
    Some(
        indices.map(|index| start.wrapping_add(linearize(&delinearize(index, sizes(slice)), inner)) as usize).collect(),
    )
}

/// A constant of type `ty`, each of whose elements is picked from a constant by its row-major index.
pub(super) fn assemble(ty: Type, picks: &mut dyn Iterator<Item = (Dense, usize)>) -> Attr {
    let mut data = Vec::new();
    for (source, index) in picks {
        data.extend(source.element_bytes(index));
    }
    Attr::dense_from_bytes(ty, &data)
}

/// The part of `whole` that has the vector type `ty` and starts at `offsets`.
pub(super) fn constant_slice(whole: Dense, ty: Type, offsets: &[i64]) -> Option<Attr> {
    if whole.is_splat() {
        return Some(whole.reshaped(ty));
    }
    Some(assemble(ty, &mut slice_indices(ty, whole.ty(), offsets)?.into_iter().map(|index| (whole.clone(), index))))
}

/// `whole` with `part` written at `offsets`. A large constant is not copied while others still use it.
pub(super) fn constant_with_slice(whole: Dense, part: Dense, offsets: &[i64], is_shared: bool) -> Option<Attr> {
    const MAX_COPIED: usize = 256;
    let count = listable_count(whole.ty()).filter(|&count| count <= MAX_COPIED || !is_shared)?;
    let mut picks: Vec<_> = (0..count).map(|index| (whole.clone(), index)).collect();
    for (index, target) in slice_indices(part.ty(), whole.ty(), offsets)?.into_iter().enumerate() {
        *picks.get_mut(target)? = (part.clone(), index);
    }
    Some(assemble(whole.ty(), &mut picks.into_iter()))
}

pub(super) fn i64_array(values: &[i64]) -> Attr {
    Attr::int_array(Type::I64, values)
}

/// Fails as an op does whose result type is not the one that its operands imply.
pub(super) fn verify_inferred(op: Op<'_>, inferred: Type) -> Verified {
    let found = op.result(0).ty();
    ensure!(
        op,
        found == inferred,
        "inferred type(s) '{inferred}' are incompatible with return type(s) of operation '{found}'"
    );
    Ok(())
}
