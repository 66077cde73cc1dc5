//! A pad with one value as a read that reaches past its source.

use passlab_core::arith;
use passlab_core::indexing::{Slice, all_known_as, known};
use passlab_interfaces::result_shapes::reify;
use passlab_ir::{OpId, Pattern, Rewriter, Type, ValueId, require};
use passlab_structured::linalg::shape_of;
use passlab_structured::tensor::{ExtractSlice, InsertSlice, Pad, UniformPad, empty_as};
use passlab_structured::vector::shape::{Dim, vector_of};
use passlab_structured::vector::{TransferRead, TransferWrite, masking};
use passlab_vectors::build::VectorBuilder;
use passlab_vectors::transfer::{Access, Direction};

use super::transfers::{Guard, origin, read, write};
use super::{Vectorized, ensure, shape_for};

/// They go ahead of the pattern that takes any pad apart.
pub static INTO_USERS: &[Pattern] = &[
    Pattern::new("PadOpVectorizationWithTransferReadPattern", |rewriter, op| into_users(rewriter, op, into_read))
        .rooted_at(&Pad)
        .with_benefit(2),
    Pattern::new("PadOpVectorizationWithTransferWritePattern", |rewriter, op| into_users(rewriter, op, into_write))
        .rooted_at(&Pad)
        .with_benefit(2),
    Pattern::new("PadOpVectorizationWithInsertSlicePattern", |rewriter, op| into_users(rewriter, op, into_insertion))
        .rooted_at(&Pad)
        .with_benefit(2),
];

/// A pad that adds one value, and only at the ends.
fn at_ends(rewriter: &Rewriter<'_>, op: OpId) -> Vectorized<(UniformPad, ValueId)> {
    let pad = rewriter.view::<Pad>(op);
    let uniform = UniformPad::of(pad).ok_or("the padding is not one value")?;
    let element = pad.source().ty().element_or_self();
    ensure(element.is_integer_or_index() || element.is_float(), "an element is no number")?;
    ensure(all_known_as(rewriter, &uniform.low, 0), "the pad may add elements at the start")?;
    Ok((uniform, pad.source().id()))
}

pub fn vectorize(rewriter: &mut Rewriter<'_>, op: OpId, sizes: &[Dim]) -> Vectorized {
    let (pad, source) = at_ends(rewriter, op)?;
    ensure(!sizes.is_empty(), "a pad needs vector sizes")?;
    let ty = rewriter.op(op).result(0).ty();
    let vector_type = vector_of(&shape_for(&pad.shape, sizes)?, ty.element_or_self());
    let padding = pad.value(rewriter);
    let result_sizes = reify(rewriter, op).ok_or("the pad's sizes are not known")?.swap_remove(0);
    let vector = read(rewriter, source, vector_type, Some(padding), Guard::Mask);
    let dest = empty_as(rewriter, &result_sizes, ty);
    let mut result = write(rewriter, vector, dest, Guard::Mask)[0];
    if rewriter.type_of(result) != ty {
        result = arith::convert(rewriter, &passlab_structured::tensor::Cast, result, ty);
    }
    rewriter.replace_op(op, &[result]);
    Ok(())
}

