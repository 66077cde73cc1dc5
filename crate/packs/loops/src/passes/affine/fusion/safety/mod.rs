//! Whether a fusion keeps what the program does.
//!
//! After a fusion, an iteration of the guest runs once for each iteration of the host whose slice holds it: perhaps
//! never, perhaps often, and also ahead of them all if the guest stays. Each check here looks for two runs that touch
//! one element and would then see or leave something else. Memrefs are compared by the alias analysis.

mod order;
mod steps;

use std::cell::{Cell, LazyCell};

use passlab_core::memref;
use passlab_interfaces::alias::{Aliases, Origin};
use passlab_ir::{Departure, Op, OpId, ValueId, decline};

use super::Fuser;
use super::graph::NodeId;
use super::insert::dependents;
use super::slice::{Cut, Slice};
use crate::affine::{Access, For, loop_of_variable};
use crate::passes::affine::analysis::{
    Domain, Iteration, Obstacle, Runs, Sites, Touch, common_loops, loops_around, touches,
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
        self.check_host()?;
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
        if self.guest.is_before(self.host) && reductions.is_empty() {
            self.check_host()?;
        } else if let Some(pair) = self.dependence(self.host, &self.own, true) {
            return self.refuse_for(
                &REORDERS,
                "one nest writes memory that the other may reach by another name",
                pair.each_ref(),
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

    /// A slice must hold only iterations that the guest has, and all those of a loop that carries values.
    fn check_bounds(&self, reductions: &[OpId]) -> Option<()> {
        let is_direct = |outer: For<'_>, inner: For<'_>| inner.parent_op() == Some(*outer);
        if !self.hosts.windows(2).all(|it| is_direct(it[0], it[1]))
            || !self.cuts.windows(2).all(|it| is_direct(it[0].0, it[1].0))
        {
            return self.refuse(&ITERATIONS, "an op that is no affine.for decides how often one of the loops runs");
        }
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
