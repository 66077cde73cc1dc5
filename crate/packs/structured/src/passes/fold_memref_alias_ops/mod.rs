//! `fold-memref-alias-ops`: makes loads, stores and subviews use the buffer behind a view.

pub mod affine_accesses;
mod vectors;

use crate::vector;
use passlab_core::arith;
use passlab_core::indexing::{self, Reassociation, Slice, all_known_as};
use passlab_core::memref::{self, CollapseShape, ExpandShape, Layout, Load, Store, SubView};
use passlab_ir::{
    AffineExpr, AffineMap, Attr, Departure, FoldResult, Op, OpDef, OpId, Pattern, Position, Rewriter, Type, ValueId,
    ValueIds,
};
use passlab_loops::affine;
use passlab_pass::{Pass, PassContext, PassResult, pass};

use passlab_core::bodies::apply_patterns;

static INDICES_IN_MASK: Departure = Departure {
    name: "indices-in-mask",
    reference: "mlir-opt computes the new indices inside the `vector.mask`, which is invalid",
};

static MERGED_SUBVIEW_TYPE: Departure = Departure {
    name: "merged-subview-type",
    reference: "mlir-opt keeps the type of the outer subview although the merged one has another layout, which is \
                invalid",
};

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

/// One pattern of this name for each of these kinds of op.
macro_rules! patterns {
    ($($name:literal $apply:ident: $($root:path),+;)*) => {
        &[$($(Pattern::new($name, $apply).rooted_at(&$root)),+),*]
    };
}

pub static PATTERNS: &[Pattern] = patterns! {
    "LoadOpOfSubViewOpFolder" access_of_subview: Load, vector::Load, vector::MaskedLoad, vector::TransferRead;
    "StoreOpOfSubViewOpFolder" access_of_subview: Store, vector::Store, vector::MaskedStore, vector::TransferWrite;
    "LoadOpOfExpandShapeOpFolder" access_of_expansion: Load, vector::Load, vector::MaskedLoad, vector::TransferRead;
    "StoreOpOfExpandShapeOpFolder" access_of_expansion: Store, vector::Store, vector::MaskedStore;
    "LoadOpOfCollapseShapeOpFolder" access_of_collapse: Load, vector::Load, vector::MaskedLoad;
    "StoreOpOfCollapseShapeOpFolder" access_of_collapse: Store, vector::Store, vector::MaskedStore;
    "SubViewOfSubViewFolder" subview_of_subview: SubView;
};

