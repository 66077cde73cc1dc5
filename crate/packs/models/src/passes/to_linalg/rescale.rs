//! Lowers the two ops that map quantized integers to others: `tosa.rescale` and `tosa.table`.

use passlab_core::arith::{self, AddI, ExtSI, ExtUI, IndexCast, SubI};
use passlab_core::builtin::UnrealizedCast;
use passlab_core::indexing::Reassociation;
use passlab_ir::{AffineMap, Attr, OpId, Rewriter, Type, ValueId, require};

use super::scalar::UNSIGNED;
use crate::passes::build::{Build, identity, picking, require_plain_tensors, shape_of};
use crate::passes::signless;
use crate::tosa::values::{element, integers_in, zero_point};
use crate::tosa::{Rescale, RoundingMode, Table};

/// Where the payload finds a parameter.
#[derive(Clone, Copy)]
enum Source {
    Outside(ValueId),
    Argument(usize),
    Number(i64),
}

/// The inputs of the `linalg.generic`, as they are gathered.
struct Inputs {
    values: Vec<ValueId>,
    maps: Vec<AffineMap>,
    rank: usize,
}

impl Inputs {
    /// A tensor with one element for each channel, or one for all.
    fn add(&mut self, rewriter: &mut Rewriter<'_>, mut tensor: ValueId, is_per_channel: bool) -> Source {
        if !is_per_channel {
            let ty = Type::tensor(&[], rewriter.type_of(tensor).element_or_self());
            tensor = rewriter.collapse(tensor, &Reassociation::from_lengths([]), ty);
        }
        self.values.push(tensor);
        self.maps.push(picking(self.rank, is_per_channel.then(|| self.rank - 1)));
        Source::Argument(self.values.len() - 1)
    }

    fn add_constant(&mut self, rewriter: &mut Rewriter<'_>, numbers: &[i64], ty: Type) -> Source {
        if let [only] = numbers {
            return Source::Outside(rewriter.number(ty, *only));
        }
        let elements = numbers.iter().map(|&number| Attr::integer(ty, number));
        let tensor = arith::constant(rewriter, Attr::dense(Type::tensor(&[numbers.len() as i64], ty), elements));
        self.add(rewriter, tensor, true)
    }
}

/// An integer with the same bits, signless and at least as wide as `ty`.
fn widened(rewriter: &mut Rewriter<'_>, mut value: ValueId, ty: Type, is_unsigned: bool) -> ValueId {
    let own = rewriter.type_of(value);
    if own.is_unsigned_integer() {
        value = UnrealizedCast::builder(rewriter).inputs(&[value]).outputs(&[signless(own)]).create_value();
    }
    if own.width() < ty.width() {
        rewriter.convert(if is_unsigned { &ExtUI } else { &ExtSI }, value, ty)
    } else {
        value
    }
}

