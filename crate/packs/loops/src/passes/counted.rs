//! What `scf.for` and `affine.for` have in common: a counter, and values that go from one iteration to the next.

use passlab_core::region_branch::rebuild;
use passlab_core::scf;
use passlab_ir::{Block, Op, OpId, OpState, Rewriter, Value, ValueId, Values};

use crate::affine;

/// A loop of either kind.
#[derive(Clone, Copy)]
pub struct Counted<'a> {
    pub op: Op<'a>,
}

impl<'a> Counted<'a> {
    pub fn of(op: Op<'a>) -> Option<Self> {
        (op.is(&scf::For) || op.is(&affine::For)).then_some(Self { op })
    }

    pub fn body(self) -> Block<'a> {
        self.op.region(0).entry().expect("a verified loop has a body")
    }

    pub fn counter(self) -> Value<'a> {
        self.body().argument(0)
    }

    pub fn carried(self) -> Values<'a> {
        self.body().arguments().slice(1..)
    }

    pub fn terminator(self) -> Op<'a> {
        self.body().last_op().expect("a verified loop has a terminator")
    }

    /// The number of operands ahead of the initial values.
    pub fn first_init(self) -> usize {
        self.op.operands().len() - self.op.results().len()
    }

    pub fn inits(self) -> Values<'a> {
        self.op.operands().slice(self.first_init()..)
    }

    /// The operands that decide how often the loop runs.
    pub fn range_operands(self) -> Values<'a> {
        self.op.operands().slice(..self.first_init())
    }

    /// This loop and those of its kind inside it, for as long as each is all that the last one holds.
    pub fn perfect_nest(self) -> Vec<Self> {
        let only_child = |outer: &Self| {
            let inner = outer.body().first_op().filter(|inner| inner.next() == Some(outer.terminator()))?;
            inner.is(self.op.def()).then_some(Self { op: inner })
        };
        std::iter::successors(Some(self), only_child).collect()
    }

    /// Whether all that this loop carries goes straight through `inner`, and nowhere else.
    pub fn only_threads_through(self, inner: Self) -> bool {
        self.carried().eq(inner.inits())
            && self.terminator().operands().eq(inner.op.results())
            && self.carried().all(Value::has_one_use)
    }
}

/// Replaces a loop by one that also carries values from `inits`, and yields `yielded` for them.
pub fn carry_more(rewriter: &mut Rewriter<'_>, op: OpId, inits: &[ValueId], yielded: &[ValueId]) -> OpId {
    let old = Counted { op: rewriter.op(op) };
    let (block, end, count) = (old.body().id(), old.terminator().id(), old.op.results().len());
    let mut state = OpState::like(old.op);
    if let Some(&[lower, upper, carried]) = old.op.operand_segments() {
        state.attributes.clear();
        state.set_operand_segments(&[lower, upper, carried + inits.len() as i64]);
    }
    for &init in inits {
        let (ty, location) = (rewriter.value(init).ty(), rewriter.value(init).location());
        state.operands.push(init);
        state.result_types.push(ty);
        rewriter.silently().add_argument(block, ty, location);
    }
    let all_yielded = [&rewriter.op(end).operands().ids()[..], yielded].concat();
    rewriter.set_operands(end, &all_yielded);
    let new = rebuild(rewriter, op, state);
    let results = rewriter.op(new).results().slice(..count).ids();
    rewriter.replace_op(op, &results);
    new
}
