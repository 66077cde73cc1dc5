//! Values on their way between JavaScript and Rust. Nothing that arrives is trusted to have the declared type.

use std::fmt::Display;

use js_sys::Array;
use serde::Serialize;
use serde::de::DeserializeOwned;
use wasm_bindgen::prelude::*;

/// The error is what JavaScript throws: an `Error`, or a list of diagnostics for `MLIRError`.
pub type Answer<T = JsValue> = Result<T, JsValue>;

pub fn refusal(message: impl Display) -> JsValue {
    js_sys::Error::new(&message.to_string()).into()
}

fn expected(what: &str, found: &JsValue) -> JsValue {
    js_sys::TypeError::new(&format!("expected {what}, found {found:?}").replace("JsValue", "")).into()
}

pub fn to_js(data: &impl Serialize) -> JsValue {
    serde_wasm_bindgen::to_value(data).expect("plain data converts")
}

pub fn from_js<T: DeserializeOwned>(value: JsValue) -> Answer<T> {
    serde_wasm_bindgen::from_value(value).map_err(JsValue::from)
}

pub fn list<T: Into<JsValue>>(items: impl IntoIterator<Item = T>) -> JsValue {
    items.into_iter().map(Into::into).collect::<Array>().into()
}

pub fn pair(first: impl Into<JsValue>, second: impl Into<JsValue>) -> JsValue {
    Array::of2(&first.into(), &second.into()).into()
}

/// Reads a list of arguments from the front.
pub struct Arguments {
    list: Array,
    next: u32,
}

impl Arguments {
    pub fn new(list: Array) -> Self {
        Self { list, next: 0 }
    }

    pub fn any(&mut self) -> JsValue {
        self.next += 1;
        self.list.get(self.next - 1)
    }

    pub fn number(&mut self) -> Answer<f64> {
        let value = self.any();
        value.as_f64().ok_or_else(|| expected("a number", &value))
    }

    /// A whole number below `limit`.
    pub fn index(&mut self, limit: usize) -> Answer<usize> {
        let number = self.number()?;
        if number.fract() == 0.0 && (0.0..limit as f64).contains(&number) {
            return Ok(number as usize);
        }
        Err(js_sys::RangeError::new(&format!("expected a whole number below {limit}, found {number}")).into())
    }

    pub fn string(&mut self) -> Answer<String> {
        let value = self.any();
        value.as_string().ok_or_else(|| expected("a string", &value))
    }

    /// Whether the next argument is there. If it is `undefined`, it is passed over.
    pub fn is_given(&mut self) -> bool {
        let is_given = !self.list.get(self.next).is_undefined();
        self.next += u32::from(!is_given);
        is_given
    }

    pub fn nested(&mut self) -> Answer<Self> {
        self.any().dyn_into().map(Self::new).map_err(|value| expected("an array", &value))
    }

    /// Reads an array, each element with `read`.
    pub fn each<T>(&mut self, mut read: impl FnMut(&mut Self) -> Answer<T>) -> Answer<Vec<T>> {
        let mut elements = self.nested()?;
        (0..elements.list.length()).map(|_| read(&mut elements)).collect()
    }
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

#[derive(Serialize)]
pub struct TextRange {
    from: u32,
    to: u32,
}
