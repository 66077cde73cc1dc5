//! Visiting the ops of a conversion, and finding each a legal form.

use std::ops::Range;
use std::sync::Arc;

use passlab_ir::{Body, Diagnostic, FoldResult, Folded, Op, OpId, Region, RuleKind, Traits, ValueIds};
use rustc_hash::FxHashSet;

use super::{Conversion, Converted, Converter, Mode, TypeConverter};

/// How often the ops that a pattern made may need patterns in turn.
const LONGEST_CHAIN: usize = 32;

impl<T: TypeConverter> Conversion<T> {
    /// Converts all inside the root of `body`, and tells how many of its ops changed. After an error, it is as it was.
    pub fn apply(&self, body: &mut Body, mode: Mode) -> Result<usize, Diagnostic> {
        let before = body.clone();
        self.convert_body(body, None, mode).inspect_err(|_| *body = before)
    }

    fn convert_body(&self, body: &mut Body, outer: Option<&mut Body>, mode: Mode) -> Result<usize, Diagnostic> {
        let mut ops = Vec::new();
        collect_definitions_first(body.root(), &mut ops);
        let skipped = usize::from(outer.is_none());
        let converter = Converter::new(body, outer.map(|outer| &mut *outer), &self.types, self.cast);
        let mut driver = Driver { conversion: self, converter, mode, converted: 0 };
        ops.into_iter().skip(skipped).try_for_each(|op| driver.convert(op, 0))?;
        driver.converter.commit();
        Ok(driver.converted)
    }
}

/// An op and those inside it, each block after those that dominate it.
fn collect_definitions_first(op: Op<'_>, ops: &mut Vec<OpId>) {
    ops.push(op.id());
    for region in op.regions().filter(|_| !op.is_stub()) {
        blocks_in_order(region).iter().flat_map(|block| block.ops()).for_each(|op| collect_definitions_first(op, ops));
    }
}

/// Depth first from the entry, and then the blocks that this missed.
fn blocks_in_order(region: Region<'_>) -> Vec<passlab_ir::Block<'_>> {
    let mut stack = region.blocks().collect::<Vec<_>>();
    let mut seen = FxHashSet::default();
    let mut order = Vec::new();
    stack.reverse();
    while let Some(block) = stack.pop() {
        if seen.insert(block.id()) {
            order.push(block);
            stack.extend(block.successors().rev());
        }
    }
    order
}

struct Driver<'a, T> {
    conversion: &'a Conversion<T>,
    converter: Converter<'a, T>,
    mode: Mode,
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
        let body = self.converter.silently();
        // Entering the body hands the journal on to it.
        body.enter(stub);
        let mut inner = body.take_nested(stub);
        let result = self.conversion.convert_body(Arc::make_mut(&mut inner), Some(body), self.mode);
        body.replace_nested(stub, inner);
        self.converted += result?;
        Ok(())
    }

    fn failure(&self, op: Op<'_>, reason: &str) -> Diagnostic {
        let error = op.plain_error(format_args!("failed to legalize operation '{}'{reason}", op.name()));
        let tried: Vec<_> = self.conversion.patterns.get(op.def()).into_iter().flatten().map(|it| it.0).collect();
        match tried.is_empty() {
            true => error.with_note(op.location(), "no pattern converts this op"),
            false => error.with_note(op.location(), format_args!("patterns tried: {}", tried.join(", "))),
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
        for &(name, pattern) in self.conversion.patterns.get(self.converter.op(op).def()).into_iter().flatten() {
            let first_new = self.begin(RuleKind::Pattern, name, op);
            let blocks = self.converter.block_capacity();
            let converted = pattern(&mut self.converter, op);
            let made = first_new..self.converter.op_capacity();
            let stays = matches!(converted, Some(Converted::InPlace));
            // Erasing its ops takes a pattern back only if it left the op and the blocks alone.
            let is_final = stays || self.converter.block_capacity() != blocks;
            match converted {
                Some(converted) if is_final => {
                    self.replace(op, converted);
                    made.map(OpId::from_index)
                        .chain(stays.then_some(op))
                        .try_for_each(|new| self.convert(new, depth + 1))?;
                }
                Some(converted) if self.legalize_all(made, depth + 1)? => self.replace(op, converted),
                _ => {
                    self.discard(first_new..self.converter.op_capacity());
                    continue;
                }
            }
            return Ok(true);
        }
        Ok(false)
    }

    fn legalize_all(&mut self, made: Range<usize>, depth: usize) -> Result<bool, Diagnostic> {
        for op in made.map(OpId::from_index) {
            let is_exempt = self.converter.is_retired(op) || self.converter.is_own_cast(op);
            if !is_exempt && !self.legalize(op, depth)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Gives the index that the first new op will have.
    fn begin(&mut self, kind: RuleKind, name: &'static str, op: OpId) -> usize {
        self.converter.at(op).silently().begin_rule(kind, name, op);
        self.converter.op_capacity()
    }

    /// A fold counts only if the constants that it needs can be made legal.
    fn fold(&mut self, op: OpId, depth: usize) -> Result<bool, Diagnostic> {
        let view = self.converter.op(op);
        let Some((fold, folded)) = view.fold().filter(|_| !view.has(Traits::CONSTANT_LIKE)) else { return Ok(false) };
        let first_new = self.begin(RuleKind::Fold, fold.name(), op);
        let results: Vec<FoldResult> = match folded {
            Folded::InPlace(edit) => {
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
        let Some(values) = self.converter.materialize(op, &results) else { return Ok(false) };
        if !self.legalize_all(first_new..self.converter.op_capacity(), depth + 1)? {
            self.discard(first_new..self.converter.op_capacity());
            return Ok(false);
        }
        self.replace(op, Converted::Values(values));
        Ok(true)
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

    /// Erases what a failed attempt made. The converter's casts may serve a later one.
    fn discard(&mut self, made: Range<usize>) {
        for op in made.rev().map(OpId::from_index) {
            if !self.converter.is_own_cast(op) && !self.converter.op(op).is_erased() {
                self.converter.erase_op(op);
            }
        }
    }
}
