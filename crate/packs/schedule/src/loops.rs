//! What transform scripts do to `scf` loops.

use passlab_core::indexing::known;
use passlab_core::scf::{self, For, Forall, Parallel};
use passlab_core::{arith, func};
use passlab_ir::{
    Attr, Body, FoldResult, Mapping, ModuleEditor, Name, Op, OpId, OpState, Position, Rewriter, SymbolIndex, Type,
    ValueId, ValueIds,
};
use rustc_hash::FxHashSet;

use crate::structured::Done;
use crate::structured::loops::sequential;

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

/// Replaces a `scf.parallel` by nested `scf.for` loops, and gives the outermost.
pub fn parallel_to_for(rewriter: &mut Rewriter<'_>, op: OpId) -> Done<OpId> {
    let parallel = rewriter.op(op).cast::<Parallel>().ok_or("expected the payload to be scf.parallel")?;
    if !parallel.results().is_empty() {
        return Err("failed to convert parallel into nested fors".into());
    }
    let (body, end) = (parallel.loop_body().id(), parallel.reduce_op().id());
    let ranges = [0, 1, 2].map(|group| parallel.operand_group(group).map(FoldResult::from).collect::<Vec<_>>());
    let (loops, block) = sequential(rewriter.at(op), ranges.each_ref().map(Vec::as_slice), &[]);
    let counters: ValueIds = loops.iter().map(|&each| rewriter.view::<For>(each).induction_variable().id()).collect();
    rewriter.erase_op(end);
    rewriter.inline_block(body, Position::End(block), &counters);
    scf::build_yield(rewriter, block, &[]);
    rewriter.erase_op(op);
    Ok(loops[0])
}

/// Replaces a `scf.forall` of one thread by its body.
pub fn promote_forall_if_single(rewriter: &mut Rewriter<'_>, op: OpId) {
    let ranges = rewriter.view::<Forall>(op).ranges();
    let runs_once = |at: usize| {
        let [lower, upper, step] = ranges.each_ref().map(|list| known(rewriter, list[at]));
        Some((1..=step?).contains(&upper?.checked_sub(lower?)?))
    };
    if (0..ranges[0].len()).all(|at| runs_once(at) == Some(true)) {
        let inlines = Forall.patterns.iter().find(|pattern| pattern.name == "ForallOpSingleOrZeroIterationDimsFolder");
        inlines.and_then(|pattern| pattern.apply(rewriter.at(op), op));
    }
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
