//! `convert-complex-to-standard`: arithmetic on complex numbers as `arith` and `math` on their parts.

mod algebra;
mod exponential;
mod number;
mod roots;

use passlab_core::arith::{self, FastMath, FloatPredicate};
use passlab_core::math;
use passlab_ir::{OpDef, OpId, PropertyKind};
use passlab_pass::{Pass, PassContext, PassResult, pass};
use passlab_rewrite::conversion::{Converted, Legality};
use passlab_structured::complex::formula::{Formula, Term, Vocabulary};
use passlab_structured::complex::{self, ComplexRange};

use self::number::{Number, flag_attributes};
use crate::expansion::{EXPANDED, Expander, expand, expansion_into};

pass! {
    /// Replaces arithmetic on complex numbers by arithmetic on their parts.
    pub struct ConvertComplexToStandardPass: "convert-complex-to-standard" {
        /// How much care a division takes of overflow and infinities.
        complex_range: ComplexRange = ComplexRange::Improved,
    }
    counters: [EXPANDED],
}

static STANDARD: Vocabulary = Vocabulary {
    constant: &arith::Constant,
    add: &arith::AddF,
    sub: &arith::SubF,
    mul: &arith::MulF,
    div: &arith::DivF,
    abs: &math::AbsF,
    copy_sign: &math::CopySign,
    compare: &arith::CmpF,
    select: &arith::Select,
    and: &arith::AndI,
    or: &arith::OrI,
};

/// Gives the result from the first operand and the last, which may be the same.
type Rule = for<'f, 'r, 'a> fn(Number<'f, 'r, 'a>, Number<'f, 'r, 'a>) -> Term<'f, 'r, 'a>;

static RULES: &[(&OpDef, &str, Rule)] = &[
    (&complex::Abs, "AbsOpConversion", |z, _| z.magnitude()),
    (&complex::Add, "BinaryComplexOpConversion", |z, w| z.partwise(&arith::AddF, w).whole),
    (&complex::Angle, "AngleOpConversion", |z, _| z.angle()),
    (&complex::Atan2, "Atan2OpConversion", |z, w| z.atan2(w).whole),
    (&complex::Conj, "ConjOpConversion", |z, _| z.conjugate().whole),
    (&complex::Cos, "CosOpConversion", |z, _| z.cos().whole),
    (&complex::Div, "DivOpConversion", |z, w| z.divided_by(w).whole),
    (&complex::Equal, "ComparisonOpConversion", |z, w| z.compare(FloatPredicate::Oeq, &arith::AndI, w)),
    (&complex::Exp, "ExpOpConversion", |z, _| z.exp().whole),
    (&complex::ExpM1, "Expm1OpConversion", |z, _| z.exp_minus_one().whole),
    (&complex::Log, "LogOpConversion", |z, _| z.log().whole),
    (&complex::Log1p, "Log1pOpConversion", |z, _| z.log_of_one_more().whole),
    (&complex::Mul, "MulOpConversion", |z, w| z.times(w).whole),
    (&complex::Neg, "NegOpConversion", |z, _| z.negated().whole),
    (&complex::NotEqual, "ComparisonOpConversion", |z, w| z.compare(FloatPredicate::Une, &arith::OrI, w)),
    (&complex::Pow, "PowOpConversion", |z, w| z.power(w).whole),
    (&complex::Powi, "PowiOpConversion", |z, n| z.integer_power(n.whole).whole),
    (&complex::Rsqrt, "RsqrtOpConversion", |z, _| z.reciprocal_root().whole),
    (&complex::Sign, "SignOpConversion", |z, _| z.direction()),
    (&complex::Sin, "SinOpConversion", |z, _| z.sin().whole),
    (&complex::Sqrt, "SqrtOpConversion", |z, _| z.root().whole),
    (&complex::Sub, "BinaryComplexOpConversion", |z, w| z.partwise(&arith::SubF, w).whole),
    (&complex::Tan, "TanTanhOpConversion", |z, _| z.tan().whole),
    (&complex::Tanh, "TanTanhOpConversion", |z, _| z.tanh().whole),
];

impl Pass for ConvertComplexToStandardPass {
    fn run(&self, cx: &mut PassContext) -> PassResult {
        let range = self.complex_range;
        let mut conversion = expansion_into(&[&arith::DIALECT, &math::DIALECT]);
        for def in [&complex::Create, &complex::Im, &complex::Re] {
            conversion.target.op(def, Legality::Legal);
        }
        for &(def, name, rule) in RULES {
            conversion.add_with_state(def, name, move |expander, op| write_out(expander, op, rule, range));
        }
        expand(cx, &conversion)
    }
}

fn write_out(expander: &mut Expander<'_>, op: OpId, rule: Rule, range: ComplexRange) -> Option<Converted> {
    let kind = expander.op(op).operand(0).ty().complex_part()?.float_kind()?;
    let flags = expander.op(op).attr("fastmath").and_then(FastMath::read).unwrap_or(FastMath::NONE);
    let operands = expander.operands(op)?;
    let formula = Formula::new(expander, &STANDARD, kind, flag_attributes(flags));
    let [first, last] =
        [operands[0], *operands.last()?].map(|value| Number { whole: formula.term(value), flags, range });
    Some(rule(first, last).value.into())
}
