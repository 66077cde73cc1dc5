//! Masks that are set in a box at the origin.

use passlab_ir::{Attr, Body, OpId, Rewriter, Type, Value, ValueId, Verified, ensure};

use super::{ConstantMask, CreateMask};
use crate::vector::VScale;
use crate::vector::shape::{Dim, dims, rank};
use passlab_core::arith::MulI;

/// How far the box reaches in each dimension.
pub(in crate::vector) enum Bounds {
    Constant(Vec<i64>),
    Computed(Vec<ValueId>),
}

/// A mask with no dimensions takes one bound.
fn bounded_dims(ty: Type) -> Vec<Dim> {
    if rank(ty) == 0 { vec![Dim::UNIT] } else { dims(ty) }
}

impl Bounds {
    pub fn of(mask: Value<'_>) -> Option<Self> {
        let constant = mask.defined_by::<ConstantMask>().map(|mask| Self::Constant(mask.bounds().to_vec()));
        constant.or_else(|| Some(Self::Computed(mask.defined_by::<CreateMask>()?.bounds().ids().into_vec())))
    }

    /// Constant bounds in their normal form: within the shape, and all zero if one is.
    pub fn clamped(mut bounds: Vec<i64>, ty: Type) -> Self {
        let is_empty = bounds.iter().any(|&bound| bound <= 0);
        for (bound, dim) in bounds.iter_mut().zip(bounded_dims(ty)) {
            *bound = if is_empty { 0 } else { dim.size.min(*bound) };
        }
        Self::Constant(bounds)
    }

    pub fn known(&self, body: &Body, dim: usize) -> Option<i64> {
        match self {
            Self::Constant(bounds) => Some(bounds[dim]),
            Self::Computed(bounds) => body.value(bounds[dim]).constant_i64(),
        }
    }

    /// The bounds of these dimensions, in this order.
    pub fn picked(&self, order: impl Iterator<Item = usize>) -> Self {
        match self {
            Self::Constant(bounds) => Self::Constant(order.map(|dim| bounds[dim]).collect()),
            Self::Computed(bounds) => Self::Computed(order.map(|dim| bounds[dim]).collect()),
        }
    }

    /// Replaces an op by the mask with these bounds.
    pub fn replace(self, rewriter: &mut Rewriter<'_>, op: OpId) {
        let ty = rewriter.op(op).result(0).ty();
        match self {
            Self::Constant(bounds) => ConstantMask::builder(rewriter).bounds(&bounds).result(ty).replace(op),
            Self::Computed(bounds) => CreateMask::builder(rewriter).bounds(&bounds).result(ty).replace(op),
        };
    }
}

/// The value of every lane, if it is known that all have the same.
pub fn uniform_mask(mask: Value<'_>) -> Option<bool> {
    if let Some(computed) = mask.defined_by::<CreateMask>() {
        return computed.bounds().filter_map(Value::constant_i64).any(|bound| bound <= 0).then_some(false);
    }
    mask.constant().or_else(|| all_or_nothing(mask.defined_by()?))?.as_splat()?.as_bool()
}

pub(super) fn all_or_nothing(mask: ConstantMask<'_>) -> Option<Attr> {
    let ty = mask.result().ty();
    let is_full = mask.bounds().iter().zip(bounded_dims(ty)).all(|(&bound, dim)| bound == dim.size);
    (is_full || mask.bounds().contains(&0)).then(|| Attr::splat(ty, Attr::bool(is_full)))
}

pub(super) fn verify_constant(mask: ConstantMask<'_>) -> Verified {
    let bounds = mask.bounds();
    let dims = dims(mask.result().ty());
    if dims.is_empty() {
        ensure!(mask, bounds.len() == 1, "array attr must have length 1 for 0-D vectors");
        ensure!(mask, matches!(bounds[0], 0 | 1), "mask dim size must be either 0 or 1 for 0-D vectors");
        return Ok(());
    }
    ensure!(mask, bounds.len() == dims.len(), "must specify array attr of size equal vector result rank");
    for (&bound, dim) in bounds.iter().zip(dims) {
        ensure!(
            mask,
            (0..=dim.size).contains(&bound),
            "array attr of size out of bounds of vector result dimension size"
        );
        let is_expressible = !dim.is_scalable || bound == 0 || bound == dim.size;
        ensure!(mask, is_expressible, "only supports 'none set' or 'all set' scalable dimensions");
    }
    ensure!(
        mask,
        !bounds.contains(&0) || bounds.iter().all(|&bound| bound == 0),
        "expected all mask dim sizes to be zeros, as a result of conjunction with zero mask dim"
    );
    Ok(())
}

pub(super) fn verify_computed(mask: CreateMask<'_>) -> Verified {
    match (rank(mask.result().ty()), mask.bounds().len()) {
        (0, found) => ensure!(mask, found == 1, "must specify exactly one operand for 0-D create_mask"),
        (wanted, found) => ensure!(mask, found == wanted, "must specify an operand for each result vector dimension"),
    }
    Ok(())
}

/// The constant that a value is `vscale` times.
fn multiple_of_vscale(value: Value<'_>) -> Option<i64> {
    if value.defined_by::<VScale>().is_some() {
        return Some(1);
    }
    let product = value.defined_by::<MulI>()?;
    let side = (0..2).find(|&side| product.operand(side).defined_by::<VScale>().is_some())?;
    product.operand(1 - side).constant_i64()
}

/// A scalable dimension has a constant bound only if it is empty or full.
pub(super) fn to_constant_mask(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let mask = rewriter.view::<CreateMask>(op);
    let constant = |(bound, dim): (Value<'_>, Dim)| match bound.constant_i64() {
        Some(known) => (known < 0 || !dim.is_scalable).then_some(known),
        None => multiple_of_vscale(bound).filter(|&factor| factor >= dim.size),
    };
    let bounds = mask.bounds().zip(bounded_dims(mask.result().ty())).map(constant).collect::<Option<_>>()?;
    Bounds::clamped(bounds, mask.result().ty()).replace(rewriter, op);
    Some(())
}
