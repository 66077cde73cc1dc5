//! Lowers transfers and printing to `scf` loops.
//!
//! A transfer of several dimensions becomes a transfer for each row, under a check that the row is inside the base and
//! not masked off. The rows are either written out, or visited by a loop. A loop cannot index a vector, so then the
//! vector goes through a buffer on the stack.

mod buffered;
mod lanes;
mod print;
mod row;
mod scalable;
mod unrolled;

use passlab_ir::{Departure, OpDef, OpId, PatternWith, Rewriter, Stateful, require};
use passlab_structured::vector::shape::{dims, rank};
use passlab_structured::vector::{Mask, Print, TransferRead, TransferWrite, masking};

use crate::masked;
use crate::transfer::Access;

#[derive(Clone, Copy)]
pub struct Options {
    pub unrolls: bool,
    pub lowers_scalable: bool,
    pub lowers_tensors: bool,
    pub target_rank: usize,
}

/// Marks a transfer that this lowering has made and has yet to finish. None is left in the end.
const PENDING: &str = "__vector_to_scf_lowering__";

/// Calls `apply` with the patterns for these options.
pub fn with_patterns<T>(options: Options, apply: impl FnOnce(&Vec<PatternWith<'_>>) -> T) -> T {
    let unmask: Stateful<'_> = &|rewriter, op| unmask(rewriter, op, options);
    let unroll: Stateful<'_> = &|rewriter, op| unrolled::lower(rewriter, op, options);
    let prepare: Stateful<'_> = &|rewriter, op| buffered::prepare(rewriter, op, options);
    let to_loop: Stateful<'_> = &|rewriter, op| buffered::lower(rewriter, op, options);
    let transposed: Stateful<'_> = &|rewriter, op| scalable::lower(rewriter, op, options);
    let all: [(bool, &str, &'static OpDef, Stateful<'_>); 11] = [
        (true, "UnmaskTransfer", &Mask, unmask),
        (options.unrolls, "UnrollTransferReadConversion", &TransferRead, unroll),
        (options.unrolls, "UnrollTransferWriteConversion", &TransferWrite, unroll),
        (!options.unrolls, "PrepareTransferReadConversion", &TransferRead, prepare),
        (!options.unrolls, "PrepareTransferWriteConversion", &TransferWrite, prepare),
        (!options.unrolls, "TransferOpConversion", &TransferRead, to_loop),
        (!options.unrolls, "TransferOpConversion", &TransferWrite, to_loop),
        (options.lowers_scalable, "ScalableTransposeTransferWriteConversion", &TransferWrite, transposed),
        (options.target_rank == 1, "TransferOp1dConversion", &TransferRead, &lanes::lower),
        (options.target_rank == 1, "TransferOp1dConversion", &TransferWrite, &lanes::lower),
        (true, "DecomposePrintOpConversion", &Print, &print::lower),
    ];
    let wanted = all.into_iter().filter(|&(is_wanted, ..)| is_wanted);
    apply(&wanted.map(|(_, name, root, action)| PatternWith::with_state(name, action).rooted_at(root)).collect())
}

/// Whether a transfer is to be taken into rows.
fn require_rows(access: &Access, options: Options) -> Option<()> {
    require!(rank(access.vector_type) > options.target_rank, "the vector has the target rank already");
    require!(!dims(access.vector_type)[0].is_scalable, "the first dimension is scalable");
    require!(options.lowers_tensors || !access.base_type.is_tensor(), "the base is a tensor");
    require!(access.is_of_scalars(), "the base holds vectors");
    Some(())
}

fn unmasked(rewriter: &Rewriter<'_>, op: OpId) -> Option<Access> {
    require!(masking(rewriter.op(op)).is_none(), "the transfer is inside a vector.mask");
    Some(Access::of(rewriter.op(op)))
}

static MASK_REGION: Departure = Departure {
    name: "transfer-loses-mask",
    reference: "mlir-opt lowers the transfer inside a vector.mask as if it had no mask",
};

/// A transfer that is to be lowered first leaves its `vector.mask`, which holds only one op.
fn unmask(rewriter: &mut Rewriter<'_>, op: OpId, options: Options) -> Option<()> {
    let inner =
        rewriter.view::<Mask>(op).masked().filter(|inner| inner.is(&TransferRead) || inner.is(&TransferWrite))?;
    let access = Access::of(inner);
    let is_strided = options.target_rank == 1 && lanes::require_strided(&access).is_some();
    require!(is_strided || require_rows(&access, options).is_some(), "the transfer needs no loop");
    masked::transfer(rewriter, op)?;
    rewriter.op(op).depart(&MASK_REGION);
    Some(())
}
