//! Ops that put one tensor into a part of another.

use passlab_core::arith::{AddI, MulI, SubI};
use passlab_core::indexing::{Slice, dropped_dimensions, known, mixed, statics_of};
use passlab_core::memref::without_dropped;
use passlab_interfaces::destination::destination_of;
use passlab_ir::{Body, FoldResult, MAX_NESTING, Op, Use, Value};
use passlab_loops::affine::Apply;
use passlab_structured::bufferization::MaterializeInDestination;
use passlab_structured::linalg::CopyOp;
use passlab_structured::tensor::{Dim, Empty, ExtractSlice, InsertSlice, ParallelInsertSlice};

use super::{Facts, Traversal};

/// Such an op, whose first operand goes into its second.
#[derive(Clone, Copy)]
pub struct Insertion<'a> {
    pub op: Op<'a>,
    /// `false` if the part is the whole.
    pub has_slice: bool,
}

impl<'a> Insertion<'a> {
    pub fn of(op: Op<'a>) -> Option<Self> {
        let has_slice = op.is(&InsertSlice) || op.is(&ParallelInsertSlice);
        let is_whole = op.is(&MaterializeInDestination) || op.is(&CopyOp) && op.operands().len() == 2;
        (has_slice || is_whole).then_some(Self { op, has_slice })
    }

    pub fn source(self) -> Value<'a> {
        self.op.operand(0)
    }

    pub fn destination(self) -> Value<'a> {
        self.op.operand(1)
    }

    /// Whether the value is a result that is just the part that this op writes to.
    fn is_target(self, value: Value<'_>) -> bool {
        match value.defining_op() {
            Some(_) if !self.has_slice => value == self.destination(),
            Some(op) => op.is(&ExtractSlice) && op.operand(0) == self.destination() && have_same_slice(op, self.op),
            None => false,
        }
    }

    /// Whether the value lies in the part that this op writes to, by every path that it can come.
    fn holds(self, value: Value<'_>, facts: &Facts<'_>) -> bool {
        // A value from before the destination cannot have been taken out of it.
        let is_too_early = |value: Value<'_>| match (value.defining_op(), self.destination().defining_op()) {
            (Some(op), Some(maker)) => op.block() == maker.block() && !maker.is_before(op),
            _ => false,
        };
        let how = Traversal { with_leaves: true, ..Traversal::default() };
        let ends = facts.search(value, how, &|value| self.is_target(value) || is_too_early(value));
        ends.into_iter().all(|value| self.is_target(value))
    }
}

/// Whether the write leaves alone all that the read needs, because one of them is an insertion.
pub fn touch_different_parts(read: Use<'_>, write: Use<'_>, facts: &Facts<'_>) -> bool {
    let value_read = read.op.operand(read.index);
    if let Some(insertion) = Insertion::of(read.op) {
        // Of its destination, an insertion needs only what lies outside the part.
        if read.index == 1 && insertion.holds(write.op.operand(write.index), facts) {
            return true;
        }
    }
    // Putting a part back where it already is changes nothing.
    Insertion::of(write.op).is_some_and(|insertion| {
        write.index == 1 && value_read == insertion.source() && insertion.holds(value_read, facts)
    })
}

fn have_same_slice(left: Op<'_>, right: Op<'_>) -> bool {
    let entries = |op| {
        let Slice { offsets, sizes, strides } = Slice::of(op);
        [offsets, sizes, strides].concat()
    };
    let (body, left, right) = (left.body(), entries(left), entries(right));
    left.len() == right.len() && left.into_iter().zip(right).all(|(left, right)| are_equal(body, left, right, 4))
}

/// For the `tensor.dim` of a slice or of a new tensor, the size that this was made with.
fn given_size(body: &Body, entry: FoldResult) -> Option<FoldResult> {
    let FoldResult::Value(value) = entry else { return None };
    let dim = body.value(value).defined_by::<Dim>()?;
    let dimension = usize::try_from(dim.index().constant_i64()?).ok()?;
    let updates = std::iter::successors(Some(dim.source()), |&tensor| destination_of(tensor));
    let maker = updates.take(MAX_NESTING).last()?.defining_op()?;
    let shape = dim.source().ty().shape()?;
    if maker.is(&Empty) {
        return mixed(shape, maker.operands()).get(dimension).copied();
    }
    let sizes = maker.is(&ExtractSlice).then(|| Slice::of(maker).sizes)?;
    let dropped = dropped_dimensions(&statics_of(&sizes), shape)?;
    without_dropped(sizes, &dropped).get(dimension).copied()
}

/// Whether two indices are the same constant or value, or the same arithmetic on such, looking `depth` ops back.
fn are_equal(body: &Body, left: FoldResult, right: FoldResult, depth: usize) -> bool {
    let [left, right] = [left, right].map(|entry| given_size(body, entry).unwrap_or(entry));
    if left == right || known(body, left).is_some_and(|number| known(body, right) == Some(number)) {
        return true;
    }
    let maker = |entry| match entry {
        FoldResult::Value(value) if depth > 0 => body.value(value).defining_op(),
        _ => None,
    };
    let (Some(left), Some(right)) = (maker(left), maker(right)) else { return false };
    let is_arithmetic = left.is(&Apply) || left.is(&AddI) || left.is(&SubI) || left.is(&MulI) || left.is(&Dim);
    is_arithmetic
        && right.is(left.def())
        && left.property_slots() == right.property_slots()
        && left
            .operands()
            .zip(right.operands())
            .all(|(left, right)| are_equal(body, left.into(), right.into(), depth - 1))
}
