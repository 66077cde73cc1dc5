//! Whether a vector access reaches the same elements from a view's source. Only its first element is indexed anew.

use crate::vector::{Flags, MaskedLoad, MaskedStore};
use passlab_core::indexing::{Reassociation, Slice, all_known_as, known};
use passlab_core::memref::{ExpandShape, Layout, SubView, without_dropped};
use passlab_ir::{AffineExpr, AffineMap, DYNAMIC, Departure, Op, PropertyKind, Value, require};

static VECTOR_THROUGH_VIEW: Departure = Departure {
    name: "vector-through-view",
    reference: "mlir-opt indexes the view's source, which reaches other elements when the vector's rows or its \
                padding depend on the view",
};

/// For each dimension of a view, the one of its source along which the same step reaches the same element.
fn counterparts(view: Op<'_>) -> Option<Vec<Option<usize>>> {
    if let Some(subview) = view.cast::<SubView>() {
        let steps = Slice::of(view).strides.into_iter().enumerate();
        let all = steps.map(|(dimension, step)| (known(view.body(), step) == Some(1)).then_some(dimension));
        return Some(without_dropped(all, &subview.dropped()?));
    }
    let groups = Reassociation::of(view).groups.into_iter();
    Some(match view.is(&ExpandShape) {
        true => (0..)
            .zip(groups)
            .flat_map(|(whole, group)| group.clone().map(move |part| (part + 1 == group.end).then_some(whole)))
            .collect(),
        false => groups.map(|group| Some(group.end - 1)).collect(),
    })
}

/// The sizes of the vector that an op reads or writes, but for those of an element that is itself a vector.
fn extents(op: Op<'_>, view: Op<'_>) -> Option<Vec<i64>> {
    let vector = op.results().chain(op.operands().rev()).map(Value::ty).find(|ty| ty.is_vector())?;
    let shape = vector.shape()?;
    let scalable = vector.scalable_dimensions();
    let own = shape.len().saturating_sub(view.result(0).ty().element()?.rank().unwrap_or(0));
    Some((0..own).map(|at| if scalable.get(at) == Some(&true) { DYNAMIC } else { shape[at] }).collect())
}

/// Whether a vector that lies along the last dimensions of a view covers the same elements along those of its source.
pub fn keeps_trailing_steps(op: Op<'_>, view: Op<'_>) -> Option<()> {
    let outer = Layout::of(view.operand(0).ty())?.strides;
    let inner = Layout::of(view.result(0).ty())?.strides;
    let extents = extents(op, view)?;
    let counterparts = counterparts(view)?;
    let is_single = extents.iter().all(|&extent| extent == 1);
    if !is_single && outer.last().is_some_and(|&stride| stride != 1) {
        return op.decline_by(&VECTOR_THROUGH_VIEW);
    }
    // Only a masked access may have more dimensions than its memref.
    if (outer.len().max(1) + 1..=inner.len()).contains(&extents.len()) {
        let are_units = extents[..extents.len() - outer.len()].iter().all(|&extent| extent == 1);
        require!(
            are_units && (op.is(&MaskedLoad) || op.is(&MaskedStore)),
            "the access has several rows that depend on the view"
        );
    }
    let mut dimensions = extents.iter().rev().zip((0..inner.len()).rev().zip((0..outer.len()).rev()));
    let is_same = |own: usize, theirs: usize| {
        counterparts.get(own) == Some(&Some(theirs)) || (inner[own] == outer[theirs] && inner[own] != DYNAMIC)
    };
    let keeps_steps = dimensions.all(|(&extent, (own, theirs))| extent == 1 || is_same(own, theirs));
    if keeps_steps { Some(()) } else { op.decline_by(&VECTOR_THROUGH_VIEW) }
}

/// The permutation map of a transfer on the source of a view. The view's bounds must not be what makes it pad.
pub fn map_into_source(transfer: Op<'_>, view: Op<'_>) -> Option<AffineMap> {
    let map = transfer.attr("permutation_map")?.as_affine_map()?;
    let in_bounds = Flags::read(transfer.attr("in_bounds")?)?;
    let rank = view.operand(0).ty().rank()?;
    let dimensions = |list: &[usize]| {
        AffineMap::new(rank as u32, 0, list.iter().map(|&dimension| AffineExpr::dim(dimension as u32)).collect())
    };
    if view.is(&SubView) {
        let is_plain = !in_bounds.contains(&false) && all_known_as(view.body(), &Slice::of(view).strides, 1);
        let kept: Vec<_> = counterparts(view).filter(|_| is_plain)?.into_iter().flatten().collect();
        return Some(map.compose(&dimensions(&kept)));
    }
    let groups = Reassociation::of(view).groups;
    let first = rank.checked_sub(map.results.len())?;
    let own_dimensions = map.dims as usize - map.results.len()..;
    let is_trailing =
        map.results.iter().zip(own_dimensions.clone()).all(|(along, own)| along.as_dim() == Some(own as u32));
    require!(is_trailing, "the transfer does not lie along the last dimensions");
    let mut axes = in_bounds.into_iter().zip(own_dimensions.zip(&groups[first..]));
    let is_plain = axes.all(|(is_in_bounds, (own, group))| is_in_bounds || *group == (own..own + 1));
    keeps_trailing_steps(transfer, view)?;
    if is_plain {
        Some(dimensions(&(first..rank).collect::<Vec<_>>()))
    } else {
        transfer.decline_by(&VECTOR_THROUGH_VIEW)
    }
}
