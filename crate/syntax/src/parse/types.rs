//! The builtin types.

use passlab_ir::interfaces::VectorElements;
use passlab_ir::{Attr, AttrKind, DYNAMIC, FloatKind, Signedness, Type, TypeKind};
use smallvec::SmallVec;

use super::lexer::{self, Kind};
use super::{Parsed, Parser, causes};

const MAX_INTEGER_WIDTH: u32 = (1 << 24) - 1;

pub(crate) type TypeList = SmallVec<[Type; 4]>;
type Shape = SmallVec<[i64; 6]>;

impl Parser<'_> {
    /// Whether a type starts here.
    pub(crate) fn sees_type(&self) -> bool {
        match (self.token.kind, self.spelling()) {
            (Kind::LeftParen | Kind::Bang, _) => true,
            (Kind::Word, "index" | "none" | "memref" | "tensor" | "vector" | "complex" | "tuple") => true,
            (Kind::Word, word) => integer_spelling(word).is_some() || FloatKind::from_name(word).is_some(),
            (Kind::String, _) => self.spliced_type().is_some_and(|ty| ty.is_ok()),
            _ => false,
        }
    }

    #[inline]
    pub(super) fn any_type(&mut self) -> Parsed<Type> {
        if self.is_at(Kind::LeftParen) { self.nested(Self::function_type) } else { self.non_function_type() }
    }

    fn function_type(&mut self) -> Parsed<Type> {
        self.signature().map(|(inputs, results)| Type::function(&inputs, &results))
    }

    /// The inputs and results of a function type, which is not interned for it; or else the other type that is next.
    pub(crate) fn function_parts(&mut self) -> Parsed<Result<(TypeList, TypeList), Type>> {
        if self.is_at(Kind::LeftParen) {
            return self.nested(Self::signature).map(Ok);
        }
        let ty = self.any_type()?;
        Ok(ty.signature().map(|(inputs, results)| (inputs.into(), results.into())).ok_or(ty))
    }

    fn signature(&mut self) -> Parsed<(TypeList, TypeList)> {
        let inputs = self.parenthesized_types()?;
        self.require(Kind::Arrow, "expected '->' in function type")?;
        Ok((inputs, self.function_results()?))
    }

    /// One type that is no function, or any number in parentheses.
    pub(super) fn function_results(&mut self) -> Parsed<TypeList> {
        if self.is_at(Kind::LeftParen) {
            return self.parenthesized_types();
        }
        Ok(TypeList::from_slice(&[self.non_function_type()?]))
    }

    /// One type or more, with commas between.
    pub(super) fn type_list(&mut self) -> Parsed<TypeList> {
        let mut types = TypeList::new();
        self.separated(&mut |this| this.any_type().map(|ty| types.push(ty)))?;
        Ok(types)
    }

    fn parenthesized_types(&mut self) -> Parsed<TypeList> {
        self.require(Kind::LeftParen, "expected '('")?;
        let types = if self.is_at(Kind::RightParen) { TypeList::new() } else { self.type_list()? };
        self.require(Kind::RightParen, "expected ')'")?;
        Ok(types)
    }

    fn non_function_type(&mut self) -> Parsed<Type> {
        let ty = match &self.text.as_bytes()[self.token.start..self.token.end] {
            b"i32" => Type::I32,
            b"i64" => Type::I64,
            b"f32" => Type::F32,
            b"index" => Type::INDEX,
            _ => return self.rarer_type(),
        };
        self.advance();
        Ok(ty)
    }

    #[inline(never)]
    fn rarer_type(&mut self) -> Parsed<Type> {
        let ty = match (self.token.kind, self.spelling()) {
            (Kind::Word, "none") => Type::NONE,
            (Kind::Word, "memref") => return self.nested(Self::memref_type),
            (Kind::Word, "tensor") => return self.nested(Self::tensor_type),
            (Kind::Word, "vector") => return self.nested(Self::vector_type),
            (Kind::Word, "complex") => return self.nested(Self::complex_type),
            (Kind::Word, "tuple") => return self.nested(Self::tuple_type),
            (Kind::Bang, _) => return self.extended_type(),
            (Kind::String, word) => self.spliced_type().unwrap_or_else(|| self.number_type(word))?,
            (_, word) => self.number_type(word)?,
        };
        self.advance();
        Ok(ty)
    }

    fn number_type(&self, word: &str) -> Parsed<Type> {
        let Some((signedness, digits)) = integer_spelling(word) else {
            let float = FloatKind::from_name(word).map(Type::float);
            return float.ok_or_else(|| self.wrong_token(&"expected non-function type"));
        };
        match digits.parse() {
            Ok(width) if width <= MAX_INTEGER_WIDTH => Ok(Type::new(TypeKind::Integer { width, signedness })),
            Ok(_) => Err(self.fail(&format_args!("integer bitwidth is limited to {MAX_INTEGER_WIDTH} bits"))),
            Err(_) => Err(self.fail(&"invalid integer width")),
        }
    }

    /// Whether its own dialect alone could tell where it may stand.
    fn is_foreign_type(&self, ty: Type) -> bool {
        self.context.allow_unknown_syntax && matches!(ty.kind(), TypeKind::Opaque { .. })
    }

    fn is_foreign_attribute(&self, attr: Attr) -> bool {
        self.context.allow_unknown_syntax && matches!(attr.kind(), AttrKind::Opaque { .. })
    }

    fn complex_type(&mut self) -> Parsed<Type> {
        self.advance();
        self.require(Kind::Less, "expected '<' in complex type")?;
        let at = self.token.start;
        let part = self.any_type()?;
        self.require(Kind::Greater, "expected '>' in complex type")?;
        if !part.is_float() && !part.is_integer() && !self.is_foreign_type(part) {
            return Err(self.fail_at(at, &"invalid element type for complex"));
        }
        Ok(Type::new(TypeKind::Complex(part)))
    }

    fn tuple_type(&mut self) -> Parsed<Type> {
        self.advance();
        self.require(Kind::Less, "expected '<' in tuple type")?;
        let types = if self.is_at(Kind::Greater) { TypeList::new() } else { self.type_list()? };
        self.require(Kind::Greater, "expected '>' in tuple type")?;
        Ok(Type::new(TypeKind::Tuple(&types)))
    }

    fn vector_type(&mut self) -> Parsed<Type> {
        let start = self.advance().start;
        self.require(Kind::Less, "expected '<' in vector type")?;
        let mut shape = Shape::new();
        let mut scalable = SmallVec::<[bool; 8]>::new();
        while self.is_at(Kind::Integer) || self.is_at(Kind::LeftSquare) {
            let is_scalable = self.take_if(Kind::LeftSquare);
            shape.push(self.dimension_size()?);
            scalable.push(is_scalable);
            if is_scalable {
                self.advance();
                if !self.is_at(Kind::RightSquare) {
                    return Err(self.wrong_token(&"missing ']' closing scalable dimension"));
                }
            }
            self.finish_dimension()?;
        }
        let element = self.any_type()?;
        self.require(Kind::Greater, "expected '>' in vector type")?;
        let mut rules = self.context.dialects().filter_map(|dialect| dialect.interface::<VectorElements>());
        let is_plain = element.is_integer_or_index() || element.is_float() || self.is_foreign_type(element);
        if !is_plain && !rules.any(|rule| (rule.accepts)(element)) {
            return Err(self.fail_at(start, &"failed to verify 'elementType': VectorElementTypeInterface instance"));
        }
        if shape.contains(&0) {
            let message = format_args!("vector types must have positive constant sizes but got {}", listed(&shape));
            return Err(self.fail_at(start, &message));
        }
        Ok(Type::new(TypeKind::Vector { shape: &shape, scalable: &scalable, element }))
    }

    fn tensor_type(&mut self) -> Parsed<Type> {
        self.advance();
        self.require(Kind::Less, "expected '<' in tensor type")?;
        let shape = self.shape()?;
        let at = self.token.start;
        let element = self.any_type()?;
        // MLIR reads these three only through an alias, though it prints them in place.
        let has_encoding = self.take_if(Kind::Comma)
            && (self.sees_attribute() || matches!(self.spelling(), "array" | "strided" | "distinct"));
        let encoding = has_encoding.then(|| self.any_attribute(None)).transpose()?;
        self.require(Kind::Greater, "expected '>' in tensor type")?;
        if !is_number_or_vector(element)
            && !matches!(element.kind(), TypeKind::Opaque { .. } | TypeKind::Dialect { .. })
        {
            return Err(self.fail_at(at, &"invalid tensor element type"));
        }
        match (shape, encoding) {
            (Some(shape), _) => Ok(Type::new(TypeKind::Tensor { shape: &shape, element, encoding })),
            (None, None) => Ok(Type::new(TypeKind::UnrankedTensor { element })),
            (None, Some(_)) => Err(self.fail(&"cannot apply encoding to unranked tensor")),
        }
    }

    fn memref_type(&mut self) -> Parsed<Type> {
        let start = self.advance().start;
        self.require(Kind::Less, "expected '<' in memref type")?;
        let shape = self.shape()?;
        let at = self.token.start;
        let element = self.any_type()?;
        if !is_number_or_vector(element) && !element.is_memref() && !self.is_foreign_type(element) {
            return Err(self.fail_at(at, &"invalid memref element type"));
        }
        let (layout, memory_space) = self.layout_and_memory_space(shape.is_some())?;
        if let Some(fault) = layout.zip(shape.as_ref()).and_then(|(layout, shape)| layout_fault(layout, shape.len())) {
            return Err(self.fail_at(start, &fault));
        }
        if memory_space.is_some_and(|space| !is_memory_space(space) && !self.is_foreign_attribute(space)) {
            return Err(self.fail_at(start, &"unsupported memory space Attribute"));
        }
        Ok(match shape {
            Some(shape) => Type::memref(&shape, element, layout, memory_space),
            None => Type::unranked_memref(element, memory_space),
        })
    }

    /// What follows a memref's element type, up to and with the `>`.
    fn layout_and_memory_space(&mut self, is_ranked: bool) -> Parsed<(Option<Attr>, Option<Attr>)> {
        let mut layout = None;
        let mut memory_space = None;
        if self.take_if(Kind::Greater) {
            return Ok((None, None));
        }
        self.require(Kind::Comma, "expected ',' or '>' in memref type")?;
        if self.is_at(Kind::Greater) {
            return Err(self.wrong_token(&"expected list element"));
        }
        self.separated_until(Kind::Greater, ">", &mut |this| {
            let attr = this.any_attribute(None)?;
            let is_layout = matches!(attr.kind(), AttrKind::AffineMap(_) | AttrKind::Strided { .. });
            match (is_layout, memory_space) {
                (true, _) if !is_ranked => return Err(this.fail(&"cannot have affine map for unranked memref type")),
                (true, Some(_)) => return Err(this.fail(&"expected memory space to be last in memref type")),
                (false, Some(first)) if is_ranked && layout.is_none() && this.is_foreign_attribute(first) => {
                    layout = memory_space.replace(attr);
                }
                (false, Some(_)) => return Err(this.fail(&"multiple memory spaces specified in memref type")),
                (true, None) => layout = Some(attr),
                (false, None) => memory_space = Some(attr),
            }
            Ok(())
        })?;
        Ok((layout, memory_space))
    }

    /// The dimensions before an element type, or nothing for `*x`.
    fn shape(&mut self) -> Parsed<Option<Shape>> {
        if self.is_at(Kind::Star) {
            return self.finish_dimension().map(|()| None);
        }
        self.ranked_shape().map(Some)
    }

    pub(super) fn ranked_shape(&mut self) -> Parsed<Shape> {
        let mut shape = Shape::new();
        while self.is_at(Kind::Integer) || self.is_at(Kind::Question) {
            shape.push(if self.is_at(Kind::Question) { DYNAMIC } else { self.dimension_size()? });
            self.finish_dimension()?;
        }
        Ok(shape)
    }

    /// The size that the current token spells. It is not taken.
    fn dimension_size(&mut self) -> Parsed<i64> {
        // In a shape, `0xf32` is the size 0 and then an `x`.
        if self.spelling().starts_with("0x") {
            self.token.end = self.token.start + 1;
        }
        let size = lexer::unsigned(self.spelling()).and_then(|size| i64::try_from(size).ok());
        size.ok_or_else(|| self.fail(&"invalid dimension"))
    }

    /// Takes the last token of a dimension, and the `x` after it.
    fn finish_dimension(&mut self) -> Parsed {
        // Lexing the `x` would read the whole rest of the shape as one word, at every dimension.
        if self.text.as_bytes().get(self.token.end) == Some(&b'x') {
            self.resume_at(self.token.end + 1);
            return Ok(());
        }
        self.advance();
        if !self.spelling().starts_with('x') {
            return Err(self.wrong_token(&"expected 'x' in dimension list"));
        }
        self.resume_at(self.token.start + 1);
        Ok(())
    }
}

