//! The names of values: definitions, uses, and uses that come before their definition.

use std::collections::hash_map::Entry;

use passlab_ir::text::Operand;
use passlab_ir::{BodyId, Diagnostic, Location, Span, Type, ValueId};
use rustc_hash::FxHashMap;

use super::foreign::unknown_type;
use super::lexer::{self, Kind};
use super::{Parsed, Parser};

const MAX_REPEATED_ERRORS: usize = 100;

/// A name as a number, which is quicker to hash and to compare: the ASCII bytes of a short name, or else a serial
/// number with the top bit set.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Key(u64);

/// The values that one name stands for: a block argument, or consecutive results of an op.
#[derive(Clone, Copy)]
struct Definition {
    first: ValueId,
    count: u32,
    at: u32,
    /// How many bodies are around the one that holds the values.
    level: u32,
}

/// A value that stands in for one that is not defined yet.
#[derive(Clone, Copy)]
struct Placeholder {
    value: ValueId,
    ty: Type,
    at: u32,
    body: BodyId,
    user: User,
}

/// The op that uses a value, and the isolated op around it.
#[derive(Clone, Copy)]
struct User {
    name: &'static str,
    location: Location,
    isolated_at: Location,
}

#[derive(Default)]
pub(super) struct ValueScope<'s> {
    definitions: FxHashMap<Key, Definition>,
    /// The names that the open regions define, outermost first.
    defined: Vec<Key>,
    placeholders: FxHashMap<(Key, u32), Placeholder>,
    long_names: FxHashMap<&'s str, Key>,
    /// The first use of a value of another body. No IR can hold that, so the parser reports it in the verifier's place.
    foreign_use: Option<User>,
}

impl<'s> ValueScope<'s> {
    #[inline]
    fn key(&mut self, text: &'s str, name: Span) -> Key {
        let after_sigil = name.start as usize + 1..name.end as usize;
        match &text.as_bytes()[after_sigil] {
            short if short.len() <= 8 => Key(short.iter().fold(0, |key, &byte| key << 8 | u64::from(byte))),
            _ => self.long_key(&text[name.range()]),
        }
    }

    #[inline(never)]
    fn long_key(&mut self, name: &'s str) -> Key {
        let next = Key(1 << 63 | self.long_names.len() as u64);
        *self.long_names.entry(name).or_insert(next)
    }

    /// Whether no name is in scope or awaited, and none has been misused.
    pub fn is_empty(&self) -> bool {
        self.defined.is_empty() && self.placeholders.is_empty() && self.foreign_use.is_none()
    }

    /// A mark that [`ValueScope::forget_since`] returns to.
    pub fn mark(&self) -> usize {
        self.defined.len()
    }

    pub fn forget_since(&mut self, mark: usize) {
        // Clearing costs time for the table's whole room, so it pays only while that is well used.
        if mark == 0 && self.defined.len() * 16 >= self.definitions.capacity() {
            self.definitions.clear();
            self.defined.clear();
        }
        for name in self.defined.drain(mark..) {
            self.definitions.remove(&name);
        }
    }
}

impl<'s> Parser<'s> {
    /// `%name` or `%name#number`.
    #[inline]
    pub(super) fn value_use(&mut self) -> Parsed<Operand> {
        let name = self.value_name()?;
        let mut index = 0;
        if self.is_at(Kind::Hash) {
            index = self.spelling()[1..].parse().map_err(|_| self.fail(&"invalid SSA value result number"))?;
            self.advance();
        }
        Ok(Operand { name, index })
    }

    /// `%name`, where it is defined.
    pub(super) fn argument_name(&mut self) -> Parsed<Span> {
        let name = self.value_name()?;
        if self.is_at(Kind::Hash) { Err(self.fail(&"result number not allowed in argument list")) } else { Ok(name) }
    }

    #[inline]
    fn value_name(&mut self) -> Parsed<Span> {
        let span = self.token.span();
        self.require(Kind::Value, "expected SSA operand").map(|_| span)
    }

