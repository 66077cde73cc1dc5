//! The canonicalization patterns of the masked memory ops.

use passlab_ir::{Attr, Dense, OpId, Rewriter, Value, ValueIds, require};

use super::verify::has_dense_rows;
use super::{Load, MaskedAccess, MaskedLoad, MaskedStore, Store, is_read};
use crate::vector::Step;
use crate::vector::mask::{masking, uniform_mask};
use crate::vector::shape::{is_scalable, rank};

/// An access whose mask sets no lane does nothing.
pub(super) fn skip_empty_access(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let access = MaskedAccess::of(rewriter.op(op));
    require!(uniform_mask(access.mask) == Some(false), "the mask is not all off");
    let unchanged = if is_read(rewriter.op(op)) { access.value } else { access.base };
    let results: ValueIds = rewriter
        .op(op)
        .results()
        .map(|result| (result.ty() == unchanged.ty()).then(|| unchanged.id()))
        .collect::<Option<_>>()?;
    rewriter.replace_op(op, &results);
    Some(())
}

/// An access whose mask sets every lane needs none.
pub(super) fn drop_uniform_mask(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let MaskedAccess { base, start, mask, value, .. } = MaskedAccess::of(rewriter.op(op));
    if !uniform_mask(mask)? {
        return skip_empty_access(rewriter, op);
    }
    require!(
        has_dense_rows(base.ty(), value.ty()) && start.len() >= rank(value.ty()),
        "the rows in memory are not dense"
    );
    let base = base.id();
    let start = start.ids();
    let ty = value.ty();
    let value = value.id();
    if is_read(rewriter.op(op)) {
        Load::builder(rewriter).base(base).indices(&start).result(ty).replace(op);
    } else {
        Store::builder(rewriter).value(value).base(base).indices(&start).replace(op);
    }
    Some(())
}

fn counts_from_zero(lanes: Value<'_>) -> bool {
    let is_sequence =
        |dense: Dense| (0..dense.count()).all(|lane| dense.int(lane as usize).to_i64() == Some(lane as i64));
    let is_step =
        lanes.defined_by::<Step>().is_some() || lanes.constant().and_then(Attr::as_dense).is_some_and(is_sequence);
    is_step && rank(lanes.ty()) == 1 && !is_scalable(lanes.ty())
}

/// A gather or a scatter at the distances 0, 1, 2, … is a masked load or store.
pub(super) fn to_consecutive(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let old = Some(rewriter.op(op)).filter(|&old| masking(old).is_none())?;
    let MaskedAccess { base, start, distances, mask, value } = MaskedAccess::of(old);
    require!(
        base.ty().is_memref() && counts_from_zero(distances?) && (is_read(old) || old.results().is_empty()),
        "the distances are not 0, 1, 2 and so on in a memref"
    );
    let def = if is_read(old) { &MaskedLoad } else { &MaskedStore };
    let types = old.results().types();
    let operands: ValueIds = [base].into_iter().chain(start).chain([mask, value]).map(Value::id).collect();
    rewriter.build(def).operands(&operands).results(&types).replace(op);
    Some(())
}
