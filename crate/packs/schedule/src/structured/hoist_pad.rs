//! Moving the pad of a slice out of the loops around it.
//!
//! The slice and the amounts of padding depend on the counters of some of those loops. A copy of these loops, ahead of
//! the outermost one, pads every slice and packs them all into one tensor, with a leading dimension for each loop. The
//! pad is then a slice of that. The pad of an accumulator is made once, and the loop carries the padded tensor.

use passlab_core::indexing::{Slice, all_known_as, mixed};
use passlab_core::scf::{self, For};
use passlab_interfaces::destination::destination_of;
use passlab_ir::{
    AffineExpr, AffineMap, DYNAMIC, Departure, FoldResult, Mapping, Op, OpId, Position, Rewriter, Value, ValueId,
};
use passlab_loops::affine::{Apply, ValueMap};
use passlab_loops::passes::counted::carry_more;
use passlab_structured::bufferization::MaterializeInDestination;
use passlab_structured::linalg::{
    CopyOp, Structured, build_transpose, inverse, is_projected_permutation, permuted, shape_of,
};
use passlab_structured::passes::loops::subset_hoisting::hoist_subsets;
use passlab_structured::tensor::{self, ExtractSlice, Pad, uniform_padding};
use rustc_hash::FxHashSet;

use super::bounds::upper_bound;
use super::tile::Tile;
use super::{Done, maker_of, number, position_after, result_of, value_of};

static CARRIED_PAD: Departure = Departure {
    name: "hoisted-init-pad",
    reference: "mlir-opt slices a padded accumulator at the offsets of its tile, though it starts at zero",
};

/// What must be copied to compute a pad ahead of `outermost`.
struct Plan {
    outermost: OpId,
    /// The loops that it depends on, outermost first.
    loops: Vec<OpId>,
    /// Which of the values that `outermost` carries is padded, if one is.
    carried: Option<usize>,
    /// The padded tile's shape as it is stored.
    shape: Vec<i64>,
}

