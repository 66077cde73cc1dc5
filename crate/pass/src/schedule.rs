//! A pipeline as it runs: adjacent nested pipelines share one adaptor, and so one walk over the sibling ops.

use std::borrow::Cow;
use std::sync::Arc;

use passlab_ir::interfaces::Function;
use passlab_ir::{Context, OpDef, Traits};

use crate::pipeline::ANY;
use crate::{Anchor, Defaults, PassInstance, Pipeline, PipelineItem, Registry, Threading};

/// Something that takes time in a run.
#[derive(Clone, Debug, PartialEq)]
pub enum Activity {
    Pipeline(Arc<Schedule>),
    Pass(PassInstance),
    Adaptor(Arc<Adaptor>),
    /// The computation of the analysis with this name.
    Analysis(Cow<'static, str>),
}

/// The passes and adaptors that run in turn on one op.
#[derive(Debug, PartialEq)]
pub struct Schedule {
    anchor: String,
    pub(crate) steps: Vec<Step>,
    pub(crate) written: Vec<usize>,
    /// Whether a pass inside it must run on the thread that started the run.
    pub(crate) needs_calling_thread: bool,
}

#[derive(Debug, PartialEq)]
pub(crate) struct Step {
    pub activity: Activity,
    pub written: Option<usize>,
}

/// Runs, on each op directly inside the current one, the first of its pipelines that fits that op.
#[derive(Debug, PartialEq)]
pub struct Adaptor {
    pipelines: Vec<Arc<Schedule>>,
}

impl Activity {
    /// The name that reports give it.
    pub fn name(&self) -> String {
        match self {
            Self::Pipeline(schedule) => format!("'{}' Pipeline", schedule.anchor),
            Self::Pass(pass) => pass.name().into(),
            Self::Adaptor(adaptor) => adaptor.name(),
            Self::Analysis(name) => name.to_string(),
        }
    }

    pub fn as_pass(&self) -> Option<&PassInstance> {
        match self {
            Self::Pass(pass) => Some(pass),
            _ => None,
        }
    }

    /// It in pipeline syntax. An analysis has none.
    pub fn spec(&self, defaults: Defaults) -> String {
        match self {
            Self::Pipeline(schedule) => schedule.spec(defaults),
            Self::Pass(pass) => pass.spec(defaults),
            Self::Adaptor(adaptor) => {
                adaptor.pipelines.iter().map(|schedule| schedule.spec(defaults)).collect::<Vec<_>>().join(",")
            }
            Self::Analysis(_) => String::new(),
        }
    }
}

impl Adaptor {
    pub fn name(&self) -> String {
        let anchors: Vec<_> = self.pipelines.iter().map(|schedule| format!("'{}'", schedule.anchor)).collect();
        format!("Pipeline Collection : [{}]", anchors.join(", "))
    }

    /// Sorted by anchor, with `any` last.
    pub fn pipelines(&self) -> &[Arc<Schedule>] {
        &self.pipelines
    }
}

impl Schedule {
    /// Fails if a pass can never run on the anchor that it stands under.
    pub(crate) fn new(pipeline: &Pipeline, context: &Context, registry: &Registry) -> Result<Arc<Self>, String> {
        Merger { context, registry }.schedule(Draft::new(pipeline, &mut 0))
    }

    pub(crate) fn empty(anchor: &str) -> Arc<Self> {
        Arc::new(Self { anchor: anchor.into(), steps: Vec::new(), written: vec![0], needs_calling_thread: false })
    }

    /// An op's name, or `any`.
    pub fn anchor(&self) -> &str {
        &self.anchor
    }

    /// The name of the op that it runs on, unless it runs on any.
    pub fn op_name(&self) -> Option<&str> {
        Some(self.anchor()).filter(|&anchor| anchor != ANY)
    }

    /// Its passes and adaptors.
    pub fn steps(&self) -> impl ExactSizeIterator<Item = &Activity> {
        self.steps.iter().map(|step| &step.activity)
    }

    pub fn spec(&self, defaults: Defaults) -> String {
        self.spec_separated(defaults, ",")
    }

    pub(crate) fn spec_separated(&self, defaults: Defaults, separator: &str) -> String {
        let steps: Vec<_> = self.steps().map(|step| step.spec(defaults)).collect();
        format!("{}({})", self.anchor, steps.join(separator))
    }

    pub(crate) fn fits(&self, def: &OpDef) -> bool {
        match self.op_name() {
            Some(name) => name == def.name,
            None => all_accept(self.steps().filter_map(Activity::as_pass), def),
        }
    }
}

fn all_accept<'a>(mut passes: impl Iterator<Item = &'a PassInstance>, def: &OpDef) -> bool {
    def.traits.contains(Traits::ISOLATED_FROM_ABOVE) && passes.all(|pass| pass.info().anchor.accepts(def))
}

