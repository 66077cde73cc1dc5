//! Taking vectors apart and putting them together.

use crate::llvm::types::{self, array_parts};
use crate::llvm::{self, intrinsics};
use passlab_ir::{DYNAMIC, Departure, OpDef, OpId, Type, ValueId, ValueIds};
use passlab_rewrite::conversion::Converted;
use passlab_structured::vector::{Extract, Insert, Shuffle};

use super::{begin, begin_flat, is_flat, is_scalable};
use crate::passes::to_llvm::Lowering;
use crate::passes::to_llvm::elementwise::rows_of;
use crate::passes::to_llvm::emitter::Emitter;

/// A longer row stays as it is, rather than have each of its lanes listed.
const MOST_LANES: i64 = 1 << 20;

fn lanes_of(row: Type) -> Option<i64> {
    row.shape()?.last().copied().filter(|&lanes| lanes <= MOST_LANES)
}

impl Emitter<'_, '_> {
    fn element_at(&mut self, row: ValueId, lane: ValueId) -> ValueId {
        self.make(&llvm::ExtractElement, &[row, lane], self.type_of(row).element_or_self())
    }

    fn with_element_at(&mut self, row: ValueId, element: ValueId, lane: ValueId) -> ValueId {
        self.make(&llvm::InsertElement, &[row, element, lane], self.type_of(row))
    }

    fn shuffle(&mut self, rows: &[ValueId], lanes: &[i64]) -> ValueId {
        llvm::ShuffleVector::builder(self).v1(rows[0]).v2(rows[1]).mask(lanes).create_value()
    }
}

/// A position in a vector, as LLVM sees it: a row among the nested arrays, and perhaps a lane of that.
struct Place {
    row: &'static [i64],
    lane: Option<i64>,
}

impl Place {
    /// LLVM indexes an array by constants only.
    fn of(position: &'static [i64], vector: Type) -> Option<Self> {
        let (row, lane) = match position.split_last() {
            _ if Some(position.len()) != vector.rank() => (position, None),
            Some((&lane, row)) => (row, Some(lane)),
            None => (position, Some(0)),
        };
        row.iter().all(|&index| index >= 0).then_some(Self { row, lane })
    }

    fn row(&self, emit: &mut Emitter<'_, '_>, vector: ValueId) -> ValueId {
        if self.row.is_empty() { vector } else { emit.extract(vector, self.row) }
    }

    fn lane(&self, emit: &mut Emitter<'_, '_>, operands: &[ValueId]) -> Option<ValueId> {
        self.lane.map(|lane| if lane == DYNAMIC { operands[operands.len() - 1] } else { emit.integer(Type::I64, lane) })
    }
}

pub(super) fn extract(lowering: &mut Lowering<'_>, op: OpId) -> Option<Converted> {
    let view = lowering.view::<Extract>(op);
    let place = Place::of(view.position(), view.source().ty())?;
    let (mut emit, operands, _) = begin(lowering, op)?;
    let row = place.row(&mut emit, operands[0]);
    Some(place.lane(&mut emit, &operands).map_or(row, |lane| emit.element_at(row, lane)).into())
}

static DYNAMIC_ROW: Departure = Departure {
    name: "dynamic-row",
    reference: "mlir-opt writes row 0 for a vector.insert into a row whose number is not constant",
};

pub(super) fn insert(lowering: &mut Lowering<'_>, op: OpId) -> Option<Converted> {
    let view = lowering.view::<Insert>(op);
    let Some(place) = Place::of(view.position(), view.dest().ty()) else {
        view.depart_by_keeping(&DYNAMIC_ROW);
        return None;
    };
    let (mut emit, operands, _) = begin(lowering, op)?;
    let mut part = operands[0];
    let whole = operands[1];
    if place.lane.is_some() {
        let row = place.row(&mut emit, whole);
        let lane = place.lane(&mut emit, &operands)?;
        part = emit.with_element_at(row, part, lane);
    }
    Some(if place.row.is_empty() { part } else { llvm::insert_value(&mut emit, whole, part, place.row) }.into())
}

