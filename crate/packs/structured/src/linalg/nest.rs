//! A structured op taken apart, to be changed and made anew as a `linalg.generic`.

use passlab_ir::{
    AffineMap, Attr, BlockId, Mapping, NamedAttr, Op, OpId, Position, Rewriter, Types, Value, ValueId, ValueIds,
};

use super::attrs::maps_attr;
use super::structured::scalar_of;
use super::{Generic, Index, IteratorType, Structured};

/// An operand, with the map from the loops to its subscripts.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Indexed {
    pub value: ValueId,
    pub map: AffineMap,
}

/// All of a structured op but its body.
#[derive(Clone)]
pub struct Nest {
    pub inputs: Vec<Indexed>,
    pub inits: Vec<Indexed>,
    pub iterators: Vec<IteratorType>,
}

impl Nest {
    pub fn of(op: Structured<'_>) -> Self {
        let operands = op.operands().zip(op.maps()).map(|(operand, map)| Indexed { value: operand.id(), map });
        let mut inputs: Vec<_> = operands.collect();
        let inits = inputs.split_off(op.inputs().len());
        Self { inputs, inits, iterators: op.iterators() }
    }

    pub fn operands(&self) -> impl Iterator<Item = &Indexed> + Clone {
        self.inputs.iter().chain(&self.inits)
    }

    pub fn operands_mut(&mut self) -> impl Iterator<Item = &mut Indexed> {
        self.inputs.iter_mut().chain(&mut self.inits)
    }

    pub fn is_parallel(&self) -> bool {
        self.iterators.iter().all(|&kind| kind == IteratorType::Parallel)
    }

    /// Whether the sizes of the operands tell the range of every loop.
    pub fn is_bounded(&self) -> bool {
        bound_all_loops(self.operands().map(|operand| &operand.map), self.iterators.len())
    }

    /// The op, with an empty region.
    pub fn create(&self, rewriter: &mut Rewriter<'_>, attributes: &[NamedAttr]) -> OpId {
        let [inputs, inits] =
            [&self.inputs, &self.inits].map(|list| list.iter().map(|it| it.value).collect::<ValueIds>());
        let types: Types = inits.iter().map(|&init| rewriter.value(init).ty()).filter(|ty| ty.is_tensor()).collect();
        let maps: Vec<_> = self.operands().map(|operand| operand.map.clone()).collect();
        let iterators: Vec<_> = self.iterators.iter().copied().map(Attr::from).collect();
        Generic::builder(rewriter)
            .inputs(&inputs)
            .outputs(&inits)
            .result_tensors(&types)
            .with_attribute(Generic::key().indexing_maps(), maps_attr(&maps))
            .with_attribute(Generic::key().iterator_types(), Attr::array(&iterators))
            .with_attributes(attributes)
            .create()
    }

    /// The op, with a block that has an argument for each operand and no ops.
    pub fn create_with_block(&self, rewriter: &mut Rewriter<'_>, attributes: &[NamedAttr]) -> (OpId, BlockId) {
        let op = self.create(rewriter, attributes);
        let types: Types = rewriter.op(op).operands().map(|operand| scalar_of(operand.ty())).collect();
        (op, rewriter.create_block(rewriter.op(op).region(0).id(), None, &types))
    }

    /// The op, with a copy of another's body. The copy lacks the arguments that `mapping` has values for.
    pub fn create_with_body_of(&self, rewriter: &mut Rewriter<'_>, original: OpId, mapping: &mut Mapping) -> OpId {
        let op = self.create(rewriter, &[]);
        rewriter.clone_region(rewriter.op(original).region(0).id(), rewriter.op(op).region(0).id(), None, mapping);
        op
    }
}

/// Whether each of so many loops is by itself a subscript in one of the maps.
pub fn bound_all_loops<'a>(maps: impl IntoIterator<Item = &'a AffineMap>, loops: usize) -> bool {
    let mut is_bound = vec![false; loops];
    for position in maps.into_iter().flat_map(|map| &map.results).filter_map(|subscript| subscript.as_dim()) {
        is_bound.get_mut(position as usize).into_iter().for_each(|flag| *flag = true);
    }
    !is_bound.contains(&false)
}

impl<'a> Structured<'a> {
    /// The argument of the body for an operand.
    pub fn element(self, operand: usize) -> Value<'a> {
        self.payload().argument(operand)
    }

    pub fn reads_element(self, operand: usize) -> bool {
        self.payload().arguments().get(operand).is_some_and(|element| !element.is_unused())
    }

    /// The op that ends the body.
    pub fn terminator(self) -> Op<'a> {
        self.payload().last_op().expect("a verified body ends with a yield")
    }

    /// The `linalg.index` ops that count this op's loops, each with its loop.
    pub fn counters(self) -> Vec<(OpId, usize)> {
        let counters = self.payload().ops().filter_map(Op::cast::<Index>);
        counters.map(|counter| (counter.id(), counter.dim() as usize)).collect()
    }
}

/// Replaces each `linalg.index` of an op by what `value` creates for its loop, if that creates anything.
pub fn replace_counters(
    rewriter: &mut Rewriter<'_>,
    op: OpId,
    value: &mut dyn FnMut(&mut Rewriter<'_>, usize) -> Option<ValueId>,
) {
    for (counter, position) in rewriter.view::<Structured>(op).counters() {
        if let Some(new) = rewriter.inside(Position::Before(counter), |rewriter| value(rewriter, position)) {
            rewriter.replace_op(counter, &[new]);
        }
    }
}
