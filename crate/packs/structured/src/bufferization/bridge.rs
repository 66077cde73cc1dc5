//! Seeing a buffer as a tensor, and a tensor as a buffer.

use passlab_interfaces::alias::{ViewLike, may_be_written};
use passlab_ir::{
    ANY_MEMREF, ANY_TENSOR, DYNAMIC, Departure, Op, OpDef, OpId, Pattern, Rewriter, Type, UnitAttr, Value, ValueIds,
    Verified, ops, require,
};

use super::DIALECT;
use crate::tensor;
use passlab_core::arith;
use passlab_core::memref::{self, Layout};

static STRIDED_COPY: Departure = Departure {
    name: "strided-copy",
    reference: "mlir-opt allocates a copy whose layout has dynamic strides, which is invalid",
};

ops! {
    pub(super) OPS;

    /// The elements that a buffer holds, as a tensor.
    ToTensor "bufferization.to_tensor" {
        operands: [buffer: ANY_MEMREF],
        results: [result: ANY_TENSOR],
        properties: [restrict: UnitAttr[?], writable: UnitAttr[?]],
        effects: [Read(buffer)],
        format: "$buffer (`restrict` $restrict^)? (`writable` $writable^)? attr-dict \
                 `:` type($buffer) `to` type($result)",
        verify: verify,
        folds: [tensor_just_bufferized],
        patterns: [Pattern::new("DimOfToTensorFolder", size_of_tensor).rooted_at(&tensor::Dim)],
        interfaces: [ViewLike::OF_FIRST_OPERAND],
    }

    /// The buffer that will hold a tensor.
    ToBuffer "bufferization.to_buffer" {
        operands: [tensor: ANY_TENSOR],
        results: [buffer: ANY_MEMREF],
        properties: [read_only: UnitAttr[?]],
        traits: [PURE],
        format: "$tensor (`read_only` $read_only^)? attr-dict `:` type($tensor) `to` type($buffer)",
        verify: verify,
        folds: [original_buffer],
        patterns: [
            Pattern::new("DimOfCastOp", size_of_buffer).rooted_at(&memref::Dim),
            Pattern::new("LoadOfToBuffer", element_of_buffer).rooted_at(&memref::Load),
            Pattern::new("ToBufferOfCast", buffer_before_cast),
            Pattern::new("ToBufferToTensorFolding", adapt_original_buffer),
        ],
        interfaces: [ViewLike::OF_FIRST_OPERAND],
    }
}

fn verify(op: Op<'_>) -> Verified {
    let from = op.operand(0).ty();
    let to = op.result(0).ty();
    match () {
        () if from.shape() != to.shape() => Err(op.plain_error("shapes do not match")),
        () if from.element() != to.element() => Err(op.plain_error("element types do not match")),
        () => Ok(()),
    }
}

/// With no op between the two, nothing can have written to the buffer.
fn tensor_just_bufferized(op: ToTensor<'_>) -> Option<Value<'_>> {
    let inverse = op.buffer().defined_by::<ToBuffer>().filter(|inverse| inverse.next() == Some(op.op))?;
    Some(inverse.tensor()).filter(|tensor| tensor.ty() == op.result().ty())
}

fn original_buffer(op: ToBuffer<'_>) -> Option<Value<'_>> {
    Some(op.tensor().defined_by::<ToTensor>()?.buffer()).filter(|buffer| buffer.ty() == op.buffer().ty())
}

/// Replaces an op that reads the result of a `bridge` by a `reader` of that one's operand.
fn read_across(rewriter: &mut Rewriter<'_>, op: OpId, bridge: &OpDef, reader: &'static OpDef) -> Option<()> {
    let mut operands = rewriter.op(op).operands().ids();
    operands[0] = rewriter.value(operands[0]).defining_op().filter(|maker| maker.is(bridge))?.operand(0).id();
    arith::replace_by(rewriter, op, reader, &operands)
}

fn size_of_tensor(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    read_across(rewriter, op, &ToTensor, &memref::Dim)
}

fn size_of_buffer(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    read_across(rewriter, op, &ToBuffer, &tensor::Dim)
}

static WRITTEN_BUFFER: Departure = Departure {
    name: "written-buffer",
    reference: "mlir-opt reads the tensor in place of its buffer, which is wrong when the buffer is written to",
};

/// Only a buffer that nobody writes to is sure to hold the tensor still.
fn element_of_buffer(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let bridge = rewriter.op(op).operand(0).defined_by::<ToBuffer>()?;
    let is_constant = bridge.read_only().is_some() || !may_be_written(bridge.buffer());
    if !is_constant {
        rewriter.op(op).depart_by_keeping(&WRITTEN_BUFFER);
    }
    require!(is_constant, "the buffer may be written to");
    read_across(rewriter, op, &ToBuffer, &tensor::Extract)
}

/// A cast of the tensor becomes one of the buffer.
fn buffer_before_cast(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.view::<ToBuffer>(id);
    let source = op.tensor().defined_by::<tensor::Cast>()?.source();
    let old = op.buffer().ty();
    let ty = Type::memref(source.ty().shape()?, old.element()?, old.layout(), old.memory_space());
    let source = source.id();
    let read_only = op.read_only();
    let buffer = ToBuffer::builder(rewriter).tensor(source).read_only(read_only).buffer(ty).create_value();
    arith::replace_by(rewriter, id, &memref::Cast, &[buffer])
}

/// The buffer that a tensor came from serves under another type: through a cast that cannot fail, or else as a copy.
fn adapt_original_buffer(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.view::<ToBuffer>(id);
    let source = op.tensor().defined_by::<ToTensor>()?.buffer();
    let from = source.ty();
    let to = op.buffer().ty();
    let location = source.location();
    let source = source.id();
    let only_forgets = Layout::of(from).zip(Layout::of(to)).is_some_and(|(from, to)| from.tells_all_of(&to));
    if only_forgets && memref::are_cast_compatible(from, to) {
        return arith::replace_by(rewriter.set_location(location), id, &memref::Cast, &[source]);
    }
    let shape = to.shape()?;
    if memref::symbol_count(to) > 0 {
        return op.decline_by(&STRIDED_COPY);
    }
    rewriter.set_location(location);
    let size = |(dimension, _)| {
        let dimension = arith::index_constant(rewriter, dimension);
        memref::Dim::builder(rewriter).source(source).index(dimension).create_value()
    };
    let sizes: ValueIds = (0..).zip(shape).filter(|&(_, &size)| size == DYNAMIC).map(size).collect();
    let copy = memref::Alloc::builder(rewriter).dynamic_sizes(&sizes).memref(to).create_value();
    memref::CopyOp::builder(rewriter).source(source).target(copy).create();
    rewriter.replace_op(id, &[copy]);
    Some(())
}
