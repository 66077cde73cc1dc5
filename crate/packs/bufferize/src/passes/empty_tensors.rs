//! The passes that prepare `tensor.empty` for bufferization.

use passlab_core::indexing::Slice;
use passlab_ir::{Body, Dominance, Op, OpId, Pattern, Position, Rewriter, RuleKind, Traits, Type, Use, Value, ValueId};
use passlab_pass::{Pass, PassContext, PassResult, pass};
use passlab_rewrite::{GreedyOptions, apply_greedily};
use passlab_structured::bufferization::{AllocTensor, MaterializeInDestination, ToTensor};
use passlab_structured::tensor::{Cast, Empty, ExtractSlice};
use rustc_hash::FxHashSet;

use crate::bodies::{for_each_body, stubs_in};
use crate::bufferizable::{Operand, Outcome, value_of};
use crate::one_shot::{Facts, Functions, Insertion, Options, Traversal, analyze, analyze_module};

pass! {
    /// Replaces each tensor.empty by a bufferization.alloc_tensor.
    pub struct EmptyTensorToAllocTensorPass: "empty-tensor-to-alloc-tensor" {}
}

impl Pass for EmptyTensorToAllocTensorPass {
    fn run(&self, cx: &mut PassContext) -> PassResult {
        let patterns = vec![Pattern::new("EmptyTensorLoweringPattern", allocate_empty).rooted_at(&Empty)];
        let root = cx.op().id();
        apply_greedily(cx.body_mut(), root, &patterns, &GreedyOptions::default());
        Ok(())
    }
}

fn allocate_empty(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let empty = rewriter.view::<Empty>(id);
    let sizes = empty.dynamic_sizes().ids();
    let ty = empty.result().ty();
    AllocTensor::builder(rewriter).dynamic_sizes(&sizes).result(ty).replace(id);
    Some(())
}

pass! {
    /// Computes a tensor that starts as a tensor.empty in the place that it is later inserted into.
    pub struct EmptyTensorEliminationPass: "eliminate-empty-tensors" {}
}

impl Pass for EmptyTensorEliminationPass {
    fn run(&self, cx: &mut PassContext) -> PassResult {
        eliminate_empty_tensors(cx.body_mut()).map_err(|error| cx.fail(error))
    }
}

pub fn eliminate_empty_tensors(body: &mut Body) -> Outcome {
    let function_boundaries = body.root().has(Traits::SYMBOL_TABLE);
    let options = &Options { allow_return_allocs_from_loops: true, function_boundaries, ..Options::default() };
    if !function_boundaries {
        let functions = &Functions::default();
        return for_each_body(body, &mut |body| {
            let decisions = analyze(body, options, functions)?;
            eliminate(body, &Facts { options, functions, decisions: Some(&decisions) });
            Ok(())
        });
    }
    let (functions, all) = analyze_module(body, options)?;
    for stub in stubs_in(body) {
        if let Some(decisions) = all.get(&stub) {
            eliminate(body.enter(stub).0, &Facts { options, functions: &functions, decisions: Some(decisions) });
        }
    }
    Ok(())
}

fn eliminate(body: &mut Body, facts: &Facts<'_>) {
    // The copies that the analysis asks for are not made here, so it has not departed from anything.
    body.take_departures();
    let dominance = Dominance::new(body);
    let is_in_place = |&op: &Op<'_>| Insertion::of(op).is_some() && facts.is_in_place(Use { op, index: 0 });
    for insertion in body.root().walk_post_order().filter(is_in_place).map(Op::id).collect::<Vec<_>>() {
        let source = Use { op: body.op(insertion), index: 0 };
        let mut path = vec![source];
        let how = Traversal { same_buffer_only: true, ..Traversal::default() };
        let is_empty = |value: Value<'_>| value.defining_op().is_some_and(|op| op.is(&Empty));
        let empties = facts.search_along(value_of(source), how, &is_empty, &mut |used| path.push(used));
        let uses = empties.into_iter().filter_map(|empty| path.iter().find(|&&used| value_of(used) == empty));
        for used in uses.copied().map(Operand::of).collect::<Vec<_>>() {
            body.begin_rule(RuleKind::Step, "eliminate empty tensor", insertion);
            replace_use(&mut Rewriter::new(body), used, insertion, &dominance);
        }
    }
}

