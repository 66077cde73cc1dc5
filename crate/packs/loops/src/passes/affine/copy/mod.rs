//! `affine-data-copy-generate`.
//!
//! A block is cut into stretches: each loop whose data fits the fast memory, and the ops between loops. For each memref
//! that a stretch uses, a box around its accesses gets a buffer, which is filled before the stretch and written back
//! after it. Those copies move out of the loops that the box does not depend on.

mod plan;
mod transfer;

use passlab_core::arith;
use passlab_interfaces::alias::{Aliases, ArgumentAliases};
use passlab_ir::{BlockId, Diagnostic, Op, OpId, Position, Rewriter, RuleKind, Severity, ValueId};
use passlab_pass::{Anchor, Pass, PassContext, PassResult, SharedAnalysis, pass};
use passlab_rewrite::CanonicalPatterns;

use super::analysis::{footprint, note_refusal, survey_calls};
use super::strict::canonicalize_only;
use super::unroll::inline_if_single;
use crate::affine::{Access, For, Load, Store};

pass! {
    /// Copies the data that affine loops use to buffers in a fast memory space, and back.
    pub struct AffineDataCopyGeneration: "affine-data-copy-generate" {
        /// The size of the fast memory, in KiB. A loop that needs more gets its copies inside.
        fast_mem_capacity: u64 = u64::MAX,
        /// The memory space of the buffers.
        fast_mem_space: u32 = 1,
        /// Copy with `affine.dma_start`, and not element by element.
        generate_dma: bool = false,
        /// The fewest bytes of a DMA transfer. It has no effect, as in mlir-opt.
        min_dma_transfer: i32 = 1024,
        /// The memory space to copy from.
        slow_mem_space: u32 = 0,
        /// Put the copies inside the loops whose step is not one, whatever the capacity.
        skip_non_unit_stride_loops: bool = false,
        /// The memory space of the DMA tags.
        tag_mem_space: u32 = 0,
    }
    anchor: Anchor::op("func.func"),
}

const RULE: &str = "copy to fast memory";

impl Pass for AffineDataCopyGeneration {
    fn survey(&self, around: Op<'_>) -> Option<SharedAnalysis> {
        Some(survey_calls(around))
    }

    fn run(&self, cx: &mut PassContext) -> PassResult {
        let blocks = cx.op().region(0).block_ids();
        let Some(&entry) = blocks.first() else { return Ok(()) };
        let (root, arguments, patterns) =
            (cx.op().id(), ArgumentAliases::of_pass(cx), CanonicalPatterns::all(cx.context()));
        let mut copier =
            Copier { options: self, rewriter: cx.edit(), arguments, entry, nests: Vec::new(), warnings: Vec::new() };
        copier.rewriter.silently().begin_rule(RuleKind::Step, RULE, root);
        copier.zero();
        blocks.into_iter().for_each(|block| copier.visit(block));

        let Copier { mut rewriter, nests, warnings, .. } = copier;
        let ops: Vec<_> = nests.iter().flat_map(|&nest| rewriter.op(nest).walk_post_order()).map(Op::id).collect();
        let accesses = ops.iter().copied().filter(|&op| Access::of(rewriter.op(op)).is_some()).collect();
        for op in ops.into_iter().filter(|&op| rewriter.op(op).is(&For)).collect::<Vec<_>>() {
            inline_if_single(&mut rewriter, op);
        }
        canonicalize_only(rewriter.silently(), accesses, &patterns);
        warnings.into_iter().for_each(|warning| cx.emit(warning));
        Ok(())
    }
}

struct Copier<'a> {
    options: &'a AffineDataCopyGeneration,
    rewriter: Rewriter<'a>,
    arguments: ArgumentAliases,
    /// The function's first block, where constants go.
    entry: BlockId,
    /// The loops that copy.
    nests: Vec<OpId>,
    warnings: Vec<Diagnostic>,
}

impl Copier<'_> {
    fn capacity(&self) -> u64 {
        self.options.fast_mem_capacity.saturating_mul(1024)
    }

    /// A new constant at the top of the function.
    fn zero(&mut self) -> ValueId {
        let function = self.rewriter.root().id();
        arith::index_constant(self.rewriter.locate_at(function).go_to(Position::Start(self.entry)), 0)
    }

    fn visit(&mut self, block: BlockId) {
        let mut stretch = Vec::new();
        for op in self.rewriter.block(block).ops_before_terminator().map(Op::id).collect::<Vec<_>>() {
            let view = self.rewriter.op(op);
            let Some(nest) = view.cast::<For>() else {
                stretch.extend((!stretch.is_empty() || view.is(&Load) || view.is(&Store)).then_some(op));
                continue;
            };
            let goes_inside = match self.options.skip_non_unit_stride_loops {
                true => nest.step() != 1,
                false => {
                    self.options.fast_mem_capacity != u64::MAX && footprint(nest).is_some_and(|it| it > self.capacity())
                }
            };
            let body = nest.loop_body().id();
            self.copy_for(&std::mem::take(&mut stretch));
            if goes_inside { self.visit(body) } else { self.copy_for(&[op]) }
        }
        self.copy_for(&stretch);
    }

    /// Gives buffers to some consecutive ops.
    fn copy_for(&mut self, stretch: &[OpId]) {
        let Some(mut first) = stretch.first().copied() else { return };
        self.rewriter.silently().begin_rule(RuleKind::Step, RULE, first);
        let ops: Vec<_> = stretch.iter().map(|&op| self.rewriter.op(op)).collect();
        let Some(mut needs) = plan::needs_of(&ops, self.options, &Aliases::new(self.arguments.clone())) else {
            return note_refusal(self.rewriter.silently(), RULE, first);
        };
        let mut end = ops[ops.len() - 1].next().expect("a terminator follows").id();
        if needs.iter().any(|need| need.buffer.is_none()) {
            note_refusal(self.rewriter.silently(), RULE, first);
        }
        let mut bytes = 0_u64;
        for is_out in [false, true] {
            needs.sort_by_key(|need| need.firsts[usize::from(is_out)]);
            for need in needs.iter_mut().filter(|need| need.firsts[usize::from(is_out)].is_some()) {
                // mlir-opt makes this constant even for a memref that gets no buffer.
                let zero = self.zero();
                if let Some(buffer) = &mut need.buffer {
                    bytes = bytes.saturating_add(self.transfer(buffer, is_out, zero, [&mut first, &mut end]));
                }
            }
        }
        if bytes > self.capacity() {
            let owner = self.rewriter.op(first).parent_op().expect("it is in a function");
            let message = "total size of all copy buffers' for this block exceeds fast memory capacity";
            self.warnings.push(Diagnostic::new(Severity::Warning, owner.location(), message));
        }
    }
}
