//! The commands that change the IR. They refuse what would break its links; the rest is for the verifier to find.

use passlab::ir::{Block, BlockId, Location, Op, OpId, Rewriter, Severity, Type, Value, ValueId};

use super::placing::NewOp;
use super::{Port, join, split};
use crate::attribute::attribute_name;
use crate::boundary::{Answer, refusal};
use crate::command::Change;
use crate::wire::{BlockHandle, Data, OpHandle, RegionHandle, ValueHandle, index_below};

impl Port<'_> {
    pub(super) fn change(&mut self, command: Change) -> Answer {
        let (result, reply) = match command {
            Change::CreateOp(place, name, operands, results, attributes, successors, regions, location, reply) => {
                let new = NewOp { name, operands, results, attributes, successors, regions, location };
                return Ok(reply.with(self.create_op(place, new)?));
            }
            #[cfg(feature = "full")]
            Change::BuildOps(place, pieces, location, reply) => {
                return Ok(reply.with(self.build_ops(place, pieces, location)?));
            }
            Change::CloneOp(op, place, replacements, reply) => {
                return Ok(reply.with(self.clone_op(op, place, replacements)?));
            }
            Change::AddArgument(block, ty, reply) => return Ok(reply.with(self.add_argument(block, ty)?)),
            Change::AppendBlock(region, types, reply) => return Ok(reply.with(self.append_block(region, &types)?)),

            Change::MoveOp(op, place, reply) => (self.move_op(op, place), reply),
            Change::EraseOp(op, reply) => (self.erase_op(op), reply),
            Change::ReplaceOp(op, values, reply) => (self.replace_op(op, &values), reply),
            Change::SetOperand(op, index, value, reply) => {
                let index = index_below(self.op(op)?.operands().len(), index)?;
                let value = self.value_at(split(op).0, value)?;
                (self.edit_op(op, &|rewriter, op| rewriter.set_operand(op, index, value)), reply)
            }
            Change::SetOperands(op, values, reply) => {
                let values = self.values_at(split(op).0, &values)?;
                (self.edit_op(op, &|rewriter, op| rewriter.set_operands(op, &values)), reply)
            }
            Change::SetSuccessor(op, index, block, reply) => {
                let index = index_below(self.op(op)?.successors().len(), index)?;
                let block = self.block_at(split(op).0, block)?;
                (self.edit_op(op, &|rewriter, op| rewriter.set_successor(op, index, block)), reply)
            }
            Change::SetAttribute(op, name, value, reply) => {
                let name = attribute_name(&name)?;
                (self.edit_op(op, &|rewriter, op| rewriter.set_attr(op, name, value)), reply)
            }
            Change::SetLocation(op, location, reply) => {
                (self.edit_op(op, &|rewriter, op| rewriter.silently().set_location(op, location)), reply)
            }
            Change::SetType(value, ty, reply) => (self.set_type(value, ty), reply),
            Change::ReplaceAllUses(value, new, reply) => (self.replace_all_uses(value, new), reply),
            Change::EraseArgument(block, index, reply) => (self.erase_argument(block, index), reply),
            Change::EraseBlock(block, reply) => (self.erase_block(block), reply),
            Change::Emit(op, Data(severity), message, reply) => (self.emit(op, severity.into(), message), reply),
        };
        result.map(|()| reply.with(()))
    }

    pub(super) fn edit<T>(&mut self, place: usize, mut change: impl FnMut(&mut Rewriter<'_>) -> T) -> Answer<T> {
        let mut result = None;
        self.edit_dynamically(place, &mut |rewriter| result = Some(change(rewriter)))?;
        result.ok_or_else(|| refusal("this callback may only read the IR"))
    }

    fn edit_dynamically(&mut self, place: usize, change: &mut dyn FnMut(&mut Rewriter<'_>)) -> Answer<()> {
        let path = self.path_to(place)?;
        self.ir.edit(&mut |rewriter| {
            self.effects.changed = true;
            if path.is_empty() {
                return change(rewriter);
            }
            let body = path.iter().fold(rewriter.silently(), |outer, &stub| outer.enter(stub).0);
            change(&mut Rewriter::new(body));
        });
        Ok(())
    }

    fn edit_op(&mut self, handle: OpHandle, change: &dyn Fn(&mut Rewriter<'_>, OpId)) -> Answer<()> {
        let op = self.op(handle)?.id();
        self.effects.touched.push(handle);
        self.edit(split(handle).0, |rewriter| change(rewriter, op))
    }

    pub(super) fn value_at(&self, place: usize, handle: ValueHandle) -> Answer<ValueId> {
        let value = self.value(handle)?.id();
        if split(handle).0 == place { Ok(value) } else { Err(crosses_isolation("value")) }
    }

    pub fn values_at(&self, place: usize, handles: &[ValueHandle]) -> Answer<Vec<ValueId>> {
        handles.iter().map(|&handle| self.value_at(place, handle)).collect()
    }

    pub(super) fn block_at(&self, place: usize, handle: BlockHandle) -> Answer<BlockId> {
        let block = self.block(handle)?.id();
        if split(handle).0 == place { Ok(block) } else { Err(crosses_isolation("block")) }
    }

    /// The op as its block holds it, which must be inside the lent one.
    pub(super) fn removable(&self, handle: f64) -> Answer<Op<'_>> {
        let op = self.op(handle)?;
        if op == self.ir.body().root() {
            return Err(refusal(format_args!("'{}' is the outermost op here, so it must stay", op.name())));
        }
        Ok(self.placed(op))
    }

    fn erase_op(&mut self, handle: f64) -> Answer<()> {
        let op = self.removable(handle)?;
        if let Some(user) = op.walk().flat_map(Op::users).find(|&user| !op.is_ancestor_of(user)) {
            return Err(refusal(format_args!("'{}' cannot be erased: '{}' still uses it", op.name(), user.name())));
        }
        let place = self.place(op.body());
        let id = op.id();
        let last = op.block().filter(|_| op.next().is_none()).and_then(Block::parent_op);
        self.effects.touched.extend(last.map(|parent| self.op_handle(parent)));
        self.edit(place, |rewriter| rewriter.erase_op(id))
    }

    fn replace_op(&mut self, handle: OpHandle, values: &[ValueHandle]) -> Answer<()> {
        let op = self.removable(handle)?;
        let place = self.place(op.body());
        let id = op.id();
        let values = self.values_at(place, values)?;
        if values.len() != op.results().len() {
            let name = op.name();
            let results = op.results().len();
            return Err(refusal(format_args!(
                "'{name}' has {results} results, but {} values replace them",
                values.len()
            )));
        }
        if values.iter().any(|&value| is_inside(op.body().value(value), op)) {
            return Err(refusal(format_args!("'{}' cannot be replaced by a value of its own", op.name())));
        }
        let users: Vec<_> = op.users().map(|user| self.op_handle(user)).collect();
        self.effects.touched.extend(users);
        self.edit(place, |rewriter| rewriter.replace_op(id, &values))
    }

    fn replace_all_uses(&mut self, handle: ValueHandle, new: ValueHandle) -> Answer<()> {
        let value = self.value(handle)?;
        let place = split(handle).0;
        let old = value.id();
        let new = self.value_at(place, new)?;
        let users = self.ops(value.users());
        self.effects.touched.extend(users);
        self.edit(place, |rewriter| rewriter.replace_all_uses(old, new))
    }

    fn set_type(&mut self, handle: ValueHandle, ty: Type) -> Answer<()> {
        let value = self.value(handle)?;
        let id = value.id();
        let owner = value.defining_op().or_else(|| value.parent_block()?.parent_op());
        let owner = owner.ok_or_else(|| refusal("a conversion has replaced this argument"))?;
        let touched = self.ops(value.users().chain([owner]));
        let owner = owner.id();
        self.effects.touched.extend(touched);
        self.edit(split(handle).0, |rewriter| rewriter.modify(owner, |body| body.set_type(id, ty)))
    }

    /// The block, once the op that holds it is marked as touched.
    fn touch_block(&mut self, handle: BlockHandle) -> Answer<Block<'_>> {
        let owner = self.ops(self.block(handle)?.parent_op());
        self.effects.touched.extend(owner);
        self.block(handle)
    }

    fn add_argument(&mut self, handle: BlockHandle, ty: Type) -> Answer<ValueHandle> {
        let block = self.touch_block(handle)?;
        let location = block.parent_op().map_or(Location::UNKNOWN, Op::location);
        let block = block.id();
        let place = split(handle).0;
        let value = self.edit(place, |rewriter| rewriter.silently().add_argument(block, ty, location))?;
        Ok(join(place, value.index()))
    }

    fn erase_argument(&mut self, handle: BlockHandle, index: f64) -> Answer<()> {
        let block = self.touch_block(handle)?;
        let argument = block.argument(index_below(block.arguments().len(), index)?);
        if let Some(user) = argument.users().next() {
            return Err(refusal(format_args!("the argument cannot be erased: '{}' still uses it", user.name())));
        }
        let block = block.id();
        let argument = argument.id();
        self.edit(split(handle).0, |rewriter| {
            rewriter.silently().erase_arguments(block, |other| other.id() == argument);
        })
    }

    fn erase_block(&mut self, handle: BlockHandle) -> Answer<()> {
        let block = self.touch_block(handle)?;
        if let Some(user) = outside_user(block) {
            return Err(refusal(format_args!("the block cannot be erased: '{}' still uses it", user.name())));
        }
        let block = block.id();
        self.edit(split(handle).0, |rewriter| rewriter.erase_block(block))
    }

    fn append_block(&mut self, handle: RegionHandle, types: &[Type]) -> Answer<BlockHandle> {
        let region = self.region(handle)?;
        let place = split(handle).0;
        let location = region.parent_op().map_or(Location::UNKNOWN, Op::location);
        let owner = self.ops(region.parent_op());
        let region = region.id();
        self.effects.touched.extend(owner);
        let block = self.edit(place, |rewriter| rewriter.set_location(location).create_block(region, None, types))?;
        Ok(join(place, block.index()))
    }

    /// The note shows the op as it is now, since the callback may go on to erase it.
    fn emit(&mut self, handle: OpHandle, severity: Severity, message: String) -> Answer<()> {
        let whole = self.whole(handle)?;
        let op = whole.op();
        let mut diagnostic = op.diagnostic(severity, message);
        passlab::syntax::attach_current_op(&mut diagnostic, op.body().root(), true, &Default::default());
        diagnostic.op = None;
        drop(whole);
        self.effects.diagnostics.push(diagnostic);
        Ok(())
    }
}

fn crosses_isolation(kind: &str) -> wasm_bindgen::JsValue {
    refusal(format_args!("the {kind} is in another isolated op, such as another function"))
}

/// Whether `op` or an op inside it defines the value.
pub(super) fn is_inside(value: Value<'_>, op: Op<'_>) -> bool {
    value.defining_op() == Some(op) || value.is_defined_inside(op)
}

/// An op outside the block that branches to it or uses one of its values.
fn outside_user(block: Block<'_>) -> Option<Op<'_>> {
    let values = block.arguments().chain(block.walk().flat_map(Op::results));
    let mut users = values.flat_map(Value::users).chain(block.uses().map(|edge| edge.op));
    users.find(|&user| block.ancestor_of(user).is_none())
}
