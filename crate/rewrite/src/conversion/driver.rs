//! Visiting the ops of a conversion, and finding each a legal form.

use std::sync::Arc;

use passlab_ir::{
    Block, Body, Departure, Diagnostic, FoldResult, Folded, Op, OpId, Region, Rewriter, RuleKind, SharedListener,
    SymbolIndex, Traits, ValueIds, decline,
};
use rustc_hash::FxHashSet;

use super::converter::Attempt;
use super::{Action, Conversion, Converted, Converter, Mode, TypeConverter};

pub static UNREACHABLE_BLOCK: Departure = Departure {
    name: "unreachable-block",
    reference: "mlir-opt passes over a block that no branch reaches, and so leaves its ops as they are, or fails",
};

/// How often the ops that a pattern made may need patterns in turn.
const LONGEST_CHAIN: usize = 32;

impl<T: TypeConverter> Conversion<T> {
    /// Converts all inside the root of `body`, and tells how many of its ops changed. After an error, it is as it was.
    pub fn apply(&self, body: &mut Body, mode: Mode) -> Result<usize, Diagnostic> {
        self.apply_with_listener(body, mode, None)
    }

    /// Like [`Conversion::apply`], and tells a listener of each change. It hears of the replacements in a body when that
    /// body is done, but is not told when an error takes all back.
    pub fn apply_with_listener(
        &self,
        body: &mut Body,
        mode: Mode,
        listener: Option<SharedListener<'_>>,
    ) -> Result<usize, Diagnostic> {
        let before = body.clone();
        self.convert_body(body, None, mode, listener).inspect_err(|_| *body = before)
    }

    /// Like [`Conversion::apply_with_listener`], for one isolated op of `body` and all inside it.
    pub fn apply_to_nested(
        &self,
        body: &mut Body,
        stub: OpId,
        mode: Mode,
        listener: Option<SharedListener<'_>>,
    ) -> Result<usize, Diagnostic> {
        let before = body.clone();
        self.convert_stub((body, &mut SymbolIndex::default()), stub, mode, listener).inspect_err(|_| *body = before)
    }

    fn convert_stub(
        &self,
        (body, symbols): (&mut Body, &mut SymbolIndex),
        stub: OpId,
        mode: Mode,
        listener: Option<SharedListener<'_>>,
    ) -> Result<usize, Diagnostic> {
        // Entering the body hands the journal on to it.
        body.enter(stub);
        let mut inner = body.take_nested(stub);
        let result = self.convert_body(Arc::make_mut(&mut inner), Some((body, symbols)), mode, listener);
        body.replace_nested(stub, inner);
        result
    }

    fn convert_body(
        &self,
        body: &mut Body,
        outer: Option<(&mut Body, &mut SymbolIndex)>,
        mode: Mode,
        listener: Option<SharedListener<'_>>,
    ) -> Result<usize, Diagnostic> {
        let mut ops = Vec::new();
        collect_definitions_first(body.root(), true, &mut ops);
        let skipped = usize::from(outer.is_none());
        let mut own = listener;
        let rewriter = match &mut own {
            Some(listener) => Rewriter::with_listener(body, listener),
            None => Rewriter::new(body),
        };
        let converter =
            Converter::new(rewriter, outer.map(|(body, symbols)| (&mut *body, &mut *symbols)), &self.types, self.cast);
        let mut driver = Driver { conversion: self, converter, mode, listener, converted: 0 };
        for (op, is_reached) in ops.into_iter().skip(skipped) {
            let before = driver.converted;
            driver.convert(op, 0)?;
            if !is_reached && driver.converted > before {
                driver.converter.op(op).depart(&UNREACHABLE_BLOCK);
            }
        }
        driver.converter.commit();
        Ok(driver.converted)
    }
}

