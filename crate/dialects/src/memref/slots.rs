//! `memref.alloca` as a memory slot, and loads and stores as accesses to one.

use passlab_ir::*;

use super::constraints::shape_of;
use super::{Alloca, Store};
use crate::slots::*;
use crate::ub;

/// A buffer with more elements than this stays whole.
const MOST_PARTS: u64 = 16;

pub(super) const PROMOTABLE: PromotableAllocation = PromotableAllocation {
    content: |alloca| Some(alloca.result(0).ty()).filter(|ty| ty.element_count() == Some(1))?.element(),
    initial_value: |rewriter, content| rewriter.build(&ub::Poison).result(content).value(),
};

pub(super) const WHOLE_ACCESS: PromotableAccess = PromotableAccess {
    access: |op, pointer, _| match op.cast::<Store>() {
        Some(store) => (store.value() != pointer).then(|| SlotAccess::Store(store.value().id())),
        None => Some(SlotAccess::Load),
    },
};

pub(super) const DESTRUCTURABLE: DestructurableAllocation = DestructurableAllocation {
    parts: |alloca| {
        let count = alloca.result(0).ty().element_count()?;
        (2..=MOST_PARTS).contains(&count).then_some(count as usize)
    },
    allocate_part: |rewriter, alloca, _| {
        let element = rewriter.op(alloca).result(0).ty().element_or_self();
        rewriter.build(&Alloca).result(Type::memref(&[], element, None, None)).value()
    },
};

pub(super) const ELEMENT_ACCESS: DestructurableAccess = DestructurableAccess { part: row_major_index, rewire };

/// The memref comes just before the indices, and after any stored value.
fn memref_position(op: Op<'_>) -> usize {
    usize::from(op.is(&Store))
}

fn row_major_index(op: Op<'_>, pointer: Value<'_>) -> Option<usize> {
    let position = memref_position(op);
    if op.operands().position(|operand| operand == pointer) != Some(position) {
        return None;
    }
    op.operands().slice(position + 1..).zip(shape_of(pointer)).try_fold(0, |outer, (index, &size)| {
        let index = index.constant_i64().filter(|index| (0..size).contains(index))?;
        Some(outer * size as usize + index as usize)
    })
}

fn rewire(rewriter: &mut Rewriter<'_>, op: OpId, part: ValueId) {
    let mut operands = rewriter.op(op).operands().slice(..memref_position(rewriter.op(op))).ids();
    operands.push(part);
    rewriter.set_operands(op, &operands);
}
