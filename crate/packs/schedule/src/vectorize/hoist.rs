//! Moves transfers and broadcasts out of loops.
//!
//! A read from a place that stays the same leaves its loop if nothing there writes the memory. If the loop writes the
//! same place back, the read goes ahead of it, the write after it, and the loop carries the vector. Loops are taken
//! from the inside out, so a pair can leave a whole nest.

use passlab_core::arith::{self, IntPredicate};
use passlab_core::passes::loop_invariant_code_motion::hoist_out_of;
use passlab_core::scf::{self, build_if, build_yield};
use passlab_interfaces::alias::{Aliases, behind_views, view_source};
use passlab_ir::{
    AffineExpr, AffineMap, DYNAMIC, Departure, Op, OpId, OpState, Position, Rewriter, Traits, Value, ValueId,
};
use passlab_loops::affine::{self, ValueMap};
use passlab_loops::passes::affine::analysis::{Touch, always_runs, touches};
use passlab_structured::linalg::shape_of;
use passlab_structured::vector::shape::{Dim, dims};
use passlab_structured::vector::{Broadcast, Contract, Extract, OuterProduct, TransferRead, TransferWrite};
use passlab_vectors::build::VectorBuilder;
use passlab_vectors::range::bounds_of;
use passlab_vectors::transfer::Access;
use rustc_hash::FxHashSet;

static EMPTY_LOOP: Departure = Departure {
    name: "hoist-transfer-without-trips",
    reference: "mlir-opt runs the op outside its loop, which is wrong when the loop has no iteration",
};
static FIRST_PART: Departure = Departure {
    name: "hoist-broadcast",
    reference: "mlir-opt gives each iteration the part of the first, and broadcasts it also when the loop has no iteration",
};
static ALIASED: Departure = Departure {
    name: "hoist-aliased-transfer",
    reference: "mlir-opt hoists the transfer, which is wrong when the loop also uses its memory by another name or in a call",
};
static PADDED_LANES: Departure = Departure {
    name: "hoist-padded-transfer",
    reference: "mlir-opt carries the lanes that are masked or out of bounds from one iteration to the next, in place of the padding",
};

fn loops_in(root: Op<'_>) -> Vec<OpId> {
    root.walk_post_order().filter(|op| op.has(Traits::LOOP)).map(Op::id).collect()
}

fn hoist_invariants(rewriter: &mut Rewriter<'_>, root: OpId) {
    for the_loop in loops_in(rewriter.op(root)) {
        hoist_out_of(rewriter.silently(), the_loop);
    }
}

/// With `needs_trips`, only out of loops that are known to run.
pub fn transfers(rewriter: &mut Rewriter<'_>, root: OpId, aliases: &Aliases, needs_trips: bool) {
    hoist_invariants(rewriter, root);
    for mut the_loop in loops_in(rewriter.op(root)) {
        let view = rewriter.op(the_loop);
        if !(view.is(&scf::For) || view.is(&affine::For)) || (needs_trips && !surely_runs(view)) {
            continue;
        }
        let reads: Vec<_> = view.region(0).ops().filter(|op| op.is(&TransferRead)).map(Op::id).collect();
        for read in reads {
            let Some(write) = judge(rewriter.view(read), rewriter.op(the_loop), aliases) else { continue };
            if !surely_runs(rewriter.op(the_loop)) && !is_always_inside(rewriter.op(read)) {
                rewriter.op(read).depart(&EMPTY_LOOP);
                if guard(rewriter, the_loop).is_none() {
                    continue;
                }
            }
            rewriter.move_op(read, Position::Before(the_loop));
            if let Some(write) = write {
                the_loop = carry(rewriter, the_loop, read, write);
            }
            hoist_out_of(rewriter.silently(), the_loop);
        }
    }
}

