//! Giving each buffer an owner, which frees it.
//!
//! In each block, every buffer has an `i1` that tells whether the block owns it. A block owns what it allocates and
//! what calls return to it, and never what it takes from the regions around it. Where a buffer passes to another block
//! or out of a region, its flag goes along as one more value. Each block ends in a `bufferization.dealloc` of all that
//! it may own, which retains whatever lives on and gives the new flags of that.
//!
//! A function does not own its arguments, and its caller owns its results, so it returns a copy of any other buffer.

use passlab_core::arith::{self, Select, XOrI};
use passlab_core::cf::{Assert, CondBr};
use passlab_core::func::Func;
use passlab_core::function::signature_of;
use passlab_core::memref::Alloca;
use passlab_core::scf::{InParallel, ReduceReturn};
use passlab_ir::interfaces::{Branch, Call, Point, RegionBranch};
use passlab_ir::{
    BlockId, Body, Effect, EffectKind, Name, Op, OpId, OpState, Position, RuleKind, Type, Value, ValueId, ValueIds,
    Values, Visibility,
};
use rustc_hash::FxHashSet;

use super::owners::Owners;
use super::preconditions::{check_function, check_op, leaves_region};
use crate::bufferizable::Outcome;
use crate::one_shot::returns_of;

/// Marks an allocation, or the op that frees it, as none of this pass's business.
const MANUAL: &str = "bufferization.manual_deallocation";

pub fn buffers_among(values: Values<'_>) -> ValueIds {
    values.filter(|value| value.ty().is_memref()).map(Value::id).collect()
}

/// Whether all calls of the function are in the module, so that it can be made to return flags.
pub fn is_private_definition(function: Op<'_>) -> bool {
    function.is(&Func) && function.visibility() == Visibility::Private && !function.region(0).is_empty()
}

/// `with_flags` names the functions that return a flag with each buffer.
pub fn deallocate(function: &mut Body, with_flags: &FxHashSet<Name>) -> Outcome {
    check_function(function.root())?;
    let root = function.root().id();
    let returns_flags = function.root().symbol_name().is_some_and(|name| with_flags.contains(&name));
    let mut blocks = Vec::new();
    list_blocks(function.root(), &mut blocks);
    let mut owners = Owners::new(function);
    for block in blocks {
        let ops = owners.rewriter.block(block).op_ids();
        owners.enter(block);
        for op in ops {
            owners.rewriter.silently().begin_rule(RuleKind::Step, "track ownership", op);
            owners.rewriter.at(op);
            let op = owners.visit(op, with_flags, returns_flags)?;
            owners.inherit(op);
        }
    }
    let returned = returns_of(function.root()).next().map(|op| op.operands().types());
    if let Some(results) = returned.filter(|_| returns_flags) {
        function.begin_rule(RuleKind::Step, "return ownership", root);
        function.set_property(
            root,
            Func::key().function_type(),
            Type::function(signature_of(function.root()).0, &results),
        );
    }
    Ok(())
}

/// Each block comes after those that it holds, and after those that dominate it in its region.
fn list_blocks(op: Op<'_>, blocks: &mut Vec<BlockId>) {
    for region in op.regions() {
        for block in region.post_order().into_iter().rev() {
            block.ops().filter(|inner| inner.has_inline_regions()).for_each(|inner| list_blocks(inner, blocks));
            blocks.push(block.id());
        }
    }
}

