//! The syntax and the verifier of `vector.outerproduct`.

use passlab_ir::text::{Delimiter, OpParser, OpPrinter, Parsed};
use passlab_ir::{OpState, Verified, ensure};

use super::OuterProduct;
use crate::vector::shape::{dims, vector_of};

pub(super) fn parse(parser: &mut dyn OpParser, state: &mut OpState) -> Parsed {
    let operands = parser.operands(Delimiter::None)?;
    let start = parser.name_position();
    parser.attr_dict(state)?;
    let lhs = parser.colon_type()?;
    parser.expect(",")?;
    let rhs = parser.ty()?;
    if operands.len() < 2 {
        return Err(parser.error_at(start, &"expected at least 2 operands"));
    }
    if !lhs.is_vector() {
        return Err(parser.error_at(start, &"expected vector type for operand #1"));
    }
    let shape: Vec<_> = [lhs, rhs].into_iter().filter_map(|ty| dims(ty).first().copied()).collect();
    let result = vector_of(&shape, lhs.scalar());
    for (&operand, ty) in operands.iter().zip([lhs, rhs, result]) {
        state.operands.push(parser.resolve(operand, ty)?);
    }
    state.result_types.push(result);
    Ok(())
}

pub(super) fn print(printer: &mut dyn OpPrinter, product: OuterProduct<'_>) {
    printer.text(" ");
    printer.values(product.operands());
    if product.acc().is_some() {
        printer.attr_dict(product.op, &[]);
    }
    printer.text(" : ");
    printer.types(&product.operands().slice(..2).types());
}

pub(super) fn verify(product: OuterProduct<'_>) -> Verified {
    let [lhs, rhs, result] = [product.lhs(), product.rhs(), product.result()].map(|value| dims(value.ty()));
    ensure!(product, lhs.len() == 1, "expected 1-d vector for operand #1");
    ensure!(product, rhs.len() == 1 || !product.rhs().ty().is_vector(), "expected 1-d vector for operand #2");
    ensure!(product, result.len() == 1 + rhs.len(), "expected {}-d vector result", 1 + rhs.len());
    for (number, (operand, dim)) in (1..).zip(lhs.iter().chain(&rhs).zip(result)) {
        ensure!(product, operand.size == dim.size, "expected #{number} operand dim to match result dim #{number}");
    }
    let is_supported = !lhs[0].is_scalable || rhs.iter().all(|dim| dim.is_scalable);
    ensure!(product, is_supported, "expected either both or only #2 operand dim to be scalable");
    let ty = product.result().ty();
    ensure!(product, product.acc().is_none_or(|acc| acc.ty() == ty), "expected operand #3 of same type as result type");
    ensure!(product, product.kind().arith_op(ty.scalar()).is_some(), "unsupported outerproduct type");
    Ok(())
}
