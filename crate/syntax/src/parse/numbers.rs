//! Integer and float literals.

use std::ops::RangeInclusive;

use passlab_ir::{Attr, Float, FloatKind, Int, Signedness, Type, TypeKind};

use super::lexer::{self, Kind, Token};
use super::{Parsed, Parser};

/// Reading decimal digits takes quadratic time. This many spell a number of over a million bits.
const MAX_DECIMAL_DIGITS: usize = 400_000;

/// A token that stands for one scalar, and the sign before it.
#[derive(Clone, Copy)]
pub(super) struct Literal {
    pub token: Token,
    pub is_negative: bool,
}

impl Parser<'_> {
    /// A number with an optional sign and, unless `ty` is given, an optional type.
    pub(super) fn number_attribute(&mut self, ty: Option<Type>) -> Parsed<Attr> {
        let is_negative = self.take_if(Kind::Minus);
        if !self.is_at(Kind::Integer) && !self.is_at(Kind::Float) {
            return Err(self.wrong_token(&"expected constant integer or floating point value"));
        }
        let literal = Literal { token: self.advance(), is_negative };
        let is_float = literal.token.kind == Kind::Float;
        let ty = self.trailing_type(ty)?.unwrap_or(if is_float { Type::F64 } else { Type::I64 });
        if let Some(kind) = ty.float_kind() {
            return self.float_of(literal, kind).map(Attr::float);
        }
        let fail = |message: &str| self.fail_at(literal.token.start, &message);
        if is_float {
            return Err(self.fail(&"floating point value not valid for specified type"));
        }
        if !ty.is_integer_or_index() {
            return Err(fail("integer literal not valid for specified type"));
        }
        if is_negative && ty.is_unsigned_integer() {
            return Err(fail("negative integer literal not valid for unsigned integer type"));
        }
        let value = self.int_of(literal, ty)?.ok_or_else(|| fail("integer constant out of range for attribute"))?;
        self.spend(value.width() as usize / 8, literal.token.start)?;
        Ok(Attr::int(ty, &value))
    }

    /// `known` if there is one, or else the type after a colon, if one follows.
    pub(super) fn trailing_type(&mut self, known: Option<Type>) -> Parsed<Option<Type>> {
        if known.is_none() && self.take_if(Kind::Colon) { self.any_type().map(Some) } else { Ok(known) }
    }

    /// The value of an integer token in the integer or index type `ty`, if it fits.
    pub(super) fn int_of(&self, literal: Literal, ty: Type) -> Parsed<Option<Int>> {
        let magnitude = self.magnitude(literal.token)?;
        let width = ty.constant_width().unwrap_or(0);
        if magnitude.width() > width {
            return Ok(None);
        }
        let value = magnitude.resize_unsigned(width);
        if literal.is_negative {
            return Ok(Some(value.wrapping_neg()).filter(Int::is_negative));
        }
        let is_signed = matches!(ty.kind(), TypeKind::Index | TypeKind::Integer { signedness: Signedness::Signed, .. });
        Ok((!is_signed || !value.is_negative()).then_some(value))
    }

    /// The value of an integer token, in the fewest bits that hold it.
    fn magnitude(&self, token: Token) -> Parsed<Int> {
        let (digits, radix) = lexer::digits(self.spelling_of(token));
        let value = if radix == 10 && digits.len() > MAX_DECIMAL_DIGITS { None } else { Int::parse(digits, radix) };
        value.ok_or_else(|| {
            let message = format_args!("integer literal is too long: it may have {MAX_DECIMAL_DIGITS} decimal digits");
            self.fail_at(token.start, &message)
        })
    }

    /// The value of a decimal float, or of a float's bits in hexadecimal.
    pub(super) fn float_of(&self, Literal { token, is_negative }: Literal, kind: FloatKind) -> Parsed<Float> {
        let fail = |message: &str| self.fail_at(token.start, &message);
        let spelling = self.spelling_of(token);
        match token.kind {
            Kind::Float => {
                Float::from_decimal(kind, spelling, is_negative).ok_or_else(|| fail("floating point value too large"))
            }
            Kind::Integer if self.is_spliced(token.start) => {
                Float::from_decimal(kind, &format!("{spelling}.0"), is_negative)
                    .ok_or_else(|| fail("floating point value too large"))
            }
            Kind::Integer if !spelling.starts_with("0x") => {
                let error = fail("unexpected decimal integer literal for a floating point value");
                Err(error.with_note(self.locate(token.start), "add a trailing dot to make the literal a float"))
            }
            Kind::Integer if is_negative => Err(fail("hexadecimal float literal should not have a leading minus")),
            Kind::Integer => {
                let bits = Some(self.magnitude(token)?).filter(|bits| bits.width() <= kind.width());
                let bits = bits.and_then(|bits| bits.to_u128());
                Ok(Float::from_bits(
                    kind,
                    bits.ok_or_else(|| fail("hexadecimal float constant out of range for type"))?,
                ))
            }
            _ => Err(fail("expected floating point literal")),
        }
    }

    /// `true`, `false` or an integer with an optional sign, if one is next. It must lie in `range`.
    pub(super) fn integer_within(&mut self, range: RangeInclusive<i128>) -> Parsed<Option<i128>> {
        let at = self.token.start;
        if let Some(value) = self.take_bool() {
            return Ok(Some(value.into()));
        }
        let is_negative = self.take_if(Kind::Minus);
        if !is_negative && !self.is_at(Kind::Integer) {
            return Ok(None);
        }
        let magnitude = lexer::unsigned(self.require(Kind::Integer, "expected integer value")?);
        match magnitude.map(|magnitude| if is_negative { -i128::from(magnitude) } else { magnitude.into() }) {
            Some(value) if range.contains(&value) => Ok(Some(value)),
            _ => Err(self.fail_at(at, &"integer value too large")),
        }
    }

    pub(super) fn take_bool(&mut self) -> Option<bool> {
        if self.take_word("true") { Some(true) } else { self.take_word("false").then_some(false) }
    }
}
