//! Reading a value's bytes as another type, as a load from memory would on a little-endian target.

use passlab_ir::{Attr, Int, OpDef, Rewriter, Type, ValueId};

use super::size_of;
use crate::llvm::types::{is_float, is_pointer};
use crate::llvm::{AddrSpaceCast, And, Bitcast, IntToPtr, Or, PtrToInt, Shl, Trunc, ZExt, constant};

/// Whether the first bytes of a `whole` can be read as a `part` by casts alone, through an integer type that exists.
pub(super) fn is_part_of(part: Type, whole: Type) -> bool {
    let is_plain = |ty: Type| {
        let scalar = ty.element_or_self();
        let fills_its_bytes = scalar.width().zip(size_of(ty)).is_some_and(|(width, size)| {
            ty.element_count().unwrap_or(1).checked_mul(width.into()) == size.checked_mul(8)
        });
        is_pointer(ty)
            || ty.is_signless_integer()
            || ((scalar.is_integer() || is_float(scalar))
                && fills_its_bytes
                && !ty.scalable_dimensions().contains(&true))
    };
    part == whole || (is_plain(part) && is_plain(whole) && (width_of(part)..1 << 24).contains(&width_of(whole)))
}

fn width_of(ty: Type) -> u32 {
    ty.width().or_else(|| u32::try_from(size_of(ty)?.checked_mul(8)?).ok()).unwrap_or(u32::MAX)
}

pub(super) fn have_same_width(left: Type, right: Type) -> bool {
    left == right || width_of(left) == width_of(right)
}

fn cast(rewriter: &mut Rewriter<'_>, def: &'static OpDef, value: ValueId, ty: Type) -> ValueId {
    if rewriter.value(value).ty() == ty { value } else { rewriter.build(def).operand(value).result(ty).folded() }
}

fn to_integer(rewriter: &mut Rewriter<'_>, value: ValueId) -> ValueId {
    let ty = rewriter.value(value).ty();
    cast(rewriter, if is_pointer(ty) { &PtrToInt } else { &Bitcast }, value, Type::integer(width_of(ty)))
}

fn from_integer(rewriter: &mut Rewriter<'_>, value: ValueId, ty: Type) -> ValueId {
    cast(rewriter, if is_pointer(ty) { &IntToPtr } else { &Bitcast }, value, ty)
}

/// The first bytes of `whole`, as a value of type `ty`.
pub(super) fn extract(rewriter: &mut Rewriter<'_>, whole: ValueId, ty: Type) -> ValueId {
    let from = rewriter.value(whole).ty();
    if from == ty || (is_pointer(from) && is_pointer(ty)) {
        return cast(rewriter, &AddrSpaceCast, whole, ty);
    }
    let bits = to_integer(rewriter, whole);
    let low = cast(rewriter, &Trunc, bits, Type::integer(width_of(ty)));
    from_integer(rewriter, low, ty)
}

/// `whole` with `part` in place of its first bytes.
pub(super) fn insert(rewriter: &mut Rewriter<'_>, whole: ValueId, part: ValueId) -> ValueId {
    let ty = rewriter.value(whole).ty();
    let part_type = rewriter.value(part).ty();
    if have_same_width(ty, part_type) {
        return extract(rewriter, part, ty);
    }
    let width = width_of(ty);
    let integer = Type::integer(width_of(ty));
    let old = to_integer(rewriter, whole);
    let new = to_integer(rewriter, part);
    let new = cast(rewriter, &ZExt, new, integer);
    let high_bits = Int::all_ones(width_of(part_type)).resize_unsigned(width).not();
    let mask = constant(rewriter, Attr::int(integer, &high_bits), integer);
    let kept = And::builder(rewriter).lhs(old).rhs(mask).create_folded();
    let combined = Or::builder(rewriter).lhs(kept).rhs(new).create_folded();
    from_integer(rewriter, combined, ty)
}

/// An integer or a float with `byte` in each of its bytes.
pub(super) fn repeat(rewriter: &mut Rewriter<'_>, byte: ValueId, ty: Type) -> ValueId {
    let width = width_of(ty);
    let integer = Type::integer(width_of(ty));
    let known = rewriter.value(byte).constant_i64();
    let bits = match known {
        Some(known) => {
            let repeated = Int::from_le_bytes(width, &vec![known as u8; width as usize / 8]);
            constant(rewriter, Attr::int(integer, &repeated), integer)
        }
        None => {
            let low = cast(rewriter, &ZExt, byte, integer);
            let shifts = std::iter::successors(Some(8u32), |filled| filled.checked_mul(2));
            shifts.take_while(|&filled| filled < width).fold(low, |low, filled| {
                let amount = constant(rewriter, Attr::integer(integer, filled.into()), integer);
                let high = Shl::builder(rewriter).lhs(low).rhs(amount).create_value();
                Or::builder(rewriter).lhs(low).rhs(high).create_value()
            })
        }
    };
    from_integer(rewriter, bits, ty)
}
