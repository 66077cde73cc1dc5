//! Affine expressions, maps and integer sets.

use passlab_ir::affine::{BinaryOp, Constraint};
use passlab_ir::text::Operand;
use passlab_ir::{AffineExpr, AffineMap, Attr, Diagnostic, IntegerSet};
use rustc_hash::FxHashMap;

use super::lexer::{self, Kind};

use super::tokens::{PARENS, SQUARES};
use super::{Parsed, Parser};

/// The dimensions and symbols that expressions may name.
#[derive(Default)]
pub(super) struct Inputs<'s> {
    names: FxHashMap<(&'s str, u32), AffineExpr>,
    /// Whether `%value` and `symbol(%value)` declare inputs as they are met.
    takes_values: bool,
    pub dims: u32,
    pub symbols: u32,
    pub dim_values: Vec<Operand>,
    pub symbol_values: Vec<Operand>,
}

impl Inputs<'_> {
    pub fn of_values() -> Self {
        Self { takes_values: true, ..Self::default() }
    }

    /// Inputs that are numbered after those of earlier expressions.
    pub fn after(dims: usize, symbols: usize) -> Self {
        Self { dims: dims as u32, symbols: symbols as u32, ..Self::of_values() }
    }

    fn fresh(&mut self, is_symbol: bool) -> AffineExpr {
        if is_symbol {
            self.symbols += 1;
            AffineExpr::symbol(self.symbols - 1)
        } else {
            self.dims += 1;
            AffineExpr::dim(self.dims - 1)
        }
    }
}

impl<'s> Parser<'s> {
    pub(super) fn affine_map_attribute(&mut self) -> Parsed<Attr> {
        self.advance();
        self.require(Kind::Less, "expected '<' in affine map")?;
        let attr = self.bare_affine_map()?;
        self.require(Kind::Greater, "expected '>' in affine map").map(|_| attr)
    }

    pub(super) fn bare_affine_map(&mut self) -> Parsed<Attr> {
        let at = self.token.start;
        let attr = self.map_or_set()?;
        if attr.as_affine_map().is_none() {
            return Err(self.fail_at(at, &"expected AffineMap, but got IntegerSet"));
        }
        Ok(attr)
    }

    pub(super) fn integer_set_attribute(&mut self) -> Parsed<Attr> {
        self.advance();
        self.require(Kind::Less, "expected '<' in integer set")?;
        let at = self.token.start;
        let attr = self.map_or_set()?;
        if attr.as_integer_set().is_none() {
            return Err(self.fail_at(at, &"expected IntegerSet, but got AffineMap"));
        }
        self.require(Kind::Greater, "expected '>' in integer set").map(|_| attr)
    }

    fn map_or_set(&mut self) -> Parsed<Attr> {
        let mut inputs = Inputs::default();
        self.bracketed(PARENS, " in dimensional identifier list", &mut |this| this.declare_input(&mut inputs, false))?;
        if self.is_at(Kind::LeftSquare) {
            self.bracketed(SQUARES, " in symbol list", &mut |this| this.declare_input(&mut inputs, true))?;
        }
        let dims = inputs.dims;
        let symbols = inputs.symbols;
        if self.take_if(Kind::Arrow) {
            let mut results = Vec::new();
            self.bracketed(PARENS, " in affine map range", &mut |this| {
                this.sum(&mut inputs).map(|sum| results.push(sum))
            })?;
            return Ok(Attr::affine_map(&AffineMap::new(dims, symbols, results)));
        }
        self.require(Kind::Colon, "expected '->' or ':'")?;
        let mut constraints = Vec::new();
        self.bracketed(PARENS, " in integer set constraint list", &mut |this| {
            this.constraint(&mut inputs).map(|constraint| constraints.push(constraint))
        })?;
        if constraints.is_empty() {
            constraints.push(Constraint { expr: AffineExpr::constant(0), is_equality: true });
        }
        Ok(Attr::integer_set(&IntegerSet { dims, symbols, constraints }))
    }

    fn declare_input(&mut self, inputs: &mut Inputs<'s>, is_symbol: bool) -> Parsed {
        if !self.is_at(Kind::Word) {
            return Err(self.wrong_token(&"expected bare identifier"));
        }
        let name = self.spelling();
        let input = inputs.fresh(is_symbol);
        if inputs.names.insert((name, 0), input).is_some() {
            return Err(self.fail(&format_args!("redefinition of identifier '{name}'")));
        }
        self.advance();
        Ok(())
    }

    fn constraint(&mut self, inputs: &mut Inputs<'s>) -> Parsed<Constraint> {
        let left = self.sum(inputs)?;
        let comparison = self.token.kind;
        let opens = self.take_if(Kind::Greater) || self.take_if(Kind::Less) || self.take_if(Kind::Equal);
        if !opens || !self.take_if(Kind::Equal) {
            return Err(self.fail(&"expected '== affine-expr' or '>= affine-expr' at end of affine constraint"));
        }
        let right = self.sum(inputs)?;
        let expr = if comparison == Kind::Less { right - left } else { left - right };
        Ok(Constraint { expr: self.bounded(expr)?, is_equality: comparison == Kind::Equal })
    }

