//! Dependences between the affine accesses of many nests.
//!
//! Two accesses have one shape if they use one memref in the same way inside loops with the same bounds. They then
//! depend on the same things, so a question is solved once for each pair of shapes.

use std::cell::RefCell;

use passlab_ir::{AffineMap, Attr, Body, Op, OpId, RegionId, Traits, Type, ValueId};
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::buffers::add_touches;
use super::{Domain, Region, Touch, store_same_value};
use crate::affine::{Access, For, If, Parallel, ValueMap};

pub type Loops<'a> = SmallVec<[For<'a>; 8]>;

/// The `affine.for` ops around an op in its affine scope, outermost first.
pub fn loops_around(op: Op<'_>) -> Loops<'_> {
    let around = op.ancestors().skip(1).take_while(|outer| !outer.has(Traits::AFFINE_SCOPE));
    let mut loops: Loops<'_> = around.filter_map(Op::cast).collect();
    loops.reverse();
    loops
}

/// The `affine.for` ops that are around all of these, outermost first.
pub fn common_loops<'a>(ops: impl IntoIterator<Item = Op<'a>>) -> Loops<'a> {
    let mut ops = ops.into_iter();
    let mut shared = ops.next().map(loops_around).unwrap_or_default();
    for op in ops {
        while shared.last().is_some_and(|last| last.op == op || !last.is_ancestor_of(op)) {
            shared.pop();
        }
    }
    shared
}

/// The nearest region around an op that no affine loop or condition owns. mlir-opt compares only the accesses
/// that have the same one.
pub fn analysis_scope(op: Op<'_>) -> Option<RegionId> {
    let is_affine = |op: Op<'_>| op.is(&For) || op.is(&If) || op.is(&Parallel);
    op.ancestors()
        .filter_map(Op::parent_region)
        .find(|region| !region.parent_op().is_some_and(is_affine))
        .map(|it| it.id())
}

/// An affine load or store.
#[derive(Clone, Copy)]
pub struct Site {
    pub op: OpId,
    pub memref: ValueId,
    pub is_store: bool,
    pub shape: u32,
}

impl Site {
    pub fn access(self, body: &Body) -> Access<'_> {
        Access::of(body.op(self.op)).expect("a site is an access")
    }
}

/// The first site of each shape.
pub fn distinct<'s>(sites: impl IntoIterator<Item = &'s Site>) -> Vec<Site> {
    let mut seen = FxHashSet::default();
    sites.into_iter().copied().filter(|site| seen.insert(site.shape)).collect()
}

#[derive(PartialEq, Eq, Hash)]
enum Part {
    Access(ValueId, bool, Type),
    Map(AffineMap),
    Step(i64),
    /// The induction variable of the loop at this depth.
    Counter(usize),
    Value(ValueId),
    Constant(Attr),
    /// A region of any other op.
    Region(RegionId),
}

/// Which runs of two accesses a question is about.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Runs {
    /// Those in one iteration of all the loops that they share, which are this many.
    Together(usize),
    /// Those where the loop at this depth runs the first access in an earlier iteration.
    CarriedBy(usize),
    /// Like `CarriedBy`, and in different iterations of the deeper loop too.
    Skewed(usize, usize),
}

/// The shapes of the accesses to one memref, and the number of loops that stand still.
type Footprint = (Vec<u32>, usize);

#[derive(Default)]
pub struct Sites {
    shapes: RefCell<FxHashMap<Vec<Part>, u32>>,
    known: RefCell<FxHashMap<OpId, Site>>,
    sizes: RefCell<FxHashMap<Footprint, Option<u64>>>,
    answers: RefCell<FxHashMap<(u32, u32, Runs), bool>>,
}

impl Sites {
    pub fn get(&self, op: Op<'_>) -> Option<Site> {
        let access = Access::of(op)?;
        Some(*self.known.borrow_mut().entry(op.id()).or_insert_with(|| {
            let mut shapes = self.shapes.borrow_mut();
            let next = shapes.len() as u32;
            let shape = *shapes.entry(shape_of(access)).or_insert(next);
            Site { op: op.id(), memref: access.memref().id(), is_store: access.is_store, shape }
        }))
    }

    pub fn inside(&self, root: Op<'_>) -> Vec<Site> {
        root.walk().filter_map(|op| self.get(op)).collect()
    }

