//! Rewrite patterns that are written in JavaScript, under the greedy driver.

use std::cell::RefCell;

use passlab::ir::{Body, Diagnostic, Name, Op, OpId, Region, Rewriter, RuleKind, decline};
use passlab::pass::PassContext;
use passlab::rewrite::{GreedyOptions, Patterns, apply_greedily};
use wasm_bindgen::JsValue;

use super::{Caller, event};
use crate::boundary::Answer;
use crate::command::PatternParts;
use crate::port::{Lent, Port};
use crate::wire::Data;

struct Pattern {
    name: Name,
    op_name: Option<String>,
    rewrite: JsValue,
}

struct ScriptedPatterns<'a> {
    caller: &'a Caller,
    patterns: Vec<Pattern>,
    stubs: Vec<Op<'a>>,
    diagnostics: RefCell<Vec<Diagnostic>>,
    failure: RefCell<Option<JsValue>>,
}

/// What a pattern may change, and the way to the ops around it.
pub(super) struct Rewriting<'a, 'body> {
    pub rewriter: &'a mut Rewriter<'body>,
    pub stubs: &'a [Op<'a>],
}

impl Lent for Rewriting<'_, '_> {
    fn body(&self) -> &Body {
        self.rewriter
    }

    fn edit(&mut self, change: &mut dyn FnMut(&mut Rewriter<'_>)) {
        change(self.rewriter);
    }

    fn stubs(&self) -> Vec<Op<'_>> {
        self.stubs.to_vec()
    }
}

/// Answers whether the IR changed, and whether the driver converged. If a pattern throws or leaves invalid IR, the op
/// is put back as it was.
pub fn apply(
    caller: &Caller,
    cx: &mut PassContext,
    parts: Vec<Data<PatternParts>>,
    top_down: bool,
    max_iterations: usize,
) -> Answer<(bool, bool)> {
    let pattern = |Data(PatternParts { name, op_name, rewrite })| Pattern { name: Name::new(&name), op_name, rewrite };
    let patterns = parts.into_iter().map(pattern).collect();
    let options = GreedyOptions { top_down, max_iterations: Some(max_iterations as u64), ..GreedyOptions::default() };

    let before = cx.snapshot().body;
    Port::new(cx, &caller.setting).verify(before.root())?;
    let stubs = PassContext::stubs(cx).collect();
    let patterns =
        ScriptedPatterns { caller, patterns, stubs, diagnostics: RefCell::default(), failure: RefCell::default() };
    let outcome = apply_greedily(cx.body_mut(), before.root().id(), &patterns, &options);
    patterns.diagnostics.into_inner().into_iter().for_each(|diagnostic| cx.emit(diagnostic));
    if let Some(failure) = patterns.failure.into_inner() {
        *cx.body_mut() = Body::clone(&before);
        return Err(failure);
    }
    Ok((cx.op().body().deep_revision() != before.deep_revision(), !outcome.hit_limit))
}

impl Patterns for ScriptedPatterns<'_> {
    fn apply(&self, rewriter: &mut Rewriter<'_>, op: OpId) -> bool {
        if self.failure.borrow().is_some() {
            return false;
        }
        let name = rewriter.op(op).name();
        for pattern in self.patterns.iter().filter(|pattern| pattern.op_name.as_deref().is_none_or(|own| own == name)) {
            match self.try_pattern(pattern, rewriter, op) {
                Ok(false) => {}
                Ok(true) => return true,
                Err(failure) => {
                    self.failure.replace(Some(failure));
                    empty_body(rewriter);
                    return false;
                }
            }
        }
        false
    }
}

impl ScriptedPatterns<'_> {
    /// A pattern has applied if it changed anything. Folds rely on valid ops, so those that it touched are verified.
    fn try_pattern(&self, pattern: &Pattern, rewriter: &mut Rewriter<'_>, op: OpId) -> Answer<bool> {
        rewriter.silently().begin_rule(RuleKind::Pattern, pattern.name.as_str(), op);
        let event = event::apply(pattern.rewrite.clone(), self.caller.setting.op_handle(rewriter.op(op)));
        let mut lent = Rewriting { rewriter, stubs: &self.stubs };
        let mut port = Port::new(&mut lent, &self.caller.setting);
        let returned = self.caller.call(event, &mut |command| port.serve(command));
        self.diagnostics.borrow_mut().append(&mut port.effects.diagnostics);
        let reason = returned?;
        port.effects.touched.iter().filter_map(|&handle| port.op(handle).ok()).try_for_each(|op| port.verify(op))?;
        let has_applied = port.effects.changed;
        if !has_applied && rewriter.keeps_attempts() {
            // This withdraws the reasons of the lookups that the pattern made on its way.
            rewriter.silently().begin_rule(RuleKind::Pattern, pattern.name.as_str(), op);
            reason.and_then(|reason| decline::<()>(Name::new(&reason).as_str()));
            rewriter.silently().decline_rule();
        }
        Ok(has_applied)
    }
}

/// The driver cannot be stopped, but it ends at once when no op is left to fold.
pub(super) fn empty_body(rewriter: &mut Rewriter<'_>) {
    let blocks: Vec<_> = rewriter.root().regions().flat_map(Region::block_ids).collect();
    blocks.into_iter().rev().for_each(|block| rewriter.erase_block(block));
}
