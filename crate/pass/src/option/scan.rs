//! Where the values in an option block start and end, given braces, brackets and quotes.
//!
//! Every slice returned is a part of the slice given, so that errors can point into the pipeline's text.

/// Which brackets hide a separator, besides braces and quotes.
#[derive(Clone, Copy, PartialEq)]
pub enum Grouping {
    Braces,
    AllBrackets,
}

/// The offset of the first byte that `stops` accepts outside quotes and groups.
pub fn find_outside_groups(text: &str, grouping: Grouping, stops: impl Fn(u8) -> bool) -> Option<usize> {
    let bytes = text.as_bytes();
    let mut braces = 0usize;
    let mut brackets = 0usize;
    let mut at = 0;
    while let Some(&byte) = bytes.get(at) {
        if braces == 0 && brackets == 0 && stops(byte) {
            return Some(at);
        }
        let counts_brackets = braces == 0 && grouping == Grouping::AllBrackets;
        match byte {
            b'{' => braces += 1,
            b'}' => braces = braces.saturating_sub(1),
            b'(' | b'[' if counts_brackets => brackets += 1,
            b')' | b']' if counts_brackets => brackets = brackets.saturating_sub(1),
            b'"' | b'\'' => at = closing_quote(bytes, at).unwrap_or(at),
            _ => {}
        }
        at += 1;
    }
    None
}

/// A quote opens only where a value can start, so the apostrophe in `label=it's` is a letter.
fn closing_quote(bytes: &[u8], open: usize) -> Option<usize> {
    let starts_value = open == 0 || b"=,{([".contains(&bytes[open - 1]) || bytes[open - 1].is_ascii_whitespace();
    if !starts_value {
        return None;
    }
    bytes[open + 1..].iter().position(|&byte| byte == bytes[open]).map(|length| open + 1 + length)
}

/// The offset of the `}` that closes a block whose `{` stands just before `text`.
pub fn closing_brace(text: &str) -> Option<usize> {
    find_outside_groups(text, Grouping::Braces, |byte| byte == b'}')
}

/// The value without one pair of quotes or braces around the whole of it.
pub fn unwrapped(value: &str) -> &str {
    let value = value.trim_ascii();
    let wrapped = match value.as_bytes() {
        [quote @ (b'"' | b'\''), inside @ .., last] => quote == last && !closes_element(inside, *quote),
        [b'{', .., b'}'] => closing_brace(&value[1..]) == Some(value.len() - 2),
        _ => false,
    };
    if wrapped { value[1..value.len() - 1].trim_ascii() } else { value }
}

/// Whether the quotes around `inside` belong to two elements of a list, as in `"a","b"`.
fn closes_element(inside: &[u8], quote: u8) -> bool {
    inside.iter().position(|&byte| byte == quote).is_some_and(|close| inside.get(close + 1) == Some(&b','))
}

/// The elements of a list, each unwrapped.
pub fn elements(mut list: &str) -> Vec<&str> {
    let mut elements = Vec::new();
    while !list.trim_ascii().is_empty() {
        let end = find_outside_groups(list, Grouping::AllBrackets, |byte| byte == b',').unwrap_or(list.len());
        elements.push(unwrapped(&list[..end]));
        list = list.get(end + 1..).unwrap_or_default();
    }
    elements
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_wrapper_is_removed() {
        assert_eq!(unwrapped("{{a b}}"), "{a b}");
        assert_eq!(unwrapped("\"{a}\""), "{a}");
        assert_eq!(unwrapped("{a},{b}"), "{a},{b}");
        assert_eq!(unwrapped("\"a\",\"b\""), "\"a\",\"b\"");
        assert_eq!(unwrapped("\""), "\"");
    }

    #[test]
    fn groups_hide_commas() {
        assert_eq!(elements("a, {b,c},'d,e',f(g,h)"), ["a", "b,c", "d,e", "f(g,h)"]);
    }

    #[test]
    fn a_quote_hides_a_brace_and_an_apostrophe_does_not() {
        assert_eq!(closing_brace("a=\"}\"}"), Some(5));
        assert_eq!(closing_brace("a=it's},b{a=it's}"), Some(6));
    }
}
