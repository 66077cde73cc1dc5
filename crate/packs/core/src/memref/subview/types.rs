//! The type of a subview, and the dimensions that it drops.

use passlab_ir::{Departure, FoldResult, Type, Verified};

use super::SubView;
use crate::indexing::{Slice, dropped_dimensions, statics_of};
use crate::memref::Layout;
use crate::memref::constraints::shape_of;
use crate::memref::layout::{product, sum};

static SUBVIEW_DROPPED_DIMENSION: Departure = Departure {
    name: "subview-dropped-dimension",
    reference: "mlir-opt takes an earlier dimension of size 1 for the one that this drops, and so indexes the wrong \
                dimension",
};

/// The type of a slice of `source`, without the dimensions that `dropped` marks. `None` if `source` has no strides.
pub fn subview_type(source: Type, slice: &Slice, dropped: &[bool]) -> Option<Type> {
    let outer = Layout::of(source)?;
    let scaled = |list: &[FoldResult]| statics_of(list).into_iter().zip(&outer.strides).map(|(a, &b)| product(a, b));
    let offset = scaled(&slice.offsets).fold(outer.offset, sum);
    let strides = without_dropped(scaled(&slice.strides), dropped);
    Some(Layout { offset, strides }.memref(&without_dropped(statics_of(&slice.sizes), dropped), source))
}

/// The items whose places `dropped` does not mark.
pub fn without_dropped<T>(items: impl IntoIterator<Item = T>, dropped: &[bool]) -> Vec<T> {
    items
        .into_iter()
        .enumerate()
        .filter(|(index, _)| dropped.get(*index) != Some(&true))
        .map(|(_, item)| item)
        .collect()
}

impl SubView<'_> {
    /// For each dimension of the source, whether the result lacks it.
    pub fn dropped(self) -> Option<Vec<bool>> {
        let source = self.source().ty();
        let sizes = self.static_sizes();
        let shape = shape_of(self.result());
        let by_stride = |outer: Type| {
            let dropped = dropped_by_stride(sizes, outer, self.result().ty())?;
            if without_dropped(sizes.iter().copied(), &dropped) != shape {
                self.depart(&SUBVIEW_DROPPED_DIMENSION);
                return None;
            }
            Some(dropped)
        };
        by_stride(source)
            .or_else(|| by_stride(subview_type(source, &Slice::of(self.op), &[])?))
            .or_else(|| dropped_dimensions(sizes, shape))
    }
}

/// Only dimensions of size 1 can go. Where some of those stay, the strides that remain tell which.
fn dropped_by_stride(sizes: &[i64], full: Type, reduced: Type) -> Option<Vec<bool>> {
    let excess = full.rank()?.checked_sub(reduced.rank()?)?;
    let mut dropped: Vec<_> = sizes.iter().map(|&size| size == 1 && excess > 0).collect();
    let count = |dropped: &[bool]| dropped.iter().filter(|&&is_dropped| is_dropped).count();
    if count(&dropped) == excess {
        return Some(dropped);
    }
    let strides = Layout::of(full)?.strides;
    let kept = Layout::of(reduced)?.strides;
    for (index, stride) in strides.iter().enumerate() {
        let occurrences = |strides: &[i64]| strides.iter().filter(|&other| other == stride).count();
        let gone =
            strides[..index].iter().zip(&dropped).filter(|&(other, &is_gone)| is_gone && other == stride).count();
        if dropped[index] {
            dropped[index] = (occurrences(&strides) - gone).checked_sub(occurrences(&kept))? > 0;
        }
    }
    (count(&dropped) == excess).then_some(dropped)
}

pub(super) fn verify(op: SubView<'_>) -> Verified {
    let source = op.source().ty();
    let found = op.result().ty();
    let shape = shape_of(op.source());
    Slice::verify(op.op, shape.len(), shape.len())?;
    let fail = |message: std::fmt::Arguments<'_>| Err(op.plain_error(message));
    if source.memory_space() != found.memory_space() {
        return fail(format_args!(
            "different memory spaces specified for base memref type '{source}' and subview memref type '{found}'"
        ));
    }
    let Some(full) = subview_type(source, &Slice::of(op.op), &[]) else {
        return fail(format_args!("base type '{source}' is not strided"));
    };
    let mismatch = |part: &str| {
        fail(format_args!(
            "expected result type to be '{full}' or a rank-reduced version. (mismatch of result {part}), but got '{found}'"
        ))
    };
    if found.rank() > full.rank() {
        return fail(format_args!("expected result rank to be smaller or equal to the source rank, but got '{found}'"));
    }
    if dropped_dimensions(op.static_sizes(), shape_of(op.result())).is_none() {
        return mismatch("sizes");
    }
    if found.element() != full.element() {
        let element = full.element_or_self();
        return fail(format_args!("expected result element type to be '{element}', but got '{found}'"));
    }
    let wanted = dropped_by_stride(op.static_sizes(), full, found)
        .zip(Layout::of(full))
        .map(|(dropped, Layout { offset, strides })| Layout { offset, strides: without_dropped(strides, &dropped) });
    if wanted.is_none() || wanted != Layout::of(found) {
        return mismatch("layout");
    }
    Slice::verify_bounds(op.op, shape)
}
