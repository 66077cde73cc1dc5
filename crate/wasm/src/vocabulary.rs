//! The names that this module knows, one a line: `dialect NAME`, `op NAME`, `anchor NAME`, `pass NAME [ALIAS]` and
//! `pattern OP NAME`.
//!
//! The build subtracts the core module's lines from the full one's. The engine picks a module by what is left, and
//! tells it to the core module, whose advice on a misspelt name is then that of the full one.

use std::cell::RefCell;
use std::fmt::Write;
use std::sync::Arc;

use passlab::ir::{Dialect, Traits};
use passlab::pass::{PassInfo, Registry};
use wasm_bindgen::prelude::wasm_bindgen;

thread_local! {
    static BUILT_IN: RefCell<Arc<Registry>> = RefCell::new(passlab::registry().into());
}

/// The dialects and passes of this module, with the names that it was told of.
pub fn built_in() -> Arc<Registry> {
    BUILT_IN.with_borrow(Arc::clone)
}

#[wasm_bindgen]
pub fn vocabulary() -> String {
    let registry = built_in();
    let mut lines = String::new();
    let mut add = |kind: &str, name: &str, detail: &str| {
        _ = writeln!(lines, "{}", format!("{kind} {name} {detail}").trim_end());
    };
    for dialect in registry.context.dialects() {
        add("dialect", dialect.name, "");
        for def in dialect.all_ops() {
            add(if def.owns_body() { "anchor" } else { "op" }, def.name, "");
            for pattern in registry.context.patterns_for(def) {
                add("pattern", def.name, pattern.name);
            }
        }
    }
    for info in registry.passes() {
        add("pass", &info.argument, info.alias.as_deref().unwrap_or_default());
    }
    for pipeline in registry.pipelines() {
        add("pass", &pipeline.name, "");
    }
    lines
}

/// Registers a blank for each name. No text that spells one of them may come to this module.
#[wasm_bindgen(js_name = learnNames)]
pub fn learn_names(lines: String) {
    let mut registry = Registry::clone(&built_in());
    let mut dialects: Vec<&'static Dialect> = Vec::new();
    for (kind, name) in lines.leak().lines().filter_map(|line| line.split_once(' ')) {
        match (kind, dialects.last()) {
            ("dialect", _) => dialects.push(Box::leak(Box::new(Dialect::named(name)))),
            ("op", Some(dialect)) => _ = dialect.define_op(name, |_| {}),
            ("anchor", Some(dialect)) => _ = dialect.define_op(name, |def| def.traits = Traits::ISOLATED_FROM_ABOVE),
            ("pass", _) => _ = registry.register(blank_pass(name)),
            _ => {}
        }
    }
    for dialect in dialects {
        registry.context.register(dialect);
    }
    BUILT_IN.set(registry.into());
}

fn blank_pass(names: &'static str) -> PassInfo {
    match names.split_once(' ') {
        Some((argument, alias)) => PassInfo::unlisted(argument).alias(alias),
        None => PassInfo::unlisted(names),
    }
}
