//! Reading a text again after an edit, with the functions that the edit did not touch.
//!
//! A reading lists its *pieces*: the innermost bodies that needed nothing from the text around them but its aliases. The
//! next one parses all that lies between those, and adopts a piece if it gets to its first byte in the same state.

use std::ops::Range;
use std::sync::Arc;

use passlab_ir::{
    BlockId, Body, BodyId, ConstantsInUse, Context, Diagnostic, Module, OpId, Position, Source, TextEdit, Traits,
    on_pool, verify_except,
};
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::lexer::{Kind, Token};
use super::traces::{Mark, Traces};
use super::{ParseOptions, Parsed, Parser};

/// How many bytes the lexer may read past the end of a token.
const LOOKAHEAD: usize = 4;
const MOST_UNSCOUTED: usize = 256 << 10;

/// A parsed text, and what [`Reading::after`] needs to read an edited version of it.
#[derive(Clone)]
pub struct Reading {
    module: Module,
    pieces: Vec<Piece>,
    /// The text of each definition of an alias.
    definitions: Vec<Range<usize>>,
    /// The bodies that are known to be valid.
    valid: FxHashSet<BodyId>,
}

#[derive(Clone)]
struct Piece {
    text: Range<usize>,
    /// The end of the next token, which told the parser that the op was over.
    seen: usize,
    body: BodyId,
    state: State,
    traces: Traces,
}

/// What the text ahead of an op has to do with its meaning.
#[derive(Clone, Copy, PartialEq)]
struct State {
    region_depth: usize,
    default_dialect: &'static str,
    definitions: usize,
}

/// The parser's part in a reading.
#[derive(Default)]
pub(super) struct Notes<'s> {
    pieces: Vec<Piece>,
    definitions: Vec<Range<usize>>,
    /// The pieces of the last reading, at their new places. The last in the text comes first.
    offered: Vec<(Piece, Arc<Body>)>,
    earlier_definitions: Vec<&'s str>,
    has_other_aliases: bool,
    has_tied_alias: bool,
    adopted: FxHashSet<BodyId>,
}

impl Reading {
    /// Like [`parse`](super::parse).
    pub fn new(context: &Context, source: impl Into<Arc<Source>>) -> Result<Self, Vec<Diagnostic>> {
        Self::with_notes(context, &source.into(), Notes::default())
    }

    /// The same as [`Reading::new`] gives, sooner if the text is much like this one. `context` must be the same too.
    pub fn after(&self, context: &Context, source: impl Into<Arc<Source>>) -> Result<Self, Vec<Diagnostic>> {
        let source = source.into();
        if source.name() != self.module.source.name() {
            return Self::new(context, source);
        }
        let Some(edit) = TextEdit::between(&self.module.source, &source) else { return Ok(self.clone()) };
        let text = self.module.source.text();
        let earlier_definitions = self.definitions.iter().map(|range| &text[range.clone()]).collect();
        let notes = Notes { offered: self.untouched_by(&edit), earlier_definitions, ..Notes::default() };
        let mut reading = Self::with_notes(context, &source, notes)?;
        reading.valid.retain(|body| self.valid.contains(body));
        Ok(reading)
    }

    pub fn module(&self) -> &Module {
        &self.module
    }

    /// Like [`verify`](passlab_ir::verify), without going over the functions that an earlier reading has verified.
    pub fn verify(&mut self, context: &Context) -> Result<(), Vec<Diagnostic>> {
        verify_except(context, self.module.op(), &|body| self.valid.contains(&body.id()))?;
        self.valid = self.pieces.iter().map(|piece| piece.body).collect();
        Ok(())
    }