/// Whether a read can leave its loop, and the write that then leaves with it.
fn judge(read: TransferRead<'_>, the_loop: Op<'_>, aliases: &Aliases) -> Option<Option<OpId>> {
    let base = read.base();
    if !base.ty().is_memref() || read.operands().any(|operand| operand.is_defined_inside(the_loop)) {
        return None;
    }
    let computed = computed_from(read.op, the_loop);
    let write = computed.iter().find_map(|op| op.cast::<TransferWrite>().filter(|write| write.base() == base));
    let all = touches(the_loop);
    let own = all.iter().find(|touch| touch.op == write.map_or(read.op, |write| write.op))?;
    let is_own = |touch: &&Touch<'_>| touch.op == read.op || write.is_some_and(|write| touch.op == write.op);
    let is_apart = |touch: &Touch<'_>| write.is_some() && touch.memref == Some(base) && are_apart(read.op, touch.op);
    let conflicts: Vec<_> =
        all.iter().filter(|touch| !is_own(touch) && !is_apart(touch) && own.conflicts_with(touch, aliases)).collect();
    let names_buffer =
        |touch: &&Touch<'_>| touch.op.operands().any(|operand| behind_views(operand) == behind_views(base));
    if conflicts.iter().any(names_buffer) {
        return None;
    }
    if let Some(write) = write {
        let [from, to] = [read.op, write.op].map(Access::of);
        let is_same_place = from.indices == to.indices && from.along == to.along && from.vector_type == to.vector_type;
        if !is_same_place || write.parent_op() != Some(the_loop) || has_views(base) {
            return None;
        }
        let is_padded = !from.is_in_bounds() || from.mask.is_some() || to.mask.is_some();
        if from.mask != to.mask || (is_padded && mixes_lanes(&computed, read.vector())) {
            return read.decline_by(&PADDED_LANES);
        }
    }
    if conflicts.is_empty() { Some(write.map(|write| write.id())) } else { read.decline_by(&ALIASED) }
}

/// Whether a memref is a view, or has one. One that only tells its alignment does not count.
fn has_views(base: Value<'_>) -> bool {
    let aligned = base.defined_by::<passlab_core::memref::AssumeAlignment>().map(|it| it.operand(0));
    let is_view = |value| view_source(value).is_some();
    is_view(aligned.filter(|source| source.has_one_use()).unwrap_or(base))
        || base.users().flat_map(Op::results).any(is_view)
}

/// The ops of a loop that use what an op gives, or what those give, in order.
fn computed_from<'a>(first: Op<'a>, the_loop: Op<'a>) -> Vec<Op<'a>> {
    let mut values: FxHashSet<_> = first.results().map(Value::id).collect();
    let mut computed = Vec::new();
    for op in the_loop.region(0).ops() {
        let users = op.walk().filter(|inner| inner.operands().any(|operand| values.contains(&operand.id())));
        let before = computed.len();
        computed.extend(users);
        if computed.len() > before {
            values.extend(op.walk().flat_map(Op::results).map(Value::id));
        }
    }
    computed
}

/// Whether one lane of a vector can affect another, or be seen.
fn mixes_lanes(computed: &[Op<'_>], vector: Value<'_>) -> bool {
    let is_computed =
        |value: Value<'_>| value == vector || value.defining_op().is_some_and(|op| computed.contains(&op));
    let keeps_lanes = |op: &Op<'_>| {
        let accumulates = op.is(&Contract) || op.is(&OuterProduct);
        let writes_back =
            op.is(&TransferWrite) && vector.defining_op().is_some_and(|read| read.operand(0) == op.operand(1));
        op.has(Traits::ELEMENTWISE) || writes_back || (accumulates && !op.operands().take(2).any(is_computed))
    };
    !computed.iter().all(keeps_lanes)
}

/// How far one index is past another, if that is a constant.
fn distance(first: Value<'_>, second: ValueId) -> Option<i64> {
    let difference = AffineMap::new(0, 2, vec![AffineExpr::symbol(1) - AffineExpr::symbol(0)]);
    let composed = ValueMap::new(difference, &[first.id(), second]).composed(first.body());
    composed.canonical(first.body()).simplified().map.as_constant()
}

