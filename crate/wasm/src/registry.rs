//! The passes that pipelines can name: the built-in ones, and those that JavaScript adds.

use std::sync::Arc;

use passlab::ir::{Severity, Traits};
use passlab::pass::{self, Anchor, OptionInfo, PassInfo, StatisticInfo, Threading};
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::boundary::{Answer, checked, each_typed, typed};
use crate::callback::{ScriptedPass, schedules_of};
use crate::diagnostics::{DiagnosticData, in_pipeline, thrown_for_pipeline};
use crate::module::Module;
use crate::text::{context, use_dialects};
use crate::vocabulary::built_in;

/// The largest integer that a JavaScript number holds exactly.
const SAFE_INTEGER: i128 = (1 << 53) - 1;

#[wasm_bindgen]
pub struct Registry {
    pub(crate) passes: Arc<pass::Registry>,
}

#[derive(Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct PassData {
    /// The name in a pipeline, such as `cse`.
    argument: String,
    /// The name in reports, such as `CSE`.
    name: String,
    description: String,
    /// The op that it must run on, if any.
    #[tsify(optional)]
    op_name: Option<String>,
    options: Vec<OptionData>,
    statistics: Vec<StatisticData>,
}

#[derive(Serialize, Deserialize, Tsify)]
pub struct OptionData {
    name: String,
    description: String,
    r#type: OptionType,
    list: bool,
    required: bool,
    /// In pipeline syntax. Absent if the option is required, or unset by default.
    #[tsify(optional)]
    default: Option<String>,
    /// The values of an enum.
    choices: Vec<String>,
}

#[derive(Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum OptionType {
    Integer,
    Float,
    Bool,
    String,
    Enum,
    Pipeline,
}

#[derive(Serialize, Deserialize, Tsify)]
pub struct StatisticData {
    name: String,
    description: String,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct OpData {
    name: &'static str,
    description: &'static str,
    /// Whether a pipeline can be nested under it.
    is_anchor: bool,
    /// Its syntax, parts and rules, if it is not built in.
    #[cfg(feature = "full")]
    #[tsify(optional)]
    details: Option<crate::reference::OpDetails>,
}

#[derive(Serialize, Tsify)]
pub struct PipelineData {
    name: String,
    description: String,
    pipeline: String,
}

#[derive(Serialize, Tsify)]
pub struct RegistryData {
    passes: Vec<PassData>,
    /// Names that stand for several passes.
    pipelines: Vec<PipelineData>,
    ops: Vec<OpData>,
}

#[wasm_bindgen]
impl Registry {
    #[wasm_bindgen(js_name = builtIn)]
    pub fn built_in() -> Registry {
        Self { passes: built_in() }
    }

    /// Has every text be read with this registry's dialects, until another one says so.
    #[wasm_bindgen(js_name = useDialects)]
    pub fn use_dialects(&self) {
        use_dialects(&self.passes.context);
    }

    /// A registry with one more pass, which calls the callback with this number.
    #[wasm_bindgen(js_name = withPass)]
    pub fn with_pass(&self, description: Ts<PassData>, callback: u32, has_schedules: bool) -> Answer<Registry> {
        let mut info = checked(description)?.into_info(callback);
        if has_schedules {
            info = info.schedules(move |op| schedules_of(callback, op));
        }
        let mut passes = pass::Registry::clone(&self.passes);
        passes.register(info).map_err(thrown_for_pipeline)?;
        Ok(Self { passes: passes.into() })
    }

    #[wasm_bindgen(js_name = withPipeline)]
    pub fn with_pipeline(&self, name: &str, description: &str, text: &str) -> Answer<Registry> {
        let mut passes = pass::Registry::clone(&self.passes);
        passes.register_pipeline(name, description, text).map_err(thrown_for_pipeline)?;
        Ok(Self { passes: passes.into() })
    }

    /// The warnings that open the diagnostics of any run of this pipeline, but with their places in its text.
    #[wasm_bindgen(js_name = unknownAnchors)]
    pub fn unknown_anchors(&self, text: &str, allow_unregistered: bool) -> Answer<Vec<Ts<DiagnosticData>>> {
        let pipeline = pass::Pipeline::parse(text, &self.passes).map_err(thrown_for_pipeline)?;
        Ok(each_typed(&in_pipeline(Severity::Warning, text, &pipeline.unknown_anchors(&context(allow_unregistered)))))
    }

