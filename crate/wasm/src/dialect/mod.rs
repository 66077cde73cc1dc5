//! Dialects that JavaScript declares. They become definitions like any other, and call back only where they have a
//! function.
//!
//! Constraints may name the dialect's own types and attributes, so those come first, in a dialect that has no ops yet.
//! An op's parents and its terminator may name each other: see [`Builder::op`].

mod constraints;
mod declaration;
mod format;
mod op;
pub mod parametric;

use std::cell::RefCell;

use passlab::ir::interfaces::Inlining;
use passlab::ir::{Context, Dialect, EnumDef, EnumStorage, Op, OpDef, Region, Traits, TypeRule, Verified, ensure};
use passlab::pass;
use rustc_hash::FxHashMap;
use tsify::Ts;
use wasm_bindgen::prelude::*;

use self::declaration::{Declared, DialectParts, Mistake, OpParts, ParametricParts, demand, kept, kept_text};
use self::parametric::{Parameters, define_attribute, define_type};
use crate::boundary::{Answer, checked};
use crate::callback::hooks::{self, OpHooks};
use crate::registry::Registry;

thread_local! {
    /// A definition is never freed, and an engine runs its script again for each request.
    static DEFINED: RefCell<FxHashMap<String, &'static Dialect>> = RefCell::default();
}

/// A terminator of a function's body stays there, since nothing tells how it returns.
static INLINING: Inlining = Inlining { accepts_op: may_be_inlined, ..Inlining::OPS_AND_REGIONS };

fn may_be_inlined(op: Op<'_>, _: Region<'_>) -> bool {
    !op.has(Traits::TERMINATOR) || op.parent_op().is_some_and(|parent| parent != op.body().root())
}

#[wasm_bindgen]
impl Registry {
    /// A registry with one more dialect. `key` spells this declaration, and each one that came before it.
    #[wasm_bindgen(js_name = withDialect)]
    pub fn with_dialect(&self, parts: Ts<DialectParts>, key: String) -> Answer<Registry> {
        let mut passes = pass::Registry::clone(&self.passes);
        let dialect = match DEFINED.with_borrow(|defined| defined.get(&key).copied()) {
            Some(known) => known,
            None => define(passes.context.clone(), &checked(parts)?).map_err(Mistake::thrown)?,
        };
        DEFINED.with_borrow_mut(|defined| defined.insert(key, dialect));
        passes.context.register(dialect);
        Ok(Self { passes: passes.into() })
    }
}

fn define(mut context: Context, parts: &DialectParts) -> Declared<&'static Dialect> {
    let name = kept_text(&parts.name);
    demand(context.dialect(name).is_none(), &["name"], &format_args!("there is a dialect '{name}' already"))?;
    let full_name = |own: &str| format!("{name}.{own}");
    let enum_of = |(own, words): &(String, Vec<String>)| {
        let cases: Vec<_> = words.iter().map(|word| kept_text(word)).zip(0..).collect();
        kept(EnumDef { storage: EnumStorage::Bare(full_name(own).leak()), cases: cases.leak(), separator: None })
    };
    let has_rules = |op: &OpParts| op.verify.is_some() || !op.folds.is_empty() || !op.patterns.is_empty();
    let dialect = kept(Dialect {
        summary: kept_text(&parts.description),
        enums: parts.enums.iter().map(enum_of).collect::<Vec<_>>().leak(),
        types: parts.types.iter().map(|it| define_type(&full_name(&it.name))).collect::<Vec<_>>().leak(),
        attrs: parts.attributes.iter().map(|it| define_attribute(&full_name(&it.name))).collect::<Vec<_>>().leak(),
        materialize_constant: passlab::dialects::arith::materialize_constant,
        needs_calling_thread: parts.ops.iter().any(has_rules),
        ..Dialect::named(name)
    });
    dialect.attach(&INLINING);
    context.register(dialect);

    let parameters = |key: &str, own: &ParametricParts| {
        Parameters::new(&context, own).map(kept).map_err(|mistake| mistake.under(&[key, &own.name]))
    };
    for (def, own) in dialect.attrs.iter().zip(&parts.attributes) {
        def.attach(parameters("attributes", own)?);
    }
    for (def, own) in dialect.types.iter().zip(&parts.types) {
        def.attach(parameters("types", own)?);
        own.runs_as.inspect(|&hook| hooks::attach_runs_as(def, hook));
    }
    let builder = Builder { context: &context, dialect, all: &parts.ops };
    let is_terminator = |op: &&OpParts| op.traits.iter().any(|name| name == "terminator");
    let (terminators, others): (Vec<_>, Vec<_>) = parts.ops.iter().partition(is_terminator);
    for op in terminators.into_iter().chain(others) {
        builder.op(op).map_err(|mistake| mistake.under(&["ops", &op.name]))?;
    }
    Ok(dialect)
}

