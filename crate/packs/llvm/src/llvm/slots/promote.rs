//! Loads, stores, fills and copies of a slot that becomes SSA values.

use passlab_ir::{Op, OpId, Rewriter, Type, Value, ValueId};

use super::{Transfer, bits};
use crate::llvm::{Load, Store};
use passlab_interfaces::data_layout::DataLayout;
use passlab_interfaces::slots::Access;

pub(super) fn access(op: Op<'_>, pointer: Value<'_>, content: Type) -> Option<Access> {
    let layout = &DataLayout::at(op);
    let is_whole = |length| layout.size(content) == Some(length);
    let is_part = |ty: Type| {
        let is_part = bits::is_part_of(layout, ty, content);
        if !is_part && let Some(departure) = bits::departure(layout, ty, content) {
            op.depart_by_keeping(departure);
        }
        is_part
    };
    match Transfer::changeable(op, pointer)? {
        Transfer::Load(ty) => is_part(ty).then_some(Access::Load),
        Transfer::Store(ty) if !is_part(ty) => None,
        Transfer::Store(ty) => {
            Some(if bits::have_same_width(layout, ty, content) { Access::Store } else { Access::Update })
        }
        Transfer::Fill(length) => {
            let is_bytes = content.width().is_some_and(|width| width > 0 && width % 8 == 0);
            (is_whole(length) && is_bytes).then_some(Access::Store)
        }
        Transfer::CopyIn(length) => is_whole(length).then_some(Access::Store),
        Transfer::CopyOut(length) => is_whole(length).then_some(Access::Load),
    }
}

pub(super) fn promote(rewriter: &mut Rewriter<'_>, id: OpId, access: Access, before: ValueId) -> ValueId {
    let op = rewriter.op(id);
    let layout = &DataLayout::at(op);
    let content = rewriter.value(before).ty();
    if let Some(ty) = op.cast::<Load>().map(|load| load.res().ty()) {
        let loaded = bits::extract(rewriter, layout, before, ty);
        rewriter.replace_op(id, &[loaded]);
        return before;
    }
    let first = op.operand(0).id();
    let second = op.operand(1).id();
    let after = if op.is(&Store) {
        bits::insert(rewriter, layout, before, first)
    } else if op.operand(1).ty() == Type::I8 {
        bits::repeat(rewriter, layout, second, content)
    } else if access == Access::Store {
        Load::builder(rewriter).addr(second).res(content).create_value()
    } else {
        Store::builder(rewriter).value(before).addr(first).create();
        before
    };
    rewriter.erase_op(id);
    after
}
