//! The checks that every structured op must pass.

use passlab_ir::{AffineMap, DYNAMIC, Op, Value, Verified, ensure};

use super::{Structured, scalar_of, shape_of};

pub fn verify(op: Structured<'_>) -> Verified {
    verify_destinations(*op, op.operand_group_range(1))?;
    let is_pure = op.is_on_tensors() || op.is_on_buffers() || op.operands().is_empty();
    ensure!(op, is_pure, "expected to have pure tensor or buffer semantics");
    let maps = op.maps();
    verify_maps(op, &maps)?;
    verify_sizes(op, &maps)?;
    verify_arguments(op)
}

/// Checks that each tensor among the inits has a result of its type.
pub fn verify_destinations(op: Op<'_>, inits: std::ops::Range<usize>) -> Verified {
    let inits = || inits.clone().map(|index| (index, op.operand(index).ty()));
    for (index, ty) in inits() {
        ensure!(op, ty.is_tensor() || ty.is_memref(), "expected that operand #{index} is a tensor or a memref");
    }
    let tensors = || inits().filter(|(_, ty)| ty.is_tensor());
    let results = op.results().len();
    let outputs = tensors().count();
    ensure!(
        op,
        results == outputs,
        "expected the number of tensor results ({results}) to be equal to the number of output tensors ({outputs})"
    );
    for ((index, ty), result) in tensors().zip(op.results().map(Value::ty)) {
        ensure!(
            op,
            ty == result,
            "expected type of operand #{index} ('{ty}') to match type of corresponding result ('{result}')"
        );
    }
    Ok(())
}

fn verify_maps(op: Structured<'_>, maps: &[AffineMap]) -> Verified {
    let count = maps.len();
    let operands = op.operands().len();
    ensure!(
        op,
        count == operands,
        "expected the number of indexing_map ({count}) to be equal to the number of input/output operands ({operands})"
    );
    for (index, (map, operand)) in maps.iter().zip(op.operands()).enumerate() {
        ensure!(op, map.symbols == 0, "unexpected symbols in indexing_map #{index}");
        let rank = shape_of(operand.ty()).len();
        let results = map.results.len();
        ensure!(
            op,
            rank == results,
            "expected operand #{index} rank ({rank}) to match the result rank of indexing_map ({results})"
        );
    }
    let dims = maps.iter().map(|map| map.dims).max().unwrap_or(0);
    let all = AffineMap::new(dims, 0, maps.iter().flat_map(|map| map.results.clone()).collect());
    ensure!(op, all.inverse_permutation().is_some(), "invalid indexing maps are non-invertible: ({all})");
    let loops = op.iterators().len();
    match maps.iter().position(|map| map.dims as usize != loops) {
        Some(index) => Err(op
            .error(format_args!("expected indexing_map #{index} to have {loops} dim(s) to match the number of loops"))),
        None => Ok(()),
    }
}

/// Where all loops are static, the subscripts of the first and the last iteration must fit each operand.
fn verify_sizes(op: Structured<'_>, maps: &[AffineMap]) -> Verified {
    let ranges = op.static_ranges();
    if ranges.contains(&DYNAMIC) {
        return Ok(());
    }
    let corners = [vec![0; ranges.len()], ranges.iter().map(|size| size - 1).collect()];
    for (index, (map, operand)) in maps.iter().zip(op.operands()).enumerate() {
        let [Some(first), Some(last)] = corners.each_ref().map(|corner| map.evaluate(corner)) else { continue };
        for (dim, &size) in shape_of(operand.ty()).iter().enumerate().filter(|(_, size)| **size > 0) {
            let least = first[dim].min(last[dim]);
            let needed = first[dim].max(last[dim]).saturating_add(1);
            ensure!(op, least >= 0, "unexpected result less than 0 at expression #{dim} in {map}");
            let (fits, relation) = match map.results[dim].as_dim() {
                Some(_) => (needed == size, ""),
                None => (needed <= size, "greater than or equal to "),
            };
            ensure!(
                op,
                fits,
                "inferred input/output operand #{index} has shape's dimension #{dim} to be {relation}{needed}, but \
                 found {size}"
            );
        }
    }
    Ok(())
}

fn verify_arguments(op: Structured<'_>) -> Verified {
    let block = op.region(0).only_block().ok_or_else(|| op.error("expects to have 1 region with 1 block"))?;
    ensure!(
        op,
        block.arguments().len() == op.operands().len(),
        "expected as many non-induction variable region arguments as the number of input/output operands"
    );
    for (argument, operand) in block.arguments().zip(op.operands()) {
        let index = argument.index();
        let found = argument.ty();
        let wanted = scalar_of(operand.ty());
        ensure!(
            op,
            found == wanted,
            "expected type of bb argument #{index} ('{found}') to match element or self type of the corresponding \
             operand ('{wanted}')"
        );
    }
    Ok(())
}