struct Builder<'a> {
    context: &'a Context,
    dialect: &'static Dialect,
    all: &'a [OpParts],
}

/// The full names of the ops that one may be directly inside.
struct Parents(Vec<&'static str>);

fn verify(op: Op<'_>) -> Verified {
    if let Some((Parents(names), parent)) = op.interface().zip(op.parent_op()) {
        let choice = if names.len() > 1 { "to be one of " } else { "" };
        ensure!(op, names.contains(&parent.name()), "expects parent op {choice}'{}'", names.join(", "));
    }
    for rule in op.def().types {
        let TypeRule::Same([source, _]) = rule else { continue };
        ensure!(op, op.attr(source).is_none_or(|attr| attr.ty().is_some()), "requires '{source}' to have a type");
    }
    Ok(())
}

impl Builder<'_> {
    /// A definition refers only to earlier ones. So terminators come first, and later parents are known by name.
    fn op(&self, parts: &OpParts) -> Declared {
        let terminator = parts.terminator.as_deref().map(|name| self.terminator(name)).transpose()?;
        let parents = parts.parents.iter().map(|name| self.parent(name)).collect::<Declared<Vec<_>>>()?;
        let defined_parents: Option<Vec<_>> = parents.iter().map(|name| self.defined(name)).collect();
        let hooks = kept(OpHooks { verify: parts.verify, evaluate: parts.evaluate, folds: parts.folds.clone() });
        let mut described = Ok(());
        let def = self.dialect.define_op(&format!("{}.{}", self.dialect.name, parts.name), |def| {
            described = op::describe(self.context, parts, def);
            def.terminator = terminator;
            def.parents = defined_parents.clone().unwrap_or_default().leak();
            def.verify = Some(|op| verify(op).and_then(|()| hooks::verify(op)));
            def.folds = hooks.fold_definitions().leak();
            def.patterns =
                parts.patterns.iter().map(|(name, hook)| hooks::pattern(name, *hook)).collect::<Vec<_>>().leak();
        });
        described?;
        demand(terminator.is_none() || !def.regions.is_empty(), &["terminator"], &"the op has no region")?;
        format::check(def).map_err(|mistake| mistake.under(&["format"]))?;
        let changes_buffer = parts.effects.iter().any(|(kind, on)| on.is_some() && kind != "read");
        let can_run = parts.evaluate.is_none() || (def.regions.is_empty() && !changes_buffer);
        demand(can_run, &["evaluate"], &"a function cannot run a region, nor allocate, write or free a buffer")?;
        hooks.attach_to(def);
        if defined_parents.is_none() {
            demand(!def.owns_body(), &["parents"], &"the parents of an isolated op must be declared ahead of it")?;
            def.attach(kept(Parents(parents)));
        }
        Ok(())
    }

    /// The context would remember which of the dialect's ops there were when it was first asked.
    fn defined(&self, name: &str) -> Option<&'static OpDef> {
        self.context.dialect(name.split_once('.')?.0)?.all_ops().find(|def| def.name == name)
    }

    fn terminator(&self, name: &str) -> Declared<&'static OpDef> {
        let def = self.defined(name).filter(|def| def.traits.contains(Traits::TERMINATOR));
        def.ok_or_else(|| {
            Mistake::new(format_args!("'{name}' is no op with the trait terminator")).under(&["terminator"])
        })
    }

    fn parent(&self, name: &str) -> Declared<&'static str> {
        let is_own = self.all.iter().any(|op| name.split_once('.') == Some((self.dialect.name, &op.name)));
        demand(is_own || self.defined(name).is_some(), &["parents", name], &format_args!("there is no op '{name}'"))?;
        Ok(kept_text(name))
    }
}
