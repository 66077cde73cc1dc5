//! LLVM's constants, each in the one form that LLVM would give it.

mod address;
mod arithmetic;
pub mod fold;
pub mod literal;
mod print;

use std::rc::Rc;

use passlab_ir::{Float, Int, Name, Type};
use passlab_llvm::llvm::NoWrap;
pub use print::{Printer, no_wrap};

use crate::types::{is_scalable, member_count, member_type, sequence_parts};

/// A fold that would have to list more members than this is left to an instruction.
const MOST_MEMBERS: u64 = 1 << 20;

#[derive(Clone, PartialEq)]
pub struct Constant {
    pub ty: Type,
    pub kind: Kind,
}

#[derive(Clone, PartialEq)]
pub enum Kind {
    Int(Int),
    Float(Float),
    /// Of any type but a number's.
    Zero,
    Undef,
    Poison,
    /// An array or a vector whose members are all this one.
    Repeat(Rc<Constant>),
    Members(Rc<Vec<Constant>>),
    /// Arrays and vectors of numbers, to any depth: those in a literal, from this byte on.
    Numbers(Rc<[u8]>, usize),
    /// The address of a symbol. LLVM knows so many bytes to be there, and so much alignment.
    Symbol {
        name: Name,
        bytes: u64,
        alignment: u64,
        may_be_null: bool,
    },
    /// So many bytes past an address.
    Offset(Rc<Constant>, Int, NoWrap),
    Cast(&'static str, Rc<Constant>),
    /// An instruction with its flags, and the two operands.
    Binary(String, Rc<[Constant; 2]>),
    /// An expression that no fold looks into, as its text.
    Opaque(Rc<str>),
}

impl Constant {
    pub fn new(ty: Type, kind: Kind) -> Self {
        Self { ty, kind }
    }

    pub fn int(value: Int) -> Self {
        Self::new(Type::integer(value.width()), Kind::Int(value))
    }

    pub fn integer(width: u32, value: i64) -> Self {
        Self::int(Int::from_i64(width, value))
    }

    pub fn float(value: Float) -> Self {
        Self::new(Type::float(value.kind()), Kind::Float(value))
    }

    pub fn zero(ty: Type) -> Self {
        match (ty.float_kind(), ty.width()) {
            (Some(kind), _) => Self::float(Float::zero(kind)),
            (_, Some(width)) => Self::integer(width, 0),
            _ => Self::new(ty, Kind::Zero),
        }
    }

    pub fn repeat(ty: Type, member: Self) -> Self {
        match member.kind {
            _ if member.is_zero() || member_count(ty) == Some(0) => Self::zero(ty),
            Kind::Undef | Kind::Poison => Self::new(ty, member.kind),
            _ => Self::new(ty, Kind::Repeat(member.into())),
        }
    }

    pub fn aggregate(ty: Type, members: Vec<Self>) -> Self {
        // Members are usually filled in from the front, so a difference shows at once between the ends.
        let all = |holds: &dyn Fn(&Self) -> bool| members.last().is_none_or(holds) && members.iter().all(holds);
        match members.first() {
            _ if all(&Self::is_zero) => Self::zero(ty),
            Some(first) if first.is_undefined() && all(&|member| member.kind == first.kind) => {
                Self::new(ty, first.kind.clone())
            }
            Some(first) if ty.is_vector() && all(&|member| member == first) => Self::repeat(ty, first.clone()),
            _ => Self::new(ty, Kind::Members(members.into())),
        }
    }

    /// A number, or arrays and vectors of them, from little-endian bytes.
    pub fn from_bytes(ty: Type, data: &Rc<[u8]>, start: usize) -> Self {
        let bytes = &data[start..][..bytes_in(ty)];
        match (ty.float_kind(), ty.width(), sequence_parts(ty)) {
            (Some(kind), Some(width), _) => {
                Self::float(Float::from_bits(kind, Int::from_le_bytes(width, bytes).to_u128().unwrap_or(0)))
            }
            (_, Some(width), _) => Self::int(Int::from_le_bytes(width, bytes)),
            _ if bytes.iter().all(|&byte| byte == 0) => Self::zero(ty),
            (.., Some((element, _)))
                if ty.is_vector() && bytes[bytes_in(element)..] == bytes[..bytes.len() - bytes_in(element)] =>
            {
                Self::repeat(ty, Self::from_bytes(element, data, start))
            }
            _ => Self::new(ty, Kind::Numbers(data.clone(), start)),
        }
    }

    pub fn is_zero(&self) -> bool {
        match &self.kind {
            Kind::Int(value) => value.is_zero(),
            Kind::Float(value) => value.bits() == 0,
            kind => *kind == Kind::Zero,
        }
    }

    /// Whether it is `undef` or `poison`.
    pub fn is_undefined(&self) -> bool {
        matches!(self.kind, Kind::Undef | Kind::Poison)
    }

    pub fn as_int(&self) -> Option<&Int> {
        if let Kind::Int(value) = &self.kind { Some(value) } else { None }
    }

    pub fn member(&self, index: u64) -> Option<Self> {
        let ty = member_type(self.ty, index)?;
        Some(match &self.kind {
            Kind::Zero => Self::zero(ty),
            Kind::Undef | Kind::Poison => Self::new(ty, self.kind.clone()),
            Kind::Repeat(member) => Self::clone(member),
            Kind::Members(members) => members.get(index as usize)?.clone(),
            Kind::Numbers(data, start) => Self::from_bytes(ty, data, start + index as usize * bytes_in(ty)),
            _ => return None,
        })
    }

    /// The one member that stands for all.
    pub fn uniform_member(&self) -> Option<Self> {
        matches!(self.kind, Kind::Zero | Kind::Undef | Kind::Poison | Kind::Repeat(_)).then(|| self.member(0))?
    }

    /// Whether [`Constant::into_members`] can list them.
    pub fn has_members(&self) -> bool {
        let is_short = member_count(self.ty).is_some_and(|count| count <= MOST_MEMBERS) && !is_scalable(self.ty);
        matches!(self.kind, Kind::Members(_)) || (is_short && self.member(0).is_some())
    }

    pub fn into_members(self) -> Option<Vec<Self>> {
        match self.kind {
            Kind::Members(members) => Some(Rc::unwrap_or_clone(members)),
            _ if self.has_members() => (0..member_count(self.ty)?).map(|index| self.member(index)).collect(),
            _ => None,
        }
    }
}

/// How many bytes a literal takes for a value of this type.
pub fn bytes_in(ty: Type) -> usize {
    match sequence_parts(ty) {
        Some((element, length)) => bytes_in(element).saturating_mul(usize::try_from(length).unwrap_or(usize::MAX)),
        None => ty.width().unwrap_or(0).div_ceil(8) as usize,
    }
}
