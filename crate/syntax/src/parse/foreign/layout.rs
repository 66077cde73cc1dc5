//! What the layout of foreign text tells: where an op ends, and which braces are regions.

use super::Reading;
use crate::parse::lexer::{self, Fault, Kind, Token};
use crate::parse::{Parsed, Parser};
use crate::pieces::Piece;

/// Bounds the search for the start of a line, so that a file on one line is read in linear time.
const LONGEST_INDENTATION: usize = 4096;
/// Bounds each look ahead.
const MOST_TOKENS: usize = 4096;

pub(super) fn closer_of(bracket: Kind) -> Kind {
    match bracket {
        Kind::LeftParen => Kind::RightParen,
        Kind::LeftSquare => Kind::RightSquare,
        _ => Kind::RightBrace,
    }
}

impl Parser<'_> {
    fn token_after(&self, token: Token) -> Token {
        lexer::lex(self.text.as_bytes(), token.end)
    }

    pub(super) fn kind_after(&self, token: Token) -> Kind {
        self.token_after(token).kind
    }

    /// The blanks that open the line of an offset.
    pub(super) fn indentation_at(&self, offset: usize) -> usize {
        let before = &self.text.as_bytes()[offset.saturating_sub(LONGEST_INDENTATION)..offset];
        let line = &before[memchr::memrchr2(b'\n', b'\r', before).map_or(0, |at| at + 1)..];
        line.iter().take_while(|byte| byte.is_ascii_whitespace()).count()
    }

    fn breaks_line(&self, from: usize, to: Token) -> bool {
        memchr::memchr2(b'\n', b'\r', &self.text.as_bytes()[from..to.start]).is_some()
    }

    /// Keeps the blanks ahead of the next token. A new line keeps its place beside the op's first.
    pub(super) fn copy_gap(&self, op: &mut Reading) {
        if self.breaks_line(self.taken, self.token) {
            op.push(Piece::NewLine);
            op.text
                .extend(std::iter::repeat_n(' ', self.indentation_at(self.token.start).saturating_sub(op.indentation)));
        } else {
            op.text += &self.text[self.taken..self.token.start];
        }
    }

    /// A character that is no token, which a dialect's own types and attributes may hold.
    pub(super) fn stray_character(&self) -> Parsed<Token> {
        let start = match self.token.kind {
            Kind::Fault(Fault::OpenString | Fault::Escape) => None,
            Kind::Fault(Fault::Ellipsis | Fault::SymbolName) => Some(self.token.start - 1),
            _ => Some(self.token.start),
        };
        let printable = start.filter(|&start| self.text.as_bytes()[start].is_ascii_graphic());
        let start = printable.ok_or_else(|| self.fail(&"unexpected character"))?;
        Ok(Token { kind: Kind::Word, start: start.max(self.token.start), end: start + 1 })
    }

    /// The op's name, if `%a, %b:2 = name` starts at a token.
    fn name_after_results(&self, mut token: Token) -> Option<Token> {
        for _ in 0..MOST_TOKENS {
            token = Some(token).filter(|token| token.kind == Kind::Value).map(|token| self.token_after(token))?;
            if token.kind == Kind::Colon {
                token = Some(self.token_after(token))
                    .filter(|it| it.kind == Kind::Integer)
                    .map(|it| self.token_after(it))?;
            }
            match token.kind {
                Kind::Comma => token = self.token_after(token),
                Kind::Equal => {
                    return Some(self.token_after(token)).filter(|name| matches!(name.kind, Kind::Word | Kind::String));
                }
                _ => return None,
            }
        }
        None
    }

    fn is_generic_name(&self, token: Token) -> bool {
        token.kind == Kind::String && self.spelling_of(token).contains('.') && self.kind_after(token) == Kind::LeftParen
    }

    fn is_full_name(&self, token: Token) -> bool {
        self.is_generic_name(token) || (token.kind == Kind::Word && self.spelling_of(token).contains('.'))
    }

    /// Whether `^name:` or `^name(…):` is next.
    fn sees_block_header(&self) -> bool {
        let mut token = self.token_after(self.token);
        let mut depth = 0_usize;
        while token.kind == Kind::LeftParen || (depth > 0 && !matches!(token.kind, Kind::End | Kind::Fault(_))) {
            depth = depth + usize::from(token.kind == Kind::LeftParen) - usize::from(token.kind == Kind::RightParen);
            token = self.token_after(token);
        }
        token.kind == Kind::Colon
    }

    /// Whether the next token belongs to what follows the op. `dialect` is the one that needs no prefix there.
    pub(super) fn ends(&self, op: &Reading, dialect: &str) -> Parsed<bool> {
        let token = self.token;
        if let Some(open) = op.open.last() {
            let unclosed = || self.fail_at(open.start, &format_args!("this bracket of '{}' is never closed", op.name));
            return if token.kind == Kind::End { Err(unclosed()) } else { Ok(false) };
        }
        if matches!(token.kind, Kind::End | Kind::RightBrace | Kind::MetadataStart) {
            return Ok(true);
        }
        if matches!(op.previous.kind, Kind::Comma | Kind::Colon | Kind::Arrow | Kind::Equal | Kind::Less) {
            return Ok(false);
        }
        let opens_line = self.breaks_line(self.taken, token);
        let is_level = || opens_line && self.indentation_at(token.start) <= op.indentation;
        let word = self.spelling();
        Ok(match token.kind {
            Kind::Value => self.name_after_results(token).is_some_and(|name| opens_line || self.is_full_name(name)),
            Kind::Label => opens_line && self.sees_block_header(),
            Kind::Hash | Kind::Bang => self.region_depth == 0 && opens_line && self.kind_after(token) == Kind::Equal,
            Kind::String => opens_line && self.is_generic_name(token),
            Kind::Word if word.contains('.') => {
                opens_line
                    || (op.previous.kind != Kind::Word && self.taken < token.start && self.context.op(word).is_some())
            }
            Kind::Word if self.foreign_dialect_here().is_some() => {
                is_level() && op.unbound.is_empty() && word != "attributes"
            }
            Kind::Word => self.context.op(&format!("{dialect}.{word}")).is_some() && (opens_line || word == "return"),
            _ => false,
        })
    }

    /// Whether the brace that is next holds ops. Where both readings are possible, both print the same text.
    pub(super) fn opens_region(&self, op: &Reading) -> bool {
        let first = self.token_after(self.token);
        let opens_line = self.breaks_line(self.token.end, first);
        let second = self.kind_after(first);
        match first.kind {
            _ if self.spelling_of(op.previous) == "attributes" || op.previous.kind == Kind::Less => false,
            Kind::Label => true,
            Kind::Value => self.name_after_results(first).is_some(),
            Kind::String => second == Kind::LeftParen,
            Kind::Word if matches!(second, Kind::Equal | Kind::Comma) => false,
            Kind::Word if self.is_full_name(first) => opens_line || !matches!(second, Kind::RightBrace | Kind::Colon),
            Kind::Word => op.open.is_empty() && second != Kind::Colon && (second == Kind::Value || opens_line),
            _ => false,
        }
    }
}
