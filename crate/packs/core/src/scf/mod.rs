//! The `scf` dialect: loops and conditionals that hold their bodies as regions.

mod build;
mod combine;
mod conditional;
mod execute;
mod flow;
mod forall;
mod parallel;
mod repeat;
mod syntax;
mod trips;
mod verify;

pub use build::*;
pub use conditional::replace_yield;
pub use execute::{inline_execute_region, inline_with_exit};
pub use forall::DeviceMapping;
pub use forall::{Forall, InParallel};
use passlab_interfaces::stack::Concurrent;
use passlab_ir::interfaces::Inlining;
use passlab_ir::text::Directive;
use passlab_ir::{
    ANY_TYPE, Attr, Block, Dialect, I1, I64Array, INDEX, Int, Op, Pattern, Region, SIGNLESS_INTEGER_OR_INDEX, TypeRule,
    UnitAttr, Value, Values, View, ops,
};

use crate::region_branch::{ERASE_UNUSED_INPUTS, FORWARD_INPUTS, MERGE_EQUAL_INPUTS};

pub static DIALECT: Dialect = Dialect {
    summary: "Loops and conditionals that hold their bodies as regions.",
    ops: &[OPS, forall::FORALL_OPS],
    interfaces: &[&Inlining::OPS_AND_REGIONS],
    ..Dialect::named("scf")
};

ops! {
    OPS;

    /// Runs its body for each value from a lower bound up to an upper one, and carries values from run to run.
    For "scf.for" {
        operands: [
            lower_bound: SIGNLESS_INTEGER_OR_INDEX,
            upper_bound: SIGNLESS_INTEGER_OR_INDEX,
            step: SIGNLESS_INTEGER_OR_INDEX,
            inits: ANY_TYPE[*],
        ],
        results: [outputs: ANY_TYPE[*]],
        properties: [unsigned_cmp as "unsignedCmp": UnitAttr[?]],
        regions: [region: One],
        traits: [LOOP, ALLOCATION_SCOPE, RECURSIVE_EFFECTS, RECURSIVELY_SPECULATABLE],
        types: [TypeRule::Holds {
            check: |op| op.operand(0).ty() == op.operand(1).ty() && op.operand(0).ty() == op.operand(2).ty(),
            description: "all of {lowerBound, upperBound, step} have same type",
        }],
        terminator: Yield,
        speculatable: has_unit_step,
        interfaces: [flow::FOR],
        parse: syntax::parse_for,
        print: syntax::print_for,
        verify: verify::for_counts,
        verify_regions: verify::for_types,
        patterns: [
            Pattern::new("SimplifyTrivialLoops", trips::simplify_trivial_loop),
            FORWARD_INPUTS,
            MERGE_EQUAL_INPUTS,
            ERASE_UNUSED_INPUTS,
        ],
    }

    /// Runs one of two regions, by a condition.
    If "scf.if" {
        operands: [condition: I1],
        results: [outputs: ANY_TYPE[*]],
        regions: [then_region as "thenRegion": One, else_region as "elseRegion": AtMostOne],
        traits: [RECURSIVE_EFFECTS, RECURSIVELY_SPECULATABLE, NO_REGION_ARGUMENTS],
        terminator: Yield,
        interfaces: [flow::IF],
        parse: syntax::parse_if,
        print: syntax::print_if,
        verify: verify::conditional,
        folds: [conditional::swap_on_negation],
        patterns: conditional::PATTERNS,
    }

    /// Runs two regions in turn, until the first ends with a false condition.
    While "scf.while" {
        operands: [inits: ANY_TYPE[*]],
        results: [outputs: ANY_TYPE[*]],
        regions: [before: One, after: One],
        traits: [LOOP, RECURSIVE_EFFECTS, SINGLE_BLOCK],
        interfaces: [flow::WHILE],
        parse: syntax::parse_while,
        print: syntax::print_while,
        verify: verify::while_terminators,
        patterns: repeat::PATTERNS,
    }

    /// Ends the first region of an `scf.while`: passes values to the second, or out of the loop.
    Condition "scf.condition" {
        operands: [condition: I1, args: ANY_TYPE[*]],
        traits: [PURE, TERMINATOR],
        parents: [While],
        interfaces: [flow::CONDITION],
        format: "`(` $condition `)` attr-dict ($args^ `:` type($args))?",
    }

    /// Runs a region, which may have several blocks, once.
    ExecuteRegion "scf.execute_region" {
        results: [outputs: ANY_TYPE[*]],
        properties: [no_inline: UnitAttr[?]],
        regions: [region: Any],
        traits: [RECURSIVE_EFFECTS],
        interfaces: [flow::EXECUTE_REGION],
        parse: syntax::parse_execute_region,
        print: syntax::print_execute_region,
        verify: verify::execute_region,
        patterns: [
            Pattern::new("SingleBlockExecuteInliner", execute::inline_single_block),
            Pattern::new("MultiBlockExecuteInliner", execute::inline_blocks),
            FORWARD_INPUTS,
            MERGE_EQUAL_INPUTS,
            ERASE_UNUSED_INPUTS,
        ],
    }

    /// Runs the region whose case is the operand's value, or else a default region.
    IndexSwitch "scf.index_switch" {
        operands: [arg: INDEX],
        results: [outputs: ANY_TYPE[*]],
        properties: [cases: I64Array],
        regions: [default_region as "defaultRegion": One, case_regions as "caseRegions": One[*]],
        traits: [RECURSIVE_EFFECTS],
        terminator: Yield,
        interfaces: [flow::INDEX_SWITCH],
        format: "$arg attr-dict (`->` type($outputs)^)? custom<Cases>($cases, $caseRegions) `\\n` \
                 `` `default` $defaultRegion",
        directives: [Directive { name: "Cases", parse: syntax::parse_cases, print: syntax::print_cases }],
        verify: verify::index_switch,
        patterns: [
            Pattern::new("FoldConstantCase", conditional::constant_case),
            FORWARD_INPUTS,
            MERGE_EQUAL_INPUTS,
            ERASE_UNUSED_INPUTS,
        ],
    }

    /// Runs its body for each point of a grid, in any order, and may reduce values over all runs.
    Parallel "scf.parallel" {
        operands: [lower_bounds: INDEX[*], upper_bounds: INDEX[*], steps: INDEX[*], inits: ANY_TYPE[*]],
        results: [outputs: ANY_TYPE[*]],
        regions: [region: One],
        traits: [LOOP, ALLOCATION_SCOPE, RECURSIVE_EFFECTS, OPERAND_SEGMENTS],
        terminator: Reduce,
        interfaces: [Concurrent, flow::PARALLEL],
        parse: syntax::parse_parallel,
        print: syntax::print_parallel,
        verify: verify::parallel,
        patterns: [
            Pattern::new("ParallelOpSingleOrZeroIterationDimsFolder", parallel::drop_trivial_dimensions),
            Pattern::new("MergeNestedParallelLoops", parallel::merge_nested),
        ],
    }

    /// Ends the body of an `scf.parallel`, with a region for each operand that combines two such values.
    Reduce "scf.reduce" {
        operands: [values: ANY_TYPE[*]],
        regions: [reductions: One[*]],
        traits: [TERMINATOR, RECURSIVE_EFFECTS],
        parents: [Parallel],
        interfaces: [flow::REDUCE],
        format: "(`(` $values^ `:` type($values) `)`)? $reductions attr-dict",
        verify_regions: verify::reduce,
    }

    /// Gives the combined value in a region of an `scf.reduce`.
    ReduceReturn "scf.reduce.return" {
        operands: [value: ANY_TYPE],
        traits: [PURE, TERMINATOR],
        parents: [Reduce],
        format: "$value attr-dict `:` type($value)",
        verify: verify::reduce_return,
    }

    /// Ends a region, and passes values to whatever runs next.
    Yield "scf.yield" {
        operands: [values: ANY_TYPE[*]],
        traits: [PURE, TERMINATOR, RETURN_LIKE],
        parents: [ExecuteRegion, For, If, IndexSwitch, While],
        format: "attr-dict ($values^ `:` type($values))?",
    }
}

