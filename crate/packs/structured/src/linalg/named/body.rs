//! The bodies that the syntax of named ops leaves out.

use passlab_ir::{Attr, Body, Float, FloatKind, OpDef, Position, RegionId, Rewriter, Type, Types, ValueId};

use crate::complex;
use crate::linalg::structured::scalar_of;
use crate::linalg::{ElementwiseKind as Kind, Index, TypeFn, Yield};
use passlab_core::arith;
use passlab_core::math;

/// How an element of the output follows from those of the operands.
#[derive(Clone, Copy)]
pub enum Formula {
    /// The input, converted.
    Copy,
    /// The input, which has the output's type.
    Forward,
    Apply(Kind),
    /// `out + a * b`.
    MultiplyAdd,
    /// `out + (a - a_zero) * (b - b_zero)`.
    Quantized,
    /// Combines `out` with the input. The second operand only gives the window's shape.
    Pool(Kind),
    /// A number between the first two operands, from a seed and the element's position.
    Random,
}

impl Formula {
    pub fn inputs(self) -> usize {
        match self {
            Self::Copy | Self::Forward => 1,
            Self::Apply(kind) => kind.arity(),
            Self::MultiplyAdd | Self::Pool(_) => 2,
            Self::Random => 3,
            Self::Quantized => 4,
        }
    }
}

type Built = Result<ValueId, String>;

/// A region for operands of these types, of which there must be as many as the formula takes.
pub fn implied_body(body: &mut Body, formula: Formula, operands: &[Type], cast: TypeFn) -> Result<RegionId, String> {
    let region = body.create_region();
    let types = operands.iter().copied().map(scalar_of).collect::<Types>();
    let mut rewriter = Rewriter::new(body);
    let block = rewriter.create_block(region, None, &types);
    let arguments = rewriter.go_to(Position::End(block)).block(block).arguments().ids();
    let is_unsigned =
        cast == TypeFn::Unsigned || matches!(formula, Formula::Pool(Kind::MaxUnsigned | Kind::MinUnsigned));
    let mut scalars = Scalars { rewriter, output: types[types.len() - 1], is_unsigned };
    let element = scalars.evaluate(formula, &arguments)?;
    Yield::builder(&mut scalars.rewriter).values(&[element]).create();
    Ok(region)
}

struct Scalars<'a> {
    rewriter: Rewriter<'a>,
    output: Type,
    is_unsigned: bool,
}

