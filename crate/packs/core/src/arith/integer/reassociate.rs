//! Patterns that merge the constants of two nested additions, subtractions or multiplications.
//!
//! The merged op keeps an overflow flag only if both ops have it and the merged constant does not itself wrap.

use passlab_ir::{Attr, Departure, Int, Op, OpDef, OpId, OrDecline, Pattern, Rewriter, Value, View};

use crate::arith::build::fuse_locations;
use crate::arith::{AddI, MulI, Overflow, SubI, constant};
use crate::elementwise::is_affordable;

/// An op with one constant operand `c`, and any other operand `x`.
#[derive(Clone, Copy)]
enum Form {
    XPlusC,
    XMinusC,
    CMinusX,
    XTimesC,
}

use Form::*;

static MERGED_CONSTANTS_WRAP: Departure = Departure {
    name: "merged-constants-wrap",
    reference: "mlir-opt keeps an overflow flag although the merged constant wraps, which gives poison",
};

impl Form {
    /// The kind of op, and which of its operands is the constant.
    fn layout(self) -> (&'static OpDef, usize) {
        match self {
            XPlusC => (&AddI, 1),
            XMinusC => (&SubI, 1),
            CMinusX => (&SubI, 0),
            XTimesC => (&MulI, 1),
        }
    }

    #[inline]
    fn definition_of(self, value: Value<'_>) -> Option<Op<'_>> {
        Some(match self {
            XPlusC => value.defined_by::<AddI>()?.op,
            XMinusC | CMinusX => value.defined_by::<SubI>()?.op,
            XTimesC => value.defined_by::<MulI>()?.op,
        })
    }

    #[inline]
    fn read(self, op: Op<'_>) -> Option<(Value<'_>, &'static Int)> {
        let (def, side) = self.layout();
        let constant =
            op.is(def).then(|| op.operand(side).constant()?.as_int().or_decline("the constant is no scalar"))??;
        Some((op.operand(1 - side), constant))
    }
}

/// A merged constant, and the flags under which it is exact.
type Merged = (Int, Overflow);

fn flags(signed: bool, unsigned: bool) -> Overflow {
    let pick = |holds, flag| if holds { flag } else { Overflow::NONE };
    pick(signed, Overflow::NSW).union(pick(unsigned, Overflow::NUW))
}

fn sum(a: &Int, b: &Int) -> Merged {
    (a.wrapping_add(b), flags(a.checked_add_signed(b).is_some(), a.checked_add_unsigned(b).is_some()))
}

fn difference(a: &Int, b: &Int) -> Merged {
    (a.wrapping_sub(b), flags(a.checked_sub_signed(b).is_some(), a.checked_sub_unsigned(b).is_some()))
}

fn reversed_difference(a: &Int, b: &Int) -> Merged {
    difference(b, a)
}

fn product(a: &Int, b: &Int) -> Merged {
    (a.wrapping_mul(b), flags(a.checked_mul_signed(b).is_some(), a.checked_mul_unsigned(b).is_some()))
}

/// `outer(inner(x, a), b)` is `merged(x, combine(a, b))`.
fn merge(
    rewriter: &mut Rewriter<'_>,
    op: OpId,
    [outer, inner, merged]: [Form; 3],
    combine: fn(&Int, &Int) -> Merged,
) -> Option<()> {
    let (middle, b) = outer.read(rewriter.op(op))?;
    let inner_op = inner.definition_of(middle)?;
    let (x, a) = inner.read(inner_op).filter(|&(x, _)| x != middle && is_affordable(x.ty(), 1))?;
    let (c, exact) = combine(a, b);
    let promised = flags_of(rewriter.op(op)).intersection(flags_of(inner_op));
    let overflow = promised.intersection(exact);
    if overflow != promised {
        rewriter.op(op).depart(&MERGED_CONSTANTS_WRAP);
    }
    // mlir-opt adds the location of the leftmost constant, not that of the inner op.
    let leftmost = if outer.layout().1 == 0 { rewriter.op(op).operand(0) } else { inner_op.operand(inner.layout().1) };
    let (x, ty, leftmost) = (x.id(), x.ty(), leftmost.id());
    fuse_locations(rewriter, &[leftmost]);
    let (def, side) = merged.layout();
    let mut operands = [x; 2];
    operands[side] = constant(rewriter, Attr::int(ty, &c));
    rewriter.build(def).operands(&operands).attr("overflowFlags", Attr::from(overflow)).replace(op);
    Some(())
}

/// Additions, subtractions and multiplications all keep their flags in the same place.
fn flags_of(op: Op<'_>) -> Overflow {
    AddI::wrap(op).overflow()
}

macro_rules! merges {
    ($($name:ident $text:literal: $outer:ident of $inner:ident => $merged:ident by $combine:ident;)*) => {$(
        pub(super) const $name: Pattern =
            Pattern::new($text, |rewriter, op| merge(rewriter, op, [$outer, $inner, $merged], $combine)).with_benefit(2);
    )*};
}

merges! {
    SUM_PLUS_C "AddIAddConstant": XPlusC of XPlusC => XPlusC by sum;
    DIFFERENCE_PLUS_C "AddISubConstantRHS": XPlusC of XMinusC => XPlusC by reversed_difference;
    NEGATION_PLUS_C "AddISubConstantLHS": XPlusC of CMinusX => CMinusX by sum;
    SUM_MINUS_C "SubIRHSAddConstant": XMinusC of XPlusC => XPlusC by difference;
    C_MINUS_SUM "SubILHSAddConstant": CMinusX of XPlusC => CMinusX by reversed_difference;
    DIFFERENCE_MINUS_C "SubIRHSSubConstantRHS": XMinusC of XMinusC => XMinusC by sum;
    NEGATION_MINUS_C "SubIRHSSubConstantLHS": XMinusC of CMinusX => CMinusX by difference;
    C_MINUS_DIFFERENCE "SubILHSSubConstantRHS": CMinusX of XMinusC => CMinusX by sum;
    C_MINUS_NEGATION "SubILHSSubConstantLHS": CMinusX of CMinusX => XPlusC by reversed_difference;
    PRODUCT_TIMES_C "MulIMulIConstant": XTimesC of XTimesC => XTimesC by product;
}
