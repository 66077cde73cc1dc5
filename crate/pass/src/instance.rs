//! A pass with its options, as a pipeline holds it.

use std::fmt;
use std::sync::Arc;

use crate::{OptionValue, Options, Pass, PassInfo, Pipeline};

/// Whether a printed pass spells out the options that have their default value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Defaults {
    Shown,
    Hidden,
}

/// A pass that is ready to run. It is immutable, so clones and threads share it.
#[derive(Clone)]
pub struct PassInstance(Arc<Parts>);

struct Parts {
    info: Arc<PassInfo>,
    options: Options,
    pass: Box<dyn Pass>,
}

impl PassInstance {
    /// A pass that takes no options and is in no registry, such as a closure. See [`PassInfo::unlisted`].
    pub fn of(info: PassInfo, pass: impl Pass) -> Self {
        Self(Arc::new(Parts { info: Arc::new(info), options: Options::default(), pass: Box::new(pass) }))
    }

    pub(crate) fn new(info: Arc<PassInfo>, options: Options) -> Result<Self, String> {
        let pass = (info.factory)(&options)?;
        pass.check_options()?;
        Ok(Self(Arc::new(Parts { info, options, pass })))
    }

    pub fn info(&self) -> &PassInfo {
        &self.0.info
    }

    /// The name in reports.
    pub fn name(&self) -> &str {
        self.pass().name().unwrap_or(&self.info().name)
    }

    pub fn options(&self) -> &Options {
        &self.0.options
    }

    /// The pass in pipeline syntax.
    pub fn spec(&self, defaults: Defaults) -> String {
        let mut text = self.info().argument.to_string();
        match defaults {
            Defaults::Shown => self.options().write_all(&mut text),
            Defaults::Hidden => self.options().write_changed(&mut text),
        }
        text
    }

    pub(crate) fn pass(&self) -> &dyn Pass {
        &*self.0.pass
    }

    /// The pipelines among its options.
    pub(crate) fn option_pipelines(&self) -> impl Iterator<Item = &Pipeline> {
        let values = self.options().iter().filter_map(|(_, value)| value);
        let elements = values.flat_map(|value| match value {
            OptionValue::List(elements) => elements.as_slice(),
            _ => std::slice::from_ref(value),
        });
        elements.filter_map(|value| match value {
            OptionValue::Pipeline { pipeline, .. } => Some(pipeline),
            _ => None,
        })
    }
}

impl PartialEq for PassInstance {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0.info, &other.0.info) && self.options() == other.options()
    }
}

impl fmt::Display for PassInstance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.spec(Defaults::Shown))
    }
}

impl fmt::Debug for PassInstance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.spec(Defaults::Hidden))
    }
}
