//! Creating, changing and erasing ops.

use std::sync::Arc;

use super::{Extras, OpData, Slice, ValueOwner};
use crate::{
    Attr, BlockId, Body, Change, Location, Mapping, NamedAttr, OpId, OpState, Span, Traits, Type, ValueId, ValueIds,
};

impl Body {
    /// Creates an op outside any block. An op that owns a body gets one, and its regions move there.
    pub fn create_op(&mut self, mut state: OpState) -> OpId {
        if !state.def.owns_body() {
            return self.allocate_op(&state);
        }
        let mut inner = Body::default();
        for region in &mut state.regions {
            let moved = inner.create_region();
            inner.clone_region(Some(self), *region, moved, None, &mut Mapping::default());
            self.clear_region(*region);
            *region = moved;
        }
        inner.create_root(&state);
        self.adopt(Arc::new(inner))
    }

    /// Creates the op that owns this body. Its regions were made in this body too.
    pub fn create_root(&mut self, state: &OpState) -> OpId {
        let root = self.allocate_op(state);
        self.root = Some(root);
        root
    }

    /// Makes another op the root, with the old one's regions. The stub follows at [`Body::replace_nested`].
    pub fn replace_root(&mut self, mut state: OpState) -> OpId {
        let old = self.root().id();
        state.regions = self.root().region_ids().into();
        self.extras_mut(old).regions = Slice::default();
        self.ops[old.index()].has_regions = false;
        self.retire(old);
        self.create_root(&state)
    }

    /// Creates an op in this very body, even one that would own a body. Most callers want [`Body::create_op`].
    pub fn allocate_op(&mut self, state: &OpState) -> OpId {
        let id = OpId::from_index(self.ops.len());
        self.record(Change::Created, Some(id));
        let results = Slice { start: self.values.len() as u32, len: state.result_types.len() as u32 };
        for &ty in &state.result_types {
            self.create_value(ty, ValueOwner::Op(id));
        }
        let first_property = self.properties.len() as u32;
        for (value, def) in state.properties.iter().zip(state.def.properties) {
            self.hold_blobs(*value);
            self.properties.push(value.or_else(|| def.initial_value()));
        }
        self.origins.push((state.location, state.span));
        self.ops.push(OpData {
            def: state.def,
            order: 0,
            operands: self.operands.append(id, state.operands.iter().map(|value| value.index())),
            results,
            first_property,
            parent: None,
            previous: None,
            next: None,
            extras: None,
            has_regions: !state.regions.is_empty(),
            is_stub: false,
            is_erased: false,
        });
        if !(state.regions.is_empty() && state.successors.is_empty() && state.attributes.is_empty()) {
            self.allocate_extras(id, state);
        }
        self.copy_constant(id);
        id
    }

    #[inline(never)]
    fn allocate_extras(&mut self, op: OpId, state: &OpState) {
        let regions = Slice { start: self.region_lists.len() as u32, len: state.regions.len() as u32 };
        for &region in &state.regions {
            self.region_lists.push(region);
            self.regions[region.index()].parent = Some(op);
        }
        let successors = self.successors.append(op, state.successors.iter().map(|to| to.index()));
        let attributes = dictionary_unless_empty(&state.attributes);
        self.hold_blobs(attributes);
        *self.extras_mut(op) = Extras { attributes, successors, regions, nested: None };
    }

    /// Keeps [`ValueData::constant`](super::ValueData::constant) true.
    #[inline]
    pub(super) fn copy_constant(&mut self, op: OpId) {
        let OpData { def, results, .. } = self.ops[op.index()];
        if !def.traits.contains(Traits::CONSTANT_LIKE) {
            return;
        }
        self.has_computed_constants |= def.constant.is_some();
        let constant = if def.constant.is_some() { None } else { self.op(op).constant() };
        self.constant_bytes += constant.map_or(0, Attr::dense_bytes);
        for result in &mut self.values[results.range()] {
            result.constant = constant.and_then(|constant| constant.fitted_to(result.ty));
        }
    }

    /// Erases an op and all that it holds. Its results should have no uses left.
    pub fn erase_op(&mut self, op: OpId) {
        if self.ops[op.index()].has_regions {
            let inner: Vec<_> = self.op(op).walk().skip(1).map(|inner| inner.id()).collect();
            inner.into_iter().for_each(|inner| self.retire(inner));
        }
        self.retire(op);
    }

    fn retire(&mut self, op: OpId) {
        self.record(Change::Erased, Some(op));
        self.unlink_op(op);
        self.drop_references(op);
        let data = &mut self.ops[op.index()];
        data.is_erased = true;
        if std::mem::take(&mut data.is_stub)
            && let Some(nested) = self.extras_mut(op).nested.take()
        {
            self.nested[nested.index()].body = None;
        }
    }

