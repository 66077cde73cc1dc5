//! `affine.if`: a choice by whether a point lies in an integer set.

use passlab_ir::interfaces::{Point, Points, RegionBranch};
use passlab_ir::text::{OpParser, OpPrinter, Parsed, RegionParts};
use passlab_ir::{
    ANY_TYPE, Attr, Block, Folded, IntegerSetAttr, OpId, OpState, OrDecline, Pattern, Rewriter, Verified, decline,
    ensure, ops,
};

use super::maps::syntax;
use super::{DIALECT, ValueMap, Yield, verify_roles};

ops! {
    pub(super) CONDITION_OPS;

    /// Runs its first region if its operands lie in an integer set, and otherwise its second.
    If "affine.if" {
        operands: [inputs: ANY_TYPE[*]],
        results: [outputs: ANY_TYPE[*]],
        properties: [condition: IntegerSetAttr],
        regions: [then_region as "thenRegion": One, else_region as "elseRegion": Any],
        traits: [RECURSIVE_EFFECTS, RECURSIVELY_SPECULATABLE, NO_REGION_ARGUMENTS],
        terminator: Yield,
        parse: parse,
        print: print,
        verify: verify,
        folds: [compose_condition],
        patterns: [
            Pattern::new("SimplifyDeadElse", drop_empty_else),
            Pattern::new("AlwaysTrueOrFalseIf", take_known_branch),
        ],
        interfaces: [BRANCH],
    }
}

static BRANCH: RegionBranch = RegionBranch {
    successors: |op, from| match from {
        Point::Parent if op.region(1).is_empty() => Points::from_slice(&[Point::Region(0), Point::Parent]),
        Point::Parent => Points::from_slice(&[Point::Region(0), Point::Region(1)]),
        Point::Region(_) => Points::from_slice(&[Point::Parent]),
    },
    entered: |_, _| None,
    entry_operands: |_, _| 0..0,
    inputs: |op, point| if point == Point::Parent { op.results() } else { op.results().slice(..0) },
    most_runs: |_, _, _| None,
};

impl If<'_> {
    /// The left side of each constraint.
    pub fn left_sides(self) -> ValueMap {
        ValueMap::new(self.condition().left_sides(), &self.operands().ids())
    }
}

fn parse(parser: &mut dyn OpParser, state: &mut OpState) -> Parsed {
    let (attr, set) = syntax::attr_of_kind(parser, Attr::as_integer_set)?;
    state.set(&If::key().condition(), attr);
    syntax::parse_inputs_of(parser, &mut state.operands, "integer set", (set.dims, set.symbols))?;
    state.result_types = parser.take_arrow_types()?;
    for is_first in [true, false] {
        let is_present = is_first || parser.take("else");
        let region = if is_present { parser.region(&[])? } else { parser.body().create_region() };
        if is_present {
            parser.body().ensure_terminator(region, &Yield, state.location);
        }
        state.regions.push(region);
    }
    parser.attr_dict(state)
}

fn print(printer: &mut dyn OpPrinter, op: If<'_>) {
    printer.text(" ");
    syntax::print_applied(printer, Attr::integer_set(op.condition()), op.condition().dims, op.operands());
    let has_results = !op.results().is_empty();
    if has_results {
        printer.arrow_types(&op.results().types());
    }
    for (region, opening) in op.regions().zip([" ", " else "]).filter(|(region, _)| !region.is_empty()) {
        printer.text(opening);
        printer.region(region, RegionParts::NO_ARGUMENTS.with_terminators(has_results));
    }
    printer.attr_dict(*op, &["condition"]);
}

fn verify(op: If<'_>) -> Verified {
    let is_right = op.operands().len() == op.condition().inputs();
    ensure!(op, is_right, "operand count and condition integer set dimension and symbol count must match");
    verify_roles(*op, op.operands(), op.condition().dims)
}

fn compose_condition(op: If<'_>) -> Option<Folded> {
    let new = op.left_sides().composed_if_applied(op.body()).canonical(op.body());
    (new != op.left_sides()).then(|| {
        let set = Attr::integer_set(&op.condition().with_left_sides(new.map));
        Folded::in_place(move |body, op| {
            body.set_attr(op, &If::key().condition(), Some(set));
            body.set_operands(op, &new.operands);
        })
    })
}

fn drop_empty_else(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let view = rewriter.view::<If>(op);
    let block = view
        .else_region()
        .entry()
        .filter(|block| block.only_op().is_some() && view.results().is_empty())
        .or_decline("it has no else region that does nothing")?
        .id();
    rewriter.erase_block(block);
    rewriter.modify(op, |_| Some(()))
}

/// Decides `0 == 0` and `1 == 0`, the normal forms of the whole space and of the empty set.
fn take_known_branch(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let view = rewriter.view::<If>(op);
    let [only] = &view.condition().constraints[..] else { return decline("the condition is not known") };
    let region = only
        .expr
        .as_constant()
        .filter(|value| only.is_equality && matches!(value, 0 | 1))
        .or_decline("the condition is not known")?;
    match view.region(region as usize).entry().map(Block::id) {
        Some(block) => rewriter.replace_op_with_block(op, block, &[]),
        None => rewriter.erase_op(op),
    }
    Some(())
}