/// The number of elements that a transfer spans in a dimension of its base, unless it is scalable.
fn extent(access: &Access, dim: usize) -> Option<i64> {
    let along = access.along.iter().position(|&along| along == Some(dim));
    Some(along.map_or(Dim::UNIT, |at| dims(access.vector_type)[at])).filter(|dim| !dim.is_scalable).map(|dim| dim.size)
}

/// Whether a transfer has no element in common with another op on its base.
fn are_apart(transfer: Op<'_>, other: Op<'_>) -> bool {
    if !other.is(&TransferRead) && !other.is(&TransferWrite) {
        return false;
    }
    let [first, second] = [transfer, other].map(Access::of);
    let is_apart_in = |dim: usize| {
        let distance = distance(transfer.body().value(first.indices[dim]), second.indices[dim])?;
        Some(distance >= extent(&first, dim)? || distance <= -extent(&second, dim)?)
    };
    first.vector_type == second.vector_type && (0..first.indices.len()).any(|dim| is_apart_in(dim) == Some(true))
}

/// Whether a transfer is safe wherever it stands.
fn is_always_inside(transfer: Op<'_>) -> bool {
    let access = Access::of(transfer);
    shape_of(access.base_type).iter().enumerate().all(|(dim, &size)| {
        let is_checked =
            access.along.iter().zip(&access.in_bounds).any(|(&along, &inside)| along == Some(dim) && !inside);
        let (least, greatest) = bounds_of(transfer.body().value(access.indices[dim]));
        let ends_inside =
            size != DYNAMIC && extent(&access, dim).is_some_and(|extent| greatest + i128::from(extent) <= size.into());
        least >= 0 && (is_checked || ends_inside)
    })
}

fn has_trips_predicate(the_loop: scf::For<'_>) -> IntPredicate {
    if the_loop.is_unsigned() { IntPredicate::Ult } else { IntPredicate::Slt }
}

fn surely_runs(the_loop: Op<'_>) -> bool {
    let Some(counted) = the_loop.cast::<scf::For>() else { return the_loop.cast().is_some_and(always_runs) };
    let bounds = [counted.lower_bound(), counted.upper_bound()];
    let guard =
        the_loop.parent_op().and_then(Op::cast::<scf::If>).filter(|it| Some(it.then_block()) == the_loop.block());
    let tests_bounds =
        |test: arith::CmpI<'_>| test.predicate() == has_trips_predicate(counted) && test.operands().eq(bounds);
    let [lower, upper] = bounds.map(bounds_of);
    (lower.1 < upper.0 && (lower.0 >= 0 || !counted.is_unsigned()))
        || guard.and_then(|guard| guard.condition().defined_by()).is_some_and(tests_bounds)
}

/// Whether an `scf.for` has an iteration.
fn has_trips(rewriter: &mut Rewriter<'_>, the_loop: OpId) -> Option<ValueId> {
    let counted = rewriter.op(the_loop).cast::<scf::For>()?;
    let predicate = has_trips_predicate(counted);
    let [lower, upper] = [counted.lower_bound().id(), counted.upper_bound().id()];
    Some(arith::cmpi(rewriter.at(the_loop), predicate, lower, upper))
}

/// Puts an `scf.for` inside an `scf.if` that is taken when it has an iteration.
fn guard(rewriter: &mut Rewriter<'_>, the_loop: OpId) -> Option<()> {
    let condition = has_trips(rewriter, the_loop)?;
    let inits = rewriter.view::<scf::For>(the_loop).inits().ids();
    let results = rewriter.op(the_loop).results().ids();
    let types = rewriter.op(the_loop).results().types();
    let (guard, then, otherwise) = build_if(rewriter, condition, &types, !types.is_empty());
    for (&result, guarded) in results.iter().zip(rewriter.op(guard).results().ids()) {
        rewriter.replace_all_uses(result, guarded);
    }
    rewriter.move_op(the_loop, Position::End(then));
    build_yield(rewriter, then, &results);
    if let Some(block) = otherwise {
        build_yield(rewriter, block, &inits);
    }
    Some(())
}

