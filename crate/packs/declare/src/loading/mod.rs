//! Turning `irdl.dialect`s into dialects that a context knows, as `--irdl-file` does.
//!
//! Their ops have the generic form only, no traits and unknown effects. What they accept is their constraints.

mod constraints;
mod kind;
mod ops;
mod parametric;
mod reading;

use std::sync::{Mutex, PoisonError};

use passlab_ir::{Context, Diagnostic, Dialect, Name, Op};
use rustc_hash::{FxBuildHasher, FxHashMap};

use ops::OpRules;
use parametric::ParameterRules;

/// All that one `irdl.dialect` says.
#[derive(PartialEq, Eq, Hash)]
struct Declared {
    name: Name,
    types: Vec<ParameterRules>,
    attributes: Vec<ParameterRules>,
    ops: Vec<OpRules>,
}

/// A definition lives as long as the process, so loading the same text again makes no second one.
static DEFINED: Mutex<FxHashMap<&'static Declared, &'static Dialect>> =
    Mutex::new(FxHashMap::with_hasher(FxBuildHasher));

/// Registers each `irdl.dialect` inside `root`, which must be verified, and gives them. On an error it registers none.
pub fn load(context: &mut Context, root: Op<'_>) -> Result<Vec<&'static Dialect>, Diagnostic> {
    let dialects: Vec<_> = reading::dialects(context, root)?.into_iter().map(define).collect();
    dialects.iter().for_each(|dialect| context.register(dialect));
    Ok(dialects)
}

fn define(declared: Declared) -> &'static Dialect {
    let mut defined = DEFINED.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(known) = defined.get(&declared) {
        return known;
    }
    let declared = &*Box::leak(Box::new(declared));
    let dialect = &*Box::leak(Box::new(Dialect {
        summary: "Defined in IRDL",
        types: declared.types.iter().map(ParameterRules::define_type).collect::<Vec<_>>().leak(),
        attrs: declared.attributes.iter().map(ParameterRules::define_attribute).collect::<Vec<_>>().leak(),
        ..Dialect::named(declared.name.as_str())
    }));
    declared.ops.iter().for_each(|rules| rules.define_in(dialect));
    defined.insert(declared, dialect);
    dialect
}
