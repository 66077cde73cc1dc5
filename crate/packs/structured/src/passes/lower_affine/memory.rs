//! Affine accesses as those of `memref` and `vector`.

use crate::vector;
use passlab_core::memref;
use passlab_ir::{NamedAttr, OpId, Rewriter, ValueIds};
use passlab_loops::affine::{Access, DmaStart, Prefetch, ValueMap, dma_operands};

use super::Lowered;
use super::arithmetic::{check_divisors, expand_all};

/// The op's operands, with the values of its subscripts in place of its map's operands.
fn expanded_operands(rewriter: &mut Rewriter<'_>, op: OpId) -> Lowered {
    let subscripts = ValueMap::of(rewriter.op(op));
    let mut operands = rewriter.op(op).operands().ids();
    check_divisors([&subscripts])?;
    operands.truncate(operands.len() - subscripts.operands.len());
    operands.extend(expand_all(rewriter, &subscripts));
    Ok(operands)
}

pub fn lower_access(rewriter: &mut Rewriter<'_>, op: OpId) -> Lowered {
    let access = Access::of(rewriter.op(op)).expect("the op is an access");
    let def = match (access.is_vector, access.is_store) {
        (false, false) => &memref::Load,
        (false, true) => &memref::Store,
        (true, false) => &vector::Load,
        (true, true) => &vector::Store,
    };
    let types = access.op.results().types();
    let operands = expanded_operands(rewriter, op)?;
    let new = rewriter.build(def).operands(&operands).results(&types).finish();
    Ok(rewriter.op(new).results().ids())
}

pub fn lower_prefetch(rewriter: &mut Rewriter<'_>, op: OpId) -> Lowered {
    let hints = rewriter.view::<Prefetch>(op).properties().filter(|(name, _)| *name != "map");
    let hints: Vec<_> = hints.map(|(name, value)| NamedAttr::new(name, value)).collect();
    let operands = expanded_operands(rewriter, op)?;
    memref::Prefetch::builder(rewriter).memref(operands[0]).indices(&operands[1..]).with_attributes(&hints).create();
    Ok(ValueIds::new())
}

pub fn lower_dma(rewriter: &mut Rewriter<'_>, op: OpId) -> Lowered {
    let (places, counts) = dma_operands(rewriter.op(op)).expect("a verified op has its places");
    let places: Vec<_> = places.iter().map(|place| (place.memref.id(), place.subscripts())).collect();
    let counts = counts.ids();
    let is_start = rewriter.op(op).is(&DmaStart);
    check_divisors(places.iter().map(|place| &place.1))?;
    let mut operands = ValueIds::new();
    for (index, (memref, subscripts)) in places.iter().enumerate() {
        // In `memref.dma_start` the number of elements comes ahead of the tag.
        operands.extend((index == 2).then_some(counts[0]));
        operands.push(*memref);
        operands.extend(expand_all(rewriter, subscripts));
    }
    operands.extend_from_slice(&counts[is_start.into()..]);
    rewriter.build(if is_start { &memref::DmaStart } else { &memref::DmaWait }).operands(&operands).finish();
    Ok(ValueIds::new())
}
