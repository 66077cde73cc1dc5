//! `IrPrintingOptions` of web/lib/pass/manager.ts.

use passlab::pass::{IrPrinting, Passes};
use serde::Deserialize;
use wasm_bindgen::JsValue;

use crate::boundary::{Answer, from_js};
use crate::text::print_options;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Options {
    print_before_all: Option<bool>,
    print_after_all: Option<bool>,
    print_module_scope: Option<bool>,
    print_after_change: Option<bool>,
    print_after_failure: Option<bool>,
    tree_printing_dir_path: Option<String>,
}

pub fn ir_printing(given: JsValue) -> Answer<IrPrinting> {
    let options: Options = from_js(given.clone())?;
    let passes = |is_on| if is_on { Passes::All } else { Passes::None };
    Ok(IrPrinting {
        before: passes(options.print_before_all == Some(true)),
        after: passes(options.print_after_all != Some(false)),
        module_scope: options.print_module_scope == Some(true),
        after_change: options.print_after_change == Some(true),
        after_failure: options.print_after_failure == Some(true),
        options: print_options(given)?,
        tree_dir: options.tree_printing_dir_path,
    })
}
