//! The types of `tosa`, and those that its ops take.

use passlab_ir::text::{AttrParser, Parsed};
use passlab_ir::{Attr, FloatKind, Type, TypeDef, type_constraints};

use crate::quant::Quantized;

pub(super) static SHAPE_TYPE: TypeDef = TypeDef {
    name: "tosa.shape",
    parse: parse_shape,
    print: |printer, ty| write!(printer, "<{}>", shape_rank(ty).unwrap_or(0)),
    alias: "",
};

pub(super) static MX_INT8: TypeDef =
    TypeDef { name: "tosa.mxint8", parse: |_| Ok(Type::dialect(&MX_INT8, &[])), print: |_, _| {}, alias: "" };

fn parse_shape(parser: &mut dyn AttrParser) -> Parsed<Type> {
    parser.expect("<")?;
    let rank = parser.integer()?;
    parser.expect(">")?;
    match i32::try_from(rank) {
        Ok(rank @ 0..) => Ok(shape_type(rank as usize)),
        _ => Err(parser.error_at(parser.name_position(), &format_args!("invalid rank (must be >= 0): {rank}"))),
    }
}

/// `!tosa.shape<rank>`.
pub fn shape_type(rank: usize) -> Type {
    Type::dialect(&SHAPE_TYPE, &[Attr::index(rank as i64)])
}

/// How many sizes a `!tosa.shape` holds.
pub fn shape_rank(ty: Type) -> Option<usize> {
    Some(ty.parameters_of(&SHAPE_TYPE)?[0].as_i64()? as usize)
}

fn is_int(ty: Type) -> bool {
    ty.is_signless_integer() || ty.is_unsigned_integer()
}

fn is_int_or_float(ty: Type) -> bool {
    is_int(ty) || ty.is_float()
}

fn is_number(ty: Type) -> bool {
    let storage = Quantized::of(ty).and_then(|quantized| quantized.storage);
    is_int_or_float(ty)
        || ty.parameters_of(&MX_INT8).is_some()
        || storage.is_some_and(|it| [4, 8, 16, 32].contains(&it.width))
}

fn is_micro(ty: Type) -> bool {
    use FloatKind::{F4E2M1FN, F6E2M3FN, F6E3M2FN, F8E4M3FN, F8E5M2};
    matches!(ty.float_kind(), Some(F8E4M3FN | F8E5M2 | F4E2M1FN | F6E2M3FN | F6E3M2FN))
        || ty.parameters_of(&MX_INT8).is_some()
}

fn is_micro_scale(ty: Type) -> bool {
    ty.float_kind() == Some(FloatKind::F8E8M0FNU)
}

fn is_wide_int(ty: Type) -> bool {
    ty == Type::I32 || ty == Type::I64
}

/// A tensor of such elements that is unranked, or has such a shape and is not empty.
fn tensor(ty: Type, accepts_element: fn(Type) -> bool, accepts_shape: fn(&[i64]) -> bool) -> bool {
    let has_shape = ty.shape().is_none_or(|shape| !shape.contains(&0) && accepts_shape(shape));
    ty.is_tensor() && accepts_element(ty.element_or_self()) && has_shape
}

fn any_shape(ty: Type, accepts: fn(Type) -> bool) -> bool {
    tensor(ty, accepts, |_| true)
}

fn scalar(ty: Type, accepts: fn(Type) -> bool) -> bool {
    tensor(ty, accepts, |shape| shape == [1])
}

fn like(ty: Type, accepts: fn(Type) -> bool) -> bool {
    accepts(ty) || any_shape(ty, accepts) || (ty.is_vector() && ty.rank() > Some(0) && accepts(ty.element_or_self()))
}

fn row(ty: Type, accepts: fn(Type) -> bool) -> bool {
    ty.is_tensor() && ty.rank() == Some(1) && accepts(ty.element_or_self())
}

