//! Computing a producer inside the loops that use it, a tile at a time.

use std::collections::VecDeque;

use passlab_core::indexing::{Slice, all_known_as, statics_of};
use passlab_core::scf::{For, Forall};
use passlab_ir::{AffineMap, Body, Departure, FoldResult, Mapping, Op, OpId, Position, Rewriter, Value, ValueId};
use passlab_loops::affine::ValueMap;
use passlab_structured::linalg::Structured;
use passlab_structured::tensor::{ExtractSlice, ParallelInsertSlice, build_extract_slice, leading_slice};

use super::Done;
use super::loops::{Nest, Plan, bare_forall, tile};
use super::tile::{Tile, Tiled, copy_with, require_tileable};

/// Each operand that a loop carries, by its number, with the argument of the body that stands for it.
fn carried<'a>(op: Op<'a>) -> Vec<(usize, Value<'a>)> {
    let body = op.regions().next().and_then(|region| region.entry()).filter(|_| op.is(&For) || op.is(&Forall));
    let arguments = body.into_iter().flat_map(|body| body.arguments().rev());
    let mut carried: Vec<_> = (0..op.operands().len()).rev().zip(arguments).take(op.results().len()).collect();
    carried.reverse();
    carried
}

/// Computes the part of `whole` that `slice` extracts, ahead of that, by a producer with these operands.
fn compute_slice(
    rewriter: &mut Rewriter<'_>,
    whole: ValueId,
    operands: &[ValueId],
    slice: OpId,
) -> Option<(Tiled, ValueId)> {
    let (producer, result) = (rewriter.value(whole).defining_op()?.id(), rewriter.value(whole).index());
    let part = Slice::of(rewriter.op(slice));
    require_tileable(rewriter, producer).ok().filter(|()| all_known_as(rewriter, &part.strides, 1))?;
    let copy = copy_with(rewriter.at(slice), producer, operands);
    let tiled = Tile::for_result(rewriter, copy, result, &part).map(|tile| tile.compute(rewriter, copy, operands));
    rewriter.erase_op(copy);
    let mut value = rewriter.op(tiled.as_ref()?.op).result(result).id();
    let wanted = rewriter.op(slice).result(0).ty();
    let shape = wanted.shape().unwrap_or_default();
    if shape.len() != part.sizes.len() {
        let sizes = passlab_structured::tensor::sizes_of(rewriter, value);
        value = build_extract_slice(rewriter, value, &leading_slice(sizes), shape).value();
    } else if statics_of(&part.sizes) != rewriter.value(value).ty().shape()? {
        value = passlab_structured::tensor::Cast::builder(rewriter).source(value).dest(wanted).create_value();
    }
    Some((tiled?, value))
}

/// Where the op's init for a result is among its operands.
fn init_position(result: Value<'_>) -> Option<usize> {
    Some(result.defining_op()?.cast::<Structured>()?.inputs().len() + result.index())
}

/// Whether an op has this slice, though other `affine.apply` ops may compute its numbers.
fn is_same(op: Op<'_>, slice: &Slice) -> bool {
    let meaning = |index: &FoldResult| ValueMap::with_constants(&AffineMap::identity(1), &[*index]).composed(op.body());
    let meanings = |it: &Slice| it.offsets.iter().chain(&it.sizes).chain(&it.strides).map(meaning).collect::<Vec<_>>();
    meanings(&Slice::of(op)) == meanings(slice)
}

/// Whether a producer may start each tile from what a loop carries, in place of the init that the loop began with.
///
/// Its init must not be read, or else no earlier iteration may have written that tile, as in a `scf.forall` that
/// writes what it reads.
fn may_start_from(
    container: Op<'_>,
    producer: Structured<'_>,
    operand: usize,
    argument: Value<'_>,
    slice: Op<'_>,
) -> bool {
    let writes_same = |user: Op<'_>| !user.is(&ParallelInsertSlice) || is_same(user, &Slice::of(slice));
    !producer.reads_element(operand) || (container.is(&Forall) && argument.users().all(writes_same))
}

/// Fuses the first use that is a slice. Gives the tile's op, and the container, which may be a new one.
fn fuse_slice(rewriter: &mut Rewriter<'_>, producer: OpId, container: OpId) -> Option<(OpId, OpId)> {
    let (op, around) = (rewriter.op(producer).cast::<Structured>()?, rewriter.op(container));
    let slice =
        op.results().flat_map(Value::users).find(|&user| user.is(&ExtractSlice) && around.is_ancestor_of(user))?;
    let mut operands = op.operands().ids();
    for (at, operand) in operands.iter_mut().enumerate().skip(op.inputs().len()) {
        let same = carried(around).into_iter().find(|&(number, _)| around.operand(number).id() == *operand);
        *operand = same
            .filter(|&(_, argument)| may_start_from(around, op, at, argument, slice))
            .map_or(*operand, |(_, it)| it.id());
    }
    let (slice, whole, part) = (slice.id(), slice.operand(0).id(), Slice::of(slice));
    let (tiled, value) = compute_slice(rewriter, whole, &operands, slice)?;
    rewriter.replace_op(slice, &[value]);
    Some((tiled.op, give_to_later_users(rewriter, whole, tiled.op, &part, container).unwrap_or(container)))
}

