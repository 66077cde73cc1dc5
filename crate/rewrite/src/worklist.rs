//! The ops that the greedy driver has yet to visit.

use std::cell::RefCell;

use passlab_ir::{Body, Listener, Op, OpId, RegionId, Value};
use rustc_hash::FxHashSet;

/// Up to this many, looking at an operand twice costs less than remembering it.
const FEW_OPERANDS: usize = 16;

/// A stack with no repeats. The driver and its rewriter both hold it, hence the cell.
pub(crate) struct Worklist {
    scope: RegionId,
    /// Whether the scope holds every op of the body but the root.
    is_whole_body: bool,
    state: RefCell<State>,
}

struct State {
    stack: Vec<OpId>,
    is_queued: Vec<bool>,
}

impl State {
    #[inline]
    fn push(&mut self, op: OpId) {
        if op.index() >= self.is_queued.len() {
            self.is_queued.resize(op.index() * 2 + 1, false);
        }
        if !std::mem::replace(&mut self.is_queued[op.index()], true) {
            self.stack.push(op);
        }
    }
}

impl Worklist {
    pub fn new(body: &Body, scope: RegionId) -> Self {
        let is_whole_body = body.root().regions().map(|region| region.id()).eq([scope]);
        let state =
            State { stack: Vec::with_capacity(body.op_capacity()), is_queued: vec![false; body.op_capacity() * 2] };
        Self { scope, is_whole_body, state: RefCell::new(state) }
    }

    /// Queues an op and those around it, if it is within the scope.
    pub fn push(&self, op: Op<'_>) {
        let is_outermost = |op: Op<'_>| op.parent_region().is_some_and(|region| region.id() == self.scope);
        if op.block().is_none() || !(self.is_whole_body || op.ancestors().any(is_outermost)) {
            return;
        }
        let mut state = self.state.borrow_mut();
        for op in op.ancestors() {
            state.push(op.id());
            if is_outermost(op) {
                break;
            }
        }
    }

    /// Queues an op within the scope, without those around it.
    #[inline]
    pub fn push_alone(&self, op: OpId) {
        self.state.borrow_mut().push(op);
    }

    #[inline]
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
        // Each look at a value passes over the op's own uses of it.
        let has_few = op.operands().len() <= FEW_OPERANDS;
        let mut seen = FxHashSet::default();
        let operands = op.operands().filter(|operand| has_few || seen.insert(operand.id()));
        operands.filter(is_nearly_unused).filter_map(Value::defining_op).for_each(|source| self.push(source));
    }
}
