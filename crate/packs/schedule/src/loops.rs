//! What transform scripts do to `scf` loops.

use passlab_core::scf::{self, For, Forall};
use passlab_core::{arith, func};
use passlab_ir::{
    Attr, Body, Mapping, ModuleEditor, Name, Op, OpId, OpState, Position, Rewriter, SymbolIndex, Type, ValueId,
    ValueIds,
};
use rustc_hash::FxHashSet;

use crate::structured::Done;
use crate::structured::loops::sequential;

/// The most ops that unrolling one loop may make.
const MOST_UNROLLED: usize = 4_000_000;

fn without_results(rewriter: &Rewriter<'_>, op: OpId) -> Done<()> {
    match rewriter.op(op).cast::<Forall>() {
        None => Err("expected the payload to be scf.forall".into()),
        Some(forall) if forall.results().is_empty() => Ok(()),
        Some(_) => Err("unsupported shared outputs (didn't bufferize?)".into()),
    }
}

/// Moves the work of a `scf.forall` to the end of a block, and erases it.
fn move_work(rewriter: &mut Rewriter<'_>, op: OpId, end: Position, counters: &[ValueId]) {
    let forall = rewriter.view::<Forall>(op);
    let (body, terminator) = (forall.loop_body().id(), forall.in_parallel().id());
    rewriter.erase_op(terminator);
    rewriter.inline_block(body, end, counters);
    rewriter.erase_op(op);
}

pub fn forall_to_for(rewriter: &mut Rewriter<'_>, op: OpId) -> Done<Vec<OpId>> {
    without_results(rewriter, op)?;
    let ranges = rewriter.view::<Forall>(op).ranges();
    if ranges[0].is_empty() {
        return Err("the loop has no dimensions".into());
    }
    let (loops, block) = sequential(rewriter.at(op), ranges.each_ref().map(Vec::as_slice), &[]);
    let counters: ValueIds = loops.iter().map(|&each| rewriter.view::<For>(each).induction_variable().id()).collect();
    move_work(rewriter, op, Position::End(block), &counters);
    scf::build_yield(rewriter, block, &[]);
    Ok(loops)
}

pub fn forall_to_parallel(rewriter: &mut Rewriter<'_>, op: OpId) -> Done<OpId> {
    without_results(rewriter, op)?;
    let (ranges, mapping) = (rewriter.view::<Forall>(op).ranges(), rewriter.op(op).attr(&Forall::key().mapping()));
    rewriter.at(op);
    let ranges =
        ranges.map(|list| list.into_iter().map(|it| arith::value_of(rewriter, it, Type::INDEX)).collect::<ValueIds>());
    let (parallel, block) = scf::build_parallel(rewriter, ranges.each_ref().map(|list| &list[..]), &[]);
    rewriter.set_attr(parallel, "mapping", mapping);
    move_work(rewriter, op, Position::End(block), &rewriter.block(block).arguments().ids());
    scf::Reduce::builder(rewriter.go_to(Position::End(block))).create();
    Ok(parallel)
}

/// How often a loop with constant bounds runs.
fn trip_count(op: For<'_>) -> Option<(i64, i64, i64)> {
    let [lower, upper, step] = [0, 1, 2].map(|at| op.operand(at).constant_i64());
    let step = step.filter(|&step| step > 0 && !op.is_unsigned())?;
    Some((lower?, step, (upper?.checked_sub(lower?)?.max(0) as u64).div_ceil(step as u64) as i64))
}

/// Replaces a loop that runs once by its body.
pub fn promote_if_single(rewriter: &mut Rewriter<'_>, op: OpId) {
    let Some(single) = rewriter.op(op).cast::<For>().filter(|&it| trip_count(it).is_some_and(|(.., trips)| trips == 1))
    else {
        return;
    };
    let arguments = [&[single.lower_bound().id()][..], &single.operands().slice(3..).ids()].concat();
    let body = single.induction_variable().argument_of().expect("it is an argument").id();
    rewriter.replace_op_with_block(op, body, &arguments);
}