/// Only a scalar is broadcast: it goes into the first lane, which a shuffle then copies.
pub(super) fn broadcast(lowering: &mut Lowering<'_>, op: OpId) -> Option<Converted> {
    let vector = Some(lowering.op(op).result(0).ty()).filter(|_| !lowering.op(op).operand(0).ty().is_vector())?;
    let (mut emit, operands, ty) = begin(lowering, op)?;
    let (row_type, positions) = rows_of(vector, ty)?;
    let lanes = lanes_of(row_type)?;
    let whole = (!is_flat(vector)).then(|| emit.poison(ty));
    let blank = emit.poison(row_type);
    let zero = emit.integer(Type::I32, 0);
    let first = emit.with_element_at(blank, operands[0], zero);
    let zeros = vec![0; lanes as usize];
    let Some(mut whole) = whole else {
        let is_done = lanes == 1 && !is_scalable(vector);
        return Some(if is_done { first } else { emit.shuffle(&[first, blank], &zeros) }.into());
    };
    let row = emit.shuffle(&[first, first], &zeros);
    positions.for_each(|position| emit.insert(&mut whole, row, &position));
    Some(whole.into())
}

pub(super) fn shuffle(lowering: &mut Lowering<'_>, op: OpId) -> Option<Converted> {
    let view = lowering.view::<Shuffle>(op);
    let mask = view.mask();
    let first = view.v1().ty();
    let second = view.v2().ty();
    let (mut emit, operands, ty) = begin(lowering, op)?;
    if is_flat(first) && first == second && mask.iter().all(|&lane| i32::try_from(lane).is_ok()) {
        return Some(emit.shuffle(&operands, mask).into());
    }
    let length = *first.shape()?.first()?;
    let mut result = emit.poison(ty);
    // A negative index leaves poison in its place.
    for (to, &from) in (0..).zip(mask).filter(|&(_, &from)| from >= 0) {
        let (source, from) = if from < length { (operands[0], from) } else { (operands[1], from - length) };
        if array_parts(ty).is_some() {
            let part = emit.extract(source, &[from]);
            emit.insert(&mut result, part, &[to]);
        } else {
            let from = emit.index(from);
            let element = emit.element_at(source, from);
            let to = emit.index(to);
            result = emit.with_element_at(result, element, to);
        }
    }
    Some(result.into())
}

pub(super) fn interleave(lowering: &mut Lowering<'_>, op: OpId) -> Option<Converted> {
    let (mut emit, operands, ty) = begin_flat(lowering, op)?;
    if is_scalable(ty) {
        return Some(emit.make(&intrinsics::Interleave2, &operands, ty).into());
    }
    let half = lanes_of(ty)? / 2;
    Some(emit.shuffle(&operands, &(0..half).flat_map(|lane| [lane, half + lane]).collect::<Vec<_>>()).into())
}

pub(super) fn deinterleave(lowering: &mut Lowering<'_>, op: OpId) -> Option<Converted> {
    let (mut emit, operands, ty) = begin_flat(lowering, op)?;
    if is_scalable(ty) {
        let both =
            emit.build(&intrinsics::Deinterleave2).operands(&operands).result(types::structure(&[ty; 2])).finish();
        return Some(Converted::Values(emit.split_results(both, 2)));
    }
    let half = lanes_of(ty)?;
    let source = emit.type_of(operands[0]);
    let rows = [operands[0], emit.poison(source)];
    let pick = |first| emit.shuffle(&rows, &(first..2 * half).step_by(2).collect::<Vec<_>>());
    Some(Converted::Values((0..2).map(pick).collect()))
}

pub(super) fn from_elements(lowering: &mut Lowering<'_>, op: OpId) -> Option<Converted> {
    let (mut emit, elements, ty) = begin_flat(lowering, op)?;
    let mut row = emit.poison(ty);
    for (lane, element) in (0..).zip(elements) {
        let lane = emit.integer(Type::I64, lane);
        row = emit.with_element_at(row, element, lane);
    }
    Some(row.into())
}

pub(super) fn to_elements(lowering: &mut Lowering<'_>, op: OpId) -> Option<Converted> {
    let source = lowering.op(op).operand(0).ty();
    let is_unused: Vec<_> = lowering.op(op).results().map(|element| element.is_unused()).collect();
    let (mut emit, operands, _) = is_flat(source).then(|| begin(lowering, op))??;
    let mut groups = vec![ValueIds::new(); is_unused.len()];
    for (lane, group) in groups.iter_mut().enumerate().filter(|&(lane, _)| !is_unused[lane]) {
        let lane = emit.integer(emit.types.index, lane as i64);
        group.push(emit.element_at(operands[0], lane));
    }
    Some(Converted::Groups(groups))
}

/// Reads or writes a run of a scalable vector. The intrinsics take the whole vector first.
pub(super) fn run(lowering: &mut Lowering<'_>, op: OpId, target: &'static OpDef) -> Option<Converted> {
    let position = lowering.op(op).attr("pos");
    let (mut emit, mut operands, ty) = begin(lowering, op)?;
    operands.reverse();
    Some(emit.build(target).operands(&operands).attr("pos", position).result(ty).value().into())
}
