//! The definitions of the integer ops.

use passlab_ir::{BOOL_LIKE, NameSink, Op, Traits, TypeRule, UnitAttr, Value};

use super::fold::{
    all_ones_absorbs, all_ones_is_neutral, and_with_complement, constant_and, constant_difference,
    constant_extended_sum, constant_left_shift, constant_or, constant_product, constant_signed_ceiling,
    constant_signed_extended_product, constant_signed_floor, constant_signed_maximum, constant_signed_minimum,
    constant_signed_quotient, constant_signed_remainder, constant_signed_right_shift, constant_sum,
    constant_unsigned_ceiling, constant_unsigned_extended_product, constant_unsigned_maximum,
    constant_unsigned_minimum, constant_unsigned_quotient, constant_unsigned_remainder, constant_unsigned_right_shift,
    constant_xor, difference_undoes_sum, equal_operands_cancel, extended_product_with_one, extended_product_with_zero,
    extended_sum_with_zero, one_is_neutral, or_with_all_ones, or_with_complement, remainder_by_one, repeated_and,
    repeated_xor, signed_maximum_absorbs, signed_maximum_is_neutral, signed_minimum_absorbs, signed_minimum_is_neutral,
    signed_quotient_of_product, sum_undoes_difference, unsigned_quotient_of_product, zero_absorbs, zero_is_neutral,
};
use super::patterns;
use crate::arith::{COMMUTATIVE, DIALECT, ELEMENTWISE, INT_LIKE, Overflow, UNIFORM};
use crate::elementwise::{equal_operands, uniform_int};
use passlab_ir::{name_results_as_declared, op_families};

const BINARY: &str = "$lhs `,` $rhs attr-dict `:` type($result)";
const DIVISION: Traits = UNIFORM.difference(Traits::SPECULATABLE);
const BITWISE: Traits = COMMUTATIVE.union(Traits::IDEMPOTENT);
const EXTENDED: Traits = ELEMENTWISE.union(Traits::COMMUTATIVE);

