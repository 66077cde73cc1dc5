//! Lowers a transfer to one transfer for each row.
//!
//! The rows of a row go straight into, or come straight from, the outermost vector.

use passlab_core::arith;
use passlab_ir::{Attr, DYNAMIC, Departure, Op, OpId, Rewriter, ValueId, ValueIds};
use passlab_structured::vector::shape::rank;
use passlab_structured::vector::{Extract, Insert};

use super::{Options, PENDING, require_rows, unmasked};
use crate::build::{VectorBuilder, part_type, rows};
use crate::transfer::{Access, Direction};

/// The part of a larger vector that a transfer reads into, or writes from.
struct Part {
    whole: ValueId,
    position: Vec<i64>,
    dynamic_position: ValueIds,
}

impl Part {
    fn all_of(whole: ValueId) -> Self {
        Self { whole, position: Vec::new(), dynamic_position: ValueIds::new() }
    }

    fn position_of(&self, row: i64) -> Vec<i64> {
        [&self.position[..], &[row]].concat()
    }
}

static KEPT_PADDING: Departure = Departure {
    name: "unrolled-read-padding",
    reference: "mlir-opt reads rows straight into the vector that takes them, and so leaves out the padding",
};

/// The `vector.insert` that is a read's only use, if the rows may go straight into its destination.
fn receiving_insert<'a>(read: Op<'a>, access: &Access) -> Option<Insert<'a>> {
    let result = Some(read.result(0)).filter(|result| result.has_one_use())?;
    let insert = result.users().next()?.cast::<Insert>().filter(|insert| insert.value() == result)?;
    // The destination of a row that this lowering made has the padding in it already.
    if read.attr(PENDING).is_some() {
        return Some(insert);
    }
    let is_later = |op: Op<'_>| op.block() == read.block() && read.is_before(op);
    let is_ready = insert.block() == read.block()
        && !insert.position().contains(&DYNAMIC)
        && !insert.dest().defining_op().is_some_and(is_later);
    if !access.is_in_bounds() || access.mask.is_some() {
        read.depart(&KEPT_PADDING);
        return None;
    }
    is_ready.then_some(insert)
}

pub(super) fn lower(rewriter: &mut Rewriter<'_>, op: OpId, options: Options) -> Option<()> {
    let access = unmasked(rewriter, op)?;
    require_rows(&access, options)?;
    let rows = rows(access.vector_type)?;
    let mut insert = None;
    let part = match access.direction {
        Direction::Write { vector } => {
            rewriter.value(vector).defined_by::<Extract>().map_or(Part::all_of(vector), |it| Part {
                whole: it.source().id(),
                position: it.position().into(),
                dynamic_position: it.dynamic_position().ids(),
            })
        }
        Direction::Read { padding } => match receiving_insert(rewriter.op(op), &access) {
            Some(it) => {
                insert = Some(it.id());
                Part { position: it.position().into(), ..Part::all_of(it.dest().id()) }
            }
            None => Part::all_of(rewriter.broadcast(padding, access.vector_type)),
        },
    };
    let access = access.with_mask_by_rows(rewriter, op);
    let mut state: ValueIds = match access.direction {
        Direction::Read { .. } => [part.whole][..].into(),
        Direction::Write { .. } => access.base_type.is_tensor().then_some(access.base).into_iter().collect(),
    };
    for index in rows {
        let row = arith::index_constant(rewriter, index);
        let present =
            |rewriter: &mut Rewriter<'_>| transfer_row(rewriter, &access, &part, (index, row), &state, options);
        state = access.if_has_row(rewriter, row, &state, &present, &|_| {});
    }
    rewriter.replace_op(insert.unwrap_or(op), &state);
    if insert.is_some() {
        rewriter.erase_op(op);
    }
    Some(())
}

/// `state` is the vector that is being read, or the tensor that is being written, or nothing.
fn transfer_row(
    rewriter: &mut Rewriter<'_>,
    access: &Access,
    part: &Part,
    (index, row): (i64, ValueId),
    state: &[ValueId],
    options: Options,
) -> ValueIds {
    let mut transfer = access.row(rewriter, row);
    let position = part.position_of(index);
    let is_scalar = rank(transfer.vector_type) == 0;
    if let Direction::Write { vector } = &mut transfer.direction {
        let extract = Extract::builder(rewriter).source(part.whole).dynamic_position(&part.dynamic_position);
        *vector = extract.position(&position).result(part_type(access.vector_type, 1)).create_value();
        if is_scalar {
            *vector = rewriter.broadcast(*vector, transfer.vector_type);
        }
        transfer.base = state.first().copied().unwrap_or(transfer.base);
    }
    transfer.mask = match access.mask {
        Some(mask) if access.has_mask_rows(rewriter) => Some(rewriter.extract(mask, &[index])),
        mask => mask.filter(|_| access.along[0].is_none()),
    };
    let new = transfer.create(rewriter);
    let mut results = rewriter.op(new).results().ids();
    if let Direction::Read { .. } = transfer.direction {
        if require_rows(&transfer, options).is_some() {
            rewriter.silently().set_attr(new, PENDING, Some(Attr::UNIT));
        }
        let read = if is_scalar { rewriter.extract(results[0], &[]) } else { results[0] };
        results[0] = rewriter.insert(read, state[0], &position);
    }
    results
}
