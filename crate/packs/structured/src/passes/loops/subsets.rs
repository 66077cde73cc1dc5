//! Ops that take a box out of a tensor, or put one into it.

use passlab_core::indexing::{Slice, known};
use passlab_ir::affine::{LinearForm, System};
use passlab_ir::{AffineMap, Attr, Body, FoldResult, Op, Use, ValueId};
use passlab_loops::affine::ValueMap;
use rustc_hash::FxHashMap;

use crate::tensor::{ExtractSlice, InsertSlice};
use crate::vector::{TransferRead, TransferWrite};

pub struct Subset<'a> {
    pub op: Op<'a>,
    pub is_insertion: bool,
    /// `None` if the box has no fixed size, as with a scalable vector.
    slice: Option<Slice>,
}

impl<'a> Subset<'a> {
    /// The op of a use, if that is the tensor which it works on.
    pub fn using(used: Use<'a>) -> Option<Self> {
        let op = used.op;
        let is_insertion = op.is(&InsertSlice) || op.is(&TransferWrite);
        let slice = match () {
            () if op.is(&ExtractSlice) || op.is(&InsertSlice) => Some(Slice::of(op)),
            () if op.is(&TransferRead) || op.is(&TransferWrite) => transferred(op),
            () => return None,
        };
        let is_container = used.index == usize::from(is_insertion) && op.operand(used.index).ty().is_tensor();
        is_container.then_some(Self { op, is_insertion, slice })
    }

    pub fn is_same_as(&self, other: &Self) -> bool {
        let entries = |slice: &Slice| [&slice.offsets[..], &slice.sizes, &slice.strides].concat();
        let mut numbers = Numbers::new(self.op.body());
        self.slice.as_ref().zip(other.slice.as_ref()).is_some_and(|(own, other)| {
            entries(own).into_iter().zip(entries(other)).all(|(a, b)| {
                let [a, b] = [a, b].map(|entry| numbers.form(entry));
                numbers.is_at_most(&a, &b) && numbers.is_at_most(&b, &a)
            })
        })
    }

    pub fn is_disjoint_from(&self, other: &Self) -> bool {
        let Some((own, other)) = self.slice.as_ref().zip(other.slice.as_ref()) else { return false };
        let body = self.op.body();
        let mut numbers = Numbers::new(body);
        let mut ends_before = |first: &Slice, second: &Slice, at: usize| {
            known(body, second.strides[at]).filter(|&stride| stride > 0)?;
            let stride = known(body, first.strides[at]).filter(|&stride| stride > 0)?;
            let [start, size, next] =
                [first.offsets[at], first.sizes[at], second.offsets[at]].map(|it| numbers.form(it));
            Some(numbers.is_at_most(&start.add_scaled(&size, stride)?, &next))
        };
        (0..own.offsets.len())
            .any(|at| ends_before(own, other, at) == Some(true) || ends_before(other, own, at) == Some(true))
    }
}

/// The box that a transfer spans.
fn transferred(op: Op<'_>) -> Option<Slice> {
    let vector = op.cast::<TransferWrite>().map_or_else(|| op.result(0), |write| write.vector()).ty();
    let offsets: Vec<_> = op.values_named("indices")?.map(FoldResult::from).collect();
    let strides = vec![Attr::index(1).into(); offsets.len()];
    let mut sizes = strides.clone();
    for (along, &size) in op.attr("permutation_map")?.as_affine_map()?.results.iter().zip(vector.shape()?) {
        along.as_dim().into_iter().for_each(|dim| sizes[dim as usize] = Attr::index(size).into());
    }
    (!vector.scalable_dimensions().contains(&true)).then_some(Slice { offsets, sizes, strides })
}

/// Indices as linear forms, through the `affine.apply` ops that compute them.
struct Numbers<'a> {
    body: &'a Body,
    system: System,
    unknowns: FxHashMap<ValueId, LinearForm>,
}

impl<'a> Numbers<'a> {
    fn new(body: &'a Body) -> Self {
        Self { body, system: System::default(), unknowns: FxHashMap::default() }
    }

    fn form(&mut self, entry: FoldResult) -> LinearForm {
        let map = ValueMap::with_constants(&AffineMap::identity(1), &[entry]).composed_if_applied(self.body);
        let input = |&value: &ValueId| match self.body.value(value).constant_i64() {
            Some(number) => number.into(),
            None => {
                self.unknowns.entry(value).or_insert_with(|| LinearForm::unknown(self.system.add_unknown())).clone()
            }
        };
        let inputs: Vec<_> = map.operands.iter().map(input).collect();
        self.system.apply(&map.map, &inputs).remove(0)
    }

    fn is_at_most(&self, low: &LinearForm, high: &LinearForm) -> bool {
        let mut system = self.system.clone();
        system.require_less(high, low);
        low == high || system.is_empty()
    }
}
