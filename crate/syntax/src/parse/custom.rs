//! The parser as dialects and format strings see it.

use std::fmt::Display;

use passlab_ir::text::{Argument, AttrParser, Delimiter, OpParser, Operand, Operands, list};
use passlab_ir::{
    AffineExpr, AffineMap, Attr, AttrConstraint, AttrSyntax, BlockId, Body, Diagnostic, EnumStorage, Location, Name,
    NamedAttr, OpId, OpState, RegionId, Type, Types, ValueId,
};

use super::affine::Inputs;
use super::lexer::{self, Kind};
use super::properties::{is_right_kind, set_properties};
use super::tokens::{PARENS, SQUARES};
use super::{Parsed, Parser};

/// A token that a format spells.
#[derive(Clone, Copy)]
pub(crate) struct Literal {
    pub text: &'static str,
    kind: Kind,
}

impl Literal {
    pub fn new(text: &'static str) -> Self {
        Self { text, kind: lexer::lex(text.as_bytes(), 0).kind }
    }
}

impl AttrParser for Parser<'_> {
    #[inline]
    fn position(&self) -> usize {
        self.token.start
    }

    fn definition_name(&self) -> &'static str {
        self.current.definition
    }

    fn name_position(&self) -> usize {
        self.current.at
    }

    fn location_at(&self, position: usize) -> Location {
        self.locate(position)
    }

    #[cold]
    fn error_at(&self, position: usize, message: &dyn Display) -> Diagnostic {
        if self.current.is_custom_op {
            self.fail_at(position, &format_args!("custom op '{}' {message}", self.current.name))
        } else {
            self.fail_at(position, message)
        }
    }

    #[inline]
    fn sees(&self, token: &str) -> bool {
        match (&self.text.as_bytes()[self.token.start..self.token.end], token.as_bytes()) {
            ([next], [wanted]) => next == wanted,
            (next, wanted) => next == wanted,
        }
    }

    #[inline]
    fn take(&mut self, token: &str) -> bool {
        self.sees(token) && self.take_if(self.token.kind)
    }

    #[inline]
    fn expect(&mut self, token: &str) -> Parsed {
        if self.take(token) { Ok(()) } else { Err(self.missing(token)) }
    }

    fn take_keyword(&mut self) -> Option<Name> {
        let word = self.spelling();
        self.take_if(Kind::Word).then(|| Name::new(word))
    }

    fn take_string(&mut self) -> Option<Name> {
        self.string_if_any()
    }

    fn take_symbol_name(&mut self) -> Option<Name> {
        self.take_symbol()
    }

    fn sees_hex_digits(&self) -> Option<usize> {
        self.spelling().strip_prefix("0x").map(str::len)
    }

    fn take_integer(&mut self) -> Parsed<Option<i64>> {
        Ok(self.integer_within(i64::MIN.into()..=i64::MAX.into())?.map(|value| value as i64))
    }

    fn take_unsigned(&mut self, width: u32) -> Parsed<Option<u64>> {
        let most = u64::MAX >> (64 - width);
        Ok(self.integer_within(-(1 << (width - 1))..=most.into())?.map(|value| value as u64 & most))
    }

    #[inline]
    fn ty(&mut self) -> Parsed<Type> {
        self.any_type()
    }

    fn take_type(&mut self) -> Parsed<Option<Type>> {
        self.sees_type().then(|| self.any_type()).transpose()
    }

    fn inner_type(&mut self, parse: fn(&mut dyn AttrParser) -> Parsed<Type>) -> Parsed<Type> {
        self.nested(|this| parse(this))
    }

    fn named_type(&mut self, name: Name, ty: Type) -> Type {
        self.spelt_named_types.push((name, ty));
        *self.named_types.entry(name).or_insert(ty)
    }

    fn open_types(&mut self) -> &mut Vec<Name> {
        &mut self.open_types
    }

    fn types(&mut self) -> Parsed<Types> {
        self.type_list().map(|types| types[..].into())
    }

    fn dimensions(&mut self) -> Parsed<Vec<i64>> {
        self.ranked_shape().map(|shape| shape.into_vec())
    }

    fn attr_of_type(&mut self, ty: Option<Type>) -> Parsed<Attr> {
        self.any_attribute(ty)
    }

    fn take_attr(&mut self, ty: Option<Type>) -> Parsed<Option<Attr>> {
        self.attribute_if_any(ty)
    }

    fn affine_map(&mut self) -> Parsed<Attr> {
        self.bare_affine_map()
    }

    fn set_properties(&mut self, state: &mut OpState, properties: Attr) -> Parsed {
        set_properties(state, properties)
    }

    fn property(&mut self, constraint: &AttrConstraint) -> Parsed<Attr> {
        match constraint.syntax {
            AttrSyntax::Any | AttrSyntax::Array | AttrSyntax::Type | AttrSyntax::Unit => {
                self.attribute_of_kind(constraint, None)
            }
            AttrSyntax::Typed(ty) => self.attribute_of_kind(constraint, Some(ty)),
            AttrSyntax::SymbolName => self.symbol_name().map(Attr::string),
            _ if self.is_at(Kind::Hash) => self.attribute_of_kind(constraint, None),
            AttrSyntax::IntArray(element) => self.stripped_array(element),
            AttrSyntax::Enum(def) => self.enum_value(def),
            AttrSyntax::Dialect(def) => self.nested(|this| this.parameters_of(def)),
        }
    }

    fn take_dictionary(&mut self) -> Parsed<Vec<NamedAttr>> {
        let mut entries = Vec::new();
        if self.is_at(Kind::LeftBrace) {
            self.dictionary_entries(&mut entries)?;
        }
        Ok(entries)
    }

    fn take_dictionary_with_keyword(&mut self) -> Parsed<Vec<NamedAttr>> {
        let mut entries = Vec::new();
        if self.take_word("attributes") {
            self.dictionary_entries(&mut entries)?;
        }
        Ok(entries)
    }
}

