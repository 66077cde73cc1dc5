//! The text of constants.

use std::cell::Cell;

use passlab_ir::{Float, FloatKind, Type};
use passlab_llvm::llvm::NoWrap;
use passlab_llvm::llvm::types::{Struct, array_parts, is_float, is_pointer};

use super::{Constant, Kind};
use crate::spelling::{AsMutString, joined, named, put, quoted};
use crate::types::{Types, braced, member_count};

/// A splat is short in MLIR, but LLVM IR lists each element of an array.
pub const MOST_TEXT: usize = 1 << 30;

pub struct Printer {
    pub types: Types,
    elide_above: u64,
    /// How much more text constants may take.
    allowance: Cell<usize>,
}

impl Printer {
    pub fn new(elide_above: Option<u64>) -> Self {
        Self { types: Types::default(), elide_above: elide_above.unwrap_or(u64::MAX), allowance: MOST_TEXT.into() }
    }

    /// The error says what is wrong with something that was printed.
    pub fn check(&self) -> Result<(), String> {
        match self.types.refused.get() {
            Some(ty) => Err(format!("LLVM IR has no type for '{ty}'")),
            None if self.allowance.get() == 0 => {
                Err(format!("output is too large: its constants take over {} MB", MOST_TEXT >> 20))
            }
            None => Ok(()),
        }
    }

    pub fn typed(&self, constant: &Constant) -> String {
        let mut text = String::new();
        self.write_typed(&mut text, constant);
        text
    }

    pub fn bare(&self, constant: &Constant) -> String {
        let mut text = String::new();
        self.write(&mut text, constant);
        text
    }

    fn spend(&self, bytes: u64) -> bool {
        self.allowance.set(self.allowance.get().saturating_sub(usize::try_from(bytes).unwrap_or(usize::MAX)));
        self.allowance.get() > 0
    }

    fn write_typed(&self, text: &mut String, constant: &Constant) {
        let ty = self.types.text(constant.ty);
        if self.spend(ty.len() as u64 + 4) {
            text.push_str(&ty);
            text.push(' ');
            self.write(text, constant);
        }
    }

    fn write(&self, text: &mut String, constant: &Constant) {
        let ty = constant.ty;
        match &constant.kind {
            Kind::Int(value) if value.width() == 1 => put!(text, "{}", !value.is_zero()),
            Kind::Int(value) => put!(text, "{}", value.display_signed()),
            Kind::Float(value) => write_float(text, *value),
            Kind::Zero if is_pointer(ty) => text.push_str("null"),
            Kind::Zero if is_float(ty) => put!(text, "0xM{:032}", 0),
            Kind::Zero => text.push_str(if &*self.types.text(ty) == "token" { "none" } else { "zeroinitializer" }),
            Kind::Undef => text.push_str("undef"),
            Kind::Poison => text.push_str("poison"),
            Kind::Repeat(member) if ty.is_vector() && member.ty.width().is_some() && is_number(member) => {
                put!(text, "splat ({})", self.typed(member));
            }
            Kind::Repeat(member) if crate::types::is_scalable(ty) => put!(text, "splat ({})", self.typed(member)),
            Kind::Repeat(_) | Kind::Members(_) | Kind::Numbers(..) => self.write_members(text, constant),
            Kind::Symbol { name, .. } => text.push_str(&named('@', *name)),
            Kind::Offset(base, offset, flags) => {
                let offset = self.typed(&Constant::int(offset.clone()));
                put!(text, "getelementptr {}(i8, {}, {offset})", no_wrap(*flags), self.typed(base));
            }
            Kind::Cast(cast, source) => put!(text, "{cast} ({} to {})", self.typed(source), self.types.text(ty)),
            Kind::Binary(name, operands) => {
                put!(text, "{name} ({}, {})", self.typed(&operands[0]), self.typed(&operands[1]));
            }
            Kind::Opaque(expression) if self.spend(expression.len() as u64) => text.push_str(expression),
            Kind::Opaque(_) => {}
        }
    }

    fn write_members(&self, text: &mut String, constant: &Constant) {
        let count = member_count(constant.ty).unwrap_or(0);
        let members = || (0..count).map_while(|index| constant.member(index).filter(|_| self.allowance.get() > 0));
        if let Some(parts) = Struct::of(constant.ty) {
            return text.push_str(&braced(parts, &joined(members().map(|member| self.typed(&member)), ", ")));
        }
        if !constant.ty.is_vector() && scalar_count(constant.ty) > self.elide_above {
            return text.push_str("[...]");
        }
        if array_parts(constant.ty).is_some_and(|(element, _)| element == Type::I8) && self.spend(count) {
            let byte = |member: Constant| Some(member.as_int()?.to_u64()? as u8);
            if let Some(bytes) = members().map(byte).collect::<Option<Vec<_>>>() {
                return put!(text, "c{}", quoted(&bytes));
            }
        }
        text.push(if constant.ty.is_vector() { '<' } else { '[' });
        if let Kind::Repeat(member) = &constant.kind {
            let one = self.typed(member) + ", ";
            if self.spend((one.len() as u64).saturating_mul(count)) {
                text.extend(std::iter::repeat_n(&*one, count as usize));
                text.truncate(text.len() - ", ".len());
            }
        } else {
            for (index, member) in members().enumerate() {
                text.push_str(if index == 0 { "" } else { ", " });
                self.write_typed(text, &member);
            }
        }
        text.push(if constant.ty.is_vector() { '>' } else { ']' });
    }
}

fn is_number(constant: &Constant) -> bool {
    matches!(constant.kind, Kind::Int(_) | Kind::Float(_))
}

fn scalar_count(ty: Type) -> u64 {
    array_parts(ty).map_or(1, |(element, length)| scalar_count(element).saturating_mul(length))
}

/// The flags of an address, each with a space after it.
pub fn no_wrap(flags: NoWrap) -> String {
    let signed = if flags.contains(NoWrap::INBOUNDS_FLAG) { "inbounds " } else { "nusw " };
    let words = [(NoWrap::INBOUNDS, signed), (NoWrap::NUW, "nuw ")];
    words.into_iter().filter(|(flag, _)| flags.bits & flag.bits != 0).map(|(_, word)| word).collect()
}

/// A `float` or a `double` is decimal if six digits give it exactly. Otherwise it has the bits of a `double`.
fn write_float(text: &mut String, value: Float) {
    let bits = value.bits();
    let wide = match value.kind() {
        FloatKind::F16 => return put!(text, "0xH{bits:04X}"),
        FloatKind::BF16 => return put!(text, "0xR{bits:04X}"),
        FloatKind::F80 => return put!(text, "0xK{bits:020X}"),
        FloatKind::F128 => return put!(text, "0xL{:032X}", bits.rotate_left(64)),
        FloatKind::F32 if value.is_nan() => ((bits >> 31) << 63 | 0x7ff << 52 | (bits & 0x7f_ffff) << 29) as u64,
        FloatKind::F32 => f64::from(f32::from_bits(bits as u32)).to_bits(),
        _ => bits as u64,
    };
    let short = format!("{:.5e}", f64::from_bits(wide));
    match short.split_once('e').filter(|_| short.parse().map(f64::to_bits) == Ok(wide)) {
        Some((digits, exponent)) => put!(text, "{digits}0e{:+03}", exponent.parse().unwrap_or(0)),
        None => put!(text, "0x{wide:X}"),
    }
}
