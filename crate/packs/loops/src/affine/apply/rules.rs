//! Folds and patterns of the ops that evaluate a map.

use passlab_ir::affine::{Undefined, Variable};
use passlab_ir::{AffineExpr, Attr, Folded, Op, OpId, OpState, Rewriter, Value};
use rustc_hash::FxHashSet;

use super::{Apply, Extreme};
use crate::affine::ValueMap;
use crate::affine::maps::map_of;
use passlab_core::ub;

pub fn select_operand(apply: Apply<'_>) -> Option<Value<'_>> {
    Some(apply.operand(apply.map().results[0].as_variable()?.input_index(apply.map().dims)))
}

/// A division by zero is poison.
pub fn evaluate(apply: Apply<'_>) -> Option<Attr> {
    let value_of = |variable: Variable| apply.operand(variable.input_index(apply.map().dims)).constant_i64();
    match apply.map().results[0].evaluate_wrapping(&value_of) {
        Ok(value) => value.map(Attr::index),
        Err(Undefined) => Some(ub::poison()),
    }
}

pub fn only_symbol(op: Op<'_>) -> Option<Value<'_>> {
    let map = map_of(op);
    (map.symbols == 1 && map.results == [AffineExpr::symbol(0)]).then(|| op.operand(map.dims as usize))
}

pub fn evaluate_results(op: Op<'_>) -> Option<Folded> {
    let folded = map_of(op).fold_known_results(&op.operands().map(Value::constant_i64).collect::<Vec<_>>());
    if let Some(value) = Extreme::of(op)?.of_constants(&folded) {
        return Some(Attr::index(value).into());
    }
    (folded != *map_of(op))
        .then(|| Folded::in_place(move |body, op| body.set_attr(op, "map", Some(Attr::affine_map(&folded)))))
}

/// Replaces an op by one with another map, and otherwise the same operands, properties and result types.
fn replace_map(rewriter: &mut Rewriter<'_>, op: OpId, new: &ValueMap) -> Option<()> {
    let old = rewriter.op(op);
    let mut state = OpState { attributes: Vec::new(), ..OpState::like(old) };
    state.operands.truncate(old.operands().len() - map_of(old).inputs());
    state.operands.extend_from_slice(&new.operands);
    state.set("map", Attr::affine_map(&new.map));
    let new = rewriter.create(state);
    rewriter.replace_op_with(op, new);
    Some(())
}

/// Composes the map of any op that [`ValueMap::of`] reads.
pub fn simplify(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let old = ValueMap::of(rewriter.op(op));
    let new = old.clone().composed(rewriter).canonical(rewriter).with_divisions_decided(rewriter);
    (new != old).then(|| replace_map(rewriter, op, &new))?
}

pub fn apply_only_result(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    (map_of(rewriter.op(op)).results.len() == 1).then(|| {
        let value = ValueMap::of(rewriter.op(op)).apply(rewriter);
        rewriter.replace_op(op, &[value]);
    })
}

pub fn drop_repeated_results(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let mut new = ValueMap::of(rewriter.op(op));
    let mut seen = FxHashSet::default();
    let count = new.map.results.len();
    new.map.results.retain(|result| seen.insert(result.clone()));
    (seen.len() < count).then(|| replace_map(rewriter, op, &new))?
}

/// `min(a, min(b, c))` is `min(a, b, c)`.
pub fn merge_nested(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let outer = rewriter.op(op);
    let old = ValueMap::of(rewriter.op(op));
    let nested = |result: &AffineExpr| {
        let producer = rewriter.value(old.operand_for(result.as_variable()?)).defining_op()?;
        // In a graph region, the producer may come later and use this op.
        let is_later = producer.block() == outer.block() && !producer.is_before(outer);
        (producer.is(outer.def()) && !is_later).then_some(producer)
    };
    old.map.results.iter().find_map(nested)?;
    let mut new = old.with_results(old.map.results.iter().filter(|result| nested(result).is_none()).cloned().collect());
    for producer in old.map.results.iter().filter_map(nested) {
        let results = new.absorb(&ValueMap::of(producer));
        new.map.results.extend(results);
    }
    replace_map(rewriter, op, &new)
}

/// Sorts linear results by their coefficients.
pub fn sort_results(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let map = map_of(rewriter.op(op));
    let rows = map.results.iter().map(|result| {
        let form = result.as_linear(map.dims, map.symbols)?;
        let key: Vec<_> = (0..map.inputs()).map(|input| form.coefficient(input)).chain([form.constant]).collect();
        Some((key, form))
    });
    let mut rows: Vec<_> = rows.collect::<Option<_>>()?;
    if rows.is_sorted_by_key(|row| &row.0) {
        return None;
    }
    rows.sort_by(|a, b| a.0.cmp(&b.0));
    let results = rows.iter().map(|(_, form)| AffineExpr::from_linear(form, map.dims, map.symbols)).collect();
    replace_map(rewriter, op, &ValueMap::of(rewriter.op(op)).with_results(results))
}
