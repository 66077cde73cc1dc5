//! Finds a sequence of pieces in a text, and where each piece ends.
//!
//! All pieces compile to one automaton, which runs over the text once, in all its states at a time, to find the
//! leftmost and longest match. Where the pieces' own ends matter, that match is then divided, each piece taking as much
//! as leaves a match for the rest. A piece that repeats an earlier one's text is first matched as that one's expression,
//! so the division may fail, and the search then goes on.

use std::collections::BTreeSet;
use std::ops::Range;

use super::{ByteSet, Regex};

/// Counted repetitions multiply.
const MOST_STATES: usize = 100_000;
/// How many steps of the automaton the division of one pattern's matches may take.
const MOST_STEPS: usize = 5_000_000;
const TOO_HARD: &str = "the pattern is too hard to match";

pub enum Piece<'a> {
    Text(Vec<u8>),
    Regex(&'a Regex),
    /// The text that the piece with this index matched.
    SameAs(usize),
}

/// Where each piece starts, and last where the match ends.
pub struct Found(Vec<usize>);

impl Found {
    pub fn whole(&self) -> Range<usize> {
        self.0[0]..self.0[self.0.len() - 1]
    }

    pub fn piece(&self, index: usize) -> Range<usize> {
        self.0[index]..self.0[index + 1]
    }
}

/// All but the last two go on to the next state.
enum State {
    Byte(u8),
    Set(ByteSet),
    LineStart,
    LineEnd,
    /// To the next state, and to this one.
    Fork(usize),
    Jump(usize),
}

pub struct Program<'a> {
    pieces: &'a [Piece<'a>],
    states: Vec<State>,
    /// The first state of each piece, and last the one that accepts.
    entries: Vec<usize>,
    ignores_case: bool,
    /// For each state, the last round in which it was reached.
    reached: Vec<usize>,
    round: usize,
    steps: usize,
}

/// A state, and where the match that is in it began.
type Thread = (usize, usize);

