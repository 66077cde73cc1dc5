//! A source whose chunks are parsed one by one. Their locations are those in the whole text.

use std::sync::Arc;

use passlab::ir::{Context, Source};
use passlab::syntax::{ParseOptions, parse_with};
use wasm_bindgen::prelude::*;

use crate::boundary::{Answer, Utf16Offsets, refusal};
use crate::diagnostics::thrown;
use crate::module::Module;
use crate::text::context;

#[wasm_bindgen]
pub struct SplitSource {
    context: Context,
    source: Arc<Source>,
    offsets: Utf16Offsets,
}

#[wasm_bindgen]
impl SplitSource {
    #[wasm_bindgen(constructor)]
    pub fn new(text: String, file_name: &str, allow_unregistered: bool) -> SplitSource {
        let offsets = Utf16Offsets::new(&text);
        Self { context: context(allow_unregistered), source: Arc::new(Source::new(file_name, text)), offsets }
    }

    /// Parses and verifies the text between two of JavaScript's offsets.
    pub fn parse(&self, from: u32, to: u32) -> Answer<Module> {
        let range = self.offsets.byte_at(from)..self.offsets.byte_at(to);
        if self.source.text().get(range.clone()).is_none() {
            return Err(refusal(format_args!("the source has no chunk from {from} to {to}")));
        }
        let options = ParseOptions { no_implicit_module: false, chunk: Some(range) };
        let parsed = parse_with(&self.context, self.source.clone(), options);
        let mut module = Module::new(self.context.clone(), parsed.map_err(|errors| thrown(&errors, &self.source))?);
        module.ensure_valid()?;
        Ok(module)
    }
}
