//! `memref-expand`: a `memref.reshape` as the `memref.reinterpret_cast` that it amounts to.

use passlab_core::arith::{self, index_constant};
use passlab_core::indexing::Slice;
use passlab_core::memref::{self, Load, Reshape};
use passlab_ir::{Attr, DYNAMIC, Departure, FoldResult, Op, OpId, Pattern, Rewriter, Type, ValueId};
use passlab_pass::{Pass, PassContext, PassResult, pass};
use passlab_rewrite::conversion::Legality;

use crate::expansion::{EXPANDED, Expander, expand, expansion_into};

static RESHAPE_TO_UNRANKED: Departure = Departure {
    name: "reshape-to-unranked",
    reference: "mlir-opt makes a `memref.reinterpret_cast` to an unranked type, which is invalid",
};

const NAME: &str = "MemRefReshapeOpConverter";

pub static PATTERNS: &[Pattern] = &[Pattern::new(NAME, |rewriter, op| {
    let view = reinterpret(rewriter, op, &rewriter.op(op).operands().ids())?;
    rewriter.replace_op(op, &[view]);
    Some(())
})
.rooted_at(&Reshape)];

pass! {
    /// Replaces each `memref.reshape` of known rank by a `memref.reinterpret_cast`.
    pub struct ExpandOpsPass: "memref-expand" {}
    counters: [EXPANDED],
}

impl Pass for ExpandOpsPass {
    fn run(&self, cx: &mut PassContext) -> PassResult {
        let mut conversion = expansion_into(&[&arith::DIALECT, &memref::DIALECT]);
        conversion.target.op(&Reshape, Legality::dynamic(is_unranked));
        conversion.add(&Reshape, NAME, |expander: &mut Expander<'_>, op| {
            let operands = expander.operands(op)?;
            Some(reinterpret(expander, op, &operands)?.into())
        });
        expand(cx, &conversion)
    }
}

fn is_unranked(reshape: Op<'_>) -> bool {
    let is_unranked = reshape.result(0).ty().rank().is_none();
    if is_unranked && reshape.operand(1).ty().has_static_shape() {
        reshape.depart_by_keeping(&RESHAPE_TO_UNRANKED);
    }
    is_unranked
}

fn load_size(rewriter: &mut Rewriter<'_>, list: ValueId, dimension: usize) -> ValueId {
    let index = index_constant(rewriter, dimension as i64);
    let size = Load::builder(rewriter).memref(list).indices(&[index]).create_value();
    if rewriter.value(size).ty().is_index() {
        size
    } else {
        arith::convert(rewriter, &arith::IndexCast, size, Type::INDEX)
    }
}

/// Goes from the last dimension to the first. The strides are static as far as the sizes are.
fn reinterpret(rewriter: &mut Rewriter<'_>, op: OpId, operands: &[ValueId]) -> Option<ValueId> {
    let ty = rewriter.op(op).result(0).ty();
    let mut slice = Slice { offsets: vec![Attr::index(0).into()], sizes: Vec::new(), strides: Vec::new() };
    let mut stride = FoldResult::from(Attr::index(1));
    for (dimension, &known) in ty.shape()?.iter().enumerate().rev() {
        let size = if known == DYNAMIC {
            load_size(rewriter, operands[1], dimension)
        } else {
            index_constant(rewriter, known)
        };
        slice.sizes.push(if known == DYNAMIC { size.into() } else { Attr::index(known).into() });
        slice.strides.push(stride);
        stride = match stride {
            _ if dimension == 0 => break,
            FoldResult::Constant(step) if known != DYNAMIC => Attr::index(step.as_i64()?.checked_mul(known)?).into(),
            _ => {
                let step = arith::value_of(rewriter, stride, Type::INDEX);
                arith::binary(rewriter, &arith::MulI, step, size).into()
            }
        };
    }
    slice.sizes.reverse();
    slice.strides.reverse();
    Some(memref::build_reinterpret(rewriter, operands[0], &slice, ty).value())
}
