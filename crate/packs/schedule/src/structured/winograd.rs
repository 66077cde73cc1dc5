//! Winograd's convolution `F(m, r)`, which gets `m` outputs of an `r`-tap filter from `m + r - 1` products.
//!
//! Along one axis, the outputs are `A (G f * B x)`, where `*` multiplies element by element. Along two, each matrix
//! is applied from both sides. An axis on which the filter has one tap is left alone.

use passlab_core::indexing::{Reassociation, statics_of};
use passlab_core::{arith, scf};
use passlab_ir::{
    AffineExpr, AffineMap, Attr, Departure, Float, FoldResult, Op, OpDef, OpId, Position, PropertyKind, Rewriter, Type,
    ValueId, ValueIds,
};
use passlab_loops::affine::ValueMap;
use passlab_structured::linalg::{
    BatchMatmul, Conv2DNhwcFhwc, Fill, IteratorType, Matmul, NamedOp, WinogradFilterTransform, WinogradInputTransform,
    WinogradOutputTransform, WinogradSize, build_generic, shape_of,
};
use passlab_structured::tensor::{self, UniformPad, leading_slice};

use super::convolution::spacing;
use super::pad::scalar;
use super::tile::{Tile, extract_value};
use super::{Done, maker_of, number, result_of, value_of};

static ROUNDED_FACTORS: Departure = Departure {
    name: "winograd-rounded-factors",
    reference: "mlir-opt rounds the factors of a Winograd filter transform to f32, even for a wider type",
};

/// Rows of numerators, and their denominator.
struct Matrix(&'static [&'static [i8]], f64);

/// `G`, `B` and `A`, and what the result along one axis is to be multiplied by.
static ALGORITHMS: [([Matrix; 3], f64); 3] = [
    (
        [
            Matrix(&[&[-2, 0, 0], &[1, -1, 1], &[1, 1, 1], &[0, 0, 2]], 2.0),
            Matrix(&[&[-1, 0, 1, 0], &[0, -1, 1, 0], &[0, 1, 1, 0], &[0, -1, 0, 1]], 1.0),
            Matrix(&[&[1, 1, 1, 0], &[0, -1, 1, 1]], 1.0),
        ],
        1.0,
    ),
    (
        [
            Matrix(&[&[12, 0, 0], &[-4, 4, -4], &[-4, -4, -4], &[1, -2, 4], &[1, 2, 4], &[0, 0, 12]], 12.0),
            Matrix(
                &[
                    &[4, 0, -5, 0, 1, 0],
                    &[0, 4, -4, -1, 1, 0],
                    &[0, -4, -4, 1, 1, 0],
                    &[0, 4, -2, -4, 2, 0],
                    &[0, -4, -2, 4, 2, 0],
                    &[0, 4, 0, -5, 0, 1],
                ],
                16.0,
            ),
            Matrix(&[&[1, 2, 2, 1, 1, 0], &[0, -2, 2, -2, 2, 0], &[0, 2, 2, 4, 4, 0], &[0, -2, 2, -8, 8, 4]], 8.0),
        ],
        32.0,
    ),
    (
        [
            Matrix(
                &[
                    &[60, 0, 0, 0, 0],
                    &[10, -10, 10, -10, 10],
                    &[-10, -10, -10, -10, -10],
                    &[-16, 8, -4, 2, -1],
                    &[1, 2, 4, 8, 16],
                    &[0, 0, 0, 0, 60],
                ],
                60.0,
            ),
            Matrix(
                &[
                    &[2, 3, -4, -3, 2, 0],
                    &[0, 2, 1, -5, 2, 0],
                    &[0, -2, -5, -1, 2, 0],
                    &[0, 4, -2, -4, 2, 0],
                    &[0, -2, -4, 2, 4, 0],
                    &[0, 2, 3, -4, -3, 2],
                ],
                16.0,
            ),
            Matrix(&[&[1, 2, 2, 4, 2, 0], &[0, -2, 2, -2, 4, 1]], 2.0),
        ],
        16.0,
    ),
];

const FAILED: &str = "apply Winograd Conv2D failed";

pub fn size_of_transform(op: Op<'_>) -> WinogradSize {
    op.attr("fmr").and_then(WinogradSize::read).expect("the op has its sizes")
}