/// With any other step the counter could wrap past the bound, and never stop.
fn has_unit_step(for_op: For<'_>) -> bool {
    for_op.step().constant().and_then(Attr::as_int).is_some_and(Int::is_one)
}

/// The block of a region that is declared to have one.
fn block_of(region: Region<'_>) -> Block<'_> {
    region.entry().expect("a verified region has its block")
}

/// The terminator of such a block.
fn end_of(region: Region<'_>) -> Op<'_> {
    block_of(region).last_op().expect("a verified block has a terminator")
}

impl<'a> For<'a> {
    pub fn loop_body(self) -> Block<'a> {
        block_of(self.region())
    }

    pub fn induction_variable(self) -> Value<'a> {
        self.loop_body().argument(0)
    }

    /// The arguments of the body that hold the carried values.
    pub fn carried(self) -> Values<'a> {
        self.loop_body().arguments().slice(1..)
    }

    pub fn yield_op(self) -> Op<'a> {
        end_of(self.region())
    }

    pub fn is_unsigned(self) -> bool {
        self.unsigned_cmp().is_some()
    }
}

impl<'a> If<'a> {
    pub fn then_block(self) -> Block<'a> {
        block_of(self.then_region())
    }

    pub fn else_block(self) -> Option<Block<'a>> {
        self.else_region().entry()
    }
}

impl<'a> While<'a> {
    pub fn before_block(self) -> Block<'a> {
        block_of(self.before())
    }

    pub fn after_block(self) -> Block<'a> {
        block_of(self.after())
    }

    pub fn condition_op(self) -> Condition<'a> {
        View::wrap(end_of(self.before()))
    }

    pub fn yield_op(self) -> Op<'a> {
        end_of(self.after())
    }
}

impl<'a> Parallel<'a> {
    pub fn loop_body(self) -> Block<'a> {
        block_of(self.region())
    }

    pub fn reduce_op(self) -> Op<'a> {
        end_of(self.region())
    }
}
