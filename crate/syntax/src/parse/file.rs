//! The top level of a file, and the module around it.

use std::sync::Arc;

use passlab_ir::{BlockId, Body, Diagnostic, Location, OpId, OpState, Span};

use super::lexer::Kind;
use super::{MAX_INPUT, ParseOptions, Parsed, Parser};

const MODULE: &str = "builtin.module";

impl Parser<'_> {
    pub(super) fn file(&mut self, options: &ParseOptions) -> Parsed<Arc<Body>> {
        let start = self.start;
        if self.text.len() > MAX_INPUT {
            return Err(self.fail(&format_args!("input is too large: the limit is {} MB", MAX_INPUT >> 20)));
        }
        if options.chunk.as_ref().is_some_and(|chunk| chunk.start > 0) {
            self.frame.location = self.locate(start);
        }
        let block = self.frame.body.create_block();
        while !self.is_at(Kind::End) {
            self.top_level_item(block)?;
        }
        self.check_labels()?;
        self.check_uses()?;
        self.keep_aliases();
        let mut body = std::mem::take(&mut self.frame.body);
        let location = self.frame.location;
        self.resolve_locations(&mut body, &self.frame.unlocated)?;
        match body.block(block).only_op() {
            Some(only) if options.no_implicit_module || only.name() == MODULE => {
                let only = only.id();
                Ok(rooted_at(body, only))
            }
            _ if options.no_implicit_module => {
                let count = body.block(block).ops().count();
                let message = format_args!("source must contain a single top-level operation, found: {count}");
                Err(Diagnostic::error(location, message))
            }
            _ => self.in_module(body, block, location, Span { start: start as u32, end: self.taken as u32 }),
        }
    }

    /// An alias, the file's metadata, or an op, which goes to the end of `block`.
    pub(super) fn top_level_item(&mut self, block: BlockId) -> Parsed {
        let (start, ties) = (self.token.start, self.ties);
        match self.token.kind {
            Kind::Hash => self.define_attribute_alias()?,
            Kind::Bang => self.define_type_alias()?,
            Kind::MetadataStart => return self.metadata(),
            _ => return self.operation(block).map(drop),
        }
        self.note_definition(start, self.ties > ties);
        Ok(())
    }

    fn in_module(&self, mut body: Body, block: BlockId, location: Location, span: Span) -> Parsed<Arc<Body>> {
        let def = self.context.op(MODULE).ok_or_else(|| self.fail(&"the builtin dialect is not registered"))?;
        let mut state = OpState { location, span, ..OpState::new(def) };
        state.regions.push(body.create_region());
        body.place_block(block, state.regions[0], None);
        body.create_root(&state);
        Ok(Arc::new(body))
    }
}

/// The body whose root is `op`, the only op at the top of `body`.
fn rooted_at(mut body: Body, op: OpId) -> Arc<Body> {
    if let Some(inner) = body.nested(op) {
        return inner.clone();
    }
    let regions = body.op(op).regions().map(|region| region.id()).collect();
    let root = body.create_root(&OpState { regions, ..OpState::like(body.op(op)) });
    body.drop_references(op);
    for (old, new) in body.op(op).results().ids().into_iter().zip(body.op(root).results().ids()) {
        body.replace_all_uses(old, new);
    }
    Arc::new(body)
}
