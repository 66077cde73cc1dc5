//! `fold-tensor-subset-ops`.

use passlab_core::arith;
use passlab_core::indexing::{Slice, all_known_as, dropped_dimensions, make_constants_static, statics_of};
use passlab_core::memref::without_dropped;
use passlab_ir::{
    AffineExpr, AffineMap, Attr, FoldResult, Op, OpId, Pattern, Position, Rewriter, Type, Value, ValueId, ValueIds,
    require,
};
use passlab_loops::affine::composed_apply;
use passlab_pass::{Pass, PassContext, PassResult, pass};
use passlab_rewrite::GreedyOptions;

use crate::passes::drivers::{COUNTERS, greedily};
use crate::tensor::{ExtractSlice, InsertSlice, ParallelInsertSlice};
use crate::vector::{Mask, TransferRead, TransferWrite};

pass! {
    /// Lets vector transfers and insertions use the tensor around a slice.
    pub struct FoldTensorSubsetOpsPass: "fold-tensor-subset-ops" {}
    counters: COUNTERS,
}

impl Pass for FoldTensorSubsetOpsPass {
    fn run(&self, cx: &mut PassContext) -> PassResult {
        greedily(cx, &[FOLD_SUBSETS_INTO_TRANSFERS, FOLD_NESTED_INSERTIONS].concat(), &GreedyOptions::default());
        Ok(())
    }
}

pub static FOLD_SUBSETS_INTO_TRANSFERS: &[Pattern] = &[
    Pattern::new("TransferReadOfExtractSliceOpFolder", read_of_slice).rooted_at(&TransferRead),
    Pattern::new("InsertSliceOfTransferWriteOpFolder", insertion_of_write).rooted_at(&InsertSlice),
];

pub static FOLD_NESTED_INSERTIONS: &[Pattern] = &[
    Pattern::new("InsertSliceOfInsertSliceFolder", insertion_of_insertion).rooted_at(&InsertSlice),
    Pattern::new("InsertSliceOfInsertSliceFolder", insertion_of_insertion).rooted_at(&ParallelInsertSlice),
];

/// A slice that skips no element, and the dimensions that its own tensor lacks.
struct Window {
    slice: Slice,
    dropped: Vec<bool>,
}

impl Window {
    fn of(op: Op<'_>, part: Value<'_>) -> Option<Self> {
        let slice = Slice::of(op);
        require!(all_known_as(op.body(), &slice.strides, 1), "a stride is not 1");
        // Where there is a choice, the first dimensions of size 1 are the dropped ones.
        let reversed = |sizes: &[i64]| sizes.iter().rev().copied().collect::<Vec<_>>();
        let mut dropped = dropped_dimensions(&reversed(&statics_of(&slice.sizes)), &reversed(part.ty().shape()?))?;
        dropped.reverse();
        Some(Self { slice, dropped })
    }

    /// The place in the whole tensor of a place in the slice.
    fn translate(&self, rewriter: &mut Rewriter<'_>, indices: &[FoldResult]) -> ValueIds {
        let [offset, index, stride] = [0, 1, 2].map(AffineExpr::symbol);
        let map = AffineMap::new(0, 3, vec![offset + index * stride]);
        let mut indices = indices.iter().copied();
        let translated = self.dropped.iter().enumerate().map(|(at, &is_dropped)| {
            let index = if is_dropped { None } else { indices.next() }.unwrap_or(Attr::index(0).into());
            let position = composed_apply(rewriter, &map, &[self.slice.offsets[at], index, self.slice.strides[at]]);
            arith::value_of(rewriter, position, Type::INDEX)
        });
        translated.collect()
    }

    /// The map of a transfer on the slice, for the whole tensor.
    fn widen(&self, map: &AffineMap) -> AffineMap {
        let all = AffineMap::identity(self.dropped.len() as u32);
        map.compose(&all.with_results(without_dropped(all.results.clone(), &self.dropped)))
    }
}

fn as_entries(values: &[ValueId]) -> Vec<FoldResult> {
    values.iter().map(|&value| value.into()).collect()
}

fn read_of_slice(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let read = rewriter.view::<TransferRead>(id);
    let extraction = read.base().defined_by::<ExtractSlice>()?;
    require!(!read.in_bounds().contains(&false) && read.mask().is_none(), "the read may be out of bounds or masked");
    let window = Window::of(*extraction, extraction.result())?;
    let source = extraction.source().id();
    let map = window.widen(read.permutation_map());
    let indices = as_entries(&read.indices().ids());
    let padding = read.padding().id();
    let in_bounds = read.in_bounds();
    let ty = read.vector().ty();
    // A `vector.mask` has room for its one op only.
    let outermost = read.parent_op().filter(|parent| parent.is(&Mask)).unwrap_or(*read).id();
    let indices = rewriter.inside(Position::Before(outermost), |rewriter| window.translate(rewriter, &indices));
    TransferRead::builder(rewriter)
        .base(source)
        .indices(&indices)
        .padding(padding)
        .permutation_map(&map)
        .in_bounds(in_bounds)
        .vector(ty)
        .replace(id);
    Some(())
}

fn insertion_of_write(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let insertion = rewriter.view::<InsertSlice>(id);
    let write = insertion.source().defined_by::<TransferWrite>()?;
    require!(!write.in_bounds().contains(&false) && write.mask().is_none(), "the write may be out of bounds or masked");
    let vector = write.vector();
    let is_whole =
        vector.ty().shape() == write.base().ty().shape() && !vector.ty().scalable_dimensions().contains(&true);
    require!(is_whole, "the write does not cover the slice");
    let window = Window::of(*insertion, insertion.source())?;
    let map = window.widen(write.permutation_map());
    let indices = as_entries(&write.indices().ids());
    let in_bounds = write.in_bounds();
    let vector = vector.id();
    let dest = insertion.dest().id();
    let ty = insertion.result().ty();
    let indices = window.translate(rewriter, &indices);
    TransferWrite::builder(rewriter)
        .vector(vector)
        .base(dest)
        .indices(&indices)
        .permutation_map(&map)
        .in_bounds(in_bounds)
        .updated(ty)
        .replace(id);
    Some(())
}

/// What overwrites all of an inserted tensor can be inserted in its place.
fn insertion_of_insertion(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let outer = rewriter.op(id);
    let inner = outer.operand(0).defined_by::<InsertSlice>().filter(|inner| inner.op != outer)?;
    let mut window = Window::of(outer, outer.operand(0))?;
    let part = Window::of(*inner, inner.source())?.slice;
    require!(without_dropped(window.slice.sizes.clone(), &window.dropped) == part.sizes, "the sizes may differ");
    let source = inner.source().id();
    let dest = outer.operand(1).id();
    let def = outer.def();
    let types = outer.results().types();
    let outermost = if outer.is(&ParallelInsertSlice) { outer.parent_op()?.id() } else { id };
    let offsets = rewriter.inside(Position::Before(outermost), |rewriter| window.translate(rewriter, &part.offsets));
    window.slice.offsets = as_entries(&offsets);
    make_constants_static(rewriter, &mut window.slice.offsets, |offset| offset >= 0);
    window.slice.add_to(rewriter.build(def).operand(source).operand(dest)).results(&types).replace(id);
    Some(())
}
