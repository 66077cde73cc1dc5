//! Spelling a softmax with structured ops.

use passlab_core::elementwise::zero_of;
use passlab_core::{arith, math};
use passlab_ir::{AffineMap, Attr, Float, OpDef, OpId, Rewriter, Value, ValueId};
use passlab_structured::linalg::{IteratorType, Softmax, build_generic};
use passlab_structured::tensor;

use super::reduction::fill_with;
use super::{Done, result_of};

/// The greatest element is subtracted first, so that no exponential overflows. Gives the op with the result.
pub fn decompose_softmax(rewriter: &mut Rewriter<'_>, op: OpId) -> Done<OpId> {
    let softmax = rewriter.op(op).cast::<Softmax>().ok_or("payload is not a decomposable op")?;
    let ty = softmax.input().ty();
    let element = ty.element_or_self();
    let is_on_tensors = softmax.operands().all(|operand| operand.ty().is_ranked_tensor());
    let kind = element.float_kind().filter(|_| is_on_tensors).ok_or("expected a softmax on tensors of floats")?;
    let along = softmax.dimension() as usize;
    let [input, output] = [softmax.input(), softmax.output()].map(Value::id);

    let mut sizes = tensor::sizes_of(rewriter, input);
    let whole = AffineMap::identity(sizes.len() as u32);
    let mut reduced = whole.clone();
    let parallel = vec![IteratorType::Parallel; sizes.len()];
    let mut reducing = parallel.clone();
    reducing[along] = IteratorType::Reduction;
    reduced.results.remove(along);
    sizes.remove(along);
    let empty = tensor::empty(rewriter, &sizes, element);
    let reduce = |rewriter: &mut Rewriter<'_>, input: ValueId, def: &'static OpDef, start: Attr| -> Done<ValueId> {
        let fill = fill_with(rewriter, empty, start)?;
        let maps = [whole.clone(), reduced.clone()];
        let op =
            build_generic(rewriter, &[input], &[result_of(rewriter, fill)], &maps, &reducing, &|rewriter, elements| {
                vec![arith::binary(rewriter, def, elements[0], elements[1])]
            });
        Ok(result_of(rewriter, op))
    };
    let maps = [whole.clone(), reduced.clone(), whole.clone()];
    let greatest = reduce(rewriter, input, &arith::MaxNumF, Attr::float(Float::from_f64(kind, -f64::NAN)))?;
    let powers = build_generic(rewriter, &[input, greatest], &[output], &maps, &parallel, &|rewriter, elements| {
        let difference = arith::binary(rewriter, &arith::SubF, elements[0], elements[1]);
        vec![rewriter.build(&math::Exp).operand(difference).result(element).value()]
    });
    let powers = result_of(rewriter, powers);
    let sum = reduce(rewriter, powers, &arith::AddF, zero_of(element).expect("a float has a zero"))?;
    let shares = build_generic(rewriter, &[powers, sum], &[output], &maps, &parallel, &|rewriter, elements| {
        vec![arith::binary(rewriter, &arith::DivF, elements[0], elements[1])]
    });
    rewriter.replace_op_with(op, shares);
    Ok(shares)
}
