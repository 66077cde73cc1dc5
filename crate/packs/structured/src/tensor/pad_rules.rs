//! The canonical form of `tensor.pad`.

use passlab_ir::{
    AffineExpr, AffineMap, Attr, Body, DYNAMIC, FoldResult, OpId, Rewriter, Type, Value, ValueId, require,
    shapes_are_compatible,
};

use super::cast::{before_forgetting, refines, replace_by_cast};
use super::pad::padded_shape;
use super::{Cast, ExtractSlice, Pad, create, shape};
use passlab_core::indexing::{
    SIZE_OVERFLOW, Slice, all_known_as, known, make_constants_static, mixed, statics_of, with_list,
};
use passlab_loops::affine;

/// What a pad is, but for its region and attributes.
struct Padding {
    source: ValueId,
    low: Vec<FoldResult>,
    high: Vec<FoldResult>,
    ty: Type,
}

impl Padding {
    fn of(pad: Pad<'_>) -> Self {
        let low = mixed(pad.static_low(), pad.low());
        let high = mixed(pad.static_high(), pad.high());
        Self { source: pad.source().id(), low, high, ty: pad.result().ty() }
    }

    /// Gives the type each size that follows from the rest, and tells whether that is a valid change.
    fn refine_type(&mut self, body: &Body, op: OpId) -> Option<bool> {
        let padded = padded_shape(shape(body.value(self.source)), &statics_of(&self.low), &statics_of(&self.high));
        let old = self.ty.shape()?;
        require!(shapes_are_compatible(&padded, old), "the padding contradicts the type");
        if padded.iter().any(|&size| size < 0 && size != DYNAMIC) {
            return body.op(op).decline_by(&SIZE_OVERFLOW);
        }
        let new: Vec<_> = padded.iter().zip(old).map(|(&size, &old)| size.max(old)).collect();
        self.ty = self.ty.with_shape(&new);
        Some(new != old)
    }

    /// Creates the pad, with the attributes and the region of `old`.
    fn succeed(&self, rewriter: &mut Rewriter<'_>, old: OpId) -> ValueId {
        let builder = with_list(rewriter.build_like(old).operand(self.source), "static_low", &self.low);
        let new = with_list(builder, "static_high", &self.high).result(self.ty).finish();
        rewriter.inline_region(rewriter.op(old).region(0).id(), rewriter.op(new).region(0).id(), None);
        rewriter.op(new).result(0).id()
    }

    fn replace(&self, rewriter: &mut Rewriter<'_>, old: OpId) -> Option<()> {
        let new = self.succeed(rewriter, old);
        rewriter.replace_op(old, &[new]);
        Some(())
    }

    fn replace_through_cast(&self, rewriter: &mut Rewriter<'_>, old: OpId) -> Option<()> {
        let new = self.succeed(rewriter, old);
        replace_by_cast(rewriter, old, new)
    }
}

