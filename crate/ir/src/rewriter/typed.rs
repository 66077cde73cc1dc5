//! Building and changing an op whose kind is known, by the names in its declaration.

use std::marker::PhantomData;
use std::ops::Deref;

use smallvec::{Array, SmallVec};

use super::OpBuilder;
use crate::{
    Attr, BlockId, Body, FoldResult, NamedAttr, OpDef, OpId, OpState, PropertyKind, RegionId, Rewriter, Type, ValueId,
    ValueIds,
};

/// What is common to the builders that [`ops!`](crate::ops) declares, as in
/// `CmpI::builder(rewriter).predicate(IntPredicate::Eq).lhs(a).rhs(b).create_value()`.
///
/// Setters come in any order. Groups that are left out are empty, result types are inferred, and regions are new.
pub struct TypedBuilder<'r, 'a> {
    /// Taken when the op is created.
    untyped: Option<OpBuilder<'r, 'a>>,
    result_groups: Sizes,
    successor_groups: Sizes,
}

/// How many parts each group has so far.
type Sizes = SmallVec<[i64; 6]>;

fn set_group<A: Array<Item: Copy>>(all: &mut SmallVec<A>, sizes: &mut Sizes, group: usize, parts: &[A::Item]) {
    let is_last = sizes.len() <= group;
    if is_last {
        sizes.resize(group + 1, 0);
        all.extend_from_slice(parts);
    } else {
        let start = sizes[..group].iter().sum::<i64>() as usize;
        all.drain(start..start + sizes[group] as usize);
        all.insert_from_slice(start, parts);
    }
    sizes[group] = parts.len() as i64;
}

const CREATED_ONCE: &str = "a builder creates one op";

/// What the declared setters call.
#[doc(hidden)]
impl<'r, 'a> TypedBuilder<'r, 'a> {
    pub fn new(rewriter: &'r mut Rewriter<'a>, def: &'static OpDef) -> Self {
        Self { untyped: Some(rewriter.build(def)), result_groups: Sizes::new(), successor_groups: Sizes::new() }
    }

    pub fn set_operands(&mut self, group: usize, values: &[ValueId]) {
        let untyped = self.untyped.as_mut().expect(CREATED_ONCE);
        set_group(&mut untyped.state.operands, &mut untyped.segments, group, values);
    }

    pub fn set_results(&mut self, group: usize, types: &[Type]) {
        let state = &mut self.untyped.as_mut().expect(CREATED_ONCE).state;
        set_group(&mut state.result_types, &mut self.result_groups, group, types);
    }

    pub fn set_successors(&mut self, group: usize, blocks: &[BlockId]) {
        let state = &mut self.untyped.as_mut().expect(CREATED_ONCE).state;
        set_group(&mut state.successors, &mut self.successor_groups, group, blocks);
    }

    /// Only the last group can have several regions, so a group's number is its first region's too.
    pub fn set_regions(&mut self, group: usize, regions: &[RegionId]) {
        let untyped = self.untyped.as_mut().expect(CREATED_ONCE);
        while untyped.state.regions.len() < group {
            untyped.state.regions.push(untyped.rewriter.silently().create_region());
        }
        for (at, &region) in (group..).zip(regions) {
            match untyped.state.regions.get_mut(at) {
                Some(placeholder) => *placeholder = region,
                None => untyped.state.regions.push(region),
            }
        }
    }

    pub fn set_property(&mut self, slot: usize, value: Option<Attr>) {
        self.state().properties[slot] = value;
    }
}

impl<'r, 'a> TypedBuilder<'r, 'a> {
    fn state(&mut self) -> &mut OpState {
        &mut self.untyped.as_mut().expect(CREATED_ONCE).state
    }

    fn take(&mut self) -> OpBuilder<'r, 'a> {
        self.untyped.take().expect(CREATED_ONCE)
    }

    /// Adds attributes, such as those of the op that this one replaces. It comes after the setters.
    pub fn with_attributes(&mut self, entries: &[NamedAttr]) -> &mut Self {
        self.state().set_all(entries);
        self
    }

