//! A convolution or a pooling over one dimension as a sum of products of slices.
//!
//! The input, the kernel and the output are each read whole, with the channels last. For each place in the kernel, the
//! slice of the input that it meets is combined into the output. With a stride that is done for one output place at a
//! time, since the slice would have gaps.

use passlab_core::arith;
use passlab_ir::affine::{BinaryOp, Variable};
use passlab_ir::{AffineExpr, AffineMap, Attr, DYNAMIC, Op, OpDef, OpId, Rewriter, Traits, Type, Value, ValueId};
use passlab_structured::linalg::{Generic, Nest, Structured, shape_of};
use passlab_structured::vector::shape::{Dim, dims, sizes, vector_of};
use passlab_structured::vector::{CombiningKind, Contract, Fma, IteratorType, OuterProduct};
use passlab_vectors::build::{VectorBuilder, like, wrap_in_mask};
use passlab_vectors::transfer::{Access, Direction};

use super::generic::kind_of;
use super::lanes::loop_sizes;
use super::transfers::{mask_over, origin};
use super::{Options, Vectorized, ensure, shape_for};
use crate::structured::reduction::combiner;

/// The most slices that are spelt out.
const MOST_SLICES: i64 = 1 << 16;

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    /// No batch and no channels.
    Plain,
    Channels,
    /// Each channel has a kernel of its own.
    Depthwise,
    Pooling,
}

struct Convolution {
    kind: Kind,
    /// Whether the channels come ahead of the width.
    is_channels_first: bool,
    stride: i64,
    dilation: i64,
    /// The shapes of the input, the kernel and the output, as they are read.
    shapes: [Vec<Dim>; 3],
    combiner: OpId,
    /// The op that widens an element of the input, and of the kernel.
    casts: [Option<&'static OpDef>; 2],
}

/// Whether a named op slides a window over its first input.
pub fn has_window(op: Structured<'_>) -> bool {
    let is_sum = |subscript: &AffineExpr| subscript.as_binary(BinaryOp::Add).is_some();
    let is_fixed = !op.is(&Generic) && op.inputs().len() == 2;
    is_fixed && op.maps()[0].results.iter().any(is_sum)
}

impl Convolution {
    fn of(op: Structured<'_>, sizes: &[Dim]) -> Vectorized<Self> {
        const OTHER: &str = "only a convolution or a pooling over one dimension can be vectorized";
        ensure(op.inputs().len() == 2 && op.inits().len() == 1, OTHER)?;
        let [input, kernel, output] = [0, 1, 2].map(|at| shape_of(op.operand(at).ty()));
        let kind = match (input.len(), kernel.len(), output.len()) {
            (1, 1, 1) => Kind::Plain,
            (3, 3, 3) => Kind::Channels,
            (3, 2, 3) => Kind::Depthwise,
            (3, 1, 3) => Kind::Pooling,
            _ => return Err(OTHER),
        };
        let maps = op.maps();
        let width = maps[0].results.iter().position(|subscript| subscript.as_dim().is_none()).ok_or(OTHER)?;
        let is_channels_first = width == 2;
        ensure(kind != Kind::Depthwise || !is_channels_first, "a depthwise convolution must have its channels last")?;
        let along_kernel = if kind == Kind::Channels && is_channels_first { 2 } else { 0 };
        let step = |counter: &AffineExpr| {
            let counter = Variable::Dim(counter.as_dim()?);
            maps[0].results[width].evaluate(&|variable| Some((variable == counter).into()))
        };
        let stride = step(&maps[2].results[width]).ok_or(OTHER)?;
        let dilation = step(&maps[1].results[along_kernel]).ok_or(OTHER)?;

        let channels = sizes.get(2).filter(|_| kind == Kind::Depthwise && output[2] == DYNAMIC);
        let vector_shape = |shape: &[i64]| {
            let mut sizes: Vec<_> = shape.iter().copied().map(Dim::fixed).collect();
            sizes.last_mut().into_iter().zip(channels).for_each(|(last, channels)| *last = *channels);
            shape_for(shape, &sizes)
        };
        let [kernel, output] = [vector_shape(kernel)?, vector_shape(output)?];
        let mut input = input.to_vec();
        let reach = |places: Dim, step: i64| (places.size - 1).saturating_mul(step);
        input[width] =
            reach(output[width], stride).saturating_add(reach(kernel[along_kernel], dilation)).saturating_add(1);
        let slices = kernel[along_kernel].size.saturating_mul(if stride == 1 { 1 } else { output[width].size });
        ensure(slices <= MOST_SLICES, "there would be too many slices")?;

        let combiner =
            combiner(op, 0).filter(|&combiner| kind_of(combiner).is_some()).ok_or("the body is no reduction")?;
        let term = combiner.operands().find(|&operand| operand != op.element(2)).ok_or(OTHER)?;
        let factors = match term.defining_op().filter(|_| kind != Kind::Pooling) {
            Some(product) if product.is(&arith::MulF) || product.is(&arith::MulI) => product.operands().collect(),
            _ => ensure(kind == Kind::Pooling, "the body is no sum of products").map(|()| vec![term])?,
        };
        let mut casts = [None; 2];
        for (at, factor) in factors.into_iter().enumerate() {
            casts[at] = cast_of(factor, op.element(at))?;
        }
        let shapes = [vector_shape(&input)?, kernel, output];
        Ok(Self { kind, is_channels_first, stride, dilation, shapes, combiner: combiner.id(), casts })
    }
}

/// The op that makes `factor` of `element`, unless they are the same.
fn cast_of(factor: Value<'_>, element: Value<'_>) -> Vectorized<Option<&'static OpDef>> {
    let cast =
        factor.defining_op().filter(|cast| cast.has(Traits::ELEMENTWISE) && cast.operands().only() == Some(element));
    ensure(factor == element || cast.is_some(), "the body does more than widen, multiply and combine")?;
    Ok(cast.map(Op::def))
}

