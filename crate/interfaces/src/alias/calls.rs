//! Which arguments of a function the calls in its module make overlap.
//!
//! Every function starts with distinct arguments. Each call then adds what its caller knows of the operands, and a
//! callee that learns something has its own calls looked at again, until nothing changes.

use passlab_ir::interfaces::{Call, Function};
use passlab_ir::{Name, Op, Region, Type, Value, ValueId, Values};
use passlab_pass::PassContext;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Aliases, Origin, escape};

/// How the arguments of one function may overlap with each other and with other memory.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ArgumentAliases {
    /// Empty if all are distinct.
    arguments: Vec<Argument>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Argument {
    /// The first of the arguments that may overlap with this one, itself included.
    group: usize,
    /// Whether code that is not given it could get at it.
    is_exposed: bool,
    may_be_global: bool,
}

impl ArgumentAliases {
    /// Each argument may be any memory.
    pub fn unknown(function: Op<'_>) -> Self {
        Self { arguments: vec![Argument { group: 0, is_exposed: true, may_be_global: true }; arity(function)] }
    }

    /// Those of the function that a pass runs on. The pass's `survey` must give the [`CallAliases`].
    pub fn of_pass(cx: &PassContext) -> Self {
        match cx.surveyed::<CallAliases>() {
            Some(calls) => calls.of_function(cx.op()),
            None if cx.ancestors().next().is_none() => Self::default(),
            None => Self::unknown(cx.op()),
        }
    }

    fn group(&self, index: usize) -> usize {
        self.arguments.get(index).map_or(index, |argument| argument.group)
    }

    pub(super) fn may_overlap(&self, left: usize, right: usize) -> bool {
        self.group(left) == self.group(right)
    }

    pub(super) fn is_exposed(&self, index: usize) -> bool {
        self.arguments.get(index).is_some_and(|argument| argument.is_exposed)
    }

    pub(super) fn may_be_global(&self, index: usize) -> bool {
        self.arguments.get(index).is_some_and(|argument| argument.may_be_global)
    }

    fn join(&mut self, left: usize, right: usize) {
        let kept = self.group(left).min(self.group(right));
        let lost = self.group(left).max(self.group(right));
        if kept != lost {
            self.arguments.iter_mut().filter(|argument| argument.group == lost).for_each(|it| it.group = kept);
        }
    }

    /// Allows for one call.
    fn admit<'a>(&mut self, call: Op<'a>, operands: Values<'a>, caller: &Aliases) {
        let distinct = |group| Argument { group, is_exposed: false, may_be_global: false };
        self.arguments.extend((self.arguments.len()..operands.len()).map(distinct));
        let buffers = operands.enumerate().filter(|(_, operand)| refers_to_memory(operand.ty()));
        let origins: Vec<_> = buffers.map(|(index, operand)| (index, Origin::of(operand))).collect();
        let mut first_with = FxHashMap::default();
        for &(index, origin) in &origins {
            let is_earlier = |buffer: Value<'a>, escape: Op<'a>| {
                let runs_once = call.block() == buffer.parent_block();
                !(escape == call && runs_once) && escape::may_precede(buffer, escape, call)
            };
            let (key, may_be_global) = match origin {
                Origin::Allocation(buffer) => (Key::Value(buffer.id()), false),
                Origin::Unknown(value) => (Key::Value(value.id()), true),
                Origin::Global(name) => (Key::Global(name), true),
                Origin::Argument(argument) => {
                    let index = argument.index();
                    (Key::Group(caller.arguments.group(index)), caller.arguments.may_be_global(index))
                }
            };
            self.arguments[index].is_exposed |= caller.is_exposed(origin, &is_earlier);
            self.arguments[index].may_be_global |= may_be_global;
            self.join(index, *first_with.entry(key).or_insert(index));
        }
        // Only these can overlap with memory of another origin.
        let is_vague = |origin: Origin<'_>| match origin {
            Origin::Argument(argument) => caller.arguments.may_be_global(argument.index()),
            _ => matches!(origin, Origin::Unknown(_)),
        };
        for &(index, origin) in origins.iter().filter(|&&(_, origin)| is_vague(origin)) {
            for &(other, other_origin) in &origins {
                if !self.may_overlap(index, other) && caller.may_alias(origin, other_origin) {
                    self.join(index, other);
                }
            }
        }
        // What escapes through one argument is exposed through those that overlap with it.
        for &(index, _) in &origins {
            let group = self.group(index);
            if group != index {
                self.arguments[index].is_exposed = true;
                self.arguments[group].is_exposed = true;
            }
        }
    }
}

/// Operands with one key overlap.
#[derive(PartialEq, Eq, Hash)]
enum Key {
    Value(ValueId),
    Global(Name),
    Group(usize),
}

fn refers_to_memory(ty: Type) -> bool {
    ty.is_memref() || ty.is_tensor()
}

fn arity(function: Op<'_>) -> usize {
    function.regions().next().and_then(Region::entry).map_or(0, |entry| entry.arguments().len())
}

/// The [`ArgumentAliases`] of each function of a module.
pub struct CallAliases(FxHashMap<Name, ArgumentAliases>);

impl CallAliases {
    pub fn of_function(&self, function: Op<'_>) -> ArgumentAliases {
        function.symbol_name().and_then(|name| self.0.get(&name)).cloned().unwrap_or_default()
    }

    pub fn of(module: Op<'_>) -> Self {
        let members: Vec<_> = module.regions().flat_map(Region::ops).map(Op::contents).collect();
        let named = members.iter().enumerate().filter(|(_, member)| member.interface::<Function>().is_some());
        let functions: FxHashMap<_, _> = named.filter_map(|(at, member)| Some((member.symbol_name()?, at))).collect();
        let mut known = vec![ArgumentAliases::default(); members.len()];
        for name in indirect_callees(module) {
            functions.get(&name).into_iter().for_each(|&at| known[at] = ArgumentAliases::unknown(members[at]));
        }
        let mut pending: Vec<_> = (0..members.len()).collect();
        let mut is_pending = vec![true; members.len()];
        while let Some(caller) = pending.pop() {
            is_pending[caller] = false;
            let aliases = Aliases::new(known[caller].clone());
            for call in members[caller].walk() {
                let name = call.called_symbol().and_then(|symbol| symbol.as_flat_symbol_ref());
                let callee = name.and_then(|name| functions.get(&name));
                let Some((&callee, interface)) = callee.zip(call.interface::<Call>()) else { continue };
                let before = known[callee].clone();
                known[callee].admit(call, call.operands().slice((interface.arguments)(call)), &aliases);
                if known[callee] != before && !std::mem::replace(&mut is_pending[callee], true) {
                    pending.push(callee);
                }
            }
        }
        Self(functions.into_iter().map(|(name, at)| (name, std::mem::take(&mut known[at]))).collect())
    }
}

/// The symbols that a call through a value might lead to.
fn indirect_callees(module: Op<'_>) -> FxHashSet<Name> {
    let mut names = FxHashSet::default();
    if module.walk_deep().any(|op| op.interface::<Call>().is_some() && op.called_symbol().is_none()) {
        for op in module.walk_deep().filter(|op| op.interface::<Call>().is_none()) {
            op.for_each_symbol_ref(&mut |reference| names.extend(reference.as_flat_symbol_ref()));
        }
    }
    names
}
