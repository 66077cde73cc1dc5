//! Creating structured ops along with their payloads.

use passlab_ir::{AffineMap, Attr, OpId, Position, Rewriter, Types, ValueId};

use super::attrs::maps_attr;
use super::named::build_unary;
use super::{Generic, IteratorType, Transpose, Yield};

/// Builds what a payload yields, from one element of each operand.
pub type Payload<'a> = &'a dyn Fn(&mut Rewriter<'_>, &[ValueId]) -> Vec<ValueId>;

/// Fills the empty region of a structured op that takes an element of each of its operands.
pub fn add_payload(rewriter: &mut Rewriter<'_>, op: OpId, payload: Payload<'_>) {
    let elements: Types = rewriter.op(op).operands().map(|operand| operand.ty().element_or_self()).collect();
    let block = rewriter.create_block(rewriter.op(op).region(0).id(), None, &elements);
    let arguments = rewriter.block(block).arguments().ids();
    rewriter.inside(Position::End(block), |rewriter| {
        let values = payload(rewriter, &arguments);
        Yield::builder(rewriter).values(&values).create();
    });
}

/// Creates a `linalg.generic`, with a result for each init that is a tensor.
pub fn build_generic(
    rewriter: &mut Rewriter<'_>,
    inputs: &[ValueId],
    inits: &[ValueId],
    maps: &[AffineMap],
    iterators: &[IteratorType],
    payload: Payload<'_>,
) -> OpId {
    let types: Types = inits.iter().map(|&init| rewriter.value(init).ty()).filter(|ty| ty.is_tensor()).collect();
    let iterators: Vec<_> = iterators.iter().copied().map(Attr::from).collect();
    let mut generic =
        Generic::builder(rewriter).inputs(inputs).outputs(inits).result_tensors(&types).iterator_types(&iterators);
    let generic = generic.with_attribute(Generic::key().indexing_maps(), maps_attr(maps)).create();
    add_payload(rewriter, generic, payload);
    generic
}

/// Creates a `linalg.transpose` of tensors, and gives its result.
pub fn build_transpose(rewriter: &mut Rewriter<'_>, input: ValueId, init: ValueId, permutation: &[i64]) -> ValueId {
    let permutation = Attr::int_array(passlab_ir::Type::I64, permutation);
    build_unary(rewriter, &Transpose, input, init).attr(&Transpose::key().permutation(), permutation).value()
}
