//! Applying an op's folds, and those that its traits imply.

use crate::{
    Attr, Body, Dialect, Fold, FoldResult, Folded, Op, OpId, OpState, Rewriter, Traits, Type, Value, ValueId, ValueIds,
};

const TRAIT_FOLDS: [(Traits, Fold); 4] = [
    (Traits::COMMUTATIVE, Fold { path: "constants_to_the_right", apply: constants_to_the_right }),
    (Traits::IDEMPOTENT, Fold { path: "idempotent", apply: idempotent }),
    (Traits::INVOLUTION, Fold { path: "involution", apply: involution }),
    (Traits::CAST, Fold { path: "cast_to_same_type", apply: cast_to_same_type }),
];

fn constants_to_the_right(op: Op<'_>, _: &Fold) -> Option<Folded> {
    let is_foreign = !op.def().is_registered();
    let is_constant = |value: &Value<'_>| {
        value.constant().is_some()
            || (is_foreign && value.defining_op().is_some_and(|it| it.has(Traits::CONSTANT_LIKE)))
    };
    let mut has_seen_constant = false;
    op.operands().find(|value| {
        let follows_constant = std::mem::replace(&mut has_seen_constant, is_constant(value));
        follows_constant && !has_seen_constant
    })?;
    let variables = op.operands().filter(|value| !is_constant(value));
    let constants = op.operands().filter(is_constant);
    let sorted: ValueIds = variables.chain(constants).map(Value::id).collect();
    Some(Folded::in_place(move |body, op| body.set_operands(op, &sorted)))
}

fn idempotent(op: Op<'_>, _: &Fold) -> Option<Folded> {
    let first = op.operand(0);
    let applies = match op.operands().get(1) {
        Some(second) => first == second,
        None => first.defining_op()?.is(op.def()),
    };
    applies.then(|| first.into())
}

fn involution(op: Op<'_>, _: &Fold) -> Option<Folded> {
    op.operand(0).defining_op().filter(|inner| inner.is(op.def())).map(|inner| inner.operand(0).into())
}

fn cast_to_same_type(op: Op<'_>, _: &Fold) -> Option<Folded> {
    let is_same = !op.operands().is_empty() && op.operands().map(Value::ty).eq(op.results().map(Value::ty));
    is_same.then(|| Folded::Many(op.operands().map(FoldResult::from).collect()))
}

impl Op<'_> {
    /// The first fold that applies, and what it found. Nothing changes yet.
    #[inline]
    pub fn fold(self) -> Option<(&'static Fold, Folded)> {
        // In a graph region an op can use itself, and must not fold to itself.
        let is_own = |result: &FoldResult| match *result {
            FoldResult::Value(value) => self.body.value(value).defining_op() == Some(self),
            FoldResult::Constant(_) => false,
        };
        let is_sound = |folded: &Folded| !folded.results().iter().any(is_own);
        let def = self.def();
        for fold in def.folds {
            if let Some(folded) = (fold.apply)(self, fold)
                && is_sound(&folded)
            {
                return Some((fold, folded));
            }
        }
        for (implied_by, fold) in &TRAIT_FOLDS {
            if def.traits.contains(*implied_by)
                && let Some(folded) = (fold.apply)(self, fold)
                && is_sound(&folded)
            {
                return Some((fold, folded));
            }
        }
        None
    }
}

impl Body {
    /// Applies folds that change the op in place, up to the first that replaces its results.
    pub fn fold_fully(&mut self, op: OpId) -> Option<Folded> {
        // Folds in place may chase each other around a cycle of a graph region.
        for _ in 0..crate::MAX_NESTING {
            match self.op(op).fold()?.1 {
                Folded::InPlace(edit) => edit(self, op),
                folded => return Some(folded),
            }
        }
        None
    }
}

impl Rewriter<'_> {
    /// Creates the constant op that a dialect uses for this value, if it has one.
    pub fn constant(&mut self, dialect: &Dialect, value: Attr, ty: Type) -> Option<ValueId> {
        let state = dialect.constant(value, ty)?;
        let (location, span) = self.origin();
        let op = self.create(OpState { location, span, ..state });
        Some(self.op(op).result(0).id())
    }

    /// A value for each of the results that `op` folded to. Creates nothing unless all constants can be had.
    pub fn materialize(&mut self, op: OpId, results: &[FoldResult]) -> Option<ValueIds> {
        let dialect = self.op(op).def().dialect?;
        let types = self.op(op).results().types();
        let mut values = ValueIds::new();
        for (&result, ty) in results.iter().zip(types) {
            let value = match result {
                FoldResult::Value(value) => Some(value).filter(|&value| self.value(value).ty() == ty),
                FoldResult::Constant(constant) => self.constant(dialect, constant, ty),
            };
            let Some(value) = value else {
                let made = values.iter().zip(results).filter(|(_, result)| matches!(result, FoldResult::Constant(_)));
                let made: Vec<_> = made.filter_map(|(&value, _)| Some(self.value(value).defining_op()?.id())).collect();
                made.into_iter().for_each(|constant| self.erase_op(constant));
                return None;
            };
            values.push(value);
        }
        Some(values)
    }

    /// Folds an op as far as it goes, and gives the values that can replace its results. The op stays.
    pub fn fold_to_values(&mut self, op: OpId) -> Option<ValueIds> {
        let folded = self.body.fold_fully(op)?;
        self.materialize(op, folded.results())
    }
}
