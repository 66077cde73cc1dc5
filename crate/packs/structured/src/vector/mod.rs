//! The `vector` dialect: building, rearranging, reducing, loading and storing vectors.

mod element;
mod layout;
mod mask;
mod memory;
mod reduce;
pub mod shape;
mod slice;
mod transfer;

pub use element::*;
pub use layout::*;
pub use mask::*;
pub use memory::*;
use passlab_ir::interfaces::Inlining;
use passlab_ir::{
    Attr, Dialect, INDEX, NameSink, Op, OpId, Pattern, Rewriter, StringAttr, Type, TypeRule, Value, View, enum_attr,
    ops, type_constraints,
};
pub use reduce::*;
pub use slice::*;
pub use transfer::*;

use passlab_core::arith;

pub static DIALECT: Dialect = Dialect {
    summary: "Building, rearranging, reducing, loading and storing vectors.",
    ops: &[OPS, ELEMENT_OPS, LAYOUT_OPS, SLICE_OPS, REDUCE_OPS, MASK_OPS, MEMORY_OPS, TRANSFER_OPS],
    enums: &[&CombiningKind, &IteratorType, &Punctuation],
    materialize_constant: arith::materialize_constant,
    interfaces: &[&Inlining::OPS],
    ..Dialect::named("vector")
};

type_constraints! {
    PROPER_VECTOR "vector of any type values" in Vector = shape::is_proper_vector;
    FIXED_VECTOR "fixed-length vector of any type values" = |ty| ty.is_vector() && !shape::is_scalable(ty);
    MASK "vector of 1-bit signless integer values" in Vector = |ty| shape::is_proper_vector(ty) && ty.scalar() == Type::I1;
    FLOAT_VECTOR "vector of floating-point values" in Vector = |ty| ty.is_vector() && ty.scalar().is_float();
    INDEX_ROW "vector of index values of ranks 1" in Vector = |ty| ty.is_vector() && ty.rank() == Some(1) && ty.scalar().is_index();
    PRINTABLE "" = |ty| ty.is_vector() || ty.constant_width().is_some();
}

/// The rule that one operand has the element type of the result.
const fn same_element<const OPERAND: usize>(description: &'static str) -> TypeRule {
    TypeRule::Holds {
        check: |op| op.operand(OPERAND).ty().element_or_self() == op.result(0).ty().element_or_self(),
        description,
    }
}

const SOURCE_ELEMENT: TypeRule = same_element::<0>("source operand and result have same element type");
const OPERAND_ELEMENT: TypeRule = same_element::<0>("operand and result have same element type");

/// The farthest that a rule follows a chain of ops. It bounds the work on long chains, and on cycles in graph regions.
const MAX_CHAIN: usize = 4096;

/// An op, the op of the same kind that defines its `link` operand, and so on.
fn chain<'a, V: View<'a>>(first: Option<V>, link: fn(V) -> Value<'a>) -> impl Iterator<Item = V> {
    std::iter::successors(first, move |&op| link(op).defined_by()).take(MAX_CHAIN)
}

enum_attr! {
    /// What `vector.print` writes after its value.
    pub Punctuation "Punctuation for separating vectors or vector elements": Angled("vector.punctuation") {
        Nothing = 0 "no_punctuation", NewLine = 1 "newline", Comma = 2 "comma", Open = 3 "open", Close = 4 "close",
    }
}

ops! {
    OPS;

    /// `lhs * rhs + acc`, rounded once.
    Fma "vector.fma" {
        operands: [lhs: FLOAT_VECTOR, rhs: FLOAT_VECTOR, acc: FLOAT_VECTOR],
        results: [result: FLOAT_VECTOR],
        traits: [PURE, ELEMENTWISE],
        types: [TypeRule::Same(&["lhs", "rhs", "acc", "result"])],
        format: "$lhs `,` $rhs `,` $acc attr-dict `:` type($lhs)",
    }

    /// Writes a value, a string or punctuation to standard output.
    Print "vector.print" {
        operands: [source: PRINTABLE[?]],
        properties: [punctuation: Punctuation = Punctuation::NewLine, text as "stringLiteral": StringAttr[?]],
        types: [TypeRule::Holds {
            check: |op| {
                let print = Print::wrap(op);
                print.text().is_none() || (print.source().is_none() && print.punctuation() == Punctuation::NewLine)
            },
            description: "`source` or `punctuation` are not set when printing strings",
        }],
        format: "($source^ `:` type($source))? oilist(`str` $stringLiteral | `punctuation` $punctuation) attr-dict",
        effects: [Write],
    }

    /// The factor by which the target multiplies scalable dimensions.
    VScale "vector.vscale" { results: [res: INDEX], traits: [PURE], format: "attr-dict", result_names: name_vscale }

    /// The vector 0, 1, 2, and so on.
    Step "vector.step" {
        results: [result: INDEX_ROW],
        traits: [PURE],
        format: "attr-dict `:` type($result)",
        patterns: [Pattern::new("StepCompareFolder", decide_comparison_of_step)],
    }
}

fn name_vscale(vscale: Op<'_>, name: NameSink<'_>) {
    name(vscale.result(0), "vscale");
}

/// A comparison with a bound beyond the last step has the same answer in every lane.
fn decide_comparison_of_step(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    use arith::IntPredicate::*;
    let steps = Some(rewriter.op(op).result(0)).filter(|steps| !shape::is_scalable(steps.ty()))?;
    let last = shape::sizes(steps.ty())[0] - 1;
    let (compare, answer) = steps.users().find_map(|user| {
        let compare = user.cast::<arith::CmpI>().filter(|compare| compare.lhs() == steps)?;
        let bound = compare.rhs().constant()?.as_splat()?.as_i64()?;
        let is_decided = match compare.predicate() {
            Ult | Uge | Eq | Ne => last < bound,
            Ule | Ugt => last <= bound,
            _ => false,
        };
        let answer = Attr::bool(compare.predicate().accepts(std::cmp::Ordering::Less));
        is_decided.then(|| (compare.id(), Attr::splat(compare.result().ty(), answer)))
    })?;
    arith::Constant::builder(rewriter).value(answer).replace(compare);
    Some(())
}