pub fn vectorize(rewriter: &mut Rewriter<'_>, op: OpId, options: &Options) -> Vectorized {
    let convolution = Convolution::of(rewriter.view(op), &options.sizes)?;
    let Convolution { kind, stride, dilation, ref shapes, .. } = convolution;
    let operands = rewriter.op(op).operands().ids();
    let is_masked = shape_of(rewriter.type_of(operands[2])).contains(&DYNAMIC);
    let flattens = options.flattens_depthwise && kind == Kind::Depthwise;
    ensure(!(flattens && is_masked), "channels of a dynamic number cannot be joined with the width")?;
    let view = rewriter.view::<Structured>(op);
    let nest = Nest::of(view);
    let ranges = view.static_ranges();
    // Nothing uses them, but mlir-opt's text has them.
    loop_sizes(rewriter, &nest, &ranges);
    let zeros = origin(rewriter, operands[0]);
    let transfer = |rewriter: &mut Rewriter<'_>, direction, at: usize| {
        let ty = vector_of(&shapes[at], rewriter.type_of(operands[at]).element_or_self());
        let access = Access::plain(rewriter, direction, ty, operands[at], zeros[..shapes[at].len()].into());
        let transfer = Access { in_bounds: vec![is_masked; access.rank()], ..access }.create(rewriter);
        let mask = is_masked.then(|| mask_over(rewriter, operands[at], ty));
        let whole = wrap_in_mask(rewriter, transfer, mask);
        rewriter.op(whole).results().ids()
    };
    let mut vectors = [0, 1, 2].map(|at| {
        (at != 1 || kind != Kind::Pooling).then(|| {
            let padding = rewriter.zero(rewriter.type_of(operands[at]).element_or_self());
            transfer(rewriter, Direction::Read { padding }, at)[0]
        })
    });
    let orders: [&[i64]; 3] = [&[0, 2, 1], &[2, 1, 0], &[0, 2, 1]];
    for (vector, order) in vectors.iter_mut().zip(orders).filter(|_| convolution.is_channels_first) {
        *vector = vector.map(|vector| rewriter.transpose(vector, order));
    }
    let [Some(input), kernel, Some(mut output)] = vectors else { unreachable!("only a kernel is left unread") };

    let along = usize::from(kind != Kind::Plain);
    let places = kernel.map_or(shapes[1][0], |kernel| dims(rewriter.type_of(kernel))[0]).size;
    let width = dims(rewriter.type_of(output))[along].size;
    let (count, length) = if stride == 1 { (1, width) } else { (width, 1) };
    let offsets = |start: i64| if kind == Kind::Plain { vec![start] } else { vec![0, start, 0] };
    let slice = |rewriter: &mut Rewriter<'_>, vector: ValueId, start: i64| {
        let mut sizes = sizes(rewriter.type_of(vector)).to_vec();
        sizes[along] = length;
        rewriter.extract_slice(vector, &offsets(start), &sizes)
    };
    let starts = (0..places).flat_map(|place| (0..count).map(move |at| at * stride + place * dilation));
    let inputs: Vec<_> = starts.map(|start| slice(rewriter, input, start)).collect();
    let weights: Vec<_> = (0..places).map(|place| kernel.map(|kernel| rewriter.extract(kernel, &[place]))).collect();
    let mut sums: Vec<_> = (0..count).map(|at| slice(rewriter, output, at)).collect();
    for (inputs, &weight) in inputs.chunks(count as usize).zip(&weights) {
        for (&input, sum) in inputs.iter().zip(&mut sums) {
            *sum = convolution.accumulate(rewriter, input, weight, *sum, flattens);
        }
    }
    for (at, sum) in (0..).zip(sums) {
        output = rewriter.insert_slice(sum, output, &offsets(at));
    }
    if convolution.is_channels_first {
        output = rewriter.transpose(output, orders[2]);
    }
    let results = transfer(rewriter, Direction::Write { vector: output }, 2);
    rewriter.replace_op(op, &results);
    Ok(())
}