    fn with_notes<'s>(
        context: &'s Context,
        source: &'s Arc<Source>,
        notes: Notes<'s>,
    ) -> Result<Self, Vec<Diagnostic>> {
        let _constants = ConstantsInUse::begin();
        let mut parser = Parser::new(context, source, 0..source.text().len());
        parser.notes = Some(Box::new(notes));
        let parsed = parser.file(&ParseOptions::default());
        let notes = parser.notes.take().unwrap_or_default();
        // A piece may have got its locations from aliases that are defined after it.
        let has_other_aliases = notes.has_other_aliases || notes.definitions.len() != notes.earlier_definitions.len();
        if has_other_aliases && parser.is_at(Kind::End) && !notes.adopted.is_empty() {
            return Self::new(context, source.clone());
        }
        let Notes { mut pieces, definitions, adopted, has_tied_alias, .. } = *notes;
        if has_tied_alias {
            pieces.clear();
        }
        Ok(Self { module: parser.into_module(parsed, source.clone())?, pieces, definitions, valid: adopted })
    }

    fn untouched_by(&self, edit: &TextEdit) -> Vec<(Piece, Arc<Body>)> {
        let mut bodies = FxHashMap::default();
        let mut pending = vec![&self.module.body];
        while let Some(body) = pending.pop() {
            bodies.insert(body.id(), body);
            pending.extend(body.nested_bodies().map(|(_, inner)| inner));
        }
        let offer = |piece: &Piece| {
            if piece.seen + LOOKAHEAD > edit.replaced.start && piece.text.start < edit.replaced.end {
                return None;
            }
            let mut body = Arc::clone(bodies.get(&piece.body)?);
            let Some(shift) = edit.shift_at(piece.text.start) else { return Some((piece.clone(), body)) };
            Arc::make_mut(&mut body).shift(shift)?;
            let text = shift.offset(piece.text.start)..shift.offset(piece.text.end);
            Some((Piece { text, seen: shift.offset(piece.seen), ..piece.clone() }, body))
        };
        let offers: Vec<_> = on_pool(|| self.pieces.par_iter().map(offer).collect());
        offers.into_iter().flatten().rev().collect()
    }
}

impl Parser<'_> {
    fn state(&self, notes: &Notes<'_>) -> State {
        let default_dialect = self.current.default_dialect;
        State { region_depth: self.region_depth, default_dialect, definitions: notes.definitions.len() }
    }

    /// Whether so little is to be read ahead of the next piece that scouts would not pay.
    pub(super) fn has_offer_nearby(&self, name: Token) -> bool {
        let next = self.notes.as_ref().and_then(|notes| notes.offered.last());
        next.is_some_and(|(piece, _)| piece.text.start < name.start + MOST_UNSCOUTED)
    }

    /// The op whose name, already taken, opens a statement; if an earlier reading has it.
    pub(super) fn offered_op(&mut self, name: Token, block: BlockId) -> Parsed<Option<OpId>> {
        let state = self.notes.as_deref().map(|notes| self.state(notes));
        let Some((notes, state)) = self.notes.as_mut().zip(state) else { return Ok(None) };
        while notes.offered.pop_if(|(piece, _)| piece.text.start < name.start).is_some() {}
        let offer = notes.offered.pop_if(|(piece, _)| piece.text.start == name.start);
        let Some((piece, body)) = offer.filter(|(piece, _)| piece.state == state) else { return Ok(None) };
        notes.adopted.insert(piece.body);
        if self.foreign.has_ops || !self.take_on_traces(&piece.traces, name.start)? {
            return Ok(None);
        }
        let stub = self.frame.body.adopt(body);
        self.frame.body.place_op(stub, Position::End(block));
        self.resume_at(piece.text.end);
        Ok(Some(stub))
    }

    /// Notes the op that has just been read from `start` on, if it is a piece.
    pub(super) fn note_piece(&mut self, stub: OpId, start: usize, mark: Mark) {
        let Some(state) = self.notes.as_deref().map(|notes| self.state(notes)) else { return };
        let Some(body) = self.frame.body.nested(stub) else { return };
        let is_innermost = body.nested_bodies().next().is_none() && !body.root().has(Traits::SYMBOL_TABLE);
        // Foreign ops make the parser lenient about the types of values.
        if !is_innermost || !self.values.is_empty() || self.foreign.has_ops {
            return;
        }
        let traces = self.traces_since(mark);
        let piece = Piece { text: start..self.taken, seen: self.token.end, body: body.id(), state, traces };
        if let Some(notes) = self.notes.as_mut().filter(|_| !piece.traces.is_tied) {
            notes.pieces.push(piece);
        }
    }

    /// Notes the definition of an alias that has just been read from `start` on.
    pub(super) fn note_definition(&mut self, start: usize, is_tied: bool) {
        let Some(notes) = &mut self.notes else { return };
        if notes.earlier_definitions.get(notes.definitions.len()) != Some(&&self.text[start..self.taken]) {
            notes.has_other_aliases = true;
            notes.offered.clear();
        }
        notes.has_tied_alias |= is_tied;
        notes.definitions.push(start..self.taken);
    }
}
