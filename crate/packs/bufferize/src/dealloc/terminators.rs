//! What a block frees when it ends, and the flags that it hands on.

use passlab_core::arith::{self, AndI, Select, XOrI};
use passlab_core::cf::CondBr;
use passlab_core::indexing::Slice;
use passlab_core::memref::{ExtractStridedMetadata, build_reinterpret};
use passlab_core::scf::{build_if, build_yield};
use passlab_ir::interfaces::{Branch, Point};
use passlab_ir::{Attr, BlockId, Diagnostic, OpId, Position, Type, ValueId, ValueIds};
use passlab_structured::bufferization::{CloneOp, Dealloc};
use rustc_hash::{FxHashMap, FxHashSet};

use super::owners::Owners;
use super::ownership::buffers_among;
use crate::bufferizable::Outcome;

/// The allocations that a block may own, and the flag of each.
struct Owned {
    bases: ValueIds,
    flags: ValueIds,
}

impl Owners<'_> {
    fn owned(&mut self, block: BlockId) -> Outcome<Owned> {
        let mut owned = Owned { bases: ValueIds::new(), flags: ValueIds::new() };
        for mut buffer in self.take_candidates(block) {
            let value = self.rewriter.value(buffer);
            let Some(flag) = self.flag(buffer, block) else {
                return Err(Diagnostic::error(value.location(), "MemRef value does not have valid ownership"));
            };
            if !value.ty().is_ranked_memref() {
                let ty = Type::memref(
                    &[],
                    value.ty().element_or_self(),
                    Some(Attr::strided(&[], 0)),
                    value.ty().memory_space(),
                );
                let start = Slice { offsets: vec![Attr::index(0).into()], sizes: Vec::new(), strides: Vec::new() };
                buffer = build_reinterpret(&mut self.rewriter, buffer, &start, ty).value();
            }
            owned.bases.push(ExtractStridedMetadata::builder(&mut self.rewriter).source(buffer).create_value());
            owned.flags.push(flag);
        }
        Ok(owned)
    }

    /// Creates a `bufferization.dealloc`, and gives the new flags of the retained buffers.
    fn free(&mut self, block: BlockId, bases: &[ValueId], conditions: &[ValueId], retained: &[ValueId]) -> ValueIds {
        let op = Dealloc::builder(&mut self.rewriter).memrefs(bases).conditions(conditions).retained(retained).create();
        let flags = self.rewriter.op(op).results().ids();
        retained.iter().zip(&flags).for_each(|(&buffer, &flag)| self.set(buffer, block, flag));
        flags
    }

    pub fn free_all_but(&mut self, terminator: OpId, retained: &[ValueId]) -> Outcome<ValueIds> {
        let block = self.block_of(terminator);
        let Owned { bases, flags } = self.owned(block)?;
        if bases.is_empty() && retained.is_empty() {
            return Ok(ValueIds::new());
        }
        Ok(self.free(block, &bases, &flags, retained))
    }

    pub fn end_with_exit(&mut self, id: OpId, returns_flags: bool) -> Outcome {
        let must_own = !returns_flags && self.rewriter.op(id).parent_op() == Some(self.rewriter.root());
        for index in 0..self.rewriter.op(id).operands().len() {
            let operand = self.rewriter.op(id).operand(index);
            if must_own && operand.ty().is_memref() {
                let owned = self.owned_or_copy(operand.id(), self.block_of(id));
                self.rewriter.at(id).set_operand(id, index, owned);
            }
        }
        let op = self.rewriter.op(id);
        let passed = buffers_among(op.operands().slice(op.forwarded_out_of_region(Point::Parent).unwrap_or_default()));
        let mut operands = op.operands().ids();
        operands.extend(self.free_all_but(id, &passed)?);
        if !must_own && !passed.is_empty() {
            self.set_trailing_operands(id, &operands);
        }
        Ok(())
    }

    /// The buffer if the block owns it, and else a copy.
    fn owned_or_copy(&mut self, buffer: ValueId, block: BlockId) -> ValueId {
        let location = self.rewriter.value(buffer).location();
        let ty = self.rewriter.value(buffer).ty();
        self.rewriter.set_location(location);
        let result = match self.flag_of_choice(buffer, block).or_else(|| self.flag(buffer, block)) {
            Some(flag) if self.rewriter.value(flag).constant() == Some(Attr::bool(true)) => return buffer,
            Some(flag) => {
                let (choice, if_owned, otherwise) = build_if(&mut self.rewriter, flag, &[ty], true);
                let otherwise = otherwise.expect("the op has two blocks");
                build_yield(&mut self.rewriter, if_owned, &[buffer]);
                let copy = self.rewriter.inside(Position::End(otherwise), |rewriter| {
                    CloneOp::builder(rewriter).input(buffer).output(ty).create_value()
                });
                build_yield(&mut self.rewriter, otherwise, &[copy]);
                self.rewriter.op(choice).result(0).id()
            }
            None => CloneOp::builder(&mut self.rewriter).input(buffer).output(ty).create_value(),
        };
        let always = arith::bool_constant(&mut self.rewriter, true);
        self.own(result, block, always);
        result
    }

    /// The flag of the buffer that an `arith.select` takes.
    fn flag_of_choice(&mut self, buffer: ValueId, block: BlockId) -> Option<ValueId> {
        let select = self.rewriter.value(buffer).defined_by::<Select>().filter(|_| self.home_of(buffer) == block)?;
        let condition = select.condition().id();
        let if_true = self.flag(select.true_value().id(), block)?;
        let if_false = self.flag(select.false_value().id(), block)?;
        Some(arith::select(&mut self.rewriter, condition, if_true, if_false))
    }

    /// Frees what one successor does not need. Gives the operands for it, and the buffers that are kept with their flags.
    fn take_edge(
        &mut self,
        id: OpId,
        successor: usize,
        bases: &[ValueId],
        conditions: &[ValueId],
    ) -> (ValueIds, Vec<(ValueId, ValueId)>) {
        let op = self.rewriter.op(id);
        let block = self.block_of(id);
        let forwarded = op.interface::<Branch>().expect("the op is a branch").operands_for(op, successor);
        let mut operands = forwarded.ids();
        let mut retained = buffers_among(forwarded);
        let passed = retained.len();
        retained.extend(self.live_across(block, op.successor(successor).id()));
        let flags = self.free(block, bases, conditions, &retained);
        let kept: Vec<_> = retained.into_iter().zip(flags).collect();
        let latest: FxHashMap<_, _> = kept.iter().copied().collect();
        let is_choice = self.rewriter.op(id).is(&CondBr);
        operands.extend(kept[..passed].iter().map(|&(buffer, flag)| if is_choice { latest[&buffer] } else { flag }));
        (operands, kept)
    }

    pub fn end_with_branch(&mut self, id: OpId) -> Outcome {
        let op = self.rewriter.op(id);
        let branch = op.interface::<Branch>().expect("the op is a branch");
        if op.successors().len() != 1 {
            return Err(op.plain_error("BranchOpInterface operations with multiple successors are not supported yet"));
        }
        if (branch.produced)(op, 0) > 0 {
            return Err(op.plain_error("produced operands are not supported"));
        }
        let Owned { bases, flags } = self.owned(self.block_of(id))?;
        let (operands, _) = self.take_edge(id, 0, &bases, &flags);
        (branch.set_forwarded)(self.rewriter.silently(), id, &[operands]);
        Ok(())
    }

    /// Each way of a `cf.cond_br` has a `bufferization.dealloc`, whose conditions hold only if that way is taken.
    pub fn end_with_choice(&mut self, id: OpId) -> Outcome {
        let block = self.block_of(id);
        let condition = self.rewriter.view::<CondBr>(id).condition().id();
        let Owned { bases, flags } = self.owned(block)?;

        let if_taken: ValueIds =
            flags.iter().map(|&flag| arith::binary(&mut self.rewriter, &AndI, flag, condition)).collect();
        let (true_operands, kept_if_true) = self.take_edge(id, 0, &bases, &if_taken);
        let unless_taken = |&flag: &ValueId| {
            let always = arith::bool_constant(&mut self.rewriter, true);
            let negation = arith::binary(&mut self.rewriter, &XOrI, always, condition);
            arith::binary(&mut self.rewriter, &AndI, flag, negation)
        };
        let unless_taken: ValueIds = flags.iter().map(unless_taken).collect();
        let (false_operands, kept_if_false) = self.take_edge(id, 1, &bases, &unless_taken);
        self.rewriter.set_group(id, CondBr::key().true_operands(), &true_operands);
        self.rewriter.set_group(id, CondBr::key().false_operands(), &false_operands);

        let if_true: FxHashMap<_, _> = kept_if_true.into_iter().collect();
        let if_false: FxHashMap<_, _> = kept_if_false.iter().copied().collect();
        let mut seen = FxHashSet::default();
        for (buffer, _) in kept_if_false {
            if let Some(&flag) = if_true.get(&buffer).filter(|_| seen.insert(buffer)) {
                let either = arith::select(&mut self.rewriter, condition, flag, if_false[&buffer]);
                self.set(buffer, block, either);
            }
        }
        Ok(())
    }
}
