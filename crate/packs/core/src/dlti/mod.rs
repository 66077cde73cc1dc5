//! The `dlti` dialect: attributes that describe the target, and above all how it lays out data.
//!
//! An attribute that is a table has each key, followed by its value, for its parameters.

mod syntax;
mod verify;

use passlab_interfaces::data_layout::LayoutScope;
use passlab_ir::{Attr, Dialect, NamedAttr};
pub use syntax::{DEVICE_SPEC, ENTRY, FUNCTION_POINTER_ALIGNMENT, MAP, SPEC, SYSTEM_SPEC};

pub static DIALECT: Dialect = Dialect {
    summary: "Data layouts, and other facts about the target",
    attrs: &[&DEVICE_SPEC, &ENTRY, &FUNCTION_POINTER_ALIGNMENT, &MAP, &SPEC, &SYSTEM_SPEC],
    verify_attribute: Some(verify::verify_attribute),
    ..Dialect::named("dlti")
};

/// For an op whose layout is its `#dlti.dl_spec`, under whatever name.
pub static LAYOUT_SCOPE: LayoutScope = LayoutScope { entries: |attributes| spec_in(attributes).unwrap_or_default() };

fn spec_in(attributes: &[NamedAttr]) -> Option<&'static [Attr]> {
    attributes.iter().find_map(|entry| entry.value.parameters_of(&SPEC))
}

/// The keys and values of any of the dialect's tables.
pub fn entries(table: Attr) -> Option<impl Iterator<Item = (Attr, Attr)>> {
    [&SPEC, &MAP, &SYSTEM_SPEC, &DEVICE_SPEC].into_iter().find_map(|def| table.parameters_of(def)).map(pairs)
}

fn pairs(parameters: &'static [Attr]) -> impl Iterator<Item = (Attr, Attr)> {
    parameters.chunks_exact(2).map(|entry| (entry[0], entry[1]))
}