/// The loops around an op, innermost first, up to the first op that is no `scf.for`.
pub fn loops_around(op: Op<'_>) -> impl Iterator<Item = Op<'_>> {
    op.ancestors().skip(1).take_while(|outer| outer.is(&For))
}

fn carried_position(value: Value<'_>, op: Op<'_>) -> Option<usize> {
    op.cast::<For>()?.carried().position(|carried| carried == value)
}

/// If the pad is of a slice of what its loop carries, has the loop carry that slice instead. Gives the loop.
fn carry_slice(rewriter: &mut Rewriter<'_>, pad: OpId, outermost: OpId) -> OpId {
    let parent = |rewriter: &Rewriter<'_>| rewriter.op(pad).parent_op().map(Op::id);
    let slice = rewriter.op(pad).cast::<Pad>().and_then(|pad| pad.source().defined_by::<ExtractSlice>());
    let is_carried = slice.is_some_and(|slice| carried_position(slice.operand(0), rewriter.op(outermost)).is_some());
    if !is_carried || parent(rewriter) != Some(outermost) {
        return outermost;
    }
    hoist_subsets(rewriter, outermost);
    parent(rewriter).unwrap_or(outermost)
}

fn plan(pad: Op<'_>, outermost: Op<'_>, order: &[i64]) -> Done<Plan> {
    let pad = pad.cast::<Pad>().ok_or("expected a tensor.pad")?;
    let shape =
        pad.result().ty().shape().filter(|shape| !shape.contains(&DYNAMIC)).ok_or("the padded sizes are dynamic")?;
    // The tensor that is padded, or sliced and padded, and the indices of any slice.
    let carried = carried_position(pad.source(), outermost);
    let (source, indices) = match (carried, pad.source().defined_by::<ExtractSlice>()) {
        (Some(at), _) => (For { op: outermost }.inits().at(at), Vec::new()),
        (_, Some(slice)) => (slice.operand(0), slice.operands().skip(1).collect()),
        _ => return Err("the pad's source is no slice".into()),
    };
    let is_inside = |value: Value<'_>| value.is_defined_inside(outermost);
    let padding = uniform_padding(pad).filter(|&value| value.constant().is_some() || !is_inside(value));
    if !loops_around(pad.op).any(|outer| outer == outermost) || padding.is_none() || is_inside(source) {
        return Err("the sliced tensor and the padding value must be the same in each iteration of the loops".into());
    }
    if !order.is_empty() && order.len() != shape.len() {
        return Err("the transposition does not have the rank of the pad".into());
    }
    let mut seen = FxHashSet::default();
    let mut pending: Vec<_> = pad.operands().skip(1).chain(indices).collect();
    while let Some(index) = pending.pop() {
        if !is_inside(index) || !seen.insert(index.id()) {
            continue;
        }
        let counted =
            index.argument_of().and_then(|block| block.parent_op()).filter(|op| op.is(&For) && index.index() == 0);
        let computed = index.defining_op().filter(|op| op.is_pure() && op.regions().len() == 0);
        match (counted, computed) {
            (Some(op), _) => {
                let is_fixed = |at| !is_inside(op.operand(at));
                let is_bounded = is_fixed(1) || upper_bound(op.body(), op.operand(1).into()).is_some();
                if !is_fixed(0) && op.operand(0).constant().is_none()
                    || !is_fixed(2) && op.operand(2).constant().is_none()
                    || !is_bounded
                    || !index.ty().is_index()
                {
                    return Err("a loop's number of iterations has no bound ahead of the loops".into());
                }
                pending.extend(op.operands().slice(..3));
            }
            (_, Some(op)) => pending.extend(op.operands()),
            _ => return Err("an index depends on more than the counters of the loops".into()),
        }
    }
    let is_counted = |op: &Op<'_>| seen.contains(&For { op: *op }.induction_variable().id());
    let mut loops: Vec<_> = loops_around(pad.op).filter(is_counted).map(Op::id).collect();
    loops.reverse();
    if carried.is_some() && !(loops.is_empty() && order.is_empty()) {
        return Err("what a loop carries can be padded only by fixed amounts, and not transposed".into());
    }
    Ok(Plan {
        outermost: outermost.id(),
        carried,
        loops,
        shape: if order.is_empty() { shape.into() } else { permuted(shape, order) },
    })
}

impl Plan {
    /// Copies the ops inside the loops that a value comes from, each after its operands.
    fn copy(&self, rewriter: &mut Rewriter<'_>, value: ValueId, mapping: &mut Mapping) -> ValueId {
        let mut pending = vec![value];
        while let Some(&next) = pending.last() {
            let is_missing = |value: &Value<'_>| {
                value.is_defined_inside(rewriter.op(self.outermost)) && !mapping.values.contains_key(&value.id())
            };
            let Some(op) = Some(rewriter.value(next)).filter(is_missing).and_then(Value::defining_op) else {
                pending.pop();
                continue;
            };
            match op.operands().find(is_missing) {
                Some(operand) => pending.push(operand.id()),
                None => _ = rewriter.clone_op(op.id(), mapping),
            }
        }
        mapping.value(value)
    }

    /// The most iterations that a loop can have.
    fn most_trips(&self, rewriter: &mut Rewriter<'_>, op: OpId) -> ValueId {
        let [lower, upper, step] = [0, 1, 2].map(|at| rewriter.op(op).operand(at));
        let is_fixed = upper.constant().is_none() && !upper.is_defined_inside(rewriter.op(self.outermost));
        // mlir-opt measures a tensor again.
        let dim = upper.defined_by::<tensor::Dim>().filter(|_| is_fixed);
        let measured = dim.and_then(|dim| Some((dim.source().id(), dim.dimension()?)));
        let most = upper_bound(rewriter, upper.into()).filter(|_| !is_fixed).map_or(upper.into(), number);
        let [lower, step] =
            [lower, step].map(Value::id).map(|value| self.copy(rewriter, value, &mut Mapping::default()));
        let most = measured.map_or(most, |(tensor, dimension)| tensor::size_of(rewriter, tensor, dimension));
        let upper = value_of(rewriter, most);
        let trips = (AffineExpr::dim(1) - AffineExpr::dim(0)).ceil_div(AffineExpr::symbol(0));
        ValueMap::new(AffineMap::new(2, 1, vec![trips]), &[lower, upper, step]).build(rewriter, &Apply).folded()
    }

    /// The place of the tile for these iterations in the packed tensor.
    fn place(&self, iterations: &[ValueId]) -> Slice {
        let mut place = Tile::at_origin(Vec::new());
        iterations.iter().for_each(|&iteration| place.push(iteration.into(), number(1)));
        self.shape.iter().for_each(|&size| place.push(number(0), number(size)));
        place.slice()
    }
}

