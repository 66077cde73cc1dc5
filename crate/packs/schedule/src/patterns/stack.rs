//! Moving an allocation that its own block frees to the stack.

use passlab_core::memref::{Alloc, Alloca, Dealloc};
use passlab_interfaces::data_layout::DataLayout;
use passlab_ir::{OpId, Rewriter, require};

/// A `limit` of 0 bytes is none.
pub fn alloc_to_alloca(rewriter: &mut Rewriter<'_>, id: OpId, limit: u64) -> Option<()> {
    let alloc = rewriter.view::<Alloc>(id);
    let ty = alloc.memref().ty();
    require!(ty.has_static_shape(), "the size is not static");
    let bytes = || DataLayout::at(alloc.op).size(ty.element()?)?.checked_mul(ty.element_count()?);
    require!(limit == 0 || bytes().is_some_and(|bytes| bytes < limit), "the buffer is too large");
    let frees: Vec<_> = alloc.users().filter(|user| user.is(&Dealloc)).collect();
    require!(frees.len() == 1 && frees[0].block() == alloc.block(), "the allocation's block does not free it");
    let free = frees[0].id();
    let symbols = alloc.symbols().ids();
    Alloca::builder(rewriter).symbols(&symbols).memref(ty).replace(id);
    rewriter.erase_op(free);
    Some(())
}
