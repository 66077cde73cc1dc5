//! `normalize-memrefs`: moves layouts out of memref types and into the subscripts of their accesses.
//!
//! A type always normalizes to the same type, so a caller and its callee agree without looking at each other. What they
//! must share is the decision: functions that refer to each other form a group, and a group is rewritten only if every
//! memref with a layout in it is made and used by ops that can follow.

mod rewrite;
mod types;

use passlab_core::func::{Call, Func, Return};
use passlab_core::memref::{self, Alloc, Alloca, Dealloc, MemorySpaceCast, ReinterpretCast};
use passlab_ir::{Block, Body, Departure, Op, OpDef, OpId, Region, Traits, Value};
use passlab_loops::affine;
use passlab_pass::{Anchor, Pass, PassContext, PassResult, pass};
use rustc_hash::FxHashMap;

use self::types::normalized;

static LAYOUT_STILL_NEEDED: Departure = Departure {
    name: "layout-still-needed",
    reference: "mlir-opt changes the shape of a memref although an op here relies on the old one, or a subscript can \
                be negative",
};

pass! {
    /// Replaces memrefs that have a layout by plain ones, and applies the layout to each subscript.
    pub struct NormalizeMemRefsPass: "normalize-memrefs" {}
    anchor: Anchor::op("builtin.module"),
    counters: [("num-normalized", "Memrefs that lost their layout")],
}

/// The ops whose subscripts can take a layout in.
static ACCESSES: &[&OpDef] = &[&affine::Load, &affine::Store, &affine::Prefetch, &memref::Load, &memref::Store];
/// The ops to which the shape of a memref makes no difference.
static CARRIERS: &[&OpDef] = &[&Call, &Return, &Dealloc, &MemorySpaceCast, &ReinterpretCast];
/// The other ops that do not stop mlir-opt.
static MISLED: &[&OpDef] =
    &[&memref::Cast, &memref::Dim, &affine::VectorLoad, &affine::VectorStore, &affine::Yield, &affine::Parallel];

impl Pass for NormalizeMemRefsPass {
    fn run(&self, cx: &mut PassContext) -> PassResult {
        let count = normalize_table(cx.body_mut());
        cx.count("num-normalized", count);
        Ok(())
    }
}

fn is_among(op: Op<'_>, kinds: &[&OpDef]) -> bool {
    kinds.contains(&op.def())
}

fn has_unknown_user(memref: Value<'_>) -> bool {
    memref.users().any(|user| ![ACCESSES, CARRIERS, MISLED].iter().any(|kinds| is_among(user, kinds)))
}

/// The memrefs with a layout that a function is given, or makes by these ops.
fn with_layout<'a>(function: Op<'a>, makers: &[&OpDef]) -> Vec<Value<'a>> {
    let arguments = function.region(0).entry().into_iter().flat_map(Block::arguments);
    let results = function.walk().filter(|&op| is_among(op, makers)).flat_map(Op::results);
    arguments
        .chain(results)
        .filter(|value| value.ty().is_ranked_memref() && !value.ty().has_identity_layout())
        .collect()
}

