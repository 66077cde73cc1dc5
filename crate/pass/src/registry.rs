//! The dialects, passes and named pipelines that pipeline text can refer to.

use std::sync::Arc;

use passlab_ir::Context;

use crate::pipeline::parse::Parser;
use crate::{DeclaredPass, PassInfo, PassInstance, Pipeline, PipelineError, Threading};

/// A name that stands for several passes.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct NamedPipeline {
    pub name: String,
    pub description: String,
    pub pipeline: Pipeline,
    /// The pass in it that gets the options that it is given.
    pub options_of: Option<&'static str>,
}

/// Dialects, and passes by name. A clone can be extended without changing the original.
#[derive(Clone, Default)]
pub struct Registry {
    /// The dialects that IR may use and that anchors may name.
    pub context: Context,
    /// Sorted by argument.
    passes: Vec<Arc<PassInfo>>,
    /// Sorted by name.
    pipelines: Vec<NamedPipeline>,
    upstream: &'static str,
}

impl Registry {
    /// Registers a pass that [`pass!`](crate::pass) declared, in place of any that has its name.
    pub fn add<P: DeclaredPass>(&mut self) -> &mut Self {
        self.insert(P::info());
        self
    }

    /// Registers a pass that is described at run time. Its names must be free, and its defaults must parse.
    pub fn register(&mut self, info: PassInfo) -> Result<(), PipelineError> {
        self.check_free(&info.argument)?;
        info.alias.iter().try_for_each(|alias| self.check_free(alias))?;
        for option in &info.options {
            check_spellable(&option.name)?;
            Parser::default_value(option, self, 0)?;
        }
        self.insert(info);
        Ok(())
    }

    /// Registers `name` to stand for the passes in `text`, which has no anchor of its own.
    pub fn register_pipeline(&mut self, name: &str, description: &str, text: &str) -> Result<(), PipelineError> {
        self.check_free(name)?;
        let mut pipeline = Pipeline::any();
        pipeline.add(text, self)?;
        let at = self.pipelines.partition_point(|known| *known.name < *name);
        self.pipelines.insert(
            at,
            NamedPipeline { name: name.into(), description: description.into(), pipeline, options_of: None },
        );
        Ok(())
    }

    /// Lets a named pipeline take the options of one of its passes, and hand them to that.
    pub fn forward_options(&mut self, pipeline: &str, pass: &'static str) {
        self.pipelines
            .iter_mut()
            .filter(|named| named.name == pipeline)
            .for_each(|named| named.options_of = Some(pass));
    }

    /// Names MLIR's own passes, separated by white space, so that one which is missing is not taken for a typo.
    pub fn set_upstream_names(&mut self, names: &'static str) {
        self.upstream = names;
    }

    /// All passes, sorted by argument.
    pub fn passes(&self) -> impl Iterator<Item = &Arc<PassInfo>> {
        self.passes.iter()
    }

    /// All named pipelines, sorted by name.
    pub fn pipelines(&self) -> impl Iterator<Item = &NamedPipeline> {
        self.pipelines.iter()
    }

    /// The pass with this argument or alias. `_` may stand for `-`.
    pub fn find(&self, name: &str) -> Option<&Arc<PassInfo>> {
        let found = self.position(name).or_else(|_| self.position(&name.replace('_', "-")));
        found.ok().map(|at| &self.passes[at]).or_else(|| self.passes().find(|info| info.alias.as_deref() == Some(name)))
    }

    pub fn find_pipeline(&self, name: &str) -> Option<&NamedPipeline> {
        self.pipelines().find(|known| known.name == name)
    }

    /// Whether `name` is a pass or a named pipeline.
    pub fn contains(&self, name: &str) -> bool {
        self.find(name).is_some() || self.find_pipeline(name).is_some()
    }

    /// Whether MLIR has a pass or a pipeline of this name.
    pub fn is_upstream(&self, name: &str) -> bool {
        self.upstream.split_ascii_whitespace().any(|known| known == name)
    }

    /// The passes that MLIR has and this registry lacks.
    pub fn missing(&self) -> impl Iterator<Item = &'static str> {
        self.upstream.split_ascii_whitespace().filter(|name| !self.contains(name))
    }

    /// The pass that a spec such as `canonicalize{top-down=false}` describes.
    pub fn instantiate(&self, spec: &str) -> Result<PassInstance, PipelineError> {
        Parser::new(spec, self).single_pass()
    }

    /// What to tell somebody who asked for `name`, which is not here: that it is missing, or the nearest name.
    pub fn advice_on(&self, name: &str) -> Option<String> {
        if self.missing().any(|missing| missing == name) {
            return Some("MLIR has this pass, but passlab does not implement it".into());
        }
        self.nearest(name).map(|nearest| format!("did you mean '{nearest}'?"))
    }

    pub(crate) fn nearest(&self, name: &str) -> Option<&str> {
        let names = self.passes().map(|info| &*info.argument).chain(self.pipelines().map(|known| &*known.name));
        nearest_name(name, names).filter(|_| !self.missing().any(|missing| missing == name))
    }

    pub(crate) fn has_calling_thread_pass(&self) -> bool {
        self.passes().any(|info| info.threading == Threading::CallingThread)
    }

    fn position(&self, argument: &str) -> Result<usize, usize> {
        self.passes.binary_search_by(|info| (*info.argument).cmp(argument))
    }

    fn insert(&mut self, info: PassInfo) {
        match self.position(&info.argument) {
            Ok(at) => self.passes[at] = Arc::new(info),
            Err(at) => self.passes.insert(at, Arc::new(info)),
        }
    }

    fn check_free(&self, name: &str) -> Result<(), PipelineError> {
        check_spellable(name)?;
        if self.contains(name) {
            return Err(PipelineError::whole(name, format!("'{name}' is already registered")));
        }
        Ok(())
    }
}

fn check_spellable(name: &str) -> Result<(), PipelineError> {
    if !name.is_empty() && name.chars().all(|c| c.is_alphanumeric() || "-_.".contains(c)) {
        return Ok(());
    }
    Err(PipelineError::whole(
        name,
        format!("'{name}' cannot be a name in a pipeline: use letters, digits, '-' and '.'"),
    ))
}

/// The candidate that `name` is most likely a misspelling of.
pub fn nearest_name<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let limit = (name.len() / 3).clamp(1, 6);
    let name = name.to_lowercase();
    let plausible = candidates.into_iter().filter(|candidate| candidate.len().abs_diff(name.len()) <= limit);
    let distances = plausible.map(|candidate| (strsim::osa_distance(&name, candidate), candidate));
    distances.filter(|&(distance, _)| distance <= limit).min().map(|(_, candidate)| candidate)
}
