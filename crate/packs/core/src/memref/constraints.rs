//! The types and properties that several memref ops accept.

use passlab_ir::{I64Attr, Type, TypeRule, Value, property_kinds, type_constraints};

use super::Layout;

fn is_scalar(ty: Type) -> bool {
    ty.is_signless_integer() || ty.is_float()
}

fn is_list_of(ty: Type, accepts: fn(Type) -> bool) -> bool {
    ty.is_ranked_memref() && ty.rank() == Some(1) && accepts(ty.element_or_self())
}

type_constraints! {
    pub SCALAR "signless integer or floating-point" = is_scalar;
    pub SCALAR_MEMREF "memref of signless integer or floating-point values" in RankedMemRef =
        |ty| ty.is_ranked_memref() && is_scalar(ty.element_or_self());
    pub STRIDED "strided memref of any type values" in RankedMemRef = |ty| Layout::of(ty).is_some();
    pub STRIDED_RANK_ZERO "strided memref of any type values of rank 0" in RankedMemRef =
        |ty| Layout::of(ty).is_some_and(|layout| layout.strides.is_empty());
    pub STATIC_MEMREF "statically shaped memref of any type values" in RankedMemRef = |ty| ty.is_memref() && ty.has_static_shape();
    pub WITH_DIMENSIONS "unranked.memref of any type values or non-0-ranked.memref of any type values" =
        |ty| ty.is_memref() && ty.rank() != Some(0);
    pub ANY_LIST "1D memref of any type values" in RankedMemRef = |ty| is_list_of(ty, |_| true);
    pub SIZE_LIST "1D memref of signless integer or index values" in RankedMemRef =
        |ty| is_list_of(ty, Type::is_signless_integer_or_index);
    pub BYTE_LIST "1D memref of 8-bit signless integer values" in RankedMemRef = |ty| is_list_of(ty, |element| element == Type::I8);
}

property_kinds! {
    pub Alignment "64-bit signless integer attribute whose value is positive and whose value is a power of two > 0": i64 {
        Typed(Type::I64),
        |attr| I64Attr::read(attr).filter(|&bytes| bytes > 0 && bytes.count_ones() == 1),
        I64Attr::write,
    }
}

/// The rule that gives `to` the element type of the operand `memref`.
pub const fn element_of_memref(to: &'static str, description: &'static str) -> TypeRule {
    TypeRule::Derived { from: "memref", to, derive: Type::element, description }
}

/// The dimensions of a value that is known to be a ranked memref.
pub fn shape_of(memref: Value<'_>) -> &'static [i64] {
    memref.ty().shape().unwrap_or_default()
}
