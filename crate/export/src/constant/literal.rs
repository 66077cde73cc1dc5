//! Attributes as constants.

use std::rc::Rc;

use passlab_ir::{Attr, AttrKind, Dense, Module, Name, Resource, Type};
use passlab_llvm::llvm::attrs::{PoisonValue, UndefValue, ZeroValue};

use super::{Constant, Kind, bytes_in};
use crate::types::{member_count, member_type, sequence_parts};

/// A sparse literal is written out in memory up to this size.
const MOST_SPARSE_BYTES: usize = 64 << 20;

pub struct Literals<'a> {
    pub module: &'a Module,
    pub address_of: &'a dyn Fn(Name) -> Option<Constant>,
}

impl Literals<'_> {
    /// `None` if the attribute is no value of that type.
    pub fn convert(&self, attr: Attr, ty: Type) -> Option<Constant> {
        match attr.kind() {
            _ if ZeroValue.matches(attr) => Some(Constant::zero(ty)),
            _ if UndefValue.matches(attr) => Some(Constant::new(ty, Kind::Undef)),
            _ if PoisonValue.matches(attr) => Some(Constant::new(ty, Kind::Poison)),
            AttrKind::Integer { ty: given, value } => {
                let width = ty.width().filter(|_| ty.is_integer())?;
                let is_unsigned = given.is_unsigned_integer() || value.width() == 1;
                Some(Constant::int(if is_unsigned { value.resize_unsigned(width) } else { value.resize_signed(width) }))
            }
            AttrKind::Float(value) if ty.is_integer() => {
                Some(Constant::int(value.to_bit_pattern())).filter(|bits| bits.ty == ty)
            }
            AttrKind::Float(value) if ty.is_vector() => Some(Constant::repeat(ty, self.convert(attr, ty.element()?)?))
                .filter(|_| ty.element() == Some(Type::float(value.kind()))),
            AttrKind::Float(value) => Some(Constant::float(value)).filter(|value| value.ty == ty),
            AttrKind::String { value, .. } => from_bytes(ty, value.as_bytes()),
            AttrKind::SymbolRef { root, .. } => (self.address_of)(root),
            AttrKind::Array(members) if member_count(ty) == Some(members.len() as u64) => {
                let member = |(index, &member)| self.convert(member, member_type(ty, index)?);
                Some(Constant::aggregate(ty, (0..).zip(members).map(member).collect::<Option<_>>()?))
            }
            AttrKind::Dense { .. } => match attr.as_splat() {
                Some(scalar) => self.repeat(scalar, ty),
                None => self.elements(&attr.as_dense()?, ty),
            },
            AttrKind::Sparse { .. } => self.convert(expand_sparse(attr)?, ty),
            AttrKind::DenseResource { key, .. } => {
                let mut entries = self.module.resources.iter().flat_map(|group| &group.entries);
                let (_, Resource::Blob { data, .. }) = entries.find(|(name, _)| *name == key)? else { return None };
                from_bytes(ty, data)
            }
            _ => None,
        }
    }

    fn repeat(&self, scalar: Attr, ty: Type) -> Option<Constant> {
        match sequence_parts(ty) {
            Some((element, _)) => Some(Constant::repeat(ty, self.repeat(scalar, element)?)),
            None => self.convert(scalar, ty),
        }
    }

    fn elements(&self, dense: &Dense, ty: Type) -> Option<Constant> {
        let mut scalar = ty;
        while let Some((element, _)) = sequence_parts(scalar) {
            scalar = element;
        }
        let given = dense.ty().element()?;
        if given.constant_width().is_some() && given.constant_width() == scalar.width() {
            return from_bytes(ty, dense.data()).filter(|_| given == scalar || scalar.is_integer());
        }
        let mut next = 0..dense.count() as usize;
        self.one_by_one(&mut next.by_ref().map(|index| dense.get(index)), ty).filter(|_| next.is_empty())
    }

    /// For elements that change their width, and for complex ones.
    fn one_by_one(&self, elements: &mut dyn Iterator<Item = Attr>, ty: Type) -> Option<Constant> {
        let Some((element, length)) = sequence_parts(ty) else { return self.convert(elements.next()?, ty) };
        Some(Constant::aggregate(ty, (0..length).map(|_| self.one_by_one(elements, element)).collect::<Option<_>>()?))
    }
}

fn from_bytes(ty: Type, bytes: &[u8]) -> Option<Constant> {
    (bytes_in(ty) == bytes.len()).then(|| Constant::from_bytes(ty, &Rc::from(bytes), 0))
}

fn expand_sparse(attr: Attr) -> Option<Attr> {
    let AttrKind::Sparse { ty, indices, values } = attr.kind() else { return None };
    let indices = indices.as_dense()?;
    let values = values.as_dense()?;
    let shape = ty.shape()?;
    let size = Dense::element_size(ty.element()?)?;
    let length = usize::try_from(ty.element_count()?).ok()?.checked_mul(size)?;
    let mut data = (length <= MOST_SPARSE_BYTES).then(|| vec![0; length])?;
    for entry in 0..values.count() as usize {
        let step = |outer: i64, (&size, at)| Some(outer * size + indices.int(at).to_i64()?);
        let position = shape.iter().zip(entry * shape.len()..).try_fold(0, step)? as usize;
        data.get_mut(position * size..(position + 1) * size)?.copy_from_slice(values.element_bytes(entry));
    }
    Some(Attr::dense_from_bytes(ty, &data))
}
