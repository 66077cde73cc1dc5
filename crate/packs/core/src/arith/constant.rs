//! `arith.constant`.

use std::fmt::Write;

use passlab_ir::{ANY_TYPE, Attr, NameSink, OpState, Type, TypeRule, TypedAttr, Verified, ensure, ops};

use super::DIALECT;
use crate::ub;

ops! {
    pub(super) CONSTANT_OPS;

    /// An integer, a float, or a vector or tensor of them.
    Constant "arith.constant" {
        results: [result: ANY_TYPE],
        properties: [value: TypedAttr],
        traits: [PURE, CONSTANT_LIKE],
        types: [TypeRule::Same(&["value", "result"])],
        format: "attr-dict $value",
        result_names: name_after_value,
        verify: verify,
    }
}

fn name_after_value(constant: Constant<'_>, name: NameSink<'_>) {
    let result = constant.result();
    let ty = constant.result().ty();
    let Some(value) = constant.constant().and_then(Attr::as_int) else { return name(result, "cst") };
    if ty.width() == Some(1) {
        return name(result, if value.is_zero() { "false" } else { "true" });
    }
    let mut text = String::with_capacity(16);
    let _ = match ty.width() {
        Some(width) => write!(text, "c{}_i{width}", value.display_signed()),
        None => write!(text, "c{}", value.display_signed()),
    };
    name(result, &text);
}

fn is_number_or_elements(value: Attr) -> bool {
    value.is_number() || value.is_elements()
}

fn has_sign(ty: Type) -> bool {
    ty.is_integer() && !ty.is_signless_integer()
}

fn verify(constant: Constant<'_>) -> Verified {
    let value = constant.value();
    let ty = constant.result().ty();
    ensure!(constant, !has_sign(ty), "integer return type must be signless");
    ensure!(constant, is_number_or_elements(value), "value must be an integer, float, or elements attribute");
    ensure!(
        constant,
        !ty.scalable_dimensions().contains(&true) || value.as_splat().is_some(),
        "intializing scalable vectors with elements attribute is not supported unless it's a vector splat"
    );
    Ok(())
}

/// The `arith.constant` or `ub.poison` that gives this value, if there is one.
pub fn materialize_constant(value: Attr, ty: Type) -> Option<OpState> {
    let is_buildable = value.ty() == Some(ty) && !has_sign(ty) && is_number_or_elements(value);
    if is_buildable {
        Some(OpState::constant(&Constant, value, ty))
    } else {
        (ub::DIALECT.materialize_constant)(value, ty)
    }
}
