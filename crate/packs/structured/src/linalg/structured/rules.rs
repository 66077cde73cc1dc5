//! The patterns of structured ops.

use passlab_ir::{
    AffineExpr, DYNAMIC, OpId, OrDecline, Pattern, Rewriter, Type, Types, Value, ValueIds, View, require,
};

use super::{Structured, is_projected_permutation, shape_of};
use crate::tensor::{self, Destinations};

pub static DESTINATION: Destinations = Destinations { operands: |op| op.operand_group_range(1) };

/// The patterns of every structured op, and then those given.
macro_rules! with_shared_patterns {
    ($($own:expr),* $(,)?) => {
        &[
            crate::tensor::ABSORB_CASTS,
            Pattern::new("EraseDeadLinalgOp", crate::linalg::structured::rules::erase_without_iterations),
            Pattern::new("InferStaticShapeOfOperands", crate::linalg::structured::rules::share_static_sizes),
            $($own),*
        ]
    };
}
pub(in crate::linalg) use with_shared_patterns;

pub static PATTERNS: &[Pattern] = with_shared_patterns![];

/// The patterns of the whole dialect, rather than of one op: those that make sizes static or find them empty.
pub fn shape_patterns() -> impl Iterator<Item = Pattern> {
    let structured = crate::linalg::DIALECT.all_ops().filter(|def| Structured::matches(def));
    let rooted = structured.flat_map(|def| PATTERNS[1..].iter().map(move |pattern| pattern.rooted_at(def)));
    let relayouts = [&crate::linalg::Pack, &crate::linalg::Unpack].map(|def| def.patterns[0].rooted_at(def));
    rooted.chain(relayouts).chain(crate::linalg::DIALECT.patterns.iter().copied())
}

pub fn erase_without_iterations(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let is_empty_buffer = |ty: Type| ty.is_memref() && shape_of(ty).contains(&0);
    rewriter
        .op(op)
        .operands()
        .map(Value::ty)
        .any(is_empty_buffer)
        .then(|| rewriter.erase_op(op))
        .or_decline("no operand is a buffer without elements")
}

/// Casts each tensor to the static sizes that other operands have along the same loops.
pub fn share_static_sizes(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let view = rewriter.view::<Structured>(op);
    require!(view.is_on_tensors(), "it does not work on tensors alone");
    let old_types = view.operands().types();
    require!(old_types.iter().any(|&ty| shape_of(ty).contains(&DYNAMIC)), "all sizes are static already");
    let maps = Some(view.maps())
        .filter(|maps| maps.iter().all(is_projected_permutation))
        .or_decline("an indexing map does more than pick loops")?;
    let loops = |operand: usize| maps[operand].results.iter().filter_map(AffineExpr::as_dim).map(|dim| dim as usize);
    let mut sizes = vec![DYNAMIC; maps[0].dims as usize];
    for (operand, &ty) in old_types.iter().enumerate().rev() {
        let statics = loops(operand).zip(shape_of(ty)).filter(|(_, size)| **size != DYNAMIC);
        statics.for_each(|(dim, &size)| sizes[dim] = size);
    }
    let types = old_types.iter().enumerate().map(|(operand, &ty)| {
        let shape = loops(operand).zip(shape_of(ty)).map(|(dim, &own)| if own == DYNAMIC { sizes[dim] } else { own });
        if ty.is_ranked_tensor() { ty.with_shape(&shape.collect::<Vec<_>>()) } else { ty }
    });
    let types = Some(types.collect::<Types>())
        .filter(|types| *types != old_types)
        .or_decline("no operand knows a size that another lacks")?;
    let operands = view.operands().ids();
    let inputs = view.inputs().len();
    let operands = operands.into_iter().zip(&types).map(|(old, &ty)| tensor::cast_unless_same(rewriter, old, ty));
    let operands = operands.collect();
    tensor::rebuild_with(rewriter, op, operands, types[inputs..].into());
    Some(())
}

/// Moves a cast that adds sizes from the result of a structured op to its init.
pub fn absorb_cast_of_result(rewriter: &mut Rewriter<'_>, cast: OpId) -> Option<()> {
    let result = rewriter.op(cast).operand(0);
    let ty = rewriter.op(cast).result(0).ty();
    let producer = result.defined_by::<Structured>().filter(|op| op.block() == rewriter.op(cast).block())?;
    require!(ty != result.ty() && tensor::refines(ty, result.ty()), "the cast does not refine the result's type");
    let op = producer.id();
    let index = result.index();
    let init = producer.inputs().len() + result.index();
    let mut operands = producer.operands().ids();
    let mut types = producer.results().types();
    (operands[init], types[index]) = (tensor::cast_to(rewriter.at(op), operands[init], ty), ty);
    let new = tensor::rebuild_with(rewriter, op, operands, types);
    rewriter.replace_op(cast, &[rewriter.op(new).result(index).id()]);
    Some(())
}

/// An op that only hands its operands' elements on, each to the same place.
pub fn erase_identity(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let view = rewriter.view::<Structured>(op);
    let yielded = view.payload().only_op().or_decline("the body does more than yield")?.operands();
    let source = |value: Value<'_>| (value.argument_of() == Some(view.payload())).then(|| view.operand(value.index()));
    let sources: Vec<_> =
        yielded.map(source).collect::<Option<_>>().or_decline("the body yields a value from outside")?;
    require!(view.maps().windows(2).all(|pair| pair[0] == pair[1]), "the indexing maps differ");
    if view.is_on_buffers() {
        require!(view.inputs().only()? == view.inits().only()?, "it copies from one buffer to another");
        rewriter.erase_op(op);
        return Some(());
    }
    let pairs = sources.iter().zip(view.results()).map(|(source, result)| {
        let from = source.ty();
        let to = result.ty();
        let is_castable = from.is_tensor() && from.has_shape_compatible_with(to) && from.encoding() == to.encoding();
        is_castable.then(|| (source.id(), to))
    });
    let pairs: Vec<_> = pairs.collect::<Option<_>>().filter(|_| view.is_on_tensors())?;
    let results: ValueIds =
        pairs.into_iter().map(|(source, ty)| tensor::cast_unless_same(rewriter, source, ty)).collect();
    rewriter.replace_op(op, &results);
    Some(())
}
