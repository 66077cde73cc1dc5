//! A pipeline that JavaScript builds. A path of item indices names a pipeline nested in it.

use std::cell::RefCell;

use passlab::pass::{self, Defaults, MAX_PIPELINE_DEPTH, OptionValue, PassInstance};
use tsify::Ts;
use wasm_bindgen::prelude::*;

use crate::boundary::{Answer, checked, refusal};
use crate::callback::ScriptedPass;
use crate::diagnostics::thrown_for_pipeline;
use crate::registry::{PassData, Registry};
use crate::wire::FromJs;

/// In a cell, since a callback may add to the pipeline that is running. The run has a copy.
#[wasm_bindgen]
pub struct Pipeline(RefCell<pass::Pipeline>);

#[wasm_bindgen]
impl Pipeline {
    #[wasm_bindgen(constructor)]
    pub fn new(anchor: &str) -> Pipeline {
        Self(pass::Pipeline::new(anchor).into())
    }

    pub fn parse(text: &str, registry: &Registry) -> Answer<Pipeline> {
        Ok(Self(pass::Pipeline::parse(text, &registry.passes).map_err(thrown_for_pipeline)?.into()))
    }

    pub fn anchor(&self, path: &[u32]) -> Answer<String> {
        self.at(path, &mut |pipeline| Ok(pipeline.anchor().to_owned()))
    }

    pub fn add(&self, path: &[u32], text: &str, registry: &Registry) -> Answer<()> {
        self.at(path, &mut |pipeline| pipeline.add(text, &registry.passes).map_err(thrown_for_pipeline))
    }

    #[wasm_bindgen(js_name = addPass)]
    pub fn add_pass(&self, path: &[u32], description: Ts<PassData>, callback: u32) -> Answer<()> {
        let pass = PassInstance::of(checked(description)?.into_info(callback), ScriptedPass { callback });
        self.at(path, &mut |pipeline| pipeline.add_pass(pass.clone()).map_err(thrown_for_pipeline))
    }

    /// Returns the new pipeline's index.
    pub fn nest(&self, path: &[u32], anchor: &str) -> Answer<usize> {
        if path.len() + 1 >= MAX_PIPELINE_DEPTH {
            return Err(refusal(format_args!("pipelines may nest {MAX_PIPELINE_DEPTH} deep at most")));
        }
        self.at(path, &mut |pipeline| {
            pipeline.nest(anchor);
            Ok(pipeline.items().len() - 1)
        })
    }

    pub fn print(&self, path: &[u32], with_defaults: bool) -> Answer<String> {
        let defaults = if with_defaults { Defaults::Shown } else { Defaults::Hidden };
        self.at(path, &mut |pipeline| Ok(pipeline.spec(defaults)))
    }
}

impl Pipeline {
    pub(crate) fn copy(&self) -> pass::Pipeline {
        self.0.borrow().clone()
    }

    fn at<T>(&self, path: &[u32], visit: &mut dyn FnMut(&mut pass::Pipeline) -> Answer<T>) -> Answer<T> {
        let root = &mut *self.0.borrow_mut();
        let nested = path.iter().try_fold(root, |outer, &index| outer.nested_mut(index as usize));
        visit(nested.ok_or_else(|| refusal("there is no such nested pipeline"))?)
    }
}

/// A value as it is spelt after `name=`.
#[wasm_bindgen(js_name = spellOption)]
pub fn spell_option(#[wasm_bindgen(unchecked_param_type = "string | string[]")] value: JsValue) -> Answer<String> {
    let value = match value.is_array() {
        true => OptionValue::List(Vec::from_js(value)?.into_iter().map(OptionValue::String).collect()),
        false => OptionValue::String(String::from_js(value)?),
    };
    Ok(value.to_string())
}
