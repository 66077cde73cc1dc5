//! Flattening: an expression as a linear form over its inputs and its non-linear parts.

use crate::expr::gcd;
use crate::{AffineExpr, BinaryOp, ExprKind, LinearForm, Variable};

/// A subexpression that is not linear, which flat forms treat as one more unknown.
pub(crate) struct Local {
    pub(crate) expr: AffineExpr,
    /// The dividend and positive divisor, if it is a floor division by a constant.
    pub(crate) quotient_of: Option<(LinearForm, i64)>,
}

/// Numbers the unknowns of its forms: dimensions, then symbols, then locals as they are met.
pub(crate) struct Flattener {
    dims: u32,
    inputs: usize,
    pub(crate) locals: Vec<Local>,
}

impl Flattener {
    pub(crate) fn new(dims: u32, symbols: u32) -> Self {
        Self { dims, inputs: dims as usize + symbols as usize, locals: Vec::new() }
    }

    /// Fails on overflow, and on a constant divisor that is not positive.
    pub(crate) fn flatten(&mut self, expr: &AffineExpr) -> Option<LinearForm> {
        let (op, lhs, rhs) = match expr.kind() {
            ExprKind::Variable(variable) => return Some(LinearForm::unknown(variable.input_index(self.dims))),
            ExprKind::Constant(value) => return Some(value.into()),
            ExprKind::Binary(op, lhs, rhs) => (op, lhs, rhs),
        };
        let left = self.flatten(lhs)?;
        let right = self.flatten(rhs)?;
        match (op, rhs.as_constant()) {
            (BinaryOp::Add, _) => left.add_scaled(&right, 1),
            (_, None) => {
                Some(self.local(AffineExpr::binary(op, self.expression(&left), self.expression(&right)), None))
            }
            (BinaryOp::Mul, Some(factor)) => left.scaled(factor),
            (_, Some(..=0)) => None,
            (BinaryOp::Mod, Some(modulus)) => {
                let quotient = self.quotient(BinaryOp::FloorDiv, left.clone(), modulus)?;
                left.add_scaled(&quotient, -modulus)
            }
            (_, Some(divisor)) => self.quotient(op, left, divisor),
        }
    }

    fn quotient(&mut self, op: BinaryOp, dividend: LinearForm, divisor: i64) -> Option<LinearForm> {
        let factor = gcd(gcd(dividend.common_factor(), dividend.constant.unsigned_abs()), divisor as u64) as i64;
        let dividend = dividend.divided(factor);
        let divisor = divisor / factor;
        if divisor == 1 {
            return Some(dividend);
        }
        let expr = AffineExpr::binary(op, self.expression(&dividend), divisor.into());
        let rounding = if op == BinaryOp::CeilDiv { divisor - 1 } else { 0 };
        Some(self.local(expr, Some((dividend.offset(rounding)?, divisor))))
    }

    fn local(&mut self, expr: AffineExpr, quotient_of: Option<(LinearForm, i64)>) -> LinearForm {
        let index = self.locals.iter().position(|local| local.expr == expr).unwrap_or_else(|| {
            self.locals.push(Local { expr, quotient_of });
            self.locals.len() - 1
        });
        LinearForm::unknown(self.inputs + index)
    }

    pub(crate) fn is_local(&self, unknown: usize) -> bool {
        unknown >= self.inputs
    }

    /// What an unknown stands for.
    pub(crate) fn meaning(&self, unknown: usize) -> AffineExpr {
        match unknown.checked_sub(self.inputs) {
            Some(local) => self.locals[local].expr.clone(),
            None => Variable::of_input(unknown, self.dims).into(),
        }
    }

    /// The sum of `terms` in the order given, and then `constant`.
    pub(crate) fn sum(&self, terms: &[(usize, i64)], constant: i64) -> AffineExpr {
        let terms = terms.iter().map(|&(unknown, coefficient)| self.meaning(unknown) * coefficient);
        terms.fold(AffineExpr::constant(0), |sum, term| sum + term) + constant
    }

    pub(crate) fn expression(&self, form: &LinearForm) -> AffineExpr {
        self.sum(form.terms(), form.constant)
    }
}

impl AffineExpr {
    /// The expression of a form whose unknowns are `dims` dimensions followed by `symbols` symbols.
    pub fn from_linear(form: &LinearForm, dims: u32, symbols: u32) -> Self {
        Flattener::new(dims, symbols).expression(form)
    }

    /// Its form over the dimensions followed by the symbols, if flattening meets nothing that is not linear.
    pub fn as_linear(&self, dims: u32, symbols: u32) -> Option<LinearForm> {
        let mut flattener = Flattener::new(dims, symbols);
        flattener.flatten(self).filter(|_| flattener.locals.is_empty())
    }

    /// Its flat form, whose unknowns past the dimensions and symbols stand for its divisions and products.
    pub fn flattened(&self, dims: u32, symbols: u32) -> Option<LinearForm> {
        Flattener::new(dims, symbols).flatten(self)
    }
}
