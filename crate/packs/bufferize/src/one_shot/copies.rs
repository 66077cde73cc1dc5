//! Giving a tensor of its own to each operand that cannot be used in place.

use passlab_core::arith;
use passlab_interfaces::result_shapes::reify;
use passlab_ir::{Body, DYNAMIC, Op, OpId, Position, Rewriter, RuleKind, Type, Use, ValueId, ValueIds};
use passlab_structured::bufferization::AllocTensor;
use passlab_structured::tensor::Dim;
use rustc_hash::FxHashMap;

use super::order::check_order;
use super::{BufferTypes, Cause, Facts};
use crate::bufferizable::{Operand, Outcome, owner_of, tensor_operands, value_of};

/// For each op that allocates or copies, why it is there.
pub type Causes = FxHashMap<OpId, Cause>;

pub struct Copies<'c> {
    pub rewriter: Rewriter<'c>,
    pub facts: Facts<'c>,
    types: BufferTypes<'c>,
    refusals: FxHashMap<Operand, Cause>,
    causes: Causes,
}

pub fn insert_copies(body: &mut Body, facts: Facts<'_>) -> Outcome<Causes> {
    check_order(body)?;
    let ops: Vec<_> = body.root().walk_post_order().filter(|op| !op.is_stub()).map(Op::id).collect();
    let mut types = BufferTypes::for_memory_spaces(facts.options, facts.functions);
    // Asked in this order, no answer is far from one that is known. An error comes again if the answer is needed.
    ops.iter().flat_map(|&op| body.op(op).results()).for_each(|result| drop(types.of(result)));
    let refusals = facts.decisions.iter().flat_map(|decisions| decisions.refusals.iter().copied()).collect();
    let mut copies = Copies { rewriter: Rewriter::new(body), facts, types, refusals, causes: Causes::default() };
    for op in ops {
        if let Some(model) = facts.options.model(copies.rewriter.op(op)) {
            copies.rewriter.silently().begin_rule(RuleKind::Step, "insert tensor copy", op);
            (model.insert_copies)(&mut copies, op)?;
        }
    }
    Ok(copies.causes)
}

impl Copies<'_> {
    /// Copies each operand that is not in place. Of a view it is the result that is copied, which may be smaller.
    pub fn resolve_operands(&mut self, id: OpId) -> Outcome {
        let op = self.rewriter.op(id);
        let mut plans = Vec::new();
        for used in tensor_operands(op).filter(|&used| !self.facts.is_in_place(used)) {
            let view = self.sole_view(used);
            if view.is_none() && !value_of(used).ty().is_ranked_tensor() {
                return Err(op.plain_error("copying of unranked tensors is not implemented"));
            }
            plans.push((Operand::of(used), view, self.facts.needs_copy(used)));
        }
        for (operand, view, needs_copy) in plans {
            let cause = self.refusals.get(&operand).copied().unwrap_or(Cause::Unanalyzed { write: operand });
            match view {
                Some(view) => self.replace_result(view, needs_copy, cause)?,
                None => self.replace_operand(operand, needs_copy, cause)?,
            }
        }
        Ok(())
    }

    /// Gives the users of a result a new tensor, with the old one's elements if `needs_copy`.
    pub fn replace_result(&mut self, result: ValueId, needs_copy: bool, cause: Cause) -> Outcome {
        let op = owner_of(self.rewriter.value(result)).id();
        self.rewriter.locate_at(op).go_to(Position::After(op));
        let copy = self.allocate(result, needs_copy, cause)?;
        let maker = owner_of(self.rewriter.value(copy)).id();
        self.rewriter.replace_uses_if(result, copy, &|used| used.op.id() != maker && !used.op.is(&Dim));
        Ok(())
    }

    /// Gives the operand a new tensor, with the old one's elements if `needs_copy`.
    pub fn replace_operand(&mut self, operand: Operand, needs_copy: bool, cause: Cause) -> Outcome {
        let old = value_of(operand.view(&self.rewriter)).id();
        self.rewriter.at(operand.op);
        let new = self.allocate(old, needs_copy, cause)?;
        self.rewriter.set_operand(operand.op, operand.index, new);
        Ok(())
    }

    fn allocate(&mut self, like: ValueId, needs_copy: bool, cause: Cause) -> Outcome<ValueId> {
        let new = allocate_like(&mut self.rewriter, &mut self.types, like, needs_copy)?;
        self.causes.insert(owner_of(self.rewriter.value(new)).id(), cause);
        Ok(new)
    }

    /// The one result that the operand is passed to unchanged, if nothing else is passed to that.
    fn sole_view(&self, used: Use<'_>) -> Option<ValueId> {
        let [alias] = self.facts.aliases(used)[..] else { return None };
        let is_view = alias.end.defining_op().is_some()
            && alias.end.ty().is_ranked_tensor()
            && !self.facts.writes(used)
            && self.facts.sources(alias.end).len() == 1;
        is_view.then(|| alias.end.id())
    }
}

/// Creates a `bufferization.alloc_tensor` of the shape and memory space of a tensor, with its elements if `is_copy`.
pub fn allocate_like(
    rewriter: &mut Rewriter<'_>,
    types: &mut BufferTypes<'_>,
    tensor: ValueId,
    is_copy: bool,
) -> Outcome<ValueId> {
    let value = rewriter.value(tensor);
    let ty = value.ty();
    let Some(shape) = ty.shape() else {
        return Err(owner_of(value).plain_error("copying of unranked tensors is not implemented"));
    };
    if is_copy {
        return Ok(AllocTensor::builder(rewriter).copy(Some(tensor)).result(ty).create_value());
    }
    let space = types.memory_space_of(value)?;
    let place = value.defining_op().map(|op| (op.id(), value.index()));
    let sizes = place.and_then(|(op, index)| reify(rewriter, op)?.into_iter().nth(index));
    let size = |dimension: usize| match &sizes {
        Some(sizes) => arith::value_of(rewriter, sizes[dimension], Type::INDEX),
        None => {
            let index = arith::index_constant(rewriter, dimension as i64);
            Dim::builder(rewriter).source(tensor).index(index).create_value()
        }
    };
    let sizes: ValueIds = (0..shape.len()).filter(|&dimension| shape[dimension] == DYNAMIC).map(size).collect();
    Ok(AllocTensor::builder(rewriter).dynamic_sizes(&sizes).memory_space(space).result(ty).create_value())
}