/// The signedness and the width's digits, if `word` spells an integer type.
pub(super) fn integer_spelling(word: &str) -> Option<(Signedness, &str)> {
    let (signedness, digits) = match word.as_bytes() {
        [b'i', ..] => (Signedness::Signless, &word[1..]),
        [b's', b'i', ..] => (Signedness::Signed, &word[2..]),
        [b'u', b'i', ..] => (Signedness::Unsigned, &word[2..]),
        _ => return None,
    };
    (!digits.is_empty() && digits.bytes().all(|digit| digit.is_ascii_digit())).then_some((signedness, digits))
}

/// Numbers as messages list them.
pub(super) fn listed(numbers: &[i64]) -> String {
    numbers.iter().map(i64::to_string).collect::<Vec<_>>().join(", ")
}

fn is_number_or_vector(ty: Type) -> bool {
    ty.is_integer_or_index() || ty.is_float() || ty.is_vector() || ty.complex_part().is_some()
}

fn layout_fault(layout: Attr, rank: usize) -> Option<String> {
    match layout.kind() {
        AttrKind::AffineMap(map) if map.dims as usize != rank => {
            Some(format!("memref layout mismatch between rank and affine map: {rank} != {}", map.dims))
        }
        AttrKind::Strided { strides, .. } if strides.len() != rank => {
            Some("expected the number of strides to match the rank".into())
        }
        _ => None,
    }
}

fn is_memory_space(attr: Attr) -> bool {
    use AttrKind::*;
    match attr.kind() {
        Integer { .. } | String { .. } | Dictionary(_) | Enum { .. } | Dialect { .. } => true,
        // It is opaque only here: MLIR would know it, and take it.
        Opaque { dialect, .. } => causes::is_upstream(&dialect),
        _ => false,
    }
}
