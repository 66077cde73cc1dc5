//! Reads a text for the commands that it carries, and for where it is cut into chunks.

use std::ops::Range;

use memchr::memmem;
use passlab_opt::{DEFAULT_MARKER, Invocation, chunks};
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::items::chained;
use crate::boundary::{TextRange, Utf16Offsets, typed};
use crate::registry::Registry;

#[derive(Serialize, Tsify)]
pub struct SourceReading {
    commands: Vec<Command>,
    /// What the text is cut at. If it is one piece, this is absent and there are no chunks.
    #[tsify(optional)]
    marker: Option<String>,
    chunks: Vec<Chunk>,
}

/// A command that runs an `opt` tool, a `RUN:` line that does, or the pipeline of a crash reproducer.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Command {
    /// Where its `RUN:` line starts, counted from 1.
    #[tsify(optional)]
    line: Option<usize>,
    /// Whether the text is shell commands, with no IR among them.
    is_bare: bool,
    /// Its passes, and those of the `opt` tools that it pipes into.
    pipeline: String,
    has_passes: bool,
    /// What `--split-input-file` cuts at.
    #[tsify(optional)]
    marker: Option<String>,
    allow_unregistered_dialects: bool,
    /// The other flags, and the programs that go on to work on the output.
    left_out: Vec<String>,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Chunk {
    range: TextRange,
    /// The first line that is not empty, counted from 1.
    line: usize,
    /// The first that it names.
    #[tsify(optional)]
    symbol: Option<String>,
    /// Whether it holds only comments.
    is_blank: bool,
}

#[wasm_bindgen]
impl Registry {
    /// `pipeline` tells which of the text's commands is in use, if any is.
    #[wasm_bindgen(js_name = readSource)]
    pub fn read_source(&self, text: &str, pipeline: &str) -> Ts<SourceReading> {
        let empty = chained(&[], &self.passes);
        let command = |invocation: Invocation| {
            let pipeline = chained(&invocation.pipelines, &self.passes);
            Command {
                line: invocation.line,
                is_bare: invocation.is_bare,
                has_passes: pipeline != empty,
                pipeline,
                marker: invocation.marker,
                allow_unregistered_dialects: invocation.allow_unregistered,
                left_out: invocation.left_out,
            }
        };
        let commands: Vec<_> = Invocation::all_in(text, &self.passes).into_iter().map(command).collect();
        let ranges = marker(text, &commands, pipeline).map(|marker| (marker, chunks(text, Some(marker)).ranges));
        let (marker, ranges) = ranges.filter(|(_, ranges)| ranges.first() != Some(&(0..text.len()))).unzip();
        let marker = marker.map(Into::into);
        typed(&SourceReading {
            marker,
            chunks: ranges.map_or_else(Vec::new, |ranges| describe(text, ranges)),
            commands,
        })
    }
}

/// The `RUN:` lines decide: those with this pipeline, or else all. Without any, a line that is just the marker does,
/// so that a banner of dashes in a comment cuts nothing.
fn marker<'a>(text: &str, commands: &'a [Command], pipeline: &str) -> Option<&'a str> {
    let run_lines = || commands.iter().filter(|command| command.line.is_some());
    if run_lines().next().is_none() {
        let has_marker = memmem::find(text.as_bytes(), DEFAULT_MARKER.as_bytes()).is_some();
        return (has_marker && text.lines().any(|line| line.trim() == DEFAULT_MARKER)).then_some(DEFAULT_MARKER);
    }
    let is_in_use = run_lines().any(|command| command.pipeline == pipeline);
    run_lines()
        .filter(|command| !is_in_use || command.pipeline == pipeline)
        .find_map(|command| command.marker.as_deref())
}

fn describe(text: &str, ranges: Vec<Range<usize>>) -> Vec<Chunk> {
    let offsets = Utf16Offsets::new(text);
    let mut line = 1;
    let mut counted = 0;
    let chunk = |range: Range<usize>| {
        let piece = &text[range.clone()];
        let start = range.end - piece.trim_start().len();
        line += text[counted..start].matches('\n').count();
        counted = start;
        let mut code =
            piece.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with("//")).peekable();
        Chunk {
            range: offsets.range(range),
            line,
            is_blank: code.peek().is_none(),
            symbol: code.find_map(first_symbol),
        }
    };
    ranges.into_iter().map(chunk).collect()
}

fn first_symbol(line: &str) -> Option<String> {
    let (_, rest) = line.split_once('@')?;
    let name = rest.split(|c: char| !c.is_alphanumeric() && !"_$.".contains(c)).next()?;
    (!name.is_empty()).then(|| name.into())
}