    /// The [`touches`] inside `root`, with only the first of the accesses that have one shape and one `place`.
    pub fn distinct_touches<'a>(&self, root: Op<'a>, place: &dyn Fn(Op<'a>) -> usize) -> Vec<Touch<'a>> {
        let mut seen = FxHashSet::default();
        let mut touches = Vec::new();
        for op in root.walk() {
            if self.get(op).is_none_or(|site| seen.insert((site.shape, place(op)))) {
                add_touches(op, &mut touches);
            }
        }
        touches
    }

    /// To be called when accesses inside `root`, or the loops around them, have changed.
    pub fn forget(&self, root: Op<'_>) {
        let mut known = self.known.borrow_mut();
        for op in root.walk() {
            known.remove(&op.id());
        }
    }

    /// The bytes in the boxes around what some sites touch while the outermost `depth` loops stand still.
    pub fn bytes_touched(&self, body: &Body, sites: &[Site], depth: usize) -> Option<u64> {
        let mut sites = distinct(sites);
        sites.sort_by_key(|site| site.memref.index());
        sites.chunk_by(|a, b| a.memref == b.memref).try_fold(0_u64, |total, sites| {
            let measure = || {
                let mut accesses = sites.iter().map(|site| site.access(body));
                let first = Region::of(accesses.next()?, depth)?;
                accesses.try_fold(first, |region, access| region.joined_with(access, depth, true))?.bytes()
            };
            let key = (sites.iter().map(|site| site.shape).collect(), depth);
            total.checked_add((*self.sizes.borrow_mut().entry(key).or_insert_with(measure))?)
        })
    }

    /// Whether one of the two writes, and they may start at one element of one memref.
    pub fn conflict(&self, body: &Body, pair: [Site; 2], runs: Runs) -> bool {
        (pair[0].is_store || pair[1].is_store) && self.meet(body, pair, runs)
    }

    /// Whether they may start at one element of one memref.
    pub fn meet(&self, body: &Body, [first, second]: [Site; 2], runs: Runs) -> bool {
        let solve = || may_meet([first, second].map(|site| site.access(body)), runs);
        first.memref == second.memref
            && *self.answers.borrow_mut().entry((first.shape, second.shape, runs)).or_insert_with(solve)
    }

    /// Two of the sites with a dependence in such runs. The loops that those name must be around them all.
    pub fn carried(&self, body: &Body, sites: &[Site], runs: Runs) -> Option<[Site; 2]> {
        let mut pairs = sites.iter().flat_map(|&first| sites.iter().map(move |&second| [first, second]));
        pairs.find(|&pair| self.conflict(body, pair, runs))
    }
}

/// The bytes in the boxes around what one run of a nest touches, if their sizes are constant.
pub fn footprint(nest: For<'_>) -> Option<u64> {
    let sites = Sites::default();
    sites.bytes_touched(nest.body(), &sites.inside(*nest), loops_around(*nest).len())
}

fn shape_of(access: Access<'_>) -> Vec<Part> {
    let loops = loops_around(access.op);
    let mut parts = vec![Part::Access(access.memref().id(), access.is_store, access.value().ty())];
    let add = |parts: &mut Vec<Part>, map: ValueMap| {
        let ValueMap { map, operands } = map.composed_if_applied(access.op.body());
        parts.push(Part::Map(map));
        parts.extend(operands.iter().map(|&operand| {
            loops.iter().position(|op| op.variable().id() == operand).map_or(Part::Value(operand), Part::Counter)
        }));
    };
    add(&mut parts, access.subscripts());
    // Stores of one invariant value commute, so such a store must not stand for another.
    if loops.last().is_some_and(|&op| store_same_value(*op, [&Touch::of_access(access); 2])) {
        parts.push(access.value().constant().map_or(Part::Value(access.value().id()), Part::Constant));
    }
    for region in access.op.ancestors().filter_map(Op::parent_region) {
        match region.parent_op().and_then(Op::cast::<For>) {
            Some(op) => {
                add(&mut parts, op.lower_bound());
                add(&mut parts, op.upper_bound());
                parts.push(Part::Step(op.step()));
            }
            None => parts.push(Part::Region(region.id())),
        }
    }
    parts
}

fn may_meet(pair: [Access<'_>; 2], runs: Runs) -> bool {
    let loops = loops_around(pair[0].op);
    let mut domain = Domain::new(match runs {
        Runs::Together(_) => pair[0].op,
        Runs::CarriedBy(depth) | Runs::Skewed(depth, _) => *loops[depth],
    });
    domain.is_coarse = true;
    let mut iterations = pair.map(|access| domain.enter(access.op, access.op.body().root()));
    let [source, target] = [0, 1].map(|at| domain.evaluate(&mut iterations[at], &pair[at].subscripts()));
    source.iter().zip(&target).for_each(|(a, b)| domain.system.require_equal(a, b));
    if let Runs::CarriedBy(depth) | Runs::Skewed(depth, _) = runs {
        let [early, late] = iterations.each_mut().map(|it| domain.value(it, loops[depth].variable()));
        domain.system.require_less(&early, &late);
    }
    match runs {
        Runs::Skewed(_, depth) => {
            let [a, b] = iterations.each_mut().map(|it| domain.value(it, loops[depth].variable()));
            domain.may_differ(&a, &b)
        }
        _ => !domain.system.is_empty(),
    }
}
