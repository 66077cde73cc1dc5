//! The rules of `vector.insert`.

use passlab_ir::{Attr, Departure, Folded, OpId, Pattern, Rewriter, Type, Verified, ensure, require};

use super::position::{known, verify_indices};
use super::{FromElements, Insert, ToElements};
use crate::vector::Broadcast;
use crate::vector::layout::rebroadcast;
use crate::vector::shape::{Dim, constant_with_slice, count, dims, linearize, listable_count, rank, sizes};
use passlab_core::arith::replace_by;
use passlab_core::ub::is_poison;

static INSERTED_POISON: Departure =
    Departure { name: "inserted-poison", reference: "mlir-opt folds poison into a constant as arbitrary bytes" };

pub(super) fn verify(insert: Insert<'_>) -> Verified {
    let value = insert.value().ty();
    let depth = insert.position().len();
    let whole = rank(insert.dest().ty());
    ensure!(
        insert,
        !value.is_vector() || rank(value) > 0,
        "expected a scalar instead of a 0-d vector as the source operand"
    );
    let wanted = if value.is_vector() { "rank + source rank to match" } else { "rank to match the" };
    ensure!(
        insert,
        depth > whole || depth + rank(value) == whole,
        "expected position attribute {wanted} dest vector rank"
    );
    verify_indices(insert.op, "dest vector", "")
}

impl Insert<'_> {
    /// The position, if it is known and the value has the shape of what lies there.
    pub(super) fn known_position(self) -> Option<&'static [i64]> {
        known(self.position()).filter(|_| sizes(self.dest().ty()).ends_with(sizes(self.value().ty())))
    }
}

/// An earlier insertion at the same position leaves no trace.
pub(super) fn skip_overwritten(insert: Insert<'_>) -> Option<Folded> {
    let earlier = insert.dest().defined_by::<Insert>().filter(|earlier| earlier.dest() != insert.dest())?;
    let is_same_place =
        earlier.position() == insert.position() && earlier.dynamic_position().eq(insert.dynamic_position());
    is_same_place.then(|| Folded::with_operand(1, earlier.dest()))
}

pub(super) fn into_constant(insert: Insert<'_>) -> Option<Attr> {
    let whole = insert.dest().constant()?.as_dense()?;
    let value = insert.value().constant()?;
    if is_poison(value) && insert.known_position().is_some() {
        return insert.decline_by(&INSERTED_POISON);
    }
    let part = if value.is_number() { Attr::dense(Type::vector(&[], value.ty()?), [value]) } else { value };
    constant_with_slice(whole, part.as_dense()?, insert.known_position()?, !insert.result().has_one_use())
}

pub(super) static PATTERNS: &[Pattern] = &[
    Pattern::new("InsertToBroadcast", overwrite_all),
    Pattern::new("InsertSplatToSplat", |rewriter, op| rebroadcast(rewriter, op, 2)),
    Pattern::new("InsertChainFullyInitialized", list_all_inserted),
];

fn overwrite_all(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let insert = rewriter.view::<Insert>(op);
    let value = insert.value();
    let dest = dims(insert.dest().ty());
    let is_whole = dest.strip_suffix(&dims(value.ty())[..])?.iter().all(|&dim| dim == Dim::UNIT);
    let value = (is_whole && value.ty().is_vector()).then(|| value.id())?;
    replace_by(rewriter, op, &Broadcast, &[value])
}

/// The last of a chain of insertions that write every element is a list of those elements.
fn list_all_inserted(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let last = rewriter.view::<Insert>(op);
    let ty = last.dest().ty();
    let is_continued = last.result().uses().any(|used| used.op.is(&Insert) && used.index == 1);
    let total = listable_count(ty).filter(|_| !is_continued)?;
    // With one use for each link, the chain cannot run in a circle.
    let mut pieces = Vec::new();
    let mut link = Some(last);
    while let Some(insert) = link {
        let start = linearize(insert.known_position()?, sizes(ty)) as usize;
        pieces.push((insert.value().id(), start..start + count(insert.value().ty()) as usize));
        link = insert.dest().defined_by();
        require!(link.is_none_or(|earlier| earlier.result().has_one_use()), "an insertion of the chain has other uses");
    }
    require!(
        pieces.iter().map(|(_, range)| range.len()).sum::<usize>() >= total,
        "the insertions do not cover the vector"
    );
    let mut is_written = vec![false; total];
    let mut missing = total;
    let oldest = pieces.iter().position(|(_, range)| {
        missing -= range.clone().filter(|&index| !std::mem::replace(&mut is_written[index], true)).count();
        missing == 0
    })?;
    let mut elements = vec![pieces[0].0; total];
    for (value, range) in pieces.drain(..=oldest).rev() {
        if rewriter.value(value).ty().is_vector() {
            let unpacked = ToElements::builder(rewriter).source(value).create();
            elements[range].copy_from_slice(&rewriter.op(unpacked).results().ids());
        } else {
            elements[range.start] = value;
        }
    }
    replace_by(rewriter, op, &FromElements, &elements)
}
