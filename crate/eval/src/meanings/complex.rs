//! The `complex` dialect. Sums and products are computed in the parts' own type, and all else in `f64`.

use num_complex::Complex64;
use passlab_ir::{Float, FloatKind, Op};
use passlab_structured::complex::DIALECT;

use super::scalar::liberties;
use crate::machine::Meaning::Direct;
use crate::machine::{Machine, Meaning, Ran, Stop, Val, sign_extended, width_of};

pub(super) fn attach() {
    static MEANING: Meaning = Direct(run);
    DIALECT.all_ops().for_each(|def| def.attach(&MEANING));
}

fn run<'a>(machine: &mut Machine<'a>, op: Op<'a>) -> Ran {
    let operands = machine.get_all(op.operands());
    let name = op.name().trim_start_matches("complex.");
    let from = op.operand(0).ty();
    let to = op.result(0).ty();
    machine.rounds_freely |= !liberties(op).is_empty();
    let result = match (name, from.complex_part().and_then(|part| part.float_kind())) {
        ("create", _) => Val::list(operands),
        ("re", _) => operands[0].part(0),
        ("im", _) => operands[0].part(1),
        ("bitcast", _) => machine.storage(from)?.reinterpret(&operands[0], &*machine.storage(to)?),
        (_, Some(kind)) => {
            let parts = |at: usize| Some([operands[at].part(0).float(kind)?, operands[at].part(1).float(kind)?]);
            let second = if name == "powi" { exponent(&operands[1], op) } else { parts(operands.len() - 1) };
            match parts(0).zip(second) {
                Some((lhs, rhs)) => {
                    exactly(name, lhs, rhs).map_or_else(|| approximately(machine, name, lhs, rhs), Ok)?
                }
                None => machine.poison(to)?,
            }
        }
        _ => return Err(Stop::unsupported(format_args!("passlab cannot run '{}' on '{from}'", op.name()))),
    };
    machine.give(op, result)
}

fn exponent(value: &Val, op: Op<'_>) -> Option<[Float; 2]> {
    let power = sign_extended(value.bits()?, width_of(op.operand(1).ty()).min(64));
    Some([power as f64, 0.0].map(|part| Float::from_f64(FloatKind::F64, part)))
}

fn pair(parts: [Float; 2]) -> Val {
    Val::list(parts.map(Val::of_float).into())
}

fn exactly(name: &str, [a, b]: [Float; 2], [c, d]: [Float; 2]) -> Option<Val> {
    let is_equal = [(a, c), (b, d)].iter().all(|(lhs, rhs)| lhs.compare(*rhs).is_some_and(|order| order.is_eq()));
    Some(match name {
        "add" => pair([a.plus(c), b.plus(d)]),
        "sub" => pair([a.minus(c), b.minus(d)]),
        "mul" => pair([a.times(c).minus(b.times(d)), b.times(c).plus(a.times(d))]),
        "neg" => pair([a.negated(), b.negated()]),
        "conj" => pair([a, b.negated()]),
        "eq" => Val::of_bool(is_equal),
        "neq" => Val::of_bool(!is_equal),
        _ => return None,
    })
}

fn approximately(machine: &mut Machine<'_>, name: &str, lhs: [Float; 2], rhs: [Float; 2]) -> Ran<Val> {
    let kind = lhs[0].kind();
    let [x, y] = [lhs, rhs].map(|[real, imaginary]| Complex64::new(real.to_f64(), imaginary.to_f64()));
    let real = |number: f64| Ok(Val::of_float(Float::from_f64(kind, number)));
    machine.rounds_freely = true;
    let result = match name {
        "abs" => return real(x.norm()),
        "angle" => return real(x.arg()),
        "div" => x.fdiv(y),
        "pow" | "powi" => x.powc(y),
        "atan2" => -Complex64::I * ((y + Complex64::I * x) / (x * x + y * y).sqrt()).ln(),
        "cos" => x.cos(),
        "sin" => x.sin(),
        "tan" => x.tan(),
        "tanh" => x.tanh(),
        "exp" => x.exp(),
        "expm1" => x.exp() - 1.0,
        "log" => x.ln(),
        "log1p" => (x + 1.0).ln(),
        "sqrt" => x.sqrt(),
        "rsqrt" => x.sqrt().finv(),
        "sign" if x == Complex64::ZERO => x,
        "sign" => x / x.norm(),
        _ => return Err(Stop::unsupported(format_args!("passlab cannot run 'complex.{name}'"))),
    };
    Ok(pair([result.re, result.im].map(|part| Float::from_f64(kind, part))))
}
