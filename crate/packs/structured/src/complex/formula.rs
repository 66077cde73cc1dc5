//! Values whose operators build ops, so that a formula reads as one. Ops appear in the order of evaluation.

use std::cell::{RefCell, RefMut};
use std::ops;

use passlab_core::arith::FloatPredicate;
use passlab_ir::{Attr, Float, FloatKind, NamedAttr, OpDef, Rewriter, Type, ValueId, ValueIds};

/// The ops of the dialect that a formula is written in. `constant` has a `value`, and `compare` a `predicate`.
pub struct Vocabulary {
    pub constant: &'static OpDef,
    pub add: &'static OpDef,
    pub sub: &'static OpDef,
    pub mul: &'static OpDef,
    pub div: &'static OpDef,
    pub abs: &'static OpDef,
    pub copy_sign: &'static OpDef,
    pub compare: &'static OpDef,
    pub select: &'static OpDef,
    pub and: &'static OpDef,
    pub or: &'static OpDef,
}

pub struct Formula<'r, 'a> {
    rewriter: RefCell<&'r mut Rewriter<'a>>,
    ops: &'static Vocabulary,
    kind: FloatKind,
    /// The fast-math flags of the arithmetic.
    flags: RefCell<Vec<NamedAttr>>,
}

impl<'r, 'a> Formula<'r, 'a> {
    pub fn new(
        rewriter: &'r mut Rewriter<'a>,
        ops: &'static Vocabulary,
        kind: FloatKind,
        flags: Vec<NamedAttr>,
    ) -> Self {
        Self { rewriter: RefCell::new(rewriter), ops, kind, flags: RefCell::new(flags) }
    }

    pub fn rewriter(&self) -> RefMut<'_, &'r mut Rewriter<'a>> {
        self.rewriter.borrow_mut()
    }

    pub fn term(&self, value: ValueId) -> Term<'_, 'r, 'a> {
        Term { formula: self, value }
    }

    pub fn constant(&self, value: f64) -> Term<'_, 'r, 'a> {
        self.literal(Attr::float(Float::from_f64(self.kind, value)), Type::float(self.kind))
    }

    pub fn literal(&self, value: Attr, ty: Type) -> Term<'_, 'r, 'a> {
        self.term(self.rewriter().build(self.ops.constant).attr("value", value).result(ty).value())
    }

    /// Writes a part of the formula under other flags.
    pub fn with_flags<T>(&self, flags: Vec<NamedAttr>, write: impl FnOnce() -> T) -> T {
        let usual = self.flags.replace(flags);
        let written = write();
        self.flags.replace(usual);
        written
    }
}

#[derive(Clone, Copy)]
pub struct Term<'f, 'r, 'a> {
    pub formula: &'f Formula<'r, 'a>,
    pub value: ValueId,
}

impl Term<'_, '_, '_> {
    /// An op on this term and others.
    pub fn build(self, def: &'static OpDef, others: &[Self], attributes: &[NamedAttr], ty: Type) -> Self {
        let operands: ValueIds = [self].iter().chain(others).map(|term| term.value).collect();
        let value = self.formula.rewriter().build(def).operands(&operands).attrs(attributes).result(ty).value();
        Self { value, ..self }
    }

    pub fn ty(self) -> Type {
        self.formula.rewriter().value(self.value).ty()
    }

    /// An op that keeps the type, and has no flags.
    pub fn apply(self, def: &'static OpDef, others: &[Self]) -> Self {
        self.build(def, others, &[], self.ty())
    }

    /// An op that keeps the type, and has the formula's flags.
    pub fn compute(self, def: &'static OpDef, others: &[Self]) -> Self {
        self.build(def, others, &self.formula.flags.borrow(), self.ty())
    }

    pub fn abs(self) -> Self {
        self.compute(self.formula.ops.abs, &[])
    }

    pub fn with_sign_of(self, other: Self) -> Self {
        self.apply(self.formula.ops.copy_sign, &[other])
    }

    /// A comparison with no flags.
    pub fn is(self, predicate: FloatPredicate, other: Self) -> Self {
        self.formula.with_flags(Vec::new(), || self.is_fast(predicate, other))
    }

    /// A comparison with the formula's flags.
    pub fn is_fast(self, predicate: FloatPredicate, other: Self) -> Self {
        let attributes = [&self.formula.flags.borrow()[..], &[NamedAttr::new("predicate", predicate.into())]].concat();
        self.build(self.formula.ops.compare, &[other], &attributes, Type::I1)
    }

    pub fn select(self, if_true: Self, if_false: Self) -> Self {
        self.build(self.formula.ops.select, &[if_true, if_false], &[], if_true.ty())
    }
}

macro_rules! operators {
    ($($operator:ident $method:ident: $build:ident $op:ident;)*) => {$(
        impl ops::$operator for Term<'_, '_, '_> {
            type Output = Self;

            fn $method(self, other: Self) -> Self {
                self.$build(self.formula.ops.$op, &[other])
            }
        }
    )*};
}

operators! {
    Add add: compute add;
    Sub sub: compute sub;
    Mul mul: compute mul;
    Div div: compute div;
    BitAnd bitand: apply and;
    BitOr bitor: apply or;
}
