//! `memref.alloca` as a memory slot, and loads and stores as accesses to one.

use passlab_ir::{Op, OpId, Rewriter, Type, Value, ValueId, ValueIds, Values};

use super::constraints::shape_of;
use super::{Alloca, Load, Store};
use crate::ub;
use passlab_interfaces::slots::{Access, Slots};

/// A buffer with more elements than this stays whole.
const MOST_PARTS: u64 = 16;

pub(super) static SLOTS: Slots = Slots {
    content: |op| Some(op.cast::<Alloca>()?.memref().ty()).filter(|ty| ty.element_count() == Some(1))?.element(),
    initial_value: |rewriter, content| ub::Poison::builder(rewriter).result(content).create_value(),
    access: |op, pointer, _| indices(op, pointer).map(|_| if op.is(&Load) { Access::Load } else { Access::Store }),
    promote,
    parts: |op| {
        let count = op.cast::<Alloca>()?.memref().ty().element_count()?;
        (2..=MOST_PARTS).contains(&count).then_some(count as usize)
    },
    allocate_part: |rewriter, alloca, _| {
        let element = rewriter.op(alloca).result(0).ty().element_or_self();
        Alloca::builder(rewriter).memref(Type::memref(&[], element, None, None)).create_value()
    },
    touched: |op, alloca| Some(vec![row_major_index(op, alloca.result(0))?]),
    rewire,
    is_marker: |_| false,
    announce: |_, _, _| {},
    retire: |_, _| {},
};

/// The indices of a load or a store, unless it stores the buffer itself.
fn indices<'a>(op: Op<'a>, buffer: Value<'_>) -> Option<Values<'a>> {
    match op.cast::<Store>() {
        Some(store) => (store.value() != buffer).then(|| store.indices()),
        None => op.cast().map(Load::indices),
    }
}

fn promote(rewriter: &mut Rewriter<'_>, op: OpId, access: Access, before: ValueId) -> ValueId {
    if access == Access::Load {
        rewriter.replace_op(op, &[before]);
        return before;
    }
    let stored = rewriter.view::<Store>(op).value().id();
    rewriter.erase_op(op);
    stored
}

fn row_major_index(op: Op<'_>, buffer: Value<'_>) -> Option<usize> {
    indices(op, buffer)?.zip(shape_of(buffer)).try_fold(0, |outer, (index, &size)| {
        let index = index.constant_i64().filter(|index| (0..size).contains(index))?;
        Some(outer * size as usize + index as usize)
    })
}

fn rewire(rewriter: &mut Rewriter<'_>, op: OpId, _: OpId, pointers: &[(usize, ValueId)]) {
    let stored = rewriter.op(op).cast::<Store>().map(|store| store.value().id());
    rewriter.set_operands(op, &stored.into_iter().chain([pointers[0].1]).collect::<ValueIds>());
}
