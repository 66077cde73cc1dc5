//! Writing regions and blocks.

use passlab_ir::text::{AttrPrinter, OpPrinter, RegionParts, separated};
use passlab_ir::{Block, Op, Region, Traits, on_pool};
use rayon::prelude::*;
use smallvec::SmallVec;

use super::draft::Draft;
use super::ops::OpWriter;

/// With fewer ops than this in a block's functions, waking other threads costs more than it saves.
const PARALLEL_OPS: usize = 2000;
/// Few enough that the threads end together.
const MOST_STUBS_PER_TASK: usize = 16;

impl OpWriter<'_> {
    /// `{ … }`.
    pub(super) fn blocks(&mut self, region: Region<'_>, parts: RegionParts) {
        if self.printer.options.skip_regions {
            return self.text("{...}");
        }
        self.text("{\n");
        let inner_dialect = region.parent_op().map_or("", |op| op.def().default_dialect);
        let outer_dialect = std::mem::replace(&mut self.default_dialect, inner_dialect);
        for block in region.blocks() {
            if self.ops_left() == 0 {
                break;
            }
            let has_label = !block.is_entry()
                || (parts.empty_block && block.first_op().is_none())
                || (parts.entry_arguments && !block.arguments().is_empty());
            if has_label {
                self.label(block);
            }
            self.indentation += 1;
            self.ops(block, parts.terminators || !block.is_entry());
            self.indentation -= 1;
        }
        self.default_dialect = outer_dialect;
        self.start_line();
        self.text("}");
    }

    /// `^bb1(%0: i32):  // pred: ^bb0`.
    fn label(&mut self, block: Block<'_>) {
        self.start_line();
        self.successor(block);
        if !block.arguments().is_empty() {
            self.text("(");
            separated(self, block.arguments(), |writer, argument| writer.argument(argument, &[], true));
            self.text(")");
        }
        self.text(":");
        let mut predecessors: SmallVec<[_; 2]> = block.predecessors().collect();
        predecessors.sort_unstable_by_key(|&predecessor| self.labels.block(predecessor));
        match predecessors.len() {
            0 if block.is_entry() => {}
            0 => self.text("  // no predecessors"),
            1 => self.text("  // pred: "),
            count => write!(self, "  // {count} preds: "),
        }
        separated(self, predecessors, Self::successor);
        self.text("\n");
    }

    fn ops(&mut self, block: Block<'_>, with_terminator: bool) {
        if self.printer.options.value_users {
            block.arguments().for_each(|argument| self.users_of_argument(argument));
        }
        let hidden = block.last_op().filter(|last| !with_terminator && last.has(Traits::TERMINATOR));
        let mut drafts = self.drafts_in_parallel(block).into_iter();
        for op in block.ops().filter(|&op| Some(op) != hidden) {
            if self.ops_left() == 0 {
                return;
            }
            self.start_line();
            if op.is_stub() {
                self.append(drafts.next().unwrap_or_else(|| self.draft_of_stub(op)));
            } else {
                self.op_line(op);
            }
            self.text("\n");
        }
    }

    /// The drafts of all stubs in a block, or of none if they are too small to share out.
    fn drafts_in_parallel(&mut self, block: Block<'_>) -> Vec<Draft> {
        if self.labels.nested.len() < 2 || self.most_ops != usize::MAX {
            return Vec::new();
        }
        let stubs: Vec<Op<'_>> = block.ops().filter(|op| op.is_stub()).collect();
        if stubs.iter().map(|stub| stub.contents().body().op_capacity()).sum::<usize>() < PARALLEL_OPS {
            return Vec::new();
        }
        let shares = stubs.par_iter().with_max_len(MOST_STUBS_PER_TASK);
        let drafts: Vec<_> = on_pool(|| shares.map(|&stub| self.draft_of_stub(stub)).collect());
        let margin = 2 * self.indentation + 2;
        self.out.text.reserve(drafts.iter().map(|draft| draft.text.len() + margin).sum());
        drafts
    }
}
