//! Building a tiled nest: loops over the tiles, around loops over the points of one tile.

use crate::affine::{For, If, ValueMap, Yield, for_loop};
use passlab_ir::affine::Constraint;
use passlab_ir::{AffineExpr, AffineMap, IntegerSet, Mapping, Op, OpId, Position, Rewriter, ValueId};

use crate::passes::affine::analysis::TripCount;

pub struct Nest {
    axes: Vec<Axis>,
    /// The ops of the innermost loop, but its terminator.
    ops: Vec<OpId>,
}

/// One loop of the original band.
struct Axis {
    variable: ValueId,
    lower: ValueMap,
    upper: ValueMap,
    step: i64,
    tile_step: i64,
    /// How far a tile reaches, which is less than its step if the loop is shorter than one tile.
    reach: i64,
    /// Whether the last tile may be cut short by the upper bound.
    is_ragged: bool,
}

impl Nest {
    /// The product of each size and its loop's step must fit an index.
    pub fn new(band: &[For<'_>], sizes: &[u64]) -> Self {
        let axes = band.iter().zip(sizes).map(|(&op, &size)| {
            let trips = TripCount::of(op);
            let short = trips.as_ref().and_then(TripCount::as_constant).filter(|&count| count < size);
            Axis {
                variable: op.variable().id(),
                lower: op.lower_bound(),
                upper: op.upper_bound(),
                step: op.step(),
                tile_step: op.step() * size as i64,
                reach: op.step() * short.unwrap_or(size) as i64,
                is_ragged: short.is_none() && size > 1 && !trips.is_some_and(|trips| trips.is_multiple_of(size)),
            }
        });
        let ops = band[band.len() - 1].loop_body().ops_before_terminator().map(Op::id).collect();
        Self { axes: axes.collect(), ops }
    }

    /// Builds the nest at the rewriter's position, and moves the original's ops into it.
    pub fn build(&self, rewriter: &mut Rewriter<'_>, separate: bool) {
        let tiles = self.axes.iter().map(|axis| enter_loop(rewriter, &axis.lower, &axis.upper, axis.tile_step));
        let corners: Vec<_> = tiles.collect();
        let axes = || self.axes.iter().zip(corners.iter().copied());
        if separate && self.axes.iter().all(|axis| axis.step == 1) {
            let [full, partial] = branch_on(rewriter, self.room_left(&corners));
            let mut mapping = Mapping::default();
            rewriter.go_to(full);
            for (axis, corner) in axes() {
                let [start, end] = [0, axis.reach].map(|amount| shifted(corner, amount).canonical(rewriter));
                mapping.values.insert(axis.variable, enter_loop(rewriter, &start, &end, 1));
            }
            for &op in &self.ops {
                rewriter.clone_op(op, &mut mapping);
            }
            rewriter.go_to(partial);
        }
        for (axis, corner) in axes() {
            let point = enter_loop(rewriter, &shifted(corner, 0), &axis.end_of_tile(corner), axis.step);
            rewriter.replace_all_uses(axis.variable, point);
        }
        let position = rewriter.position();
        self.ops.iter().for_each(|&op| rewriter.move_op(op, position));
    }

    /// A map with no negative result where the tile at `corners` is full.
    fn room_left(&self, corners: &[ValueId]) -> ValueMap {
        let mut room = ValueMap::new(AffineMap::default(), &[]);
        for (axis, &corner) in self.axes.iter().zip(corners) {
            let ends = room.absorb(&axis.end_of_tile(corner));
            room.map.results.extend(ends[1..].iter().map(|bound| bound.clone() - ends[0].clone()));
        }
        room
    }
}

impl Axis {
    /// The upper bound of the points of a tile. Its first result is where a full tile ends.
    fn end_of_tile(&self, corner: ValueId) -> ValueMap {
        if !self.is_ragged {
            return shifted(corner, self.reach);
        }
        let mut end = self.upper.clone();
        let full = end.absorb(&shifted(corner, self.reach)).remove(0);
        end.map.results.insert(0, full);
        end
    }
}

fn shifted(value: ValueId, amount: i64) -> ValueMap {
    ValueMap::new(AffineMap::new(1, 0, vec![AffineExpr::dim(0) + amount]), &[value])
}

/// Creates a loop, goes inside it, and gives its induction variable.
fn enter_loop(rewriter: &mut Rewriter<'_>, lower: &ValueMap, upper: &ValueMap, step: i64) -> ValueId {
    let op = for_loop(rewriter, lower, upper, step);
    let view = rewriter.view::<For>(op);
    let variable = view.variable().id();
    let terminator = view.terminator().id();
    rewriter.go_to(Position::Before(terminator));
    variable
}

/// Creates an `affine.if` on whether no result is negative, and gives the positions in its two regions.
fn branch_on(rewriter: &mut Rewriter<'_>, sides: ValueMap) -> [Position; 2] {
    let ValueMap { map, operands } = sides.composed(rewriter).canonical(rewriter);
    let mut constraints: Vec<_> = map.results.into_iter().map(|expr| Constraint { expr, is_equality: false }).collect();
    if constraints.is_empty() {
        constraints.push(Constraint { expr: 0.into(), is_equality: true });
    }
    let set = IntegerSet { dims: map.dims, symbols: map.symbols, constraints };
    let op = If::builder(rewriter).condition(&set).inputs(&operands).create();
    let location = rewriter.location();
    [0, 1].map(|index| {
        let region = rewriter.op(op).region(index).id();
        let block = rewriter.create_block(region, None, &[]);
        rewriter.silently().ensure_terminator(region, &Yield, location);
        Position::Start(block)
    })
}
