//! The parts of an op that does not exist yet.

use smallvec::{SmallVec, smallvec};

use crate::{Attr, BlockId, Location, NamedAttr, Op, OpDef, RegionId, Span, Type, ValueId};

pub type ValueIds = SmallVec<[ValueId; 4]>;
pub type Types = SmallVec<[Type; 2]>;

#[derive(Clone)]
pub struct OpState {
    pub def: &'static OpDef,
    pub location: Location,
    pub span: Span,
    pub operands: ValueIds,
    pub result_types: Types,
    /// One slot for each of the definition's properties. An empty slot that has a default gets it on creation.
    pub properties: SmallVec<[Option<Attr>; 4]>,
    /// The discardable attributes, in any order.
    pub attributes: Vec<NamedAttr>,
    pub successors: SmallVec<[BlockId; 2]>,
    /// Regions that belong to no op yet.
    pub regions: SmallVec<[RegionId; 2]>,
}

#[inline]
fn empty_slots(count: usize) -> SmallVec<[Option<Attr>; 4]> {
    if count <= 4 { SmallVec::from_buf_and_len([None; 4], count) } else { smallvec![None; count] }
}

impl OpState {
    pub fn new(def: &'static OpDef) -> Self {
        Self {
            def,
            location: Location::UNKNOWN,
            span: Span::default(),
            operands: SmallVec::new(),
            result_types: SmallVec::new(),
            properties: empty_slots(def.properties.len()),
            attributes: Vec::new(),
            successors: SmallVec::new(),
            regions: SmallVec::new(),
        }
    }

    /// All of `op` but its regions.
    pub fn like(op: Op<'_>) -> Self {
        Self {
            def: op.def(),
            location: op.location(),
            span: op.span(),
            operands: op.operands().ids(),
            result_types: op.results().types(),
            properties: op.property_slots().into(),
            attributes: op.attributes().into(),
            successors: op.successors().map(|block| block.id()).collect(),
            regions: SmallVec::new(),
        }
    }

    /// An op with one result and a `value` property, as most constants are.
    pub fn constant(def: &'static OpDef, value: Attr, ty: Type) -> Self {
        let mut state = Self::new(def);
        state.set("value", value);
        state.result_types.push(ty);
        state
    }

    /// Sets the property of this name, or a discardable attribute if the op declares none.
    pub fn set(&mut self, name: &str, value: Attr) {
        if let Some(slot) = self.def.property_index(name) {
            self.properties[slot] = Some(value);
        } else if let Some(entry) = self.attributes.iter_mut().find(|entry| entry.name.as_str() == name) {
            entry.value = value;
        } else {
            self.attributes.push(NamedAttr::new(name, value));
        }
    }

    /// Like [`OpState::set`] for each entry of a dictionary, in time that is linear in its size.
    pub fn set_all(&mut self, entries: &[NamedAttr]) {
        let (known, others): (Vec<&NamedAttr>, Vec<_>) = entries
            .iter()
            .partition(|entry| self.def.property_index(&entry.name).is_some() || self.get(&entry.name).is_some());
        known.into_iter().for_each(|entry| self.set(&entry.name, entry.value));
        self.attributes.extend(others);
    }

    pub fn get(&self, name: &str) -> Option<Attr> {
        match self.def.property_index(name) {
            Some(slot) => self.properties[slot],
            None => self.attributes.iter().find(|entry| entry.name.as_str() == name).map(|entry| entry.value),
        }
    }

    /// Records how many operands each declared group has, if the op keeps such a record.
    pub fn set_operand_segments(&mut self, sizes: &[i64]) {
        if let Some(slot) = self.def.operand_segments_slot() {
            self.properties[slot] = Some(Attr::int_array(Type::I32, sizes));
        }
    }
}