/// Has a `scf.forall` give the producer's whole result too, for the users that come after it.
fn give_to_later_users(
    rewriter: &mut Rewriter<'_>,
    whole: ValueId,
    tile: OpId,
    part: &Slice,
    container: OpId,
) -> Option<OpId> {
    let forall = rewriter.op(container).cast::<Forall>()?;
    let result = rewriter.value(whole);
    let producer = result.defining_op().filter(|producer| producer.is(&passlab_structured::linalg::Generic))?;
    let is_later = |user: Op<'_>| {
        forall.block().and_then(|block| block.ancestor_of(user)).is_some_and(|user| forall.is_before(user))
    };
    let later: Vec<_> = result.users().filter(|&user| is_later(user)).map(Op::id).collect();
    // The tiles cover the result only if they are those that the loop writes, of a tensor of the same shape.
    let covers = |write: Op<'_>| is_same(write, part) && write.operand(1).ty().shape() == result.ty().shape();
    let is_covered =
        forall.in_parallel().region(0).ops().any(covers) && rewriter.op(tile).block() == Some(forall.loop_body());
    let at = init_position(result).filter(|_| !later.is_empty() && is_covered)?;
    let inits = [&forall.shared().ids()[..], &[producer.operand(at).id()]].concat();
    let (ranges, old_body, end) =
        (forall.ranges(), forall.loop_body().id(), forall.in_parallel().region(0).entry()?.id());
    let (mapping, index) = (forall.attr(&Forall::key().mapping()), result.index());
    let (new, body) = bare_forall(rewriter.at(container), ranges.each_ref().map(Vec::as_slice), &inits, mapping);
    let mut arguments = rewriter.block(body).arguments().ids();
    let shared = arguments.pop()?;
    rewriter.inline_block(old_body, Position::End(body), &arguments);
    let init_slice = rewriter.op(tile).operand(at).defining_op()?.id();
    rewriter.set_operand(init_slice, 0, shared);
    let computed = rewriter.op(tile).result(index).id();
    part.add_to(rewriter.go_to(Position::End(end)).build(&ParallelInsertSlice).operand(computed).operand(shared))
        .finish();
    let mut results = rewriter.op(new).results().ids();
    let given = results.pop()?;
    rewriter.replace_op(container, &results);
    rewriter.replace_uses_if(whole, given, &|used| later.contains(&used.op.id()));
    Some(new)
}

/// Fuses a producer that is an init of the container, at the first slice of what the loops carry for it.
fn fuse_init(rewriter: &mut Rewriter<'_>, producer: OpId, container: OpId) -> Option<OpId> {
    let around = rewriter.op(container);
    let is_produced = |&(at, _): &(usize, Value<'_>)| around.operand(at).defining_op().map(Op::id) == Some(producer);
    let (number, mut argument) = carried(around).into_iter().find(is_produced)?;
    let inner = |argument: Value<'_>| {
        let user = argument.uses().find(|used| used.op.is(&For))?;
        carried(user.op).into_iter().find(|&(at, _)| at == user.index).map(|(_, inner)| inner.id())
    };
    while let Some(deeper) = inner(argument) {
        argument = rewriter.value(deeper);
    }
    let slice = argument.users().find(|user| user.is(&ExtractSlice)).filter(|&slice| is_written_once(slice))?;
    let whole = around.operand(number);
    let at = init_position(whole)?;
    let mut operands = rewriter.op(producer).operands().ids();
    let init = std::mem::replace(&mut operands[at], argument.id());
    let (whole, slice) = (whole.id(), slice.id());
    let (tiled, value) = compute_slice(rewriter, whole, &operands, slice)?;
    rewriter.replace_op(slice, &[value]);
    rewriter.set_operand(container, number, init);
    Some(tiled.op)
}

/// Whether each iteration of the loops that carry a tensor takes another slice of it. If one comes back to the same
/// slice, as a tiled reduction does, a producer that is computed there would start the slice afresh.
fn is_written_once(slice: Op<'_>) -> bool {
    let mut reached = vec![];
    let mut pending: Vec<_> = slice.operand_group(1).collect();
    while let Some(offset) = pending.pop() {
        reached.push(offset);
        pending.extend(
            offset.defining_op().filter(|op| op.name().starts_with("affine.")).into_iter().flat_map(Op::operands),
        );
    }
    let carriers =
        std::iter::successors(Some(slice.operand(0)), |&value| outer_value(value).map(|(op, at)| op.operand(at)));
    carriers
        .filter_map(outer_value)
        .all(|(op, _)| !op.is(&For) || op.region(0).entry().is_some_and(|body| reached.contains(&body.argument(0))))
}

