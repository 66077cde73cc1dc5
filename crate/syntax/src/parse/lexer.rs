//! Splits text into tokens, one at a time and without allocating.

use std::borrow::Cow;

use passlab_ir::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    End,
    /// Text that is no token. The lexer goes no further, so whatever the parser expects next fails here.
    Fault(Fault),
    /// A bare identifier or a keyword.
    Word,
    Integer,
    Float,
    String,
    /// `@name`
    Symbol,
    /// `#name`
    Hash,
    /// `!name`
    Bang,
    /// `%name`
    Value,
    /// `^name`
    Label,
    Arrow,
    Colon,
    Comma,
    Ellipsis,
    Equal,
    Greater,
    Less,
    LeftBrace,
    LeftParen,
    LeftSquare,
    RightBrace,
    RightParen,
    RightSquare,
    Minus,
    Plus,
    Question,
    Slash,
    Star,
    Bar,
    /// `{-#`
    MetadataStart,
    /// `#-}`
    MetadataEnd,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Fault {
    Character,
    Ellipsis,
    SymbolName,
    AttributeName,
    TypeName,
    ValueName,
    BlockName,
    OpenString,
    Escape,
}

impl Fault {
    pub fn message(self) -> &'static str {
        match self {
            Self::Character => "unexpected character",
            Self::Ellipsis => "expected three consecutive dots for an ellipsis",
            Self::SymbolName => "@ identifier expected to start with letter or '_'",
            Self::AttributeName => "invalid attribute name",
            Self::TypeName => "invalid type identifier",
            Self::ValueName => "invalid SSA name",
            Self::BlockName => "invalid block name",
            Self::OpenString => "expected '\"' in string literal",
            Self::Escape => "unknown escape in string literal",
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Token {
    pub kind: Kind,
    pub start: usize,
    pub end: usize,
}

impl Token {
    pub fn span(self) -> Span {
        Span { start: self.start as u32, end: self.end as u32 }
    }
}

const BLANK: u8 = 1;
const DIGIT: u8 = 2;
const HEX: u8 = 4;
/// Continues a bare identifier.
const WORD: u8 = 8;
/// Continues a name after `%`, `^`, `#` or `!`.
const SUFFIX: u8 = 16;

static CLASSES: [u8; 256] = {
    let mut classes = [0; 256];
    let mut byte = 0;
    while byte < 128 {
        classes[byte as usize] = match byte {
            b' ' | b'\t' | b'\n' | b'\r' | 0 => BLANK,
            b'0'..=b'9' => DIGIT | HEX | WORD | SUFFIX,
            b'a'..=b'f' | b'A'..=b'F' => HEX | WORD | SUFFIX,
            b'g'..=b'z' | b'G'..=b'Z' | b'_' | b'$' | b'.' => WORD | SUFFIX,
            b'-' => SUFFIX,
            _ => 0,
        };
        byte += 1;
    }
    classes
};

#[inline]
fn is_class(text: &[u8], at: usize, class: u8) -> bool {
    text.get(at).is_some_and(|&byte| CLASSES[usize::from(byte)] & class != 0)
}

#[inline]
fn skip(text: &[u8], mut at: usize, class: u8) -> usize {
    while is_class(text, at, class) {
        at += 1;
    }
    at
}

/// The first token at or after `from`. The commonest kinds come first, in a function with no frame to set up.
pub(super) fn lex(text: &[u8], from: usize) -> Token {
    let start = skip(text, from, BLANK);
    let Some(&first) = text.get(start) else { return Token { kind: Kind::End, start, end: start } };
    let next = start + 1;
    match OPENED_BY[usize::from(first)] {
        Kind::Word => Token { kind: Kind::Word, start, end: skip(text, next, WORD) },
        Kind::Value => prefixed(text, start, Kind::Value, Fault::ValueName),
        Kind::End => rarer_token(text, start),
        kind => Token { kind, start, end: next },
    }
}

/// The kind of token that each byte opens, or `End` if it takes a closer look.
static OPENED_BY: [Kind; 256] = {
    let mut kinds = [Kind::End; 256];
    let mut byte = 0;
    while byte < 128 {
        kinds[byte as usize] = match (byte, punctuation(byte)) {
            (b'a'..=b'z' | b'A'..=b'Z' | b'_', _) => Kind::Word,
            (b'%', _) => Kind::Value,
            (b'-' | b'{' | b'/', _) | (_, None) => Kind::End,
            (_, Some(kind)) => kind,
        };
        byte += 1;
    }
    kinds
};

#[inline(never)]
fn rarer_token(text: &[u8], mut start: usize) -> Token {
    if text[start..].starts_with(b"//") {
        while text[start..].starts_with(b"//") {
            let line_end = memchr::memchr2(b'\n', b'\r', &text[start..]).map_or(text.len(), |length| start + length);
            start = skip(text, line_end, BLANK);
        }
        return lex(text, start);
    }
    let next = start + 1;
    let (kind, end) = match text[start] {
        b'0'..=b'9' => number(text, start),
        b'^' => return prefixed(text, start, Kind::Label, Fault::BlockName),
        b'!' => return prefixed(text, start, Kind::Bang, Fault::TypeName),
        b'#' if text[next..].starts_with(b"-}") => (Kind::MetadataEnd, next + 2),
        b'#' => return prefixed(text, start, Kind::Hash, Fault::AttributeName),
        b'"' => return string(text, start, next, Kind::String),
        b'@' => match text.get(next) {
            Some(b'"') => return string(text, start, next + 1, Kind::Symbol),
            Some(b'a'..=b'z' | b'A'..=b'Z' | b'_') => (Kind::Symbol, skip(text, next, WORD)),
            _ => return fault(Fault::SymbolName, next),
        },
        b'-' if text.get(next) == Some(&b'>') => (Kind::Arrow, next + 1),
        b'{' if text[next..].starts_with(b"-#") => (Kind::MetadataStart, next + 2),
        b'.' if text[next..].starts_with(b"..") => (Kind::Ellipsis, next + 2),
        b'.' => return fault(Fault::Ellipsis, next),
        first => match punctuation(first) {
            Some(kind) => (kind, next),
            None => return fault(Fault::Character, start),
        },
    };
    Token { kind, start, end }
}

/// The token that one byte spells.
const fn punctuation(byte: u8) -> Option<Kind> {
    Some(match byte {
        b':' => Kind::Colon,
        b',' => Kind::Comma,
        b'=' => Kind::Equal,
        b'>' => Kind::Greater,
        b'<' => Kind::Less,
        b'{' => Kind::LeftBrace,
        b'(' => Kind::LeftParen,
        b'[' => Kind::LeftSquare,
        b'}' => Kind::RightBrace,
        b')' => Kind::RightParen,
        b']' => Kind::RightSquare,
        b'-' => Kind::Minus,
        b'+' => Kind::Plus,
        b'?' => Kind::Question,
        b'/' => Kind::Slash,
        b'*' => Kind::Star,
        b'|' => Kind::Bar,
        _ => return None,
    })
}

#[cold]
fn fault(fault: Fault, at: usize) -> Token {
    Token { kind: Kind::Fault(fault), start: at, end: at }
}

#[inline(always)]
fn prefixed(text: &[u8], start: usize, kind: Kind, otherwise: Fault) -> Token {
    let name = start + 1;
    let end = if is_class(text, name, DIGIT) { skip(text, name, DIGIT) } else { skip(text, name, SUFFIX) };
    if end == name { fault(otherwise, start) } else { Token { kind, start, end } }
}

fn number(text: &[u8], start: usize) -> (Kind, usize) {
    if text[start..].starts_with(b"0x") && is_class(text, start + 2, HEX) {
        return (Kind::Integer, skip(text, start + 2, HEX));
    }
    let whole_end = skip(text, start, DIGIT);
    if text.get(whole_end) != Some(&b'.') {
        return (Kind::Integer, whole_end);
    }
    let fraction_end = skip(text, whole_end + 1, DIGIT);
    let exponent = fraction_end + 1 + usize::from(matches!(text.get(fraction_end + 1), Some(b'+' | b'-')));
    let has_exponent = matches!(text.get(fraction_end), Some(b'e' | b'E')) && is_class(text, exponent, DIGIT);
    (Kind::Float, if has_exponent { skip(text, exponent, DIGIT) } else { fraction_end })
}

/// The rest of a string whose contents begin at `at`.
pub(super) fn string(text: &[u8], start: usize, mut at: usize, kind: Kind) -> Token {
    loop {
        let rest = &text[at..];
        let plain = memchr::memchr3(b'"', b'\\', b'\n', rest).unwrap_or(rest.len());
        at += memchr::memchr2(0x0b, 0x0c, &rest[..plain]).unwrap_or(plain);
        match (text.get(at), text.get(at + 1)) {
            (Some(b'"'), _) => return Token { kind, start, end: at + 1 },
            (Some(b'\\'), Some(b'"' | b'\\' | b'n' | b't')) => at += 2,
            (Some(b'\\'), _) if is_class(text, at + 1, HEX) && is_class(text, at + 2, HEX) => at += 3,
            (Some(b'\\'), _) => return fault(Fault::Escape, at),
            _ => return fault(Fault::OpenString, at),
        }
    }
}

/// The bytes that a string token, quotes included, stands for.
pub(super) fn unescape(quoted: &str) -> Cow<'_, [u8]> {
    let mut rest = &quoted.as_bytes()[1..quoted.len() - 1];
    if !rest.contains(&b'\\') {
        return Cow::Borrowed(rest);
    }
    let mut bytes = Vec::with_capacity(rest.len());
    loop {
        let (byte, length) = match *rest {
            [] => return Cow::Owned(bytes),
            [b'\\', b'n', ..] => (b'\n', 2),
            [b'\\', b't', ..] => (b'\t', 2),
            [b'\\', escaped @ (b'"' | b'\\'), ..] => (escaped, 2),
            [b'\\', high, low, ..] => (hex_byte(high, low), 3),
            [byte, ..] => (byte, 1),
        };
        bytes.push(byte);
        rest = &rest[length..];
    }
}

/// The bytes of a string token of the form `"0x…"`.
pub(super) fn hex_string(quoted: &str) -> Option<Vec<u8>> {
    let digits = quoted.strip_prefix("\"0x")?.strip_suffix('"')?.as_bytes();
    // The library would pass over a second prefix.
    const_hex::decode(digits).ok().filter(|bytes| 2 * bytes.len() == digits.len())
}

fn hex_byte(high: u8, low: u8) -> u8 {
    let value = |digit: u8| (digit & 0xf) + 9 * (digit >> 6);
    value(high) << 4 | value(low)
}

/// The digits of an integer token, and their radix.
pub(super) fn digits(spelling: &str) -> (&str, u32) {
    spelling.strip_prefix("0x").map_or((spelling, 10), |digits| (digits, 16))
}

/// The value of an integer token, if it fits.
pub(super) fn unsigned(spelling: &str) -> Option<u64> {
    let (digits, radix) = digits(spelling);
    u64::from_str_radix(digits, radix).ok()
}
