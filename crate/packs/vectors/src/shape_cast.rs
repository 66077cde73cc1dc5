//! Lowers `vector.shape_cast` to moves of the largest parts that both shapes have whole.

use passlab_ir::affine::gcd;
use passlab_ir::{OpId, Pattern, Rewriter, Type, ValueId, require};
use passlab_structured::vector::shape::{Dim, dims, is_scalable, rank, sizes, vector_of};
use passlab_structured::vector::{ScalableExtract, ScalableInsert, ShapeCast};

use crate::build::{VectorBuilder, positions, replace, without_leading};
use crate::slice::{extract_slice, insert_slice};

pub static PATTERNS: &[Pattern] = &[
    Pattern::new("ShapeCastOpRewritePattern", lower_fixed).rooted_at(&ShapeCast),
    Pattern::new("ScalableShapeCastOpRewritePattern", lower_scalable).rooted_at(&ShapeCast),
];

fn parts_of(rewriter: &Rewriter<'_>, op: OpId) -> (ValueId, Type, Type) {
    let cast = rewriter.view::<ShapeCast>(op);
    (cast.source().id(), cast.source().ty(), cast.result().ty())
}

/// The shapes end in the same dimensions, perhaps none. Ahead of those, each has one dimension where they first differ,
/// and a piece as long as the two sizes' greatest common divisor lies within one row of either.
fn lower_fixed(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let (source, from, to) = parts_of(rewriter, op);
    require!(!is_scalable(from) && !is_scalable(to), "a vector is scalable");
    let shared = sizes(from).iter().rev().zip(sizes(to).iter().rev()).take_while(|(from, to)| from == to).count();
    let from_outer = &sizes(from)[..rank(from) - shared];
    let to_outer = &sizes(to)[..rank(to) - shared];
    let piece = from_outer.last().zip(to_outer.last()).map_or(1, |(&from, &to)| gcd(from as u64, to as u64) as i64);
    let moves = positions(from_outer)?.zip(positions(to_outer)?);
    let mut result = rewriter.poison(to);
    if piece == 1 {
        for (from, to) in moves {
            let part = rewriter.extract(source, &from);
            result = rewriter.insert(part, result, &to);
        }
        return replace(rewriter, op, result);
    }

    let piece_sizes = [&[piece], &sizes(from)[from_outer.len()..]].concat();
    let offsets = |first: i64| [vec![first], vec![0; shared]].concat();
    let blank_row = rewriter.poison(without_leading(to, to_outer.len() - 1));
    let mut from_row = source;
    let mut to_row = blank_row;
    for (from, to) in moves.step_by(piece as usize) {
        let (&from_offset, from_position) = from.split_last()?;
        let (&to_offset, to_position) = to.split_last()?;
        if from_offset == 0 {
            from_row = rewriter.extract(source, from_position);
        }
        let part = extract_slice(rewriter, from_row, &offsets(from_offset), &piece_sizes);
        to_row = insert_slice(rewriter, part, to_row, &offsets(to_offset));
        if Some(&(to_offset + piece)) == to_outer.last() {
            result = rewriter.insert(to_row, result, to_position);
            to_row = blank_row;
        }
    }
    replace(rewriter, op, result)
}

/// The size of the last dimension, if that is the only scalable one.
fn scalable_row_length(ty: Type) -> Option<i64> {
    let dims = dims(ty);
    let (last, outer) = dims.split_last()?;
    require!(last.is_scalable && !outer.iter().any(|dim| dim.is_scalable), "not just the last dimension is scalable");
    Some(last.size)
}

/// The pieces are the shorter of the two kinds of row.
fn lower_scalable(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let (source, from, to) = parts_of(rewriter, op);
    let from_length = scalable_row_length(from)?;
    let to_length = scalable_row_length(to)?;
    let piece = from_length.min(to_length);
    require!(from_length % piece == 0 && to_length % piece == 0, "neither kind of row is a multiple of the other");
    let piece_type = vector_of(&[Dim { size: piece, is_scalable: true }], from.element_or_self());
    let moves = positions(sizes(from))?.zip(positions(sizes(to))?);
    let mut result = rewriter.poison(to);
    let mut from_row = source;
    let mut to_row = result;
    for (from, to) in moves.step_by(piece as usize) {
        let (&from_offset, from_position) = from.split_last()?;
        let (&to_offset, to_position) = to.split_last()?;
        if from_offset == 0 && !from_position.is_empty() {
            from_row = rewriter.extract(source, from_position);
        }
        let mut part = from_row;
        if piece < from_length {
            part = ScalableExtract::builder(rewriter).source(part).pos(from_offset).result(piece_type).create_value();
        }
        if piece < to_length {
            if to_offset == 0 && !to_position.is_empty() {
                to_row = rewriter.extract(result, to_position);
            }
            part = ScalableInsert::builder(rewriter).value(part).dest(to_row).pos(to_offset).create_value();
        }
        to_row = part;
        if to_offset + piece == to_length {
            result = rewriter.insert(to_row, result, to_position);
        }
    }
    replace(rewriter, op, result)
}