fn empty(rewriter: &mut Rewriter<'_>, shape: &[i64], element: Type) -> ValueId {
    tensor::Empty::builder(rewriter).result(Type::tensor(shape, element)).create_value()
}

/// Pads the rows and the columns of an NHWC image with zeros, if it has fewer.
fn pad_image(rewriter: &mut Rewriter<'_>, image: ValueId, sizes: [i64; 2]) -> Done<ValueId> {
    let ty = rewriter.value(image).ty();
    let own = shape_of(ty);
    let shape = vec![own[0], sizes[0], sizes[1], own[3]];
    if shape == own {
        return Ok(image);
    }
    let high = shape.iter().zip(own).map(|(size, own)| number(size - own)).collect();
    let zero = scalar(rewriter, None, ty.element_or_self())?;
    Ok(UniformPad::after(high, shape, zero, false).create(rewriter, image))
}

/// Replaces a convolution by the three transforms around a batch of products. Gives the op with the result.
pub fn convolve(rewriter: &mut Rewriter<'_>, op: OpId, size: WinogradSize) -> Done<OpId> {
    let conv = Some(rewriter.op(op)).filter(|op| op.is(&Conv2DNhwcFhwc));
    let conv = conv.ok_or("this operation is not supported to convert to Winograd Conv2D")?;
    let (m, r) = size.m_and_r();
    let is_plain = |ty: Type| {
        ty.is_tensor() && ty.element_or_self().is_float() && ty.element_count().is_some_and(|it| it > 0 && it < 1 << 48)
    };
    let is_dense = |name| (0..2).all(|axis| spacing(conv, name, axis) == 1);
    if !conv.operands().all(|operand| is_plain(operand.ty())) || !is_dense("strides") || !is_dense("dilations") {
        return Err(FAILED.into());
    }
    let [image, filter, output] = [0, 1, 2].map(|at| conv.operand(at).id());
    let [image_type, filter_type, output_type] = [0, 1, 2].map(|at| conv.operand(at).ty());
    let (&[filters, height, width, channels], &[batch, rows, columns, _]) =
        (shape_of(filter_type), shape_of(output_type))
    else {
        return Err(FAILED.into());
    };
    let taps = [height, width];
    let fits = shape_of(image_type)[1..3] == [rows + height - 1, columns + width - 1];
    if !fits || !taps.contains(&r) || taps.iter().any(|taps| ![1, r].contains(taps)) {
        return Err(FAILED.into());
    }
    let steps = taps.map(|taps| if taps == 1 { 1 } else { m });
    let [high, wide] = [0, 1].map(|axis| steps[axis] + taps[axis] - 1);
    let [down, across] = [0, 1].map(|axis| ([rows, columns][axis] + steps[axis] - 1) / steps[axis]);
    let covered = [down * steps[0], across * steps[1]];
    let transform = |rewriter: &mut Rewriter<'_>, def: &'static OpDef, input: ValueId, dest: ValueId| {
        let ty = rewriter.value(dest).ty();
        rewriter.build(def).operand(input).operand(dest).attr("fmr", Attr::from(size)).result(ty).value()
    };

    let dest = empty(rewriter, &[high, wide, channels, filters], filter_type.element_or_self());
    let filter = transform(rewriter, &WinogradFilterTransform, filter, dest);
    let image = pad_image(rewriter, image, [covered[0] + height - 1, covered[1] + width - 1])?;
    let dest = empty(rewriter, &[high, wide, down, across, batch, channels], image_type.element_or_self());
    let image = transform(rewriter, &WinogradInputTransform, image, dest);

    let groups = Reassociation::from_lengths([2, 3, 1]);
    let filter = tensor::collapse(rewriter, filter, &Reassociation::from_lengths([2, 1, 1]));
    let image = tensor::collapse(rewriter, image, &groups);
    let shape = [high, wide, down, across, batch, filters];
    let dest = empty(rewriter, &groups.collapse(&shape), output_type.element_or_self());
    let zero = scalar(rewriter, None, output_type.element_or_self())?;
    let dest = NamedOp::new(&Fill, &[zero], dest).create_value(rewriter).ok_or(FAILED)?;
    let products = NamedOp::new(&BatchMatmul, &[image, filter], dest).create_value(rewriter).ok_or(FAILED)?;
    let products = tensor::expand_to(rewriter, products, &groups, &shape);

    let padded = pad_image(rewriter, output, covered)?;
    let mut result = transform(rewriter, &WinogradOutputTransform, products, padded);
    if padded != output {
        result = extract_value(
            rewriter,
            result,
            &leading_slice(shape_of(output_type).iter().copied().map(number).collect()),
        );
    }
    rewriter.replace_op(op, &[result]);
    Ok(maker_of(rewriter, result))
}

