//! Lowers a transfer to a loop over its rows.
//!
//! First the vector, and its mask, are passed through buffers on the stack: a read's only use is then a store, and a
//! write's vector comes from a load. Each later step views the buffer as one more dimension of smaller vectors, and
//! leaves a transfer of one row in the same form.

use passlab_core::{arith, memref};
use passlab_ir::{
    Attr, BlockId, Op, OpId, OrDecline, Position, Rewriter, Traits, Type, Value, ValueId, ValueIds, require,
};
use passlab_structured::vector::TypeCast;
use passlab_structured::vector::shape::sizes;

use super::row::repeat;
use super::{Options, PENDING, require_rows, unmasked};
use crate::build::{VectorBuilder, without_leading};
use crate::transfer::{Access, Direction};

/// An element of a buffer.
#[derive(Clone)]
struct Slot {
    buffer: ValueId,
    indices: ValueIds,
}

impl Slot {
    fn new(rewriter: &mut Rewriter<'_>, ty: Type) -> Self {
        let buffer = memref::Alloca::builder(rewriter).memref(Type::memref(&[], ty, None, None)).create_value();
        Self { buffer, indices: ValueIds::new() }
    }

    fn loaded_by(value: Value<'_>) -> Option<Self> {
        let load = value.defined_by::<memref::Load>()?;
        Some(Self { buffer: load.memref().id(), indices: load.indices().ids() })
    }

    fn load(&self, rewriter: &mut Rewriter<'_>) -> ValueId {
        memref::Load::builder(rewriter).memref(self.buffer).indices(&self.indices).create_value()
    }

    fn store(&self, rewriter: &mut Rewriter<'_>, value: ValueId) {
        memref::Store::builder(rewriter).value(value).memref(self.buffer).indices(&self.indices).create();
    }

    /// The same memory, with the first dimension of each vector as the last of the buffer.
    fn as_rows(&self, rewriter: &mut Rewriter<'_>) -> Self {
        let ty = rewriter.type_of(self.buffer);
        let vector = ty.element_or_self();
        let shape = [ty.shape().unwrap_or_default(), &sizes(vector)[..1]].concat();
        let rows = Type::memref(&shape, without_leading(vector, 1), None, None);
        Self { buffer: TypeCast::builder(rewriter).memref(self.buffer).result(rows).create_value(), ..self.clone() }
    }

    fn row(&self, row: ValueId) -> Self {
        Self { buffer: self.buffer, indices: self.indices.iter().copied().chain([row]).collect() }
    }
}

fn create_pending(rewriter: &mut Rewriter<'_>, access: &Access, options: Options) -> OpId {
    let op = access.create(rewriter);
    if require_rows(access, options).is_some() {
        rewriter.silently().set_attr(op, PENDING, Some(Attr::UNIT));
    }
    op
}

/// The first block of the innermost region around an op that has a stack of its own.
fn stack_entry(op: Op<'_>) -> Option<BlockId> {
    let mut around = op.ancestors().filter_map(Op::parent_region);
    let scope = around.find(|region| region.parent_op().is_some_and(|owner| owner.has(Traits::ALLOCATION_SCOPE)))?;
    Some(scope.entry()?.id())
}

pub(super) fn prepare(rewriter: &mut Rewriter<'_>, op: OpId, options: Options) -> Option<()> {
    require!(rewriter.op(op).attr(PENDING).is_none(), "the transfer has its buffers");
    let mut access = unmasked(rewriter, op)?;
    require_rows(&access, options)?;
    let entry = stack_entry(rewriter.op(op)).or_decline("nothing around the transfer has a stack")?;
    let mask_type = access.mask.map(|mask| rewriter.type_of(mask));
    let (data, mask_slot) = rewriter.inside(Position::Start(entry), |rewriter| {
        (Slot::new(rewriter, access.vector_type), mask_type.map(|ty| Slot::new(rewriter, ty)))
    });
    if let Some((mask, slot)) = access.mask.zip(mask_slot) {
        slot.store(rewriter, mask);
        access.mask = Some(slot.load(rewriter));
    }
    if let Direction::Write { vector } = &mut access.direction {
        data.store(rewriter, *vector);
        *vector = data.load(rewriter);
    }
    let new = create_pending(rewriter, &access, options);
    let mut results = rewriter.op(new).results().ids();
    if let Direction::Read { .. } = access.direction {
        data.store(rewriter, results[0]);
        results[0] = data.load(rewriter);
    }
    rewriter.replace_op(op, &results);
    Some(())
}

pub(super) fn lower(rewriter: &mut Rewriter<'_>, op: OpId, options: Options) -> Option<()> {
    require!(rewriter.op(op).attr(PENDING).is_some(), "the transfer has no buffers yet");
    let access = unmasked(rewriter, op)?;
    require_rows(&access, options)?;
    let (data, store) = match access.direction {
        Direction::Write { vector } => (Slot::loaded_by(rewriter.value(vector))?, None),
        Direction::Read { .. } => {
            let result = Some(rewriter.op(op).result(0)).filter(|result| result.has_one_use())?;
            let store = result.users().next()?.cast::<memref::Store>()?;
            (Slot { buffer: store.memref().id(), indices: store.indices().ids() }, Some(store.id()))
        }
    };
    let data = data.as_rows(rewriter);
    let access = access.with_mask_by_rows(rewriter, op);
    let has_mask_rows = access.has_mask_rows(rewriter);
    let mask_slot = access.mask.filter(|_| has_mask_rows || access.along[0].is_none()).map(|mask| {
        let slot = Slot::loaded_by(rewriter.value(mask)).unwrap_or_else(|| {
            let slot = Slot::new(rewriter, rewriter.type_of(mask));
            slot.store(rewriter, mask);
            slot
        });
        if has_mask_rows { slot.as_rows(rewriter) } else { slot }
    });

    let range = [0, sizes(access.vector_type)[0], 1].map(|bound| arith::index_constant(rewriter, bound));
    let state = (store.is_none() && access.base_type.is_tensor()).then_some(access.base);
    let results = repeat(rewriter, range, state.as_slice(), &|rewriter, row, state| {
        let present = |rewriter: &mut Rewriter<'_>| {
            let mut part = access.row(rewriter, row);
            if let Direction::Write { vector } = &mut part.direction {
                *vector = data.row(row).load(rewriter);
                part.base = state.first().copied().unwrap_or(part.base);
            }
            let row_mask = mask_slot.as_ref().map(|slot| if has_mask_rows { slot.row(row) } else { slot.clone() });
            part.mask = row_mask.map(|slot| slot.load(rewriter));
            let new = create_pending(rewriter, &part, options);
            let mut results = rewriter.op(new).results().ids();
            if let Direction::Read { .. } = part.direction {
                data.row(row).store(rewriter, results.remove(0));
            }
            results
        };
        access.if_has_row(rewriter, row, state, &present, &|rewriter| {
            if let Direction::Read { padding } = access.direction {
                let filled = rewriter.broadcast(padding, without_leading(access.vector_type, 1));
                data.row(row).store(rewriter, filled);
            }
        })
    });
    match store {
        Some(store) => [store, op].into_iter().for_each(|old| rewriter.erase_op(old)),
        None => rewriter.replace_op(op, &results),
    }
    Some(())
}
