//! Intrinsics over floats.

use passlab_ir::{I32Attr, OpDef, SIGNLESS_INTEGER, Verified, ensure};

use super::{CALL, variants};
use crate::llvm::types::{COMPATIBLE, FLOAT, FLOATS, Struct};
use crate::llvm::{DIALECT, ExceptionBehavior, FastMath, RoundingMode};
use passlab_ir::op_families;

op_families! {
    pub(in crate::llvm) FLOAT_OPS;

    each {
        results: [res: COMPATIBLE],
        properties: [fastmath as "fastmathFlags": FastMath = FastMath::NONE],
        traits: [PURE, SAME_OPERANDS_AND_RESULT_TYPE],
        format: CALL,
    }
    /// The square root.
    Sqrt "llvm.intr.sqrt" { operands: [input: FLOATS] }
    /// A float to the power of another.
    Pow "llvm.intr.pow" { operands: [a: FLOATS, b: FLOATS] }
    /// `a * b + c`, rounded once.
    Fma "llvm.intr.fma" { operands: [a: FLOATS, b: FLOATS, c: FLOATS] }
    /// A float to the power of an integer.
    PowI "llvm.intr.powi" { operands: [val: FLOATS, power: SIGNLESS_INTEGER], traits: [PURE] }
    /// The fraction and the exponent.
    Frexp "llvm.intr.frexp" { operands: [val: FLOATS], traits: [PURE] }
    /// The sine and the cosine.
    SinCos "llvm.intr.sincos" { operands: [val: FLOATS], traits: [PURE], verify: verify_sincos }

    each {
        results: [res: COMPATIBLE],
        traits: [PURE],
    }
    /// The nearest integer, with halves away from zero.
    LRound "llvm.intr.lround" { operands: [val: FLOATS], format: CALL }
    /// The nearest long integer, with halves away from zero.
    LlRound "llvm.intr.llround" { operands: [val: FLOAT], format: CALL }
    /// Whether a float is in any of a set of classes.
    IsFpClass "llvm.intr.is.fpclass" { operands: [input: FLOATS], properties: [bit: I32Attr] }
    /// Narrows a float, with a given rounding and treatment of exceptions.
    ConstrainedFPTrunc "llvm.intr.experimental.constrained.fptrunc" {
        operands: [arg: COMPATIBLE],
        properties: [roundingmode: RoundingMode, exceptions as "fpExceptionBehavior": ExceptionBehavior],
        format: "$arg $roundingmode $fpExceptionBehavior attr-dict `:` type($arg) `to` type($res)",
    }
    /// Widens a float, with a given treatment of exceptions.
    ConstrainedFPExt "llvm.intr.experimental.constrained.fpext" {
        operands: [arg: COMPATIBLE],
        properties: [exceptions as "fpExceptionBehavior": ExceptionBehavior],
        format: "$arg $fpExceptionBehavior attr-dict `:` type($arg) `to` type($res)",
    }
}

variants! {
    FLOAT_VARIANTS;

    like Sqrt {
        Exp "exp": "e to a power.",
        Exp2 "exp2": "2 to a power.",
        Exp10 "exp10": "10 to a power.",
        Log "log": "The natural logarithm.",
        Log2 "log2": "The logarithm to base 2.",
        Log10 "log10": "The logarithm to base 10.",
        FAbs "fabs": "The magnitude of a float.",
        Ceil "ceil": "Rounds up.",
        Floor "floor": "Rounds down.",
        Round "round": "Rounds, with halves away from zero.",
        RoundEven "roundeven": "Rounds, with halves to even.",
        FTrunc "trunc": "Rounds towards zero.",
        Rint "rint": "Rounds in the current mode.",
        NearbyInt "nearbyint": "Rounds in the current mode, and raises no exception.",
        Sin "sin": "The sine.",
        Cos "cos": "The cosine.",
        Tan "tan": "The tangent.",
        ASin "asin": "The inverse sine.",
        ACos "acos": "The inverse cosine.",
        ATan "atan": "The inverse tangent.",
        Sinh "sinh": "The hyperbolic sine.",
        Cosh "cosh": "The hyperbolic cosine.",
        Tanh "tanh": "The hyperbolic tangent.",
    }
    like Pow {
        ATan2 "atan2": "The angle of a point.",
        CopySign "copysign": "One float's magnitude with another's sign.",
        MaxNum "maxnum": "The greater float, ignoring a NaN.",
        MinNum "minnum": "The lesser float, ignoring a NaN.",
        Maximum "maximum": "The greater float, or NaN if either is.",
        Minimum "minimum": "The lesser float, or NaN if either is.",
    }
    like Fma { FMulAdd "fmuladd": "`a * b + c`, rounded once or twice." }
    like PowI { LdExp "ldexp": "A float times 2 to a power." }
    like LRound {
        LRint "lrint": "The nearest integer in the current mode.",
        LlRint "llrint": "The nearest long integer in the current mode.",
    }
    like ConstrainedFPTrunc {
        ConstrainedUIToFP "experimental.constrained.uitofp": "An unsigned integer as a float, with a given rounding.",
        ConstrainedSIToFP "experimental.constrained.sitofp": "A signed integer as a float, with a given rounding.",
    }
}

fn verify_sincos(op: SinCos<'_>) -> Verified {
    let ty = op.val().ty();
    let holds = Struct::of(op.res().ty()).is_some_and(|pair| pair.fields() == [ty, ty]);
    let wanted = "an homogeneous struct with two elements matching the operand type";
    ensure!(op, holds, "expected result type to be {wanted}, but got '{}'", op.res().ty());
    Ok(())
}
