//! Moves broadcasts and transposes after the elementwise ops that use them, and extractions ahead, so that less is
//! computed, loaded and stored.

use passlab_core::{arith, memref};
use passlab_ir::{Attr, DYNAMIC, Op, OpId, Pattern, Rewriter, Traits, Type, Value, ValueIds, require};
use passlab_structured::vector::shape::{count, dims, is_scalable, rank};
use passlab_structured::vector::{Broadcast, Extract, Fma, Load, Store, Transpose};

use crate::build::{VectorBuilder, like, replace};

pub static PATTERNS: &[Pattern] = &[
    Pattern::new("ReorderElementwiseOpsOnTranspose", past_transposes),
    Pattern::new("ReorderElementwiseOpsOnBroadcast", past_broadcasts),
    Pattern::new("ExtractOpFromElementwise", extract_first).rooted_at(&Extract),
];

pub static MEMORY: &[Pattern] = &[
    Pattern::new("ExtractOpFromLoad", load_less).rooted_at(&Extract),
    Pattern::new("StoreOpFromBroadcast", store_source).rooted_at(&Store),
];

/// The type of an elementwise op's only result, if that is a vector.
pub(crate) fn lane_wise_result(op: Op<'_>) -> Option<Type> {
    let result = op.results().only().filter(|_| op.has(Traits::ELEMENTWISE) && op.regions().len() == 0)?;
    Some(result.ty()).filter(|ty| ty.is_vector())
}

/// A type of the same shape with other elements. A scalar has no shape.
fn with_scalar(ty: Type, scalar: Type) -> Type {
    if ty.is_vector() { ty.with_element(scalar) } else { scalar }
}

fn past_transposes(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let ty = lane_wise_result(rewriter.op(op))?;
    let operands = rewriter.op(op).operands();
    let first = operands.clone().find_map(Value::defined_by::<Transpose>)?;
    let permutation = first.permutation();
    let source_type = first.vector().ty().with_element(ty.element_or_self());
    let suits = |operand: Value<'_>| match operand.defined_by::<Transpose>() {
        Some(transpose) => transpose.permutation() == permutation,
        None => operand.constant().is_some() && operand.ty().is_vector(),
    };
    require!(operands.clone().all(suits), "an operand is neither a constant nor transposed the same way");
    let mut back: Vec<_> = (0..permutation.len() as i64).collect();
    back.sort_by_key(|&dim| permutation[dim as usize]);
    let operands = operands.ids();
    let source = |operand| match rewriter.value(operand).defined_by::<Transpose>() {
        Some(transpose) => transpose.vector().id(),
        None => rewriter.transpose(operand, &back),
    };
    let sources: ValueIds = operands.into_iter().map(source).collect();
    let computed = like(rewriter, op, &sources, source_type);
    let result = rewriter.transpose(computed, permutation);
    replace(rewriter, op, result)
}

fn past_broadcasts(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let ty = lane_wise_result(rewriter.op(op)).filter(|_| !rewriter.op(op).is(&Fma))?;
    let operands = rewriter.op(op).operands();
    let small = operands.clone().find(|operand| operand.constant().is_none())?.defined_by::<Broadcast>()?.source().ty();
    let suits = |operand: Value<'_>| match operand.defined_by::<Broadcast>().map(|it| it.source().ty()) {
        Some(own) => own.is_vector() == small.is_vector() && dims(own) == dims(small),
        None => operand.constant().and_then(Attr::as_splat).is_some(),
    };
    require!(operands.clone().all(suits), "an operand is neither a splat nor broadcast from the same shape");
    let operands = operands.ids();
    let source = |operand| match rewriter.value(operand).constant().and_then(Attr::as_splat) {
        Some(scalar) => {
            let own = with_scalar(small, rewriter.type_of(operand).element_or_self());
            arith::constant(rewriter, if own.is_vector() { Attr::splat(own, scalar) } else { scalar })
        }
        None => rewriter.value(operand).defining_op().expect("it is a broadcast").operand(0).id(),
    };
    let sources: ValueIds = operands.into_iter().map(source).collect();
    let computed = like(rewriter, op, &sources, with_scalar(small, ty.element_or_self()));
    let result = rewriter.broadcast(computed, ty);
    replace(rewriter, op, result)
}