/// An op and those inside it, each block after those that dominate it, and whether branches lead to each.
fn collect_definitions_first(op: Op<'_>, is_reached: bool, ops: &mut Vec<(OpId, bool)>) {
    ops.push((op.id(), is_reached));
    for region in op.regions().filter(|_| !op.is_stub()) {
        for (block, follows_entry) in blocks_in_order(region) {
            block.ops().for_each(|op| collect_definitions_first(op, is_reached && follows_entry, ops));
        }
    }
}

/// Depth first from the entry, and then the blocks that this missed. The flag is set for the former.
fn blocks_in_order(region: Region<'_>) -> Vec<(Block<'_>, bool)> {
    let mut stack = region.blocks().map(|block| (block, block.is_entry())).collect::<Vec<_>>();
    let mut seen = FxHashSet::default();
    let mut order = Vec::new();
    stack.reverse();
    while let Some((block, is_reached)) = stack.pop() {
        if seen.insert(block.id()) {
            order.push((block, is_reached));
            stack.extend(block.successors().rev().map(|next| (next, is_reached)));
        }
    }
    order
}

struct Driver<'a, T> {
    conversion: &'a Conversion<T>,
    converter: Converter<'a, T>,
    mode: Mode,
    listener: Option<SharedListener<'a>>,
    converted: usize,
}

