//! Ops: their results' names, the generic form, and the body that an isolated op gets.

use std::sync::Arc;

use passlab_ir::text::Operands;
use passlab_ir::{BlockId, Body, Diagnostic, Location, OpDef, OpId, OpState, Position, Span, Type, ValueId};
use smallvec::SmallVec;

use super::lexer::{self, Kind, Token};
use super::location::Unlocated;
use super::properties::{default_segments, set_properties};
use super::{Parsed, Parser};

/// The op, or the dialect's type or attribute, that is being parsed.
#[derive(Clone, Copy)]
pub(super) struct Current {
    pub name: &'static str,
    /// The dialect's type or attribute that is being parsed inside it.
    pub definition: &'static str,
    pub location: Location,
    /// Where its name starts.
    pub at: usize,
    /// Whether it is an op in its custom form, which errors then mention.
    pub is_custom_op: bool,
    pub default_dialect: &'static str,
}

impl Current {
    pub fn outside_ops(location: Location) -> Self {
        Self { name: "", definition: "", location, at: 0, is_custom_op: false, default_dialect: "builtin" }
    }
}

/// A body under construction.
pub(super) struct Frame {
    pub body: Body,
    /// That of the op which will own the body.
    pub location: Location,
    pub unlocated: Vec<Unlocated>,
    /// A block outside any region, whose arguments stand in for values.
    spare_block: Option<BlockId>,
}

impl Frame {
    pub fn new(body: Body, location: Location) -> Self {
        Self { body, location, unlocated: Vec::new(), spare_block: None }
    }

    /// A value that nothing in the IR defines.
    pub fn loose_value(&mut self, ty: Type) -> ValueId {
        let block = *self.spare_block.get_or_insert_with(|| self.body.create_block());
        self.body.add_argument(block, ty, Location::UNKNOWN)
    }
}

/// Each name, with how many results it stands for.
type ResultNames = SmallVec<[(Span, u32); 2]>;

