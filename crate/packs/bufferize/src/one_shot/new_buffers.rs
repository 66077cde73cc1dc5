//! The casts, allocations and copies that a rewrite makes, each with its cause.

use passlab_core::arith;
use passlab_core::memref::{self, Alloc, CopyOp, Layout, are_cast_compatible};
use passlab_ir::{Attr, DYNAMIC, OpId, Rewriter, Type, ValueId, ValueIds};

use super::{BufferTypes, Cause, Lowering, allocate_like, identity_layout};
use crate::bufferizable::{Operand, Outcome, owner_of};

pub(super) fn cast(rewriter: &mut Rewriter<'_>, buffer: ValueId, ty: Type) -> ValueId {
    if rewriter.value(buffer).ty() == ty {
        return buffer;
    }
    memref::Cast::builder(rewriter).source(buffer).dest(ty).create_value()
}

impl Lowering<'_> {
    pub fn cast(&mut self, buffer: ValueId, ty: Type) -> ValueId {
        cast(&mut self.rewriter, buffer, ty)
    }

    /// The elements of a buffer under another type: through a cast if that cannot fail, or else in a copy.
    pub fn cast_or_copy(&mut self, buffer: ValueId, ty: Type) -> ValueId {
        let own = self.type_of(buffer);
        let only_forgets = Layout::of(own).zip(Layout::of(ty)).is_some_and(|(own, wanted)| own.tells_all_of(&wanted));
        if own == ty || own.rank().and(ty.rank()).is_none() || only_forgets && are_cast_compatible(own, ty) {
            return self.cast(buffer, ty);
        }
        // An allocation cannot leave its layout open.
        let is_open = memref::symbol_count(ty) > 0;
        let sizes = self.dynamic_sizes(buffer, ty);
        let copy = self.allocate(if is_open { identity_layout(ty, ty.memory_space()) } else { ty }, &sizes);
        self.copy(buffer, copy);
        self.cast(copy, ty)
    }

    /// The sizes of a buffer in the dimensions that are dynamic in `ty`.
    pub fn dynamic_sizes(&mut self, buffer: ValueId, ty: Type) -> ValueIds {
        let dynamic = (0..).zip(ty.shape().unwrap_or_default()).filter(|&(_, &size)| size == DYNAMIC);
        dynamic.map(|(dimension, _)| self.dim(buffer, dimension)).collect()
    }

    pub fn dim(&mut self, buffer: ValueId, dimension: i64) -> ValueId {
        let index = arith::index_constant(&mut self.rewriter, dimension);
        memref::Dim::builder(&mut self.rewriter).source(buffer).index(index).create_value()
    }

    pub fn allocate(&mut self, ty: Type, sizes: &[ValueId]) -> ValueId {
        let alignment = self.options.alignment_attr().and_then(Attr::as_i64);
        let op = Alloc::builder(&mut self.rewriter).dynamic_sizes(sizes).alignment(alignment).memref(ty).create();
        self.causes.extend(self.cause.map(|cause| (op, cause)));
        self.rewriter.op(op).result(0).id()
    }

    pub fn copy(&mut self, from: ValueId, to: ValueId) {
        let op = CopyOp::builder(&mut self.rewriter).source(from).target(to).create();
        self.causes.extend(self.cause.map(|cause| (op, cause)));
    }

    /// A copy that is the meaning of `op`: it puts one of its operands into another buffer.
    pub fn copy_for(&mut self, op: OpId, index: usize, from: ValueId, to: ValueId) {
        let outer = self.cause;
        self.cause.get_or_insert(Cause::Insertion { source: Operand { op, index } });
        self.copy(from, to);
        self.cause = outer;
    }

    /// Records the cause of whatever an op that is still to be rewritten will allocate or copy.
    pub fn blame(&mut self, op: OpId, cause: Cause) {
        self.causes.insert(op, cause);
    }

    /// A tensor of the shape of the op's result, with a new buffer and unspecified elements.
    pub fn new_tensor(&mut self, op: OpId) -> Outcome<ValueId> {
        let value = self.rewriter.op(op).result(0).id();
        self.tensor_like(value, false, Cause::NewTensor { value })
    }

    /// The buffer of a row-major copy of the op's first operand.
    pub fn compacted_source(&mut self, op: OpId) -> Outcome<ValueId> {
        let source = self.rewriter.op(op).operand(0).id();
        let copy = self.tensor_like(source, true, Cause::Layout { user: Operand { op, index: 0 } })?;
        self.buffer(copy)
    }

    fn tensor_like(&mut self, like: ValueId, is_copy: bool, cause: Cause) -> Outcome<ValueId> {
        let mut types = BufferTypes::for_memory_spaces(self.options, self.functions);
        let tensor = allocate_like(&mut self.rewriter, &mut types, like, is_copy)?;
        self.causes.insert(owner_of(self.rewriter.value(tensor)).id(), cause);
        Ok(tensor)
    }
}
