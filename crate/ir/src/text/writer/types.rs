//! The text of types.

use super::{Entity, TypeSuffix, Writer};
use crate::text::AttrPrinter;
use crate::{Attr, DYNAMIC, Signedness, Type, TypeKind};

impl Writer {
    pub(super) fn spell_type(&mut self, ty: Type) {
        match ty.kind() {
            TypeKind::Integer { width: 32, signedness: Signedness::Signless } => self.text("i32"),
            TypeKind::Integer { width, signedness } => {
                self.text(match signedness {
                    Signedness::Signless => "i",
                    Signedness::Signed => "si",
                    Signedness::Unsigned => "ui",
                });
                self.number(width);
            }
            TypeKind::Index => self.text("index"),
            TypeKind::Float(kind) => self.text(kind.name()),
            TypeKind::None => self.text("none"),
            TypeKind::Complex(part) => self.angled("complex<", &[part]),
            TypeKind::Tuple(types) => self.angled("tuple<", types),
            TypeKind::Function { inputs, results } => self.functional_type(inputs, results),
            TypeKind::Vector { element, .. } => self.shaped("vector<", ty, element, [None, None]),
            TypeKind::Tensor { element, .. } | TypeKind::UnrankedTensor { element } => {
                self.shaped("tensor<", ty, element, [ty.encoding(), None]);
            }
            TypeKind::MemRef { element, .. } | TypeKind::UnrankedMemRef { element, .. } => {
                self.shaped("memref<", ty, element, [ty.layout(), ty.memory_space()]);
            }
            TypeKind::Opaque { dialect, data } => self.opaque_symbol('!', &dialect, &data),
            TypeKind::Dialect { def, .. } => self.registered_symbol('!', def.name, &|writer| (def.print)(writer, ty)),
        }
    }

    fn angled(&mut self, opening: &str, types: &[Type]) {
        self.text(opening);
        self.types(types);
        self.text(">");
    }

    fn shaped(&mut self, opening: &str, ty: Type, element: Type, attrs: [Option<Attr>; 2]) {
        self.text(opening);
        if ty.shape().is_none() {
            self.text("*x");
        }
        for (index, &size) in ty.shape().unwrap_or_default().iter().enumerate() {
            let is_scalable = ty.scalable_dimensions().get(index) == Some(&true);
            self.text(if is_scalable { "[" } else { "" });
            self.number_or_unknown(size);
            self.text(if is_scalable { "]x" } else { "x" });
        }
        self.ty(element);
        let suffix = if ty.is_memref() { TypeSuffix::UnlessDefault } else { TypeSuffix::Always };
        for attr in attrs.into_iter().flatten() {
            self.text(", ");
            self.entity(Entity::Attr(attr, suffix));
        }
        self.text(">");
    }

    pub(super) fn number_or_unknown(&mut self, value: i64) {
        if value == DYNAMIC { self.text("?") } else { self.number(value) }
    }
}
