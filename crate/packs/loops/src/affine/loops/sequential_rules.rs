//! The folds of `affine.for`.

use passlab_ir::{AffineMap, Body, FoldResult, Folded, OrDecline, decline, require};

use super::For;
use crate::affine::{Extreme, ValueMap};

pub fn simplify_bounds(op: For<'_>) -> Option<Folded> {
    let is_plain = |map: &AffineMap| map.inputs() == 0 && map.as_constant().is_some();
    if is_plain(op.lower_bound_map()) && is_plain(op.upper_bound_map()) {
        return decline("both bounds are constants already");
    }
    let body = op.body();
    let lower = simplest(op.lower_bound(), body, Extreme::Max, &|bound| {
        bound.composed(body).canonical(body).without_dominated_results(body, Extreme::Max)
    });
    let upper = simplest(op.upper_bound(), body, Extreme::Min, &|bound| {
        bound.without_dominated_results(body, Extreme::Min).composed(body).canonical(body)
    });
    require!(lower.is_some() || upper.is_some(), "neither bound gets simpler");
    Some(Folded::in_place(move |body, op| {
        lower.inspect(|bound| For::set_lower_bound(body, op, bound));
        upper.inspect(|bound| For::set_upper_bound(body, op, bound));
    }))
}

/// A bound with a simpler map than `old`, if there is one.
fn simplest(old: ValueMap, body: &Body, extreme: Extreme, simplify: &dyn Fn(ValueMap) -> ValueMap) -> Option<ValueMap> {
    let constant = extreme.of_constants(&old.map.fold_known_results(&old.constants(body)));
    let mut new = constant.map_or_else(|| simplify(old.clone()), ValueMap::constant);
    new.map.results.dedup();
    (new.map != old.map).then_some(new)
}

pub fn never_runs(op: For<'_>) -> Option<Vec<FoldResult>> {
    require!(op.literal_trip_count() == Some(0), "the loop may run");
    require!(!op.results().is_empty(), "the loop has no results");
    Some(op.inits().map(Into::into).collect())
}

/// The results of a loop that does nothing but pass values on.
pub fn only_yields(op: For<'_>) -> Option<Vec<FoldResult>> {
    let terminator = op.loop_body().only_op().or_decline("the body does more than yield")?;
    require!(!op.results().is_empty(), "the loop has no results");
    let trips = op.literal_trip_count();
    let results = terminator.operands().enumerate().map(|(index, value)| {
        if value.argument_of() != Some(op.loop_body()) {
            return trips.map(|_| value.into());
        }
        let source = value.index().checked_sub(1)?;
        (source == index || trips == Some(1)).then(|| op.inits().at(source).into())
    });
    results.collect()
}
