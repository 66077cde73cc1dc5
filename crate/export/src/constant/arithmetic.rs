//! Folding arithmetic, comparisons and conversions of scalars. `undef` becomes whichever value suits, as in LLVM.

use std::cmp::Ordering;

use passlab_ir::{Float, Int, Type};

use super::{Constant, Kind};

fn poison(ty: Type) -> Option<Constant> {
    Some(Constant::new(ty, Kind::Poison))
}

/// `None` if the result needs an instruction or an expression.
pub fn binary(name: &str, left: &Constant, right: &Constant) -> Option<Constant> {
    match (&left.kind, &right.kind) {
        (Kind::Poison, _) | (_, Kind::Poison) => poison(left.ty),
        (Kind::Int(a), Kind::Int(b)) => integers(name, a, b).map(Constant::int).or(poison(left.ty)),
        (&Kind::Float(a), &Kind::Float(b)) => Some(Constant::float(match name {
            "fadd" => a.plus(b),
            "fsub" => a.minus(b),
            "fmul" => a.times(b),
            "fdiv" => a.divided_by(b),
            _ => a.remainder(b),
        })),
        _ if is_identity(name, right) => Some(left.clone()),
        _ if ["add", "mul", "and", "or", "xor"].contains(&name) && is_identity(name, left) => Some(right.clone()),
        (Kind::Undef, _) | (_, Kind::Undef) => with_undef(name, left, right),
        _ if ["mul", "and"].contains(&name) && (left.is_zero() || right.is_zero()) => Some(Constant::zero(left.ty)),
        _ => None,
    }
}

fn is_identity(name: &str, operand: &Constant) -> bool {
    operand.as_int().is_some_and(|value| match name {
        "mul" | "udiv" | "sdiv" => value.is_one(),
        "and" => value.is_all_ones(),
        "urem" | "srem" => false,
        _ => value.is_zero(),
    })
}

/// `None` for poison.
fn integers(name: &str, a: &Int, b: &Int) -> Option<Int> {
    Some(match name {
        "add" => a.wrapping_add(b),
        "sub" => a.wrapping_sub(b),
        "mul" => a.wrapping_mul(b),
        "and" => a.and(b),
        "or" => a.or(b),
        "xor" => a.xor(b),
        "udiv" => a.div_unsigned(b)?,
        "urem" => a.rem_unsigned(b)?,
        "sdiv" | "srem" if a.is_signed_min() && b.is_all_ones() => return None,
        "sdiv" => a.div_signed(b)?,
        "srem" => a.rem_signed(b)?,
        "shl" => a.shl(b.as_shift_amount()?),
        "lshr" => a.lshr(b.as_shift_amount()?),
        _ => a.ashr(b.as_shift_amount()?),
    })
}

fn with_undef(name: &str, left: &Constant, right: &Constant) -> Option<Constant> {
    let ty = left.ty;
    let are_both = left.kind == right.kind;
    let is_odd = [left, right].iter().any(|side| side.as_int().is_some_and(|value| value.trailing_zeros() == 0));
    Some(match name {
        "xor" if are_both => Constant::zero(ty),
        "udiv" | "sdiv" | "urem" | "srem" if right.is_undefined() || right.is_zero() => return poison(ty),
        "shl" | "lshr" | "ashr" if right.is_undefined() => return poison(ty),
        _ if are_both || ["add", "sub", "xor"].contains(&name) || (name == "mul" && is_odd) => {
            Constant::new(ty, Kind::Undef)
        }
        "or" => Constant::int(Int::all_ones(ty.width()?)),
        _ if name.starts_with('f') => Constant::float(Float::nan(ty.float_kind()?)),
        _ => Constant::zero(ty),
    })
}

pub fn negate(operand: &Constant) -> Option<Constant> {
    match operand.kind {
        Kind::Float(value) => Some(Constant::float(value.negated())),
        _ => operand.is_undefined().then(|| operand.clone()),
    }
}

pub fn compare(predicate: &str, left: &Constant, right: &Constant) -> Option<Constant> {
    let is_float = left.ty.is_float();
    let is_equality = !is_float && ["eq", "ne"].contains(&predicate);
    let is_present = |side: &Constant| matches!(side.kind, Kind::Symbol { may_be_null: false, .. });
    let order = match (&left.kind, &right.kind) {
        _ if ["true", "false"].contains(&predicate) => return Some(Constant::int(Int::from_bool(predicate == "true"))),
        (Kind::Poison, _) | (_, Kind::Poison) => return poison(Type::I1),
        (Kind::Undef, _) | (_, Kind::Undef) if !is_float && (is_equality || left == right) => {
            return Some(Constant::new(Type::I1, Kind::Undef));
        }
        (Kind::Undef, _) | (_, Kind::Undef) => (!is_float).then_some(Ordering::Equal),
        (Kind::Int(a), Kind::Int(b)) => {
            Some(if predicate.starts_with('s') { a.cmp_signed(b) } else { a.cmp_unsigned(b) })
        }
        (Kind::Float(a), Kind::Float(b)) => a.compare(*b),
        _ if !is_float && left == right => Some(Ordering::Equal),
        _ if predicate.starts_with('s') => return None,
        (_, Kind::Zero) if is_present(left) => Some(Ordering::Greater),
        (Kind::Zero, _) if is_present(right) => Some(Ordering::Less),
        _ => return None,
    };
    let holds = match (order, &predicate[predicate.len() - 2..]) {
        (None, _) => predicate.starts_with('u'),
        (Some(order), "eq") => order.is_eq(),
        (Some(order), "ne") => order.is_ne(),
        (Some(order), "lt") => order.is_lt(),
        (Some(order), "le") => order.is_le(),
        (Some(order), "gt") => order.is_gt(),
        (Some(order), "ge") => order.is_ge(),
        _ => predicate == "ord",
    };
    Some(Constant::int(Int::from_bool(holds)))
}

pub fn convert(name: &str, source: &Constant, ty: Type) -> Option<Constant> {
    match &source.kind {
        Kind::Undef if ["zext", "sext", "uitofp", "sitofp"].contains(&name) => Some(Constant::zero(ty)),
        Kind::Undef | Kind::Poison => Some(Constant::new(ty, source.kind.clone())),
        _ if source.is_zero() && name != "addrspacecast" => Some(Constant::zero(ty)),
        Kind::Int(value) => match name {
            "sext" => Some(Constant::int(value.resize_signed(ty.width()?))),
            "zext" | "trunc" => Some(Constant::int(value.resize_unsigned(ty.width()?))),
            "sitofp" | "uitofp" => Some(Constant::float(Float::from_int(ty.float_kind()?, value, name == "sitofp"))),
            "bitcast" => Some(Constant::float(Float::from_bits(ty.float_kind()?, value.to_u128()?))),
            _ => None,
        },
        Kind::Float(value) => match name {
            "fpext" | "fptrunc" => Some(Constant::float(value.convert(ty.float_kind()?).0)),
            "fptosi" | "fptoui" => value.to_int(ty.width()?, name == "fptosi").map(Constant::int).or(poison(ty)),
            _ if ty.is_integer() => Some(Constant::int(value.to_bit_pattern())),
            _ => Some(Constant::float(Float::from_bits(ty.float_kind()?, value.bits()))),
        },
        _ => None,
    }
}
