//! Types and attributes that open with `!` or `#`: aliases, a dialect's own, and opaque ones.

use passlab_ir::text::AttrParser;
use passlab_ir::{Attr, AttrKind, Diagnostic, Dialect, EnumDef, EnumStorage, Name, ParametricDef, Type, TypeKind};

use super::lexer::{self, Kind, Token};
use super::operation::Current;
use super::{Parsed, Parser, causes, with_cause};

/// The end of a longer body is remembered, or nested symbols would scan it again at every level.
const LONG_BODY: usize = 256;

/// `dialect<data>` or `dialect.data`.
struct Symbol<'s> {
    dialect: &'s str,
    data: &'s str,
    data_at: usize,
    /// Where errors about the whole point.
    at: usize,
}

impl<'s> Parser<'s> {
    pub(super) fn extended_type(&mut self) -> Parsed<Type> {
        let token = self.advance();
        let Some(symbol) = self.symbol(token)? else { return self.aliased_type(token) };
        if let Some(dialect) = self.owner_of(&symbol) {
            return self.inside(&symbol, |this| this.dialect_type(dialect));
        }
        self.check_opaque(&symbol, &format_args!("`!{}<\"{}\">` type", symbol.dialect, symbol.data))?;
        Ok(Type::new(TypeKind::Opaque { dialect: Name::new(symbol.dialect), data: Name::new(symbol.data) }))
    }

    pub(super) fn extended_attribute(&mut self, expected: Option<Type>) -> Parsed<Attr> {
        let token = self.advance();
        let attr = match self.symbol(token)? {
            None => self.aliased_attribute(token)?,
            Some(symbol) => self.nested(|this| this.attribute_of(&symbol, expected))?,
        };
        match expected.zip(attr.ty()) {
            Some((expected, found)) if expected != found => Err(self.fail(&format_args!(
                "attribute type different than expected: expected '{expected}', but got '{found}'"
            ))),
            _ => Ok(attr),
        }
    }

    fn attribute_of(&mut self, symbol: &Symbol<'s>, expected: Option<Type>) -> Parsed<Attr> {
        let ty = self.trailing_type(None)?.or(expected).unwrap_or(Type::NONE);
        if let Some(dialect) = self.owner_of(symbol) {
            let attr = self.inside(symbol, |this| this.dialect_attribute(dialect))?;
            // An attribute that asks for a type by having `none` takes the one after it.
            return Ok(match attr.kind() {
                AttrKind::Dialect { def, parameters, ty: Some(own) } if own == Type::NONE => {
                    Attr::new(AttrKind::Dialect { def, parameters, ty: Some(ty) })
                }
                _ => attr,
            });
        }
        let Symbol { dialect, data, .. } = *symbol;
        self.check_opaque(symbol, &format_args!("#{dialect}<\"{data}\"> : '{ty}' attribute"))?;
        let ty = (ty != Type::NONE).then_some(ty);
        Ok(Attr::new(AttrKind::Opaque { dialect: Name::new(dialect), data: Name::new(data), ty }))
    }

    /// The dialect that reads a symbol. A partial one reads only those that it defines.
    fn owner_of(&self, symbol: &Symbol<'s>) -> Option<&'static Dialect> {
        let dialect = self.context.dialect(symbol.dialect)?;
        let mnemonic = symbol.data.split(|next: char| !next.is_ascii_alphanumeric() && !"_.".contains(next)).next();
        let is_meant = |name: &str| name.split_once('.').map(|(_, own)| own) == mnemonic;
        let is_defined = || {
            dialect.types.iter().any(|def| is_meant(def.name))
                || dialect.attrs.iter().any(|def| is_meant(def.name))
                || dialect.enums.iter().any(|def| def.name().is_some_and(is_meant))
        };
        (!dialect.is_partial || is_defined()).then_some(dialect)
    }

    /// The symbol that opens with `token`, or nothing if that is an alias.
    fn symbol(&mut self, token: Token) -> Parsed<Option<Symbol<'s>>> {
        let name = &self.spelling_of(token)[1..];
        let has_body = self.is_at(Kind::Less) && self.token.start == token.end;
        let end = if has_body { self.body_end(token.end)? } else { token.end };
        let (dialect, data, at) = match name.split_once('.') {
            Some((dialect, rest)) => (dialect, token.end - rest.len()..end, token.end - rest.len()),
            None if has_body => (name, token.end + 1..end - 1, token.start),
            None => return Ok(None),
        };
        self.resume_at(end);
        Ok(Some(Symbol { dialect, data_at: data.start, data: &self.text[data], at }))
    }

    /// Where the text ends whose `<` is at `start`. Only its brackets and strings mean anything.
    fn body_end(&mut self, start: usize) -> Parsed<usize> {
        if let Some(&end) = self.long_bodies.get(&start) {
            return Ok(end);
        }
        let text = self.text.as_bytes();
        let mut at = start;
        let mut open = smallvec::SmallVec::<[usize; 16]>::new();
        loop {
            let unbalanced = |bracket: u8| {
                self.fail(&format_args!("unbalanced '{}' character in pretty dialect name", char::from(bracket)))
            };
            match text.get(at).copied().unwrap_or(0) {
                0 => return Err(unbalanced(open.last().map_or(b'<', |&from| text[from]))),
                b'<' | b'[' | b'(' | b'{' => open.push(at),
                b'-' if text.get(at + 1) == Some(&b'>') => at += 1,
                close @ (b'>' | b']' | b')' | b'}') => {
                    let from = open.pop().unwrap_or(start);
                    match (text[from], close) {
                        (b'<', b'>') if at - from > LONG_BODY => drop(self.long_bodies.insert(from, at + 1)),
                        (b'<', b'>') | (b'[', b']') | (b'(', b')') | (b'{', b'}') => {}
                        (bracket, _) => return Err(unbalanced(bracket)),
                    }
                }
                b'"' => match lexer::string(text, at, at + 1, Kind::String) {
                    Token { kind: Kind::Fault(fault), start, .. } => return Err(self.fail_at(start, &fault.message())),
                    string => at = string.end - 1,
                },
                _ => {}
            }
            at += 1;
            if open.is_empty() {
                return Ok(at);
            }
        }
    }

