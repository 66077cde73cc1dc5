//! Whether the iterations of a loop depend on each other, and whether tiling keeps those that do in their order.

use std::cell::Cell;

use crate::affine::{Access, For};
use passlab_interfaces::alias::Aliases;
use passlab_ir::affine::{LinearForm, System};
use passlab_ir::{AffineExpr, AffineMap, Departure, Op};

use super::domain::{Domain, Iteration};
use super::harmless::{is_scratch, store_same_value};
use super::{Obstacle, Touch, touches};

/// The most pairs of accesses that are examined for one nest. A nest with more is tiled only if that keeps its order.
const MAX_PAIRS: usize = 1 << 14;
/// The work that may go into showing one nest safe. A nest that needs more is treated like one with too many pairs.
const WORK_FOR_SAFETY: usize = 1 << 26;
/// The work that may go into finding backward distances. Safety does not rest on those.
const WORK_FOR_DISTANCES: usize = 1 << 22;

/// Work that is left. Solving a system takes about the square of its number of constraints.
struct Budget(Cell<usize>);

impl Budget {
    fn is_spent(&self) -> bool {
        self.0.get() == 0
    }

    fn pays_for(&self, system: &System) -> bool {
        let rows = system.equalities().len() + system.inequalities().len();
        self.0.set(self.0.get().saturating_sub(rows.saturating_mul(rows)));
        !self.is_spent()
    }
}

/// Whether a nest may be tiled, or else why not.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tiling {
    Legal,
    /// A dependence always points backward along a loop.
    Backward(Obstacle),
    /// Two accesses that may depend on each other could swap.
    Reordering(Obstacle),
    /// The analysis met its limit first.
    TooCostly,
}

