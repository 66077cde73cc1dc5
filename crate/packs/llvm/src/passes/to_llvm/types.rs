//! The LLVM type that stands for each builtin one, and the options that every lowering shares.

use crate::llvm::types::{array, can_be_argument, can_be_member, can_be_result, is_compatible, pointer, structure};
use passlab_core::builtin::UnrealizedCast;
use passlab_core::memref::Layout;
use passlab_ir::{DYNAMIC, FloatKind, Rewriter, Type, TypeKind, Types, ValueId, ValueIds};
use passlab_rewrite::conversion::TypeConverter;

use super::complex::ComplexRange;
use super::emitter::Emitter;
use super::vector::VectorOptions;

#[derive(Clone, Copy)]
pub struct LlvmTypes {
    pub index: Type,
    /// Whether functions take and give each memref as one pointer.
    pub bare_pointers: bool,
    pub approximates_log1p: bool,
    pub complex_range: ComplexRange,
    pub allocator: Allocator,
    pub vectors: VectorOptions,
}

/// Which functions allocate and free.
#[derive(Clone, Copy, Default)]
pub struct Allocator {
    pub is_aligned: bool,
    pub is_generic: bool,
}

impl LlvmTypes {
    pub fn new(index_width: u32) -> Self {
        let index = if index_width == 0 { Type::I64 } else { Type::integer(index_width) };
        Self {
            index,
            bare_pointers: false,
            approximates_log1p: true,
            complex_range: ComplexRange::Basic,
            allocator: Allocator::default(),
            vectors: VectorOptions::default(),
        }
    }

    pub fn check_index_width(width: u32) -> Result<(), String> {
        if width <= 128 { Ok(()) } else { Err(format!("index-bitwidth is {width}, but may be at most 128")) }
    }

    pub fn of(self, ty: Type) -> Option<Type> {
        Some(match ty.kind() {
            TypeKind::Index => self.index,
            TypeKind::Integer { width, .. } => Type::integer(width),
            TypeKind::Float(FloatKind::TF32) => return None,
            TypeKind::Float(kind) if kind.width() <= 8 => Type::integer(kind.width()),
            TypeKind::Complex(part) => structure(&[self.of(part)?; 2]),
            TypeKind::Function { .. } => pointer(0),
            TypeKind::Vector { shape, scalable, element } => self.of_vector(shape, scalable, self.of(element)?)?,
            TypeKind::MemRef { shape, .. } => {
                let data = self.data_pointer(ty)?;
                let list = array(self.index, shape.len() as u64);
                Layout::of(ty)?;
                structure(&[data, data, self.index, list, list][..if shape.is_empty() { 3 } else { 5 }])
            }
            TypeKind::UnrankedMemRef { element, .. } => {
                self.of(element).map(|_| structure(&[self.index, pointer(0)]))?
            }
            _ => return is_compatible(ty).then_some(ty),
        })
    }

    /// LLVM's vectors have one dimension, so the outer ones become arrays.
    fn of_vector(self, shape: &[i64], scalable: &[bool], element: Type) -> Option<Type> {
        let Some((outer, last)) = shape.len().checked_sub(1).map(|last| (&shape[..last], last)) else {
            return Some(Type::vector(&[1], element));
        };
        let row = Type::new(TypeKind::Vector { shape: &shape[last..], scalable: &scalable[last..], element });
        (!scalable[..last].contains(&true))
            .then(|| outer.iter().rev().fold(row, |inner, &size| array(inner, size as u64)))
    }

    /// The pointer to a memref's elements.
    pub fn data_pointer(self, memref: Type) -> Option<Type> {
        self.of(memref.element()?)?;
        let space = memref.memory_space().map_or(Some(0), |space| u32::try_from(space.as_i64()?).ok())?;
        Some(pointer(space))
    }

    /// The type that a function takes or gives in place of one, where a descriptor stays whole.
    pub fn passed(self, ty: Type) -> Option<Type> {
        if !(self.bare_pointers && ty.is_memref()) {
            return self.of(ty);
        }
        let is_static = |layout: Layout| layout.offset != DYNAMIC && !layout.strides.contains(&DYNAMIC);
        self.data_pointer(ty).filter(|_| ty.has_static_shape() && Layout::of(ty).is_some_and(is_static))
    }

    /// The arguments that a function takes in place of one: a descriptor comes field by field.
    pub fn arguments(self, ty: Type) -> Option<Types> {
        let whole = self.passed(ty).filter(|&whole| can_be_argument(whole))?;
        Some(match ty.rank() {
            _ if self.bare_pointers || !ty.is_memref() => [whole][..].into(),
            Some(rank) => [self.data_pointer(ty)?; 2].into_iter().chain(vec![self.index; 1 + 2 * rank]).collect(),
            None => [self.index, pointer(0)].into(),
        })
    }

    /// The one type, if any, that a function gives in place of its results. The outer `None` is a failure.
    pub fn returned(self, results: &[Type]) -> Option<Option<Type>> {
        let types: Types = results.iter().map(|&ty| self.passed(ty)).collect::<Option<_>>()?;
        match types[..] {
            [] => Some(None),
            [only] => can_be_result(only).then_some(Some(only)),
            _ => types.iter().all(|&ty| can_be_member(ty)).then(|| Some(structure(&types))),
        }
    }
}

impl TypeConverter for LlvmTypes {
    fn convert(&self, ty: Type) -> Option<Types> {
        Some([self.of(ty)?][..].into())
    }

    /// Puts together the descriptor of a memref that a function took in pieces.
    fn materialize(
        &self,
        rewriter: &mut Rewriter<'_>,
        inputs: &[ValueId],
        wanted: &[Type],
        original: Type,
    ) -> Option<ValueIds> {
        let types: Types = inputs.iter().map(|&input| rewriter.value(input).ty()).collect();
        let emit = &mut Emitter::new(rewriter, *self);
        let descriptor = match inputs {
            _ if !original.is_memref() || types.first().is_some_and(|ty| ty.is_memref()) => return None,
            [only] if Some(types[0]) == self.data_pointer(original) => {
                emit.static_descriptor(original, *only, *only)?
            }
            _ if Some(&types) == Self { bare_pointers: false, ..*self }.arguments(original).as_ref() => {
                emit.pack(original, inputs)?
            }
            _ => return None,
        };
        let is_done = wanted == [rewriter.value(descriptor).ty()];
        let value = if is_done {
            descriptor
        } else {
            UnrealizedCast::builder(rewriter).inputs(&[descriptor]).outputs(wanted).create_value()
        };
        Some([value][..].into())
    }
}
