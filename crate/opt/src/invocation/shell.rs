//! Cuts shell text into commands and words. Nothing is expanded, and nothing is run.

use std::iter::Peekable;
use std::str::Chars;

/// The words of one program, its name first.
pub type Stage = Vec<String>;

/// Each command of `text`, as the stages that `|` joins. Quotes may span lines.
pub fn commands(text: &str) -> Vec<Vec<Stage>> {
    read(text, false)
}

/// Each redirection is a word here, such as `2>&1` or `>%t`.
pub fn commands_with_redirections(text: &str) -> Vec<Vec<Stage>> {
    read(text, true)
}

fn read(text: &str, keeps_redirections: bool) -> Vec<Vec<Stage>> {
    let text = join_continued_lines(text);
    let mut rest = text.chars().peekable();
    let mut commands = Vec::new();
    let mut stages = Vec::new();
    let mut words = Vec::new();
    loop {
        skip_while(&mut rest, |c| c != '\n' && c.is_whitespace());
        let ends_command = match rest.peek() {
            None | Some('\n' | ';' | '&') => true,
            Some('|') => false,
            Some('#') => {
                skip_while(&mut rest, |c| c != '\n');
                continue;
            }
            Some('<' | '>') => {
                words.extend(Some(redirection(&mut rest)).filter(|_| keeps_redirections));
                continue;
            }
            Some(_) => {
                let word = word(&mut rest);
                let is_descriptor = rest.peek() == Some(&'>') && word.parse::<u8>().is_ok();
                let word = if is_descriptor { word + &redirection(&mut rest) } else { word };
                words.extend((!is_descriptor || keeps_redirections).then_some(word));
                continue;
            }
        };
        let separator = rest.next();
        let is_or = !ends_command && rest.next_if_eq(&'|').is_some();
        if !words.is_empty() {
            stages.push(std::mem::take(&mut words));
        }
        if !ends_command && !is_or {
            skip_while(&mut rest, |c| c == '&' || c.is_whitespace());
        } else if !stages.is_empty() {
            commands.push(std::mem::take(&mut stages));
        }
        if separator.is_none() {
            return commands;
        }
    }
}

/// A line goes on after sh's `\`, PowerShell's backtick or cmd's `^`, and wherever the next starts with a flag or `|`.
fn join_continued_lines(text: &str) -> String {
    let mut joined = String::new();
    let mut lines = text.lines().map(str::trim_end).peekable();
    while let Some(line) = lines.next() {
        let continued = line.strip_suffix('\\').or_else(|| line.strip_suffix(" `")).or_else(|| line.strip_suffix(" ^"));
        let goes_on = continued.is_some() || lines.peek().is_some_and(|next| next.trim_start().starts_with(['-', '|']));
        joined.push_str(continued.unwrap_or(line));
        joined.push(if goes_on { ' ' } else { '\n' });
    }
    joined
}

fn skip_while(rest: &mut Peekable<Chars<'_>>, skips: fn(char) -> bool) {
    while rest.next_if(|&c| skips(c)).is_some() {}
}

fn redirection(rest: &mut Peekable<Chars<'_>>) -> String {
    let signs: String = std::iter::from_fn(|| rest.next_if(|&c| "<>& ".contains(c))).filter(|&c| c != ' ').collect();
    signs + &word(rest)
}

/// A backslash before a letter or a digit stays, since it is then part of a Windows path.
fn word(rest: &mut Peekable<Chars<'_>>) -> String {
    let mut word = String::new();
    let mut quote = None;
    while let Some(c) = rest.next_if(|&c| quote.is_some() || !(c.is_whitespace() || "|;&<>".contains(c))) {
        match (c, quote) {
            ('\'' | '"', None) => quote = Some(c),
            _ if quote == Some(c) => quote = None,
            ('\\', None) => word.push(rest.next_if(|next| !next.is_alphanumeric()).unwrap_or(c)),
            ('\\', Some('"')) => word.push(rest.next_if(|&next| "\"\\$`".contains(next)).unwrap_or(c)),
            _ => word.push(c),
        }
    }
    word
}