impl Parser<'_> {
    /// An op with its results' names, at the end of `block`.
    pub(super) fn operation(&mut self, block: BlockId) -> Parsed<OpId> {
        let start = self.token.start;
        let mut names = ResultNames::new();
        if self.is_at(Kind::Value) {
            self.result_names(&mut names)?;
        }
        let op = match self.foreign_name() {
            Some(name) => {
                self.foreign_op(&name, block, start, names.iter().map(|&(_, count)| u64::from(count)).sum())?
            }
            None => self.unnamed_operation(block, start)?,
        };
        if !names.is_empty() {
            self.bind_results(op, &names, start)?;
        }
        Ok(op)
    }

    fn result_names(&mut self, names: &mut ResultNames) -> Parsed {
        loop {
            let name = self.token.span();
            let mut count = 1;
            self.require(Kind::Value, "expected valid ssa identifier")?;
            if self.take_if(Kind::Colon) {
                if !self.is_at(Kind::Integer) {
                    return Err(self.wrong_token(&"expected integer number of results"));
                }
                let number = lexer::unsigned(self.spelling()).filter(|&number| number > 0);
                let number = number.ok_or_else(|| self.fail(&"expected named operation to have at least 1 result"))?;
                count = number.try_into().unwrap_or(u32::MAX);
                self.advance();
            }
            names.push((name, count));
            if !self.take_if(Kind::Comma) {
                return self.require(Kind::Equal, "expected '=' after SSA name").map(drop);
            }
        }
    }

    fn bind_results(&mut self, op: OpId, names: &[(Span, u32)], start: usize) -> Parsed {
        let results = self.frame.body.op(op).results();
        let Some(first) = results.get(0) else {
            return Err(self.fail_at(start, &"cannot name an operation with no results"));
        };
        let defined = results.len() as u64;
        let named = names.iter().map(|&(_, count)| u64::from(count)).sum::<u64>();
        if defined != named {
            let message = format_args!("operation defines {defined} results but was provided {named} to bind");
            return Err(self.fail_at(start, &message));
        }
        let mut next = first.id().index();
        for &(name, count) in names {
            self.define(name, ValueId::from_index(next), count)?;
            next += count as usize;
        }
        Ok(())
    }

    /// An op from its name on. Its span begins at `start`.
    pub(super) fn unnamed_operation(&mut self, block: BlockId, start: usize) -> Parsed<OpId> {
        let is_custom_op = self.is_at(Kind::Word);
        if !is_custom_op && !self.is_at(Kind::String) {
            return Err(self.wrong_token(&"expected operation name in quotes"));
        }
        let name = self.advance();
        let def = if is_custom_op { self.custom_op_named(name)? } else { self.generic_op_named(name)? };
        if def.owns_body() && start == name.start && self.values.is_empty() {
            return self.self_standing_op(name, def, block);
        }
        self.named_op(name, def, block, start)
    }

    /// An op that owns a body, with no value in scope. A scout or an earlier reading may have it already.
    #[inline(never)]
    fn self_standing_op(&mut self, name: Token, def: &'static OpDef, block: BlockId) -> Parsed<OpId> {
        let mark = self.mark();
        let found = match self.offered_op(name, block)? {
            None if !self.has_offer_nearby(name) => self.scouted_op(name, block)?,
            offered => offered,
        };
        let stub = match found {
            Some(stub) => stub,
            None => self.named_op(name, def, block, name.start)?,
        };
        self.note_piece(stub, name.start, mark);
        Ok(stub)
    }

    fn named_op(&mut self, name: Token, def: &'static OpDef, block: BlockId, start: usize) -> Parsed<OpId> {
        let is_custom_op = name.kind == Kind::Word;
        let location = self.locate(name.start);
        let around = self.current;
        let default_dialect = if is_custom_op { def.default_dialect } else { around.default_dialect };
        self.current =
            Current { name: def.name, definition: "", location, at: name.start, is_custom_op, default_dialect };
        if def.owns_body() {
            self.open_frame(location);
        }
        let mut state = OpState::new(def);
        state.location = location;
        match def.parse {
            _ if !is_custom_op => self.generic_form(&mut state)?,
            Some(parse) => parse(self, &mut state)?,
            None => crate::format::parse(self, &mut state)?,
        }
        if !def.is_registered() && self.context.allow_unknown_syntax {
            self.apply_facts(&mut state)?;
        }
        state.location = self.trailing_location()?.unwrap_or(state.location);
        state.span = Span { start: start as u32, end: self.taken as u32 };
        self.current = around;
        let op = if def.owns_body() { self.close_frame(&state)? } else { self.create_op(&state) };
        self.frame.body.place_op(op, Position::End(block));
        Ok(op)
    }

    /// For an op that owns no body.
    #[inline]
    pub(super) fn create_op(&mut self, state: &OpState) -> OpId {
        let is_unlocated = self.deferred.is_stand_in(state.location);
        let op = self.frame.body.allocate_op(state);
        if is_unlocated {
            self.frame.unlocated.push(Unlocated::Op(op));
        }
        op
    }

    #[inline(never)]
    pub(super) fn open_frame(&mut self, location: Location) {
        let frame = Frame::new(self.spare_body.take().unwrap_or_default(), location);
        self.outer.push(std::mem::replace(&mut self.frame, frame));
    }

    /// Makes `state` the root of the innermost body, and gives its stub in the body around that.
    #[inline(never)]
    pub(super) fn close_frame(&mut self, state: &OpState) -> Parsed<OpId> {
        let counts = [state.result_types.len(), state.successors.len(), state.operands.len()];
        let faults = ["requires zero results", "requires 0 successors", "requires zero operands"];
        if let Some((_, fault)) = counts.into_iter().zip(faults).find(|&(count, _)| count > 0) {
            return Err(Diagnostic::error(self.frame.location, format_args!("'{}' op {fault}", state.def.name)));
        }
        let around = self.outer.pop().expect("the op opened a frame");
        let Frame { mut body, mut unlocated, .. } = std::mem::replace(&mut self.frame, around);
        let root = body.create_root(state);
        unlocated.extend(self.deferred.is_stand_in(state.location).then_some(Unlocated::Op(root)));
        self.spare_body = Some(body.vacate());
        let stub = self.frame.body.adopt(Arc::new(body));
        if !unlocated.is_empty() {
            self.frame.unlocated.push(Unlocated::Inside(stub, unlocated));
        }
        Ok(stub)
    }

    /// `(operands)[successors] <properties> (regions) {attributes} : type`
    #[inline(never)]
    fn generic_form(&mut self, state: &mut OpState) -> Parsed {
        self.require(Kind::LeftParen, "expected '(' to start operand list")?;
        let mut operands = Operands::new();
        if self.is_at(Kind::Value) {
            self.separated(&mut |this| this.value_use().map(|operand| operands.push(operand)))?;
        }
        self.require(Kind::RightParen, "expected ')' to end operand list")?;
        if self.is_at(Kind::LeftSquare) {
            self.generic_successors(state)?;
        }
        let mut properties = None;
        if self.take_if(Kind::Less) {
            properties = Some(self.any_attribute(None)?);
            self.require(Kind::Greater, "expected '>' to close properties")?;
        }
        if self.take_if(Kind::LeftParen) {
            self.separated(&mut |this| this.region_with(&[]).map(|region| state.regions.push(region)))?;
            self.require(Kind::RightParen, "expected ')' to end region list")?;
        }
        if self.is_at(Kind::LeftBrace) {
            self.op_dictionary(state)?;
        }
        self.generic_signature(state, &operands)?;
        default_segments(state);
        properties.map_or(Ok(()), |properties| set_properties(state, properties))
    }

    fn generic_successors(&mut self, state: &mut OpState) -> Parsed {
        if state.def.is_registered() && !state.def.traits.contains(passlab_ir::Traits::TERMINATOR) {
            return Err(self.fail(&"successors in non-terminator"));
        }
        self.advance();
        if self.is_at(Kind::RightSquare) {
            return Err(self.wrong_token(&"expected list element"));
        }
        self.separated_until(Kind::RightSquare, "]", &mut |this| {
            this.successor_block().map(|block| state.successors.push(block))
        })
    }

    #[inline(never)]
    fn generic_signature(&mut self, state: &mut OpState, operands: &Operands) -> Parsed {
        self.require(Kind::Colon, "expected ':' followed by operation type")?;
        let at = self.token.start;
        let (inputs, results) = self.function_parts()?.map_err(|_| self.fail_at(at, &"expected function type"))?;
        if inputs.len() != operands.len() {
            let wanted = operands.len();
            let plural = if operands.len() == 1 { "" } else { "s" };
            return Err(
                self.fail_at(at, &format_args!("expected {wanted} operand type{plural} but had {}", inputs.len()))
            );
        }
        for (&operand, ty) in operands.iter().zip(inputs) {
            state.operands.push(self.resolve_use(operand, ty)?);
        }
        state.result_types.extend(results);
        Ok(())
    }
}
