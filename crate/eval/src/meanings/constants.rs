//! Constants, and the values of attributes.

use passlab_core::{arith, index, ub};
use passlab_ir::{Attr, AttrKind, Op, Resource, Type};
use passlab_llvm::llvm::{self, types::array_parts};
use passlab_structured::complex;

use super::Table;
use super::types::lanes_of;
use crate::machine::Meaning::Prepared;
use crate::machine::{Action, Machine, Ran, Stop, Storage, Tensor, Val, width_of};

pub(super) static MEANINGS: Table = &[
    (&arith::Constant, Prepared(constant)),
    (&index::Constant, Prepared(constant)),
    (&index::BoolConstant, Prepared(constant)),
    (&complex::Constant, Prepared(constant)),
    (&llvm::Constant, Prepared(constant)),
    (&index::SizeOf, Prepared(|_, op| Ok(giving(op, Val::of_index(64))))),
    (&passlab_models::tosa::ConstShape, Prepared(|_, op| Ok(giving(op, Val::Poison)))),
    (&ub::Poison, Prepared(poison)),
    (&llvm::Poison, Prepared(poison)),
    (&llvm::Undef, Prepared(poison)),
    (&llvm::Zero, Prepared(|machine, op| Ok(giving(op, machine.zero(op.result(0).ty())?)))),
];

/// The action that gives an op one value, every time.
pub fn giving<'a>(op: Op<'a>, value: Val) -> Action<'a> {
    let result = op.result(0).id();
    Box::new(move |machine| {
        machine.set_register(result, value.clone());
        Ok(())
    })
}

fn constant<'a>(machine: &mut Machine<'a>, op: Op<'a>) -> Ran<Action<'a>> {
    let value = op.property_slots()[0].unwrap_or(Attr::UNIT);
    Ok(giving(op, machine.value_of(value, op.result(0).ty())?))
}

fn poison<'a>(machine: &mut Machine<'a>, op: Op<'a>) -> Ran<Action<'a>> {
    Ok(giving(op, machine.poison(op.result(0).ty())?))
}

/// A number in another type's place is what translating it to LLVM IR gives.
fn number(attr: Attr, ty: Type) -> Option<Val> {
    let is_unsigned = |width: u32| width == 1 || attr.ty().is_some_and(|own| own.is_unsigned_integer());
    match (attr.as_int(), attr.as_float(), ty.float_kind()) {
        (Some(number), ..) if is_unsigned(number.width()) => Some(Val::of_int(number.resize_unsigned(width_of(ty)))),
        (Some(number), ..) => Some(Val::of_int(number.resize_signed(width_of(ty)))),
        (_, Some(number), Some(kind)) => Some(Val::of_float(number.convert(kind).0)),
        _ => Val::of_number(attr),
    }
}

impl Machine<'_> {
    /// The value of a constant of type `ty`.
    pub fn value_of(&mut self, attr: Attr, ty: Type) -> Ran<Val> {
        let refusal = || Stop::unsupported(format_args!("passlab cannot run with this constant of '{ty}'"));
        if let Some(scalar) = number(attr, ty.element_or_self()) {
            return Ok(if ty.is_vector() { Val::list(vec![scalar; self.reserve(lanes_of(ty))?]) } else { scalar });
        }
        if let Some(text) = attr.as_string() {
            return Ok(Val::list(text.as_bytes().iter().map(|&byte| Val::Bits(byte.into())).collect()));
        }
        if let Some(parts) = attr.as_array() {
            let type_of =
                |at: usize| ty.complex_part().or_else(|| llvm::types::member(ty, at as i64)).ok_or_else(refusal);
            let parts = parts.iter().enumerate().map(|(at, &part)| self.value_of(part, type_of(at)?));
            return parts.collect::<Ran<_>>().map(Val::list);
        }
        let own = attr.ty().filter(|_| attr.is_elements()).ok_or_else(refusal)?;
        let mut innermost = ty;
        while let Some((element, _)) = array_parts(innermost) {
            innermost = element;
        }
        let elements = self.elements_of(attr, own, innermost.element_or_self())?;
        match own.shape() {
            Some(shape) if ty.is_tensor() || ty.is_memref() => Ok(Tensor { shape: shape.into(), elements }.into()),
            _ => Ok(nested(&mut elements.into_iter(), ty)),
        }
    }

    fn elements_of(&mut self, attr: Attr, own: Type, wanted: Type) -> Ran<Vec<Val>> {
        let shape = own.shape().unwrap_or_default();
        let element = own.element_or_self();
        let count = self.reserve(shape)?;
        let storage = self.storage(element)?;
        let from_bytes = |data: &[u8], size: usize, storage: &Storage| {
            let flags = vec![1; storage.size as usize];
            let decoded = data.chunks_exact(size.max(1)).map(|bytes| storage.decode(&bytes[..flags.len()], &flags));
            decoded.cycle().take(count).collect::<Vec<_>>()
        };
        let is_plain = element.complex_part().is_some() || width_of(element) == width_of(wanted);
        let elements = match (attr.kind(), attr.as_dense()) {
            (_, Some(dense)) if is_plain && dense.element_bytes(0).len() as u64 == storage.size => {
                from_bytes(dense.data(), storage.size as usize, &storage)
            }
            (AttrKind::DenseResource { key, .. }, _) => {
                let mut entries = self.module.resources.iter().flat_map(|group| &group.entries);
                match entries.find(|(name, _)| *name == key) {
                    Some((_, Resource::Blob { data, .. })) if data.len() as u64 == count as u64 * storage.stride() => {
                        from_bytes(data, storage.stride() as usize, &storage)
                    }
                    _ => return Err(Stop::unsupported(format_args!("the input lacks the resource '{key}'"))),
                }
            }
            _ => {
                let refusal = || Stop::unsupported(format_args!("passlab cannot run with this constant of '{own}'"));
                let mut read = |_: &mut Self, at: &[i64]| {
                    attr.element_at(at).and_then(|it| number(it, wanted)).ok_or_else(refusal)
                };
                self.tabulate(shape, &mut read)?.elements
            }
        };
        Ok(elements)
    }
}

/// A vector, or arrays of vectors or of scalars, made of the next numbers.
pub fn nested(numbers: &mut dyn Iterator<Item = Val>, ty: Type) -> Val {
    match array_parts(ty) {
        Some((element, count)) => Val::list((0..count).map(|_| nested(numbers, element)).collect()),
        None if ty.is_vector() => {
            let count: i64 = lanes_of(ty).iter().product();
            Val::list((0..count).map(|_| numbers.next().unwrap_or_default()).collect())
        }
        None => numbers.next().unwrap_or_default(),
    }
}
