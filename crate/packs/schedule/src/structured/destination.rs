//! Giving a destination to the ops that make a tensor without one, and spelling copies out.

use passlab_core::indexing::{Slice, all_known_as, mixed};
use passlab_core::memref;
use passlab_interfaces::result_shapes::reify;
use passlab_ir::{AffineMap, DYNAMIC, Mapping, Op, OpId, Position, Rewriter, Type, Value, ValueId, ValueIds};
use passlab_structured::bufferization::AllocTensor;
use passlab_structured::linalg::{self, CopyOp, Fill, Index, Indexed, IteratorType, NamedOp, Nest, shape_of};
use passlab_structured::tensor::{
    self, FromElements, Generate, Insert, InsertSlice, Pad, ParallelInsertSlice, leading_slice, uniform_padding,
};

use super::{Done, maker_of, number, result_of, value_of};

/// The sizes of a shaped value's dynamic dimensions, from the op that makes it if that can tell.
pub fn dynamic_sizes(rewriter: &mut Rewriter<'_>, tensor: ValueId) -> ValueIds {
    let value = rewriter.value(tensor);
    let shape = shape_of(value.ty());
    let result = value.index();
    let maker = value.defining_op().map(|op| op.id()).filter(|_| shape.contains(&DYNAMIC));
    let told = maker.and_then(|op| reify(rewriter, op)).map(|mut shapes| shapes.swap_remove(result));
    let dynamic = (0..shape.len()).filter(|&at| shape[at] == DYNAMIC);
    let size = |at: usize| match &told {
        Some(sizes) => value_of(rewriter, sizes[at]),
        None => {
            let index = value_of(rewriter, number(at as i64));
            tensor::Dim::builder(rewriter).source(tensor).index(index).create_value()
        }
    };
    dynamic.map(size).collect()
}

/// Moves the region of a `tensor.generate` or a `tensor.pad` into a `linalg.generic` that writes to `dest`.
fn generate_into(rewriter: &mut Rewriter<'_>, op: OpId, dest: ValueId) -> OpId {
    let rank = shape_of(rewriter.value(dest).ty()).len();
    let inits = vec![Indexed { value: dest, map: AffineMap::identity(rank as u32) }];
    let nest = Nest { inputs: Vec::new(), inits, iterators: vec![IteratorType::Parallel; rank] };
    let (generic, block) = nest.create_with_block(rewriter, &[]);
    let old = rewriter.op(op).region(0).entry().expect("a verified op has its body");
    let end = old.last_op().expect("a verified body ends with a yield").id();
    let old = old.id();
    rewriter.inside(Position::End(block), |rewriter| {
        let indices: ValueIds = (0..rank).map(|at| Index::builder(rewriter).dim(at as i64).create_value()).collect();
        rewriter.inline_block(old, Position::End(block), &indices);
        let element = rewriter.op(end).operand(0).id();
        rewriter.erase_op(end);
        linalg::Yield::builder(rewriter).values(&[element]).create();
    });
    generic
}

/// Writes a pad's padding to all of a tensor or a buffer.
pub fn fill_with_padding(rewriter: &mut Rewriter<'_>, pad: OpId, dest: ValueId) -> OpId {
    let padding = uniform_padding(rewriter.view::<Pad>(pad));
    let constant = padding.and_then(Value::defining_op).filter(|op| op.constant().is_some()).map(Op::id);
    let mut value = padding.map(Value::id);
    if let Some(constant) = constant {
        let copy = rewriter.clone_op(constant, &mut Mapping::default());
        value = Some(result_of(rewriter, copy));
    }
    let fill = value.and_then(|value| NamedOp::new(&Fill, &[value], dest).create(rewriter));
    fill.unwrap_or_else(|| generate_into(rewriter, pad, dest))
}

pub fn adds_no_padding(pad: Pad<'_>) -> bool {
    let amounts = [mixed(pad.static_low(), pad.low()), mixed(pad.static_high(), pad.high())];
    all_known_as(pad.body(), &amounts.concat(), 0)
}

/// Where a pad's source is in its result.
pub fn place_of_source(rewriter: &mut Rewriter<'_>, op: OpId) -> Slice {
    let pad = rewriter.view::<Pad>(op);
    let offsets = mixed(pad.static_low(), pad.low());
    Slice { offsets, ..leading_slice(tensor::sizes_of(rewriter, pad.source().id())) }
}

