//! Folding the computation of addresses, and casts between addresses and integers.

use passlab_ir::{Int, Type};
use passlab_llvm::llvm::NoWrap;
use passlab_llvm::llvm::types::{Struct, is_pointer};

use super::fold::cast;
use super::{Constant, Kind, Printer, no_wrap};
use crate::spelling::joined;
use crate::target::Target;
use crate::types::{is_scalable, sequence_parts};

/// A `getelementptr` of constants.
pub struct Address<'a> {
    pub element: Type,
    pub base: &'a Constant,
    pub indices: &'a [Constant],
    pub flags: NoWrap,
    pub result: Type,
}

impl Address<'_> {
    pub fn fold(&self, target: &Target, printer: &Printer) -> Option<Constant> {
        if self.base.is_undefined() {
            return Some(Constant::new(self.result, self.base.kind.clone()));
        }
        if self.indices.iter().all(|index| index.is_zero() || index.is_undefined()) {
            let base = self.base.clone();
            return Some(if base.ty == self.result { base } else { Constant::repeat(self.result, base) });
        }
        if is_scalable(self.element) {
            return None;
        }
        Some(match self.offset(target).filter(|_| is_pointer(self.result)) {
            Some(offset) => moved(target, self.base, offset, self.flags),
            None => {
                let indices = self.widened_indices(target).unwrap_or_else(|| self.indices.into());
                let operands = joined([self.base].into_iter().chain(&indices).map(|it| printer.typed(it)), ", ");
                let element = printer.types.text(self.element);
                let text = format!("getelementptr {}({element}, {operands})", no_wrap(self.flags));
                Constant::new(self.result, Kind::Opaque(text.into()))
            }
        })
    }

    /// Each index but a struct's, with the width of the target's offsets and as many lanes as the result.
    fn widened_indices(&self, target: &Target) -> Option<Vec<Constant>> {
        let wide = Type::integer(target.index_bits(self.result.element_or_self()));
        let wanted = if self.result.is_vector() { self.result.with_element(wide) } else { wide };
        let mut outer = None;
        let widen = |index: &Constant| {
            if let Some(parts) = outer.and_then(Struct::of) {
                outer = parts.field(index.as_int()?.to_i64()?);
                return Some(index.clone());
            }
            outer = Some(outer.map_or(Some(self.element), |ty| Some(sequence_parts(ty)?.0))?);
            let lanes = if index.ty.is_vector() == wanted.is_vector() {
                index.clone()
            } else {
                Constant::repeat(wanted.with_element(index.ty), index.clone())
            };
            cast(target, "sext", &[lanes], wanted)
        };
        self.indices.iter().map(widen).collect()
    }

    fn offset(&self, target: &Target) -> Option<Int> {
        let mut numbers = self.indices.iter().map(|index| index.as_int()?.resize_signed(64).to_i64());
        let mut ty = self.element;
        let mut offset = target.stride(ty).wrapping_mul(numbers.next()?? as u64);
        for index in numbers {
            let (inner, step) = match Struct::of(ty) {
                Some(parts) => (parts.field(index?)?, target.offset_of(parts, index? as usize)),
                None => {
                    let (element, _) = sequence_parts(ty).filter(|_| !is_scalable(ty))?;
                    (element, target.stride(element).wrapping_mul(index? as u64))
                }
            };
            ty = inner;
            offset = offset.wrapping_add(step);
        }
        Some(Int::from_i64(target.index_bits(self.result), offset as i64))
    }
}

/// An address so many bytes past another, with all the flags that LLVM can tell to hold.
fn moved(target: &Target, base: &Constant, offset: Int, mut flags: NoWrap) -> Constant {
    let past = |start: &Int| {
        let bits = target.bits(base.ty) as u32;
        let address = Constant::int(start.resize_unsigned(bits).wrapping_add(&offset.resize_signed(bits)));
        Constant::new(base.ty, if address.is_zero() { Kind::Zero } else { Kind::Cast("inttoptr", address.into()) })
    };
    match &base.kind {
        Kind::Offset(inner, earlier, theirs) => {
            let shared = flags.intersection(*theirs);
            let kept = if shared.contains(NoWrap::INBOUNDS) { shared } else { shared.intersection(NoWrap::NUW) };
            return moved(target, inner, earlier.wrapping_add(&offset), kept);
        }
        Kind::Zero => return past(&Int::zero(1)),
        Kind::Cast("inttoptr", source) if source.as_int().is_some() => return past(source.as_int().unwrap_or(&offset)),
        Kind::Symbol { bytes, may_be_null: false, .. } if offset.to_u64().is_some_and(|offset| offset <= *bytes) => {
            flags = flags.union(NoWrap::INBOUNDS);
        }
        _ => {}
    }
    if flags.contains(NoWrap::NUSW) && !offset.is_negative() {
        flags = flags.union(NoWrap::NUW);
    }
    if offset.is_zero() {
        base.clone()
    } else {
        Constant::new(base.ty, Kind::Offset(base.clone().into(), offset, flags))
    }
}

/// A cast that undoes another.
pub fn cast_back(target: &Target, name: &str, source: &Constant, ty: Type) -> Option<Constant> {
    let Kind::Cast(earlier, original) = &source.kind else { return None };
    match (*earlier, name) {
        ("inttoptr", "ptrtoint") => {
            let address = original.as_int()?.resize_unsigned(target.bits(source.ty) as u32);
            Some(Constant::int(address.resize_unsigned(ty.width()?)))
        }
        ("ptrtoint", "inttoptr") if original.ty == ty && target.bits(source.ty) >= target.bits(ty) => {
            Some(Constant::clone(original))
        }
        ("ptrtoint", "trunc") => Some(Constant::new(ty, source.kind.clone())),
        ("addrspacecast", "addrspacecast") if original.ty == ty => Some(Constant::clone(original)),
        _ => None,
    }
}

/// The distance between two addresses in one symbol, given as integers.
pub fn difference(left: &Constant, right: &Constant) -> Option<Constant> {
    let width = left.ty.width()?;
    let parts = |side: &Constant| {
        let Kind::Cast("ptrtoint", address) = &side.kind else { return None };
        let (base, offset) = match &address.kind {
            Kind::Offset(base, offset, _) => (base, offset.resize_signed(width)),
            _ => (address, Int::zero(width)),
        };
        if let Kind::Symbol { name, .. } = base.kind { Some((name, offset)) } else { None }
    };
    let (first, end) = parts(left)?;
    let (second, start) = parts(right)?;
    (first == second).then(|| Constant::int(end.wrapping_sub(&start)))
}

/// The low bits of an aligned symbol's address are zero, which decides a mask of them.
pub fn low_bits(name: &str, left: &Constant, right: &Constant) -> Option<Constant> {
    let Kind::Cast("ptrtoint", address) = &left.kind else { return None };
    let Kind::Symbol { alignment, .. } = address.kind else { return None };
    (name == "and" && right.as_int()?.to_u64()? < alignment).then(|| Constant::zero(left.ty))
}
