//! Operands of a structured op whose elements are known, or do not matter.

use passlab_core::arith;
use passlab_ir::{AffineMap, Attr, Departure, Location, Mapping, Op, OpId, Rewriter, Value, require};
use rustc_hash::FxHashSet;

use super::sole_producer;
use crate::linalg::{Fill, Nest, Structured, shape_of};
use crate::tensor::{self, Empty};

static PARTLY_WRITTEN: Departure = Departure {
    name: "fuse-partly-written-init",
    reference: "mlir-opt replaces an init that the body does not read by an empty tensor, which loses the elements \
                that the op does not write",
};

/// Each element of a filled tensor is the fill's value.
pub fn read_fill_value(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.view::<Structured>(id);
    require!(op.is_on_tensors(), "the op is not on tensors");
    let read = op.inputs().enumerate().filter(|&(at, _)| op.reads_element(at));
    let filled =
        read.filter_map(|(at, input)| Some((op.element(at).id(), input.defined_by::<Fill>()?.operand(0).id())));
    let filled: Vec<_> = filled.collect();
    require!(!filled.is_empty(), "the body reads no filled tensor");
    filled.into_iter().for_each(|(element, value)| rewriter.replace_all_uses(element, value));
    Some(())
}

/// The one number that a constant holds.
fn uniform_number(value: Value<'_>) -> Option<Attr> {
    let constant = value.constant().filter(|_| !value.ty().is_vector())?;
    let is_index_splat = value.ty().is_tensor() && value.ty().element_or_self().is_index();
    let number = constant.as_splat().unwrap_or(constant);
    (number.is_number() && number.ty() == Some(value.ty().element_or_self()) && !is_index_splat).then_some(number)
}

/// An input that is one number throughout becomes a scalar that the body uses.
pub fn inline_splat(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.view::<Structured>(id);
    require!(op.is_on_tensors(), "the op is not on tensors");
    let (at, number) = op.inputs().enumerate().find_map(|(at, input)| Some((at, uniform_number(input)?)))?;
    let mut nest = Nest::of(op);
    nest.inputs.remove(at);
    require!(nest.is_bounded(), "only the constant tells the range of a loop");
    let element = op.element(at).id();
    let origin = op.operand(at).location();
    let others = op.inputs().enumerate().filter(|&(other, _)| other != at).map(|(_, input)| input.location());
    let location = Location::fused([op.location()].into_iter().chain(others), None);
    let mut mapping = Mapping::default();
    mapping.values.insert(element, arith::constant(rewriter.set_location(origin), number));
    let new = nest.create_with_body_of(rewriter.set_location(location), id, &mut mapping);
    rewriter.replace_op_with(id, new);
    Some(())
}

/// Whether the subscripts reach every element of a shape.
fn covers(map: &AffineMap, shape: &[i64]) -> bool {
    let mut seen = FxHashSet::default();
    let mut dimensions = map.results.iter().zip(shape);
    dimensions.all(|(subscript, &size)| size == 1 || subscript.as_dim().is_some_and(|position| seen.insert(position)))
}

/// An init that is overwritten unread matters only for its sizes.
pub fn write_to_empty(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.view::<Structured>(id);
    let is_unread = |&at: &usize| {
        let init = op.operand(at);
        !op.reads_element(at) && init.ty().is_ranked_tensor() && !init.defining_op().is_some_and(|it| it.is(&Empty))
    };
    let mut unread: Vec<_> = (op.inputs().len()..op.operands().len()).filter(is_unread).collect();
    unread.retain(|&at| {
        let is_covered = covers(&op.maps()[at], shape_of(op.operand(at).ty()));
        if !is_covered {
            op.depart(&PARTLY_WRITTEN);
        }
        is_covered
    });
    require!(!unread.is_empty(), "each init is read, or is empty already");
    for at in unread {
        let empty = tensor::empty_like(rewriter, rewriter.op(id).operand(at).id());
        rewriter.set_operand(id, at, empty);
    }
    Some(())
}

/// An op that only permutes the elements of a constant is a constant.
pub fn transpose_constant(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.op(id).cast::<Structured>()?;
    let input = op.inputs().only()?;
    let source = sole_producer(input).and_then(Op::constant)?.as_dense()?;
    let ty = op.results().only()?.ty();
    let element = ty.element()?;
    require!(
        ty.has_static_shape() && (element.is_integer() || element.is_float()),
        "the result is no fixed array of numbers"
    );
    require!(op.payload().only_op()?.operand(0) == op.element(0), "the body does not hand its input on");
    let maps = op.maps();
    let [from, to] = [maps[0].as_permutation()?, maps[1].as_permutation()?];
    let constant = if source.is_splat() {
        source.reshaped(ty)
    } else {
        // For each loop, how far one step moves in the source.
        let mut steps = vec![0; from.len()];
        let mut stride = 1;
        for (&position, &size) in from.iter().zip(shape_of(input.ty())).rev() {
            steps[position as usize] = stride;
            stride *= size as usize;
        }
        let mut data = Vec::with_capacity(source.data().len());
        for mut index in 0..source.count() as usize {
            let mut offset = 0;
            for (&position, &size) in to.iter().zip(shape_of(ty)).rev() {
                offset += index % size as usize * steps[position as usize];
                index /= size as usize;
            }
            data.extend_from_slice(source.element_bytes(offset));
        }
        Attr::dense_from_bytes(ty, &data)
    };
    let constant = arith::constant(rewriter, constant);
    rewriter.replace_op(id, &[constant]);
    Some(())
}
