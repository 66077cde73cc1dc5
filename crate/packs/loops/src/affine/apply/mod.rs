//! `affine.apply`, `affine.min` and `affine.max`: the value of a map.

mod build;
mod rules;

pub use build::*;
use passlab_ir::text::{OpParser, OpPrinter, Parsed};
use passlab_ir::{
    AffineExpr, AffineMap, AffineMapAttr, Attr, INDEX, Op, OpDef, OpState, Pattern, Type, Verified, ensure,
};
pub(super) use rules::simplify;

use super::maps::{map_of, syntax};
use super::{DIALECT, Role, scope_of};

/// Which of a map's results counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Extreme {
    Min,
    Max,
}

impl Extreme {
    pub fn op(self) -> &'static OpDef {
        if self == Self::Min { &Min } else { &Max }
    }

    fn of(op: Op<'_>) -> Option<Self> {
        [Self::Min, Self::Max].into_iter().find(|extreme| op.is(extreme.op()))
    }

    pub(super) fn keyword(self) -> &'static str {
        if self == Self::Min { "min" } else { "max" }
    }

    /// The extreme of the map's results, if all are constants.
    pub(super) fn of_constants(self, map: &AffineMap) -> Option<i64> {
        let values = map.results.iter().map(AffineExpr::as_constant).collect::<Option<Vec<_>>>()?.into_iter();
        if self == Self::Min { values.min() } else { values.max() }
    }
}

/// The pattern that composes and simplifies the map of the op whose C++ class is `Affine<class>Op`.
macro_rules! simplify_pattern {
    ($class:literal) => {
        Pattern::new(concat!("SimplifyAffineOp<mlir::affine::Affine", $class, "Op>"), $crate::affine::simplify)
    };
}
pub(super) use simplify_pattern;

macro_rules! extreme_patterns {
    ($class:literal) => {
        &[
            extreme_patterns!("CanonicalizeSingleResultAffineMinMaxOp", $class, rules::apply_only_result),
            extreme_patterns!("DeduplicateAffineMinMaxExpressions", $class, rules::drop_repeated_results),
            extreme_patterns!("MergeAffineMinMaxOp", $class, rules::merge_nested),
            simplify_pattern!($class),
            extreme_patterns!("CanonicalizeAffineMinMaxOpExprAndTermOrder", $class, rules::sort_results),
        ]
    };
    ($name:literal, $class:literal, $apply:path) => {
        Pattern::new(concat!($name, "<mlir::affine::Affine", $class, "Op>"), $apply)
    };
}

static MIN_PATTERNS: &[Pattern] = extreme_patterns!("Min");
static MAX_PATTERNS: &[Pattern] = extreme_patterns!("Max");

passlab_ir::op_families! {
    pub(super) APPLY_OPS;

    each {
        operands: [map_operands: INDEX[*]],
        results: [result: INDEX],
        properties: [map: AffineMapAttr],
        traits: [PURE],
        parse: parse,
        print: print,
    }

    /// The only result of an affine map.
    Apply "affine.apply" {
        verify: verify_apply,
        folds: [rules::select_operand, rules::evaluate],
        patterns: [simplify_pattern!("Apply")],
    }

    /// The least result of an affine map.
    Min "affine.min" {
        verify: verify_extreme,
        folds: [rules::only_symbol, rules::evaluate_results],
        patterns: MIN_PATTERNS,
    }

    /// The greatest result of an affine map.
    Max "affine.max" {
        verify: verify_extreme,
        folds: [rules::only_symbol, rules::evaluate_results],
        patterns: MAX_PATTERNS,
    }
}

fn parse(parser: &mut dyn OpParser, state: &mut OpState) -> Parsed {
    let (attr, map) = syntax::attr_of_kind(parser, Attr::as_affine_map)?;
    state.set("map", attr);
    let counts = syntax::parse_inputs(parser, &mut state.operands)?;
    parser.attr_dict(state)?;
    let is_apply = state.def == &Apply;
    if is_apply && counts != (map.dims, map.symbols) {
        return Err(parser.error_at(parser.name_position(), &"dimension or symbol index mismatch"));
    }
    state.result_types.resize(if is_apply { map.results.len() } else { 1 }, Type::INDEX);
    Ok(())
}

fn print(printer: &mut dyn OpPrinter, op: Op<'_>) {
    printer.text(" ");
    syntax::print_applied(printer, op.attr("map").expect("the op has a map"), map_of(op).dims, op.operands());
    printer.attr_dict(op, &["map"]);
}

fn verify_operand_count(op: Op<'_>) -> Verified {
    let is_right = op.operands().len() == map_of(op).inputs();
    ensure!(op, is_right, "operand count and affine map dimension and symbol count must match");
    Ok(())
}

/// Any index may be an operand, since the op is also used outside affine loops.
fn verify_apply(op: Apply<'_>) -> Verified {
    verify_operand_count(*op)?;
    ensure!(op, op.map().results.len() == 1, "mapping must produce one value");
    let scope = scope_of(*op);
    let is_only_dim = |value| !Role::Symbol.suits_in(value, scope) && Role::Dim.suits_in(value, scope);
    if op.operands().skip(op.map().dims as usize).any(is_only_dim) {
        return Err(op.plain_error("dimensional operand cannot be used as a symbol"));
    }
    Ok(())
}

fn verify_extreme(op: Op<'_>) -> Verified {
    verify_operand_count(op)?;
    ensure!(op, !map_of(op).results.is_empty(), "affine map expect at least one result");
    Ok(())
}
