//! The scalar ops that loops spend their time in, computed on the processor's own numbers.

use passlab_core::arith::IntPredicate;
use passlab_ir::{FloatKind, Op, PropertyKind};

use super::Spec;
use crate::machine::{Action, Val, low_bits, sign_extended, width_of};

/// `None` unless the op is one of those, and has no flags.
pub(super) fn action<'a>(op: Op<'a>, spec: Spec<'a>) -> Option<Action<'a>> {
    let width = Some(width_of(spec.input)).filter(|width| (1..=64).contains(width))?;
    let mask = low_bits(width);
    let single = |bits: u64| f32::from_bits(bits as u32);
    if spec.number("overflowFlags") != 0 || !spec.liberties().is_empty() {
        return None;
    }
    Some(match (op.name(), spec.input.float_kind()) {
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

fn on_bits<'a>(op: Op<'a>, compute: impl Fn(u64, u64) -> u64 + 'a) -> Action<'a> {
    let [lhs, rhs, result] = [op.operand(0).id(), op.operand(1).id(), op.result(0).id()];
    Box::new(move |machine| {
        let value = match (machine.register(lhs), machine.register(rhs)) {
            (&Val::Bits(lhs), &Val::Bits(rhs)) => Val::Bits(compute(lhs, rhs)),
            _ => Val::Poison,
        };
        machine.set_register(result, value);
        Ok(())
    })
}
