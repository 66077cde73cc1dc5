//! The rules on the sizes, permutations and names that these ops take.

use passlab_ir::{Attr, Block, DYNAMIC, I64Array, Op, PropertyKind, Traits, Verified, ensure};

use super::{
    Fuse, Interchange, MATERIALIZE, PackGreedily, PackTranspose, Pad, Replace, Split, TileUsingFor, TileUsingForall,
    ToAllocation, Vectorize,
};

pub fn interchange(op: Interchange<'_>) -> Verified {
    permutation(op.op, "iterator_interchange")
}

pub fn hoisting(op: Op<'_>) -> Verified {
    permutation(op, "transpose")
}

fn permutation(op: Op<'_>, name: &str) -> Verified {
    let order = op.attr(name).and_then(I64Array::read).unwrap_or_default();
    let listed: Vec<_> = order.iter().map(i64::to_string).collect();
    ensure!(op, is_permutation(order), "expects {name} to be a permutation, found {}", listed.join(", "));
    Ok(())
}

pub fn allocation(op: ToAllocation<'_>) -> Verified {
    let is_a_copy = matches!(op.memcpy_op().as_str(), MATERIALIZE | "memref.copy" | "linalg.copy");
    ensure!(op, is_a_copy, "unsupported memcpy op");
    ensure!(op, matches!(op.alloc_op().as_str(), "memref.alloc" | "memref.alloca"), "unsupported alloc op");
    Ok(())
}

pub fn same_results(op: Op<'_>) -> Verified {
    ensure!(op, op.results().all(|size| size.ty() == op.result(0).ty()), "expects all results type to be the same");
    Ok(())
}

pub fn fusion(op: Fuse<'_>) -> Verified {
    let sizes = op.static_tile_sizes();
    let order = op.static_tile_interchange();
    let rank = sizes.len() as i64;
    ensure!(
        op,
        order.len() <= sizes.len(),
        "interchange length exceeds iteration space dimensions ({rank}), found {}",
        I64Array::write(order)
    );
    for (index, &at) in order.iter().enumerate().filter(|(_, at)| **at != DYNAMIC) {
        ensure!(op, (0..rank).contains(&at), "expects interchange values to be in range [0, {rank}), found: {at}");
        ensure!(op, !order[..index].contains(&at), "found duplicate interchange value: {at}");
    }
    let wanted = if op.use_forall().is_some() { 1 } else { tiled_loops(sizes) };
    ensure!(op, op.loops().len() == wanted, "expects {wanted} loop results");
    Ok(())
}

pub fn padding(op: Pad<'_>) -> Verified {
    for (name, range, what) in
        [("nofold_flags", 0..=1, "booleans (0/1)"), ("padding_dimensions", 0..=i64::MAX, "positive integers")]
    {
        if let Some(list) = op.attr(name) {
            ensure!(
                op,
                integers(list).iter().all(|n| range.contains(n)),
                "expects {name} to contain {what}, found {list}"
            );
        }
    }
    let multiples = op.static_pad_to_multiple_of().len();
    let agree = multiples == 0 || multiples == op.padding_dimensions().len();
    ensure!(op, agree, "expects as many multiples as padding_dimensions");
    for &order in op.transpose_paddings() {
        ensure!(op, is_permutation(&integers(order)), "expects transpose_paddings to be a permutation, found {order}");
    }
    ensure!(op, matches!(op.copy_back_op().as_str(), MATERIALIZE | "linalg.copy" | "none"), "invalid copy_back_op");
    Ok(())
}

pub fn greedy_packing(op: PackGreedily<'_>) -> Verified {
    ensure!(op, is_permutation(op.order()), r#""matmul_inner_dims_order" is not a valid permutation"#);
    let is_clear = op.static_sizes().iter().zip(op.multiples()).all(|(&size, &multiple)| size == 0 || multiple == 0);
    ensure!(
        op,
        is_clear,
        "at most one of the packed_size and the padded_sizes_next_multiple_of can be nonzero for the matmul strategy"
    );
    Ok(())
}

pub fn forall_sizes(op: TileUsingForall<'_>) -> Verified {
    let threads = [!op.static_num_threads().is_empty(), op.packed_threads().is_some()];
    let sizes = [!op.static_tile_sizes().is_empty(), op.packed_sizes().is_some()];
    for (name, given) in [("num_threads", threads), ("tile_sizes", sizes)] {
        ensure!(op, given != [true; 2], "{name} and packed_{name} are mutually exclusive");
    }
    let has_one = threads.contains(&true) || sizes.contains(&true);
    ensure!(op, has_one, "either (packed_)num_threads or (packed_)tile_sizes must be specified");
    Ok(())
}

pub fn vector_sizes(op: Vectorize<'_>) -> Verified {
    scalability(op.op, "vector sizes", op.static_vector_sizes(), op.scalable_sizes())
}

fn scalability(op: Op<'_>, name: &str, sizes: &[i64], flags: &[i64]) -> Verified {
    let sizes = sizes.len();
    let flags = flags.len();
    ensure!(op, sizes == flags, "expected same number of {name} ({sizes}) and scalable sizes ({flags})");
    Ok(())
}

pub fn transposes(op: PackTranspose<'_>) -> Verified {
    ensure!(op, is_permutation(op.inner_perm()), r#""inner_perm" is not a valid permutation"#);
    ensure!(op, is_permutation(op.outer_perm()), r#""outer_perm" is not a valid permutation"#);
    let has_one = !op.inner_perm().is_empty() || !op.outer_perm().is_empty();
    ensure!(op, has_one, r#" at least one of "inner_perm" or "outer_perm" must be specified"#);
    Ok(())
}

pub fn replacement(op: Replace<'_>) -> Verified {
    let replacement = op.replacement().entry().and_then(Block::only_op);
    let replacement = replacement.ok_or_else(|| op.error("expected one operation in block"))?;
    ensure!(replacement, replacement.operands().is_empty(), "expected replacement without operands");
    let stands_alone = replacement.regions().len() == 0 || replacement.has(Traits::ISOLATED_FROM_ABOVE);
    ensure!(replacement, stands_alone, "expect op that is isolated from above");
    Ok(())
}

pub fn loop_count(op: TileUsingFor<'_>) -> Verified {
    scalability(op.op, "sizes", op.static_sizes(), op.scalable_sizes())?;
    let wanted = tiled_loops(op.static_sizes());
    let found = op.loops().len();
    ensure!(
        op,
        wanted == found,
        "expected number of loops to tile ({wanted}) to match number of `loops` results ({found})"
    );
    Ok(())
}

pub fn split(op: Split<'_>) -> Verified {
    let has_one = (op.static_chunk_sizes() == DYNAMIC) == op.dynamic_chunk_sizes().is_some();
    ensure!(op, has_one, "expects either a dynamic or a static split point to be provided");
    Ok(())
}

fn tiled_loops(sizes: &[i64]) -> usize {
    sizes.iter().filter(|&&size| size != 0).count()
}

fn integers(list: Attr) -> Vec<i64> {
    list.as_array().unwrap_or_default().iter().filter_map(|element| element.as_i64()).collect()
}

fn is_permutation(order: &[i64]) -> bool {
    let mut is_free = vec![true; order.len()];
    order.iter().all(|&at| usize::try_from(at).ok().and_then(|at| is_free.get_mut(at)).is_some_and(std::mem::take))
}
