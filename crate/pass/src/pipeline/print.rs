//! Pipelines as text.

use std::fmt;

use super::{Pipeline, PipelineItem};
use crate::Defaults;

impl Pipeline {
    /// The pipeline on one line, with its anchor.
    pub fn spec(&self, defaults: Defaults) -> String {
        let items: Vec<_> = self.items.iter().map(|item| item.spec(defaults)).collect();
        format!("{}({})", self.anchor, items.join(","))
    }

    fn indented(&self, indent: usize) -> String {
        let items = self.items.iter().map(|item| match item {
            PipelineItem::Pass(pass) => format!("{:indent$}  {pass}", ""),
            PipelineItem::Nested(nested) => nested.indented(indent + 2),
        });
        format!("{0:indent$}{1}(\n{2}\n{0:indent$})", "", self.anchor, items.collect::<Vec<_>>().join(",\n"))
    }
}

impl PipelineItem {
    pub fn spec(&self, defaults: Defaults) -> String {
        match self {
            Self::Pass(pass) => pass.spec(defaults),
            Self::Nested(nested) => nested.spec(defaults),
        }
    }
}

/// MLIR's spelling, with every option. `{:#}` puts each pass on a line of its own.
impl fmt::Display for Pipeline {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = if f.alternate() { self.indented(0) } else { self.spec(Defaults::Shown) };
        f.write_str(&text)
    }
}
