//! The types of the `llvm` dialect, and which builtin types it takes too.

mod syntax;

use passlab_ir::{Attr, FloatKind, Name, Type, TypeDef, TypeKind, Types, type_constraints};
pub(super) use syntax::{ALL, ARRAY, POINTER, STRUCT};
use syntax::{FUNCTION, LABEL, METADATA, PPC_FP128, TARGET, TOKEN, VOID};

/// How the fields of a struct are laid out, if they are known.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Layout {
    Aligned,
    Packed,
    Opaque,
    /// The name of a struct around this one.
    Reference,
}

/// The parts of `!llvm.struct`.
#[derive(Clone, Copy)]
pub struct Struct {
    pub name: Option<Name>,
    pub layout: Layout,
    fields: &'static [Attr],
}

impl Struct {
    pub fn of(ty: Type) -> Option<Self> {
        let [name, layout, fields @ ..] = ty.parameters_of(&STRUCT)? else { return None };
        let layout = [Layout::Aligned, Layout::Packed, Layout::Opaque, Layout::Reference][layout.as_i64()? as usize];
        Some(Self { name: name.as_string(), layout, fields })
    }

    pub fn fields(self) -> Vec<Type> {
        types_in(self.fields)
    }

    pub fn field(self, index: i64) -> Option<Type> {
        self.fields.get(usize::try_from(index).ok()?)?.as_type()
    }
}

/// The parts of `!llvm.func`.
pub struct Signature {
    /// Absent for `void`.
    pub result: Option<Type>,
    pub inputs: Vec<Type>,
    pub is_variadic: bool,
}

impl Signature {
    pub fn of(ty: Type) -> Option<Self> {
        let [result, is_variadic, inputs @ ..] = ty.parameters_of(&FUNCTION)? else { return None };
        let result = result.as_type().filter(|&result| result != void());
        Some(Self { result, inputs: types_in(inputs), is_variadic: is_variadic.as_bool()? })
    }
}

fn types_in(parameters: &[Attr]) -> Vec<Type> {
    parameters.iter().filter_map(|parameter| parameter.as_type()).collect()
}

fn with_types(def: &'static TypeDef, first: [Attr; 2], types: &[Type]) -> Type {
    Type::dialect(def, &first.into_iter().chain(types.iter().map(|&ty| Attr::of_type(ty))).collect::<Vec<_>>())
}

pub fn void() -> Type {
    Type::dialect(&VOID, &[])
}

pub fn pointer(address_space: u32) -> Type {
    Type::dialect(&POINTER, &[Attr::index(address_space.into())])
}

pub fn array(element: Type, length: u64) -> Type {
    Type::dialect(&ARRAY, &[Attr::of_type(element), Attr::index(length as i64)])
}

/// A struct with no name, whose fields are aligned.
pub fn structure(fields: &[Type]) -> Type {
    laid_out(None, Layout::Aligned, fields)
}

fn laid_out(name: Option<Name>, layout: Layout, fields: &[Type]) -> Type {
    with_types(&STRUCT, [name.map_or(Attr::UNIT, Attr::string), Attr::index(layout as i64)], fields)
}

pub fn function(result: Option<Type>, inputs: &[Type], is_variadic: bool) -> Type {
    with_types(&FUNCTION, [Attr::of_type(result.unwrap_or_else(void)), Attr::bool(is_variadic)], inputs)
}

/// The address space of a pointer type.
pub fn address_space(ty: Type) -> Option<u32> {
    Some(ty.parameters_of(&POINTER)?[0].as_i64()? as u32)
}

/// The element type and the length of an array type.
pub fn array_parts(ty: Type) -> Option<(Type, u64)> {
    let parameters = ty.parameters_of(&ARRAY)?;
    Some((parameters[0].as_type()?, parameters[1].as_i64()? as u64))
}

/// The type of one field of a struct, or of one element of an array, that it has.
pub fn member(ty: Type, index: i64) -> Option<Type> {
    match array_parts(ty) {
        Some((element, length)) => u64::try_from(index).is_ok_and(|index| index < length).then_some(element),
        None => {
            let whole = Struct::of(ty)?;
            let is_whole = |part: Struct| part.layout == Layout::Reference && part.name == whole.name;
            whole.field(index).map(|field| if Struct::of(field).is_some_and(is_whole) { ty } else { field })
        }
    }
}

/// The definition of one of this dialect's own types.
fn own(ty: Type) -> Option<&'static TypeDef> {
    if let TypeKind::Dialect { def, .. } = ty.kind() { def.name.starts_with("llvm.").then_some(def) } else { None }
}

fn is_one_of(ty: Type, defs: &[&TypeDef]) -> bool {
    matches!(ty.kind(), TypeKind::Dialect { def, .. } if defs.contains(&def))
}

pub fn is_pointer(ty: Type) -> bool {
    is_one_of(ty, &[&POINTER])
}

pub fn is_aggregate(ty: Type) -> bool {
    is_one_of(ty, &[&ARRAY, &STRUCT])
}

pub(super) fn is_function(ty: Type) -> bool {
    is_one_of(ty, &[&FUNCTION])
}

pub(super) fn is_target(ty: Type) -> bool {
    is_one_of(ty, &[&TARGET])
}

/// Whether memory can hold values of this type, whatever its size.
pub(super) fn is_storable(ty: Type) -> bool {
    !is_one_of(ty, &[&VOID, &TOKEN, &METADATA, &LABEL])
}

/// Whether a struct or an array can hold this type.
pub fn can_be_member(ty: Type) -> bool {
    is_storable(ty) && !is_function(ty)
}

pub fn can_be_argument(ty: Type) -> bool {
    !is_one_of(ty, &[&VOID, &FUNCTION])
}