op_families! {
    pub(in crate::arith) INTEGER_OPS;

    each {
        operands: [lhs: INT_LIKE, rhs: INT_LIKE],
        results: [result: INT_LIKE],
        properties: [overflow as "overflowFlags": Overflow = Overflow::NONE],
        traits: UNIFORM,
        format: "$lhs `,` $rhs (`overflow` `` $overflowFlags^)? attr-dict `:` type($result)",
    }
    /// Integer addition, wrapping unless an overflow flag rules that out.
    AddI "arith.addi" {
        traits: COMMUTATIVE,
        folds: [zero_is_neutral, sum_undoes_difference, constant_sum],
        patterns: patterns::ADD,
    }
    /// Integer subtraction, wrapping unless an overflow flag rules that out.
    SubI "arith.subi" {
        folds: [equal_operands_cancel, zero_is_neutral, difference_undoes_sum, constant_difference],
        patterns: patterns::SUB,
    }
    /// Integer multiplication, wrapping unless an overflow flag rules that out.
    MulI "arith.muli" {
        traits: COMMUTATIVE,
        result_names: name_multiple_of_vscale,
        folds: [zero_absorbs, one_is_neutral, constant_product],
        patterns: patterns::MUL,
    }
    /// Shifts left. An amount of the width or more gives poison.
    ShLI "arith.shli" { folds: [zero_is_neutral, constant_left_shift] }

    each {
        operands: [lhs: INT_LIKE, rhs: INT_LIKE],
        results: [result: INT_LIKE],
        properties: [exact as "isExact": UnitAttr[?]],
        traits: UNIFORM,
        format: "$lhs `,` $rhs (`exact` $isExact^)? attr-dict `:` type($result)",
    }
    /// Unsigned division, rounding toward zero.
    DivUI "arith.divui" {
        traits: DIVISION,
        speculatable: has_safe_unsigned_divisor,
        folds: [one_is_neutral, unsigned_quotient_of_product, constant_unsigned_quotient],
    }
    /// Signed division, rounding toward zero.
    DivSI "arith.divsi" {
        traits: DIVISION,
        speculatable: has_safe_signed_divisor,
        folds: [one_is_neutral, signed_quotient_of_product, constant_signed_quotient],
    }
    /// Shifts right, bringing in zeros.
    ShRUI "arith.shrui" { folds: [zero_is_neutral, constant_unsigned_right_shift] }
    /// Shifts right, bringing in copies of the sign bit.
    ShRSI "arith.shrsi" { folds: [zero_is_neutral, constant_signed_right_shift] }

    each { operands: [lhs: INT_LIKE, rhs: INT_LIKE], results: [result: INT_LIKE], traits: UNIFORM, format: BINARY, }
    /// Unsigned division, rounding up.
    CeilDivUI "arith.ceildivui" {
        traits: DIVISION,
        speculatable: has_safe_unsigned_divisor,
        folds: [one_is_neutral, constant_unsigned_ceiling],
    }
    /// Signed division, rounding up.
    CeilDivSI "arith.ceildivsi" {
        traits: DIVISION,
        speculatable: has_safe_signed_divisor,
        folds: [one_is_neutral, constant_signed_ceiling],
    }
    /// Signed division, rounding down.
    FloorDivSI "arith.floordivsi" { folds: [one_is_neutral, constant_signed_floor] }
    /// The remainder of an unsigned division.
    RemUI "arith.remui" { folds: [remainder_by_one, constant_unsigned_remainder] }
    /// The remainder of a signed division, with the sign of the dividend.
    RemSI "arith.remsi" { folds: [remainder_by_one, constant_signed_remainder] }
    /// Bitwise and.
    AndI "arith.andi" {
        traits: BITWISE,
        folds: [zero_absorbs, all_ones_is_neutral, and_with_complement, repeated_and, constant_and],
        patterns: patterns::AND,
    }
    /// Bitwise or.
    OrI "arith.ori" {
        traits: BITWISE,
        folds: [zero_is_neutral, or_with_all_ones, or_with_complement, constant_or],
        patterns: patterns::OR,
    }
    /// Bitwise exclusive or.
    XOrI "arith.xori" {
        traits: COMMUTATIVE,
        folds: [zero_is_neutral, equal_operands_cancel, repeated_xor, constant_xor],
        patterns: patterns::XOR,
    }
    /// The greater of two signed integers.
    MaxSI "arith.maxsi" {
        traits: COMMUTATIVE,
        folds: [equal_operands, signed_maximum_absorbs, signed_minimum_is_neutral, constant_signed_maximum],
    }
    /// The greater of two unsigned integers.
    MaxUI "arith.maxui" {
        traits: COMMUTATIVE,
        folds: [equal_operands, all_ones_absorbs, zero_is_neutral, constant_unsigned_maximum],
    }
    /// The lesser of two signed integers.
    MinSI "arith.minsi" {
        traits: COMMUTATIVE,
        folds: [equal_operands, signed_minimum_absorbs, signed_maximum_is_neutral, constant_signed_minimum],
    }
    /// The lesser of two unsigned integers.
    MinUI "arith.minui" {
        traits: COMMUTATIVE,
        folds: [equal_operands, zero_absorbs, all_ones_is_neutral, constant_unsigned_minimum],
    }

    each { operands: [lhs: INT_LIKE, rhs: INT_LIKE], traits: EXTENDED, }
    /// An unsigned sum and its carry.
    AddUIExtended "arith.addui_extended" {
        results: [sum: INT_LIKE, overflow: BOOL_LIKE],
        types: [TypeRule::Same(&["lhs", "rhs", "sum"])],
        format: "$lhs `,` $rhs attr-dict `:` type($sum) `,` type($overflow)",
        result_names: name_results_as_declared,
        folds: [extended_sum_with_zero, constant_extended_sum],
        patterns: patterns::EXTENDED_ADD,
    }

    each {
        operands: [lhs: INT_LIKE, rhs: INT_LIKE],
        results: [low: INT_LIKE, high: INT_LIKE],
        traits: EXTENDED,
        types: [TypeRule::Same(&["lhs", "rhs", "low", "high"])],
        format: "$lhs `,` $rhs attr-dict `:` type($lhs)",
        result_names: name_results_as_declared,
    }
    /// Both halves of a signed product.
    MulSIExtended "arith.mulsi_extended" {
        folds: [extended_product_with_zero, constant_signed_extended_product],
        patterns: patterns::SIGNED_EXTENDED_MUL,
    }
    /// Both halves of an unsigned product.
    MulUIExtended "arith.mului_extended" {
        folds: [extended_product_with_zero, extended_product_with_one, constant_unsigned_extended_product],
        patterns: patterns::UNSIGNED_EXTENDED_MUL,
    }
}

fn name_multiple_of_vscale(product: MulI<'_>, name: NameSink<'_>) {
    if !product.result().ty().is_index() {
        return;
    }
    let factor = |scale: Value<'_>, factor: Value<'_>| {
        scale.defining_op().filter(|op| op.name() == "vector.vscale").and_then(|_| factor.constant_i64())
    };
    if let Some(factor) = factor(product.lhs(), product.rhs()).or_else(|| factor(product.rhs(), product.lhs())) {
        name(product.result(), &format!("c{factor}_vscale"));
    }
}

fn has_safe_unsigned_divisor(division: Op<'_>) -> bool {
    uniform_int(division.operand(1)).is_some_and(|divisor| !divisor.is_zero())
}

/// Dividing the least integer by -1 overflows.
fn has_safe_signed_divisor(division: Op<'_>) -> bool {
    uniform_int(division.operand(1)).is_some_and(|divisor| !divisor.is_zero() && !divisor.is_all_ones())
}
