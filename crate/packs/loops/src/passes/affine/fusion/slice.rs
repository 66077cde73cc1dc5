//! Slices: the iterations of one nest that belong with one iteration of another nest's outer loops.
//!
//! Each pair of accesses that touch the same element relates the counters of the two nests. Solving that for the
//! guest's counters gives its bounds in terms of the host's, and the slice is a box around those of all pairs.

use passlab_ir::affine::{LinearForm, Variable};
use passlab_ir::{AffineExpr, Body, Op, OpId, ValueId};
use rustc_hash::FxHashSet;

use crate::affine::{Access, For, ValueMap, loop_of_variable};
use crate::passes::affine::analysis::{Space, TripCount, loops_around};

/// New bounds for one loop of the guest. Without bounds, it keeps its own.
#[derive(Clone)]
pub struct Cut {
    pub op: OpId,
    pub lower: Vec<AffineExpr>,
    pub upper: Vec<AffineExpr>,
}

impl Cut {
    pub fn whole(op: OpId) -> Self {
        Self { op, lower: Vec::new(), upper: Vec::new() }
    }

    pub fn is_whole(&self) -> bool {
        self.lower.is_empty() || self.upper.is_empty()
    }

    /// Whether its bounds are the constants that its loop has.
    pub fn spans(&self, op: For<'_>) -> bool {
        op.constant_bounds().is_some_and(|(start, end)| self.lower == [start.into()] && self.upper == [end.into()])
    }

    /// The value of the counter, if it takes only one.
    pub fn point(&self) -> Option<&AffineExpr> {
        let ([lower], [upper]) = (&self.lower[..], &self.upper[..]) else { return None };
        (lower.clone() + 1 == *upper).then_some(lower)
    }
}

#[derive(Clone)]
pub struct Slice {
    /// The loops around all the guest's accesses that matter, outermost first. Those around both nests are included.
    pub cuts: Vec<Cut>,
    /// The guest's loops that are around only some of those accesses. They keep their bounds.
    pub branches: Vec<OpId>,
    /// The inputs of the bounds.
    pub inputs: ValueMap,
    /// The loop whose body gets the slice.
    pub host: OpId,
}

fn counter(body: &Body, op: OpId) -> ValueId {
    body.view::<For>(op).variable().id()
}

impl Slice {
    /// The iterations of `guest` that touch what `host` does in one iteration of its outermost `depth` loops.
    pub fn of_pair(guest: Access<'_>, host: Access<'_>, depth: usize) -> Option<Self> {
        let body = guest.op.body();
        let [guest_loops, host_loops] = [guest.op, host.op].map(loops_around);
        let mut space = Space::new(body);
        for op in guest_loops.iter().chain(&host_loops) {
            space.declare(op.variable().id());
        }
        let shared = guest_loops.iter().zip(&host_loops).take_while(|(a, b)| a.op == b.op).count();
        guest_loops.iter().chain(&host_loops[shared..]).try_for_each(|&op| space.add_loop(op))?;
        let [own, other] = [space.evaluate(&guest.subscripts())?, space.evaluate(&host.subscripts())?];
        own.iter().zip(&other).for_each(|(a, b)| space.system.require_equal(a, b));
        for quotient in space.quotients(0) {
            if space.system.equalities().iter().any(|row| row.coefficient(quotient).unsigned_abs() == 1) {
                space.system.project(&|unknown| unknown != quotient);
            }
        }
        let inner = host_loops.get(depth..)?;
        space.drop_values(&|value| inner.iter().any(|op| op.variable().id() == value));
        let loops: Vec<_> = guest_loops.iter().map(|op| op.id()).collect();
        let mut slice = Self::solve(&space, &loops[shared..], host_loops[depth - 1].id());
        slice.cuts.splice(..0, loops[..shared].iter().map(|&op| Cut::whole(op)));
        Some(slice)
    }

    /// The bounds of some loops' counters in terms of the other values of a space, or constant ones where that fails.
    fn solve(space: &Space<'_>, loops: &[OpId], host: OpId) -> Self {
        let counters: Vec<_> = loops.iter().map(|&op| counter(space.body, op)).collect();
        let unknowns: Vec<_> = counters.iter().filter_map(|&value| space.find(value)).collect();
        let quotients = space.quotients(0);
        let (inputs, given) = space.parameters(&counters);
        let mut solved = given.clone();
        space.solve(&[&unknowns[..], &quotients].concat(), &mut solved);
        let mut tight = None;
        let cuts = loops.iter().zip(unknowns).map(|(&op, unknown)| {
            if let Some(value) = solved.get(unknown) {
                return Cut { op, upper: vec![value.clone() + 1], lower: vec![value] };
            }
            let mut cut = Cut::whole(op);
            if quotients.is_empty() {
                let tight = tight.get_or_insert_with(|| {
                    let mut space = space.clone();
                    space.drop_implied();
                    space
                });
                [cut.lower, cut.upper] = tight.bounds(unknown, &given);
            }
            let range = space.range_of(unknown);
            for (bounds, constant) in
                [(&mut cut.lower, range.min), (&mut cut.upper, range.max.and_then(|max| max.checked_add(1)))]
            {
                if let Some(constant) = constant.filter(|_| bounds.len() != 1) {
                    *bounds = vec![constant.into()];
                }
            }
            cut
        });
        Self { cuts: cuts.collect(), branches: Vec::new(), inputs, host }
    }

