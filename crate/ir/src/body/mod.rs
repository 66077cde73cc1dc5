//! The arena of one isolated op, and the primitive changes to it.
//!
//! Ids are never reused, so an op keeps its id across snapshots. An isolated op inside a body is a *stub*: it has a
//! place in its block, and everything else about it lives in a nested body, under that body's root.

mod address;
mod blocks;
mod census;
mod clone;
mod departure;
mod explanation;
mod ids;
mod journal;
mod layout;
mod memo;
mod nested;
mod ops;
mod room;
mod state;
mod trial;
mod uses;

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use crate::attr::Hold;
use crate::symbol_view::SymbolView;
use address::NestedIndex;
use census::Census;
pub use clone::Mapping;
use departure::Departures;
pub use departure::{Departed, Departure};
pub use explanation::{Explanation, Witness};
pub use ids::*;
pub use journal::*;
pub use layout::Position;
use memo::Memos;
use smallvec::SmallVec;
pub use state::*;
pub use trial::Trial;
pub(crate) use uses::UseLists;

use crate::{Attr, Block, Location, Op, OpDef, Region, Span, Type, Value, View};

/// All ops, blocks and values under one root op, up to the isolated ops inside it.
#[derive(Clone)]
pub struct Body {
    id: BodyId,
    revision: u64,
    root: Option<OpId>,
    pub(crate) ops: Vec<OpData>,
    extras: Vec<Extras>,
    /// By op.
    pub(crate) origins: Vec<(Location, Span)>,
    pub(crate) values: Vec<ValueData>,
    pub(crate) value_names: Vec<Span>,
    pub(crate) blocks: Vec<BlockData>,
    pub(crate) regions: Vec<RegionData>,
    pub(crate) operands: UseLists,
    pub(crate) successors: UseLists,
    pub(crate) properties: Vec<Option<Attr>>,
    pub(crate) region_lists: Vec<RegionId>,
    pub(crate) nested: Vec<Nested>,
    nested_index: OnceLock<Arc<NestedIndex>>,
    census: OnceLock<Arc<Census>>,
    /// Whether some constant op works its value out, so that [`ValueData::constant`] does not have it.
    pub(crate) has_computed_constants: bool,
    /// The bytes of the elements of every constant that it ever had.
    constant_bytes: u64,
    /// What [`Body::assume_constants`] has overwritten.
    true_constants: Vec<(ValueId, Option<Attr>)>,
    journal: Option<Box<Journal>>,
    /// A copy of the journal's option, which every rule asks for.
    keeps_attempts: bool,
    departures: Departures,
    memos: Memos,
    /// The large constants that its ops have had. One may be listed several times.
    blobs: Vec<Hold>,
    /// The least index of an op that has changed in the current [`Trial`].
    oldest_changed: usize,
    pub(crate) symbol_view: Option<Arc<SymbolView>>,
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

/// What every walk reads. A long function does not fit in the cache, so all else about an op is kept apart.
#[derive(Clone, Copy)]
pub(crate) struct OpData {
    pub def: &'static OpDef,
    /// Grows along the block, with gaps.
    pub order: u64,
    pub operands: Slice,
    pub results: Slice,
    pub first_property: u32,
    pub parent: Option<BlockId>,
    pub previous: Option<OpId>,
    pub next: Option<OpId>,
    pub extras: Option<ExtrasId>,
    pub has_regions: bool,
    pub is_stub: bool,
    pub is_erased: bool,
}

/// The parts that most ops do not have.
#[derive(Clone, Copy, Default)]
pub(crate) struct Extras {
    /// A dictionary that is not empty.
    pub attributes: Option<Attr>,
    pub successors: Slice,
    pub regions: Slice,
    pub nested: Option<NestedId>,
}

#[derive(Clone, Copy)]
pub(crate) struct ValueData {
    pub ty: Type,
    pub owner: ValueOwner,
    /// A copy of the property of the constant op that defines it, since folds and patterns ask for little else.
    pub constant: Option<Attr>,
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
            extras: Vec::new(),
            origins: Vec::new(),
            values: Vec::new(),
            value_names: Vec::new(),
            blocks: Vec::new(),
            regions: Vec::new(),
            operands: UseLists::default(),
            successors: UseLists::default(),
            properties: Vec::new(),
            region_lists: Vec::new(),
            nested: Vec::new(),
            nested_index: OnceLock::new(),
            census: OnceLock::new(),
            has_computed_constants: false,
            constant_bytes: 0,
            true_constants: Vec::new(),
            journal: None,
            keeps_attempts: false,
            departures: Departures::default(),
            memos: Memos::default(),
            blobs: Vec::new(),
            oldest_changed: 0,
            symbol_view: None,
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
            + size_of_val(&*self.extras)
            + size_of_val(&*self.origins)
            + size_of_val(&*self.values)
            + size_of_val(&*self.value_names)
            + size_of_val(&*self.blocks)
            + size_of_val(&*self.properties)
            + self.operands.memory_size()
    }

    /// [`Body::memory_size`] with the elements of its constants. It only grows, since neither is freed on erasing.
    pub fn footprint(&self) -> u64 {
        self.memory_size() as u64 + self.constant_bytes
    }

    /// Makes [`Value::constant`] answer as if these values were constants, until the next call. An analysis uses this
    /// on a scratch copy to ask what an op would fold to.
    pub fn assume_constants(&mut self, constants: impl IntoIterator<Item = (ValueId, Attr)>) {
        self.memos.clear();
        while let Some((value, constant)) = self.true_constants.pop() {
            self.values[value.index()].constant = constant;
        }
        for (value, constant) in constants {
            self.true_constants.push((value, self.values[value.index()].constant.replace(constant)));
        }
    }

    #[inline]
    pub(crate) fn extras(&self, op: OpId) -> Extras {
        self.ops[op.index()].extras.map_or_else(Extras::default, |extras| self.extras[extras.index()])
    }

    fn extras_mut(&mut self, op: OpId) -> &mut Extras {
        let id = *self.ops[op.index()].extras.get_or_insert_with(|| {
            self.extras.push(Extras::default());
            ExtrasId::from_index(self.extras.len() - 1)
        });
        &mut self.extras[id.index()]
    }

    #[inline]
    fn create_value(&mut self, ty: Type, owner: ValueOwner) -> ValueId {
        self.values.push(ValueData { ty, owner, constant: None });
        self.value_names.push(Span::default());
        self.operands.add_target();
        ValueId::from_index(self.values.len() - 1)
    }

    pub fn set_type(&mut self, value: ValueId, ty: Type) {
        let owner = self.value(value).defining_op().or_else(|| self.value(value).parent_block()?.parent_op());
        self.record(Change::Changed, owner.map(Op::id));
        self.values[value.index()].ty = ty;
        if let Some(op) = self.value(value).defining_op() {
            self.copy_constant(op.id());
        }
    }

    /// Remembers where the input spells the value's name.
    #[inline]
    pub fn set_value_name(&mut self, value: ValueId, name: Span) {
        self.value_names[value.index()] = name;
    }
}