/// How many iterations of a loop have gone before this one.
fn iteration_of(rewriter: &mut Rewriter<'_>, op: OpId) -> ValueId {
    let view = rewriter.view::<For>(op);
    let operands = [view.induction_variable(), view.operand(0), view.operand(2)].map(Value::id);
    let count = (AffineExpr::dim(0) - AffineExpr::dim(1)).ceil_div(AffineExpr::symbol(0));
    ValueMap::new(AffineMap::new(2, 1, vec![count]), &operands).build(rewriter, &Apply).folded()
}

/// What is made ahead of the loops.
pub struct Packing {
    plan: Plan,
    /// The outermost new loop, or the pad if it depends on no loop.
    pub outermost: OpId,
    pub pad: OpId,
    packed: ValueId,
}

/// Builds the loops that pad and pack all tiles, each transposed by `order` if there is one.
pub fn pack_ahead_of(rewriter: &mut Rewriter<'_>, pad: OpId, outermost: OpId, order: &[i64]) -> Done<Packing> {
    let outermost = carry_slice(rewriter, pad, outermost);
    let plan = plan(rewriter.op(pad), rewriter.op(outermost), order)?;
    let ty = rewriter.op(pad).result(0).ty();
    let padding = uniform_padding(rewriter.view::<Pad>(pad)).filter(|value| !value.is_defined_inside(rewriter.op(pad)));
    let padding = padding.map(Value::id);
    rewriter.at(outermost);
    let mut sizes: Vec<FoldResult> = plan.loops.iter().map(|&op| plan.most_trips(rewriter, op).into()).collect();
    sizes.extend(plan.shape.iter().copied().map(number));
    let mut packed = tensor::empty_as(rewriter, &sizes, ty);
    let mut mapping = Mapping::default();
    let carrier = rewriter.view::<For>(outermost);
    mapping.values.extend(plan.carried.map(|at| (carrier.carried().at(at).id(), carrier.inits().at(at).id())));
    padding.into_iter().for_each(|value| _ = plan.copy(rewriter, value, &mut mapping));
    let mut copies = Vec::new();
    let mut iterations = Vec::new();
    for &op in &plan.loops {
        let range = [0, 1, 2].map(|at| plan.copy(rewriter, rewriter.op(op).operand(at).id(), &mut mapping));
        let (copy, body) = scf::build_for(rewriter, range, &[packed]);
        mapping
            .values
            .insert(rewriter.view::<For>(op).induction_variable().id(), rewriter.block(body).argument(0).id());
        packed = rewriter.block(body).argument(1).id();
        iterations.push(iteration_of(rewriter.go_to(Position::End(body)), copy));
        copies.push((copy, body));
    }
    let mut tile = plan.copy(rewriter, result_of(rewriter, pad), &mut mapping);
    let new_pad = maker_of(rewriter, tile);
    let place = plan.place(&iterations);
    if !order.is_empty() {
        let dest = tensor::build_extract_slice(rewriter, packed, &place, &plan.shape).value();
        tile = build_transpose(rewriter, tile, dest, order);
    }
    packed = if copies.is_empty() { tile } else { tensor::build_insert_slice(rewriter, tile, packed, &place).value() };
    for &(copy, body) in copies.iter().rev() {
        scf::build_yield(rewriter, body, &[packed]);
        packed = result_of(rewriter, copy);
    }
    Ok(Packing { plan, outermost: copies.first().map_or(new_pad, |&(copy, _)| copy), pad: new_pad, packed })
}

