//! The text around a dialect's own types and attributes.

use super::Writer;
use crate::text::AttrPrinter;

impl Writer {
    /// `#dialect.body` where `body` is a word with at most `<…>` after it, or else `#dialect<body>`.
    fn dialect_symbol(
        &mut self,
        sigil: char,
        dialect: &str,
        is_enclosed: &dyn Fn(&str) -> bool,
        write_body: &dyn Fn(&mut Self),
    ) {
        self.text.push(sigil);
        self.text(dialect);
        let dot = self.text.len();
        self.text(".");
        write_body(self);
        let body = &self.text[dot + 1..];
        let rest = body.trim_start_matches(|next: char| next.is_ascii_alphanumeric() || matches!(next, '.' | '_'));
        let is_simple = body.starts_with(|first: char| first.is_ascii_alphabetic())
            && (rest.is_empty() || (rest.starts_with('<') && is_enclosed(rest)));
        if !is_simple {
            self.text.replace_range(dot..=dot, "<");
            self.text(">");
        }
    }

    /// Like [`Writer::dialect_symbol`], for `dialect.mnemonic` and what follows that.
    pub(super) fn registered_symbol(&mut self, sigil: char, name: &str, write_rest: &dyn Fn(&mut Self)) {
        let (dialect, mnemonic) = name.split_once('.').unwrap_or((name, ""));
        self.dialect_symbol(sigil, dialect, &|rest| rest.ends_with('>'), &|writer| {
            writer.text(mnemonic);
            write_rest(writer);
        });
    }

    /// Like [`Writer::dialect_symbol`], for the text of a dialect that is not registered.
    pub(super) fn opaque_symbol(&mut self, sigil: char, dialect: &str, data: &str) {
        self.dialect_symbol(sigil, dialect, &closes_at_end, &|writer| writer.text(data));
    }
}

/// Whether the `<` that opens `text` is closed by its last character, and no sooner.
fn closes_at_end(text: &str) -> bool {
    let mut rest = text.bytes().peekable();
    let mut depth = 0;
    let mut is_quoted = false;
    while let Some(byte) = rest.next() {
        match byte {
            b'"' => is_quoted = !is_quoted,
            b'\\' if is_quoted => _ = rest.next(),
            _ if is_quoted => {}
            b'-' => _ = rest.next_if_eq(&b'>'),
            b'<' => depth += 1,
            b'>' if depth == 1 => return rest.next().is_none(),
            b'>' => depth -= 1,
            _ => {}
        }
    }
    false
}