/// The values of a function that get a new type.
fn roots(function: Op<'_>) -> Vec<Value<'_>> {
    let mut roots = with_layout(function, &[&Alloc, &Alloca, &Call, &MemorySpaceCast, &ReinterpretCast]);
    roots.retain(|&root| is_root(root));
    roots
}

fn is_root(value: Value<'_>) -> bool {
    let Some(new) = normalized(value.ty()) else { return false };
    match value.defining_op() {
        None => {
            value.argument_of().is_some_and(|block| block.is_entry() && block.parent_op() == Some(value.body().root()))
        }
        Some(op) if op.is(&ReinterpretCast) => {
            new.ty.rank() == Some(1) && new.ty.has_static_shape() && !has_unknown_user(value)
        }
        Some(op) => is_among(op, &[&Alloc, &Alloca, &Call, &MemorySpaceCast]),
    }
}

/// An op that would be wrong or invalid if the function's roots got their new types.
fn obstacle(function: Op<'_>) -> Option<Op<'_>> {
    let relies_on_shape = |root: Value<'_>, user: Op<'_>| {
        let is_stored = user.is(&memref::Store) || user.is(&affine::Store);
        is_among(user, MISLED)
            || (is_stored && user.operand(0) == root)
            || (user.is(&MemorySpaceCast) && has_unknown_user(user.result(0)))
    };
    let is_left_behind = |operand: Value<'_>| normalized(operand.ty()).is_some() && !is_root(operand);
    let roots = roots(function);
    let negative = roots.iter().any(|root| normalized(root.ty()).is_some_and(|new| new.reaches_below_zero));
    let misled = roots.iter().find_map(|&root| root.users().find(|&user| relies_on_shape(root, user)));
    let mut carriers = function.walk().filter(|&op| is_among(op, &[&Call, &Return, &MemorySpaceCast]));
    misled.or(negative.then_some(function)).or_else(|| carriers.find(|op| op.operands().any(is_left_behind)))
}

/// The functions directly in a table, in groups that refer to each other. The flag says whether only calls do so.
fn groups(table: Op<'_>) -> Vec<(Vec<Op<'_>>, bool)> {
    let functions: Vec<_> = table.regions().flat_map(Region::ops).filter(|op| op.is(&Func)).collect();
    let numbers: FxHashMap<_, _> =
        functions.iter().zip(0..).filter_map(|(op, at)| Some((op.symbol_name()?, at))).collect();
    let mut neighbours = vec![Vec::new(); functions.len()];
    let mut is_only_called = vec![true; functions.len()];
    for member in table.regions().flat_map(Region::ops).filter(|op| !op.has(Traits::SYMBOL_TABLE)) {
        let caller: Option<usize> = member.symbol_name().and_then(|name| numbers.get(&name).copied());
        for op in member.ops_in_symbol_scope() {
            op.for_each_symbol_ref(&mut |reference| {
                let Some(&callee) = reference.as_flat_symbol_ref().and_then(|name| numbers.get(&name)) else { return };
                match caller.filter(|_| op.is(&Call)) {
                    Some(caller) => {
                        [(caller, callee), (callee, caller)].into_iter().for_each(|(a, b)| neighbours[a].push(b))
                    }
                    None => is_only_called[callee] &= !rewrite::changes_signature(functions[callee]),
                }
            });
        }
    }
    let mut is_placed = vec![false; functions.len()];
    let mut groups = Vec::new();
    for first in 0..functions.len() {
        let mut pending = vec![first];
        let mut members = Vec::new();
        while let Some(next) = pending.pop() {
            if !std::mem::replace(&mut is_placed[next], true) {
                members.push(next);
                pending.extend(&neighbours[next]);
            }
        }
        groups.push((members.iter().map(|&at| functions[at]).collect(), members.iter().all(|&at| is_only_called[at])));
    }
    groups
}

fn can_normalize(group: &[Op<'_>], is_only_called: bool) -> bool {
    let bodies = || group.iter().map(|function| function.contents());
    if bodies().flat_map(|function| with_layout(function, &[&Alloc, &Alloca, &Call])).any(has_unknown_user) {
        return false;
    }
    let obstacle = bodies().find_map(obstacle).or_else(|| bodies().find(|_| !is_only_called));
    obstacle.inspect(|op| op.depart(&LAYOUT_STILL_NEEDED)).is_none()
}

/// Gives the number of values that got a new type.
fn normalize_table(body: &mut Body) -> usize {
    let table = body.root();
    let chosen = groups(table).into_iter().filter(|(group, is_only_called)| can_normalize(group, *is_only_called));
    let chosen = chosen.flat_map(|(group, _)| group).filter(|op| rewrite::has_work(op.contents()));
    let functions: Vec<OpId> = chosen.map(Op::id).collect();
    let inner = table.regions().flat_map(Region::ops).filter(|op| op.is_stub() && op.has(Traits::SYMBOL_TABLE));
    let inner: Vec<OpId> = inner.map(Op::id).collect();
    let own: usize = functions.into_iter().map(|function| rewrite::normalize_function(body.enter(function).0)).sum();
    own + inner.into_iter().map(|table| normalize_table(body.enter(table).0)).sum::<usize>()
}