    /// Takes away an op's operands and successors, ahead of erasing ops that refer to each other.
    pub fn drop_references(&mut self, op: OpId) {
        let data = &mut self.ops[op.index()];
        self.operands.release(std::mem::take(&mut data.operands));
        if let Some(extras) = data.extras {
            self.successors.release(std::mem::take(&mut self.extras[extras.index()].successors));
        }
    }

    pub fn set_operand(&mut self, op: OpId, index: usize, value: ValueId) {
        self.record(Change::Changed, Some(op));
        let operands = self.ops[op.index()].operands;
        assert!(index < operands.len as usize, "the op has no such operand");
        self.operands.retarget(operands.start as usize + index, value.index());
    }

    /// Replaces all operands. Use [`Body::set_operand_group`] to change the size of a group.
    pub fn set_operands(&mut self, op: OpId, values: &[ValueId]) {
        self.record(Change::Changed, Some(op));
        let data = &mut self.ops[op.index()];
        data.operands = self.operands.assign(op, data.operands, values.iter().map(|value| value.index()));
    }

    /// Replaces the operands of the declared group `name`, and keeps the segment sizes true.
    pub fn set_operand_group(&mut self, op: OpId, name: &str, values: &[ValueId]) {
        let view = self.op(op);
        let group = view.def().operand_index(name).expect("the op declares this operand");
        let old = view.operands().ids();
        let range = view.operand_group_range(group);
        let new: ValueIds = [&old[..range.start], values, &old[range.end..]].concat().into();
        if let Some(mut sizes) = view.operand_segments().map(<[i64]>::to_vec) {
            sizes[group] = values.len() as i64;
            self.set_attr(op, crate::OPERAND_SEGMENT_SIZES, Some(Attr::int_array(Type::I32, &sizes)));
        }
        self.set_operands(op, &new);
    }

    pub fn set_successor(&mut self, op: OpId, index: usize, block: BlockId) {
        self.record(Change::Changed, Some(op));
        let successors = self.extras(op).successors;
        assert!(index < successors.len as usize, "the op has no such successor");
        self.successors.retarget(successors.start as usize + index, block.index());
    }

    pub fn replace_all_uses(&mut self, old: ValueId, new: ValueId) {
        while let Some(first) = self.operands.heads[old.index()].filter(|_| old != new) {
            self.record(Change::Changed, Some(self.operands.links[first.index()].user));
            self.operands.retarget(first.index(), new.index());
        }
    }

    /// Sets or removes the property of this name, or a discardable attribute if the op declares none.
    pub fn set_attr(&mut self, op: OpId, name: &str, value: Option<Attr>) {
        if self.op(op).attr(name) == value {
            return;
        }
        let (body, op) = self.enter(op);
        let data = body.ops[op.index()];
        if let Some(slot) = data.def.property_index(name) {
            body.record(Change::Changed, Some(op));
            body.hold_blobs(value);
            body.properties[data.first_property as usize + slot] = value;
            body.copy_constant(op);
        } else {
            let others = body.op(op).attributes().iter().copied().filter(|entry| entry.name.as_str() != name);
            let entries: Vec<_> = others.chain(value.map(|value| NamedAttr::new(name, value))).collect();
            body.set_attributes(op, &entries);
        }
    }

    /// Replaces all discardable attributes.
    pub fn set_attributes(&mut self, op: OpId, entries: &[NamedAttr]) {
        let (body, op) = self.enter(op);
        body.record(Change::Changed, Some(op));
        let attributes = dictionary_unless_empty(entries);
        body.hold_blobs(attributes);
        body.extras_mut(op).attributes = attributes;
    }

    #[inline]
    fn hold_blobs(&mut self, attr: Option<Attr>) {
        if let Some(attr) = attr {
            attr.for_each_blob(|blob| self.blobs.push(blob.hold()));
        }
    }

    pub fn set_location(&mut self, op: OpId, location: Location) {
        if self.op(op).location() != location {
            let (body, op) = self.enter(op);
            body.record(Change::Changed, None);
            body.origins[op.index()].0 = location;
        }
    }

    /// Remembers which text of the input the op came from.
    pub fn set_span(&mut self, op: OpId, span: Span) {
        let (body, op) = self.enter(op);
        body.origins[op.index()].1 = span;
    }
}

fn dictionary_unless_empty(entries: &[NamedAttr]) -> Option<Attr> {
    (!entries.is_empty()).then(|| Attr::dictionary(entries.iter().copied()))
}
