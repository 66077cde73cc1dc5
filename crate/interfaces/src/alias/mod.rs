//! Whether two values may refer to the same memory.
//!
//! Views lead back to an [`Origin`]. Two allocations never overlap, nor do two globals. A value of unknown origin, such
//! as the result of a call, may be any global, and any buffer that has escaped by then: one that was given to an op
//! which could keep it or hand it on. A function's arguments overlap where a call in the module makes them, which
//! [`CallAliases`] finds out. Callers outside the module are taken to pass buffers that nothing else refers to.

mod calls;
mod escape;

use std::cell::RefCell;
use std::rc::Rc;

pub use calls::{ArgumentAliases, CallAliases};
pub use escape::may_be_written;
use passlab_ir::{Block, Effect, EffectKind, Name, Op, OpId, Value, ValueId};
use rustc_hash::FxHashMap;

/// An op with results that look into the memory of its operands.
pub struct ViewLike {
    /// The operand that a result looks into, if it does.
    pub source: fn(result: Value<'_>) -> Option<Value<'_>>,
}

impl ViewLike {
    pub const OF_FIRST_OPERAND: Self =
        Self { source: |result| Some(result.defining_op().filter(|_| result.index() == 0)?.operand(0)) };
}

/// An op whose result is the memory of a symbol.
pub struct GlobalBuffer {
    pub symbol: fn(Op<'_>) -> Name,
}

/// The value that this one is a view of.
pub fn view_source(view: Value<'_>) -> Option<Value<'_>> {
    (view.defining_op()?.interface::<ViewLike>()?.source)(view)
}

/// The value, its source, the source of that, and so on.
fn view_chain(view: Value<'_>) -> impl Iterator<Item = Value<'_>> {
    // Views in unreachable code may form a cycle.
    std::iter::successors(Some(view), |&view| view_source(view)).take(view.body().op_capacity() + 1)
}

/// The memref that a memref is a view of, through any number of views.
pub fn behind_views(view: Value<'_>) -> Value<'_> {
    view_chain(view).take_while(|source| source.ty().is_memref()).last().unwrap_or(view)
}

/// Where the memory behind a value comes from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Origin<'a> {
    Allocation(Value<'a>),
    /// An argument of the function.
    Argument(Value<'a>),
    Global(Name),
    /// Any other value that is not a view.
    Unknown(Value<'a>),
}

impl<'a> Origin<'a> {
    pub fn of(value: Value<'a>) -> Self {
        let base = view_chain(value).last().unwrap_or(value);
        let Some(maker) = base.defining_op() else {
            let function = base.argument_of().filter(|block| block.is_entry()).and_then(Block::parent_op);
            return if function == Some(base.body().root()) { Self::Argument(base) } else { Self::Unknown(base) };
        };
        let allocated = Effect { kind: EffectKind::Allocate, on: Some(base) };
        match maker.interface::<GlobalBuffer>() {
            Some(global) => Self::Global((global.symbol)(maker)),
            None if maker.effects().is_some_and(|effects| effects.contains(&allocated)) => Self::Allocation(base),
            None => Self::Unknown(base),
        }
    }
}

/// The answers for one function. They hold while its ops only move.
pub struct Aliases {
    arguments: ArgumentAliases,
    /// For each allocation and argument that was asked about, the ops through which it escapes.
    escapes: RefCell<FxHashMap<ValueId, Rc<[OpId]>>>,
}

impl Aliases {
    pub fn new(arguments: ArgumentAliases) -> Self {
        Self { arguments, escapes: RefCell::default() }
    }

    /// Whether memory of these two origins may overlap.
    pub fn may_alias<'a>(&self, left: Origin<'a>, right: Origin<'a>) -> bool {
        use Origin::{Allocation, Argument, Global, Unknown};
        match (left, right) {
            _ if left == right => true,
            (Unknown(value), other) | (other, Unknown(value)) => self.may_be(value, other),
            (Argument(left), Argument(right)) => self.arguments.may_overlap(left.index(), right.index()),
            (Argument(argument), Global(_)) | (Global(_), Argument(argument)) => {
                self.arguments.may_be_global(argument.index())
            }
            (Allocation(_) | Global(_), _) | (_, Allocation(_)) => false,
        }
    }

    /// Whether an op whose effects are not known could touch memory of this origin.
    pub fn may_reach<'a>(&self, op: Op<'a>, origin: Origin<'a>) -> bool {
        self.is_exposed(origin, &|buffer, escape| escape::may_precede(buffer, escape, op))
    }

    /// Whether a value of unknown origin may refer to memory of this one.
    fn may_be<'a>(&self, unknown: Value<'a>, origin: Origin<'a>) -> bool {
        // The argument of a block is taken to get its value when the block ends, which is no earlier than it does.
        let definition = unknown.defining_op().or_else(|| unknown.argument_of()?.last_op());
        let is_older = |buffer: Value<'a>| {
            let holder = unknown.parent_block().zip(buffer.defining_op()).and_then(|(block, op)| block.ancestor_of(op));
            holder.is_some_and(|holder| unknown.defining_op().is_none_or(|maker| maker.is_before(holder)))
        };
        match origin {
            Origin::Allocation(buffer) if is_older(buffer) => false,
            _ => definition.is_none_or(|op| self.may_reach(op, origin)),
        }
    }

    /// Whether code that was not given a buffer could get at it, by way of the escapes that `counts` takes.
    fn is_exposed<'a>(&self, origin: Origin<'a>, counts: &dyn Fn(Value<'a>, Op<'a>) -> bool) -> bool {
        let has_escaped = |buffer: Value<'a>| {
            let find = || escape::escapes(buffer).into_iter().map(Op::id).collect();
            let escapes = self.escapes.borrow_mut().entry(buffer.id()).or_insert_with(find).clone();
            escapes.iter().any(|&escape| counts(buffer, buffer.body().op(escape)))
        };
        match origin {
            Origin::Allocation(buffer) => has_escaped(buffer),
            Origin::Argument(argument) => self.arguments.is_exposed(argument.index()) || has_escaped(argument),
            Origin::Global(_) | Origin::Unknown(_) => true,
        }
    }
}
