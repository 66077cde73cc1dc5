//! Which elements the lanes of a vectorized loop touch.

use passlab_core::memref;
use passlab_ir::affine::Variable;
use passlab_ir::{AffineExpr, DYNAMIC, Op, Value};
use passlab_loops::affine::{Access, For, ValueMap};
use passlab_loops::passes::affine::analysis::TripCount;

/// The subscripts, and the input of their map that a loop's counter is.
fn in_terms_of(access: Access<'_>, op: For<'_>) -> Option<(ValueMap, Variable)> {
    let subscripts = access.subscripts().composed(op.body());
    let at = subscripts.operands.iter().position(|&operand| operand == op.variable().id())?;
    let counter = Variable::of_input(at, subscripts.map.dims);
    Some((subscripts, counter))
}

pub fn varying_subscripts(access: Access<'_>, op: For<'_>) -> Vec<usize> {
    let Some((subscripts, counter)) = in_terms_of(access, op) else { return Vec::new() };
    (0..subscripts.map.results.len()).filter(|&at| subscripts.map.results[at].uses(counter)).collect()
}

/// What is added to a loop's counter in a subscript, if each iteration goes to the next element.
fn offset(access: Access<'_>, op: For<'_>, at: usize) -> Option<AffineExpr> {
    let (subscripts, counter) = in_terms_of(access, op).filter(|_| op.step() == 1)?;
    let rest = subscripts.with_results(vec![subscripts.map.results[at].clone() - counter]).simplified();
    rest.map.results.into_iter().next().filter(|rest| !rest.uses(counter))
}

pub fn is_contiguous(access: Access<'_>, op: For<'_>, at: usize) -> bool {
    offset(access, op, at).is_some()
}

/// Whether the last vector of a loop may have lanes past its last iteration.
pub fn has_spare_lanes(op: For<'_>, size: i64) -> bool {
    TripCount::of(op).is_none_or(|trips| !trips.is_multiple_of(size as u64))
}

/// Whether the iterations of a loop reach the end of a dimension, so that a transfer drops the spare lanes by itself.
pub fn reaches_end(access: Access<'_>, op: For<'_>, at: usize) -> bool {
    let (memref, end) = (access.memref(), op.upper_bound().composed(op.body()));
    let Some((offset, shape)) = offset(access, op, at).and_then(|it| it.as_constant()).zip(memref.ty().shape()) else {
        return false;
    };
    let given = memref.defining_op().filter(|maker| maker.is(&memref::Alloc) || maker.is(&memref::Alloca));
    let given = given.and_then(|maker| maker.operands().get(shape[..at].iter().filter(|&&it| it == DYNAMIC).count()));
    let is_size = |value: Value<'_>| {
        let asks = |dim: Op<'_>| dim.operand(0) == memref && dim.operand(1).constant_i64() == Some(at as i64);
        (shape[at] == DYNAMIC && given == Some(value)) || value.result_of(&memref::Dim).is_some_and(asks)
    };
    let size = if shape[at] == DYNAMIC { given.and_then(Value::constant_i64) } else { Some(shape[at]) };
    end.map.results.iter().all(|bound| match bound.as_variable() {
        Some(variable) => offset >= 0 && is_size(op.body().value(end.operand_for(variable))),
        None => bound.as_constant().zip(size).is_some_and(|(end, size)| end.saturating_add(offset) >= size),
    })
}
