//! A `tensor.extract` in the body of a structured op, for all lanes at once: one element, a row, or a gather.

use passlab_core::arith;
use passlab_ir::{Attr, Departure, Mapping, Op, OpId, Rewriter, Type, Value, ValueId, ValueIds};
use passlab_structured::linalg::{Index, Structured, shape_of};
use passlab_structured::tensor;
use passlab_structured::vector::shape::{Dim, dims, vector_of};
use passlab_structured::vector::{ConstantMask, Gather};
use passlab_vectors::build::{VectorBuilder, under_mask};
use passlab_vectors::transfer::{Access, Direction};
use rustc_hash::FxHashMap;

use super::lanes::{Lanes, spread};

static ROW_WITH_GAPS: Departure = Departure {
    name: "extract-with-gaps",
    reference: "mlir-opt reads a row wherever the last index is a sum with the loop's counter in it, whatever else is added",
};

/// How an index changes from lane to lane, along the one loop that has several.
#[derive(Clone, Copy, PartialEq)]
enum Slope {
    Same,
    /// By one.
    Rising,
    /// A sum with the counter in it, which changes by something else.
    Uneven,
    Unknown,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Reading {
    Element,
    Row,
    Gather,
}

/// How each `tensor.extract` of a body is to be read.
pub fn readings(op: Structured<'_>, shape: &[Dim]) -> FxHashMap<OpId, Reading> {
    let ranges = op.static_ranges();
    let is_line = shape.iter().filter(|&&dim| dim != Dim::UNIT).count() == 1;
    let mut slopes: FxHashMap<_, _> = op.payload().arguments().map(|element| (element.id(), Slope::Unknown)).collect();
    let mut readings = FxHashMap::default();
    for inner in op.payload().ops_before_terminator() {
        let slope_of = |value: Value<'_>| slopes.get(&value.id()).copied().unwrap_or(Slope::Same);
        let operands: Vec<_> = inner.operands().map(slope_of).collect();
        if inner.is(&tensor::Extract) {
            readings.insert(inner.id(), reading(inner, &operands[1..], is_line, shape));
        }
        let slope = match (inner.cast::<Index>(), &operands[..]) {
            (Some(counter), _) if ranges[counter.dim() as usize] != 1 => Slope::Rising,
            _ if operands.iter().all(|&slope| slope == Slope::Same) => Slope::Same,
            _ if !inner.is(&arith::AddI) => Slope::Unknown,
            (_, [Slope::Same, other] | [other, Slope::Same]) => *other,
            (_, [Slope::Unknown, Slope::Unknown]) => Slope::Unknown,
            _ => Slope::Uneven,
        };
        slopes.extend(inner.results().map(|result| (result.id(), slope)));
    }
    readings
}

fn reading(extract: Op<'_>, slopes: &[Slope], is_line: bool, shape: &[Dim]) -> Reading {
    let Some((&last, leading)) = slopes.split_last() else { return Reading::Element };
    let sizes = shape_of(extract.operand(0).ty());
    if !is_line || leading.iter().zip(sizes).any(|(&slope, &size)| slope != Slope::Same && size != 1) {
        return Reading::Gather;
    }
    let is_row = shape.last() != Some(&Dim::UNIT);
    if last == Slope::Uneven && is_row {
        extract.depart(&ROW_WITH_GAPS);
    }
    match last {
        Slope::Same => Reading::Element,
        Slope::Rising if is_row => Reading::Row,
        _ => Reading::Gather,
    }
}

pub fn read(rewriter: &mut Rewriter<'_>, lanes: &mut Lanes, op: OpId, reading: Reading, vectors: &Mapping) -> ValueId {
    let source = rewriter.op(op).operand(0).id();
    let indices: ValueIds = rewriter.op(op).operands().skip(1).map(|index| vectors.value(index.id())).collect();
    let element = rewriter.op(op).result(0).ty();
    let ty = vector_of(&lanes.shape, element);
    let everywhere = arith::constant(rewriter, Attr::splat(ty.with_element(Type::I1), Attr::bool(true)));
    let zeros = rewriter.zero(ty);
    let zero = arith::index_constant(rewriter, 0);
    if reading == Reading::Gather {
        let offsets = row_major_offsets(rewriter, source, &indices, &lanes.shape);
        let gather = Gather::builder(rewriter).base(source).offsets(&vec![zero; indices.len()]).indices(offsets);
        let gather = gather.mask(everywhere).pass_thru(zeros).result(ty).create();
        return lanes.masked(rewriter, gather, lanes.all_loops())[0];
    }

    let line = lanes.shape.iter().copied().find(|&dim| dim != Dim::UNIT).unwrap_or(Dim::UNIT);
    let first_lane = |index: ValueId| match rewriter.type_of(index).is_vector() {
        true => {
            let is_line = dims(rewriter.type_of(index)).contains(&line);
            let row = rewriter.shape_cast(index, &[if is_line { line } else { Dim::UNIT }]);
            rewriter.extract(row, &[0])
        }
        false => index,
    };
    let indices: ValueIds = indices.into_iter().map(first_lane).collect();
    let rank = lanes.shape.len();
    let along = |dim: usize| (indices.len() + dim).checked_sub(rank).filter(|_| reading == Reading::Row);
    let access = Access {
        direction: Direction::Read { padding: rewriter.poison(element) },
        vector_type: ty,
        base: source,
        base_type: rewriter.type_of(source),
        mask: None,
        along: (0..rank).map(along).collect(),
        in_bounds: vec![true; rank],
        indices,
    };
    let read = access.create(rewriter);
    if reading == Reading::Row {
        return lanes.masked(rewriter, read, (rank.saturating_sub(access.indices.len())..rank).collect())[0];
    }
    let one = ConstantMask::builder(rewriter).bounds(&[1]).result(Type::vector(&[1], Type::I1)).create_value();
    under_mask(rewriter, rewriter.op(read).result(0).id(), Some(one))
}

fn row_major_offsets(rewriter: &mut Rewriter<'_>, source: ValueId, indices: &[ValueId], shape: &[Dim]) -> ValueId {
    let mut offsets = spread(rewriter, indices[0], shape);
    for (dimension, &index) in indices.iter().enumerate().skip(1) {
        let dimension = arith::index_constant(rewriter, dimension as i64);
        let size = tensor::Dim::builder(rewriter).source(source).index(dimension).create_value();
        let size = spread(rewriter, size, shape);
        let rows = arith::binary(rewriter, &arith::MulI, offsets, size);
        let index = spread(rewriter, index, shape);
        offsets = arith::binary(rewriter, &arith::AddI, index, rows);
    }
    offsets
}
