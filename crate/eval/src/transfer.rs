//! Turns a caller's data into values of a type, and back.

use std::rc::Rc;

use passlab_ir::{DYNAMIC, Float, Int, Type};
use passlab_llvm::llvm::types::{Struct, array_parts, is_pointer};

use crate::Datum;
use crate::machine::{Indices, Lifetime, Machine, Ran, Stop, Tensor, Val, width_of};
use crate::meanings::types::lanes_of;

/// Ends a call that gives a function what it cannot take.
pub fn misfit(datum: &Datum, ty: Type) -> Stop {
    Stop::unsupported(format_args!("{datum:#} is no value of '{ty}'"))
}

fn is_integer(ty: Type) -> bool {
    ty.is_integer() || ty.is_index()
}

/// The types of the parts of a complex number, a struct or an LLVM array.
pub fn part_types(ty: Type) -> Option<Vec<Type>> {
    let repeated = ty.complex_part().map(|part| (part, 2)).or(array_parts(ty).filter(|&(_, count)| count < 1 << 20));
    repeated
        .map(|(part, count)| vec![part; count as usize])
        .or_else(|| Some(Struct::of(ty)?.fields().into_iter().collect()))
}

fn integer(number: i128, width: u32) -> Option<Val> {
    let fits = width >= 127 || (-(1 << width >> 1)..1 << width).contains(&number);
    fits.then(|| Val::of_int(Int::from_u128(128, number as u128).resize_signed(width)))
}

/// A number, or an aggregate of numbers.
fn plain(datum: &Datum, ty: Type) -> Ran<Val> {
    let value = match (datum, ty.float_kind(), part_types(ty)) {
        (Datum::Poison, _, None) => Some(Val::Poison),
        (_, Some(kind), _) => datum.as_f64().map(|number| Val::of_float(Float::from_f64(kind, number))),
        (&Datum::Int(number), ..) if is_integer(ty) => integer(number, width_of(ty)),
        (&Datum::Float(number), ..) if is_integer(ty) && number.fract() == 0.0 => integer(number as i128, width_of(ty)),
        (Datum::Array { elements, .. }, _, Some(parts)) if parts.len() == elements.len() => {
            Some(Val::list(elements.iter().zip(parts).map(|(part, ty)| plain(part, ty)).collect::<Ran<_>>()?))
        }
        (Datum::Array { elements, .. }, ..)
            if ty.is_vector() && elements.len() as i64 == lanes_of(ty).iter().product() =>
        {
            Some(Val::list(elements.iter().map(|lane| plain(lane, ty.element_or_self())).collect::<Ran<_>>()?))
        }
        _ => None,
    };
    value.ok_or_else(|| misfit(datum, ty))
}

/// A flat list takes the shape of a type with at most one dynamic size.
fn shape_for(datum: &Datum, ty: Type) -> Option<Indices> {
    let given = datum.shape();
    let Some(wanted) = ty.shape() else { return Some(given.into()) };
    if passlab_ir::shapes_are_compatible(given, wanted) {
        return Some(given.into());
    }
    let count = datum.elements().len() as i64;
    let known = wanted.iter().filter(|&&size| size != DYNAMIC).try_fold(1_i64, |all, &size| all.checked_mul(size))?;
    let shape: Indices = wanted.iter().map(|&size| if size == DYNAMIC { count / known.max(1) } else { size }).collect();
    let is_clear = given.len() <= 1 && wanted.iter().filter(|&&size| size == DYNAMIC).count() <= 1;
    (is_clear && shape.iter().product::<i64>() == count).then_some(shape)
}

impl Machine<'_> {
    /// The value of a type that a caller's datum stands for.
    pub fn import(&mut self, datum: &Datum, ty: Type) -> Ran<Val> {
        if !ty.is_tensor() && !ty.is_memref() {
            return plain(datum, ty);
        }
        let shape = shape_for(datum, ty).ok_or_else(|| misfit(datum, ty))?;
        if self.reserve(&shape)? != datum.elements().len() {
            return Err(misfit(datum, ty));
        }
        let elements =
            datum.elements().iter().map(|element| plain(element, ty.element_or_self())).collect::<Ran<_>>()?;
        let tensor = Tensor { shape, elements };
        if ty.is_tensor() {
            return Ok(tensor.into());
        }
        let mut memref = self.allocate_memref(ty, &tensor.shape, Lifetime::Static, None)?.into();
        self.assign(&mut memref, ty, Rc::new(tensor))?;
        Ok(memref)
    }

    /// `ty` may be that of a tensor where the value is a memref. A pointer has no meaning outside, and gives poison.
    pub fn export(&mut self, value: &Val, ty: Type) -> Ran<Datum> {
        let element = ty.element_or_self();
        Ok(match value {
            Val::Tensor(_) | Val::Memref(_) => {
                let contents = self.contents(value, ty)?;
                let elements = contents.elements.iter().map(|each| self.export(each, element)).collect::<Ran<_>>()?;
                Datum::Array { shape: contents.shape.to_vec(), elements }
            }
            Val::List(lanes) if ty.is_vector() => {
                let elements = lanes.iter().map(|lane| self.export(lane, element)).collect::<Ran<_>>()?;
                Datum::Array { shape: lanes_of(ty).into(), elements }
            }
            Val::List(parts) => {
                let typed = parts.iter().zip(part_types(ty).unwrap_or_default());
                Datum::list(typed.map(|(part, ty)| self.export(part, ty)).collect::<Ran<_>>()?)
            }
            _ if is_pointer(ty) || ty.signature().is_some() => Datum::Poison,
            _ => number(value, ty)?,
        })
    }
}

fn number(value: &Val, ty: Type) -> Ran<Datum> {
    if let Some(kind) = ty.float_kind() {
        return Ok(value.float(kind).map_or(Datum::Poison, |number| Datum::Float(number.to_f64())));
    }
    let Some(number) = value.int(width_of(ty)) else { return Ok(Datum::Poison) };
    let is_unsigned = ty.is_unsigned_integer() || ty == Type::I1;
    let wide = if is_unsigned { number.resize_unsigned(128) } else { number.resize_signed(128) };
    let bits = wide.to_u128().filter(|_| number.width() <= 128 || wide.resize_signed(number.width()) == number);
    bits.map(|bits| Datum::Int(bits as i128)).ok_or_else(|| Stop::unsupported("a result has more than 128 bits"))
}
