//! The parser as custom syntax sees it.
//!
//! A method named `take_…` gives `None` or `false`, and moves nothing, unless its subject is next. The others fail.
//! A token is given by its text: punctuation such as `"("` and `"->"`, or a keyword.

use std::fmt::Display;

use smallvec::SmallVec;

use crate::{
    AffineExpr, AffineMap, Attr, AttrConstraint, BlockId, Body, Diagnostic, Location, Name, NamedAttr, OpId, OpState,
    RegionId, Span, Type, Types, ValueId, ValueIds,
};

pub type Parsed<T = ()> = Result<T, Diagnostic>;

/// `%name` or `%name#index`, whose type is not known yet.
#[derive(Clone, Copy, Debug)]
pub struct Operand {
    pub name: Span,
    pub index: u32,
}

pub type Operands = SmallVec<[Operand; 4]>;

/// An argument of a region's entry block, which the op's syntax names ahead of the region.
#[derive(Clone, Debug)]
pub struct Argument {
    /// Empty for an argument with no name, as in a function's declaration.
    pub name: Span,
    pub ty: Type,
    pub attributes: Vec<NamedAttr>,
    pub location: Option<Location>,
}

/// The brackets around a list with commas. Without brackets, a list has at least one element.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Delimiter {
    None,
    Parens,
    Squares,
    Angles,
    Braces,
    /// The whole list may be absent.
    OptionalParens,
    OptionalSquares,
}

impl Delimiter {
    pub fn brackets(self) -> Option<(&'static str, &'static str)> {
        match self {
            Self::None => None,
            Self::Parens | Self::OptionalParens => Some(("(", ")")),
            Self::Squares | Self::OptionalSquares => Some(("[", "]")),
            Self::Angles => Some(("<", ">")),
            Self::Braces => Some(("{", "}")),
        }
    }

    pub fn is_optional(self) -> bool {
        matches!(self, Self::OptionalParens | Self::OptionalSquares)
    }
}

/// Reads tokens, types and attributes.
pub trait AttrParser {
    /// The byte offset of the next token.
    fn position(&self) -> usize;
    /// The byte offset of the name of the op, type or attribute that is being parsed.
    fn name_position(&self) -> usize;
    /// The full name of the dialect's type or attribute that is being parsed, for a function that serves several.
    fn definition_name(&self) -> &'static str;
    fn location_at(&self, position: usize) -> Location;
    /// Inside an op, the message gets the prefix "custom op 'name' ".
    fn error_at(&self, position: usize, message: &dyn Display) -> Diagnostic;

    fn sees(&self, token: &str) -> bool;
    fn take(&mut self, token: &str) -> bool;
    fn expect(&mut self, token: &str) -> Parsed;
    fn take_keyword(&mut self) -> Option<Name>;
    fn take_string(&mut self) -> Option<Name>;
    /// `@name`.
    fn take_symbol_name(&mut self) -> Option<Name>;
    /// How many digits the next token has, if it is a hexadecimal number.
    fn sees_hex_digits(&self) -> Option<usize>;
    /// An integer, with or without a minus, that fits 64 bits.
    fn take_integer(&mut self) -> Parsed<Option<i64>>;
    /// An integer that fits `width` bits, from 1 to 64. One with a minus wraps around.
    fn take_unsigned(&mut self, width: u32) -> Parsed<Option<u64>>;

    fn ty(&mut self) -> Parsed<Type>;
    fn take_type(&mut self) -> Parsed<Option<Type>>;
    /// Runs the parser of a type that stands without its dialect inside another, as one more level of nesting.
    fn inner_type(&mut self, parse: fn(&mut dyn AttrParser) -> Parsed<Type>) -> Parsed<Type>;
    /// The first type that this text has given a name to, which is `ty` if the name is new.
    fn named_type(&mut self, name: Name, ty: Type) -> Type;
    /// The names of the types whose bodies are being read, which a recursive type's parser keeps up to date.
    fn open_types(&mut self) -> &mut Vec<Name>;
    /// `2x?x`, up to the element type.
    fn dimensions(&mut self) -> Parsed<Vec<i64>>;

    /// With a type given, a literal takes that one, and none follows it in the text.
    fn attr_of_type(&mut self, ty: Option<Type>) -> Parsed<Attr>;
    fn take_attr(&mut self, ty: Option<Type>) -> Parsed<Option<Attr>>;
    /// `(d0) -> (d0)`, without `affine_map<…>` around it.
    fn affine_map(&mut self) -> Parsed<Attr>;
    /// Gives the op the properties that stood in `<…>`.
    fn set_properties(&mut self, state: &mut OpState, properties: Attr) -> Parsed;
    /// A property as a format string spells it.
    fn property(&mut self, constraint: &AttrConstraint) -> Parsed<Attr>;
    /// `{name = value, …}`, or nothing.
    fn take_dictionary(&mut self) -> Parsed<Vec<NamedAttr>>;
    /// `attributes {name = value, …}`, or nothing.
    fn take_dictionary_with_keyword(&mut self) -> Parsed<Vec<NamedAttr>>;

    /// An error at the next token.
    fn error(&self, message: &dyn Display) -> Diagnostic {
        self.error_at(self.position(), message)
    }

    fn keyword(&mut self) -> Parsed<Name> {
        self.take_keyword().ok_or_else(|| self.error(&"expected valid keyword"))
    }

    fn string(&mut self) -> Parsed<Name> {
        self.take_string().ok_or_else(|| self.error(&"expected string"))
    }

    fn symbol_name(&mut self) -> Parsed<Name> {
        self.take_symbol_name().ok_or_else(|| self.error(&"expected valid '@'-identifier for symbol name"))
    }

    fn integer(&mut self) -> Parsed<i64> {
        self.take_integer()?.ok_or_else(|| self.error(&"expected integer value"))
    }

