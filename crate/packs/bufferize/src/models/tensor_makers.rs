//! The ops of `tensor` whose result needs a new buffer.

use passlab_core::arith;
use passlab_core::indexing::{Slice, make_constants_static, mixed};
use passlab_core::memref::{Store, build_subview, subview_type};
use passlab_ir::{
    AffineExpr, AffineMap, Attr, BlockId, DYNAMIC, FoldResult, OpId, Position, Rewriter, Type, ValueId, ValueIds,
};
use passlab_loops::affine::{Apply, composed_apply};
use passlab_structured::linalg::{self, Index, Map};
use passlab_structured::tensor::{Concat, Dim, Empty, FromElements, Generate, InsertSlice, Pad, Splat, size_of};

use super::Models;
use crate::bufferizable::{Bufferizable, Operand, Outcome, owner_of};
use crate::one_shot::{Cause, Lowering, identity_layout};

pub static MODELS: Models = &[
    (&Empty, Bufferizable { is_undefined: |_| true, lower: lower_empty, ..Bufferizable::READER }),
    (&FromElements, Bufferizable { lower: lower_elements, ..Bufferizable::READER }),
    (&Generate, Bufferizable { lower: lower_generator, ..Bufferizable::READER }),
    (&Splat, Bufferizable { lower: lower_splat, ..Bufferizable::READER }),
    (&Concat, Bufferizable { lower: lower_concatenation, ..Bufferizable::READER }),
    (
        &Pad,
        Bufferizable {
            buffer_type: Some(|value, types| {
                Ok(identity_layout(value.ty(), types.memory_space_of(owner_of(value).operand(0))?))
            }),
            lower: lower_padding,
            ..Bufferizable::READER
        },
    ),
];

