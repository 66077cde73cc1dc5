//! Writing the ops of one expansion, all in the shape of the op that it replaces.

use crate::arith::{self, FloatPredicate, IntPredicate};
use passlab_ir::{Attr, NamedAttr, Op, OpDef, OpId, Rewriter, Type, ValueId};
use passlab_rewrite::conversion::Converted;

pub(super) struct Emitter<'r, 'a> {
    rewriter: &'r mut Rewriter<'a>,
    op: OpId,
    /// The type of the op's result.
    result: Type,
}

pub(super) fn expand(
    rewriter: &mut Rewriter<'_>,
    op: OpId,
    rule: fn(&mut Emitter<'_, '_>) -> Option<ValueId>,
) -> Option<Converted> {
    let result = rewriter.op(op).result(0).ty();
    rule(&mut Emitter { rewriter, op, result }).map(Converted::from)
}

impl Emitter<'_, '_> {
    pub fn op(&self) -> Op<'_> {
        self.rewriter.op(self.op)
    }

    pub fn operand(&self, index: usize) -> ValueId {
        self.op().operand(index).id()
    }

    pub fn element_of(&self, value: ValueId) -> Type {
        self.rewriter.value(value).ty().scalar()
    }

    pub fn result_element(&self) -> Type {
        self.result.scalar()
    }

    /// A constant, which a tensor of unknown size cannot have.
    pub fn constant(&mut self, scalar: Attr) -> Option<ValueId> {
        let ty = Some(self.result.with_element(scalar.ty()?)).filter(|ty| !ty.is_shaped() || ty.has_static_shape())?;
        Some(arith::constant(self.rewriter, Attr::splat(ty, scalar)))
    }

    pub fn int(&mut self, element: Type, value: i64) -> Option<ValueId> {
        self.constant(Attr::integer(element, value))
    }

    pub fn binary(&mut self, def: &'static OpDef, lhs: ValueId, rhs: ValueId) -> ValueId {
        arith::binary(self.rewriter, def, lhs, rhs)
    }

    pub fn cast(&mut self, def: &'static OpDef, value: ValueId, element: Type) -> ValueId {
        arith::convert(self.rewriter, def, value, self.result.with_element(element))
    }

    /// An op that inherits these properties of the expanded one.
    pub fn inheriting(&mut self, def: &'static OpDef, operands: &[ValueId], element: Type, names: &[&str]) -> ValueId {
        let inherited: Vec<_> =
            names.iter().filter_map(|name| Some(NamedAttr::new(name, self.op().attr(name)?))).collect();
        self.rewriter.build(def).operands(operands).result(self.result.with_element(element)).attrs(&inherited).value()
    }

    pub fn cmpi(&mut self, predicate: IntPredicate, lhs: ValueId, rhs: ValueId) -> ValueId {
        arith::cmpi(self.rewriter, predicate, lhs, rhs)
    }

    pub fn cmpf(&mut self, predicate: FloatPredicate, lhs: ValueId, rhs: ValueId) -> ValueId {
        arith::cmpf(self.rewriter, predicate, lhs, rhs)
    }

    pub fn select(&mut self, condition: ValueId, if_true: ValueId, if_false: ValueId) -> ValueId {
        arith::select(self.rewriter, condition, if_true, if_false)
    }
}
