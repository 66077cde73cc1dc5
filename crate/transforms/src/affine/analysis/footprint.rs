//! How much memory a loop nest touches.

use passlab_dialects::affine::{Access, For};
use passlab_ir::*;
use rustc_hash::FxHashMap;

use super::domain::Domain;

/// The bytes in the bounding boxes of the nest's affine accesses, if those are constant.
pub fn footprint(root: For<'_>) -> Option<u64> {
    let mut boxes: FxHashMap<ValueId, Vec<(i64, i64)>> = FxHashMap::default();
    for access in root.walk().filter_map(Access::of) {
        let bounds = bounding_box(root, access)?;
        let known = boxes.entry(access.memref().id()).or_insert_with(|| bounds.clone());
        known.iter_mut().zip(bounds).for_each(|(known, new)| *known = (known.0.min(new.0), known.1.max(new.1)));
    }
    boxes.into_iter().try_fold(0_u64, |total, (memref, bounds)| {
        let ty = Some(root.body().value(memref).ty()).filter(|ty| ty.layout().is_none())?;
        let mut extents = bounds.into_iter().map(|(min, max)| if max < min { 0 } else { max.abs_diff(min) + 1 });
        total.checked_add(extents.try_fold(bytes_of(ty.element()?)?, u64::checked_mul)?)
    })
}

/// The least and the greatest value of each subscript.
fn bounding_box<'a>(root: For<'a>, access: Access<'a>) -> Option<Vec<(i64, i64)>> {
    let mut domain = Domain::new(*root);
    let iteration = &mut domain.enter(access.op, *root);
    let subscripts = domain.evaluate(iteration, &access.subscripts());
    let bounds = subscripts.iter().zip(access.memref().ty().shape()?).map(|(subscript, &size)| {
        let range = domain.system.clone().range(subscript);
        let last = [range.max, (size != DYNAMIC).then(|| size - 1)].into_iter().flatten().min()?;
        Some((range.min.unwrap_or(0).max(0), last))
    });
    bounds.collect()
}

fn bytes_of(element: Type) -> Option<u64> {
    let lanes = if element.is_vector() { element.element_count()? } else { 1 };
    Some(u64::from(element.element_or_self().width()?).checked_mul(lanes)?.div_ceil(8))
}
