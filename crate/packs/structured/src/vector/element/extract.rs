//! The rules of `vector.extract`, most of which look past the op that made the vector.

use passlab_interfaces::chain::{Chain, Written};
use passlab_ir::{Attr, DYNAMIC, Folded, OpId, Rewriter, Type, Value, ValueIds, Verified, ensure, require};

use super::position::{POISON_INDEX, known, moved, part_type, verify_indices};
use super::{Extract, Insert};
use crate::vector::layout::is_broadcastable;
use crate::vector::mask::uniform_mask;
use crate::vector::shape::{Dim, constant_slice, delinearize, dims, linearize, rank, sizes, verify_inferred};
use crate::vector::slice::inserted_over;
use crate::vector::{Broadcast, CreateMask, ExtractStridedSlice, MAX_CHAIN, ShapeCast, Shuffle, Transpose};
use passlab_core::arith::{self, replace_by};
use passlab_core::ub::is_poison;

pub(super) fn verify(extract: Extract<'_>) -> Verified {
    let found = extract.result().ty();
    let inferred = part_type(extract.source().ty(), extract.position().len());
    ensure!(
        extract,
        !found.is_vector() || rank(found) > 0,
        "expected a scalar instead of a 0-d vector as the result type"
    );
    verify_indices(extract.op, "vector", " or poison (-1)")?;
    let is_single = |vector: Type, scalar| dims(vector) == [Dim::UNIT] && vector.element() == Some(scalar);
    if is_single(found, inferred) || is_single(inferred, found) {
        Ok(())
    } else {
        verify_inferred(extract.op, inferred)
    }
}

impl Extract<'_> {
    /// The position, if it is known and the result is just what lies there.
    pub(super) fn known_position(self) -> Option<&'static [i64]> {
        known(self.position()).filter(|position| position.len() + rank(self.result().ty()) == rank(self.source().ty()))
    }
}

fn from(source: Value<'_>, position: &[i64]) -> Folded {
    moved([source.id()][..].into(), position)
}

pub(super) fn of_constant(extract: Extract<'_>) -> Option<Attr> {
    let constant = extract.source().constant()?;
    let ty = extract.result().ty();
    let Some(dense) = constant.as_dense() else { return is_poison(constant).then_some(constant) };
    let position = if dense.is_splat() { &[] } else { extract.known_position()? };
    if ty.is_vector() {
        constant_slice(dense, ty, position)
    } else {
        Some(dense.get(linearize(position, sizes(dense.ty())) as usize))
    }
}

pub(super) fn of_extract(outer: Extract<'_>) -> Option<Folded> {
    let inner = outer.source().defined_by::<Extract>()?;
    Some(from(inner.source(), &[inner.known_position()?, known(outer.position())?].concat()))
}

static INSERTIONS: Chain =
    Chain { link: |value| value.defined_by::<Insert>().map(|insert| (insert.dest(), Written::at(insert.position()))) };

/// Follows the wanted part back through transposes, and past insertions that lie elsewhere.
pub(super) fn through_inserts_and_transposes(extract: Extract<'_>) -> Option<Folded> {
    extract.source().defining_op().filter(|op| op.is(&Insert) || op.is(&Transpose))?;
    // Each dimension of the result is tracked as a negative mark, since a transpose may move it.
    let marks: Vec<_> = (1..=rank(extract.result().ty()) as i64).map(|mark| -mark).collect();
    let mut source = extract.source();
    let mut position = [extract.known_position()?, &marks].concat();
    for _ in 0..MAX_CHAIN {
        if let Some(transpose) = source.defined_by::<Transpose>() {
            (source, position) = (transpose.vector(), transpose.source_position(&position));
            continue;
        }
        let wanted = Written::at(&position);
        source = INSERTIONS.skip(source, &|written| written.is_apart_from(&wanted));
        if source.defined_by::<Transpose>().is_some() {
            continue;
        }
        let Some(insert) = source.defined_by::<Insert>() else { break };
        let within = position.strip_prefix(insert.known_position()?)?.strip_suffix(&marks[..])?;
        return Some(if within.is_empty() { insert.value().into() } else { from(insert.value(), within) });
    }
    position.strip_suffix(&marks[..]).filter(|_| source != extract.source()).map(|position| from(source, position))
}

