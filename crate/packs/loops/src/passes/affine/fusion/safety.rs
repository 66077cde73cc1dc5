//! Whether a fusion keeps what the program does.
//!
//! After a fusion, an iteration of the guest runs once for each iteration of the host whose slice holds it: perhaps
//! never, perhaps often, and also ahead of them all if the guest stays. Each check here looks for two runs that touch
//! one element and would then see or leave something else. Memrefs are compared by the alias analysis.

use std::cell::{Cell, LazyCell};

use passlab_core::memref;
use passlab_interfaces::alias::{Aliases, Origin};
use passlab_ir::affine::LinearForm;
use passlab_ir::{Departure, Op, OpId, ValueId, decline};

use super::Fuser;
use super::graph::NodeId;
use super::insert::dependents;
use super::slice::{Cut, Slice};
use crate::affine::{Access, For, loop_of_variable};
use crate::passes::affine::analysis::{
    Domain, Iteration, Obstacle, Runs, Sites, Touch, common_loops, covers, distinct, loops_around, store_same_value,
    touches, without,
};

static ACROSS: Departure = Departure {
    name: "fusion-across",
    reference: "mlir-opt moves a nest past an op that it depends on through a view, a call or a loop bound",
};
static REORDERS: Departure = Departure {
    name: "fusion-reorders",
    reference: "mlir-opt fuses the nests, which swaps two accesses to the same memory",
};
static REPEATS: Departure = Departure {
    name: "fusion-repeats",
    reference: "mlir-opt fuses the nests, which repeats iterations that update memory in place",
};
static ITERATIONS: Departure = Departure {
    name: "fusion-iterations",
    reference: "mlir-opt fuses the nests, which adds iterations or loses some that are needed",
};

/// How many of the stores ahead of a load are tried as the one that it always reads from.
const NEAREST_STORES: usize = 16;

pub struct Fusion<'a> {
    sites: &'a Sites,
    obstacle: &'a Cell<Option<Obstacle>>,
    aliases: Aliases,
    guest: Op<'a>,
    host: Op<'a>,
    slice: &'a Slice,
    /// The guest's loops that the slice has bounds for, outermost first.
    cuts: Vec<(For<'a>, &'a Cut)>,
    /// The host's loops around the slice.
    hosts: Vec<For<'a>>,
    /// One of each kind of access in the guest.
    own: Vec<Touch<'a>>,
}

impl<'a> Fusion<'a> {
    pub fn new(fuser: &'a Fuser<'_>, guest: NodeId, host: NodeId, slice: &'a Slice) -> Self {
        let (body, guest, host) = (fuser.body(), fuser.op(guest), fuser.op(host));
        let cuts = slice.cuts.iter().map(|cut| (body.view::<For>(cut.op), cut));
        let cuts: Vec<_> = cuts.filter(|(op, _)| guest.is_ancestor_of(**op)).collect();
        let hosts = slice.hosts(body).into_iter().filter(|op| host.is_ancestor_of(**op)).collect();
        let mut fusion = Self {
            sites: &fuser.sites,
            obstacle: &fuser.obstacle,
            aliases: fuser.aliases(),
            guest,
            host,
            slice,
            cuts,
            hosts,
            own: Vec::new(),
        };
        fusion.own = fuser.sites.distinct_touches(guest, &|op| fusion.cuts_around(op).len());
        fusion
    }

    /// Gives the memrefs in which one slice leaves values for another.
    pub fn check_producer(&self, before: Op<'a>, is_removed: bool) -> Option<Vec<ValueId>> {
        self.check_bounds(&[])?;
        self.check_moves(before, is_removed)?;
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
        let is_lost = |own: &Touch<'a>| own.writes && self.is_observed(own) && !self.is_complete_for(own.op);
        if is_removed && self.own.iter().any(is_lost) {
            return self
                .refuse(&ITERATIONS, "the consumer needs only some iterations, but others see what the rest store");
        }
        self.check_guest_order(is_removed)
    }

