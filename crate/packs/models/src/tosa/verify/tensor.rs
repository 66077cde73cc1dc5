//! The verifiers of products, transforms and reductions.

use passlab_ir::{DYNAMIC, Op, Verified, ensure, shapes_are_compatible};

use super::{is_as_inferred, is_zero_unless_i8, listed};
use crate::quant::Quantized;
use crate::tosa::values::{agree, axis_of, dim, element, first_known, stored_element};
use crate::tosa::{ArgMax, CastToBlockScaled, MatMul, MatMulBlockScaled, infer};

pub fn argmax(op: ArgMax<'_>) -> Verified {
    ensure!(op, element(op.output()).is_integer(), "result tensor is not of integer type");
    let Some(rank) = op.input().ty().rank() else { return Ok(()) };
    ensure!(op, (0..rank as i64).contains(&op.axis()), "specified axis is outside the rank of the tensor");
    if let Some((wanted, found)) = infer::without_axis(op.op).zip(op.output().ty().shape()) {
        ensure!(
            op,
            shapes_are_compatible(&wanted, found),
            "expected output shape '{}', got '{}'",
            listed(&wanted),
            listed(found)
        );
    }
    Ok(())
}

pub fn reduction(op: Op<'_>) -> Verified {
    let axis = axis_of(op);
    ensure!(op, axis >= 0, "reduce axis must not be negative");
    let [input, output] = [op.operand(0), op.result(0)].map(|value| value.ty().rank());
    if let Some(rank) = input {
        ensure!(op, axis < rank as i64, "expect input tensor rank ({rank}) to be larger than reduce axis ({axis})");
    }
    if let Some(rank) = output {
        ensure!(
            op,
            input.is_none_or(|input| input == rank),
            "expect output tensor rank to be equal to input tensor rank"
        );
        ensure!(op, axis < rank as i64, "expect output tensor rank ({rank}) to be larger than reduce axis ({axis})");
    }
    let size = dim(op.result(0), axis as usize);
    ensure!(op, agree(size, 1), "expect reduced dimension size to be 1, got {size}");
    is_as_inferred(op, infer::reduced(op), element(op.operand(0)))
}

pub fn matmul(op: MatMul<'_>) -> Verified {
    let [a, b] = [op.a(), op.b()].map(element);
    let storage = [a, b].map(|ty| Some(Quantized::of(ty)?.storage?.width));
    ensure!(
        op,
        storage[0].is_some() == storage[1].is_some(),
        "expect operands to be both quantized or both not quantized, got '{a}' and '{b}'"
    );
    if let [Some(a), Some(b)] = storage {
        ensure!(op, a == b, "expect quantized operands to have same widths, got {a} and {b}");
    }
    for (name, tensor, point) in [("a", op.a(), op.a_zp()), ("b", op.b(), op.b_zp())] {
        let [own, other] = [tensor, point].map(stored_element);
        ensure!(
            op,
            own == other,
            "expect input {name} and {name}_zp have the same element type, got '{own}' and '{other}'"
        );
        is_zero_unless_i8(op.op, name, point)?;
    }
    Ok(())
}

pub fn fourier(op: Op<'_>) -> Verified {
    let input = op.operand(0);
    let output = op.result(0);
    ensure!(op, element(output).is_float(), "requires a floating point type");
    let [real, imaginary] = [output.ty(), op.result(1).ty()];
    ensure!(
        op,
        real.has_shape_compatible_with(imaginary),
        "expected output shapes to match, got '{real}', '{imaginary}'"
    );
    for (name, size) in [("height", dim(input, 1)), ("width", dim(input, 2))] {
        ensure!(op, size == DYNAMIC || size.count_ones() == 1, "expected {name} to be a power of two, got {size}");
    }
    ensure!(
        op,
        (0..2).all(|at| agree(dim(input, at), dim(output, at))),
        "expected batch and height dimensions of input/output to match, got input='{}' output='{real}'",
        input.ty()
    );
    let width = dim(output, 2);
    let half = infer::if_known([dim(input, 2)], |[width]| width / 2 + 1);
    ensure!(
        op,
        op.operands().len() == 2 || agree(width, half),
        "expected output width to be equal to input_width / 2 + 1, got {width}"
    );
    Ok(())
}

