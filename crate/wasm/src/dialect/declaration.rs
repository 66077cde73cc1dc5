//! A dialect as JavaScript declares it, with every shorthand written out and each function replaced by its number.

use std::fmt::Display;

use js_sys::Reflect;
use serde::Deserialize;
use tsify::Tsify;
use wasm_bindgen::JsValue;

use crate::boundary::{list, refusal};

#[derive(Deserialize, Tsify)]
pub struct DialectParts {
    pub name: String,
    pub description: String,
    pub enums: Vec<(String, Vec<String>)>,
    pub types: Vec<ParametricParts>,
    pub attributes: Vec<ParametricParts>,
    pub ops: Vec<OpParts>,
}

/// A type or an attribute.
#[derive(Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct ParametricParts {
    pub name: String,
    pub parameters: Vec<SlotParts>,
    #[tsify(optional)]
    pub format: Option<String>,
    #[tsify(optional)]
    pub runs_as: Option<u32>,
}

#[derive(Deserialize, Tsify)]
pub struct OpParts {
    pub name: String,
    pub description: String,
    pub operands: Vec<SlotParts>,
    pub results: Vec<SlotParts>,
    pub properties: Vec<SlotParts>,
    pub regions: Vec<SlotParts>,
    pub traits: Vec<String>,
    /// Each kind, with the operand or result that it is on.
    #[tsify(type = "[string, string | undefined][]")]
    pub effects: Vec<(String, Option<String>)>,
    pub parents: Vec<String>,
    #[tsify(optional)]
    pub terminator: Option<String>,
    pub format: String,
    #[tsify(optional)]
    pub verify: Option<u32>,
    #[tsify(optional)]
    pub evaluate: Option<u32>,
    pub folds: Vec<(String, u32)>,
    pub patterns: Vec<(String, u32)>,
}

/// An operand, a result, a property, a parameter or a region.
#[derive(Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct SlotParts {
    pub name: String,
    /// The constraints, of which one must hold.
    pub is: Vec<String>,
    /// Those on the element of a type, or on the type that an attribute is or has.
    pub of: Vec<String>,
    pub optional: bool,
    pub variadic: bool,
    #[tsify(optional)]
    pub same_as: Option<String>,
    #[tsify(optional)]
    pub element_of: Option<String>,
    #[tsify(optional)]
    pub min: Option<f64>,
    #[tsify(optional)]
    pub max: Option<f64>,
    /// In MLIR's syntax.
    #[tsify(optional)]
    pub default: Option<String>,
}

/// What is wrong with a declaration, and the keys that lead there, innermost first.
pub struct Mistake {
    keys: Vec<String>,
    message: String,
}

pub type Declared<T = ()> = Result<T, Mistake>;

impl Mistake {
    pub fn new(message: impl Display) -> Self {
        Self { keys: Vec::new(), message: message.to_string() }
    }

    /// `keys` lead to the place that it has so far.
    pub fn under(mut self, keys: &[&str]) -> Self {
        self.keys.extend(keys.iter().rev().map(|&key| key.into()));
        self
    }

    /// An `Error` with the keys as its `path`.
    pub fn thrown(self) -> JsValue {
        let error = refusal(self.message);
        Reflect::set(&error, &"path".into(), &list(self.keys.into_iter().rev())).expect("an error takes properties");
        error
    }
}

pub fn demand(holds: bool, keys: &[&str], message: &dyn Display) -> Declared {
    if holds { Ok(()) } else { Err(Mistake::new(message).under(keys)) }
}

/// `make` of each slot under the key `list`.
pub fn each_slot<T>(list: &str, slots: &[SlotParts], make: &dyn Fn(&SlotParts) -> Declared<T>) -> Declared<Vec<T>> {
    slots.iter().map(|slot| make(slot).map_err(|mistake| mistake.under(&[list, &slot.name]))).collect()
}

/// Definitions last as long as the process.
pub fn kept<T>(value: T) -> &'static T {
    Box::leak(Box::new(value))
}

pub fn kept_text(text: &str) -> &'static str {
    text.to_owned().leak()
}
