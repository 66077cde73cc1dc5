//! Computing a producer inside the loops that use it, a tile at a time.

use std::collections::VecDeque;

use passlab_core::indexing::{Slice, all_known_as, known, statics_of};
use passlab_core::scf::{For, Forall};
use passlab_ir::{
    AffineMap, Body, Departure, FoldResult, Mapping, Op, OpId, Position, Rewriter, Use, Value, ValueId, ValueIds,
};
use passlab_loops::affine::ValueMap;
use passlab_rewrite::Patterns;
use passlab_structured::linalg::Generic;
use passlab_structured::tensor::{
    self, ExtractSlice, InsertSlice, ParallelInsertSlice, build_extract_slice, leading_slice,
};
use rustc_hash::FxHashSet;

use super::bounds::grain_of;
use super::loops::{Nest, Plan, bare_forall, tile};
use super::tile::{Tile, Tiled, copy_onto, extract_value, init_positions, is_overwritten, tileable};
use super::{Done, difference, number};

/// Each operand that a loop carries, by its number, with the argument of the body that stands for it.
fn carried<'a>(op: Op<'a>) -> Vec<(usize, Value<'a>)> {
    let body = op.regions().next().and_then(|region| region.entry()).filter(|_| op.is(&For) || op.is(&Forall));
    let arguments = body.into_iter().flat_map(|body| body.arguments().rev());
    let mut carried: Vec<_> = (0..op.operands().len()).rev().zip(arguments).take(op.results().len()).collect();
    carried.reverse();
    carried
}

/// The part of a producer's result that stands for a slice.
struct Fused {
    tiled: Tiled,
    value: ValueId,
}

/// Computes the part of `whole` that `slice` extracts, ahead of that, by a producer that starts from `inits`.
fn compute_slice(rewriter: &mut Rewriter<'_>, whole: ValueId, inits: &[ValueId], slice: OpId) -> Option<Fused> {
    let producer = rewriter.value(whole).defining_op()?.id();
    let result = rewriter.value(whole).index();
    let part = Slice::of(rewriter.op(slice));
    let model = tileable(rewriter.op(producer)).ok().filter(|_| all_known_as(rewriter, &part.strides, 1))?;
    let copy = copy_onto(rewriter.at(slice), producer, inits);
    let fused = (model.tile_for)(rewriter, copy, result, &part).map(|mut tile| {
        let is_wider = widen(rewriter, copy, &mut tile);
        let tiled = (model.compute)(rewriter, copy, &tile);
        let mut value = tiled.results[result];
        if is_wider {
            let starts = (model.result_slice)(rewriter, copy, result, &tile).offsets;
            let offsets = part.offsets.iter().zip(starts).map(|(&offset, start)| difference(rewriter, offset, start));
            let inner = Slice { offsets: offsets.collect(), ..part.clone() };
            value = extract_value(rewriter, value, &inner);
        }
        Fused { tiled, value }
    });
    rewriter.erase_op(copy);
    let mut fused = fused?;
    let wanted = rewriter.op(slice).result(0).ty();
    let shape = wanted.shape().unwrap_or_default();
    if shape.len() != part.sizes.len() {
        let exact = rewriter.value(fused.value).ty().with_shape(&statics_of(&part.sizes));
        let value = tensor::cast_unless_same(rewriter, fused.value, exact);
        let sizes = tensor::sizes_of(rewriter, value);
        fused.value = build_extract_slice(rewriter, value, &leading_slice(sizes), shape).value();
    }
    fused.value = tensor::cast_unless_same(rewriter, fused.value, wanted);
    Some(fused)
}

