//! Lowers `vector.broadcast`, one dimension at a time, until only scalars are broadcast.

use passlab_ir::{OpId, Pattern, Rewriter, require};
use passlab_structured::vector::Broadcast;
use passlab_structured::vector::shape::{dims, rank};

use crate::build::{SCALABLE_ROWS, VectorBuilder, replace, rows, without_leading};

pub static PATTERNS: &[Pattern] = &[Pattern::new("BroadcastOpLowering", lower).rooted_at(&Broadcast)];

fn lower(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let broadcast = rewriter.view::<Broadcast>(op);
    let source = broadcast.source().id();
    let from = broadcast.source().ty();
    let to = broadcast.result().ty();
    require!(from.is_vector(), "the source is a scalar already");
    if from == to {
        return replace(rewriter, op, source);
    }
    if rank(to) == 1 {
        let scalar = rewriter.extract(source, &vec![0; rank(from)]);
        let result = rewriter.broadcast(scalar, to);
        return replace(rewriter, op, result);
    }
    if dims(to)[0].is_scalable && (rank(from) < rank(to) || dims(from)[0] != dims(to)[0]) {
        broadcast.depart_by_keeping(&SCALABLE_ROWS);
    }
    let rows = rows(to)?;
    let row_type = without_leading(to, 1);
    let new_row = (rank(from) < rank(to)).then(|| rewriter.broadcast(source, row_type));
    let mut result = rewriter.poison(to);
    let row_from = |rewriter: &mut Rewriter<'_>, index| {
        let part = rewriter.extract(source, &[index]);
        rewriter.broadcast(part, row_type)
    };
    let repeated = new_row.or_else(|| (dims(from)[0] != dims(to)[0]).then(|| row_from(rewriter, 0)));
    for index in rows {
        let row = repeated.unwrap_or_else(|| row_from(rewriter, index));
        result = rewriter.insert(row, result, &[index]);
    }
    replace(rewriter, op, result)
}
