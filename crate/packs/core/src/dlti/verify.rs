//! Checking the dialect's attributes on ops, and the layout of a module.

use passlab_interfaces::data_layout::{ENDIANNESS, LayoutScope, TypeLayout, numbers_in};
use passlab_ir::{Attr, NamedAttr, Op, Region, Type, TypeKind, Verified};
use rustc_hash::FxHashMap;

use super::{ENTRY, MAP, SPEC, SYSTEM_SPEC, pairs, spec_in};

/// What may follow `dlti.` in a key of a layout.
const SETTINGS: [&str; 8] = [
    "alloca_memory_space",
    "default_memory_space",
    "function_pointer_alignment",
    "global_memory_space",
    "legal_int_widths",
    "mangling_mode",
    "program_memory_space",
    "stack_alignment",
];

pub(super) fn verify_attribute(op: Op<'_>, NamedAttr { name, value }: NamedAttr) -> Verified {
    let Some(def) = [&SPEC, &MAP, &SYSTEM_SPEC].into_iter().find(|def| *def.name == *name) else {
        return Err(op.plain_error(format_args!("attribute '{name}' not supported by dialect")));
    };
    let Some(entries) = value.parameters_of(def) else {
        return Err(op.plain_error(format_args!("'{name}' is expected to be a #{name} attribute")));
    };
    if def != &SPEC || op.interface::<LayoutScope>().is_none() {
        return Ok(());
    }
    if let [first, second, ..] = &specs_of(op)[..] {
        let note = |entry: &NamedAttr| format!("'{}' is a data layout attribute", entry.name);
        let error = op.error("expects at most one data layout attribute");
        return Err(error.with_note(op.location(), note(first)).with_note(op.location(), note(second)));
    }
    let checked = pairs(entries).try_for_each(|(key, value)| match key.as_type() {
        Some(ty) => check_type(ty, value),
        None => check_setting(&key.as_string().unwrap_or_else(|| "".into()), value),
    });
    checked.map_err(|why| passlab_ir::Diagnostic::error(op.location(), why))?;
    check_inner_scopes(op, op, &pairs(entries).collect())
}

fn specs_of(op: Op<'_>) -> Vec<NamedAttr> {
    op.attributes().iter().copied().filter(|entry| entry.value.parameters_of(&SPEC).is_some()).collect()
}

/// A layout inside another may add entries, but not change any.
fn check_inner_scopes(outer: Op<'_>, holder: Op<'_>, stated: &FxHashMap<Attr, Attr>) -> Verified {
    for inner in holder.regions().flat_map(Region::walk).filter(|op| op.interface::<LayoutScope>().is_some()) {
        let mut entries = pairs(spec_in(inner.attributes()).unwrap_or_default());
        if entries.any(|(key, value)| stated.get(&key).is_some_and(|&known| known != value)) {
            let error = inner.plain_error("data layout does not combine with layouts of enclosing ops");
            return Err(error.with_note(outer.location(), "enclosing op with data layout"));
        }
        check_inner_scopes(outer, inner, stated)?;
    }
    Ok(())
}

fn check_setting(name: &str, value: Attr) -> Result<(), String> {
    match name.split_once('.') {
        _ if name == ENDIANNESS => match value == Attr::string("big") || value == Attr::string("little") {
            true => Ok(()),
            false => Err(format!("'{name}' data layout entry is expected to be either 'big' or 'little'")),
        },
        Some(("dlti", setting)) if !SETTINGS.contains(&setting) => {
            Err(format!("unknown data layout entry name: {name}"))
        }
        Some(("builtin", _)) => Err("the 'builtin' dialect does not support identifier data layout entries".into()),
        _ => Ok(()),
    }
}

fn check_type(ty: Type, value: Attr) -> Result<(), String> {
    match ty.kind() {
        TypeKind::Index if value.as_int().is_some() => Ok(()),
        TypeKind::Index => Err("expected integer attribute in the data layout entry for 'index'".into()),
        TypeKind::Integer { .. } | TypeKind::Float(_) => check_alignments(value)
            .map_err(|why| format!("{why} data layout entry {}", Attr::dialect(&ENTRY, &[Attr::of_type(ty), value]))),
        TypeKind::Dialect { .. } => {
            let model = TypeLayout::of(ty).ok_or("data layout specified for a type that does not support it")?;
            (model.check_entry)(ty, value)
        }
        _ => Err("unexpected data layout for a built-in type".into()),
    }
}

fn check_alignments(value: Attr) -> Result<(), &'static str> {
    if value.as_dense().is_none_or(|dense| dense.ty().element() != Some(Type::I64)) {
        return Err("expected a dense i64 elements attribute in the");
    }
    match numbers_in(value).as_deref() {
        Some([required, preferred]) if preferred < required => {
            Err("preferred alignment is expected to be greater than or equal to the abi alignment in")
        }
        Some([_] | [_, _]) => Ok(()),
        _ => Err("expected 1 or 2 elements in the"),
    }
}
