//! The small texts that cross the boundary, and the options for printing.

use std::cell::RefCell;

use passlab::ir::{Attr, Context, Diagnostic, Location, Source, Type};
use passlab::syntax;
use serde::Deserialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::boundary::{Answer, checked};
use crate::diagnostics::thrown;
use crate::vocabulary::built_in;

thread_local! {
    /// The dialects of the registry in use. A type or an attribute belongs to no module, so it may be of any other too.
    static LENIENT: RefCell<Context> = allowing(built_in().context.clone(), true).into();
}

/// From now on, texts are read with these dialects.
pub fn use_dialects(context: &Context) {
    LENIENT.set(allowing(context.clone(), true));
}

pub fn context(allow_unregistered: bool) -> Context {
    allowing(LENIENT.with_borrow(Clone::clone), allow_unregistered)
}

fn allowing(mut context: Context, allow_unregistered: bool) -> Context {
    context.allow_unregistered = allow_unregistered;
    context.allow_unknown_syntax = allow_unregistered;
    context
}

fn parse<T>(text: &str, parse: fn(&Context, &str) -> Result<T, Diagnostic>) -> Answer<T> {
    LENIENT.with_borrow(|context| parse(context, text)).map_err(|error| {
        let file = error.location.position().map_or("", |(file, ..)| file.as_str());
        thrown(&[error], &Source::new(file, text))
    })
}

pub fn parse_type(text: &str) -> Answer<Type> {
    parse(text, syntax::parse_type)
}

pub fn parse_attribute(text: &str) -> Answer<Attr> {
    parse(text, syntax::parse_attr)
}

pub fn parse_location(text: &str) -> Answer<Location> {
    parse(text, syntax::parse_location)
}

#[wasm_bindgen(js_name = wrapFragment)]
pub fn wrap_fragment(text: &str, allow_unregistered: bool) -> Option<String> {
    passlab::wrap_fragment(&context(allow_unregistered), text)
}

#[derive(Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct PrintOptions {
    #[tsify(optional)]
    print_generic_op_form: Option<bool>,
    #[tsify(optional)]
    enable_debug_info: Option<bool>,
    #[tsify(optional)]
    large_elements_limit: Option<u32>,
    #[tsify(optional)]
    large_resource_limit: Option<u32>,
    /// Print the names that the author gave to values, where mlir-opt would number them.
    #[tsify(optional)]
    keep_value_names: Option<bool>,
}

impl From<PrintOptions> for syntax::PrintOptions {
    fn from(options: PrintOptions) -> Self {
        Self {
            generic: options.print_generic_op_form == Some(true),
            debug_info: options.enable_debug_info == Some(true),
            elide_elements_above: options.large_elements_limit.map(u64::from),
            elide_resources_above: options.large_resource_limit.map(u64::from),
            keep_value_names: options.keep_value_names == Some(true),
            ..Self::default()
        }
    }
}

pub fn print_options(options: Ts<PrintOptions>) -> Answer<syntax::PrintOptions> {
    checked(options).map(Into::into)
}
