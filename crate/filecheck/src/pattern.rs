//! The pattern of a directive: fixed text, `{{regular expressions}}` and `[[variables]]`.

use std::ops::Range;

use crate::Options;
use crate::directive::Kind;
use crate::numeric::{Block, Expression, Format};
use crate::regex::{Piece, Program, Regex};
use crate::variables::{Variables, split_name};

enum Part {
    Text(String),
    Regex(Regex),
    Variable(String),
    /// A variable that the part with this index defines.
    SameAs(usize),
    Number(Expression, Format),
}

enum Capture {
    String(String),
    Number(String, Format),
}

#[derive(Default)]
pub struct Pattern {
    parts: Vec<Part>,
    /// Each with the index of its part.
    captures: Vec<(usize, Capture)>,
    ignores_case: bool,
}

/// How a pattern is to be read.
pub struct Reading<'a> {
    pub kind: Kind,
    pub is_literal: bool,
    /// Absent for a pattern on the command line.
    pub line: Option<usize>,
    pub options: &'a Options,
}

impl Pattern {
    pub fn parse(text: &str, reading: &Reading<'_>, variables: &mut Variables) -> Result<Self, String> {
        let Reading { kind, is_literal, line, options } = *reading;
        let keeps_spaces = options.strict_whitespace && options.match_full_lines;
        let text = if keeps_spaces { text } else { text.trim_matches([' ', '\t']) };
        let mut pattern = Self { ignores_case: options.ignore_case, ..Self::default() };
        match (kind == Kind::Empty, text.is_empty()) {
            (true, true) => pattern.add_regex("\n$")?,
            (true, false) => return Err("an -EMPTY takes no pattern".into()),
            (false, true) => return Err("the pattern is empty".into()),
            (false, false) if is_literal => pattern.parts.push(Part::Text(text.into())),
            (false, false) if options.match_full_lines && kind != Kind::Not => {
                pattern.add_regex(if keeps_spaces { "^" } else { "^ *" })?;
                pattern.add_parts(text, line, variables)?;
                pattern.add_regex(if keeps_spaces { "$" } else { " *$" })?;
            }
            (false, false) => pattern.add_parts(text, line, variables)?,
        }
        let is_variable = |part: &Part| matches!(part, Part::Variable(_) | Part::Number(..));
        let defines_string = pattern.captures.iter().any(|(_, capture)| matches!(capture, Capture::String(_)));
        if kind == Kind::Label && (defines_string || pattern.parts.iter().any(is_variable)) {
            return Err("a -LABEL can neither define nor use a variable".into());
        }
        Ok(pattern)
    }

    fn add_regex(&mut self, text: &str) -> Result<(), String> {
        self.parts.push(Part::Regex(Regex::parse(text, self.ignores_case)?));
        Ok(())
    }

    fn add_parts(&mut self, mut text: &str, line: Option<usize>, variables: &mut Variables) -> Result<(), String> {
        while !text.is_empty() {
            if text.starts_with("{{") {
                let (regex, rest) = text[2..].split_once("}}").ok_or("a '{{' has no '}}'")?;
                self.add_regex(regex)?;
                text = rest;
            } else if text.starts_with("[[") && !text.starts_with("[[[") {
                let (block, rest) = split_block(&text[2..]).ok_or("a '[[' has no ']]' that balances it")?;
                self.add_block(block, line, variables)?;
                text = rest;
            } else {
                let next = text.as_bytes()[1..].windows(2).position(|pair| pair == b"{{" || pair == b"[[");
                let (fixed, rest) = text.split_at(next.map_or(text.len(), |next| next + 1));
                self.parts.push(Part::Text(fixed.into()));
                text = rest;
            }
        }
        Ok(())
    }

