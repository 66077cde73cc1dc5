//! Arithmetic, comparisons and selection.

use passlab_ir::text::{Directive, OpParser, OpPrinter, Parsed, ParsedSlot, PrintedSlot};
use passlab_ir::{Attr, EnumDef, Int, Op, PropertyKind, Type, TypeRule, UnitAttr, Value};

use super::types::{BOOLS, COMPATIBLE, FLOATS, INTS, INTS_OR_PTRS};
use super::{Alloca, DIALECT, FastMath, FloatPredicate, IntPredicate, Overflow, OverflowBits, Zero};
use passlab_ir::op_families;

op_families! {
    pub(super) ARITHMETIC_OPS;

    each {
        operands: [lhs: INTS, rhs: INTS],
        results: [res: INTS],
        properties: [overflow as "overflowFlags": OverflowBits = Overflow::NONE],
        traits: [PURE, SAME_OPERANDS_AND_RESULT_TYPE],
        format: "$lhs `,` $rhs `` custom<Overflow>($overflowFlags) attr-dict `:` type($res)",
        directives: [OVERFLOW],
    }
    /// Integer addition.
    Add "llvm.add" { traits: [PURE, COMMUTATIVE, SAME_OPERANDS_AND_RESULT_TYPE] }
    /// Integer subtraction.
    Sub "llvm.sub" {}
    /// Integer multiplication.
    Mul "llvm.mul" { traits: [PURE, COMMUTATIVE, SAME_OPERANDS_AND_RESULT_TYPE] }
    /// Shifts left.
    Shl "llvm.shl" { folds: [shl_of_constants] }

    each {
        operands: [lhs: INTS, rhs: INTS],
        results: [res: INTS],
        properties: [is_exact as "isExact": UnitAttr[?]],
        traits: [PURE, SAME_OPERANDS_AND_RESULT_TYPE],
        format: "(`exact` $isExact^)? $lhs `,` $rhs attr-dict `:` type($res)",
    }
    /// Unsigned division.
    UDiv "llvm.udiv" { speculatable: has_nonzero_divisor }
    /// Signed division, towards zero.
    SDiv "llvm.sdiv" { speculatable: cannot_trap }
    /// Shifts right, filling with zeros.
    LShr "llvm.lshr" {}
    /// Shifts right, filling with the sign.
    AShr "llvm.ashr" {}

    each {
        operands: [lhs: INTS, rhs: INTS],
        results: [res: INTS],
        traits: [PURE, SAME_OPERANDS_AND_RESULT_TYPE],
        format: "$lhs `,` $rhs attr-dict `:` type($res)",
    }
    /// The remainder of unsigned division.
    URem "llvm.urem" {}
    /// The remainder of signed division.
    SRem "llvm.srem" {}
    /// Bitwise and.
    And "llvm.and" {}
    /// Bitwise exclusive or.
    XOr "llvm.xor" {}
    /// Bitwise or.
    Or "llvm.or" {
        properties: [is_disjoint as "isDisjoint": UnitAttr[?]],
        format: "(`disjoint` $isDisjoint^)? $lhs `,` $rhs attr-dict `:` type($res)",
        folds: [or_of_constants],
    }

    each {
        operands: [lhs: FLOATS, rhs: FLOATS],
        results: [res: FLOATS],
        properties: [fastmath as "fastmathFlags": FastMath = FastMath::NONE],
        traits: [PURE, SAME_OPERANDS_AND_RESULT_TYPE],
        format: "$lhs `,` $rhs attr-dict `:` type($res)",
    }
    /// Floating-point addition.
    FAdd "llvm.fadd" {}
    /// Floating-point subtraction.
    FSub "llvm.fsub" {}
    /// Floating-point multiplication.
    FMul "llvm.fmul" {}
    /// Floating-point division.
    FDiv "llvm.fdiv" {}
    /// The remainder of floating-point division.
    FRem "llvm.frem" {}

    each {
        results: [res: BOOLS],
        traits: [PURE, SAME_TYPE_OPERANDS],
        types: [TypeRule::Derived {
            from: "lhs",
            to: "res",
            derive: |ty| Some(if ty.is_vector() { ty.with_element(Type::I1) } else { Type::I1 }),
            description: "result type has i1 element type and same shape as operands",
        }],
        format: "custom<Predicate>($predicate) $lhs `,` $rhs attr-dict `:` type($lhs)",
    }
    /// Compares integers or pointers.
    ICmp "llvm.icmp" {
        operands: [lhs: INTS_OR_PTRS, rhs: INTS_OR_PTRS],
        properties: [predicate: IntPredicate],
        directives: [Directive { parse: |parser, slots| parse_predicate(parser, slots, &IntPredicate), ..PREDICATE }],
        folds: [equality_with_itself, stack_slot_against_null],
    }
    /// Compares floats.
    FCmp "llvm.fcmp" {
        operands: [lhs: FLOATS, rhs: FLOATS],
        properties: [predicate: FloatPredicate, fastmath as "fastmathFlags": FastMath = FastMath::NONE],
        directives: [PREDICATE],
    }

    each {}
    /// Flips the sign of a float.
    FNeg "llvm.fneg" {
        operands: [input: FLOATS],
        results: [res: FLOATS],
        properties: [fastmath as "fastmathFlags": FastMath = FastMath::NONE],
        traits: [PURE, SAME_OPERANDS_AND_RESULT_TYPE],
        format: "$input attr-dict `:` type($res)",
    }
    /// One of two values, by a condition.
    Select "llvm.select" {
        operands: [condition: BOOLS, if_true as "trueValue": COMPATIBLE, if_false as "falseValue": COMPATIBLE],
        results: [res: COMPATIBLE],
        properties: [fastmath as "fastmathFlags": FastMath = FastMath::NONE],
        traits: [PURE],
        types: [TypeRule::Same(&["trueValue", "falseValue", "res"])],
        format: "$condition `,` $trueValue `,` $falseValue attr-dict `:` type($condition) `,` type($res)",
    }
    /// Its operand, or some fixed value in place of poison.
    Freeze "llvm.freeze" {
        operands: [input: COMPATIBLE],
        results: [res: COMPATIBLE],
        traits: [PURE, SAME_OPERANDS_AND_RESULT_TYPE],
        format: "$input attr-dict `:` type($input)",
    }
}

