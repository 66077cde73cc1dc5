//! `fold-memref-alias-ops`: makes loads, stores and subviews use the buffer behind a view.

use passlab_dialects::indexing::{self, Reassociation, Slice, all_known_as};
use passlab_dialects::memref::{self, CollapseShape, ExpandShape, Load, Store, SubView};
use passlab_dialects::{affine, arith};
use passlab_ir::*;
use passlab_pass::{Pass, PassContext, PassResult, pass};

use crate::bodies::apply_patterns;

pass! {
    /// Makes loads and stores index the buffer behind a subview or a reshape.
    pub struct FoldMemRefAliasOpsPass: "fold-memref-alias-ops" {}
    counters: [("num-rewritten", "Number of patterns applied")],
}

impl Pass for FoldMemRefAliasOpsPass {
    fn run(&self, cx: &mut PassContext) -> PassResult {
        let outcome = apply_patterns(cx, &PATTERNS.to_vec());
        cx.count("num-rewritten", outcome.rewritten);
        Ok(())
    }
}

static PATTERNS: [Pattern; 7] = [
    Pattern::new("LoadOpOfSubViewOpFolder", access_of_subview).rooted_at(&Load),
    Pattern::new("StoreOpOfSubViewOpFolder", access_of_subview).rooted_at(&Store),
    Pattern::new("LoadOpOfExpandShapeOpFolder", access_of_expansion).rooted_at(&Load),
    Pattern::new("StoreOpOfExpandShapeOpFolder", access_of_expansion).rooted_at(&Store),
    Pattern::new("LoadOpOfCollapseShapeOpFolder", access_of_collapse).rooted_at(&Load),
    Pattern::new("StoreOpOfCollapseShapeOpFolder", access_of_collapse).rooted_at(&Store),
    Pattern::new("SubViewOfSubViewFolder", subview_of_subview).rooted_at(&SubView),
];

/// Turns indices into a view, whose op it is given, into indices into the view's source.
type Translate = fn(&mut Rewriter<'_>, view: OpId, &[ValueId]) -> Option<ValueIds>;

/// Replaces a load or a store of a view of this kind by one of the view's source.
fn bypass(rewriter: &mut Rewriter<'_>, id: OpId, kind: &OpDef, translate: Translate) -> Option<()> {
    let op = rewriter.op(id);
    let view = op.values_named("memref")?.only()?.defining_op().filter(|view| view.is(kind))?;
    let (def, nontemporal, stored) =
        (op.def(), op.attr("nontemporal"), op.values_named("value").map(|value| value.ids()));
    let (source, indices, view) = (view.operand(0).id(), op.values_named("indices")?.ids(), view.id());
    let indices = translate(rewriter, view, &indices)?;
    let builder = rewriter.build(def).operands(&stored.unwrap_or_default()).operand(source).operands(&indices);
    builder.attr("nontemporal", nontemporal).replace(id);
    Some(())
}

fn access_of_subview(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    bypass(rewriter, op, &SubView, |rewriter, view, indices| {
        into_source(rewriter, view, &indices.iter().map(|&index| index.into()).collect::<Vec<_>>())
    })
}

/// `offset + index * stride` in each dimension of a subview's source. A dropped dimension has the index 0.
fn into_source(rewriter: &mut Rewriter<'_>, subview: OpId, indices: &[FoldResult]) -> Option<ValueIds> {
    let (slice, dropped) = (Slice::of(rewriter.op(subview)), rewriter.view::<SubView>(subview).dropped()?);
    let [offset, index, stride] = [0, 1, 2].map(AffineExpr::symbol);
    let (map, mut indices) = (AffineMap::new(0, 3, vec![offset + index * stride]), indices.iter().copied());
    let translated = dropped.into_iter().enumerate().map(|(dimension, is_dropped)| {
        let index = if is_dropped { Attr::index(0).into() } else { indices.next()? };
        let position =
            affine::composed_apply(rewriter, &map, &[slice.offsets[dimension], index, slice.strides[dimension]]);
        Some(arith::value_of(rewriter, position, Type::INDEX))
    });
    translated.collect()
}

fn digit_sizes(sizes: &[FoldResult]) -> Vec<Option<FoldResult>> {
    sizes.iter().copied().map(Some).collect()
}

/// The indices of a group are the digits of one index. Nothing can be accessed in a shape with an empty dimension.
fn access_of_expansion(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    bypass(rewriter, op, &ExpandShape, |rewriter, view, indices| {
        let (groups, sizes) = (Reassociation::of(rewriter.op(view)).groups, indexing::output_shape(rewriter.op(view)));
        if indexing::statics_of(&sizes).contains(&0) {
            return None;
        }
        let join = |group: std::ops::Range<usize>| match &indices[group.clone()] {
            &[only] => only,
            digits => affine::linearize(rewriter, digits, &digit_sizes(&sizes[group]), true),
        };
        Some(groups.into_iter().map(join).collect())
    })
}

/// Each index splits into the digits of its group.
fn access_of_collapse(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    bypass(rewriter, op, &CollapseShape, |rewriter, view, indices| {
        let (groups, source) = (Reassociation::of(rewriter.op(view)).groups, rewriter.op(view).operand(0));
        let source = (!source.ty().shape()?.contains(&0)).then(|| source.id())?;
        let sizes = memref::take_apart(rewriter, source).1.sizes;
        if groups.is_empty() {
            return Some(sizes.iter().map(|_| arith::index_constant(rewriter, 0)).collect());
        }
        let split = |(group, &index): (std::ops::Range<usize>, &ValueId)| match group.len() {
            1 => ValueIds::from_elem(index, 1),
            _ => affine::delinearize(rewriter, index, &digit_sizes(&sizes[group])),
        };
        Some(groups.into_iter().zip(indices).flat_map(split).collect())
    })
}

/// Two subviews with unit strides are one.
fn subview_of_subview(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.view::<SubView>(id);
    let inner = op.source().defined_by::<SubView>().filter(|inner| inner.op != op.op)?;
    let (outer, mut slice) = (Slice::of(op.op), Slice::of(inner.op));
    if !all_known_as(rewriter, &outer.strides, 1) || !all_known_as(rewriter, &slice.strides, 1) {
        return None;
    }
    let kept = memref::without_dropped(&mut slice.sizes, &inner.dropped()?);
    kept.into_iter().zip(outer.sizes).for_each(|(size, narrower)| *size = narrower);
    let (source, ty, inner) = (inner.source().id(), op.result().ty(), inner.id());
    slice.offsets = into_source(rewriter, inner, &outer.offsets)?.into_iter().map(FoldResult::from).collect();
    indexing::make_constants_static(rewriter, &mut slice.offsets, |offset| offset >= 0);
    memref::build_subview(rewriter, source, &slice, ty).replace(id);
    Some(())
}
