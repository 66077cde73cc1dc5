//! A module that JavaScript owns.

use std::rc::Rc;
use std::sync::Arc;

use passlab::ir::{self, Source, verify};
use passlab::syntax::Reading;
use wasm_bindgen::prelude::*;

use crate::boundary::Answer;
use crate::command::Command;
use crate::diagnostics::thrown;
use crate::port::{Port, Setting};
use crate::text::context;
use crate::wire::FromJs;

#[wasm_bindgen]
pub struct Module {
    pub(crate) ir: ir::Module,
    pub(crate) setting: Rc<Setting>,
    /// Passes take their input to be valid, so a module for which this is not known is verified first.
    pub(crate) is_known_valid: bool,
    /// Present from [`Module::read`] until a run is recorded.
    pub(crate) reading: Option<Reading>,
}

#[wasm_bindgen]
impl Module {
    /// Parses and verifies.
    pub fn parse(text: String, file_name: &str, allow_unregistered: bool) -> Answer<Module> {
        let context = context(allow_unregistered);
        let source = Arc::new(Source::new(file_name, text));
        let ir = passlab::syntax::parse(&context, source.clone()).map_err(|errors| thrown(&errors, &source))?;
        let mut module = Self::new(context, ir);
        module.ensure_valid()?;
        Ok(module)
    }

    /// Like [`Module::parse`], for a run whose text may be edited.
    pub fn read(text: String, file_name: &str, allow_unregistered: bool) -> Answer<Module> {
        Self::read_after(context(allow_unregistered), Source::new(file_name, text), None)
    }

    /// A copy, which shares each function with the original until either changes it.
    pub fn duplicate(&self) -> Module {
        Self { is_known_valid: self.is_known_valid, ..Self::new(self.setting.context.clone(), self.ir.clone()) }
    }

    /// The handle of the outermost op.
    pub fn root(&self) -> f64 {
        self.setting.op_handle(self.ir.op())
    }

    #[wasm_bindgen(unchecked_return_type = "unknown")]
    pub fn serve(&mut self, #[wasm_bindgen(unchecked_param_type = "wire.Command")] command: JsValue) -> Answer {
        let command = Command::from_js(command)?;
        let mut port = Port::new(&mut self.ir, &self.setting);
        port.is_known_valid = self.is_known_valid;
        let answer = port.serve(command);
        self.is_known_valid &= !port.effects.changed;
        answer
    }

    #[wasm_bindgen(js_name = isEquivalent)]
    pub fn is_equivalent(&self, op: f64, other: &Module, other_op: f64) -> Answer<bool> {
        let mut left = &*self.ir.body;
        let mut right = &*other.ir.body;
        let left = Port::new(&mut left, &self.setting);
        let right = Port::new(&mut right, &other.setting);
        Ok(left.op(op)?.is_equivalent_to(right.op(other_op)?))
    }
}

#[cfg(feature = "full")]
#[wasm_bindgen]
impl Module {
    #[wasm_bindgen(js_name = toLlvmIr)]
    pub fn llvm_ir(&mut self) -> Answer<String> {
        self.ensure_valid()?;
        let exported = passlab::export::to_llvm_ir(&self.ir, Default::default());
        exported.map(|ir| ir.text).map_err(|error| thrown(&[error], &self.ir.source))
    }
}

impl Module {
    pub(crate) fn new(context: ir::Context, ir: ir::Module) -> Self {
        Self { setting: Rc::new(Setting::new(context, &ir)), ir, is_known_valid: false, reading: None }
    }

    pub(crate) fn read_after(context: ir::Context, source: Source, earlier: Option<&Reading>) -> Answer<Self> {
        let source = Arc::new(source);
        let reading = match earlier {
            Some(earlier) => earlier.after(&context, source.clone()),
            None => Reading::new(&context, source.clone()),
        };
        let mut reading = reading.map_err(|errors| thrown(&errors, &source))?;
        let module = Self::new(context, reading.module().clone());
        reading.verify(&module.setting.context).map_err(|errors| module.setting.thrown(errors, module.ir.op()))?;
        Ok(Self { is_known_valid: true, reading: Some(reading), ..module })
    }

    pub(crate) fn ensure_valid(&mut self) -> Answer<()> {
        if !self.is_known_valid {
            verify(&self.setting.context, self.ir.op()).map_err(|errors| self.setting.thrown(errors, self.ir.op()))?;
        }
        self.is_known_valid = true;
        Ok(())
    }
}
