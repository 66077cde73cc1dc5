//! `scf-for-to-while`: each `scf.for` as an `scf.while` that carries its induction variable.

use super::counter::Counter;
use crate::scf::{Condition, For, build_while};
use passlab_ir::{OpId, Pattern, Position, Rewriter};
use passlab_pass::{Pass, PassContext, PassResult, pass};

use crate::bodies::apply_patterns;

pass! {
    /// Turns `scf.for` loops into `scf.while` loops.
    pub struct ScfForToWhile: "scf-for-to-while" {}
    name: "SCFForToWhileLoop",
    counters: [("num-converted", "Loops converted")],
}

impl Pass for ScfForToWhile {
    fn run(&self, cx: &mut PassContext) -> PassResult {
        let outcome = apply_patterns(cx, &vec![Pattern::new("ForLoopLoweringPattern", to_while).rooted_at(&For)]);
        cx.count("num-converted", outcome.rewritten);
        Ok(())
    }
}

fn to_while(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let for_op = rewriter.view::<For>(op);
    let counter = Counter::of(for_op);
    let inits = [&[for_op.lower_bound().id()], &for_op.inits().ids()[..]].concat();
    let work = for_op.loop_body().id();
    let end = for_op.yield_op().id();
    let attributes = for_op.attributes_except(&[]);

    let (new, before, after) = build_while(rewriter, &inits, &rewriter.block(work).arguments().types());
    rewriter.silently().set_attributes(new, &attributes);
    let carried = rewriter.block(before).arguments().ids();
    let goes_on = counter.goes_on(rewriter.go_to(Position::End(before)), carried[0]);
    Condition::builder(rewriter).condition(goes_on).args(&carried).create();

    let carried = rewriter.block(after).arguments().ids();
    let next = counter.advance(rewriter.go_to(Position::End(after)), carried[0]);
    rewriter.inline_block(work, Position::End(after), &carried);
    rewriter.set_operands(end, &[&[next], &rewriter.op(end).operands().ids()[..]].concat());
    rewriter.replace_op(op, &rewriter.op(new).results().slice(1..).ids());
    Some(())
}
