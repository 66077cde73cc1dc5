//! Replacing one call by a copy of its callee's body.

use passlab_interfaces::stack::{lasting_slots, may_repeat};
use passlab_ir::interfaces::{Call, Function, Inlining};
use passlab_ir::{
    Block, BlockId, Body, Departure, Location, LocationKind, MAX_NESTING, Mapping, Op, OpId, Position, Region,
    Rewriter, Traits, Value, ValueId,
};
use rustc_hash::FxHashMap;

fn rules(op: Op<'_>) -> Option<&'static Inlining> {
    op.def().dialect?.interface()
}

pub fn can_inline(call: Op<'_>, callee: Op<'_>) -> bool {
    let (Some(destination), Some(parent), source) = (call.parent_region(), call.parent_op(), callee.region(0)) else {
        return false;
    };
    let is_single_block = parent.might_have(Traits::SINGLE_BLOCK) || parent.def().terminator.is_some();
    let can_return = is_straight(source) || parent.is(callee.def()) || !is_single_block;
    !call.has(Traits::TERMINATOR)
        && can_return
        && types_agree(call, callee)
        && rules(call).is_some_and(|rules| (rules.accepts_call)(call, callee))
        && rules(parent).is_some_and(|rules| (rules.accepts_region)(call, source))
        && source.walk().all(|op| rules(op).is_some_and(|rules| (rules.accepts_op)(op, destination)))
}

static STACK_IN_LOOP: Departure = Departure {
    name: "inline-stack-into-loop",
    reference: "mlir-opt moves the callee's stack allocations into the loop around the call, where they pile up, \
                since no return frees them",
};

/// Whether the callee's stack allocations would pile up in a loop. A dialect that adapts the copy frees them itself.
pub fn would_grow_stack(call: Op<'_>, callee: Op<'_>) -> bool {
    let is_adapted = rules(callee).is_some_and(|rules| rules.adapt.is_some());
    let grows = !is_adapted && !lasting_slots(callee.region(0)).is_empty() && call.block().is_some_and(may_repeat);
    if grows {
        call.depart_by_keeping(&STACK_IN_LOOP);
    }
    grows
}

/// Whether a body is one block that returns, and so needs no branches in its caller.
fn is_straight(body: Region<'_>) -> bool {
    body.only_block().and_then(Block::last_op).is_some_and(|last| last.has(Traits::RETURN_LIKE))
}

fn types_agree(call: Op<'_>, callee: Op<'_>) -> bool {
    call.interface::<Call>().zip(callee.interface::<Function>()).is_some_and(|(interface, function)| {
        let (inputs, results) = (function.signature)(callee);
        call.operands().slice((interface.arguments)(call)).map(Value::ty).eq(inputs)
            && call.results().map(Value::ty).eq(results)
    })
}

/// Gives the ops of each block of the copy, some of which may be erased.
pub fn inline_call(body: &mut Body, call: OpId, callee: &Body) -> Vec<Vec<OpId>> {
    let op = body.op(call);
    let source = callee.root().region(0);
    let passed = op.operands().slice(op.interface::<Call>().map_or(0..0, |interface| (interface.arguments)(op)));
    let passed = passed.ids();
    let location = op.location();
    let copy = body.create_region();
    body.clone_region(Some(callee), source.id(), copy, None, &mut Mapping::default());
    if location != Location::UNKNOWN {
        body.region(copy).block_ids().into_iter().for_each(|block| mark_call_site(body, block, location));
    }
    let rewriter = &mut Rewriter::new(body);
    if let Some(adapt) = rules(callee.root()).and_then(|rules| rules.adapt) {
        adapt(rewriter, call, callee.root(), copy);
    }
    let blocks = rewriter.region(copy).block_ids();
    let ops = rewriter.region(copy).blocks().map(Block::op_ids).collect();
    match is_straight(source) {
        true => rewriter.replace_op_with_block(call, blocks[0], &passed),
        false => splice_blocks(rewriter, call, &blocks, &passed),
    }
    ops
}

/// The callee's entry joins the call's block, and each return branches to a new block with what followed the call.
fn splice_blocks(rewriter: &mut Rewriter<'_>, call: OpId, blocks: &[BlockId], passed: &[ValueId]) {
    let rest = split_after(rewriter, call);
    let (home, _) = rewriter.resolve(Position::Before(call));
    let region = rewriter.block(home).region().expect("the call is in a region").id();
    let location = rewriter.op(call).location();
    let types = rewriter.op(call).results().types();
    let results: Vec<_> = types.into_iter().map(|ty| rewriter.silently().add_argument(rest, ty, location)).collect();
    rewriter.replace_op(call, &results);
    for &block in blocks {
        rewriter.silently().place_block(block, region, Some(rest));
        if let Some((last, rules)) = rewriter.block(block).last_op().and_then(|last| Some((last.id(), rules(last)?))) {
            (rules.branch_out)(rewriter.at(last), last, rest);
        }
    }
    rewriter.inline_block(blocks[0], Position::End(home), passed);
}

/// Gives the block with the ops after a call. The fewer ops move, since a long block may be split at each of its calls.
fn split_after(rewriter: &mut Rewriter<'_>, call: OpId) -> BlockId {
    let earlier = std::iter::successors(Some(rewriter.op(call)), |op| op.previous());
    let later = std::iter::successors(Some(rewriter.op(call)), |op| op.next());
    let head: Vec<_> = earlier.zip(later).map(|(op, _)| op).collect();
    if head.last().is_some_and(|first| first.previous().is_some()) {
        return rewriter.split_block(Position::After(call));
    }
    let head: Vec<_> = head.into_iter().map(Op::id).collect();
    let (rest, _) = rewriter.resolve(Position::Before(call));
    let region = rewriter.block(rest).region().expect("the call is in a region").id();
    let block = rewriter.create_block(region, Some(rest), &[]);
    rewriter.silently().move_entrance(rest, block);
    head.into_iter().for_each(|op| rewriter.move_op(op, Position::Start(block)));
    rest
}

/// Puts `caller` at the far end of the chain of calls that a location is. A chain at the limit of nesting stays.
fn with_outermost_caller(location: Location, caller: Location, known: &mut FxHashMap<Location, Location>) -> Location {
    let LocationKind::CallSite { callee, caller: next } = location.kind() else {
        return Location::new(LocationKind::CallSite { callee: location, caller });
    };
    if (location.depth() + caller.depth()) as usize >= MAX_NESTING {
        return location;
    }
    if let Some(&longer) = known.get(&location) {
        return longer;
    }
    let longer = Location::new(LocationKind::CallSite { callee, caller: with_outermost_caller(next, caller, known) });
    known.insert(location, longer);
    longer
}

fn mark_call_site(body: &mut Body, block: BlockId, caller: Location) {
    let mut known = FxHashMap::default();
    let mut called_from = |location| with_outermost_caller(location, caller, &mut known);
    let ops: Vec<_> = body.block(block).walk().collect();
    let inner = ops.iter().filter(|op| op.has_inline_regions()).flat_map(|op| op.regions()).flat_map(Region::blocks);
    let arguments = inner.chain([body.block(block)]).flat_map(Block::arguments);
    let arguments: Vec<_> = arguments.map(|argument| (argument.id(), argument.location())).collect();
    for (op, location) in ops.into_iter().map(|op| (op.id(), op.location())).collect::<Vec<_>>() {
        body.set_location(op, called_from(location));
    }
    arguments.into_iter().for_each(|(argument, location)| body.set_argument_location(argument, called_from(location)));
}