impl Owners<'_> {
    fn enter(&mut self, id: BlockId) {
        let block = self.rewriter.block(id);
        let Some((holder, first)) = block.parent_op().map(Op::id).zip(block.first_op().map(Op::id)) else { return };
        let region = block.region().map(|region| region.id());
        let arguments = buffers_among(block.arguments());
        let is_function_entry = block.is_entry() && holder == self.rewriter.root().id();
        self.rewriter.silently().begin_rule(RuleKind::Step, "track ownership", holder);
        self.rewriter.at(first);
        for buffer in self.live_in(id) {
            if self.rewriter.value(buffer).parent_region().map(|own| own.id()) == region {
                self.merge(buffer, id, self.get(buffer, self.home_of(buffer)));
                self.add_candidate(buffer, id);
            } else {
                let location = self.rewriter.value(buffer).location();
                let never = arith::bool_constant(self.rewriter.set_location(location), false);
                self.set(buffer, id, never);
            }
        }
        for buffer in arguments {
            let location = self.rewriter.value(buffer).location();
            let flag = match is_function_entry {
                true => arith::bool_constant(self.rewriter.set_location(location), false),
                false => self.rewriter.silently().add_argument(id, Type::I1, location),
            };
            self.own(buffer, id, flag);
        }
    }

    /// Gives the op, or the one that has taken its place.
    fn visit(&mut self, id: OpId, with_flags: &FxHashSet<Name>, returns_flags: bool) -> Outcome<OpId> {
        let op = self.rewriter.op(id);
        match () {
            () if op.is(&Select) => {}
            () if op.is(&CondBr) => self.end_with_choice(id)?,
            () if op.is(&InParallel) && op.region(0).ops().next().is_some() => {
                return Err(op.plain_error("only supported when nested region is empty"));
            }
            () if op.is(&ReduceReturn) && op.operand(0).ty().is_memref() => {
                return Err(op.plain_error("only supported when operand is not a MemRef"));
            }
            () if op.is(&InParallel) || op.is(&ReduceReturn) => drop(self.free_all_but(id, &[])?),
            () => {
                check_op(op)?;
                self.follow_effects(id)?;
                let op = self.rewriter.op(id);
                match () {
                    () if op.interface::<RegionBranch>().is_some() => return Ok(self.pass_through_regions(id)),
                    () if op.interface::<Call>().is_some() => return Ok(self.take_from_call(id, with_flags)),
                    () if op.interface::<Branch>().is_some() => self.end_with_branch(id)?,
                    () if leaves_region(op) => self.end_with_exit(id, returns_flags)?,
                    () => {}
                }
            }
        }
        Ok(id)
    }

    fn follow_effects(&mut self, id: OpId) -> Outcome {
        let op = self.rewriter.op(id);
        let block = self.block_of(id);
        let effects = op.effects().unwrap_or_default();
        let affected = |values: Values<'_>, kind| -> ValueIds {
            let buffers = buffers_among(values).into_iter();
            buffers.filter(|&it| effects.contains(&Effect { kind, on: Some(op.body().value(it)) })).collect()
        };
        let freed = affected(op.operands(), EffectKind::Free);
        let allocated = affected(op.results(), EffectKind::Allocate);
        let is_manual = op.attr(MANUAL).is_some();
        let is_owned = !is_manual && !op.is(&Alloca);
        if !freed.is_empty() && !is_manual {
            return Err(op.plain_error("memory free side-effect on MemRef value not supported!"));
        }
        drop(effects);
        for buffer in freed {
            if let Some(flag) = self.flag(buffer, block) {
                let always = arith::bool_constant(&mut self.rewriter, true);
                let is_foreign = arith::binary(&mut self.rewriter, &XOrI, flag, always);
                let message = Name::new("expected that the block does not have ownership");
                Assert::builder(&mut self.rewriter).arg(is_foreign).msg(message).create();
            }
        }
        for buffer in allocated {
            let flag = self.constant_at(Position::Start(block), is_owned);
            self.set(buffer, block, flag);
            if is_owned {
                self.add_candidate(buffer, block);
            }
        }
        Ok(())
    }

    /// The regions do not own the buffers that they are given, and tell whether those that they yield are owned.
    fn pass_through_regions(&mut self, id: OpId) -> OpId {
        let op = self.rewriter.op(id);
        let branch = op.interface::<RegionBranch>().expect("the op has regions that pass values");
        let first = (branch.successors)(op, Point::Parent).first().copied().unwrap_or(Point::Parent);
        let given = buffers_among(op.operands().slice((branch.entry_operands)(op, first))).len();
        let mut operands = op.operands().ids();
        let never = self.constant_at(Position::Start(self.block_of(id)), false);
        if given > 0 {
            operands.extend(std::iter::repeat_n(never, given));
            self.set_trailing_operands(id, &operands);
        }
        self.add_flag_results(id)
    }

    /// Sets all operands of an op of which only the last group has grown.
    pub fn set_trailing_operands(&mut self, id: OpId, operands: &[ValueId]) {
        let op = self.rewriter.op(id);
        match op.operand_segments().and(op.def().operands.len().checked_sub(1)) {
            Some(last) => {
                let (name, start) = (op.def().operands[last].name, op.operand_group_range(last).start);
                self.rewriter.set_operand_group(id, name, &operands[start..]);
            }
            None => self.rewriter.set_operands(id, operands),
        }
    }

    fn take_from_call(&mut self, id: OpId, with_flags: &FxHashSet<Name>) -> OpId {
        let callee = self.rewriter.op(id).called_symbol().and_then(|symbol| symbol.as_flat_symbol_ref());
        if callee.is_some_and(|name| with_flags.contains(&name)) {
            return self.add_flag_results(id);
        }
        let always = arith::bool_constant(&mut self.rewriter, true);
        for buffer in buffers_among(self.rewriter.op(id).results()) {
            self.own(buffer, self.block_of(id), always);
        }
        id
    }

    fn add_flag_results(&mut self, id: OpId) -> OpId {
        let op = self.rewriter.op(id);
        let old = op.results().ids();
        let flags = buffers_among(op.results()).len();
        if flags == 0 {
            return id;
        }
        let mut state = OpState::like(op);
        state.result_types.extend(std::iter::repeat_n(Type::I1, flags));
        for region in op.region_ids() {
            let moved = self.rewriter.silently().create_region();
            self.rewriter.inline_region(region, moved, None);
            state.regions.push(moved);
        }
        let new = self.rewriter.create(state);
        let results = self.rewriter.op(new).results().ids();
        self.rewriter.replace_op(id, &results[..old.len()]);
        self.renamed.extend(old.iter().copied().zip(results.iter().copied()));
        for (buffer, &flag) in buffers_among(self.rewriter.op(new).results()).into_iter().zip(&results[old.len()..]) {
            self.own(buffer, self.block_of(new), flag);
        }
        new
    }

    /// Any other buffer that an op gives may be one that it takes. If it takes none, as for a global, nobody owns it.
    fn inherit(&mut self, op: OpId) {
        let block = self.block_of(op);
        for result in buffers_among(self.rewriter.op(op).results()) {
            if self.get(result, block).is_some() {
                continue;
            }
            for operand in buffers_among(self.rewriter.op(op).operands()) {
                self.merge(result, block, self.get(operand, self.home_of(operand)));
            }
            if self.get(result, block).is_none() {
                let never = self.constant_at(Position::Before(op), false);
                self.set(result, block, never);
            }
        }
    }
}
