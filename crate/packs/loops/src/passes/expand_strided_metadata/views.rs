//! The offset, sizes and strides of a view, from those of its source.

use crate::affine;
use passlab_core::indexing::{self, Reassociation, Slice, statics_of};
use passlab_core::memref::{Layout, SubView, take_apart, without_dropped};
use passlab_ir::{AffineExpr, AffineMap, Attr, DYNAMIC, FoldResult, OpId, Rewriter, ValueId};

/// A base, and its one offset with the sizes and strides.
pub type Parts = (ValueId, Slice);

/// The parts of an op's first operand, if that has strides.
pub fn source_parts(rewriter: &mut Rewriter<'_>, view: OpId) -> Option<Parts> {
    let source = rewriter.op(view).operand(0);
    let source = Layout::of(source.ty()).map(|_| source.id())?;
    Some(take_apart(rewriter, source))
}

/// An expression whose symbols are the operands.
fn evaluate(rewriter: &mut Rewriter<'_>, expr: AffineExpr, operands: &[FoldResult]) -> FoldResult {
    affine::composed_apply(rewriter, &AffineMap::new(0, operands.len() as u32, vec![expr]), operands)
}

pub fn product(rewriter: &mut Rewriter<'_>, factors: &[FoldResult]) -> FoldResult {
    let symbols = (0..factors.len() as u32).map(AffineExpr::symbol);
    evaluate(rewriter, symbols.fold(AffineExpr::constant(1), |product, factor| product * factor), factors)
}

pub fn subview(rewriter: &mut Rewriter<'_>, view: OpId) -> Option<Parts> {
    let slice = Slice::of(rewriter.op(view));
    let dropped = rewriter.view::<SubView>(view).dropped()?;
    let (base, source) = source_parts(rewriter, view)?;
    let mut offset = AffineExpr::symbol(0);
    let mut operands = source.offsets;
    let mut strides = Vec::new();
    for ((&start, &step), &stride) in slice.offsets.iter().zip(&slice.strides).zip(&source.strides) {
        strides.push(product(rewriter, &[step, stride]));
        let next = operands.len() as u32;
        offset = offset + AffineExpr::symbol(next) * AffineExpr::symbol(next + 1);
        operands.extend([start, stride]);
    }
    let offsets = vec![evaluate(rewriter, offset, &operands)];
    let sizes = without_dropped(slice.sizes, &dropped);
    let strides = without_dropped(strides, &dropped);
    Some((base, Slice { offsets, sizes, strides }))
}

/// Within a group, each stride is the source's times the sizes after it.
pub fn expansion(rewriter: &mut Rewriter<'_>, view: OpId) -> Option<Parts> {
    let op = rewriter.op(view);
    let groups = Reassociation::of(op).groups;
    let shape = op.result(0).ty().shape()?;
    let given = indexing::output_shape(op);
    let (base, source) = source_parts(rewriter, view)?;
    let mut sizes = given.clone();
    let mut strides = vec![Attr::index(1).into(); shape.len()];
    for ((group, &total), &stride) in groups.into_iter().zip(&source.sizes).zip(&source.strides) {
        let static_product = |from: usize| {
            shape[from..group.end]
                .iter()
                .filter(|&&size| size != DYNAMIC)
                .fold(1, |all: i64, &size| all.wrapping_mul(size))
        };
        let divisor = static_product(group.start);
        // One dynamic size is the source's size divided by the others. Several only the op's operands can tell.
        if indexing::count_dynamic(&shape[group.clone()]) > 1 || divisor <= 0 {
            for index in group.clone() {
                strides[index] = product(rewriter, &[&given[index + 1..group.end], &[stride]].concat());
            }
            continue;
        }
        let [first, second] = [0, 1].map(AffineExpr::symbol);
        for index in group.clone() {
            sizes[index] = match shape[index] {
                DYNAMIC => evaluate(rewriter, first.clone().floor_div(divisor), &[total]),
                size => Attr::index(size).into(),
            };
        }
        for index in group.clone() {
            let scaled = first.clone() * static_product(index + 1);
            strides[index] = match shape[index + 1..group.end].contains(&DYNAMIC) {
                true => evaluate(rewriter, scaled.floor_div(divisor) * second.clone(), &[total, stride]),
                false => evaluate(rewriter, scaled, &[stride]),
            };
        }
    }
    Some((base, Slice { offsets: source.offsets, sizes, strides }))
}

/// A group has the stride of its last dimension whose size is not 1.
pub fn collapse(rewriter: &mut Rewriter<'_>, view: OpId) -> Option<Parts> {
    let groups = Reassociation::of(rewriter.op(view)).groups;
    let (base, source) = source_parts(rewriter, view)?;
    let declared = Layout::of(rewriter.op(view).result(0).ty())?.strides;
    let shape = statics_of(&source.sizes);
    let mut sizes = Vec::new();
    let mut strides = Vec::new();
    for (group, declared) in groups.into_iter().zip(declared) {
        sizes.push(product(rewriter, &source.sizes[group.clone()]));
        strides.push(match group.clone().rev().find(|&index| shape[index] != 1) {
            Some(last) => source.strides[last],
            None if declared == DYNAMIC => source.strides[group.start],
            None => Attr::index(declared).into(),
        });
    }
    Some((base, Slice { offsets: source.offsets, sizes, strides }))
}
