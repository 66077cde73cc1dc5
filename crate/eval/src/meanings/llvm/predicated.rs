//! The `vp` intrinsics, whose active lanes are those below a length that a mask sets.
//!
//! An inactive lane may hold anything. Here it holds what it would if it were active, as on a machine without such
//! instructions, unless that is undefined.

use passlab_ir::{Op, Value};

use crate::machine::{Machine, Ran, Val, never_set};
use crate::meanings::scalar::{Spec, rule_named};
use crate::meanings::vector::at_once;

fn active_lanes(machine: &Machine<'_>, mask: Value<'_>, length: u64) -> Ran<Vec<bool>> {
    let is_active = |(at, lane): (u64, &Val)| Ok(at < length && lane.bits().ok_or_else(never_set)? == 1);
    (0..).zip(machine.register(mask.id()).parts()).map(is_active).collect()
}

/// Any of them but the reductions.
pub fn predicated<'a>(machine: &mut Machine<'a>, op: Op<'a>) -> Ran {
    let word = op.name().rsplit('.').next().unwrap_or_default();
    let count = op.operands().len();
    let chooses = matches!(word, "select" | "merge");
    let length = if word == "select" { u64::MAX } else { machine.bits(op.operand(count - 1).id())? };
    let active = active_lanes(machine, op.operand(if chooses { 0 } else { count - 2 }), length)?;
    machine.spend(active.len() as u64)?;
    let values = machine.get_all(op.operands());
    let lanes = match word {
        "load" | "store" => return access(machine, op, &active),
        _ if chooses => {
            active.iter().enumerate().map(|(at, &is_on)| values[if is_on { 1 } else { 2 }].part(at)).collect()
        }
        _ => {
            let [input, output] = [op.operand(0), op.result(0)].map(|vector| vector.ty().element_or_self());
            let spec = Spec { op: None, input, second: input, output, result: 0 };
            let rule = rule_named(&format!("llvm.{word}"), spec)
                .or_else(|_| rule_named(&format!("llvm.intr.{word}"), spec))?;
            let lane = |(at, &is_on): (usize, &bool)| {
                let result = rule(&values[..count - 2].iter().map(|vector| vector.part(at)).collect::<Vec<_>>());
                if is_on { result } else { Ok(result.unwrap_or_default()) }
            };
            active.iter().enumerate().map(lane).collect::<Ran<_>>()?
        }
    };
    machine.give(op, Val::list(lanes))
}

fn access<'a>(machine: &mut Machine<'a>, op: Op<'a>, active: &[bool]) -> Ran {
    let stored = op.results().is_empty().then(|| op.operand(0));
    let storage = machine.element_storage(stored.unwrap_or_else(|| op.result(0)).ty())?;
    let pointer_at = usize::from(stored.is_some());
    let start = machine.bits(op.operand(pointer_at).id())?;
    let is_strided = op.name().contains("strided");
    let stride = if is_strided { machine.index(op.operand(pointer_at + 1))? as u64 } else { storage.stride() };
    let mut lanes = stored.map_or_else(|| vec![Val::Poison; active.len()], |vector| machine.get(vector).parts().into());
    at_once(machine, &mut |machine| {
        for (at, lane) in lanes.iter_mut().enumerate().filter(|&(at, _)| active.get(at) == Some(&true)) {
            let address = start.wrapping_add(stride.wrapping_mul(at as u64));
            match stored {
                Some(_) => machine.memory.store(address, &storage, lane)?,
                None => *lane = machine.memory.load(address, &storage)?,
            }
        }
        Ok(())
    })?;
    machine.give_all(op, [Val::list(lanes)])
}
