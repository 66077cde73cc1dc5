//! Reads a regular expression.

use super::{ByteSet, Regex};

const MOST_DEPTH: usize = 100;
const MOST_REPEATS: u32 = 255;

type Parsed<T> = Result<T, &'static str>;

impl Regex {
    pub fn parse(text: &str, ignores_case: bool) -> Result<Self, String> {
        let mut parser = Parser { rest: text.as_bytes(), ignores_case };
        let regex =
            parser.choice(0).and_then(|regex| if parser.rest.is_empty() { Ok(regex) } else { Err("a ')' has no '('") });
        regex.map_err(|why| format!("'{text}' is no regular expression: {why}"))
    }
}

struct Parser<'a> {
    rest: &'a [u8],
    ignores_case: bool,
}

impl Parser<'_> {
    fn next(&mut self) -> Option<u8> {
        self.rest.split_off_first().copied()
    }

    fn eat(&mut self, text: &[u8]) -> bool {
        self.rest.strip_prefix(text).map(|rest| self.rest = rest).is_some()
    }

    fn choice(&mut self, depth: usize) -> Parsed<Regex> {
        let mut branches = vec![self.sequence(depth)?];
        while self.eat(b"|") {
            branches.push(self.sequence(depth)?);
        }
        Ok(if branches.len() == 1 { branches.remove(0) } else { Regex::Choice(branches) })
    }

    fn sequence(&mut self, depth: usize) -> Parsed<Regex> {
        let mut parts = Vec::new();
        while !matches!(self.rest, [] | [b'|' | b')', ..]) {
            let atom = self.atom(depth)?;
            parts.push(self.repeated(atom)?);
        }
        if parts.is_empty() { Err("it or one of its alternatives is empty") } else { Ok(Regex::Sequence(parts)) }
    }

    fn is_at_repeat(&self) -> bool {
        matches!(self.rest, [b'*' | b'+' | b'?', ..] | [b'{', b'0'..=b'9', ..])
    }

    fn atom(&mut self, depth: usize) -> Parsed<Regex> {
        if self.is_at_repeat() {
            return Err("there is nothing to repeat");
        }
        Ok(match self.next().unwrap_or_default() {
            b'(' if self.eat(b")") => Regex::Sequence(Vec::new()),
            b'(' if depth == MOST_DEPTH => return Err("it nests too deep"),
            b'(' => {
                let inner = self.choice(depth + 1)?;
                if self.eat(b")") { inner } else { return Err("a '(' has no ')'") }
            }
            b'^' => Regex::LineStart,
            b'$' => Regex::LineEnd,
            b'.' => Regex::Set(ByteSet::of(|byte| byte != b'\n')),
            b'[' => Regex::Set(self.bracket()?),
            b'\\' => match self.next().ok_or("it ends in a backslash")? {
                b'1'..=b'9' => return Err("back references are not supported; use a variable"),
                byte => Regex::Byte(byte),
            },
            byte => Regex::Byte(byte),
        })
    }

    fn repeated(&mut self, atom: Regex) -> Parsed<Regex> {
        if !self.is_at_repeat() {
            return Ok(atom);
        }
        if matches!(atom, Regex::LineStart) {
            return Err("there is nothing to repeat");
        }
        let (least, most) = match self.next() {
            Some(b'*') => (0, None),
            Some(b'+') => (1, None),
            Some(b'?') => (0, Some(1)),
            _ => self.bounds()?,
        };
        Ok(Regex::Repeat(Box::new(atom), least, most))
    }

    fn bounds(&mut self) -> Parsed<(u32, Option<u32>)> {
        let least = self.count().unwrap_or_default();
        let most = if self.eat(b",") { self.count() } else { Some(least) };
        let is_valid = self.eat(b"}") && (least..=MOST_REPEATS).contains(&most.unwrap_or(least));
        if is_valid { Ok((least, most)) } else { Err("the bounds of a repetition are malformed") }
    }

    fn count(&mut self) -> Option<u32> {
        let (digits, rest) = self.rest.split_at(self.rest.iter().take_while(|byte| byte.is_ascii_digit()).count());
        self.rest = rest;
        digits
            .iter()
            .map(|digit| u32::from(digit - b'0'))
            .reduce(|sum, digit| sum.saturating_mul(10).saturating_add(digit))
    }

    /// A `]` or a `-` at the start and a `-` at the end stand for themselves, and so does any backslash.
    fn bracket(&mut self) -> Parsed<ByteSet> {
        let is_negated = self.eat(b"^");
        let mut members = [false; 256];
        for literal in [b']', b'-'] {
            if self.eat(&[literal]) {
                members[usize::from(literal)] = true;
                break;
            }
        }
        while !self.eat(b"]") {
            if self.eat(b"[:") {
                let class = self.class()?;
                (0..=u8::MAX).filter(class).for_each(|byte| members[usize::from(byte)] = true);
                continue;
            }
            let low = self.next().ok_or("a '[' has no ']'")?;
            let high = match *self.rest {
                [b'-', high, ref rest @ ..] if high != b']' => {
                    self.rest = rest;
                    high
                }
                _ => low,
            };
            if high < low || (low == b'-' && !self.rest.starts_with(b"]")) {
                return Err("a range of characters is malformed");
            }
            members[usize::from(low)..=usize::from(high)].fill(true);
        }
        let has = |byte: u8| members[usize::from(byte)];
        let holds = |byte: u8| {
            has(byte) || self.ignores_case && (has(byte.to_ascii_lowercase()) || has(byte.to_ascii_uppercase()))
        };
        Ok(ByteSet::of(|byte| if is_negated { !holds(byte) && byte != b'\n' } else { holds(byte) }))
    }

    fn class(&mut self) -> Parsed<fn(&u8) -> bool> {
        type Class = (&'static [u8], fn(&u8) -> bool);
        const CLASSES: [Class; 12] = [
            (b"alnum:]", u8::is_ascii_alphanumeric),
            (b"alpha:]", u8::is_ascii_alphabetic),
            (b"blank:]", |byte| b" \t".contains(byte)),
            (b"cntrl:]", u8::is_ascii_control),
            (b"digit:]", u8::is_ascii_digit),
            (b"graph:]", u8::is_ascii_graphic),
            (b"lower:]", u8::is_ascii_lowercase),
            (b"print:]", |byte| (b' '..=b'~').contains(byte)),
            (b"punct:]", u8::is_ascii_punctuation),
            (b"space:]", |byte| b" \t\n\x0b\x0c\r".contains(byte)),
            (b"upper:]", u8::is_ascii_uppercase),
            (b"xdigit:]", u8::is_ascii_hexdigit),
        ];
        CLASSES
            .iter()
            .find(|(name, _)| self.eat(name))
            .map(|&(_, class)| class)
            .ok_or("a class of characters is unknown")
    }
}
