//! `complex` to `llvm`. A complex number is a struct of its two parts.

use crate::llvm::{self, intrinsics};
use passlab_ir::{OpId, ValueId};
use passlab_rewrite::conversion::Converted;
pub use passlab_structured::complex::ComplexRange;
use passlab_structured::complex::formula::{Formula, Term, Vocabulary};
use passlab_structured::complex::{Abs, Add, Constant, Create, Div, Im, Mul, PartsRule, Re, Sub};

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

static LLVM: Vocabulary = Vocabulary {
    constant: &llvm::Constant,
    add: &llvm::FAdd,
    sub: &llvm::FSub,
    mul: &llvm::FMul,
    div: &llvm::FDiv,
    abs: &intrinsics::FAbs,
    copy_sign: &intrinsics::CopySign,
    compare: &llvm::FCmp,
    select: &llvm::Select,
    and: &llvm::And,
    or: &llvm::Or,
};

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
    Some(Formula::new(lowering, &LLVM, kind, flags))
}

fn parts<'f, 'r, 'a>(formula: &'f Formula<'r, 'a>, number: ValueId) -> [Term<'f, 'r, 'a>; 2] {
    [0, 1].map(|index| formula.term(llvm::extract_value(&mut formula.rewriter(), number, &[index])))
}

fn magnitude(lowering: &mut Lowering<'_>, op: OpId) -> Option<Converted> {
    let number = lowering.operands(op)?[0];
    let formula = formula(lowering, op)?;
    let [a, b] = parts(&formula, number);
    Some((a * a + b * b).apply(&intrinsics::Sqrt, &[]).value.into())
}

fn binary(lowering: &mut Lowering<'_>, op: OpId, rule: PartsRule) -> Option<Converted> {
    let operands = lowering.operands(op)?;
    let ty = lowering.result_type(op)?;
    let formula = formula(lowering, op)?;
    let [a, b] = parts(&formula, operands[0]);
    let [c, d] = parts(&formula, operands[1]);
    let mut result = llvm::Poison::builder(&mut formula.rewriter()).res(ty).create_value();
    for (index, part) in (0..).zip(rule([a, b, c, d])) {
        result = llvm::insert_value(&mut formula.rewriter(), result, part.value, &[index]);
    }
    Some(result.into())
}