/// Makes the loop carry what is read ahead of it, and moves the write after it. Gives the new loop.
fn carry(rewriter: &mut Rewriter<'_>, the_loop: OpId, read: OpId, write: OpId) -> OpId {
    let old = rewriter.op(the_loop);
    let vector = rewriter.op(read).result(0).id();
    let ty = rewriter.type_of(vector);
    let (region, after) = (old.region(0).id(), old.next().expect("a block ends with a terminator").id());
    let mut state = OpState::like(old);
    state.operands.push(vector);
    state.result_types.push(ty);
    if let Some(segments) = old.operand_segments() {
        state.set_operand_segments(&[segments[0], segments[1], segments[2] + 1]);
    }
    state.regions.push(rewriter.silently().create_region());
    let new = rewriter.at(the_loop).create(state);
    rewriter.inline_region(region, rewriter.op(new).region(0).id(), None);
    let body = rewriter.op(new).region(0).entry().expect("a loop has a body");
    let (body, end) = (body.id(), body.last_op().expect("a body has a terminator").id());
    let location = rewriter.location();
    let carried = rewriter.modify(new, |it| it.add_argument(body, ty, location));
    rewriter.replace_uses_if(vector, carried, &|used| used.op.id() != new);
    let mut yielded = rewriter.op(end).operands().ids();
    yielded.push(rewriter.op(write).operand(0).id());
    rewriter.set_operands(end, &yielded);
    let mut results = rewriter.op(new).results().ids();
    rewriter.set_operand(write, 0, results.pop().expect("a result was added"));
    rewriter.move_op(write, Position::Before(after));
    rewriter.replace_op(the_loop, &results);
    new
}

/// A loop that takes one part of what it carries, and yields a broadcast of such a part, carries only that.
pub fn broadcasts(rewriter: &mut Rewriter<'_>, root: OpId) {
    hoist_invariants(rewriter, root);
    for the_loop in loops_in(rewriter.op(root)) {
        let count = rewriter.op(the_loop).cast::<scf::For>().map_or(0, |counted| counted.inits().len());
        for at in 0..count {
            carry_part(rewriter, the_loop, at);
        }
    }
}

fn carry_part(rewriter: &mut Rewriter<'_>, the_loop: OpId, at: usize) -> Option<()> {
    let counted = rewriter.view::<scf::For>(the_loop);
    let argument = Some(counted.carried().at(at)).filter(|argument| argument.has_one_use())?;
    let extract = argument.users().next()?.cast::<Extract>().filter(|it| it.parent_op() == Some(counted.op))?;
    let broadcast = counted.yield_op().operand(at).defined_by::<Broadcast>().filter(|it| it.result().has_one_use())?;
    let ty = extract.result().ty();
    if broadcast.source().ty() != ty || extract.dynamic_position().any(|index| index.is_defined_inside(counted.op)) {
        return None;
    }
    let may_be_empty = !surely_runs(counted.op);
    if may_be_empty || !extract.result().is_unused() {
        broadcast.depart(&FIRST_PART);
    }
    let slot = counted.operands().len() - counted.inits().len() + at;
    let [init, result, argument] = [counted.operand(slot), counted.result(at), argument].map(Value::id);
    let [part, whole, source] = [extract.result(), broadcast.result(), broadcast.source()].map(Value::id);
    let [extract, broadcast, end, after] = [extract.op, broadcast.op, counted.yield_op(), counted.next()?].map(Op::id);

    rewriter.set_operand(extract, 0, init);
    rewriter.move_op(extract, Position::Before(the_loop));
    rewriter.set_operand(end, at, source);
    rewriter.modify(the_loop, |body| [argument, result].map(|value| body.set_type(value, ty)));
    rewriter.replace_all_uses(part, argument);
    rewriter.set_operand(the_loop, slot, part);
    rewriter.move_op(broadcast, Position::Before(after));
    let runs = may_be_empty.then(|| has_trips(rewriter, the_loop)).flatten();
    let chosen = runs.map_or(whole, |runs| arith::select(rewriter.at(after), runs, whole, init));
    rewriter.replace_all_uses(result, chosen);
    rewriter.set_operand(broadcast, 0, result);
    Some(())
}
