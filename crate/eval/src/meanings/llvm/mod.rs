//! The `llvm` dialect's memory and aggregates. Its arithmetic, branches and calls are with those of the other dialects.

mod predicated;
mod vectors;

use std::rc::Rc;

use passlab_ir::{Attr, Int, Op};
use passlab_llvm::llvm::types::member;
use passlab_llvm::llvm::{self, AtomicBinOp, Index, intrinsics};
pub(super) use vectors::MEANINGS as VECTOR_MEANINGS;

use super::calls::signature_of;
use super::scalar::combiner;
use super::{Table, do_nothing, pass_on, vector};
use crate::defined_if;
use crate::machine::Meaning::{Direct, Prepared};
use crate::machine::{Action, Form, Lifetime, Machine, Meaning, Ran, Site, Stop, Val, sign_extended, width_of};

pub(super) static MEANINGS: Table = &[
    (&llvm::Alloca, Direct(alloca)),
    (&llvm::Gep, Prepared(element_address)),
    (&llvm::Load, Prepared(load)),
    (&llvm::Store, Prepared(store)),
    (&llvm::AddressOf, Direct(address_of)),
    (&llvm::ExtractValue, Direct(extract_value)),
    (&llvm::InsertValue, Direct(insert_value)),
    (&llvm::Bitcast, Direct(vector::bitcast)),
    (&llvm::Freeze, Direct(freeze)),
    (&llvm::AtomicRmw, Direct(update)),
    (&llvm::CmpXchg, Direct(compare_and_exchange)),
    (
        &intrinsics::Assume,
        Direct(|machine, op| {
            defined_if!(machine.condition(op.operand(0))?, "the assumption is false");
            Ok(())
        }),
    ),
    (&intrinsics::IsConstant, Direct(|machine, op| machine.give(op, Val::of_bool(false)))),
    (&intrinsics::StackSave, Direct(|machine, op| machine.give(op, Val::Bits(machine.memory.stack_height() as u64)))),
    (
        &intrinsics::StackRestore,
        Direct(|machine, op| {
            machine.memory.unwind(machine.bits(op.operand(0).id())? as usize);
            Ok(())
        }),
    ),
];

/// The intrinsics that share a meaning, by name.
static FAMILIES: &[(&str, Meaning)] = &[
    ("memcpy memmove memcpy.inline", Direct(copy_bytes)),
    ("memset memset.inline", Direct(set_bytes)),
    (
        "lifetime.start lifetime.end invariant.start invariant.end prefetch dbg.declare dbg.value dbg.label var.annotation \
         experimental.noalias.scope.decl",
        Direct(do_nothing),
    ),
    (
        "expect expect.with.probability ssa.copy annotation ptr.annotation threadlocal.address launder.invariant.group \
         strip.invariant.group",
        Direct(pass_on),
    ),
];

pub(super) fn attach() {
    static NOTHING: Meaning = Direct(do_nothing);
    static REDUCTION: Meaning = Direct(vectors::reduce);
    static PREDICATED: Meaning = Direct(predicated::predicated);
    llvm::Fence.attach(&NOTHING);
    for def in llvm::DIALECT.all_ops() {
        let Some(name) = def.name.strip_prefix("llvm.intr.") else { continue };
        if let Some((_, meaning)) = FAMILIES.iter().find(|(names, _)| names.split(' ').any(|known| known == name)) {
            def.attach(meaning);
        } else if name.contains(".reduce.") {
            def.attach(&REDUCTION);
        } else if name.contains("vp.") {
            def.attach(&PREDICATED);
        }
    }
}

fn alloca<'a>(machine: &mut Machine<'a>, op: Op<'a>) -> Ran {
    let bytes =
        machine.storage(llvm::Alloca { op }.elem_type())?.stride().saturating_mul(machine.bits(op.operand(0).id())?);
    let address = machine.memory.allocate(bytes, Lifetime::Stack, Some(Site::of(op)))?;
    machine.give(op, Val::Bits(address))
}

