//! Simplifying `scf.forall`.

use passlab_ir::*;

use super::{Forall, STATICS};
use crate::arith;
use crate::indexing::{make_constants_static, statics_of, values_of};
use crate::region_branch::{erase_operands, erase_results, rebuild};
use crate::scf::trips::{Trips, trips};
use crate::tensor::{self, InsertSlice, ParallelInsertSlice, before_forgetting, cast_to, destination_of};

pub static PATTERNS: &[Pattern] = &[
    Pattern::new("DimOfForallOp", size_of_shared).rooted_at(&tensor::Dim),
    Pattern::new("FoldTensorCastOfOutputIntoForallOp", absorb_casts),
    Pattern::new("ForallOpControlOperandsFolder", constant_ranges),
    Pattern::new("ForallOpIterArgsFolder", drop_idle_tensors),
    Pattern::new("ForallOpSingleOrZeroIterationDimsFolder", drop_trivial_dimensions),
    Pattern::new("ForallOpReplaceConstantInductionVar", constant_variables),
];

fn size_of_shared(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let source = Some(rewriter.op(op).operand(0)).filter(|source| source.defined_by::<Forall>().is_some())?;
    rewriter.set_operand(op, 0, destination_of(source)?.id());
    Some(())
}

/// The writes to a shared tensor.
fn writes_to(argument: Value<'_>) -> Vec<OpId> {
    let is_write = |used: &Use<'_>| used.op.is(&ParallelInsertSlice) && used.index == 1;
    argument.uses().filter(is_write).map(|used| used.op.id()).collect()
}

/// The loop shares a tensor from before a cast that forgot its sizes, and casts it for the body and for the result.
fn absorb_casts(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let forall = rewriter.view::<Forall>(op);
    forall.shared().find_map(before_forgetting)?;
    let (mut state, first) =
        (OpState { attributes: Vec::new(), ..OpState::like(forall.op) }, forall.operand_group_range(3).start);
    for (at, tensor) in forall.shared().enumerate() {
        let source = before_forgetting(tensor).unwrap_or(tensor);
        (state.operands[first + at], state.result_types[at]) = (source.id(), source.ty());
    }
    let (arguments, types, start) =
        (forall.shared_arguments().ids(), forall.results().types(), forall.loop_body().first_op()?.id());
    let new = rebuild(rewriter, op, state);
    let mut results = rewriter.op(new).results().ids();
    for (at, (&argument, &ty)) in arguments.iter().zip(&types).enumerate() {
        let finer = rewriter.value(results[at]).ty();
        if finer != ty {
            rewriter.silently().set_type(argument, finer);
            let cast = cast_to(rewriter.go_to(Position::Before(start)), argument, ty);
            let is_reader = |used: Use<'_>| {
                used.op.results().all(|result| result.id() != cast)
                    && !(used.op.is(&ParallelInsertSlice) && used.index == 1)
            };
            rewriter.replace_uses_if(argument, cast, &is_reader);
            results[at] = cast_to(rewriter.at(op), results[at], ty);
        }
    }
    rewriter.replace_op(op, &results);
    Some(())
}

fn set_range(body: &mut Body, op: OpId, group: usize, list: &[FoldResult]) {
    body.set_operand_group(op, Forall.operands[group].name, &values_of(list));
    body.set_attr(op, STATICS[group], Some(Attr::int_array(Type::I64, &statics_of(list))));
}

fn constant_ranges(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let mut ranges = rewriter.view::<Forall>(op).ranges();
    let group = ranges.iter_mut().position(|list| make_constants_static(rewriter, list, |_| true))?;
    rewriter.modify(op, |body| set_range(body, op, group, &ranges[group]));
    Some(())
}

/// A tensor that no thread writes, or whose result has no use, need not be shared.
fn drop_idle_tensors(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let forall = rewriter.view::<Forall>(op);
    let all = forall.shared_arguments().zip(forall.results());
    let idle = all.filter(|&(argument, result)| result.is_unused() || writes_to(argument).is_empty());
    let idle: Vec<_> = idle.map(|(argument, result)| (argument.id(), result.id(), result.index())).collect();
    idle.first()?;
    let (first, block) = (forall.operand_group_range(3).start, forall.loop_body().id());
    for &(argument, result, at) in &idle {
        writes_to(rewriter.value(argument)).into_iter().for_each(|write| rewriter.erase_op(write));
        let tensor = rewriter.op(op).operand(first + at).id();
        [argument, result].into_iter().for_each(|old| rewriter.replace_all_uses(old, tensor));
    }
    rewriter.modify(op, |body| {
        body.erase_arguments(block, |argument| idle.iter().any(|one| one.0 == argument.id()));
        erase_operands(body, op, &|index| idle.iter().any(|one| first + one.2 == index));
        body.set_attributes(op, &[]);
    });
    erase_results(rewriter, op, &|result| idle.iter().any(|one| one.1 == result.id()));
    Some(())
}