impl<T: TypeConverter> Driver<'_, T> {
    fn convert(&mut self, op: OpId, depth: usize) -> Result<(), Diagnostic> {
        if self.converter.is_retired(op) || self.converter.is_own_cast(op) {
            return Ok(());
        }
        if self.converter.op(op).is_stub() {
            return self.convert_nested(op);
        }
        if self.conversion.target.allows(self.converter.op(op)) == Some(true) {
            return Ok(());
        }
        if self.legalize(op, depth)? {
            self.converted += usize::from(depth == 0);
            return Ok(());
        }
        let op = self.converter.op(op);
        match (self.conversion.target.allows(op), self.mode) {
            (None, Mode::Partial) => Ok(()),
            (_, Mode::Partial) => Err(self.failure(op, " that was explicitly marked illegal")),
            (_, Mode::Full) => Err(self.failure(op, "")),
        }
    }

    fn convert_nested(&mut self, stub: OpId) -> Result<(), Diagnostic> {
        self.converted += self.conversion.convert_stub(self.converter.as_outer(), stub, self.mode, self.listener)?;
        Ok(())
    }

    fn failure(&self, op: Op<'_>, reason: &str) -> Diagnostic {
        let error = op.plain_error(format_args!("failed to legalize operation '{}'{reason}", op.name()));
        let tried: Vec<_> = self.conversion.patterns.get(op.def()).into_iter().flatten().map(|it| it.0).collect();
        match tried.is_empty() {
            true => error.with_advice(op.location(), "no pattern converts this op"),
            false => error.with_advice(op.location(), format_args!("patterns tried: {}", tried.join(", "))),
        }
    }

    /// Tells whether the op is legal, or has been replaced.
    fn legalize(&mut self, op: OpId, depth: usize) -> Result<bool, Diagnostic> {
        if self.conversion.target.allows(self.converter.op(op)) == Some(true) {
            return Ok(true);
        }
        if depth == LONGEST_CHAIN {
            return Ok(false);
        }
        if self.fold(op, depth)? {
            return Ok(true);
        }
        self.converter.confirm_departures(op);
        for (name, action) in self.conversion.patterns.get(self.converter.op(op).def()).into_iter().flatten() {
            if self.attempt(RuleKind::Pattern, name, op, |driver, attempt| {
                driver.try_pattern(action, op, attempt, depth)
            })? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Runs a rule, and takes back what it made unless it succeeds.
    fn attempt(
        &mut self,
        kind: RuleKind,
        name: &'static str,
        op: OpId,
        rule: impl FnOnce(&mut Self, &Attempt) -> Result<bool, Diagnostic>,
    ) -> Result<bool, Diagnostic> {
        self.converter.at(op).silently().begin_rule(kind, name, op);
        let attempt = self.converter.begin_attempt();
        let has_succeeded = rule(self, &attempt)?;
        if !has_succeeded {
            if !attempt.trial.has_only_added(&self.converter) {
                return Err(
                    self.failure(self.converter.op(op), &format!(": {name} gave up after it had changed the IR"))
                );
            }
            self.converter.silently().note_declined(kind, name, op);
            self.converter.take_back(&attempt);
        }
        self.converter.silently().end_trial(attempt.trial);
        Ok(has_succeeded)
    }

    fn try_pattern(
        &mut self,
        action: &Action<T>,
        op: OpId,
        attempt: &Attempt,
        depth: usize,
    ) -> Result<bool, Diagnostic> {
        let converted = match action {
            Action::Plain(pattern) => pattern(&mut self.converter, op),
            Action::Stateful(pattern) => pattern(&mut self.converter, op),
        };
        let Some(converted) = converted else { return Ok(false) };
        let stays = matches!(converted, Converted::InPlace);
        if !stays && attempt.trial.has_only_added(&self.converter) {
            return self.replace_if_legal(op, converted, attempt, depth);
        }
        let made = attempt.trial.new_ops(&self.converter);
        self.replace(op, converted);
        made.chain(stays.then_some(op)).try_for_each(|new| self.convert(new, depth + 1))?;
        Ok(true)
    }

    /// Replaces an op, if all that the attempt made has a legal form.
    fn replace_if_legal(
        &mut self,
        op: OpId,
        converted: Converted,
        attempt: &Attempt,
        depth: usize,
    ) -> Result<bool, Diagnostic> {
        for new in attempt.trial.new_ops(&self.converter) {
            let is_exempt = self.converter.is_retired(new) || self.converter.is_own_cast(new);
            if !is_exempt && !self.legalize(new, depth + 1)? {
                return Ok(decline("an op that it makes cannot be made legal").unwrap_or(false));
            }
        }
        self.replace(op, converted);
        Ok(true)
    }

    /// A fold counts only if the constants that it needs can be made legal.
    fn fold(&mut self, op: OpId, depth: usize) -> Result<bool, Diagnostic> {
        let view = self.converter.op(op);
        let Some((fold, folded)) = view.fold().filter(|_| !view.has(Traits::CONSTANT_LIKE)) else { return Ok(false) };
        let results: Vec<FoldResult> = match folded {
            Folded::InPlace(edit) => {
                self.converter.silently().begin_rule(RuleKind::Fold, fold.name(), op);
                let operands = self.converter.op(op).operands().ids();
                let properties = self.converter.op(op).property_slots().to_vec();
                edit(self.converter.silently(), op);
                // An edit that only leads to a fold which does not count is taken back with it.
                let next = self.converter.op(op).fold().filter(|(_, next)| !next.results().is_empty());
                if next.is_none() || self.converter.op(op).property_slots() != properties {
                    return self.legalize(op, depth + 1);
                }
                let is_folded = self.fold(op, depth)?;
                if !is_folded {
                    self.converter.set_operands(op, &operands);
                }
                return Ok(is_folded);
            }
            folded => folded.results().into(),
        };
        self.attempt(RuleKind::Fold, fold.name(), op, |driver, attempt| {
            let Some(values) = driver.converter.materialize(op, &results) else { return Ok(false) };
            driver.replace_if_legal(op, Converted::Values(values), attempt, depth)
        })
    }

    fn replace(&mut self, op: OpId, converted: Converted) {
        let groups: Vec<ValueIds> = match converted {
            Converted::InPlace => return,
            Converted::Values(values) => values.into_iter().map(|value| [value][..].into()).collect(),
            Converted::Groups(groups) => groups,
        };
        for (old, new) in self.converter.op(op).results().ids().into_iter().zip(groups) {
            self.converter.replace_value(old, &new);
        }
        self.converter.retire(op);
    }
}
