//! Rewriting each op on tensors into ops on buffers.
//!
//! Ops are rewritten one by one, inner ones first. The IR stays valid throughout: a new buffer is handed to the users
//! that still wait through a `bufferization.to_tensor`, and a tensor whose op still waits is seen through a
//! `bufferization.to_buffer`. At the end these cancel, but for those that border on ops that were left alone.

use passlab_ir::interfaces::Branch;
use passlab_ir::{BlockId, Body, Op, OpId, OpState, Position, Rewriter, RuleKind, Type, Types, ValueId, ValueIds};
use passlab_structured::bufferization::{ToBuffer, ToTensor};

use super::analysis::check_control_flow;
use super::copies::Causes;
use super::globals::Globals;
use super::new_buffers::cast;
use super::order::involves_tensors;
use super::{BufferTypes, Cause, Functions, Options};
use crate::bufferizable::{Operand, Outcome, owner_of, tensor_operands, updated_result};

pub struct Lowering<'l> {
    pub rewriter: Rewriter<'l>,
    pub options: &'l Options,
    pub functions: &'l Functions,
    pub globals: &'l mut Globals,
    pub(super) causes: &'l mut Causes,
    /// Why the ops that the current rewrite allocates or copies with are there.
    pub cause: Option<Cause>,
}

impl Lowering<'_> {
    pub(super) fn run(&mut self) -> Outcome {
        let is_pending = |op: Op<'_>| !op.is_erased() && !op.is_stub() && involves_tensors(op);
        let mut pending: Vec<_> =
            self.rewriter.root().walk_post_order().filter(|&op| is_pending(op)).map(Op::id).collect();
        let mut next = 0;
        while let Some(&id) = pending.get(next) {
            next += 1;
            let op = self.rewriter.op(id);
            let Some(model) = is_pending(op).then(|| self.options.model(op)).flatten() else { continue };
            check_control_flow(op, self.options)?;
            let known = self.rewriter.op_capacity();
            let location = op.location();
            self.begin("bufferize op", id);
            (model.lower)(self, id).map_err(|error| error.with_note(location, "failed to bufferize op"))?;
            let created = (known..self.rewriter.op_capacity()).map(|index| self.rewriter.op(OpId::from_index(index)));
            pending.extend(created.filter(|&op| is_pending(op) && !is_bridge(op)).map(Op::id));
        }
        self.cancel_bridges();
        let is_left = |op: &Op<'_>| !op.is_erased() && involves_tensors(*op) && self.options.allows(*op);
        let mut left = pending.into_iter().map(|op| self.rewriter.op(op)).filter(is_left);
        match left.find(|&op| !(is_bridge(op) || op.is_unused() && op.is_effect_free())) {
            Some(op) if !self.options.allow_unknown_ops => Err(op.plain_error("op was not bufferized")),
            _ => Ok(()),
        }
    }

    fn begin(&mut self, rule: &'static str, op: OpId) {
        self.rewriter.silently().begin_rule(RuleKind::Step, rule, op);
        if self.rewriter.op(op).block().is_some() {
            self.rewriter.at(op);
        }
        self.rewriter.locate_at(op);
        self.cause = self.causes.remove(&op);
    }

    fn cancel_bridges(&mut self) {
        let all = |body: &Body, def| body.root().walk().filter(|op| op.is(def)).map(Op::id).collect::<Vec<_>>();
        for op in all(&self.rewriter, &ToBuffer) {
            self.begin("cancel to_buffer of to_tensor", op);
            self.cancel(op);
        }
        for op in all(&self.rewriter, &ToTensor) {
            if self.rewriter.op(op).is_unused() {
                self.begin("erase unused to_tensor", op);
                self.rewriter.erase_op(op);
            }
        }
    }

    /// Replaces a `to_buffer` of a `to_tensor` by the buffer that it started as.
    pub fn cancel(&mut self, id: OpId) {
        let op = self.rewriter.view::<ToBuffer>(id);
        let Some(buffer) = op.tensor().defined_by::<ToTensor>().map(|inner| inner.buffer()) else { return };
        let wanted = op.buffer().ty();
        if buffer.ty().is_ranked_memref() || !wanted.is_ranked_memref() {
            let buffer = buffer.id();
            let adapted = self.cast_or_copy(buffer, wanted);
            self.rewriter.replace_op(id, &[adapted]);
        }
    }
}