const BLOCK: i64 = 32;

pub fn scaled_matmul(op: MatMulBlockScaled<'_>) -> Verified {
    let [a, b] = [op.a_data(), op.b_data()].map(element);
    ensure!(op, a == b, "expect A_data and B_data to have same element type, got '{a}' and '{b}'");
    let pairs = [
        ("batch size", op.a_data(), op.a_scale(), 0),
        ("height", op.a_data(), op.a_scale(), 1),
        ("channels", op.a_data(), op.b_data(), 2),
        ("C/block_size", op.a_scale(), op.b_scale(), 2),
        ("batch size", op.b_data(), op.b_scale(), 0),
        ("width", op.b_data(), op.b_scale(), 1),
    ];
    for (name, first, second, at) in pairs {
        let [wanted, found] = [first, second].map(|operand| dim(operand, at));
        ensure!(op, agree(wanted, found), "expected {name} to match size {wanted}, got {found}");
    }
    let sizes = infer::from_operands(op.op, &[&[(0, 0), (1, 0)], &[(0, 1), (1, 1)], &[(2, 1), (3, 1)]]);
    let [batch, other] = [sizes[0], first_known([dim(op.b_data(), 0), dim(op.b_scale(), 0)])];
    ensure!(
        op,
        other == 1 || agree(batch, other),
        "expect B matrix batch size to be broadcast compatible with A, got D={other} vs N={batch}"
    );
    let channels = first_known([dim(op.a_data(), 2), dim(op.b_data(), 2)]);
    let blocks = first_known([dim(op.a_scale(), 2), dim(op.b_scale(), 2)]);
    if channels != DYNAMIC {
        ensure!(
            op,
            channels % BLOCK == 0,
            "expect C to be a multiple of block size, got C={channels}, block_size={BLOCK}"
        );
        ensure!(
            op,
            agree(blocks, channels / BLOCK),
            "expect scale operands dimension 2 to equal C/block_size ({channels}/{BLOCK}), got {blocks}"
        );
    }
    let found = op.output_data().ty().shape().unwrap_or(&sizes);
    ensure!(
        op,
        shapes_are_compatible(found, &sizes),
        "expected output shape {} to be compatible with expected output shape {}",
        listed(found),
        listed(&sizes)
    );
    Ok(())
}

pub fn scaled_cast(op: Op<'_>) -> Verified {
    let [input, output] = [op.operand(0).ty(), op.result(0).ty()];
    ensure!(
        op,
        input.has_shape_compatible_with(output),
        "require compatible shapes for input_data ('{input}') and output_data ('{output}')"
    );
    let (side, data, scales) = match op.is(&CastToBlockScaled) {
        true => ("output", output, op.result(1).ty()),
        false => ("input", input, op.operand(1).ty()),
    };
    let size = input.shape().and_then(<[i64]>::last).copied().unwrap_or(DYNAMIC);
    ensure!(
        op,
        size == DYNAMIC || size % BLOCK == 0,
        "expect last dimension of input_data ({size}) to be divisible by block_size ({BLOCK})"
    );
    let [Some((&size, outer)), Some((&blocks, other))] = [data, scales].map(|ty| ty.shape()?.split_last()) else {
        return Ok(());
    };
    ensure!(
        op,
        shapes_are_compatible(outer, other),
        "require compatible shapes for {side}_data ('{data}') and {side}_scale ('{scales}') except for the last dimension"
    );
    ensure!(
        op,
        size == DYNAMIC || agree(blocks, size / BLOCK),
        "expect last dimension of {side}_scale ({blocks}) to be equal to last dimension of {side}_data / block_size ({})",
        size / BLOCK
    );
    Ok(())
}