/// What `value` repeats, by a broadcast or by a shape cast that only adds leading dimensions.
fn repeated(value: Value<'_>) -> Option<Value<'_>> {
    let adds_dims = |cast: &ShapeCast<'_>| dims(value.ty()).ends_with(&dims(cast.source().ty()));
    let cast = || value.defined_by::<ShapeCast>().filter(adds_dims).map(ShapeCast::source);
    value.defined_by::<Broadcast>().map(Broadcast::source).or_else(cast)
}

pub(super) fn of_broadcast(extract: Extract<'_>) -> Option<Folded> {
    let input = repeated(extract.source())?;
    let ty = extract.result().ty();
    if input.ty() == ty {
        return Some(input.into());
    }
    let input_dims = dims(input.ty());
    let leading = input_dims
        .strip_suffix(&dims(ty)[..])
        .filter(|_| ty == part_type(extract.source().ty(), extract.position().len()))?;
    let added = rank(extract.source().ty()) - input_dims.len();
    let mut dynamic = extract.dynamic_position();
    let mut position = Vec::new();
    let mut operands = ValueIds::from_elem(input.id(), 1);
    for (dim, &index) in extract.position().iter().enumerate() {
        let operand = if index == DYNAMIC { dynamic.next() } else { None };
        match dim.checked_sub(added).map(|own| leading[own]) {
            None => {}
            Some(Dim::UNIT) => position.push(0),
            Some(_) => {
                position.push(index);
                operands.extend(operand.map(Value::id));
            }
        }
    }
    Some(moved(operands, &position))
}

pub(super) fn of_shuffle(extract: Extract<'_>) -> Option<Folded> {
    let shuffle = extract.source().defined_by::<Shuffle>().filter(|shuffle| rank(shuffle.v1().ty()) == 1)?;
    let &[index] = extract.known_position()? else { return None };
    let (source, row) = shuffle.source_of(shuffle.mask()[index as usize]);
    Some(from(source, &[row]))
}

pub(super) fn of_shape_cast(extract: Extract<'_>) -> Option<Folded> {
    let source = extract.source().defined_by::<ShapeCast>()?.source();
    let position = extract.known_position()?;
    let source_dims = dims(source.ty());
    let leading = source_dims.strip_suffix(&dims(extract.result().ty())[..])?;
    // Where a row starts is not known past a scalable dimension.
    let is_fixed = |dims: &[Dim]| dims.iter().skip_while(|&&dim| dim == Dim::UNIT).skip(1).all(|dim| !dim.is_scalable);
    require!(is_fixed(leading) && is_fixed(&dims(extract.source().ty())[..position.len()]), "a dimension is scalable");
    let index = linearize(position, &sizes(extract.source().ty())[..position.len()]);
    (index >= 0).then(|| from(source, &delinearize(index, &sizes(source.ty())[..leading.len()])))
}

pub(super) fn of_slice(extract: Extract<'_>) -> Option<Folded> {
    let slice = extract.source().defined_by::<ExtractStridedSlice>()?;
    let position = extract.known_position()?;
    let offsets = slice.offsets().into_iter().chain(std::iter::repeat(0));
    let position: Vec<_> = position.iter().zip(offsets).map(|(index, offset)| index + offset).collect();
    (part_type(slice.source().ty(), position.len()) == extract.result().ty()).then(|| from(slice.source(), &position))
}

pub(super) fn of_inserted_slice(extract: Extract<'_>) -> Option<Folded> {
    let position = extract.known_position()?;
    let ty = extract.result().ty();
    let extents = [&vec![1; position.len()], sizes(ty)].concat();
    let (value, position) = inserted_over(extract.source(), position, &extents, &|part| rank(part) >= rank(ty))?;
    Some(from(value, &position))
}

pub(super) fn broadcast_less(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let source = repeated(rewriter.op(op).operand(0))?;
    let ty = rewriter.op(op).result(0).ty();
    let source = (ty.is_vector() && is_broadcastable(source.ty(), ty)).then(|| source.id())?;
    replace_by(rewriter, op, &Broadcast, &[source])
}

/// A row of a mask is empty if it lies outside the bounds, and has the remaining bounds if it lies inside.
pub(super) fn smaller_mask(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let extract = rewriter.view::<Extract>(op);
    let mask = extract.source().defined_by::<CreateMask>()?;
    let ty = extract.result().ty();
    let position = extract.position();
    require!(
        ty.is_vector() && ty == part_type(mask.result().ty(), position.len()) && !position.contains(&POISON_INDEX),
        "the part is not a whole row of the mask"
    );
    let is_inside = |((&index, bound), dim): ((&i64, Value<'_>), Dim)| match (index, bound.constant_i64()?) {
        (DYNAMIC, bound) => (bound >= dim.size && !dim.is_scalable).then_some(true),
        (index, bound) => Some(index < bound),
    };
    let answers: Vec<_> = position.iter().zip(mask.bounds()).zip(dims(mask.result().ty())).map(is_inside).collect();
    if answers.contains(&Some(false)) || uniform_mask(mask.result()) == Some(false) {
        arith::Constant::builder(rewriter).value(Attr::splat(ty, Attr::bool(false))).replace(op);
        return Some(());
    }
    let bounds = (!answers.contains(&None)).then(|| mask.bounds().slice(position.len()..).ids())?;
    replace_by(rewriter, op, &CreateMask, &bounds)
}

/// Extracting every element of a shape cast only drops unit dimensions.
pub(super) fn cast_directly(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let extract = rewriter.view::<Extract>(op);
    let source = extract.source().defined_by::<ShapeCast>()?.source();
    let drops_units = dims(extract.source().ty()).iter().take(extract.position().len()).all(|&dim| dim == Dim::UNIT);
    let source = (drops_units && extract.result().ty().is_vector()).then(|| source.id())?;
    replace_by(rewriter, op, &ShapeCast, &[source])
}
