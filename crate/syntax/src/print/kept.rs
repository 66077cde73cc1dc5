//! The aliases that foreign text names, which keep their names and their text.

use passlab_ir::text::{AttrPrinter, Writer};
use passlab_ir::{Resource, ResourceGroup};
use rustc_hash::FxHashSet;

use super::Printer;
use super::draft::Draft;
use crate::pieces::alias_names;

impl<'a> Printer<'a> {
    /// Present if the file had foreign text, in which names may have a meaning.
    pub(super) fn foreign(&self) -> Option<&'a ResourceGroup> {
        self.resources.iter().find(|group| group.is_foreign())
    }

    /// Defines those that the draft needs, and gives their names.
    pub(super) fn define_kept_aliases(&self, draft: &Draft, writer: &mut Writer) -> FxHashSet<&'static str> {
        let Some(group) = self.foreign().filter(|group| !group.entries.is_empty()) else { return FxHashSet::default() };
        let mut spelled = Writer::new(self.options.style());
        draft.clone().fill(&mut spelled);
        let mut named: FxHashSet<_> = alias_names(&spelled.text).collect();
        let mut needed = Vec::new();
        for (name, value) in group.entries.iter().rev() {
            if let (true, Resource::String(value)) = (named.contains(name.as_str()), value) {
                named.extend(alias_names(value));
                needed.push((name.as_str(), value));
            }
        }
        needed.iter().rev().for_each(|(name, value)| writeln!(writer, "{name} = {value}"));
        needed.into_iter().map(|(name, _)| name).collect()
    }
}
