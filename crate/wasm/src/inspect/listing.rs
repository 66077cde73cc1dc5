//! Printed IR with the place of each op in it.

use js_sys::{Float64Array, Uint8Array, Uint32Array};
use passlab::ir::{Module, Op, OpRef, verify};
use passlab::syntax::{self, Printer};
use serde::Serialize;
use serde_wasm_bindgen::preserve;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::wasm_bindgen;

use super::RecordedRun;
use super::diff::Comparison;
use super::moment::Moment;
use crate::boundary::{Answer, Utf16Offsets, typed};
use crate::callback::Host;
use crate::text::{PrintOptions, print_options};

/// Printed IR. The arrays have one entry per op, in the order of the text.
#[derive(Serialize, Tsify)]
pub struct IrText {
    text: String,
    #[serde(with = "preserve")]
    ids: Float64Array,
    /// Where each op starts and ends in `text`, regions included.
    #[serde(with = "preserve")]
    from: Uint32Array,
    #[serde(with = "preserve")]
    to: Uint32Array,
}

/// An `IrText` with the `OpStatus` of each op.
#[derive(Serialize, Tsify)]
pub struct DiffSide {
    text: String,
    #[serde(with = "preserve")]
    ids: Float64Array,
    #[serde(with = "preserve")]
    from: Uint32Array,
    #[serde(with = "preserve")]
    to: Uint32Array,
    #[serde(with = "preserve")]
    status: Uint8Array,
}

/// Two moments compared by op identity. An op is `Changed` when its own name, operands, successors, attributes or types
/// differ; neither renumbering nor a change inside its regions counts.
#[derive(Serialize, Tsify)]
pub struct IrDiff {
    before: DiffSide,
    after: DiffSide,
}

#[wasm_bindgen]
impl RecordedRun {
    pub fn ir(
        &self,
        moment: Ts<Moment>,
        target: Option<usize>,
        options: Ts<PrintOptions>,
        host: Host,
    ) -> Answer<Ts<IrText>> {
        let module = self.module_at(moment, target, &host)?;
        let (text, _) = self.listing(&module, self.shown(&module, target)?, &print_options(options)?);
        Ok(typed(&text))
    }

    pub fn diff(
        &self,
        before: Ts<Moment>,
        after: Ts<Moment>,
        target: Option<usize>,
        options: Ts<PrintOptions>,
        host: Host,
    ) -> Answer<Ts<IrDiff>> {
        let before = self.module_at(before, target, &host)?;
        let after = self.module_at(after, target, &host)?;
        let old = self.shown(&before, target)?;
        let new = self.shown(&after, target)?;
        let options = print_options(options)?;
        let comparison = Comparison::new(old, new);
        let side = |module, op| {
            let (IrText { text, ids, from, to }, ops) = self.listing(module, op, &options);
            let statuses: Vec<_> = ops.into_iter().map(|op| comparison.status(op) as u8).collect();
            DiffSide { text, ids, from, to, status: Uint8Array::new_from_slice(&statuses) }
        };
        Ok(typed(&IrDiff { before: side(&before, old), after: side(&after, new) }))
    }
}

impl RecordedRun {
    /// The text, and its ops in their order.
    fn listing(&self, module: &Module, op: Option<Op<'_>>, options: &syntax::PrintOptions) -> (IrText, Vec<OpRef>) {
        let (text, ops) = op.map_or_else(Default::default, |op| {
            // Custom syntax relies on valid ops.
            let generic = options.generic || verify(&self.setting.context, op).is_err();
            let listing = Printer::for_module(module, &syntax::PrintOptions { generic, ..options.clone() }).listing(op);
            (listing.text, listing.ops)
        });
        let offsets = Utf16Offsets::new(&text);
        let ids: Vec<_> = ops.iter().map(|&(op, _)| self.id_of(op)).collect();
        let from: Vec<_> = ops.iter().map(|(_, range)| offsets.at(range.start)).collect();
        let to: Vec<_> = ops.iter().map(|(_, range)| offsets.at(range.end)).collect();
        let text = IrText {
            text,
            ids: Float64Array::new_from_slice(&ids),
            from: Uint32Array::new_from_slice(&from),
            to: Uint32Array::new_from_slice(&to),
        };
        (text, ops.into_iter().map(|(op, _)| op).collect())
    }
}
