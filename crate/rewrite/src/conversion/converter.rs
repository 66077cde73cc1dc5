//! What a conversion pattern works with, and the bookkeeping of old and new values behind it.

use std::ops::{Deref, DerefMut};

use passlab_ir::{
    BlockId, Body, ModuleEditor, Op, OpDef, OpId, Position, Rewriter, RuleKind, SymbolIndex, Traits, Trial, Type,
    Types, Value, ValueId, ValueIds,
};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{TypeConverter, reconcile_casts};

/// A [`Rewriter`] that knows what each value has become.
pub struct Converter<'a, T> {
    pub types: &'a T,
    /// The body around this one. Absent for the outermost.
    outer: Option<(&'a mut Body, &'a mut SymbolIndex)>,
    /// For a body whose root is a symbol table.
    own_symbols: SymbolIndex,
    rewriter: Rewriter<'a>,
    cast: &'static OpDef,
    replacements: FxHashMap<ValueId, ValueIds>,
    /// The keys of `replacements`, oldest first.
    replaced: Vec<ValueId>,
    /// The ops that go at the end.
    retired: FxHashSet<OpId>,
    casts: Vec<(OpId, Type)>,
    casts_by_input: FxHashMap<(ValueIds, Types), OpId>,
}

/// One pattern or fold at work, with what it takes to undo it.
pub(super) struct Attempt {
    pub trial: Trial,
    first_new_symbol: usize,
    /// How many values had replacements.
    replaced: usize,
}

impl<'a, T> Deref for Converter<'a, T> {
    type Target = Rewriter<'a>;

    fn deref(&self) -> &Rewriter<'a> {
        &self.rewriter
    }
}

impl<T> DerefMut for Converter<'_, T> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.rewriter
    }
}

impl<'a, T: TypeConverter> Converter<'a, T> {
    pub(super) fn new(
        rewriter: Rewriter<'a>,
        outer: Option<(&'a mut Body, &'a mut SymbolIndex)>,
        types: &'a T,
        cast: &'static OpDef,
    ) -> Self {
        let (replacements, replaced, retired, casts, casts_by_input) = Default::default();
        Self {
            types,
            outer,
            own_symbols: SymbolIndex::default(),
            rewriter,
            cast,
            replacements,
            replaced,
            retired,
            casts,
            casts_by_input,
        }
    }

