//! The rules of `vector.from_elements` and `vector.to_elements`.

use passlab_ir::{Attr, FoldResult, OpId, Rewriter, Value, Values};

use super::position::extract;
use super::{Extract, FromElements, ToElements};
use crate::vector::layout::splat_source;
use crate::vector::shape::{count, delinearize, is_scalable, linearize, rank, sizes};
use crate::vector::{Broadcast, ShapeCast};
use passlab_core::arith::replace_by;

/// The elements that an extraction takes from a list.
fn extracted(extract: Extract<'_>) -> Option<Values<'_>> {
    let list = extract.source().defined_by::<FromElements>()?;
    let start = linearize(extract.known_position()?, sizes(list.dest().ty())) as usize;
    Some(list.elements().slice(start..start + count(extract.result().ty()) as usize))
}

pub(super) fn listed_element(extract: Extract<'_>) -> Option<Value<'_>> {
    extracted(extract)?.only().filter(|element| element.ty() == extract.result().ty())
}

pub(super) fn shorter_list(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let elements = extracted(rewriter.view(op)).filter(|_| rewriter.op(op).result(0).ty().is_vector())?.ids();
    replace_by(rewriter, op, &FromElements, &elements)
}

/// A list of all of a vector's elements, in order, is that vector.
pub(super) fn reassembled(list: FromElements<'_>) -> Option<Value<'_>> {
    let unpacked = list.elements().get(0)?.defined_by::<ToElements>()?;
    (unpacked.source().ty() == list.dest().ty() && unpacked.elements().eq(list.elements())).then(|| unpacked.source())
}

pub(super) fn constant_list(list: FromElements<'_>) -> Option<Attr> {
    let number = |element: Value<'_>| element.constant().filter(|known| known.is_number());
    Some(Attr::dense(list.dest().ty(), list.elements().map(number).collect::<Option<Vec<_>>>()?))
}

pub(super) fn repeated_element(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let mut elements = rewriter.op(op).operands();
    let element = elements.next().filter(|&first| elements.all(|other| other == first))?.id();
    replace_by(rewriter, op, &Broadcast, &[element])
}

/// A list of extractions that run through whole rows of one vector is a cast of those rows.
pub(super) fn consecutive_elements(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let elements = Some(rewriter.op(op).operands()).filter(|elements| elements.len() > 1)?;
    let first = elements.at(0).defined_by::<Extract>().filter(|first| !is_scalable(first.source().ty()))?;
    let source = first.source();
    let start = first.known_position()?;
    let shape = sizes(first.source().ty());
    let mut depth = shape.len();
    let mut covered = 1_i64;
    while depth > 0 && start[depth - 1] == 0 && covered < elements.len() as i64 {
        depth -= 1;
        covered = covered.saturating_mul(shape[depth]);
    }
    let is_at = |(offset, element): (i64, Value<'_>)| {
        let position =
            element.defined_by::<Extract>().filter(|next| next.source() == source).and_then(Extract::known_position);
        position.is_some_and(|position| {
            position[..depth] == start[..depth] && linearize(&position[depth..], &shape[depth..]) == offset
        })
    };
    let source = (covered == elements.len() as i64 && (0..).zip(elements).all(is_at)).then(|| source.id())?;
    let rows = extract(rewriter, source, &start[..depth]).folded();
    replace_by(rewriter, op, &ShapeCast, &[rows])
}

pub(super) fn elements_as_listed(unpack: ToElements<'_>) -> Option<Vec<FoldResult>> {
    Some(unpack.source().defined_by::<FromElements>()?.elements().map(FoldResult::from).collect())
}

pub(super) fn elements_of_splat(unpack: ToElements<'_>) -> Option<Vec<FoldResult>> {
    Some(vec![splat_source(unpack.source())?.into(); unpack.elements().len()])
}

/// The elements of a broadcast are those of its source, repeated.
pub(super) fn elements_before_broadcast(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let broadcast =
        rewriter.op(op).operand(0).defined_by::<Broadcast>().filter(|broadcast| broadcast.source().ty().is_vector())?;
    let source = broadcast.source().id();
    let from = broadcast.source().ty();
    let to = broadcast.result().ty();
    let unpacked = ToElements::builder(rewriter).source(source).create();
    let element = |index| {
        let position = delinearize(index, sizes(to)).split_off(rank(to) - rank(from));
        let position: Vec<_> = position.iter().zip(sizes(from)).map(|(at, size)| at % size).collect();
        rewriter.op(unpacked).result(linearize(&position, sizes(from)) as usize).id()
    };
    let elements: Vec<_> = (0..count(to)).map(element).collect();
    rewriter.replace_op(op, &elements);
    Some(())
}
