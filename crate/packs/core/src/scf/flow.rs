//! How control and values pass among the regions of each `scf` op.

use passlab_ir::interfaces::{Point, Points, RegionBranch, RegionTerminator};
use passlab_ir::{Attr, Op, Values, View};
use smallvec::smallvec;

use super::{IndexSwitch, block_of};

const FIRST: Point = Point::Region(0);
const SECOND: Point = Point::Region(1);

/// The results, or a region's arguments but for the first `skipped`.
fn inputs(op: Op<'_>, point: Point, skipped: usize) -> Values<'_> {
    match point {
        Point::Parent => op.results(),
        Point::Region(index) => block_of(op.region(index)).arguments().slice(skipped..),
    }
}

pub static EXECUTE_REGION: RegionBranch = RegionBranch {
    successors: |_, from| smallvec![if from == Point::Parent { FIRST } else { Point::Parent }],
    entered: |_, _| None,
    entry_operands: |_, _| 0..0,
    inputs: |op, point| inputs(op, point, usize::MAX),
    most_runs: |_, _, _| None,
};

pub static FOR: RegionBranch = RegionBranch {
    successors: |_, _| smallvec![FIRST, Point::Parent],
    entry_operands: |op, _| 3..op.operands().len(),
    inputs: |op, point| inputs(op, point, 1),
    ..EXECUTE_REGION
};

/// No value passes along an edge: the results are combined from all runs of the body.
pub static PARALLEL: RegionBranch =
    RegionBranch { successors: FOR.successors, inputs: |op, _| op.results().slice(..0), ..EXECUTE_REGION };

/// Each thread runs the body once.
pub static FORALL: RegionBranch = RegionBranch {
    successors: |_, from| if from == Point::Parent { smallvec![FIRST, from] } else { smallvec![Point::Parent] },
    ..PARALLEL
};

pub static REDUCE: RegionTerminator = RegionTerminator { forwarded: |_, _| 0..0, taken: |_, _| None };

pub static IF: RegionBranch = RegionBranch {
    successors: |op, from| {
        if from == Point::Parent { smallvec![FIRST, otherwise(op)] } else { smallvec![Point::Parent] }
    },
    entered: |op, constants| Some(smallvec![if constants[0]?.as_bool()? { FIRST } else { otherwise(op) }]),
    most_runs: |_, region, constants| {
        Some(constants[0].and_then(Attr::as_bool).is_none_or(|condition| condition == (region == 0)).into())
    },
    ..EXECUTE_REGION
};

fn otherwise(op: Op<'_>) -> Point {
    if op.region(1).is_empty() { Point::Parent } else { SECOND }
}

pub static WHILE: RegionBranch = RegionBranch {
    successors: |_, from| if from == FIRST { smallvec![Point::Parent, SECOND] } else { smallvec![FIRST] },
    entry_operands: |op, _| 0..op.operands().len(),
    inputs: |op, point| inputs(op, point, 0),
    ..EXECUTE_REGION
};

pub static CONDITION: RegionTerminator = RegionTerminator {
    forwarded: |op, _| 1..op.operands().len(),
    taken: |_, constants| Some(smallvec![if constants[0]?.as_bool()? { SECOND } else { Point::Parent }]),
};

pub static INDEX_SWITCH: RegionBranch = RegionBranch {
    successors: |op, from| match from {
        Point::Parent => (0..op.regions().len()).map(Point::Region).collect(),
        Point::Region(_) => Points::from_slice(&[Point::Parent]),
    },
    entered: |op, constants| Some(smallvec![Point::Region(chosen_region(View::wrap(op), constants[0])?)]),
    most_runs: |op, region, constants| {
        Some(chosen_region(View::wrap(op), constants[0]).is_none_or(|chosen| chosen == region).into())
    },
    ..EXECUTE_REGION
};

/// The index of the region that runs for a constant operand.
pub fn chosen_region(switch: IndexSwitch<'_>, constant: Option<Attr>) -> Option<usize> {
    let value = constant?.as_i64()?;
    Some(switch.cases().iter().position(|&case| case == value).map_or(0, |case| case + 1))
}
