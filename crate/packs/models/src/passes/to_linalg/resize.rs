//! Lowers `tosa.resize`.
//!
//! Along each axis, an output pixel lies at `(index * down + offset) / up` of the input: a whole pixel, and a fraction
//! of the way to the next. Among integers that fraction stays a numerator over `up`, so the result is scaled by it.

use passlab_core::arith::{self, AddI, FloatPredicate, IndexCast, IntPredicate, MulI, SubI};
use passlab_ir::{DYNAMIC, Departure, OpId, Rewriter, Type, ValueId, require};

use crate::passes::build::{Build, identity, require_plain_tensors, shape_of};
use crate::tosa::values::element;
use crate::tosa::{Resize, ResizeMode};

static NEGATIVE_PLACE: Departure = Departure {
    name: "tosa-resize-offset",
    reference: "mlir-opt rounds a place ahead of the first pixel up, and so extrapolates integers there",
};

/// Where an output pixel lies along one axis of the input.
#[derive(Clone, Copy)]
struct Place {
    has_one_pixel: bool,
    pixel: ValueId,
    fraction: ValueId,
    up: ValueId,
    last: ValueId,
}

pub(super) fn lower(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<ValueId> {
    let view = rewriter.view::<Resize>(op);
    require_plain_tensors(view.op)?;
    let factors = view.factors()?;
    let input = view.input().id();
    let from = shape_of(view.input().ty());
    let own = element(view.input());
    let ty = view.output().ty();
    let output = ty.element_or_self();
    let is_bilinear = view.mode() == ResizeMode::Bilinear;
    require!(!from[1..].contains(&DYNAMIC) && !shape_of(ty)[1..].contains(&DYNAMIC), "not only the batch is dynamic");
    let widens = is_bilinear
        && own.is_signless_integer()
        && output.is_signless_integer()
        && output.width() >= Some(32)
        && own.width() < output.width();
    require!(
        widens || (own == output && (own.is_float() || !is_bilinear)),
        "the result's elements do not suit the mode"
    );
    let floors = [0, 1].map(|at| output.is_float() || (is_bilinear && factors[at][2] < 0 && from[at + 1] > 1));
    if !output.is_float() && floors.contains(&true) {
        view.depart(&NEGATIVE_PLACE);
    }

    let batch = (shape_of(ty)[0] == DYNAMIC).then(|| rewriter.dim(input, 0));
    let init = rewriter.empty(ty, batch.as_slice());
    Some(rewriter.map(&[], init, &[identity(4)], &|rewriter, _| {
        let [batch, row, column, channel] = [0, 1, 2, 3].map(|at| rewriter.counter(at));
        let zero = rewriter.number(Type::I32, 0);
        let no_fraction = rewriter.number(if output.is_float() { output } else { crate::passes::signless(output) }, 0);
        let lasts = [from[1], from[2]].map(|size| rewriter.number(Type::I32, size - 1));
        let indices = [row, column].map(|index| rewriter.convert(&IndexCast, index, Type::I32));
        let scales = factors.map(|[up, down, ..]| [up, down].map(|number| rewriter.number(Type::I32, number)));
        let [offsets, _borders] = [2, 3].map(|part| factors.map(|factors| rewriter.number(Type::I32, factors[part])));
        let places = [0, 1].map(|at| {
            let [up, down] = scales[at];
            let fraction = if output.is_float() { no_fraction } else { zero };
            let start = Place { has_one_pixel: from[at + 1] == 1, pixel: zero, fraction, up, last: lasts[at] };
            if start.has_one_pixel {
                return start;
            }
            let stretched = rewriter.binary(&MulI, indices[at], down);
            let numerator = rewriter.binary(&AddI, stretched, offsets[at]);
            let pixel = rewriter.binary(if floors[at] { &arith::FloorDivSI } else { &arith::DivSI }, numerator, up);
            Place { pixel, fraction: fraction_of(rewriter, numerator, pixel, up, output), ..start }
        });
        let one = rewriter.number(Type::I32, 1);
        if !is_bilinear {
            let [row, column] = places.map(|place| nearest(rewriter, place, zero, one));
            return rewriter.element_at(input, &[batch, row, column, channel]);
        }
        let [rows, columns] = places.map(|Place { pixel, last, .. }| {
            let next = rewriter.binary(&AddI, pixel, one);
            let clamped = [pixel, next].map(|pixel| rewriter.clamp(pixel, zero, last));
            clamped.map(|pixel| rewriter.convert(&IndexCast, pixel, Type::INDEX))
        });
        let corners = rows.map(|row| columns.map(|column| rewriter.element_at(input, &[batch, row, column, channel])));
        blend_corners(rewriter, corners, places, output)
    }))
}

fn fraction_of(rewriter: &mut Rewriter<'_>, numerator: ValueId, pixel: ValueId, up: ValueId, output: Type) -> ValueId {
    if !output.is_float() {
        let whole = rewriter.binary(&MulI, pixel, up);
        return rewriter.binary(&SubI, numerator, whole);
    }
    let rest = rewriter.binary(&arith::RemSI, numerator, up);
    let rest = rewriter.convert(&arith::SIToFP, rest, output);
    let up = rewriter.convert(&arith::UIToFP, up, output);
    rewriter.binary(&arith::DivF, rest, up)
}

fn nearest(rewriter: &mut Rewriter<'_>, place: Place, zero: ValueId, one: ValueId) -> ValueId {
    if place.has_one_pixel {
        return rewriter.index(0);
    }
    let ty = rewriter.type_of(place.fraction);
    let is_past_half = if ty.is_float() {
        let half = rewriter.real(ty, 0.5);
        arith::cmpf(rewriter, FloatPredicate::Oge, place.fraction, half)
    } else {
        let twice = rewriter.binary(&arith::ShLI, place.fraction, one);
        rewriter.compare(IntPredicate::Sge, twice, place.up)
    };
    let step = rewriter.select(is_past_half, one, zero);
    let pixel = rewriter.binary(&AddI, place.pixel, step);
    let pixel = rewriter.clamp(pixel, zero, place.last);
    rewriter.convert(&IndexCast, pixel, Type::INDEX)
}

fn blend_corners(
    rewriter: &mut Rewriter<'_>,
    mut corners: [[ValueId; 2]; 2],
    mut places: [Place; 2],
    output: Type,
) -> ValueId {
    if output.is_float() {
        let one = rewriter.number(output, 1);
        places.iter_mut().for_each(|place| place.up = one);
    } else {
        corners = corners.map(|row| row.map(|corner| rewriter.convert(&arith::ExtSI, corner, output)));
    }
    if !output.is_float() && output != Type::I32 {
        places
            .iter_mut()
            .rev()
            .for_each(|place| place.fraction = rewriter.convert(&arith::ExtSI, place.fraction, output));
        places.iter_mut().for_each(|place| place.up = rewriter.convert(&arith::ExtSI, place.up, output));
    }
    let rows = corners.map(|row| blend(rewriter, row, places[1]));
    blend(rewriter, rows, places[0])
}

fn blend(rewriter: &mut Rewriter<'_>, [first, second]: [ValueId; 2], place: Place) -> ValueId {
    let is_float = rewriter.type_of(first).is_float();
    if place.has_one_pixel {
        return if is_float { first } else { rewriter.binary(&MulI, first, place.up) };
    }
    let [subtract, multiply, add] =
        if is_float { [&arith::SubF, &arith::MulF, &arith::AddF] } else { [&SubI, &MulI, &AddI] };
    let weight = rewriter.binary(subtract, place.up, place.fraction);
    let first = rewriter.binary(multiply, first, weight);
    let second = rewriter.binary(multiply, second, place.fraction);
    rewriter.binary(add, first, second)
}
