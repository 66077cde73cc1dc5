//! The analyses that a run holds, by op.

use std::borrow::Cow;
use std::sync::Mutex;

use passlab_ir::{Body, BodyId, OpId, OpRef};
use rustc_hash::FxHashMap;

use super::SharedAnalysis;
use crate::AnalysisUse;
use crate::run::lock;

type Entries = Vec<(Cow<'static, str>, SharedAnalysis)>;
type Bodies = FxHashMap<BodyId, FxHashMap<OpId, Entries>>;

/// Only the thread that holds a body changes its entries, so the order in which threads lock does not show.
#[derive(Default)]
pub(crate) struct Cache(Mutex<Bodies>);

/// The analyses that a pass has kept true.
pub(crate) enum Preserved {
    All,
    Only(Vec<Cow<'static, str>>),
}

impl Default for Preserved {
    fn default() -> Self {
        Self::Only(Vec::new())
    }
}

impl Cache {
    pub fn get(&self, op: OpRef, name: &str) -> Option<SharedAnalysis> {
        let bodies = lock(&self.0);
        bodies.get(&op.body)?.get(&op.op)?.iter().find(|(known, _)| known == name).map(|(_, shared)| shared.clone())
    }

    pub fn insert(&self, op: OpRef, name: Cow<'static, str>, analysis: SharedAnalysis) {
        lock(&self.0).entry(op.body).or_default().entry(op.op).or_default().push((name, analysis));
    }

    /// Drops every analysis of the ops in `body` and in the bodies inside it.
    pub fn clear(&self, body: &Body) {
        take(&mut lock(&self.0), body, &[], &mut Vec::new());
    }

    /// Drops those that are not preserved, and counts them in `uses`.
    pub fn invalidate(&self, body: &Body, preserved: &Preserved, uses: &mut Vec<AnalysisUse>) {
        let Preserved::Only(kept) = preserved else { return };
        let mut dropped = Vec::new();
        take(&mut lock(&self.0), body, kept, &mut dropped);
        dropped.iter().for_each(|(name, _)| use_of(uses, name).invalidated += 1);
    }
}

fn take(bodies: &mut Bodies, body: &Body, kept: &[Cow<'static, str>], taken: &mut Entries) {
    if bodies.is_empty() {
        return;
    }
    if let Some(mut ops) = bodies.remove(&body.id()) {
        ops.retain(|_, entries| {
            taken.extend(entries.extract_if(.., |(name, _)| !kept.contains(name)));
            !entries.is_empty()
        });
        bodies.extend((!ops.is_empty()).then_some((body.id(), ops)));
    }
    body.nested_bodies().for_each(|(_, inner)| take(bodies, inner, kept, taken));
}

/// The entry for `name` in a list that is sorted by name.
pub(super) fn use_of<'a>(uses: &'a mut Vec<AnalysisUse>, name: &str) -> &'a mut AnalysisUse {
    let index = uses.binary_search_by(|known| (*known.name).cmp(name)).unwrap_or_else(|index| {
        uses.insert(index, AnalysisUse { name: name.to_owned().into(), ..AnalysisUse::default() });
        index
    });
    &mut uses[index]
}
