//! `func` to `llvm`: functions here, and the ops that pass values between them in `calls`.

mod calls;
mod wrapper;

use crate::llvm::{self, types};
use passlab_core::func;
use passlab_ir::interfaces::{ARGUMENT_ATTRIBUTES, RESULT_ATTRIBUTES};
use passlab_ir::{Attr, NamedAttr, Op, OpId, OpState, SYMBOL_NAME, SYMBOL_VISIBILITY, Types, Visibility, require};
use passlab_rewrite::conversion::Converted;

use super::{LlvmTypes, Lowering, Table};

pub(super) static PATTERNS: Table = &[
    (&func::Func, "FuncOpConversion", function),
    (&func::Call, "CallOpLowering", calls::call),
    (&func::CallIndirect, "CallIndirectOpLowering", calls::call),
    (&func::Constant, "ConstantOpLowering", calls::constant),
    (&func::Return, "ReturnOpLowering", calls::return_values),
];

/// A function can ask for bare pointers by itself.
fn convention_of(function: Op<'_>, types: LlvmTypes) -> LlvmTypes {
    LlvmTypes { bare_pointers: types.bare_pointers || function.attr("llvm.bareptr").is_some(), ..types }
}

fn function(lowering: &mut Lowering<'_>, id: OpId) -> Option<Converted> {
    let op = lowering.op(id);
    let convention = convention_of(op, *lowering.types);
    let (inputs, results) = op.attr("function_type")?.as_type()?.signature()?;
    let groups: Vec<Types> = inputs.iter().map(|&ty| convention.arguments(ty)).collect::<Option<_>>()?;
    let is_variadic = op.attr("func.varargs").and_then(Attr::as_bool) == Some(true);
    let ty = types::function(convention.returned(results)?, &groups.concat(), is_variadic);

    let mut state = OpState { location: op.location(), span: op.span(), ..OpState::new(&llvm::Func) };
    carried_attributes(op).for_each(|entry| state.set(&entry.name, entry.value));
    state.set_property(llvm::Func::key().function_type(), ty);
    if let Some(old) = op.attr(ARGUMENT_ATTRIBUTES).and_then(Attr::as_array) {
        state.set(ARGUMENT_ATTRIBUTES, argument_attributes(old, &groups, convention));
    }
    op.attr(RESULT_ATTRIBUTES).filter(|_| results.len() == 1).inspect(|&kept| state.set(RESULT_ATTRIBUTES, kept));
    let wants_wrapper = op.attr("llvm.emit_c_interface").is_some() && !convention.bare_pointers;
    let old = OpState::like(op);
    let entry = op.region(0).entry().map(|entry| entry.id());
    require!(!(wants_wrapper && is_variadic), "a variadic function cannot have a C wrapper");

    lowering.silently().replace_root(state);
    entry.map(|entry| lowering.convert_signature(entry, &groups));
    if wants_wrapper {
        wrapper::add(lowering, &old, &groups);
    }
    Some(Converted::InPlace)
}

/// The name, the visibility and the discardable attributes, but for those that only steer the lowering.
fn carried_attributes(function: Op<'_>) -> impl Iterator<Item = NamedAttr> {
    let own = [SYMBOL_NAME, SYMBOL_VISIBILITY]
        .into_iter()
        .filter_map(move |name| Some(NamedAttr::new(name, function.attr(name)?)));
    let own =
        own.filter(move |entry| entry.name.as_str() == SYMBOL_NAME || function.visibility() != Visibility::Public);
    own.chain(function.attributes().iter().filter_map(|&entry| match entry.name.as_str() {
        "func.varargs" => None,
        "llvm.linkage" => Some(NamedAttr::new("linkage", entry.value)),
        "llvm.readnone" => Some(NamedAttr::new("memory_effects", llvm::attrs::no_memory_effects())),
        _ => Some(entry),
    }))
}

/// An argument that becomes several loses its attributes. Types inside the others are converted too.
fn argument_attributes(old: &[Attr], groups: &[Types], convention: LlvmTypes) -> Attr {
    let convert = |&entry: &NamedAttr| {
        let ty = entry.value.as_type().filter(|_| entry.name.starts_with("llvm.")).and_then(|ty| convention.of(ty));
        NamedAttr { value: ty.map_or(entry.value, Attr::of_type), ..entry }
    };
    let spread = |(entries, group): (&Attr, &Types)| {
        let kept = entries.as_dictionary().filter(|_| group.len() == 1).unwrap_or_default();
        vec![Attr::dictionary(kept.iter().map(convert)); group.len()]
    };
    Attr::array(&old.iter().zip(groups).flat_map(spread).collect::<Vec<_>>())
}