/// For each dimension, its variable, its lower bound and how often it runs.
fn dimensions(forall: Forall<'_>) -> Vec<(ValueId, FoldResult, Option<Trips>)> {
    let ranges = forall.ranges();
    let each = |variable: Value<'_>| {
        let range = ranges.each_ref().map(|list| list[variable.index()]);
        (variable.id(), range[0], trips(forall.body(), range, false))
    };
    forall.induction_variables().map(each).collect()
}

/// A dimension of one thread goes, and with one of none the whole loop does, unless it is mapped to hardware.
fn drop_trivial_dimensions(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let forall = rewriter.view::<Forall>(op);
    forall.mapping().is_none_or(<[Attr]>::is_empty).then_some(())?;
    let (dimensions, ranges, state) = (dimensions(forall), forall.ranges(), OpState::like(forall.op));
    if dimensions.iter().any(|dimension| dimension.2 == Some(Trips::None)) {
        rewriter.replace_op(op, &forall.shared().ids());
        return Some(());
    }
    let mut mapping = Mapping::default();
    for &(variable, lower, _) in dimensions.iter().filter(|dimension| dimension.2 == Some(Trips::One)) {
        mapping.values.insert(variable, arith::value_of(rewriter, lower, Type::INDEX));
    }
    if mapping.values.len() == dimensions.len() {
        inline_one_thread(rewriter, op, &mapping);
        return Some(());
    }
    (!mapping.values.is_empty()).then_some(())?;
    let region = rewriter.silently().create_region();
    let new = rewriter.create(OpState { regions: [region][..].into(), ..state });
    for (group, list) in ranges.into_iter().enumerate() {
        let kept = list.into_iter().zip(&dimensions).filter(|(_, dimension)| dimension.2 != Some(Trips::One));
        set_range(rewriter.silently(), new, group, &kept.map(|(entry, _)| entry).collect::<Vec<_>>());
    }
    rewriter.clone_region(rewriter.op(op).region(0).id(), region, None, &mut mapping);
    rewriter.replace_op_with(op, new);
    Some(())
}

/// Puts the body in the loop's place, with a `tensor.insert_slice` for each write.
fn inline_one_thread(rewriter: &mut Rewriter<'_>, op: OpId, variables: &Mapping) {
    let forall = rewriter.view::<Forall>(op);
    let (mut results, block, end) = (forall.shared().ids(), forall.loop_body().id(), forall.in_parallel());
    let writes = end.region(0).ops().filter_map(Op::cast::<ParallelInsertSlice>);
    let writes: Vec<_> = writes.map(|write| (write.id(), write.dest().index() - variables.values.len())).collect();
    let arguments = forall.induction_variables().map(|variable| variables.value(variable.id()));
    let (arguments, end) = (arguments.chain(results.iter().copied()).collect::<ValueIds>(), end.id());
    rewriter.inline_block(block, Position::Before(op), &arguments);
    for (write, at) in writes {
        let mut state =
            OpState { def: &InsertSlice, location: rewriter.location(), ..OpState::like(rewriter.op(write)) };
        state.operands[1] = results[at];
        state.result_types.push(rewriter.value(results[at]).ty());
        state.attributes.clear();
        let insertion = rewriter.create(state);
        results[at] = rewriter.op(insertion).result(0).id();
    }
    rewriter.erase_op(end);
    rewriter.replace_op(op, &results);
}

/// The variable of a dimension of one thread is its lower bound.
fn constant_variables(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let mut changed = None;
    for (variable, lower, trips) in dimensions(rewriter.view(op)) {
        if trips == Some(Trips::One) && !rewriter.value(variable).is_unused() {
            let lower = arith::value_of(rewriter, lower, Type::INDEX);
            rewriter.replace_all_uses(variable, lower);
            changed = Some(());
        }
    }
    changed
}
