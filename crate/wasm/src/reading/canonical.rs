//! A pipeline in the spelling that mlir-opt accepts: its names for passes and options, and no anchor that is empty.

use passlab::pass::{OptionValue, PassInstance, Pipeline, PipelineItem, Registry};

use super::items::MODULE;

/// The parser does not see how deep pipelines nest inside strings, so past this they stay as they are.
const DEEPEST_STRING: usize = 4;

/// `pipeline` under the module's anchor.
pub fn canonical(pipeline: &Pipeline, registry: &Registry) -> String {
    let speller = Speller { registry, strings: 0 };
    let contents = if runs_on_module(pipeline) { Some(speller.contents(pipeline)) } else { speller.anchored(pipeline) };
    format!("{MODULE}({})", contents.unwrap_or_default())
}

/// A lone `func.func(cse)` is meant for the functions of the module, since the top op is always one.
fn runs_on_module(pipeline: &Pipeline) -> bool {
    let accepts_module = |item: &PipelineItem| match item {
        PipelineItem::Pass(pass) => pass.info().anchor.inside_module().is_none(),
        PipelineItem::Nested(_) => true,
    };
    pipeline.op_name().map_or_else(|| pipeline.items().iter().all(accepts_module), |anchor| anchor == MODULE)
}

#[derive(Clone, Copy)]
struct Speller<'a> {
    registry: &'a Registry,
    /// How many string options it is inside.
    strings: usize,
}

impl Speller<'_> {
    fn anchored(self, pipeline: &Pipeline) -> Option<String> {
        let contents = self.contents(pipeline);
        (!contents.is_empty()).then(|| format!("{}({contents})", pipeline.anchor()))
    }

    fn contents(self, pipeline: &Pipeline) -> String {
        let items = pipeline.items().iter().filter_map(|item| match item {
            PipelineItem::Pass(instance) => Some(self.pass(instance)),
            PipelineItem::Nested(nested) => self.anchored(nested),
        });
        items.collect::<Vec<_>>().join(",")
    }

    /// An option that is given stays even at its default, since a pass can tell.
    fn pass(self, instance: &PassInstance) -> String {
        let options = instance.options();
        let given = options.iter().filter(|(name, _)| options.is_given(name));
        let entries: Vec<_> =
            given.filter_map(|(name, value)| Some(format!("{name}={}", self.value(name, value?)))).collect();
        let argument = &instance.info().argument;
        if entries.is_empty() { argument.to_string() } else { format!("{argument}{{{}}}", entries.join(" ")) }
    }

    /// Left alone, a pipeline in an option would print as it was typed.
    fn value(self, name: &str, value: &OptionValue) -> OptionValue {
        let element = |element: &OptionValue| match element {
            OptionValue::Pipeline { pipeline, .. } => {
                OptionValue::String(format!("{}({})", pipeline.anchor(), self.contents(pipeline)))
            }
            plain => plain.clone(),
        };
        match value {
            OptionValue::Pipeline { pipeline, .. } => OptionValue::String(self.contents(pipeline)),
            OptionValue::List(elements) => OptionValue::List(elements.iter().map(element).collect()),
            OptionValue::String(text) if name == "default-pipeline" => OptionValue::String(self.string(text)),
            plain => plain.clone(),
        }
    }

    /// As in MLIR, the inliner's default pipeline is a string, which is parsed only when the pass runs.
    fn string(self, text: &str) -> String {
        let mut pipeline = Pipeline::any();
        if self.strings == DEEPEST_STRING || pipeline.add(text, self.registry).is_err() {
            return text.into();
        }
        Self { strings: self.strings + 1, ..self }.contents(&pipeline)
    }
}
