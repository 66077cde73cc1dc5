//! The commands that put an op somewhere: creating, cloning and moving.

use std::sync::Arc;

use passlab::ir::{
    Attr, Block, BlockId, Location, MAX_NESTING, Mapping, Name, Op, OpDef, OpId, OpState, Position, Region, Type, Value,
};

use super::edit::is_inside;
use super::{Port, join};
use crate::attribute::named_attributes;
use crate::boundary::{Answer, refusal};
use crate::command::{Place, Side};
use crate::wire::{BlockHandle, Data, OpHandle, ValueHandle, index_below};

/// More than any op has, and few enough to allocate.
const MOST_REGIONS: usize = 1 << 16;

/// A position in the body at `place`.
#[derive(Clone, Copy)]
pub(super) struct Spot {
    pub place: usize,
    pub position: Position,
    /// The op that the position names or lies in.
    pub neighbour: OpId,
    block: BlockId,
}

pub(super) struct NewOp {
    pub name: String,
    pub operands: Vec<ValueHandle>,
    pub results: Vec<Type>,
    pub attributes: Vec<(String, Attr)>,
    pub successors: Vec<BlockHandle>,
    pub regions: f64,
    pub location: Option<Location>,
}

impl Port<'_> {
    pub(super) fn spot(&self, (Data(side), handle): Place) -> Answer<Spot> {
        let (position, neighbour, block) = if matches!(side, Side::Before | Side::After) {
            let op = self.placed(self.op(handle)?);
            let block = op.block().ok_or_else(|| refusal(format_args!("'{}' is in no block here", op.name())))?;
            (if side == Side::Before { Position::Before(op.id()) } else { Position::After(op.id()) }, op, block)
        } else {
            let block = self.block(handle)?;
            let position = if side == Side::Start { Position::Start(block.id()) } else { Position::End(block.id()) };
            (position, block.parent_op().expect("a live block is in an op"), block)
        };
        Ok(Spot { place: self.place(block.body()), position, neighbour: neighbour.id(), block: block.id() })
    }

    /// Refuses to put `levels` of regions at a spot that is too deep for them.
    pub(super) fn check_depth(&self, spot: Spot, levels: usize) -> Answer<()> {
        let mut depth = levels;
        let mut holder = self.block(join(spot.place, spot.block.index()))?.parent_op();
        while let Some(op) = holder {
            depth += 1;
            holder = self.placed(op).parent_op();
        }
        if depth > MAX_NESTING {
            Err(refusal(format_args!("regions may nest {MAX_NESTING} deep at most")))
        } else {
            Ok(())
        }
    }

    fn definition(&self, name: &str) -> Answer<&'static OpDef> {
        let context = &self.setting.context;
        let is_of_known_dialect =
            name.split_once('.').is_some_and(|(prefix, _)| context.whole_dialect(prefix).is_some());
        match context.op(name) {
            Some(def) => Ok(def),
            None if is_of_known_dialect || name.is_empty() => Err(refusal(format_args!("there is no op '{name}'"))),
            None if context.allow_unregistered => Ok(OpDef::unregistered(Name::new(name))),
            None => Err(refusal(format_args!("'{name}' needs a module parsed with allowUnregisteredDialects"))),
        }
    }

    pub(super) fn create_op(&mut self, place: Place, new: NewOp) -> Answer<OpHandle> {
        let spot = self.spot(place)?;
        let mut state = OpState::new(self.definition(&new.name)?);
        state.operands = self.values_at(spot.place, &new.operands)?.into();
        state.result_types = new.results.into();
        named_attributes(new.attributes)?.into_iter().for_each(|entry| state.set(&entry.name, entry.value));
        for block in new.successors {
            state.successors.push(self.block_at(spot.place, block)?);
        }
        let regions = index_below(MOST_REGIONS, new.regions)?;
        self.check_depth(spot, regions.min(1))?;
        if state.def.owns_body() && state.operands.len() + state.result_types.len() + state.successors.len() > 0 {
            return Err(refusal(format_args!("'{}' has no operands, results or successors", state.def.name)));
        }
        let created = self.edit(spot.place, |rewriter| {
            let neighbour = rewriter.op(spot.neighbour);
            let location = new.location.unwrap_or(neighbour.location());
            let mut state = OpState { location, span: neighbour.span(), ..state.clone() };
            state.regions = (0..regions).map(|_| rewriter.silently().create_region()).collect();
            rewriter.go_to(spot.position).create(state)
        })?;
        self.arrived(spot.place, created)
    }

    /// The handle of an op that was just put into the body at `place`.
    pub(super) fn arrived(&mut self, place: usize, op: OpId) -> Answer<f64> {
        let handle = self.op_handle(self.op(join(place, op.index()))?);
        self.effects.touched.push(handle);
        Ok(handle)
    }

    pub(super) fn clone_op(
        &mut self,
        op: OpHandle,
        place: Place,
        replacements: Vec<(ValueHandle, ValueHandle)>,
    ) -> Answer<OpHandle> {
        let whole = self.whole(op)?;
        let original = whole.op();
        let spot = self.spot(place)?;
        let from = self.place(original.body());
        let mut mapping = Mapping::default();
        for (old, new) in replacements {
            mapping.values.insert(self.value_at(from, old)?, self.value_at(spot.place, new)?);
        }
        self.check_depth(spot, height(original))?;
        if mapping.values.keys().any(|&value| is_inside(original.body().value(value), original)) {
            return Err(refusal("only a value from outside the op can be replaced in its copy"));
        }
        if from != spot.place {
            check_self_contained(original, &mapping)?;
        }
        let source = (from != spot.place).then(|| original.body().clone());
        let original = original.id();
        drop(whole);
        let copy = self.edit(spot.place, |rewriter| {
            let copy = rewriter.silently().clone_op(source.as_ref(), original, &mut mapping);
            rewriter.move_op(copy, spot.position);
            copy
        })?;
        self.arrived(spot.place, copy)
    }

    pub(super) fn move_op(&mut self, op: OpHandle, place: Place) -> Answer<()> {
        let op = self.removable(op)?;
        let spot = self.spot(place)?;
        let from = self.place(op.body());
        let id = op.id();
        let holder = self.block(join(spot.place, spot.block.index()))?.parent_op();
        let mut around = std::iter::successors(holder, |&inner| self.placed(inner).parent_op());
        if around.any(|outer| outer.reference() == op.reference()) {
            return Err(refusal(format_args!("'{}' cannot move into itself", op.name())));
        }
        self.check_depth(spot, height(op))?;
        if from == spot.place {
            self.edit(from, |rewriter| rewriter.move_op(id, spot.position))?;
            return self.arrived(from, id).map(drop);
        }
        let cannot_leave = || refusal(format_args!("'{}' cannot leave its isolated op: clone it there", op.name()));
        let body = Arc::clone(op.body().nested(id).ok_or_else(cannot_leave)?);
        self.path_to(spot.place)?;
        self.edit(from, |rewriter| rewriter.erase_op(id))?;
        let stub = self.edit(spot.place, |rewriter| {
            let stub = rewriter.silently().adopt(Arc::clone(&body));
            rewriter.move_op(stub, spot.position);
            stub
        })?;
        self.arrived(spot.place, stub).map(drop)
    }
}

/// The levels of regions in an op.
pub(super) fn height(op: Op<'_>) -> usize {
    let inner = op.regions().flat_map(Region::ops).map(height).max();
    if op.regions().len() == 0 { 0 } else { 1 + inner.unwrap_or(0) }
}

/// A copy in another body can refer to nothing that stays behind.
fn check_self_contained(op: Op<'_>, mapping: &Mapping) -> Answer<()> {
    let holds = |block: Block<'_>| block.parent_op().is_some_and(|parent| op.is_ancestor_of(parent));
    let comes_along = |value: Value<'_>| is_inside(value, op) || mapping.values.contains_key(&value.id());
    if op.walk().all(|inner| inner.operands().all(comes_along) && inner.successors().all(holds)) {
        return Ok(());
    }
    Err(refusal("a copy in another isolated op needs a replacement for each value from outside, and has no successors"))
}
