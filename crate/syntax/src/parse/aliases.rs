//! Aliases of types and attributes, and the bounds on what a short text may expand to.
//!
//! Locations, debug information and other metadata print as aliases again, and so count once however often they are
//! used. The printer has its own bound for when it must write those out.

use passlab_ir::text::{Entity, TypeSuffix};
use passlab_ir::{Attr, Type};
use rustc_hash::FxHashMap;

use super::lexer::{Kind, Token};
use super::{Parsed, Parser};

/// By how many bytes one alias, written out, may be longer than the whole input.
const MAX_ALIAS_GROWTH: usize = 4 << 20;
/// How many bytes all uses of aliases may add to the input, and how many all literals may take.
const MAX_EXPANSION: usize = 512 << 20;

#[derive(Clone)]
struct Alias<T> {
    value: T,
    depth: usize,
    /// The length of its text, with the aliases in it written out.
    size: usize,
}

#[derive(Default)]
pub(super) struct Aliases<'s> {
    attributes: FxHashMap<&'s str, Alias<Attr>>,
    types: FxHashMap<&'s str, Alias<Type>>,
    /// The bytes that uses of aliases have added: within a definition to that, and outside to the ops.
    expansion: usize,
    literal_bytes: usize,
}

/// What some text used of each of the two allowances of [`MAX_EXPANSION`].
#[derive(Clone, Copy)]
pub(super) struct Spent {
    expansion: usize,
    literal_bytes: usize,
}

impl Spent {
    pub fn since(self, earlier: Self) -> Self {
        Self {
            expansion: self.expansion - earlier.expansion,
            literal_bytes: self.literal_bytes - earlier.literal_bytes,
        }
    }
}

impl<'s> Aliases<'s> {
    /// Gives a name to an attribute that no text spells.
    pub fn supply(&mut self, name: &'s str, value: Attr) {
        self.attributes.insert(name, Alias { value, depth: 0, size: 0 });
    }

    /// The same aliases, with one of `count` equal parts of the allowances.
    pub fn share(&self, count: usize) -> Self {
        let withheld = MAX_EXPANSION - MAX_EXPANSION / count;
        Self {
            attributes: self.attributes.clone(),
            types: self.types.clone(),
            expansion: withheld,
            literal_bytes: withheld,
        }
    }

    pub fn spent(&self) -> Spent {
        Spent { expansion: self.expansion, literal_bytes: self.literal_bytes }
    }

    pub fn attribute(&self, name: &str) -> Option<Attr> {
        self.attributes.get(name).map(|alias| alias.value)
    }
}

impl<'s> Parser<'s> {
    /// `#name = attribute`
    pub(super) fn define_attribute_alias(&mut self) -> Parsed {
        let spelling = self.spelling();
        let name = self.alias_name("attribute", self.aliases.attributes.contains_key(&self.spelling()[1..]))?;
        let start = self.token.start;
        let mut alias = self.alias_value(|this| this.any_attribute(None))?;
        let is_affine = alias.value.as_affine_map().is_some() || alias.value.as_integer_set().is_some();
        if !is_affine && Entity::Attr(alias.value, TypeSuffix::Always).alias_stem().is_some() {
            self.expand(std::mem::take(&mut alias.size).saturating_sub(self.taken - start), start)?;
        }
        self.aliases.attributes.insert(name, alias);
        self.foreign.kept.define(spelling, &self.text[start..self.taken]);
        Ok(())
    }

    /// `!name = type`
    pub(super) fn define_type_alias(&mut self) -> Parsed {
        let spelling = self.spelling();
        let name = self.alias_name("type", self.aliases.types.contains_key(&self.spelling()[1..]))?;
        let start = self.token.start;
        let alias = self.alias_value(Self::any_type)?;
        self.aliases.types.insert(name, alias);
        self.foreign.kept.define(spelling, &self.text[start..self.taken]);
        Ok(())
    }

    fn alias_name(&mut self, what: &str, is_taken: bool) -> Parsed<&'s str> {
        let name = &self.spelling()[1..];
        if is_taken {
            return Err(self.fail(&format_args!("redefinition of {what} alias id '{name}'")));
        }
        if name.contains('.') {
            return Err(self.fail(&format_args!("{what} names with a '.' are reserved for dialect-defined names")));
        }
        self.advance();
        if !self.take_if(Kind::Equal) {
            return Err(self.wrong_token(&format_args!("expected '=' in {what} alias definition")));
        }
        Ok(name)
    }

    fn alias_value<T>(&mut self, parse: fn(&mut Self) -> Parsed<T>) -> Parsed<Alias<T>> {
        let start = self.token.start;
        let outside = std::mem::take(&mut self.aliases.expansion);
        self.deepest = 0;
        let value = parse(self)?;
        let size = self.taken - start + std::mem::replace(&mut self.aliases.expansion, outside);
        if size > self.text.len() + MAX_ALIAS_GROWTH {
            let limit = MAX_ALIAS_GROWTH >> 20;
            let message = format_args!("alias is too large: written out, it is over {limit} MB longer than the input");
            return Err(self.fail_at(start, &message));
        }
        Ok(Alias { value, depth: self.deepest, size })
    }

    /// The attribute that `token`, already taken, is an alias of.
    pub(super) fn aliased_attribute(&mut self, token: Token) -> Parsed<Attr> {
        let found = self.aliases.attributes.get(&self.spelling_of(token)[1..]);
        let &Alias { value, depth, size } = found.ok_or_else(|| self.undefined_alias(token))?;
        self.reach(depth, token.start)?;
        self.expand(size, token.start).map(|()| value)
    }

    /// The type that `token`, already taken, is an alias of.
    pub(super) fn aliased_type(&mut self, token: Token) -> Parsed<Type> {
        let found = self.aliases.types.get(&self.spelling_of(token)[1..]);
        let &Alias { value, depth, size } = found.ok_or_else(|| self.undefined_alias(token))?;
        self.reach(depth, token.start)?;
        self.expand(size, token.start).map(|()| value)
    }

    fn undefined_alias(&self, token: Token) -> passlab_ir::Diagnostic {
        self.wrong_token(&format_args!("undefined symbol alias id '{}'", &self.spelling_of(token)[1..]))
    }

    fn expand(&mut self, bytes: usize, at: usize) -> Parsed {
        self.aliases.expansion = self.aliases.expansion.saturating_add(bytes);
        self.check_expansion(self.aliases.expansion, "aliases", at)
    }

    /// Counts the memory that the literal at `at` takes, which for a wide type is far more than its text.
    pub(super) fn spend(&mut self, bytes: usize, at: usize) -> Parsed {
        self.aliases.literal_bytes = self.aliases.literal_bytes.saturating_add(bytes);
        self.check_expansion(self.aliases.literal_bytes, "literals", at)
    }

    /// Counts what another parser spent on the text at `at`.
    pub(super) fn take_on(&mut self, spent: Spent, at: usize) -> Parsed {
        self.expand(spent.expansion, at)?;
        self.spend(spent.literal_bytes, at)
    }

    fn check_expansion(&self, bytes: usize, what: &str, at: usize) -> Parsed {
        if bytes > MAX_EXPANSION {
            let limit = MAX_EXPANSION >> 20;
            return Err(self.fail_at(at, &format_args!("input is too large: its {what} expand to over {limit} MB")));
        }
        Ok(())
    }
}
