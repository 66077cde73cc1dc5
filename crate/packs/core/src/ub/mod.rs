//! The `ub` dialect: undefined behaviour, deferred or immediate.

use passlab_interfaces::undefined::Undefined;
use passlab_ir::interfaces::Inlining;
use passlab_ir::{ANY_TYPE, Attr, AttrDef, Dialect, OpState, ops, property_kinds};

pub static DIALECT: Dialect = Dialect {
    summary: "Poison values and unreachable code.",
    ops: &[OPS],
    attrs: &[&POISON],
    materialize_constant: |value, ty| is_poison(value).then(|| OpState::constant(&Poison, value, ty)),
    interfaces: &[&Inlining::OPS, &Undefined { value: &Poison, terminator: &Unreachable }],
    ..Dialect::named("ub")
};

static POISON: AttrDef = AttrDef { name: "ub.poison", parse: |_| Ok(poison()), print: |_, _| {}, alias: "" };

/// `#ub.poison`.
pub fn poison() -> Attr {
    Attr::dialect(&POISON, &[])
}

#[inline]
pub fn is_poison(constant: Attr) -> bool {
    constant.parameters_of(&POISON).is_some()
}

property_kinds! {
    pub PoisonAttr "PoisonAttrInterface instance": Attr { Any, |attr| is_poison(attr).then_some(attr), |attr| attr }
}

ops! {
    OPS;

    /// A value that spoils whatever is computed from it.
    Poison "ub.poison" {
        results: [result: ANY_TYPE],
        properties: [value: PoisonAttr = poison()],
        traits: [PURE, CONSTANT_LIKE],
        format: "attr-dict (`<` $value^ `>`)? `:` type($result)",
    }

    /// Ends a block that never runs.
    Unreachable "ub.unreachable" {
        traits: [TERMINATOR],
        format: "attr-dict",
    }
}
