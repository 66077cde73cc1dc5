//! Short ways to create `vector` ops, and the shapes that lowerings step through.

use passlab_core::elementwise::zero_of;
use passlab_core::{arith, memref, ub};
use passlab_ir::{
    Attr, DYNAMIC, Departure, FoldResult, OpId, OpState, OrDecline, Position, Rewriter, Type, ValueId, require,
};
use passlab_structured::tensor;
use passlab_structured::vector::shape::{Dim, delinearize, dims, product, vector_of, vector_or_scalar};
use passlab_structured::vector::{
    Broadcast, CombiningKind, Extract, ExtractStridedSlice, Insert, InsertStridedSlice, Mask, Reduction, ShapeCast,
    Shuffle, Transpose, VScale, Yield,
};

/// The most parts that a lowering takes a vector into.
const MOST_PARTS: i64 = 1 << 20;

/// Every position in a shape, in row-major order.
pub fn positions(sizes: &[i64]) -> Option<impl Iterator<Item = Vec<i64>> + use<>> {
    let count = product(sizes);
    require!(count <= MOST_PARTS, "the vector has too many parts to list");
    let sizes = sizes.to_vec();
    Some((0..count).map(move |index| delinearize(index, &sizes)))
}

pub(crate) static SCALABLE_ROWS: Departure = Departure {
    name: "scalable-rows",
    reference: "mlir-opt lists the rows of a scalable dimension as if it had its least size, and leaves the others out",
};

/// The indices along one dimension, if they can be listed.
pub fn indices_along(dim: Dim) -> Option<std::ops::Range<i64>> {
    require!(!dim.is_scalable, "the dimension is scalable");
    require!(dim.size <= MOST_PARTS, "the vector has too many parts to list");
    Some(0..dim.size)
}

/// The indices along a vector's first dimension.
pub fn rows(vector: Type) -> Option<std::ops::Range<i64>> {
    indices_along(*dims(vector).first().or_decline("the vector has no dimensions")?)
}

/// A vector without its first `count` dimensions. It stays a vector, even with none left.
pub fn without_leading(vector: Type, count: usize) -> Type {
    vector_of(&dims(vector)[count..], vector.element_or_self())
}

/// Each of these creates one op at the rewriter's position, and gives its result.
pub trait VectorBuilder {
    fn type_of(&self, value: ValueId) -> Type;
    fn poison(&mut self, ty: Type) -> ValueId;
    /// Poison, for an element type that has no zero.
    fn zero(&mut self, ty: Type) -> ValueId;
    fn extract(&mut self, source: ValueId, position: &[i64]) -> ValueId;
    fn extract_at(&mut self, source: ValueId, index: ValueId) -> ValueId;
    fn insert(&mut self, part: ValueId, dest: ValueId, position: &[i64]) -> ValueId;
    fn insert_at(&mut self, part: ValueId, dest: ValueId, index: ValueId) -> ValueId;
    /// The last dimensions that `sizes` leaves out are taken whole.
    fn extract_slice(&mut self, source: ValueId, offsets: &[i64], sizes: &[i64]) -> ValueId;
    fn insert_slice(&mut self, part: ValueId, dest: ValueId, offsets: &[i64]) -> ValueId;
    fn broadcast(&mut self, source: ValueId, ty: Type) -> ValueId;
    fn shape_cast(&mut self, source: ValueId, shape: &[Dim]) -> ValueId;
    fn transpose(&mut self, source: ValueId, permutation: &[i64]) -> ValueId;
    fn shuffle(&mut self, first: ValueId, second: ValueId, lanes: &[i64]) -> ValueId;
    fn reduce(&mut self, kind: CombiningKind, source: ValueId, accumulator: Option<ValueId>) -> ValueId;
}

