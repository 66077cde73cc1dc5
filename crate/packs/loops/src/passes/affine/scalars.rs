//! `affine-scalrep`.
//!
//! Accesses are grouped by the element that they name. Each one is compared with its nearest neighbour in the group
//! alone, since whatever comes between those two also comes between it and any other.

use passlab_interfaces::alias::Origin;
use passlab_ir::affine::BinaryOp;
use passlab_ir::{
    AffineExpr, Block, Body, Departure, Dominance, Effect, EffectKind, Op, OpId, Rewriter, RuleKind, Traits, Type,
    Value, ValueId,
};
use passlab_pass::{Anchor, Pass, PassContext, PassResult, pass};
use rustc_hash::{FxHashMap, FxHashSet};

use super::analysis::{Domain, Runs, Sites, Touch, analysis_scope, common_loops, normal_form};
use crate::affine::{Access, For, If, Parallel};

pass! {
    /// Forwards affine stores to the loads that read them, and erases repeated loads and overwritten stores.
    pub struct AffineScalarReplacement: "affine-scalrep" {}
    anchor: Anchor::op("func.func"),
}

static INTERVENING: Departure = Departure {
    name: "scalrep-intervening",
    reference: "mlir-opt overlooks an access between the two: one that a loop other than affine.for repeats, or a vector",
};

impl Pass for AffineScalarReplacement {
    fn run(&self, cx: &mut PassContext) -> PassResult {
        let rewriter = &mut cx.edit();
        let forwarded = Accesses::of(rewriter).earlier_values(true);
        let mut seen = FxHashSet::default();
        let memrefs = forwarded.iter().map(|&(load, _)| rewriter.op(load).operand(0).id());
        let memrefs: Vec<_> = memrefs.filter(|&memref| seen.insert(memref)).collect();
        replace_loads(rewriter, "forward store to load", &forwarded);
        for store in Accesses::of(rewriter).overwritten_stores() {
            rewriter.silently().begin_rule(RuleKind::Step, "erase overwritten store", store);
            rewriter.erase_op(store);
        }
        memrefs.into_iter().for_each(|memref| erase_if_never_read(rewriter, memref));
        let repeated = Accesses::of(rewriter).earlier_values(false);
        replace_loads(rewriter, "reuse earlier load", &repeated);
        Ok(())
    }
}

/// Replaces each load by the value of another access, which may be one of these loads.
fn replace_loads(rewriter: &mut Rewriter<'_>, rule: &'static str, pairs: &[(OpId, OpId)]) {
    let mut replaced = FxHashMap::default();
    for &(load, source) in pairs {
        let known = replaced.get(&source).copied();
        let value = known.unwrap_or_else(|| Access::of(rewriter.op(source)).expect("it is an access").value().id());
        rewriter.silently().begin_rule(RuleKind::Step, rule, load);
        rewriter.replace_op(load, &[value]);
        replaced.insert(load, value);
    }
}

fn erase_if_never_read(rewriter: &mut Rewriter<'_>, buffer: ValueId) {
    let buffer = rewriter.value(buffer);
    let only_has =
        |op: Op<'_>, kind| op.effects().is_some_and(|effects| effects[..] == [Effect { kind, on: Some(buffer) }]);
    let is_plain = |op: &Op<'_>| !op.is_erased() && op.results().all(|result| result == buffer || result.is_unused());
    let Some(maker) = buffer.defining_op().filter(|op| is_plain(op) && only_has(*op, EffectKind::Allocate)) else {
        return;
    };
    let only_fills = |user: Op<'_>| Access::of(user).is_some_and(|access| access.is_store && access.value() != buffer);
    if buffer.users().all(|user| only_fills(user) || (is_plain(&user) && only_has(user, EffectKind::Free))) {
        let ops: Vec<_> = buffer.users().chain([maker]).map(Op::id).collect();
        rewriter.silently().begin_rule(RuleKind::Step, "erase unread buffer", ops[ops.len() - 1]);
        ops.into_iter().for_each(|op| rewriter.erase_op(op));
    }
}

/// What an access names. Its subscripts are over one numbering of all values, and split into a rest and a constant.
#[derive(PartialEq, Eq, Hash)]
struct Element {
    memref: ValueId,
    subscripts: Vec<(AffineExpr, i64)>,
}

struct Accesses<'a> {
    all: Vec<Access<'a>>,
    elements: FxHashMap<OpId, Element>,
    sites: Sites,
}

