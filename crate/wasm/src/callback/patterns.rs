//! Rewrite patterns that are written in JavaScript, under the greedy driver.

use std::cell::RefCell;

use passlab::ir::{Body, Diagnostic, Name, OpId, Region, Rewriter, RuleKind, decline};
use passlab::pass::PassContext;
use passlab::rewrite::{GreedyOptions, Patterns, apply_greedily};
use wasm_bindgen::JsValue;

use super::Caller;
use crate::boundary::{Answer, Arguments};
use crate::port::Port;

struct Pattern {
    name: Name,
    op_name: Option<String>,
    rewrite: JsValue,
}

struct ScriptedPatterns<'a> {
    caller: &'a Caller,
    patterns: Vec<Pattern>,
    diagnostics: RefCell<Vec<Diagnostic>>,
    failure: RefCell<Option<JsValue>>,
}

/// Answers whether the IR changed, and whether the driver converged. If a pattern throws or leaves invalid IR, the op
/// is put back as it was.
pub fn apply(caller: &Caller, cx: &mut PassContext, arguments: &mut Arguments) -> Answer {
    let patterns = arguments.each(|patterns| {
        let mut parts = patterns.nested()?;
        let name = Name::new(&parts.string()?);
        Ok(Pattern { name, op_name: if parts.is_given() { Some(parts.string()?) } else { None }, rewrite: parts.any() })
    })?;
    let top_down = arguments.any().is_truthy();
    let max_iterations = Some(arguments.index(usize::MAX)? as u64);
    let options = GreedyOptions { top_down, max_iterations, ..GreedyOptions::default() };

    let before = cx.snapshot().body;
    Port::new(cx, &caller.setting).verify(before.root())?;
    let patterns = ScriptedPatterns { caller, patterns, diagnostics: RefCell::default(), failure: RefCell::default() };
    let outcome = apply_greedily(cx.body_mut(), before.root().id(), &patterns, &options);
    patterns.diagnostics.into_inner().into_iter().for_each(|diagnostic| cx.emit(diagnostic));
    if let Some(failure) = patterns.failure.into_inner() {
        *cx.body_mut() = Body::clone(&before);
        return Err(failure);
    }
    Ok(crate::boundary::pair(cx.op().body().deep_revision() != before.deep_revision(), !outcome.hit_limit))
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
        let arguments = [pattern.rewrite.clone(), self.caller.setting.op_handle(rewriter.op(op)).into()];
        let mut port = Port::new(rewriter, &self.caller.setting);
        let returned = self.caller.call("apply", &arguments, &mut |command, arguments| port.serve(command, arguments));
        self.diagnostics.borrow_mut().append(&mut port.effects.diagnostics);
        let reason = returned?.as_string();
        port.effects.touched.iter().filter_map(|&handle| port.op(handle).ok()).try_for_each(|op| port.verify(op))?;
        let has_applied = port.effects.changed;
        if !has_applied && rewriter.keeps_journal() {
            // This withdraws the reasons of the lookups that the pattern made on its way.
            rewriter.silently().begin_rule(RuleKind::Pattern, pattern.name.as_str(), op);
            reason.and_then(|reason| decline::<()>(Name::new(&reason).as_str()));
            rewriter.silently().decline_rule();
        }
        Ok(has_applied)
    }
}

/// The driver cannot be stopped, but it ends at once when no op is left to fold.
fn empty_body(rewriter: &mut Rewriter<'_>) {
    let blocks: Vec<_> = rewriter.root().regions().flat_map(Region::block_ids).collect();
    blocks.into_iter().rev().for_each(|block| rewriter.erase_block(block));
}
