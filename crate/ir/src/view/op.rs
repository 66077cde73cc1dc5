//! Reading an op.

use std::any::Any;
use std::ops::Range;

use super::entry;
use super::value::Pool;
use crate::body::{OpData, Slice};
use crate::{
    Attr, Block, BlockId, Location, NamedAttr, OpDef, OpId, OpRef, Region, Span, Traits, Type, Value, Values,
    group_range,
};

super::view! {
    /// An op. A stub reads like the op that it stands for, but its regions belong to the nested body.
    Op(OpId)
}

/// An op seen as a certain kind, or as any: [`Op`] itself is one.
pub trait View<'a>: Copy {
    /// Takes the op to be of this kind.
    fn wrap(op: Op<'a>) -> Self;

    fn matches(def: &OpDef) -> bool;

    /// The kind of op that it is a view of, if there is only one.
    fn only_kind() -> Option<&'static OpDef> {
        None
    }
}

impl<'a> View<'a> for Op<'a> {
    #[inline]
    fn wrap(op: Op<'a>) -> Self {
        op
    }

    fn matches(_: &OpDef) -> bool {
        true
    }
}

/// What it is.
impl<'a> Op<'a> {
    #[inline]
    pub(crate) fn data(self) -> &'a OpData {
        entry(&self.body.ops, self.id.index())
    }

    /// For a stub, the root of its body. For any other op, itself.
    #[inline]
    pub fn contents(self) -> Op<'a> {
        if self.is_stub() { self.root_behind_stub() } else { self }
    }

    /// Out of line, so that the accessors which go through [`Op::contents`] stay small.
    #[cold]
    fn root_behind_stub(self) -> Op<'a> {
        self.body.nested(self.id).map_or(self, |inner| inner.root())
    }

    #[inline]
    pub fn is_stub(self) -> bool {
        self.data().is_stub
    }

    /// A name for this op that holds across bodies and snapshots. A stub and its root have the same one.
    pub fn reference(self) -> OpRef {
        let contents = self.contents();
        OpRef { body: contents.body.id(), op: contents.id }
    }

    #[inline]
    pub fn def(self) -> &'static OpDef {
        self.data().def
    }

    pub fn name(self) -> &'static str {
        self.def().name
    }

    #[inline]
    pub fn is(self, def: &OpDef) -> bool {
        self.def() == def
    }

    #[inline]
    pub fn cast<V: View<'a>>(self) -> Option<V> {
        V::matches(self.def()).then(|| V::wrap(self))
    }

    /// Whether the op has all of these traits.
    #[inline]
    pub fn has(self, traits: Traits) -> bool {
        self.def().traits.contains(traits)
    }

    /// Whether the op has these traits, or is unregistered and so could have any.
    #[inline]
    pub fn might_have(self, traits: Traits) -> bool {
        // A foreign op that is declared pure is declared to end no block, unless it is declared to.
        let is_declared = || self.def().traits.intersects(Traits::NO_MEMORY_EFFECT | Traits::RECURSIVE_EFFECTS);
        self.has(traits) || !(self.def().is_registered() || (traits == Traits::TERMINATOR && is_declared()))
    }

    #[inline]
    pub fn interface<I: Any>(self) -> Option<&'static I> {
        self.def().interface()
    }

    #[inline]
    pub fn is_erased(self) -> bool {
        self.data().is_erased
    }

    pub fn location(self) -> Location {
        self.origin().0
    }

    /// The input text that this op, or the one that it was made from, was parsed from.
    pub fn span(self) -> Span {
        self.origin().1
    }

    #[inline]
    pub(crate) fn origin(self) -> (Location, Span) {
        let Op { body, id } = self.contents();
        body.origins[id.index()]
    }
}

#[cold]
#[inline(never)]
fn missing_operand() -> ! {
    panic!("the op has no such operand")
}

