//! The affine expression tree, and the questions that can be asked of it.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

/// An operator of an affine expression. Subtraction is the addition of a product with -1.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum BinaryOp {
    Add,
    Mul,
    Mod,
    FloorDiv,
    CeilDiv,
}

impl BinaryOp {
    /// The operator's value, unless it overflows or is undefined (a zero divisor, a modulus below one).
    pub fn evaluate(self, lhs: i64, rhs: i64) -> Option<i64> {
        let rounds = |toward_positive| lhs % rhs != 0 && ((lhs < 0) == (rhs < 0)) == toward_positive;
        match self {
            Self::Add => lhs.checked_add(rhs),
            Self::Mul => lhs.checked_mul(rhs),
            Self::Mod => (rhs >= 1).then(|| lhs.rem_euclid(rhs)),
            Self::FloorDiv => lhs.checked_div(rhs).map(|quotient| quotient - i64::from(rounds(false))),
            Self::CeilDiv => lhs.checked_div(rhs).map(|quotient| quotient + i64::from(rounds(true))),
        }
    }
}

/// A division by zero, or a remainder by less than one.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Undefined;

/// An input of a map or set, by its position.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Variable {
    Dim(u32),
    Symbol(u32),
}

impl Variable {
    /// The position among all inputs, where `dims` dimensions come before the symbols.
    pub fn input_index(self, dims: u32) -> usize {
        match self {
            Self::Dim(position) => position as usize,
            Self::Symbol(position) => dims as usize + position as usize,
        }
    }

    /// The inverse of [`Self::input_index`].
    pub fn of_input(index: usize, dims: u32) -> Self {
        let index = index as u32;
        if index < dims { Self::Dim(index) } else { Self::Symbol(index - dims) }
    }
}

/// The top of an expression, for matching.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum ExprKind<'a> {
    Variable(Variable),
    Constant(i64),
    Binary(BinaryOp, &'a AffineExpr, &'a AffineExpr),
}

/// An immutable affine or semi-affine expression, cheap to clone.
///
/// Its operators simplify as they build. Its methods recurse over the tree, so whoever builds one from
/// user input must stop once it [`is_oversized`](Self::is_oversized).
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct AffineExpr(Repr);

#[derive(Clone, PartialEq, Eq, Hash)]
enum Repr {
    Variable(Variable),
    Constant(i64),
    Binary(Arc<Node>),
}

/// The summaries come first, so that comparing unequal nodes rarely descends.
#[derive(PartialEq, Eq)]
struct Node {
    fingerprint: u64,
    divisor: u64,
    size: u32,
    depth: u32,
    symbolic: bool,
    op: BinaryOp,
    lhs: AffineExpr,
    rhs: AffineExpr,
}

impl Hash for Node {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.fingerprint);
    }
}

impl From<Variable> for AffineExpr {
    fn from(variable: Variable) -> Self {
        Self(Repr::Variable(variable))
    }
}

impl From<i64> for AffineExpr {
    fn from(value: i64) -> Self {
        Self::constant(value)
    }
}

impl AffineExpr {
    /// The deepest expression that may be kept. A sum nests once for each term.
    pub const MAX_DEPTH: u32 = 512;
    /// The largest expression that may be kept, in leaves and operators.
    pub const MAX_SIZE: u32 = 1 << 16;
    /// The size that a rewrite may make an expression grow to.
    const MAX_GROWN: u32 = 1 << 11;

    pub fn dim(position: u32) -> Self {
        Variable::Dim(position).into()
    }

    pub fn symbol(position: u32) -> Self {
        Variable::Symbol(position).into()
    }

    pub fn constant(value: i64) -> Self {
        Self(Repr::Constant(value))
    }

    /// The node as given, with no simplification.
    pub(crate) fn node(op: BinaryOp, lhs: Self, rhs: Self) -> Self {
        let mut hasher = rustc_hash::FxHasher::default();
        (op, &lhs, &rhs).hash(&mut hasher);
        Self(Repr::Binary(Arc::new(Node {
            fingerprint: hasher.finish(),
            divisor: known_divisor(op, &lhs, &rhs),
            size: lhs.size().saturating_add(rhs.size()).saturating_add(1),
            depth: lhs.depth().max(rhs.depth()).saturating_add(1),
            symbolic: lhs.is_symbolic_or_constant() && rhs.is_symbolic_or_constant(),
            op,
            lhs,
            rhs,
        })))
    }