    /// A box around the slices of several pairs of accesses.
    pub fn around(body: &Body, parts: &[Self]) -> Option<Self> {
        let first = parts.first()?;
        let depth_shared = |part: &Self| part.cuts.iter().zip(&first.cuts).take_while(|(a, b)| a.op == b.op).count();
        let depth = parts.iter().map(depth_shared).min()?;
        let loops: Vec<_> = first.cuts[..depth].iter().map(|cut| cut.op).collect();
        let counters: Vec<_> = loops.iter().map(|&op| counter(body, op)).collect();
        let mut joint = first.constraints(Space::new(body), depth)?;
        for part in &parts[1..] {
            let mut wider = part.constraints(joint.blank(), depth)?;
            if part.host != first.host || !joint.quotients(0).is_empty() || !wider.quotients(0).is_empty() {
                return None;
            }
            let sides: Vec<_> = counters.iter().filter_map(|&value| wider.find(value)).collect();
            wider.widen(&joint, &sides, &wider.parameters(&counters).1)?;
            joint = wider;
        }
        let mut slice = Self::solve(&joint, &loops, first.host);
        let mut seen = FxHashSet::default();
        for part in parts.iter().filter(|part| part.cuts.len() > depth) {
            // The box along such a loop holds the whole loop, and must hold no more.
            let mut loops = part.cuts[depth..].iter().map(|cut| body.view::<For>(cut.op));
            if !loops.all(|op| TripCount::constant_of(op).is_some()) || !part.stays_in_loops(body, depth)? {
                return None;
            }
            slice.branches.extend(part.cuts[depth..].iter().map(|cut| cut.op).filter(|&op| seen.insert(op)));
        }
        Some(slice)
    }

    /// Whether the cuts from a depth on are within the constant bounds of their loops.
    fn stays_in_loops(&self, body: &Body, depth: usize) -> Option<bool> {
        let space = self.constraints(Space::new(body), self.cuts.len())?;
        Some(self.cuts[depth..].iter().all(|cut| {
            let range = space.find(counter(body, cut.op)).map(|unknown| space.range_of(unknown)).unwrap_or_default();
            let is_within = |(start, end)| range.min >= Some(start) && range.max.is_some_and(|max| max < end);
            body.view::<For>(cut.op).constant_bounds().is_none_or(is_within)
        }))
    }

    pub fn keep_whole_from(&mut self, depth: usize) {
        self.cuts[depth..].iter_mut().for_each(|cut| *cut = Cut::whole(cut.op));
    }

    pub fn bounds(&self, cut: &Cut) -> [ValueMap; 2] {
        [&cut.lower, &cut.upper].map(|results| self.inputs.with_results(results.clone()))
    }

