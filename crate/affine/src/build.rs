//! The operators of affine expressions, with the local simplifications that they apply while building.
//!
//! A rule whose constants would overflow does not fire.

use std::ops::{Add, Mul, Neg, Sub};

use crate::expr::{AffineExpr, BinaryOp, ExprKind, Variable};

impl AffineExpr {
    /// Builds `lhs op rhs`, simplified.
    pub fn binary(op: BinaryOp, lhs: Self, rhs: Self) -> Self {
        let simplified = match (op, lhs.as_constant(), rhs.as_constant()) {
            (BinaryOp::Mul, Some(lhs), Some(rhs)) => product_of(lhs, rhs).map(Self::constant),
            (_, Some(lhs), Some(rhs)) => op.evaluate(lhs, rhs).map(Self::constant),
            (BinaryOp::Add, ..) => simplify_sum(&lhs, &rhs),
            (BinaryOp::Mul, ..) => simplify_product(&lhs, &rhs),
            (_, _, None | Some(0)) => None,
            (BinaryOp::Mod, _, Some(modulus)) => simplify_remainder(&lhs, modulus),
            (_, _, Some(divisor)) => simplify_quotient(op, &lhs, divisor),
        };
        simplified.unwrap_or_else(|| {
            let commutes = matches!(op, BinaryOp::Add | BinaryOp::Mul);
            if commutes && out_of_order(&lhs, &rhs) { Self::node(op, rhs, lhs) } else { Self::node(op, lhs, rhs) }
        })
    }

    pub fn floor_div(self, divisor: impl Into<Self>) -> Self {
        Self::binary(BinaryOp::FloorDiv, self, divisor.into())
    }

    pub fn ceil_div(self, divisor: impl Into<Self>) -> Self {
        Self::binary(BinaryOp::CeilDiv, self, divisor.into())
    }

    pub fn modulo(self, modulus: impl Into<Self>) -> Self {
        Self::binary(BinaryOp::Mod, self, modulus.into())
    }
}

impl<Rhs: Into<Self>> Add<Rhs> for AffineExpr {
    type Output = Self;

    fn add(self, rhs: Rhs) -> Self {
        Self::binary(BinaryOp::Add, self, rhs.into())
    }
}

impl<Rhs: Into<Self>> Mul<Rhs> for AffineExpr {
    type Output = Self;

    fn mul(self, rhs: Rhs) -> Self {
        Self::binary(BinaryOp::Mul, self, rhs.into())
    }
}

impl<Rhs: Into<Self>> Sub<Rhs> for AffineExpr {
    type Output = Self;

    fn sub(self, rhs: Rhs) -> Self {
        Self::binary(BinaryOp::Add, self, -rhs.into())
    }
}

impl Neg for AffineExpr {
    type Output = Self;

    fn neg(self) -> Self {
        self * -1
    }
}

/// Two bare variables are ordered by position, dimensions first.
fn out_of_order(lhs: &AffineExpr, rhs: &AffineExpr) -> bool {
    let rank = |variable| match variable {
        Variable::Dim(position) => (0, position),
        Variable::Symbol(position) => (1, position),
    };
    lhs.as_variable().zip(rhs.as_variable()).is_some_and(|(lhs, rhs)| rank(lhs) > rank(rhs))
}

fn simplify_sum(lhs: &AffineExpr, rhs: &AffineExpr) -> Option<AffineExpr> {
    if lhs.as_constant().is_some() || (lhs.is_symbolic_or_constant() && !rhs.is_symbolic_or_constant()) {
        return Some(rhs.clone() + lhs.clone());
    }
    let offset = lhs.as_binary_with_constant(BinaryOp::Add);
    if let Some(constant) = rhs.as_constant() {
        if constant == 0 {
            return Some(lhs.clone());
        }
        let (base, offset) = offset?;
        return Some(base.clone() + offset.checked_add(constant)?);
    }
    let [(left, left_scale), (right, right_scale)] =
        [lhs, rhs].map(|term| term.as_binary_with_constant(BinaryOp::Mul).unwrap_or((term, 1)));
    if left == right {
        return Some(left.clone() * left_scale.checked_add(right_scale)?);
    }
    if let Some((base, offset)) = offset {
        return Some(base.clone() + rhs.clone() + offset);
    }
    sum_as_remainder(lhs, rhs)
}

