//! Parsing the functions of a large file ahead of time, on several threads.
//!
//! Scouts start at guessed places and keep the bodies that they parse without error and without any value from
//! outside. The parser proper adopts one if it gets to its first byte in the state that the scout assumed, and parses
//! all else itself. A wrong guess so costs time, and never changes the result or an error.

use std::sync::Arc;

use memchr::{memmem, memrchr};
use passlab_ir::{BlockId, Body, OpId, Position, on_pool};
use rayon::prelude::*;

use super::foreign::Foreign;
use super::lexer::{Kind, Token};
use super::location::Unlocated;
use super::traces::Traces;
use super::{Parsed, Parser};

/// A shorter stretch is not worth a scout.
const MIN_STRETCH: usize = 32 << 10;
const STRETCHES_PER_THREAD: usize = 16;
/// Each attempt may search the whole text.
const MAX_ATTEMPTS: u8 = 4;
/// Even an empty function takes a few kilobytes in a traced run, and WebAssembly has 2 GB.
const MAX_BODIES: usize = 400_000;

#[derive(Default)]
pub(super) struct Ahead {
    attempts: u8,
    /// The depth in regions and the default dialect that the scouts assumed.
    surroundings: (usize, &'static str),
    /// The last in the text comes first.
    found: Vec<Found>,
}

struct Found {
    start: usize,
    end: usize,
    body: Arc<Body>,
    unlocated: Vec<Unlocated>,
    location_uses: Vec<Token>,
    traces: Traces,
}

impl Parser<'_> {
    /// The op that owns a body and whose name, already taken, opens a statement; if a scout has it.
    #[inline(never)]
    pub(super) fn scouted_op(&mut self, name: Token, block: BlockId) -> Parsed<Option<OpId>> {
        while self.ahead.found.pop_if(|found| found.start < name.start).is_some() {}
        if self.ahead.found.is_empty() && self.ahead.attempts < MAX_ATTEMPTS {
            self.check_body_count(name)?;
            self.send_scouts(name);
        }
        let is_as_assumed = self.ahead.surroundings == (self.region_depth, self.current.default_dialect);
        let Some(found) = self.ahead.found.pop_if(|found| found.start == name.start && is_as_assumed) else {
            return Ok(None);
        };
        if !self.take_on_traces(&found.traces, found.start)? {
            return Ok(None);
        }
        let stub = self.frame.body.adopt(found.body);
        self.frame.body.place_op(stub, Position::End(block));
        self.frame.unlocated.extend((!found.unlocated.is_empty()).then_some(Unlocated::Inside(stub, found.unlocated)));
        self.deferred.uses.extend(found.location_uses);
        self.resume_at(found.end);
        Ok(Some(stub))
    }

    /// Refuses a text with more ops like this one than memory can hold, before any of them is read.
    fn check_body_count(&self, name: Token) -> Parsed {
        let rest = &self.text.as_bytes()[name.start..];
        if cfg!(not(target_family = "wasm")) || rest.len() / (name.end - name.start) <= MAX_BODIES {
            return Ok(());
        }
        let count = 1 + memmem::find_iter(rest, &self.opening_of(name)).count();
        if count <= MAX_BODIES {
            return Ok(());
        }
        let spelling = self.spelling_of(name);
        let message = format_args!(
            "input is too large: it has {count} '{spelling}' ops, and WebAssembly has memory for {MAX_BODIES}; \
             the native passlab-opt has no such limit"
        );
        Err(self.fail_at(name.start, &message))
    }

    /// The line of `name` up to its end, with the line break before it.
    fn opening_of(&self, name: Token) -> Vec<u8> {
        let text = self.text.as_bytes();
        let line = memrchr(b'\n', &text[..name.start]).map_or(0, |at| at + 1);
        [b"\n", &text[line..name.end]].concat()
    }

    fn send_scouts(&mut self, name: Token) {
        self.ahead.attempts += 1;
        let starts = self.likely_starts(name);
        if starts.len() < 2 {
            return;
        }
        let ends = starts[1..].iter().copied().chain([self.text.len()]);
        // A scout sees the name that follows its stretch, as the parser proper would.
        let scout = |(&start, end)| (self.scout(start, end + name.end - name.start, starts.len()), end);
        let scouts: Vec<_> = starts.iter().zip(ends).map(scout).collect();
        // With several stretches in one task, a thread could be left idle for long.
        let scouts = scouts.into_par_iter().with_max_len(1);
        let found: Vec<_> = on_pool(|| scouts.map(|(scout, end)| scout.bodies_before(end)).collect());
        self.ahead.found = found.into_iter().flatten().rev().collect();
        self.ahead.surroundings = (self.region_depth, self.current.default_dialect);
    }

    /// Where `name` stands, and evenly spread places where a line opens just as its line does.
    fn likely_starts(&self, name: Token) -> Vec<usize> {
        let text = self.text.as_bytes();
        let mut starts = vec![name.start];
        let rest = text.len() - name.start;
        let threads = if rest < 2 * MIN_STRETCH { 1 } else { rayon::current_num_threads() };
        if threads == 1 {
            return starts;
        }
        let stretch = (rest / (threads * STRETCHES_PER_THREAD)).max(MIN_STRETCH);
        let opening = self.opening_of(name);
        let before_name = opening.len() - (name.end - name.start);
        let mut from = name.start + stretch;
        while let Some(distance) = text.get(from..).and_then(|later| memmem::find(later, &opening)) {
            starts.push(from + distance + before_name);
            from += distance + stretch;
        }
        starts
    }

    /// One of `count` parsers, for the text from `start` to `end`.
    fn scout(&self, start: usize, end: usize, count: usize) -> Self {
        let text = self.text.get(..end).unwrap_or(self.text);
        // This moves the count of lines on, so that no scout counts those before its stretch again.
        self.locate(start);
        Self {
            aliases: self.aliases.share(count),
            region_depth: self.region_depth,
            current: self.current,
            foreign: Foreign::within(self.text, self.start),
            ahead: Ahead { attempts: MAX_ATTEMPTS, ..Ahead::default() },
            ..Self::at(self.context, text, start, self.file, self.lines.get())
        }
    }

    fn bodies_before(mut self, end: usize) -> Vec<Found> {
        let block = self.frame.body.create_block();
        let mut all = Vec::new();
        while self.token.start < end && (self.is_at(Kind::Word) || self.is_at(Kind::String)) {
            let start = self.token.start;
            let mark = self.mark();
            let Ok(op) = self.operation(block) else { break };
            // The identity of a distinct attribute belongs to the whole file.
            if self.taken > end || !self.values.is_empty() || !self.distinct.is_empty() {
                break;
            }
            // So do the aliases that foreign text names.
            if self.foreign.has_ops || !self.foreign.kept.is_empty() {
                break;
            }
            let location_uses = std::mem::take(&mut self.deferred.uses);
            let unlocated = match self.frame.unlocated.pop() {
                Some(Unlocated::Inside(stub, unlocated)) if stub == op => unlocated,
                _ => Vec::new(),
            };
            if let Some(body) = self.frame.body.nested(op).cloned() {
                let traces = self.traces_since(mark);
                all.push(Found { start, end: self.taken, body, unlocated, location_uses, traces });
            }
        }
        all
    }
}
