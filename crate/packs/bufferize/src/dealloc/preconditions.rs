//! The IR that ownership can be followed through.

use passlab_ir::interfaces::{Branch, Call, Point, RegionBranch};
use passlab_ir::{EffectKind, Op, Region, Traits, Verified};
use passlab_structured::bufferization::Dealloc;
use rustc_hash::FxHashSet;

/// Refuses a loop that is made of branches.
pub fn check_function(function: Op<'_>) -> Verified {
    let has_cycle = |region: Region<'_>| {
        let mut finished = FxHashSet::default();
        region.post_order().into_iter().any(|block| {
            let goes_back = block.successors().any(|next| !finished.contains(&next.id()));
            finished.insert(block.id());
            goes_back
        })
    };
    if function.walk().filter(|op| op.has_inline_regions()).flat_map(Op::regions).any(has_cycle) {
        return Err(function.plain_error("Only structured control-flow loops are supported."));
    }
    Ok(())
}

pub fn leaves_region(op: Op<'_>) -> bool {
    op.forwarded_out_of_region(Point::Parent).is_some()
}

fn involves_buffers(op: Op<'_>) -> bool {
    let arguments = op.regions().flat_map(Region::blocks).flat_map(|block| block.arguments());
    op.operands().chain(op.results()).chain(arguments).any(|value| value.ty().is_memref())
}

pub fn check_op(op: Op<'_>) -> Verified {
    if op.is(&Dealloc) {
        return Err(op.plain_error("No deallocation operations must be present when running this pass!"));
    }
    let is_recursive = op.has(Traits::RECURSIVE_EFFECTS);
    let manages_memory = op.effects().map_or(!is_recursive, |effects| {
        effects.iter().any(|effect| matches!(effect.kind, EffectKind::Allocate | EffectKind::Free))
    });
    if !involves_buffers(op) && !manages_memory {
        return Ok(());
    }
    let passes_values = op.regions().len() > 1 || op.regions().len() == 1 && !op.results().is_empty();
    let is_terminator = op.has(Traits::TERMINATOR);
    Err(op.plain_error(match () {
        () if op.effects().is_none() && !is_recursive && op.interface::<Call>().is_none() => {
            "ops with unknown memory side effects are not supported"
        }
        () if passes_values && op.interface::<RegionBranch>().is_none() => {
            "All operations with attached regions need to implement the RegionBranchOpInterface."
        }
        () if op.has(Traits::NO_TERMINATOR) => "NoTerminator trait is not supported",
        () if is_terminator && op.interface::<Branch>().is_some() == leaves_region(op) => {
            "Terminators must implement either BranchOpInterface or RegionBranchTerminatorOpInterface (but not both)!"
        }
        () if op.successors().len() > 1 => "Terminators with more than one successor are not supported!",
        () => return Ok(()),
    }))
}