    /// Sets a property to an attribute as it is, such as another op's. It comes after the setters.
    pub fn with_attribute<K>(&mut self, key: PropertyKey<K>, value: impl Into<Option<Attr>>) -> &mut Self {
        debug_assert_eq!(self.state().def, key.def);
        self.set_property(key.slot, value.into());
        self
    }

    pub fn create(&mut self) -> OpId {
        self.take().finish()
    }

    /// Creates the op, and gives its first result.
    pub fn create_value(&mut self) -> ValueId {
        self.take().value()
    }

    /// Gives the op's first result, and creates the op only if it does not fold.
    pub fn create_folded(&mut self) -> ValueId {
        self.take().folded()
    }

    /// Like [`TypedBuilder::create_folded`], for all results.
    pub fn create_all_folded(&mut self) -> ValueIds {
        self.take().all_folded()
    }

    /// Like [`TypedBuilder::create_folded`], but a constant stays an attribute, with no op made for it.
    pub fn create_fold_result(&mut self) -> FoldResult {
        self.take().fold_result()
    }

    /// Creates the op in place of another, which is erased.
    pub fn replace(&mut self, old: OpId) -> OpId {
        self.take().replace(old)
    }
}

/// One property of one kind of op, as `CmpI::key().predicate()` gives it.
pub struct PropertyKey<K> {
    def: &'static OpDef,
    slot: usize,
    kind: PhantomData<K>,
}

impl<K> PropertyKey<K> {
    #[doc(hidden)]
    pub fn new(def: &'static OpDef, slot: usize) -> Self {
        Self { def, slot, kind: PhantomData }
    }

    /// How the property is spelled in text.
    pub fn name(&self) -> &'static str {
        self.def.properties[self.slot].name
    }
}

/// A key serves as a name too, for an attribute that was parsed or is copied as it is.
impl<K> Deref for PropertyKey<K> {
    type Target = str;

    fn deref(&self) -> &str {
        self.name()
    }
}

/// One operand group of one kind of op, as `Load::key().indices()` gives it.
pub struct OperandKey {
    def: &'static OpDef,
    group: usize,
}

impl OperandKey {
    #[doc(hidden)]
    pub fn new(def: &'static OpDef, group: usize) -> Self {
        Self { def, group }
    }

    /// How the group is spelled in a format.
    pub fn name(&self) -> &'static str {
        self.def.operands[self.group].name
    }
}

impl OpState {
    /// Sets a property. The op must be of the key's kind.
    pub fn set_property<'v, K: PropertyKind>(&mut self, key: PropertyKey<K>, value: impl Into<Option<K::Input<'v>>>) {
        debug_assert_eq!(self.def, key.def);
        self.properties[key.slot] = value.into().map(K::write);
    }

    /// [`OpState::set_property`], in a chain.
    #[must_use]
    pub fn with<'v, K: PropertyKind>(mut self, key: PropertyKey<K>, value: impl Into<Option<K::Input<'v>>>) -> Self {
        self.set_property(key, value);
        self
    }
}

impl Body {
    /// Sets a property, or with `None` removes it. The op must be of the key's kind.
    pub fn set_property<'v, K: PropertyKind>(
        &mut self,
        op: OpId,
        key: PropertyKey<K>,
        value: impl Into<Option<K::Input<'v>>>,
    ) {
        debug_assert_eq!(self.op(op).def(), key.def);
        self.set_attr(op, key.name(), value.into().map(K::write));
    }

    /// Replaces a group of operands. The op must be of the key's kind.
    pub fn set_group(&mut self, op: OpId, key: OperandKey, values: &[ValueId]) {
        debug_assert_eq!(self.op(op).def(), key.def);
        self.set_operand_group(op, key.name(), values);
    }
}

impl Rewriter<'_> {
    /// [`Body::set_property`], announced.
    pub fn set_property<'v, K: PropertyKind>(
        &mut self,
        op: OpId,
        key: PropertyKey<K>,
        value: impl Into<Option<K::Input<'v>>>,
    ) {
        self.modify(op, |body| body.set_property(op, key, value));
    }

    /// [`Body::set_group`], announced.
    pub fn set_group(&mut self, op: OpId, key: OperandKey, values: &[ValueId]) {
        self.modify(op, |body| body.set_group(op, key, values));
    }
}