    /// Adds the iterations of the outermost `depth` loops, for all iterations of the host.
    fn constraints<'a>(&self, mut space: Space<'a>, depth: usize) -> Option<Space<'a>> {
        let body = space.body;
        let unknowns: Vec<_> = self.cuts[..depth].iter().map(|cut| space.declare(counter(body, cut.op))).collect();
        self.inputs.operands.iter().try_for_each(|&input| space.add(input).map(drop))?;
        for (cut, unknown) in self.cuts.iter().zip(unknowns) {
            match cut.is_whole() {
                true => space.add_loop(body.view(cut.op))?,
                false => self.confine(&mut space, cut, unknown)?,
            }
        }
        Some(space)
    }

    /// Keeps an unknown within the bounds of a cut.
    pub fn confine(&self, space: &mut Space<'_>, cut: &Cut, unknown: usize) -> Option<()> {
        let [lower, upper] = self.bounds(cut);
        if cut.point().is_none() {
            return space.confine(unknown, &lower, &upper);
        }
        let value = space.evaluate(&lower)?.pop()?;
        space.system.require_equal(&LinearForm::unknown(unknown), &value);
        Some(())
    }

    /// The loop of the host whose counter a cut's one value is.
    pub fn twin<'a>(&self, body: &'a Body, cut: &Cut) -> Option<For<'a>> {
        loop_of_variable(body.value(self.inputs.operands[cut.point()?.as_dim()? as usize]))
    }

    /// If each loop follows one of the host and all their bounds are constants: whether those are the same.
    fn matches_host(&self, body: &Body) -> Option<bool> {
        for cut in &self.cuts {
            let (own, twin) = (body.view::<For>(cut.op), self.twin(body, cut)?);
            if own.constant_bounds()? != twin.constant_bounds()? || own.step() != twin.step() {
                return Some(false);
            }
        }
        self.branches.is_empty().then_some(true)
    }

    /// The guest's own iterations, over the unknowns of another space.
    fn guest_domain<'a>(&self, like: &Space<'a>) -> Option<Space<'a>> {
        let mut space = like.blank();
        for cut in &self.cuts {
            space.declare(counter(like.body, cut.op));
        }
        self.cuts.iter().try_for_each(|cut| space.add_loop(like.body.view(cut.op)))?;
        Some(space)
    }

    /// Whether the slice seems to hold only iterations that the guest has. This is mlir-opt's test, which forgets the
    /// symbols and gives up on strides.
    pub fn seems_valid(&self, body: &Body) -> bool {
        let compare = || {
            let mut slice = self.constraints(Space::new(body), self.cuts.len())?;
            let mut guest = self.guest_domain(&slice).filter(|guest| guest.quotients(0).is_empty())?;
            let unknowns: Vec<_> = self.cuts.iter().filter_map(|cut| slice.find(counter(body, cut.op))).collect();
            for space in [&mut slice, &mut guest] {
                space.system.project(&|unknown| unknowns.contains(&unknown));
            }
            Some(implies(&slice, &guest))
        };
        self.matches_host(body) == Some(true) || compare() == Some(true)
    }

    /// Whether the slices together seem to hold all of the guest's iterations. This is mlir-opt's test, which pairs the
    /// loops of the two nests by their depth.
    pub fn seems_complete(&self, body: &Body) -> bool {
        let compare = || {
            let hosts: Vec<_> = self.hosts(body).into_iter().map(|op| op.variable().id()).collect();
            let mut guest = self.guest_domain(&Space::new(body))?;
            let own: Vec<_> = self.cuts.iter().filter_map(|cut| guest.find(counter(body, cut.op))).collect();
            if hosts.len() > own.len() + self.branches.len() {
                return None;
            }
            let mut slice = guest.blank();
            for (&host, &unknown) in hosts.iter().zip(&own) {
                slice.declare_as(host, unknown);
            }
            for (cut, &unknown) in self.cuts.iter().zip(&own) {
                if cut.point().is_some_and(|point| point.as_constant().is_none()) {
                    slice.add_loop(self.twin(body, cut)?)?;
                } else {
                    // A bound in terms of the host's loop at its own depth says nothing.
                    let [lower, upper] = self.bounds(cut).map(|mut bound| {
                        let own = bound.operands.iter().position(|&operand| slice.find(operand) == Some(unknown));
                        let own = own.map(|at| Variable::of_input(at, bound.map.dims));
                        bound.map.results.retain(|result| !own.is_some_and(|own| result.uses(own)));
                        bound
                    });
                    slice.confine(unknown, &lower, &upper)?;
                }
            }
            let strides = slice.quotients(own.len());
            slice.system.project(&|unknown| !strides.contains(&unknown));
            let rows = [guest.system.equalities().to_vec(), guest.system.inequalities().to_vec()];
            guest = slice.blank();
            guest.set_rows(&rows[0], &rows[1]);
            Some(implies(&guest, &slice))
        };
        self.matches_host(body).or_else(compare) == Some(true)
    }

    /// The loops around the place of the slice, outermost first.
    pub fn hosts<'a>(&self, body: &'a Body) -> Vec<For<'a>> {
        loops_around(self.place(body)).to_vec()
    }

    /// An op that runs once for each run of the slice.
    pub fn place<'a>(&self, body: &'a Body) -> Op<'a> {
        body.view::<For>(self.host).terminator()
    }

    /// How far apart the bounds of each loop are, if those are all constants.
    pub fn lengths(&self, body: &Body) -> Option<Vec<(OpId, u64)>> {
        let whole = |op: OpId| {
            let view = body.view::<For>(op);
            let span = view.constant_bounds().and_then(|(start, end)| end.checked_sub(start)?.try_into().ok());
            Some((op, span.or_else(|| TripCount::constant_of(view))?))
        };
        let cuts = self.cuts.iter().map(|cut| match (&cut.lower[..], &cut.upper[..]) {
            _ if cut.is_whole() => whole(cut.op),
            ([lower], [upper]) => {
                let span = (upper.clone() - lower.clone()).simplified(self.inputs.map.dims, self.inputs.map.symbols);
                Some((cut.op, span.as_constant()?.try_into().ok()?))
            }
            _ => None,
        });
        cuts.chain(self.branches.iter().map(|&op| whole(op))).collect()
    }

    /// Whether it is a single iteration.
    pub fn is_point(&self, body: &Body) -> bool {
        self.lengths(body).is_some_and(|lengths| lengths.iter().all(|length| length.1 == 1))
    }
}

/// Whether each solution of `space` is one of `other`, which has no unknown of its own.
fn implies(space: &Space<'_>, other: &Space<'_>) -> bool {
    let is_never_negative = |form: &LinearForm| {
        let mut system = space.system.clone();
        system.require_less(form, &0.into());
        system.is_empty()
    };
    let is_never_positive = |form: &LinearForm| form.scaled(-1).is_some_and(|form| is_never_negative(&form));
    other.rows().all(is_never_negative) && other.system.equalities().iter().all(is_never_positive)
}
