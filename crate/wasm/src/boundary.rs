//! Values on their way between JavaScript and Rust. Nothing that arrives is trusted to have the declared type.

use std::fmt::Display;

use js_sys::Array;
use serde::Serialize;
use serde::de::DeserializeOwned;
use tsify::{Ts, Tsify};
use wasm_bindgen::JsValue;

/// The error is what JavaScript throws: an `Error`, or a list of diagnostics for `MLIRError`.
pub type Answer<T = JsValue> = Result<T, JsValue>;

pub fn refusal(message: impl Display) -> JsValue {
    js_sys::Error::new(&message.to_string()).into()
}

pub fn expected(what: &str, found: &JsValue) -> JsValue {
    js_sys::TypeError::new(&format!("expected {what}, found {found:?}").replace("JsValue", "")).into()
}

pub fn to_js(data: &impl Serialize) -> JsValue {
    serde_wasm_bindgen::to_value(data).expect("plain data converts")
}

pub fn from_js<T: DeserializeOwned>(value: JsValue) -> Answer<T> {
    serde_wasm_bindgen::from_value(value).map_err(JsValue::from)
}

/// Like [`to_js`], for a binding whose declaration is to name the type.
pub fn typed<T: Tsify + Serialize>(data: &T) -> Ts<T> {
    Ts::new_unchecked(to_js(data))
}

/// An array of [`typed`] data.
pub fn each_typed<T: Tsify + Serialize>(data: &[T]) -> Vec<Ts<T>> {
    data.iter().map(typed).collect()
}

/// Like [`from_js`], for a binding whose declaration names the type.
pub fn checked<T: Tsify + DeserializeOwned>(value: Ts<T>) -> Answer<T> {
    from_js(value.into())
}

pub fn list<T: Into<JsValue>>(items: impl IntoIterator<Item = T>) -> JsValue {
    items.into_iter().map(Into::into).collect::<Array>().into()
}

pub fn pair(first: impl Into<JsValue>, second: impl Into<JsValue>) -> JsValue {
    Array::of2(&first.into(), &second.into()).into()
}

/// Turns the byte offsets of a text into JavaScript's, which count UTF-16 units.
pub struct Utf16Offsets {
    /// After each character that is not ASCII: the byte offset, and by how much it is ahead.
    marks: Vec<(u32, u32)>,
}

impl Utf16Offsets {
    pub fn new(text: &str) -> Self {
        let mut marks = Vec::new();
        if !text.is_ascii() {
            let mut surplus = 0;
            for (start, character) in text.char_indices().filter(|(_, character)| !character.is_ascii()) {
                surplus += character.len_utf8() - character.len_utf16();
                marks.push(((start + character.len_utf8()) as u32, surplus as u32));
            }
        }
        Self { marks }
    }

    pub fn at(&self, byte: usize) -> u32 {
        let passed = &self.marks[..self.marks.partition_point(|&(end, _)| end as usize <= byte)];
        byte as u32 - passed.last().map_or(0, |&(_, surplus)| surplus)
    }

    pub fn byte_at(&self, offset: u32) -> usize {
        let passed = &self.marks[..self.marks.partition_point(|&(end, surplus)| end - surplus <= offset)];
        (offset as usize).saturating_add(passed.last().map_or(0, |&(_, surplus)| surplus as usize))
    }

    pub fn range(&self, bytes: std::ops::Range<usize>) -> TextRange {
        TextRange { from: self.at(bytes.start), to: self.at(bytes.end) }
    }
}

/// The half-open range `[from, to)` of a text.
#[derive(Clone, Serialize, Tsify)]
pub struct TextRange {
    from: u32,
    to: u32,
}