impl Matrix {
    fn constant(&self, rewriter: &mut Rewriter<'_>, element: Type, is_transposed: bool) -> ValueId {
        let mut shape = [self.0.len(), self.0[0].len()];
        shape.swap(0, usize::from(is_transposed));
        let entry = |at: usize| {
            let [row, column] = [at / shape[1], at % shape[1]];
            let numerator = if is_transposed { self.0[column][row] } else { self.0[row][column] };
            float(element, f64::from(numerator) / self.1)
        };
        let ty = Type::tensor(&shape.map(|size| size as i64), element);
        arith::constant(rewriter, Attr::dense(ty, (0..shape[0] * shape[1]).map(entry)))
    }

    /// Multiplies a window from the left, the right or both. The last product adds to `sum`, if there is one.
    fn apply(
        &self,
        rewriter: &mut Rewriter<'_>,
        mut window: ValueId,
        sides: [bool; 2],
        zero: ValueId,
        sum: Option<ValueId>,
    ) -> ValueId {
        let element = rewriter.value(zero).ty();
        for side in (0..2).filter(|&side| sides[side]) {
            let mut shape = shape_of(rewriter.value(window).ty()).to_vec();
            shape[side] = self.0.len() as i64;
            let init = sum.filter(|_| side == 1 || !sides[1]).unwrap_or_else(|| {
                let dest = empty(rewriter, &shape, element);
                NamedOp::new(&Fill, &[zero], dest).create_value(rewriter).expect("floats can be filled")
            });
            let mut factors = [self.constant(rewriter, element, side == 1), window];
            factors.swap(0, side);
            window = NamedOp::new(&Matmul, &factors, init).create_value(rewriter).expect("floats can be multiplied");
        }
        window
    }
}

fn float(element: Type, value: f64) -> Attr {
    Attr::float(Float::from_f64(element.float_kind().expect("the elements are floats"), value))
}

