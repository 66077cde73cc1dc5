//! Dense literals of integers, floats and complex numbers.

use super::{Hold, Payload};
use crate::{Attr, AttrKind, Float, Int, Type};

/// A view of `dense<…>`.
///
/// Each scalar takes a whole number of little-endian bytes (`i1` takes one, and so does `i0`), and a complex number
/// takes two scalars. A splat holds one element, however large its shape.
#[derive(Clone, Debug)]
pub struct Dense {
    ty: Type,
    data: Bytes,
}

#[derive(Clone, Debug)]
enum Bytes {
    Interned(&'static [u8]),
    Held(Hold),
}

impl Dense {
    /// How many bytes one element of this type takes, if a dense literal can hold it.
    pub fn element_size(element: Type) -> Option<usize> {
        let scalar_size = |scalar: Type| Some(scalar.constant_width()?.div_ceil(8).max(1) as usize);
        element.complex_part().map_or_else(|| scalar_size(element), |part| Some(2 * scalar_size(part)?))
    }

    /// Appends the bytes of an integer, a float, or an array that holds the two parts of a complex number.
    pub fn encode(element: Attr, data: &mut Vec<u8>) {
        match element.kind() {
            AttrKind::Integer { value, .. } => Self::encode_int(value, data),
            AttrKind::Float(value) => Self::encode_float(value, data),
            AttrKind::Array(parts) => parts.iter().for_each(|&part| Self::encode(part, data)),
            _ => unreachable!("a dense element is a number"),
        }
    }

    pub fn encode_int(value: &Int, data: &mut Vec<u8>) {
        if value.width() == 0 { data.push(0) } else { value.write_le_bytes(data) }
    }

    pub fn encode_float(value: Float, data: &mut Vec<u8>) {
        data.extend(&value.bits().to_le_bytes()[..value.kind().width().div_ceil(8) as usize]);
    }

    pub fn ty(&self) -> Type {
        self.ty
    }

    pub fn data(&self) -> &[u8] {
        match &self.data {
            Bytes::Interned(bytes) => bytes,
            Bytes::Held(bytes) => bytes,
        }
    }

    /// How many elements the shape has.
    pub fn count(&self) -> u64 {
        self.ty.element_count().unwrap_or(u64::MAX)
    }

    pub fn is_splat(&self) -> bool {
        self.data().len() == self.stride()
    }

    /// The integer at a row-major index. Complex numbers count as two scalars here, real part first.
    pub fn int(&self, index: usize) -> Int {
        Int::from_le_bytes(self.scalar_type().constant_width().unwrap_or(0), self.scalar_bytes(index))
    }

    /// The float at an index counted as for [`Dense::int`], if the scalars are floats.
    pub fn float(&self, index: usize) -> Option<Float> {
        let kind = self.scalar_type().float_kind()?;
        let bits = self.scalar_bytes(index).iter().rev().fold(0, |bits, &byte| bits << 8 | u128::from(byte));
        Some(Float::from_bits(kind, bits))
    }

    /// The element at a row-major index. A complex number is an array of its two parts.
    pub fn get(&self, index: usize) -> Attr {
        let scalar = |at| self.float(at).map_or_else(|| Attr::int(self.scalar_type(), &self.int(at)), Attr::float);
        if self.is_complex() { Attr::array(&[scalar(2 * index), scalar(2 * index + 1)]) } else { scalar(index) }
    }

    /// The bytes of the element at a row-major index.
    pub fn element_bytes(&self, index: usize) -> &[u8] {
        if self.is_splat() { self.data() } else { &self.data()[index * self.stride()..][..self.stride()] }
    }

    /// The same elements under another shape of the same size.
    pub fn reshaped(&self, ty: Type) -> Attr {
        Attr::dense_from_bytes(ty, self.data())
    }

    fn is_complex(&self) -> bool {
        self.ty.element_or_self().complex_part().is_some()
    }

    fn scalar_type(&self) -> Type {
        let element = self.ty.element_or_self();
        element.complex_part().unwrap_or(element)
    }

    fn stride(&self) -> usize {
        Self::element_size(self.ty.element_or_self()).unwrap_or(1)
    }

    fn scalar_bytes(&self, index: usize) -> &[u8] {
        let parts = 1 + usize::from(self.is_complex());
        let size = self.stride() / parts;
        let index = if self.is_splat() { index % parts } else { index };
        &self.data()[index * size..][..size]
    }
}

impl Attr {
    /// A dense literal of the shaped type `ty`, from the bytes of one element or of all.
    pub fn dense_from_bytes(ty: Type, data: &[u8]) -> Self {
        let stride = Dense::element_size(ty.element_or_self()).unwrap_or(1).min(data.len());
        let is_splat = data[stride..] == data[..data.len() - stride];
        Self::new(AttrKind::Dense { ty, data: Payload::of(if is_splat { &data[..stride] } else { data }) })
    }

    /// A dense literal of the shaped type `ty`, from one element or all, each as [`Dense::encode`] takes it.
    pub fn dense(ty: Type, elements: impl IntoIterator<Item = Attr>) -> Self {
        let mut data = Vec::new();
        elements.into_iter().for_each(|element| Dense::encode(element, &mut data));
        Self::dense_from_bytes(ty, &data)
    }

    /// A constant of type `ty` that is `scalar` everywhere: a splat if `ty` is shaped, or else the scalar.
    pub fn splat(ty: Type, scalar: Attr) -> Self {
        if ty.is_shaped() { Self::dense(ty, [scalar]) } else { scalar }
    }

    /// How many bytes its elements take, if it is dense.
    #[inline]
    pub fn dense_bytes(self) -> u64 {
        self.as_dense().map_or(0, |dense| dense.data().len() as u64)
    }

    pub fn as_dense(self) -> Option<Dense> {
        let AttrKind::Dense { ty, data } = self.kind() else { return None };
        let data = match data {
            Payload::Interned(bytes) => Bytes::Interned(bytes),
            Payload::Counted(blob) => Bytes::Held(blob.hold()),
        };
        Some(Dense { ty, data })
    }

    /// The element of a dense or a sparse literal at these indices, if they are within its shape.
    pub fn element_at(self, wanted: &[i64]) -> Option<Attr> {
        let shape = self.ty()?.shape().filter(|shape| shape.len() == wanted.len())?;
        let position = wanted.iter().zip(shape).try_fold(0_usize, |outer, (&index, &size)| {
            (0..size).contains(&index).then(|| outer.wrapping_mul(size as usize).wrapping_add(index as usize))
        })?;
        let AttrKind::Sparse { ty, indices, values } = self.kind() else { return Some(self.as_dense()?.get(position)) };
        let indices = indices.as_dense()?;
        let values = values.as_dense()?;
        let is_wanted = |&entry: &usize| {
            wanted.iter().zip(entry * wanted.len()..).all(|(&index, at)| indices.int(at).to_i64() == Some(index))
        };
        match (0..values.count() as usize).find(is_wanted) {
            Some(entry) => Some(values.get(entry)),
            None => Attr::dense_from_bytes(ty, &vec![0; Dense::element_size(ty.element()?)?]).as_splat(),
        }
    }

    /// The one element of a splat.
    pub fn as_splat(self) -> Option<Attr> {
        self.as_dense().filter(|dense| dense.is_splat()).map(|dense| dense.get(0))
    }

    /// The one element of a splat, or else the attribute itself.
    #[inline]
    pub fn unsplat(self) -> Attr {
        self.as_splat().unwrap_or(self)
    }
}