impl<'a> Accesses<'a> {
    fn of(body: &'a Body) -> Self {
        let all: Vec<_> = body.root().walk().filter_map(Access::of).collect();
        let mut numbers = FxHashMap::default();
        let elements = all.iter().map(|access| {
            let map = normal_form(body, &access.subscripts());
            let inputs = map.operands.iter().map(|&operand| {
                let next = numbers.len() as u32;
                AffineExpr::symbol(*numbers.entry(operand).or_insert(next))
            });
            let inputs: Vec<_> = inputs.collect();
            let (dims, symbols) = inputs.split_at(map.map.dims as usize);
            let subscripts = map.map.results.iter().map(|result| {
                let expr = result.replace_dims_and_symbols(dims, symbols).simplified(0, numbers.len() as u32);
                let split = expr.as_binary_with_constant(BinaryOp::Add).map(|(rest, offset)| (rest.clone(), offset));
                split.or_else(|| Some((0.into(), expr.as_constant()?))).unwrap_or((expr, 0))
            });
            (access.op.id(), Element { memref: access.memref().id(), subscripts: subscripts.collect() })
        });
        Self { elements: elements.collect(), all, sites: Sites::default() }
    }

    /// Each load whose value a store has left, or else another load has read, and that access.
    fn earlier_values(&self, from_stores: bool) -> Vec<(OpId, OpId)> {
        let Some(first) = self.all.first() else { return Vec::new() };
        let dominance = Dominance::new(first.op.body());
        let mut groups: FxHashMap<(&Element, Type), Vec<Access<'a>>> = FxHashMap::default();
        let mut pairs = Vec::new();
        for &access in &self.all {
            let group = groups.entry((&self.elements[&access.op.id()], access.value().ty())).or_default();
            let is_around = |earlier: &Access<'_>| {
                earlier.op.parent_region().zip(access.op.parent_region()).is_some_and(|(a, b)| a.is_ancestor_of(b))
            };
            while group.pop_if(|earlier| !is_around(earlier)).is_some() {}
            let mut sources = group.iter().rev().filter(|earlier| dominance.properly_dominates(earlier.op, access.op));
            if let Some(&source) = sources.next().filter(|_| !access.is_store)
                && (!from_stores || self.reaches(source, access))
                && self.is_undisturbed(source, access, EffectKind::Write)
            {
                pairs.push((access.op.id(), source.op.id()));
            }
            if access.is_store == from_stores {
                group.push(access);
            }
        }
        pairs
    }

    /// The stores whose element is always stored to again before it is read.
    fn overwritten_stores(&self) -> Vec<OpId> {
        let Some(first) = self.all.first() else { return Vec::new() };
        let post_dominance = Dominance::post(first.op.body());
        let mut groups: FxHashMap<_, Vec<Access<'a>>> = FxHashMap::default();
        let mut stores = Vec::new();
        for &store in self.all.iter().rev().filter(|access| access.is_store) {
            let group =
                groups.entry((&self.elements[&store.op.id()], store.op.parent_region().map(|it| it.id()))).or_default();
            let always_follows = |later: &&Access<'a>| {
                later.op.block().zip(store.op.block()).is_some_and(|(a, b)| post_dominance.block_dominates(a, b))
            };
            if let Some(&later) = group.iter().rev().find(always_follows) {
                let is_covered = !store.is_vector || store.value().ty() == later.value().ty();
                match self.is_undisturbed(store, later, EffectKind::Read) {
                    true if is_covered => stores.push(store.op.id()),
                    true => store.op.depart_by_keeping(&INTERVENING),
                    false => {}
                }
            }
            group.push(store);
        }
        stores
    }

    /// Whether the two have a dependence that the affine loops alone show.
    fn reaches(&self, store: Access<'a>, load: Access<'a>) -> bool {
        let is_linear = self.elements[&load.op.id()].subscripts.iter().all(|subscript| subscript.0.is_pure_affine());
        let is_below = store.op.block().is_some_and(|block| block.ancestor_of(load.op).is_some());
        is_linear
            && is_below
            && analysis_scope(store.op) == analysis_scope(load.op)
            && self.meet(store, load, Runs::Together(common_loops([store.op, load.op]).len()))
    }

    fn meet(&self, first: Access<'a>, second: Access<'a>, runs: Runs) -> bool {
        let sites = [first, second].map(|access| self.sites.get(access.op).expect("it is an access"));
        self.sites.meet(first.op.body(), sites, runs)
    }

    /// Whether no op on the way from one access to another has an effect of this kind on their element.
    fn is_undisturbed(&self, from: Access<'a>, to: Access<'a>, kind: EffectKind) -> bool {
        let Some(holder) = to.op.ancestors().find(|op| op.parent_region() == from.op.parent_region()) else {
            return false;
        };
        let outer = common_loops([from.op, to.op]).len();
        let (between, again) = ops_between(from.op, holder);
        let mut is_overlooked = false;
        let is_comparable =
            |other: &Access<'a>| other.memref() == to.memref() && analysis_scope(other.op) == analysis_scope(to.op);
        for op in between.into_iter().chain((holder != to.op).then_some(holder)).flat_map(Op::walk) {
            if !may_have_effect(op, kind, to.memref()) {
                continue;
            }
            let Some(other) = Access::of(op).filter(is_comparable) else { return false };
            let shared = common_loops([op, to.op]).len();
            let is_ahead = to
                .op
                .ancestors()
                .find_map(|own| Some((own.block()?.ancestor_of(op)?, own)))
                .is_none_or(|(a, b)| a.is_before(b));
            let carries = |depth| self.meet(other, to, Runs::CarriedBy(depth));
            if (outer..shared).any(carries)
                || (is_ahead && !self.are_apart(other, to) && self.meet(other, to, Runs::Together(shared)))
            {
                return false;
            }
            let is_plain = |op: Op<'_>| op.is(&For) || op.is(&If) || op.is(&passlab_core::scf::If);
            let mut around = to.op.ancestors().skip(1).take_while(|&outer| holder.is_ancestor_of(outer));
            let is_repeated = around.any(|outer| outer.is_ancestor_of(op) && !is_plain(outer) && !outer.is(&Parallel));
            is_overlooked |= (is_repeated || ((other.is_vector || to.is_vector) && (is_ahead || shared > outer)))
                && may_overlap(holder, other, to);
        }
        is_overlooked |= again.into_iter().flat_map(Op::walk).any(|op| may_have_effect(op, kind, to.memref()));
        if is_overlooked {
            (if kind == EffectKind::Write { to } else { from }).op.depart_by_keeping(&INTERVENING);
        }
        !is_overlooked
    }

    /// Whether two subscripts differ by a constant.
    fn are_apart(&self, first: Access<'a>, second: Access<'a>) -> bool {
        let [first, second] = [first, second].map(|access| &self.elements[&access.op.id()].subscripts);
        first.iter().zip(second).any(|(a, b)| a.0 == b.0 && a.1 != b.1)
    }
}