    fn unsigned(&mut self, width: u32) -> Parsed<u64> {
        self.take_unsigned(width)?.ok_or_else(|| self.error(&"expected integer value"))
    }

    fn attr(&mut self) -> Parsed<Attr> {
        self.attr_of_type(None)
    }

    fn colon_type(&mut self) -> Parsed<Type> {
        self.expect(":")?;
        self.ty()
    }

    /// One type or more, with commas between.
    fn types(&mut self) -> Parsed<Types> {
        list(self, Delimiter::None, Self::ty).map(Types::from)
    }

    /// `-> type` or `-> (types)`, or nothing.
    fn take_arrow_types(&mut self) -> Parsed<Types> {
        if !self.take("->") {
            return Ok(Types::new());
        }
        if self.sees("(") {
            list(self, Delimiter::Parens, Self::ty).map(Types::from)
        } else {
            Ok([self.ty()?][..].into())
        }
    }
}

/// Elements with commas between.
pub fn list<P: AttrParser + ?Sized, T>(
    parser: &mut P,
    delimiter: Delimiter,
    mut element: impl FnMut(&mut P) -> Parsed<T>,
) -> Parsed<Vec<T>> {
    let mut elements = Vec::new();
    each_in_list(parser, delimiter, &mut |parser| element(parser).map(|parsed| elements.push(parsed)))?;
    Ok(elements)
}

fn each_in_list<P: AttrParser + ?Sized>(
    parser: &mut P,
    delimiter: Delimiter,
    element: &mut dyn FnMut(&mut P) -> Parsed,
) -> Parsed {
    if let Some((open, close)) = delimiter.brackets() {
        if delimiter.is_optional() && !parser.sees(open) {
            return Ok(());
        }
        parser.expect(open)?;
        if parser.take(close) {
            return Ok(());
        }
    }
    element(parser)?;
    while parser.take(",") {
        element(parser)?;
    }
    delimiter.brackets().map_or(Ok(()), |(_, close)| parser.expect(close))
}

/// Reads the parts of an op.
pub trait OpParser: AttrParser {
    /// The body that the op's regions go into, for syntax that implies blocks or ops.
    fn body(&mut self) -> &mut Body;

    fn operand(&mut self) -> Parsed<Operand>;
    fn take_operand(&mut self) -> Parsed<Option<Operand>>;
    /// Without brackets, this list may be empty.
    fn operands(&mut self, delimiter: Delimiter) -> Parsed<Operands>;
    fn resolve(&mut self, operand: Operand, ty: Type) -> Parsed<ValueId>;

    /// `%name`, and with `typed` also `: type {attributes}`; then any `loc(…)`. An untyped one gets the type `none`.
    fn take_argument(&mut self, typed: bool) -> Parsed<Option<Argument>>;
    /// `loc(…)`.
    fn take_location(&mut self) -> Parsed<Option<Location>>;

    /// `{ … }`. The entry block takes `arguments`, if they have names.
    fn region(&mut self, arguments: &[Argument]) -> Parsed<RegionId>;
    /// An op in the generic form, at the end of `block`.
    fn generic_op(&mut self, block: BlockId) -> Parsed<OpId>;
    /// The name of a registered op, without quotes.
    fn op_name(&mut self) -> Parsed<&'static crate::OpDef>;
    /// `^name`.
    fn successor(&mut self) -> Parsed<BlockId>;

    /// Affine expressions over `%dimension` and `symbol(%symbol)`, and those operands, dimensions first.
    fn affine_map_of_operands(&mut self, delimiter: Delimiter) -> Parsed<(AffineMap, Operands)>;
    /// One such expression. Each operand that it names is appended to its list.
    fn affine_expr_of_operands(&mut self, dimensions: &mut Operands, symbols: &mut Operands) -> Parsed<AffineExpr>;

    fn argument(&mut self, typed: bool) -> Parsed<Argument> {
        match self.take_argument(typed)? {
            Some(argument) => Ok(argument),
            None => Err(self.operand().err().unwrap_or_else(|| self.error(&"expected SSA operand"))),
        }
    }

    /// Gives each operand the same type.
    fn resolve_all(&mut self, operands: &[Operand], ty: Type) -> Parsed<ValueIds> {
        operands.iter().map(|&operand| self.resolve(operand, ty)).collect()
    }

    /// Gives each operand its own type. A wrong count is an error at `position`.
    fn resolve_each(&mut self, operands: &[Operand], types: &[Type], position: usize) -> Parsed<ValueIds> {
        if operands.len() != types.len() {
            let counts = format_args!("got {} operands and {} types", operands.len(), types.len());
            return Err(self.error_at(position, &format_args!("number of operands and types do not match: {counts}")));
        }
        operands.iter().zip(types).map(|(&operand, &ty)| self.resolve(operand, ty)).collect()
    }

    /// `(%argument = %operand, …)`, or nothing. The arguments have no types yet.
    fn take_assignments(&mut self) -> Parsed<(Vec<Argument>, Operands)> {
        let pairs = list(self, Delimiter::OptionalParens, |parser| {
            let argument = parser.argument(false)?;
            parser.expect("=")?;
            Ok((argument, parser.operand()?))
        })?;
        Ok(pairs.into_iter().unzip())
    }

    /// `{…}` or nothing, into the op's properties and discardable attributes.
    fn attr_dict(&mut self, state: &mut OpState) -> Parsed {
        state.set_all(&self.take_dictionary()?);
        Ok(())
    }

    /// `attributes {…}` or nothing.
    fn attr_dict_with_keyword(&mut self, state: &mut OpState) -> Parsed {
        if self.take("attributes") { self.attr_dict(state) } else { Ok(()) }
    }
}