type_constraints! {
    pub TENSOR "tosa-conformant tensor of number values" = |ty| any_shape(ty, is_number);
    pub BOOLS "tosa-conformant tensor of 1-bit signless integer values" = |ty| any_shape(ty, |ty| ty == Type::I1);
    pub FLOATS "tosa-conformant tensor of floating-point values" = |ty| any_shape(ty, Type::is_float);
    pub WIDE_INTS "tosa-conformant tensor of 32-bit signless integer or 64-bit signless integer values" = |ty| any_shape(ty, is_wide_int);
    pub WITH_AXES "tosa-conformant tensor of at least rank 1" = |ty| tensor(ty, is_number, |shape| !shape.is_empty());
    pub RANK_1 "1-d tosa-conformant tensor" = |ty| tensor(ty, is_number, |shape| shape.len() == 1);
    pub RANK_3 "3-d tosa-conformant tensor" = |ty| tensor(ty, is_number, |shape| shape.len() == 3);
    pub RANK_4 "4-d tosa-conformant tensor" = |ty| tensor(ty, is_number, |shape| shape.len() == 4);
    pub RANK_5 "5-d tosa-conformant tensor" = |ty| tensor(ty, is_number, |shape| shape.len() == 5);
    pub POSITIONS "tosa-conformant unranked tensor of number values or 2D tensor of 32-bit signless integer or 64-bit signless integer values"
        = |ty| tensor(ty, is_wide_int, |shape| shape.len() == 2) || tensor(ty, is_number, |_| false);
    pub ZERO_POINT "tosa-conformant unranked tensor of unsigned integer or signless integer or floating-point values or tosa-conformant scalar tensor of unsigned integer or signless integer or floating-point values"
        = |ty| scalar(ty, is_int_or_float);
    pub SCALAR "tosa-conformant unranked tensor of unsigned integer or signless integer or floating-point values or tosa-conformant scalar tensor of number values"
        = |ty| scalar(ty, is_number);
    pub SCALAR_I8 "tosa-conformant unranked tensor of 8-bit signless integer values or tosa-conformant scalar tensor of 8-bit signless integer values"
        = |ty| scalar(ty, |ty| ty == Type::I8);
    pub SCALAR_I32 "tosa-conformant unranked tensor of 32-bit signless integer values or tosa-conformant scalar tensor of 32-bit signless integer values"
        = |ty| scalar(ty, |ty| ty == Type::I32);
    pub MULTIPLIERS "1D tensor of 16-bit signless integer or 32-bit signless integer values"
        = |ty| row(ty, |ty| ty == Type::integer(16) || ty == Type::I32);
    pub SHIFTS "1D tensor of 8-bit signless integer values" = |ty| row(ty, |ty| ty == Type::I8);
    pub MICRO "tosa-conformant tensor of at least rank 1" = |ty| tensor(ty, is_micro, |shape| !shape.is_empty());
    pub MICRO_SCALES "tosa-conformant tensor of at least rank 1" = |ty| tensor(ty, is_micro_scale, |shape| !shape.is_empty());
    pub MICRO_3 "tosa-conformant unranked tensor of micro-scaling format number values or 3D tensor of micro-scaling format number values"
        = |ty| tensor(ty, is_micro, |shape| shape.len() == 3);
    pub MICRO_SCALES_3 "tosa-conformant unranked tensor of micro-scaling format scale number values or 3D tensor of micro-scaling format scale number values"
        = |ty| tensor(ty, is_micro_scale, |shape| shape.len() == 3);
    pub INT_LIKE "signless-integer-like" = |ty| like(ty, is_int);
    pub I8_LIKE "signless-integer-8-bit-like" = |ty| like(ty, |ty| ty == Type::I8);
    pub SHAPE "Shape with static rank and Index element type" = |ty| shape_rank(ty).is_some();
    pub SHAPE_2 "Tosa shape type of rank 2" = |ty| shape_rank(ty) == Some(2);
    pub SHAPE_4 "Tosa shape type of rank 4" = |ty| shape_rank(ty) == Some(4);
}
