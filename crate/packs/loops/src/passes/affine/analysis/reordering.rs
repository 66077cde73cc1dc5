//! Whether jamming or skewing the iterations of a loop, or fusing two parallel loops, could swap two accesses to one element.

use passlab_core::{arith, scf};
use passlab_interfaces::alias::Aliases;
use passlab_ir::affine::LinearForm;
use passlab_ir::{AffineMap, Attr, Op, Value};

use super::domain::{Domain, Iteration};
use super::{Touch, touches};
use crate::affine::{Access, ValueMap};
use crate::passes::counted::Counted;

/// The most pairs of accesses that are examined for one question. With more, the answer is that they could swap.
const MAX_PAIRS: usize = 1 << 14;
/// How many `arith` ops deep a subscript is followed.
const DEPTH: u32 = 6;

/// Whether `swaps` holds for an access of `first` and one of `second` whose order can matter.
fn any_pair<'a>(
    [first, second]: [Op<'a>; 2],
    aliases: &Aliases,
    swaps: &dyn Fn(&Touch<'a>, &Touch<'a>) -> bool,
) -> bool {
    let [early, late] = [first, second].map(|op| {
        let mut touches = touches(op);
        touches.retain(|touch| !touch.is_private_to(op));
        touches
    });
    let pairs = early.iter().flat_map(|a| late.iter().map(move |b| (a, b)));
    let pairs = pairs.filter(|(a, b)| a.conflicts_with(b, aliases));
    pairs.enumerate().any(|(count, (a, b))| count >= MAX_PAIRS || swaps(a, b))
}

/// A value as a sum of multiples of others, as far as it is one.
fn linear<'a>(domain: &mut Domain<'a>, iteration: &mut Iteration, value: Value<'a>, depth: u32) -> LinearForm {
    let is_linear = |op: &Op<'_>| op.is(&arith::AddI) || op.is(&arith::SubI) || op.is(&arith::MulI);
    let derived = value.defining_op().filter(|op| depth > 0 && is_linear(op)).and_then(|op| {
        let [lhs, rhs] = [0, 1].map(|at| linear(domain, iteration, op.operand(at), depth - 1));
        match () {
            () if op.is(&arith::AddI) => lhs.add_scaled(&rhs, 1),
            () if op.is(&arith::SubI) => lhs.minus(&rhs),
            () => rhs.as_constant().map_or_else(|| rhs.scaled(lhs.as_constant()?), |factor| lhs.scaled(factor)),
        }
    });
    derived.unwrap_or_else(|| domain.value(iteration, value))
}

/// For a load or a store of a vector, the subscripts of its first lane, and how many elements it spans along each.
fn vector_access(touch: &Touch<'_>) -> Option<(ValueMap, Vec<i64>)> {
    let op = touch.op;
    let vector = op.results().chain(op.operands()).map(Value::ty).find(|ty| ty.is_vector())?;
    let memref = touch.memref?.ty();
    let map = Access::of(op).map(Access::subscripts).or_else(|| {
        let indices = op.values_named("indices").filter(|it| it.clone().all(|index| index.ty().is_index()))?;
        Some(ValueMap::new(AffineMap::identity(indices.len() as u32), &indices.ids()))
    })?;
    let (shape, rank) = (vector.shape()?, map.map.results.len());
    let is_plain = !vector.scalable_dimensions().contains(&true) && memref.element() == vector.element();
    let first = rank.checked_sub(shape.len()).filter(|_| is_plain && memref.rank() == Some(rank))?;
    let permutation = op.attr("permutation_map").and_then(Attr::as_affine_map);
    let mut spans = vec![1; rank];
    for (at, &size) in shape.iter().enumerate() {
        let along = permutation.map_or(Some(first + at), |map| Some(map.results.get(at)?.as_dim()? as usize));
        along.into_iter().for_each(|along| spans[along] = size);
    }
    Some((map, spans))
}

/// The subscripts of any one element that a load or a store touches, and none for any other op.
fn subscripts<'a>(domain: &mut Domain<'a>, iteration: &mut Iteration, touch: &Touch<'a>) -> Vec<LinearForm> {
    let body = touch.op.body();
    let access = touch.scalar_subscripts().map(|map| (map, Vec::new())).or_else(|| vector_access(touch));
    let Some((map, spans)) = access.map(|(map, spans)| (map.composed_if_applied(body), spans)) else {
        return Vec::new();
    };
    let inputs: Vec<_> = map.operands.iter().map(|&it| linear(domain, iteration, body.value(it), DEPTH)).collect();
    let mut subscripts = domain.system.apply(&map.map, &inputs);
    for (subscript, span) in subscripts.iter_mut().zip(spans) {
        let lane = domain.unknown();
        domain.system.require_at_most(subscript, &lane);
        subscript.clone().offset(span).into_iter().for_each(|end| domain.system.require_less(&lane, &end));
        *subscript = lane;
    }
    subscripts
}