    /// The value that `used` names, which must have the type `ty`.
    pub(super) fn resolve_use(&mut self, used: Operand, ty: Type) -> Parsed<ValueId> {
        let key = self.values.key(self.text, used.name);
        let Some(&definition) = self.values.definitions.get(&key) else { return self.resolve_forward(key, used, ty) };
        if used.index >= definition.count {
            return Err(self.fail_at(used.name.start as usize, &"reference to invalid result number"));
        }
        let value = ValueId::from_index(definition.first.index() + used.index as usize);
        if self.foreign.has_ops && definition.level as usize == self.outer.len() {
            self.overrule_guess(value, ty);
        }
        let outer = self.outer.get(definition.level as usize);
        let actual = outer.unwrap_or(&self.frame).body.value(value).ty();
        if actual != ty {
            return Err(self.conflicting_use(used, ty, actual, definition.at));
        }
        Ok(if outer.is_some() { self.foreign_value(ty) } else { value })
    }

    pub(super) fn is_defined(&mut self, name: Span) -> bool {
        let key = self.values.key(self.text, name);
        self.values.definitions.contains_key(&key)
    }

    /// The value that `used` names, whatever its type.
    pub(super) fn resolve_untyped(&mut self, used: Operand) -> Parsed<ValueId> {
        let key = self.values.key(self.text, used.name);
        let body = self.frame.body.id();
        match (self.values.definitions.get(&key), self.values.placeholders.get(&(key, used.index))) {
            (Some(definition), _) if used.index >= definition.count => {
                Err(self.fail_at(used.name.start as usize, &"reference to invalid result number"))
            }
            (Some(definition), _) if definition.level as usize == self.outer.len() => {
                Ok(ValueId::from_index(definition.first.index() + used.index as usize))
            }
            (None, Some(awaited)) if awaited.body == body => Ok(awaited.value),
            (None, None) => {
                let value = self.resolve_forward(key, used, unknown_type())?;
                self.foreign.guessed.insert((body, value));
                Ok(value)
            }
            _ => Ok(self.foreign_value(unknown_type())),
        }
    }

    #[inline(never)]
    fn resolve_forward(&mut self, name: Key, used: Operand, ty: Type) -> Parsed<ValueId> {
        let key = (name, used.index);
        let body = self.frame.body.id();
        if let Some(&awaited) = self.values.placeholders.get(&key).filter(|awaited| awaited.body == body)
            && self.overrule_guess(awaited.value, ty)
        {
            self.values.placeholders.insert(key, Placeholder { ty, ..awaited });
        }
        match self.values.placeholders.get(&key) {
            Some(known) if known.ty != ty => Err(self.conflicting_use(used, ty, known.ty, known.at)),
            Some(known) if known.body == body => Ok(known.value),
            Some(_) => Ok(self.foreign_value(ty)),
            None => {
                let value = self.frame.loose_value(ty);
                let user = self.user();
                self.values.placeholders.insert(key, Placeholder { value, ty, at: used.name.start, body, user });
                Ok(value)
            }
        }
    }

    #[cold]
    fn foreign_value(&mut self, ty: Type) -> ValueId {
        self.values.foreign_use = self.values.foreign_use.or(Some(self.user()));
        self.frame.loose_value(ty)
    }

    fn user(&self) -> User {
        User { name: self.current.name, location: self.current.location, isolated_at: self.frame.location }
    }

    #[cold]
    fn conflicting_use(&self, used: Operand, ty: Type, prior: Type, prior_at: u32) -> Diagnostic {
        let name = &self.text[used.name.range()];
        let message = format_args!("use of value '{name}' expects different type than prior uses: '{ty}' vs '{prior}'");
        self.fail_at(used.name.start as usize, &message).with_note(self.locate(prior_at as usize), "prior use here")
    }

    /// Where the name was defined, or else used, if it was.
    pub(super) fn mention_of(&mut self, name: Span) -> Option<usize> {
        let name = self.values.key(self.text, name);
        let definition = self.values.definitions.get(&name).map(|definition| definition.at);
        definition.or_else(|| Some(self.values.placeholders.get(&(name, 0))?.at)).map(|at| at as usize)
    }

