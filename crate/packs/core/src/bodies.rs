//! Running a rewrite that stays within one body on every body under a pass's op.

use passlab_ir::{Body, on_pool};
use passlab_pass::PassContext;
use passlab_rewrite::{GreedyOptions, GreedyOutcome, Patterns, apply_greedily, apply_greedily_in_parallel};
use rayon::prelude::*;

/// What a rewrite counted.
pub type Counts = [usize; 2];

/// Runs `rewrite` on each body, inner ones first and in parallel, and adds up the counts.
pub fn for_each_body(cx: &mut PassContext, rewrite: &(dyn Fn(&mut Body) -> Counts + Sync)) -> Counts {
    let is_threaded = cx.is_threaded();
    visit(cx.body_mut(), is_threaded, rewrite)
}

fn visit(body: &mut Body, is_threaded: bool, rewrite: &(dyn Fn(&mut Body) -> Counts + Sync)) -> Counts {
    let inner = body.nested_bodies_mut(body.root().id());
    let counts: Vec<_> = match is_threaded && inner.len() > 1 {
        true => on_pool(|| inner.into_par_iter().map(|inner| visit(inner, true, rewrite)).collect()),
        false => inner.into_iter().map(|inner| visit(inner, is_threaded, rewrite)).collect(),
    };
    counts.into_iter().fold(rewrite(body), |sum, more| [sum[0] + more[0], sum[1] + more[1]])
}

/// Runs the greedy driver, with its default options, on all under the pass's op.
pub fn apply_patterns(cx: &mut PassContext, patterns: &(dyn Patterns + Sync)) -> GreedyOutcome {
    let root = cx.op().id();
    let options = GreedyOptions::default();
    let outcome = match cx.is_threaded() {
        true => apply_greedily_in_parallel(cx.body_mut(), root, patterns, &options),
        false => apply_greedily(cx.body_mut(), root, patterns, &options),
    };
    outcome.warning().into_iter().for_each(|warning| cx.emit(warning));
    outcome
}
