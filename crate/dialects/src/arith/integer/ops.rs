//! The definitions of the integer ops.

use passlab_ir::*;

use crate::arith::{COMMUTATIVE, DIALECT, ELEMENTWISE, INT_LIKE, Overflow, UNIFORM};
use crate::family::op_families;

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
    AddI "arith.addi" { traits: COMMUTATIVE }
    /// Integer subtraction, wrapping unless an overflow flag rules that out.
    SubI "arith.subi" {}
    /// Integer multiplication, wrapping unless an overflow flag rules that out.
    MulI "arith.muli" { traits: COMMUTATIVE, result_names: name_multiple_of_vscale }
    /// Shifts left. An amount of the width or more gives poison.
    ShLI "arith.shli" {}

    each {
        operands: [lhs: INT_LIKE, rhs: INT_LIKE],
        results: [result: INT_LIKE],
        properties: [exact as "isExact": UnitAttr[?]],
        traits: UNIFORM,
        format: "$lhs `,` $rhs (`exact` $isExact^)? attr-dict `:` type($result)",
    }
    /// Unsigned division, rounding toward zero.
    DivUI "arith.divui" { traits: DIVISION, speculatable: has_safe_unsigned_divisor }
    /// Signed division, rounding toward zero.
    DivSI "arith.divsi" { traits: DIVISION, speculatable: has_safe_signed_divisor }
    /// Shifts right, bringing in zeros.
    ShRUI "arith.shrui" {}
    /// Shifts right, bringing in copies of the sign bit.
    ShRSI "arith.shrsi" {}

    each { operands: [lhs: INT_LIKE, rhs: INT_LIKE], results: [result: INT_LIKE], traits: UNIFORM, format: BINARY, }
    /// Unsigned division, rounding up.
    CeilDivUI "arith.ceildivui" { traits: DIVISION, speculatable: has_safe_unsigned_divisor }
    /// Signed division, rounding up.
    CeilDivSI "arith.ceildivsi" { traits: DIVISION, speculatable: has_safe_signed_divisor }
    /// Signed division, rounding down.
    FloorDivSI "arith.floordivsi" {}
    /// The remainder of an unsigned division.
    RemUI "arith.remui" {}
    /// The remainder of a signed division, with the sign of the dividend.
    RemSI "arith.remsi" {}
    /// Bitwise and.
    AndI "arith.andi" { traits: BITWISE }
    /// Bitwise or.
    OrI "arith.ori" { traits: BITWISE }
    /// Bitwise exclusive or.
    XOrI "arith.xori" { traits: COMMUTATIVE }
    /// The greater of two signed integers.
    MaxSI "arith.maxsi" { traits: COMMUTATIVE }
    /// The greater of two unsigned integers.
    MaxUI "arith.maxui" { traits: COMMUTATIVE }
    /// The lesser of two signed integers.
    MinSI "arith.minsi" { traits: COMMUTATIVE }
    /// The lesser of two unsigned integers.
    MinUI "arith.minui" { traits: COMMUTATIVE }

    each { operands: [lhs: INT_LIKE, rhs: INT_LIKE], traits: EXTENDED, }
    /// An unsigned sum and its carry.
    AddUIExtended "arith.addui_extended" {
        results: [sum: INT_LIKE, overflow: BOOL_LIKE],
        types: [TypeRule::Same(&["lhs", "rhs", "sum"])],
        format: "$lhs `,` $rhs attr-dict `:` type($sum) `,` type($overflow)",
        result_names: name_results_as_declared,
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
    MulSIExtended "arith.mulsi_extended" {}
    /// Both halves of an unsigned product.
    MulUIExtended "arith.mului_extended" {}
}

fn name_results_as_declared(op: Op<'_>, name: NameSink<'_>) {
    op.results().zip(op.def().results).for_each(|(result, declared)| name(result, declared.name));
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

fn divisor(division: Op<'_>) -> Option<&'static Int> {
    division.operand(1).constant()?.unsplat().as_int()
}

fn has_safe_unsigned_divisor(division: Op<'_>) -> bool {
    divisor(division).is_some_and(|divisor| !divisor.is_zero())
}

/// Dividing the least integer by -1 overflows.
fn has_safe_signed_divisor(division: Op<'_>) -> bool {
    divisor(division).is_some_and(|divisor| !divisor.is_zero() && !divisor.is_all_ones())
}
