//! Dependences between the affine accesses of many nests.
//!
//! Two accesses have one shape if they use one memref in the same way inside loops with the same bounds. They then
//! depend on the same things, so a question is solved once for each pair of shapes.

use std::cell::RefCell;

use passlab_ir::{AffineMap, Body, Op, OpId, RegionId, Traits, Type, ValueId};
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::{Domain, Touch, store_same_value, touches};
use crate::affine::{Access, For, ValueMap};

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
    let shared = ops.into_iter().map(loops_around).reduce(|mut shared, loops| {
        shared.truncate(shared.iter().zip(&loops).take_while(|(a, b)| a.op == b.op).count());
        shared
    });
    shared.unwrap_or_default()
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

#[derive(Default)]
pub struct Sites {
    shapes: RefCell<FxHashMap<Vec<Part>, u32>>,
    known: RefCell<FxHashMap<OpId, Site>>,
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
        let mut touches = touches(root);
        touches.retain(|touch| {
            // Stores of one invariant value commute, so such a store must not stand for another.
            let invariant = touch.stored().filter(|_| store_same_value(root, [touch; 2])).map(|value| value.id());
            self.get(touch.op).is_none_or(|site| seen.insert((site.shape, place(touch.op), invariant)))
        });
        touches
    }

    /// To be called when accesses inside `root`, or the loops around them, have changed.
    pub fn forget(&self, root: Op<'_>) {
        let mut known = self.known.borrow_mut();
        for op in root.walk() {
            known.remove(&op.id());
        }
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
