//! Letting slices drop their dimensions of size 1, with a reshape to make up for it.

use passlab_core::indexing::{Reassociation, Slice};
use passlab_ir::{OpId, Position, Rewriter, require};

use crate::linalg::shape_of;
use crate::tensor::{self, ParallelInsertSlice};

/// Each dimension of size 1 joins the next that has another size, or else the last. `None` if that changes nothing.
fn groups(shape: &[i64]) -> Option<Reassociation> {
    require!(shape.contains(&1), "no dimension has the size 1");
    let mut lengths: Vec<_> = shape.split_inclusive(|&size| size != 1).map(<[i64]>::len).collect();
    if shape.ends_with(&[1]) {
        let trailing = lengths.pop()?;
        lengths.last_mut().into_iter().for_each(|last| *last += trailing);
    }
    Some(Reassociation::from_lengths(lengths))
}

pub fn extract_without_units(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.op(id);
    let shape = shape_of(op.result(0).ty());
    let groups = groups(shape)?;
    let source = op.operand(0).id();
    let slice = Slice::of(op);
    let reduced = tensor::build_extract_slice(rewriter, source, &slice, &groups.collapse(shape)).value();
    let expanded = tensor::expand_to(rewriter, reduced, &groups, shape);
    rewriter.replace_op(id, &[expanded]);
    Some(())
}

pub fn insert_without_units(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.op(id);
    let groups = groups(shape_of(op.operand(0).ty()))?;
    let source = op.operand(0).id();
    let outermost = if op.is(&ParallelInsertSlice) { op.parent_op()?.id() } else { id };
    let reduced = rewriter.inside(Position::Before(outermost), |rewriter| tensor::collapse(rewriter, source, &groups));
    let op = rewriter.op(id);
    let slice = Slice::of(op);
    let def = op.def();
    let dest = op.operand(1).id();
    let types = op.results().types();
    slice.add_to(rewriter.build(def).operand(reduced).operand(dest)).results(&types).replace(id);
    Some(())
}