/// Has a tile take all of each loop that the op does not let be cut there, and tells whether there was one.
fn widen(rewriter: &mut Rewriter<'_>, op: OpId, tile: &mut Tile) -> bool {
    let Ok(model) = tileable(rewriter.op(op)) else { return false };
    let obstacle = |at: usize| {
        // Few ops have an obstacle anywhere, so the offset is seldom looked into.
        (model.obstacle)(rewriter.op(op), at, 1)?;
        Some((at, (model.obstacle)(rewriter.op(op), at, grain_of(rewriter, tile.offsets[at]))?))
    };
    let obstacles: Vec<_> = (0..tile.sizes.len()).filter_map(obstacle).collect();
    if obstacles.is_empty() {
        return false;
    }
    let whole = (model.domain)(rewriter, op);
    let mut is_wider = false;
    for (at, obstacle) in obstacles {
        let [size, all] = [tile.sizes[at], whole.sizes[at]].map(|size| known(rewriter, size));
        if size.is_none() || size != all {
            tile.offsets[at] = number(0);
            tile.sizes[at] = whole.sizes[at];
            rewriter.op(op).depart(obstacle.departure);
            is_wider = true;
        }
    }
    is_wider
}

/// The tensors that an op's results start from. It has none if it makes them anew.
fn inits_of(op: Op<'_>) -> ValueIds {
    init_positions(op).into_iter().map(|at| op.operand(at).id()).collect()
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
fn may_start_from(around: Op<'_>, producer: Op<'_>, operand: usize, argument: Value<'_>, slice: Op<'_>) -> bool {
    let writes_same = |user: Op<'_>| !user.is(&ParallelInsertSlice) || is_same(user, &Slice::of(slice));
    let is_direct = outer_value(argument).is_some_and(|(op, at)| op.operand(at) == producer.operand(operand));
    is_overwritten(producer, operand) || (around.is(&Forall) && is_direct && argument.users().all(writes_same))
}

/// A value, and then what each loop around that carries it began with.
fn origins(value: Value<'_>) -> impl Iterator<Item = Value<'_>> {
    std::iter::successors(Some(value), |&value| outer_value(value).map(|(op, at)| op.operand(at)))
}

/// Fuses the first use that is a slice. Gives the tile's op, and the container, which may be a new one.
fn fuse_slice(rewriter: &mut Rewriter<'_>, producer: OpId, container: OpId) -> Option<(OpId, OpId)> {
    let op = rewriter.op(producer);
    let is_inside = |user: Op<'_>| rewriter.op(container).is_ancestor_of(user);
    let slice = op.results().flat_map(Value::users).find(|&user| user.is(&ExtractSlice) && is_inside(user))?;
    let around = slice.parent_op()?;
    let start = |at: usize| {
        let mut arguments = carried(around).into_iter().map(|(_, argument)| argument);
        let same = arguments.find(|&argument| origins(argument).any(|origin| origin == op.operand(at)));
        let is_allowed = |&argument: &Value<'_>| may_start_from(around, op, at, argument, slice);
        if same.is_some_and(|argument| !is_allowed(&argument)) {
            op.depart(&OVERWRITTEN_INIT);
        }
        same.filter(is_allowed).unwrap_or(op.operand(at)).id()
    };
    let inits: ValueIds = init_positions(op).into_iter().map(start).collect();
    let part = Slice::of(slice);
    let whole = slice.operand(0).id();
    let slice = slice.id();
    let Fused { tiled, value } = compute_slice(rewriter, whole, &inits, slice)?;
    rewriter.replace_op(slice, &[value]);
    Some((tiled.op, give_to_later_users(rewriter, whole, &tiled, &part, container).unwrap_or(container)))
}

/// Has a `scf.forall` give the producer's whole result too, for the users that come after it.
fn give_to_later_users(
    rewriter: &mut Rewriter<'_>,
    whole: ValueId,
    tiled: &Tiled,
    part: &Slice,
    container: OpId,
) -> Option<OpId> {
    let forall = rewriter.op(container).cast::<Forall>()?;
    let result = rewriter.value(whole);
    let producer = result.defining_op().filter(|producer| producer.is(&Generic))?;
    let is_later = |user: Op<'_>| {
        forall.block().and_then(|block| block.ancestor_of(user)).is_some_and(|user| forall.is_before(user))
    };
    let later: FxHashSet<_> = result.users().filter(|&user| is_later(user)).map(Op::id).collect();
    let index = result.index();
    let at = init_positions(producer).into_iter().nth(index).filter(|_| !later.is_empty())?;
    let init_slice = rewriter.op(tiled.op).operand(at).defining_op()?;
    // The tiles cover the result only if they are those that the loop writes, of a tensor of the same shape.
    let covers = |write: Op<'_>| is_same(write, part) && write.operand(1).ty().shape() == result.ty().shape();
    if !forall.in_parallel().region(0).ops().any(covers)
        || !is_same(init_slice, part)
        || rewriter.op(tiled.op).block() != Some(forall.loop_body())
    {
        producer.depart(&PARTLY_COMPUTED);
        return None;
    }
    let init = producer.operand(at).id();
    let inits = [&forall.shared().ids()[..], &[init]].concat();
    let init_slice = init_slice.id();
    let ranges = forall.ranges();
    let old_body = forall.loop_body().id();
    let writes = forall.in_parallel().region(0).entry()?.id();
    let mapping = forall.attr(&Forall::key().mapping());
    let (new, body) = bare_forall(rewriter.at(container), ranges.each_ref().map(Vec::as_slice), &inits, mapping);
    let mut arguments = rewriter.block(body).arguments().ids();
    let shared = arguments.pop()?;
    rewriter.inline_block(old_body, Position::End(body), &arguments);
    rewriter.replace_uses_if(init, shared, &|used| {
        let reads_own_tile = used.op.is(&tensor::Dim) || (used.op.is(&ExtractSlice) && is_same(used.op, part));
        reads_own_tile && used.op.ancestors().any(|outer| outer.id() == new)
    });
    if rewriter.op(init_slice).operand(0).id() != shared {
        rewriter.set_operand(init_slice, 0, shared);
    }
    let write = rewriter.go_to(Position::Start(writes)).build(&ParallelInsertSlice);
    part.add_to(write.operand(tiled.results[index]).operand(shared)).finish();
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
    let mut inits = inits_of(rewriter.op(producer));
    let init = std::mem::replace(inits.get_mut(whole.index())?, argument.id());
    if !is_only_updated(around.operand(number), slice) {
        return None;
    }
    let (whole, slice) = (whole.id(), slice.id());
    let Fused { tiled, value } = compute_slice(rewriter, whole, &inits, slice)?;
    rewriter.replace_op(slice, &[value]);
    rewriter.set_operand(container, number, init);
    Some(tiled.op)
}

/// Whether the loops that begin with `start` read nothing of it but this slice. Any other would miss the producer.
fn is_only_updated(start: Value<'_>, slice: Op<'_>) -> bool {
    let reads = |used: Use<'_>| {
        let writes = (used.op.is(&InsertSlice) || used.op.is(&ParallelInsertSlice)) && used.index == 1;
        let carries_on = carried(used.op).iter().any(|&(_, inner)| origins(slice.operand(0)).any(|it| it == inner));
        used.op != slice && !writes && !carries_on && !used.op.is(&tensor::Dim) && !used.op.is_trivially_dead()
    };
    let is_safe = !origins(slice.operand(0)).take_while(|&value| value != start).flat_map(Value::uses).any(reads);
    if !is_safe {
        slice.depart(&RESTARTED_REDUCTION);
    }
    is_safe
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
    origins(slice.operand(0))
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

/// Applies patterns to some slices, and to the ops that this makes. Gives all of those, even the erased ones.
fn clean_up(rewriter: &mut Rewriter<'_>, mut slices: Vec<OpId>, patterns: Option<&dyn Patterns>) -> Vec<OpId> {
    let Some(patterns) = patterns else { return slices };
    let mut pending = slices.clone();
    for _ in 0..MAX_CLEANUPS {
        let Some(op) = pending.pop() else { break };
        if rewriter.op(op).is_erased() || !rewriter.op(op).is(&ExtractSlice) {
            continue;
        }
        let first_new = rewriter.op_capacity();
        if let Some(values) = rewriter.at(op).fold_to_values(op).filter(|values| !values.is_empty()) {
            rewriter.replace_op(op, &values);
        } else if patterns.apply(rewriter, op) {
            let made = (first_new..rewriter.op_capacity()).map(OpId::from_index);
            slices.extend(made.clone());
            pending.extend(made);
        }
    }
    slices
}

/// mlir-opt leaves unused copies of a slice and of its producer behind when it cannot tile that.
fn leave_copies(rewriter: &mut Rewriter<'_>, whole: ValueId, slice: OpId) {
    let Some(producer) = rewriter.value(whole).defining_op() else { return };
    if !producer.is_effect_free() {
        return producer.depart(&REPEATED_EFFECTS);
    }
    let producer = producer.id();
    let mapping = &mut Mapping::default();
    rewriter.at(slice).clone_op(producer, mapping);
    let copy = rewriter.clone_op(slice, &mut Mapping::default());
    rewriter.set_operand(copy, 0, mapping.value(whole));
}

/// The most slices that one cleanup looks at.
const MAX_CLEANUPS: usize = 1 << 16;

/// Tiles an op, and then fuses the producers of its slices, and of theirs in turn. Patterns may first move
/// each slice past ops that cannot be tiled.
pub fn tile_and_fuse(
    rewriter: &mut Rewriter<'_>,
    op: OpId,
    plan: &Plan,
    patterns: Option<&dyn Patterns>,
) -> Done<Nest> {
    let nest = tile(rewriter, op, plan)?;
    let mut pending = VecDeque::from(clean_up(rewriter, nest.tiled.slices.clone(), patterns));
    let mut fused = Vec::new();
    while let Some(slice) = pending.pop_front() {
        if rewriter.op(slice).is_erased() || !rewriter.op(slice).is(&ExtractSlice) {
            continue;
        }
        let source = rewriter.op(slice).operand(0);
        let carriers = std::iter::successors(outer_value(source), |&(op, at)| outer_value(op.operand(at)));
        let outermost = carriers.take(nest.loops.len()).last().filter(|(op, _)| op.id() == nest.loops[0]);
        let whole = outermost.map_or(source, |(op, at)| op.operand(at));
        let Some(producer) = whole.defining_op() else { continue };
        if tileable(producer).is_err() {
            leave_copies(rewriter, whole.id(), slice);
            continue;
        }
        if outermost.is_some() && !is_written_once(rewriter.op(slice)) {
            rewriter.op(slice).depart(&RESTARTED_REDUCTION);
            continue;
        }
        let carrier = outermost.map(|(_, number)| number);
        let (result, source) = (whole.index(), source.id());
        let (producer, whole) = (producer.id(), whole.id());
        let mut inits = inits_of(rewriter.op(producer));
        let restart =
            carrier.zip(inits.get_mut(result)).map(|(number, init)| (number, std::mem::replace(init, source)));
        let Some(Fused { tiled, value }) = compute_slice(rewriter, whole, &inits, slice) else { continue };
        rewriter.replace_all_uses(rewriter.op(slice).result(0).id(), value);
        restart.into_iter().for_each(|(number, init)| rewriter.set_operand(nest.loops[0], number, init));
        pending.extend(clean_up(rewriter, tiled.slices, patterns));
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

static REPEATED_EFFECTS: Departure = Departure {
    name: "unfused-producer-repeats",
    reference: "mlir-opt leaves a copy of a producer that it cannot fuse in the loops, even if that has effects",
};

static OVERWRITTEN_INIT: Departure = Departure {
    name: "fused-overwritten-init",
    reference: "mlir-opt starts a fused producer from what the loop carries, which earlier iterations may have written",
};

static PARTLY_COMPUTED: Departure = Departure {
    name: "fused-partial-result",
    reference: "mlir-opt gives later users the tiles of a fused producer, even if those may not cover its result",
};