/// Puts `factor` iterations in the body of a `scf.for`, and those that are left over in a loop after it.
pub fn unroll(rewriter: &mut Rewriter<'_>, op: OpId, factor: i64) -> Done<()> {
    let original =
        rewriter.op(op).cast::<For>().ok_or("passlab unrolls only scf.for here; affine-loop-unroll does affine.for")?;
    let (lower, step, trips) = trip_count(original).ok_or("passlab unrolls only loops with constant bounds")?;
    let counter = original.induction_variable();
    let (ty, counter, body) = (counter.ty(), counter.id(), counter.argument_of().expect("it is an argument"));
    let work: Vec<_> = body.ops_before_terminator().map(Op::id).collect();
    let (carried, end) = (body.arguments().slice(1..).ids(), body.last_op().expect("it ends with a yield").id());
    if original.walk().count().saturating_mul(factor as usize) > MOST_UNROLLED {
        return Err(format!("the loop would grow past {MOST_UNROLLED} ops"));
    }
    if work.is_empty() {
        return Ok(());
    }
    let even = trips - trips % factor;
    let stride = step.checked_mul(factor).filter(|&stride| {
        passlab_ir::Int::from_i64(ty.constant_width().unwrap_or(64), stride).to_i64() == Some(stride)
    });
    let stride = stride.ok_or("the new step does not fit its type")?;
    let split = (even < trips).then(|| arith::int_constant(rewriter.at(op), ty, lower + even * step));
    let old_step = rewriter.op(op).operand(2).id();
    let new_step = if factor == 1 { old_step } else { arith::int_constant(rewriter.at(op), ty, stride) };
    if let Some(split) = split {
        let rest = rewriter.go_to(Position::After(op)).clone_op(op, &mut Mapping::default());
        let results = rewriter.op(op).results().ids();
        results
            .iter()
            .zip(rewriter.op(rest).results().ids())
            .for_each(|(&old, new)| rewriter.replace_all_uses(old, new));
        let range = [split, rewriter.op(op).operand(1).id(), old_step];
        rewriter.set_operands(rest, &[&range[..], &results].concat());
        rewriter.set_operand(op, 1, split);
        promote_if_single(rewriter, rest);
    }
    rewriter.set_operand(op, 2, new_step);
    let first_yielded = rewriter.op(end).operands().ids();
    let mut yielded = first_yielded.clone();
    let uses_counter = !rewriter.value(counter).is_unused();
    for copy in 1..factor {
        let mut mapping = Mapping { values: carried.iter().copied().zip(yielded).collect(), ..Mapping::default() };
        rewriter.locate_at(op).go_to(Position::Before(end));
        if uses_counter {
            let count = arith::int_constant(rewriter, ty, copy);
            let distance = arith::binary(rewriter, &arith::MulI, old_step, count);
            mapping.values.insert(counter, arith::binary(rewriter, &arith::AddI, counter, distance));
        }
        for &inner in &work {
            rewriter.clone_op(inner, &mut mapping);
        }
        yielded = first_yielded.iter().map(|&value| mapping.value(value)).collect();
    }
    rewriter.set_operands(end, &yielded);
    promote_if_single(rewriter, op);
    Ok(())
}

/// A function that does what an op does, and the values that it needs. It has constants of its own.
fn function_of(source: &Body, op: OpId, name: Name) -> (Body, ValueIds) {
    let op = source.op(op);
    let mut seen = FxHashSet::default();
    let captured = op
        .walk_post_order()
        .flat_map(Op::operands)
        .filter(|value| !value.is_defined_inside(op) && seen.insert(value.id()));
    let captured: Vec<_> = captured.collect();
    let mut body = Body::default();
    let (region, block) = (body.create_region(), body.create_block());
    body.place_block(block, region, None);
    let mut mapping = Mapping::default();
    for value in &captured {
        let argument = body.add_argument(block, value.ty(), value.location());
        mapping.values.insert(value.id(), argument);
        if let Some(constant) = value.defining_op().filter(|maker| maker.is(&arith::Constant) && value.ty().is_index())
        {
            let copy = body.clone_op(Some(source), constant.id(), &mut mapping);
            body.place_op(copy, Position::Start(block));
        }
    }
    let copy = body.clone_op(Some(source), op.id(), &mut mapping);
    body.place_op(copy, Position::End(block));
    let exit =
        OpState { operands: body.op(copy).results().ids(), location: op.location(), ..OpState::new(&func::Return) };
    let exit = body.create_op(exit);
    body.place_op(exit, Position::End(block));
    let inputs: Vec<_> = captured.iter().map(|value| value.ty()).collect();
    let mut function = OpState { location: op.location(), ..OpState::new(&func::Func) };
    function.set(&func::Func::key().sym_name(), Attr::string(name));
    function.set(&func::Func::key().function_type(), Attr::of_type(Type::function(&inputs, &op.results().types())));
    function.regions.push(region);
    body.create_root(&function);
    (body, captured.iter().map(|value| value.id()).collect())
}

/// Replaces an op inside the function `stub` of a module by a call. Gives the new function's stub, and the call.
pub fn outline(module: &mut Body, stub: OpId, op: OpId, name: Name) -> [OpId; 2] {
    let name = ModuleEditor::new(module, &mut SymbolIndex::default()).unused_name(name);
    let (function, captured) = function_of(module.enter(stub).0, op, name);
    let function = module.adopt(function.into());
    module.place_op(function, Position::Before(stub));
    let mut rewriter = Rewriter::new(module.enter(stub).0);
    let types = rewriter.op(op).results().types();
    let wrapper = rewriter.at(op).build(&scf::ExecuteRegion).results(&types).finish();
    let block = rewriter.create_block(rewriter.op(wrapper).region(0).id(), None, &[]);
    let call = rewriter.go_to(Position::End(block)).build(&func::Call).operands(&captured).results(&types);
    let call = call.attr(&func::Call::key().callee(), Attr::symbol_ref(name)).finish();
    let results = rewriter.op(call).results().ids();
    scf::build_yield(&mut rewriter, block, &results);
    rewriter.replace_op_with(op, wrapper);
    [function, call]
}