    pub fn check_sibling(&self, before: Op<'a>, reductions: &[OpId]) -> Option<()> {
        self.check_bounds(reductions)?;
        self.check_moves(before, true)?;
        if let Some(pair) = self.dependence(self.host, &self.own, true) {
            return self.refuse_for(
                &REORDERS,
                "one nest writes memory that the other may reach by another name",
                [&pair[1], &pair[0]],
            );
        }
        if self.own.iter().any(|own| own.writes && self.is_observed(own) && !self.is_complete_for(own.op)) {
            return self.refuse(&ITERATIONS, "the other nest may not run for all of this one's iterations");
        }
        if reductions.len() > 1 || !reductions.iter().all(|&op| self.can_merge(op)) {
            return self.refuse(&REORDERS, "the other nest's loop cannot take over the values that this one carries");
        }
        self.check_guest_order(true).map(drop)
    }

    fn refuse<T>(&self, departure: &'static Departure, why: &'static str) -> Option<T> {
        self.guest.depart(departure);
        decline(why)
    }

    fn refuse_for<T>(&self, departure: &'static Departure, why: &'static str, pair: [&Touch<'a>; 2]) -> Option<T> {
        self.obstacle.set(Some(Obstacle::between(why, pair)));
        self.refuse(departure, why)
    }

    fn domain(&self) -> Domain<'a> {
        Domain::spanning([self.guest, self.host])
    }

    fn cuts_around(&self, op: Op<'_>) -> &[(For<'a>, &'a Cut)] {
        &self.cuts[..self.cuts.iter().take_while(|cut| cut.0.is_ancestor_of(op)).count()]
    }

    fn hosts_around(&self, op: Op<'_>) -> &[For<'a>] {
        &self.hosts[..self.hosts.iter().take_while(|host| host.is_ancestor_of(op)).count()]
    }

    /// Whether an op of the host comes before the loop that gets the slice.
    fn is_ahead_of_slice(&self, op: Op<'_>) -> bool {
        let next = self.hosts.get(self.hosts_around(op).len());
        next.is_some_and(|next| op.ancestors().any(|outer| outer.block() == next.block() && outer.is_before(**next)))
    }

