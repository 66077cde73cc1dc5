//! Numeric blocks, `[[#%x,NAME:expression]]`: their formats and their expressions.

use crate::variables::{Number, Variables, split_name};

const MOST_DEPTH: usize = 100;
const MOST_PRECISION: usize = 255;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Format {
    /// `u`, `d`, `x` or `X`.
    letter: char,
    precision: usize,
    has_prefix: bool,
}

impl Format {
    const UNSIGNED: Self = Self { letter: 'u', precision: 0, has_prefix: false };

    /// What follows the `%`. It may name no format after all.
    fn parse(text: &str) -> Result<Option<Self>, String> {
        let malformed = || format!("'%{text}' is no format of a number");
        let rest = text.strip_prefix('#');
        let has_prefix = rest.is_some();
        let mut rest = rest.unwrap_or(text);
        let mut precision = 0;
        if let Some(digits) = rest.strip_prefix('.') {
            rest = digits.trim_start_matches(|character: char| character.is_ascii_digit());
            let number = digits[..digits.len() - rest.len()].parse().ok();
            precision = number.filter(|&number| number <= MOST_PRECISION).ok_or_else(malformed)?;
        }
        let letter = match (rest, has_prefix) {
            ("", false) if precision == 0 => return Ok(None),
            ("" | "u", false) => 'u',
            ("d", false) => 'd',
            ("x", _) => 'x',
            ("X", _) => 'X',
            _ => return Err(malformed()),
        };
        Ok(Some(Self { letter, precision, has_prefix }))
    }

    fn prefix(self) -> &'static str {
        if self.has_prefix { "0x" } else { "" }
    }

    /// A regular expression for any number in this format.
    pub fn wildcard(self) -> String {
        let digits = match self.letter {
            'x' => "9a-f",
            'X' => "9A-F",
            _ => "9",
        };
        let lead = if self.letter == 'd' { "-?" } else { self.prefix() };
        match self.precision {
            0 => format!("{lead}[0-{digits}]+"),
            precision => format!("{lead}([1-{digits}][0-{digits}]*)?[0-{digits}]{{{precision}}}"),
        }
    }

    pub fn write(self, value: i128) -> Result<String, String> {
        if value < 0 && self.letter != 'd' {
            return Err(format!("{value} cannot be written without a sign"));
        }
        let size = value.unsigned_abs();
        let digits = match self.letter {
            'x' => format!("{size:x}"),
            'X' => format!("{size:X}"),
            _ => size.to_string(),
        };
        Ok(format!("{}{}{digits:0>2$}", if value < 0 { "-" } else { "" }, self.prefix(), self.precision))
    }

    pub fn read(self, text: &[u8]) -> Option<i128> {
        let digits = std::str::from_utf8(text.get(self.prefix().len()..)?).ok()?;
        i128::from_str_radix(digits, if matches!(self.letter, 'x' | 'X') { 16 } else { 10 }).ok()
    }
}

type Operator = fn(i128, i128) -> Option<i128>;

/// In postfix order.
pub struct Expression(Vec<Term>);

enum Term {
    Literal(i128),
    Variable(String),
    Apply(Operator),
}

impl Expression {
    pub fn evaluate(&self, variables: &Variables) -> Result<i128, String> {
        let mut stack = Vec::new();
        for term in &self.0 {
            let value = match term {
                Term::Literal(value) => *value,
                Term::Variable(name) => {
                    let value = variables.numbers.get(name).and_then(|number| number.value);
                    value.ok_or_else(|| format!("the variable {name} has no value here"))?
                }
                Term::Apply(operator) => {
                    let right = stack.pop().unwrap_or_default();
                    let left = stack.pop().unwrap_or_default();
                    operator(left, right).ok_or("the expression overflows, or divides by zero")?
                }
            };
            stack.push(value);
        }
        Ok(stack.pop().unwrap_or_default())
    }
}

pub struct Block {
    pub format: Format,
    pub defines: Option<String>,
    /// Without one, any number matches.
    pub expression: Option<Expression>,
}

