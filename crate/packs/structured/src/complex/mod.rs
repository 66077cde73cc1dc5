//! The `complex` dialect: arithmetic on complex numbers.

mod division;
pub mod formula;
mod number;
mod rules;

use passlab_ir::interfaces::Inlining;
use passlab_ir::{
    ANY_FLOAT, ANY_TYPE, ArrayAttr, Attr, Dialect, I1, NameSink, Op, OpState, Pattern, SIGNLESS_INTEGER, Type,
    TypeRule, Verified, ensure, type_constraints,
};

pub use self::division::{ComplexRange, PartsRule};
use self::rules::{
    difference_undoes_sum, exp_of_log, known_part, log_of_exp, merge_bitcasts, negate_part, one_is_neutral,
    parts_of_one_number, sum_undoes_difference, zero_is_neutral,
};
use passlab_core::arith::{self, ELEMENTWISE, FastMath, UNIFORM};
use passlab_ir::op_families;

pub static DIALECT: Dialect = Dialect {
    summary: "Arithmetic on complex numbers.",
    ops: &[OPS],
    attrs: &[&number::NUMBER],
    materialize_constant: |value, ty| match value.as_array() {
        Some(&[real, imaginary])
            if ty.complex_part().is_some_and(|part| [real.ty(), imaginary.ty()] == [Some(part); 2]) =>
        {
            Some(OpState::constant(&Constant, value, ty))
        }
        _ => arith::materialize_constant(value, ty),
    },
    interfaces: &[&Inlining::OPS],
    ..Dialect::named("complex")
};

type_constraints! {
    ANY_COMPLEX "complex-type" = |ty| ty.complex_part().is_some();
    COMPLEX "complex type with floating-point elements" = |ty| ty.complex_part().is_some_and(Type::is_float);
}

const fn part_of_complex(to: &'static str, description: &'static str) -> TypeRule {
    TypeRule::Derived { from: "complex", to, derive: Type::complex_part, description }
}

const UNARY: &str = "$complex (`fastmath` `` $fastmath^)? attr-dict `:` type($complex)";

