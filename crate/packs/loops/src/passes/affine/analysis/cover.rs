//! Whether a load always finds what a store has just left.

use passlab_ir::Op;
use passlab_ir::affine::LinearForm;

use super::domain::{Domain, Iteration, without};
use super::normal_form;
use crate::affine::{Access, For, ValueMap};

/// Whether the store writes the element of the load before each run of the load, in the same iteration of the loops
/// that they share.
pub fn covers<'a>(store: Access<'a>, load: Access<'a>) -> bool {
    let beside = |op: Op<'a>| Some((op, op.block()?.ancestor_of(load.op)?));
    let Some((own, other)) = store.op.ancestors().find_map(beside) else { return false };
    let is_wide_enough = !load.is_vector || store.value().ty() == load.value().ty();
    own.is_before(other)
        && store.memref() == load.memref()
        && is_wide_enough
        && always_writes(store, own, &|domain| {
            let reading = &mut domain.enter(load.op, own.body().root());
            domain.evaluate(reading, &load.subscripts())
        })
}

/// Whether each run of `own`, which holds the store, writes any element that `element` gives.
///
/// It looks for an iteration that does. The loops in a subscript are set like the digits of a number, the one with the
/// largest factor first. A loop over tiles is set to the tile that holds its inner loop's value, and any other loop
/// stays at its start.
pub fn always_writes<'a>(store: Access<'a>, own: Op<'a>, element: &dyn Fn(&mut Domain<'a>) -> Vec<LinearForm>) -> bool {
    let around = store.op.ancestors().skip(1).take_while(|&op| own.is_ancestor_of(op));
    let Some(loops) = around.map(Op::cast::<For>).collect::<Option<Vec<_>>>() else { return false };
    let mut maps = loops.iter().map(|op| op.lower_bound()).chain([store.subscripts()]);
    if maps.any(|map| divides_inner_value(&normal_form(own.body(), &map), own)) {
        return false;
    }
    let mut domain = Domain::new(own);
    let wanted = element(&mut domain);
    let run = &mut Iteration::default();
    let counters = domain.counters(run, &loops);
    let written = domain.evaluate(run, &normal_form(own.body(), &store.subscripts()));
    let starts: Vec<_> = loops.iter().map(|op| domain.evaluate(run, &op.lower_bound()).remove(0)).collect();
    // Each value is a function of the element alone, so setting a counter rules out no element.
    let mut free: Vec<_> = (0..loops.len()).collect();
    let mut goals: Vec<_> = written.iter().cloned().zip(wanted.iter().cloned()).collect();
    while let Some((form, target)) = goals.pop() {
        let factor = |at: &usize| form.coefficient(counters[*at].terms()[0].0).unsigned_abs();
        while let Some(at) = free.iter().copied().filter(|at| factor(at) > 0).max_by_key(factor) {
            free.retain(|&other| other != at);
            let others: Vec<_> = free.iter().map(|&other| counters[other].clone()).collect();
            let is_tiled = without(starts[at].clone(), &others).as_ref() != Some(&starts[at]);
            let Some(form) = without(form.clone(), &others).filter(|_| !is_tiled || loops[at].step() == 1) else {
                return false;
            };
            let Some(value) = domain.last_reaching(run, loops[at], &form, &target) else { return false };
            domain.system.require_equal(&counters[at], &value);
            if is_tiled {
                goals.insert(0, (starts[at].clone(), counters[at].clone()));
            }
        }
    }
    free.iter().for_each(|&at| domain.system.require_equal(&counters[at], &starts[at]));
    written.iter().zip(&wanted).all(|(a, b)| !domain.may_differ(a, b))
        && loops.iter().all(|&op| domain.is_iteration(run, op))
}

/// Whether a result that is not linear uses a value from inside an op.
fn divides_inner_value(map: &ValueMap, op: Op<'_>) -> bool {
    let mut is_found = false;
    for result in map.map.results.iter().filter(|result| result.as_linear(map.map.dims, map.map.symbols).is_none()) {
        result.for_each_variable(&mut |variable| {
            is_found |= op.body().value(map.operand_for(variable)).is_defined_inside(op)
        });
    }
    is_found
}
