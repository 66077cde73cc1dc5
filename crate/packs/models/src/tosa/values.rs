//! Reading the shapes and the constants that `tosa` ops take.

use passlab_ir::{Attr, DYNAMIC, Op, Type, Value};

use super::ConstShape;
use crate::quant::Quantized;

/// The size of a dimension, which is dynamic in a tensor that lacks it or has no rank.
pub fn dim(tensor: Value<'_>, dimension: usize) -> i64 {
    tensor.ty().shape().and_then(|shape| shape.get(dimension).copied()).unwrap_or(DYNAMIC)
}

pub fn element(tensor: Value<'_>) -> Type {
    tensor.ty().element_or_self()
}

/// The element type, or the integer that stores a quantized one.
pub fn stored_element(tensor: Value<'_>) -> Type {
    let storage = Quantized::of(element(tensor)).and_then(|quantized| quantized.storage);
    storage.map_or(element(tensor), |storage| storage.ty())
}

/// Whether two sizes are the same, or one is unknown.
pub fn agree(left: i64, right: i64) -> bool {
    left == right || left == DYNAMIC || right == DYNAMIC
}

/// The first of these sizes that is known.
pub fn first_known(sizes: impl IntoIterator<Item = i64>) -> i64 {
    sizes.into_iter().find(|&size| size != DYNAMIC).unwrap_or(DYNAMIC)
}

/// The most numbers that a constant shape or table may hold.
const MOST_LISTED: u64 = 1 << 20;

/// The elements of a dense constant of integers, read as signed.
pub fn integers_in(constant: Attr) -> Option<Vec<i64>> {
    let dense = constant.as_dense().filter(|dense| dense.ty().element_or_self().is_integer_or_index())?;
    let count = Some(dense.count()).filter(|&count| count <= MOST_LISTED)?;
    (0..count as usize).map(|index| dense.int(index).to_i64()).collect()
}

/// The sizes of a constant `!tosa.shape`.
pub fn constant_shape(shape: Value<'_>) -> Option<Vec<i64>> {
    let sizes = integers_in(shape.defined_by::<ConstShape>()?.values())?;
    Some(if super::shape_rank(shape.ty()) == Some(0) { Vec::new() } else { sizes })
}

pub fn indices_attr(sizes: &[i64]) -> Attr {
    Attr::dense(Type::tensor(&[sizes.len() as i64], Type::INDEX), sizes.iter().map(|&size| Attr::index(size)))
}

/// The scalar that fills a constant tensor.
pub fn splat(tensor: Value<'_>) -> Option<Attr> {
    tensor.constant()?.as_splat()
}

/// A constant zero point. That of floats is 0 if it is a zero, and -1 if not.
pub fn zero_point(tensor: Value<'_>, is_unsigned: bool) -> Option<i64> {
    let scalar = splat(tensor)?;
    match scalar.as_int() {
        Some(number) if is_unsigned => number.to_u64().map(|number| number as i64),
        Some(number) => number.to_i64(),
        None => Some(if scalar.as_float()?.is_zero() { 0 } else { -1 }),
    }
}

/// The axis of an op whose first property is one.
pub fn axis_of(op: Op<'_>) -> i64 {
    super::Reverse { op }.axis()
}
