//! Dialects from the text of an IRDL file.

use passlab::ir::Source;
use passlab::{Error, pass};
use wasm_bindgen::prelude::*;

use crate::boundary::Answer;
use crate::diagnostics::thrown;
use crate::registry::Registry;

#[wasm_bindgen]
impl Registry {
    /// A registry with the dialects that this text defines.
    #[wasm_bindgen(js_name = withIrdl)]
    pub fn with_irdl(&self, text: String) -> Answer<Registry> {
        let mut passes = pass::Registry::clone(&self.passes);
        match passlab::load_irdl(&mut passes.context, Source::new("irdl", text)) {
            Ok(_) => Ok(Self { passes: passes.into() }),
            Err(Error::Input { source, diagnostics }) => Err(thrown(&diagnostics, &source)),
            Err(other) => Err(JsError::new(&other.to_string()).into()),
        }
    }
}
