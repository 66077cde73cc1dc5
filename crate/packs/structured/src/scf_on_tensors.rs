//! The canonicalization patterns of `scf` loops that involve ops of `tensor`.

use passlab_core::region_branch::rebuild;
use passlab_core::scf::{For, Forall, replace_yield};
use passlab_interfaces::destination::destination_of;
use passlab_interfaces::parallel_write::is_parallel_write;
use passlab_ir::{Context, OpId, OpState, OrDecline, Pattern, Position, Rewriter, Use};

use crate::tensor::{self, before_forgetting, cast_to};

pub fn attach(context: &mut Context) {
    context.attach_patterns(&For, 1, OF_FOR);
    context.attach_patterns(&Forall, 0, OF_FORALL);
}

static OF_FOR: &[Pattern] = &[Pattern::new("ForOpTensorCastFolder", absorb_cast)];

static OF_FORALL: &[Pattern] = &[
    Pattern::new("DimOfForallOp", size_of_shared).rooted_at(&tensor::Dim),
    Pattern::new("FoldTensorCastOfOutputIntoForallOp", absorb_casts),
];

/// The loop carries a tensor from before a cast that forgot its sizes, and casts it for the body and for the result.
fn absorb_cast(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let for_op = rewriter.view::<For>(op);
    let (at, source) = for_op
        .inits()
        .zip(for_op.results())
        .find_map(|(init, result)| {
            let source = before_forgetting(init).filter(|source| source.ty() != init.ty() && result.has_one_use())?;
            Some((result.index(), source))
        })
        .or_decline("no initial value is a tensor that a cast made less static")?;
    let coarse = for_op.result(at).ty();
    let fine = source.ty();
    let argument = for_op.carried().at(at).id();
    let block = for_op.loop_body().id();
    let end = for_op.yield_op().id();
    let mut state = OpState::like(for_op.op);
    (state.operands[3 + at], state.result_types[at]) = (source.id(), fine);
    let new = rebuild(rewriter, op, state);

    rewriter.silently().set_type(argument, fine);
    let inside = cast_to(rewriter.go_to(Position::Start(block)), argument, coarse);
    rewriter.replace_uses_if(argument, inside, &|used| used.op.results().all(|result| result.id() != inside));
    let mut yielded = rewriter.op(end).operands().ids();
    yielded[at] = cast_to(rewriter.go_to(Position::Before(end)), yielded[at], fine);
    replace_yield(rewriter, end, &yielded);

    let mut results = rewriter.op(new).results().ids();
    results[at] = cast_to(rewriter.at(op), results[at], coarse);
    rewriter.replace_op(op, &results);
    Some(())
}

fn size_of_shared(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let source = Some(rewriter.op(op).operand(0)).filter(|source| source.defined_by::<Forall>().is_some())?;
    rewriter.set_operand(op, 0, destination_of(source)?.id());
    Some(())
}

/// The loop shares a tensor from before a cast that forgot its sizes, and casts it for the body and for the result.
fn absorb_casts(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let forall = rewriter.view::<Forall>(op);
    forall.shared().find_map(before_forgetting)?;
    let mut state = OpState { attributes: Vec::new(), ..OpState::like(forall.op) };
    let first = forall.operand_group_range(3).start;
    for (at, tensor) in forall.shared().enumerate() {
        let source = before_forgetting(tensor).unwrap_or(tensor);
        (state.operands[first + at], state.result_types[at]) = (source.id(), source.ty());
    }
    let arguments = forall.shared_arguments().ids();
    let types = forall.results().types();
    let start = forall.loop_body().first_op()?.id();
    let new = rebuild(rewriter, op, state);
    let mut results = rewriter.op(new).results().ids();
    for (at, (&argument, &ty)) in arguments.iter().zip(&types).enumerate() {
        let finer = rewriter.value(results[at]).ty();
        if finer != ty {
            rewriter.silently().set_type(argument, finer);
            let cast = cast_to(rewriter.go_to(Position::Before(start)), argument, ty);
            let is_reader =
                |used: Use<'_>| used.op.results().all(|result| result.id() != cast) && !is_parallel_write(used);
            rewriter.replace_uses_if(argument, cast, &is_reader);
            results[at] = cast_to(rewriter.at(op), results[at], ty);
        }
    }
    rewriter.replace_op(op, &results);
    Some(())
}