impl Scalars<'_> {
    fn evaluate(&mut self, formula: Formula, arguments: &[ValueId]) -> Built {
        let first = arguments[0];
        let out = arguments[arguments.len() - 1];
        match formula {
            Formula::Forward => Ok(first),
            Formula::Copy => Ok(self.convert(first, self.output)),
            Formula::Apply(Kind::Select) => Ok(arith::select(&mut self.rewriter, first, arguments[1], arguments[2])),
            Formula::Apply(kind) if kind.arity() == 1 => self.unary(kind, first),
            Formula::Apply(kind) => self.binary(kind, first, arguments[1]),
            Formula::Pool(kind) => {
                let element = self.convert(first, self.output);
                self.binary(kind, out, element)
            }
            Formula::MultiplyAdd | Formula::Quantized => {
                let zero = |index: usize| (arguments.len() == 5).then(|| arguments[index]);
                let lhs = self.factor(first, zero(2))?;
                let rhs = self.factor(arguments[1], zero(3))?;
                let product = self.binary(Kind::Mul, lhs, rhs)?;
                self.binary(Kind::Add, out, product)
            }
            Formula::Random => self.random(first, arguments[1], arguments[2]),
        }
    }

    fn factor(&mut self, value: ValueId, zero: Option<ValueId>) -> Built {
        let value = self.convert(value, self.output);
        let zero = zero.map(|zero| self.convert(zero, self.output));
        zero.map_or(Ok(value), |zero| self.binary(Kind::Sub, value, zero))
    }

    /// The value as a `to`. Where no op converts it, it stays, and the verifier reports the mismatch.
    fn convert(&mut self, value: ValueId, to: Type) -> ValueId {
        let from = self.rewriter.value(value).ty();
        if let Some(part) = to.complex_part().filter(|_| from != to) {
            return self.convert_to_complex(value, to, part);
        }
        let pick = |signed, unsigned| if self.is_unsigned { unsigned } else { signed };
        let def: &OpDef = match (from.is_float(), to.is_float()) {
            _ if from.is_index() && to.is_integer() => &arith::IndexCast,
            _ if from.width().is_none() || to.width().is_none() => return value,
            (true, false) => pick(&arith::FPToSI, &arith::FPToUI),
            (false, true) => pick(&arith::SIToFP, &arith::UIToFP),
            _ if from.width() == to.width() => return value,
            (true, true) if from.width() < to.width() => &arith::ExtF,
            (true, true) => &arith::TruncF,
            (false, false) if from.width() < to.width() => pick(&arith::ExtSI, &arith::ExtUI),
            (false, false) => &arith::TruncI,
        };
        arith::convert(&mut self.rewriter, def, value, to)
    }

    fn convert_to_complex(&mut self, value: ValueId, to: Type, part: Type) -> ValueId {
        let Some(kind) = part.float_kind() else { return value };
        let parts = match self.rewriter.value(value).ty().complex_part() {
            Some(own) => [&complex::Re, &complex::Im].map(|def| arith::convert(&mut self.rewriter, def, value, own)),
            None => [self.convert(value, part), arith::constant(&mut self.rewriter, Attr::float(Float::zero(kind)))],
        };
        let [real, imaginary] = parts.map(|value| self.convert(value, part));
        complex::Create::builder(&mut self.rewriter).real(real).imaginary(imaginary).complex(to).create_value()
    }

    fn unary(&mut self, kind: Kind, value: ValueId) -> Built {
        let float = self.rewriter.value(value).ty().float_kind().ok_or("unsupported non numeric type")?;
        let def = match kind {
            Kind::Square => return self.binary(Kind::Mul, value, value),
            Kind::Reciprocal => {
                let one = arith::constant(&mut self.rewriter, Attr::float(Float::from_f64(float, 1.0)));
                return self.binary(Kind::Div, one, value);
            }
            Kind::Exp => &math::Exp,
            Kind::Log => &math::Log,
            Kind::Abs => &math::AbsF,
            Kind::Ceil => &math::Ceil,
            Kind::Floor => &math::Floor,
            Kind::Round => &math::Round,
            Kind::Sqrt => &math::Sqrt,
            Kind::Rsqrt => &math::Rsqrt,
            Kind::Tanh => &math::Tanh,
            Kind::Erf => &math::Erf,
            _ => &arith::NegF,
        };
        Ok(self.rewriter.build(def).operand(value).value())
    }

    fn binary(&mut self, kind: Kind, lhs: ValueId, rhs: ValueId) -> Built {
        let [left, right] = [lhs, rhs].map(|value| self.rewriter.value(value).ty());
        let both = |is: fn(Type) -> bool| is(left) && is(right);
        let is_complex = both(|ty| ty.complex_part().is_some());
        let is_float = both(Type::is_float);
        if !is_complex && !is_float && !both(Type::is_integer) {
            let wanted = "expects allComplex, allFloatingPoint, or allInteger";
            return Err(format!("Cannot build binary Linalg operation: {wanted}, got '{left}' and '{right}'"));
        }
        let is_bool = both(|ty| ty.width() == Some(1));
        let pick = |complex, float, integer| {
            if is_complex {
                complex
            } else if is_float {
                float
            } else {
                integer
            }
        };
        let unsigned = |word, def| match is_complex || is_float || is_bool {
            true => Err(format!("unsupported operation: unsigned {word} not on uint")),
            false => Ok(def),
        };
        let def: &OpDef = match kind {
            Kind::Sub if is_bool => return Err("unsupported operation: sub with bools".into()),
            Kind::Div if is_bool => return Err("unsupported operation: div with bools".into()),
            Kind::Add => pick(&complex::Add, &arith::AddF, if is_bool { &arith::OrI } else { &arith::AddI }),
            Kind::Sub => pick(&complex::Sub, &arith::SubF, &arith::SubI),
            Kind::Mul => pick(&complex::Mul, &arith::MulF, if is_bool { &arith::AndI } else { &arith::MulI }),
            Kind::Div => pick(&complex::Div, &arith::DivF, &arith::DivSI),
            Kind::MaxSigned => pick(&arith::MaxSI, &arith::MaximumF, &arith::MaxSI),
            Kind::MinSigned => pick(&arith::MinSI, &arith::MinimumF, &arith::MinSI),
            Kind::DivUnsigned => unsigned("div", &arith::DivUI)?,
            Kind::MaxUnsigned => unsigned("max", &arith::MaxUI)?,
            Kind::MinUnsigned => unsigned("min", &arith::MinUI)?,
            _ => &math::PowF,
        };
        Ok(self.rewriter.build(def).operands(&[lhs, rhs]).result(left).value())
    }

    fn number(&mut self, value: i64, ty: Type) -> ValueId {
        let constant = arith::int_constant(&mut self.rewriter, Type::I64, value);
        self.convert(constant, ty)
    }

    /// Two steps of a linear congruential generator, one for each coordinate, scaled from 32 bits to `min..max`.
    fn random(&mut self, min: ValueId, max: ValueId, seed: ValueId) -> Built {
        let half = self.number(i32::MAX.into(), Type::F64);
        let [column, row] = [1, 0].map(|dim| {
            let index = Index::builder(&mut self.rewriter).dim(dim).create_value();
            self.convert(index, Type::I32)
        });
        let mut state = seed;
        for coordinate in [row, column] {
            state = self.binary(Kind::Add, coordinate, state)?;
            for (kind, constant) in [(Kind::Mul, 1_103_515_245), (Kind::Add, 12_345)] {
                let constant = self.number(constant, Type::I32);
                state = self.binary(kind, state, constant)?;
            }
        }
        let state = self.convert(state, Type::F64);
        let offset = self.binary(Kind::Add, half, state)?;
        let span = self.binary(Kind::Sub, max, min)?;
        let unit = arith::constant(&mut self.rewriter, Attr::float(Float::from_f64(FloatKind::F64, 2.328_306_4e-10)));
        let scale = self.binary(Kind::Mul, span, unit)?;
        let scaled = self.binary(Kind::Mul, offset, scale)?;
        let sample = self.binary(Kind::Add, scaled, min)?;
        Ok(self.convert(sample, self.output))
    }
}
