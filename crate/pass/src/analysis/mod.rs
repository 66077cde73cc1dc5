//! Analyses: facts about an op that are computed on demand, and kept until a pass that does not preserve them ends.

mod cache;
mod call_graph;
mod liveness;
mod structure;

use std::any::Any;
use std::borrow::Cow;
use std::sync::Arc;

pub(crate) use cache::{Cache, Preserved};
pub use call_graph::{CallGraph, CallGraphNode};
pub use liveness::Liveness;
use passlab_ir::Op;
pub use structure::{PostDominance, Symbols};

use crate::trace::Link;
use crate::{Activity, Event, Instrumentation, Outcome, PassContext, Target};

/// A fact about an op. It holds ids, not views, since it outlives changes to the IR.
pub trait Analysis: Any + Send + Sync {
    /// Its name in reports, and its key in the cache.
    const NAME: &'static str;
    /// Whether the timing report gives it a row of its own. Otherwise its time counts as that of the pass.
    const IS_TIMED: bool = true;

    /// `cx` gives the analyses that this one builds on.
    fn compute(op: Op<'_>, cx: &PassContext) -> Self;
}

/// An analysis whose type is known only at run time.
pub type SharedAnalysis = Arc<dyn Any + Send + Sync>;

/// Analyses by type.
impl PassContext<'_> {
    /// The analysis of this op, computed unless it is cached.
    pub fn analysis<A: Analysis>(&self) -> Arc<A> {
        self.child_analysis(self.op())
    }

    pub fn cached_analysis<A: Analysis>(&self) -> Option<Arc<A>> {
        self.cached_child_analysis(self.op())
    }

    /// The analysis of an op inside this one, computed unless it is cached.
    pub fn child_analysis<A: Analysis>(&self, op: Op<'_>) -> Arc<A> {
        let shared =
            self.obtain(A::NAME.into(), A::IS_TIMED, op, &mut || Some(Arc::new(A::compute(op.contents(), self))));
        // Another type that has the same name may be in the cache.
        shared.and_then(|shared| shared.downcast().ok()).unwrap_or_else(|| Arc::new(A::compute(op.contents(), self)))
    }

    pub fn cached_child_analysis<A: Analysis>(&self, op: Op<'_>) -> Option<Arc<A>> {
        self.cached_named_analysis(A::NAME, op)?.downcast().ok()
    }

    /// The analysis of the nearest op around this one for which it is cached. It is never computed from here, since
    /// passes on other threads are changing that op.
    pub fn cached_parent_analysis<A: Analysis>(&self) -> Option<Arc<A>> {
        self.ancestors().find_map(|parent| self.cached_child_analysis(parent))
    }

    /// The cached analysis of `parent`, if that is one of [`PassContext::ancestors`].
    pub fn cached_analysis_of_parent<A: Analysis>(&self, parent: Op<'_>) -> Option<Arc<A>> {
        self.cached_child_analysis(self.ancestors().find(|around| around.reference() == parent.reference())?)
    }

    /// Promises that this analysis still holds when the pass ends, for this op and those inside it.
    pub fn preserve<A: Analysis>(&self) {
        self.preserve_named(A::NAME);
    }

    /// Promises that every analysis still holds. If the pass changed the IR, that is verified all the same.
    pub fn preserve_all(&self) {
        self.tally.borrow_mut().preserved = Preserved::All;
    }
}

/// Analyses by name, for those that are defined at run time.
impl PassContext<'_> {
    /// The analysis of this op or one inside it. If it is not cached and `compute` gives nothing, nothing is cached.
    pub fn named_analysis(
        &self,
        name: Cow<'static, str>,
        op: Op<'_>,
        compute: &mut dyn FnMut() -> Option<SharedAnalysis>,
    ) -> Option<SharedAnalysis> {
        self.obtain(name, true, op, compute)
    }

    fn obtain(
        &self,
        name: Cow<'static, str>,
        is_timed: bool,
        op: Op<'_>,
        compute: &mut dyn FnMut() -> Option<SharedAnalysis>,
    ) -> Option<SharedAnalysis> {
        if let Some(cached) = self.cached_named_analysis(&name, op) {
            return Some(cached);
        }
        let run = self.frame.run;
        let activity = Activity::Analysis(name.clone());
        let event = || {
            let mut event = Event::new(self.frame, &activity, self.body);
            event.op = op;
            event
        };
        // No hook and no analysis runs while the tally is borrowed, since either may call back into this context.
        let mut messages = Vec::new();
        event().open(Instrumentation::before_analysis, &mut messages);
        let index = {
            let record = &mut self.tally.borrow_mut().record;
            record.messages.append(&mut messages);
            is_timed.then(|| record.open(Link::Started(activity.clone()), Some(Target::of(op)), run.now()))
        };
        let computed = compute();
        if let Some(index) = index {
            let record = &mut self.tally.borrow_mut().record;
            record.close(index, run.now());
            record[index].outcome = Outcome::new(computed.is_some(), false);
        }
        event().close(Instrumentation::after_analysis, &mut messages);
        let tally = &mut *self.tally.borrow_mut();
        tally.record.messages.append(&mut messages);
        cache::use_of(&mut tally.analyses, &name).computed += 1;
        run.analyses.insert(op.reference(), name, computed.clone()?);
        computed
    }

    /// The cached analysis of this op, of one inside it, or of one of [`PassContext::ancestors`].
    pub fn cached_named_analysis(&self, name: &str, op: Op<'_>) -> Option<SharedAnalysis> {
        let cached = self.frame.run.analyses.get(op.reference(), name)?;
        cache::use_of(&mut self.tally.borrow_mut().analyses, name).reused += 1;
        Some(cached)
    }

    pub fn preserve_named(&self, name: impl Into<Cow<'static, str>>) {
        if let Preserved::Only(names) = &mut self.tally.borrow_mut().preserved {
            names.push(name.into());
        }
    }
}
