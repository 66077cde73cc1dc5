//! The verifiers of the transfers.

use passlab_ir::{Attr, Value, Verified, ensure};

use super::{Transfer, TransferRead, TransferWrite, mask_type};
use crate::vector::shape::{rank, row_bits};

pub(super) fn read(read: TransferRead<'_>) -> Verified {
    let transfer = Transfer::of(read.op);
    check_shapes(&transfer)?;
    let element = read.base().ty().element_or_self();
    let padding = read.padding().ty();
    if element.is_vector() {
        ensure!(read, padding == element, "requires source element type and padding type to match.");
    }
    ensure!(read, element.is_vector() || !padding.is_shaped(), "requires valid padding vector elemental type");
    ensure!(read, padding == element, "requires formal padding and source of the same elemental type");
    check_map(&transfer)
}

pub(super) fn write(write: TransferWrite<'_>) -> Verified {
    let transfer = Transfer::of(write.op);
    let repeats = transfer.map.results.iter().any(|result| result.as_constant() == Some(0));
    ensure!(write, !repeats, "should not have broadcast dimensions");
    check_shapes(&transfer)?;
    check_map(&transfer)
}

fn check_shapes(transfer: &Transfer<'_>) -> Verified {
    let op = transfer.op;
    let map = transfer.map;
    let vector = transfer.vector.ty();
    let base = transfer.base.ty();
    let Some(base_rank) = base.rank().filter(|_| !base.is_vector()) else {
        return Err(op.error("requires source to be a memref or ranked tensor type"));
    };
    ensure!(op, transfer.indices.len() == base_rank, "requires {base_rank} indices");
    ensure!(op, op.attr("masked").is_none(), "masked attribute has been removed. Use in_bounds instead.");
    let element = base.element_or_self();
    let unit = if element.is_vector() { "minor 1-D vector of the source" } else { "source element type" };
    ensure!(
        op,
        row_bits(vector).checked_rem(row_bits(element)).unwrap_or(0) == 0,
        "requires the bitwidth of the minor 1-D vector to be an integral multiple of the bitwidth of the {unit}"
    );
    ensure!(op, rank(element) <= rank(vector), "requires source vector element and vector result ranks to match.");
    let has_result_for_each = map.results.len() == rank(vector) - rank(element);
    ensure!(op, has_result_for_each, "requires a permutation_map with result dims of the same rank as the vector type");
    ensure!(op, !element.is_vector() || transfer.mask.is_none(), "does not support masks with vector element type");
    ensure!(op, map.symbols == 0, "requires permutation_map without symbols");
    ensure!(
        op,
        map.dims as usize == base_rank,
        "requires a permutation_map with input dims of the same rank as the source type"
    );
    if let Some((found, wanted)) = transfer.mask.map(Value::ty).zip(mask_type(vector, map)) {
        ensure!(op, found == wanted, "inferred mask type ('{wanted}') and mask operand type ('{found}') don't match");
    }
    ensure!(
        op,
        transfer.in_bounds.len() == map.results.len(),
        "expects the in_bounds attr of same rank as permutation_map results: {} vs inBounds of size: {}",
        Attr::affine_map(map),
        transfer.in_bounds.len()
    );
    Ok(())
}

fn check_map(&Transfer { op, map, .. }: &Transfer<'_>) -> Verified {
    let mut is_used = vec![false; map.dims as usize];
    for result in map.results.iter().filter(|result| result.as_constant() != Some(0)) {
        let Some(dim) = result.as_dim() else {
            let rule = "at most one dim or the zero constant can appear in each result";
            return Err(op.error(format_args!("requires a projected permutation_map ({rule})")));
        };
        let is_repeated = std::mem::replace(&mut is_used[dim as usize], true);
        ensure!(
            op,
            !is_repeated,
            "requires a permutation_map that is a permutation (found one dim used more than once)"
        );
    }
    Ok(())
}
