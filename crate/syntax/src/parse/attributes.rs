//! The builtin attributes, but for numbers, shaped literals, locations and affine structures.

use passlab_ir::{Attr, AttrKind, DYNAMIC, Name, NamedAttr, Type};
use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use super::lexer::{self, Kind};
use super::numbers::Literal;
use super::tokens::{BRACES, SQUARES};
use super::{Parsed, Parser};

/// Up to this many entries, a search finds a repeated key sooner than a hash set does.
const SMALL_DICTIONARY: usize = 16;

impl Parser<'_> {
    /// Any attribute. Where `ty` is given, a literal has that type and none follows it.
    pub(super) fn any_attribute(&mut self, ty: Option<Type>) -> Parsed<Attr> {
        if let Some(value) = self.take_bool() {
            return Ok(Attr::bool(value));
        }
        match (self.token.kind, self.spelling()) {
            (Kind::Integer | Kind::Float | Kind::Minus, _) => self.number_attribute(ty),
            (Kind::String, _) => self.string_attribute(ty),
            (Kind::Symbol, _) => self.symbol_reference(),
            (Kind::Hash, _) => self.extended_attribute(ty),
            (Kind::LeftSquare, _) => self.nested(Self::array),
            (Kind::LeftBrace, _) => self.nested(Self::dictionary),
            (Kind::Word, "affine_map") => self.affine_map_attribute(),
            (Kind::Word, "affine_set") => self.integer_set_attribute(),
            (Kind::Word, "array") => self.dense_array(),
            (Kind::Word, "dense") => self.dense_attribute(ty),
            (Kind::Word, "dense_resource") => self.resource_attribute(ty),
            (Kind::Word, "sparse") => self.sparse_attribute(ty),
            (Kind::Word, "strided") => self.strided_layout(),
            (Kind::Word, "distinct") => self.nested(|this| this.distinct(ty)),
            (Kind::Word, "loc") => self.location_attribute(),
            _ if self.take_word("unit") => Ok(Attr::UNIT),
            _ if self.sees_type() => self.any_type().map(Attr::of_type),
            _ => Err(self.wrong_token(&"expected attribute value")),
        }
    }

    /// An attribute, if one starts here.
    pub(super) fn attribute_if_any(&mut self, ty: Option<Type>) -> Parsed<Option<Attr>> {
        self.sees_attribute().then(|| self.any_attribute(ty)).transpose()
    }

    pub(crate) fn sees_attribute(&self) -> bool {
        use Kind::*;
        match (self.token.kind, self.spelling()) {
            (Integer | Float | Minus | String | Symbol | Hash | LeftSquare | LeftBrace, _) => true,
            (Word, "affine_map" | "affine_set" | "dense" | "dense_resource" | "sparse") => true,
            (Word, "true" | "false" | "loc" | "unit") => true,
            _ => self.sees_type(),
        }
    }

    fn string_attribute(&mut self, ty: Option<Type>) -> Parsed<Attr> {
        let value = self.string_if_any().ok_or_else(|| self.fail(&"expected string"))?;
        let ty = self.trailing_type(ty)?.filter(|&ty| ty != Type::NONE);
        Ok(Attr::new(AttrKind::String { value, ty }))
    }

    fn symbol_reference(&mut self) -> Parsed<Attr> {
        let mut path = SmallVec::<[Name; 2]>::from_iter(self.take_symbol());
        while self.is_at(Kind::Colon) && lexer::lex(self.text.as_bytes(), self.token.end).kind == Kind::Colon {
            self.advance();
            self.advance();
            let at = self.token.start;
            path.push(
                self.take_symbol().ok_or_else(|| self.fail_at(at, &"expected nested symbol reference identifier"))?,
            );
        }
        Ok(Attr::new(AttrKind::SymbolRef { root: path[0], nested: &path[1..] }))
    }

    fn array(&mut self) -> Parsed<Attr> {
        self.advance();
        let mut elements = SmallVec::<[Attr; 4]>::new();
        self.separated_until(Kind::RightSquare, "]", &mut |this| {
            this.any_attribute(None).map(|attr| elements.push(attr))
        })?;
        Ok(Attr::array(&elements))
    }

    fn dictionary(&mut self) -> Parsed<Attr> {
        let mut entries = Vec::new();
        self.dictionary_entries(&mut entries)?;
        Ok(Attr::dictionary(entries))
    }

    /// Appends the entries of `{name = value, …}`.
    pub(super) fn dictionary_entries(&mut self, entries: &mut Vec<NamedAttr>) -> Parsed {
        let first = entries.len();
        let mut later_names = FxHashSet::default();
        self.bracketed(BRACES, " in attribute dictionary", &mut |this| {
            let at = this.token.start;
            let name = this.take_word_or_string().ok_or_else(|| this.wrong_token(&"expected attribute name"))?;
            if name.is_empty() {
                return Err(this.fail_at(at, &"expected valid attribute name"));
            }
            let known = &entries[first..];
            let is_repeated = known.iter().take(SMALL_DICTIONARY).any(|entry| entry.name == name)
                || (known.len() >= SMALL_DICTIONARY && !later_names.insert(name));
            if is_repeated {
                return Err(this.fail_at(at, &format_args!("duplicate key '{name}' in dictionary attribute")));
            }
            let value = if this.take_if(Kind::Equal) { this.any_attribute(None)? } else { Attr::UNIT };
            entries.push(NamedAttr { name, value });
            Ok(())
        })
    }

    /// `array<type: element, …>`
    fn dense_array(&mut self) -> Parsed<Attr> {
        self.advance();
        self.require(Kind::Less, "expected '<' after 'array'")?;
        let at = self.token.start;
        let element = self.any_type()?;
        let Some(width) = element.width() else {
            return Err(self.fail_at(at, &format_args!("expected integer or float type, got: '{element}'")));
        };
        if !(width.is_multiple_of(8) || element.is_integer() && width == 1) {
            return Err(self.fail_at(at, &"element type bitwidth must be a multiple of 8"));
        }
        let is_narrow_integer = element.is_integer() && width <= 64;
        let mut integers = SmallVec::<[i64; 8]>::new();
        let mut others = Vec::new();
        if !self.is_at(Kind::Greater) {
            self.require(Kind::Colon, "expected ':' after dense array type")?;
            self.separated(&mut |this| {
                let literal = Literal { is_negative: this.take_if(Kind::Minus), token: this.token };
                if let Some(kind) = element.float_kind() {
                    others.push(Attr::float(this.float_of(literal, kind)?));
                    this.advance();
                } else if is_narrow_integer {
                    let value = this.dense_array_integer(literal, element)?;
                    integers.push(if width == 1 { value.is_one().into() } else { value.to_i64().unwrap_or(0) });
                } else {
                    this.spend(width as usize / 8, literal.token.start)?;
                    others.push(Attr::int(element, &this.dense_array_integer(literal, element)?));
                }
                Ok(())
            })?;
        }
        self.require(Kind::Greater, "expected '>' to close an array attribute")?;
        Ok(if is_narrow_integer {
            Attr::int_array(element, &integers)
        } else {
            Attr::new(AttrKind::ScalarArray { element, values: &others })
        })
    }

    fn dense_array_integer(&mut self, literal: Literal, element: Type) -> Parsed<passlab_ir::Int> {
        let is_bool = self.sees_word("true") || self.sees_word("false");
        if is_bool && element.width() != Some(1) {
            return Err(self.fail(&"expected i1 type for 'true' or 'false' values"));
        }
        if let Some(value) = self.take_bool() {
            return Ok(passlab_ir::Int::from_bool(value));
        }
        if !self.is_at(Kind::Integer) {
            return Err(self.fail(&"expected integer literal"));
        }
        if element.width() == Some(1) {
            self.advance();
            return Err(self.fail(&"expected 'true' or 'false' values for i1 type"));
        }
        self.advance();
        self.int_of(literal, element)?.ok_or_else(|| self.fail(&"integer constant out of range"))
    }

    /// `strided<[stride, …], offset: offset>`
    fn strided_layout(&mut self) -> Parsed<Attr> {
        self.advance();
        self.require(Kind::Less, "expected '<' after 'strided'")?;
        let mut strides = SmallVec::<[i64; 6]>::new();
        let mut offset = 0;
        self.bracketed(SQUARES, "", &mut |this| this.stride().map(|stride| strides.push(stride)))?;
        if !self.is_at(Kind::Greater) {
            self.require(Kind::Comma, "expected ','")?;
            if !self.take_word("offset") {
                return Err(self.wrong_token(&"expected 'offset' after comma"));
            }
            self.require(Kind::Colon, "expected ':' after 'offset'")?;
            offset = self.stride()?;
        }
        self.require(Kind::Greater, "expected '>'")?;
        Ok(Attr::strided(&strides, offset))
    }

    fn stride(&mut self) -> Parsed<i64> {
        if self.take_if(Kind::Question) {
            return Ok(DYNAMIC);
        }
        let at = self.token.start;
        let is_negative = self.take_if(Kind::Minus);
        let size = lexer::unsigned(self.spelling()).and_then(|size| i64::try_from(size).ok());
        let size = size.ok_or_else(|| self.fail_at(at, &"expected a 64-bit signed integer or '?'"))?;
        self.advance();
        Ok(if is_negative { -size } else { size })
    }

    /// `distinct[id]<attribute>`
    fn distinct(&mut self, ty: Option<Type>) -> Parsed<Attr> {
        let start = self.advance().start;
        self.require(Kind::LeftSquare, "expected '[' after 'distinct'")?;
        let id = lexer::unsigned(self.require(Kind::Integer, "expected distinct ID")?);
        let id = id.ok_or_else(|| self.fail(&"expected an unsigned 64-bit integer"))?;
        self.require(Kind::RightSquare, "expected ']' to close distinct ID")?;
        self.require(Kind::Less, "expected '<' after distinct ID")?;
        let referenced = if self.is_at(Kind::Greater) { Attr::UNIT } else { self.any_attribute(ty)? };
        self.require(Kind::Greater, "expected '>' to close distinct attribute")?;
        self.ties += 1;
        let (attr, earlier) = *self.distinct.entry(id).or_insert_with(|| (Attr::distinct(referenced), referenced));
        if earlier != referenced {
            let message = format_args!("referenced attribute does not match previous definition: {earlier}");
            return Err(self.fail_at(start, &message));
        }
        Ok(attr)
    }
}