    /// The nearest symbol table, where a pattern can find and add symbols. A pass on a lone function has none.
    pub fn module(&mut self) -> Option<ModuleEditor<'_>> {
        if self.root().has(Traits::SYMBOL_TABLE) {
            return Some(ModuleEditor::new(self.rewriter.silently(), &mut self.own_symbols));
        }
        self.outer.as_mut().map(|(body, symbols)| ModuleEditor::new(body, symbols))
    }

    /// What a converter of a body inside this one takes for `outer`.
    pub(super) fn as_outer(&mut self) -> (&mut Body, &mut SymbolIndex) {
        (self.rewriter.silently(), &mut self.own_symbols)
    }

    pub(super) fn begin_attempt(&mut self) -> Attempt {
        Attempt {
            trial: self.silently().begin_trial(),
            first_new_symbol: self.outer.as_ref().map_or(0, |(outer, _)| outer.op_capacity()),
            replaced: self.replaced.len(),
        }
    }

    /// Erases what an attempt made. The converter's casts stay, since they may serve a later one.
    pub(super) fn take_back(&mut self, attempt: &Attempt) {
        for op in attempt.trial.new_ops(self).rev() {
            if !self.is_own_cast(op) && !self.op(op).is_erased() {
                self.erase_op(op);
            }
        }
        for value in self.replaced.drain(attempt.replaced..) {
            self.replacements.remove(&value);
        }
        if let Some((outer, _)) = &mut self.outer {
            for symbol in (attempt.first_new_symbol..outer.op_capacity()).map(OpId::from_index) {
                if !outer.op(symbol).is_erased() {
                    outer.erase_op(symbol);
                }
            }
        }
    }

    /// The one type that a type becomes.
    pub fn convert_type(&self, ty: Type) -> Option<Type> {
        self.types.convert(ty).filter(|types| types.len() == 1).map(|types| types[0])
    }

    /// The one type that the type of an op's first result becomes.
    pub fn result_type(&self, op: OpId) -> Option<Type> {
        self.convert_type(self.op(op).results().get(0)?.ty())
    }

    /// The values that stand for one, in its converted types.
    pub fn group(&mut self, value: ValueId) -> Option<ValueIds> {
        let types = self.types.convert(self.value(value).ty())?;
        Some(self.as_types(value, &types))
    }

    /// The one value that stands for one, in its converted type.
    pub fn get(&mut self, value: ValueId) -> Option<ValueId> {
        self.group(value).filter(|group| group.len() == 1).map(|group| group[0])
    }

    /// [`Converter::get`] of each operand.
    pub fn operands(&mut self, op: OpId) -> Option<ValueIds> {
        self.op(op).operands().ids().into_iter().map(|operand| self.get(operand)).collect()
    }

    /// Gives a block new arguments: for each old one, those of one list of types. Tells the new ones, by old one.
    pub fn convert_signature(&mut self, block: BlockId, types: &[Types]) -> Vec<ValueIds> {
        let old = self.silently().detach_arguments(block);
        let convert = |(old, types): (ValueId, &Types)| {
            let location = self.value(old).location();
            let name = self.value(old).name();
            let new: ValueIds = types.iter().map(|&ty| self.silently().add_argument(block, ty, location)).collect();
            new.first().inspect(|&&first| self.silently().set_value_name(first, name));
            self.replace_value(old, &new);
            new
        };
        old.into_iter().zip(types).map(convert).collect()
    }

    /// Has these values stand for one from now on, in place of any that did.
    pub fn replace_value(&mut self, old: ValueId, new: &[ValueId]) {
        if !self.latest_of(new).contains(&old) && self.replacements.insert(old, new.into()).is_none() {
            self.replaced.push(old);
        }
    }

    /// Has an op go at the end, and not be converted until then. Its results must be replaced, or lose their uses.
    pub fn retire(&mut self, op: OpId) {
        self.retired.insert(op);
    }

    /// Whether the op is gone, or as good as gone.
    pub fn is_retired(&self, op: OpId) -> bool {
        self.op(op).is_erased() || self.op(op).ancestors().any(|op| self.retired.contains(&op.id()))
    }

    fn latest_of(&self, values: &[ValueId]) -> ValueIds {
        let mut latest = ValueIds::new();
        let mut pending = values.iter().rev().copied().collect::<ValueIds>();
        while let Some(value) = pending.pop() {
            match self.replacements.get(&value) {
                Some(newer) => pending.extend(newer.iter().rev().copied()),
                None => latest.push(value),
            }
        }
        latest
    }

    /// The values that stand for one, cast to these types if they have others.
    pub fn as_types(&mut self, value: ValueId, types: &[Type]) -> ValueIds {
        let latest = self.latest_of(&[value]);
        if latest.iter().map(|&value| self.value(value).ty()).eq(types.iter().copied()) {
            return latest;
        }
        let key = (latest, Types::from(types));
        let cast = self.casts_by_input.get(&key).copied().unwrap_or_else(|| {
            let position = self.after_all(&key.0).unwrap_or(self.position());
            let def = self.cast;
            let location = self.value(value).location();
            let original = self.value(value).ty();
            let cast = self
                .inside(position, |it| it.set_location(location).build(def).operands(&key.0).results(types).finish());
            self.casts.push((cast, original));
            self.casts_by_input.insert(key, cast);
            cast
        });
        self.op(cast).results().ids()
    }

    /// Just after the last definition, of values that are defined in one block.
    fn after_all(&self, values: &[ValueId]) -> Option<Position> {
        let ops = values.iter().filter_map(|&value| self.value(value).defining_op());
        match ops.reduce(|a, b| if b.block() == a.block() && b.is_before(a) { a } else { b }) {
            Some(last) => Some(Position::After(last.id())),
            None => Some(Position::Start(self.value(*values.first()?).argument_of()?.id())),
        }
    }

    /// Whether this is one of the casts that the converter made itself.
    pub(super) fn is_own_cast(&self, op: OpId) -> bool {
        self.casts.binary_search_by_key(&op.index(), |(cast, _)| cast.index()).is_ok()
    }

    /// Gives the remaining users of old values new ones, erases the old ops, and settles the casts.
    pub(super) fn commit(mut self) {
        let root = self.root().id();
        self.silently().begin_rule(RuleKind::Step, "replace converted ops", root);
        let mut retired: Vec<_> = self.retired.iter().copied().collect();
        retired.sort_unstable_by_key(|op| op.index());
        for &op in &retired {
            let results = self.op(op).results().ids();
            if !results.is_empty() && results.iter().all(|result| self.replacements.contains_key(result)) {
                let values = self.latest_of(&results);
                self.notify_replaced(op, &values);
            }
        }
        let mut casts_back = FxHashMap::<ValueIds, ValueIds>::default();
        for old in std::mem::take(&mut self.replaced) {
            let user = self.value(old).users().map(Op::id).find(|&user| !self.is_retired(user));
            if let Some((user, ty)) = user.map(|user| (user, self.value(old).ty())) {
                self.at(user);
                // Pieces that were put together for a converted op need not be put together again.
                let latest = self.latest_of(&[old]);
                let whole = self.types.convert(ty).and_then(|types| self.casts_by_input.get(&(latest.clone(), types)));
                let source = whole.and_then(|&cast| self.op(cast).results().only()).map_or(old, Value::id);
                // Old values that became the same one are cast from one another.
                let is_cast = latest.len() != 1 || self.value(latest[0]).ty() != ty;
                let earlier = casts_back.entry(latest).or_default();
                let same = earlier.iter().find(|&&value| self.value(value).ty() == ty).or(earlier.last());
                let new = self.as_types(same.copied().filter(|_| is_cast).unwrap_or(source), &[ty])[0];
                earlier.extend(is_cast.then_some(new));
                self.replace_all_uses(old, new);
            }
        }
        for op in retired {
            if !self.op(op).is_erased() {
                self.erase_op(op);
            }
        }
        let casts = self.casts.iter().map(|&(cast, _)| cast).filter(|&cast| !self.op(cast).is_erased());
        let casts: Vec<_> = casts.collect();
        reconcile_casts(self.silently(), &casts);
        std::mem::take(&mut self.casts).into_iter().for_each(|(cast, original)| self.settle(cast, original));
    }

    fn settle(&mut self, cast: OpId, original: Type) {
        if self.op(cast).is_erased() {
            return;
        }
        let inputs = self.op(cast).operands().ids();
        let wanted = self.op(cast).results().map(Value::ty).collect::<Types>();
        if let Some(values) = self.types.materialize(self.rewriter.at(cast), &inputs, &wanted, original) {
            self.replace_op(cast, &values);
        }
    }
}
