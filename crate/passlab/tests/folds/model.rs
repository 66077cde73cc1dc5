//! An interpreter of integer ops over unbounded integers. Each value is kept as its unsigned reading.

use std::collections::HashMap;

use num_bigint::{BigInt, Sign};
use passlab::ir::{Op, Value};

/// `None` is poison, or the result of undefined behaviour: any value may take its place.
pub type Outcome = Option<BigInt>;

fn power(exponent: u32) -> BigInt {
    BigInt::from(1) << exponent
}

pub fn wrap(value: &BigInt, width: u32) -> BigInt {
    value & (power(width) - 1)
}

pub fn signed(value: &BigInt, width: u32) -> BigInt {
    if value.bit((width - 1).into()) { value - power(width) } else { value.clone() }
}

/// Zero, the extremes, their neighbours, and the limits of a shift and of a narrower word.
pub fn boundaries(width: u32) -> Vec<BigInt> {
    let small = [0, 1, 2, 7, -1, -2, -7, width as i32 - 1, width as i32].map(BigInt::from);
    let top = power(width - 1);
    let large = [&top - 1, &top + 1, top, power(width / 2), power(width / 2) - 1];
    let mut values: Vec<_> = small.iter().chain(&large).map(|value| wrap(value, width)).collect();
    values.sort();
    values.dedup();
    values
}

/// The quotient rounded toward zero, moved one step in `direction` if the exact one lies that way.
fn quotient(a: &BigInt, b: &BigInt, direction: i32) -> Outcome {
    let truncated = a.checked_div(b)?;
    let lies_that_way = ((a - &truncated * b) * b * direction).sign() == Sign::Plus;
    Some(if lies_that_way { truncated + direction } else { truncated })
}

fn integer_power(base: &BigInt, exponent: &BigInt, width: u32) -> Outcome {
    if exponent.sign() == Sign::Minus {
        return quotient(&1.into(), &base.pow(if exponent.bit(0) { 1 } else { 2 }), 0);
    }
    Some(wrap(base, width).modpow(exponent, &power(width)))
}

fn holds(predicate: &str, unsigned: [&BigInt; 2], signed: [&BigInt; 2]) -> bool {
    let [a, b] = if predicate.starts_with('s') { signed } else { unsigned };
    match predicate.trim_start_matches(['s', 'u']) {
        "eq" => a == b,
        "ne" => a != b,
        "lt" => a < b,
        "le" => a <= b,
        "gt" => a > b,
        _ => a >= b,
    }
}

pub const PREDICATES: [&str; 10] = ["eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge"];

fn predicate_of(op: Op<'_>) -> &'static str {
    match op.attr("predicate") {
        Some(number) => PREDICATES[number.as_i64().unwrap() as usize],
        None => PREDICATES
            .into_iter()
            .find(|word| op.attr("pred").unwrap().to_string().contains(&format!(" {word}>")))
            .unwrap(),
    }
}

/// Result number `result` of an op on operands of `width` bits, before it is cut to `out` bits.
fn evaluate(op: Op<'_>, result: usize, operands: &[BigInt], width: u32, out: u32) -> Outcome {
    let a = &operands[0];
    let b = &operands[operands.len() - 1];
    let sa = &signed(a, width);
    let sb = &signed(b, width);
    let flags = op.attr("overflowFlags").map(|flags| flags.to_string()).unwrap_or_default();
    let fits_signed = |exact: &BigInt| *exact == signed(&wrap(exact, out), out);
    let checked = |as_unsigned: BigInt, as_signed: BigInt| {
        let wraps = (flags.contains("nuw") && as_unsigned != wrap(&as_unsigned, out))
            || (flags.contains("nsw") && !fits_signed(&as_signed));
        (!wraps).then_some(as_unsigned)
    };
    let places = u32::try_from(b).ok().filter(|&places| places < width);
    let part = |whole: BigInt| whole >> (width as usize * result);
    match op.name().split_once('.').unwrap().1 {
        "addi" | "add" => checked(a + b, sa + sb),
        "subi" | "sub" => checked(a - b, sa - sb),
        "muli" | "mul" => checked(a * b, sa * sb),
        "shli" | "shl" => checked(a << places?, sa << places?),
        "trunci" => checked(a.clone(), sa.clone()),
        "shrui" | "shru" => Some(a >> places?),
        "shrsi" | "shrs" => Some(sa >> places?),
        "divui" | "divu" => quotient(a, b, 0),
        "ceildivui" | "ceildivu" => quotient(a, b, 1),
        "divsi" | "divs" => quotient(sa, sb, 0).filter(fits_signed),
        "ceildivsi" | "ceildivs" => quotient(sa, sb, 1).filter(fits_signed),
        "floordivsi" | "floordivs" => quotient(sa, sb, -1).filter(fits_signed),
        "remui" | "remu" => Some(a - quotient(a, b, 0)? * b),
        "remsi" | "rems" => Some(sa - quotient(sa, sb, 0)? * sb),
        "andi" | "and" => Some(a & b),
        "ori" | "or" => Some(a | b),
        "xori" | "xor" => Some(a ^ b),
        "maxui" | "maxu" => Some(a.max(b).clone()),
        "minui" | "minu" => Some(a.min(b).clone()),
        "maxsi" | "maxs" => Some(sa.max(sb).clone()),
        "minsi" | "mins" => Some(sa.min(sb).clone()),
        "addui_extended" => Some(part(a + b)),
        "mului_extended" => Some(part(a * b)),
        "mulsi_extended" => Some(part(sa * sb)),
        "extui" | "index_castui" | "castu" => Some(a.clone()),
        "extsi" | "index_cast" | "casts" => Some(sa.clone()),
        "cmpi" | "cmp" => Some(holds(predicate_of(op), [a, b], [sa, sb]).into()),
        "absi" => Some(sa.magnitude().clone().into()),
        "ctlz" => Some((u64::from(width) - a.bits()).into()),
        "cttz" => Some(a.trailing_zeros().unwrap_or(width.into()).into()),
        "ctpop" => Some(a.magnitude().count_ones().into()),
        "ipowi" => integer_power(sa, sb, width),
        other => panic!("the model lacks {other}"),
    }
}

/// What a function returns on a target whose `index` has `index_width` bits.
pub fn interpret(ops: &[Op<'_>], arguments: &[BigInt], index_width: u32) -> Vec<Outcome> {
    let width = |value: Value<'_>| value.ty().width().unwrap_or(index_width);
    let given = ops[0].block().unwrap().arguments().zip(arguments);
    let mut values: HashMap<_, _> =
        given.map(|(value, number)| (value.id(), Some(wrap(number, width(value))))).collect();
    for &op in ops {
        let operands: Vec<Outcome> = op.operands().map(|operand| values[&operand.id()].clone()).collect();
        if op.name() == "func.return" {
            return operands;
        }
        for (index, result) in op.results().enumerate() {
            let outcome = if let Some(constant) = op.constant() {
                constant.as_int().map(|number| number.display_unsigned().to_string().parse().unwrap())
            } else if op.name() == "arith.select" {
                operands[0].as_ref().and_then(|condition| operands[if condition.bit(0) { 1 } else { 2 }].clone())
            } else {
                let defined = operands.iter().cloned().collect::<Option<Vec<_>>>();
                defined.and_then(|defined| evaluate(op, index, &defined, width(op.operand(0)), width(result)))
            };
            values.insert(result.id(), outcome.map(|exact| wrap(&exact, width(result))));
        }
    }
    unreachable!("the function returns")
}
