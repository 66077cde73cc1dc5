//! `bufferization.dealloc`.

use std::collections::hash_map::Entry;

use passlab_ir::{
    ANY_MEMREF, Attr, Body, Effect, EffectKind, I1, OPERAND_SEGMENT_SIZES, Op, OpId, OpState, Pattern, Rewriter, Type,
    Types, ValueId, ValueIds, Verified, ensure, ops,
};
use rustc_hash::FxHashMap;

use super::DIALECT;
use passlab_core::arith;
use passlab_core::memref;

ops! {
    pub(super) OPS;

    /// Frees each buffer whose condition holds unless it is retained, and tells which retained ones it so spared.
    Dealloc "bufferization.dealloc" {
        operands: [memrefs: ANY_MEMREF[*], conditions: I1[*], retained: ANY_MEMREF[*]],
        results: [spared: I1[*]],
        traits: [OPERAND_SEGMENTS],
        infer: one_for_each_retained,
        format: "(` ` `` `(` $memrefs^ `:` type($memrefs) `)` `if` ` ` `(` $conditions `)`)? \
                 (`retain` ` ` `(` $retained^ `:` type($retained) `)`)? attr-dict",
        verify: verify,
        patterns: [
            Pattern::new("DeallocRemoveDuplicateDeallocMemrefs", free_once),
            Pattern::new("DeallocRemoveDuplicateRetainedMemrefs", retain_once),
            Pattern::new("EraseEmptyDealloc", frees_nothing),
            Pattern::new("EraseAlwaysFalseDealloc", never_freed),
            Pattern::new("SkipExtractMetadataOfAlloc", allocation_for_base),
            Pattern::new("RemoveAllocDeallocPairWhenNoOtherUsers", only_freed),
        ],
    }
}

fn one_for_each_retained(_: &Body, state: &OpState) -> Option<Types> {
    let retained = *state.get(OPERAND_SEGMENT_SIZES)?.as_int_array(Type::I32)?.get(2)?;
    Some(std::iter::repeat_n(Type::I1, state.operands.len().min(retained.try_into().ok()?)).collect())
}

fn verify(op: Dealloc<'_>) -> Verified {
    ensure!(
        op,
        op.memrefs().len() == op.conditions().len(),
        "must have the same number of conditions as memrefs to deallocate"
    );
    ensure!(
        op,
        op.retained().len() == op.spared().len(),
        "must have the same number of updated conditions (results) as retained operands"
    );
    Ok(())
}

/// Each buffer that the op may free, with its condition.
fn candidates(rewriter: &Rewriter<'_>, op: OpId) -> Vec<(ValueId, ValueId)> {
    let op = rewriter.view::<Dealloc>(op);
    op.memrefs().ids().into_iter().zip(op.conditions().ids()).collect()
}

/// `None` if they are the ones that the op has.
fn set_candidates(rewriter: &mut Rewriter<'_>, op: OpId, new: Vec<(ValueId, ValueId)>) -> Option<()> {
    let (buffers, conditions): (Vec<_>, Vec<_>) = (new != candidates(rewriter, op)).then(|| new.into_iter().unzip())?;
    rewriter.set_group(op, Dealloc::key().memrefs(), &buffers);
    rewriter.set_group(op, Dealloc::key().conditions(), &conditions);
    Some(())
}

/// A buffer that is listed twice is freed if either condition holds.
fn free_once(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let mut merged = Vec::<(ValueId, ValueId)>::new();
    let mut places = FxHashMap::<_, usize>::default();
    for (buffer, condition) in candidates(rewriter, op) {
        match places.entry(buffer) {
            Entry::Vacant(place) => {
                place.insert(merged.len());
                merged.push((buffer, condition));
            }
            Entry::Occupied(place) if merged[*place.get()].1 == condition => {}
            Entry::Occupied(place) => {
                let earlier = &mut merged[*place.get()].1;
                *earlier = arith::binary(rewriter, &arith::OrI, *earlier, condition);
            }
        }
    }
    set_candidates(rewriter, op, merged)
}

fn retain_once(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.view::<Dealloc>(id);
    let all = op.retained().ids();
    let mut distinct = Vec::new();
    let mut places = FxHashMap::default();
    for &buffer in &all {
        places.entry(buffer).or_insert_with(|| {
            distinct.push(buffer);
            distinct.len() - 1
        });
    }
    let (buffers, conditions) = (distinct.len() < all.len()).then(|| (op.memrefs().ids(), op.conditions().ids()))?;
    let new = Dealloc::builder(rewriter)
        .memrefs(&buffers)
        .conditions(&conditions)
        .retained(&distinct)
        .spared(&vec![Type::I1; distinct.len()])
        .create();
    let results: ValueIds = all.iter().map(|buffer| rewriter.op(new).result(places[buffer]).id()).collect();
    rewriter.replace_op(id, &results);
    Some(())
}

fn frees_nothing(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let results = candidates(rewriter, op).is_empty().then(|| rewriter.op(op).results().len())?;
    let never = arith::bool_constant(rewriter, false);
    rewriter.replace_op(op, &vec![never; results]);
    Some(())
}

fn never_freed(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let mut kept = candidates(rewriter, op);
    kept.retain(|&(_, condition)| rewriter.value(condition).constant() != Some(Attr::bool(false)));
    set_candidates(rewriter, op, kept)
}

/// An allocation is its own base.
fn allocation_for_base(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let allocation = |base| {
        let whole = rewriter.value(base).defined_by::<memref::ExtractStridedMetadata>()?.source();
        let allocated = Effect { kind: EffectKind::Allocate, on: Some(whole) };
        whole.defining_op()?.effects()?.contains(&allocated).then(|| whole.id())
    };
    let new = candidates(rewriter, op).into_iter().map(|(buffer, when)| (allocation(buffer).unwrap_or(buffer), when));
    let new = new.collect();
    set_candidates(rewriter, op, new)
}

/// A buffer that nothing else uses need not be allocated.
fn only_freed(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let mut kept = candidates(rewriter, op);
    let mut needless = Vec::new();
    kept.retain(|&(buffer, _)| {
        let buffer = rewriter.value(buffer);
        let only_allocates = |maker: &Op<'_>| {
            maker
                .effects()
                .is_some_and(|effects| effects[..] == [Effect { kind: EffectKind::Allocate, on: Some(buffer) }])
        };
        let maker = buffer.defining_op().filter(|maker| buffer.has_one_use() && maker.results().len() == 1);
        maker.filter(only_allocates).inspect(|maker| needless.push(maker.id())).is_none()
    });
    set_candidates(rewriter, op, kept)?;
    needless.into_iter().for_each(|allocation| rewriter.erase_op(allocation));
    Some(())
}
