//! The aliases that foreign text names, which are printed again as they were written.

use passlab_ir::{Name, Resource, ResourceGroup};
use rustc_hash::FxHashSet;

use crate::parse::Parser;
use crate::pieces::alias_names;

#[derive(Default)]
pub(in crate::parse) struct KeptAliases<'s> {
    /// Each alias with its `#` or `!`, and the text of its value.
    definitions: Vec<(&'s str, &'s str)>,
    mentioned: FxHashSet<&'s str>,
}

impl<'s> KeptAliases<'s> {
    pub fn define(&mut self, name: &'s str, value: &'s str) {
        self.definitions.push((name, value));
    }

    /// Notes the aliases in a text.
    pub fn mention(&mut self, text: &'s str) {
        self.mentioned.extend(alias_names(text));
    }

    pub fn is_empty(&self) -> bool {
        self.mentioned.is_empty()
    }
}

impl Parser<'_> {
    /// At the end of a file that has foreign text, lists the aliases that it may need.
    pub(in crate::parse) fn keep_aliases(&mut self) {
        let KeptAliases { definitions, mut mentioned } = std::mem::take(&mut self.foreign.kept);
        let mut entries = Vec::new();
        for (name, value) in definitions.into_iter().rev() {
            if mentioned.contains(name) {
                mentioned.extend(alias_names(value));
                entries.push((Name::new(name), Resource::String(value.into())));
            }
        }
        entries.reverse();
        if self.foreign.has_ops || !entries.is_empty() {
            self.resources.push(ResourceGroup::foreign(entries));
        }
    }
}
