//! `affine.for`, `affine.parallel`, and the op that ends their bodies.

mod parallel;
mod sequential;
mod sequential_rules;
mod sequential_syntax;

use passlab_interfaces::stack::Concurrent;
use passlab_ir::{
    ANY_TYPE, AffineMapAttr, Attr, Dense, I64ArrayAttr, INDEX, IndexAttr, Op, Type, Verified, ensure, ops,
    property_kinds,
};

use super::{DIALECT, If};
use passlab_core::arith::AtomicRmwKind;

property_kinds! {
    pub Reductions "Reduction ops", list of Attr {
        Any, |attr| attr.as_array_of(|kind| AtomicRmwKind::read(kind).is_some()), Attr::array
    }
    pub GroupSizes "32-bit signless integer elements attribute": Dense {
        Any,
        |attr| attr.as_dense().filter(|sizes| sizes.ty().element() == Some(Type::I32)),
        |sizes| sizes.reshaped(sizes.ty()),
    }
}

ops! {
    pub(super) LOOP_OPS;

    /// Counts from the greatest of its lower bounds up to the least of its upper bounds, by a constant step.
    For "affine.for" {
        operands: [lower_bound_operands: INDEX[*], upper_bound_operands: INDEX[*], inits: ANY_TYPE[*]],
        results: [outputs: ANY_TYPE[*]],
        properties: [
            lower_bound_map as "lowerBoundMap": AffineMapAttr,
            upper_bound_map as "upperBoundMap": AffineMapAttr,
            step: IndexAttr,
        ],
        regions: [loop_region as "region": One],
        traits: [OPERAND_SEGMENTS, LOOP, ALLOCATION_SCOPE, RECURSIVE_EFFECTS, RECURSIVELY_SPECULATABLE],
        terminator: Yield,
        parse: sequential_syntax::parse,
        print: sequential_syntax::print,
        verify_regions: sequential::verify,
        speculatable: sequential::always_ends,
        folds: [sequential_rules::simplify_bounds, sequential_rules::never_runs, sequential_rules::only_yields],
        interfaces: [sequential::BRANCH],
    }

    /// Runs its body for each point of a box, in any order, and reduces the values that it yields.
    Parallel "affine.parallel" {
        operands: [map_operands: INDEX[*]],
        results: [outputs: ANY_TYPE[*]],
        properties: [
            reductions: Reductions,
            lower_bounds_map as "lowerBoundsMap": AffineMapAttr,
            lower_bounds_groups as "lowerBoundsGroups": GroupSizes,
            upper_bounds_map as "upperBoundsMap": AffineMapAttr,
            upper_bounds_groups as "upperBoundsGroups": GroupSizes,
            steps: I64ArrayAttr,
        ],
        regions: [loop_region as "region": One],
        traits: [LOOP, ALLOCATION_SCOPE, RECURSIVE_EFFECTS, RECURSIVELY_SPECULATABLE],
        terminator: Yield,
        parse: parallel::parse,
        print: parallel::print,
        verify: parallel::verify,
        folds: [parallel::compose_bounds],
        interfaces: [Concurrent],
    }

    /// Ends an affine region, and hands values to the op around it.
    Yield "affine.yield" {
        operands: [operands: ANY_TYPE[*]],
        traits: [PURE, TERMINATOR, RETURN_LIKE],
        format: "attr-dict ($operands^ `:` type($operands))?",
        verify: verify_yield,
    }
}

pub use parallel::reduces;
pub use sequential::for_loop;

fn verify_yield(op: Op<'_>) -> Verified {
    let parent = op.parent_op().filter(|parent| parent.is(&For) || parent.is(&If) || parent.is(&Parallel));
    let results = parent.ok_or_else(|| op.error("only terminates affine.if/for/parallel regions"))?.results();
    let has_count = results.len() == op.operands().len();
    ensure!(op, has_count, "parent of yield must have same number of results as the yield operands");
    ensure!(op, results.types() == op.operands().types(), "types mismatch between yield op and its parent");
    Ok(())
}