    fn add_block(&mut self, block: &str, line: Option<usize>, variables: &mut Variables) -> Result<(), String> {
        if let Some(numeric) = block.strip_prefix('#').or(is_line_offset(block).then_some(block)) {
            let Block { format, defines, expression } = Block::parse(numeric, line, variables)?;
            self.captures.extend(defines.map(|name| (self.parts.len(), Capture::Number(name, format))));
            return match expression {
                Some(expression) => {
                    self.parts.push(Part::Number(expression, format));
                    Ok(())
                }
                None => self.add_regex(&format.wildcard()),
            };
        }
        let malformed = || format!("'[[{block}]]' neither uses nor defines a variable");
        let (name, rest) = split_name(block).filter(|(name, _)| !name.starts_with('@')).ok_or_else(malformed)?;
        if rest.is_empty() {
            let here =
                self.captures.iter().rfind(|(_, capture)| matches!(capture, Capture::String(own) if own == name));
            self.parts.push(here.map_or_else(|| Part::Variable(name.into()), |&(part, _)| Part::SameAs(part)));
            return Ok(());
        }
        let regex = rest.strip_prefix(':').ok_or_else(malformed)?;
        variables.declare_string(name)?;
        self.captures.push((self.parts.len(), Capture::String(name.into())));
        self.add_regex(if regex.is_empty() { "()" } else { regex })
    }

    /// The first match in `text`, which gives their values to the variables that the pattern defines.
    pub fn find(&self, text: &[u8], variables: &mut Variables) -> Result<Option<Range<usize>>, String> {
        let pieces: Vec<_> = self.parts.iter().map(|part| piece_of(part, variables)).collect::<Result<_, _>>()?;
        // A pattern of nothing but empty variables is no regular expression to FileCheck.
        if pieces.iter().all(|piece| matches!(piece, Piece::Text(text) if text.is_empty())) {
            return Ok(None);
        }
        let found = Program::new(&pieces, self.ignores_case)?.find(text, !self.captures.is_empty())?;
        let Some(found) = found else { return Ok(None) };
        for (part, capture) in &self.captures {
            let matched = &text[found.piece(*part)];
            match capture {
                Capture::String(name) => drop(variables.strings.insert(name.clone(), Some(matched.to_vec()))),
                Capture::Number(name, format) => {
                    let value = format.read(matched).ok_or_else(|| format!("the value of {name} is too large"))?;
                    variables.numbers.get_mut(name).into_iter().for_each(|number| number.value = Some(value));
                }
            }
        }
        Ok(Some(found.whole()))
    }

    /// The stretches of text that a match must have, in order.
    pub fn fixed_texts(&self, variables: &Variables) -> Vec<Vec<u8>> {
        let pieces = self.parts.iter().filter_map(|part| piece_of(part, variables).ok());
        pieces.filter_map(|piece| if let Piece::Text(text) = piece { Some(text) } else { None }).collect()
    }

    /// `X is "%0"`, for each string variable that it uses.
    pub fn describe_variables(&self, variables: &Variables) -> Vec<String> {
        let describe = |part: &Part| {
            let Part::Variable(name) = part else { return None };
            Some(format!("{name} is \"{}\"", String::from_utf8_lossy(variables.strings.get(name)?.as_ref()?)))
        };
        let mut described: Vec<_> = self.parts.iter().filter_map(describe).collect();
        described.dedup();
        described
    }
}

fn piece_of<'a>(part: &'a Part, variables: &Variables) -> Result<Piece<'a>, String> {
    Ok(match part {
        Part::Text(text) => Piece::Text(text.clone().into()),
        Part::Regex(regex) => Piece::Regex(regex),
        Part::SameAs(part) => Piece::SameAs(*part),
        Part::Variable(name) => {
            let value = variables.strings.get(name).cloned().flatten();
            Piece::Text(value.ok_or_else(|| format!("the variable {name} has no value here"))?)
        }
        Part::Number(expression, format) => Piece::Text(format.write(expression.evaluate(variables)?)?.into()),
    })
}

/// `@LINE`, `@LINE+1` and `@LINE-1` need no `#`.
fn is_line_offset(block: &str) -> bool {
    let is_number = |digits: &str| digits.bytes().all(|byte| byte.is_ascii_digit());
    block
        .strip_prefix("@LINE")
        .is_some_and(|rest| rest.is_empty() || rest.strip_prefix(['+', '-']).is_some_and(is_number))
}

/// Cuts at the `]]` that is in no bracket and follows no backslash.
fn split_block(text: &str) -> Option<(&str, &str)> {
    let mut depth = 0usize;
    let mut bytes = text.bytes().enumerate();
    while let Some((at, byte)) = bytes.next() {
        match byte {
            b']' if depth == 0 => return Some((&text[..at], text[at..].strip_prefix("]]")?)),
            b']' => depth -= 1,
            b'[' => depth += 1,
            b'\\' => drop(bytes.next()),
            _ => {}
        }
    }
    None
}