impl Convolution {
    fn widen(&self, rewriter: &mut Rewriter<'_>, at: usize, value: ValueId, sum: Type) -> ValueId {
        let own = rewriter.type_of(value);
        let ty = if own.is_vector() { own.with_element(sum.element_or_self()) } else { sum.element_or_self() };
        self.casts[at].map_or(value, |cast| arith::convert(rewriter, cast, value, ty))
    }

    fn accumulate(
        &self,
        rewriter: &mut Rewriter<'_>,
        input: ValueId,
        weight: Option<ValueId>,
        sum: ValueId,
        flattens: bool,
    ) -> ValueId {
        let ty = rewriter.type_of(sum);
        if let Some(weight) = weight.filter(|_| flattens) {
            let shape = dims(ty);
            let flat = [shape[0], Dim::fixed(shape[1].size * shape[2].size)];
            let [input, sum] = [input, sum].map(|vector| rewriter.shape_cast(vector, &flat));
            let lanes: Vec<_> = (0..flat[1].size).map(|lane| lane % shape[2].size).collect();
            let weights = rewriter.shuffle(weight, weight, &lanes);
            let sum = self.accumulate(rewriter, input, Some(weights), sum, false);
            return rewriter.shape_cast(sum, &shape);
        }
        let input = self.widen(rewriter, 0, input, ty);
        let Some(mut weight) = weight else { return like(rewriter, self.combiner, &[input, sum], ty) };
        if self.kind == Kind::Depthwise {
            weight = rewriter.broadcast(weight, ty.with_element(rewriter.type_of(weight).element_or_self()));
        }
        let weight = self.widen(rewriter, 1, weight, ty);
        let kind = kind_of(rewriter.op(self.combiner)).unwrap_or(CombiningKind::Add);
        match self.kind {
            Kind::Plain => {
                OuterProduct::builder(rewriter).lhs(input).rhs(weight).acc(sum).kind(kind).result(ty).create_value()
            }
            Kind::Channels => {
                let map = |loops: &[u32]| {
                    Attr::affine_map(&AffineMap::new(4, 0, loops.iter().copied().map(AffineExpr::dim).collect()))
                };
                let iterators = [&[IteratorType::Parallel; 3][..], &[IteratorType::Reduction]].concat();
                let maps = [map(&[0, 1, 3]), map(&[3, 2]), map(&[0, 1, 2])];
                let contract = Contract::builder(rewriter).lhs(input).rhs(weight).acc(sum).indexing_maps(&maps);
                contract.iterator_types(iterators).kind(kind).result(ty).create_value()
            }
            _ if ty.element_or_self().is_float() => {
                Fma::builder(rewriter).lhs(input).rhs(weight).acc(sum).create_value()
            }
            _ => {
                let product = arith::binary(rewriter, &arith::MulI, input, weight);
                like(rewriter, self.combiner, &[product, sum], ty)
            }
        }
    }
}
