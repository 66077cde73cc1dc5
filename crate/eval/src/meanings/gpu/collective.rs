//! The ops that the threads of a block, or of a subgroup, do together.

use passlab_ir::{Op, Type, Value};
use passlab_parallel::gpu::{
    AllReduce, Barrier, Reduction, Rotate, Shuffle, ShuffleMode, SubgroupBroadcast, SubgroupReduce,
};

use super::strand::Strand;
use crate::defined_if;
use crate::machine::{Machine, Ran, Val, never_set};
use crate::meanings::scalar::{Scalar, combiner, lane_by_lane};

pub(super) fn is_of_block(op: Op<'_>) -> bool {
    op.is(&Barrier) || op.is(&AllReduce)
}

pub(super) fn is_collective(op: Op<'_>) -> bool {
    is_of_block(op) || [&SubgroupReduce, &SubgroupBroadcast, &Shuffle, &Rotate].contains(&op.def())
}

/// Does an op for those threads of a block or a subgroup that wait at it, and lets them go on.
pub(super) fn perform<'a>(machine: &mut Machine<'a>, op: Op<'a>, group: &mut [Strand<'a>]) -> Ran {
    let is_active = |strand: &Strand<'a>| strand.waits_at == Some(op);
    let active = group.iter().filter(|strand| is_active(strand)).count();
    let needs_all = op.is(&Barrier) || op.is(&AllReduce) || op.attr("uniform").is_some();
    defined_if!(!needs_all || active == group.len(), "only {active} of {} threads come to it", group.len());
    let given = |strand: &Strand<'a>| Some(strand.registers[op.operands().get(0)?.id().index()].clone());
    let values: Vec<_> = group.iter().map(|strand| given(strand).filter(|_| is_active(strand))).collect();
    let total = op.cast::<AllReduce>().map(|view| reduce_block(machine, view, &values)).transpose()?;
    for (lane, strand) in group.iter_mut().enumerate().filter(|(_, strand)| is_active(strand)) {
        let results = match &total {
            Some(total) => vec![total.clone()],
            None => results_for(machine, op, strand, lane as i64, &values)?,
        };
        op.results().zip(results).for_each(|(result, value)| strand.registers[result.id().index()] = value);
        strand.waits_at = None;
    }
    Ok(())
}

fn rule_for(kind: Reduction, ty: Type) -> Ran<Scalar> {
    let suffix = match kind {
        Reduction::Add | Reduction::Mul if ty.is_float() => "f",
        Reduction::Add | Reduction::Mul | Reduction::And | Reduction::Or | Reduction::Xor => "i",
        _ => "",
    };
    combiner(&format!("arith.{}{suffix}", Reduction.spell(kind as u64)), ty)
}

fn combine_all<'v>(
    values: impl Iterator<Item = &'v Option<Val>>,
    combine: &mut dyn FnMut([Val; 2]) -> Ran<Val>,
) -> Ran<Val> {
    let mut values = values.flatten().cloned();
    let first = values.next().unwrap_or_default();
    values.try_fold(first, |total, value| combine([total, value]))
}

fn reduce_block<'a>(machine: &mut Machine<'a>, op: AllReduce<'a>, values: &[Option<Val>]) -> Ran<Val> {
    let rule = op.kind().map(|kind| rule_for(kind, op.result().ty())).transpose()?;
    machine.rounds_freely = true;
    combine_all(values.iter(), &mut |pair| match &rule {
        Some(rule) => rule(&pair),
        None => Ok(machine.yielded_by(op.combiner(), pair)?.pop().unwrap_or_default()),
    })
}

/// `values` has what each lane of the subgroup gave, if it takes part.
fn results_for<'a>(
    machine: &mut Machine<'a>,
    op: Op<'a>,
    strand: &Strand<'a>,
    lane: i64,
    values: &[Option<Val>],
) -> Ran<Vec<Val>> {
    let number =
        |value: Value<'_>| Ok(i64::from(strand.registers[value.id().index()].bits().ok_or_else(never_set)? as i32));
    let of_lane = |lane: i64| usize::try_from(lane).ok().and_then(|lane| values.get(lane)?.clone()).unwrap_or_default();
    let read = |source: i64, is_valid: bool| {
        vec![if is_valid { of_lane(source) } else { Val::Poison }, Val::of_bool(is_valid)]
    };
    if let Some(shuffle) = op.cast::<Shuffle>() {
        let offset = number(shuffle.offset())?;
        let source = match shuffle.mode() {
            ShuffleMode::Xor => lane ^ offset,
            ShuffleMode::Up => lane - offset,
            ShuffleMode::Down => lane + offset,
            ShuffleMode::Index => offset,
        };
        Ok(read(source, (0..number(shuffle.width())?).contains(&source)))
    } else if let Some(rotate) = op.cast::<Rotate>() {
        Ok(read((lane + rotate.offset()) % rotate.width(), lane < rotate.width()))
    } else if let Some(broadcast) = op.cast::<SubgroupBroadcast>() {
        let first = values.iter().position(Option::is_some).unwrap_or(0) as i64;
        Ok(vec![of_lane(broadcast.lane().map_or(Ok(first), number)?)])
    } else if let Some(reduce) = op.cast::<SubgroupReduce>() {
        let rule = rule_for(reduce.kind(), reduce.result().ty().scalar())?;
        // The lanes of a cluster differ only in these bits of their numbers.
        let free = reduce.cluster_size().map_or(-1, |size| (size - 1).wrapping_mul(reduce.cluster_stride()));
        let cluster = values.iter().zip(0..).filter(|&(_, other)| (other ^ lane) & !free == 0).map(|(value, _)| value);
        machine.rounds_freely = true;
        let is_vector = reduce.result().ty().is_vector();
        let mut combine = |pair: [Val; 2]| if is_vector { lane_by_lane(machine, &pair, &rule) } else { rule(&pair) };
        Ok(vec![combine_all(cluster, &mut combine)?])
    } else {
        Ok(Vec::new())
    }
}
