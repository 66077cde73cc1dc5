//! The ops of `tensor` that work on a tensor's own buffer: its views, its elements and its slices.

use std::ops::Range;

use passlab_core::indexing::{Reassociation, Slice, dropped_dimensions, statics_of};
use passlab_core::memref::{self, Layout, build_subview, collapsed_type, expanded_type, subview_type};
use passlab_ir::{
    DYNAMIC, Diagnostic, EffectKind, Op, OpDef, OpId, OpState, Position, Type, Use, Value, ValueId, ValueIds,
};
use passlab_structured::tensor::{
    Cast, CollapseShape, Dim, ExpandShape, Extract, ExtractSlice, Insert, InsertSlice, ParallelInsertSlice, Rank,
    Reshape,
};
use smallvec::smallvec;

use super::Models;
use crate::bufferizable::{Alias, Bufferizable, Outcome, owner_of};
use crate::one_shot::{BufferTypes, Facts, Lowering, dynamic_layout, identity_layout};

const QUERY: Bufferizable = Bufferizable { reads: |_, _| false, ..Bufferizable::READER };

pub static MODELS: Models = &[
    (&Dim, Bufferizable { lower: |lowering, op| lower_query(lowering, op, &memref::Dim), ..QUERY }),
    (&Rank, Bufferizable { lower: |lowering, op| lower_query(lowering, op, &memref::Rank), ..QUERY }),
    (&Extract, Bufferizable { lower: |lowering, op| lower_query(lowering, op, &memref::Load), ..Bufferizable::READER }),
    (&Insert, Bufferizable { lower: lower_insert, ..Bufferizable::UPDATER }),
    (&Cast, Bufferizable { buffer_type: Some(cast_type), lower: lower_cast, ..Bufferizable::VIEW }),
    (&ExpandShape, Bufferizable { buffer_type: Some(expansion_type), lower: lower_expansion, ..Bufferizable::VIEW }),
    // The next two may have to copy their source into another layout.
    (
        &CollapseShape,
        Bufferizable {
            reads: |_, _| true,
            buffer_type: Some(collapse_type),
            lower: lower_collapse,
            ..Bufferizable::VIEW
        },
    ),
    (
        &Reshape,
        Bufferizable {
            reads: |used, _| used.index == 1,
            aliases: |used, _| (used.index == 0).then(|| Alias::same(used.op.result(0))).into_iter().collect(),
            buffer_type: Some(|value, types| Ok(identity_layout(value.ty(), types.memory_space_of(source_of(value))?))),
            lower: lower_reshape,
            ..Bufferizable::READER
        },
    ),
    (
        &ExtractSlice,
        Bufferizable {
            aliases: |used, _| smallvec![Alias { is_equivalent: false, ..Alias::same(used.op.result(0)) }],
            buffer_type: Some(|value, types| slice_type(owner_of(value), types.of(source_of(value))?, value.ty())),
            lower: |lowering, op| {
                let whole = lowering.operand_buffer(op, 0)?;
                let view = subview(lowering, op, whole, lowering.rewriter.op(op).result(0).ty())?;
                lowering.replace(op, &[view])
            },
            ..Bufferizable::VIEW
        },
    ),
    (&InsertSlice, Bufferizable { reads: insertion_reads, lower: lower_insertion, ..Bufferizable::UPDATER }),
    (
        &ParallelInsertSlice,
        Bufferizable {
            reads: |used, _| used.index == 0,
            writes: |used, _| used.index == 1,
            // The threads must all write to the one shared buffer.
            insert_copies: |_, _| Ok(()),
            lower: lower_parallel_insertion,
            ..Bufferizable::READER
        },
    ),
];

