//! How the ops on tensors tell the sizes of their results.

use passlab_core::arith;
use passlab_core::indexing::{Reassociation, Slice, dropped_dimensions, mixed, output_shape, statics_of};
use passlab_core::memref::without_dropped;
use passlab_interfaces::destination::destination_of;
use passlab_interfaces::result_shapes::{ResultShapes, Shapes};
use passlab_ir::{AffineExpr, AffineMap, Attr, DYNAMIC, FoldResult, OpDef, OpId, Rewriter, Type, Value, ValueId, View};
use passlab_loops::affine::{composed_apply, composed_apply_op};

use crate::bufferization::{AllocTensor, MaterializeInDestination};
use crate::linalg::{self, Pack, Softmax, Structured, Unpack};
use crate::tensor::{
    CollapseShape, Concat, Dim, Empty, ExpandShape, ExtractSlice, Generate, InsertSlice, Pad, Splat, size_of,
};

static MODELS: [(&[&OpDef], ResultShapes); 10] = [
    (&[&Empty, &Generate], ResultShapes { reify: |rewriter, op| given_from(rewriter, op, 0) }),
    (&[&Splat], ResultShapes { reify: |rewriter, op| given_from(rewriter, op, 1) }),
    (&[&AllocTensor], ResultShapes { reify: of_allocation }),
    (&[&InsertSlice, &MaterializeInDestination, &Pack, &Unpack], ResultShapes { reify: of_destination }),
    (&[&Softmax], ResultShapes { reify: |rewriter, op| of_operand(rewriter, op, 0) }),
    (&[&ExtractSlice], ResultShapes { reify: of_slice }),
    (&[&Pad], ResultShapes { reify: of_padding }),
    (&[&Concat], ResultShapes { reify: of_concatenation }),
    (&[&ExpandShape], ResultShapes { reify: |rewriter, op| Some(vec![output_shape(rewriter.op(op))]) }),
    (&[&CollapseShape], ResultShapes { reify: of_collapse }),
];

static OF_LOOP_NEST: ResultShapes = ResultShapes { reify: of_loop_nest };

pub fn attach() {
    MODELS.iter().for_each(|(ops, model)| ops.iter().for_each(|op| op.attach(model)));
    linalg::DIALECT.all_ops().filter(|op| Structured::matches(op)).for_each(|op| op.attach(&OF_LOOP_NEST));
}

