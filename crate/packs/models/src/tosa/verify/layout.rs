//! The verifiers of the ops that move elements.

use passlab_core::indexing::checked_product;
use passlab_ir::{DYNAMIC, Op, Value, Verified, ensure};

use super::{is_as_inferred, same_elements};
use crate::tosa::infer::{self, if_known};
use crate::tosa::values::{agree, constant_shape, dim, element, first_known};
use crate::tosa::{Concat, Gather, Pad, Reshape, Resize, Reverse, Scatter, Slice, Tile, Transpose, shape_rank};

fn rank(value: Value<'_>) -> Option<usize> {
    value.ty().rank().or_else(|| shape_rank(value.ty()))
}

/// The ranks of two tensors or shapes, if both are known and they differ.
fn other_ranks(first: Value<'_>, second: Value<'_>) -> Option<(usize, usize)> {
    rank(first).zip(rank(second)).filter(|(first, second)| first != second)
}

fn keeps_elements(op: Op<'_>) -> Verified {
    same_elements(op, op.operand(0), op.result(0))
}

pub fn concat(op: Concat<'_>) -> Verified {
    ensure!(op, !op.inputs().is_empty(), "expect at least one input");
    op.inputs().try_for_each(|input| same_elements(op.op, input, op.output()))?;
    let axis = op.axis();
    let Some(first) = op.inputs().find_map(|input| input.ty().shape()) else { return Ok(()) };
    let rank = first.len();
    ensure!(
        op,
        (0..rank as i64).contains(&axis),
        "expect axis to be within range 0 < axis < rank(input1[firstRankedTensorIdx]), got {axis}"
    );
    for (number, shape) in op.inputs().enumerate().filter_map(|(number, input)| Some((number, input.ty().shape()?))) {
        ensure!(
            op,
            shape.len() == rank,
            "expect all operands to have the same rank, but got {rank} vs {} on operands 0 and {number}",
            shape.len()
        );
        for (at, (&own, &wanted)) in (0..).zip(shape.iter().zip(first)) {
            ensure!(
                op,
                at == axis || agree(own, wanted),
                "expect all operand shapes to have the same sizes on non-axis dimensions, but got {own} vs {wanted} \
                 at index {at} on operands 0 and {number}"
            );
        }
    }
    let found = op.output().ty().rank().unwrap_or(rank);
    ensure!(op, found == rank, "expect output rank to match inputs rank, got {found} vs {rank}");
    let shape = infer::concat(op.op);
    let sum = shape.as_ref().map_or(DYNAMIC, |shape| shape[axis as usize]);
    let found = dim(op.output(), axis as usize);
    ensure!(
        op,
        agree(sum, found),
        "requires sum of axis dimensions of input1 equal to output axis dimension, got {sum} and {found}"
    );
    is_as_inferred(op.op, shape, element(op.operand(0)))
}

pub fn pad(op: Pad<'_>) -> Verified {
    keeps_elements(op.op)?;
    same_elements(op.op, op.pad_const(), op.output())?;
    let (Some(from), Some(to)) = (rank(op.input()), rank(op.output())) else { return Ok(()) };
    ensure!(op, from == to, "expect same input and output tensor rank, but got inputRank: {from}, outputRank: {to}");
    let Some(padding) = constant_shape(op.padding()) else { return Ok(()) };
    ensure!(
        op,
        padding.len() == 2 * from,
        "padding tensor must have {from} * 2 = {} elements, but got {}",
        2 * from,
        padding.len()
    );
    for ((at, &[low, high]), wanted) in
        padding.as_chunks().0.iter().enumerate().zip(infer::pad(op.op).unwrap_or_default())
    {
        ensure!(
            op,
            low.min(high) >= -1,
            "invalid padding values at dimension {at}: values must be non-negative or -1 for dynamic padding, got [{low}, {high}]"
        );
        let found = dim(op.output(), at);
        let size = dim(op.input(), at);
        ensure!(
            op,
            agree(wanted, found),
            "mismatch in output shape at dimension {at}: expected {size} + {low} + {high} = {wanted}, but got {found}"
        );
    }
    Ok(())
}

