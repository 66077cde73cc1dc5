//! Ops on tensors that tell bufferization which memory to use.

use passlab_ir::text::{Delimiter, OpParser, OpPrinter, Parsed};
use passlab_ir::{
    ANY_SHAPED, ANY_TENSOR, AnyAttr, Attr, DYNAMIC, Departure, Effect, EffectKind, Effects, FoldResult, INDEX,
    OPERAND_SEGMENT_SIZES, Op, OpId, OpState, Pattern, Rewriter, Type, TypeRule, UnitAttr, Value, Verified, ensure,
    ops,
};

use super::DIALECT;
use crate::tensor::{self, ABSORB_CASTS, SECOND_OPERAND};
use passlab_core::arith;
use passlab_core::indexing::{mixed, verify_dynamic_sizes, with_constant_sizes};

static TENSOR_MEMORY_SPACE: Departure = Departure {
    name: "tensor-memory-space",
    reference: "mlir-opt drops the `memory_space` when it makes a size static",
};

ops! {
    pub(super) OPS;

    /// A tensor that will get a buffer of its own, with unspecified elements or those of another.
    AllocTensor "bufferization.alloc_tensor" {
        operands: [dynamic_sizes: INDEX[*], copy: ANY_TENSOR[?], size_hint: INDEX[?]],
        results: [result: ANY_TENSOR],
        properties: [memory_space: AnyAttr[?]],
        traits: [OPERAND_SEGMENTS],
        parse: parse_allocation,
        print: print_allocation,
        verify: verify_allocation,
        patterns: [
            Pattern::new("FoldDimOfAllocTensorOp", size_of_allocation).rooted_at(&tensor::Dim),
            Pattern::new("ReplaceStaticShapeDims", constant_sizes),
        ],
    }

    /// Frees the buffer that a tensor will get.
    DeallocTensor "bufferization.dealloc_tensor" {
        operands: [tensor: ANY_TENSOR],
        format: "$tensor attr-dict `:` type($tensor)",
    }

    /// Puts a tensor into a buffer, or into the one that another tensor will get.
    MaterializeInDestination "bufferization.materialize_in_destination" {
        operands: [source: ANY_TENSOR, dest: ANY_SHAPED],
        results: [result: ANY_TENSOR[?]],
        properties: [restrict: UnitAttr[?], writable: UnitAttr[?]],
        types: [TypeRule::Holds {
            check: |op| op.operand(0).ty().element() == op.operand(1).ty().element(),
            description: "all of {source, dest} have same element type",
        }],
        effects_of: writes_to_buffer,
        format: "$source `in` (`restrict` $restrict^)? (`writable` $writable^)? $dest attr-dict \
                 `:` functional-type(operands, results)",
        verify: verify_materialization,
        patterns: [ABSORB_CASTS],
        interfaces: [SECOND_OPERAND],
    }
}

/// `(%sizes) copy(%tensor) size_hint = %count : type`, where the two in the middle are optional.
fn parse_allocation(parser: &mut dyn OpParser, state: &mut OpState) -> Parsed {
    parser.expect("(")?;
    let sizes = parser.operands(Delimiter::None)?;
    let mut copy = None;
    let mut hint = None;
    parser.expect(")")?;
    if parser.take("copy") {
        parser.expect("(")?;
        copy = Some(parser.operand()?);
        parser.expect(")")?;
    }
    if parser.take("size_hint") {
        parser.expect("=")?;
        hint = Some(parser.operand()?);
    }
    parser.attr_dict(state)?;
    parser.expect(":")?;
    let position = parser.position();
    let ty = parser.ty()?;
    if !ty.is_tensor() {
        return Err(parser.error_at(position, &"invalid kind of type specified"));
    }
    let groups = [(&sizes[..], Type::INDEX), (copy.as_slice(), ty), (hint.as_slice(), Type::INDEX)];
    for (operands, ty) in groups {
        state.operands.extend(parser.resolve_all(operands, ty)?);
    }
    state.set(OPERAND_SEGMENT_SIZES, Attr::int_array(Type::I32, &groups.map(|(operands, _)| operands.len() as i64)));
    state.result_types.push(ty);
    Ok(())
}

