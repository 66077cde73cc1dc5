//! Sorting what the text gives an op into its properties and its discardable attributes.

use passlab_ir::text::AttrParser;
use passlab_ir::{Attr, AttrConstraint, AttrKind, AttrSyntax, Diagnostic, OPERAND_SEGMENT_SIZES, OpState, Type};

use super::{Parsed, Parser};

impl Parser<'_> {
    /// `{name = value, …}`
    pub(super) fn op_dictionary(&mut self, state: &mut OpState) -> Parsed {
        let at = self.token.start;
        self.dictionary_entries(&mut state.attributes)?;
        let OpState { def, properties, attributes, .. } = state;
        let mut broken = None;
        attributes.retain(|entry| {
            let Some(slot) = def.property_index(current_name(&entry.name)) else { return true };
            let declared = &def.properties[slot];
            if (declared.constraint.accepts)(entry.value) {
                properties[slot] = Some(entry.value);
            } else if def.operand_segments_slot() != Some(slot) {
                broken = broken.or(Some(declared));
            }
            false
        });
        let Some(broken) = broken else { return Ok(()) };
        let op = def.name;
        let name = broken.name;
        let description = broken.constraint.description;
        let message = format!("'{op}' op attribute '{name}' failed to satisfy constraint: {description}");
        Err(if self.current.is_custom_op {
            self.error_at(at, &message)
        } else {
            Diagnostic::error(state.location, message)
        })
    }
}

/// The name of a property, which older files may spell otherwise.
fn current_name(name: &str) -> &str {
    if name == "operand_segment_sizes" { OPERAND_SEGMENT_SIZES } else { name }
}

/// Whether `attr` is the kind of attribute that a constraint is about. The verifier looks at the rest.
#[inline]
pub(super) fn is_right_kind(constraint: &AttrConstraint, attr: Attr) -> bool {
    (constraint.accepts)(attr)
        || match (constraint.syntax, attr.kind()) {
            (AttrSyntax::Typed(ty), AttrKind::Integer { .. }) => ty != Type::NONE,
            (AttrSyntax::Enum(def), AttrKind::Integer { .. }) => def.name().is_none(),
            (AttrSyntax::IntArray(wanted), AttrKind::IntArray { element, .. }) => wanted == element,
            (AttrSyntax::Array, AttrKind::Array(_)) | (AttrSyntax::Type, AttrKind::Type(_)) => true,
            _ => false,
        }
}

/// Takes what stood in `<…>`. Entries that the op does not declare are dropped.
pub(crate) fn set_properties(state: &mut OpState, properties: Attr) -> Parsed {
    let def = state.def;
    let location = state.location;
    let fail = |why: &dyn std::fmt::Display| {
        Err(Diagnostic::error(location, format_args!("invalid properties {properties} for op {}: {why}", def.name)))
    };
    let entries = match properties.as_dictionary() {
        _ if !def.is_registered() => {
            state.properties[0] = Some(properties);
            return Ok(());
        }
        _ if def.properties.is_empty() => return fail(&"this operation does not support properties"),
        None => return fail(&"expected DictionaryAttr to set properties"),
        Some(entries) => entries,
    };
    for entry in entries {
        let Some(slot) = def.property_index(current_name(&entry.name)) else { continue };
        if !is_right_kind(def.properties[slot].constraint, entry.value) {
            return fail(&format_args!("Invalid attribute `{}` in property conversion: {}", entry.name, entry.value));
        }
        let sizes = entry.value.as_int_array(Type::I32).filter(|_| def.operand_segments_slot() == Some(slot));
        if let Some(sizes) = sizes.filter(|sizes| sizes.len() != def.operands.len()) {
            return fail(&format_args!(
                "size mismatch in attribute conversion: {} vs {}",
                sizes.len(),
                def.operands.len()
            ));
        }
        state.properties[slot] = Some(match (def.properties[slot].constraint.syntax, entry.value.kind()) {
            // A property that holds an integer may take the enum that this stands for.
            (AttrSyntax::Typed(ty), AttrKind::Enum { value, .. }) => Attr::integer(ty, value as i64),
            _ => entry.value,
        });
    }
    Ok(())
}

/// An op in the generic form that gives no sizes for its groups of operands has only empty ones.
pub(super) fn default_segments(state: &mut OpState) {
    if state.def.operand_segments_slot().is_some_and(|slot| state.properties[slot].is_none()) {
        state.set_operand_segments(&vec![0; state.def.operands.len()]);
    }
}
