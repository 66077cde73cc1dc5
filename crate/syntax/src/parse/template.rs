//! Ops whose text has holes, for values, blocks, attributes and literals that a program supplies.

use std::ops::Range;

use passlab_ir::{Attr, BlockId, Body, Context, Name, Source, Span, Type, ValueId};

use super::lexer::{self, Kind};
use super::{Parsed, Parser, parse_type};

/// What a stretch of a template's text stands for.
#[derive(Clone, Copy)]
pub enum Splice {
    /// The text is a name such as `%a`, for a value of this type from outside.
    Value(Type),
    /// The text is a name such as `^a`, for a block outside.
    Block,
    /// The text is a name such as `#a`.
    Attr(Attr),
    /// The text is a string or an integer. Where the syntax wants a type, a string is read as one whole type; where it
    /// wants a float, an integer is one.
    Literal,
}

/// The ops of a template, ready for [`Body::clone_op`].
pub struct Template {
    pub body: Body,
    /// It holds the ops, and is in no region.
    pub block: BlockId,
    /// What stands in for each [`Splice::Value`], and for each [`Splice::Block`].
    pub values: Vec<ValueId>,
    pub blocks: Vec<BlockId>,
}

/// Parses any number of ops. `splices` are in the order of the text, and no two have the same name.
pub fn parse_template(context: &Context, source: &Source, splices: &[(Range<usize>, Splice)]) -> Parsed<Template> {
    let mut parser = Parser::new(context, source, 0..source.text().len());
    parser.template(splices).map_err(|error| parser.explained(error))
}

impl Parser<'_> {
    fn template(&mut self, splices: &[(Range<usize>, Splice)]) -> Parsed<Template> {
        let block = self.frame.body.create_block();
        let mut values = Vec::new();
        let mut blocks = Vec::new();
        for (range, splice) in splices {
            let name = &self.text[range.clone()];
            match *splice {
                Splice::Value(ty) => {
                    let value = self.frame.loose_value(ty);
                    self.define(Span { start: range.start as u32, end: range.end as u32 }, value, 1)?;
                    values.push(value);
                }
                Splice::Block => blocks.push(self.outside_block(name)),
                Splice::Attr(attr) => self.aliases.supply(&name[1..], attr),
                Splice::Literal => self.spliced.push(range.start),
            }
        }
        self.current.default_dialect = "func";
        while !self.is_at(Kind::End) {
            self.operation(block)?;
        }
        self.check_labels()?;
        self.check_uses()?;
        let mut body = std::mem::take(&mut self.frame.body);
        self.resolve_locations(&mut body, &self.frame.unlocated)?;
        Ok(Template { body, block, values, blocks })
    }

    pub(super) fn is_spliced(&self, at: usize) -> bool {
        self.spliced.binary_search(&at).is_ok()
    }

    /// The type that the next token spells, if that is a spliced string.
    #[cold]
    pub(super) fn spliced_type(&self) -> Option<Parsed<Type>> {
        let text = self.is_spliced(self.token.start).then(|| Name::from_bytes(&lexer::unescape(self.spelling())))?;
        let refuse = |why: passlab_ir::Diagnostic| self.fail(&format_args!("this string is no type: {}", why.message));
        Some(parse_type(self.context, &text).map_err(refuse))
    }
}
