//! Hearing of the changes that a rewriter makes.

use std::cell::RefCell;

use crate::{Op, Value, ValueId};

/// Each method does nothing unless it is overridden. A pair of listeners is one, which tells the first and then the second.
pub trait Listener {
    /// The op was created or moved.
    fn inserted(&mut self, _op: Op<'_>) {}
    fn modified(&mut self, _op: Op<'_>) {}
    /// These values, of the op's body, are about to take the place of its results. Its erasure follows.
    fn replaced(&mut self, _op: Op<'_>, _values: &[ValueId]) {}
    /// A value is about to get all uses of another.
    fn uses_replaced(&mut self, _old: Value<'_>, _new: ValueId) {}
    /// The op is about to go. Those inside it have gone already.
    fn erasing(&mut self, _op: Op<'_>) {}
}

/// A listener that a driver hands to the rewriter of each body that it visits.
pub type SharedListener<'a> = &'a RefCell<dyn Listener>;

/// Implements [`Listener`] by passing each notification to some others.
macro_rules! forward {
    (|$this:ident| $($inner:expr),*) => {
        fn inserted(&mut self, op: Op<'_>) {
            let $this = self;
            $($inner.inserted(op);)*
        }

        fn modified(&mut self, op: Op<'_>) {
            let $this = self;
            $($inner.modified(op);)*
        }

        fn replaced(&mut self, op: Op<'_>, values: &[ValueId]) {
            let $this = self;
            $($inner.replaced(op, values);)*
        }

        fn uses_replaced(&mut self, old: Value<'_>, new: ValueId) {
            let $this = self;
            $($inner.uses_replaced(old, new);)*
        }

        fn erasing(&mut self, op: Op<'_>) {
            let $this = self;
            $($inner.erasing(op);)*
        }
    };
}

impl<A: Listener, B: Listener> Listener for (A, B) {
    forward!(|pair| pair.0, pair.1);
}

impl Listener for SharedListener<'_> {
    forward!(|cell| cell.borrow_mut());
}
