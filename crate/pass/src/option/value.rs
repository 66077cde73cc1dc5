//! Option values, and how the plain ones are read and spelt.

use std::fmt;

use super::OptionType;
use super::scan::{self, Grouping};
use crate::Pipeline;

/// The value of an option. It displays as it is spelt after `name=`.
#[derive(Clone, Debug, PartialEq)]
pub enum OptionValue {
    Integer(i128),
    Float(f64),
    Bool(bool),
    /// A string, or the word chosen for an enum.
    String(String),
    /// A pipeline, with the text that it prints as.
    Pipeline {
        text: String,
        pipeline: Pipeline,
    },
    List(Vec<OptionValue>),
}

impl OptionValue {
    /// Reads one value that is not a pipeline; the error says what was expected.
    pub(crate) fn parse_plain(ty: &OptionType, text: &str) -> Result<Self, String> {
        match ty {
            OptionType::Integer { min, max } => match parse_integer(text) {
                Some(value) if (min..=max).contains(&&value) => Ok(Self::Integer(value)),
                _ => Err(format!("'{text}' is not an integer from {min} to {max}")),
            },
            OptionType::Float => text.parse().map(Self::Float).map_err(|_| format!("'{text}' is not a number")),
            OptionType::Bool => match text {
                "" | "1" | "true" | "True" | "TRUE" => Ok(Self::Bool(true)),
                "0" | "false" | "False" | "FALSE" => Ok(Self::Bool(false)),
                _ => Err(format!("'{text}' is neither true nor false")),
            },
            OptionType::Enum(words) if !words.iter().any(|word| word == text) => {
                Err(format!("Cannot find option named '{text}' among {}", words.join(", ")))
            }
            OptionType::Enum(_) | OptionType::String | OptionType::Pipeline => Ok(Self::String(text.into())),
        }
    }

    fn spelling(&self, in_list: bool) -> String {
        match self {
            Self::Integer(value) => value.to_string(),
            Self::Float(value) => float_spelling(*value),
            Self::Bool(value) => value.to_string(),
            Self::String(text) | Self::Pipeline { text, .. } => text_spelling(text, in_list),
            Self::List(elements) => {
                let elements: Vec<_> = elements.iter().map(|element| element.spelling(true)).collect();
                format!("{{{}}}", elements.join(","))
            }
        }
    }
}

impl fmt::Display for OptionValue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.spelling(false))
    }
}

/// The prefixes `0x`, `0b`, `0o` and `0` choose the radix, as in LLVM's flags.
fn parse_integer(text: &str) -> Option<i128> {
    let unsigned = text.strip_prefix(['-', '+']).unwrap_or(text);
    let (radix, digits) = match unsigned.as_bytes() {
        [b'0', b'x' | b'X', ..] => (16, &unsigned[2..]),
        [b'0', b'b' | b'B', ..] => (2, &unsigned[2..]),
        [b'0', b'o', ..] => (8, &unsigned[2..]),
        [b'0', ..] => (8, unsigned),
        _ => (10, unsigned),
    };
    let magnitude = i128::from(u64::from_str_radix(digits, radix).ok().filter(|_| !digits.starts_with('+'))?);
    Some(if text.starts_with('-') { -magnitude } else { magnitude })
}

/// C's `%e`, with more digits where six would lose the value.
fn float_spelling(value: f64) -> String {
    let short = format!("{value:.6e}");
    let exact = if short.parse() == Ok(value) { short } else { format!("{value:e}") };
    let Some((mantissa, exponent)) = exact.split_once('e') else { return exact };
    match exponent.strip_prefix('-') {
        Some(digits) => format!("{mantissa}e-{digits:0>2}"),
        None => format!("{mantissa}e+{exponent:0>2}"),
    }
}

/// The plainest spelling that reads back as `text`, wherever it stands.
fn text_spelling(text: &str, in_list: bool) -> String {
    let candidates = [text.to_owned(), format!("{{{text}}}"), format!("\"{text}\""), format!("'{text}'")];
    let mut readable = candidates.into_iter().filter(|spelling| scan::unwrapped(spelling) == text);
    readable.find(|spelling| is_one_value(spelling, in_list)).unwrap_or_else(|| text.to_owned())
}

fn is_one_value(spelling: &str, in_list: bool) -> bool {
    // The quotes that follow would close any that the spelling leaves open.
    let followed = format!("{spelling} \"'\"");
    let end = |grouping| {
        let separates = |byte: u8| byte.is_ascii_whitespace() || byte == b'}' || (in_list && byte == b',');
        scan::find_outside_groups(&followed, grouping, separates)
    };
    let ends_last = end(Grouping::Braces) == Some(spelling.len());
    ends_last && !(in_list && (spelling.is_empty() || end(Grouping::AllBrackets) != Some(spelling.len())))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn integers_take_a_sign_and_a_radix() {
        let parsed = ["+3", "-0x10", "010", "0b11", "0", "09", "--1", "0x+1", ""].map(parse_integer);
        assert_eq!(parsed, [Some(3), Some(-16), Some(8), Some(3), Some(0), None, None, None, None]);
    }

    #[test]
    fn floats_keep_their_value() {
        assert_eq!(float_spelling(0.3), "3.000000e-01");
        assert_eq!(float_spelling(1234567.89), "1.23456789e+06");
    }

    #[test]
    fn text_is_wrapped_only_where_it_must_be() {
        let spelt = ["a,b", "a b", "p{a b}", "}", "{a}"].map(|text| text_spelling(text, false));
        assert_eq!(spelt, ["a,b", "{a b}", "p{a b}", "\"}\"", "{{a}}"]);
        assert_eq!(text_spelling("a,b", true), "{a,b}");
    }
}