pub fn reverse(op: Reverse<'_>) -> Verified {
    keeps_elements(op.op)?;
    let axis = op.axis();
    ensure!(op, axis >= 0, "expected non-negative reverse axis");
    for (name, rank) in [("input", rank(op.input())), ("output", rank(op.output()))] {
        let Some(rank) = rank else { continue };
        ensure!(op, axis < rank as i64, "expect {name} tensor rank ({rank}) to be larger than reverse axis ({axis})");
    }
    ensure!(
        op,
        other_ranks(op.input(), op.output()).is_none(),
        "expect output tensor rank to be equal to input tensor rank"
    );
    Ok(())
}

pub fn slice(op: Slice<'_>) -> Verified {
    keeps_elements(op.op)?;
    if let Some((from, to)) = other_ranks(op.input(), op.output()) {
        return Err(op.error(format_args!("expect input1 and output to have the same ranks, got {from} and {to}")));
    }
    for (name, list) in [("start", op.start()), ("size", op.size())] {
        ensure!(op, other_ranks(op.input(), list).is_none(), "length of {name} is not equal to rank of input shape");
    }
    Ok(())
}

pub fn tile(op: Tile<'_>) -> Verified {
    keeps_elements(op.op)?;
    if let Some((wanted, found)) = other_ranks(op.input(), op.multiples()) {
        return Err(op.error(format_args!("expect 'multiples' to have rank {wanted} but got {found}.")));
    }
    ensure!(op, other_ranks(op.input(), op.output()).is_none(), "expect same input and output tensor rank.");
    if let Some((wanted, found)) = other_ranks(op.output(), op.multiples()) {
        return Err(op.error(format_args!("expect 'multiples' array to have length {wanted} but got {found}.")));
    }
    let multiples = constant_shape(op.multiples()).unwrap_or_default();
    ensure!(
        op,
        multiples.iter().all(|&count| count > 0 || count == -1),
        "expect element of 'multiples' to be positive integer or -1."
    );
    Ok(())
}

pub fn transpose(op: Transpose<'_>) -> Verified {
    let perms = op.perms();
    for (name, rank) in [("input", rank(op.input())), ("output", rank(op.output()))] {
        let rank = rank.unwrap_or(perms.len());
        ensure!(
            op,
            rank == perms.len(),
            "expected perms attribute to have size {rank} ({name} rank) but got size {}",
            perms.len()
        );
    }
    let mut sorted = perms.to_vec();
    sorted.sort_unstable();
    ensure!(op, sorted.into_iter().eq(0..perms.len() as i64), "expected valid permutation indices");
    if let Some((from, to)) = op.input().ty().element_count().zip(op.output().ty().element_count()) {
        ensure!(op, from == to, "expected input1 and output to have same numbers of elements, got {from} and {to}");
    }
    for (at, &from) in perms.iter().enumerate() {
        let size = dim(op.input(), from as usize);
        ensure!(
            op,
            agree(size, dim(op.output(), at)),
            "expected output tensor dim {at} to match input dim {from} with value of {size}"
        );
    }
    Ok(())
}

pub fn reshape(op: Reshape<'_>) -> Verified {
    keeps_elements(op.op)?;
    if let Some(sizes) = constant_shape(op.shape()) {
        ensure!(
            op,
            sizes.iter().filter(|&&size| size == -1).count() <= 1,
            "expected at most one target dimension to be -1"
        );
        if let Some(found) = op.output().ty().shape() {
            verify_new_shape(op, &sizes, found)?;
        }
    }
    is_as_inferred(op.op, infer::reshape(op.op), element(op.input()))
}