/// The address is the base, plus a constant, plus each index that is a value times the bytes that it steps over.
fn element_address<'a>(machine: &mut Machine<'a>, op: Op<'a>) -> Ran<Action<'a>> {
    let view = llvm::Gep { op };
    let mut ty = view.elem_type();
    let mut constant = 0_u64;
    let mut terms = Vec::new();
    for (depth, index) in view.indices().into_iter().enumerate() {
        let field = if let Index::Constant(field) = index { field } else { 0 };
        let outer = machine.storage(ty)?;
        if depth > 0 {
            ty = member(ty, field).or(ty.element()).or(member(ty, 0)).unwrap_or(ty);
        }
        let stride = machine.storage(ty)?.stride();
        match (index, &outer.form) {
            (Index::Value(value), _) => {
                terms.push((value, width_of(op.body().value(value).ty().element_or_self()).clamp(1, 64), stride))
            }
            (_, Form::Fields(fields)) if depth > 0 => {
                constant = constant.wrapping_add(fields.get(field as usize).map_or(0, |it| it.0))
            }
            _ => constant = constant.wrapping_add((field as u64).wrapping_mul(stride)),
        }
    }
    let base = view.base().id();
    let lanes = view.res().ty().is_vector().then(|| super::types::lanes_of(view.res().ty())[0] as usize);
    Ok(Box::new(move |machine| {
        let address = |lane: usize| {
            let bits = |value| match machine.register(value) {
                Val::List(lanes) => lanes.get(lane)?.bits(),
                scalar => scalar.bits(),
            };
            terms.iter().try_fold(bits(base)?.wrapping_add(constant), |address, &(index, width, stride)| {
                Some(address.wrapping_add((sign_extended(bits(index)?, width) as u64).wrapping_mul(stride)))
            })
        };
        let value = |lane| address(lane).map_or(Val::Poison, Val::Bits);
        machine.give(op, lanes.map_or_else(|| value(0), |count| Val::list((0..count).map(value).collect())))
    }))
}

fn load<'a>(machine: &mut Machine<'a>, op: Op<'a>) -> Ran<Action<'a>> {
    let storage = machine.storage(op.result(0).ty())?;
    let [address, result] = [op.operand(0).id(), op.result(0).id()];
    Ok(Box::new(move |machine| {
        let loaded = machine.memory.load(machine.bits(address)?, &storage)?;
        machine.set_register(result, loaded);
        Ok(())
    }))
}

fn store<'a>(machine: &mut Machine<'a>, op: Op<'a>) -> Ran<Action<'a>> {
    let storage = machine.storage(op.operand(0).ty())?;
    let [value, address] = [op.operand(0).id(), op.operand(1).id()];
    Ok(Box::new(move |machine| {
        let address = machine.bits(address)?;
        let (registers, memory) = machine.registers_and_memory();
        memory.store(address, &storage, &registers[value.index()])
    }))
}

fn address_of<'a>(machine: &mut Machine<'a>, op: Op<'a>) -> Ran {
    let symbol = machine.symbol(Attr::symbol_ref(llvm::AddressOf { op }.global_name()))?;
    let address = match (machine.addresses.get(&symbol.reference()), symbol.cast::<llvm::Global>()) {
        (Some(&known), _) => known,
        (None, Some(global)) => create_global(machine, global)?,
        (None, None) if signature_of(symbol).is_some() => machine.function_address(symbol)?,
        (None, None) => {
            return Err(Stop::unsupported(format_args!("passlab cannot take the address of '{}'", symbol.name())));
        }
    };
    machine.give(op, Val::Bits(address))
}

/// What its value leaves unset is zero, as it is once the global is compiled.
fn create_global<'a>(machine: &mut Machine<'a>, global: llvm::Global<'a>) -> Ran<u64> {
    let ty = global.global_type();
    let storage = machine.storage(ty)?;
    let address = machine.memory.allocate(storage.stride(), Lifetime::Static, None)?;
    machine.addresses.insert(global.reference(), address);
    let value = match global.value() {
        Some(value) => machine.value_of(value, ty)?,
        None if !global.contents().region(0).is_empty() => machine.call(global.op, Vec::new())?.remove(0),
        None if global.linkage() != llvm::Linkage::External => Val::Poison,
        None => return Err(Stop::unsupported(format_args!("@{} is defined elsewhere", global.sym_name()))),
    };
    let (data, flags) = machine.memory.write(address, storage.size)?;
    storage.encode(&value, data, flags);
    flags.fill(1);
    if global.is_constant().is_some() {
        machine.memory.make_constant(address);
    }
    Ok(address)
}

fn extract_value<'a>(machine: &mut Machine<'a>, op: Op<'a>) -> Ran {
    let view = llvm::ExtractValue { op };
    let part = view
        .position()
        .iter()
        .try_fold(machine.register(view.container().id()), |whole, &at| whole.parts().get(at as usize));
    machine.give(op, part.cloned().unwrap_or_default())
}

