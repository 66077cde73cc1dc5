//! The definitions of the conversions, and which types each takes.

use passlab_ir::{FLOAT_LIKE, Op, Traits, Type, TypeRule, Verified, ensure, quoted_types, type_constraints};

use super::fold::{
    constant_bits, constant_float_to_signed, constant_float_to_unsigned, constant_sign_extension,
    constant_signed_to_float, constant_truncation, constant_unsigned_to_float, constant_zero_extension,
    contracted_round_trip, exact_constant_conversion, repeated_extension, repeated_truncation,
    truncation_of_exact_extension, truncation_of_extension,
};
use super::patterns;
use crate::arith::{DIALECT, ELEMENTWISE, FIXED_INT_LIKE, FastMath, Overflow, RoundingMode};
use passlab_ir::op_families;

type_constraints! {
    INDEX_CASTABLE "signless-integer-like or memref of signless-integer" =
        |ty| castable_element(ty).is_signless_integer_or_index();
    BITCASTABLE "signless-integer-or-float-like or memref of signless-integer or float" =
        |ty| castable_element(ty).is_signless_integer() || castable_element(ty).is_float();
}

fn castable_element(ty: Type) -> Type {
    if ty.is_ranked_memref() { ty.element_or_self() } else { ty.scalar() }
}

const FORMAT: &str = "$in attr-dict `:` type($in) `to` type($out)";
const CAST: Traits = ELEMENTWISE.union(Traits::SAME_OPERANDS_AND_RESULT_SHAPE);
static SAME_DIMENSIONS: &[TypeRule] = &[TypeRule::Holds {
    check: |op| {
        let dimensions = |ty: Type| ty.shape().filter(|_| ty.is_tensor()).unwrap_or_default();
        dimensions(op.operand(0).ty()) == dimensions(op.result(0).ty())
    },
    description: "input and output have the same tensor dimensions",
}];

