//! The names by which `irdl.base` knows the kinds of types and attributes.

use passlab_ir::{Attr, AttrKind, Context, FloatKind, LocationKind, Name, Type, TypeKind};

const BUILTIN_TYPES: &str =
    "complex function graph index integer memref none opaque tensor tuple unranked_memref unranked_tensor vector";
const BUILTIN_ATTRIBUTES: &str = "affine_map array call_site_loc dense_array dense_int_or_fp_elements \
    dense_resource_elements dense_string_elements dictionary distinct file_line_range float fused_loc integer \
    integer_set name_loc opaque opaque_loc sparse_elements strided_layout string symbol_ref type unit unknown_loc";

/// A kind of type or of attribute, such as `builtin.integer`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Kind {
    pub is_type: bool,
    pub name: Name,
}

impl Kind {
    pub fn noun(self) -> &'static str {
        if self.is_type { "type" } else { "attribute" }
    }

    pub fn is_in(self, context: &Context) -> bool {
        let name = self.name.as_str();
        let Some((dialect, mnemonic)) = name.split_once('.') else { return false };
        if dialect == "builtin" {
            let listed = if self.is_type { BUILTIN_TYPES } else { BUILTIN_ATTRIBUTES };
            let is_float = self.is_type && FloatKind::from_name(mnemonic).is_some();
            return is_float || listed.split(' ').any(|known| known == mnemonic);
        }
        context.dialect(dialect).is_some_and(|dialect| {
            if self.is_type {
                return dialect.types.iter().any(|def| def.name == name);
            }
            dialect.attrs.iter().any(|def| def.name == name) || dialect.enums.iter().any(|def| def.name() == Some(name))
        })
    }
}

/// A kind's dialect and mnemonic, and the parameters if a dialect defines it.
pub type Parts = ((&'static str, &'static str), &'static [Attr]);

fn of_dialect(name: &'static str, parameters: &'static [Attr]) -> Parts {
    (name.split_once('.').unwrap_or((name, "")), parameters)
}

pub fn parts_of_type(ty: Type) -> Parts {
    let mnemonic = match ty.kind() {
        TypeKind::Dialect { def, parameters } => return of_dialect(def.name, parameters),
        TypeKind::Integer { .. } => "integer",
        TypeKind::Index => "index",
        TypeKind::Float(kind) => kind.name(),
        TypeKind::None => "none",
        TypeKind::Complex(_) => "complex",
        TypeKind::Tuple(_) => "tuple",
        TypeKind::Function { .. } => "function",
        TypeKind::Vector { .. } => "vector",
        TypeKind::Tensor { .. } => "tensor",
        TypeKind::UnrankedTensor { .. } => "unranked_tensor",
        TypeKind::MemRef { .. } => "memref",
        TypeKind::UnrankedMemRef { .. } => "unranked_memref",
        TypeKind::Opaque { .. } => "opaque",
    };
    (("builtin", mnemonic), &[])
}

pub fn parts_of_attribute(attr: Attr) -> Parts {
    let mnemonic = match attr.kind() {
        AttrKind::Dialect { def, parameters, .. } => return of_dialect(def.name, parameters),
        AttrKind::Enum { def, .. } => return of_dialect(def.name().unwrap_or_default(), &[]),
        AttrKind::Unit => "unit",
        AttrKind::Integer { .. } => "integer",
        AttrKind::Float(_) => "float",
        AttrKind::String { .. } => "string",
        AttrKind::Type(_) => "type",
        AttrKind::Array(_) => "array",
        AttrKind::Dictionary(_) => "dictionary",
        AttrKind::SymbolRef { .. } => "symbol_ref",
        AttrKind::AffineMap(_) => "affine_map",
        AttrKind::IntegerSet(_) => "integer_set",
        AttrKind::Strided { .. } => "strided_layout",
        AttrKind::IntArray { .. } | AttrKind::ScalarArray { .. } => "dense_array",
        AttrKind::Dense { .. } => "dense_int_or_fp_elements",
        AttrKind::DenseStrings { .. } => "dense_string_elements",
        AttrKind::DenseResource { .. } => "dense_resource_elements",
        AttrKind::Sparse { .. } => "sparse_elements",
        AttrKind::Distinct { .. } => "distinct",
        AttrKind::Opaque { .. } => "opaque",
        AttrKind::Location(location) => match location.kind() {
            LocationKind::Unknown => "unknown_loc",
            LocationKind::File { .. } | LocationKind::FileRange { .. } => "file_line_range",
            LocationKind::Named { .. } => "name_loc",
            LocationKind::CallSite { .. } => "call_site_loc",
            LocationKind::Fused { .. } => "fused_loc",
        },
    };
    (("builtin", mnemonic), &[])
}
