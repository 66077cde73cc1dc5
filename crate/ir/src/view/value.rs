//! Reading values, lists of values, and uses.

use std::ops::{Bound, RangeBounds};

use super::entry;
use crate::body::{Slice, UseId, UseLists, ValueData, ValueOwner};
use crate::{
    Attr, Block, BlockId, Body, Location, Op, OpDef, Reason, Region, Span, Type, Types, ValueId, ValueIds, View,
};

super::view! {
    /// An op result or a block argument.
    Value(ValueId)
}

impl<'a> Value<'a> {
    #[inline]
    fn data(self) -> &'a ValueData {
        entry(&self.body.values, self.id.index())
    }

    #[inline]
    pub fn ty(self) -> Type {
        self.data().ty
    }

    #[inline]
    pub fn defining_op(self) -> Option<Op<'a>> {
        if let ValueOwner::Op(op) = self.data().owner { Some(self.body.op(op)) } else { None }
    }

    #[inline]
    pub fn defined_by<V: View<'a>>(self) -> Option<V> {
        let found = self.defining_op().and_then(Op::cast);
        if self.body.keeps_attempts() {
            self.note_definer(found.is_some(), V::only_kind());
        }
        found
    }

    /// Like [`Value::defined_by`], for a kind of op that is known only at run time.
    #[inline]
    pub fn result_of(self, def: &'static OpDef) -> Option<Op<'a>> {
        let found = self.defining_op().filter(|op| op.is(def));
        if self.body.keeps_attempts() {
            self.note_definer(found.is_some(), Some(def));
        }
        found
    }

    #[inline(never)]
    fn note_definer(self, is_found: bool, wanted: Option<&'static OpDef>) {
        self.body.note_check(is_found, || Reason::NotDefinedBy(self.id, wanted));
    }

    /// The block that this value is an argument of.
    #[inline]
    pub fn argument_of(self) -> Option<Block<'a>> {
        if let ValueOwner::Block { block, .. } = self.data().owner { Some(self.body.block(block)) } else { None }
    }

    /// Its place among its op's results or its block's arguments.
    pub fn index(self) -> usize {
        match self.data().owner {
            ValueOwner::Op(op) => self.id.index() - self.body.ops[op.index()].results.start as usize,
            ValueOwner::Block { index, .. } => index as usize,
        }
    }

    /// The block that holds the definition.
    #[inline]
    pub fn parent_block(self) -> Option<Block<'a>> {
        self.defining_op().map_or(self.argument_of(), Op::block)
    }

    pub fn parent_region(self) -> Option<Region<'a>> {
        self.parent_block()?.region()
    }

    /// Whether the definition is in a region of `op`, at any depth.
    pub fn is_defined_inside(self, op: Op<'_>) -> bool {
        self.parent_block().and_then(Block::parent_op).is_some_and(|parent| op.is_ancestor_of(parent))
    }

    pub fn location(self) -> Location {
        match self.data().owner {
            ValueOwner::Op(op) => self.body.op(op).location(),
            ValueOwner::Block { block, index } => self.body.blocks[block.index()].arguments[index as usize].1,
        }
    }

    /// Where the input spells this value's name, `%` included.
    pub fn name(self) -> Span {
        self.body.value_names[self.id.index()]
    }

    /// The value's constant, if a constant op defines it or an analysis [assumes one](Body::assume_constants). It is
    /// [fitted](Attr::fitted_to) to the value's type.
    #[inline]
    pub fn constant(self) -> Option<Attr> {
        let is_plain = !self.body.has_computed_constants && !self.body.keeps_attempts();
        if is_plain { self.data().constant } else { self.computed_or_explained_constant() }
    }

    #[inline(never)]
    fn computed_or_explained_constant(self) -> Option<Attr> {
        let computed = || if self.body.has_computed_constants { self.computed_constant() } else { None };
        let found = self.data().constant.or_else(computed);
        self.body.note_check(found.is_some(), || Reason::NotConstant(self.id));
        found
    }

    #[cold]
    fn computed_constant(self) -> Option<Attr> {
        self.defining_op()?.constant()?.fitted_to(self.ty())
    }

    /// A scalar integer constant, read as signed.
    pub fn constant_i64(self) -> Option<i64> {
        self.constant()?.as_i64()
    }

    /// The uses, newest first.
    #[inline]
    pub fn uses(self) -> impl Iterator<Item = Use<'a>> {
        uses_of(self.body, &self.body.operands, self.id.index(), |op| op.data().operands)
    }

    /// The user of each use, newest first.
    #[inline]
    pub fn users(self) -> impl Iterator<Item = Op<'a>> {
        self.uses().map(|used| used.op)
    }

    #[inline]
    pub fn is_unused(self) -> bool {
        entry(&self.body.operands.heads, self.id.index()).is_none()
    }

    pub fn has_one_use(self) -> bool {
        let holds = self.uses().take(2).count() == 1;
        self.body.note_check(holds, || Reason::NotOneUse(self.id));
        holds
    }
}

