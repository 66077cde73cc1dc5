//! Lowering ops that work element by element, on scalars and on vectors of any rank.

use crate::llvm;
use crate::llvm::types::array_parts;
use passlab_core::arith;
use passlab_core::indexing::checked_product;
use passlab_ir::{Attr, NamedAttr, Op, OpDef, OpId, PropertyKind, Type, Value, ValueId, ValueIds, require};
use passlab_rewrite::conversion::Converted;

use super::Lowering;
use super::emitter::{Emitter, emitter};

/// Builds the result, of the given type, from operands that are scalars or have one dimension.
pub type RowBuilder<'b> = &'b dyn Fn(&mut Emitter<'_, '_>, &[ValueId], Type) -> ValueId;

/// Lowers an op with one result, a row at a time where its vectors have several dimensions.
pub fn by_rows(lowering: &mut Lowering<'_>, op: OpId, build: RowBuilder<'_>) -> Option<Converted> {
    let operands = lowering.operands(op)?;
    let original = lowering.op(op).result(0).ty();
    let ty = lowering.convert_type(original)?;
    let emit = &mut emitter(lowering);
    if !original.is_vector() || original.rank() < Some(2) {
        return Some(build(emit, &operands, ty).into());
    }
    let (row_type, positions) = rows_of(original, ty)?;
    let mut result = emit.poison(ty);
    for position in positions {
        let row_of = |&operand: &ValueId| match array_parts(emit.type_of(operand)) {
            Some(_) => emit.extract(operand, &position),
            None => operand,
        };
        let inputs: ValueIds = operands.iter().map(row_of).collect();
        let row = build(emit, &inputs, row_type);
        emit.insert(&mut result, row, &position);
    }
    Some(result.into())
}

/// A vector with more rows stays as it is, rather than become millions of ops.
const MOST_ROWS: i64 = 1 << 16;

/// The type of a vector's rows, and the position of each in `converted`, the type that stands for the vector.
pub fn rows_of(vector: Type, converted: Type) -> Option<(Type, impl Iterator<Item = Vec<i64>>)> {
    let outer = vector.shape()?.split_last().map_or(&[][..], |(_, outer)| outer);
    let rows = checked_product(outer).filter(|&rows| rows <= MOST_ROWS)?;
    let row_type = outer.iter().try_fold(converted, |ty, _| Some(array_parts(ty)?.0))?;
    Some((row_type, (0..rows).map(move |number| position_of(number, outer))))
}

fn position_of(mut number: i64, shape: &[i64]) -> Vec<i64> {
    let mut position = vec![0; shape.len()];
    for (index, &size) in position.iter_mut().zip(shape).rev() {
        (number, *index) = (number / size, number % size);
    }
    position
}

/// The two dialects have the same flags, in other bits.
pub fn llvm_fastmath(flags: arith::FastMath) -> Attr {
    let words = arith::FastMath.spell(flags.bits);
    llvm::FastMath { bits: words.split(',').filter_map(|word| llvm::FastMath.case_named(word)).sum() }.into()
}

/// The op's attributes, with the flags of `arith` turned into those of `llvm`.
pub fn carried_attributes(op: Op<'_>, target: &OpDef) -> Vec<NamedAttr> {
    let translate = |entry: NamedAttr| {
        // mlir-opt leaves the flags of a conversion between floats as they are.
        if op.is(&arith::ExtF) || op.is(&arith::TruncF) {
            Some(entry)
        } else if let Some(flags) = arith::FastMath::read(entry.value) {
            target.property_index("fastmathFlags").map(|_| NamedAttr::new("fastmathFlags", llvm_fastmath(flags)))
        } else if let Some(flags) = arith::Overflow::read(entry.value) {
            Some(NamedAttr { value: llvm::OverflowBits::write(llvm::Overflow { bits: flags.bits }), ..entry })
        } else {
            Some(entry)
        }
    };
    op.attributes_except(&[]).into_iter().filter_map(translate).collect()
}

/// LLVM holds the narrowest floats as integers, and so cannot compute with them.
pub fn has_native_floats(lowering: &Lowering<'_>, op: OpId) -> bool {
    let scalars = lowering.op(op).operands().chain(lowering.op(op).results()).map(|value| value.ty().scalar());
    scalars.map(|ty| ty.complex_part().unwrap_or(ty)).all(|ty| !ty.is_float() || lowering.convert_type(ty) == Some(ty))
}

/// Lowers an op to another with the same operands and attributes.
pub fn elementwise(lowering: &mut Lowering<'_>, op: OpId, target: &'static OpDef) -> Option<Converted> {
    elementwise_with(lowering, op, target, None)
}

pub fn elementwise_with(
    lowering: &mut Lowering<'_>,
    op: OpId,
    target: &'static OpDef,
    extra: Option<(&str, Attr)>,
) -> Option<Converted> {
    require!(has_native_floats(lowering, op), "LLVM has no such float type");
    let mut attributes = carried_attributes(lowering.op(op), target);
    attributes.extend(extra.map(|(name, value)| NamedAttr::new(name, value)));
    by_rows(lowering, op, &|emit, operands, ty| {
        emit.build(target).operands(operands).attrs(&attributes).result(ty).value()
    })
}

/// Lowers an op to another with the same operands and attributes, and a struct in place of several results.
pub fn one_to_one(lowering: &mut Lowering<'_>, op: OpId, target: &'static OpDef) -> Option<Converted> {
    let operands = lowering.operands(op)?;
    let attributes = carried_attributes(lowering.op(op), target);
    let results: Vec<_> = lowering.op(op).results().map(Value::ty).collect();
    let ty = lowering.types.returned(&results)?;
    let new = lowering.build(target).operands(&operands).attrs(&attributes).results(ty.as_slice()).finish();
    Some(Converted::Values(emitter(lowering).split_results(new, results.len())))
}

impl Emitter<'_, '_> {
    /// The results of an op that gives several as one struct.
    pub fn split_results(&mut self, op: OpId, count: usize) -> ValueIds {
        let results = self.op(op).results().ids();
        if count < 2 { results } else { (0..count as i64).map(|index| self.extract(results[0], &[index])).collect() }
    }
}