/// Rewrites one op and those inside it, on the buffers that their operands have. Nothing is analyzed or copied, so the
/// caller must know that they may be written. The ops must need no global.
pub fn lower_in_place(body: &mut Body, id: OpId) -> Outcome {
    let options = Options::default();
    let functions = Functions::of(body.op(id));
    let mut globals = Globals::of(body.op(id), None);
    let ops: Vec<_> = body.op(id).walk_post_order().filter(|&op| involves_tensors(op)).map(Op::id).collect();
    let mut lowering = Lowering {
        rewriter: Rewriter::new(body),
        options: &options,
        functions: &functions,
        globals: &mut globals,
        causes: &mut Causes::default(),
        cause: None,
    };
    for id in ops {
        let op = lowering.rewriter.op(id);
        let model = options.model(op).ok_or_else(|| op.plain_error("op was not bufferized"))?;
        lowering.rewriter.at(id);
        (model.lower)(&mut lowering, id)?;
    }
    Ok(())
}

pub fn is_bridge(op: Op<'_>) -> bool {
    op.is(&ToTensor) || op.is(&ToBuffer)
}

/// Between tensors and buffers.
impl Lowering<'_> {
    pub fn types(&self) -> BufferTypes<'_> {
        BufferTypes::new(self.options, self.functions)
    }

    pub fn buffer_type(&self, value: ValueId) -> Outcome<Type> {
        self.types().of(self.rewriter.value(value))
    }

    pub fn buffer_types(&self, values: &[ValueId]) -> Outcome<Types> {
        values.iter().map(|&value| self.buffer_type(value)).collect()
    }

    pub fn type_of(&self, value: ValueId) -> Type {
        self.rewriter.value(value).ty()
    }

    /// The buffer of a tensor. Any other value stands for itself.
    pub fn buffer(&mut self, id: ValueId) -> Outcome<ValueId> {
        let value = self.rewriter.value(id);
        if !value.ty().is_tensor() {
            return Ok(id);
        }
        if let Some(bridge) = value.defined_by::<ToTensor>() {
            return Ok(bridge.buffer().id());
        }
        let ty = self.buffer_type(id)?;
        Ok(self.after(id, |rewriter| ToBuffer::builder(rewriter).tensor(id).buffer(ty).create_value()))
    }

    pub fn operand_buffer(&mut self, op: OpId, index: usize) -> Outcome<ValueId> {
        self.buffer(self.rewriter.op(op).operand(index).id())
    }

    pub fn operand_buffers(&mut self, op: OpId) -> Outcome<ValueIds> {
        self.rewriter.op(op).operands().ids().into_iter().map(|operand| self.buffer(operand)).collect()
    }

    /// Runs `build` right after the definition of a value, and at its location.
    fn after<T>(&mut self, value: ValueId, build: impl FnOnce(&mut Rewriter<'_>) -> T) -> T {
        let value = self.rewriter.value(value);
        let (maker, location) = (value.defining_op().map(Op::id), value.location());
        let start = || Position::Start(value.argument_of().expect("the value is an argument").id());
        self.rewriter.inside(maker.map_or_else(start, Position::After), |rewriter| {
            build(match maker {
                Some(maker) => rewriter.locate_at(maker),
                None => rewriter.set_location(location),
            })
        })
    }

    /// A buffer as a value of this type, which may be a tensor's or its own.
    fn as_type(&mut self, buffer: ValueId, ty: Type, position: Position) -> ValueId {
        if !ty.is_tensor() || self.type_of(buffer).is_tensor() {
            return buffer;
        }
        let location = self.rewriter.value(buffer).location();
        self.rewriter.inside(position, |rewriter| {
            ToTensor::builder(rewriter.set_location(location)).buffer(buffer).result(ty).create_value()
        })
    }

    /// Replaces an op, given a buffer for each tensor among its results.
    pub fn replace(&mut self, op: OpId, values: &[ValueId]) -> Outcome {
        let types = self.rewriter.op(op).results().types();
        let values: ValueIds =
            values.iter().zip(types).map(|(&value, ty)| self.as_type(value, ty, Position::After(op))).collect();
        self.rewriter.replace_op(op, &values);
        Ok(())
    }

    /// Creates an op of the same kind, with the old one's attributes and regions.
    pub fn rebuild(&mut self, op: OpId, operands: ValueIds, result_types: Types) -> OpId {
        let mut state = OpState { operands, result_types, ..OpState::like(self.rewriter.op(op)) };
        for region in self.rewriter.op(op).region_ids() {
            let moved = self.rewriter.silently().create_region();
            self.rewriter.inline_region(region, moved, None);
            state.regions.push(moved);
        }
        self.rewriter.create(state)
    }

    /// Replaces an op by the same one on other operands.
    pub fn replace_by_same(&mut self, op: OpId, operands: ValueIds, result_types: Types) -> Outcome {
        let new = self.rebuild(op, operands, result_types);
        self.replace(op, &self.rewriter.op(new).results().ids())
    }

    /// For an op in destination-passing style that also takes buffers, and then has no results.
    pub fn update_in_place(&mut self, id: OpId) -> Outcome {
        let buffers = self.operand_buffers(id)?;
        let written = tensor_operands(self.rewriter.op(id)).filter(|&used| updated_result(used).is_some());
        let results: ValueIds = written.map(|used| buffers[used.index]).collect();
        self.rebuild(id, buffers, Types::new());
        self.replace(id, &results)
    }

    /// Gives a block's arguments these types. Their users see a tensor as before.
    pub fn retype_arguments(&mut self, block: BlockId, types: &[Type], is_first_on_top: bool) {
        let mut arguments: Vec<_> = self.rewriter.block(block).arguments().ids().into_iter().zip(types).collect();
        if is_first_on_top {
            arguments.reverse();
        }
        for (argument, &ty) in arguments {
            let old = self.type_of(argument);
            if old != ty {
                self.rewriter.silently().set_type(argument, ty);
                let tensor =
                    self.after(argument, |it| ToTensor::builder(it).buffer(argument).result(old).create_value());
                let bridge = owner_of(self.rewriter.value(tensor)).id();
                self.rewriter.replace_uses_if(argument, tensor, &|used| used.op.id() != bridge);
            }
        }
    }

    /// Makes a block take buffers, and the branches to it pass them.
    pub fn lower_block_signature(&mut self, block: BlockId) -> Outcome {
        let types = self.buffer_types(&self.rewriter.block(block).arguments().ids())?;
        self.retype_arguments(block, &types, false);
        let edges: Vec<_> = self.rewriter.block(block).uses().map(Operand::of).collect();
        for Operand { op, index: successor } in edges {
            let Some(branch) = self.rewriter.op(op).interface::<Branch>() else {
                let message = "cannot bufferize ops with block references that do not implement BranchOpInterface";
                return Err(self.rewriter.op(op).error(message));
            };
            let produced = (branch.produced)(self.rewriter.op(op), successor);
            for (index, &ty) in (branch.forwarded)(self.rewriter.op(op), successor).zip(&types[produced..]) {
                let tensor = self.rewriter.op(op).operand(index).id();
                if self.type_of(tensor) != ty {
                    let own = self.buffer_type(tensor)?;
                    let buffer = self.after(tensor, |rewriter| {
                        let buffer = ToBuffer::builder(rewriter).tensor(tensor).buffer(own).create_value();
                        cast(rewriter, buffer, ty)
                    });
                    self.rewriter.set_operand(op, index, buffer);
                }
            }
        }
        Ok(())
    }
}