/// One operand of an op, or one of its successors.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Use<'a> {
    pub op: Op<'a>,
    pub index: usize,
}

#[inline]
pub(super) fn uses_of<'a>(
    body: &'a Body,
    lists: &'a UseLists,
    target: usize,
    slots: impl Fn(Op<'a>) -> Slice,
) -> impl Iterator<Item = Use<'a>> {
    std::iter::successors(lists.heads[target], |slot: &UseId| lists.links[slot.index()].next).map(move |slot| {
        let op = body.op(lists.links[slot.index()].user);
        Use { op, index: slot.index() - slots(op).start as usize }
    })
}

/// Where a list of values is stored.
#[derive(Clone, Copy)]
pub(super) enum Pool {
    Operands,
    Values,
    Arguments(BlockId),
}

/// A run of operands, results or block arguments. It is both a list and an iterator over itself.
#[derive(Clone)]
pub struct Values<'a> {
    body: &'a Body,
    pool: Pool,
    start: u32,
    end: u32,
}

impl<'a> Values<'a> {
    #[inline]
    pub(super) fn new(body: &'a Body, pool: Pool, slice: Slice) -> Self {
        Self { body, pool, start: slice.start, end: slice.start + slice.len }
    }

    #[inline]
    fn read(&self, slot: u32) -> Value<'a> {
        self.body.value(match self.pool {
            Pool::Operands => entry(&self.body.operands.links, slot as usize).value(),
            Pool::Values => ValueId::from_index(slot as usize),
            Pool::Arguments(block) => argument_at(self.body, block, slot),
        })
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.start == self.end
    }

    #[inline]
    pub fn get(&self, index: usize) -> Option<Value<'a>> {
        (index < self.len()).then(|| self.read(self.start + index as u32))
    }

    /// The value at an index that is known to exist.
    #[inline]
    pub fn at(&self, index: usize) -> Value<'a> {
        self.get(index).expect("the list has this value")
    }

    /// The one value of a list of one.
    pub fn only(&self) -> Option<Value<'a>> {
        self.get(0).filter(|_| self.len() == 1)
    }

    /// The part of `range` that lies within the list.
    #[inline]
    pub fn slice(&self, range: impl RangeBounds<usize>) -> Self {
        let end = match range.end_bound() {
            Bound::Included(&last) => last + 1,
            Bound::Excluded(&end) => end,
            Bound::Unbounded => usize::MAX,
        };
        let start = if let Bound::Included(&start) = range.start_bound() { start } else { 0 };
        let end = end.min(self.len());
        Self { start: self.start + start.min(end) as u32, end: self.start + end as u32, ..*self }
    }

    pub fn ids(&self) -> ValueIds {
        self.clone().map(Value::id).collect()
    }

    pub fn types(&self) -> Types {
        self.clone().map(Value::ty).collect()
    }
}

/// Out of line, so that reading an operand or a result stays small enough to inline.
#[inline(never)]
fn argument_at(body: &Body, block: BlockId, slot: u32) -> ValueId {
    body.blocks[block.index()].arguments[slot as usize].0
}

impl<'a> Iterator for Values<'a> {
    type Item = Value<'a>;

    #[inline]
    fn next(&mut self) -> Option<Value<'a>> {
        let value = self.get(0)?;
        self.start += 1;
        Some(value)
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        let len = (self.end - self.start) as usize;
        (len, Some(len))
    }
}

impl DoubleEndedIterator for Values<'_> {
    fn next_back(&mut self) -> Option<Self::Item> {
        let value = self.get(self.len().checked_sub(1)?)?;
        self.end -= 1;
        Some(value)
    }
}

impl ExactSizeIterator for Values<'_> {
    #[inline]
    fn len(&self) -> usize {
        (self.end - self.start) as usize
    }
}
