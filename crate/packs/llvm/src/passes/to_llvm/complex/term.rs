//! Values whose operators build `llvm` ops, so that a formula reads as one. Ops appear in the order of evaluation.

use std::cell::{RefCell, RefMut};
use std::ops;

use crate::llvm::{self, FloatPredicate, intrinsics};
use passlab_ir::{Attr, Float, FloatKind, NamedAttr, OpDef, Type, ValueId, ValueIds};

use crate::passes::to_llvm::emitter::Emitter;

pub struct Formula<'r, 'a> {
    emitter: RefCell<Emitter<'r, 'a>>,
    kind: FloatKind,
    /// The fast-math flags of the arithmetic.
    flags: Vec<NamedAttr>,
}

impl<'r, 'a> Formula<'r, 'a> {
    pub fn new(emitter: Emitter<'r, 'a>, kind: FloatKind, flags: Vec<NamedAttr>) -> Self {
        Self { emitter: RefCell::new(emitter), kind, flags }
    }

    pub fn emit(&self) -> RefMut<'_, Emitter<'r, 'a>> {
        self.emitter.borrow_mut()
    }

    pub fn parts(&self, number: ValueId) -> [Term<'_, 'r, 'a>; 2] {
        [0, 1].map(|index| Term { formula: self, value: self.emit().extract(number, &[index]) })
    }

    pub fn constant(&self, value: f64) -> Term<'_, 'r, 'a> {
        let constant = Attr::float(Float::from_f64(self.kind, value));
        Term { formula: self, value: self.emit().constant(constant, Type::float(self.kind)) }
    }
}

#[derive(Clone, Copy)]
pub struct Term<'f, 'r, 'a> {
    pub formula: &'f Formula<'r, 'a>,
    pub value: ValueId,
}

impl Term<'_, '_, '_> {
    fn build(self, def: &'static OpDef, others: &[Self], attributes: &[NamedAttr], ty: Type) -> Self {
        let operands: ValueIds = [self].iter().chain(others).map(|term| term.value).collect();
        Self { value: self.formula.emit().build(def).operands(&operands).attrs(attributes).result(ty).value(), ..self }
    }

    /// An op that gives a float, and has no flags.
    pub fn apply(self, def: &'static OpDef, others: &[Self]) -> Self {
        self.build(def, others, &[], Type::float(self.formula.kind))
    }

    fn compute(self, def: &'static OpDef, others: &[Self]) -> Self {
        self.build(def, others, &self.formula.flags, Type::float(self.formula.kind))
    }

    fn combine(self, def: &'static OpDef, others: &[Self]) -> Self {
        self.build(def, others, &[], Type::I1)
    }

    pub fn abs(self) -> Self {
        self.compute(&intrinsics::FAbs, &[])
    }

    pub fn with_sign_of(self, other: Self) -> Self {
        self.apply(&intrinsics::CopySign, &[other])
    }

    pub fn is(self, predicate: FloatPredicate, other: Self) -> Self {
        self.build(&llvm::FCmp, &[other], &[NamedAttr::new("predicate", predicate.into())], Type::I1)
    }

    pub fn select(self, if_true: Self, if_false: Self) -> Self {
        self.apply(&llvm::Select, &[if_true, if_false])
    }
}

macro_rules! operators {
    ($($operator:ident $method:ident: $build:ident $op:ident;)*) => {$(
        impl ops::$operator for Term<'_, '_, '_> {
            type Output = Self;

            fn $method(self, other: Self) -> Self {
                self.$build(&llvm::$op, &[other])
            }
        }
    )*};
}

operators! {
    Add add: compute FAdd;
    Sub sub: compute FSub;
    Mul mul: compute FMul;
    Div div: compute FDiv;
    BitAnd bitand: combine And;
    BitOr bitor: combine Or;
}
