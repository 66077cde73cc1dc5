//! Putting a new op together.

use smallvec::SmallVec;

use crate::{
    Arity, Attr, BlockId, FoldResult, NamedAttr, OpDef, OpId, OpState, RegionId, Rewriter, Type, ValueId, ValueIds,
};

/// An op of any kind under construction; [`TypedBuilder`](crate::TypedBuilder) is for one whose kind is known. Result types that are not given are inferred, and regions that are not given are empty.
#[must_use]
pub struct OpBuilder<'r, 'a> {
    pub(super) rewriter: &'r mut Rewriter<'a>,
    pub(super) state: OpState,
    pub(super) segments: SmallVec<[i64; 6]>,
}

impl<'a> Rewriter<'a> {
    pub fn build(&mut self, def: &'static OpDef) -> OpBuilder<'_, 'a> {
        let (location, span) = self.origin();
        let state = OpState { location, span, ..OpState::new(def) };
        OpBuilder { rewriter: self, state, segments: SmallVec::new() }
    }

    /// Starts an op with the kind, location, properties and attributes of `op`, but nothing else of it.
    pub fn build_like(&mut self, op: OpId) -> OpBuilder<'_, 'a> {
        let OpState { def, location, span, properties, attributes, .. } = OpState::like(self.op(op));
        let state = OpState { location, span, properties, attributes, ..OpState::new(def) };
        OpBuilder { rewriter: self, state, segments: SmallVec::new() }
    }
}

impl OpBuilder<'_, '_> {
    /// Adds an operand, as one group.
    pub fn operand(self, value: ValueId) -> Self {
        self.operands(&[value])
    }

    /// Adds operands. For an op with operand segments, each call is one group, and groups left out are empty.
    pub fn operands(mut self, values: &[ValueId]) -> Self {
        self.state.operands.extend_from_slice(values);
        self.segments.push(values.len() as i64);
        self
    }

    pub fn result(self, ty: Type) -> Self {
        self.results(&[ty])
    }

    pub fn results(mut self, types: &[Type]) -> Self {
        self.state.result_types.extend_from_slice(types);
        self
    }

    /// Sets a property, or a discardable attribute if the op declares none of this name. `None` sets nothing.
    pub fn attr(mut self, name: &str, value: impl Into<Option<Attr>>) -> Self {
        if let Some(value) = value.into() {
            self.state.set(name, value);
        }
        self
    }

    pub fn attrs(mut self, entries: &[NamedAttr]) -> Self {
        self.state.set_all(entries);
        self
    }

    pub fn successor(mut self, block: BlockId) -> Self {
        self.state.successors.push(block);
        self
    }

    /// Adds a region that belongs to no op yet.
    pub fn region(mut self, region: RegionId) -> Self {
        self.state.regions.push(region);
        self
    }

    fn complete(&mut self) {
        let Self { rewriter, state, segments } = self;
        segments.resize(state.def.operands.len(), 0);
        state.set_operand_segments(segments);
        if state.result_types.is_empty() {
            state.result_types = state.infer_results(rewriter).unwrap_or_default();
        }
        let regions = state.def.regions.iter().filter(|region| region.arity == Arity::One).count();
        while state.regions.len() < regions {
            state.regions.push(rewriter.body.create_region());
        }
    }

    pub fn finish(mut self) -> OpId {
        self.complete();
        self.rewriter.create(self.state)
    }

    /// Creates the op, and gives its first result.
    pub fn value(mut self) -> ValueId {
        self.complete();
        let op = self.rewriter.create(self.state);
        self.rewriter.op(op).result(0).id()
    }

    /// Creates the op in place of another, which is erased.
    pub fn replace(mut self, old: OpId) -> OpId {
        self.complete();
        let new = self.rewriter.create(self.state);
        self.rewriter.replace_op_with(old, new);
        new
    }

    /// Gives the op's first result, and creates the op only if it does not fold.
    pub fn folded(self) -> ValueId {
        self.all_folded()[0]
    }

    pub fn all_folded(mut self) -> ValueIds {
        self.complete();
        let op = self.rewriter.create_unannounced(self.state);
        let values = self.rewriter.fold_to_values(op);
        self.rewriter.settle(op, values.is_some());
        values.unwrap_or_else(|| self.rewriter.op(op).results().ids())
    }

    /// Like [`OpBuilder::folded`], but a constant stays an attribute, with no op made for it.
    pub fn fold_result(mut self) -> FoldResult {
        self.complete();
        let op = self.rewriter.create_unannounced(self.state);
        let result = self.rewriter.body.fold_fully(op).map(|folded| folded.results()[0]);
        self.rewriter.settle(op, result.is_some());
        result.unwrap_or_else(|| self.rewriter.op(op).result(0).into())
    }
}

impl Rewriter<'_> {
    /// Ends the trial of an op that the listener has not heard of.
    fn settle(&mut self, op: OpId, has_folded: bool) {
        if has_folded { self.body.erase_op(op) } else { self.notify_inserted(op) }
    }
}
