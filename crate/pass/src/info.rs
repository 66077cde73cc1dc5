//! What the registry knows about a pass: its names, anchor, options and statistics.

use std::borrow::Cow;

use passlab_ir::Op;

use crate::{OptionInfo, Options, Pass};

type Factory = dyn Fn(&Options) -> Result<Box<dyn Pass>, String> + Send + Sync;
type Schedules = dyn Fn(Op<'_>) -> Vec<String> + Send + Sync;

/// The ops that a pass can run on.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Anchor {
    /// Any op that is isolated from above.
    #[default]
    Any,
    /// Any op that behaves like a function.
    Function,
    /// Ops of this name.
    Op(Cow<'static, str>),
}

impl Anchor {
    pub fn op(name: impl Into<Cow<'static, str>>) -> Self {
        Self::Op(name.into())
    }
}

/// A counter that a pass keeps.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StatisticInfo {
    pub name: Cow<'static, str>,
    pub description: Cow<'static, str>,
    /// MLIR's pass has no such counter, so the text report leaves it out unless asked.
    pub extra: bool,
}

/// Where a pass may run, when it is nested in a pipeline that would go parallel.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Threading {
    #[default]
    AnyThread,
    /// Only on the thread that started the run. The adaptors around the pass run serially.
    CallingThread,
    /// The pass runs whichever registered passes the IR names, so it is as restricted as any of them.
    LikeRegistry,
}

/// A pass as the registry lists it. [`pass!`](crate::pass) writes one; the builder methods do so at run time.
#[non_exhaustive]
pub struct PassInfo {
    /// The name in a pipeline, such as `cse`.
    pub argument: Cow<'static, str>,
    /// The name in reports, such as `CSE`.
    pub name: Cow<'static, str>,
    pub description: Cow<'static, str>,
    /// Another name that pipelines may use.
    pub alias: Option<Cow<'static, str>>,
    pub anchor: Anchor,
    /// Sorted by name.
    pub options: Vec<OptionInfo>,
    pub statistics: Vec<StatisticInfo>,
    pub threading: Threading,
    pub(crate) factory: Box<Factory>,
    pub(crate) schedules: Option<Box<Schedules>>,
}

/// A pass that [`pass!`](crate::pass) declared.
pub trait DeclaredPass: Pass {
    fn info() -> PassInfo;
}

impl PassInfo {
    /// `factory` makes the pass from options that have their declared types, or says what is wrong with them.
    pub fn new(
        argument: impl Into<Cow<'static, str>>,
        factory: impl Fn(&Options) -> Result<Box<dyn Pass>, String> + Send + Sync + 'static,
    ) -> Self {
        Self::boxed(argument.into(), Box::new(factory))
    }

    /// Describes a pass for [`PassInstance::of`](crate::PassInstance::of). Pipeline text cannot create it.
    pub fn unlisted(argument: &str) -> Self {
        Self::new(argument.to_owned(), |_| Err("the pass cannot be created from text".into()))
    }

    fn boxed(argument: Cow<'static, str>, factory: Box<Factory>) -> Self {
        Self {
            name: argument.clone(),
            argument,
            description: "".into(),
            alias: None,
            anchor: Anchor::Any,
            options: Vec::new(),
            statistics: Vec::new(),
            threading: Threading::AnyThread,
            factory,
            schedules: None,
        }
    }

    pub fn name(self, name: impl Into<Cow<'static, str>>) -> Self {
        Self { name: name.into(), ..self }
    }

    pub fn description(self, description: impl Into<Cow<'static, str>>) -> Self {
        Self { description: description.into(), ..self }
    }

    pub fn alias(self, alias: impl Into<Cow<'static, str>>) -> Self {
        Self { alias: Some(alias.into()), ..self }
    }

    pub fn anchor(self, anchor: Anchor) -> Self {
        Self { anchor, ..self }
    }

    pub fn threading(self, threading: Threading) -> Self {
        Self { threading, ..self }
    }

    /// Adds an option, in place of any that has its name.
    pub fn option(mut self, option: OptionInfo) -> Self {
        match self.options.binary_search_by(|other| other.name.cmp(&option.name)) {
            Ok(index) => self.options[index] = option,
            Err(index) => self.options.insert(index, option),
        }
        self
    }

    pub fn statistic(mut self, statistic: StatisticInfo) -> Self {
        self.statistics.push(statistic);
        self
    }

    /// Adds statistics by name and description.
    pub fn statistics<const N: usize>(self, statistics: [(&'static str, &'static str); N]) -> Self {
        self.with_statistics(&statistics, false)
    }

    /// Adds statistics that MLIR's pass does not have.
    pub fn counters<const N: usize>(self, counters: [(&'static str, &'static str); N]) -> Self {
        self.with_statistics(&counters, true)
    }

    fn with_statistics(self, statistics: &[(&'static str, &'static str)], extra: bool) -> Self {
        statistics.iter().fold(self, |info, &(name, description)| {
            info.statistic(StatisticInfo { name: name.into(), description: description.into(), extra })
        })
    }

    /// Lets the pass enumerate its own schedule space: the options worth trying on a module, each as the text
    /// between the braces. Without this, only the defaults are tried.
    pub fn schedules(self, schedules: impl Fn(Op<'_>) -> Vec<String> + Send + Sync + 'static) -> Self {
        Self { schedules: Some(Box::new(schedules)), ..self }
    }
}
