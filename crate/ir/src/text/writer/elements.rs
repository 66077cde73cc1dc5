//! The text of dense and sparse literals.

use super::{Mode, Writer};
use crate::text::AttrPrinter;
use crate::{Attr, AttrKind, Dense, Type};

const ELIDED: &str = "dense_resource<__elided__>";

impl Writer {
    pub(super) fn dense(&mut self, literal: Attr) {
        if self.elides(literal) {
            return self.text(ELIDED);
        }
        self.text("dense<");
        self.elements(literal, self.style.hex_above);
        self.text(">");
    }

    pub(super) fn sparse(&mut self, indices: Attr, values: Attr) {
        if self.elides(indices) || self.elides(values) {
            return self.text(ELIDED);
        }
        self.text("sparse<");
        if is_larger(indices, Some(0)) {
            self.elements(indices, None);
            self.text(", ");
            self.elements(values, self.style.hex_above);
        }
        self.text(">");
    }

    fn elides(&self, literal: Attr) -> bool {
        self.mode == Mode::Parts || (!is_splat(literal) && is_larger(literal, self.style.elide_above))
    }

    fn elements(&mut self, literal: Attr, hex_above: Option<u64>) {
        let shape = literal.ty().and_then(Type::shape).filter(|_| !is_splat(literal)).unwrap_or_default();
        match (literal.as_dense(), literal.kind()) {
            (Some(dense), _) if !dense.is_splat() && is_larger(literal, hex_above) => self.raw_bytes(&dense),
            (Some(dense), _) => self.nested_lists(shape, &|writer, index| writer.element(&dense, index)),
            (_, AttrKind::DenseStrings { values, .. }) => {
                self.nested_lists(shape, &|writer, index| writer.string(values[index]));
            }
            _ => {}
        }
    }

    /// Each element by its row-major index, in one level of brackets for each dimension.
    fn nested_lists(&mut self, shape: &[i64], element: &dyn Fn(&mut Self, usize)) {
        if shape.contains(&0) {
            return;
        }
        let mut position = vec![0; shape.len()];
        let mut closed = shape.len();
        for index in 0.. {
            (0..closed).for_each(|_| self.text("["));
            element(self, index);
            closed = 0;
            for (at, &size) in position.iter_mut().zip(shape).rev() {
                *at += 1;
                if *at < size {
                    break;
                }
                *at = 0;
                closed += 1;
                self.text("]");
            }
            if closed == shape.len() {
                return;
            }
            self.text(", ");
        }
    }

    fn element(&mut self, dense: &Dense, index: usize) {
        let element = dense.ty().element_or_self();
        let Some(part) = element.complex_part() else { return self.scalar(dense, element, index) };
        self.text("(");
        self.scalar(dense, part, 2 * index);
        self.text(",");
        self.scalar(dense, part, 2 * index + 1);
        self.text(")");
    }

    fn scalar(&mut self, dense: &Dense, ty: Type, index: usize) {
        match dense.float(index) {
            Some(value) => write!(self, "{value}"),
            None => self.integer(&dense.int(index), ty, ty.width() == Some(1)),
        }
    }

    /// The text packs booleans eight to a byte.
    fn raw_bytes(&mut self, dense: &Dense) {
        self.text("\"0x");
        if dense.ty().element_or_self().width() == Some(1) {
            for bits in dense.data().chunks(8) {
                self.hexadecimal(&[bits.iter().rev().fold(0, |byte, bit| byte << 1 | bit & 1)]);
            }
        } else {
            self.hexadecimal(dense.data());
        }
        self.text("\"");
    }
}

fn is_splat(literal: Attr) -> bool {
    matches!(literal.kind(), AttrKind::DenseStrings { values: [_], .. })
        || literal.as_dense().is_some_and(|dense| dense.is_splat())
}

fn is_larger(literal: Attr, limit: Option<u64>) -> bool {
    limit.zip(literal.ty().and_then(Type::element_count)).is_some_and(|(limit, count)| count > limit)
}
