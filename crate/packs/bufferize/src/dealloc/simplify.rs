//! Deciding ahead of time which buffers of a `bufferization.dealloc` are the same.

use passlab_core::arith::{self, OrI};
use passlab_ir::{Attr, Body, BodyId, OpId, PatternWith, Position, Rewriter, Value, ValueId, ValueIds, require};
use passlab_rewrite::{GreedyOptions, Simplification, apply_greedily};
use passlab_structured::bufferization::Dealloc;
use rustc_hash::{FxHashMap, FxHashSet};

use super::origins::Origins;

type Rule = fn(&mut Rewriter<'_>, OpId, &Origins) -> Option<()>;

const RULES: [(&str, Rule); 4] = [
    ("RemoveDeallocMemrefsContainedInRetained", drop_retained_candidates),
    ("RemoveRetainedMemrefsGuaranteedToNotAlias", drop_unrelated_retained),
    ("SplitDeallocWhenNotAliasingAnyOther", split),
    ("RetainedMemrefAliasingAlwaysDeallocatedMemref", drop_always_spared),
];

pub fn simplify(body: &mut Body) {
    let holders = body.root().walk_deep().filter(|op| op.is(&Dealloc)).map(|op| op.body());
    let mut origins = FxHashMap::<BodyId, Origins>::default();
    holders.for_each(|body| _ = origins.entry(body.id()).or_insert_with(|| Origins::of(body)));
    let origins = &origins;
    let rules =
        RULES.map(|(_, rule)| move |rewriter: &mut Rewriter<'_>, op| rule(rewriter, op, origins.get(&rewriter.id())?));
    let own = RULES.iter().zip(&rules).map(|(&(name, _), rule)| PatternWith::with_state(name, rule));
    let patterns: Vec<_> = own.chain(Dealloc.patterns.iter().copied()).map(|it| it.rooted_at(&Dealloc)).collect();
    let options = GreedyOptions { simplification: Simplification::Normal, ..GreedyOptions::default() };
    apply_greedily(body, body.root().id(), &patterns, &options);
}

/// Each buffer that the op may free, with its condition.
fn candidates(rewriter: &Rewriter<'_>, op: OpId) -> Vec<(ValueId, ValueId)> {
    let op = rewriter.view::<Dealloc>(op);
    op.memrefs().ids().into_iter().zip(op.conditions().ids()).collect()
}

fn set_candidates(rewriter: &mut Rewriter<'_>, op: OpId, kept: Vec<(ValueId, ValueId)>) -> Option<()> {
    require!(kept.len() < rewriter.view::<Dealloc>(op).memrefs().len(), "no buffer is known to be a retained one");
    let (buffers, conditions): (Vec<_>, Vec<_>) = kept.into_iter().unzip();
    rewriter.modify(op, |body| {
        body.set_group(op, Dealloc::key().memrefs(), &buffers);
        body.set_group(op, Dealloc::key().conditions(), &conditions);
    });
    Some(())
}

fn build(rewriter: &mut Rewriter<'_>, candidates: &[(ValueId, ValueId)], retained: &[ValueId]) -> ValueIds {
    let (buffers, conditions): (Vec<_>, Vec<_>) = candidates.iter().copied().unzip();
    let op = Dealloc::builder(rewriter).memrefs(&buffers).conditions(&conditions).retained(retained).create();
    rewriter.op(op).results().ids()
}

/// For each retained buffer, whether it is this one.
fn matches(rewriter: &Rewriter<'_>, op: OpId, buffer: ValueId, origins: &Origins) -> Vec<Option<bool>> {
    rewriter.view::<Dealloc>(op).retained().map(|retained| origins.are_same(retained, rewriter.value(buffer))).collect()
}

/// A buffer that is retained is never freed. Its condition only goes into the results.
fn drop_retained_candidates(rewriter: &mut Rewriter<'_>, op: OpId, origins: &Origins) -> Option<()> {
    let retained = rewriter.view::<Dealloc>(op).retained().ids();
    require!(retained.iter().collect::<FxHashSet<_>>().len() == retained.len(), "a buffer is retained twice");
    let mut kept = candidates(rewriter, op);
    kept.retain(|&(buffer, condition)| {
        let matches = matches(rewriter, op, buffer, origins);
        if matches.contains(&None) || !matches.contains(&Some(true)) {
            return true;
        }
        rewriter.inside(Position::After(op), |rewriter| {
            for (spared, _) in rewriter.op(op).results().ids().into_iter().zip(matches).filter(|it| it.1 == Some(true))
            {
                let either = arith::binary(rewriter, &OrI, spared, condition);
                rewriter
                    .replace_uses_if(spared, either, &|used| used.op.results().get(0).map(Value::id) != Some(either));
            }
        });
        false
    });
    set_candidates(rewriter, op, kept)
}

/// A retained buffer that is none of the candidates is not spared.
fn drop_unrelated_retained(rewriter: &mut Rewriter<'_>, id: OpId, origins: &Origins) -> Option<()> {
    let op = rewriter.view::<Dealloc>(id);
    let may_be_candidate = |retained| op.memrefs().any(|buffer| origins.may_be_same(buffer, retained));
    let needed: Vec<_> = op.retained().map(|retained| may_be_candidate(retained).then(|| retained.id())).collect();
    require!(needed.contains(&None), "each retained buffer may be one of those to free");
    let constants: Vec<_> =
        needed.iter().map(|it| it.is_none().then(|| arith::bool_constant(rewriter, false))).collect();
    let retained: ValueIds = needed.into_iter().flatten().collect();
    let mut spared = build(rewriter, &candidates(rewriter, id), &retained).into_iter();
    let results: ValueIds = constants.into_iter().filter_map(|constant| constant.or_else(|| spared.next())).collect();
    rewriter.replace_op(id, &results);
    Some(())
}

/// A buffer that is none of the other candidates gets an op of its own.
fn split(rewriter: &mut Rewriter<'_>, id: OpId, origins: &Origins) -> Option<()> {
    let op = rewriter.view::<Dealloc>(id);
    require!(op.memrefs().len() > 1, "there are not several buffers to free");
    let are_alone = origins.are_alone(&op.memrefs().collect::<Vec<_>>());
    require!(are_alone.contains(&true), "each buffer may be one of the others");
    let retained = op.retained().ids();
    let mut together = Vec::new();
    let mut parts = Vec::new();
    for (candidate, is_alone) in candidates(rewriter, id).into_iter().zip(are_alone) {
        if is_alone { parts.push(build(rewriter, &[candidate], &retained)) } else { together.push(candidate) }
    }
    let mut results = build(rewriter, &together, &retained);
    for part in parts {
        results
            .iter_mut()
            .zip(part)
            .for_each(|(so_far, spared)| *so_far = arith::binary(rewriter, &OrI, *so_far, spared));
    }
    rewriter.replace_op(id, &results);
    Some(())
}

/// A retained buffer that is a candidate whose condition is true is always spared.
fn drop_always_spared(rewriter: &mut Rewriter<'_>, op: OpId, origins: &Origins) -> Option<()> {
    let results = rewriter.op(op).results().ids();
    let mut are_known = vec![false; results.len()];
    let mut kept = candidates(rewriter, op);
    kept.retain(|&(buffer, condition)| {
        if rewriter.value(condition).constant() != Some(Attr::bool(true)) {
            return true;
        }
        let matches = matches(rewriter, op, buffer, origins);
        for index in (0..results.len()).filter(|&index| matches[index] == Some(true)) {
            rewriter.replace_all_uses(results[index], condition);
            are_known[index] = true;
        }
        !matches.contains(&Some(true))
    });
    require!(!are_known.contains(&false), "some retained buffer is not known to be spared");
    set_candidates(rewriter, op, kept)
}
