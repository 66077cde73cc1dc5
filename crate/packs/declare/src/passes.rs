//! The passes that apply the `pdl.pattern`s which the input holds.

use passlab_core::builtin::ModuleOp;
use passlab_ir::{Diagnostic, Name, Op, OpId, Region, RuleKind};
use passlab_pass::{Anchor, Pass, PassContext, PassResult, pass};
use passlab_rewrite::{GreedyOptions, apply_greedily};

use crate::patterns::{Natives, PdlPatterns};
use crate::pdl::Pattern;

pass! {
    /// Takes the `pdl.pattern`s out of a module, and applies them greedily to the rest of it.
    pub struct ApplyPdlPatterns: "apply-pdl-patterns" {}
    name: "ApplyPDLPatterns",
    anchor: Anchor::op("builtin.module"),
}

pass! {
    /// Takes the module `@patterns` away, and applies its `pdl.pattern`s greedily to the module `@ir`.
    pub struct TestPdlByteCode: "test-pdl-bytecode-pass" {}
    name: "TestPDLByteCodePass",
    anchor: Anchor::op("builtin.module"),
}

fn children(op: Op<'_>) -> impl Iterator<Item = Op<'_>> {
    op.regions().flat_map(Region::ops)
}

impl Pass for ApplyPdlPatterns {
    fn run(&self, cx: &mut PassContext) -> PassResult {
        let is_library = |op: Op<'_>| {
            op.is(&ModuleOp) && children(op).next().is_some() && children(op).all(|child| child.is(&Pattern))
        };
        let holders: Vec<_> = children(cx.op()).filter(|&op| op.is(&Pattern) || is_library(op)).map(Op::id).collect();
        if holders.is_empty() {
            return Err(cx.fail(Diagnostic::error(
                cx.op().location(),
                "found no 'pdl.pattern' in the module, and no module of patterns",
            )));
        }
        apply(cx, &holders, cx.op().id())
    }
}

impl Pass for TestPdlByteCode {
    fn run(&self, cx: &mut PassContext) -> PassResult {
        let module = |name| children(cx.op()).find(|op| op.is(&ModuleOp) && op.symbol_name() == Some(Name::new(name)));
        match module("patterns").zip(module("ir")).map(|(patterns, target)| (patterns.id(), target.id())) {
            Some((patterns, target)) => apply(cx, &[patterns], target),
            None => Ok(()),
        }
    }
}

/// Erases `holders`, each a pattern or a module of them, and rewrites what is in `target`.
fn apply(cx: &mut PassContext, holders: &[OpId], target: OpId) -> PassResult {
    let snapshot = cx.snapshot();
    let body = snapshot.op().body();
    let ops: Vec<_> = holders.iter().flat_map(|&holder| body.op(holder).walk_deep()).filter_map(Op::cast).collect();
    let natives = Natives::default();
    let patterns = PdlPatterns::new(cx.context(), &ops, &natives).map_err(|error| cx.fail(error))?;
    for &holder in holders {
        cx.body_mut().begin_rule(RuleKind::Step, "take-patterns", holder);
        cx.edit().erase_op(holder);
    }
    let outcome = apply_greedily(cx.body_mut(), target, &patterns, &GreedyOptions::default());
    patterns.finish().map_err(|error| cx.fail(error))?;
    outcome.warning().into_iter().for_each(|warning| cx.emit(warning));
    Ok(())
}
