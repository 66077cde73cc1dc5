//! Locations, and the aliases of them that may be defined after their use.

use passlab_ir::{Attr, AttrKind, Body, Location, LocationKind, Name, OpId, ValueId};

use super::lexer::{self, Kind, Token};
use super::tokens::SQUARES;
use super::{Parsed, Parser};

/// Something in a body whose location is an alias that was not yet defined.
pub(super) enum Unlocated {
    Op(OpId),
    Argument(ValueId),
    Inside(OpId, Vec<Unlocated>),
}

/// The uses of location aliases that were not yet defined. Until the end of the file, each stands in the IR as a
/// position in a file that no input can name: the line is the byte offset of the use.
pub(super) struct DeferredLocations {
    file: Name,
    stand_in: Location,
    /// In the text's order.
    pub uses: Vec<Token>,
}

impl Default for DeferredLocations {
    fn default() -> Self {
        let file = Name::new("\0deferred location");
        Self { file, stand_in: Location::file(file, 0, 0), uses: Vec::new() }
    }
}

impl DeferredLocations {
    #[inline]
    pub fn is_stand_in(&self, location: Location) -> bool {
        matches!(location.kind(), LocationKind::File { file, .. } if file == self.file)
    }

    /// Which use `location` stands in for.
    fn index_of(&self, location: Location) -> Option<usize> {
        let (_, offset, _) = location.position()?;
        self.uses.binary_search_by_key(&(offset as usize), |alias| alias.start).ok()
    }

    fn replace(&self, body: &mut Body, unlocated: &[Unlocated], defined: &[Location]) {
        let resolve =
            |location| self.index_of(location).and_then(|index| defined.get(index)).map_or(location, |found| *found);
        for entry in unlocated {
            match *entry {
                Unlocated::Op(op) => body.set_location(op, resolve(body.op(op).location())),
                Unlocated::Argument(value) => body.set_argument_location(value, resolve(body.value(value).location())),
                Unlocated::Inside(stub, ref inner) => self.replace(body.enter(stub).0, inner, defined),
            }
        }
    }
}

impl Parser<'_> {
    pub(super) fn location_attribute(&mut self) -> Parsed<Attr> {
        self.advance();
        self.require(Kind::LeftParen, "expected '(' in inline location")?;
        let location = self.location_instance()?;
        self.require(Kind::RightParen, "expected ')' in inline location")?;
        Ok(Attr::new(AttrKind::Location(location)))
    }

    /// The `loc(…)` after an op or an argument, if there is one.
    #[inline]
    pub(super) fn trailing_location(&mut self) -> Parsed<Option<Location>> {
        if self.take_word("loc") { self.deferrable_location().map(Some) } else { Ok(None) }
    }

    fn deferrable_location(&mut self) -> Parsed<Location> {
        self.require(Kind::LeftParen, "expected '(' in location")?;
        let location = if self.is_at(Kind::Hash) && !self.spelling().contains('.') {
            let alias = self.advance();
            self.location_alias(alias)?.unwrap_or_else(|| {
                self.deferred.uses.push(alias);
                self.deferred.stand_in.moved_to(alias.start as u32, 0)
            })
        } else {
            self.location_instance()?
        };
        self.require(Kind::RightParen, "expected ')' in location")?;
        Ok(location)
    }

    fn location_alias(&self, alias: Token) -> Parsed<Option<Location>> {
        let Some(attr) = self.aliases.attribute(&self.spelling_of(alias)[1..]) else { return Ok(None) };
        match attr.kind() {
            AttrKind::Location(location) => Ok(Some(location)),
            _ => Err(self.fail_at(alias.start, &format_args!("expected location, but found '{attr}'"))),
        }
    }

    /// Puts the aliases' values in place of their stand-ins, now that the file has defined them all.
    pub(super) fn resolve_locations(&self, body: &mut Body, unlocated: &[Unlocated]) -> Parsed {
        let define = |&alias: &Token| {
            let location = self.location_alias(alias)?;
            location.ok_or_else(|| self.fail_at(alias.start, &"operation location alias was never defined"))
        };
        let defined = self.deferred.uses.iter().map(define).collect::<Parsed<Vec<_>>>()?;
        self.deferred.replace(body, unlocated, &defined);
        Ok(())
    }

    fn location_instance(&mut self) -> Parsed<Location> {
        if self.is_at(Kind::Hash) {
            let attr = self.extended_attribute(None)?;
            let AttrKind::Location(location) = attr.kind() else {
                return Err(self.fail(&format_args!("expected location attribute, but got{attr}")));
            };
            Ok(location)
        } else if let Some(name) = self.string_if_any() {
            if self.take_if(Kind::Colon) { self.file_location(name) } else { self.named_location(name) }
        } else if self.take_word("callsite") {
            self.nested(Self::call_site)
        } else if self.take_word("fused") {
            self.nested(Self::fused_location)
        } else if self.take_word("unknown") {
            Ok(Location::UNKNOWN)
        } else {
            Err(self.wrong_token(&"expected location instance"))
        }
    }

    fn named_location(&mut self, name: Name) -> Parsed<Location> {
        let mut child = Location::UNKNOWN;
        if self.take_if(Kind::LeftParen) {
            child = self.nested(Self::location_instance)?;
            self.require(Kind::RightParen, "expected ')' after child location of NameLoc")?;
        }
        Ok(Location::new(LocationKind::Named { name, child }))
    }

    /// `line`, `line:column`, `line:column to :column` or `line:column to line:column`.
    fn file_location(&mut self, file: Name) -> Parsed<Location> {
        self.ties += usize::from(matches!(self.file.kind(), LocationKind::File { file: own, .. } if own == file));
        let line = self.coordinate("line")?;
        if !self.take_if(Kind::Colon) {
            return Ok(Location::file(file, line, 0));
        }
        let column = self.coordinate("column")?;
        if !self.take_word("to") {
            return Ok(Location::file(file, line, column));
        }
        let end_line = if self.is_at(Kind::Integer) { self.coordinate("line")? } else { line };
        self.require(Kind::Colon, "expected either integer or `:` post `to` in FileLineColRange")?;
        let end_column = self.coordinate("column")?;
        if (line, column) == (end_line, end_column) {
            return Ok(Location::file(file, line, column));
        }
        Ok(Location::new(LocationKind::FileRange { file, line, column, end_line, end_column }))
    }

    fn coordinate(&mut self, what: &str) -> Parsed<u32> {
        let number = lexer::unsigned(self.spelling()).and_then(|number| number.try_into().ok());
        let number = number
            .ok_or_else(|| self.wrong_token(&format_args!("expected integer {what} number in FileLineColRange")))?;
        self.advance();
        Ok(number)
    }

    fn call_site(&mut self) -> Parsed<Location> {
        self.require(Kind::LeftParen, "expected '(' in callsite location")?;
        let callee = self.location_instance()?;
        if !self.take_word("at") {
            return Err(self.wrong_token(&"expected 'at' in callsite location"));
        }
        let caller = self.location_instance()?;
        self.require(Kind::RightParen, "expected ')' in callsite location")?;
        Ok(Location::new(LocationKind::CallSite { callee, caller }))
    }

    fn fused_location(&mut self) -> Parsed<Location> {
        let mut metadata = None;
        let mut parts = Vec::new();
        if self.take_if(Kind::Less) {
            metadata = Some(self.any_attribute(None)?);
            self.require(Kind::Greater, "expected '>' after fused location metadata")?;
        }
        self.bracketed(SQUARES, " in fused location", &mut |this| {
            this.location_instance().map(|part| parts.push(part))
        })?;
        Ok(Location::fused(parts, metadata))
    }
}