    pub fn kind(&self) -> ExprKind<'_> {
        match &self.0 {
            Repr::Variable(variable) => ExprKind::Variable(*variable),
            Repr::Constant(value) => ExprKind::Constant(*value),
            Repr::Binary(node) => ExprKind::Binary(node.op, &node.lhs, &node.rhs),
        }
    }

    pub fn as_constant(&self) -> Option<i64> {
        if let Repr::Constant(value) = self.0 { Some(value) } else { None }
    }

    pub fn as_variable(&self) -> Option<Variable> {
        if let Repr::Variable(variable) = self.0 { Some(variable) } else { None }
    }

    pub fn as_dim(&self) -> Option<u32> {
        if let Repr::Variable(Variable::Dim(position)) = self.0 { Some(position) } else { None }
    }

    pub fn as_symbol(&self) -> Option<u32> {
        if let Repr::Variable(Variable::Symbol(position)) = self.0 { Some(position) } else { None }
    }

    /// The two operands, if the top operator is `op`.
    pub fn as_binary(&self, op: BinaryOp) -> Option<(&Self, &Self)> {
        match self.kind() {
            ExprKind::Binary(found, lhs, rhs) if found == op => Some((lhs, rhs)),
            _ => None,
        }
    }

    /// The two operands, if the top operator is `op` and its right operand is a constant.
    pub fn as_binary_with_constant(&self, op: BinaryOp) -> Option<(&Self, i64)> {
        let (lhs, rhs) = self.as_binary(op)?;
        Some((lhs, rhs.as_constant()?))
    }

    /// The number of leaves and operators in the printed tree, in constant time.
    pub fn size(&self) -> u32 {
        if let Repr::Binary(node) = &self.0 { node.size } else { 1 }
    }

    /// The height of the tree, where a leaf's is one, in constant time.
    pub fn depth(&self) -> u32 {
        if let Repr::Binary(node) = &self.0 { node.depth } else { 1 }
    }

    /// Whether it is past [`Self::MAX_DEPTH`] or [`Self::MAX_SIZE`].
    pub fn is_oversized(&self) -> bool {
        self.depth() > Self::MAX_DEPTH || self.size() > Self::MAX_SIZE
    }

    /// Whether it has grown too much to take the place of `old`.
    pub fn outgrows(&self, old: &Self) -> bool {
        self.depth() > Self::MAX_DEPTH || self.size() > old.size().max(Self::MAX_GROWN)
    }

    /// Whether no dimension occurs in it.
    pub fn is_symbolic_or_constant(&self) -> bool {
        match &self.0 {
            Repr::Variable(variable) => matches!(variable, Variable::Symbol(_)),
            Repr::Constant(_) => true,
            Repr::Binary(node) => node.symbolic,
        }
    }

    /// Whether it multiplies and divides by constants only.
    pub fn is_pure_affine(&self) -> bool {
        let ExprKind::Binary(op, lhs, rhs) = self.kind() else { return true };
        let linear = match op {
            BinaryOp::Add => true,
            BinaryOp::Mul => lhs.as_constant().is_some() || rhs.as_constant().is_some(),
            _ => rhs.as_constant().is_some(),
        };
        linear && lhs.is_pure_affine() && rhs.is_pure_affine()
    }

    /// The largest number known to divide every value that it takes; zero only for zero.
    pub fn largest_known_divisor(&self) -> u64 {
        match &self.0 {
            Repr::Variable(_) => 1,
            Repr::Constant(value) => value.unsigned_abs(),
            Repr::Binary(node) => node.divisor,
        }
    }

    pub fn is_multiple_of(&self, factor: i64) -> bool {
        self.largest_known_divisor().is_multiple_of(factor.unsigned_abs())
    }

    /// Visits every subexpression, operands first.
    pub fn walk(&self, visit: &mut dyn FnMut(&Self)) {
        if let ExprKind::Binary(_, lhs, rhs) = self.kind() {
            lhs.walk(visit);
            rhs.walk(visit);
        }
        visit(self);
    }

    /// Visits every occurrence of a variable, from left to right.
    pub fn for_each_variable(&self, visit: &mut dyn FnMut(Variable)) {
        self.walk(&mut |expr| expr.as_variable().into_iter().for_each(&mut *visit));
    }

    pub fn uses(&self, variable: Variable) -> bool {
        match self.kind() {
            ExprKind::Binary(_, lhs, rhs) => lhs.uses(variable) || rhs.uses(variable),
            kind => kind == ExprKind::Variable(variable),
        }
    }

    /// Replaces each outermost subexpression for which `replacement` has an answer, and rebuilds what changed.
    pub fn rewrite(&self, replacement: &mut dyn FnMut(&Self) -> Option<Self>) -> Self {
        if let Some(replaced) = replacement(self) {
            return replaced;
        }
        let ExprKind::Binary(op, lhs, rhs) = self.kind() else { return self.clone() };
        let new_lhs = lhs.rewrite(replacement);
        let new_rhs = rhs.rewrite(replacement);
        if new_lhs == *lhs && new_rhs == *rhs { self.clone() } else { Self::binary(op, new_lhs, new_rhs) }
    }

    /// Replaces each variable for which `replacement` has an answer.
    pub fn substitute(&self, replacement: &mut dyn FnMut(Variable) -> Option<Self>) -> Self {
        self.rewrite(&mut |expr| replacement(expr.as_variable()?))
    }

    /// Replaces each occurrence of `from`.
    pub fn replace(&self, from: &Self, to: &Self) -> Self {
        self.rewrite(&mut |expr| (expr == from).then(|| to.clone()))
    }

    /// Replaces variables by position; those past the end of their list stay.
    pub fn replace_dims_and_symbols(&self, dims: &[Self], symbols: &[Self]) -> Self {
        self.substitute(&mut |variable| match variable {
            Variable::Dim(position) => dims.get(position as usize).cloned(),
            Variable::Symbol(position) => symbols.get(position as usize).cloned(),
        })
    }

    /// Renumbers dimension `i` as `i + dims`, and symbol `i` as `i + symbols`.
    pub fn shift(&self, dims: u32, symbols: u32) -> Self {
        self.substitute(&mut |variable| match variable {
            Variable::Dim(position) => Some(Self::dim(position + dims)),
            Variable::Symbol(position) => Some(Self::symbol(position + symbols)),
        })
    }

    /// Its value, if every variable has one and every step is defined and does not overflow.
    pub fn evaluate(&self, value_of: &dyn Fn(Variable) -> Option<i64>) -> Option<i64> {
        match self.kind() {
            ExprKind::Variable(variable) => value_of(variable),
            ExprKind::Constant(value) => Some(value),
            ExprKind::Binary(op, lhs, rhs) => op.evaluate(lhs.evaluate(value_of)?, rhs.evaluate(value_of)?),
        }
    }

    /// Its value at run time, where arithmetic wraps. `Ok(None)` if that needs a variable that has no value.
    pub fn evaluate_wrapping(&self, value_of: &dyn Fn(Variable) -> Option<i64>) -> Result<Option<i64>, Undefined> {
        let ExprKind::Binary(op, lhs, rhs) = self.kind() else { return Ok(self.evaluate(value_of)) };
        let Some(lhs) = lhs.evaluate_wrapping(value_of)? else { return Ok(None) };
        let Some(rhs) = rhs.evaluate_wrapping(value_of)? else { return Ok(None) };
        Ok(Some(match op {
            BinaryOp::Add => lhs.wrapping_add(rhs),
            BinaryOp::Mul => lhs.wrapping_mul(rhs),
            BinaryOp::FloorDiv | BinaryOp::CeilDiv if rhs == -1 => lhs.wrapping_neg(),
            _ => op.evaluate(lhs, rhs).ok_or(Undefined)?,
        }))
    }
}

fn known_divisor(op: BinaryOp, lhs: &AffineExpr, rhs: &AffineExpr) -> u64 {
    let left = lhs.largest_known_divisor();
    let right = rhs.largest_known_divisor();
    match op {
        BinaryOp::Add | BinaryOp::Mod => gcd(left, right),
        BinaryOp::Mul => left.checked_mul(right).unwrap_or(left.max(right)),
        BinaryOp::FloorDiv | BinaryOp::CeilDiv => match rhs.as_constant() {
            Some(divisor) if divisor != 0 && lhs.is_multiple_of(divisor) => left / right,
            _ => 1,
        },
    }
}

/// The greatest common divisor, which is zero only for two zeros.
pub fn gcd(mut a: u64, mut b: u64) -> u64 {
    while b != 0 {
        (a, b) = (b, a % b);
    }
    a
}