impl Block {
    /// `text` follows the `#`. A definition on the command line has no line.
    pub fn parse(text: &str, line: Option<usize>, variables: &mut Variables) -> Result<Self, String> {
        let (format, text) = match text.split_once(',').filter(|(format, _)| !format.contains('(')) {
            Some((format, rest)) => {
                (Format::parse(format.trim().strip_prefix('%').ok_or("a format must start with '%'")?)?, rest)
            }
            None => (None, text),
        };
        let (name, text) = text.split_once(':').map_or((None, text), |(name, rest)| (Some(name.trim()), rest));
        let constrained = text.trim_start().strip_prefix("==");
        let mut parser = Parser {
            rest: constrained.unwrap_or(text).trim(),
            line,
            variables,
            terms: Vec::new(),
            formats: Vec::new(),
        };
        if constrained.is_some() || !parser.rest.is_empty() {
            parser.sum(0)?;
        }
        let Parser { rest, terms, formats, .. } = parser;
        if !rest.is_empty() {
            return Err(format!("'{rest}' does not belong in the expression"));
        }
        if format.is_none() && formats.iter().any(|format| *format != formats[0]) {
            return Err("the variables of the expression have different formats, so it needs its own".into());
        }
        let format = format.or(formats.first().copied()).unwrap_or(Format::UNSIGNED);
        if let Some(name) = name {
            if split_name(name) != Some((name, "")) || name.starts_with('@') {
                return Err(format!("'{name}' cannot name a variable"));
            }
            variables.declare_number(name, format, line)?;
        }
        Ok(Self {
            format,
            defines: name.map(String::from),
            expression: (!terms.is_empty()).then_some(Expression(terms)),
        })
    }
}

struct Parser<'a> {
    rest: &'a str,
    line: Option<usize>,
    variables: &'a mut Variables,
    terms: Vec<Term>,
    /// Those of the variables that it has read.
    formats: Vec<Format>,
}

impl Parser<'_> {
    fn eat(&mut self, sign: char) -> bool {
        self.rest = self.rest.trim_start();
        self.rest.strip_prefix(sign).map(|rest| self.rest = rest).is_some()
    }

    fn expect(&mut self, sign: char) -> Result<(), String> {
        if self.eat(sign) { Ok(()) } else { Err(format!("the expression lacks a '{sign}'")) }
    }

    fn sum(&mut self, depth: usize) -> Result<(), String> {
        if depth == MOST_DEPTH {
            return Err("the expression nests too deep".into());
        }
        self.operand(depth)?;
        loop {
            let operator = match () {
                () if self.eat('+') => i128::checked_add,
                () if self.eat('-') => i128::checked_sub,
                () => return Ok(()),
            };
            self.operand(depth)?;
            self.terms.push(Term::Apply(operator));
        }
    }

    fn operand(&mut self, depth: usize) -> Result<(), String> {
        if self.eat('(') {
            self.sum(depth + 1)?;
            return self.expect(')');
        }
        let Some((name, rest)) = split_name(self.rest) else { return self.literal() };
        self.rest = rest;
        let term = if self.eat('(') { self.call(name, depth)? } else { self.variable(name)? };
        self.terms.push(term);
        Ok(())
    }

    fn call(&mut self, name: &str, depth: usize) -> Result<Term, String> {
        let operator: Operator = match name {
            "add" => i128::checked_add,
            "sub" => i128::checked_sub,
            "mul" => i128::checked_mul,
            "div" => i128::checked_div,
            "min" => |left, right| Some(left.min(right)),
            "max" => |left, right| Some(left.max(right)),
            _ => return Err(format!("there is no function '{name}'")),
        };
        self.sum(depth + 1)?;
        self.expect(',')?;
        self.sum(depth + 1)?;
        self.expect(')')?;
        Ok(Term::Apply(operator))
    }

    fn variable(&mut self, name: &str) -> Result<Term, String> {
        if name.starts_with('@') {
            let line = self.line.filter(|_| name == "@LINE").ok_or_else(|| format!("there is no variable {name}"))?;
            self.formats.push(Format::UNSIGNED);
            return Ok(Term::Literal(line as i128));
        }
        let unknown = Number { format: Format::UNSIGNED, line: None, value: None };
        let number = self.variables.numbers.entry(name.into()).or_insert(unknown);
        if number.line.is_some() && number.line == self.line {
            return Err(format!("{name} cannot be used on the line that defines it"));
        }
        self.formats.push(number.format);
        Ok(Term::Variable(name.into()))
    }

    fn literal(&mut self) -> Result<(), String> {
        let sign = if self.eat('-') { -1 } else { 1 };
        let (radix, digits) = match self.rest.as_bytes() {
            [b'0', b'x' | b'X', ..] => (16, &self.rest[2..]),
            [b'0', b'b' | b'B', ..] => (2, &self.rest[2..]),
            [b'0', b'o', ..] => (8, &self.rest[2..]),
            [b'0', ..] => (8, self.rest),
            _ => (10, self.rest),
        };
        self.rest = digits.trim_start_matches(|character: char| character.is_digit(radix));
        let value = i128::from_str_radix(&digits[..digits.len() - self.rest.len()], radix);
        self.terms.push(Term::Literal(sign * value.map_err(|_| "the expression lacks an operand")?));
        Ok(())
    }
}
