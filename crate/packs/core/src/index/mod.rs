//! The `index` dialect: arithmetic on integers as wide as the target's pointers.

mod fold;
mod patterns;

use passlab_ir::interfaces::Inlining;
use passlab_ir::{
    Attr, BoolAttr, Dialect, I1, INDEX, IndexAttr, NameSink, Op, OpState, Pattern, Type, enum_attr, type_constraints,
};

use self::fold::{
    compare_with_itself, comparison_of_clamped, constant_and, constant_comparison, constant_difference,
    constant_left_shift, constant_or, constant_product, constant_signed_cast, constant_signed_ceiling,
    constant_signed_floor, constant_signed_maximum, constant_signed_minimum, constant_signed_quotient,
    constant_signed_remainder, constant_signed_right_shift, constant_sum, constant_unsigned_cast,
    constant_unsigned_ceiling, constant_unsigned_maximum, constant_unsigned_minimum, constant_unsigned_quotient,
    constant_unsigned_remainder, constant_unsigned_right_shift, constant_xor, one_is_neutral, product_with_zero,
    zero_is_neutral,
};
use self::patterns::{compare_instead_of_subtracting, merge_constants};
use crate::arith::{IntPredicate, verify_index_cast};
use passlab_ir::op_families;

pub static DIALECT: Dialect = Dialect {
    summary: "Arithmetic on integers as wide as the target's pointers.",
    ops: &[OPS],
    enums: &[&Predicate],
    materialize_constant,
    interfaces: &[&Inlining::OPS],
    ..Dialect::named("index")
};

fn materialize_constant(value: Attr, ty: Type) -> Option<OpState> {
    value.as_int().filter(|_| value.ty() == Some(ty) && (ty.is_index() || ty == Type::I1))?;
    Some(OpState::constant(if ty.is_index() { &Constant } else { &BoolConstant }, value, ty))
}

enum_attr! {
    /// What `index.cmp` asks.
    pub Predicate "index comparison predicate kind": Bare("index.cmp_predicate") {
        Eq = 0 "eq", Ne = 1 "ne", Slt = 2 "slt", Sle = 3 "sle", Sgt = 4 "sgt", Sge = 5 "sge",
        Ult = 6 "ult", Ule = 7 "ule", Ugt = 8 "ugt", Uge = 9 "uge",
    }
}

impl From<Predicate> for IntPredicate {
    fn from(predicate: Predicate) -> Self {
        use IntPredicate::*;
        [Eq, Ne, Slt, Sle, Sgt, Sge, Ult, Ule, Ugt, Uge][predicate as usize]
    }
}

type_constraints! {
    INTEGER_OR_INDEX "integer or index" = Type::is_integer_or_index;
}

const BINARY: &str = "$lhs `,` $rhs attr-dict";

op_families! {
    OPS;

    each {
        operands: [lhs: INDEX, rhs: INDEX],
        results: [result: INDEX],
        traits: [PURE, COMMUTATIVE],
        format: BINARY,
        patterns: [Pattern::new("IndexMergeConstants", merge_constants)],
    }
    /// Addition.
    Add "index.add" { folds: [constant_sum, zero_is_neutral] }
    /// Multiplication.
    Mul "index.mul" { folds: [constant_product, one_is_neutral, product_with_zero] }
    /// The greater of two signed values.
    MaxS "index.maxs" { folds: [constant_signed_maximum] }
    /// The greater of two unsigned values.
    MaxU "index.maxu" { folds: [constant_unsigned_maximum] }
    /// The lesser of two signed values.
    MinS "index.mins" { folds: [constant_signed_minimum] }
    /// The lesser of two unsigned values.
    MinU "index.minu" { folds: [constant_unsigned_minimum] }
    /// Bitwise and.
    And "index.and" { folds: [constant_and] }
    /// Bitwise or.
    Or "index.or" { folds: [constant_or] }
    /// Bitwise exclusive or.
    XOr "index.xor" { folds: [constant_xor] }

    each { operands: [lhs: INDEX, rhs: INDEX], results: [result: INDEX], traits: [PURE], format: BINARY, }
    /// Subtraction.
    Sub "index.sub" { folds: [constant_difference, zero_is_neutral] }
    /// Shifts left.
    Shl "index.shl" { folds: [constant_left_shift] }
    /// Shifts right, bringing in copies of the sign bit.
    ShrS "index.shrs" { folds: [constant_signed_right_shift] }
    /// Shifts right, bringing in zeros.
    ShrU "index.shru" { folds: [constant_unsigned_right_shift] }

    each { operands: [lhs: INDEX, rhs: INDEX], results: [result: INDEX], traits: [NO_MEMORY_EFFECT], format: BINARY, }
    /// Signed division, rounding toward zero.
    DivS "index.divs" { folds: [constant_signed_quotient] }
    /// Unsigned division, rounding toward zero.
    DivU "index.divu" { folds: [constant_unsigned_quotient] }
    /// Signed division, rounding up.
    CeilDivS "index.ceildivs" { folds: [constant_signed_ceiling] }
    /// Unsigned division, rounding up.
    CeilDivU "index.ceildivu" { folds: [constant_unsigned_ceiling] }
    /// Signed division, rounding down.
    FloorDivS "index.floordivs" { folds: [constant_signed_floor] }
    /// The remainder of a signed division.
    RemS "index.rems" { folds: [constant_signed_remainder] }
    /// The remainder of an unsigned division.
    RemU "index.remu" { folds: [constant_unsigned_remainder] }

    each {
        operands: [input: INTEGER_OR_INDEX],
        results: [output: INTEGER_OR_INDEX],
        traits: [PURE],
        format: "$input attr-dict `:` type($input) `to` type($output)",
        verify: verify_index_cast,
    }
    /// Converts a signed integer to or from `index`.
    CastS "index.casts" { folds: [constant_signed_cast] }
    /// Converts an unsigned integer to or from `index`.
    CastU "index.castu" { folds: [constant_unsigned_cast] }

    each { traits: [PURE], }
    /// Compares two values.
    Cmp "index.cmp" {
        operands: [lhs: INDEX, rhs: INDEX],
        results: [result: I1],
        properties: [predicate as "pred": Predicate],
        format: "$pred `(` $lhs `,` $rhs `)` attr-dict",
        folds: [constant_comparison, comparison_of_clamped, compare_with_itself],
        patterns: [Pattern::new("IndexCmpOfDifference", compare_instead_of_subtracting)],
    }
    /// The width of `index` on the target, in bits.
    SizeOf "index.sizeof" { results: [result: INDEX], format: "attr-dict" }

    each { traits: [PURE, CONSTANT_LIKE], format: "attr-dict $value", result_names: name_after_value, }
    /// An `index` constant.
    Constant "index.constant" { results: [result: INDEX], properties: [value: IndexAttr] }
    /// A boolean constant.
    BoolConstant "index.bool.constant" { results: [result: I1], properties: [value: BoolAttr] }
}

fn name_after_value(op: Op<'_>, name: NameSink<'_>) {
    let Some(value) = op.constant() else { return };
    match value.as_bool() {
        Some(truth) => name(op.result(0), if truth { "true" } else { "false" }),
        None => name(op.result(0), &format!("idx{}", value.as_i64().unwrap_or_default())),
    }
}
