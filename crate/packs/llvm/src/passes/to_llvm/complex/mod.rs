//! `complex` to `llvm`. A complex number is a struct of its two parts.

mod division;
mod term;

use crate::llvm::{self, intrinsics};
pub use division::ComplexRange;
use passlab_ir::OpId;
use passlab_rewrite::conversion::Converted;
use passlab_structured::complex::{Abs, Add, Constant, Create, Div, Im, Mul, Re, Sub};

use self::term::{Formula, Term};
use super::elementwise::{carried_attributes, has_native_floats, one_to_one};
use super::emitter::emitter;
use super::{Lowering, Table};

pub(super) static PATTERNS: Table = &[
    (&Constant, "ConstantOpLowering", |to, op| one_to_one(to, op, &llvm::Constant)),
    (&Create, "CreateOpConversion", create),
    (&Re, "ReOpConversion", |to, op| part(to, op, 0)),
    (&Im, "ImOpConversion", |to, op| part(to, op, 1)),
    (&Abs, "AbsOpConversion", magnitude),
    (&Add, "AddOpConversion", |to, op| binary(to, op, |[a, b, c, d]| [a + c, b + d])),
    (&Sub, "SubOpConversion", |to, op| binary(to, op, |[a, b, c, d]| [a - c, b - d])),
    (&Mul, "MulOpConversion", |to, op| binary(to, op, |[a, b, c, d]| [c * a - d * b, b * c + a * d])),
    (&Div, "DivOpConversion", |to, op| binary(to, op, to.types.complex_range.quotient())),
];

/// Gives the parts of a result from those of the operands, `a + bi` and `c + di`.
type Rule = for<'f, 'r, 'a> fn([Term<'f, 'r, 'a>; 4]) -> [Term<'f, 'r, 'a>; 2];

fn create(lowering: &mut Lowering<'_>, op: OpId) -> Option<Converted> {
    let parts = lowering.operands(op)?;
    let ty = lowering.result_type(op)?;
    Some(emitter(lowering).structure(ty, &parts).into())
}

fn part(lowering: &mut Lowering<'_>, op: OpId, index: i64) -> Option<Converted> {
    let number = lowering.operands(op)?[0];
    Some(emitter(lowering).extract(number, &[index]).into())
}

fn formula<'r, 'a>(lowering: &'r mut Lowering<'a>, op: OpId) -> Option<Formula<'r, 'a>> {
    let kind =
        lowering.op(op).operand(0).ty().complex_part()?.float_kind().filter(|_| has_native_floats(lowering, op))?;
    let mut flags = carried_attributes(lowering.op(op), &llvm::FAdd);
    flags.retain(|entry| &*entry.name == "fastmathFlags");
    Some(Formula::new(emitter(lowering), kind, flags))
}

fn magnitude(lowering: &mut Lowering<'_>, op: OpId) -> Option<Converted> {
    let number = lowering.operands(op)?[0];
    let formula = formula(lowering, op)?;
    let [a, b] = formula.parts(number);
    Some((a * a + b * b).apply(&intrinsics::Sqrt, &[]).value.into())
}

fn binary(lowering: &mut Lowering<'_>, op: OpId, rule: Rule) -> Option<Converted> {
    let operands = lowering.operands(op)?;
    let ty = lowering.result_type(op)?;
    let formula = formula(lowering, op)?;
    let [a, b] = formula.parts(operands[0]);
    let [c, d] = formula.parts(operands[1]);
    let mut result = formula.emit().poison(ty);
    for (index, part) in (0..).zip(rule([a, b, c, d])) {
        formula.emit().insert(&mut result, part.value, &[index]);
    }
    Some(result.into())
}
