//! Simplification of whole expressions: like terms are gathered, common factors cancelled, and terms sorted.

use crate::flatten::Flattener;
use crate::{AffineExpr, AffineMap, BinaryOp, ExprKind, LinearForm, Variable};

impl AffineMap {
    pub fn simplified(&self) -> Self {
        self.map_results(|result| result.simplified(self.dims, self.symbols))
    }
}

impl AffineExpr {
    /// The simplest known form of an expression over `dims` dimensions and `symbols` symbols.
    pub fn simplified(&self, dims: u32, symbols: u32) -> Self {
        if !matches!(self.kind(), ExprKind::Binary(..)) {
            return self.clone();
        }
        let expr = if self.is_pure_affine() { self.clone() } else { cancel_symbols(self, dims, symbols) };
        let mut flattener = Flattener::new(dims, symbols);
        let Some(form) = flattener.flatten(&expr) else { return expr };
        let mut simple = flattener.expression(&form);
        if !expr.is_pure_affine() && simple != expr {
            simple = semi_affine_sum(&flattener, &form, dims.max(symbols));
        }
        // Flattening a remainder repeats its dividend, so nested ones can double at each level.
        if simple.outgrows(&expr) { expr } else { simple }
    }
}

/// Sums the terms grouped by the position of their first variable: dimensions, then products of a dimension and a
/// symbol, then symbols. Terms of any other shape come last.
fn semi_affine_sum(flattener: &Flattener, form: &LinearForm, positions: u32) -> AffineExpr {
    let mut terms = form.terms().to_vec();
    terms.sort_by_cached_key(|&(unknown, _)| {
        let meaning = flattener.meaning(unknown);
        let order = unknown as i64;
        let (first, second) = match meaning.kind() {
            ExprKind::Binary(_, lhs, rhs) => (lhs.as_variable(), rhs.kind()),
            _ if flattener.is_local(unknown) => return (u32::MAX, order),
            ExprKind::Variable(Variable::Dim(position)) => return (position, i64::MIN),
            _ => (meaning.as_variable(), ExprKind::Constant(1)),
        };
        match (first, second) {
            (None, _) | (_, ExprKind::Binary(..)) => (u32::MAX, order),
            (Some(Variable::Dim(position)), ExprKind::Constant(_)) => (position, -1 - order),
            (Some(Variable::Dim(position)), ExprKind::Variable(Variable::Symbol(other) | Variable::Dim(other))) => {
                (position, other.into())
            }
            (Some(Variable::Symbol(position)), _) => (position, i64::from(positions) + order),
        }
    });
    flattener.sum(&terms, form.constant)
}

/// Carries out the divisions by a symbol that are exact.
fn cancel_symbols(expr: &AffineExpr, dims: u32, symbols: u32) -> AffineExpr {
    let ExprKind::Binary(op, lhs, rhs) = expr.kind() else { return expr.clone() };
    let lhs = cancel_symbols(lhs, dims, symbols);
    let rhs = cancel_symbols(rhs, dims, symbols);
    let quotient = || exact_quotient(&lhs, rhs.as_symbol()?, Some(op));
    let cancelled = match op {
        BinaryOp::Add | BinaryOp::Mul => None,
        BinaryOp::Mod => (quotient().is_some() || is_rounded_down(&lhs, &rhs, dims, symbols)).then(|| 0.into()),
        BinaryOp::FloorDiv | BinaryOp::CeilDiv => quotient(),
    };
    cancelled.unwrap_or_else(|| AffineExpr::binary(op, lhs, rhs))
}

/// `expr` divided by a symbol that is a factor of it. Two divisions of the same `rounding` can change places,
/// but only where nothing but exact summands stands between them.
fn exact_quotient(expr: &AffineExpr, symbol: u32, rounding: Option<BinaryOp>) -> Option<AffineExpr> {
    let exact = |part| exact_quotient(part, symbol, None);
    match expr.kind() {
        ExprKind::Constant(0) => Some(0.into()),
        ExprKind::Variable(variable) if variable == Variable::Symbol(symbol) => Some(1.into()),
        ExprKind::Binary(BinaryOp::Add, lhs, rhs) => match exact(lhs) {
            Some(quotient) => Some(quotient + exact_quotient(rhs, symbol, rounding)?),
            None => Some(exact_quotient(lhs, symbol, Some(rounding?))? + exact(rhs)?),
        },
        ExprKind::Binary(BinaryOp::Mod, lhs, rhs) => Some(exact(lhs)?.modulo(exact(rhs)?)),
        ExprKind::Binary(BinaryOp::Mul, lhs, rhs) => match exact(lhs) {
            Some(quotient) => Some(quotient * rhs.clone()),
            None => Some(lhs.clone() * exact(rhs)?),
        },
        ExprKind::Binary(op, lhs, rhs) if rounding == Some(op) => {
            Some(AffineExpr::binary(op, exact_quotient(lhs, symbol, rounding)?, rhs.clone()))
        }
        _ => None,
    }
}

/// Whether `expr` is `x - x mod modulus` for some `x`.
fn is_rounded_down(expr: &AffineExpr, modulus: &AffineExpr, dims: u32, symbols: u32) -> bool {
    let mut summands = vec![expr];
    while let Some(summand) = summands.pop() {
        if let Some((lhs, rhs)) = summand.as_binary(BinaryOp::Add) {
            summands.extend([lhs, rhs]);
        } else if let Some((negated, -1)) = summand.as_binary_with_constant(BinaryOp::Mul)
            && let Some((dividend, inner_modulus)) = negated.as_binary(BinaryOp::Mod)
            && inner_modulus == modulus
            && (expr.clone() + negated.clone() - dividend.clone()).flattened(dims, symbols) == Some(0.into())
        {
            return true;
        }
    }
    false
}
