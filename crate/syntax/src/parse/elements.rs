//! Shaped literals: `dense<…>`, `sparse<…>` and `dense_resource<…>`.

use passlab_ir::{Attr, AttrKind, Dense, Diagnostic, Int, Name, Type};
use smallvec::SmallVec;

use super::lexer::{self, Kind, Token};
use super::numbers::Literal;
use super::tokens::SQUARES;
use super::types::listed;
use super::{Parsed, Parser};

type Shape = SmallVec<[i64; 4]>;

/// What a first reading of some elements found. Their type comes after them, so their values wait for a second
/// reading, which spares storing a token for each.
#[derive(Default)]
struct Elements {
    start: usize,
    end: usize,
    /// Empty for one element without brackets.
    shape: Shape,
    scalars: usize,
    /// The one string, if that is all there is: a splat of strings, or else all elements in hexadecimal.
    string: Option<Token>,
}

impl Parser<'_> {
    pub(super) fn dense_attribute(&mut self, ty: Option<Type>) -> Parsed<Attr> {
        let start = self.advance().start;
        self.require(Kind::Less, "expected '<' after 'dense'")?;
        let elements = if self.is_at(Kind::Greater) { Elements::default() } else { self.elements()? };
        self.require(Kind::Greater, "expected '>'")?;
        let ty = self.elements_type(start, ty)?;
        self.dense_of(&elements, ty, start)
    }

    pub(super) fn resource_attribute(&mut self, ty: Option<Type>) -> Parsed<Attr> {
        self.advance();
        self.require(Kind::Less, "expected '<' after 'dense_resource'")?;
        let key =
            self.take_word_or_string().ok_or_else(|| self.fail(&"expected identifier key for 'resource' entry"))?;
        self.require(Kind::Greater, "expected '>'")?;
        let at = self.token.start;
        let ty = self.required_trailing_type(ty)?;
        if !ty.is_shaped() {
            return Err(self.fail_at(at, &"`dense_resource` expected a shaped type"));
        }
        Ok(Attr::new(AttrKind::DenseResource { ty, key }))
    }

    pub(super) fn sparse_attribute(&mut self, ty: Option<Type>) -> Parsed<Attr> {
        let start = self.advance().start;
        self.require(Kind::Less, "Expected '<' after 'sparse'")?;
        let is_empty = self.is_at(Kind::Greater);
        let (mut indices, mut values) = Default::default();
        if !is_empty {
            indices = Elements { string: None, ..self.elements()? };
            self.require(Kind::Comma, "expected ','")?;
            values = self.elements()?;
        }
        self.require(Kind::Greater, "expected '>'")?;
        let ty = self.elements_type(start, ty)?;
        // Indices that are all the same number print as that number, however many values there are.
        let count = values.shape.first().copied().unwrap_or(i64::from(!is_empty));
        let splat_shape = [count, ty.rank().unwrap_or(0) as i64];
        let index_shape = if indices.shape.is_empty() { &splat_shape[..] } else { &indices.shape };
        let value_shape = if values.shape.is_empty() { &index_shape[..1] } else { &values.shape };
        let indices = self.dense_of(&indices, Type::tensor(index_shape, Type::I64), start)?;
        let values = self.dense_of(&values, Type::tensor(value_shape, ty.element_or_self()), start)?;
        match sparse_fault(ty, indices, index_shape, value_shape) {
            Some(fault) => Err(self.fail_at(start, &fault)),
            None => Ok(Attr::new(AttrKind::Sparse { ty, indices, values })),
        }
    }

    fn required_trailing_type(&mut self, known: Option<Type>) -> Parsed<Type> {
        self.trailing_type(known)?.ok_or_else(|| self.wrong_token(&"expected ':'"))
    }

    fn elements_type(&mut self, start: usize, known: Option<Type>) -> Parsed<Type> {
        match self.nested(|this| this.required_trailing_type(known))? {
            ty if !ty.is_shaped() => Err(self.fail_at(start, &"elements literal must be a shaped type")),
            ty if !ty.has_static_shape() => Err(self.fail_at(start, &"elements literal type must have static shape")),
            ty => Ok(ty),
        }
    }

    fn elements(&mut self) -> Parsed<Elements> {
        let first = self.token;
        let mut scalars = 0;
        let shape = self.element_or_list(&mut scalars)?;
        let string = Some(first).filter(|token| token.kind == Kind::String);
        Ok(Elements { start: first.start, end: self.taken, shape, scalars, string })
    }

    fn element_or_list(&mut self, scalars: &mut usize) -> Parsed<Shape> {
        if self.is_at(Kind::LeftSquare) {
            return self.nested(|this| this.element_list(scalars));
        }
        if self.take_if(Kind::LeftParen) {
            self.scalar(scalars)?;
            self.require(Kind::Comma, "expected ',' between complex elements")?;
            self.scalar(scalars)?;
            self.require(Kind::RightParen, "expected ')' after complex elements")?;
        } else {
            self.scalar(scalars)?;
        }
        Ok(Shape::new())
    }

    fn element_list(&mut self, scalars: &mut usize) -> Parsed<Shape> {
        let mut shape = Shape::from_slice(&[0]);
        self.bracketed(SQUARES, "", &mut |this| {
            let inner = this.element_or_list(scalars)?;
            if shape[0] == 0 {
                shape.extend_from_slice(&inner);
            } else if shape[1..] != inner[..] {
                return Err(this.fail(&"tensor literal is invalid; ranks are not consistent between elements"));
            }
            shape[0] += 1;
            Ok(())
        })?;
        Ok(shape)
    }

    fn scalar(&mut self, scalars: &mut usize) -> Parsed {
        *scalars += 1;
        let is_negative = self.take_if(Kind::Minus);
        if self.take_if(Kind::Float) || self.take_if(Kind::Integer) {
            Ok(())
        } else if is_negative {
            Err(self.fail(&"expected integer or floating point literal"))
        } else if self.take_if(Kind::String) || self.take_bool().is_some() {
            Ok(())
        } else {
            Err(self.fail(&"expected element literal of primitive type"))
        }
    }

    /// Reads the scalars of `elements` again.
    fn literals(&self, elements: &Elements) -> impl Iterator<Item = Literal> {
        let text = &self.text.as_bytes()[..elements.end];
        let mut at = elements.start;
        std::iter::from_fn(move || {
            let mut is_negative = false;
            loop {
                let token = lexer::lex(text, at);
                at = token.end;
                match token.kind {
                    Kind::Minus => is_negative = true,
                    Kind::Comma | Kind::LeftSquare | Kind::RightSquare | Kind::LeftParen | Kind::RightParen => {}
                    Kind::End | Kind::Fault(_) => return None,
                    _ => return Some(Literal { token, is_negative }),
                }
            }
        })
    }

    fn dense_of(&mut self, elements: &Elements, ty: Type, start: usize) -> Parsed<Attr> {
        let element = ty.element_or_self();
        let shape = ty.shape().unwrap_or_default();
        let size = Dense::element_size(element);
        if let Some((string, size)) = elements.string.zip(size) {
            return self.dense_of_hex(string, ty, size, start);
        }
        let fail = |message: String| Err(self.fail_at(start, &message));
        if !elements.shape.is_empty() && elements.shape[..] != *shape {
            let found = listed(&elements.shape);
            let wanted = listed(shape);
            return fail(format!("inferred shape of elements literal ([{found}]) does not match type ([{wanted}])"));
        }
        if elements.scalars == 0 && !shape.contains(&0) {
            return fail(format!("parsed zero elements, but type ('{ty}') expected at least 1"));
        }
        let Some(size) = size else { return self.dense_strings(elements, ty, start) };
        let count = if elements.shape.is_empty() { elements.scalars.min(1) } else { element_count(ty) };
        let expected = count.saturating_mul(1 + usize::from(element.complex_part().is_some()));
        if elements.scalars != expected {
            let found = elements.scalars;
            let ty = if elements.shape.is_empty() { element } else { ty };
            return fail(format!("parsed {found} elements, but type ('{ty}') expected {expected} elements"));
        }
        self.spend(count.saturating_mul(size), start)?;
        let scalar = element.complex_part().unwrap_or(element);
        let mut data = Vec::with_capacity(count * size);
        for literal in self.literals(elements) {
            match scalar.float_kind() {
                Some(kind) => Dense::encode_float(self.float_of(literal, kind)?, &mut data),
                None => Dense::encode_int(&self.dense_integer(literal, scalar)?, &mut data),
            }
        }
        Ok(Attr::dense_from_bytes(ty, &data))
    }

    fn dense_integer(&self, literal: Literal, ty: Type) -> Parsed<Int> {
        let fail = |message: &str| self.fail_at(literal.token.start, &message);
        match literal.token.kind {
            _ if literal.is_negative && ty.is_unsigned_integer() => {
                Err(fail("expected unsigned integer elements, but parsed negative value"))
            }
            Kind::Integer => self.int_of(literal, ty)?.ok_or_else(|| fail("integer constant out of range for type")),
            Kind::Word if ty.width() == Some(1) => Ok(Int::from_bool(self.spelling_of(literal.token) == "true")),
            Kind::Word => Err(fail("expected i1 type for 'true' or 'false' values")),
            Kind::Float => Err(fail("expected integer elements, but parsed floating-point")),
            _ => Err(fail("expected integer elements, but parsed a string")),
        }
    }

    fn dense_strings(&self, elements: &Elements, ty: Type, start: usize) -> Parsed<Attr> {
        let string = |Literal { token, .. }| match self.spelling_of(token) {
            quoted if token.kind == Kind::String => Ok(Name::from_bytes(&lexer::unescape(quoted))),
            other => Err(self.fail_at(start, &format_args!("expected string token, got {other}"))),
        };
        let mut values = self.literals(elements).map(string).collect::<Result<Vec<_>, Diagnostic>>()?;
        if !elements.shape.is_empty() && values.len() != element_count(ty) {
            return Err(self.fail_at(start, &"expected one string for each element"));
        }
        if elements.shape.is_empty() || values.windows(2).all(|pair| pair[0] == pair[1]) {
            values.truncate(1);
        }
        Ok(Attr::new(AttrKind::DenseStrings { ty, values: &values }))
    }

    /// Elements in hexadecimal: the bytes of one or of all, where booleans take a bit each.
    fn dense_of_hex(&self, string: Token, ty: Type, size: usize, start: usize) -> Parsed<Attr> {
        let mut data = lexer::hex_string(self.spelling_of(string))
            .ok_or_else(|| self.fail_at(string.start, &"expected string containing hex digits starting with `0x`"))?;
        let element = ty.element_or_self();
        let count = element_count(ty);
        let width = element.complex_part().unwrap_or(element).width();
        let is_valid = if width == Some(0) {
            std::mem::replace(&mut data, vec![0; size]).is_empty()
        } else if element.width() != Some(1) {
            data.len() == size || Some(data.len()) == count.checked_mul(size)
        } else if let [byte @ (0 | 0xff)] = &mut data[..] {
            *byte &= 1;
            true
        } else {
            let is_valid = data.len() == count.div_ceil(8);
            data = data.iter().flat_map(|byte| (0..8).map(move |bit| byte >> bit & 1)).take(count).collect();
            is_valid
        };
        if !is_valid {
            let message = format_args!("elements hex data size is invalid for provided type: '{ty}'");
            return Err(self.fail_at(start, &message));
        }
        // Elements that differ only in the spare bits of their bytes are equal.
        let literal = Attr::dense_from_bytes(ty, &data);
        let padded = literal.as_dense().filter(|_| width.is_some_and(|width| width % 8 != 0) && data.len() > size);
        let uniform = padded.filter(|dense| (1..count).all(|index| dense.get(index) == dense.get(0)));
        Ok(uniform.map_or(literal, |dense| Attr::splat(ty, dense.get(0))))
    }
}

