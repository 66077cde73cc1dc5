//! Whether the accesses that touch one element keep their order.

use passlab_ir::{Op, ValueId};

use super::{Fusion, REORDERS, REPEATS};
use crate::affine::{Access, For};
use crate::passes::affine::analysis::{Domain, Iteration, Touch, covers, distinct, store_same_value};

/// How many of the stores ahead of a load are tried as the one that it always reads from.
const NEAREST_STORES: usize = 16;

impl<'a> Fusion<'a> {
    /// For a slice that comes first in the body of its loop.
    pub(super) fn check_host(&self) -> Option<()> {
        let inner = self.hosts[self.hosts.len() - 1];
        let position = |op: Op<'_>| match inner.is_ancestor_of(op) {
            true => usize::MAX,
            false => 2 * self.hosts_around(op).len() + usize::from(self.is_ahead_of_slice(op)),
        };
        for theirs in &self.sites.distinct_touches(self.host, &position) {
            for own in self.own.iter().filter(|own| own.conflicts_with(theirs, &self.aliases)) {
                self.check_against_host(own, theirs)?;
            }
        }
        Some(())
    }

    /// What the host touches must have been stored by then, and must not be touched by a later slice if it writes.
    fn check_against_host(&self, own: &Touch<'a>, theirs: &Touch<'a>) -> Option<()> {
        let mut domain = self.domain();
        let [mut run, mut point] = domain.meet([own, theirs]);
        let loops = self.hosts_around(theirs.op);
        let is_inside = loops.len() == self.hosts.len();
        if own.writes {
            let is_missed = match is_inside {
                true => !self.misses(&domain, &run, self.cuts_around(own.op), &point).is_empty(),
                false => domain.allows(&|_| {}),
            };
            if is_missed {
                return self.refuse_for(
                    &REORDERS,
                    "the consumer would touch memory before the producer has written it",
                    [own, theirs],
                );
            }
        }
        if !theirs.writes || store_same_value(self.guest, [own, theirs]) {
            return Some(());
        }
        let mut step = self.schedule(&mut domain, &mut run, own.op);
        let mut is_overtaken = self.may_precede(&mut domain, loops, [&mut point, &mut step]);
        if self.is_ahead_of_slice(theirs.op) {
            let [first, second] = [&mut point, &mut step].map(|it| domain.counters(it, loops));
            is_overtaken |=
                domain.allows(&|system| first.iter().zip(&second).for_each(|(a, b)| system.require_equal(a, b)));
        }
        match is_overtaken {
            true if own.stored().is_some() && own.memref == theirs.memref && self.is_scratch(own) => Some(()),
            true if own.writes => {
                self.refuse_for(&REORDERS, "a later slice would overwrite what the consumer has stored", [own, theirs])
            }
            true if self.cover_depth(own).is_none() => self.refuse_for(
                &REORDERS,
                "the consumer would overwrite what the producer has yet to read",
                [own, theirs],
            ),
            _ => Some(()),
        }
    }

    /// Whether an op of the host comes before the loop that gets the slice.
    fn is_ahead_of_slice(&self, op: Op<'_>) -> bool {
        let next = self.hosts.get(self.hosts_around(op).len());
        next.is_some_and(|next| op.ancestors().any(|outer| outer.block() == next.block() && outer.is_before(**next)))
    }

    fn hosts_around(&self, op: Op<'_>) -> &[For<'a>] {
        &self.hosts[..self.hosts.iter().take_while(|host| host.is_ancestor_of(op)).count()]
    }

    /// Whether nothing reads a store but the host, in the iteration whose slice makes it.
    fn is_scratch(&self, store: &Touch<'a>) -> bool {
        !self.is_observed(store) && self.own.iter().all(|other| other.writes || other.memref != store.memref)
    }

    /// Checks each two accesses of the guest, and gives the memrefs in which one slice leaves values for another.
    pub(super) fn check_guest_order(&self, is_removed: bool) -> Option<Vec<ValueId>> {
        let mut relayed = Vec::new();
        let mut clobbered = Vec::new();
        for (early, late) in self.own.iter().flat_map(|early| self.own.iter().map(move |late| (early, late))) {
            if !early.conflicts_with(late, &self.aliases) {
                continue;
            }
            let mut domain = self.domain();
            let mut runs = domain.meet([early, late]);
            let shared = self.cuts_around(early.op).len().min(self.cuts_around(late.op).len());
            let loops: Vec<_> = self.cuts[..shared].iter().map(|cut| cut.0).collect();
            let [first, second] = runs.each_mut().map(|run| domain.counters(run, &loops));
            // Within one iteration of those loops, either may come first.
            for carrier in 0..=shared {
                let Some(domain) = domain.ordered_at(&first, &second, carrier) else { continue };
                let order = Order { fusion: self, domain, runs: runs.clone(), ops: [early.op, late.op] };
                if early.writes
                    && reads(late)
                    && order.may_part(1).next().is_some()
                    && self.cover_depth(late).is_none_or(|depth| depth <= carrier)
                {
                    if is_removed && (!self.is_complete_for(early.op) || order.may_swap()) {
                        return self.refuse_for(
                            &REORDERS,
                            "an iteration would read an element before an earlier one has written it",
                            [early, late],
                        );
                    }
                    relayed.extend([early.memref, late.memref].into_iter().flatten().map(|memref| memref.id()));
                }
                if reads(early) && late.writes && (!is_removed || order.may_swap()) && self.cover_depth(early).is_none()
                {
                    return self.refuse_for(
                        &REPEATS,
                        "an iteration would read an element after itself or a later one has updated it",
                        [early, late],
                    );
                }
                if early.writes
                    && late.writes
                    && !store_same_value(self.guest, [early, late])
                    && order.may_part(0).any(|apart| !is_removed || apart.may_swap())
                {
                    clobbered.push([early, late]);
                }
            }
        }
        let matters =
            |touch: &&Touch<'a>| self.is_observed(touch) || touch.memref.is_some_and(|it| relayed.contains(&it.id()));
        if let Some(pair) = clobbered.iter().find(|pair| matters(&pair[0])) {
            return self.refuse_for(&REORDERS, "an iteration would overwrite what a later one has written", *pair);
        }
        Some(relayed)
    }

    /// If each load like this one reads from a store of its own slice: in how many cut loops they are together.
    fn cover_depth(&self, load: &Touch<'a>) -> Option<usize> {
        let body = load.op.body();
        let (like, depth) = (self.sites.get(load.op)?, self.cuts_around(load.op).len());
        let mut sites = self.sites.inside(self.guest);
        sites.retain(|site| site.memref == like.memref);
        let is_like =
            |&at: &usize| sites[at].shape == like.shape && self.cuts_around(body.op(sites[at].op)).len() == depth;
        (0..sites.len()).filter(is_like).try_fold(depth, |least, at| {
            let stores = distinct(sites[..at].iter().rev().filter(|site| site.is_store).take(NEAREST_STORES));
            let depths = stores.iter().map(|store| (store, self.cuts_around(body.op(store.op)).len()));
            let mut found =
                depths.filter(|(store, own)| *own <= depth && covers(store.access(body), sites[at].access(body)));
            Some(least.min(found.next()?.1))
        })
    }
}

