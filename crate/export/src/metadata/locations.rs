//! Locations as `!DILocation`, which has a line and a column within a scope, and the call that it was inlined at.

use passlab_ir::{Location, LocationKind};
use passlab_llvm::llvm::attrs::debug::{LexicalBlock, LexicalBlockFile, Subprogram};

use super::{Metadata, Node};
use crate::mark::Mark;

#[derive(Clone, Copy, PartialEq)]
pub struct Place {
    line: u32,
    column: u32,
    scope: Mark,
    inlined_at: Option<Mark>,
}

impl Metadata {
    /// The subprogram that a function's location names.
    pub fn subprogram(&mut self, location: Location) -> Option<Mark> {
        let attr = location.find_map(&|kind| match kind {
            LocationKind::Fused { metadata, .. } => metadata.filter(|&attr| Subprogram.matches(attr)),
            _ => None,
        });
        self.debug_node(attr?)
    }

    /// `None` if it has no position, or no scope for that.
    pub fn location(&mut self, location: Location, scope: Option<Mark>) -> Option<Mark> {
        self.place(location, scope, None).map(|place| self.node_of(place))
    }

    fn node_of(&mut self, Place { line, column, scope, inlined_at }: Place) -> Mark {
        // LLVM has 16 bits for a column.
        let column = if (1..1 << 16).contains(&column) { format!(", column: {column}") } else { String::new() };
        let caller = inlined_at.map_or_else(String::new, |caller| format!(", inlinedAt: {caller}"));
        self.unique(Node::new(format!("!DILocation(line: {line}{column}, scope: {scope}{caller})")))
    }

    fn place(&mut self, location: Location, scope: Option<Mark>, inlined_at: Option<Mark>) -> Option<Place> {
        if let Some(&known) = self.by_location.get(&(location, scope, inlined_at)) {
            return known;
        }
        let place = match location.kind() {
            LocationKind::Unknown => return None,
            LocationKind::File { line, column, .. } | LocationKind::FileRange { line, column, .. } => {
                return Some(Place { line, column, scope: scope?, inlined_at });
            }
            LocationKind::Named { child, .. } => self.place(child, scope, inlined_at),
            LocationKind::CallSite { callee, caller } => {
                let caller = self.place(caller, scope, inlined_at);
                let call = caller.map(|caller| self.node_of(caller)).or(inlined_at);
                let has_room = self.by_location.len() < MOST_PLACES;
                call.filter(|_| has_room).and_then(|call| self.place(callee, None, Some(call))).or(caller)
            }
            LocationKind::Fused { locations, metadata } => {
                let own = metadata
                    .filter(|&it| [&Subprogram, &LexicalBlock, &LexicalBlockFile].iter().any(|kind| kind.matches(it)));
                let scope = own.and_then(|own| self.debug_node(own)).or(scope);
                let places = locations.iter().map(|&part| self.place(part, scope, inlined_at));
                places.reduce(|first, second| Some(merged(first?, second?))).flatten()
            }
        };
        self.by_location.insert((location, scope, inlined_at), place);
        place
    }
}

/// Call sites that share their parts can stand for a chain of any length. Past this many, a callee's place is its caller's.
const MOST_PLACES: usize = 1 << 22;

/// What two places agree on, in the scope of the first.
fn merged(first: Place, second: Place) -> Place {
    let is_same_line = first.line == second.line && first.scope == second.scope;
    let column = if is_same_line && first.column == second.column { first.column } else { 0 };
    Place { line: if is_same_line { first.line } else { 0 }, column, ..first }
}
