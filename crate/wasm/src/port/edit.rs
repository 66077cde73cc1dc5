//! The commands that change the IR. They refuse what would break its links; the rest is for the verifier to find.

use std::sync::Arc;

use passlab::ir::{
    Block, BlockId, Location, MAX_NESTING, Mapping, Name, Op, OpDef, OpId, OpState, Position, Region, Rewriter,
    Severity, Value, ValueId,
};
use wasm_bindgen::JsValue;

use super::read::unknown;
use super::{Port, join, split};
use crate::boundary::{Answer, Arguments, refusal};
use crate::text::parse_location;

/// More than any op has, and few enough to allocate.
const MOST_REGIONS: usize = 1 << 16;

/// A position in the body at `place`.
#[derive(Clone, Copy)]
struct Spot {
    place: usize,
    position: Position,
    /// The op that the position names or lies in.
    neighbour: OpId,
    block: BlockId,
}

impl Port<'_> {
    pub(super) fn change(&mut self, command: &str, arguments: &mut Arguments) -> Answer {
        match command {
            "createOp" => return self.create_op(arguments).map(Into::into),
            "cloneOp" => return self.clone_op(arguments).map(Into::into),
            "moveOp" => self.move_op(arguments)?,
            "eraseOp" => self.erase_op(arguments.number()?)?,
            "replaceOp" => self.replace_op(arguments)?,
            "setOperand" | "setOperands" | "setSuccessor" | "setAttribute" | "setLocation" => {
                self.change_op(command, arguments)?;
            }
            "setType" | "replaceAllUses" => self.change_value(command, arguments)?,
            "addArgument" | "eraseArgument" | "eraseBlock" => return self.change_block(command, arguments),
            "appendBlock" => return self.append_block(arguments).map(Into::into),
            "emit" => self.emit(arguments)?,
            _ => return Err(unknown(command)),
        }
        Ok(JsValue::UNDEFINED)
    }

    fn edit<T>(&mut self, place: usize, mut change: impl FnMut(&mut Rewriter<'_>) -> T) -> Answer<T> {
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

    fn spot(&self, arguments: &mut Arguments) -> Answer<Spot> {
        let kind = arguments.string()?;
        let handle = arguments.number()?;
        let (position, neighbour, block) = if kind == "before" || kind == "after" {
            let op = self.placed(self.op(handle)?);
            let block = op.block().ok_or_else(|| refusal(format_args!("'{}' is in no block here", op.name())))?;
            (if kind == "before" { Position::Before(op.id()) } else { Position::After(op.id()) }, op, block)
        } else {
            let block = self.block(handle)?;
            let position = if kind == "start" { Position::Start(block.id()) } else { Position::End(block.id()) };
            (position, block.parent_op().expect("a live block is in an op"), block)
        };
        Ok(Spot { place: self.place(block.body()), position, neighbour: neighbour.id(), block: block.id() })
    }

    /// Refuses to put `levels` of regions at a spot that is too deep for them.
    fn check_depth(&self, spot: Spot, levels: usize) -> Answer<()> {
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

    fn value_at(&self, place: usize, arguments: &mut Arguments) -> Answer<ValueId> {
        let handle = arguments.number()?;
        let value = self.value(handle)?.id();
        if split(handle).0 == place { Ok(value) } else { Err(crosses_isolation("value")) }
    }

    fn block_at(&self, place: usize, arguments: &mut Arguments) -> Answer<BlockId> {
        let handle = arguments.number()?;
        let block = self.block(handle)?.id();
        if split(handle).0 == place { Ok(block) } else { Err(crosses_isolation("block")) }
    }

    fn definition(&self, name: &str) -> Answer<&'static OpDef> {
        let context = &self.setting.context;
        let is_of_known_dialect = name.split_once('.').is_some_and(|(prefix, _)| context.dialect(prefix).is_some());
        match context.op(name) {
            Some(def) => Ok(def),
            None if is_of_known_dialect || name.is_empty() => Err(refusal(format_args!("there is no op '{name}'"))),
            None if context.allow_unregistered => Ok(OpDef::unregistered(Name::new(name))),
            None => Err(refusal(format_args!("'{name}' needs a module parsed with allowUnregisteredDialects"))),
        }
    }

    fn create_op(&mut self, arguments: &mut Arguments) -> Answer<f64> {
        let spot = self.spot(arguments)?;
        let mut state = OpState::new(self.definition(&arguments.string()?)?);
        state.operands = arguments.each(|values| self.value_at(spot.place, values))?.into();
        state.result_types = arguments.each(Arguments::ty)?.into();
        arguments.named_attributes()?.into_iter().for_each(|entry| state.set(&entry.name, entry.value));
        state.successors = arguments.each(|blocks| self.block_at(spot.place, blocks))?.into();
        let regions = arguments.index(MOST_REGIONS)?;
        let location = if arguments.is_given() { Some(parse_location(&arguments.string()?)?) } else { None };
        self.check_depth(spot, regions.min(1))?;
        if state.def.owns_body() && state.operands.len() + state.result_types.len() + state.successors.len() > 0 {
            return Err(refusal(format_args!("'{}' has no operands, results or successors", state.def.name)));
        }
        let created = self.edit(spot.place, |rewriter| {
            let neighbour = rewriter.op(spot.neighbour);
            let location = location.unwrap_or(neighbour.location());
            let mut state = OpState { location, span: neighbour.span(), ..state.clone() };
            state.regions = (0..regions).map(|_| rewriter.silently().create_region()).collect();
            rewriter.go_to(spot.position).create(state)
        })?;
        self.arrived(spot.place, created)
    }

    /// The handle of an op that was just put into the body at `place`.
    fn arrived(&mut self, place: usize, op: OpId) -> Answer<f64> {
        let handle = self.op_handle(self.op(join(place, op.index()))?);
        self.effects.touched.push(handle);
        Ok(handle)
    }

    fn clone_op(&mut self, arguments: &mut Arguments) -> Answer<f64> {
        let original = self.op(arguments.number()?)?;
        let spot = self.spot(arguments)?;
        let from = self.place(original.body());
        let mut mapping = Mapping::default();
        mapping.values.extend(arguments.each(|pairs| {
            let pair = &mut pairs.nested()?;
            Ok((self.value_at(from, pair)?, self.value_at(spot.place, pair)?))
        })?);
        self.check_depth(spot, height(original))?;
        if mapping.values.keys().any(|&value| is_inside(original.body().value(value), original)) {
            return Err(refusal("only a value from outside the op can be replaced in its copy"));
        }
        if from != spot.place {
            check_self_contained(original, &mapping)?;
        }
        let source = (from != spot.place).then(|| original.body().clone());
        let original = original.id();
        let copy = self.edit(spot.place, |rewriter| {
            let copy = rewriter.silently().clone_op(source.as_ref(), original, &mut mapping);
            rewriter.move_op(copy, spot.position);
            copy
        })?;
        self.arrived(spot.place, copy)
    }

    /// The op as its block holds it, which must be inside the lent one.
    fn removable(&self, handle: f64) -> Answer<Op<'_>> {
        let op = self.op(handle)?;
        if op == self.ir.body().root() {
            return Err(refusal(format_args!("'{}' is the outermost op here, so it must stay", op.name())));
        }
        Ok(self.placed(op))
    }

    fn move_op(&mut self, arguments: &mut Arguments) -> Answer<()> {
        let op = self.removable(arguments.number()?)?;
        let spot = self.spot(arguments)?;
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

    fn replace_op(&mut self, arguments: &mut Arguments) -> Answer<()> {
        let op = self.removable(arguments.number()?)?;
        let place = self.place(op.body());
        let id = op.id();
        let values = arguments.each(|values| self.value_at(place, values))?;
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

    fn change_op(&mut self, command: &str, arguments: &mut Arguments) -> Answer<()> {
        let handle = arguments.number()?;
        self.effects.touched.push(handle);
        let op = self.op(handle)?;
        let place = split(handle).0;
        let id = op.id();
        match command {
            "setOperand" => {
                let index = arguments.index(op.operands().len())?;
                let value = self.value_at(place, arguments)?;
                self.edit(place, |rewriter| rewriter.set_operand(id, index, value))
            }
            "setOperands" => {
                let values = arguments.each(|values| self.value_at(place, values))?;
                self.edit(place, |rewriter| rewriter.set_operands(id, &values))
            }
            "setSuccessor" => {
                let index = arguments.index(op.successors().len())?;
                let block = self.block_at(place, arguments)?;
                self.edit(place, |rewriter| rewriter.set_successor(id, index, block))
            }
            "setAttribute" => {
                let name = arguments.attribute_name()?;
                let value = if arguments.is_given() { Some(arguments.attribute()?) } else { None };
                self.edit(place, |rewriter| rewriter.set_attr(id, &name, value))
            }
            _ => {
                let location = parse_location(&arguments.string()?)?;
                self.edit(place, |rewriter| rewriter.silently().set_location(id, location))
            }
        }
    }

    fn change_value(&mut self, command: &str, arguments: &mut Arguments) -> Answer<()> {
        let handle = arguments.number()?;
        let value = self.value(handle)?;
        let place = split(handle).0;
        let id = value.id();
        let owner = value.defining_op().or_else(|| value.parent_block()?.parent_op());
        let mut touched: Vec<_> = value.users().map(|user| self.op_handle(user)).collect();
        if command == "replaceAllUses" {
            let new = self.value_at(place, arguments)?;
            self.effects.touched.append(&mut touched);
            return self.edit(place, |rewriter| rewriter.replace_all_uses(id, new));
        }
        let ty = arguments.ty()?;
        let owner = owner.expect("a live value has an owner");
        touched.push(self.op_handle(owner));
        let owner = owner.id();
        self.effects.touched.append(&mut touched);
        self.edit(place, |rewriter| rewriter.modify(owner, |body| body.set_type(id, ty)))
    }

    fn change_block(&mut self, command: &str, arguments: &mut Arguments) -> Answer {
        let handle = arguments.number()?;
        let owner = self.block(handle)?.parent_op().expect("a live block is in an op");
        let location = owner.location();
        let owner = self.op_handle(owner);
        self.effects.touched.push(owner);
        let block = self.block(handle)?;
        let place = split(handle).0;
        let id = block.id();
        match command {
            "addArgument" => {
                let ty = arguments.ty()?;
                let value = self.edit(place, |rewriter| rewriter.silently().add_argument(id, ty, location))?;
                return Ok(join(place, value.index()).into());
            }
            "eraseArgument" => {
                let argument = block.argument(arguments.index(block.arguments().len())?);
                if let Some(user) = argument.users().next() {
                    return Err(refusal(format_args!(
                        "the argument cannot be erased: '{}' still uses it",
                        user.name()
                    )));
                }
                let argument = argument.id();
                self.edit(place, |rewriter| rewriter.silently().erase_arguments(id, |other| other.id() == argument))?;
            }
            _ => {
                if let Some(user) = outside_user(block) {
                    return Err(refusal(format_args!("the block cannot be erased: '{}' still uses it", user.name())));
                }
                self.edit(place, |rewriter| rewriter.erase_block(id))?;
            }
        }
        Ok(JsValue::UNDEFINED)
    }

    fn append_block(&mut self, arguments: &mut Arguments) -> Answer<f64> {
        let handle = arguments.number()?;
        let region = self.region(handle)?;
        let place = split(handle).0;
        let types = arguments.each(Arguments::ty)?;
        let location = region.parent_op().map_or(Location::UNKNOWN, Op::location);
        let owner = region.parent_op().map(|op| self.op_handle(op));
        let region = region.id();
        self.effects.touched.extend(owner);
        let block = self.edit(place, |rewriter| rewriter.set_location(location).create_block(region, None, &types))?;
        Ok(join(place, block.index()))
    }

    /// The note shows the op as it is now, since the callback may go on to erase it.
    fn emit(&mut self, arguments: &mut Arguments) -> Answer<()> {
        let op = self.op(arguments.number()?)?;
        let severity = match arguments.string()?.as_str() {
            "error" => Severity::Error,
            "warning" => Severity::Warning,
            _ => Severity::Remark,
        };
        let mut diagnostic = op.diagnostic(severity, arguments.string()?);
        passlab::syntax::attach_current_op(&mut diagnostic, op.body().root(), true, &Default::default());
        diagnostic.op = None;
        self.effects.diagnostics.push(diagnostic);
        Ok(())
    }
}

fn crosses_isolation(kind: &str) -> JsValue {
    refusal(format_args!("the {kind} is in another isolated op, such as another function"))
}

/// Whether `op` or an op inside it defines the value.
fn is_inside(value: Value<'_>, op: Op<'_>) -> bool {
    value.defining_op() == Some(op) || value.is_defined_inside(op)
}

/// An op outside the block that branches to it or uses one of its values.
fn outside_user(block: Block<'_>) -> Option<Op<'_>> {
    let values = block.arguments().chain(block.walk().flat_map(Op::results));
    let mut users = values.flat_map(Value::users).chain(block.uses().map(|edge| edge.op));
    users.find(|&user| block.ancestor_of(user).is_none())
}

/// The levels of regions in an op.
fn height(op: Op<'_>) -> usize {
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
