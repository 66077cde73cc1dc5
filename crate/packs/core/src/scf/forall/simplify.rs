//! Simplifying `scf.forall`.

use passlab_ir::{
    Attr, Body, Departure, FoldResult, Mapping, Op, OpId, OpState, Pattern, Position, Rewriter, Type, Value, ValueId,
    ValueIds, require,
};

use super::{Forall, STATICS};
use crate::arith;
use crate::indexing::{make_constants_static, statics_of, values_of};
use crate::region_branch::{erase_operands, erase_results};
use crate::scf::trips::{Trips, trips};
use passlab_interfaces::parallel_write::{ParallelWrite, is_parallel_write, shared_destination};

static FORALL_WRITE_ORDER: Departure = Departure {
    name: "forall-write-order",
    reference: "mlir-opt pairs the writes with the shared tensors by position, which is wrong unless each has one \
                write, in order",
};

pub static PATTERNS: &[Pattern] = &[
    Pattern::new("ForallOpControlOperandsFolder", constant_ranges),
    Pattern::new("ForallOpIterArgsFolder", drop_idle_tensors),
    Pattern::new("ForallOpSingleOrZeroIterationDimsFolder", drop_trivial_dimensions),
    Pattern::new("ForallOpReplaceConstantInductionVar", constant_variables),
];

/// The writes to a shared tensor.
fn writes_to(argument: Value<'_>) -> Vec<OpId> {
    argument.uses().filter(|&used| is_parallel_write(used)).map(|used| used.op.id()).collect()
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
    let first = forall.operand_group_range(3).start;
    let block = forall.loop_body().id();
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
    require!(forall.mapping().is_none_or(<[Attr]>::is_empty), "the loop is mapped to hardware");
    let dimensions = dimensions(forall);
    let ranges = forall.ranges();
    let state = OpState::like(forall.op);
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
    require!(!mapping.values.is_empty(), "no dimension has exactly one thread");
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

/// Puts the body in the loop's place, with the sequential form of each write.
fn inline_one_thread(rewriter: &mut Rewriter<'_>, op: OpId, variables: &Mapping) {
    let forall = rewriter.view::<Forall>(op);
    let mut results = forall.shared().ids();
    let block = forall.loop_body().id();
    let end = forall.in_parallel();
    let describe = |write: Op<'_>| {
        let at = shared_destination(write)?.index() - variables.values.len();
        Some((write.id(), write.interface::<ParallelWrite>()?.sequential, at))
    };
    let writes: Vec<_> = end.region(0).ops().filter_map(describe).collect();
    if !writes.iter().map(|&(_, _, at)| at).eq(0..results.len()) {
        forall.depart(&FORALL_WRITE_ORDER);
    }
    let arguments = forall.induction_variables().map(|variable| variables.value(variable.id()));
    let arguments = arguments.chain(results.iter().copied()).collect::<ValueIds>();
    let end = end.id();
    rewriter.inline_block(block, Position::Before(op), &arguments);
    for (write, def, at) in writes {
        let mut state = OpState { def, location: rewriter.location(), ..OpState::like(rewriter.op(write)) };
        state.operands[ParallelWrite::DESTINATION] = results[at];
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
