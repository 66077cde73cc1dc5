//! The `RUN:` lines of a lit test, with continued lines joined and `DEFINE:`d names replaced.

use memchr::{memchr, memchr_iter, memrchr};

/// Definitions can double a line's length at each level.
const LONGEST_SCRIPT: usize = 1 << 16;

pub struct RunLine {
    /// Where it starts, counted from 1.
    pub line: usize,
    pub script: String,
}

pub fn run_lines(text: &str) -> Vec<RunLine> {
    let mut found = Vec::new();
    let mut definitions: Vec<(String, String)> = Vec::new();
    let mut directives = lines_with_a_slash(text).filter_map(directive).peekable();
    while let Some((keyword, first, line)) = directives.next() {
        let mut script = first.to_owned();
        while script.ends_with('\\') {
            script.pop();
            let Some((_, more, _)) = directives.next_if(|&(next, ..)| next == keyword) else { break };
            script = script + " " + more;
        }
        if keyword == "RUN" {
            found.push(RunLine { line, script: expand(script, &definitions) });
        } else if let Some((name, value)) = script.split_once('=').filter(|(name, _)| name.starts_with("%{")) {
            let definition = (name.trim().to_owned(), value.trim().to_owned());
            match definitions.iter_mut().find(|(known, _)| *known == definition.0) {
                Some(known) => *known = definition,
                None => definitions.push(definition),
            }
        }
    }
    found
}

/// Each with its number. Most lines of a large file have none, and are only counted.
fn lines_with_a_slash(text: &str) -> impl Iterator<Item = (&str, usize)> {
    let mut rest = text;
    let mut number = 1;
    std::iter::from_fn(move || {
        let bytes = rest.as_bytes();
        let slash = memchr(b'/', bytes)?;
        let start = memrchr(b'\n', &bytes[..slash]).map_or(0, |at| at + 1);
        let end = memchr(b'\n', &bytes[slash..]).map_or(bytes.len(), |distance| slash + distance);
        number += memchr_iter(b'\n', &bytes[..start]).count();
        let line = &rest[start..end];
        rest = &rest[end..];
        Some((line, number))
    })
}

fn directive((text, line): (&str, usize)) -> Option<(&str, &str, usize)> {
    let comment = text.trim_start().strip_prefix("//")?.trim_start_matches('/').trim_start();
    let (keyword, rest) = comment.split_once(':')?;
    ["RUN", "DEFINE", "REDEFINE"].contains(&keyword).then(|| (keyword, rest.trim(), line))
}

/// As in lit, the newest definition goes first, so that it can use the older ones.
fn expand(mut script: String, definitions: &[(String, String)]) -> String {
    for (name, value) in definitions.iter().rev() {
        if script.matches(name).count().saturating_mul(value.len()) + script.len() <= LONGEST_SCRIPT {
            script = script.replace(name, value);
        }
    }
    script.replace("%%", "%")
}
