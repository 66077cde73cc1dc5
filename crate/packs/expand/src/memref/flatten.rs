//! `flatten-memref`: allocations and accesses of several dimensions as ones of a single dimension.

use passlab_core::arith;
use passlab_core::bodies::apply_patterns;
use passlab_core::indexing::{Slice, statics_of};
use passlab_core::memref::{self, Alloc, Alloca, Layout};
use passlab_ir::{
    AffineExpr, AffineMap, Attr, AttrKind, DYNAMIC, Departure, FoldResult, Op, OpDef, OpId, Pattern, Position,
    PropertyKind, Rewriter, Type, Value, ValueId, require,
};
use passlab_loops::affine;
use passlab_pass::{Pass, PassContext, PassResult, pass};
use passlab_structured::vector::{self, Flags};

static FLATTEN_ALLOCATION: Departure = Departure {
    name: "flatten-allocation",
    reference: "mlir-opt drops the operands or the offset of this allocation, which makes invalid IR",
};

static FLATTEN_ROWS: Departure = Departure {
    name: "flatten-rows",
    reference: "mlir-opt reads or writes the vector's elements as adjacent ones, which is wrong when it has several \
                rows or they are strided",
};

static FLATTEN_MASK: Departure = Departure {
    name: "flatten-mask",
    reference: "mlir-opt drops a transfer's own mask, and makes invalid IR inside a `vector.mask`",
};

pass! {
    /// Makes allocations, loads and stores use memrefs of one dimension.
    pub struct FlattenMemrefsPass: "flatten-memref" {}
    counters: [("num-rewritten", "Number of patterns applied")],
}

#[rustfmt::skip]
static ACCESSES: &[&OpDef] = &[
    &memref::Load, &memref::Store, &vector::Load, &vector::Store, &vector::MaskedLoad, &vector::MaskedStore,
    &vector::TransferRead, &vector::TransferWrite,
];

impl Pass for FlattenMemrefsPass {
    fn run(&self, cx: &mut PassContext) -> PassResult {
        let accesses = ACCESSES.iter().map(|def| Pattern::new("MemRefRewritePattern", flatten_access).rooted_at(def));
        let allocations =
            [&Alloc, &Alloca].map(|def| Pattern::new("MemRefRewritePattern", flatten_allocation).rooted_at(def));
        let outcome = apply_patterns(cx, &accesses.chain(allocations).collect::<Vec<_>>());
        cx.count("num-rewritten", outcome.rewritten);
        Ok(())
    }
}

fn layout_to_flatten(ty: Type) -> Option<Layout> {
    require!(ty.is_memref() && ty.rank() > Some(1), "the memref does not have several dimensions");
    let has_strides = ty.has_identity_layout() || matches!(ty.layout()?.kind(), AttrKind::Strided { .. });
    require!(has_strides, "the layout is a map");
    Layout::of(ty)
}

/// The map of each product `s0 * s1`, `s2 * s3` and so on, and its operands.
fn products(left: &[FoldResult], right: &[FoldResult]) -> (AffineMap, Vec<FoldResult>) {
    let count = left.len() as u32;
    let results = (0..count).map(|at| AffineExpr::symbol(2 * at) * AffineExpr::symbol(2 * at + 1)).collect();
    (AffineMap::new(0, 2 * count, results), left.iter().zip(right).flat_map(|(&left, &right)| [left, right]).collect())
}

/// A view of one dimension over all that a memref reaches, and the place in it of these indices.
fn flat_view(rewriter: &mut Rewriter<'_>, source: ValueId, indices: &[FoldResult]) -> (ValueId, ValueId) {
    let Slice { offsets, sizes, strides } = memref::take_apart(rewriter, source).1;
    let (terms, operands) = products(indices, &strides);
    let sum = terms.results.iter().cloned().fold(AffineExpr::constant(0), |sum, term| sum + term);
    let place = affine::composed_apply(rewriter, &terms.with_results(vec![sum]), &operands);
    let (extents, operands) = products(&strides, &sizes);
    let length = affine::composed_max(rewriter, &extents, &operands);
    let layout = Layout { offset: statics_of(&offsets)[0], strides: vec![1] };
    let ty = layout.memref(&statics_of(&[length]), rewriter.value(source).ty());
    let slice = Slice { offsets, sizes: vec![length], strides: vec![Attr::index(1).into()] };
    let view = memref::build_reinterpret(rewriter, source, &slice, ty).value();
    (view, arith::value_of(rewriter, place, Type::INDEX))
}