/// ` overflow<flags>`, or nothing.
pub(super) const OVERFLOW: Directive = Directive {
    name: "Overflow",
    parse: |parser, slots| {
        if parser.take("overflow") {
            slots[0].attr = Overflow::read(parser.property(Overflow::CONSTRAINT)?).map(OverflowBits::write);
        }
        Ok(())
    },
    print: |printer, _, slots| {
        if let Some(flags) = slots[0].attr.and_then(OverflowBits::read).filter(|&flags| flags != Overflow::NONE) {
            write!(printer, " overflow<{}>", Overflow.spell(flags.bits));
        }
    },
};

const PREDICATE: Directive = Directive {
    name: "Predicate",
    parse: |parser, slots| parse_predicate(parser, slots, &FloatPredicate),
    print: print_predicate,
};

fn parse_predicate(parser: &mut dyn OpParser, slots: &mut [ParsedSlot], cases: &'static EnumDef) -> Parsed {
    let position = parser.position();
    let word = parser.string()?;
    let unknown =
        || parser.error_at(position, &format_args!("'{word}' is an incorrect value of the 'predicate' attribute"));
    slots[0].attr = Some(cases.attr(cases.case_named(&word).ok_or_else(unknown)?));
    Ok(())
}

fn print_predicate(printer: &mut dyn OpPrinter, op: Op<'_>, slots: &[PrintedSlot<'_>]) {
    let cases = if op.is(&ICmp) { &IntPredicate } else { &FloatPredicate };
    write!(printer, "\"{}\"", cases.spell(slots[0].attr.and_then(|attr| cases.value(attr)).unwrap_or(0)));
}

fn divisor(op: Op<'_>) -> Option<&'static Int> {
    op.operand(1).constant()?.unsplat().as_int().filter(|value| !value.is_zero())
}

fn has_nonzero_divisor(op: Op<'_>) -> bool {
    divisor(op).is_some()
}

/// The least integer divided by -1 overflows.
fn cannot_trap(op: Op<'_>) -> bool {
    divisor(op).is_some_and(|value| !value.is_all_ones())
}

pub(super) fn integer_of(value: Value<'_>) -> Option<&'static Int> {
    value.constant()?.as_int()
}

fn shl_of_constants(op: Op<'_>) -> Option<Attr> {
    let value = integer_of(op.operand(0))?;
    let amount = integer_of(op.operand(1))?;
    // mlir-opt checks only the low 64 bits. A larger shift is poison, which zero may stand for.
    let low = amount.resize_unsigned(64).to_u64().filter(|&low| low < value.width().into())?;
    let shifted = if amount.to_u64().is_some() { value.shl(low as u32) } else { Int::zero(value.width()) };
    Some(Attr::int(op.result(0).ty(), &shifted))
}

fn or_of_constants(op: Op<'_>) -> Option<Attr> {
    Some(Attr::int(op.result(0).ty(), &integer_of(op.operand(0))?.or(integer_of(op.operand(1))?)))
}

/// The result of `eq` or `ne`, given whether the operands are equal.
fn equality(compare: ICmp<'_>, are_equal: bool) -> Option<Attr> {
    let asks_equal = [IntPredicate::Ne, IntPredicate::Eq].iter().position(|&case| case == compare.predicate())? == 1;
    Some(Attr::splat(compare.res().ty(), Attr::bool(asks_equal == are_equal)))
}

fn equality_with_itself(compare: ICmp<'_>) -> Option<Attr> {
    (compare.lhs() == compare.rhs()).then(|| equality(compare, true))?
}

fn stack_slot_against_null(compare: ICmp<'_>) -> Option<Attr> {
    let is_pair = |a: Value<'_>, b: Value<'_>| a.defined_by::<Alloca>().is_some() && b.defined_by::<Zero>().is_some();
    (is_pair(compare.lhs(), compare.rhs()) || is_pair(compare.rhs(), compare.lhs()))
        .then(|| equality(compare, false))?
}
