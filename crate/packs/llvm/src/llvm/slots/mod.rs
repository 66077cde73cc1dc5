//! `llvm.alloca` as a memory slot: what `mem2reg` and `sroa` may do with it.

mod bits;
mod promote;
mod split;

use passlab_ir::{Attr, Block, Op, OpId, Rewriter, Type, Value, ValueId, require};

use super::intrinsics::{
    DbgDeclare, DbgValue, InvariantEnd, InvariantStart, LaunderInvariantGroup, LifetimeEnd, LifetimeStart, Memcpy,
    MemcpyInline, Memmove, Memset, MemsetInline, StripInvariantGroup,
};
use super::{AddrSpaceCast, Alloca, Bitcast, Gep, Index, Load, Store, Undef};
use passlab_interfaces::data_layout::DataLayout;
use passlab_interfaces::slots::Slots;

pub(super) static SLOTS: Slots = Slots {
    content: |op| op.cast::<Alloca>().filter(|_| op.block().is_some_and(Block::is_entry)).map(Alloca::elem_type),
    initial_value: undefined,
    access: promote::access,
    promote: promote::promote,
    parts: split::parts,
    allocate_part: split::allocate_part,
    touched: split::touched,
    rewire: split::rewire,
    is_marker,
    announce,
    retire,
};

fn undefined(rewriter: &mut Rewriter<'_>, ty: Type) -> ValueId {
    Undef::builder(rewriter).res(ty).create_value()
}

fn is_marker(op: Op<'_>) -> bool {
    let kinds = [
        &LifetimeStart,
        &LifetimeEnd,
        &InvariantStart,
        &InvariantEnd,
        &DbgDeclare,
        &DbgValue,
        &Bitcast,
        &AddrSpaceCast,
        &LaunderInvariantGroup,
        &StripInvariantGroup,
    ];
    let stays = |gep: Gep<'_>| gep.indices().iter().all(|&index| index == Index::Constant(0));
    kinds.contains(&op.def()) || (op.cast().is_some_and(stays) && op.users().all(|user| kinds.contains(&user.def())))
}

/// The debugger, which was told a variable's address, is told each of its values instead.
fn announce(rewriter: &mut Rewriter<'_>, marker: OpId, content: ValueId) {
    let op = rewriter.op(marker);
    if op.is(&DbgDeclare) {
        let variable = op.attr("varInfo");
        let expression = op.attr("locationExpr");
        DbgValue::builder(rewriter.locate_at(marker))
            .value(content)
            .with_attribute(DbgValue::key().variable(), variable)
            .with_attribute(DbgValue::key().expression(), expression)
            .create();
    }
}

/// A variable whose value was the pointer is still listed, with no value.
fn retire(rewriter: &mut Rewriter<'_>, marker: OpId) {
    if rewriter.op(marker).is(&DbgValue) {
        let unknown = undefined(rewriter, rewriter.op(marker).operand(0).ty());
        rewriter.set_operand(marker, 0, unknown);
    } else {
        rewriter.erase_op(marker);
    }
}

/// What an op does with the bytes at a pointer, if it has no other use for the pointer.
#[derive(Clone, Copy)]
enum Transfer {
    Load(Type),
    Store(Type),
    Fill(u64),
    CopyIn(u64),
    CopyOut(u64),
}

impl Transfer {
    fn of(op: Op<'_>, pointer: Value<'_>) -> Option<Self> {
        if let Some(load) = op.cast::<Load>() {
            return Some(Self::Load(load.res().ty()));
        }
        if let Some(store) = op.cast::<Store>() {
            return (store.value() != pointer).then(|| Self::Store(store.value().ty()));
        }
        let is_fill = op.is(&Memset) || op.is(&MemsetInline);
        require!(
            is_fill || [&Memcpy, &MemcpyInline, &Memmove].contains(&op.def()),
            "the op neither fills nor copies memory"
        );
        let length = length_of(op)?.as_int()?.to_u64()?;
        match (op.operand(0) == pointer, op.operand(1) == pointer) {
            _ if is_fill => Some(Self::Fill(length)),
            (true, true) => None,
            (true, _) => Some(Self::CopyIn(length)),
            _ => Some(Self::CopyOut(length)),
        }
    }

    /// Like [`Transfer::of`], unless the op is volatile and so must stay as it is.
    fn changeable(op: Op<'_>, pointer: Value<'_>) -> Option<Self> {
        let is_volatile = op.attr("volatile_").is_some() || op.attr("isVolatile") == Some(Attr::bool(true));
        Self::of(op, pointer).filter(|_| !is_volatile)
    }

    fn bytes(self, layout: &DataLayout) -> Option<u64> {
        match self {
            Self::Load(ty) | Self::Store(ty) => layout.size(ty),
            Self::Fill(length) | Self::CopyIn(length) | Self::CopyOut(length) => Some(length),
        }
    }
}

/// The constant length of a fill or a copy.
fn length_of(op: Op<'_>) -> Option<Attr> {
    op.operands().get(2).map_or_else(|| op.attr("len"), Value::constant)
}
