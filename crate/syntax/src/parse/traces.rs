//! What reading an op leaves behind in the parser, so that another parser can adopt the op as if it had read it.

use passlab_ir::{Name, Type};
use rustc_hash::FxHashSet;

use super::aliases::Spent;
use super::{Parsed, Parser};

/// The parser's state ahead of an op.
#[derive(Clone, Copy)]
pub(super) struct Mark {
    spent: Spent,
    named_types: usize,
    ties: usize,
}

#[derive(Clone)]
pub(super) struct Traces {
    spent: Spent,
    named_types: Vec<(Name, Type)>,
    /// Whether the op's meaning belongs to this version of the whole text: see [`Parser::ties`].
    pub is_tied: bool,
}

impl Parser<'_> {
    pub(super) fn mark(&self) -> Mark {
        Mark { spent: self.aliases.spent(), named_types: self.spelt_named_types.len(), ties: self.ties }
    }

    pub(super) fn traces_since(&self, mark: Mark) -> Traces {
        let mut seen = FxHashSet::default();
        let named_types = self.spelt_named_types[mark.named_types..].iter().copied();
        Traces {
            spent: self.aliases.spent().since(mark.spent),
            named_types: named_types.filter(|&entry| seen.insert(entry)).collect(),
            is_tied: self.ties > mark.ties,
        }
    }

    /// Takes on the traces of the op at `start`. False if the op is an error here, and so must be read.
    pub(super) fn take_on_traces(&mut self, traces: &Traces, start: usize) -> Parsed<bool> {
        let agrees = |(name, ty): &(Name, Type)| self.named_types.get(name).is_none_or(|known| known == ty);
        if !traces.named_types.iter().all(agrees) {
            return Ok(false);
        }
        self.named_types.extend(traces.named_types.iter().copied());
        self.spelt_named_types.extend(&traces.named_types);
        self.ties += usize::from(traces.is_tied);
        self.take_on(traces.spent, start).map(|()| true)
    }
}
