//! Attributes by number. They are interned for good, so the numbers need no freeing.

use std::cell::RefCell;

use indexmap::IndexSet;
use js_sys::Array;
use passlab::ir::{Attr, AttrKind, Float, NamedAttr, Type};
use rustc_hash::FxBuildHasher;
use wasm_bindgen::prelude::*;

use crate::boundary::{Answer, Arguments, list, pair, refusal};
use crate::text;

thread_local! {
    static HANDED_OUT: RefCell<IndexSet<Attr, FxBuildHasher>> = RefCell::default();
}

pub fn attribute_id(attribute: Attr) -> JsValue {
    HANDED_OUT.with_borrow_mut(|known| known.insert_full(attribute.keep_for_good()).0).into()
}

pub fn attribute_entries(entries: impl Iterator<Item = (&'static str, Attr)>) -> JsValue {
    list(entries.map(|(name, value)| pair(name, attribute_id(value))))
}

impl Arguments {
    pub fn attribute(&mut self) -> Answer<Attr> {
        HANDED_OUT.with_borrow(|known| Ok(known[self.index(known.len())?]))
    }

    pub fn named_attributes(&mut self) -> Answer<Vec<NamedAttr>> {
        self.each(|entries| {
            let mut entry = entries.nested()?;
            Ok(NamedAttr::new(&entry.attribute_name()?, entry.attribute()?))
        })
    }

    pub fn attribute_name(&mut self) -> Answer<String> {
        Some(self.string()?)
            .filter(|name| !name.is_empty())
            .ok_or_else(|| refusal("an attribute's name cannot be empty"))
    }

    pub fn ty(&mut self) -> Answer<Type> {
        text::parse_type(&self.string()?)
    }
}

#[wasm_bindgen(js_name = makeAttribute)]
pub fn make_attribute(kind: &str, parts: Array) -> Answer {
    let mut parts = Arguments::new(parts);
    let attribute = match kind {
        "text" => text::parse_attribute(&parts.string()?)?,
        "string" => Attr::string(&*parts.string()?),
        "symbol" => Attr::symbol_ref(&*parts.string()?),
        "type" => Attr::of_type(parts.ty()?),
        "array" => Attr::array(&parts.each(Arguments::attribute)?),
        "dictionary" => Attr::dictionary(parts.named_attributes()?),
        "float" => {
            let value = parts.number()?;
            let ty = parts.ty()?;
            let kind = ty.float_kind().ok_or_else(|| refusal(format_args!("'{ty}' is not a float type")))?;
            Attr::float(Float::from_f64(kind, value))
        }
        _ => return Err(refusal(format_args!("there is no attribute of kind {kind}"))),
    };
    Ok(attribute_id(attribute))
}

#[wasm_bindgen(js_name = readAttribute)]
pub fn read_attribute(id: JsValue, part: &str) -> Answer {
    let attribute = Arguments::new(Array::of1(&id)).attribute()?;
    Ok(match part {
        "kind" => kind_and_value(attribute).0.into(),
        "value" => kind_and_value(attribute).1,
        "type" => attribute.ty().map(|ty| ty.to_string()).into(),
        _ => attribute.to_string().into(),
    })
}

fn kind_and_value(attribute: Attr) -> (&'static str, JsValue) {
    match attribute.kind() {
        AttrKind::Unit => ("unit", JsValue::UNDEFINED),
        AttrKind::Integer { ty, value } if ty == Type::I1 => ("bool", (!value.is_zero()).into()),
        AttrKind::Integer { ty, value } if ty.is_unsigned_integer() => {
            ("integer", value.display_unsigned().to_string().into())
        }
        AttrKind::Integer { value, .. } => ("integer", value.display_signed().to_string().into()),
        AttrKind::Float(value) => ("float", value.to_f64().into()),
        AttrKind::String { value, .. } => ("string", value.as_str().into()),
        AttrKind::Type(ty) => ("type", ty.to_string().into()),
        AttrKind::SymbolRef { root, nested: [] } => ("symbol", root.as_str().into()),
        AttrKind::Array(elements) => ("array", list(elements.iter().copied().map(attribute_id))),
        AttrKind::Dictionary(entries) => {
            ("dictionary", attribute_entries(entries.iter().map(|entry| (entry.name.as_str(), entry.value))))
        }
        _ => ("other", JsValue::UNDEFINED),
    }
}
