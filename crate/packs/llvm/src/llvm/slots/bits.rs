//! Reading a value's bytes as another type, as a load from memory would on the target.

use passlab_interfaces::data_layout::DataLayout;
use passlab_ir::{Attr, Departure, Int, OpDef, Rewriter, Type, ValueId};

use crate::llvm::types::{is_float, is_pointer};
use crate::llvm::{AddrSpaceCast, And, Bitcast, IntToPtr, LShr, Or, PtrToInt, Shl, Trunc, ZExt, constant};

/// No integer type is this wide.
const TOO_WIDE: u32 = 1 << 24;

/// Whether the first bytes of a `whole` can be read as a `part` by casts alone, through an integer type that exists.
pub(super) fn is_part_of(layout: &DataLayout, part: Type, whole: Type) -> bool {
    let is_plain = |ty: Type| {
        let scalar = ty.element_or_self();
        let fills_its_bytes = scalar.width().zip(layout.size(ty)).is_some_and(|(width, size)| {
            ty.element_count().unwrap_or(1).checked_mul(width.into()) == size.checked_mul(8)
        });
        is_pointer(ty)
            || (ty.is_signless_integer() && !layout.is_big_endian())
            || ((scalar.is_integer() || is_float(scalar))
                && fills_its_bytes
                && !ty.scalable_dimensions().contains(&true))
    };
    let fits = (width_of(layout, part)..TOO_WIDE).contains(&width_of(layout, whole));
    part == whole || (is_plain(part) && is_plain(whole) && fits)
}

/// Why mlir-opt is wrong to read a `part` out of a `whole`, if it does where [`is_part_of`] refuses.
pub(super) fn departure(layout: &DataLayout, part: Type, whole: Type) -> Option<&'static Departure> {
    static HUGE_SLOT: Departure = Departure {
        name: "huge-slot",
        reference: "mlir-opt reads a slot as another type through an integer type, which is invalid when none is that wide",
    };
    static PADDED_ACCESS: Departure = Departure {
        name: "padded-access",
        reference: "mlir-opt reads a slot as another type by casts, which give other bits when a type does not fill its bytes",
    };
    let is_fixed = |ty: Type| {
        let scalar = ty.element_or_self();
        (is_pointer(scalar) || scalar.width().is_some()) && !ty.scalable_dimensions().contains(&true)
    };
    let width = width_of(layout, whole);
    let is_tried = is_fixed(part) && is_fixed(whole) && layout.size(part) <= layout.size(whole);
    is_tried.then_some(if width >= TOO_WIDE { &HUGE_SLOT } else { &PADDED_ACCESS })
}

fn width_of(layout: &DataLayout, ty: Type) -> u32 {
    ty.width().or_else(|| u32::try_from(layout.size(ty)?.checked_mul(8)?).ok()).unwrap_or(u32::MAX)
}

pub(super) fn have_same_width(layout: &DataLayout, left: Type, right: Type) -> bool {
    left == right || width_of(layout, left) == width_of(layout, right)
}

fn cast(rewriter: &mut Rewriter<'_>, def: &'static OpDef, value: ValueId, ty: Type) -> ValueId {
    if rewriter.value(value).ty() == ty { value } else { rewriter.build(def).operand(value).result(ty).folded() }
}

fn to_integer(rewriter: &mut Rewriter<'_>, layout: &DataLayout, value: ValueId) -> ValueId {
    let ty = rewriter.value(value).ty();
    cast(rewriter, if is_pointer(ty) { &PtrToInt } else { &Bitcast }, value, Type::integer(width_of(layout, ty)))
}

fn from_integer(rewriter: &mut Rewriter<'_>, value: ValueId, ty: Type) -> ValueId {
    cast(rewriter, if is_pointer(ty) { &IntToPtr } else { &Bitcast }, value, ty)
}

fn number(rewriter: &mut Rewriter<'_>, value: &Int) -> ValueId {
    let ty = Type::integer(value.width());
    constant(rewriter, Attr::int(ty, value), ty)
}

/// The first bytes of `whole`, as a value of type `ty`.
pub(super) fn extract(rewriter: &mut Rewriter<'_>, layout: &DataLayout, whole: ValueId, ty: Type) -> ValueId {
    let from = rewriter.value(whole).ty();
    if from == ty || (is_pointer(from) && is_pointer(ty) && have_same_width(layout, from, ty)) {
        return cast(rewriter, &AddrSpaceCast, whole, ty);
    }
    let width = width_of(layout, from);
    let rest = width - width_of(layout, ty);
    let mut bits = to_integer(rewriter, layout, whole);
    if layout.is_big_endian() && rest > 0 {
        let amount = number(rewriter, &Int::from_i64(width, rest.into()));
        bits = LShr::builder(rewriter).lhs(bits).rhs(amount).create_folded();
    }
    let low = cast(rewriter, &Trunc, bits, Type::integer(width - rest));
    from_integer(rewriter, low, ty)
}

/// `whole` with `part` in place of its first bytes.
pub(super) fn insert(rewriter: &mut Rewriter<'_>, layout: &DataLayout, whole: ValueId, part: ValueId) -> ValueId {
    let ty = rewriter.value(whole).ty();
    let part_type = rewriter.value(part).ty();
    if have_same_width(layout, ty, part_type) {
        return extract(rewriter, layout, part, ty);
    }
    let width = width_of(layout, ty);
    let rest = width - width_of(layout, part_type);
    let old = to_integer(rewriter, layout, whole);
    let new = to_integer(rewriter, layout, part);
    let mut new = cast(rewriter, &ZExt, new, Type::integer(width));
    let other_bits = if layout.is_big_endian() {
        let amount = number(rewriter, &Int::from_i64(width, rest.into()));
        new = Shl::builder(rewriter).lhs(new).rhs(amount).create_folded();
        Int::all_ones(rest).resize_unsigned(width)
    } else {
        Int::all_ones(width - rest).resize_unsigned(width).not()
    };
    let mask = number(rewriter, &other_bits);
    let kept = And::builder(rewriter).lhs(old).rhs(mask).create_folded();
    let combined = Or::builder(rewriter).lhs(kept).rhs(new).create_folded();
    from_integer(rewriter, combined, ty)
}

/// An integer or a float with `byte` in each of its bytes.
pub(super) fn repeat(rewriter: &mut Rewriter<'_>, layout: &DataLayout, byte: ValueId, ty: Type) -> ValueId {
    let width = width_of(layout, ty);
    let bits = match rewriter.value(byte).constant_i64() {
        Some(known) => number(rewriter, &Int::from_le_bytes(width, &vec![known as u8; width as usize / 8])),
        None => {
            let low = cast(rewriter, &ZExt, byte, Type::integer(width));
            let shifts = std::iter::successors(Some(8u32), |filled| filled.checked_mul(2));
            shifts.take_while(|&filled| filled < width).fold(low, |low, filled| {
                let amount = number(rewriter, &Int::from_i64(width, filled.into()));
                let high = Shl::builder(rewriter).lhs(low).rhs(amount).create_value();
                Or::builder(rewriter).lhs(low).rhs(high).create_value()
            })
        }
    };
    from_integer(rewriter, bits, ty)
}
