//! Tiles of `tensor.pad`: a pad of the part of the source that the tile covers.
//!
//! A tile may cover none of the source. It is then generated, so that no slice is empty.

use passlab_core::arith::{self, IntPredicate};
use passlab_core::indexing::{known, statics_of, values_of};
use passlab_core::scf;
use passlab_interfaces::result_shapes::reify;
use passlab_ir::{DYNAMIC, FoldResult, OpId, Position, Rewriter, Type, ValueId};
use passlab_structured::tensor::{self, Generate, Pad, UniformPad, cast_unless_same, uniform_padding};

use super::{OVER_RESULT, parallel_over};
use crate::structured::tile::{Tile, Tileable, Tiled, extract};
use crate::structured::{difference, greatest, least, maker_of, number, value_of};

pub static MODEL: Tileable = Tileable {
    iterators: parallel_over::<0>,
    check: |op| uniform_padding(Pad { op }).map(drop).ok_or("the padding is not the same everywhere"),
    domain: |rewriter, op| Tile::at_origin(reify(rewriter, op).unwrap_or_default().concat()),
    compute,
    ..OVER_RESULT
};

/// What a tile needs of a pad.
struct Part {
    source: Tile,
    padding: UniformPad,
    /// Whether the part of the source is empty, if it may be.
    is_empty: Option<ValueId>,
    is_always_empty: bool,
}

fn part_for(rewriter: &mut Rewriter<'_>, op: OpId, tile: &Tile) -> Part {
    let source = rewriter.op(op).operand(0).id();
    let padding = UniformPad::of(rewriter.view::<Pad>(op)).expect("the padding is uniform");
    let mut part = Part { source: tile.clone(), padding, is_empty: None, is_always_empty: false };
    let zero = number(0);
    for (at, (&offset, &length)) in tile.offsets.iter().zip(&tile.sizes).enumerate() {
        let low = part.padding.low[at];
        let [has_low, has_high] = [low, part.padding.high[at]].map(|amount| known(rewriter, amount) != Some(0));
        if !has_low && !has_high {
            continue;
        }
        let whole = tensor::size_of(rewriter, source, at);
        let mut clamped = |lhs, rhs, is_zero_first| {
            let excess = difference(rewriter, lhs, rhs);
            if is_zero_first { greatest(rewriter, zero, excess) } else { greatest(rewriter, excess, zero) }
        };
        let (before, start) =
            if has_low { (clamped(low, offset, true), clamped(offset, low, false)) } else { (zero, offset) };
        let start = least(rewriter, start, whole);
        let available = difference(rewriter, whole, start);
        let wanted = difference(rewriter, length, before);
        let mut size = least(rewriter, available, wanted);
        if has_low {
            size = greatest(rewriter, size, zero);
        }
        part.is_always_empty |= known(rewriter, size) == Some(0);
        if !part.is_always_empty {
            let [size, zero] = [size, zero].map(|index| value_of(rewriter, index));
            let is_zero = arith::cmpi(rewriter, IntPredicate::Eq, size, zero);
            let either = part.is_empty.map(|earlier| arith::binary(rewriter, &arith::OrI, is_zero, earlier));
            part.is_empty = either.or(Some(is_zero));
        }
        part.padding.high[at] = if has_high {
            let rest = difference(rewriter, length, size);
            difference(rewriter, rest, before)
        } else {
            zero
        };
        part.padding.low[at] = before;
        part.source.offsets[at] = start;
        part.source.sizes[at] = size;
    }
    part
}

fn generate(rewriter: &mut Rewriter<'_>, padding: &UniformPad, sizes: &[FoldResult], ty: Type) -> Tiled {
    let value = padding.value(rewriter);
    let op = Generate::builder(rewriter).dynamic_extents(&values_of(sizes)).result(ty).create();
    let block = rewriter.create_block(rewriter.op(op).region(0).id(), None, &vec![Type::INDEX; sizes.len()]);
    rewriter.inside(Position::End(block), |rewriter| tensor::Yield::builder(rewriter).value(value).create());
    Tiled::by(rewriter, op, Vec::new())
}

fn pad_slice(rewriter: &mut Rewriter<'_>, op: OpId, part: &mut Part, ty: Type) -> Tiled {
    let slice = extract(rewriter, rewriter.op(op).operand(0).id(), &part.source.slice());
    let [sizes, low, high] = [&part.source.sizes, &part.padding.low, &part.padding.high].map(|list| statics_of(list));
    let sum =
        |parts: [i64; 3]| if parts.contains(&DYNAMIC) { DYNAMIC } else { parts.into_iter().fold(0, i64::wrapping_add) };
    part.padding.shape = (0..sizes.len()).map(|at| sum([sizes[at], low[at], high[at]])).collect();
    let padded = part.padding.create(rewriter, rewriter.op(slice).result(0).id());
    let new = maker_of(rewriter, padded);
    rewriter.set_attributes(new, rewriter.op(op).attributes());
    Tiled { op: new, results: [cast_unless_same(rewriter, padded, ty)][..].into(), slices: vec![slice] }
}

fn compute(rewriter: &mut Rewriter<'_>, op: OpId, tile: &Tile) -> Tiled {
    let ty = rewriter.op(op).result(0).ty().with_shape(&statics_of(&tile.sizes));
    let mut part = part_for(rewriter, op, tile);
    if part.is_always_empty {
        return generate(rewriter, &part.padding, &tile.sizes, ty);
    }
    let Some(is_empty) = part.is_empty else { return pad_slice(rewriter, op, &mut part, ty) };
    let (choice, then, otherwise) = scf::build_if(rewriter, is_empty, &[ty], true);
    let otherwise = otherwise.expect("an else block was asked for");
    let generated = rewriter.inside(Position::End(then), |rewriter| generate(rewriter, &part.padding, &tile.sizes, ty));
    scf::build_yield(rewriter, then, &generated.results);
    let padded = rewriter.inside(Position::End(otherwise), |rewriter| pad_slice(rewriter, op, &mut part, ty));
    scf::build_yield(rewriter, otherwise, &padded.results);
    Tiled { results: rewriter.op(choice).results().ids(), ..padded }
}
