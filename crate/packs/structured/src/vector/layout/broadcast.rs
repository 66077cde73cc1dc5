//! The rules of `vector.broadcast`.

use passlab_ir::{Folded, OpId, Rewriter, Type, Value, Verified};

use super::{Broadcast, ShapeCast};
use crate::vector::shape::{Dim, dims, rank};
use passlab_core::arith::replace_by;

/// Why one type does not broadcast to another.
fn obstacle(source: Type, target: Type) -> Option<String> {
    if !source.is_vector() {
        return (Some(source) != target.element()).then(|| "source type is not a vector".into());
    }
    if rank(source) > rank(target) {
        return Some("source rank higher than destination rank".into());
    }
    let mut pairs = dims(source).into_iter().zip(dims(target).split_off(rank(target) - rank(source)));
    pairs
        .find(|&(from, to)| from != to && from != Dim::UNIT)
        .map(|(from, to)| format!("dimension mismatch ({from} vs. {to})"))
}

pub(in crate::vector) fn is_broadcastable(source: Type, target: Type) -> bool {
    obstacle(source, target).is_none()
}

pub(super) fn verify(broadcast: Broadcast<'_>) -> Verified {
    obstacle(broadcast.source().ty(), broadcast.result().ty()).map_or(Ok(()), |why| Err(broadcast.error(why)))
}

/// The scalar that a value is a broadcast of.
pub(in crate::vector) fn splat_source(value: Value<'_>) -> Option<Value<'_>> {
    value.defined_by::<Broadcast>().map(Broadcast::source).filter(|source| !source.ty().is_vector())
}

/// Replaces an op by a broadcast of the scalar that each of its first `count` operands is a broadcast of.
pub(in crate::vector) fn rebroadcast(rewriter: &mut Rewriter<'_>, op: OpId, count: usize) -> Option<()> {
    let mut sources = rewriter.op(op).operands().take(count).map(splat_source);
    let scalar = sources.next()?.filter(|&first| sources.all(|other| other == Some(first)))?;
    replace_by(rewriter, op, &Broadcast, &[scalar.id()])
}

/// A cast that only adds or drops leading unit dimensions makes no difference to a broadcast.
pub(super) fn skip_shape_cast(broadcast: Broadcast<'_>) -> Option<Folded> {
    let source = broadcast.source().defined_by::<ShapeCast>()?.source();
    let before = dims(source.ty());
    let after = dims(broadcast.source().ty());
    let keeps_trailing = before.ends_with(&after) || after.ends_with(&before);
    (keeps_trailing && is_broadcastable(source.ty(), broadcast.result().ty())).then(|| Folded::with_operand(0, source))
}

pub(super) fn merge(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let source = rewriter.op(op).operand(0).defined_by::<Broadcast>()?.source().id();
    replace_by(rewriter, op, &Broadcast, &[source])
}