/// Operands, results, successors and regions.
impl<'a> Op<'a> {
    #[inline]
    pub fn operands(self) -> Values<'a> {
        Values::new(self.body, Pool::Operands, self.data().operands)
    }

    #[inline]
    pub fn operand(self, index: usize) -> Value<'a> {
        let link = || {
            let Slice { start, len } = self.body.ops.get(self.id.index())?.operands;
            self.body.operands.links.get(start as usize + index).filter(|_| index < len as usize)
        };
        self.body.value(link().unwrap_or_else(|| missing_operand()).value())
    }

    #[inline]
    pub fn results(self) -> Values<'a> {
        Values::new(self.body, Pool::Values, self.data().results)
    }

    #[inline]
    pub fn result(self, index: usize) -> Value<'a> {
        self.results().at(index)
    }

    /// Whether no result has a use.
    #[inline]
    pub fn is_unused(self) -> bool {
        self.body.operands.heads[self.data().results.range()].iter().all(Option::is_none)
    }

    /// The user of each use of each result.
    pub fn users(self) -> impl Iterator<Item = Op<'a>> {
        self.results().flat_map(Value::users)
    }

    pub fn operand_segments(self) -> Option<&'static [i64]> {
        self.property_slots()[self.def().operand_segments_slot()?]?.as_int_array(Type::I32)
    }

    /// Which operands make up the declared group with this index.
    #[inline]
    pub fn operand_group_range(self, group: usize) -> Range<usize> {
        if self.has(Traits::OPERAND_SEGMENTS) {
            let sizes = self.operand_segments().expect("a verified op has its segment sizes");
            let start = sizes[..group].iter().sum::<i64>() as usize;
            return start..start + sizes[group] as usize;
        }
        group_range(self.def().operands, group, self.operands().len())
    }

    #[inline]
    pub fn operand_group(self, group: usize) -> Values<'a> {
        self.operands().slice(self.operand_group_range(group))
    }

    pub fn result_group(self, group: usize) -> Values<'a> {
        self.results().slice(group_range(self.def().results, group, self.results().len()))
    }

    /// The operands or results that the definition declares under this name.
    pub fn values_named(self, name: &str) -> Option<Values<'a>> {
        let operands = self.def().operand_index(name).map(|group| self.operand_group(group));
        operands.or_else(|| Some(self.result_group(self.def().result_index(name)?)))
    }

    #[inline]
    pub fn successors(self) -> impl DoubleEndedIterator<Item = Block<'a>> + ExactSizeIterator + Clone {
        let links = self.body.successors.links[self.body.extras(self.id).successors.range()].iter();
        links.map(move |link| self.body.block(BlockId::from_index(link.target as usize)))
    }

    pub fn successor(self, index: usize) -> Block<'a> {
        self.successors().nth(index).expect("the op has this successor")
    }

    #[inline(always)]
    pub fn regions(self) -> impl DoubleEndedIterator<Item = Region<'a>> + ExactSizeIterator + Clone {
        let Op { body, id } = self.contents();
        body.region_lists[body.extras(id).regions.range()].iter().map(move |&region| body.region(region))
    }

    /// The regions, to go through while changing the body.
    pub fn region_ids(self) -> Vec<crate::RegionId> {
        self.regions().map(Region::id).collect()
    }

    #[inline]
    pub fn region(self, index: usize) -> Region<'a> {
        let Op { body, id } = self.contents();
        body.region(body.region_lists[body.extras(id).regions.range()][index])
    }

    /// Whether the op is known to have no regions, successors or discardable attributes.
    #[inline]
    pub fn is_plain(self) -> bool {
        self.data().extras.is_none()
    }

    /// Whether the op has regions in this body, which a stub does not.
    #[inline]
    pub fn has_inline_regions(self) -> bool {
        self.data().has_regions
    }
}

/// Properties and discardable attributes.
impl<'a> Op<'a> {
    /// One slot for each property of the definition.
    #[inline(always)]
    pub fn property_slots(self) -> &'a [Option<Attr>] {
        let contents = self.contents();
        let data = contents.data();
        &contents.body.properties[data.first_property as usize..][..data.def.properties.len()]
    }

    /// The properties that are set, in the definition's order.
    pub fn properties(self) -> impl Iterator<Item = (&'static str, Attr)> {
        self.def().properties.iter().zip(self.property_slots()).filter_map(|(def, value)| Some((def.name, (*value)?)))
    }

    /// The discardable attributes, sorted by name.
    #[inline]
    pub fn attributes(self) -> &'static [NamedAttr] {
        self.dictionary().and_then(Attr::as_dictionary).unwrap_or_default()
    }

    #[inline]
    fn dictionary(self) -> Option<Attr> {
        let Op { body, id } = self.contents();
        body.extras(id).attributes
    }

    /// The property of this name, or the discardable attribute if the op declares none.
    pub fn attr(self, name: &str) -> Option<Attr> {
        match self.def().property_index(name) {
            Some(slot) => self.property_slots()[slot],
            None => self.dictionary()?.get(name),
        }
    }

    /// The value of a constant op.
    #[inline]
    pub fn constant(self) -> Option<Attr> {
        if !self.has(Traits::CONSTANT_LIKE) {
            return None;
        }
        self.def().constant.map_or_else(|| *self.property_slots().first()?, |constant| constant(self))
    }
}

/// Where it is. The root of a body has no parent.
impl<'a> Op<'a> {
    #[inline]
    pub fn block(self) -> Option<Block<'a>> {
        Some(self.body.block(self.data().parent?))
    }

    #[inline]
    pub fn parent_region(self) -> Option<Region<'a>> {
        self.block()?.region()
    }

    #[inline]
    pub fn parent_op(self) -> Option<Op<'a>> {
        self.block()?.parent_op()
    }

    /// This op, its parent, and so on up to the root of its body.
    pub fn ancestors(self) -> impl Iterator<Item = Op<'a>> {
        std::iter::successors(Some(self), |op| op.parent_op())
    }

    /// The nearest `V` around this op.
    pub fn enclosing<V: View<'a>>(self) -> Option<V> {
        self.ancestors().skip(1).find_map(Op::cast)
    }

    /// Whether `other` is this op or inside it.
    pub fn is_ancestor_of(self, other: Op<'_>) -> bool {
        other.ancestors().any(|ancestor| ancestor == self)
    }

    #[inline]
    pub fn next(self) -> Option<Op<'a>> {
        Some(self.body.op(self.data().next?))
    }

    #[inline]
    pub fn previous(self) -> Option<Op<'a>> {
        Some(self.body.op(self.data().previous?))
    }

    /// Whether this op comes before `other`, which is in the same block.
    #[inline]
    pub fn is_before(self, other: Op<'_>) -> bool {
        self.data().order < other.data().order
    }
}
