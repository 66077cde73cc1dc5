//! The scalar ops that loops spend their time in, computed on the processor's own numbers.

use passlab_core::arith::IntPredicate;
use passlab_ir::{FloatKind, Op, PropertyKind};

use super::Spec;
use super::integers::forbidden_wraps;
use crate::machine::{Action, Val, low_bits, sign_extended, width_of};

/// `None` unless the op is one of those, and has no fast-math flags.
pub(super) fn action<'a>(op: Op<'a>, spec: Spec<'a>) -> Option<Action<'a>> {
    let width = Some(width_of(spec.input)).filter(|width| (1..=64).contains(width))?;
    let mask = low_bits(width);
    let single = |bits: u64| f32::from_bits(bits as u32);
    if !spec.liberties().is_empty() {
        return None;
    }
    let has_flags = spec.number("overflowFlags") != 0;
    Some(match (op.name(), spec.input.float_kind()) {
        ("arith.addi" | "llvm.add", _) if has_flags => without_wrapping(op, spec, width, i128::wrapping_add),
        ("arith.subi" | "llvm.sub", _) if has_flags => without_wrapping(op, spec, width, i128::wrapping_sub),
        ("arith.muli" | "llvm.mul", _) if has_flags => without_wrapping(op, spec, width, i128::wrapping_mul),
        ("arith.addi" | "llvm.add" | "index.add", _) => on_bits(op, move |lhs, rhs| lhs.wrapping_add(rhs) & mask),
        ("arith.subi" | "llvm.sub" | "index.sub", _) => on_bits(op, move |lhs, rhs| lhs.wrapping_sub(rhs) & mask),
        ("arith.muli" | "llvm.mul" | "index.mul", _) => on_bits(op, move |lhs, rhs| lhs.wrapping_mul(rhs) & mask),
        ("arith.cmpi" | "llvm.icmp", _) => {
            let predicate = IntPredicate::read(spec.attr("predicate")?)?;
            on_bits(op, move |lhs, rhs| {
                let signed = || sign_extended(lhs, width).cmp(&sign_extended(rhs, width));
                predicate.accepts(if predicate.is_signed() { signed() } else { lhs.cmp(&rhs) }).into()
            })
        }
        ("arith.addf" | "llvm.fadd", Some(FloatKind::F32)) => {
            on_bits(op, move |a, b| (single(a) + single(b)).to_bits().into())
        }
        ("arith.mulf" | "llvm.fmul", Some(FloatKind::F32)) => {
            on_bits(op, move |a, b| (single(a) * single(b)).to_bits().into())
        }
        ("arith.addf" | "llvm.fadd", Some(FloatKind::F64)) => {
            on_bits(op, |a, b| (f64::from_bits(a) + f64::from_bits(b)).to_bits())
        }
        ("arith.mulf" | "llvm.fmul", Some(FloatKind::F64)) => {
            on_bits(op, |a, b| (f64::from_bits(a) * f64::from_bits(b)).to_bits())
        }
        _ => return None,
    })
}

/// `compute` gives the exact result, or its 128 bits if it is an unsigned product.
fn without_wrapping<'a>(
    op: Op<'a>,
    spec: Spec<'a>,
    width: u32,
    compute: impl Fn(i128, i128) -> i128 + 'a,
) -> Action<'a> {
    let [forbids_signed, forbids_unsigned] = forbidden_wraps(spec);
    let signed = move |bits: u64| i128::from(sign_extended(bits, width));
    partly_on_bits(op, move |lhs, rhs| {
        let unsigned = compute(lhs.into(), rhs.into());
        let bits = unsigned as u64 & low_bits(width);
        let wraps = (forbids_unsigned && unsigned != bits.into())
            || (forbids_signed && compute(signed(lhs), signed(rhs)) != signed(bits));
        (!wraps).then_some(bits)
    })
}

fn on_bits<'a>(op: Op<'a>, compute: impl Fn(u64, u64) -> u64 + 'a) -> Action<'a> {
    partly_on_bits(op, move |lhs, rhs| Some(compute(lhs, rhs)))
}

/// `None` is poison.
fn partly_on_bits<'a>(op: Op<'a>, compute: impl Fn(u64, u64) -> Option<u64> + 'a) -> Action<'a> {
    let [lhs, rhs, result] = [op.operand(0).id(), op.operand(1).id(), op.result(0).id()];
    Box::new(move |machine| {
        let value = match (machine.register(lhs), machine.register(rhs)) {
            (&Val::Bits(lhs), &Val::Bits(rhs)) => compute(lhs, rhs).map_or(Val::Poison, Val::Bits),
            _ => Val::Poison,
        };
        machine.set_register(result, value);
        Ok(())
    })
}