    fn check_opaque(&mut self, symbol: &Symbol<'s>, what: &dyn std::fmt::Display) -> Parsed {
        let dialect = symbol.dialect;
        if !dialect.starts_with(|first: char| first.is_ascii_alphabetic() || first == '_') || dialect.contains('-') {
            return Err(self.fail_at(symbol.at, &format_args!("invalid dialect namespace '\"{dialect}\"'")));
        }
        if symbol.data.ends_with('-') {
            return Err(self.fail_at(symbol.at, &"a name cannot end in '-', which would print as part of a '->'"));
        }
        if self.context.allow_unknown_syntax {
            self.ties += 1;
            self.foreign.kept.mention(symbol.data);
        }
        if self.context.allow_unregistered || self.context.allow_unknown_syntax {
            return Ok(());
        }
        let message = format_args!(
            "{what} created with unregistered dialect. If this is intended, please call allowUnregisteredDialects() \
             on the MLIRContext, or use -allow-unregistered-dialect with the MLIR opt tool used"
        );
        Err(with_cause(self.fail_at(symbol.at, &message), causes::missing_dialect(dialect)))
    }

    /// Runs `parse` on the symbol's data, which is behind the parser by now.
    fn inside<T>(&mut self, symbol: &Symbol<'_>, parse: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        let after = self.taken;
        let around = self.current;
        self.current = Current { at: symbol.data_at, is_custom_op: false, ..around };
        self.resume_at(symbol.data_at);
        let parsed = self.nested(parse)?;
        self.current = around;
        self.resume_at(after);
        Ok(parsed)
    }

    pub(super) fn parameters_of<T>(&mut self, def: &ParametricDef<T>) -> Parsed<T> {
        self.current.definition = def.name;
        (def.parse)(self)
    }

    fn dialect_type(&mut self, dialect: &Dialect) -> Parsed<Type> {
        match dialect.types.iter().find(|def| self.take_mnemonic(def.name)) {
            Some(def) => self.parameters_of(def),
            None => Err(self.unknown_mnemonic(dialect, "type", dialect.types.is_empty())),
        }
    }

    fn dialect_attribute(&mut self, dialect: &Dialect) -> Parsed<Attr> {
        if let Some(def) = dialect.attrs.iter().find(|def| self.take_mnemonic(def.name)) {
            return self.parameters_of(def);
        }
        match dialect.enums.iter().find(|def| def.name().is_some_and(|name| self.take_mnemonic(name))) {
            Some(def) => self.enum_value(def),
            None => Err(self.unknown_mnemonic(dialect, "attribute", dialect.attrs.len() + dialect.enums.len() == 0)),
        }
    }

    fn take_mnemonic(&mut self, full_name: &str) -> bool {
        full_name.split_once('.').is_some_and(|(_, mnemonic)| self.take_word(mnemonic))
    }

    fn unknown_mnemonic(&self, Dialect { name, .. }: &Dialect, what: &str, has_none: bool) -> Diagnostic {
        if has_none {
            self.fail(&format_args!("dialect '{name}' provides no {what} parsing hook"))
        } else if !self.is_at(Kind::Word) {
            self.fail(&"expected valid keyword")
        } else {
            self.fail(&format_args!("unknown {what} `{}` in dialect `{name}`", self.spelling()))
        }
    }

    /// A case, or flags with commas or bars between, in angle brackets if the enum has them.
    pub(super) fn enum_value(&mut self, def: &'static EnumDef) -> Parsed<Attr> {
        let is_angled = matches!(def.storage, EnumStorage::Angled(_));
        if is_angled {
            self.expect("<")?;
        }
        let mut value = self.enum_case(def)?;
        while def.separator.is_some_and(|separator| self.take(separator.trim())) {
            value |= self.enum_case(def)?;
        }
        if is_angled {
            self.expect(">")?;
        }
        Ok(def.attr(value))
    }

    fn enum_case(&mut self, def: &EnumDef) -> Parsed<u64> {
        if !self.is_at(Kind::Word) && !self.is_at(Kind::String) {
            return Err(self.error(&"expected valid keyword or string"));
        }
        let Some(value) = def.case_named(self.spelling().trim_matches('"')) else {
            let name = def.name().unwrap_or("the value");
            let cases = case_names(def);
            return Err(self.error(&format_args!("expected {name} to be one of: {cases}")));
        };
        self.advance();
        Ok(value)
    }

    /// A case of an enum that is stored as an integer, for the property `name`.
    pub(crate) fn integer_enum(&mut self, def: &'static EnumDef, name: &str) -> Parsed<Attr> {
        let spelling = self.spelling();
        if def.separator.is_some() || def.case_named(spelling.trim_matches('"')).is_some() {
            return self.enum_value(def);
        }
        Err(if self.is_at(Kind::String) {
            self.error(&format_args!("invalid {name} attribute specification: {spelling}"))
        } else {
            self.error(&format_args!(
                "expected string or keyword containing one of the following enum values for attribute '{name}' [{}]",
                case_names(def)
            ))
        })
    }
}

fn case_names(def: &EnumDef) -> String {
    def.cases.iter().map(|case| case.0).collect::<Vec<_>>().join(", ")
}
