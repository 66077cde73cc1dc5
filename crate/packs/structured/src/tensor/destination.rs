//! Moving casts through ops in destination-passing style.

use passlab_interfaces::destination::{Destinations, destination_of};
use passlab_ir::{OpId, OpState, Pattern, Rewriter, Types, ValueIds};

use super::cast::{before_forgetting, cast_unless_same};

/// For an op that writes to its second operand.
pub const SECOND_OPERAND: Destinations = Destinations { operands: |_| 1..2 };

/// Moves casts that forget sizes from the operands of an op with [`Destinations`] to its results.
pub const ABSORB_CASTS: Pattern = Pattern::new("FoldTensorCastProducerOp", absorb_casts);

fn absorb_casts(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let old = rewriter.op(op);
    old.operands().find_map(before_forgetting)?;
    let refined = |operand| before_forgetting(operand).unwrap_or(operand);
    let operands = old.operands().map(|operand| refined(operand).id()).collect();
    let result_types =
        old.results().map(|result| Some(refined(destination_of(result)?).ty())).collect::<Option<_>>()?;
    rebuild_with(rewriter, op, operands, result_types);
    Some(())
}

/// Replaces an op by the same one on tensors of other shapes, and casts its results back.
pub fn rebuild_with(rewriter: &mut Rewriter<'_>, op: OpId, operands: ValueIds, result_types: Types) -> OpId {
    let old = rewriter.op(op);
    let mut state = OpState { operands, result_types, ..OpState::like(old) };
    let types = old.results().types();
    for region in old.region_ids() {
        let moved = rewriter.silently().create_region();
        rewriter.inline_region(region, moved, None);
        state.regions.push(moved);
    }
    let new = rewriter.create(state);
    let results = rewriter.op(new).results().ids().into_iter().zip(types);
    let results: ValueIds = results.map(|(result, ty)| cast_unless_same(rewriter, result, ty)).collect();
    rewriter.replace_op(op, &results);
    new
}
