//! The values of a running program.

use std::rc::Rc;

use passlab_ir::{Attr, Float, FloatKind, Int, Type};
use smallvec::SmallVec;

/// A value does not know its type: the IR tells that.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Val {
    /// A scalar that was never set, or is the result of an op that has none.
    #[default]
    Poison,
    /// An integer, a float or an address of at most 64 bits. The other bits are zero.
    Bits(u64),
    Wide(Rc<Int>),
    /// The lanes of a vector in row-major order, or the parts of a complex number, a struct or an array.
    List(Rc<Vec<Val>>),
    Tensor(Rc<Tensor>),
    Memref(Rc<Memref>),
}

/// A position in a shape, or a shape.
pub type Indices = SmallVec<[i64; 6]>;

#[derive(Clone, Debug, PartialEq)]
pub struct Tensor {
    pub shape: Indices,
    /// In row-major order.
    pub elements: Vec<Val>,
}

/// A view of memory. The offset and the strides count elements.
#[derive(Clone, Debug, PartialEq)]
pub struct Memref {
    pub allocated: u64,
    pub aligned: u64,
    pub offset: i64,
    pub sizes: Indices,
    pub strides: Indices,
}

/// The bits that a number of this type has. An index and a pointer have 64.
pub fn width_of(ty: Type) -> u32 {
    ty.width().unwrap_or(64)
}

pub fn low_bits(width: u32) -> u64 {
    u64::MAX.checked_shr(64 - width.min(64)).unwrap_or(0)
}

pub fn sign_extended(bits: u64, width: u32) -> i64 {
    (bits as i64).wrapping_shl(64 - width).wrapping_shr(64 - width)
}

impl Val {
    pub fn list(parts: Vec<Val>) -> Self {
        Self::List(Rc::new(parts))
    }

    pub fn of_index(index: i64) -> Self {
        Self::Bits(index as u64)
    }

    pub fn of_bool(holds: bool) -> Self {
        Self::Bits(holds.into())
    }

    pub fn of_int(number: Int) -> Self {
        match number.to_u64().filter(|_| number.width() <= 64) {
            Some(bits) => Self::Bits(bits),
            None => Self::Wide(Rc::new(number)),
        }
    }

    pub fn of_float(number: Float) -> Self {
        if number.kind().width() <= 64 {
            Self::Bits(number.bits() as u64)
        } else {
            Self::of_int(number.to_bit_pattern())
        }
    }

    /// The value of an integer or a float attribute.
    pub fn of_number(number: Attr) -> Option<Self> {
        number.as_int().cloned().map(Self::of_int).or_else(|| number.as_float().map(Self::of_float))
    }

    pub fn bits(&self) -> Option<u64> {
        if let Self::Bits(bits) = *self { Some(bits) } else { None }
    }

    pub fn int(&self, width: u32) -> Option<Int> {
        match self {
            Self::Bits(bits) => Some(Int::from_u64(width, *bits)),
            Self::Wide(number) => Some(number.resize_unsigned(width)),
            _ => None,
        }
    }

    pub fn float(&self, kind: FloatKind) -> Option<Float> {
        match self {
            Self::Bits(bits) => Some(Float::from_bits(kind, (*bits).into())),
            Self::Wide(number) => Some(Float::from_bits(kind, number.to_u128()?)),
            _ => None,
        }
    }

    /// The lanes or the parts, of which anything else has none.
    pub fn parts(&self) -> &[Val] {
        if let Self::List(parts) = self { parts } else { &[] }
    }

    /// One of [`Val::parts`], or poison.
    pub fn part(&self, index: usize) -> Val {
        self.parts().get(index).cloned().unwrap_or_default()
    }

    /// The sizes of a tensor or a memref.
    pub fn shape(&self) -> Option<&[i64]> {
        match self {
            Self::Tensor(tensor) => Some(&tensor.shape),
            Self::Memref(memref) => Some(&memref.sizes),
            _ => None,
        }
    }
}

impl From<Tensor> for Val {
    fn from(tensor: Tensor) -> Self {
        Self::Tensor(Rc::new(tensor))
    }
}

impl From<Memref> for Val {
    fn from(memref: Memref) -> Self {
        Self::Memref(Rc::new(memref))
    }
}

impl Memref {
    /// A view of a whole allocation, in row-major order.
    pub fn dense(address: u64, sizes: &[i64]) -> Self {
        Self { allocated: address, aligned: address, offset: 0, sizes: sizes.into(), strides: row_major_strides(sizes) }
    }

    /// The address of an element of this many bytes, whether or not it is inside the view.
    #[inline]
    pub fn address_of(&self, indices: impl IntoIterator<Item = i64>, bytes: u64) -> u64 {
        let steps = indices.into_iter().zip(&self.strides);
        let place = steps.fold(self.offset, |place, (index, &stride)| place.wrapping_add(index.wrapping_mul(stride)));
        self.aligned.wrapping_add((place as u64).wrapping_mul(bytes))
    }
}

pub fn row_major_strides(sizes: &[i64]) -> Indices {
    let mut strides = Indices::from_elem(1, sizes.len());
    for at in (1..sizes.len()).rev() {
        strides[at - 1] = strides[at].wrapping_mul(sizes[at]);
    }
    strides
}

/// The place of a position in row-major order, if it is inside the shape.
#[inline]
pub fn place_in(shape: &[i64], position: &[i64]) -> Option<usize> {
    let step = |place: i64, (&index, &size): (&i64, &i64)| (0..size).contains(&index).then(|| place * size + index);
    let place = position.iter().zip(shape).try_fold(0, step).filter(|_| position.len() == shape.len())?;
    Some(place as usize)
}

/// Calls `visit` with each position in a shape, in row-major order.
pub fn for_each_position<E>(shape: &[i64], visit: &mut dyn FnMut(&[i64]) -> Result<(), E>) -> Result<(), E> {
    if shape.iter().any(|&size| size <= 0) {
        return Ok(());
    }
    let mut position = Indices::from_elem(0, shape.len());
    loop {
        visit(&position)?;
        let Some(moving) = (0..shape.len()).rfind(|&at| position[at] + 1 < shape[at]) else { return Ok(()) };
        position[moving] += 1;
        position[moving + 1..].fill(0);
    }
}