fn verify_new_shape(op: Reshape<'_>, sizes: &[i64], found: &[i64]) -> Verified {
    ensure!(op, sizes.len() == found.len(), "new shape does not match result rank");
    for (&size, &found) in sizes.iter().zip(found) {
        ensure!(op, size == -1 || agree(size, found), "new shape is inconsistent with result shape");
        ensure!(op, size >= -1, "new shape has invalid tensor dimension size {size}");
    }
    let Some(count) = op.input().ty().element_count() else { return Ok(()) };
    let new = op.output().ty().element_count().unwrap_or(count);
    ensure!(op, new == count, "cannot reshape {count} elements into {new}");
    let known: Vec<_> = sizes.iter().copied().filter(|&size| size > 0).collect();
    let least = checked_product(&known).map_or(u64::MAX, |least| least as u64);
    ensure!(
        op,
        least == count || (known.len() < sizes.len() && least < count),
        "cannot reshape {count} elements into {least}"
    );
    Ok(())
}

/// Checks a dimension against a size, and gives what is known of that size after it.
fn has_size(op: Op<'_>, name: &str, tensor: Value<'_>, at: usize, wanted: i64) -> Result<i64, passlab_ir::Diagnostic> {
    let found = dim(tensor, at);
    ensure!(op, agree(found, wanted), "requires {name} dimension {at} to have size {wanted}, got {found}");
    Ok(first_known([wanted, found]))
}

pub fn gather(gather: Gather<'_>) -> Verified {
    let op = gather.op;
    keeps_elements(op)?;
    let batch = has_size(op, "indices", gather.indices(), 0, dim(gather.values(), 0))?;
    for (at, size) in [batch, dim(gather.indices(), 1), dim(gather.values(), 2)].into_iter().enumerate() {
        has_size(op, "output", gather.output(), at, size)?;
    }
    Ok(())
}

pub fn scatter(scatter: Scatter<'_>) -> Verified {
    let op = scatter.op;
    keeps_elements(op)?;
    same_elements(op, scatter.input(), scatter.output())?;
    let batch = has_size(op, "indices", scatter.indices(), 0, dim(scatter.values(), 0))?;
    let batch = has_size(op, "input", scatter.input(), 0, batch)?;
    let written = has_size(op, "input", scatter.input(), 1, dim(scatter.indices(), 1))?;
    let channels = has_size(op, "input", scatter.input(), 2, dim(scatter.values(), 2))?;
    has_size(op, "values_out", scatter.output(), 0, batch)?;
    let rows = has_size(op, "values_out", scatter.output(), 1, dim(scatter.values(), 1))?;
    has_size(op, "values_out", scatter.output(), 2, channels)?;
    ensure!(op, rows == DYNAMIC || written <= rows, "requires dimensions K >= W, got K={rows} and W={written}");
    Ok(())
}

pub fn resize(op: Resize<'_>) -> Verified {
    let Some(factors) = op.factors() else { return Ok(()) };
    let scale = [factors[0][0], factors[0][1], factors[1][0], factors[1][1]];
    ensure!(op, scale.iter().all(|&part| part > 0), "expect all scale values to be > 0, got {}", super::listed(&scale));
    for (at, ([up, down, offset, border], (name, axis))) in
        (1..).zip(factors.into_iter().zip([("height", 'y'), ("width", 'x')]))
    {
        let size = dim(op.input(), at);
        let span = if_known([size, up, offset, border], |[size, up, offset, border]| (size - 1) * up - offset + border);
        // A single pixel may be spread to any size.
        if span == DYNAMIC || size == 1 {
            continue;
        }
        ensure!(
            op,
            span % down == 0,
            "expected (input_{name} - 1) * scale_{axis}_n - offset_{axis} + border_{axis} to be wholly divisible by \
             scale_{axis}_d, got (({size} - 1) * {up} - {offset} + {border}) / {down}"
        );
        let wanted = span / down + 1;
        let found = dim(op.output(), at);
        ensure!(
            op,
            agree(wanted, found),
            "calculated output {name} did not match expected: calculated={wanted}, expected={found}"
        );
    }
    Ok(())
}
