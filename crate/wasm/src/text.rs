//! The small texts that cross the boundary, and the options for printing.

use passlab::ir::{Attr, Context, Diagnostic, Location, Source, Type};
use passlab::syntax::{self, PrintOptions};
use serde::Deserialize;
use wasm_bindgen::JsValue;

use crate::boundary::{Answer, from_js};
use crate::diagnostics::thrown;
use crate::vocabulary::built_in;

thread_local! {
    /// A type or an attribute belongs to no module, so it may be of any dialect.
    static LENIENT: Context = context(true);
}

pub fn context(allow_unregistered: bool) -> Context {
    let mut context = built_in().context.clone();
    context.allow_unregistered = allow_unregistered;
    context
}

fn parse<T>(text: &str, parse: fn(&Context, &str) -> Result<T, Diagnostic>) -> Answer<T> {
    LENIENT.with(|context| parse(context, text)).map_err(|error| {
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

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct PrintOptionsData {
    print_generic_op_form: Option<bool>,
    enable_debug_info: Option<bool>,
    large_elements_limit: Option<u32>,
    large_resource_limit: Option<u32>,
    keep_value_names: Option<bool>,
}

pub fn print_options(options: JsValue) -> Answer<PrintOptions> {
    let data: PrintOptionsData = from_js(options)?;
    Ok(PrintOptions {
        generic: data.print_generic_op_form == Some(true),
        debug_info: data.enable_debug_info == Some(true),
        elide_elements_above: data.large_elements_limit.map(u64::from),
        elide_resources_above: data.large_resource_limit.map(u64::from),
        keep_value_names: data.keep_value_names == Some(true),
        ..PrintOptions::default()
    })
}
