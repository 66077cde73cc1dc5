//! Regions, blocks and their labels.

use passlab_ir::text::Argument;
use passlab_ir::{BlockId, Location, MAX_NESTING, RegionId, Span, Type};
use rustc_hash::FxHashMap;

use super::lexer::Kind;
use super::location::Unlocated;
use super::tokens::PARENS;
use super::{Parsed, Parser};

/// The blocks that one region defines or refers to.
pub(super) type Labels<'s> = FxHashMap<&'s str, Label>;

pub(super) struct Label {
    block: BlockId,
    /// Where it was first used, until it is defined.
    awaited_at: Option<usize>,
}

impl<'s> Parser<'s> {
    /// Gives a name to a block that stands in for one outside the text.
    pub(super) fn outside_block(&mut self, name: &'s str) -> BlockId {
        let block = self.frame.body.create_block();
        self.labels.insert(name, Label { block, awaited_at: None });
        block
    }

    /// `{ … }`, whose entry block has `arguments` if the op's syntax named them ahead of it.
    pub(super) fn region_with(&mut self, arguments: &[Argument]) -> Parsed<RegionId> {
        if self.region_depth >= MAX_NESTING {
            return Err(self.too_deep("regions", self.token.start));
        }
        let brace = self.token.start;
        self.require(Kind::LeftBrace, "expected '{' to begin a region")?;
        let region = self.frame.body.create_region();
        if !arguments.is_empty() || !self.is_at(Kind::RightBrace) {
            let outer_labels = std::mem::take(&mut self.labels);
            let mark = self.values.mark();
            self.region_depth += 1;
            let outer_brace = std::mem::replace(&mut self.region_brace, brace);
            self.blocks(region, arguments)?;
            self.region_brace = outer_brace;
            self.region_depth -= 1;
            self.check_labels()?;
            self.labels = outer_labels;
            self.values.forget_since(mark);
        }
        self.advance();
        Ok(region)
    }

    fn blocks(&mut self, region: RegionId, arguments: &[Argument]) -> Parsed {
        let has_named_arguments = arguments.first().is_some_and(|argument| !argument.name.is_empty());
        let mut block = match self.is_at(Kind::Label) {
            true if has_named_arguments => return Err(self.fail(&"invalid block name in region with named arguments")),
            true => self.block_header()?,
            false => self.entry_block(if has_named_arguments { arguments } else { &[] })?,
        };
        loop {
            self.frame.body.place_block(block, region, None);
            while !self.is_at(Kind::Label) && !self.is_at(Kind::RightBrace) {
                self.operation(block)?;
            }
            let parsed = self.frame.body.block(block);
            if !arguments.is_empty() && parsed.is_entry() && parsed.arguments().len() > arguments.len() {
                return Err(self.fail(&"entry block arguments were already defined"));
            }
            if self.is_at(Kind::RightBrace) {
                return Ok(());
            }
            block = self.block_header()?;
        }
    }

    fn entry_block(&mut self, arguments: &[Argument]) -> Parsed<BlockId> {
        let block = self.frame.body.create_block();
        for argument in arguments {
            if argument.name.is_empty() {
                return Err(self.fail(&"expected all arguments of the region to have names, or none"));
            }
            if let Some(earlier) = self.mention_of(argument.name) {
                let name = &self.text[argument.name.range()];
                let message = format_args!("region entry argument '{name}' is already in use");
                let error = self.fail_at(argument.name.start as usize, &message);
                return Err(error.with_note(self.locate(earlier), "previously referenced here"));
            }
            self.add_argument(block, argument.name, argument.ty, argument.location)?;
        }
        self.note_header_arguments(block);
        Ok(block)
    }

    /// `^name(%argument: type, …):`
    fn block_header(&mut self) -> Parsed<BlockId> {
        let at = self.token.start;
        let block = self.successor_block()?;
        let name = &self.text[at..self.taken];
        if self.labels.get_mut(name).and_then(|label| label.awaited_at.take()).is_none() {
            return Err(self.fail_at(at, &format_args!("redefinition of block '{name}'")));
        }
        if self.is_at(Kind::LeftParen) {
            self.bracketed(PARENS, "", &mut |this| {
                let name = this.argument_name()?;
                this.require(Kind::Colon, "expected ':' and type for SSA operand")?;
                let ty = this.any_type()?;
                let location = this.trailing_location()?;
                this.add_argument(block, name, ty, location)
            })?;
        }
        self.require(Kind::Colon, "expected ':' after block name").map(|_| block)
    }

    fn add_argument(&mut self, block: BlockId, name: Span, ty: Type, location: Option<Location>) -> Parsed {
        let location = location.unwrap_or_else(|| self.locate(name.start as usize));
        let value = self.frame.body.add_argument(block, ty, location);
        if self.deferred.is_stand_in(location) {
            self.frame.unlocated.push(Unlocated::Argument(value));
        }
        self.define(name, value, 1)
    }

    /// `^name`, which may be defined later in the region.
    pub(super) fn successor_block(&mut self) -> Parsed<BlockId> {
        let at = self.token.start;
        let name = self.require(Kind::Label, "expected block name")?;
        let awaited = || Label { block: self.frame.body.create_block(), awaited_at: Some(at) };
        Ok(self.labels.entry(name).or_insert_with(awaited).block)
    }

    /// At the end of a region, fails unless it defined each block that it refers to.
    pub(super) fn check_labels(&self) -> Parsed {
        let undefined = self.labels.values().filter_map(|label| label.awaited_at);
        self.fail_at_each(undefined.collect(), "reference to an undefined block")
    }
}