/// Whether two accesses share an element in any of their runs during one run of `root`.
fn may_overlap<'a>(root: Op<'a>, first: Access<'a>, second: Access<'a>) -> bool {
    let mut domain = Domain::new(root);
    domain.meet([&Touch::of_access(first), &Touch::of_access(second)]);
    !domain.system.is_empty()
}

/// The ops of a region that can run after `from` and before the next run of `to`, and those others that can run
/// between two runs of `to`.
fn ops_between<'a>(from: Op<'a>, to: Op<'a>) -> (Vec<Op<'a>>, Vec<Op<'a>>) {
    let rest_from =
        |first: Option<Op<'a>>| std::iter::successors(first, |op| op.next()).take_while(move |&op| op != to);
    let follow = |start: Op<'a>, avoided: Option<Block<'a>>| {
        let mut ops: Vec<_> = rest_from(start.next()).collect();
        let mut pending: Vec<_> = start.block().into_iter().flat_map(Block::successors).collect();
        let mut seen = FxHashSet::default();
        while let Some(block) = pending.pop() {
            if Some(block) != avoided && seen.insert(block.id()) {
                ops.extend(rest_from(block.first_op()));
                pending.extend(block.successors().filter(|_| Some(block) != to.block()));
            }
        }
        (ops, to.block().is_some_and(|block| seen.contains(&block.id())))
    };
    if from.block() == to.block() {
        return (rest_from(from.next()).collect(), Vec::new());
    }
    let (again, returns) = follow(to, from.block());
    (follow(from, None).0, if returns { again } else { Vec::new() })
}

fn may_have_effect<'a>(op: Op<'a>, kind: EffectKind, memref: Value<'a>) -> bool {
    match op.effects() {
        Some(effects) => {
            effects.iter().any(|it| it.kind == kind && it.on.is_none_or(|other| !are_distinct(memref, other)))
        }
        None => !op.has(Traits::RECURSIVE_EFFECTS),
    }
}

/// Whether two memrefs are distinct whatever the callers pass: mlir-opt relies on no more here.
fn are_distinct<'a>(first: Value<'a>, second: Value<'a>) -> bool {
    match [first, second].map(Origin::of) {
        [Origin::Allocation(first), Origin::Allocation(second)] => first != second,
        [Origin::Allocation(_), Origin::Argument(_)] | [Origin::Argument(_), Origin::Allocation(_)] => true,
        _ => false,
    }
}
