//! The lanes that stand for the iterations of a structured op, and the masks that leave off those past its loops.

use passlab_core::arith;
use passlab_ir::{AffineExpr, AffineMap, DYNAMIC, OpId, Rewriter, Type, ValueId, ValueIds};
use passlab_structured::linalg::{Nest, is_projected_permutation, shape_of};
use passlab_structured::vector::shape::{Dim, SCALABLE_SIZE, vector_of};
use passlab_structured::vector::{Broadcast, CreateMask};
use passlab_vectors::build::{VectorBuilder, size_of, wrap_in_mask};
use rustc_hash::FxHashMap;

pub fn loops_in(map: &AffineMap) -> Vec<usize> {
    map.results.iter().filter_map(AffineExpr::as_dim).map(|at| at as usize).collect()
}

pub struct Lanes {
    /// A dimension for each loop.
    pub shape: Vec<Dim>,
    /// Whether each loop has as many iterations as lanes.
    is_full: Vec<bool>,
    pub assumes_sizes: bool,
    /// The number of iterations of each loop.
    sizes: ValueIds,
    masks: FxHashMap<Vec<usize>, ValueId>,
}

/// Whether each loop has as many iterations as lanes.
pub fn are_full(ranges: &[i64], shape: &[Dim], assumes_sizes: bool) -> Vec<bool> {
    let is_full =
        |(&range, &dim): (&i64, &Dim)| if range == DYNAMIC { assumes_sizes } else { dim == Dim::fixed(range) };
    ranges.iter().zip(shape).map(is_full).collect()
}

/// The number of iterations of each loop.
pub fn loop_sizes(rewriter: &mut Rewriter<'_>, nest: &Nest, ranges: &[i64]) -> ValueIds {
    let mut size_of_loop = |at: usize| {
        let dimension = |map: &AffineMap| map.results.iter().position(|used| used.as_dim() == Some(at as u32));
        let plain = nest.operands().filter(|operand| is_projected_permutation(&operand.map));
        let place = plain.chain(nest.operands()).find_map(|operand| Some((operand.value, dimension(&operand.map)?)));
        let (operand, dimension) = place.expect("each loop is a subscript");
        match shape_of(rewriter.type_of(operand))[dimension] {
            DYNAMIC if ranges[at] == DYNAMIC => size_of(rewriter, operand, dimension),
            _ => arith::index_constant(rewriter, ranges[at]),
        }
    };
    (0..ranges.len()).map(&mut size_of_loop).collect()
}

impl Lanes {
    pub fn new(
        rewriter: &mut Rewriter<'_>,
        op: OpId,
        nest: &Nest,
        ranges: &[i64],
        shape: Vec<Dim>,
        assumes_sizes: bool,
    ) -> Self {
        if shape.iter().zip(ranges).any(|(dim, &range)| dim.is_scalable && dim.size == range) {
            rewriter.op(op).depart(&SCALABLE_SIZE);
        }
        let sizes = loop_sizes(rewriter, nest, ranges);
        Self {
            is_full: are_full(ranges, &shape, assumes_sizes),
            shape,
            assumes_sizes,
            sizes,
            masks: FxHashMap::default(),
        }
    }

    pub fn all_loops(&self) -> Vec<usize> {
        (0..self.shape.len()).collect()
    }

    pub fn vector_over(&self, loops: &[usize], element: Type) -> Type {
        vector_of(&loops.iter().map(|&at| self.shape[at]).collect::<Vec<_>>(), element)
    }

    pub fn needs_mask(&self, loops: &[usize]) -> bool {
        loops.iter().any(|&at| !self.is_full[at])
    }

    /// The results of an op over these loops, which goes under a mask if it needs one.
    pub fn masked(&mut self, rewriter: &mut Rewriter<'_>, op: OpId, loops: Vec<usize>) -> ValueIds {
        let mask = self.needs_mask(&loops).then(|| {
            let ty = self.vector_over(&loops, Type::I1);
            let bounds: ValueIds = loops.iter().map(|&at| self.sizes[at]).collect();
            let create = || CreateMask::builder(rewriter).bounds(&bounds).result(ty).create_value();
            *self.masks.entry(loops).or_insert_with(create)
        });
        let whole = wrap_in_mask(rewriter, op, mask);
        rewriter.op(whole).results().ids()
    }
}

/// A scalar or a vector in all lanes of a shape.
pub fn spread(rewriter: &mut Rewriter<'_>, value: ValueId, shape: &[Dim]) -> ValueId {
    let own = rewriter.type_of(value);
    let ty = vector_of(shape, own.element_or_self());
    if own == ty { value } else { Broadcast::builder(rewriter).source(value).result(ty).create_folded() }
}