fn print_allocation(printer: &mut dyn OpPrinter, op: AllocTensor<'_>) {
    printer.text("(");
    printer.values(op.dynamic_sizes());
    printer.text(")");
    if let Some(copy) = op.copy() {
        printer.text(" copy(");
        printer.value(copy);
        printer.text(")");
    }
    if let Some(hint) = op.size_hint() {
        printer.text(" size_hint=");
        printer.value(hint);
    }
    printer.attr_dict(op.op, &[OPERAND_SEGMENT_SIZES]);
    printer.text(" : ");
    printer.ty(op.result().ty());
}

fn verify_allocation(op: AllocTensor<'_>) -> Verified {
    let ty = op.result().ty();
    match op.copy() {
        None => verify_dynamic_sizes(op.op, ty, op.dynamic_sizes()),
        Some(_) if !op.dynamic_sizes().is_empty() => {
            Err(op.plain_error("dynamic sizes not needed when copying a tensor"))
        }
        Some(copy) if copy.ty() != ty => Err(op.plain_error("expected that `copy` and return type match")),
        Some(_) => Ok(()),
    }
}

fn size_of_allocation(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let dim = rewriter.view::<tensor::Dim>(op);
    let allocation = dim.source().defined_by::<AllocTensor>()?;
    let dimension = dim.dimension()?;
    let shape = dim.source().ty().shape().filter(|shape| shape[dimension] == DYNAMIC)?;
    if let Some(copy) = allocation.copy().map(Value::id) {
        let index = arith::index_constant(rewriter, dimension as i64);
        return arith::replace_by(rewriter, op, &tensor::Dim, &[copy, index]);
    }
    let FoldResult::Value(size) = mixed(shape, allocation.dynamic_sizes())[dimension] else { return None };
    (size != dim.result().id()).then(|| rewriter.replace_op(op, &[size]))
}

/// A constant size moves into the type.
fn constant_sizes(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.view::<AllocTensor>(id);
    let (ty, sizes) = with_constant_sizes(op.result().ty(), op.dynamic_sizes())?;
    let space = op.memory_space();
    if space.is_some() {
        op.depart(&TENSOR_MEMORY_SPACE);
    }
    let new = AllocTensor::builder(rewriter).dynamic_sizes(&sizes).memory_space(space).result(ty).create_value();
    arith::replace_by(rewriter, id, &tensor::Cast, &[new])
}

fn writes_to_buffer(op: Op<'_>) -> Option<Effects<'_>> {
    let buffer = Some(op.operand(1)).filter(|dest| dest.ty().is_memref());
    Some(buffer.map(|_| Effect { kind: EffectKind::Write, on: buffer }).into_iter().collect())
}

fn verify_materialization(op: MaterializeInDestination<'_>) -> Verified {
    let from = op.source().ty();
    let to = op.dest().ty();
    let result = op.result().map(Value::ty);
    ensure!(op, to.is_tensor() || to.is_memref(), "'dest' must be a tensor or a memref");
    if to.is_tensor() {
        ensure!(op, result.is_some(), "tensor 'dest' implies exactly one tensor result");
        ensure!(op, result == Some(to), "result and 'dest' types must match");
        ensure!(op, op.restrict().is_none(), "'restrict' is valid only for memref destinations");
    } else {
        ensure!(op, result.is_none(), "memref 'dest' implies zero results");
    }
    ensure!(
        op,
        op.writable().is_some() == to.is_memref(),
        "'writable' must be specified if and only if the destination is of memref type"
    );
    let are_both_ranked = from.rank().and(to.rank()).is_some();
    ensure!(op, !are_both_ranked || from.rank() == to.rank(), "rank mismatch between source and destination shape");
    ensure!(
        op,
        from.rank() == to.rank() && from.has_shape_compatible_with(to),
        "source/destination shapes are incompatible"
    );
    Ok(())
}
