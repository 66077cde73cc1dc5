//! Attributes by number. They are interned for good, so the numbers need no freeing.

use std::cell::RefCell;

use indexmap::IndexSet;
use passlab::ir::{Attr, AttrKind, Float, NamedAttr, Type};
use rustc_hash::FxBuildHasher;
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::{JsValue, wasm_bindgen};

use crate::boundary::{Answer, checked, refusal, typed};
use crate::text::{parse_attribute, parse_type};
use crate::wire::{FromJs, ToJs, index_below};

thread_local! {
    static HANDED_OUT: RefCell<IndexSet<Attr, FxBuildHasher>> = RefCell::default();
}

pub fn number_of(attribute: Attr) -> usize {
    HANDED_OUT.with_borrow_mut(|known| known.insert_full(attribute.keep_for_good()).0)
}

pub fn numbered(number: f64) -> Answer<Attr> {
    HANDED_OUT.with_borrow(|known| Ok(known[index_below(known.len(), number)?]))
}

impl ToJs for Attr {
    fn into_js(self) -> JsValue {
        number_of(self).into()
    }
}

impl FromJs for Attr {
    fn from_js(value: JsValue) -> Answer<Self> {
        numbered(f64::from_js(value)?)
    }
}

pub fn attribute_name(name: &str) -> Answer<&str> {
    if name.is_empty() { Err(refusal("an attribute's name cannot be empty")) } else { Ok(name) }
}

pub fn named_attributes(entries: Vec<(String, Attr)>) -> Answer<Vec<NamedAttr>> {
    entries.into_iter().map(|(name, value)| Ok(NamedAttr::new(attribute_name(&name)?, value))).collect()
}

/// What an attribute is made of. Other attributes are given by their numbers, and a float comes with its type.
#[derive(Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum AttributeParts {
    Text(String),
    String(String),
    Symbol(String),
    Type(String),
    Array(Vec<f64>),
    Dictionary(Vec<(String, f64)>),
    Float(f64, String),
}

/// An attribute's kind, and its value if that is read in another way than through its text.
#[derive(Serialize, Tsify)]
#[serde(tag = "kind", content = "value", rename_all = "camelCase")]
pub enum AttributeContents {
    Unit,
    Bool(bool),
    /// In decimal.
    Integer(String),
    Float(f64),
    String(String),
    Type(String),
    Symbol(String),
    Array(Vec<usize>),
    Dictionary(Vec<(String, usize)>),
    Other,
}

#[wasm_bindgen(js_name = makeAttribute)]
pub fn make_attribute(parts: Ts<AttributeParts>) -> Answer<usize> {
    Ok(number_of(match checked(parts)? {
        AttributeParts::Text(text) => parse_attribute(&text)?,
        AttributeParts::String(text) => Attr::string(&*text),
        AttributeParts::Symbol(name) => Attr::symbol_ref(&*name),
        AttributeParts::Type(ty) => Attr::of_type(parse_type(&ty)?),
        AttributeParts::Array(elements) => {
            Attr::array(&elements.into_iter().map(numbered).collect::<Answer<Vec<_>>>()?)
        }
        AttributeParts::Dictionary(entries) => {
            let entries = entries.into_iter().map(|(name, number)| Ok((name, numbered(number)?)));
            Attr::dictionary(named_attributes(entries.collect::<Answer<_>>()?)?)
        }
        AttributeParts::Float(value, ty) => {
            let ty = parse_type(&ty)?;
            let kind = ty.float_kind().ok_or_else(|| refusal(format_args!("'{ty}' is not a float type")))?;
            Attr::float(Float::from_f64(kind, value))
        }
    }))
}

#[wasm_bindgen(js_name = attributeText)]
pub fn attribute_text(number: f64) -> Answer<String> {
    Ok(numbered(number)?.to_string())
}

#[wasm_bindgen(js_name = attributeType)]
pub fn attribute_type(number: f64) -> Answer<Option<String>> {
    Ok(numbered(number)?.ty().map(|ty| ty.to_string()))
}

#[wasm_bindgen(js_name = attributeContents)]
pub fn attribute_contents(number: f64) -> Answer<Ts<AttributeContents>> {
    let entry = |entry: &NamedAttr| (entry.name.as_str().into(), number_of(entry.value));
    Ok(typed(&match numbered(number)?.kind() {
        AttrKind::Unit => AttributeContents::Unit,
        AttrKind::Integer { ty, value } if ty == Type::I1 => AttributeContents::Bool(!value.is_zero()),
        AttrKind::Integer { ty, value } if ty.is_unsigned_integer() => {
            AttributeContents::Integer(value.display_unsigned().to_string())
        }
        AttrKind::Integer { value, .. } => AttributeContents::Integer(value.display_signed().to_string()),
        AttrKind::Float(value) => AttributeContents::Float(value.to_f64()),
        AttrKind::String { value, .. } => AttributeContents::String(value.as_str().into()),
        AttrKind::Type(ty) => AttributeContents::Type(ty.to_string()),
        AttrKind::SymbolRef { root, nested: [] } => AttributeContents::Symbol(root.as_str().into()),
        AttrKind::Array(elements) => AttributeContents::Array(elements.iter().copied().map(number_of).collect()),
        AttrKind::Dictionary(entries) => AttributeContents::Dictionary(entries.iter().map(entry).collect()),
        _ => AttributeContents::Other,
    }))
}