    /// A whole affine expression.
    pub(super) fn sum(&mut self, inputs: &mut Inputs<'s>) -> Parsed<AffineExpr> {
        let mut sum = self.product(inputs, false)?;
        while self.is_at(Kind::Plus) || self.is_at(Kind::Minus) {
            let is_plus = self.advance().kind == Kind::Plus;
            let term = self.product(inputs, true)?;
            sum = self.bounded(if is_plus { sum + term } else { sum - term })?;
        }
        Ok(sum)
    }

    fn product(&mut self, inputs: &mut Inputs<'s>, follows_operator: bool) -> Parsed<AffineExpr> {
        let mut product = self.factor(inputs, follows_operator)?;
        while let Some(op) = self.product_operator() {
            let operator = self.advance();
            let right = self.factor(inputs, true)?;
            let is_affine =
                right.is_symbolic_or_constant() || (op == BinaryOp::Mul && product.is_symbolic_or_constant());
            if !is_affine {
                let culprit = match self.spelling_of(operator) {
                    "*" => "at least one of the multiply operands".into(),
                    word => format!("right operand of {word}"),
                };
                let message = format_args!("non-affine expression: {culprit} has to be either a constant or symbolic");
                return Err(self.fail_at(operator.start, &message));
            }
            product = self.bounded(AffineExpr::binary(op, product, right))?;
        }
        Ok(product)
    }

    fn product_operator(&self) -> Option<BinaryOp> {
        match self.spelling() {
            "*" => Some(BinaryOp::Mul),
            "mod" => Some(BinaryOp::Mod),
            "floordiv" => Some(BinaryOp::FloorDiv),
            "ceildiv" => Some(BinaryOp::CeilDiv),
            _ => None,
        }
    }

    fn factor(&mut self, inputs: &mut Inputs<'s>, follows_operator: bool) -> Parsed<AffineExpr> {
        match self.token.kind {
            Kind::Value => self.value_input(inputs, false),
            Kind::Integer => {
                let value = lexer::unsigned(self.spelling()).and_then(|value| i64::try_from(value).ok());
                let value = value.ok_or_else(|| self.fail(&"constant too large for index"))?;
                self.advance();
                Ok(AffineExpr::constant(value))
            }
            Kind::LeftParen => self.nested(|this| {
                this.advance();
                if this.is_at(Kind::RightParen) {
                    return Err(this.fail(&"no expression inside parentheses"));
                }
                let sum = this.sum(inputs)?;
                this.require(Kind::RightParen, "expected ')'").map(|_| sum)
            }),
            Kind::Minus => self.nested(|this| {
                this.advance();
                // The least constant has no positive counterpart to negate.
                if lexer::unsigned(this.spelling()) == Some(i64::MIN.unsigned_abs()) {
                    this.advance();
                    return Ok(AffineExpr::constant(i64::MIN));
                }
                let operand = this.factor(inputs, follows_operator)?;
                this.bounded(AffineExpr::binary(BinaryOp::Mul, operand, AffineExpr::constant(-1)))
            }),
            Kind::Word if self.sees_word("symbol") => {
                self.advance();
                self.require(Kind::LeftParen, "expected '(' at start of SSA symbol")?;
                let symbol = self.value_input(inputs, true)?;
                self.require(Kind::RightParen, "expected ')' at end of SSA symbol").map(|_| symbol)
            }
            Kind::Word => {
                let input = inputs.names.get(&(self.spelling(), 0)).cloned();
                let input = input.ok_or_else(|| self.wrong_token(&"use of undeclared identifier"))?;
                self.advance();
                Ok(input)
            }
            _ => Err(self.missing_factor(follows_operator)),
        }
    }

    fn missing_factor(&self, follows_operator: bool) -> Diagnostic {
        self.fail(&match self.token.kind {
            _ if follows_operator => "missing right operand of binary operator",
            Kind::Plus | Kind::Star => "missing left operand of binary operator",
            _ => "expected affine expression",
        })
    }

    fn value_input(&mut self, inputs: &mut Inputs<'s>, is_symbol: bool) -> Parsed<AffineExpr> {
        if !inputs.takes_values {
            return Err(self.wrong_token(&"unexpected ssa identifier"));
        }
        if !self.is_at(Kind::Value) {
            return Err(self.wrong_token(&"expected ssa identifier"));
        }
        let name = self.spelling();
        let value = self.value_use()?;
        if let Some(known) = inputs.names.get(&(name, value.index)) {
            return Ok(known.clone());
        }
        let input = inputs.fresh(is_symbol);
        inputs.names.insert((name, value.index), input.clone());
        if is_symbol { &mut inputs.symbol_values } else { &mut inputs.dim_values }.push(value);
        Ok(input)
    }

    fn bounded(&self, expr: AffineExpr) -> Parsed<AffineExpr> {
        if expr.is_oversized() {
            let depth = AffineExpr::MAX_DEPTH;
            let size = AffineExpr::MAX_SIZE;
            let message =
                format_args!("affine expression is too large: it may nest {depth} levels and have {size} parts");
            return Err(self.fail(&message));
        }
        Ok(expr)
    }
}