fn extract_first(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let extract = rewriter.view::<Extract>(op);
    let position = extract.position();
    let ty = extract.result().ty();
    let whole = extract.source().defining_op().filter(|whole| lane_wise_result(*whole).is_some() && !whole.is(&Fma))?;
    require!(extract.source().has_one_use(), "the rest of the vector is used too");
    let types = whole.operands().types();
    require!(types.iter().all(|&own| own == types[0] && own.is_vector()), "the operands differ in type");
    require!(!position.contains(&DYNAMIC), "the position is not constant");
    let operands = whole.operands().ids();
    let whole = whole.id();
    rewriter.at(whole);
    let mut parts: ValueIds = operands.iter().map(|&operand| rewriter.extract(operand, position)).collect();
    // An operand that comes twice is extracted once.
    for at in 0..parts.len() {
        parts[at] = parts[operands.iter().rposition(|&other| other == operands[at])?];
    }
    let result = like(rewriter, whole, &parts, ty);
    rewriter.replace_op(op, &[result]);
    rewriter.erase_op(whole);
    Some(())
}

/// Smaller elements are packed otherwise in a vector than in a memref.
fn fills_whole_bytes(element: Type) -> bool {
    element.is_index() || element.width().is_some_and(|width| width % 8 == 0)
}

fn load_less(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let extract = rewriter.view::<Extract>(op);
    let load = extract.source().defined_by::<Load>()?;
    let loaded = load.result().ty();
    let ty = extract.result().ty();
    require!(load.result().has_one_use(), "the rest of the vector is used too");
    require!(!is_scalable(loaded), "the vector is scalable");
    require!(fills_whole_bytes(load.base().ty().element_or_self()), "the elements are no whole bytes");
    let position = passlab_core::indexing::mixed(extract.position(), extract.dynamic_position());
    let is_ready = |index: Value<'_>| passlab_ir::Dominance::new(load.body()).is_available_at(index, load.op);
    require!(extract.dynamic_position().all(is_ready), "the position is not known yet at the load");
    let mut indices = load.indices().ids();
    let first = indices.len().checked_sub(rank(loaded))?;
    let base = load.base().id();
    let load = load.id();
    rewriter.at(load);
    for (index, offset) in indices[first..].iter_mut().zip(position) {
        if passlab_core::indexing::known(rewriter, offset) != Some(0) {
            let offset = arith::value_of(rewriter, offset, Type::INDEX);
            *index =
                arith::AddI::builder(rewriter).lhs(*index).rhs(offset).overflow(arith::Overflow::NSW).create_value();
        }
    }
    match ty.is_vector() {
        true => Load::builder(rewriter).base(base).indices(&indices).result(ty).replace(op),
        false => memref::Load::builder(rewriter).memref(base).indices(&indices).result(ty).replace(op),
    };
    rewriter.erase_op(load);
    Some(())
}

fn store_source(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let store = rewriter.view::<Store>(op);
    let ty = store.value().ty();
    let broadcast = store.value().defined_by::<Broadcast>().filter(|_| store.value().has_one_use())?;
    require!(count(ty) == 1 && !is_scalable(ty), "more than one element is stored");
    require!(!store.base().ty().element_or_self().is_vector(), "the memref holds vectors");
    let [source, base] = [broadcast.source().id(), store.base().id()];
    let indices = store.indices().ids();
    let broadcast = broadcast.id();
    match rewriter.type_of(source).is_vector() {
        true => Store::builder(rewriter).value(source).base(base).indices(&indices).replace(op),
        false => memref::Store::builder(rewriter).value(source).memref(base).indices(&indices).replace(op),
    };
    rewriter.erase_op(broadcast);
    Some(())
}
