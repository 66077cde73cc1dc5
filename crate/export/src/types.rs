//! The text of types.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use passlab_ir::{FloatKind, Name, Type, TypeKind};
use passlab_llvm::llvm::types::{Layout, Signature, Struct, address_space, array_parts};
use rustc_hash::FxHashMap;

use crate::mark::Mark;
use crate::spelling::{joined, quoted};

#[derive(Default)]
pub struct Types {
    spellings: RefCell<FxHashMap<Type, Rc<str>>>,
    /// By [`Mark::Struct`].
    pub structs: RefCell<Vec<(Name, Struct)>>,
    indices: RefCell<FxHashMap<Name, usize>>,
    /// A type that was asked for, and that LLVM does not have.
    pub refused: Cell<Option<Type>>,
}

impl Types {
    pub fn text(&self, ty: Type) -> Rc<str> {
        if let Some(known) = self.spellings.borrow().get(&ty) {
            return known.clone();
        }
        let text: Rc<str> = self.spell(ty).unwrap_or_else(|| self.refuse(ty)).into();
        self.spellings.borrow_mut().insert(ty, text.clone());
        text
    }

    /// `void` for none.
    pub fn result(&self, ty: Option<Type>) -> Rc<str> {
        ty.map_or("void".into(), |ty| self.text(ty))
    }

    fn refuse(&self, ty: Type) -> String {
        self.refused.set(Some(ty));
        String::new()
    }

    fn spell(&self, ty: Type) -> Option<String> {
        if let Some(space) = address_space(ty) {
            return Some(if space == 0 { "ptr".into() } else { format!("ptr addrspace({space})") });
        }
        if let Some((element, length)) = array_parts(ty) {
            return Some(format!("[{length} x {}]", self.text(element)));
        }
        if let Some(parts) = Struct::of(ty) {
            return self.spell_struct(parts);
        }
        if let Some(Signature { result, inputs, is_variadic }) = Signature::of(ty) {
            let inputs = inputs.iter().map(|&input| self.text(input)).chain(is_variadic.then(|| "...".into()));
            return Some(format!("{} ({})", self.result(result), joined(inputs, ", ")));
        }
        Some(match ty.kind() {
            TypeKind::Integer { width: width @ 1..=MOST_BITS, .. } => format!("i{width}"),
            TypeKind::Float(kind) => float_name(kind)?.into(),
            TypeKind::Vector { shape: [length], scalable, element } => {
                let scale = if scalable.contains(&true) { "vscale x " } else { "" };
                format!("<{scale}{length} x {}>", self.text(element))
            }
            TypeKind::Dialect { def, parameters } if def.name == "llvm.target" => {
                let parts = parameters.iter().map(|part| match (part.as_string(), part.as_type()) {
                    (Some(name), _) => quoted(name.as_bytes()),
                    (_, Some(ty)) => self.text(ty).to_string(),
                    _ => part.as_i64().unwrap_or_default().to_string(),
                });
                format!("target({})", joined(parts, ", "))
            }
            TypeKind::Dialect { def, .. } => def.name.strip_prefix("llvm.")?.into(),
            _ => return None,
        })
    }

    fn spell_struct(&self, parts: Struct) -> Option<String> {
        if parts.layout == Layout::Reference {
            return None;
        }
        let body = self.body(parts);
        let Some(name) = parts.name else { return Some(body) };
        let mut structs = self.structs.borrow_mut();
        let index = *self.indices.borrow_mut().entry(name).or_insert(structs.len());
        if index == structs.len() {
            structs.push((name, parts));
        }
        Some(Mark::Struct(index).to_string())
    }

    pub fn body(&self, parts: Struct) -> String {
        match parts.layout {
            Layout::Opaque | Layout::Reference => "opaque".into(),
            _ => braced(parts, &joined(parts.fields().into_iter().map(|field| self.text(field)), ", ")),
        }
    }
}

/// The widest integer type.
const MOST_BITS: u32 = 1 << 23;

/// The fields of a struct, or their values, in its brackets.
pub fn braced(parts: Struct, fields: &str) -> String {
    let inner = if fields.is_empty() { "{}".into() } else { format!("{{ {fields} }}") };
    if parts.layout == Layout::Packed { format!("<{inner}>") } else { inner }
}

fn float_name(kind: FloatKind) -> Option<&'static str> {
    Some(match kind {
        FloatKind::F16 => "half",
        FloatKind::BF16 => "bfloat",
        FloatKind::F32 => "float",
        FloatKind::F64 => "double",
        FloatKind::F80 => "x86_fp80",
        FloatKind::F128 => "fp128",
        _ => return None,
    })
}

pub fn is_scalable(ty: Type) -> bool {
    ty.scalable_dimensions().contains(&true)
}

/// The element type and the length of an array or a vector. A scalable vector has a multiple of that length.
pub fn sequence_parts(ty: Type) -> Option<(Type, u64)> {
    array_parts(ty).or_else(|| Some((ty.element()?, ty.shape()?.iter().product::<i64>() as u64)))
}

/// How many members a struct, an array or a vector has.
pub fn member_count(ty: Type) -> Option<u64> {
    sequence_parts(ty).map(|(_, length)| length).or_else(|| Some(Struct::of(ty)?.fields().len() as u64))
}

pub fn member_type(ty: Type, index: u64) -> Option<Type> {
    match sequence_parts(ty) {
        Some((element, length)) => (index < length).then_some(element),
        None => Struct::of(ty)?.field(index as i64),
    }
}

/// A type as it appears in the name of an overloaded intrinsic.
pub fn mangled(ty: Type) -> String {
    match (address_space(ty), sequence_parts(ty), Struct::of(ty)) {
        (Some(space), ..) => format!("p{space}"),
        (_, Some((element, length)), _) => {
            let kind = if !ty.is_vector() {
                "a"
            } else if is_scalable(ty) {
                "nxv"
            } else {
                "v"
            };
            format!("{kind}{length}{}", mangled(element))
        }
        (.., Some(Struct { name: Some(name), .. })) => format!("s_{name}s"),
        (.., Some(parts)) => format!("sl_{}s", joined(parts.fields().into_iter().map(mangled), "")),
        _ => ty.to_string().replace("!llvm.ppc_fp128", "ppcf128"),
    }
}