fn pad_with_destination(rewriter: &mut Rewriter<'_>, op: OpId) -> Done<ValueId> {
    let pad = rewriter.view::<Pad>(op);
    let is_copy = pad.nofold().is_some() && adds_no_padding(pad);
    let source = pad.source().id();
    let ty = pad.result().ty();
    let sizes = dynamic_sizes(rewriter, result_of(rewriter, op));
    if is_copy {
        let dest = AllocTensor::builder(rewriter).dynamic_sizes(&sizes).result(ty).create_value();
        return Ok(NamedOp::new(&CopyOp, &[source], dest).create_value(rewriter).ok_or("failed to apply")?);
    }
    let empty = tensor::Empty::builder(rewriter).dynamic_sizes(&sizes).result(ty).create_value();
    let filled = fill_with_padding(rewriter, op, empty);
    let place = place_of_source(rewriter, op);
    Ok(tensor::build_insert_slice(rewriter, source, result_of(rewriter, filled), &place).value())
}

fn insert_each(rewriter: &mut Rewriter<'_>, elements: &[ValueId], ty: Type) -> ValueId {
    let shape = shape_of(ty);
    let mut tensor = tensor::Empty::builder(rewriter).result(ty).create_value();
    let longest = shape.iter().copied().max().filter(|_| !elements.is_empty()).unwrap_or(0);
    let numbers: ValueIds = (0..longest).map(|index| value_of(rewriter, number(index))).collect();
    for (mut rest, &element) in elements.iter().enumerate() {
        let digit = |&size: &i64| {
            let digit = rest % size as usize;
            rest /= size as usize;
            numbers[digit]
        };
        let mut indices: ValueIds = shape.iter().rev().map(digit).collect();
        indices.reverse();
        tensor = Insert::builder(rewriter).scalar(element).dest(tensor).indices(&indices).result(ty).create_value();
    }
    tensor
}

/// Replaces a `tensor.pad`, a `tensor.generate` or a `tensor.from_elements`, and gives the op with the new result.
pub fn with_destination(rewriter: &mut Rewriter<'_>, op: OpId) -> Done<OpId> {
    let view = rewriter.op(op);
    let ty = view.results().only().ok_or("failed to apply")?.ty();
    let operands = view.operands().ids();
    let result = if view.is(&Pad) {
        pad_with_destination(rewriter, op)?
    } else if view.is(&Generate) {
        let empty = tensor::Empty::builder(rewriter).dynamic_sizes(&operands).result(ty).create_value();
        let generic = generate_into(rewriter, op, empty);
        result_of(rewriter, generic)
    } else if view.is(&FromElements) {
        insert_each(rewriter, &operands, ty)
    } else {
        return Err("failed to apply".into());
    };
    rewriter.replace_op(op, &[result]);
    Ok(maker_of(rewriter, result))
}

/// Has a `linalg.copy` into the slice that an op inserts to make what is inserted, and gives that copy.
pub fn insert_by_copy(rewriter: &mut Rewriter<'_>, op: OpId) -> Done<OpId> {
    let insert = rewriter.op(op);
    if !insert.is(&InsertSlice) && !insert.is(&ParallelInsertSlice) {
        return Err("only InsertSliceOp and ParallelInsertSliceOp ops are supported".into());
    }
    if let Some(copy) = insert.operand(0).defining_op().filter(|maker| maker.is(&CopyOp)) {
        return Ok(copy.id());
    }
    let [source, dest] = [0, 1].map(|at| insert.operand(at).id());
    let shape = shape_of(insert.operand(0).ty());
    let slice = Slice::of(insert);
    let ahead = insert.parent_op().filter(|_| insert.is(&ParallelInsertSlice)).map_or(op, |writes| writes.id());
    let part = tensor::build_extract_slice(rewriter.at(ahead), dest, &slice, shape).value();
    let copy = NamedOp::new(&CopyOp, &[source], part).create(rewriter).ok_or("failed to apply")?;
    rewriter.set_operand(op, 0, result_of(rewriter, copy));
    Ok(copy)
}

pub fn copy_to_memref(rewriter: &mut Rewriter<'_>, op: OpId) -> Done<OpId> {
    let copy = Some(rewriter.op(op)).filter(|op| op.is(&CopyOp)).ok_or("only linalg.copy target ops are supported")?;
    let [source, target] = [0, 1].map(|at| copy.operand(at));
    if !source.ty().is_memref() || !target.ty().is_memref() {
        return Err(match source.ty().is_shaped() {
            true => "cannot transform a linalg.copy on tensors into a memref.copy",
            false => "cannot transform a linalg.copy which input has no shape",
        }
        .into());
    }
    if source.ty().element() != target.ty().element() {
        return Err("cannot transform a linalg.copy with different source and destination element types ".into());
    }
    let [source, target] = [source.id(), target.id()];
    Ok(memref::CopyOp::builder(rewriter).source(source).target(target).replace(op))
}
