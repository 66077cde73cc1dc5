//! Giving one op on tensors a buffer of its own, ahead of the bufferization of the rest.

use passlab_bufferize::one_shot::{dynamic_layout, identity_layout, lower_in_place};
use passlab_core::indexing::values_of;
use passlab_core::memref::{self, Alloc, Alloca, Dealloc};
use passlab_ir::{Attr, Departure, Op, OpId, Position, Region, Rewriter, Use, Value, ValueId};
use passlab_structured::bufferization::{AllocTensor, MaterializeInDestination, ToBuffer, ToTensor};
use passlab_structured::linalg::{CopyOp, NamedOp};
use passlab_structured::tensor::{Empty, ExtractSlice, Pad, after_definition, sizes_of};
use passlab_structured::vector::Mask;

use super::destination::{adds_no_padding, dynamic_sizes, fill_with_padding, place_of_source};
use super::tile::{extract_value, init_positions, is_overwritten};
use super::{Done, maker_of, result_of};

static DROPPED_COPY: Departure = Departure {
    name: "allocation-without-copy",
    reference: "mlir-opt gives a bufferization.alloc_tensor a buffer without the elements that it copies",
};

const FAILED: &str = "failed to bufferize operation";

pub struct Allocation<'a> {
    pub space: Option<Attr>,
    /// The name of the op that copies a tensor into the buffer.
    pub copy: &'a str,
    pub is_on_stack: bool,
    pub is_freed: bool,
    /// Whether the op stays on tensors, and only its destination becomes a buffer.
    pub keeps_op: bool,
}

/// Whether a tensor has elements that matter.
fn is_defined(tensor: Value<'_>) -> bool {
    let wholes = std::iter::successors(Some(tensor), |part| Some(part.defined_by::<ExtractSlice>()?.operand(0)));
    !wholes.last().and_then(Value::defining_op).is_some_and(|op| op.is(&Empty))
}

fn as_tensor(rewriter: &mut Rewriter<'_>, buffer: ValueId, like: ValueId, is_own: bool) -> ValueId {
    let ty = rewriter.value(like).ty();
    let tensor = ToTensor::builder(rewriter).buffer(buffer).result(ty).create_value();
    if is_own {
        mark_as_own(rewriter, maker_of(rewriter, tensor));
    }
    tensor
}

fn mark_as_own(rewriter: &mut Rewriter<'_>, bridge: OpId) {
    ["restrict", "writable"].into_iter().for_each(|flag| rewriter.set_attr(bridge, flag, Some(Attr::UNIT)));
}

