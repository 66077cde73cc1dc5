//! The arena of one isolated op, and the primitive changes to it.
//!
//! Ids are never reused, so an op keeps its id across snapshots. An isolated op inside a body is a *stub*: it has a
//! place in its block, and everything else about it lives in a nested body, under that body's root.

mod blocks;
mod clone;
mod ids;
mod journal;
mod layout;
mod nested;
mod ops;
mod state;
mod uses;

use std::ops::Range;
use std::sync::Arc;

pub use clone::Mapping;
pub use ids::*;
pub use journal::*;
pub use layout::Position;
use smallvec::SmallVec;
pub use state::*;
pub(crate) use uses::UseLists;

use crate::{Attr, Block, Location, Op, OpDef, Region, Span, Type, Value, View};

/// All ops, blocks and values under one root op, up to the isolated ops inside it.
#[derive(Clone)]
pub struct Body {
    id: BodyId,
    revision: u64,
    root: Option<OpId>,
    pub(crate) ops: Vec<OpData>,
    pub(crate) values: Vec<ValueData>,
    pub(crate) blocks: Vec<BlockData>,
    pub(crate) regions: Vec<RegionData>,
    pub(crate) operands: UseLists,
    pub(crate) successors: UseLists,
    pub(crate) properties: Vec<Option<Attr>>,
    pub(crate) region_lists: Vec<RegionId>,
    pub(crate) nested: Vec<Nested>,
    pub(crate) assumed_constants: Vec<(ValueId, Attr)>,
    journal: Option<Box<Journal>>,
}

/// A stretch of one of the body's pools.
#[derive(Clone, Copy, Default)]
pub(crate) struct Slice {
    pub start: u32,
    pub len: u32,
}

impl Slice {
    #[inline]
    pub fn range(self) -> Range<usize> {
        self.start as usize..(self.start + self.len) as usize
    }
}

#[derive(Clone, Copy)]
pub(crate) struct OpData {
    pub def: &'static OpDef,
    pub location: Location,
    pub span: Span,
    /// A dictionary that is not empty.
    pub attributes: Option<Attr>,
    /// Grows along the block, with gaps.
    pub order: u64,
    pub operands: Slice,
    pub results: Slice,
    pub successors: Slice,
    pub regions: Slice,
    pub first_property: u32,
    pub parent: Option<BlockId>,
    pub previous: Option<OpId>,
    pub next: Option<OpId>,
    pub nested: Option<NestedId>,
    pub is_erased: bool,
}

#[derive(Clone, Copy)]
pub(crate) struct ValueData {
    pub ty: Type,
    pub owner: ValueOwner,
    pub name: Span,
}

#[derive(Clone, Copy)]
pub(crate) enum ValueOwner {
    Op(OpId),
    Block { block: BlockId, index: u32 },
}

#[derive(Clone, Default)]
pub(crate) struct BlockData {
    pub arguments: SmallVec<[(ValueId, Location); 1]>,
    pub first: Option<OpId>,
    pub last: Option<OpId>,
    pub parent: Option<RegionId>,
    pub previous: Option<BlockId>,
    pub next: Option<BlockId>,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct RegionData {
    pub first: Option<BlockId>,
    pub last: Option<BlockId>,
    pub parent: Option<OpId>,
}

#[derive(Clone)]
pub(crate) struct Nested {
    pub stub: OpId,
    /// Absent once the stub is erased.
    pub body: Option<Arc<Body>>,
}

impl Default for Body {
    /// A body with no root yet: see [`Body::create_root`].
    fn default() -> Self {
        Self {
            id: BodyId::fresh(),
            revision: 0,
            root: None,
            ops: Vec::new(),
            values: Vec::new(),
            blocks: Vec::new(),
            regions: Vec::new(),
            operands: UseLists::default(),
            successors: UseLists::default(),
            properties: Vec::new(),
            region_lists: Vec::new(),
            nested: Vec::new(),
            assumed_constants: Vec::new(),
            journal: None,
        }
    }
}

impl Body {
    /// The same in every snapshot of this body.
    pub fn id(&self) -> BodyId {
        self.id
    }

    /// Counts the changes to this body, but not those to nested ones: see [`Body::deep_revision`].
    pub fn revision(&self) -> u64 {
        self.revision
    }

    #[inline]
    pub fn root(&self) -> Op<'_> {
        self.op(self.root.expect("a finished body has a root"))
    }

    #[inline]
    pub fn op(&self, id: OpId) -> Op<'_> {
        Op { body: self, id }
    }

    /// An op that is known to be a `V`.
    #[inline]
    pub fn view<'a, V: View<'a>>(&'a self, id: OpId) -> V {
        V::wrap(self.op(id))
    }

    #[inline]
    pub fn value(&self, id: ValueId) -> Value<'_> {
        Value { body: self, id }
    }

    #[inline]
    pub fn block(&self, id: BlockId) -> Block<'_> {
        Block { body: self, id }
    }

    #[inline]
    pub fn region(&self, id: RegionId) -> Region<'_> {
        Region { body: self, id }
    }

    /// Every region that the body ever had, oldest first, which is quicker than a walk.
    pub fn all_regions(&self) -> impl Iterator<Item = Region<'_>> {
        (0..self.regions.len()).map(|index| self.region(RegionId::from_index(index)))
    }

    /// Every [`OpId::index`] is below this, so it sizes a side table.
    pub fn op_capacity(&self) -> usize {
        self.ops.len()
    }

    pub fn value_capacity(&self) -> usize {
        self.values.len()
    }

    pub fn block_capacity(&self) -> usize {
        self.blocks.len()
    }

    pub fn region_capacity(&self) -> usize {
        self.regions.len()
    }

    /// Roughly the bytes that this body holds, without nested ones.
    pub fn memory_size(&self) -> usize {
        size_of_val(&*self.ops)
            + size_of_val(&*self.values)
            + size_of_val(&*self.blocks)
            + size_of_val(&*self.properties)
            + self.operands.memory_size()
    }

    /// Makes [`Value::constant`] answer as if these values were constants, until the next call. An analysis uses this
    /// on a scratch copy to ask what an op would fold to.
    pub fn assume_constants(&mut self, constants: impl IntoIterator<Item = (ValueId, Attr)>) {
        self.assumed_constants.clear();
        self.assumed_constants.extend(constants);
    }

    fn create_value(&mut self, ty: Type, owner: ValueOwner) -> ValueId {
        self.values.push(ValueData { ty, owner, name: Span::default() });
        self.operands.add_target();
        ValueId::from_index(self.values.len() - 1)
    }

    pub fn set_type(&mut self, value: ValueId, ty: Type) {
        let owner = self.value(value).defining_op().or_else(|| self.value(value).parent_block()?.parent_op());
        self.record(Change::Changed, owner.map(Op::id));
        self.values[value.index()].ty = ty;
    }

    /// Remembers where the input spells the value's name.
    pub fn set_value_name(&mut self, value: ValueId, name: Span) {
        self.values[value.index()].name = name;
    }
}