    /// Gives the name at `span` to `count` consecutive values.
    pub(super) fn define(&mut self, span: Span, first: ValueId, count: u32) -> Parsed {
        let key = self.values.key(self.text, span);
        match self.values.definitions.entry(key) {
            Entry::Vacant(slot) => {
                slot.insert(Definition { first, count, at: span.start, level: self.outer.len() as u32 })
            }
            Entry::Occupied(earlier) => {
                let name = &self.text[span.range()];
                let earlier = earlier.get().at as usize;
                let error = self.fail_at(span.start as usize, &format_args!("redefinition of SSA value '{name}'"));
                return Err(error.with_note(self.locate(earlier), "previously defined here"));
            }
        };
        self.values.defined.push(key);
        for number in 0..count {
            let value = ValueId::from_index(first.index() + number as usize);
            self.frame.body.set_value_name(value, span);
            if !self.values.placeholders.is_empty() {
                self.replace_placeholder(key, span, number, value)?;
            }
        }
        Ok(())
    }

    #[inline(never)]
    fn replace_placeholder(&mut self, key: Key, span: Span, number: u32, value: ValueId) -> Parsed {
        let name = &self.text[span.range()];
        let Some(placeholder) = self.values.placeholders.remove(&(key, number)) else { return Ok(()) };
        let ty = self.frame.body.value(value).ty();
        let is_open = self.foreign.guessed.remove(&(placeholder.body, placeholder.value));
        if !is_open && !self.overrule_guess(value, placeholder.ty) && placeholder.ty != ty {
            let message = format_args!("definition of SSA value '{name}#{number}' has type '{ty}'");
            let note = format_args!("previously used here with type '{}'", placeholder.ty);
            return Err(self
                .fail_at(span.start as usize, &message)
                .with_note(self.locate(placeholder.at as usize), note));
        }
        if placeholder.body == self.frame.body.id() {
            self.frame.body.replace_all_uses(placeholder.value, value);
        } else {
            self.values.foreign_use.get_or_insert(placeholder.user);
        }
        Ok(())
    }

    /// At the end of the file, fails unless each use has found a definition that it can reach.
    pub(super) fn check_uses(&self) -> Parsed {
        let undeclared = self.values.placeholders.values().map(|placeholder| placeholder.at as usize);
        self.fail_at_each(undeclared.collect(), "use of undeclared SSA value name")?;
        let Some(User { name, location, isolated_at }) = self.values.foreign_use else { return Ok(()) };
        let error = Diagnostic::error(location, format_args!("'{name}' op using value defined outside the region"));
        Err(error.with_note(isolated_at, "required by region isolation constraints"))
    }

    /// The names that still await a definition, in the order of the text, if arguments of this body could be them.
    pub(super) fn undefined_values(&self) -> Option<Vec<(String, Type)>> {
        let mut awaited: Vec<_> = self.values.placeholders.iter().collect();
        awaited.sort_unstable_by_key(|(_, placeholder)| placeholder.at);
        let named = |(&(_, number), placeholder): (&(Key, u32), &Placeholder)| {
            let name = lexer::lex(self.text.as_bytes(), placeholder.at as usize).span();
            let fits = number == 0 && placeholder.body == self.frame.body.id();
            fits.then(|| (self.text[name.range()].into(), placeholder.ty))
        };
        awaited.into_iter().map(named).collect()
    }

    /// An error at the first of `offsets` that carries the same error at each of the others, if there are any.
    pub(super) fn fail_at_each(&self, mut offsets: Vec<usize>, message: &str) -> Parsed {
        offsets.sort_unstable();
        let mut errors = offsets.into_iter().map(|at| self.fail_at(at, &message));
        let Some(mut first) = errors.next() else { return Ok(()) };
        first.notes.extend(errors.take(MAX_REPEATED_ERRORS));
        Err(first)
    }
}
