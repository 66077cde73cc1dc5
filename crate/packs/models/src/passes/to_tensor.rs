//! `tosa-to-tensor`: reshapes, slices, pads and joins.

use passlab_core::arith;
use passlab_core::indexing::{self, Reassociation, product, statics_of};
use passlab_ir::{Attr, DYNAMIC, FoldResult, OpId, Position, Rewriter, Type, ValueId, require};
use passlab_pass::{Pass, PassContext, PassResult, pass};
use passlab_rewrite::conversion::{Converted, Legality, Mode};
use passlab_structured::tensor;

use super::build::{Build, dynamic_places, shape_of, sizes_of};
use super::{LOWERED, Lowering, Lowerings};
use crate::tosa::values::constant_shape;
use crate::tosa::{Concat, Pad, Reshape, Slice};

pass! {
    /// Lowers the reshapes, slices, pads and joins of `tosa` to `tensor`.
    pub struct TosaToTensorPass: "tosa-to-tensor" {}
    counters: [LOWERED],
}

impl Pass for TosaToTensorPass {
    fn run(&self, cx: &mut PassContext) -> PassResult {
        let mut lowerings = Lowerings::new();
        lowerings.0.target.dialect(&arith::DIALECT, Legality::Legal).dialect(&tensor::DIALECT, Legality::Legal);
        lowerings.add_plain(&Concat, "ConcatConverter", concat);
        lowerings.add_plain(&Pad, "PadConverter", pad);
        lowerings.add(&Reshape, "ReshapeConverter", reshape);
        lowerings.add(&Slice, "SliceConverter", slice);
        lowerings.apply(cx, Mode::Partial)
    }
}

fn require_ranks(rewriter: &Rewriter<'_>, op: OpId) -> Option<()> {
    let mut values = rewriter.op(op).operands().chain(rewriter.op(op).results());
    require!(values.all(|value| !value.ty().is_tensor() || value.ty().is_ranked_tensor()), "a tensor has no rank");
    Some(())
}

fn constants(numbers: &[i64]) -> Vec<FoldResult> {
    numbers.iter().map(|&number| Attr::index(number).into()).collect()
}

/// A collapse to the finest shape that both sides are made of, and an expansion from that.
fn reshape(lowering: &mut Lowering<'_>, op: OpId) -> Option<Converted> {
    let view = lowering.view::<Reshape>(op);
    let mut from = view.input().ty().shape()?.to_vec();
    let mut to = constant_shape(view.shape())?;
    let input = view.input().id();
    require!(to.iter().all(|&size| size > 0 || size == -1), "a size is not positive");
    let known: Vec<_> = to.iter().copied().filter(|&size| size > 0).collect();
    let is_countable =
        |shape: &[i64]| shape.iter().try_fold(1_i64, |count, &size| count.checked_mul(size.max(1))).is_some();
    require!(is_countable(&from) && is_countable(&to), "the number of elements does not fit in 64 bits");
    if to.is_empty() {
        from.fill(1);
    }
    let is_static = !from.contains(&DYNAMIC);
    let missing = if is_static { product(&from) / product(&known) } else { DYNAMIC };
    to.iter_mut().filter(|size| **size == -1).for_each(|size| *size = missing);
    if !is_static && !to.contains(&DYNAMIC) {
        to[0] = DYNAMIC;
    }
    require!(!is_static || product(&from) == product(&to), "the shapes differ in size");
    let [collapsing, expanding] = common_groups(&from, &to);

    let input = lowering.get(input)?;
    let ty = lowering.result_type(op)?;
    let of_shape = |shape: &[i64]| Type::tensor(shape, ty.element_or_self());
    let input = lowering.cast(input, of_shape(&from));
    let collapsed = lowering.collapse(input, &collapsing, of_shape(&collapsing.collapse(&from)));
    let expanded = lowering.expand(collapsed, &expanding, of_shape(&to));
    Some(lowering.cast(expanded, ty).into())
}

/// The groups of both shapes that make up each dimension of the finest shape that they share.
fn common_groups(from: &[i64], to: &[i64]) -> [Reassociation; 2] {
    if from.is_empty() || to.is_empty() {
        return [(); 2].map(|()| Reassociation::from_lengths([]));
    }
    if from.contains(&DYNAMIC) {
        return [from, to].map(|shape| Reassociation::from_lengths([shape.len()]));
    }
    let mut shared = Vec::new();
    let [mut left, mut right] = [from, to].map(|shape| shape.iter().copied());
    while let Some((mut left_size, mut right_size)) = left.next().zip(right.next()) {
        while left_size != right_size {
            let (size, rest) =
                if left_size < right_size { (&mut left_size, &mut left) } else { (&mut right_size, &mut right) };
            *size *= rest.next().expect("the shapes have as many elements");
        }
        shared.push(left_size);
    }
    [from, to].map(|shape| groups_making(shape, &shared))
}

