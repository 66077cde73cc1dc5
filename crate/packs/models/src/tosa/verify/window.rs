//! The window that a convolution or a pool slides over its input, and the verifiers of those ops.

use passlab_ir::{DYNAMIC, FloatKind, Op, Type, Value, Verified, ensure};

use super::{listed, same_elements, zero_point_of};
use crate::tosa::infer::{if_known, transposed_convolution};
use crate::tosa::values::{agree, dim, first_known, stored_element};
use crate::tosa::{AvgPool2D, Conv2D, Conv3D, DepthwiseConv2D, MaxPool2D, TransposeConv2D};

/// The window along one dimension of the input.
#[derive(Clone, Copy)]
pub struct Axis {
    pub kernel: i64,
    pub stride: i64,
    pub dilation: i64,
    /// Ahead of the input, and after it.
    pub pad: [i64; 2],
}

pub struct Window<'a> {
    op: Op<'a>,
    /// For each dimension between the batch and the channels.
    pub axes: Vec<Axis>,
}

impl<'a> Window<'a> {
    /// `op` is a pool, or a convolution that is not transposed.
    pub fn of(op: Op<'a>) -> Self {
        let filter = |first: usize| (first..first + 3).map(|at| dim(op.operand(1), at)).collect();
        let (kernel, stride, dilation, pad): (Vec<_>, _, &[i64], _) = match op.cast::<Conv3D>() {
            Some(it) => (filter(1), it.stride(), it.dilation(), it.pad()),
            None if is_pool(op) => {
                let it = MaxPool2D { op };
                (it.kernel().into(), it.stride(), &[1, 1], it.pad())
            }
            None => {
                let it = Conv2D { op };
                (filter(op.is(&Conv2D).into()), it.stride(), it.dilation(), it.pad())
            }
        };
        let axis = |at: usize| Axis {
            kernel: kernel[at],
            stride: stride[at],
            dilation: dilation[at],
            pad: [pad[2 * at], pad[2 * at + 1]],
        };
        Self { op, axes: (0..stride.len()).map(axis).collect() }
    }

    /// How far the window moves in all along an axis.
    fn travel(&self, at: usize) -> i64 {
        let Axis { kernel, dilation, pad: [low, high], .. } = self.axes[at];
        let sizes = [dim(self.op.operand(0), at + 1), low, high, kernel, dilation];
        if_known(sizes, |[size, low, high, kernel, dilation]| size - 1 + low + high - (kernel - 1) * dilation)
    }

    pub fn output_shape(&self) -> Vec<i64> {
        let op = self.op;
        let input = op.operand(0);
        let own = dim(input, self.axes.len() + 1);
        let bias = || Some(dim(op.operand(2), 0)).filter(|&size| size != 1).unwrap_or(DYNAMIC);
        let channels = match () {
            () if is_pool(op) => own,
            () if op.is(&DepthwiseConv2D) => {
                let factors = [first_known([own, dim(op.operand(1), 2)]), dim(op.operand(1), 3)];
                first_known([if_known(factors, |[channels, each]| channels * each), bias()])
            }
            () => first_known([dim(op.operand(1), 0), bias()]),
        };
        let places = |(at, axis): (usize, &Axis)| {
            if_known([self.travel(at), axis.stride.max(1)], |[travel, stride]| travel / stride + 1)
        };
        [dim(input, 0)].into_iter().chain(self.axes.iter().enumerate().map(places)).chain([channels]).collect()
    }

    fn verify(&self) -> Verified {
        let op = self.op;
        let all = |field: fn(&Axis) -> i64| self.axes.iter().map(field).collect::<Vec<_>>();
        let kernels = if is_pool(op) { all(|axis| axis.kernel) } else { Vec::new() };
        let pads: Vec<_> = self.axes.iter().flat_map(|axis| axis.pad).collect();
        let limits = [
            ("kernel", kernels, 1),
            ("padding", pads, 0),
            ("stride", all(|it| it.stride), 1),
            ("dilation", all(|it| it.dilation), 1),
        ];
        for (name, values, least) in limits {
            ensure!(
                op,
                values.iter().all(|&value| value >= least),
                "expect all {name} values to be >= {least}, got {}",
                listed(&values)
            );
        }
        let names =
            [("depth", 'd', "front", "back"), ("height", 'y', "top", "bottom"), ("width", 'x', "left", "right")];
        let places = self.output_shape();
        for (at, (axis, (name, letter, low, high))) in self.axes.iter().zip(&names[3 - self.axes.len()..]).enumerate() {
            let Axis { kernel, stride, dilation, pad: [before, after] } = *axis;
            ensure!(
                op,
                !is_pool(op) || before.max(after) < kernel,
                "expected {low}/{high} padding to be less than the {name} of the kernel, got pad_{low}={before}, pad_{high}={after}, kernel_{letter}={kernel}"
            );
            let size = dim(op.operand(0), at + 1);
            let divides = self.travel(at) == DYNAMIC || self.travel(at) % stride == 0;
            ensure!(
                op,
                divides || !is_pool(op),
                "expected input_{name} + pad_{low} + pad_{high} - kernel_{letter} to be wholly divisible by stride_{letter}, \
                 got ({size} + {before} + {after} - {kernel}) / {stride}"
            );
            ensure!(
                op,
                divides,
                "expected input_{name} - 1 + pad_{low} + pad_{high} - (kernel_{name} - 1) * dilation_{letter} to be wholly \
                 divisible by stride_{letter}, got ({size} - 1 + {before} + {after} - ({kernel} - 1) * {dilation}) / {stride}"
            );
            let wanted = places[at + 1];
            let found = dim(op.result(0), at + 1);
            ensure!(
                op,
                agree(wanted, found),
                "calculated output {name} did not match expected: calculated={wanted}, expected={found}"
            );
        }
        Ok(())
    }
}