op_families! {
    pub(in crate::arith) CAST_OPS;

    each {
        operands: [input as "in": FIXED_INT_LIKE],
        results: [out: FIXED_INT_LIKE],
        traits: CAST,
        types: SAME_DIMENSIONS,
        format: FORMAT,
        verify: verify_widens,
    }
    /// Widens an integer with zeros.
    ExtUI "arith.extui" { folds: [repeated_extension, constant_zero_extension] }
    /// Widens an integer with copies of its sign bit.
    ExtSI "arith.extsi" { folds: [repeated_extension, constant_sign_extension], patterns: patterns::EXTSI }
    /// Drops an integer's high bits.
    TruncI "arith.trunci" {
        properties: [overflow as "overflowFlags": Overflow = Overflow::NONE],
        format: "$in (`overflow` `` $overflowFlags^)? attr-dict `:` type($in) `to` type($out)",
        verify: verify_narrows,
        folds: [truncation_of_extension, repeated_truncation, constant_truncation],
        patterns: patterns::TRUNCI,
    }

    each { operands: [input as "in": FLOAT_LIKE], results: [out: FLOAT_LIKE], traits: CAST, types: SAME_DIMENSIONS, }
    /// Converts a float to a wider format.
    ExtF "arith.extf" {
        properties: [fastmath: FastMath[?]],
        format: "$in (`fastmath` `` $fastmath^)? attr-dict `:` type($in) `to` type($out)",
        verify: verify_widens,
        folds: [contracted_round_trip, exact_constant_conversion],
    }
    /// Rounds a float to a narrower format.
    TruncF "arith.truncf" {
        properties: [rounding as "roundingmode": RoundingMode[?], fastmath: FastMath[?]],
        format: "$in ($roundingmode^)? (`fastmath` `` $fastmath^)? attr-dict `:` type($in) `to` type($out)",
        verify: verify_narrows,
        folds: [truncation_of_exact_extension, exact_constant_conversion],
        patterns: patterns::TRUNCF,
    }

    each {
        operands: [input as "in": FLOAT_LIKE, scale: FLOAT_LIKE],
        results: [out: FLOAT_LIKE],
        traits: ELEMENTWISE,
        types: SAME_DIMENSIONS,
    }
    /// Widens a float, and multiplies it by a power of two.
    ScalingExtF "arith.scaling_extf" {
        properties: [fastmath: FastMath[?]],
        format: "$in `,` $scale (`fastmath` `` $fastmath^)? attr-dict `:` type($in) `,` type($scale) `to` type($out)",
        verify: verify_widens,
    }
    /// Divides a float by a power of two, and narrows it.
    ScalingTruncF "arith.scaling_truncf" {
        properties: [rounding as "roundingmode": RoundingMode[?], fastmath: FastMath[?]],
        format: "$in `,` $scale ($roundingmode^)? (`fastmath` `` $fastmath^)? attr-dict \
                 `:` type($in) `,` type($scale) `to` type($out)",
        verify: verify_narrows,
    }

    each {
        operands: [input as "in": FIXED_INT_LIKE],
        results: [out: FLOAT_LIKE],
        traits: CAST,
        types: SAME_DIMENSIONS,
        format: FORMAT,
    }
    /// The float nearest to an unsigned integer.
    UIToFP "arith.uitofp" { folds: [constant_unsigned_to_float] }
    /// The float nearest to a signed integer.
    SIToFP "arith.sitofp" { folds: [constant_signed_to_float] }

    each {
        operands: [input as "in": FLOAT_LIKE],
        results: [out: FIXED_INT_LIKE],
        traits: CAST,
        types: SAME_DIMENSIONS,
        format: FORMAT,
    }
    /// Rounds a float toward zero, to an unsigned integer.
    FPToUI "arith.fptoui" { folds: [constant_float_to_unsigned] }
    /// Rounds a float toward zero, to a signed integer.
    FPToSI "arith.fptosi" { folds: [constant_float_to_signed] }

    each {
        operands: [input as "in": INDEX_CASTABLE],
        results: [out: INDEX_CASTABLE],
        traits: CAST,
        types: SAME_DIMENSIONS,
        format: FORMAT,
        verify: verify_index_cast,
    }
    /// Converts a signed integer to or from `index`.
    IndexCast "arith.index_cast" { folds: [constant_sign_extension], patterns: patterns::INDEX_CAST }
    /// Converts an unsigned integer to or from `index`.
    IndexCastUI "arith.index_castui" { folds: [constant_zero_extension], patterns: patterns::INDEX_CASTUI }

    each { operands: [input as "in": BITCASTABLE], results: [out: BITCASTABLE], types: SAME_DIMENSIONS, format: FORMAT, }
    /// Reads the same bits as another type.
    Bitcast "arith.bitcast" {
        traits: [PURE, ELEMENTWISE, SAME_OPERANDS_AND_RESULT_SHAPE, CAST],
        verify: verify_bitcast,
        folds: [constant_bits],
        patterns: patterns::BITCAST,
    }
}

fn verify_elements(cast: Op<'_>, are_compatible: fn(Type, Type) -> bool) -> Verified {
    let from = cast.operand(0).ty();
    let to = cast.result(0).ty();
    ensure!(
        cast,
        are_compatible(from.element_or_self(), to.element_or_self()),
        "operand type{} {} and result type '{to}' are cast incompatible",
        if cast.operands().len() > 1 { "s" } else { "" },
        quoted_types(cast.operands().types())
    );
    Ok(())
}

fn verify_widens(cast: Op<'_>) -> Verified {
    verify_elements(cast, |from, to| from.width() < to.width())
}

fn verify_narrows(cast: Op<'_>) -> Verified {
    verify_elements(cast, |from, to| from.width() > to.width())
}

pub fn verify_index_cast(cast: Op<'_>) -> Verified {
    verify_elements(cast, |from, to| from.is_index() != to.is_index())
}

fn verify_bitcast(cast: Op<'_>) -> Verified {
    verify_elements(cast, |from, to| from.width() == to.width())
}