impl Allocation<'_> {
    fn allocate(&self, rewriter: &mut Rewriter<'_>, like: ValueId) -> ValueId {
        let ty = identity_layout(rewriter.value(like).ty(), self.space);
        let sizes = dynamic_sizes(rewriter, like);
        let def = if self.is_on_stack { &Alloca } else { &Alloc };
        let buffer = rewriter.build(def).operands(&sizes).operands(&[]).result(ty).value();
        let end = rewriter.value(buffer).parent_block().and_then(|block| block.terminator()).map(Op::id);
        if let Some(end) = end.filter(|_| self.is_freed && !self.is_on_stack) {
            rewriter.inside(Position::Before(end), |rewriter| Dealloc::builder(rewriter).memref(buffer).create());
        }
        buffer
    }

    fn copy(&self, rewriter: &mut Rewriter<'_>, tensor: ValueId, buffer: ValueId) {
        if self.copy.starts_with("bufferization.") {
            rewriter.build(&MaterializeInDestination).operands(&[tensor, buffer]).attr("writable", Attr::UNIT).finish();
            return;
        }
        let ty = dynamic_layout(rewriter.value(tensor).ty(), None);
        let source = rewriter.build(&ToBuffer).operand(tensor).attr("read_only", Attr::UNIT).result(ty).value();
        if self.copy == "memref.copy" || NamedOp::new(&CopyOp, &[source], buffer).create(rewriter).is_none() {
            memref::CopyOp::builder(rewriter).source(source).target(buffer).create();
        }
    }

    /// For a `tensor.pad` or a `bufferization.alloc_tensor`.
    fn replace(&self, rewriter: &mut Rewriter<'_>, op: OpId) -> ValueId {
        let result = result_of(rewriter, op);
        let buffer = self.allocate(rewriter, result);
        if let Some(pad) = rewriter.op(op).cast::<Pad>() {
            let source = pad.source().id();
            if !adds_no_padding(pad) {
                fill_with_padding(rewriter, op, buffer);
            }
            let place = place_of_source(rewriter, op);
            let inner = extract_value(rewriter, buffer, &place);
            self.copy(rewriter, source, inner);
        } else if let Some(source) = rewriter.view::<AllocTensor>(op).copy().map(Value::id) {
            rewriter.op(op).depart(&DROPPED_COPY);
            self.copy(rewriter, source, buffer);
        }
        let tensor = as_tensor(rewriter, buffer, result, true);
        rewriter.replace_op(op, &[tensor]);
        buffer
    }

    /// Gives the buffer.
    pub fn apply(&self, rewriter: &mut Rewriter<'_>, op: OpId) -> Done<ValueId> {
        let view = rewriter.op(op);
        if view.is(&Pad) || view.is(&AllocTensor) {
            return Ok(self.replace(rewriter, op));
        }
        let masked = view.regions().flat_map(Region::ops).next().filter(|_| view.is(&Mask));
        let writer = masked.unwrap_or(view);
        let has_tensors = |inner: Op<'_>| inner.operands().chain(inner.results()).any(|it| it.ty().is_tensor());
        let &[at] = &init_positions(writer)[..] else { return Err(FAILED.into()) };
        let dest = writer.operand(at);
        if !dest.ty().is_ranked_tensor() || (!self.keeps_op && writer.walk().skip(1).any(has_tensors)) {
            return Err(FAILED.into());
        }
        let is_copied = is_defined(dest);
        let uses: Vec<_> = view.results().flat_map(Value::uses).map(|used| (used.op.id(), used.index)).collect();
        let writer = writer.id();
        let dest = dest.id();
        let buffer = self.allocate(rewriter, dest);
        if is_copied {
            self.copy(rewriter, dest, buffer);
        }
        let tensor = as_tensor(rewriter, buffer, dest, self.keeps_op);
        rewriter.set_operand(writer, at, tensor);
        if !self.keeps_op {
            lower_in_place(rewriter.silently(), op).map_err(|_| FAILED)?;
            for (user, operand) in uses {
                let bridge = rewriter.op(user).operand(operand).defined_by::<ToTensor>().map(|bridge| bridge.id());
                bridge.into_iter().for_each(|bridge| mark_as_own(rewriter, bridge));
            }
        }
        Ok(buffer)
    }
}

/// Has the users of a tensor take one that will get a new buffer, and gives that.
pub fn promote_tensor(rewriter: &mut Rewriter<'_>, tensor: ValueId, space: Option<Attr>) -> Done<ValueId> {
    let value = rewriter.value(tensor);
    let ty = Some(value.ty()).filter(|ty| ty.is_ranked_tensor()).ok_or("non-tensor type")?;
    let is_read =
        |used: Use<'_>| !init_positions(used.op).contains(&used.index) || !is_overwritten(used.op, used.index);
    let is_copied = value.uses().any(is_read);
    let first_new = rewriter.op_capacity();
    rewriter.go_to(after_definition(rewriter.value(tensor)).ok_or("nothing follows the tensor")?);
    let sizes = values_of(&sizes_of(rewriter, tensor));
    let mut new = AllocTensor::builder(rewriter).dynamic_sizes(&sizes).memory_space(space).result(ty).create_value();
    if is_copied {
        new = rewriter.build(&MaterializeInDestination).operands(&[tensor, new]).result(ty).value();
    }
    rewriter.replace_uses_if(tensor, new, &|used| used.op.id().index() < first_new);
    Ok(new)
}
