//! Changing a body while a driver listens.
//!
//! The order of the notifications decides the order of the greedy driver's worklist, and so shows in the output.

mod blocks;
mod build;
mod fold;
mod listener;
mod typed;

use std::ops::Deref;

pub use build::OpBuilder;
pub use listener::{Listener, SharedListener};
pub use typed::{OperandKey, PropertyKey, TypedBuilder};

use crate::{
    Attr, BlockId, Body, Location, Mapping, NamedAttr, OpId, OpState, Position, Region, Span, Type, Use, ValueId,
};

/// Changes a body, and reads like it. New ops go to its position and get its location.
pub struct Rewriter<'a> {
    body: &'a mut Body,
    listener: Option<&'a mut dyn Listener>,
    /// `Before` or `End`, so that ops come in the order in which they were made.
    position: Option<Position>,
    origin: Origin,
}

/// Where new ops say that they come from.
#[derive(Clone, Copy)]
enum Origin {
    /// Read only when an op is made, since most patterns that are tried make none.
    Op(OpId),
    Given(Location, Span),
}

impl Deref for Rewriter<'_> {
    type Target = Body;

    #[inline]
    fn deref(&self) -> &Body {
        self.body
    }
}

/// Where new ops go.
impl<'a> Rewriter<'a> {
    pub fn new(body: &'a mut Body) -> Self {
        Self { body, listener: None, position: None, origin: Origin::Given(Location::UNKNOWN, Span::default()) }
    }

    pub fn with_listener(body: &'a mut Body, listener: &'a mut dyn Listener) -> Self {
        Self { listener: Some(listener), ..Self::new(body) }
    }

    /// The body, for changes that the listener should not hear of.
    pub fn silently(&mut self) -> &mut Body {
        self.body
    }

    /// Goes just before an op, and takes on its location.
    #[inline]
    pub fn at(&mut self, op: OpId) -> &mut Self {
        self.position = Some(Position::Before(op));
        self.locate_at(op)
    }

    /// Takes on an op's location, and the input text that it came from.
    #[inline]
    pub fn locate_at(&mut self, op: OpId) -> &mut Self {
        self.origin = Origin::Op(op);
        self
    }

    pub fn set_location(&mut self, location: Location) -> &mut Self {
        self.origin = Origin::Given(location, self.origin().1);
        self
    }

    pub fn location(&self) -> Location {
        self.origin().0
    }

    fn origin(&self) -> (Location, Span) {
        match self.origin {
            Origin::Op(op) => self.op(op).origin(),
            Origin::Given(location, span) => (location, span),
        }
    }

    pub fn go_to(&mut self, position: Position) -> &mut Self {
        let (block, next) = self.resolve(position);
        self.position = Some(next.map_or(Position::End(block), Position::Before));
        self
    }

    pub fn position(&self) -> Position {
        self.position.expect("the rewriter was given a position")
    }

    /// Runs `build` at another position, and then comes back.
    pub fn inside<T>(&mut self, position: Position, build: impl FnOnce(&mut Self) -> T) -> T {
        let saved = (self.position, self.origin);
        let built = build(self.go_to(position));
        (self.position, self.origin) = saved;
        built
    }

    /// Keeps the position where it is when `op` leaves.
    fn step_past(&mut self, op: OpId) {
        if self.position == Some(Position::Before(op)) && self.op(op).block().is_some() {
            self.go_to(Position::After(op));
        }
    }
}