/// Moves a pad out of so many loops, or of all that there are, and gives the new one.
pub fn hoist(rewriter: &mut Rewriter<'_>, pad: OpId, count: usize, order: &[i64]) -> Done<OpId> {
    let outermost = loops_around(rewriter.op(pad)).take(count).last().ok_or("the pad is in no scf.for")?.id();
    let packing = pack_ahead_of(rewriter, pad, outermost, order)?;
    let plan = &packing.plan;
    if let Some(at) = plan.carried {
        return carry_padded(rewriter, pad, at, packing.packed).map(|()| packing.pad);
    }
    let ty = rewriter.op(pad).result(0).ty();
    rewriter.at(pad);
    let iterations: Vec<_> = plan.loops.iter().map(|&op| iteration_of(rewriter, op)).collect();
    let mut tile = tensor::build_extract_slice(rewriter, packing.packed, &plan.place(&iterations), &plan.shape).value();
    if !order.is_empty() {
        let empty = tensor::Empty::builder(rewriter).result(ty).create_value();
        tile = build_transpose(rewriter, tile, empty, &inverse(order));
    }
    rewriter.replace_op(pad, &[tile]);
    Ok(packing.pad)
}

/// Has a loop accumulate into the padded tensor, where each iteration padded it and sliced the padding off again.
fn carry_padded(rewriter: &mut Rewriter<'_>, pad: OpId, at: usize, start: ValueId) -> Done<()> {
    const REFUSAL: &str = "the pad is not the init of an op whose result the loop carries on";
    let view = rewriter.view::<Pad>(pad);
    let op = view.parent_op().and_then(Op::cast::<For>).ok_or(REFUSAL)?;
    let mut next = op.yield_op().operand(at);
    if let Some(copy) = next.defining_op().filter(|it| it.is(&CopyOp) || it.is(&MaterializeInDestination)) {
        next = copy.operand(0);
    }
    let slice = next.defined_by::<ExtractSlice>().ok_or(REFUSAL)?;
    let part = Slice::of(slice.op);
    let updated = slice.operand(0);
    // Each element must depend on no other of the init, since the padding does not stay what it was.
    let is_own = updated
        .defined_by::<Structured>()
        .is_some_and(|it| it.maps().last().is_some_and(is_projected_permutation) && it.inits().len() == 1);
    let is_leading = all_known_as(rewriter, &[&part.offsets[..], &mixed(view.static_low(), view.low())].concat(), 0)
        && all_known_as(rewriter, &part.strides, 1)
        && slice.operands().skip(1).all(|size| !size.is_defined_inside(op.op));
    if !is_own || !is_leading || destination_of(updated) != Some(view.result()) || !view.result().has_one_use() {
        return Err(REFUSAL.into());
    }
    view.depart(&CARRIED_PAD);
    let shape = shape_of(op.result(at).ty());
    let new = carry_more(rewriter, op.id(), &[start], &[updated.id()]);
    let op = rewriter.view::<For>(new);
    let last = op.results().len() - 1;
    let [old, padded, carried] = [op.result(at), op.result(last), op.carried().at(last)].map(Value::id);
    rewriter.go_to(position_after(rewriter.op(new)));
    let result = tensor::build_extract_slice(rewriter, padded, &part, shape).value();
    rewriter.replace_all_uses(old, result);
    rewriter.replace_op(pad, &[carried]);
    Ok(())
}