/// The loop that carries a value, and the number of its operand for that.
fn outer_value(value: Value<'_>) -> Option<(Op<'_>, usize)> {
    let op = value.argument_of()?.parent_op()?;
    carried(op).into_iter().find(|&(_, argument)| argument == value).map(|(at, _)| (op, at))
}

fn uses_inside(body: &Body, producer: OpId, container: OpId) -> Vec<(OpId, usize, usize)> {
    let uses = body.op(producer).results().flat_map(|result| result.uses().map(move |used| (used, result.index())));
    uses.filter(|(used, _)| body.op(container).is_ancestor_of(used.op))
        .map(|(used, result)| (used.op.id(), used.index, result))
        .collect()
}

/// Fuses every use of the producers inside the container. Gives the ops that took their place, and the container.
pub fn fuse_into(
    rewriter: &mut Rewriter<'_>,
    mut producers: Vec<OpId>,
    mut container: OpId,
) -> Done<(Vec<OpId>, OpId)> {
    let mut fused = Vec::new();
    while !producers.is_empty() {
        let next = producers.iter().position(|&producer| !uses_inside(rewriter, producer, container).is_empty());
        let next = next.ok_or("could not find next producer to fuse into container")?;
        let producer = producers[next];
        let uses = uses_inside(rewriter, producer, container);
        if uses.len() == 1 {
            producers.remove(next);
        }
        if let Some((tile, new)) = fuse_slice(rewriter, producer, container) {
            container = new;
            fused.push(tile);
        } else if let Some(tile) = fuse_init(rewriter, producer, container) {
            fused.push(tile);
        } else {
            let inner =
                uses.into_iter().find(|&(user, ..)| user != container && !rewriter.op(user).is(&ParallelInsertSlice));
            let (user, operand, result) = inner
                .filter(|_| rewriter.op(producer).is_effect_free())
                .ok_or("could not fuse the producer into the container")?;
            let copy = rewriter.at(user).clone_op(producer, &mut Mapping::default());
            let value = rewriter.op(copy).result(result).id();
            rewriter.set_operand(user, operand, value);
            fused.push(copy);
        }
    }
    Ok((fused, container))
}

/// Tiles an op, and then fuses the producers of its slices, and of theirs in turn.
pub fn tile_and_fuse(rewriter: &mut Rewriter<'_>, op: OpId, plan: &Plan) -> Done<Nest> {
    let nest = tile(rewriter, op, plan)?;
    let mut pending = VecDeque::from(nest.tiled.slices.clone());
    let mut fused = Vec::new();
    while let Some(slice) = pending.pop_front() {
        let source = rewriter.op(slice).operand(0);
        let carriers = std::iter::successors(outer_value(source), |&(op, at)| outer_value(op.operand(at)));
        let outermost = carriers.take(nest.loops.len()).last().filter(|(op, _)| op.id() == nest.loops[0]);
        let whole = outermost.map_or(source, |(op, at)| op.operand(at));
        let Some((producer, at)) = whole.defining_op().zip(init_position(whole)).filter(|_| source.ty().is_tensor())
        else {
            continue;
        };
        if outermost.is_some() && !is_written_once(rewriter.op(slice)) {
            rewriter.op(slice).depart(&RESTARTED_REDUCTION);
            continue;
        }
        let mut operands = producer.operands().ids();
        let restart = outermost.map(|(_, number)| (number, std::mem::replace(&mut operands[at], source.id())));
        let (producer, whole) = (producer.id(), whole.id());
        let Some((tiled, value)) = compute_slice(rewriter, whole, &operands, slice) else { continue };
        rewriter.replace_all_uses(rewriter.op(slice).result(0).id(), value);
        restart.into_iter().for_each(|(number, init)| rewriter.set_operand(nest.loops[0], number, init));
        pending.extend(tiled.slices);
        fused.push(producer);
    }
    rewriter.replace_op(op, &nest.results);
    for producer in fused {
        if !rewriter.op(producer).is_erased() && rewriter.op(producer).is_unused() {
            rewriter.erase_op(producer);
        }
    }
    Ok(nest)
}

static RESTARTED_REDUCTION: Departure = Departure {
    name: "fused-init-restarts",
    reference: "mlir-opt fuses the producer of an init into a tiled reduction, which then starts afresh in each iteration",
};