/// The padding's value, if it is the same everywhere.
pub fn uniform_padding(pad: Pad<'_>) -> Option<Value<'_>> {
    create::yielded(pad.op).filter(|value| value.constant().is_some() || !value.is_defined_inside(pad.op))
}

fn foldable_pad(value: Value<'_>) -> Option<Pad<'_>> {
    value.defined_by::<Pad>().filter(|pad| pad.nofold().is_none())
}

pub(super) fn zero_padding(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let Padding { source, low, high, ty } = Padding::of(foldable_pad(rewriter.op(op).result(0))?);
    let from = rewriter.value(source).ty();
    let is_castable = from.has_shape_compatible_with(ty) && from.element() == ty.element();
    require!(
        is_castable && all_known_as(rewriter, &low, 0) && all_known_as(rewriter, &high, 0),
        "the padding may not be zero"
    );
    replace_by_cast(rewriter, op, source)
}

pub(super) fn absorb_source_cast(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let pad = rewriter.view::<Pad>(op);
    let mut padding = Padding { source: before_forgetting(pad.source())?.id(), ..Padding::of(pad) };
    if padding.refine_type(rewriter, op)? {
        return padding.replace_through_cast(rewriter, op);
    }
    rewriter.set_operand(op, 0, padding.source);
    Some(())
}

pub(super) fn absorb_result_cast(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let pad = rewriter.view::<Pad>(op);
    let cast = pad.users().next().filter(|_| pad.result().has_one_use())?.cast::<Cast>()?;
    let (cast, ty) = refines(cast.dest().ty(), pad.result().ty()).then(|| (cast.id(), cast.dest().ty()))?;
    let new = Padding { ty, ..Padding::of(pad) }.succeed(rewriter, op);
    rewriter.replace_op(op, &[new]);
    rewriter.replace_op(cast, &[new]);
    Some(())
}

/// Amounts that are constants become static, if that makes a size of the result static.
pub(super) fn constant_amounts(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let mut padding = Padding::of(rewriter.view(op));
    make_constants_static(rewriter, &mut padding.low, |_| true);
    make_constants_static(rewriter, &mut padding.high, |_| true);
    require!(padding.refine_type(rewriter, op)?, "the type has all known sizes already");
    padding.replace_through_cast(rewriter, op)
}

/// Two pads with one value are one.
pub(super) fn merge_consecutive(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let second = foldable_pad(rewriter.op(op).result(0))?;
    let first = foldable_pad(second.source()).filter(|first| first.op != second.op)?;
    require!(uniform_padding(first)? == uniform_padding(second)?, "the two paddings are of different values");
    let first = Padding::of(first);
    let second = Padding::of(second);
    let sum = AffineMap::new(2, 0, vec![AffineExpr::dim(0) + AffineExpr::dim(1)]);
    let [high, low] = [(&second.high, &first.high), (&second.low, &first.low)].map(|(later, earlier)| {
        later.iter().zip(earlier).map(|(&a, &b)| affine::composed_apply(rewriter, &sum, &[a, b])).collect()
    });
    let mut merged = Padding { source: first.source, low, high, ty: second.ty };
    // Amounts that were values may have summed to constants, which the type must then reflect.
    if merged.refine_type(rewriter, op) == Some(true) {
        merged.replace_through_cast(rewriter, op)
    } else {
        merged.replace(rewriter, op)
    }
}

/// A slice and a pad at the high ends, twice over but in different dimensions, are one slice and one pad.
pub(super) fn merge_orthogonal(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let second_pad = rewriter.view::<Pad>(op);
    let second_slice = second_pad.source().defined_by::<ExtractSlice>()?;
    let first_pad = foldable_pad(second_slice.source())?;
    let first_slice = first_pad.source().defined_by::<ExtractSlice>()?;
    let whole = first_slice.source();
    let between = shape(first_pad.result());
    let first = Slice::of(first_slice.op);
    let mut slice = Slice::of(second_slice.op);
    let earlier = Padding::of(first_pad);
    let mut padding = Padding::of(second_pad);
    let applies = whole.ty().rank() == second_pad.source().ty().rank()
        && [&first.strides, &slice.strides].iter().all(|strides| all_known_as(rewriter, strides, 1))
        && [&earlier.low, &padding.low].iter().all(|low| all_known_as(rewriter, low, 0))
        && uniform_padding(first_pad)?.constant()? == uniform_padding(second_pad)?.constant()?;
    require!(applies, "the two paddings are not of one constant, at the ends, on slices of stride 1");
    let is_zero = |entry| known(rewriter, entry) == Some(0);
    for (dim, &size_between) in between.iter().enumerate() {
        let pads_first = !is_zero(earlier.high[dim]);
        let pads_second = !is_zero(padding.high[dim]);
        if !pads_second && is_zero(slice.offsets[dim]) {
            slice.offsets[dim] = first.offsets[dim];
        } else if pads_first || !is_zero(first.offsets[dim]) {
            return None;
        }
        if pads_first {
            require!(
                known(rewriter, slice.sizes[dim]) == Some(size_between),
                "the slice does not have the size between the two paddings"
            );
            (slice.sizes[dim], padding.high[dim]) = (first.sizes[dim], earlier.high[dim]);
        } else if !pads_second {
            padding.high[dim] = Attr::index(0).into();
        }
    }
    let (whole, ty) = (whole.id(), whole.ty().with_shape(&statics_of(&slice.sizes)));
    padding.source = slice.add_to(rewriter.build(&ExtractSlice).operand(whole)).result(ty).value();
    padding.replace(rewriter, op)
}