fn reads(touch: &Touch<'_>) -> bool {
    touch.stored().is_none() && Access::of(touch.op).is_none_or(|access| !access.is_store)
}

/// Two runs of the guest's ops that touch one element, the first ahead of the second.
#[derive(Clone)]
struct Order<'f, 'a> {
    fusion: &'f Fusion<'a>,
    domain: Domain<'a>,
    runs: [Iteration; 2],
    ops: [Op<'a>; 2],
}

impl Order<'_, '_> {
    /// The cases in which a slice holds one of the two, and lacks the other.
    fn may_part(&self, held: usize) -> impl Iterator<Item = Self> {
        let mut order = self.clone();
        let step = self.fusion.schedule(&mut order.domain, &mut order.runs[held], self.ops[held]);
        let cuts = self.fusion.cuts_around(self.ops[1 - held]);
        let cases = self.fusion.misses(&order.domain, &order.runs[1 - held], cuts, &step);
        cases.into_iter().map(move |domain| Self { domain, ..order.clone() })
    }

    /// Whether a slice with the second can come before one with the first.
    fn may_swap(&self) -> bool {
        let Self { fusion, mut domain, mut runs, ops } = self.clone();
        let [mut first, mut second] = [0, 1].map(|at| fusion.schedule(&mut domain, &mut runs[at], ops[at]));
        fusion.may_precede(&mut domain, &fusion.hosts, [&mut second, &mut first])
    }
}