impl Anchor {
    pub(crate) fn accepts(&self, def: &OpDef) -> bool {
        match self {
            Self::Any => true,
            Self::Function => def.interface::<Function>().is_some(),
            Self::Op(name) => name == def.name,
        }
    }
}

/// A pipeline whose items know their place in a preorder walk of what was written.
struct Draft<'a> {
    anchor: &'a str,
    written: Vec<usize>,
    items: Vec<DraftItem<'a>>,
}

enum DraftItem<'a> {
    Pass(&'a PassInstance, usize),
    Nested(Draft<'a>),
}

impl<'a> Draft<'a> {
    fn new(pipeline: &'a Pipeline, place: &mut usize) -> Self {
        let written = vec![*place];
        let items = pipeline.items().iter().map(|item| {
            *place += 1;
            match item {
                PipelineItem::Pass(pass) => DraftItem::Pass(pass, *place),
                PipelineItem::Nested(nested) => DraftItem::Nested(Self::new(nested, place)),
            }
        });
        Self { anchor: pipeline.anchor(), written, items: items.collect() }
    }

    fn passes(&self) -> impl Iterator<Item = &'a PassInstance> {
        self.items.iter().filter_map(|item| match item {
            DraftItem::Pass(pass, _) => Some(*pass),
            DraftItem::Nested(_) => None,
        })
    }
}

struct Merger<'a> {
    context: &'a Context,
    registry: &'a Registry,
}

impl Merger<'_> {
    fn schedule(&self, draft: Draft<'_>) -> Result<Arc<Schedule>, String> {
        if let Some(def) = self.context.op(draft.anchor)
            && let Some(pass) = draft.passes().find(|pass| !pass.info().anchor.accepts(def))
        {
            let name = pass.name();
            let anchor = draft.anchor;
            return Err(format!("unable to schedule pass '{name}' on a PassManager intended to run on '{anchor}'!"));
        }
        let mut steps = Vec::new();
        let mut group = Vec::<Draft<'_>>::new();
        for item in draft.items {
            match item {
                DraftItem::Pass(pass, place) => {
                    steps.extend(self.adaptor(&mut group)?);
                    steps.push(Step { activity: Activity::Pass(pass.clone()), written: Some(place) });
                }
                DraftItem::Nested(nested) => {
                    if group.iter().any(|other| self.competes(other, &nested) || self.competes(&nested, other)) {
                        steps.extend(self.adaptor(&mut group)?);
                    }
                    match group.iter_mut().find(|other| other.anchor == nested.anchor) {
                        Some(other) => {
                            other.written.extend(nested.written);
                            other.items.extend(nested.items);
                        }
                        None => group.push(nested),
                    }
                }
            }
        }
        steps.extend(self.adaptor(&mut group)?);
        let needs_calling_thread = steps.iter().any(|step| match &step.activity {
            Activity::Adaptor(adaptor) => adaptor.pipelines.iter().any(|inner| inner.needs_calling_thread),
            other => other.as_pass().is_some_and(|pass| self.needs_calling_thread(pass)),
        });
        Ok(Arc::new(Schedule { anchor: draft.anchor.into(), steps, written: draft.written, needs_calling_thread }))
    }

    /// Whether `generic` runs on any op, and could claim one that `other` runs on.
    fn competes(&self, generic: &Draft<'_>, other: &Draft<'_>) -> bool {
        let claims = |def| all_accept(generic.passes(), def);
        generic.anchor == ANY && (other.anchor == ANY || self.context.op(other.anchor).is_some_and(claims))
    }

    /// Empties `group` into one adaptor.
    fn adaptor(&self, group: &mut Vec<Draft<'_>>) -> Result<Option<Step>, String> {
        if group.is_empty() {
            return Ok(None);
        }
        group.sort_by_key(|draft| (draft.anchor == ANY, draft.anchor));
        let pipelines = group.drain(..).map(|draft| self.schedule(draft)).collect::<Result<_, _>>()?;
        Ok(Some(Step { activity: Activity::Adaptor(Arc::new(Adaptor { pipelines })), written: None }))
    }

    fn needs_calling_thread(&self, pass: &PassInstance) -> bool {
        match pass.info().threading {
            Threading::CallingThread => true,
            Threading::LikeRegistry if self.registry.has_calling_thread_pass() => true,
            _ => pass.option_pipelines().flat_map(Pipeline::passes).any(|inner| self.needs_calling_thread(inner)),
        }
    }
}