/// A dimension of size 1 goes with the group ahead of it, unless it can be the next group.
fn groups_making(shape: &[i64], sizes: &[i64]) -> Reassociation {
    let mut rest = shape.iter().copied().peekable();
    let lengths = sizes.iter().enumerate().map(|(at, &size)| {
        let mut length = 0;
        let mut made = 1;
        let takes_units = sizes.get(at + 1) != Some(&1);
        while let Some(next) = rest.next_if(|&next| length == 0 || made < size || (next == 1 && takes_units)) {
            made *= next;
            length += 1;
        }
        length
    });
    Reassociation::from_lengths(lengths.collect::<Vec<_>>())
}

fn slice(lowering: &mut Lowering<'_>, op: OpId) -> Option<Converted> {
    require_ranks(lowering, op)?;
    let view = lowering.view::<Slice>(op);
    let input = view.input().id();
    let ty = view.output().ty();
    let starts = constant_shape(view.start())?;
    let given = constant_shape(view.size())?;
    let spent =
        [view.start(), view.size()].map(|list| list.defining_op().filter(|_| list.has_one_use()).map(|it| it.id()));
    let mut sizes = constants(&given);
    for at in (0..given.len()).filter(|&at| given[at] == -1) {
        let whole = lowering.dim(input, at);
        let start = lowering.index(starts[at]);
        sizes[at] = lowering.binary(&arith::SubI, whole, start).into();
    }
    let own = Type::tensor(&statics_of(&sizes), ty.element_or_self());
    let slice = indexing::Slice { offsets: constants(&starts), sizes, strides: constants(&vec![1; given.len()]) };
    let part = slice.add_to(lowering.build(&tensor::ExtractSlice).operand(input)).result(own).value();
    spent.into_iter().flatten().for_each(|list| lowering.retire(list));
    Some(lowering.cast(part, ty).into())
}

/// Creates a `tensor.pad` with one scalar for all of the padding.
pub(super) fn pad_with(
    rewriter: &mut Rewriter<'_>,
    input: ValueId,
    [low, high]: [&[FoldResult]; 2],
    scalar: ValueId,
    ty: Type,
) -> ValueId {
    let pad =
        tensor::Pad::builder(rewriter).source(input).low(&indexing::values_of(low)).high(&indexing::values_of(high));
    let pad = pad.static_low(&statics_of(low)).static_high(&statics_of(high)).result(ty).create();
    let region = rewriter.op(pad).region(0).id();
    let block = rewriter.create_block(region, None, &vec![Type::INDEX; low.len()]);
    rewriter.inside(Position::End(block), |rewriter| tensor::Yield::builder(rewriter).value(scalar).create());
    rewriter.op(pad).result(0).id()
}

fn pad(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<ValueId> {
    require_ranks(rewriter, op)?;
    let view = rewriter.view::<Pad>(op);
    let widths = constant_shape(view.padding())?;
    require!(widths.iter().all(|&width| width >= 0), "the padding is dynamic");
    let [input, filler] = [view.input().id(), view.pad_const().id()];
    let ty = view.output().ty();
    let zero = rewriter.index(0);
    let scalar = tensor::Extract::builder(rewriter).tensor(filler).indices(&[zero]).create_folded();
    let sides =
        widths.as_chunks::<2>().0.iter().map(|pair| pair.map(|width| FoldResult::from(rewriter.index(width))).into());
    let (low, high): (Vec<_>, Vec<_>) = sides.map(|pair: (FoldResult, FoldResult)| pair).unzip();
    Some(pad_with(rewriter, input, [&low, &high], scalar, ty))
}

fn concat(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<ValueId> {
    require_ranks(rewriter, op)?;
    let view = rewriter.view::<Concat>(op);
    let inputs = view.inputs().ids();
    let axis = view.axis() as usize;
    let ty = view.output().ty();
    let axis_index = rewriter.index(axis as i64);
    let mut sizes = sizes_of(rewriter, inputs[0]);
    let mut starts = vec![Attr::index(0).into()];
    for &input in &inputs[1..] {
        starts.push(sizes[axis]);
        let size = tensor::Dim::builder(rewriter).source(input).index(axis_index).create_folded();
        let start = arith::value_of(rewriter, sizes[axis], Type::INDEX);
        let end = arith::AddI::builder(rewriter).lhs(start).rhs(size).create_folded();
        sizes[axis] = rewriter.value(end).constant().map_or(end.into(), FoldResult::from);
    }
    let dynamic: Vec<_> = dynamic_places(ty).map(|at| arith::value_of(rewriter, sizes[at], Type::INDEX)).collect();
    let mut result = rewriter.empty(ty, &dynamic);
    let rank = shape_of(ty).len();
    for (input, start) in inputs.into_iter().zip(starts) {
        let mut offsets = constants(&vec![0; rank]);
        offsets[axis] = start;
        let slice = indexing::Slice { offsets, sizes: sizes_of(rewriter, input), strides: constants(&vec![1; rank]) };
        let whole = rewriter.type_of(result);
        result =
            slice.add_to(rewriter.build(&tensor::InsertSlice).operand(input).operand(result)).result(whole).folded();
    }
    Some(rewriter.cast(result, ty))
}
