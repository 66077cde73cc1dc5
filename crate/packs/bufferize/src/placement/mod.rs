//! Moving allocations: upward in a function, to the stack, or to the caller.

pub mod hoisting;
pub mod out_parameters;
pub mod results;
pub mod stack;

use passlab_ir::interfaces::{Point, RegionBranch};
use passlab_ir::{Body, EffectKind, Op, Traits, ValueId};

use crate::flow::has_effect_on;
use passlab_structured::bufferization::Dealloc;

/// Whether a region of the op may run again once it has ended.
fn is_loop(op: Op<'_>) -> bool {
    let goes_back = |branch: &RegionBranch| {
        let successors = |from: usize| (branch.successors)(op, Point::Region(from));
        (0..op.regions().len())
            .any(|from| successors(from).iter().any(|&to| matches!(to, Point::Region(to) if to <= from)))
    };
    op.has(Traits::LOOP) || op.interface().is_some_and(goes_back)
}

fn has_known_control_flow(op: Op<'_>) -> bool {
    op.has(Traits::LOOP) || op.interface::<RegionBranch>().is_some()
}

/// The ops that may free one of these buffers.
fn freeing_ops<'a>(body: &'a Body, buffers: &[ValueId]) -> Vec<Op<'a>> {
    let uses = buffers.iter().flat_map(|&buffer| body.value(buffer).uses());
    let frees = uses.filter(|used| {
        let is_candidate = used.op.cast::<Dealloc>().is_some_and(|op| used.index < op.memrefs().len());
        is_candidate || has_effect_on(used.op, EffectKind::Free, used.op.operand(used.index))
    });
    frees.map(|used| used.op).collect()
}
