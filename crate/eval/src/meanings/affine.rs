//! The `affine` dialect.

use passlab_ir::affine::Variable;
use passlab_ir::{AffineExpr, AffineMap, Op};
use passlab_loops::affine::{self, Access, Basis, ValueMap};

use super::Table;
use super::control::{repeat, run_for_results};
use super::vector::{load_consecutive, store_consecutive};
use crate::defined_if;
use crate::machine::Meaning::{Direct, Prepared};
use crate::machine::{Action, Indices, Machine, Ran, Stop, Val};

pub(super) static MEANINGS: Table = &[
    (&affine::Apply, Prepared(|_, op| Ok(apply(op, i64::min)))),
    (&affine::Min, Prepared(|_, op| Ok(apply(op, i64::min)))),
    (&affine::Max, Prepared(|_, op| Ok(apply(op, i64::max)))),
    (&affine::For, Prepared(counted_loop)),
    (&affine::If, Direct(conditional)),
    (&affine::Load, Prepared(access)),
    (&affine::Store, Prepared(access)),
    (&affine::VectorLoad, Prepared(access)),
    (&affine::VectorStore, Prepared(access)),
    (&affine::LinearizeIndex, Direct(linearize)),
    (&affine::DelinearizeIndex, Direct(delinearize)),
];

#[inline]
pub(super) fn evaluate(expression: &AffineExpr, dims: u32, inputs: &[i64]) -> Ran<i64> {
    if let Some(dim) = expression.as_dim() {
        return Ok(inputs[dim as usize]);
    }
    let value = expression.evaluate_wrapping(&|variable: Variable| Some(inputs[variable.input_index(dims)]));
    value.ok().flatten().ok_or_else(|| Stop::undefined("a division by a number that is not positive"))
}

#[inline]
pub(super) fn results_of(map: &AffineMap, inputs: &[i64]) -> Ran<Indices> {
    map.results.iter().map(|result| evaluate(result, map.dims, inputs)).collect()
}

#[inline]
fn results(machine: &Machine<'_>, map: &ValueMap) -> Ran<Indices> {
    let inputs: Indices = map.operands.iter().map(|&operand| Ok(machine.bits(operand)? as i64)).collect::<Ran<_>>()?;
    results_of(&map.map, &inputs)
}

pub(super) fn extreme(machine: &Machine<'_>, map: &ValueMap, pick: fn(i64, i64) -> i64) -> Ran<i64> {
    Ok(results(machine, map)?.into_iter().reduce(pick).unwrap_or(0))
}

fn apply<'a>(op: Op<'a>, pick: fn(i64, i64) -> i64) -> Action<'a> {
    let map = ValueMap::of(op);
    Box::new(move |machine| {
        let has_poison = map.operands.iter().any(|&operand| machine.register(operand).bits().is_none());
        machine.give(op, if has_poison { Val::Poison } else { Val::of_index(extreme(machine, &map, pick)?) })
    })
}

fn counted_loop<'a>(_: &mut Machine<'a>, op: Op<'a>) -> Ran<Action<'a>> {
    let view = affine::For { op };
    let [lower, upper] = [view.lower_bound(), view.upper_bound()];
    Ok(Box::new(move |machine| {
        let range = [extreme(machine, &lower, i64::max)?, extreme(machine, &upper, i64::min)?, view.step()];
        let state = machine.take_all(view.inits(), op);
        repeat(machine, op, range.map(i128::from), state)
    }))
}

fn conditional<'a>(machine: &mut Machine<'a>, op: Op<'a>) -> Ran {
    run_for_results(machine, op, op.region((!holds(machine, affine::If { op })?).into()))
}

pub(super) fn holds(machine: &Machine<'_>, view: affine::If<'_>) -> Ran<bool> {
    let sides = results(machine, &view.left_sides())?;
    let mut constraints = sides.iter().zip(&view.condition().constraints);
    Ok(constraints.all(|(&side, it)| if it.is_equality { side == 0 } else { side >= 0 }))
}

fn access<'a>(machine: &mut Machine<'a>, op: Op<'a>) -> Ran<Action<'a>> {
    let access = Access::of(op).expect("the op is an access");
    let subscripts = access.subscripts();
    let [memref, value] = [access.memref(), access.value()];
    let storage = machine.element_storage(memref.ty())?;
    Ok(Box::new(move |machine| {
        let position = results(machine, &subscripts)?;
        let mut buffer = machine.get(memref);
        let loaded = match (access.is_store, access.is_vector) {
            (true, true) => return store_consecutive(machine, memref, &position, value),
            (true, false) => return machine.write(&mut buffer, &position, &storage, machine.get(value)),
            (false, true) => load_consecutive(machine, memref, &position, value.ty())?,
            (false, false) => machine.read(&buffer, &position, &storage)?,
        };
        machine.give(op, loaded)
    }))
}

/// The size of each digit but the first.
fn inner_sizes(machine: &Machine<'_>, op: Op<'_>) -> Ran<Indices> {
    let sizes: Vec<_> = Basis::of(op).sizes.into_iter().skip(1).flatten().collect();
    let sizes = machine.numbers(op, &sizes)?;
    defined_if!(sizes.iter().all(|&size| size > 0), "a size of the basis is not positive");
    Ok(sizes)
}

fn linearize<'a>(machine: &mut Machine<'a>, op: Op<'a>) -> Ran {
    let digits = machine.indices(op.operand_group(0))?;
    let sizes = std::iter::once(0).chain(inner_sizes(machine, op)?);
    let index =
        digits.iter().zip(sizes).try_fold(0_i64, |index, (&digit, size)| index.checked_mul(size)?.checked_add(digit));
    let breaks_promise = affine::LinearizeIndex { op }.disjoint() && !are_disjoint(machine, op, &digits)?;
    machine.give(op, index.filter(|_| !breaks_promise).map_or(Val::Poison, Val::of_index))
}

/// Whether each digit is below its size. Only the first may be negative.
fn are_disjoint(machine: &Machine<'_>, op: Op<'_>, digits: &[i64]) -> Ran<bool> {
    let sizes: Vec<_> = Basis::of(op).sizes.into_iter().flatten().collect();
    let sizes = machine.numbers(op, &sizes)?;
    let are_below = digits.iter().rev().zip(sizes.iter().rev()).all(|(digit, size)| digit < size);
    Ok(are_below && digits.iter().skip(1).all(|&digit| digit >= 0))
}

fn delinearize<'a>(machine: &mut Machine<'a>, op: Op<'a>) -> Ran {
    let mut rest = machine.index(op.operand(0))?;
    let mut digits = Vec::new();
    for size in inner_sizes(machine, op)?.into_iter().rev() {
        digits.push(rest.rem_euclid(size));
        rest = rest.div_euclid(size);
    }
    machine.give_all(op, digits.into_iter().chain([rest]).rev().map(Val::of_index))
}