impl<'a> Program<'a> {
    pub fn new(pieces: &'a [Piece<'a>], ignores_case: bool) -> Result<Self, &'static str> {
        let mut states = Vec::new();
        let mut entries = vec![0];
        for piece in pieces {
            match if let Piece::SameAs(earlier) = piece { &pieces[*earlier] } else { piece } {
                Piece::Text(text) => states.extend(text.iter().copied().map(State::Byte)),
                Piece::Regex(regex) => compile(regex, &mut states)?,
                Piece::SameAs(_) => {}
            }
            entries.push(states.len());
        }
        let reached = vec![0; states.len() + 1];
        Ok(Self { pieces, states, entries, ignores_case, reached, round: 0, steps: 0 })
    }

    /// Without `divides`, only [`Found::whole`] is meaningful.
    pub fn find(&mut self, text: &[u8], divides: bool) -> Result<Option<Found>, &'static str> {
        let repeats = self.pieces.iter().any(|piece| matches!(piece, Piece::SameAs(_)));
        let mut from = 0;
        while let Some(whole) = self.leftmost_longest(text, from) {
            if !divides && !repeats {
                return Ok(Some(Found(vec![whole.start, whole.end])));
            }
            if let Some(found) = self.divide(text, &whole, repeats)? {
                return Ok(Some(found));
            }
            from = whole.start + 1;
        }
        Ok(None)
    }

    fn leftmost_longest(&mut self, text: &[u8], from: usize) -> Option<Range<usize>> {
        let accept = self.states.len();
        let mut best: Option<Range<usize>> = None;
        let mut threads = Vec::new();
        for at in from..=text.len() {
            if best.is_none() {
                threads.push((0, at));
            }
            if let Some(start) = self.advance(&mut threads, text, at, accept) {
                best = Some(start..at);
                threads.retain(|&(_, own)| own <= start);
            }
            if best.is_some() && threads.is_empty() {
                break;
            }
        }
        best
    }

    /// Moves the threads over the byte at `at`. Tells where the earliest began that reaches `accept` ahead of that byte.
    fn advance(&mut self, threads: &mut Vec<Thread>, text: &[u8], at: usize, accept: usize) -> Option<usize> {
        self.round += 1;
        let mut accepted = None;
        let mut pending = std::mem::take(threads);
        pending.reverse();
        let byte = text.get(at).copied();
        while let Some((state, start)) = pending.pop() {
            if std::mem::replace(&mut self.reached[state], self.round) == self.round {
                continue;
            }
            let next = (state + 1, start);
            match self.states.get(state).filter(|_| state != accept) {
                None => accepted = Some(start),
                Some(State::Byte(own)) => {
                    threads.extend(byte.filter(|&byte| self.is_same(&[*own], &[byte])).and(Some(next)))
                }
                Some(State::Set(set)) => threads.extend(byte.filter(|&byte| set.contains(byte)).and(Some(next))),
                Some(State::LineStart) => pending.extend((at == 0 || text[at - 1] == b'\n').then_some(next)),
                Some(State::LineEnd) => pending.extend(byte.is_none_or(|byte| byte == b'\n').then_some(next)),
                Some(&State::Fork(other)) => pending.extend([next, (other, start)]),
                Some(&State::Jump(other)) => pending.push((other, start)),
            }
        }
        accepted
    }

    fn is_same(&self, left: &[u8], right: &[u8]) -> bool {
        if self.ignores_case { left.eq_ignore_ascii_case(right) } else { left == right }
    }

    /// The longest match from the start of `whole`. It is shorter than that only if a piece `repeats` another.
    fn divide(&mut self, text: &[u8], whole: &Range<usize>, repeats: bool) -> Result<Option<Found>, &'static str> {
        let mut best: Option<Vec<usize>> = None;
        let mut tried = BTreeSet::new();
        let mut starts = Vec::new();
        // For each piece on the way, the places left at which it may start, the furthest last.
        let mut choices = vec![vec![whole.start]];
        while let Some(left) = choices.last_mut() {
            let Some(at) = left.pop() else {
                choices.pop();
                continue;
            };
            let piece = choices.len() - 1;
            starts.truncate(piece);
            starts.push(at);
            if piece == self.pieces.len() {
                if best.as_ref().is_none_or(|best| best[piece] < at) {
                    best = Some(starts.clone());
                }
                if at == whole.end {
                    break;
                }
            } else if repeats || tried.insert((piece, at)) {
                choices.push(self.ends(text, &starts, whole.end)?);
            }
        }
        Ok(best.map(Found))
    }

    /// Where the piece can end that starts at the last of `starts`, in rising order and up to `limit`.
    fn ends(&mut self, text: &[u8], starts: &[usize], limit: usize) -> Result<Vec<usize>, &'static str> {
        let piece = starts.len() - 1;
        let start = starts[piece];
        self.spend()?;
        if let Piece::SameAs(earlier) = self.pieces[piece] {
            let wanted = &text[starts[earlier]..starts[earlier + 1]];
            let end = start + wanted.len();
            return Ok(Vec::from_iter((end <= limit && self.is_same(wanted, &text[start..end])).then_some(end)));
        }
        let mut ends = Vec::new();
        let mut threads = vec![(self.entries[piece], start)];
        for at in start..=limit {
            self.spend()?;
            ends.extend(self.advance(&mut threads, text, at, self.entries[piece + 1]).and(Some(at)));
            if threads.is_empty() {
                break;
            }
        }
        Ok(ends)
    }

    fn spend(&mut self) -> Result<(), &'static str> {
        self.steps += 1;
        if self.steps > MOST_STEPS { Err(TOO_HARD) } else { Ok(()) }
    }
}

fn compile(regex: &Regex, states: &mut Vec<State>) -> Result<(), &'static str> {
    if states.len() > MOST_STATES {
        return Err(TOO_HARD);
    }
    match regex {
        Regex::Byte(byte) => states.push(State::Byte(*byte)),
        Regex::Set(set) => states.push(State::Set(*set)),
        Regex::LineStart => states.push(State::LineStart),
        Regex::LineEnd => states.push(State::LineEnd),
        // It takes a state, so that the limit on states also bounds the repetitions of nothing.
        Regex::Sequence(parts) if parts.is_empty() => states.push(State::Jump(states.len() + 1)),
        Regex::Sequence(parts) => parts.iter().try_for_each(|part| compile(part, states))?,
        Regex::Choice(branches) => {
            let mut exits = Vec::new();
            for (index, branch) in branches.iter().enumerate() {
                let fork = reserve(states);
                compile(branch, states)?;
                exits.push(reserve(states));
                states[fork] = State::Fork(if index + 1 < branches.len() { states.len() } else { fork + 1 });
            }
            for exit in exits {
                states[exit] = State::Jump(states.len());
            }
        }
        Regex::Repeat(inner, least, most) => {
            states.push(State::Jump(states.len() + 1));
            (0..*least).try_for_each(|_| compile(inner, states))?;
            for _ in *least..most.unwrap_or(least + 1) {
                let fork = reserve(states);
                compile(inner, states)?;
                states.extend(most.is_none().then_some(State::Jump(fork)));
                states[fork] = State::Fork(states.len());
            }
        }
    }
    Ok(())
}

/// Adds a state whose target is not known yet.
fn reserve(states: &mut Vec<State>) -> usize {
    states.push(State::Jump(0));
    states.len() - 1
}