fn source_of(result: Value<'_>) -> Value<'_> {
    owner_of(result).operand(0)
}

fn lower_query(lowering: &mut Lowering<'_>, op: OpId, twin: &'static OpDef) -> Outcome {
    let operands = lowering.operand_buffers(op)?;
    let ty = lowering.rewriter.op(op).result(0).ty();
    lowering.rewriter.build(twin).operands(&operands).result(ty).replace(op);
    Ok(())
}

fn lower_insert(lowering: &mut Lowering<'_>, op: OpId) -> Outcome {
    let operands = lowering.operand_buffers(op)?;
    memref::Store::builder(&mut lowering.rewriter)
        .value(operands[0])
        .memref(operands[1])
        .indices(&operands[2..])
        .create();
    lowering.replace(op, &[operands[1]])
}

fn cast_type(value: Value<'_>, types: &mut BufferTypes<'_>) -> Outcome<Type> {
    let source = types.of(source_of(value))?;
    Ok(match value.ty().shape().filter(|_| source.is_ranked_memref()) {
        Some(shape) => Type::memref(shape, source.element_or_self(), source.layout(), source.memory_space()),
        None => dynamic_layout(value.ty(), source.memory_space()),
    })
}

fn result_type(lowering: &Lowering<'_>, op: OpId) -> Outcome<Type> {
    lowering.buffer_type(lowering.rewriter.op(op).result(0).id())
}

fn lower_cast(lowering: &mut Lowering<'_>, op: OpId) -> Outcome {
    let source = lowering.operand_buffer(op, 0)?;
    let buffer = lowering.cast(source, result_type(lowering, op)?);
    lowering.replace(op, &[buffer])
}

fn no_strides(op: Op<'_>, ty: Type) -> Diagnostic {
    op.error(format_args!("needs a buffer with strides, but its operand gets '{ty}'"))
}

fn expansion_type(value: Value<'_>, types: &mut BufferTypes<'_>) -> Outcome<Type> {
    let (op, source) = (owner_of(value), types.of(source_of(value))?);
    expanded_type(source, value.ty().shape().unwrap_or_default(), &Reassociation::of(op))
        .ok_or_else(|| no_strides(op, source))
}

/// Replaces a reshape by its twin on buffers, which has the same properties.
fn replace_by_twin(
    lowering: &mut Lowering<'_>,
    op: OpId,
    twin: &'static OpDef,
    operands: ValueIds,
    ty: Type,
) -> Outcome {
    let old = OpState::like(lowering.rewriter.op(op));
    let new = lowering.rewriter.create(OpState {
        def: twin,
        operands,
        result_types: smallvec![ty],
        attributes: Vec::new(),
        ..old
    });
    lowering.replace(op, &lowering.rewriter.op(new).results().ids())
}

fn lower_expansion(lowering: &mut Lowering<'_>, op: OpId) -> Outcome {
    let ty = result_type(lowering, op)?;
    let operands = lowering.operand_buffers(op)?;
    replace_by_twin(lowering, op, &memref::ExpandShape, operands, ty)
}

/// The type of a collapsed view, if the elements of each group are sure to be evenly spaced.
fn view_type(op: Op<'_>, source: Type) -> Option<Type> {
    let groups = Reassociation::of(op);
    if !source.has_identity_layout() {
        let sizes = source.shape()?;
        let strides = Layout::of(source)?.strides;
        // A dimension of size 1 is never stepped along, so its stride does not matter.
        let is_open = |group: &Range<usize>| {
            let stepped: Vec<_> = group.clone().filter(|&at| sizes[at] != 1).collect();
            let is_followed_by_units = stepped.last().is_some_and(|&last| last + 1 < group.end);
            let has_open_size = stepped.iter().skip(1).any(|&at| sizes[at] == DYNAMIC);
            let has_open_stride = stepped.iter().any(|&at| strides[at] == DYNAMIC);
            let is_checked = stepped.len() > 1 || is_followed_by_units;
            is_checked && (has_open_size || has_open_stride || stepped.last().is_some_and(|&at| sizes[at] == DYNAMIC))
        };
        if groups.groups.iter().any(is_open) {
            return None;
        }
    }
    collapsed_type(source, &groups)
}

fn collapse_type(value: Value<'_>, types: &mut BufferTypes<'_>) -> Outcome<Type> {
    let source = types.of(source_of(value))?;
    Ok(view_type(owner_of(value), source).unwrap_or_else(|| identity_layout(value.ty(), source.memory_space())))
}

fn lower_collapse(lowering: &mut Lowering<'_>, id: OpId) -> Outcome {
    let mut source = lowering.operand_buffer(id, 0)?;
    let op = lowering.rewriter.op(id);
    let ty = match view_type(op, lowering.type_of(source)) {
        Some(ty) => ty,
        None => {
            let ty = identity_layout(op.result(0).ty(), lowering.type_of(source).memory_space());
            source = lowering.compacted_source(id)?;
            ty
        }
    };
    replace_by_twin(lowering, id, &memref::CollapseShape, smallvec![source], ty)
}

fn lower_reshape(lowering: &mut Lowering<'_>, op: OpId) -> Outcome {
    let mut operands = lowering.operand_buffers(op)?;
    let ty = result_type(lowering, op)?;
    let source = lowering.type_of(operands[0]);
    if source.is_ranked_memref() && !source.has_identity_layout() {
        operands[0] = lowering.compacted_source(op)?;
    }
    replace_by_twin(lowering, op, &memref::Reshape, operands, ty)
}

/// The type of the op's slice of a buffer, with the rank of `part`.
fn slice_type(op: Op<'_>, whole: Type, part: Type) -> Outcome<Type> {
    let slice = Slice::of(op);
    let dropped = dropped_dimensions(&statics_of(&slice.sizes), part.shape().unwrap_or_default()).unwrap_or_default();
    subview_type(whole, &slice, &dropped).ok_or_else(|| no_strides(op, whole))
}

fn subview(lowering: &mut Lowering<'_>, op: OpId, whole: ValueId, part: Type) -> Outcome<ValueId> {
    let ty = slice_type(lowering.rewriter.op(op), lowering.type_of(whole), part)?;
    let slice = Slice::of(lowering.rewriter.op(op));
    Ok(build_subview(&mut lowering.rewriter, whole, &slice, ty).value())
}

/// A destination that is overwritten whole is not needed.
fn insertion_reads(used: Use<'_>, _: &Facts<'_>) -> bool {
    used.index == 0
        || !Slice::of(used.op).is_all_of(used.op.body(), used.op.operand(1).ty().shape().unwrap_or_default())
}

/// Where the source was computed in its place, the copy is of a buffer to itself, and `canonicalize` erases it.
fn lower_insertion(lowering: &mut Lowering<'_>, op: OpId) -> Outcome {
    let whole = lowering.operand_buffer(op, 1)?;
    let view = subview(lowering, op, whole, lowering.rewriter.op(op).operand(0).ty())?;
    let source = lowering.operand_buffer(op, 0)?;
    lowering.copy_for(op, 0, source, view);
    lowering.replace(op, &[whole])
}

fn lower_parallel_insertion(lowering: &mut Lowering<'_>, op: OpId) -> Outcome {
    let end = lowering.rewriter.op(op).parent_op().expect("the op is in a terminator's region").id();
    lowering.rewriter.go_to(Position::Before(end));
    let operands = lowering.operand_buffers(op)?;
    let view = subview(lowering, op, operands[1], lowering.rewriter.op(op).operand(0).ty())?;
    lowering.copy_for(op, 0, operands[0], view);
    // The source must live until it is copied.
    let frees = |user: &Op<'_>| {
        user.block() == lowering.rewriter.op(end).block()
            && user.effects().is_some_and(|effects| effects.iter().any(|effect| effect.kind == EffectKind::Free))
    };
    let free = lowering.rewriter.value(operands[0]).users().find(frees).map(Op::id);
    if let Some(free) = free {
        lowering.rewriter.move_op(free, Position::Before(end));
    }
    lowering.rewriter.erase_op(op);
    Ok(())
}