pub fn can_be_result(ty: Type) -> bool {
    !is_one_of(ty, &[&FUNCTION, &METADATA, &LABEL])
}

/// Whether LLVM has this floating-point type.
pub fn is_float(ty: Type) -> bool {
    use FloatKind::*;
    matches!(ty.float_kind(), Some(BF16 | F16 | F32 | F64 | F80 | F128)) || is_one_of(ty, &[&PPC_FP128])
}

/// Whether LLVM has this vector type.
pub fn is_vector(ty: Type) -> bool {
    vector_of(ty, |element| element.is_signless_integer() || is_float(element) || is_pointer(element))
}

pub(super) fn is_scalable(ty: Type) -> bool {
    ty.scalable_dimensions().contains(&true)
}

fn vector_of(ty: Type, accepts: fn(Type) -> bool) -> bool {
    matches!(ty.kind(), TypeKind::Vector { shape: [_], element, .. } if accepts(element))
}

fn scalar_or_vector_of(ty: Type, accepts: fn(Type) -> bool) -> bool {
    accepts(ty) || vector_of(ty, accepts)
}

/// Like [`is_compatible`], but does not look at what the type holds.
fn is_outwardly_compatible(ty: Type) -> bool {
    ty.is_signless_integer() || is_float(ty) || own(ty).is_some() || vector_of(ty, |_| true)
}

/// Whether LLVM has this type, and every type inside it.
pub fn is_compatible(ty: Type) -> bool {
    all_within(ty, is_outwardly_compatible)
}

/// Whether a type passes a test, and every type inside it.
fn all_within(ty: Type, accepts: fn(Type) -> bool) -> bool {
    let mut pending = Types::from_slice(&[ty]);
    let mut seen = rustc_hash::FxHashSet::default();
    while let Some(ty) = pending.pop() {
        match ty.kind() {
            _ if !accepts(ty) => return false,
            TypeKind::Vector { element, .. } => pending.push(element),
            TypeKind::Dialect { parameters, .. } => {
                pending.extend(parameters.iter().filter_map(|part| part.as_type()).filter(|&part| seen.insert(part)));
            }
            _ => {}
        }
    }
    true
}

fn is_primitive(ty: Type) -> bool {
    is_outwardly_compatible(ty) && can_be_argument(ty)
}

fn target_name(ty: Type) -> Option<Name> {
    ty.parameters_of(&TARGET)?[0].as_string()
}

/// Of a target's own types, only those of SPIR-V have a zero and can be global.
pub(super) fn has_zero(ty: Type) -> bool {
    target_name(ty).is_none_or(|name| name.starts_with("spirv."))
}

pub(super) fn fits_on_stack(ty: Type) -> bool {
    has_zero(ty) || target_name(ty).as_deref() == Some("aarch64.svcount")
}

fn is_loadable(ty: Type) -> bool {
    is_primitive(ty) && Struct::of(ty).is_none_or(|parts| parts.layout != Layout::Opaque) && fits_on_stack(ty)
}

type_constraints! {
    pub(super) COMPATIBLE "LLVM dialect-compatible type" = is_outwardly_compatible;
    pub(super) PRIMITIVE "primitive LLVM type" = is_primitive;
    pub(super) LOADABLE "LLVM type with size" = is_loadable;
    pub(super) AGGREGATE "LLVM aggregate type" = is_aggregate;
    pub(super) ANY_STRUCT "LLVM structure type" = |ty| Struct::of(ty).is_some();
    pub(super) NON_AGGREGATE "LLVM-compatible non-aggregate type" =
        |ty| is_outwardly_compatible(ty) && !is_aggregate(ty);
    pub(super) ANY_TOKEN "LLVM token type", is Type::dialect(&TOKEN, &[]);
    pub(super) I8 "8-bit signless integer", is Type::I8;
    pub(super) FLOAT "floating point LLVM type" = is_float;
    pub(super) PTR "LLVM pointer type" = is_pointer;
    pub(super) DEFAULT_PTR "LLVM pointer in address space 0", is pointer(0);
    pub(super) VECTOR "LLVM dialect-compatible vector type" = is_vector;
    pub(super) BOOL_VECTOR "LLVM dialect-compatible vector of 1-bit signless integer" =
        |ty| vector_of(ty, |element| element == Type::I1);
    pub(super) INT_VECTOR "LLVM dialect-compatible vector of signless integer" =
        |ty| vector_of(ty, Type::is_signless_integer);
    pub(super) FLOAT_VECTOR "LLVM dialect-compatible vector of floating-point" = |ty| vector_of(ty, Type::is_float);
    pub(super) PTR_VECTOR "LLVM dialect-compatible vector of LLVM pointer type" = |ty| vector_of(ty, is_pointer);
    pub(super) BOOLS "1-bit signless integer or LLVM dialect-compatible vector of 1-bit signless integer" =
        |ty| scalar_or_vector_of(ty, |element| element == Type::I1);
    pub(super) INTS "signless integer or LLVM dialect-compatible vector of signless integer" =
        |ty| scalar_or_vector_of(ty, Type::is_signless_integer);
    pub(super) FLOATS "floating point LLVM type or LLVM dialect-compatible vector of floating point LLVM type" =
        |ty| scalar_or_vector_of(ty, is_float);
    pub(super) PTRS "LLVM pointer type or LLVM dialect-compatible vector of LLVM pointer type" =
        |ty| scalar_or_vector_of(ty, is_pointer);
    pub(super) INTS_OR_PTRS "signless integer or LLVM dialect-compatible vector of signless integer or LLVM pointer \
        type or LLVM dialect-compatible vector of LLVM pointer type" =
        |ty| scalar_or_vector_of(ty, |element| element.is_signless_integer() || is_pointer(element));
}
