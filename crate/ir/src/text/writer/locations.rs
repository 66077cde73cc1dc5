//! The text of locations.

use super::{Entity, Writer};
use crate::text::{AttrPrinter, separated};
use crate::{Location, LocationKind, Name};

impl Writer {
    /// `loc(…)`, or the pretty form, which is never an alias as a whole.
    pub fn location(&mut self, location: Location, may_be_alias: bool) {
        self.plain("loc(");
        if may_be_alias && !self.style.pretty_locations {
            self.entity(Entity::Location(location.flattened()));
        } else {
            self.spell_location(location);
        }
        self.plain(")");
    }

    pub(super) fn spell_location(&mut self, location: Location) {
        match location.kind() {
            LocationKind::Unknown => self.text(if self.style.pretty_locations { "[unknown]" } else { "unknown" }),
            LocationKind::File { file, line, column } => self.position(file, line, column),
            LocationKind::FileRange { file, line, column, end_line, end_column } => {
                self.position(file, line, column);
                if end_line != line {
                    write!(self, " to {end_line}:{end_column}");
                } else if end_column != column {
                    write!(self, " to :{end_column}");
                }
            }
            LocationKind::Named { name, child } => {
                self.string(name);
                if child != Location::UNKNOWN {
                    self.text("(");
                    self.entity(Entity::Location(child.flattened()));
                    self.text(")");
                }
            }
            LocationKind::CallSite { callee, caller } => {
                let is_short =
                    matches!((callee.kind(), caller.kind()), (LocationKind::Named { .. }, LocationKind::File { .. }));
                self.plain("callsite(");
                self.entity(Entity::Location(callee.flattened()));
                self.text(if self.style.pretty_locations && !is_short { "\n at " } else { " at " });
                self.entity(Entity::Location(caller.flattened()));
                self.plain(")");
            }
            LocationKind::Fused { locations, metadata } => {
                self.plain("fused");
                if let Some(metadata) = metadata {
                    self.text("<");
                    self.attr(metadata);
                    self.text(">");
                }
                self.text("[");
                separated(self, locations, |writer, &part| writer.entity(Entity::Location(part)));
                self.text("]");
            }
        }
    }

    fn position(&mut self, file: Name, line: u32, column: u32) {
        if self.style.pretty_locations {
            self.text(&file)
        } else {
            self.string(file)
        }
        for number in [line, column] {
            self.text(":");
            self.number(number);
        }
    }

    /// Text that the pretty form leaves out.
    fn plain(&mut self, text: &str) {
        if !self.style.pretty_locations {
            self.text(text);
        }
    }
}