/// `e - (e floordiv q) * q` is `e mod q`.
fn sum_as_remainder(lhs: &AffineExpr, rhs: &AffineExpr) -> Option<AffineExpr> {
    let (scaled, scale) = rhs.as_binary(BinaryOp::Mul)?;
    if let Some((quotient, factor)) = scaled.as_binary(BinaryOp::Mul) {
        let matches = scale.as_constant() == Some(-1) && quotient.as_binary(BinaryOp::FloorDiv) == Some((lhs, factor));
        return matches.then(|| lhs.clone().modulo(factor.clone()));
    }
    let (dividend, divisor) = scaled.as_binary(BinaryOp::FloorDiv)?;
    if let Some(divisor) = divisor.as_constant()
        && divisor > 0
        && dividend == lhs
        && scale.as_constant() == Some(-divisor)
    {
        return Some(lhs.clone().modulo(divisor));
    }
    let (rest, last) = lhs.as_binary(BinaryOp::Add)?;
    Some(rest.clone() + simplify_sum(last, rhs)?)
}

/// Negation alone wraps around, since a negative term prints as a subtraction and must read back.
fn product_of(lhs: i64, rhs: i64) -> Option<i64> {
    if lhs == -1 || rhs == -1 { Some(lhs.wrapping_mul(rhs)) } else { lhs.checked_mul(rhs) }
}

fn simplify_product(lhs: &AffineExpr, rhs: &AffineExpr) -> Option<AffineExpr> {
    if !lhs.is_symbolic_or_constant() && !rhs.is_symbolic_or_constant() {
        return None;
    }
    if !rhs.is_symbolic_or_constant() || lhs.as_constant().is_some() {
        return Some(rhs.clone() * lhs.clone());
    }
    match (lhs.as_binary_with_constant(BinaryOp::Mul), rhs.as_constant()) {
        (_, Some(1)) => Some(lhs.clone()),
        (_, Some(0)) => Some(rhs.clone()),
        (Some((base, scale)), Some(factor)) => Some(base.clone() * product_of(scale, factor)?),
        (Some((base, scale)), None) => Some(base.clone() * rhs.clone() * scale),
        (None, _) => None,
    }
}

fn simplify_quotient(op: BinaryOp, dividend: &AffineExpr, divisor: i64) -> Option<AffineExpr> {
    match dividend.kind() {
        _ if divisor == 1 => Some(dividend.clone()),
        ExprKind::Binary(BinaryOp::Mul, base, scale) if scale.is_multiple_of(divisor) => {
            Some(base.clone() * scale.as_constant()?.checked_div(divisor)?)
        }
        ExprKind::Binary(BinaryOp::Add, lhs, rhs)
            if op == BinaryOp::FloorDiv && (lhs.is_multiple_of(divisor) || rhs.is_multiple_of(divisor)) =>
        {
            Some(lhs.clone().floor_div(divisor) + rhs.clone().floor_div(divisor))
        }
        _ => None,
    }
}

fn simplify_remainder(dividend: &AffineExpr, modulus: i64) -> Option<AffineExpr> {
    let rest = match dividend.kind() {
        _ if modulus < 1 => return None,
        _ if dividend.is_multiple_of(modulus) => return Some(AffineExpr::constant(0)),
        ExprKind::Binary(BinaryOp::Add, lhs, rhs) if lhs.is_multiple_of(modulus) => rhs,
        ExprKind::Binary(BinaryOp::Add, lhs, rhs) if rhs.is_multiple_of(modulus) => lhs,
        ExprKind::Binary(BinaryOp::Mod, lhs, inner) if inner.as_constant()? >= 1 && inner.is_multiple_of(modulus) => {
            lhs
        }
        _ => return None,
    };
    Some(rest.clone().modulo(modulus))
}