fn result_shape(rewriter: &Rewriter<'_>, op: OpId) -> &'static [i64] {
    rewriter.op(op).result(0).ty().shape().unwrap_or_default()
}

fn lower_empty(lowering: &mut Lowering<'_>, op: OpId) -> Outcome {
    if lowering.rewriter.op(op).is_unused() {
        lowering.rewriter.erase_op(op);
        return Ok(());
    }
    let tensor = lowering.new_tensor(op)?;
    lowering.replace(op, &[tensor])
}

fn lower_elements(lowering: &mut Lowering<'_>, op: OpId) -> Outcome {
    let tensor = lowering.new_tensor(op)?;
    let buffer = lowering.buffer(tensor)?;
    let rewriter = &mut lowering.rewriter;
    let shape = result_shape(rewriter, op);
    let elements = rewriter.op(op).operands().ids();
    let longest = shape.iter().copied().max().filter(|_| !elements.is_empty()).unwrap_or(0);
    let constants: Vec<_> = (0..longest).map(|index| arith::index_constant(rewriter, index)).collect();
    for (mut place, element) in elements.into_iter().enumerate() {
        let mut indices = ValueIds::new();
        for &size in shape.iter().rev() {
            indices.insert(0, constants[place % size as usize]);
            place /= size as usize;
        }
        Store::builder(rewriter).value(element).memref(buffer).indices(&indices).create();
    }
    lowering.replace(op, &[buffer])
}

/// Creates a `linalg.map` of no inputs, with an empty body. Gives its result and that body.
fn start_fill(rewriter: &mut Rewriter<'_>, tensor: ValueId) -> (ValueId, BlockId) {
    let ty = rewriter.value(tensor).ty();
    let map = Map::builder(rewriter).init(tensor).outputs(&[ty]).create();
    let body = rewriter.create_block(rewriter.op(map).region(0).id(), None, &[ty.element_or_self()]);
    (rewriter.op(map).result(0).id(), body)
}

/// A new tensor, each of whose elements the op's region has computed from its indices.
fn generated(lowering: &mut Lowering<'_>, op: OpId) -> Outcome<ValueId> {
    let tensor = lowering.new_tensor(op)?;
    let rewriter = &mut lowering.rewriter;
    let rank = result_shape(rewriter, op).len() as i64;
    let generator = rewriter.op(op).region(0).entry().expect("the op has a body").id();
    let (filled, body) = start_fill(rewriter, tensor);
    rewriter.inside(Position::End(body), |rewriter| {
        let indices: ValueIds =
            (0..rank).map(|dimension| Index::builder(rewriter).dim(dimension).create_value()).collect();
        rewriter.inline_block(generator, Position::End(body), &indices);
        let end = rewriter.block(body).last_op().expect("the body yields");
        let (end, element) = (end.id(), end.operands().ids());
        linalg::Yield::builder(rewriter.at(end)).values(&element).replace(end);
    });
    Ok(filled)
}

fn lower_generator(lowering: &mut Lowering<'_>, op: OpId) -> Outcome {
    let tensor = generated(lowering, op)?;
    lowering.replace(op, &[tensor])
}

fn lower_splat(lowering: &mut Lowering<'_>, op: OpId) -> Outcome {
    let tensor = lowering.new_tensor(op)?;
    let element = lowering.rewriter.op(op).operand(0).id();
    let (filled, body) = start_fill(&mut lowering.rewriter, tensor);
    lowering
        .rewriter
        .inside(Position::End(body), |rewriter| linalg::Yield::builder(rewriter).values(&[element]).create());
    lowering.replace(op, &[filled])
}

fn indices(count: usize, value: i64) -> Vec<FoldResult> {
    vec![Attr::index(value).into(); count]
}

/// The padding fills all of a new tensor, and the source is then put in its middle.
fn lower_padding(lowering: &mut Lowering<'_>, op: OpId) -> Outcome {
    let rewriter = &mut lowering.rewriter;
    let pad = rewriter.view::<Pad>(op);
    let source = pad.source().id();
    let mut low = mixed(pad.static_low(), pad.low());
    let mut high = mixed(pad.static_high(), pad.high());
    make_constants_static(pad.body(), &mut low, |_| true);
    make_constants_static(pad.body(), &mut high, |_| true);
    let ty = pad.result().ty();
    // Nothing uses these sums, but mlir-opt's output has them.
    let sum = AffineMap::new(0, 3, vec![AffineExpr::symbol(0) + AffineExpr::symbol(1) + AffineExpr::symbol(2)]);
    for (dimension, _) in result_shape(rewriter, op).iter().enumerate().filter(|&(_, &size)| size == DYNAMIC) {
        let index = arith::index_constant(rewriter, dimension as i64);
        let inner = Dim::builder(rewriter).source(source).index(index).create_value();
        let [low, high] = [low[dimension], high[dimension]].map(|size| arith::value_of(rewriter, size, Type::INDEX));
        Apply::builder(rewriter).map(&sum).map_operands(&[inner, low, high]).create();
    }
    let filled = generated(lowering, op)?;
    let rewriter = &mut lowering.rewriter;
    let sizes = (0..low.len()).map(|dimension| size_of(rewriter, source, dimension)).collect();
    let slice = Slice { strides: indices(low.len(), 1), offsets: low, sizes };
    let insertion = slice.add_to(rewriter.build(&InsertSlice).operand(source).operand(filled)).result(ty).replace(op);
    lowering.blame(insertion, Cause::Insertion { source: Operand { op, index: 0 } });
    Ok(())
}

fn lower_concatenation(lowering: &mut Lowering<'_>, op: OpId) -> Outcome {
    let along = lowering.rewriter.view::<Concat>(op).dim() as usize;
    let tensor = lowering.new_tensor(op)?;
    let whole = lowering.buffer(tensor)?;
    let size_of_buffer = |lowering: &mut Lowering<'_>, buffer: ValueId, dimension: usize| -> FoldResult {
        match lowering.type_of(buffer).shape().unwrap_or_default()[dimension] {
            DYNAMIC => lowering.dim(buffer, dimension as i64).into(),
            size => Attr::index(size).into(),
        }
    };
    let rank = result_shape(&lowering.rewriter, op).len();
    let sizes = (0..rank).map(|dimension| size_of_buffer(lowering, whole, dimension)).collect();
    let mut slice = Slice { offsets: indices(rank, 0), sizes, strides: indices(rank, 1) };
    let sum = AffineMap::new(0, 2, vec![AffineExpr::symbol(0) + AffineExpr::symbol(1)]);
    for index in 0..lowering.rewriter.op(op).operands().len() {
        let part = lowering.operand_buffer(op, index)?;
        slice.sizes[along] = size_of_buffer(lowering, part, along);
        let ty = subview_type(lowering.type_of(whole), &slice, &[]).expect("a new buffer has strides");
        let view = build_subview(&mut lowering.rewriter, whole, &slice, ty).value();
        lowering.copy_for(op, index, part, view);
        slice.offsets[along] =
            composed_apply(&mut lowering.rewriter, &sum, &[slice.offsets[along], slice.sizes[along]]);
    }
    lowering.replace(op, &[whole])
}
