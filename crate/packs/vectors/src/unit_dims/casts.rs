//! Drops all dimensions of size 1 from elementwise ops, transposes and what loops carry, between shape casts.

use passlab_core::scf;
use passlab_ir::{OpId, Pattern, Position, Rewriter, Type, ValueId, ValueIds, require};
use passlab_structured::vector::Transpose;
use passlab_structured::vector::shape::{Dim, dims, vector_of};

use super::without_units;
use crate::build::{VectorBuilder, like, replace};
use crate::sink::lane_wise_result;

pub static BY_SHAPE_CASTS: &[Pattern] = &[
    Pattern::new("DropUnitDimFromElementwiseOps", elementwise),
    Pattern::new("DropUnitDimsFromScfForOp", carried).rooted_at(&scf::For),
    Pattern::new("DropUnitDimsFromTransposeOp", transpose).rooted_at(&Transpose),
];

/// The shape without its dimensions of size 1, if that is another. One dimension always stays.
fn squeezed(ty: Type) -> Option<Vec<Dim>> {
    let shape = dims(ty);
    let kept = Some(without_units(&shape)).filter(|kept| !kept.is_empty()).unwrap_or(vec![Dim::UNIT]);
    require!(kept.len() < shape.len(), "no dimension can be dropped");
    Some(kept)
}

fn elementwise(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let ty = lane_wise_result(rewriter.op(op))?;
    require!(rewriter.op(op).operands().all(|operand| operand.ty().is_vector()), "an operand is a scalar");
    let shape = squeezed(ty)?;
    let operands = rewriter.op(op).operands().ids();
    let operands: ValueIds = operands.into_iter().map(|operand| rewriter.shape_cast(operand, &shape)).collect();
    let computed = like(rewriter, op, &operands, vector_of(&shape, ty.element_or_self()));
    let result = rewriter.shape_cast(computed, &dims(ty));
    replace(rewriter, op, result)
}

fn transpose(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let transpose = rewriter.view::<Transpose>(op);
    let source = transpose.vector();
    let shape = squeezed(source.ty())?;
    let from = dims(source.ty());
    let to = dims(transpose.result().ty());
    let kept = transpose.permutation().iter().map(|&dim| dim as usize).filter(|&dim| from[dim] != Dim::UNIT);
    let mut permutation: Vec<_> = kept.map(|dim| without_units(&from[..dim]).len() as i64).collect();
    permutation.resize(shape.len(), 0);
    let source = source.id();
    let small = rewriter.shape_cast(source, &shape);
    let turned = rewriter.transpose(small, &permutation);
    let result = rewriter.shape_cast(turned, &to);
    replace(rewriter, op, result)
}

fn carried(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let the_loop = rewriter.view::<scf::For>(op);
    let (at, shape) = the_loop.inits().enumerate().find_map(|(at, init)| Some((at, squeezed(init.ty())?)))?;
    let init = the_loop.inits().at(at).id();
    let argument = the_loop.carried().at(at).id();
    let result = the_loop.result(at).id();
    let first_init = the_loop.operands().len() - the_loop.inits().len();
    let end = the_loop.yield_op().id();
    let first = the_loop.loop_body().first_op()?.id();
    let after = the_loop.next()?.id();
    let wide = dims(rewriter.type_of(init));

    let small = rewriter.shape_cast(init, &shape);
    rewriter.set_operand(op, first_init + at, small);
    let mut narrow = |value: ValueId, first_user: OpId| {
        let cast = rewriter.go_to(Position::Before(first_user)).shape_cast(value, &wide);
        rewriter.replace_uses_if(value, cast, &|used| !used.op.results().any(|own| own.id() == cast));
        let ty = rewriter.type_of(small);
        rewriter.modify(op, |body| body.set_type(value, ty));
    };
    narrow(argument, first);
    narrow(result, after);
    let yielded = rewriter.op(end).operand(at).id();
    let yielded = rewriter.go_to(Position::Before(end)).shape_cast(yielded, &shape);
    rewriter.set_operand(end, at, yielded);
    Some(())
}