/// Turns indices into a view, whose op it is given, into indices into the view's source.
type Translate = fn(&mut Rewriter<'_>, access: OpId, view: OpId, &[ValueId]) -> Option<ValueIds>;

fn is_scalar_access(op: Op<'_>) -> bool {
    op.is(&Load) || op.is(&Store)
}

/// Replaces an access to a view of this kind by one to the view's source.
fn bypass(rewriter: &mut Rewriter<'_>, id: OpId, kind: &OpDef, translate: Translate) -> Option<()> {
    let op = rewriter.op(id);
    // The memref stands just before the indices.
    let at = op.def().operand_index("indices")? - 1;
    let view = op.operand(at).defining_op().filter(|view| view.is(kind) && view.operand(0) != view.result(0))?;
    let map = match op.attr("permutation_map") {
        Some(_) => Some(Attr::affine_map(&vectors::map_into_source(op, view)?)),
        None if is_scalar_access(op) => None,
        None => vectors::keeps_trailing_steps(op, view).map(|()| None)?,
    };
    let nontemporal = op.attr("nontemporal").filter(|_| is_scalar_access(op) || !view.is(&SubView));
    let def = op.def();
    let in_bounds = op.attr("in_bounds");
    let results = op.results().types();
    let mut groups: Vec<_> = (0..def.operands.len()).map(|group| op.operand_group(group).ids()).collect();
    groups[at][0] = view.operand(0).id();
    // A `vector.mask` has room for its one op only.
    let view = view.id();
    let outermost = op.parent_op().filter(|parent| parent.is(&vector::Mask)).unwrap_or(op).id();
    let known_ops = rewriter.op_capacity();
    groups[at + 1] =
        rewriter.inside(Position::Before(outermost), |rewriter| translate(rewriter, id, view, &groups[at + 1]))?;
    if outermost != id && rewriter.op_capacity() > known_ops {
        rewriter.op(id).depart(&INDICES_IN_MASK);
    }
    let builder = groups.iter().fold(rewriter.build(def), |builder, group| builder.operands(group));
    let builder = builder.attr("nontemporal", nontemporal).attr("permutation_map", map).attr("in_bounds", in_bounds);
    builder.results(&results).replace(id);
    Some(())
}

fn access_of_subview(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    bypass(rewriter, op, &SubView, through_subview)
}

fn through_subview(rewriter: &mut Rewriter<'_>, _: OpId, view: OpId, indices: &[ValueId]) -> Option<ValueIds> {
    into_source(rewriter, view, &indices.iter().map(|&index| index.into()).collect::<Vec<_>>())
}

/// `offset + index * stride` in each dimension of a subview's source. A dropped dimension has the index 0.
fn into_source(rewriter: &mut Rewriter<'_>, subview: OpId, indices: &[FoldResult]) -> Option<ValueIds> {
    let slice = Slice::of(rewriter.op(subview));
    let dropped = rewriter.view::<SubView>(subview).dropped()?;
    let [offset, index, stride] = [0, 1, 2].map(AffineExpr::symbol);
    let map = AffineMap::new(0, 3, vec![offset + index * stride]);
    let mut indices = indices.iter().copied();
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

fn access_of_expansion(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    bypass(rewriter, op, &ExpandShape, through_expansion)
}

/// The indices of a group are the digits of one index. Nothing can be accessed in a shape with an empty dimension.
fn through_expansion(rewriter: &mut Rewriter<'_>, access: OpId, view: OpId, indices: &[ValueId]) -> Option<ValueIds> {
    let groups = Reassociation::of(rewriter.op(view)).groups;
    let sizes = indexing::output_shape(rewriter.op(view));
    if indexing::statics_of(&sizes).contains(&0) {
        return None;
    }
    let is_in_bounds = is_scalar_access(rewriter.op(access)) || affine::Access::of(rewriter.op(access)).is_some();
    let join = |group: std::ops::Range<usize>| match &indices[group.clone()] {
        &[only] => only,
        digits => affine::linearize(rewriter, digits, &digit_sizes(&sizes[group]), is_in_bounds),
    };
    Some(groups.into_iter().map(join).collect())
}

fn access_of_collapse(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    bypass(rewriter, op, &CollapseShape, through_collapse)
}

/// Each index splits into the digits of its group.
fn through_collapse(rewriter: &mut Rewriter<'_>, _: OpId, view: OpId, indices: &[ValueId]) -> Option<ValueIds> {
    let groups = Reassociation::of(rewriter.op(view)).groups;
    let source = rewriter.op(view).operand(0);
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
}

/// Two subviews with unit strides are one.
fn subview_of_subview(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.view::<SubView>(id);
    let inner = op.source().defined_by::<SubView>().filter(|inner| inner.op != op.op)?;
    let outer = Slice::of(op.op);
    let mut slice = Slice::of(inner.op);
    if !all_known_as(rewriter, &outer.strides, 1) || !all_known_as(rewriter, &slice.strides, 1) {
        return None;
    }
    let mut dropped = inner.dropped()?;
    let kept = memref::without_dropped(&mut slice.sizes, &dropped);
    kept.into_iter().zip(outer.sizes).for_each(|(size, narrower)| *size = narrower);
    dropped.iter_mut().filter(|is_dropped| !**is_dropped).zip(op.dropped()?).for_each(|(flag, outer)| *flag = outer);
    let source = inner.source().id();
    let ty = op.result().ty();
    let inner = inner.id();
    slice.offsets = into_source(rewriter, inner, &outer.offsets)?.into_iter().map(FoldResult::from).collect();
    indexing::make_constants_static(rewriter, &mut slice.offsets, |offset| offset >= 0);
    let exact = memref::subview_type(rewriter.value(source).ty(), &slice, &dropped);
    let exact = exact.filter(|&exact| Layout::of(exact) != Layout::of(ty) && memref::are_cast_compatible(exact, ty));
    if exact.is_some() {
        rewriter.op(id).depart(&MERGED_SUBVIEW_TYPE);
    }
    let merged = memref::build_subview(rewriter, source, &slice, exact.unwrap_or(ty)).value();
    memref::replace_or_cast(rewriter, id, merged);
    Some(())
}
