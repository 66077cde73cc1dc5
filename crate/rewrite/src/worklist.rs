//! The ops that the greedy driver has yet to visit.

use std::cell::RefCell;

use passlab_ir::{Body, Listener, Op, OpId, RegionId, Value};

/// A stack with no repeats. The driver and its rewriter both hold it, hence the cell.
pub(crate) struct Worklist {
    scope: RegionId,
    /// Whether the scope holds every op of the body but the root.
    is_whole_body: bool,
    state: RefCell<State>,
}

#[derive(Default)]
struct State {
    stack: Vec<OpId>,
    is_queued: Vec<bool>,
}

impl Worklist {
    pub fn new(body: &Body, scope: RegionId) -> Self {
        let is_whole_body = body.root().regions().map(|region| region.id()).eq([scope]);
        Self { scope, is_whole_body, state: RefCell::default() }
    }

    /// Queues an op and those around it, if it is within the scope.
    pub fn push(&self, op: Op<'_>) {
        let is_outermost = |op: Op<'_>| op.parent_region().is_some_and(|region| region.id() == self.scope);
        if op.block().is_none() || !(self.is_whole_body || op.ancestors().any(is_outermost)) {
            return;
        }
        let State { stack, is_queued } = &mut *self.state.borrow_mut();
        if is_queued.len() < op.body().op_capacity() {
            is_queued.resize(op.body().op_capacity() + 64, false);
        }
        for op in op.ancestors() {
            if !std::mem::replace(&mut is_queued[op.id().index()], true) {
                stack.push(op.id());
            }
            if is_outermost(op) {
                break;
            }
        }
    }

    pub fn pop(&self, body: &Body) -> Option<OpId> {
        let State { stack, is_queued } = &mut *self.state.borrow_mut();
        loop {
            let op = stack.pop()?;
            is_queued[op.index()] = false;
            if !body.op(op).is_erased() {
                return Some(op);
            }
        }
    }

    pub fn reverse(&self) {
        self.state.borrow_mut().stack.reverse();
    }

    pub fn clear(&self) {
        let State { stack, is_queued } = &mut *self.state.borrow_mut();
        stack.drain(..).for_each(|op| is_queued[op.index()] = false);
    }
}

impl Listener for &Worklist {
    fn inserted(&mut self, op: Op<'_>) {
        self.push(op);
    }

    fn modified(&mut self, op: Op<'_>) {
        self.push(op);
    }

    /// An operand that is left with no user is dead, and one with a single user may now match a pattern.
    fn erasing(&mut self, op: Op<'_>) {
        let is_nearly_unused = |value: &Value<'_>| {
            let mut others = value.users().filter(|&user| user != op);
            others.next().is_none_or(|first| others.all(|user| user == first))
        };
        op.operands().filter(is_nearly_unused).filter_map(Value::defining_op).for_each(|source| self.push(source));
    }
}