    /// Forms that are not negative if an iteration of the guest lies, along some loops, in the slice of a host's `step`.
    fn margins(
        &self,
        domain: &mut Domain<'a>,
        run: &mut Iteration,
        cuts: &[(For<'a>, &Cut)],
        step: &mut Iteration,
    ) -> Vec<LinearForm> {
        let mut margins = Vec::new();
        for (op, cut) in cuts.iter().filter(|(_, cut)| !cut.is_whole()) {
            let counter = domain.value(run, op.variable());
            let [starts, ends] = self.slice.bounds(cut).map(|bound| domain.evaluate(step, &bound));
            margins.extend(starts.iter().filter_map(|start| counter.minus(start)));
            margins.extend(ends.iter().filter_map(|end| end.minus(&counter)?.offset(-1)));
        }
        margins
    }

    /// Adds an iteration of the host whose slice holds a run of `op`.
    fn schedule(&self, domain: &mut Domain<'a>, run: &mut Iteration, op: Op<'a>) -> Iteration {
        let mut step = domain.enter(self.slice.place(op.body()), op.body().root());
        for margin in self.margins(domain, run, self.cuts_around(op), &mut step) {
            domain.system.require_at_most(&0.into(), &margin);
        }
        step
    }

    /// The cases in which the slice of a step lacks a run.
    fn misses(
        &self,
        domain: &Domain<'a>,
        run: &Iteration,
        cuts: &[(For<'a>, &Cut)],
        step: &Iteration,
    ) -> Vec<Domain<'a>> {
        let mut domain = domain.clone();
        let margins = self.margins(&mut domain, &mut run.clone(), cuts, &mut step.clone());
        margins.iter().filter_map(|margin| domain.narrowed(&|system| system.require_less(margin, &0.into()))).collect()
    }

    /// Whether one step can come before another, along some of the host's loops.
    fn may_precede(&self, domain: &mut Domain<'a>, loops: &[For<'a>], steps: [&mut Iteration; 2]) -> bool {
        let [early, late] = steps.map(|step| domain.counters(step, loops));
        domain.orderings(&early, &late).next().is_some()
    }

    /// A slice must hold only iterations that the guest has, and all those of a loop that carries values.
    fn check_bounds(&self, reductions: &[OpId]) -> Option<()> {
        let root = self.guest.body().root();
        let mut domain = self.domain();
        let step = &mut domain.enter(self.slice.place(root.body()), root);
        let run = &mut Iteration::default();
        for &(op, cut) in &self.cuts {
            if cut.is_whole() {
                domain.run_loop(run, op);
                continue;
            }
            if !op.results().is_empty() && !reductions.contains(&op.id()) {
                let mut whole = domain.clone();
                let run = &mut run.clone();
                whole.run_loop(run, op);
                if !self.misses(&whole, run, &[(op, cut)], step).is_empty() {
                    return self.refuse(&ITERATIONS, "a loop that carries values would be cut short");
                }
            }
            let [lower, upper] = self.slice.bounds(cut).map(|bound| domain.evaluate(step, &bound));
            let counter = domain.value(run, op.variable());
            domain.count(&counter, &lower, &upper, op.step());
            if !domain.is_iteration(run, op) {
                return self.refuse(&ITERATIONS, "the other nest may ask for iterations that this one does not have");
            }
        }
        Some(())
    }

    /// The first nest moves down to `before`, and the second one up.
    fn check_moves(&self, before: Op<'a>, is_removed: bool) -> Option<()> {
        let [early, late] =
            if self.guest.is_before(self.host) { [self.guest, self.host] } else { [self.host, self.guest] };
        let ops = |from: Option<Op<'a>>, to: Op<'a>| {
            std::iter::successors(from, |op| op.next()).take_while(move |&op| op != to)
        };
        for (nest, passed) in [(early, ops(early.next(), before)), (late, ops(Some(before), late))] {
            let own = LazyCell::new(|| self.sites.distinct_touches(nest, &|_| 0));
            for op in passed {
                let [maker, user] = if nest == early { [nest, op] } else { [op, nest] };
                if maker.users().any(|inner| user.is_ancestor_of(inner)) {
                    return self
                        .refuse(&ACROSS, "an op between the two nests computes a value for one, or takes one from it");
                }
                if !op.is_effect_free()
                    && let Some(pair) = self.dependence(op, &own, is_removed || nest == late)
                {
                    return self.refuse_for(
                        &ACROSS,
                        "an op between the two nests touches memory that one of them does",
                        [&pair[usize::from(nest == early)], &pair[usize::from(nest == late)]],
                    );
                }
            }
        }
        Some(())
    }

    /// An access inside an op of the block, and one of `others` that it conflicts with. Its loads may be left out.
    fn dependence(&self, op: Op<'a>, others: &[Touch<'a>], counts_reads: bool) -> Option<[Touch<'a>; 2]> {
        let depth = loops_around(op).len();
        let scalar = |touch: &Touch<'_>| self.sites.get(Access::of(touch.op).filter(|access| !access.is_vector)?.op);
        let meet = |pair: &[Touch<'a>; 2]| match pair.each_ref().map(scalar) {
            [Some(a), Some(b)] if a.memref == b.memref => self.sites.meet(op.body(), [a, b], Runs::Together(depth)),
            _ => {
                let mut domain = Domain::new(op);
                domain.meet(pair.each_ref());
                !domain.system.is_empty()
            }
        };
        let own = touches(op).into_iter().filter(|touch| touch.writes || counts_reads);
        let pairs = own.flat_map(|touch| others.iter().map(move |&other| [touch, other]));
        pairs.filter(|[touch, other]| touch.conflicts_with(other, &self.aliases)).find(meet)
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

    /// Checks each two accesses of the guest, and gives the memrefs in which one slice leaves values for another.
    fn check_guest_order(&self, is_removed: bool) -> Option<Vec<ValueId>> {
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

    /// Whether each run of an op of the guest is in some slice.
    fn is_complete_for(&self, op: Op<'a>) -> bool {
        let mut domain = self.domain();
        let run = domain.enter(op, op.body().root());
        let is_unconditional =
            self.slice.place(op.body()).ancestors().skip(1).take(self.hosts.len()).all(|op| op.is(&For));
        is_unconditional && self.has_step(domain, [run, Iteration::default()], self.cuts_around(op), &self.hosts)
    }

    /// Whether the remaining loops of the host have an iteration whose slice holds a run. For each loop it tries the
    /// last one whose slice starts at or before the run, or else the nearest that there is.
    fn has_step(
        &self,
        mut domain: Domain<'a>,
        [mut run, mut step]: [Iteration; 2],
        cuts: &[(For<'a>, &Cut)],
        hosts: &[For<'a>],
    ) -> bool {
        let Some((&host, inner)) = hosts.split_first() else {
            return self.misses(&domain, &run, cuts, &step).is_empty();
        };
        let counter = domain.value(&mut step, host.variable());
        let later = domain.counters(&mut step, inner);
        let guess = cuts.iter().filter(|(_, cut)| !cut.is_whole()).find_map(|(op, cut)| {
            let [lower, _] = self.slice.bounds(cut);
            lower.map.results[0].as_linear(lower.map.dims, lower.map.symbols)?;
            let start = domain.evaluate(&mut step, &lower).remove(0);
            let own = domain.value(&mut run, op.variable());
            domain.last_reaching(&mut step, host, &without(start, &later)?, &own)
        });
        let [first, end] = [host.lower_bound(), host.upper_bound()].map(|it| domain.evaluate(&mut step, &it).remove(0));
        let Some(last) = end.offset(-1) else { return false };
        let guess = guess.unwrap_or_else(|| first.clone());
        let cases = [
            (domain.narrowed(&|system| system.require_less(&guess, &first)), &first),
            (domain.narrowed(&|system| system.require_less(&last, &guess)), &last),
            (
                domain.narrowed(&|system| {
                    [[&first, &guess], [&guess, &last]].iter().for_each(|[a, b]| system.require_at_most(a, b))
                }),
                &guess,
            ),
        ];
        cases.into_iter().all(|(case, value)| {
            case.is_none_or(|mut case| {
                let mut step = step.clone();
                case.system.require_equal(&counter, value);
                case.is_iteration(&mut step, host) && self.has_step(case, [run.clone(), step], cuts, inner)
            })
        })
    }

    /// Whether nothing reads a store but the host, in the iteration whose slice makes it.
    fn is_scratch(&self, store: &Touch<'a>) -> bool {
        !self.is_observed(store) && self.own.iter().all(|other| other.writes || other.memref != store.memref)
    }

    /// Whether what an op of the guest writes could be read by anything but this run of the two nests.
    fn is_observed(&self, write: &Touch<'a>) -> bool {
        if write.is_private_to(self.guest) {
            return false;
        }
        let Some(buffer) = write.memref.filter(|&memref| Origin::of(memref) == Origin::Allocation(memref)) else {
            return true;
        };
        let is_reused = buffer.parent_block() != self.guest.block();
        buffer.users().any(|user| {
            let Some(site) = self.sites.get(user) else { return !user.is(&memref::Dealloc) };
            let holder = self.guest.block().and_then(|block| block.ancestor_of(user));
            let is_later = holder.is_some_and(|holder| self.guest.is_before(holder) && holder != self.host);
            let meets =
                |own| self.sites.meet(user.body(), [own, site], Runs::Together(common_loops([write.op, user]).len()));
            let is_vector = [user, write.op].iter().any(|&op| Access::of(op).is_some_and(|access| access.is_vector));
            !site.is_store && (is_reused || (is_later && (is_vector || self.sites.get(write.op).is_none_or(meets))))
        })
    }

    /// Whether the innermost loop of the host can run a reduction of the guest, and be followed by the users of that.
    fn can_merge(&self, op: OpId) -> bool {
        let Some(&(op, cut)) = self.cuts.iter().find(|cut| cut.0.id() == op) else { return true };
        let body = op.body();
        let users = dependents(*op);
        let is_moved = |inner: Op<'_>| inner == *op || users.iter().any(|user| user.is_ancestor_of(inner));
        let follows_outer_host = |value| {
            let cut = self.cuts.iter().find(|cut| loop_of_variable(value).is_some_and(|owner| owner.op == cut.0.op));
            cut.and_then(|cut| self.slice.twin(body, cut.1)).is_some_and(|twin| twin.id() != self.slice.host)
        };
        let mut inputs = users.iter().flat_map(|user| user.walk()).flat_map(Op::operands).chain(op.inits());
        let mut later = std::iter::successors(op.next(), |next| next.next());
        self.slice.twin(body, cut).is_some_and(|twin| twin.id() == self.slice.host)
            && self.is_complete_for(op.terminator())
            && users.iter().all(|user| user.next().is_some())
            && later.all(|next| is_moved(next) || next.is_effect_free())
            && inputs.all(|value| {
                let maker = value.defining_op().or_else(|| value.argument_of()?.parent_op());
                !value.is_defined_inside(self.guest) || maker.is_some_and(is_moved) || follows_outer_host(value)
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