/// It is given the pad, its source and a user.
type Fold = fn(&mut Rewriter<'_>, &UniformPad, ValueId, OpId) -> Option<()>;

fn into_users(rewriter: &mut Rewriter<'_>, op: OpId, fold: Fold) -> Option<()> {
    let (pad, source) = at_ends(rewriter, op).map_or_else(passlab_ir::decline, Some)?;
    let users: Vec<_> = rewriter.op(op).users().map(|user| user.id()).collect();
    let mut is_folded = |user: OpId| {
        let result = rewriter.op(op).result(0);
        let is_padded = !rewriter.op(user).is_erased() && rewriter.op(user).operands().any(|operand| operand == result);
        let is_first = is_padded && rewriter.op(user).operand(rewriter.op(user).is(&TransferWrite).into()) == result;
        is_first && masking(rewriter.op(user)).is_none() && fold(rewriter.at(user), &pad, source, user).is_some()
    };
    (users.into_iter().filter(|&user| is_folded(user)).count() > 0).then_some(())
}

/// The transfer on the pad's source. The dimensions that it runs along get their bounds checked, and it must run
/// along all that are padded.
fn on_source(rewriter: &Rewriter<'_>, pad: &UniformPad, source: ValueId, transfer: OpId) -> Option<Access> {
    let access = Access::of(rewriter.op(transfer));
    let is_checked = |dim: usize| access.along.contains(&Some(dim)) || known(rewriter, pad.high[dim]) == Some(0);
    require!(access.is_in_bounds() && access.mask.is_none(), "the transfer has a padding of its own");
    require!((0..pad.high.len()).all(is_checked), "the transfer may start in the padding");
    let in_bounds = access.along.iter().map(Option::is_none).collect();
    Some(Access { base: source, base_type: rewriter.type_of(source), in_bounds, ..access })
}

fn into_read(rewriter: &mut Rewriter<'_>, pad: &UniformPad, source: ValueId, user: OpId) -> Option<()> {
    rewriter.op(user).cast::<TransferRead>()?;
    let access = on_source(rewriter, pad, source, user)?;
    let read = Access { direction: Direction::Read { padding: pad.value(rewriter) }, ..access }.create(rewriter);
    rewriter.replace_op_with(user, read);
    Some(())
}

/// A write into the padded tensor, from which the padding is cut again, is a write into the source.
fn into_write(rewriter: &mut Rewriter<'_>, pad: &UniformPad, source: ValueId, user: OpId) -> Option<()> {
    let updated = rewriter.op(user).cast::<TransferWrite>()?.updated().filter(|updated| updated.has_one_use())?;
    let cut = updated.users().next()?.cast::<ExtractSlice>()?;
    let slice = Slice::of(cut.op);
    let ty = rewriter.type_of(source);
    let made_as = rewriter.value(source).defined_by::<ExtractSlice>().map(|maker| Slice::of(maker.op).sizes);
    let has_same_sizes = cut.result().ty() == ty && (ty.has_static_shape() || made_as.as_ref() == Some(&slice.sizes));
    let is_leading = all_known_as(rewriter, &slice.offsets, 0) && all_known_as(rewriter, &slice.strides, 1);
    require!(has_same_sizes && is_leading, "the slice may not be the pad's source");
    let cut = cut.id();
    let write = on_source(rewriter, pad, source, user)?.create(rewriter);
    rewriter.replace_op_with(cut, write);
    rewriter.erase_op(user);
    Some(())
}

fn into_insertion(rewriter: &mut Rewriter<'_>, pad: &UniformPad, source: ValueId, user: OpId) -> Option<()> {
    let insertion = rewriter.op(user).cast::<InsertSlice>()?;
    let slice = Slice::of(insertion.op);
    let dest = insertion.dest().id();
    let shape = shape_for(&pad.shape, &[]).ok()?;
    let expected = std::iter::repeat_n(1, shape_of(insertion.dest().ty()).len() - shape.len()).chain(pad.shape.clone());
    let is_whole = slice.sizes.iter().zip(expected).all(|(&size, expected)| known(rewriter, size) == Some(expected));
    require!(
        is_whole && all_known_as(rewriter, &slice.strides, 1),
        "the slice has strides, or adds an inner dimension"
    );
    let ty = vector_of(&shape, rewriter.type_of(source).element_or_self());
    let padding = pad.value(rewriter);
    let indices = origin(rewriter, source);
    let read = Access::plain(rewriter, Direction::Read { padding }, ty, source, indices);
    let read = Access { in_bounds: vec![false; shape.len()], ..read }.create(rewriter);
    let vector = rewriter.op(read).result(0).id();
    let indices = slice.offsets.iter().map(|&offset| arith::value_of(rewriter, offset, Type::INDEX)).collect();
    let write = Access::plain(rewriter, Direction::Write { vector }, ty, dest, indices).create(rewriter);
    rewriter.replace_op_with(user, write);
    Some(())
}