impl VectorBuilder for Rewriter<'_> {
    fn type_of(&self, value: ValueId) -> Type {
        self.value(value).ty()
    }

    fn poison(&mut self, ty: Type) -> ValueId {
        ub::Poison::builder(self).result(ty).create_value()
    }

    fn zero(&mut self, ty: Type) -> ValueId {
        match zero_of(ty) {
            Some(zero) => arith::constant(self, zero),
            None => self.poison(ty),
        }
    }

    fn extract(&mut self, source: ValueId, position: &[i64]) -> ValueId {
        let ty = part_type(self.type_of(source), position.len());
        Extract::builder(self).source(source).position(position).result(ty).create_value()
    }

    fn extract_at(&mut self, source: ValueId, index: ValueId) -> ValueId {
        let ty = part_type(self.type_of(source), 1);
        Extract::builder(self).source(source).dynamic_position(&[index]).position(&[DYNAMIC]).result(ty).create_value()
    }

    fn insert(&mut self, part: ValueId, dest: ValueId, position: &[i64]) -> ValueId {
        Insert::builder(self).value(part).dest(dest).position(position).create_value()
    }

    fn insert_at(&mut self, part: ValueId, dest: ValueId, index: ValueId) -> ValueId {
        Insert::builder(self).value(part).dest(dest).dynamic_position(&[index]).position(&[DYNAMIC]).create_value()
    }

    fn extract_slice(&mut self, source: ValueId, offsets: &[i64], sizes: &[i64]) -> ValueId {
        let mut shape = dims(self.type_of(source));
        shape.iter_mut().zip(sizes).for_each(|(dim, &size)| dim.size = size);
        let ty = vector_of(&shape, self.type_of(source).element_or_self());
        let slice = ExtractStridedSlice::builder(self).source(source).offsets(offsets.to_vec()).sizes(sizes.to_vec());
        slice.strides(vec![1; sizes.len()]).result(ty).create_value()
    }

    fn insert_slice(&mut self, part: ValueId, dest: ValueId, offsets: &[i64]) -> ValueId {
        let strides = vec![1; dims(self.type_of(part)).len()];
        InsertStridedSlice::builder(self)
            .value(part)
            .dest(dest)
            .offsets(offsets.to_vec())
            .strides(strides)
            .create_value()
    }

    fn broadcast(&mut self, source: ValueId, ty: Type) -> ValueId {
        Broadcast::builder(self).source(source).result(ty).create_value()
    }

    fn shape_cast(&mut self, source: ValueId, shape: &[Dim]) -> ValueId {
        let ty = vector_of(shape, self.type_of(source).element_or_self());
        ShapeCast::builder(self).source(source).result(ty).create_value()
    }

    fn transpose(&mut self, source: ValueId, permutation: &[i64]) -> ValueId {
        let from = self.type_of(source);
        let ty = vector_of(&permuted(&dims(from), permutation), from.element_or_self());
        Transpose::builder(self).vector(source).permutation(permutation).result(ty).create_value()
    }

    fn shuffle(&mut self, first: ValueId, second: ValueId, lanes: &[i64]) -> ValueId {
        Shuffle::builder(self).v1(first).v2(second).mask(lanes).create_value()
    }

    fn reduce(&mut self, kind: CombiningKind, source: ValueId, accumulator: Option<ValueId>) -> ValueId {
        let element = self.type_of(source).element_or_self();
        Reduction::builder(self).kind(kind).vector(source).acc(accumulator).dest(element).create_value()
    }
}

/// What is at a position of this length in a vector.
pub fn part_type(vector: Type, depth: usize) -> Type {
    vector_or_scalar(&dims(vector)[depth..], vector.element_or_self())
}

/// The items that `permutation` names, in its order.
pub fn permuted<T: Copy>(items: &[T], permutation: &[i64]) -> Vec<T> {
    permutation.iter().map(|&from| items[from as usize]).collect()
}

/// Replaces an op that has one result.
pub fn replace(rewriter: &mut Rewriter<'_>, op: OpId, value: ValueId) -> Option<()> {
    rewriter.replace_op(op, &[value]);
    Some(())
}