    pub fn describe(&self) -> Ts<RegistryData> {
        let ops = self.passes.context.dialects().flat_map(|dialect| dialect.all_ops()).map(|def| OpData {
            name: def.name,
            description: def.summary.trim(),
            is_anchor: def.traits.contains(Traits::ISOLATED_FROM_ABOVE),
            #[cfg(feature = "full")]
            details: crate::reference::OpDetails::unless_built_in(def, &self.passes.context),
        });
        let pipelines = self.passes.pipelines().map(|named| PipelineData {
            name: named.name.clone(),
            description: named.description.clone(),
            pipeline: named.pipeline.spec(pass::Defaults::Hidden),
        });
        let passes = self.passes.passes().map(|info| PassData::of(info)).collect();
        typed(&RegistryData { passes, pipelines: pipelines.collect(), ops: ops.collect() })
    }
}

impl Registry {
    /// The same passes, with the module's own say on unregistered dialects.
    pub(crate) fn for_module(&self, module: &Module) -> pass::Registry {
        let mut passes = pass::Registry::clone(&self.passes);
        passes.context = module.setting.context.clone();
        passes
    }
}

impl PassData {
    fn of(info: &PassInfo) -> Self {
        let statistic = |statistic: &StatisticInfo| StatisticData {
            name: statistic.name.to_string(),
            description: statistic.description.to_string(),
        };
        Self {
            argument: info.argument.to_string(),
            name: info.name.to_string(),
            description: info.description.to_string(),
            op_name: match &info.anchor {
                Anchor::Any => None,
                Anchor::Function => Some("func.func".into()),
                Anchor::Op(name) => Some(name.to_string()),
            },
            options: info.options.iter().map(OptionData::of).collect(),
            statistics: info.statistics.iter().map(statistic).collect(),
        }
    }

    pub fn into_info(self, callback: u32) -> PassInfo {
        let mut info = PassInfo::new(self.argument, move |_| Ok(Box::new(ScriptedPass { callback })))
            .name(self.name)
            .description(self.description)
            .anchor(self.op_name.map_or(Anchor::Any, Anchor::op))
            .threading(Threading::CallingThread);
        for option in self.options {
            info = info.option(option.into_info());
        }
        for StatisticData { name, description } in self.statistics {
            info = info.statistic(StatisticInfo { name: name.into(), description: description.into(), extra: false });
        }
        info
    }
}

impl OptionData {
    fn of(option: &OptionInfo) -> Self {
        let choices = if let pass::OptionType::Enum(words) = &option.ty { words.as_slice() } else { &[] };
        Self {
            name: option.name.clone(),
            description: option.description.to_string(),
            r#type: match option.ty {
                pass::OptionType::Integer { .. } => OptionType::Integer,
                pass::OptionType::Float => OptionType::Float,
                pass::OptionType::Bool => OptionType::Bool,
                pass::OptionType::String => OptionType::String,
                pass::OptionType::Enum(_) => OptionType::Enum,
                pass::OptionType::Pipeline => OptionType::Pipeline,
            },
            list: option.list,
            required: option.required,
            default: option.default.clone(),
            choices: choices.iter().map(|word| word.to_string()).collect(),
        }
    }

    fn into_info(self) -> OptionInfo {
        let ty = match self.r#type {
            OptionType::Integer => pass::OptionType::Integer { min: -SAFE_INTEGER, max: SAFE_INTEGER },
            OptionType::Float => pass::OptionType::Float,
            OptionType::Bool => pass::OptionType::Bool,
            OptionType::String => pass::OptionType::String,
            OptionType::Enum => pass::OptionType::Enum(self.choices.into_iter().map(Into::into).collect()),
            OptionType::Pipeline => pass::OptionType::Pipeline,
        };
        let description = self.description.into();
        let list = self.list;
        let required = self.required;
        let default = self.default;
        OptionInfo { description, list, required, default, ..OptionInfo::new(&self.name, ty) }
    }
}