fn result_shape(rewriter: &Rewriter<'_>, op: OpId) -> Option<&'static [i64]> {
    rewriter.op(op).results().get(0)?.ty().shape()
}

/// The static sizes of a shape, and what `dynamic` gives for each other dimension.
fn filled(shape: &[i64], mut dynamic: impl FnMut(usize) -> FoldResult) -> Vec<FoldResult> {
    let size = |(dimension, &size)| if size == DYNAMIC { dynamic(dimension) } else { Attr::index(size).into() };
    shape.iter().enumerate().map(size).collect()
}

/// A size as a value, even if it is static.
fn folded_dim(rewriter: &mut Rewriter<'_>, tensor: ValueId, dimension: usize) -> FoldResult {
    let index = arith::index_constant(rewriter, dimension as i64);
    Dim::builder(rewriter).source(tensor).index(index).create_folded().into()
}

fn combined(count: usize, combine: fn(AffineExpr, AffineExpr) -> AffineExpr) -> AffineMap {
    AffineMap::new(0, count as u32, (0..count as u32).map(AffineExpr::symbol).reduce(combine).into_iter().collect())
}

/// For an op whose operands from `first` on are the dynamic sizes.
fn given_from(rewriter: &mut Rewriter<'_>, op: OpId, first: usize) -> Option<Shapes> {
    Some(vec![mixed(result_shape(rewriter, op)?, rewriter.op(op).operands().slice(first..))])
}

fn of_operand(rewriter: &mut Rewriter<'_>, op: OpId, index: usize) -> Option<Shapes> {
    let operand = rewriter.op(op).operand(index);
    let (tensor, rank) = (operand.id(), operand.ty().rank().filter(|_| operand.ty().is_tensor())?);
    Some(vec![(0..rank).map(|dimension| size_of(rewriter, tensor, dimension)).collect()])
}

fn of_destination(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<Shapes> {
    of_operand(rewriter, op, 1)
}

fn of_allocation(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<Shapes> {
    let shape = result_shape(rewriter, op)?;
    let Some(copy) = rewriter.view::<AllocTensor>(op).copy().map(Value::id) else { return given_from(rewriter, op, 0) };
    Some(vec![filled(shape, |dimension| {
        let index = arith::index_constant(rewriter, dimension as i64);
        Dim::builder(rewriter).source(copy).index(index).create_value().into()
    })])
}

fn of_slice(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<Shapes> {
    let sizes = Slice::of(rewriter.op(op)).sizes;
    let dropped = dropped_dimensions(&statics_of(&sizes), result_shape(rewriter, op)?)?;
    Some(vec![without_dropped(sizes, &dropped)])
}

fn of_padding(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<Shapes> {
    let pad = rewriter.view::<Pad>(op);
    let source = pad.source().id();
    let low = mixed(pad.static_low(), pad.low());
    let high = mixed(pad.static_high(), pad.high());
    let sum = AffineMap::new(3, 0, vec![AffineExpr::dim(0) + AffineExpr::dim(1) + AffineExpr::dim(2)]);
    Some(vec![filled(result_shape(rewriter, op)?, |dimension| {
        let inner = folded_dim(rewriter, source, dimension);
        composed_apply(rewriter, &sum, &[inner, low[dimension], high[dimension]])
    })])
}

fn of_concatenation(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<Shapes> {
    let concat = rewriter.view::<Concat>(op);
    let along = concat.dim() as usize;
    let inputs = concat.inputs().ids();
    let shapes: Vec<_> = concat.inputs().map(|input| input.ty().shape()).collect::<Option<_>>()?;
    let shape = result_shape(rewriter, op)?;
    let mut sizes = filled(shape, |dimension| match shapes.iter().map(|it| it[dimension]).find(|&it| it != DYNAMIC) {
        _ if dimension == along => Attr::index(0).into(),
        Some(size) => arith::index_constant(rewriter, size).into(),
        None => folded_dim(rewriter, inputs[0], dimension),
    });
    if shape[along] == DYNAMIC {
        let lengths: Vec<_> = inputs.iter().map(|&input| folded_dim(rewriter, input, along)).collect();
        let total = composed_apply(rewriter, &combined(lengths.len(), |sum, next| sum + next), &lengths);
        sizes[along] = arith::value_of(rewriter, total, Type::INDEX).into();
    }
    Some(vec![sizes])
}

fn of_collapse(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<Shapes> {
    let source = rewriter.op(op).operand(0).id();
    let groups = Reassociation::of(rewriter.op(op)).groups;
    Some(vec![filled(result_shape(rewriter, op)?, |dimension| {
        let factors: Vec<_> = groups[dimension].clone().map(|inner| folded_dim(rewriter, source, inner)).collect();
        composed_apply_op(rewriter, &combined(factors.len(), |product, next| product * next), &factors).into()
    })])
}

/// A size comes from the inputs where their sizes decide the loops that it depends on, and else from the output.
fn of_loop_nest(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<Shapes> {
    let op = rewriter.view::<Structured>(id);
    let maps = op.maps();
    let subscripts: Vec<_> = maps.iter().flat_map(|map| map.results.iter().cloned()).collect();
    let loops = maps.first().filter(|_| op.is_on_tensors())?.dims;
    let first_output: usize = maps[..op.inputs().len()].iter().map(|map| map.results.len()).sum();
    let to_outputs = AffineMap::new(loops, 0, subscripts[first_output..].to_vec());
    let from_sizes = to_outputs.compose(&AffineMap::new(loops, 0, subscripts).inverse_permutation()?);
    let outputs = op.results().map(|result| destination_of(result).and_then(|it| Some((it.id(), it.ty().shape()?))));
    let outputs: Vec<_> = outputs.collect::<Option<_>>()?;

    let dimensions = op.operands().zip(&maps).flat_map(|(it, map)| (0..map.results.len()).map(move |at| (it, at)));
    let dimensions: Vec<_> = dimensions.map(|(operand, at)| (operand.id(), at, operand.ty())).collect();
    let size = |&(operand, at, ty): &(ValueId, usize, Type)| match ty.shape() {
        Some(shape) if ty.is_vector() => Attr::index(shape[at]).into(),
        _ => size_of(rewriter, operand, at),
    };
    let sizes: Vec<_> = dimensions.iter().map(size).collect();
    let apply = |expr: &AffineExpr| composed_apply(rewriter, &from_sizes.with_results(vec![expr.clone()]), &sizes);
    let computed: Vec<_> = from_sizes.results.iter().map(apply).collect();

    let mut start = 0;
    let mut shapes = Shapes::new();
    for (output, shape) in outputs {
        shapes.push(filled(shape, |dimension| {
            let used = from_sizes.with_results(vec![from_sizes.results[start + dimension].clone()]).used_inputs();
            let needs_output = used[first_output..].contains(&true);
            let size = if needs_output { folded_dim(rewriter, output, dimension) } else { computed[start + dimension] };
            arith::value_of(rewriter, size, Type::INDEX).into()
        }));
        start += shape.len();
    }
    Some(shapes)
}