/// Whether a rectangular band of perfectly nested loops may be cut into tiles of these sizes.
pub fn judge_tiling<'a>(band: &[For<'a>], sizes: &[u64], aliases: &Aliases) -> Tiling {
    let mut touches = touches(*band[0]);
    touches.retain(|touch| !touch.is_private_to(*band[0]));
    let writers = touches.iter().enumerate().filter(|(_, touch)| touch.writes);
    let pairs = writers.flat_map(|(index, writer)| {
        let others = touches.iter().enumerate().filter(move |(other, touch)| !touch.writes || *other >= index);
        others.filter(|(_, touch)| writer.conflicts_with(touch, aliases)).map(move |(_, touch)| [writer, touch])
    });
    let pairs: Vec<_> = pairs.take(MAX_PAIRS + 1).collect();

    let budget = Budget(WORK_FOR_SAFETY.into());
    let reversed_among = |pairs: &[[&Touch<'a>; 2]]| {
        let rivals: Vec<_> = touches.iter().filter(|touch| pairs[0][0].conflicts_with(touch, aliases)).collect();
        if is_scratch(band, &rivals) {
            return None;
        }
        let harmful = pairs.iter().filter(|&&pair| !store_same_value(*band[0], pair));
        let mut dependences = harmful.flat_map(|&[writer, other]| [[writer, other], [other, writer]]);
        let pair = dependences.find(|&pair| may_be_reversed(band, sizes, pair, &budget))?;
        let why = match pair.map(|touch| touch.writes) {
            [true, false] => "a tile would read an element before an earlier iteration has written it",
            [false, _] => "a tile would overwrite an element before an earlier iteration has read it",
            [true, true] => "two writes to one element could change places",
        };
        Some(Obstacle::between(why, pair))
    };
    let distances = Budget(WORK_FOR_DISTANCES.into());
    let mut dependences = pairs.iter().flat_map(|&[writer, other]| [[writer, other], [other, writer]]);
    if let Some(pair) =
        dependences.find(|&pair| !distances.is_spent() && always_points_backward(band, pair, &distances))
    {
        return Tiling::Backward(Obstacle::between("a dependence points backward along an inner loop", pair));
    }
    // Tiles that span one iteration of each loop but the last are visited in the original order.
    if sizes[..sizes.len() - 1].iter().all(|&size| size == 1) {
        return Tiling::Legal;
    }
    if pairs.len() > MAX_PAIRS {
        return Tiling::TooCostly;
    }
    match pairs.chunk_by(|first, second| first[0].memref == second[0].memref).find_map(reversed_among) {
        None => Tiling::Legal,
        Some(_) if budget.is_spent() => Tiling::TooCostly,
        Some(obstacle) => Tiling::Reordering(obstacle),
    }
}

/// Why the iterations of a loop must run in order, if they must.
pub fn carried_dependence(op: For<'_>, aliases: &Aliases) -> Option<Obstacle> {
    if !op.results().is_empty() {
        return Some("each iteration hands values to the next".into());
    }
    carried_through_memory(op, aliases)
}

/// Like [`carried_dependence`], but for the values that the loop carries.
pub fn carried_through_memory(op: For<'_>, aliases: &Aliases) -> Option<Obstacle> {
    let mut touches = touches(*op);
    touches.retain(|touch| !touch.is_private_to(*op));
    if touches.iter().any(|touch| Access::of(touch.op).is_none()) {
        return Some("an op that is no affine load or store touches memory".into());
    }
    let budget = Budget(WORK_FOR_SAFETY.into());
    let pairs =
        touches.iter().filter(|touch| touch.writes).flat_map(|writer| touches.iter().map(move |other| [writer, other]));
    pairs.filter(|[writer, other]| writer.conflicts_with(other, aliases)).find_map(|pair| {
        if !pair[0].shares_memref_with(pair[1], *op) {
            pair[0].op.depart_by_keeping(&ALIASED_ITERATIONS);
            return Some(Obstacle::between("it writes memory that it may also reach by another name", pair));
        }
        let mut domain = Domain::new(*op);
        let [(early, source), (late, target)] = pair.map(|touch| {
            let iteration = &mut domain.enter(touch.op, touch.op.body().root());
            (domain.value(iteration, op.variable()), element(&mut domain, iteration, touch))
        });
        source.iter().zip(&target).for_each(|(a, b)| domain.system.require_equal(a, b));
        let comes_first = |first, second| domain.allows(&|system| system.require_less(first, second));
        match () {
            () if !budget.pays_for(&domain.system) => Some("it has too many accesses to examine".into()),
            () if comes_first(&early, &late) => {
                Some(Obstacle::between("an iteration reads or writes what an earlier one wrote", pair))
            }
            () => comes_first(&late, &early)
                .then(|| Obstacle::between("an iteration overwrites what an earlier one read", [pair[1], pair[0]])),
        }
    })
}

static ALIASED_ITERATIONS: Departure = Departure {
    name: "parallelize-aliased",
    reference: "mlir-opt takes two memrefs for distinct memory, and so runs iterations at once that depend on each other",
};

/// Whether a dependence from the first access to the second has a varying but always negative distance along a loop
/// around both. That is the one case where mlir-opt declines to tile, be it harmless or not.
fn always_points_backward<'a>(band: &[For<'a>], touches: [&Touch<'a>; 2], budget: &Budget) -> bool {
    let [from, to] = touches.map(|touch| touch.op);
    let mut loops: Vec<_> = from.ancestors().filter_map(Op::cast::<For>).filter(|op| op.is_ancestor_of(to)).collect();
    loops.reverse();
    let carriers = 0..loops.len().saturating_sub(1).min(band.len() + 1);
    let can_repeat = loops[carriers.clone()].iter().any(|op| op.literal_trip_count().is_none_or(|count| count > 1));
    if !can_repeat || touches[0].memref != touches[1].memref || Access::of(from).and(Access::of(to)).is_none() {
        return false;
    }
    let mut domain = Domain::new(*band[0]);
    let [(early, source), (late, target)] = touches.map(|touch| {
        let iteration = &mut domain.enter(touch.op, *band[0]);
        let counters: Vec<_> = loops.iter().map(|op| domain.value(iteration, op.variable())).collect();
        (counters, element(&mut domain, iteration, touch))
    });
    source.iter().zip(&target).for_each(|(a, b)| domain.system.require_equal(a, b));
    carriers.into_iter().any(|carrier| {
        let mut system = domain.system.clone();
        system.require_less(&early[carrier], &late[carrier]);
        domain.system.require_equal(&early[carrier], &late[carrier]);
        let is_carried = budget.pays_for(&system) && !system.clone().is_empty();
        let distances = (carrier + 1..loops.len()).filter_map(|level| late[level].minus(&early[level]));
        let mut ranges =
            distances.take_while(|_| budget.pays_for(&system)).map(|distance| system.clone().range(&distance));
        is_carried && ranges.any(|range| range.min.zip(range.max).is_some_and(|(min, max)| min < max && max < 0))
    })
}

