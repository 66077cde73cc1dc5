//! The shapes of an op's results, as far as its operands tell them.

use passlab_ir::{DYNAMIC, Op, Value};

use super::values::{agree, axis_of, constant_shape, dim, first_known};
use super::verify::window::Window;
use super::{Resize, Transpose, TransposeConv2D, While};

/// The shape of a result, unless even its rank is unknown.
pub type Inferred = Option<Vec<i64>>;

/// An interface of `tosa` ops.
pub struct ShapeInference {
    /// One for each result, or `None` if the operands contradict each other or tell nothing.
    pub infer: fn(Op<'_>) -> Option<Vec<Inferred>>,
}

/// A model for an op with one result.
macro_rules! one {
    ($infer:expr) => {
        ShapeInference {
            infer: |op| {
                let infer: fn(Op<'_>) -> Inferred = $infer;
                Some(vec![infer(op)])
            },
        }
    };
}

fn shape(value: Value<'_>) -> Inferred {
    value.ty().shape().map(<[i64]>::to_vec)
}

/// A size that is computed from others, all of which must be known.
pub(super) fn if_known<const N: usize>(sizes: [i64; N], compute: impl FnOnce([i128; N]) -> i128) -> i64 {
    // Small enough that no product of three overflows.
    let is_usable = sizes.iter().all(|size| size.unsigned_abs() < 1 << 40);
    is_usable.then(|| compute(sizes.map(i128::from))).and_then(|size| i64::try_from(size).ok()).unwrap_or(DYNAMIC)
}

/// The shape that these repeat to, with their last dimensions aligned.
pub(super) fn broadcast(shapes: impl IntoIterator<Item = &'static [i64]>) -> Inferred {
    let mut result = Vec::new();
    for shape in shapes {
        result.splice(..0, vec![1; shape.len().saturating_sub(result.len())]);
        for (size, &other) in result.iter_mut().rev().zip(shape.iter().rev()) {
            *size = match (*size, other) {
                (1, size) | (size, 1) | (DYNAMIC, size) | (size, DYNAMIC) => size,
                (size, other) => (size == other).then_some(size)?,
            };
        }
    }
    Some(result)
}

fn broadcast_of(op: Op<'_>, count: usize) -> Inferred {
    broadcast(op.operands().take(count).map(|operand| operand.ty().shape()).collect::<Option<Vec<_>>>()?)
}

pub(super) const BROADCAST: ShapeInference = one!(|op| broadcast_of(op, usize::MAX));
pub(super) const PRODUCT: ShapeInference = one!(|op| broadcast_of(op, 2));
pub(super) const LIKE_INPUT: ShapeInference = one!(|op| shape(op.operand(0)));
pub(super) const WITHOUT_AXIS: ShapeInference = one!(without_axis);
pub(super) const REDUCED: ShapeInference = one!(reduced);
pub(super) const CONCAT: ShapeInference = one!(concat);
pub(super) const PAD: ShapeInference = one!(pad);
pub(super) const RESHAPE: ShapeInference = one!(reshape);
pub(super) const RESIZE: ShapeInference = one!(resize);
pub(super) const SLICE: ShapeInference = one!(slice);
pub(super) const TILE: ShapeInference = one!(tile);
pub(super) const TRANSPOSE: ShapeInference = one!(transpose);
pub(super) const WINDOWED: ShapeInference = one!(|op| Some(Window::of(op).output_shape()));
pub(super) const TRANSPOSED_CONVOLUTION: ShapeInference = one!(|op| Some(transposed_convolution(op)));

/// Each size is the first that is known among some dimensions of operands.
pub(super) fn from_operands(op: Op<'_>, sources: &[&[(usize, usize)]]) -> Vec<i64> {
    let size =
        |sources: &&[(usize, usize)]| first_known(sources.iter().map(|&(operand, at)| dim(op.operand(operand), at)));
    sources.iter().map(size).collect()
}

pub(super) const MATMUL: ShapeInference =
    one!(|op| Some(from_operands(op, &[&[(0, 0), (1, 0)], &[(0, 1)], &[(1, 2)]])));
pub(super) const GATHER: ShapeInference =
    one!(|op| Some(from_operands(op, &[&[(0, 0), (1, 0)], &[(1, 1)], &[(0, 2)]])));
pub(super) const SCATTER: ShapeInference =
    one!(|op| Some(from_operands(op, &[&[(0, 0), (1, 0), (2, 0)], &[(0, 1)], &[(0, 2), (2, 2)]])));
pub(super) const SCALED_MATMUL: ShapeInference =
    one!(|op| Some(from_operands(op, &[&[(0, 0), (1, 0)], &[(0, 1), (1, 1)], &[(2, 1), (3, 1)]])));

pub(super) const FOURIER: ShapeInference = ShapeInference {
    infer: |op| {
        let mut shape = shape(op.operand(0))?;
        if op.operands().len() == 1 {
            shape[2] = if_known([shape[2]], |[width]| width / 2 + 1);
        }
        Some(vec![Some(shape); 2])
    },
};

pub(super) const DATA_AND_SCALES: ShapeInference = ShapeInference {
    infer: |op| {
        let data = shape(op.operand(0))?;
        let mut scales = data.clone();
        *scales.last_mut()? = if_known([*data.last()?], |[size]| size / 32);
        Some(vec![Some(data), Some(scales)])
    },
};

/// What all the ways out of a conditional or a loop have in common.
pub(super) const YIELDED: ShapeInference = ShapeInference {
    infer: |op| {
        let mut exits: Vec<_> =
            op.regions().map(|region| Some(region.entry()?.last_op()?.operands())).collect::<Option<_>>()?;
        if op.is(&While) {
            exits[0] = op.operands();
        }
        let common = |(first, second): (Value<'_>, Value<'_>)| {
            let (first, second) =
                shape(first).zip(shape(second)).filter(|(first, second)| first.len() == second.len())?;
            Some(
                first
                    .into_iter()
                    .zip(second)
                    .map(|(first, second)| if first == second { first } else { DYNAMIC })
                    .collect(),
            )
        };
        Some(exits[0].clone().zip(exits[1].clone()).map(common).collect())
    },
};

pub(super) fn without_axis(op: Op<'_>) -> Inferred {
    Some((0..).zip(shape(op.operand(0))?).filter(|&(at, _)| at != axis_of(op)).map(|(_, size)| size).collect())
}

pub(super) fn reduced(op: Op<'_>) -> Inferred {
    let mut shape = shape(op.operand(0))?;
    *shape.get_mut(usize::try_from(axis_of(op)).ok()?)? = 1;
    Some(shape)
}

pub(super) fn concat(op: Op<'_>) -> Inferred {
    let rank = op.operands().find_map(|operand| operand.ty().rank())?;
    let size = |at: usize| {
        let sizes = op.operands().map(|operand| dim(operand, at));
        match at as i64 == axis_of(op) {
            true => sizes.fold(0, |sum, size| if_known([sum, size], |[sum, size]| sum + size)),
            false => first_known(sizes),
        }
    };
    Some((0..rank).map(size).collect())
}

pub(super) fn pad(op: Op<'_>) -> Inferred {
    let input = op.operand(0);
    let rank = input.ty().rank().or_else(|| Some(super::shape_rank(op.operand(1).ty())? / 2))?;
    let padding = constant_shape(op.operand(1)).unwrap_or_default();
    let size = |at: usize| match padding.get(2 * at..2 * at + 2) {
        Some(&[low, high]) if low.min(high) >= 0 => {
            if_known([dim(input, at), low, high], |[size, low, high]| size + low + high)
        }
        _ => DYNAMIC,
    };
    Some((0..rank).map(size).collect())
}

/// A shape operand with its -1 as dynamic. All of it is dynamic unless it is a constant.
fn given_sizes(shape: Value<'_>) -> Inferred {
    let unknown = || Some(vec![-1; super::shape_rank(shape.ty()).filter(|&rank| rank <= 1 << 16)?]);
    let sizes = constant_shape(shape).or_else(unknown)?;
    Some(sizes.into_iter().map(|size| if size < 0 { DYNAMIC } else { size }).collect())
}

pub(super) fn reshape(op: Op<'_>) -> Inferred {
    let mut sizes = given_sizes(op.operand(1))?;
    let known =
        sizes.iter().filter(|&&size| size != DYNAMIC).fold(1_i64, |product, &size| product.saturating_mul(size));
    let count = op.operand(0).ty().element_count().filter(|_| constant_shape(op.operand(1)).is_some());
    if let Some((size, count)) = sizes.iter_mut().find(|size| **size == DYNAMIC).zip(count).filter(|_| known > 0) {
        *size = count as i64 / known;
    }
    Some(sizes)
}

fn slice(op: Op<'_>) -> Inferred {
    let sizes = given_sizes(op.operand(2))?;
    let (Some(starts), Some(_)) = (constant_shape(op.operand(1)), constant_shape(op.operand(2))) else {
        return Some(vec![DYNAMIC; sizes.len()]);
    };
    let size = |(at, (size, start)): (usize, (i64, i64))| match dim(op.operand(0), at) {
        _ if size == 0 || start < 0 => DYNAMIC,
        DYNAMIC => size,
        whole if size == DYNAMIC && start < whole => whole - start,
        whole if start.saturating_add(size) <= whole => size,
        _ => DYNAMIC,
    };
    Some(sizes.into_iter().zip(starts).enumerate().map(size).collect())
}

fn tile(op: Op<'_>) -> Inferred {
    let size = |(at, multiple)| if_known([dim(op.operand(0), at), multiple], |[size, multiple]| size * multiple);
    Some(given_sizes(op.operand(1))?.into_iter().enumerate().map(size).collect())
}

fn transpose(op: Op<'_>) -> Inferred {
    op.operand(0).ty().rank()?;
    Some(Transpose { op }.perms().iter().map(|&from| dim(op.operand(0), from as usize)).collect())
}

impl Resize<'_> {
    /// The scale's numerator and denominator, the offset and the border, along the height and then the width.
    pub fn factors(self) -> Option<[[i64; 4]; 2]> {
        let scale = constant_shape(self.scale())?;
        let offset = constant_shape(self.offset())?;
        let border = constant_shape(self.border())?;
        let along =
            |at: usize| Some([*scale.get(2 * at)?, *scale.get(2 * at + 1)?, *offset.get(at)?, *border.get(at)?]);
        Some([along(0)?, along(1)?])
    }
}

fn resize(op: Op<'_>) -> Inferred {
    let mut shape = shape(op.operand(0))?;
    for (size, [up, down, offset, border]) in shape[1..].iter_mut().zip(Resize { op }.factors()?) {
        *size = if_known([*size, up, down.max(1), offset, border], |[size, up, down, offset, border]| {
            ((size - 1) * up - offset + border) / down + 1
        });
    }
    shape.iter().all(|&size| agree(size, size.max(0))).then_some(shape)
}

pub(super) fn transposed_convolution(op: Op<'_>) -> Vec<i64> {
    let view = TransposeConv2D { op };
    let spread = |at: usize| {
        let pad = &view.out_pad()[2 * at..];
        let sizes = [dim(view.input(), at + 1), view.stride()[at], pad[0], pad[1], dim(view.weight(), at + 1)];
        if_known(sizes, |[size, stride, low, high, kernel]| (size - 1) * stride + low + high + kernel)
    };
    let bias = Some(dim(view.bias(), 0)).filter(|&size| size != 1).unwrap_or(DYNAMIC);
    vec![dim(view.input(), 0), spread(0), spread(1), first_known([dim(view.weight(), 0), bias])]
}