/// Puts the op that was just made inside a `vector.mask`, if there is a mask. Gives the op that has the results now.
pub fn wrap_in_mask(rewriter: &mut Rewriter<'_>, op: OpId, mask: Option<ValueId>) -> OpId {
    let Some(mask) = mask else { return op };
    let types = rewriter.op(op).results().types();
    let results = rewriter.op(op).results().ids();
    let masking = Mask::builder(rewriter).mask(mask).values(&types).create();
    let region = rewriter.op(masking).region(0).id();
    let block = rewriter.create_block(region, None, &[]);
    rewriter.move_op(op, Position::End(block));
    rewriter.inside(Position::End(block), |rewriter| Yield::builder(rewriter).values(&results).create());
    masking
}

/// Like [`wrap_in_mask`], for the op that was just made for `value`.
pub fn under_mask(rewriter: &mut Rewriter<'_>, value: ValueId, mask: Option<ValueId>) -> ValueId {
    let (Some(_), Some(op)) = (mask, rewriter.value(value).defining_op().map(|op| op.id())) else { return value };
    let masking = wrap_in_mask(rewriter, op, mask);
    rewriter.op(masking).result(0).id()
}

/// An op like `op`, which has one result, on other operands.
pub fn like(rewriter: &mut Rewriter<'_>, op: OpId, operands: &[ValueId], ty: Type) -> ValueId {
    let mut state = OpState::like(rewriter.op(op));
    state.operands = operands.into();
    state.result_types[0] = ty;
    let new = rewriter.create(state);
    rewriter.op(new).result(0).id()
}

/// The op that a lowering replaces, which is the `vector.mask` around `op` if there is one, and that mask. The
/// rewriter goes ahead of it.
pub fn outside_mask(rewriter: &mut Rewriter<'_>, op: OpId) -> (OpId, Option<ValueId>) {
    let masking = rewriter.op(op).parent_op().and_then(|parent| parent.cast::<Mask>());
    let Some((root, mask)) = masking.map(|masking| (masking.id(), masking.mask().id())) else { return (op, None) };
    rewriter.go_to(Position::Before(root));
    (root, Some(mask))
}

/// Combines a value with an accumulator. The lanes that a mask leaves off keep the accumulator.
pub fn accumulate(
    rewriter: &mut Rewriter<'_>,
    kind: CombiningKind,
    value: ValueId,
    accumulator: ValueId,
    mask: Option<ValueId>,
) -> ValueId {
    let def = kind.arith_op(rewriter.type_of(value).element_or_self()).expect("the caller has checked the kind");
    let combined = rewriter.build(def).operands(&[value, accumulator]).folded();
    mask.map_or(combined, |mask| arith::select(rewriter, mask, combined, accumulator))
}

/// The size of one dimension of a memref or a tensor.
pub fn size_of(rewriter: &mut Rewriter<'_>, shaped: ValueId, dimension: usize) -> ValueId {
    let index = arith::index_constant(rewriter, dimension as i64);
    match rewriter.type_of(shaped).is_memref() {
        true => memref::Dim::builder(rewriter).source(shaped).index(index).create_folded(),
        false => tensor::Dim::builder(rewriter).source(shaped).index(index).create_folded(),
    }
}

/// `count` times `vscale`.
pub fn scaled(rewriter: &mut Rewriter<'_>, count: ValueId) -> ValueId {
    let scale = VScale::builder(rewriter).create_value();
    arith::binary(rewriter, &arith::MulI, count, scale)
}

/// Each size of a memref or a tensor, as a number where it is static.
pub fn sizes_of(rewriter: &mut Rewriter<'_>, shaped: ValueId) -> Vec<FoldResult> {
    let shape = rewriter.type_of(shaped).shape().unwrap_or_default();
    let size = |(dimension, &size): (usize, &i64)| match size {
        DYNAMIC => size_of(rewriter, shaped, dimension).into(),
        _ => Attr::index(size).into(),
    };
    shape.iter().enumerate().map(size).collect()
}