/// Builds the body of nested loops from their counters and the tensor that they carry, and gives that updated.
type Body<'a> = &'a dyn Fn(&mut Rewriter<'_>, &[FoldResult], FoldResult, ValueId) -> ValueId;

/// Loops from zero to these bounds. The body is given the zero too.
fn loops(rewriter: &mut Rewriter<'_>, bounds: &[FoldResult], mut carried: ValueId, body: Body<'_>) -> OpId {
    let zero = value_of(rewriter, number(0));
    let bounds: ValueIds = bounds.iter().map(|&bound| value_of(rewriter, bound)).collect();
    let one = value_of(rewriter, number(1));
    let mut nest = Vec::new();
    let mut counters = Vec::new();
    for bound in bounds {
        let (op, block) = scf::build_for(rewriter, [zero, bound, one], &[carried]);
        counters.push(rewriter.block(block).argument(0).into());
        carried = rewriter.block(block).argument(1).id();
        rewriter.go_to(Position::End(block));
        nest.push((op, block));
    }
    carried = body(rewriter, &counters, zero.into(), carried);
    for &(op, block) in nest.iter().rev() {
        scf::build_yield(rewriter, block, &[carried]);
        carried = result_of(rewriter, op);
    }
    nest[0].0
}

/// A matrix within a tensor, whose two dimensions start at `first`.
fn window_at(offsets: &[FoldResult], first: usize, shape: [i64; 2]) -> Tile {
    let mut sizes = vec![number(1); offsets.len()];
    sizes.splice(first..first + 2, shape.map(number));
    Tile { offsets: offsets.into(), sizes }
}

/// Spells a transform with loops around products of small matrices, and gives the outermost loop.
pub fn decompose(rewriter: &mut Rewriter<'_>, op: OpId) -> Done<OpId> {
    let view = rewriter.op(op);
    let kinds = [&WinogradFilterTransform, &WinogradInputTransform, &WinogradOutputTransform];
    let kind = kinds.into_iter().position(|def| view.is(def));
    let kind = kind.ok_or("this operation is not supported to decompose into other operations")?;
    let size = size_of_transform(view);
    let (m, r) = size.m_and_r();
    let (matrices, scale) = &ALGORITHMS[size as usize];
    let [input, output] = [0, 1].map(|at| view.operand(at).id());
    let element = view.operand(0).ty().element_or_self();
    let transformed = if kind == 2 { input } else { output };
    let window = [0, 1].map(|axis| shape_of(rewriter.value(transformed).ty())[axis]);
    if !element.is_float() || window.iter().any(|size| ![1, m + r - 1].contains(size)) || window == [1, 1] {
        return Err("decompose Winograd operations failed".into());
    }
    if kind == 0 && size != WinogradSize::F2x3 && element.width() > Some(32) {
        view.depart(&ROUNDED_FACTORS);
    }
    let sides = window.map(|size| size != 1);
    let plain = sides.map(|is_transformed| if is_transformed { [r, m + r - 1, m][kind] } else { 1 });
    let sizes = tensor::sizes_of(rewriter, transformed);
    let bounds = if kind == 0 { vec![sizes[3], sizes[2]] } else { sizes[2..].to_vec() };
    let take = |rewriter: &mut Rewriter<'_>, tensor: ValueId, tile: &Tile, first: usize| {
        tensor::build_extract_slice(rewriter, tensor, &tile.slice(), &statics_of(&tile.sizes[first..first + 2])).value()
    };
    let in_image = |rewriter: &mut Rewriter<'_>, counters: &[FoldResult]| {
        let [row, column] = [0, 1].map(|axis| {
            let map = AffineMap::new(1, 0, vec![AffineExpr::dim(0) * if sides[axis] { m } else { 1 }]);
            let counter = value_of(rewriter, counters[axis]);
            ValueMap::new(map, &[counter]).apply(rewriter).into()
        });
        window_at(&[counters[2], row, column, counters[3]], 1, plain)
    };
    let outermost = loops(rewriter, &bounds, output, &|rewriter, counters, origin, carried| {
        let in_windows = window_at(&[&[number(0); 2], counters].concat(), 0, window);
        let (from, first) = match kind {
            0 => (window_at(&[counters[0], origin, origin, counters[1]], 1, plain), 1),
            1 => (in_image(rewriter, counters), 1),
            _ => (in_windows.clone(), 0),
        };
        let part = take(rewriter, input, &from, first);
        let zero = arith::constant(rewriter, float(element, 0.0));
        let to = match kind {
            0 => window_at(&[origin, origin, counters[1], counters[0]], 0, window),
            1 => in_windows,
            _ => in_image(rewriter, counters),
        };
        let sum = (kind == 2).then(|| take(rewriter, carried, &to, 1));
        let mut result = matrices[kind].apply(rewriter, part, sides, zero, sum.filter(|_| *scale == 1.0));
        if let Some(sum) = sum.filter(|_| *scale != 1.0) {
            let factor = if sides == [true; 2] { scale * scale } else { *scale };
            result = add_scaled(rewriter, result, float(element, factor), sum);
        }
        tensor::build_insert_slice(rewriter, result, carried, &to.slice()).value()
    });
    rewriter.replace_op_with(op, outermost);
    Ok(outermost)
}

fn add_scaled(rewriter: &mut Rewriter<'_>, matrix: ValueId, factor: Attr, sum: ValueId) -> ValueId {
    let factor = arith::constant(rewriter, factor);
    let identity = AffineMap::identity(2);
    let maps = [identity.with_results(Vec::new()), identity.clone(), identity];
    let op = build_generic(
        rewriter,
        &[factor, matrix],
        &[sum],
        &maps,
        &[IteratorType::Parallel; 2],
        &|rewriter, elements| {
            let product = arith::binary(rewriter, &arith::MulF, elements[0], elements[1]);
            vec![arith::binary(rewriter, &arith::AddF, product, elements[2])]
        },
    );
    result_of(rewriter, op)
}
