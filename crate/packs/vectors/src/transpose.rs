//! Lowers `vector.transpose`, element by element or to shuffles.

use passlab_ir::{OpId, Pattern, Rewriter, ValueId, require};
use passlab_pass::option_enum;
use passlab_structured::vector::shape::{Dim, dims, is_scalable, sizes};
use passlab_structured::vector::{Extract, Insert, Transpose};

use crate::build::{VectorBuilder, part_type, permuted, positions, replace};

option_enum! {
    /// What a transpose becomes.
    pub enum TransposeLowering {
        ElementWise = "eltwise",
        Intrinsic = "llvmintr",
        Shuffle1D = "shuffle1d",
        Shuffle16x16 = "shuffle16x16",
    }
}

/// The intrinsic belongs to the `llvm` dialect, so its pattern is not among these.
pub fn patterns(lowering: TransposeLowering) -> Vec<Pattern> {
    const SHUFFLE: &str = "TransposeOp2DToShuffleLowering";
    let shuffle = match lowering {
        TransposeLowering::Shuffle1D => Some(Pattern::new(SHUFFLE, |rewriter, op| to_shuffles(rewriter, op, false))),
        TransposeLowering::Shuffle16x16 => Some(Pattern::new(SHUFFLE, |rewriter, op| to_shuffles(rewriter, op, true))),
        TransposeLowering::ElementWise | TransposeLowering::Intrinsic => None,
    };
    let first = Pattern::new("Transpose2DWithUnitDimToShapeCast", to_shape_cast);
    let last = Pattern::new("TransposeOpLowering", element_by_element);
    [Some(first), shuffle, Some(last)].into_iter().flatten().map(|pattern| pattern.rooted_at(&Transpose)).collect()
}

fn to_shape_cast(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let transpose = rewriter.view::<Transpose>(op);
    let source = transpose.vector().id();
    let shape = dims(transpose.result().ty());
    require!(transpose.permutation() == [1, 0] && shape.contains(&Dim::UNIT), "it is no row and no column");
    let result = rewriter.shape_cast(source, &shape);
    replace(rewriter, op, result)
}

/// The trailing dimensions that stay in place move as one vector.
fn element_by_element(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let transpose = rewriter.view::<Transpose>(op);
    let source = transpose.vector().id();
    let from = transpose.vector().ty();
    let to = transpose.result().ty();
    let permutation = transpose.permutation();
    require!(!is_scalable(from), "the vector is scalable");
    let depth = (0..permutation.len()).rfind(|&dim| permutation[dim] != dim as i64).map_or(0, |dim| dim + 1);
    let positions = positions(&sizes(from)[..depth])?;
    let ty = part_type(from, depth);
    let mut result = rewriter.poison(to);
    for position in positions {
        let part = Extract::builder(rewriter).source(source).position(&position).result(ty).create_folded();
        let target = permuted(&position, &permutation[..depth]);
        result = Insert::builder(rewriter).value(part).dest(result).position(&target).create_folded();
    }
    replace(rewriter, op, result)
}

/// For a vector with two dimensions larger than 1, which change places.
fn to_shuffles(rewriter: &mut Rewriter<'_>, op: OpId, suits_avx: bool) -> Option<()> {
    let transpose = rewriter.view::<Transpose>(op);
    let source = transpose.vector().id();
    let from = transpose.vector().ty();
    let shape = dims(transpose.result().ty());
    require!(!is_scalable(from), "the vector is scalable");
    let large: Vec<_> = transpose.permutation().iter().filter(|&&dim| sizes(from)[dim as usize] > 1).collect();
    require!(large.len() == 2 && large[0] > large[1], "it is not the transpose of one matrix");
    let height = sizes(from)[*large[1] as usize];
    let width = sizes(from)[*large[0] as usize];
    let lanes: Vec<_> = positions(&[width, height])?.map(|at| at[1] * width + at[0]).collect();
    let flat = rewriter.shape_cast(source, &[Dim::fixed(height * width)]);
    let turned = match suits_avx && height == 16 && width == 16 {
        true => sixteen_by_sixteen(rewriter, flat),
        false => rewriter.shuffle(flat, flat, &lanes),
    };
    let result = rewriter.shape_cast(turned, &shape);
    replace(rewriter, op, result)
}

/// Four rounds of shuffles on pairs of rows, each of which is one instruction. The first two interleave elements and
/// then pairs within each block of four lanes. The last two move whole blocks.
fn sixteen_by_sixteen(rewriter: &mut Rewriter<'_>, flat: ValueId) -> ValueId {
    let within_blocks = |first: [i64; 4], half: usize| -> Vec<i64> {
        (0..4).flat_map(|block| first.map(|lane| lane + 4 * block + 2 * half as i64)).collect()
    };
    let whole_blocks = |half: usize| -> Vec<i64> {
        (0..4).flat_map(|block| (0..4).map(move |lane| 8 * block + 4 * half as i64 + lane)).collect()
    };
    let matrix = rewriter.shape_cast(flat, &[Dim::fixed(16); 2]);
    let mut rows: Vec<_> = (0..16).map(|row| rewriter.extract(matrix, &[row])).collect();
    for distance in [1, 2, 4, 8] {
        let shuffle = |row: usize| {
            let (first, lanes) = match distance {
                1 => (row & !1, within_blocks([0, 16, 1, 17], row & 1)),
                2 => ((row & !3) + (row >> 1 & 1), within_blocks([0, 1, 16, 17], row & 1)),
                _ => (row & !distance, whole_blocks(row / distance % 2)),
            };
            rewriter.shuffle(rows[first], rows[first + distance], &lanes)
        };
        rows = (0..16).map(shuffle).collect();
    }
    let blank = rewriter.poison(rewriter.type_of(matrix));
    (0..).zip(rows).fold(blank, |result, (index, row)| rewriter.insert(row, result, &[index]))
}
