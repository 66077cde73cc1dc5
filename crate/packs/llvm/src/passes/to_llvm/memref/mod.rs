//! `memref` to `llvm`. Subviews and reassociating reshapes are for `expand-strided-metadata` to remove first.

mod access;
mod allocation;
mod copy;
mod queries;
mod unranked;
mod views;

pub(super) use allocation::{declare_free, declare_malloc};
use passlab_core::memref::{
    Alloc, Alloca, AllocaScope, AssumeAlignment, AtomicRmw, ByteView, Cast, CopyOp, Dealloc, Dim, DistinctObjects,
    ExtractAlignedPointer, ExtractStridedMetadata, GenericAtomicRmw, GetGlobal, Global, Load, MemorySpaceCast,
    Prefetch, Rank, ReinterpretCast, Reshape, Store, Transpose,
};
use passlab_ir::{Blocks, Departure, Op, OpId, RegionId, Traits, Type, ValueIds};

use super::emitter::{Emitter, emitter};
use super::{Lowering, Table};

static SINGLE_BLOCK_REGION: Departure = Departure {
    name: "single-block-region",
    reference: "mlir-opt lowers this to several blocks in a region that allows only one, which is invalid",
};

pub(super) static PATTERNS: Table = &[
    (&Alloc, "AllocOpLowering", allocation::alloc),
    (&Alloca, "AllocaOpLowering", allocation::alloca),
    (&AllocaScope, "AllocaScopeOpLowering", allocation::alloca_scope),
    (&Dealloc, "DeallocOpLowering", allocation::dealloc),
    (&Global, "GlobalMemrefOpLowering", allocation::global),
    (&GetGlobal, "GetGlobalMemrefOpLowering", allocation::get_global),
    (&Load, "LoadOpLowering", access::load),
    (&Store, "StoreOpLowering", access::store),
    (&Prefetch, "PrefetchOpLowering", access::prefetch),
    (&AtomicRmw, "AtomicRMWOpLowering", access::atomic_update),
    (&GenericAtomicRmw, "GenericAtomicRMWOpLowering", access::atomic_loop),
    (&AssumeAlignment, "AssumeAlignmentOpLowering", access::assume_alignment),
    (&DistinctObjects, "DistinctObjectsOpLowering", access::distinct_objects),
    (&CopyOp, "MemRefCopyOpLowering", copy::copy),
    (&Dim, "DimOpLowering", queries::dim),
    (&Rank, "RankOpLowering", queries::rank),
    (&ExtractAlignedPointer, "ConvertExtractAlignedPointerAsIndex", queries::aligned_pointer),
    (&ExtractStridedMetadata, "ExtractStridedMetadataOpLowering", queries::strided_metadata),
    (&Cast, "MemRefCastOpLowering", views::cast),
    (&MemorySpaceCast, "MemorySpaceCastOpLowering", views::memory_space_cast),
    (&ReinterpretCast, "MemRefReinterpretCastOpLowering", views::reinterpret),
    (&Reshape, "MemRefReshapeOpLowering", views::reshape),
    (&Transpose, "TransposeOpLowering", views::transpose),
    (&ByteView, "ViewOpLowering", views::byte_view),
];

/// What most patterns start from: an emitter, the converted operands, and the first operand's old type.
fn begin<'r, 'a>(lowering: &'r mut Lowering<'a>, op: OpId) -> Option<(Emitter<'r, 'a>, ValueIds, Type)> {
    let operands = lowering.operands(op)?;
    let ty = lowering.op(op).operand(0).ty();
    Some((emitter(lowering), operands, ty))
}

/// The region around an op that becomes several blocks, if that may have several.
fn region_for_branches(op: Op<'_>) -> Option<RegionId> {
    let region = op.parent_region()?;
    let parent = op.parent_op()?.def();
    let declared = parent.regions.get(region.index()).or(parent.regions.last());
    let is_single = parent.traits.contains(Traits::SINGLE_BLOCK)
        || parent.terminator.is_some()
        || declared.is_some_and(|declared| matches!(declared.blocks, Blocks::One | Blocks::AtMostOne));
    if is_single { op.decline_by(&SINGLE_BLOCK_REGION) } else { Some(region.id()) }
}