/// One run of each op, in which both touch the same element.
fn meeting<'a>(domain: &mut Domain<'a>, root: Op<'a>, pair: [&Touch<'a>; 2]) -> [Iteration; 2] {
    let mut runs = pair.map(|touch| domain.enter(touch.op, touch.op.body().root()));
    if pair[0].shares_memref_with(pair[1], root) {
        let [first, second] = [0, 1].map(|at| subscripts(domain, &mut runs[at], pair[at]));
        first.iter().zip(&second).for_each(|(a, b)| domain.system.require_equal(a, b));
    }
    runs
}

/// The loops that jamming shares among the copies of `op`, outermost first, and the op of the last one's body that holds it.
fn jammed_around<'a>(root: Op<'a>, op: Op<'a>) -> Vec<Op<'a>> {
    let mut path: Vec<_> = op.ancestors().take_while(|&outer| outer != root).collect();
    path.reverse();
    path.truncate(path.iter().take_while(|outer| outer.is(root.def())).count() + 1);
    path
}

/// Whether an access could overtake one of an earlier iteration, if iterations whose counters are less than `span`
/// apart shared their inner loops.
pub fn jamming_reorders<'a>(root: Counted<'a>, span: i64, aliases: &Aliases) -> bool {
    any_pair([root.op; 2], aliases, &|early, late| {
        let mut domain = Domain::new(root.op);
        let mut runs = meeting(&mut domain, root.op, [early, late]);
        let mut counters = |domain: &mut Domain<'a>, op: Op<'a>| {
            [0, 1].map(|at| domain.value(&mut runs[at], Counted { op }.counter()))
        };
        let [first, second] = counters(&mut domain, root.op);
        domain.system.require_less(&first, &second);
        first.offset(span).into_iter().for_each(|end| domain.system.require_less(&second, &end));
        for (own, other) in jammed_around(root.op, early.op).into_iter().zip(jammed_around(root.op, late.op)) {
            if own != other {
                // The copies of a run of ops with no loop among them stay in their order.
                let between = std::iter::successors(Some(other), |op| op.next().filter(|_| *op != own));
                let is_overtaken = other.is_before(own) && between.into_iter().any(|op| op.is(root.op.def()));
                return is_overtaken && domain.allows(&|_| {});
            }
            if own.is(root.op.def()) {
                let [first, second] = counters(&mut domain, own);
                if domain.allows(&|system| system.require_less(&second, &first)) {
                    return true;
                }
                domain.system.require_equal(&first, &second);
            }
        }
        false
    })
}

/// Whether an access could overtake an earlier one, if each op of the body ran late by some iterations. `slot` gives
/// that number, and the op's place among those that then run together.
pub fn skewing_reorders<'a>(
    root: Counted<'a>,
    step: i64,
    slot: &dyn Fn(Op<'_>) -> (i64, usize),
    aliases: &Aliases,
) -> bool {
    any_pair([root.op; 2], aliases, &|early, late| {
        let [Some(own), Some(other)] = [early, late].map(|touch| root.body().ancestor_of(touch.op)) else {
            return true;
        };
        let [(own_delay, own_place), (other_delay, other_place)] = [own, other].map(slot);
        let nearest = i64::from(!own.is_before(other));
        let farthest = own_delay - other_delay - i64::from(other_place >= own_place);
        let mut domain = Domain::new(root.op);
        let mut runs = meeting(&mut domain, root.op, [early, late]);
        let [first, second] = [0, 1].map(|at| domain.value(&mut runs[at], root.counter()));
        let [Some(from), Some(to)] = [nearest, farthest].map(|it| first.clone().offset(it.checked_mul(step)?)) else {
            return true;
        };
        domain.system.require_at_most(&from, &second);
        domain.allows(&|system| system.require_at_most(&second, &to))
    })
}

/// Whether two loops over the same points could touch one element at different points.
pub fn fusing_reorders<'a>(loops: [scf::Parallel<'a>; 2], aliases: &Aliases) -> bool {
    any_pair(loops.map(|op| op.op), aliases, &|early, late| {
        // What the first loop defines counts as fixed, which suits the one run of it that is looked at.
        let mut domain = Domain::new(*loops[1]);
        let mut runs = meeting(&mut domain, *loops[1], [early, late]);
        (0..loops[0].steps().len()).any(|dimension| {
            let [first, second] = [0, 1].map(|at| {
                let (op, run) = (loops[at], &mut runs[at]);
                let counter = domain.value(run, op.loop_body().argument(dimension));
                let [lower, upper] =
                    [op.lower_bounds(), op.upper_bounds()].map(|it| domain.value(run, it.at(dimension)));
                domain.system.require_at_most(&lower, &counter);
                domain.system.require_less(&counter, &upper);
                counter
            });
            let step = loops[0].steps().at(dimension).constant_i64().unwrap_or(1);
            [(&first, &second), (&second, &first)].into_iter().any(|(low, high)| {
                low.clone().offset(step).is_none_or(|next| domain.allows(&|system| system.require_at_most(&next, high)))
            })
        })
    })
}
