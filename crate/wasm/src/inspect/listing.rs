//! Printed IR with the place of each op in it.

use js_sys::{Float64Array, Uint8Array, Uint32Array};
use passlab::ir::{Module, Op, OpRef, on_pool, verify};
use passlab::syntax::{self, Listing, Printer};
use serde::Serialize;
use serde_wasm_bindgen::preserve;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::wasm_bindgen;

use super::RecordedRun;
use super::diff::{Comparison, DiffTotals, Status};
use super::excerpt::cut;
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
    #[tsify(optional)]
    extent: Option<DiffExtent>,
}

/// With `mostOps`, what a diff says of the whole.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct DiffExtent {
    /// Whether the sides end early. The last line of each is then `...`.
    is_cut: bool,
    /// They also count the ops that custom syntax leaves out.
    totals: DiffTotals,
}

/// By how much an excerpt that shows no change grows.
const GROWTH: usize = 8;

#[wasm_bindgen]
impl RecordedRun {
    pub fn ir(
        &self,
        moment: Ts<Moment>,
        target: Option<usize>,
        options: Ts<PrintOptions>,
        host: Host,
    ) -> Answer<Ts<IrText>> {
        let version = self.version(moment, target, &host, &print_options(options)?)?;
        Ok(typed(&self.placed(version.listing(usize::MAX))))
    }

    pub fn diff(
        &self,
        before: Ts<Moment>,
        after: Ts<Moment>,
        target: Option<usize>,
        options: Ts<PrintOptions>,
        most_ops: Option<usize>,
        host: Host,
    ) -> Answer<Ts<IrDiff>> {
        let options = print_options(options)?;
        let before = self.version(before, target, &host, &options)?;
        let after = self.version(after, target, &host, &options)?;
        let comparison = Comparison::new(before.op(), after.op());
        let mut most = most_ops.map_or(usize::MAX, |most| most.max(2));
        let (sides, is_cut) = loop {
            let mut sides: [Listing; 2] =
                on_pool(|| rayon::join(|| before.listing(most), || after.listing(most))).into();
            let is_cut = cut(&mut sides, most, &comparison);
            let mut shown = sides.iter().flat_map(|side| &side.ops);
            if !is_cut || shown.any(|&(op, _)| comparison.status(op) != Status::Same) || !comparison.has_changes() {
                break (sides, is_cut);
            }
            most = most.saturating_mul(GROWTH);
        };
        let [before, after] = sides.map(|listing| {
            let statuses: Vec<_> = listing.ops.iter().map(|&(op, _)| comparison.status(op) as u8).collect();
            let IrText { text, ids, from, to } = self.placed(listing);
            DiffSide { text, ids, from, to, status: Uint8Array::new_from_slice(&statuses) }
        });
        let extent = most_ops.map(|_| DiffExtent { is_cut, totals: comparison.totals() });
        Ok(typed(&IrDiff { before, after, extent }))
    }
}

/// The IR to show at one moment, and how it is safe to print.
struct Version {
    module: Module,
    op: Option<OpRef>,
    options: syntax::PrintOptions,
}

impl Version {
    fn op(&self) -> Option<Op<'_>> {
        self.module.body.find_op(self.op?)
    }

    fn listing(&self, most_ops: usize) -> Listing {
        let printer = Printer::for_module(&self.module, &self.options);
        self.op().map(|op| printer.listing_of_first(op, most_ops)).unwrap_or_default()
    }
}

impl RecordedRun {
    fn version(
        &self,
        moment: Ts<Moment>,
        target: Option<usize>,
        host: &Host,
        options: &syntax::PrintOptions,
    ) -> Answer<Version> {
        let moment = Moment::read(moment)?;
        let module = self.module_at(&moment, target, host)?;
        let op = self.shown(&module, target)?;
        // Custom syntax relies on valid ops.
        let is_invalid = |op| !self.was_verified(&moment) && verify(&self.setting.context, op).is_err();
        let options =
            syntax::PrintOptions { generic: options.generic || op.is_some_and(is_invalid), ..options.clone() };
        Ok(Version { op: op.map(Op::reference), module, options })
    }

    fn placed(&self, Listing { text, ops, .. }: Listing) -> IrText {
        let offsets = Utf16Offsets::new(&text);
        let ids: Vec<_> = ops.iter().map(|&(op, _)| self.id_of(op)).collect();
        let from: Vec<_> = ops.iter().map(|(_, range)| offsets.at(range.start)).collect();
        let to: Vec<_> = ops.iter().map(|(_, range)| offsets.at(range.end)).collect();
        IrText {
            text,
            ids: Float64Array::new_from_slice(&ids),
            from: Uint32Array::new_from_slice(&from),
            to: Uint32Array::new_from_slice(&to),
        }
    }
}