impl OpParser for Parser<'_> {
    fn body(&mut self) -> &mut Body {
        &mut self.frame.body
    }

    fn op_name(&mut self) -> Parsed<&'static passlab_ir::OpDef> {
        if !self.is_at(Kind::Word) {
            return Err(self.fail_at(self.position(), &"expected bare identifier or keyword"));
        }
        let name = self.advance();
        match self.custom_op_named(name)? {
            def if def.owns_body() => {
                Err(Diagnostic::error(self.current.location, format_args!("'{}' op requires one region", def.name)))
            }
            def => Ok(def),
        }
    }

    #[inline]
    fn operand(&mut self) -> Parsed<Operand> {
        self.value_use()
    }

    fn take_operand(&mut self) -> Parsed<Option<Operand>> {
        self.is_at(Kind::Value).then(|| self.value_use()).transpose()
    }

    fn operands(&mut self, delimiter: Delimiter) -> Parsed<Operands> {
        let mut operands = Operands::new();
        let element = &mut |this: &mut Self| this.value_use().map(|operand| operands.push(operand));
        match delimiter {
            Delimiter::None if self.is_at(Kind::Value) => self.separated(element)?,
            Delimiter::None => {}
            Delimiter::Parens => self.bracketed(PARENS, " in operand list", element)?,
            Delimiter::Squares => self.bracketed(SQUARES, " in operand list", element)?,
            _ => return list(self, delimiter, Self::value_use).map(Operands::from),
        }
        Ok(operands)
    }

    #[inline]
    fn resolve(&mut self, operand: Operand, ty: Type) -> Parsed<ValueId> {
        self.resolve_use(operand, ty)
    }

    fn take_argument(&mut self, typed: bool) -> Parsed<Option<Argument>> {
        if !self.is_at(Kind::Value) {
            return Ok(None);
        }
        let name = self.argument_name()?;
        let (ty, attributes) =
            if typed { (self.colon_type()?, self.take_dictionary()?) } else { (Type::NONE, Vec::new()) };
        Ok(Some(Argument { name, ty, attributes, location: self.trailing_location()? }))
    }

    fn take_location(&mut self) -> Parsed<Option<Location>> {
        self.trailing_location()
    }

    fn region(&mut self, arguments: &[Argument]) -> Parsed<RegionId> {
        self.region_with(arguments)
    }

    fn generic_op(&mut self, block: BlockId) -> Parsed<OpId> {
        if !self.is_at(Kind::String) {
            return Err(self.wrong_token(&"expected operation name in quotes"));
        }
        self.unnamed_operation(block, self.token.start)
    }

    fn successor(&mut self) -> Parsed<BlockId> {
        self.successor_block()
    }

    fn affine_map_of_operands(&mut self, delimiter: Delimiter) -> Parsed<(AffineMap, Operands)> {
        let mut inputs = Inputs::of_values();
        let results = list(self, delimiter, |this| this.sum(&mut inputs))?;
        let map = AffineMap::new(inputs.dims, inputs.symbols, results);
        Ok((map, inputs.dim_values.into_iter().chain(inputs.symbol_values).collect()))
    }

    fn affine_expr_of_operands(&mut self, dimensions: &mut Operands, symbols: &mut Operands) -> Parsed<AffineExpr> {
        let mut inputs = Inputs::after(dimensions.len(), symbols.len());
        let expr = self.sum(&mut inputs)?;
        dimensions.extend(inputs.dim_values);
        symbols.extend(inputs.symbol_values);
        Ok(expr)
    }

    #[inline]
    fn attr_dict(&mut self, state: &mut OpState) -> Parsed {
        if self.is_at(Kind::LeftBrace) { self.op_dictionary(state) } else { Ok(()) }
    }

    fn attr_dict_with_keyword(&mut self, state: &mut OpState) -> Parsed {
        if self.take_word("attributes") { self.op_dictionary(state) } else { Ok(()) }
    }
}

