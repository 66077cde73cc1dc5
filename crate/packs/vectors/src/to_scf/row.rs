//! One row of a transfer: where it starts, and whether it is there at all.

use passlab_core::arith::{self, IntPredicate};
use passlab_core::scf::{build_for, build_if, build_yield};
use passlab_ir::{AffineExpr, AffineMap, Departure, OpId, Position, Rewriter, ValueId, ValueIds};
use passlab_loops::affine::composed_apply_op;
use passlab_structured::vector::shape::rank;

use crate::build::{VectorBuilder, size_of, without_leading};
use crate::transfer::Access;

fn offset(rewriter: &mut Rewriter<'_>, start: ValueId, row: ValueId) -> ValueId {
    let sum = AffineMap::new(2, 0, vec![AffineExpr::dim(0) + AffineExpr::dim(1)]);
    composed_apply_op(rewriter, &sum, &[start.into(), row.into()])
}

static MASK_ORDER: Departure = Departure {
    name: "transfer-mask-order",
    reference: "mlir-opt takes the rows of a mask for those of the vector, also when the transfer reorders dimensions",
};

impl Access {
    /// The transfer of one row, as yet with no mask.
    pub(super) fn row(&self, rewriter: &mut Rewriter<'_>, row: ValueId) -> Self {
        let mut indices = self.indices.clone();
        if let Some(dim) = self.along[0] {
            indices[dim] = offset(rewriter, indices[dim], row);
        }
        let vector_type = without_leading(self.vector_type, 1);
        let along = self.along[1..].to_vec();
        Self { indices, vector_type, along, in_bounds: self.in_bounds[1..].to_vec(), mask: None, ..self.clone() }
    }

    /// Whether the mask has a row for each row of the vector, rather than one bit or nothing of its own.
    pub(super) fn has_mask_rows(&self, rewriter: &Rewriter<'_>) -> bool {
        self.along[0].is_some() && self.mask.is_some_and(|mask| rank(rewriter.type_of(mask)) > 1)
    }

    /// A mask has its dimensions in the order of the base. This brings the one of the vector's rows to the front.
    pub(super) fn with_mask_by_rows(mut self, rewriter: &mut Rewriter<'_>, op: OpId) -> Self {
        let place = self.along[0].map_or(0, |first| self.along.iter().flatten().filter(|&&dim| dim < first).count());
        if let Some(mask) = self.mask.filter(|_| place > 0) {
            rewriter.op(op).depart(&MASK_ORDER);
            let mut order: Vec<_> = (0..rank(rewriter.type_of(mask)) as i64).collect();
            order[..=place].rotate_right(1);
            self.mask = Some(rewriter.transpose(mask, &order));
        }
        self
    }

    /// Whether a row is inside the base and not masked off. `None` if it always is.
    fn has_row(&self, rewriter: &mut Rewriter<'_>, row: ValueId) -> Option<ValueId> {
        let dim = self.along[0]?;
        let is_inside = (!self.in_bounds[0]).then(|| {
            let size = size_of(rewriter, self.base, dim);
            let index = offset(rewriter, self.indices[dim], row);
            arith::cmpi(rewriter, IntPredicate::Sgt, size, index)
        });
        let bits = self.mask.filter(|&mask| rank(rewriter.type_of(mask)) == 1);
        let is_set = bits.map(|mask| rewriter.extract_at(mask, row));
        is_inside.into_iter().chain(is_set).reduce(|lhs, rhs| arith::binary(rewriter, &arith::AndI, lhs, rhs))
    }

    /// Builds `present` for a row that is there, and `absent` otherwise. `present` gives the successors of `state`.
    pub(super) fn if_has_row(
        &self,
        rewriter: &mut Rewriter<'_>,
        row: ValueId,
        state: &[ValueId],
        present: &dyn Fn(&mut Rewriter<'_>) -> ValueIds,
        absent: &dyn Fn(&mut Rewriter<'_>),
    ) -> ValueIds {
        let Some(condition) = self.has_row(rewriter, row) else { return present(rewriter) };
        let types: Vec<_> = state.iter().map(|&value| rewriter.type_of(value)).collect();
        let (choice, then_block, else_block) = build_if(rewriter, condition, &types, true);
        let next = rewriter.inside(Position::End(then_block), |rewriter| present(rewriter));
        build_yield(rewriter, then_block, &next);
        if let Some(else_block) = else_block {
            rewriter.inside(Position::End(else_block), |rewriter| absent(rewriter));
            build_yield(rewriter, else_block, state);
        }
        rewriter.op(choice).results().ids()
    }
}

/// What the body of a loop builds, from the counter and the values that the loop carries.
pub(super) type LoopBody<'a> = &'a dyn Fn(&mut Rewriter<'_>, ValueId, &[ValueId]) -> ValueIds;

/// Builds an `scf.for`, and gives its results.
pub(super) fn repeat(
    rewriter: &mut Rewriter<'_>,
    range: [ValueId; 3],
    state: &[ValueId],
    body: LoopBody<'_>,
) -> ValueIds {
    let (counted, block) = build_for(rewriter, range, state);
    let arguments = rewriter.block(block).arguments().ids();
    let next = rewriter.inside(Position::End(block), |rewriter| body(rewriter, arguments[0], &arguments[1..]));
    build_yield(rewriter, block, &next);
    rewriter.op(counted).results().ids()
}