op_families! {
    OPS;

    each {
        operands: [lhs: COMPLEX, rhs: COMPLEX],
        results: [result: COMPLEX],
        properties: [fastmath: FastMath = FastMath::NONE],
        traits: UNIFORM,
        format: "$lhs `,` $rhs (`fastmath` `` $fastmath^)? attr-dict `:` type($result)",
    }
    /// Addition.
    Add "complex.add" { folds: [sum_undoes_difference, zero_is_neutral] }
    /// Subtraction.
    Sub "complex.sub" { folds: [difference_undoes_sum, zero_is_neutral] }
    /// Multiplication.
    Mul "complex.mul" { folds: [one_is_neutral] }
    /// Division.
    Div "complex.div" { folds: [one_is_neutral] }
    /// The inverse tangent of a quotient.
    Atan2 "complex.atan2" {}
    /// A complex number to the power of another.
    Pow "complex.pow" {}

    each {
        operands: [complex: COMPLEX],
        results: [result: COMPLEX],
        properties: [fastmath: FastMath = FastMath::NONE],
        traits: UNIFORM,
        format: UNARY,
    }
    /// Flips the sign of the imaginary part.
    Conj "complex.conj" { traits: [PURE, ELEMENTWISE, SAME_OPERANDS_AND_RESULT_TYPE, INVOLUTION] }
    /// Flips the sign of both parts.
    Neg "complex.neg" { traits: [PURE, ELEMENTWISE, SAME_OPERANDS_AND_RESULT_TYPE, INVOLUTION] }
    /// The cosine.
    Cos "complex.cos" {}
    /// A power of e.
    Exp "complex.exp" { folds: [exp_of_log] }
    /// A power of e, minus one.
    ExpM1 "complex.expm1" {}
    /// The natural logarithm.
    Log "complex.log" { folds: [log_of_exp] }
    /// The natural logarithm of one more than the operand.
    Log1p "complex.log1p" {}
    /// One over the square root.
    Rsqrt "complex.rsqrt" {}
    /// The number divided by its magnitude.
    Sign "complex.sign" {}
    /// The sine.
    Sin "complex.sin" {}
    /// The square root.
    Sqrt "complex.sqrt" {}
    /// The tangent.
    Tan "complex.tan" {}
    /// The hyperbolic tangent.
    Tanh "complex.tanh" {}

    each {
        operands: [complex: COMPLEX],
        results: [result: ANY_FLOAT],
        properties: [fastmath: FastMath = FastMath::NONE],
        traits: ELEMENTWISE,
        types: [part_of_complex("result", "complex element type matches result type")],
        format: UNARY,
    }
    /// The magnitude.
    Abs "complex.abs" {}
    /// The angle from the positive real axis.
    Angle "complex.angle" {}
    /// The real part.
    Re "complex.re" {
        folds: [known_part],
        patterns: [Pattern::new("FoldComponentNeg<mlir::complex::ReOp, 0>", negate_part)],
    }
    /// The imaginary part.
    Im "complex.im" {
        folds: [known_part],
        patterns: [Pattern::new("FoldComponentNeg<mlir::complex::ImOp, 1>", negate_part)],
    }

    each {
        operands: [lhs: COMPLEX, rhs: COMPLEX],
        results: [result: I1],
        traits: ELEMENTWISE,
        types: [TypeRule::Same(&["lhs", "rhs"])],
        format: "$lhs `,` $rhs attr-dict `:` type($lhs)",
    }
    /// Whether both parts are equal.
    Equal "complex.eq" {}
    /// Whether either part differs.
    NotEqual "complex.neq" {}

    each { traits: [PURE], }
    /// A complex number to the power of a signed integer.
    Powi "complex.powi" {
        operands: [lhs: COMPLEX, rhs: SIGNLESS_INTEGER],
        results: [result: COMPLEX],
        properties: [fastmath: FastMath[?]],
        traits: ELEMENTWISE,
        types: [TypeRule::Same(&["lhs", "result"])],
        format: "$lhs `,` $rhs (`fastmath` `` $fastmath^)? attr-dict `:` type($result) `,` type($rhs)",
    }
    /// Puts a complex number together from its parts.
    Create "complex.create" {
        operands: [real: ANY_FLOAT, imaginary: ANY_FLOAT],
        results: [complex: COMPLEX],
        types: [
            TypeRule::Same(&["real", "imaginary"]),
            part_of_complex("real", "complex element type matches real operand type"),
            part_of_complex("imaginary", "complex element type matches imaginary operand type"),
        ],
        format: "$real `,` $imaginary attr-dict `:` type($complex)",
        folds: [parts_of_one_number],
    }
    /// A complex constant.
    Constant "complex.constant" {
        results: [complex: ANY_COMPLEX],
        properties: [value: ArrayAttr],
        traits: [PURE, CONSTANT_LIKE],
        format: "$value attr-dict `:` type($complex)",
        result_names: name_constant,
        verify: verify_constant,
    }
    /// Reads the bits of a complex number as a scalar, or the other way round.
    Bitcast "complex.bitcast" {
        operands: [input as "operand": ANY_TYPE],
        results: [result: ANY_TYPE],
        traits: [PURE, CAST],
        format: "$operand attr-dict `:` type($operand) `to` type($result)",
        verify: verify_bitcast,
        patterns: [
            Pattern::new("MergeComplexBitcast", merge_bitcasts),
            Pattern::new("MergeArithBitcast", merge_bitcasts).rooted_at(&arith::Bitcast),
        ],
    }
}

fn name_constant(constant: Op<'_>, name: NameSink<'_>) {
    name(constant.result(0), "cst");
}

fn verify_constant(constant: Constant<'_>) -> Verified {
    let &[real, imaginary] = constant.value() else {
        return Err(constant.error("requires 'value' to be a complex constant, represented as array of two values"));
    };
    let type_of = |part: Attr| part.ty().filter(|_| part.as_float().is_some() || part.as_int().is_some());
    let Some((real, imaginary)) = type_of(real).zip(type_of(imaginary)) else {
        return Err(constant.error("requires attribute's elements to be float or integer attributes"));
    };
    let part = constant.complex().ty().complex_part().unwrap_or(real);
    ensure!(
        constant,
        real == part && imaginary == part,
        "requires attribute's element types ('{real}', '{imaginary}') to match the element type of the op's return \
         type ('{part}')"
    );
    Ok(())
}

fn verify_bitcast(cast: Bitcast<'_>) -> Verified {
    let from = cast.input().ty();
    let to = cast.result().ty();
    if from == to {
        return Ok(());
    }
    let width = |ty: Type| ty.complex_part().map_or(ty.width(), |part| Some(2 * part.width()?));
    ensure!(cast, width(from).is_some(), "operand must be int/float/complex");
    ensure!(cast, width(to).is_some(), "result must be int/float/complex");
    let is_one_complex = from.complex_part().is_some() != to.complex_part().is_some();
    ensure!(cast, is_one_complex, "requires that either input or output has a complex type");
    ensure!(cast, width(from) == width(to), "casting bitwidths do not match");
    Ok(())
}
