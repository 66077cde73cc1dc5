//! Takes memory accesses out of `vector.mask`, and gives them its mask as their own.

use passlab_core::arith;
use passlab_ir::{Departure, OpId, Pattern, Rewriter, ValueId, require};
use passlab_structured::vector::{Gather, Mask, TransferRead, TransferWrite, uniform_mask};

use crate::build::{VectorBuilder, replace};
use crate::transfer::Access;

pub static PATTERNS: &[Pattern] = &[
    Pattern::new("MaskedTransferReadOpPattern", |rewriter, op| {
        rewriter.view::<Mask>(op).masked()?.is(&TransferRead).then(|| transfer(rewriter, op))?
    })
    .rooted_at(&Mask),
    Pattern::new("MaskedTransferWriteOpPattern", |rewriter, op| {
        rewriter.view::<Mask>(op).masked()?.is(&TransferWrite).then(|| transfer(rewriter, op))?
    })
    .rooted_at(&Mask),
    Pattern::new("MaskedGatherOpPattern", gather).rooted_at(&Mask),
];

static OWN_MASK: Departure = Departure {
    name: "own-mask-under-mask",
    reference: "mlir-opt drops the access's own mask for that of the vector.mask, and so touches lanes that were off",
};

/// The lanes that the `vector.mask` and the access inside it both set, if the access's own mask matters.
fn both_masks(rewriter: &mut Rewriter<'_>, masking: OpId, own: Option<ValueId>) -> Option<ValueId> {
    let outer = rewriter.view::<Mask>(masking).mask().id();
    let own = own.filter(|&own| own != outer && uniform_mask(rewriter.value(own)) != Some(true))?;
    rewriter.op(masking).depart(&OWN_MASK);
    Some(arith::binary(rewriter, &arith::AndI, outer, own))
}

/// `op` is a `vector.mask` around a transfer.
pub(crate) fn transfer(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let masking = rewriter.view::<Mask>(op);
    require!(masking.passthru().is_none(), "a transfer cannot pass a vector through");
    let outer = masking.mask().id();
    let access = Access::of(masking.masked()?);
    let mask = both_masks(rewriter, op, access.mask).unwrap_or(outer);
    let new = Access { mask: Some(mask), ..access }.create(rewriter);
    rewriter.replace_op_with(op, new);
    Some(())
}

fn gather(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let masking = rewriter.view::<Mask>(op);
    let outer = masking.mask().id();
    let gather = masking.masked()?.cast::<Gather>()?;
    let ty = gather.result().ty();
    let base = gather.base().id();
    let offsets = gather.offsets().ids();
    let indices = gather.indices().id();
    let own_mask = gather.mask().id();
    let own_pass_thru = gather.pass_thru().id();
    let (mask, pass_thru) = match both_masks(rewriter, op, Some(own_mask)) {
        Some(both) => (both, own_pass_thru),
        None => (outer, rewriter.zero(ty)),
    };
    let new = Gather::builder(rewriter).base(base).offsets(&offsets).indices(indices);
    let result = new.mask(mask).pass_thru(pass_thru).result(ty).create_value();
    replace(rewriter, op, result)
}
