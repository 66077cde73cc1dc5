//! Creating tensor ops from lists of sizes.

use passlab_core::arith;
use passlab_core::indexing::{Reassociation, Slice, mixed, statics_of, values_of, with_list};
use passlab_ir::{Attr, DYNAMIC, FoldResult, OpBuilder, Position, Rewriter, Type, Value, ValueId};

use super::reshape::RESHAPES;
use super::{Empty, ExtractSlice, InsertSlice, Pad, Yield, shape, size_of};

/// The place just after a value's definition.
pub fn after_definition(value: Value<'_>) -> Option<Position> {
    let next = value.defining_op().map_or_else(|| value.argument_of()?.first_op(), |maker| maker.next());
    Some(Position::Before(next?.id()))
}

/// Each size of a ranked tensor, as [`size_of`] gives it.
pub fn sizes_of(rewriter: &mut Rewriter<'_>, tensor: ValueId) -> Vec<FoldResult> {
    (0..shape(rewriter.value(tensor)).len()).map(|dimension| size_of(rewriter, tensor, dimension)).collect()
}

/// A `tensor.empty` of these sizes, with the elements and the encoding of `ty`.
pub fn empty_as(rewriter: &mut Rewriter<'_>, sizes: &[FoldResult], ty: Type) -> ValueId {
    Empty::builder(rewriter).dynamic_sizes(&values_of(sizes)).result(ty.with_shape(&statics_of(sizes))).create_value()
}

/// A `tensor.empty` of the same type and sizes.
pub fn empty_like(rewriter: &mut Rewriter<'_>, tensor: ValueId) -> ValueId {
    let sizes = sizes_of(rewriter, tensor);
    empty_as(rewriter, &sizes, rewriter.value(tensor).ty())
}

pub fn collapse(rewriter: &mut Rewriter<'_>, source: ValueId, groups: &Reassociation) -> ValueId {
    let ty = rewriter.value(source).ty().with_shape(&groups.collapse(shape(rewriter.value(source))));
    RESHAPES.build_collapse(rewriter, source, groups).result(ty).value()
}

pub fn expand(rewriter: &mut Rewriter<'_>, source: ValueId, groups: &Reassociation, sizes: &[FoldResult]) -> ValueId {
    let ty = rewriter.value(source).ty().with_shape(&statics_of(sizes));
    RESHAPES.build_expand(rewriter, source, groups, sizes).result(ty).value()
}

/// An expansion to a shape that has at most one dynamic size in each group.
pub fn expand_to(rewriter: &mut Rewriter<'_>, source: ValueId, groups: &Reassociation, target: &[i64]) -> ValueId {
    let totals = sizes_of(rewriter, source);
    let mut sizes: Vec<FoldResult> = target.iter().map(|&size| Attr::index(size).into()).collect();
    for (group, total) in groups.groups.iter().zip(totals) {
        if let Some(dynamic) = group.clone().find(|&dimension| target[dimension] == DYNAMIC) {
            let others = target[group.clone()].iter().filter(|&&size| size != DYNAMIC);
            let others = arith::index_constant(rewriter, others.fold(1, |product, &size| size.wrapping_mul(product)));
            let total = arith::value_of(rewriter, total, Type::INDEX);
            sizes[dynamic] = arith::DivSI::builder(rewriter).lhs(total).rhs(others).create_folded().into();
        }
    }
    expand(rewriter, source, groups, &sizes)
}

/// The slice of these sizes that starts at the origin and skips nothing.
pub fn leading_slice(sizes: Vec<FoldResult>) -> Slice {
    let [offsets, strides] = [0, 1].map(|number| vec![Attr::index(number).into(); sizes.len()]);
    Slice { offsets, sizes, strides }
}

pub fn build_extract_slice<'r, 'a>(
    rewriter: &'r mut Rewriter<'a>,
    source: ValueId,
    slice: &Slice,
    shape: &[i64],
) -> OpBuilder<'r, 'a> {
    let ty = rewriter.value(source).ty().with_shape(shape);
    slice.add_to(rewriter.build(&ExtractSlice).operand(source)).result(ty)
}

pub fn build_insert_slice<'r, 'a>(
    rewriter: &'r mut Rewriter<'a>,
    source: ValueId,
    dest: ValueId,
    slice: &Slice,
) -> OpBuilder<'r, 'a> {
    let ty = rewriter.value(dest).ty();
    slice.add_to(rewriter.build(&InsertSlice).operand(source).operand(dest)).result(ty)
}

/// A `tensor.pad` with one value, but for its source.
pub struct UniformPad {
    pub low: Vec<FoldResult>,
    pub high: Vec<FoldResult>,
    /// That of the result.
    pub shape: Vec<i64>,
    value: ValueId,
    nofold: Option<Attr>,
}

impl UniformPad {
    /// Padding at the end of each dimension only.
    pub fn after(high: Vec<FoldResult>, shape: Vec<i64>, value: ValueId, is_kept: bool) -> Self {
        let low = vec![Attr::index(0).into(); high.len()];
        Self { low, high, shape, value, nofold: is_kept.then_some(Attr::UNIT) }
    }

    pub fn of(pad: Pad<'_>) -> Option<Self> {
        Some(Self {
            low: mixed(pad.static_low(), pad.low()),
            high: mixed(pad.static_high(), pad.high()),
            shape: shape(pad.result()).to_vec(),
            value: super::uniform_padding(pad)?.id(),
            nofold: pad.attr(&Pad::key().nofold()),
        })
    }

    /// The value, or a copy of it if it is a constant inside the pad.
    pub fn value(&self, rewriter: &mut Rewriter<'_>) -> ValueId {
        let maker = rewriter.value(self.value).defining_op();
        match maker
            .filter(|maker| maker.parent_op().is_some_and(|parent| parent.is(&Pad)) && maker.constant().is_some())
        {
            Some(constant) => {
                let copy = rewriter.clone_op(constant.id(), &mut Default::default());
                rewriter.op(copy).result(0).id()
            }
            None => self.value,
        }
    }

    pub fn create(&self, rewriter: &mut Rewriter<'_>, source: ValueId) -> ValueId {
        let value = self.value(rewriter);
        let ty = rewriter.value(source).ty().with_shape(&self.shape);
        let builder = with_list(rewriter.build(&Pad).operand(source), &Pad::key().static_low(), &self.low);
        let builder = with_list(builder, &Pad::key().static_high(), &self.high);
        let pad = builder.attr(&Pad::key().nofold(), self.nofold).result(ty).finish();
        let block = rewriter.create_block(rewriter.op(pad).region(0).id(), None, &vec![Type::INDEX; self.shape.len()]);
        rewriter.inside(Position::End(block), |rewriter| Yield::builder(rewriter).value(value).create());
        rewriter.op(pad).result(0).id()
    }
}
