//! Copying ops and regions, inside one body or from another.
//!
//! Each function takes the body to read as `source`, or `None` for the one being written.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::{BlockId, Body, BodyId, OpId, OpState, Position, RegionId, ValueId, ValueIds};

/// Which values and blocks a copy uses in place of the original's. What it does not list stands for itself, so a copy
/// from another body must list every value that the original takes from outside.
#[derive(Clone, Default)]
pub struct Mapping {
    pub values: FxHashMap<ValueId, ValueId>,
    pub blocks: FxHashMap<BlockId, BlockId>,
}

impl Mapping {
    pub fn value(&self, original: ValueId) -> ValueId {
        self.values.get(&original).copied().unwrap_or(original)
    }

    pub fn block(&self, original: BlockId) -> BlockId {
        self.blocks.get(&original).copied().unwrap_or(original)
    }
}

impl Body {
    /// Copies an op and all that it holds. The copy is outside any block.
    pub fn clone_op(&mut self, source: Option<&Body>, op: OpId, mapping: &mut Mapping) -> OpId {
        let copy = self.clone_shell(source, op, mapping);
        self.fill_shell(source, op, copy, mapping);
        copy
    }

    /// Copies the blocks of `region` into `target`, ahead of `next` or last. A block argument that is already mapped
    /// is left out of the copy.
    pub fn clone_region(
        &mut self,
        source: Option<&Body>,
        region: RegionId,
        target: RegionId,
        next: Option<BlockId>,
        mapping: &mut Mapping,
    ) {
        let blocks: Vec<_> = source.unwrap_or(self).region(region).blocks().map(|block| block.id()).collect();
        for &block in &blocks {
            let copy = self.create_block();
            mapping.blocks.insert(block, copy);
            for (argument, location) in source.unwrap_or(self).blocks[block.index()].arguments.clone() {
                mapping.values.entry(argument).or_insert_with(|| {
                    let original = source.unwrap_or(self).value(argument);
                    let ty = original.ty();
                    let name = original.name();
                    let value = self.add_argument(copy, ty, location);
                    self.set_value_name(value, name);
                    value
                });
            }
            self.place_block(copy, target, next);
        }
        // Operands come last, since an op may use a value that is defined further down.
        let mut shells = Vec::new();
        for block in blocks {
            for op in source.unwrap_or(self).block(block).op_ids() {
                let copy = self.clone_shell(source, op, mapping);
                self.place_op(copy, Position::End(mapping.block(block)));
                shells.push((op, copy));
            }
        }
        shells.into_iter().for_each(|(op, copy)| self.fill_shell(source, op, copy, mapping));
    }

    /// A copy with no operands and with empty regions.
    fn clone_shell(&mut self, source: Option<&Body>, op: OpId, mapping: &mut Mapping) -> OpId {
        let original = source.unwrap_or(self).op(op);
        if original.def().owns_body() {
            let inner = original.contents().body().with_new_identity();
            return self.adopt(Arc::new(inner));
        }
        let mut state = OpState::like(original);
        let results = original.results().ids();
        let regions = original.regions().len();
        state.operands.clear();
        state.successors.iter_mut().for_each(|block| *block = mapping.block(*block));
        state.regions = (0..regions).map(|_| self.create_region()).collect();
        let copy = self.allocate_op(&state);
        for (old, new) in results.into_iter().zip(self.op(copy).results().ids()) {
            self.set_value_name(new, source.unwrap_or(self).value(old).name());
            mapping.values.insert(old, new);
        }
        copy
    }

    fn fill_shell(&mut self, source: Option<&Body>, op: OpId, copy: OpId, mapping: &mut Mapping) {
        let original = source.unwrap_or(self).op(op);
        if original.def().owns_body() {
            return;
        }
        let operands: ValueIds = original.operands().map(|value| mapping.value(value.id())).collect();
        let regions: Vec<_> = original.regions().zip(self.op(copy).regions()).map(|(a, b)| (a.id(), b.id())).collect();
        self.set_operands(copy, &operands);
        regions.into_iter().for_each(|(region, target)| self.clone_region(source, region, target, None, mapping));
    }

    /// A copy that counts as another op, not as a snapshot of this one.
    fn with_new_identity(&self) -> Body {
        let mut copy = Body { id: BodyId::fresh(), journal: None, ..self.clone() };
        for inner in copy.nested.iter_mut().filter_map(|nested| nested.body.as_mut()) {
            *inner = Arc::new(inner.with_new_identity());
        }
        copy
    }
}