fn element_count(ty: Type) -> usize {
    let shape = ty.shape().unwrap_or_default();
    shape.iter().fold(1, |count: usize, &size| count.saturating_mul(size.try_into().unwrap_or(usize::MAX)))
}

/// What is wrong with the indices and values of a sparse literal of type `ty`.
fn sparse_fault(ty: Type, indices: Attr, index_shape: &[i64], value_shape: &[i64]) -> Option<String> {
    let shape = ty.shape()?;
    let &[count] = value_shape else { return Some("expected 1-d tensor for sparse element values".into()) };
    if index_shape != [count, shape.len() as i64] && (index_shape != [count] || shape.len() != 1) {
        let [shape, indices, values] = [shape, index_shape, value_shape].map(listed);
        return Some(format!(
            "expected shape ([{shape}]); inferred shape of indices literal ([{indices}]); \
             inferred shape of values literal ([{values}])"
        ));
    }
    let indices = indices.as_dense()?;
    (0..count as usize).find_map(|entry| {
        let index: Shape =
            (0..shape.len()).filter_map(|axis| indices.int(entry * shape.len() + axis).to_i64()).collect();
        index.iter().zip(shape).any(|(position, &size)| !(0..size).contains(position)).then(|| {
            let index = listed(&index);
            format!(
                "sparse index #{entry} is not contained within the value shape, with index=[{index}], and type='{ty}'"
            )
        })
    })
}