/// The rank of the vector that an op of `vector` reads or writes.
fn vector_rank(op: Op<'_>) -> Option<usize> {
    let is_scalar = op.is(&memref::Load) || op.is(&memref::Store);
    op.results().chain(op.operands()).map(Value::ty).find(|ty| ty.is_vector() && !is_scalar)?.rank()
}

/// Whether a transfer lies along the last dimensions, and within them.
fn is_plain_transfer(op: Op<'_>, map: &AffineMap) -> bool {
    let first = (map.dims as usize).saturating_sub(map.results.len()) as u32;
    let is_trailing = map.results.iter().zip(first..).all(|(result, dim)| result.as_dim() == Some(dim));
    is_trailing && op.attr("in_bounds").and_then(Flags::read).is_some_and(|flags| !flags.contains(&false))
}

fn flatten_access(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.op(id);
    // The memref stands just before the indices.
    let at = op.def().operand_index("indices")? - 1;
    let layout = layout_to_flatten(op.operand(at).ty())?;
    require!(layout.strides.iter().all(|&stride| stride >= 0 || stride == DYNAMIC), "a stride is negative");
    let map = op.attr("permutation_map").and_then(Attr::as_affine_map);
    require!(map.is_none_or(|map| is_plain_transfer(op, map)), "the transfer is permuted, or may be out of bounds");
    let rank = vector_rank(op).unwrap_or(0);
    if rank > 1 || (rank == 1 && layout.strides.last() != Some(&1)) {
        return op.decline_by(&FLATTEN_ROWS);
    }
    let outermost = op.parent_op().filter(|parent| parent.is(&vector::Mask)).unwrap_or(op).id();
    if map.is_some() && (outermost != id || !op.values_named("mask")?.is_empty()) {
        op.depart(&FLATTEN_MASK);
    }
    let def = op.def();
    let types = op.results().types();
    let attributes = if map.is_some() { Vec::new() } else { op.attributes_except(&[]) };
    let indices: Vec<_> = op.operand_group(at + 1).map(FoldResult::from).collect();
    let mut groups: Vec<_> = (0..def.operands.len()).map(|group| op.operand_group(group).ids()).collect();
    let (view, place) =
        rewriter.inside(Position::Before(outermost), |rewriter| flat_view(rewriter, groups[at][0], &indices));
    groups[at][0] = view;
    groups[at + 1] = [place][..].into();
    let mut builder = groups.iter().fold(rewriter.build(def), |builder, group| builder.operands(group));
    if let Some(map) = map {
        let along = AffineMap::new(1, 0, vec![AffineExpr::dim(0); map.results.len()]);
        builder = builder.attr("permutation_map", Attr::affine_map(&along));
        builder = builder.attr("in_bounds", Flags::write(vec![false; map.results.len()]));
    }
    builder.attrs(&attributes).results(&types).replace(id);
    Some(())
}

/// The allocation is flat, and its users see it under the old type.
fn flatten_allocation(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.op(id);
    let ty = op.result(0).ty();
    let layout = layout_to_flatten(ty)?;
    if !op.operands().is_empty() || layout.offset != 0 {
        return op.decline_by(&FLATTEN_ALLOCATION);
    }
    let shape = ty.shape()?;
    require!(layout.strides.iter().all(|&stride| stride >= 0), "a stride is negative or not known");
    let mut extents = shape.iter().zip(&layout.strides).map(|(size, &stride)| size.checked_mul(stride));
    let length = extents.try_fold(0, |longest, extent| Some(extent?.max(longest)))?;
    let flat_type = Layout { offset: 0, strides: vec![1] }.memref(&[length], ty);
    let def = op.def();
    let alignment = op.attr("alignment");
    let flat = rewriter.build(def).operands(&[]).operands(&[]).attr("alignment", alignment).result(flat_type).value();
    let list = |numbers: &[i64]| numbers.iter().map(|&number| Attr::index(number).into()).collect();
    let slice = Slice { offsets: list(&[0]), sizes: list(shape), strides: list(&layout.strides) };
    memref::build_reinterpret(rewriter, flat, &slice, ty).replace(id);
    Some(())
}
