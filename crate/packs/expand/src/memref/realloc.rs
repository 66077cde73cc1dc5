//! `expand-realloc`: a `memref.realloc` as an allocation and a copy, or as a view where the buffer is large enough.

use passlab_core::arith::{self, IntPredicate};
use passlab_core::indexing::{Slice, values_of};
use passlab_core::memref::{self, Alloc, CopyOp, Dealloc, Dim, Realloc};
use passlab_core::scf;
use passlab_ir::{Attr, DYNAMIC, FoldResult, OpId, Position, Type};
use passlab_pass::{Pass, PassContext, PassResult, pass};
use passlab_rewrite::conversion::{Converted, Legality};

use crate::expansion::{EXPANDED, Expander, expand, expansion_into};

pass! {
    /// Replaces each `memref.realloc` by a conditional allocation and copy.
    pub struct ExpandReallocPass: "expand-realloc" {
        /// Free the old buffer after the copy.
        emit_deallocs: bool = true,
    }
    counters: [EXPANDED],
}

impl Pass for ExpandReallocPass {
    fn run(&self, cx: &mut PassContext) -> PassResult {
        let frees = self.emit_deallocs;
        let mut conversion = expansion_into(&[&arith::DIALECT, &memref::DIALECT, &scf::DIALECT]);
        conversion.target.op(&Realloc, Legality::Illegal);
        conversion
            .add_with_state(&Realloc, "ExpandReallocOpPattern", move |expander, op| grow_or_view(expander, op, frees));
        expand(cx, &conversion)
    }
}

fn front(size: FoldResult) -> Slice {
    Slice { offsets: vec![Attr::index(0).into()], sizes: vec![size], strides: vec![Attr::index(1).into()] }
}

fn grow_or_view(expander: &mut Expander<'_>, op: OpId, frees: bool) -> Option<Converted> {
    let realloc = expander.view::<Realloc>(op);
    let alignment = realloc.alignment();
    let ty = realloc.result().ty();
    let old_length = realloc.source().ty().shape()?[0];
    let operands = expander.operands(op)?;
    let old = operands[0];
    let old_size: FoldResult = match old_length {
        DYNAMIC => {
            let first = arith::index_constant(expander, 0);
            Dim::builder(expander).source(old).index(first).create_value().into()
        }
        length => Attr::index(length).into(),
    };
    let new_size: FoldResult = match ty.shape()?[0] {
        DYNAMIC => operands[1].into(),
        length => Attr::index(length).into(),
    };
    let kept_type = memref::subview_type(ty, &front(old_size), &[])?;
    let [have, need] = [old_size, new_size].map(|size| arith::value_of(expander, size, Type::INDEX));
    let grows = arith::cmpi(expander, IntPredicate::Ult, have, need);
    let (if_op, then, otherwise) = scf::build_if(expander, grows, &[ty], true);

    expander.go_to(Position::End(then));
    let new =
        Alloc::builder(expander).dynamic_sizes(&values_of(&[new_size])).alignment(alignment).memref(ty).create_value();
    let kept = memref::build_subview(expander, new, &front(old_size), kept_type).value();
    CopyOp::builder(expander).source(old).target(kept).create();
    if frees {
        Dealloc::builder(expander).memref(old).create();
    }
    scf::build_yield(expander, then, &[new]);

    let view = memref::build_reinterpret(expander.go_to(Position::End(otherwise?)), old, &front(new_size), ty).value();
    scf::build_yield(expander, otherwise?, &[view]);
    Some(expander.op(if_op).result(0).id().into())
}
