//! How much memory a loop nest touches.

use crate::affine::{Access, For};
use passlab_ir::affine::{LinearForm, Range};
use passlab_ir::{DYNAMIC, ValueId};
use rustc_hash::FxHashMap;

use super::bytes_of;
use super::domain::Domain;

/// The bytes in the bounding boxes of the nest's affine accesses, if their sizes are constant.
pub fn footprint(root: For<'_>) -> Option<u64> {
    let mut groups: FxHashMap<ValueId, Vec<Access<'_>>> = FxHashMap::default();
    root.walk().filter_map(Access::of).for_each(|access| groups.entry(access.memref().id()).or_default().push(access));
    groups.into_values().try_fold(0_u64, |total, accesses| {
        let ty = Some(accesses[0].memref().ty()).filter(|ty| ty.layout().is_none())?;
        let reaches: Vec<_> = accesses.iter().map(|&access| reaches(root, access, accesses[0])).collect();
        let mut extents = ty.shape()?.iter().enumerate().map(|(dim, &size)| extent(&reaches, dim, size));
        total.checked_add(extents.try_fold(bytes_of(ty.element()?)?, |bytes, extent| bytes.checked_mul(extent?))?)
    })
}

/// The values that one subscript takes.
struct Reach {
    absolute: Range,
    /// Less any value of the same subscript of the memref's first access. Symbols that shift both cancel.
    relative: Range,
}

fn reaches<'a>(root: For<'a>, access: Access<'a>, first: Access<'a>) -> Vec<Reach> {
    let mut domain = Domain::new(*root);
    let [own, base] = [access, first].map(|access| {
        let iteration = &mut domain.enter(access.op, *root);
        domain.evaluate(iteration, &access.subscripts())
    });
    let range = |form: &LinearForm| domain.system.clone().range(form);
    let reach = |(own, base): (&LinearForm, &LinearForm)| Reach {
        absolute: range(own),
        relative: own.minus(base).map(|offset| range(&offset)).unwrap_or_default(),
    };
    own.iter().zip(&base).map(reach).collect()
}

/// How many elements the accesses span along one dimension.
fn extent(reaches: &[Vec<Reach>], dim: usize, size: i64) -> Option<u64> {
    let hull = |range: fn(&Reach) -> Range| {
        let ranges = || reaches.iter().map(move |access| range(&access[dim]));
        let max = ranges().try_fold(i64::MIN, |max, range| Some(max.max(range.max?)));
        (ranges().map(|range| range.min).min().flatten().map(i128::from), max.map(i128::from))
    };
    let (first, last) = hull(|reach| reach.absolute);
    let last = last.into_iter().chain((size != DYNAMIC).then(|| i128::from(size) - 1)).min();
    let fixed = last.map(|last| last - first.unwrap_or(0).max(0));
    let (low, high) = hull(|reach| reach.relative);
    let sliding = || Some(high? - low? - i128::from(reaches[0][dim].relative.max?));
    u64::try_from((fixed.into_iter().chain(sliding()).min()? + 1).max(0)).ok()
}