fn insert_value<'a>(machine: &mut Machine<'a>, op: Op<'a>) -> Ran {
    let view = llvm::InsertValue { op };
    let mut whole = machine.take(view.container(), op);
    if whole == Val::Poison {
        whole = machine.poison(view.res().ty())?;
    }
    let place = view.position().iter().try_fold(&mut whole, |whole, &at| match whole {
        Val::List(parts) => Rc::make_mut(parts).get_mut(at as usize),
        _ => None,
    });
    if let Some(place) = place {
        *place = machine.get(view.value());
    }
    machine.give(op, whole)
}

/// Poison becomes zero.
fn freeze<'a>(machine: &mut Machine<'a>, op: Op<'a>) -> Ran {
    fn frozen(value: &Val, zero: &Val) -> Val {
        match value {
            Val::Poison => zero.clone(),
            Val::List(parts) => {
                Val::list(parts.iter().zip(zero.parts()).map(|(part, zero)| frozen(part, zero)).collect())
            }
            _ => value.clone(),
        }
    }
    let zero = machine.zero(op.result(0).ty())?;
    machine.give(op, frozen(&machine.get(op.operand(0)), &zero))
}

fn update<'a>(machine: &mut Machine<'a>, op: Op<'a>) -> Ran {
    use AtomicBinOp::{Add, And, FAdd, FMax, FMin, FSub, Max, Min, Nand, Or, Sub, UMax, UMin, Xchg, Xor};
    let ty = op.result(0).ty();
    let storage = machine.storage(ty)?;
    let address = machine.bits(op.operand(0).id())?;
    let operands = [machine.memory.load(address, &storage)?, machine.get(op.operand(1))];
    let by = |name: &str| combiner(name, ty)?(&operands);
    let new = match (llvm::AtomicRmw { op }).bin_op() {
        Xchg => operands[1].clone(),
        Add => by("arith.addi")?,
        Sub => by("arith.subi")?,
        And => by("arith.andi")?,
        Nand => by("arith.andi")?.int(width_of(ty)).as_ref().map(Int::not).map_or(Val::Poison, Val::of_int),
        Or => by("arith.ori")?,
        Xor => by("arith.xori")?,
        Max => by("arith.maxsi")?,
        Min => by("arith.minsi")?,
        UMax => by("arith.maxui")?,
        UMin => by("arith.minui")?,
        FAdd => by("arith.addf")?,
        FSub => by("arith.subf")?,
        FMax => by("arith.maxnumf")?,
        FMin => by("arith.minnumf")?,
        AtomicBinOp::FMaximum => by("arith.maximumf")?,
        AtomicBinOp::FMinimum => by("arith.minimumf")?,
        other => {
            return Err(Stop::unsupported(format_args!(
                "passlab cannot run an atomic '{}'",
                AtomicBinOp.spell(other as u64)
            )));
        }
    };
    machine.memory.store(address, &storage, &new)?;
    machine.give_all(op, operands)
}

fn compare_and_exchange<'a>(machine: &mut Machine<'a>, op: Op<'a>) -> Ran {
    let view = llvm::CmpXchg { op };
    let storage = machine.storage(view.val().ty())?;
    let address = machine.bits(view.ptr().id())?;
    let old = machine.memory.load(address, &storage)?;
    let is_expected = old == machine.get(view.cmp());
    if is_expected {
        machine.memory.store(address, &storage, &machine.get(view.val()))?;
    }
    machine.give(op, Val::list(vec![old, Val::of_bool(is_expected)]))
}

/// The third operand, or for an inline intrinsic its property.
fn length_of(machine: &mut Machine<'_>, op: Op<'_>) -> Ran<u64> {
    let length = op
        .operands()
        .get(2)
        .map_or_else(|| Ok(op.attr("len").and_then(Attr::as_i64).unwrap_or(0) as u64), |it| machine.bits(it.id()))?;
    machine.spend(length.min(1 << 31) / 64).map(|()| length)
}

fn copy_bytes<'a>(machine: &mut Machine<'a>, op: Op<'a>) -> Ran {
    let length = length_of(machine, op)?;
    machine.memory.copy(machine.bits(op.operand(0).id())?, machine.bits(op.operand(1).id())?, length)
}

fn set_bytes<'a>(machine: &mut Machine<'a>, op: Op<'a>) -> Ran {
    let length = length_of(machine, op)?;
    let byte = machine.get(op.operand(1)).bits().map(|byte| byte as u8);
    machine.memory.fill(machine.bits(op.operand(0).id())?, length, byte)
}