fn is_pool(op: Op<'_>) -> bool {
    op.is(&MaxPool2D) || op.is(&AvgPool2D)
}

fn verify_accumulator(op: Op<'_>, input: Value<'_>, accumulator: Type) -> Verified {
    use FloatKind::{BF16, F8E4M3FN, F8E5M2, F16, F32};
    let ty = stored_element(input);
    let (name, wanted) = match (ty.float_kind(), ty.width()) {
        (None, _) if is_pool(op) => ("integer", "i32"),
        (None, Some(8)) => ("i8", "i32"),
        (None, Some(16)) => ("i16", "i48"),
        (Some(F8E4M3FN | F8E5M2), _) if !is_pool(op) => ("f8", "f16"),
        (Some(F16), _) => ("f16", "f16/f32"),
        (Some(BF16), _) => ("bf16", "f32"),
        (Some(F32), _) => ("f32", "f32"),
        _ => return Ok(()),
    };
    let found = accumulator.to_string();
    ensure!(op, wanted.split('/').any(|wanted| wanted == found), "accumulator type for {name} tensor is not {wanted}");
    Ok(())
}

/// Every convolution has its operands in the same order.
fn verify_types(op: Op<'_>, accumulator: Type) -> Verified {
    let view = Conv2D { op };
    let [input, weight, bias, output] = [view.input(), view.weight(), view.bias(), view.output()].map(stored_element);
    ensure!(
        op,
        !(bias.is_float() && output.is_float()) || bias == output,
        "expect both bias and result to have same element type, got '{bias}' and '{output}'"
    );
    let has_f8 = [input, weight].iter().any(|ty| ty.is_float() && ty.width() == Some(8));
    ensure!(
        op,
        !has_f8 || input == weight,
        "expect both input and weight to have same element type, got '{input}' and '{weight}'"
    );
    ensure!(
        op,
        input.is_float() == weight.is_float(),
        "expect both input and weight to be float or not together, got '{input}' and '{weight}'"
    );
    zero_point_of(op, "input", view.input(), view.input_zp())?;
    zero_point_of(op, "weight", view.weight(), view.weight_zp())?;
    verify_accumulator(op, view.input(), accumulator)?;
    let channels = view.output().ty().shape().and_then(<[i64]>::last).copied().unwrap_or(DYNAMIC);
    let found = dim(view.bias(), 0);
    ensure!(
        op,
        found == 1 || agree(found, channels),
        "bias channels expected to be equal to output channels ({channels}) or 1, got {found}"
    );
    Ok(())
}

pub fn convolution(op: Op<'_>) -> Verified {
    verify_types(op, Conv2D { op }.acc_type())?;
    Window::of(op).verify()
}

pub fn transposed(op: TransposeConv2D<'_>) -> Verified {
    verify_types(op.op, op.acc_type())?;
    ensure!(
        op,
        op.stride().iter().all(|&stride| stride >= 1),
        "expect all stride values to be >= 1, got [{}]",
        listed(op.stride())
    );
    let wanted = transposed_convolution(op.op);
    for (at, (letter, axis, [low, high])) in
        [('H', 'y', ["top", "bottom"]), ('W', 'x', ["left", "right"])].into_iter().enumerate()
    {
        let kernel = dim(op.weight(), at + 1);
        let pad = &op.out_pad()[2 * at..][..2];
        for (side, &pad) in [low, high].into_iter().zip(pad) {
            ensure!(
                op,
                kernel == DYNAMIC || pad > -kernel,
                "expected out_pad_{side} > -K{letter}, but got: out_pad_{side}={pad} and K{letter}={kernel}"
            );
        }
        let found = dim(op.output(), at + 1);
        ensure!(
            op,
            agree(found, wanted[at + 1]),
            "dimension mismatch: expected O{letter} == (I{letter} - 1) * stride_{axis} + out_pad_{low} + out_pad_{high} + K{letter}, \
             but got {found} != ({} - 1) * {} + {} + {} + {kernel}",
            dim(op.input(), at + 1),
            op.stride()[at],
            pad[0],
            pad[1]
        );
    }
    Ok(())
}

pub fn max_pool(pool: MaxPool2D<'_>) -> Verified {
    same_elements(pool.op, pool.input(), pool.output())?;
    Window::of(pool.op).verify()
}

pub fn average_pool(pool: AvgPool2D<'_>) -> Verified {
    Window::of(pool.op).verify()?;
    verify_accumulator(pool.op, pool.input(), pool.acc_type())?;
    zero_point_of(pool.op, "input", pool.input(), pool.input_zp())?;
    zero_point_of(pool.op, "output", pool.output(), pool.output_zp())
}