impl Parser<'_> {
    #[inline]
    pub(crate) fn sees_literal(&self, literal: &Literal) -> bool {
        self.is_at(literal.kind) && (literal.kind != Kind::Word || self.sees(literal.text))
    }

    #[inline]
    pub(crate) fn expect_literal(&mut self, literal: &Literal) -> Parsed {
        if self.sees_literal(literal) && self.take_if(self.token.kind) {
            Ok(())
        } else {
            Err(self.missing(literal.text))
        }
    }

    /// A missing keyword is the op's complaint, and missing punctuation the parser's.
    #[cold]
    fn missing(&self, token: &str) -> Diagnostic {
        let message = format_args!("expected '{token}'");
        if token.starts_with(|first: char| first.is_ascii_alphabetic() || first == '_') {
            self.error(&message)
        } else {
            self.wrong_token(&message)
        }
    }

    fn attribute_of_kind(&mut self, constraint: &AttrConstraint, ty: Option<Type>) -> Parsed<Attr> {
        let at = self.token.start;
        let attr = self.any_attribute(ty)?;
        if is_right_kind(constraint, attr) {
            Ok(attr)
        } else {
            Err(self.error_at(at, &"invalid kind of attribute specified"))
        }
    }

    /// `[1, 2]`, as a dense array.
    fn stripped_array(&mut self, element: Type) -> Parsed<Attr> {
        let width = element.width().unwrap_or(64);
        let values = list(self, Delimiter::Squares, |this| {
            let at = this.token.start;
            let value = this.integer()?;
            let fits = if width == 1 { matches!(value, 0 | 1) } else { matches!(value >> (width - 1), 0 | -1) };
            if fits { Ok(value) } else { Err(this.error_at(at, &"integer value too large")) }
        })?;
        Ok(Attr::int_array(element, &values))
    }

    /// Whether a property with this constraint starts here.
    pub(crate) fn sees_property(&self, constraint: &AttrConstraint) -> bool {
        let accepts = constraint.accepts;
        match constraint.syntax {
            AttrSyntax::Any | AttrSyntax::Array if accepts(Attr::array(&[])) && !accepts(Attr::UNIT) => {
                self.is_at(Kind::LeftSquare)
            }
            AttrSyntax::Any | AttrSyntax::Array | AttrSyntax::Type | AttrSyntax::Unit => self.sees_attribute(),
            AttrSyntax::Typed(ty) if ty == Type::NONE => {
                self.is_at(if accepts(Attr::symbol_ref("any")) { Kind::Symbol } else { Kind::String })
            }
            AttrSyntax::Typed(_) => self.sees_attribute(),
            AttrSyntax::SymbolName => self.is_at(Kind::Symbol),
            _ if self.is_at(Kind::Hash) => true,
            AttrSyntax::IntArray(_) => self.is_at(Kind::LeftSquare),
            AttrSyntax::Enum(def) if !matches!(def.storage, EnumStorage::Angled(_)) => {
                def.case_named(self.spelling().trim_matches('"')).is_some()
            }
            AttrSyntax::Enum(_) | AttrSyntax::Dialect(_) => self.is_at(Kind::Less),
        }
    }

    pub(crate) fn sees_operand(&self) -> bool {
        self.is_at(Kind::Value)
    }

    pub(crate) fn sees_successor(&self) -> bool {
        self.is_at(Kind::Label)
    }
}
