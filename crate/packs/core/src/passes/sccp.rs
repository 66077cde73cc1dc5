//! `sccp`: replaces the values that are constant on every path that can run.

use passlab_ir::{BlockId, Op, Region, Rewriter, RuleKind, ValueId};
use passlab_pass::{Pass, PassContext, PassResult, pass};
use passlab_rewrite::ConstantPool;

use crate::bodies::for_each_body;
use passlab_interfaces::dataflow::Constants;

pass! {
    /// Propagates constants through branches, regions and calls.
    pub struct Sccp: "sccp" {}
    name: "SCCP",
    counters: [("num-replaced", "Computed values replaced by constants"), ("num-erased", "Ops erased after that")],
}

impl Pass for Sccp {
    fn run(&self, cx: &mut PassContext) -> PassResult {
        let constants = cx.analysis::<Constants>();
        let [replaced, erased] = for_each_body(cx, &|body| {
            let mut blocks = blocks_last_first(body.root());
            let rewriter = Rewriter::new(body);
            let pool = ConstantPool::default();
            let mut replacer = Replacer { rewriter, constants: &constants, pool, replaced: 0, erased: 0 };
            while let Some(block) = blocks.pop() {
                replacer.block(block, &mut blocks);
            }
            [replacer.replaced, replacer.erased]
        });
        cx.count("num-replaced", replaced);
        cx.count("num-erased", erased);
        Ok(())
    }
}

fn blocks_last_first(op: Op<'_>) -> Vec<BlockId> {
    op.regions().flat_map(|region: Region<'_>| region.block_ids().into_iter().rev()).collect()
}

struct Replacer<'a> {
    rewriter: Rewriter<'a>,
    constants: &'a Constants,
    pool: ConstantPool,
    replaced: usize,
    erased: usize,
}

impl Replacer<'_> {
    fn block(&mut self, block: BlockId, pending: &mut Vec<BlockId>) {
        for id in self.rewriter.block(block).op_ids() {
            self.rewriter.locate_at(id).silently().begin_rule(RuleKind::Step, "replace by a constant", id);
            self.replaced += self.rewriter.use_known_results(id);
            let results = self.rewriter.op(id).results().ids();
            let is_news = self.rewriter.op(id).constant().is_none();
            let count = results.iter().filter(|&&result| self.replace(result, block)).count();
            self.replaced += if is_news { count } else { 0 };
            if count > 0 && count == results.len() && self.rewriter.op(id).is_removable() {
                self.rewriter.erase_op(id);
                self.erased += usize::from(is_news);
            } else if self.rewriter.op(id).has_inline_regions() {
                pending.extend(blocks_last_first(self.rewriter.op(id)));
            }
        }
        for argument in self.rewriter.block(block).arguments().ids() {
            self.replaced += usize::from(self.replace(argument, block));
        }
    }

    fn replace(&mut self, value: ValueId, block: BlockId) -> bool {
        let known = self.constants.constant(self.rewriter.value(value));
        let ty = self.rewriter.value(value).ty();
        let known = known.filter(|_| self.constants.can_run(self.rewriter.block(block)));
        let made =
            known.and_then(|(constant, dialect)| self.pool.get(&mut self.rewriter, block, dialect, constant, ty));
        made.map(|constant| self.rewriter.replace_all_uses(value, constant)).is_some()
    }
}
