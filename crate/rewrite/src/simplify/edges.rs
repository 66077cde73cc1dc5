//! Changing the operands that branches pass to blocks.

use passlab_ir::interfaces::Branch;
use passlab_ir::{Block, BlockId, Body, Op, OpId, Use, ValueIds};
use rustc_hash::FxHashMap;

/// A branch, and the index of one of its successors.
pub type Edge = (OpId, usize);

/// Each edge into a block, unless one comes from an op whose operands cannot be changed.
pub(super) fn editable_edges(block: Block<'_>) -> Option<Vec<(Edge, &'static Branch)>> {
    block.uses().map(editable).collect()
}

fn editable(edge: Use<'_>) -> Option<(Edge, &'static Branch)> {
    Some(((edge.op.id(), edge.index), edge.op.interface::<Branch>()?))
}

/// Has each edge pass more values. An op that is no [`Branch`], or is erased, is left alone.
pub fn extend_edges(body: &mut Body, additions: &[(Edge, ValueIds)]) {
    let mut edits = Edits::default();
    for ((op, successor), values) in additions {
        let op = body.op(*op);
        if let Some(branch) = op.interface::<Branch>().filter(|_| !op.is_erased()) {
            edits.operands(op, branch, *successor).extend_from_slice(values);
        }
    }
    edits.apply(body);
}

/// Erases each block's arguments whose flag is set. They have no uses but the operands that go with them, which are
/// erased from each [`Branch`] into the block. Tells whether there were any.
pub fn erase_block_arguments(body: &mut Body, unwanted: &[(BlockId, Vec<bool>)]) -> bool {
    let unwanted = unwanted.iter().filter(|(_, flags)| flags.contains(&true));
    let mut edits = Edits::default();
    for (block, flags) in unwanted.clone() {
        for ((op, successor), branch) in body.block(*block).uses().filter_map(editable) {
            let mut flags = flags[(branch.produced)(body.op(op), successor)..].iter();
            edits.operands(body.op(op), branch, successor).retain(|_| flags.next() == Some(&false));
        }
    }
    edits.apply(body);
    unwanted.clone().for_each(|(block, flags)| body.erase_arguments(*block, |argument| flags[argument.index()]));
    unwanted.count() > 0
}

/// A switch is written whole however little of it changes, so its edits are gathered first.
#[derive(Default)]
struct Edits {
    /// An op's entry moves to the end with each edit, since the order of writing shows in the use lists.
    entries: Vec<Option<(OpId, &'static Branch, Vec<ValueIds>)>>,
    places: FxHashMap<OpId, usize>,
}

impl Edits {
    fn operands(&mut self, op: Op<'_>, branch: &'static Branch, successor: usize) -> &mut ValueIds {
        let known = self.places.insert(op.id(), self.entries.len()).and_then(|place| self.entries[place].take());
        let passed = || (0..op.successors().len()).map(|index| branch.operands_for(op, index).ids()).collect();
        let place = self.entries.len();
        self.entries.push(None);
        &mut self.entries[place].insert(known.unwrap_or_else(|| (op.id(), branch, passed()))).2[successor]
    }

    fn apply(self, body: &mut Body) {
        self.entries.into_iter().flatten().for_each(|(op, branch, passed)| (branch.set_forwarded)(body, op, &passed));
    }
}
