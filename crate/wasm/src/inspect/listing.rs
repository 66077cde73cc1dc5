//! Printed IR with the place of each op in it.

use js_sys::{Float64Array, Uint8Array, Uint32Array};
use passlab::ir::{Module, Op, verify};
use passlab::syntax::{PrintOptions, Printer};
use wasm_bindgen::prelude::*;

use super::RecordedRun;
use super::diff::Comparison;
use crate::boundary::{Answer, Utf16Offsets, list, pair};
use crate::callback::Host;
use crate::text::print_options;

#[wasm_bindgen]
impl RecordedRun {
    /// Returns the fields of `IrText`, in its order.
    pub fn ir(&self, moment: JsValue, target: Option<usize>, options: JsValue, host: Host) -> Answer {
        let module = self.module_at(moment, target, &host)?;
        Ok(self.listing(&module, self.shown(&module, target)?, &print_options(options)?, None))
    }

    /// Returns two of what [`RecordedRun::ir`] does, each with the ops' statuses last.
    pub fn diff(&self, before: JsValue, after: JsValue, target: Option<usize>, options: JsValue, host: Host) -> Answer {
        let before = self.module_at(before, target, &host)?;
        let after = self.module_at(after, target, &host)?;
        let old = self.shown(&before, target)?;
        let new = self.shown(&after, target)?;
        let options = print_options(options)?;
        let comparison = Comparison::new(old, new);
        let status = Some(&comparison);
        Ok(pair(self.listing(&before, old, &options, status), self.listing(&after, new, &options, status)))
    }
}

impl RecordedRun {
    fn listing(
        &self,
        module: &Module,
        op: Option<Op<'_>>,
        options: &PrintOptions,
        comparison: Option<&Comparison>,
    ) -> JsValue {
        let (text, ops) = op.map_or_else(Default::default, |op| {
            // Custom syntax relies on valid ops.
            let generic = options.generic || verify(&self.setting.context, op).is_err();
            let listing = Printer::for_module(module, &PrintOptions { generic, ..options.clone() }).listing(op);
            (listing.text, listing.ops)
        });
        let offsets = Utf16Offsets::new(&text);
        let ids: Vec<_> = ops.iter().map(|&(op, _)| self.id_of(op)).collect();
        let from: Vec<_> = ops.iter().map(|(_, range)| offsets.at(range.start)).collect();
        let to: Vec<_> = ops.iter().map(|(_, range)| offsets.at(range.end)).collect();
        let statuses = comparison.map(|sides| ops.iter().map(|&(op, _)| sides.status(op) as u8).collect::<Vec<_>>());
        list::<JsValue>([
            text.into(),
            Float64Array::new_from_slice(&ids).into(),
            Uint32Array::new_from_slice(&from).into(),
            Uint32Array::new_from_slice(&to).into(),
            statuses.map(|statuses| Uint8Array::new_from_slice(&statuses)).into(),
        ])
    }
}
