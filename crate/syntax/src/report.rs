//! Diagnostics as mlir-opt writes them.

use std::fmt::Write;

use passlab_ir::{Diagnostic, Location, LocationKind, Name, Op, Severity, Source};

use crate::{PrintOptions, Printer, has_custom_form};

const TAB_STOP: usize = 8;
/// A longer line is not quoted, since every message about it would repeat it.
const LONGEST_QUOTE: usize = 1 << 16;
/// How many callers of an inlined op are listed.
const MOST_CALLERS: usize = 10;
/// A literal with more elements than this is left out of an op inside a message.
const MOST_ELEMENTS: u64 = 16;

/// Puts the text of a diagnostic's op where its message asks for it, and with `with_note` into a first note as well.
///
/// `root` is an op whose body holds that op, at any depth. Afterwards the diagnostic needs the IR no longer.
pub fn attach_current_op(diagnostic: &mut Diagnostic, root: Op<'_>, with_note: bool, options: &PrintOptions) {
    let Some(op) = diagnostic.op.and_then(|reference| root.contents().body().find_op(reference)) else { return };
    let is_mentioned = diagnostic.message.contains(Diagnostic::CURRENT_OP);
    if !is_mentioned && !with_note {
        return;
    }
    let options = PrintOptions {
        generic: options.generic || diagnostic.severity == Severity::Error || !has_custom_form(op),
        local_scope: true,
        elide_elements_above: Some(MOST_ELEMENTS),
        ..options.clone()
    };
    let mut text = Printer::new(&options).print(op);
    if text.contains('\n') {
        text.insert(0, '\n');
    }
    if is_mentioned {
        diagnostic.message = diagnostic.message.replace(Diagnostic::CURRENT_OP, &text);
    }
    if with_note {
        let note = Diagnostic::new(Severity::Note, op.location(), format_args!("see current operation: {text}"));
        diagnostic.notes.insert(0, note);
    }
}

/// The message with its position, its line of `source` and a caret; then its callers and its notes.
pub fn render_diagnostic(diagnostic: &Diagnostic, source: Option<&Source>) -> String {
    let mut text = String::new();
    let mut location = diagnostic.location;
    render(&mut text, location, diagnostic.severity, &diagnostic.message, source);
    for depth in 0..=MOST_CALLERS {
        let Some(caller) = caller_of(location) else { break };
        location = caller;
        if depth < MOST_CALLERS {
            render(&mut text, location, Severity::Note, "called from", source);
        }
    }
    for note in &diagnostic.notes {
        render(&mut text, note.location, note.severity, &note.message, source.filter(|_| note.location != location));
        location = note.location;
    }
    text
}

fn caller_of(location: Location) -> Option<Location> {
    location.find_map(&|kind| if let LocationKind::CallSite { caller, .. } = kind { Some(caller) } else { None })
}

// Writing to a string cannot fail.
fn render(text: &mut String, location: Location, severity: Severity, message: &str, source: Option<&Source>) {
    let Some((file, line, column)) = location.position() else {
        let place = if location == Location::UNKNOWN { String::new() } else { format!("{location}: ") };
        _ = writeln!(text, "<unknown>:0: {severity}: {place}{message}");
        return;
    };
    _ = writeln!(text, "{file}:{line}:{column}: {severity}: {message}");
    if let Some((line, offset)) = source.and_then(|source| quoted_line(source, file, line, column)) {
        render_line(text, line, offset);
    }
}

/// The line that a position is in, and the position's byte offset in it.
fn quoted_line(source: &Source, file: Name, line: u32, column: u32) -> Option<(&str, usize)> {
    let line = source.line(line).filter(|_| source.name() == file)?;
    let offset = column.checked_sub(1)? as usize;
    (offset <= line.len() && line.len() <= LONGEST_QUOTE).then_some((line, offset))
}

/// A line that is not ASCII gets no caret, since its columns on screen are not known.
fn render_line(text: &mut String, line: &str, offset: usize) {
    let start = text.len();
    let mut caret = None;
    for (at, character) in line.char_indices() {
        let column = text.len() - start;
        caret = if at == offset { Some(column) } else { caret };
        match character {
            '\t' => text.extend(std::iter::repeat_n(' ', TAB_STOP - column % TAB_STOP)),
            _ => text.push(character),
        }
    }
    let caret = caret.unwrap_or(text.len() - start);
    text.push('\n');
    if line.is_ascii() {
        text.extend(std::iter::repeat_n(' ', caret));
        text.push_str("^\n");
    }
}
