//! The verifiers of elementwise ops.

use std::cmp::Ordering;

use passlab_ir::{Op, Type, Verified, ensure, shapes_are_compatible};

use super::{listed, same_elements, zero_point_of};
use crate::tosa::values::{agree, dim, element, splat, stored_element, zero_point};
use crate::tosa::{Clamp, Mul, Negate, Rescale, Select, Table, infer};

fn ranked_shapes(op: Op<'_>, count: usize) -> Vec<&'static [i64]> {
    op.operands().take(count).filter_map(|operand| operand.ty().shape()).collect()
}

pub fn broadcast(op: Op<'_>) -> Verified {
    let shapes = ranked_shapes(op, usize::MAX);
    let Some(first) = shapes.first() else { return Ok(()) };
    let Some(common) = infer::broadcast(shapes.iter().copied()) else {
        return Err(op.error("operands don't have broadcast-compatible shapes"));
    };
    let found = op.result(0).ty().shape();
    if let Some(found) = found {
        let tail = &found[found.len().saturating_sub(common.len())..];
        let spell = |shape| listed(shape).replace(", ", "x");
        ensure!(
            op,
            shapes_are_compatible(tail, &common),
            "result type '{}' not broadcast compatible with broadcasted operands's shapes '{}'",
            spell(found),
            spell(&common)
        );
    }
    ensure!(op, shapes.iter().all(|shape| shape.len() == first.len()), "operands don't have matching ranks");
    ensure!(op, found.is_none_or(|found| found.len() == first.len()), "result type has different rank than operands");
    Ok(())
}

pub fn comparison(op: Op<'_>) -> Verified {
    broadcast(op)?;
    ensure!(op, element(op.operand(0)) == element(op.operand(1)), "requires the same element type for all operands");
    Ok(())
}

pub fn select(select: Select<'_>) -> Verified {
    broadcast(select.op)?;
    same_elements(select.op, select.if_true(), select.output())?;
    same_elements(select.op, select.if_false(), select.output())
}

pub fn clamp(clamp: Clamp<'_>) -> Verified {
    broadcast(clamp.op)?;
    let [min, max] = [clamp.min_val(), clamp.max_val()];
    let ty = stored_element(clamp.input());
    let is_unsigned = ty.is_unsigned_integer()
        || crate::quant::Quantized::of(element(clamp.input()))
            .and_then(|it| it.storage)
            .is_some_and(|it| !it.is_signed);
    let fits = |bound: Option<Type>| bound == Some(ty) || (is_unsigned && bound.and_then(Type::width) == ty.width());
    ensure!(
        clamp,
        fits(min.ty()) && fits(max.ty()),
        "min/max attributes types are incompatible with input/output element types."
    );
    let order = match min.as_int().zip(max.as_int()) {
        Some((min, max)) if is_unsigned || ty == Type::I1 => Some(min.cmp_unsigned(max)),
        Some((min, max)) => Some(min.cmp_signed(max)),
        None => min.as_float().zip(max.as_float()).and_then(|(min, max)| min.compare(max)),
    };
    ensure!(clamp, order.is_some(), "min/max attributes should not be 'NaN', got min_val={min}, max_val={max}");
    ensure!(clamp, order != Some(Ordering::Greater), "expected min_val <= max_val, got min_val={min}, max_val={max}");
    Ok(())
}

pub fn mul(mul: Mul<'_>) -> Verified {
    let [lhs, rhs, output] = [mul.lhs(), mul.rhs(), mul.output()].map(element);
    if output.is_integer() {
        ensure!(mul, lhs == rhs && lhs.is_integer(), "requires the same element type for all operands");
        ensure!(mul, lhs.width() <= output.width(), "invalid data type size for operands or result");
    } else {
        ensure!(mul, lhs == output && rhs == output, "requires the same element type for all operands and results");
        let shift = splat(mul.shift()).and_then(|shift| shift.as_i64());
        ensure!(mul, shift.unwrap_or(0) == 0, "require shift to be 0 for float type");
    }
    let shapes = ranked_shapes(mul.op, 2);
    if let [a, b] = shapes[..] {
        ensure!(mul, a.len() == b.len(), "a and b operands don't have matching ranks, got {} and {}", a.len(), b.len());
        let [a, b] = [mul.lhs().ty(), mul.rhs().ty()];
        ensure!(
            mul,
            infer::broadcast(shapes).is_some(),
            "a and b operands don't have broadcast-compatible shapes, got '{a}' and '{b}'"
        );
    }
    for (name, operand) in [("a", mul.lhs()), ("b", mul.rhs())] {
        if let Some((found, own)) = mul.output().ty().rank().zip(operand.ty().rank()) {
            ensure!(mul, found == own, "result type has different rank than {name}, got {found} vs {own}");
        }
    }
    Ok(())
}

pub fn negate(negate: Negate<'_>) -> Verified {
    same_elements(negate.op, negate.input(), negate.output())?;
    let is_compatible = negate.input().ty().has_shape_compatible_with(negate.output().ty());
    ensure!(negate, is_compatible, "requires the same shape for input1 and output");
    zero_point_of(negate.op, "input1", negate.input(), negate.input_zp())?;
    zero_point_of(negate.op, "output", negate.output(), negate.output_zp())
}

pub fn table(table: Table<'_>) -> Verified {
    let Some((input, output)) = table.input().ty().shape().zip(table.output().ty().shape()) else { return Ok(()) };
    ensure!(table, input.len() == output.len(), "expected input tensor rank to equal result tensor rank");
    for (at, (&input, &output)) in input.iter().zip(output).enumerate() {
        ensure!(table, agree(input, output), "dim(result, {at}) = {output} doesn't match dim(input, {at}) = {input}");
    }
    Ok(())
}

pub fn rescale(rescale: Rescale<'_>) -> Verified {
    let sides = [
        ("input", rescale.input(), rescale.input_zp(), rescale.input_unsigned()),
        ("output", rescale.output(), rescale.output_zp(), rescale.output_unsigned()),
    ];
    for (name, tensor, point, is_unsigned) in sides {
        let ty = stored_element(tensor);
        let own = stored_element(point);
        ensure!(rescale, ty.is_integer(), "expect {name} to have integer element type, got '{ty}'");
        ensure!(
            rescale,
            own.is_integer() && own.width() == ty.width(),
            "expected {name} and {name}_zp to both be integer of the same bitwidth, but got '{ty}' vs. '{own}'"
        );
        let number = zero_point(point, is_unsigned).filter(|&number| number != 0 && ty.width() != Some(8));
        if let Some(number) = number {
            ensure!(rescale, is_unsigned && ty.width() == Some(16), "expect {name}_zp of 0, got {number}");
            ensure!(rescale, number == 32768, "expect {name}_zp of 0 or 32768 for unsigned int16 {name}, got {number}");
        }
    }
    let scale32 = rescale.scale32();
    let wanted = Type::integer(if scale32 { 32 } else { 16 });
    let found = element(rescale.multiplier());
    ensure!(
        rescale,
        found == wanted,
        "expect {wanted} element type for multiplier for scale32={scale32}, got '{found}'"
    );
    let Some(shape) = rescale.input().ty().shape() else { return Ok(()) };
    let Some(&channels) = (if rescale.per_channel() { shape.last() } else { Some(&1) }) else {
        return Err(rescale.error("requires input to be at least rank 1 when per_channel is true, but got rank 0"));
    };
    for (name, operand) in [("multiplier", rescale.multiplier()), ("shift", rescale.shift())] {
        let found = dim(operand, 0);
        ensure!(
            rescale,
            agree(found, channels),
            "expect shape of {{ {channels} }} for {name} input, got {{ {found} }}"
        );
    }
    Ok(())
}
