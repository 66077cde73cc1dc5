//! The parser's view of the tokens: looking, taking, lists, and errors at them.

use std::fmt::Display;

use passlab_ir::{Diagnostic, Location, MAX_NESTING, Name};

use super::lexer::{self, Kind, Token};
use super::{Parsed, Parser};

/// The brackets around a list.
#[derive(Clone, Copy)]
pub(super) struct Brackets {
    open: Kind,
    close: Kind,
    spelling: [char; 2],
}

pub(super) const PARENS: Brackets = Brackets { open: Kind::LeftParen, close: Kind::RightParen, spelling: ['(', ')'] };
pub(super) const SQUARES: Brackets =
    Brackets { open: Kind::LeftSquare, close: Kind::RightSquare, spelling: ['[', ']'] };
pub(super) const BRACES: Brackets = Brackets { open: Kind::LeftBrace, close: Kind::RightBrace, spelling: ['{', '}'] };

type Element<'a, 's> = &'a mut dyn FnMut(&mut Parser<'s>) -> Parsed;

impl<'s> Parser<'s> {
    #[inline]
    pub(super) fn spelling(&self) -> &'s str {
        self.spelling_of(self.token)
    }

    #[inline]
    pub(super) fn spelling_of(&self, token: Token) -> &'s str {
        self.text.get(token.start..token.end).unwrap_or_default()
    }

    /// Takes the current token.
    #[inline]
    pub(super) fn advance(&mut self) -> Token {
        let token = self.token;
        self.resume_at(token.end);
        token
    }

    /// Counts all text before `offset` as taken.
    #[inline]
    pub(super) fn resume_at(&mut self, offset: usize) {
        self.taken = offset;
        // Field by field: a copy of the whole would read more than the lexer wrote, and wait for all earlier writes.
        let Token { kind, start, end } = lexer::lex(self.text.as_bytes(), offset);
        self.token.kind = kind;
        self.token.start = start;
        self.token.end = end;
    }

    #[inline]
    pub(super) fn is_at(&self, kind: Kind) -> bool {
        self.token.kind == kind
    }

    #[inline]
    pub(super) fn sees_word(&self, word: &str) -> bool {
        self.is_at(Kind::Word) && self.text.as_bytes()[self.token.start..self.token.end] == *word.as_bytes()
    }

    #[inline]
    pub(super) fn take_if(&mut self, kind: Kind) -> bool {
        let is_there = self.is_at(kind);
        if is_there {
            self.advance();
        }
        is_there
    }

    #[inline]
    pub(super) fn take_word(&mut self, word: &str) -> bool {
        self.sees_word(word) && self.take_if(Kind::Word)
    }

    /// Takes a token of this kind and gives its spelling.
    #[inline(always)]
    pub(super) fn require(&mut self, kind: Kind, message: &str) -> Parsed<&'s str> {
        if !self.is_at(kind) {
            return Err(self.wrong_token(&message));
        }
        let token = self.advance();
        Ok(self.spelling_of(token))
    }

    /// Takes a string, if one is next.
    pub(super) fn string_if_any(&mut self) -> Option<Name> {
        let quoted = self.spelling();
        self.take_if(Kind::String).then(|| Name::from_bytes(&lexer::unescape(quoted)))
    }

    /// Takes a bare word or a string, if one is next.
    pub(super) fn take_word_or_string(&mut self) -> Option<Name> {
        let word = self.spelling();
        if self.take_if(Kind::Word) { Some(Name::new(word)) } else { self.string_if_any() }
    }

    /// Takes `@name` or `@"name"`, if one is next.
    pub(super) fn take_symbol(&mut self) -> Option<Name> {
        let spelling = self.spelling();
        self.take_if(Kind::Symbol).then(|| match &spelling[1..] {
            quoted if quoted.starts_with('"') => Name::from_bytes(&lexer::unescape(quoted)),
            bare => Name::new(bare),
        })
    }

    /// One element or more, with commas between.
    pub(super) fn separated(&mut self, element: Element<'_, 's>) -> Parsed {
        element(self)?;
        while self.take_if(Kind::Comma) {
            element(self)?;
        }
        Ok(())
    }

    /// Any number of elements in brackets. `context` ends the message about a missing bracket.
    pub(super) fn bracketed(&mut self, brackets: Brackets, context: &str, element: Element<'_, 's>) -> Parsed {
        if !self.take_if(brackets.open) {
            return Err(self.wrong_token(&format_args!("expected '{}'{context}", brackets.spelling[0])));
        }
        if !self.is_at(brackets.close) {
            self.separated(element)?;
        }
        if !self.take_if(brackets.close) {
            return Err(self.wrong_token(&format_args!("expected '{}'{context}", brackets.spelling[1])));
        }
        Ok(())
    }

    /// Any number of elements, and then the token `close`.
    pub(super) fn separated_until(&mut self, close: Kind, spelling: &str, element: Element<'_, 's>) -> Parsed {
        if !self.is_at(close) {
            self.separated(element)?;
        }
        if !self.take_if(close) {
            return Err(self.wrong_token(&format_args!("expected ',' or '{spelling}'")));
        }
        Ok(())
    }

    /// Runs `parse` one level deeper in a type, an attribute or a location.
    #[inline]
    pub(super) fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        self.reach(1, self.token.start)?;
        self.depth += 1;
        let result = parse(self);
        self.depth -= 1;
        result
    }

    /// Notes that what stands at `at` goes `levels` below the current depth.
    #[inline]
    pub(super) fn reach(&mut self, levels: usize, at: usize) -> Parsed {
        self.deepest = self.deepest.max(self.depth + levels);
        if self.deepest > MAX_NESTING { Err(self.too_deep("types, attributes and locations", at)) } else { Ok(()) }
    }

    #[cold]
    pub(super) fn too_deep(&self, what: &str, at: usize) -> Diagnostic {
        self.fail_at(at, &format_args!("nesting is too deep: {what} may nest at most {MAX_NESTING} levels"))
    }

    pub(super) fn locate(&self, offset: usize) -> Location {
        let mut cursor = self.lines.get();
        let (line, column) = cursor.move_to(self.text.as_bytes(), offset.min(self.text.len()));
        self.lines.set(cursor);
        self.file.moved_to(line, column)
    }

    #[cold]
    pub(super) fn fail_at(&self, offset: usize, message: &dyn Display) -> Diagnostic {
        Diagnostic::error(self.locate(offset), message)
    }

    /// An error at the current token.
    #[cold]
    pub(super) fn fail(&self, message: &dyn Display) -> Diagnostic {
        self.fail_at(self.token_position(), message)
    }

    /// An error about something missing. It points just past the last text before the current token, which may be on
    /// an earlier line.
    #[cold]
    pub(super) fn wrong_token(&self, message: &dyn Display) -> Diagnostic {
        let position = self.token_position();
        let mut before = &self.text.as_bytes()[..position];
        loop {
            match before.split_last().filter(|_| before.len() > self.start) {
                None => return self.fail_at(position, message),
                Some((b' ' | b'\t', rest)) => before = rest,
                Some((b'\n' | b'\r', rest)) => {
                    let line_start = memchr::memrchr2(b'\n', b'\r', rest).map_or(0, |at| at + 1);
                    let comment = rest[line_start..].windows(2).position(|pair| pair == b"//");
                    before = comment.map_or(rest, |at| &rest[..line_start + at]);
                }
                Some(_) => return self.fail_at(before.len(), message),
            }
        }
    }

    fn token_position(&self) -> usize {
        self.token.start.saturating_sub(usize::from(self.is_at(Kind::End)))
    }
}
