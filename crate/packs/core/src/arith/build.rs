//! Short ways to create the commonest ops, each at the rewriter's position.

use passlab_ir::{Attr, FoldResult, Location, OpDef, OpId, Rewriter, Type, ValueId, require};

use super::{CmpF, CmpI, Constant, FloatPredicate, IntPredicate, Select};

/// An `arith.constant` of a typed attribute.
pub fn constant(rewriter: &mut Rewriter<'_>, value: Attr) -> ValueId {
    Constant::builder(rewriter).value(value).create_value()
}

pub fn index_constant(rewriter: &mut Rewriter<'_>, value: i64) -> ValueId {
    constant(rewriter, Attr::index(value))
}

pub fn bool_constant(rewriter: &mut Rewriter<'_>, value: bool) -> ValueId {
    constant(rewriter, Attr::bool(value))
}

/// A constant of an integer or index type, or a splat of one.
pub fn int_constant(rewriter: &mut Rewriter<'_>, ty: Type, value: i64) -> ValueId {
    constant(rewriter, splat_integer(ty, value))
}

/// The attribute that [`int_constant`] holds.
pub fn splat_integer(ty: Type, value: i64) -> Attr {
    Attr::splat(ty, Attr::integer(ty.element_or_self(), value))
}

/// The value itself, or a new constant of type `ty`, to which an integer is converted.
pub fn value_of(rewriter: &mut Rewriter<'_>, result: FoldResult, ty: Type) -> ValueId {
    match result {
        FoldResult::Value(value) => value,
        FoldResult::Constant(value) => {
            let converted = value.as_i64().filter(|_| ty.is_integer_or_index()).map(|value| Attr::integer(ty, value));
            rewriter.constant(&super::DIALECT, converted.unwrap_or(value), ty).expect("the constant has this type")
        }
    }
}

/// An op with two operands, whose result type follows from theirs.
pub fn binary(rewriter: &mut Rewriter<'_>, def: &'static OpDef, lhs: ValueId, rhs: ValueId) -> ValueId {
    rewriter.build(def).operands(&[lhs, rhs]).value()
}

/// An op with one operand and a result of type `ty`.
pub fn convert(rewriter: &mut Rewriter<'_>, def: &'static OpDef, value: ValueId, ty: Type) -> ValueId {
    rewriter.build(def).operand(value).result(ty).value()
}

pub fn cmpi(rewriter: &mut Rewriter<'_>, predicate: IntPredicate, lhs: ValueId, rhs: ValueId) -> ValueId {
    CmpI::builder(rewriter).predicate(predicate).lhs(lhs).rhs(rhs).create_value()
}

pub fn cmpf(rewriter: &mut Rewriter<'_>, predicate: FloatPredicate, lhs: ValueId, rhs: ValueId) -> ValueId {
    CmpF::builder(rewriter).predicate(predicate).lhs(lhs).rhs(rhs).create_value()
}

pub fn select(rewriter: &mut Rewriter<'_>, condition: ValueId, if_true: ValueId, if_false: ValueId) -> ValueId {
    Select::builder(rewriter).condition(condition).true_value(if_true).false_value(if_false).create_value()
}

/// Gives new ops the locations of the ops that define `matched` too, since they stand for all of them.
pub(super) fn fuse_locations(rewriter: &mut Rewriter<'_>, matched: &[ValueId]) {
    let others = matched.iter().map(|&value| rewriter.value(value).location());
    let all: Vec<_> = std::iter::once(rewriter.location()).chain(others).collect();
    rewriter.set_location(Location::merged(&all));
}

/// The inputs of both operands of `op`, if ops of this kind define both from inputs of one type.
pub(super) fn inputs_of_both(rewriter: &mut Rewriter<'_>, op: OpId, def: &'static OpDef) -> Option<[ValueId; 2]> {
    let input = |index| Some(rewriter.op(op).operand(index).result_of(def)?.operand(0));
    let lhs = input(0)?;
    let rhs = input(1)?;
    require!(lhs.ty() == rhs.ty(), "the two inputs have different types");
    let inputs = [lhs.id(), rhs.id()];
    fuse_locations(rewriter, &rewriter.op(op).operands().ids());
    Some(inputs)
}

/// Replaces an op by one that has these operands, and the same result type.
pub fn replace_by(rewriter: &mut Rewriter<'_>, op: OpId, def: &'static OpDef, operands: &[ValueId]) -> Option<()> {
    let ty = rewriter.op(op).result(0).ty();
    rewriter.build(def).operands(operands).result(ty).replace(op);
    Some(())
}