pub(super) fn rescale(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<ValueId> {
    let view = rewriter.view::<Rescale>(op);
    require_plain_tensors(view.op)?;
    let [input, multiplier, shift, input_zp, output_zp] = [0, 1, 2, 3, 4].map(|at| view.operand(at).id());
    let ty = view.output().ty();
    let output = ty.element_or_self();
    let width = element(view.input()).width()?;
    let is_unsigned = [view.input_unsigned(), view.output_unsigned()];
    let is_per_channel = view.per_channel();
    let mut mode = view.rounding_mode();
    require!(mode != RoundingMode::Inexact, "inexact rounding has no one result");
    require!(mode == RoundingMode::Single || view.scale32(), "rounding twice needs 32-bit multipliers");
    require!(
        (width <= 32 || width == 48) && output.width() <= Some(32 - u32::from(is_unsigned[1])),
        "an integer is too wide"
    );
    let points = [(view.input_zp(), is_unsigned[0]), (view.output_zp(), is_unsigned[1])]
        .map(|(point, sign)| zero_point(point, sign));
    let [mut multipliers, mut shifts] = [view.multiplier(), view.shift()].map(|list| integers_in(list.constant()?));
    if (0..2).any(|side| {
        is_unsigned[side] && points[side].is_none() && !element(view.operand(3 + side)).is_unsigned_integer()
    }) {
        view.depart(&UNSIGNED);
    }
    if let Some((multipliers, shifts)) = multipliers.as_mut().zip(shifts.as_mut()) {
        // Such a shift leaves nothing.
        for (multiplier, shift) in multipliers.iter_mut().zip(shifts.iter_mut()).filter(|(_, shift)| **shift > 63) {
            *multiplier = 0;
            *shift = 0;
        }
        if shifts.iter().all(|&shift| shift <= 31) {
            mode = RoundingMode::Single;
        }
    }

    let rank = shape_of(ty).len();
    let sizes = rewriter.dynamic_dims(input);
    let mut inputs = Inputs { values: vec![input], maps: vec![identity(rank)], rank };
    let [multiplier, shift] =
        [(multiplier, multipliers, Type::I32), (shift, shifts, Type::I8)].map(|(tensor, known, ty)| match known {
            Some(numbers) => inputs.add_constant(rewriter, &numbers, ty),
            None => inputs.add(rewriter, tensor, is_per_channel),
        });
    let [input_zp, output_zp] = [(input_zp, points[0]), (output_zp, points[1])]
        .map(|(tensor, known)| known.map_or_else(|| inputs.add(rewriter, tensor, false), Source::Number));
    inputs.maps.push(identity(rank));
    let init = rewriter.empty(rewriter.type_of(input).with_element(output), &sizes);
    let wide = Type::integer(width.max(32));
    let result = rewriter.map(&inputs.values, init, &inputs.maps, &|rewriter, elements| {
        let mut read = |source: Source, ty: Type, is_unsigned: bool| match source {
            Source::Outside(value) => value,
            Source::Argument(at) => widened(rewriter, elements[at], ty, is_unsigned),
            Source::Number(number) => rewriter.number(ty, number),
        };
        let input_zp = read(input_zp, wide, is_unsigned[0]);
        let output_zp = read(output_zp, Type::I32, is_unsigned[1]);
        let multiplier = read(multiplier, Type::I32, false);
        let shift = read(shift, Type::I8, false);
        let value = read(Source::Argument(0), wide, is_unsigned[0]);
        let centred = rewriter.binary(&SubI, value, input_zp);
        let scaled = rewriter.apply_scale(centred, multiplier, shift, mode);
        let moved = rewriter.binary(&AddI, scaled, output_zp);
        let narrow = rewriter.saturate(moved, signless(output), !is_unsigned[1]);
        match output.is_unsigned_integer() {
            true => UnrealizedCast::builder(rewriter).inputs(&[narrow]).outputs(&[output]).create_value(),
            false => narrow,
        }
    });
    Some(rewriter.cast(result, ty))
}

pub(super) fn table(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<ValueId> {
    let view = rewriter.view::<Table>(op);
    require_plain_tensors(view.op)?;
    let [input, table] = [view.input().id(), view.table().id()];
    let ty = view.output().ty();
    let types = [view.input(), view.table(), view.output()].map(element);
    let is_direct = types == [Type::I8; 3];
    require!(is_direct || types == [Type::integer(16), Type::integer(16), Type::I32], "the table is not of i8 or i16");
    let sizes = rewriter.dynamic_dims(input);
    let init = rewriter.empty(rewriter.type_of(input).with_element(types[2]), &sizes);
    let maps = [(); 2].map(|()| identity(shape_of(ty).len()));
    let result = rewriter.map(&[input], init, &maps, &|rewriter, elements| {
        if !is_direct {
            return interpolate(rewriter, table, elements[0]);
        }
        let signed = rewriter.convert(&IndexCast, elements[0], Type::INDEX);
        let middle = rewriter.index(128);
        let index = rewriter.binary(&AddI, signed, middle);
        rewriter.element_at(table, &[index])
    });
    Some(rewriter.cast(result, ty))
}

/// The top nine bits pick two entries, and the other seven weigh them.
fn interpolate(rewriter: &mut Rewriter<'_>, table: ValueId, value: ValueId) -> ValueId {
    let signed = rewriter.convert(&ExtSI, value, Type::I32);
    let [middle, seven, one, low_bits] = [32768, 7, 1, 127].map(|number| rewriter.number(Type::I32, number));
    let place = rewriter.binary(&AddI, signed, middle);
    let first = rewriter.binary(&arith::ShRUI, place, seven);
    let fraction = rewriter.binary(&arith::AndI, place, low_bits);
    let second = rewriter.binary(&AddI, first, one);
    let indices = [first, second].map(|index| rewriter.convert(&IndexCast, index, Type::INDEX));
    let entries = indices.map(|index| rewriter.element_at(table, &[index]));
    let [base, next] = entries.map(|entry| rewriter.convert(&ExtSI, entry, Type::I32));
    let scaled = rewriter.binary(&arith::ShLI, base, seven);
    let slope = rewriter.binary(&SubI, next, base);
    let rise = rewriter.binary(&arith::MulI, slope, fraction);
    rewriter.binary(&AddI, scaled, rise)
}