/// Whether the two can touch one element, the first in an earlier iteration that tiling puts in a later tile.
fn may_be_reversed<'a>(band: &[For<'a>], sizes: &[u64], touches: [&Touch<'a>; 2], budget: &Budget) -> bool {
    let mut domain = Domain::new(*band[0]);
    let origins: Vec<_> = band.iter().map(|&op| origin(&mut domain, op)).collect();
    let [first, second] = touches.map(|touch| Run::new(&mut domain, band, sizes, &origins, touch));
    if touches[0].shares_memref_with(touches[1], *band[0]) {
        first.element.iter().zip(&second.element).for_each(|(a, b)| domain.system.require_equal(a, b));
    }
    for carrier in 0..band.len() - 1 {
        let mut domain_here = domain.clone();
        domain_here.system.require_less(&first.counters[carrier], &second.counters[carrier]);
        for level in carrier + 1..band.len() {
            domain_here.system.require_equal(&first.tiles[level - 1], &second.tiles[level - 1]);
            if !budget.pays_for(&domain_here.system)
                || domain_here.allows(&|system| system.require_less(&second.tiles[level], &first.tiles[level]))
            {
                return true;
            }
        }
        domain.system.require_equal(&first.counters[carrier], &second.counters[carrier]);
        domain.system.require_equal(&first.tiles[carrier], &second.tiles[carrier]);
    }
    false
}

/// One run of an op inside the band.
struct Run {
    /// The induction variable of each loop.
    counters: Vec<LinearForm>,
    /// For each loop, the number of the tile.
    tiles: Vec<LinearForm>,
    /// The subscripts, if they are known.
    element: Vec<LinearForm>,
}

impl Run {
    fn new<'a>(
        domain: &mut Domain<'a>,
        band: &[For<'a>],
        sizes: &[u64],
        origins: &[LinearForm],
        touch: &Touch<'a>,
    ) -> Self {
        let iteration = &mut domain.enter(touch.op, touch.op.body().root());
        let counters: Vec<_> = band.iter().map(|op| domain.value(iteration, op.variable())).collect();
        let tiles = (0..band.len()).flat_map(|level| {
            let length = band[level].step().saturating_mul(sizes[level] as i64);
            let number = AffineMap::new(2, 0, vec![(AffineExpr::dim(0) - AffineExpr::dim(1)).floor_div(length)]);
            domain.system.apply(&number, &[counters[level].clone(), origins[level].clone()])
        });
        Self { tiles: tiles.collect(), counters, element: element(domain, iteration, touch) }
    }
}

/// Where the tiles of a loop start. For a loop with several lower bounds that could be anywhere.
fn origin<'a>(domain: &mut Domain<'a>, op: For<'a>) -> LinearForm {
    match &domain.evaluate(&mut Iteration::default(), &op.lower_bound())[..] {
        [start] => start.clone(),
        _ => domain.unknown(),
    }
}

/// The subscripts of any one element that an op touches.
pub(super) fn element<'a>(domain: &mut Domain<'a>, iteration: &mut Iteration, touch: &Touch<'a>) -> Vec<LinearForm> {
    let Some(access) = Access::of(touch.op).filter(|access| access.is_vector) else {
        return touch.scalar_subscripts().map(|map| domain.evaluate(iteration, &map)).unwrap_or_default();
    };
    let mut subscripts = domain.evaluate(iteration, &access.subscripts());
    let lanes = access.value().ty().shape().unwrap_or_default();
    for (subscript, &count) in subscripts.iter_mut().rev().zip(lanes.iter().rev()) {
        let lane = domain.unknown();
        domain.system.require_at_most(subscript, &lane);
        if let Some(end) = subscript.clone().offset(count)
            && !access.value().ty().scalable_dimensions().contains(&true)
        {
            domain.system.require_less(&lane, &end);
        }
        *subscript = lane;
    }
    subscripts
}