/// Gives one use of a `tensor.empty` the part that the insertion writes to, if that can be had in time.
fn replace_use(rewriter: &mut Rewriter<'_>, used: Operand, id: OpId, dominance: &Dominance) -> Option<()> {
    let empty = value_of(used.view(rewriter));
    let insertion = Insertion::of(rewriter.op(id))?;
    let needed: Vec<_> = insertion.op.operands().skip(2).chain([insertion.destination()]).collect();
    let first_after = |value: &Value<'_>| match value.defining_op() {
        Some(op) => op.next().map(Op::id),
        None => value.argument_of()?.first_op().map(Op::id),
    };
    let maker = empty.defining_op()?.id();
    let place = std::iter::once(maker).chain(needed.iter().filter_map(first_after)).find(|&place| {
        let place = rewriter.op(place);
        let is_ready = |value: &Value<'_>| match value.argument_of() {
            Some(block) => block.ancestor_of(place).is_some(),
            None => dominance.is_available_at(*value, place),
        };
        needed.iter().all(is_ready) && dominance.dominates(place, rewriter.op(used.op))
    });
    let to_move = if place.is_some() { Vec::new() } else { late_makers(needed, rewriter.op(used.op), dominance)? };
    let ty = empty.ty();
    let empty = empty.id();
    to_move.into_iter().for_each(|op| rewriter.move_op(op, Position::Before(used.op)));
    rewriter.at(place.unwrap_or(used.op)).locate_at(maker);
    let mut part = target_of(rewriter, id).filter(|&part| part != empty)?;
    let found = rewriter.value(part);
    if found.ty() != ty {
        if found.ty().element() != ty.element() || !found.ty().has_shape_compatible_with(ty) {
            return None;
        }
        let start = found.argument_of().map(|block| Position::Start(block.id()));
        let after = found.defining_op().map(|op| Position::After(op.id())).or(start)?;
        part = Cast::builder(rewriter.go_to(after)).source(part).dest(ty).create_value();
    }
    rewriter.set_operand(used.op, used.index, part);
    Some(())
}

/// The ops that must move ahead of `user` for these values to be there, if they all can.
fn late_makers<'a>(mut pending: Vec<Value<'a>>, user: Op<'a>, dominance: &Dominance) -> Option<Vec<OpId>> {
    let mut makers = Vec::new();
    let mut seen = FxHashSet::default();
    while let Some(value) = pending.pop() {
        if dominance.is_available_at(value, user) {
            continue;
        }
        let maker = value.defining_op().filter(|&op| op != user && op.block() == user.block() && op.is_pure())?;
        if seen.insert(maker.id()) {
            makers.push(maker);
            pending.extend(maker.walk().flat_map(Op::operands).filter(|value| !value.is_defined_inside(maker)));
        }
    }
    makers.sort_by(|&left, &right| right.is_before(left).cmp(&left.is_before(right)));
    Some(makers.into_iter().map(Op::id).collect())
}

/// The part of its destination that an insertion writes to, as a tensor.
fn target_of(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<ValueId> {
    let insertion = Insertion::of(rewriter.op(id))?;
    let destination = insertion.destination().id();
    let whole = insertion.destination().ty();
    if insertion.has_slice {
        let ty = insertion.source().ty();
        let slice = Slice::of(insertion.op);
        return Some(slice.add_to(rewriter.build(&ExtractSlice).operand(destination)).result(ty).value());
    }
    if whole.is_tensor() {
        return Some(destination);
    }
    // Only one op may claim a buffer as its alone, so the claim moves to the new one.
    let materialization = insertion.op.cast::<MaterializeInDestination>().filter(|op| op.restrict().is_some())?;
    let writable = materialization.writable();
    let ty = Type::tensor(whole.shape()?, whole.element()?);
    rewriter.set_property(id, MaterializeInDestination::key().restrict(), None);
    Some(ToTensor::builder(rewriter).buffer(destination).restrict(()).writable(writable).result(ty).create_value())
}