/// Creating, moving and erasing ops.
impl Rewriter<'_> {
    /// Creates an op at the position. Unlike [`Rewriter::build`], it takes the state exactly as it is.
    pub fn create(&mut self, state: OpState) -> OpId {
        let op = self.create_unannounced(state);
        self.notify_inserted(op);
        op
    }

    fn create_unannounced(&mut self, state: OpState) -> OpId {
        let op = self.body.create_op(state);
        self.body.place_op(op, self.position());
        op
    }

    /// Copies an op of this body to the position.
    pub fn clone_op(&mut self, op: OpId, mapping: &mut Mapping) -> OpId {
        let copy = self.body.clone_op(None, op, mapping);
        self.body.place_op(copy, self.position());
        if let Some(listener) = &mut self.listener {
            self.body.op(copy).walk().for_each(|inner| listener.inserted(inner));
        }
        copy
    }

    pub fn move_op(&mut self, op: OpId, position: Position) {
        self.step_past(op);
        self.body.place_op(op, position);
        self.notify_inserted(op);
    }

    /// Erases an op whose results have no uses, and all that it holds.
    pub fn erase_op(&mut self, op: OpId) {
        self.step_past(op);
        if self.listener.is_some() && self.op(op).has_inline_regions() {
            let blocks: Vec<_> = self.op(op).regions().rev().flat_map(users_first).collect();
            blocks.into_iter().for_each(|block| self.erase_ops_of(block));
        }
        if let Some(listener) = &mut self.listener {
            listener.erasing(self.body.op(op));
        }
        self.body.erase_op(op);
    }

    fn erase_ops_of(&mut self, block: BlockId) {
        while let Some(last) = self.block(block).last_op() {
            self.erase_op(last.id());
        }
    }

    /// Gives each result's uses to a value, and erases the op.
    pub fn replace_op(&mut self, op: OpId, values: &[ValueId]) {
        debug_assert_eq!(self.op(op).results().len(), values.len(), "replacing {}", self.op(op).name());
        self.notify_replaced(op, values);
        for (index, &new) in values.iter().enumerate() {
            let old = self.op(op).result(index);
            // A new op that takes an old one's place takes its author's name too.
            if self.value(new).name().is_empty() && self.value(new).is_unused() && new.index() > old.id().index() {
                self.body.set_value_name(new, old.name());
            }
            self.replace_all_uses(self.op(op).result(index).id(), new);
        }
        self.erase_op(op);
    }

    pub fn replace_op_with(&mut self, op: OpId, new: OpId) {
        self.replace_op(op, &self.op(new).results().ids());
    }

    /// Tells the listener of a replacement that is made step by step, and not with [`Rewriter::replace_op`].
    pub fn notify_replaced(&mut self, op: OpId, values: &[ValueId]) {
        if let Some(listener) = &mut self.listener {
            listener.replaced(self.body.op(op), values);
        }
    }

    fn notify_inserted(&mut self, op: OpId) {
        if let Some(listener) = &mut self.listener {
            listener.inserted(self.body.op(op));
        }
    }
}

/// Changing an op in place.
impl Rewriter<'_> {
    /// Makes any changes to one op, and then announces them once.
    pub fn modify<T>(&mut self, op: OpId, change: impl FnOnce(&mut Body) -> T) -> T {
        let result = change(self.body);
        self.notify_modified(op);
        result
    }

    fn notify_modified(&mut self, op: OpId) {
        if let Some(listener) = &mut self.listener {
            listener.modified(self.body.op(op));
        }
    }

    pub fn set_operand(&mut self, op: OpId, index: usize, value: ValueId) {
        self.modify(op, |body| body.set_operand(op, index, value));
    }

    pub fn set_operands(&mut self, op: OpId, values: &[ValueId]) {
        self.modify(op, |body| body.set_operands(op, values));
    }

    pub fn set_operand_group(&mut self, op: OpId, name: &str, values: &[ValueId]) {
        self.modify(op, |body| body.set_operand_group(op, name, values));
    }

    pub fn set_successor(&mut self, op: OpId, index: usize, block: BlockId) {
        self.modify(op, |body| body.set_successor(op, index, block));
    }

    pub fn set_attr(&mut self, op: OpId, name: &str, value: Option<Attr>) {
        self.modify(op, |body| body.set_attr(op, name, value));
    }

    pub fn set_attributes(&mut self, op: OpId, entries: &[NamedAttr]) {
        self.modify(op, |body| body.set_attributes(op, entries));
    }

    pub fn set_result_type(&mut self, op: OpId, index: usize, ty: Type) {
        self.modify(op, |body| body.set_type(body.op(op).result(index).id(), ty));
    }

    pub fn replace_all_uses(&mut self, old: ValueId, new: ValueId) {
        if let Some(listener) = &mut self.listener {
            listener.uses_replaced(self.body.value(old), new);
        }
        while let Some((user, index)) = self.first_use(old).filter(|_| old != new) {
            self.set_operand(user, index, new);
        }
    }

    fn first_use(&self, value: ValueId) -> Option<(OpId, usize)> {
        self.value(value).uses().next().map(|used| (used.op.id(), used.index))
    }

    /// Replaces the uses that `is_wanted` picks, and tells whether there was one.
    pub fn replace_uses_if(&mut self, old: ValueId, new: ValueId, is_wanted: &dyn Fn(Use<'_>) -> bool) -> bool {
        let wanted = self.value(old).uses().filter(|&used| is_wanted(used));
        let uses: Vec<_> = wanted.map(|used| (used.op.id(), used.index)).collect();
        uses.iter().for_each(|&(user, index)| self.set_operand(user, index, new));
        !uses.is_empty()
    }
}

/// All blocks of a region, each reachable one ahead of those that dominate it.
fn users_first(region: Region<'_>) -> Vec<BlockId> {
    let mut blocks: Vec<_> = region.post_order().into_iter().map(|block| block.id()).collect();
    if region.has_several_blocks() {
        // A block that comes twice is empty the second time.
        blocks.extend(region.block_ids());
    }
    blocks
}
