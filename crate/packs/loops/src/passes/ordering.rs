//! Proving that one bound of a loop is not above another, from the ops that define them.
//!
//! Each value is an unknown of a linear system. Its definition adds what is sure about it, such as that a size is not
//! negative, or that an induction variable is within its loop's bounds. A claim holds if its opposite has no solution.

use crate::affine::{self, ValueMap, loop_of_variable};
use passlab_core::{arith, scf};
use passlab_ir::affine::{LinearForm, System};
use passlab_ir::{Block, Op, OpDef, Traits, Value, ValueId};
use rustc_hash::FxHashMap;

/// The most values whose definitions one proof looks at.
const MOST_DEFINITIONS: usize = 24;

/// Whether `high` is sure to be at least `low + gap`.
pub fn is_at_least<'a>(high: Value<'a>, low: Value<'a>, gap: i64) -> bool {
    let mut facts = Facts::default();
    let highs = facts.candidates(high, &affine::Min, &arith::MinSI);
    let lows = facts.candidates(low, &affine::Max, &arith::MaxSI);
    let holds = |high: &LinearForm, low: &LinearForm| {
        low.clone().offset(gap).is_some_and(|least| {
            let mut system = facts.system.clone();
            system.require_less(high, &least);
            system.is_empty()
        })
    };
    highs.iter().all(|high| lows.iter().all(|low| holds(high, low)))
}

/// The map of an `affine.min` or an `affine.max`, without the results that another is sure to beat or to equal.
pub fn without_losers(op: Op<'_>) -> ValueMap {
    let map = ValueMap::of(op);
    let mut facts = Facts::default();
    let forms = facts.results(op, &map);
    let never_beats = |own: usize, other: usize| {
        let (low, high) = if op.is(&affine::Min) { (own, other) } else { (other, own) };
        let mut system = facts.system.clone();
        system.require_less(&forms[low], &forms[high]);
        system.is_empty()
    };
    let mut kept: Vec<_> = (0..forms.len()).collect();
    for own in (0..forms.len()).rev() {
        if kept.iter().any(|&other| other != own && never_beats(own, other)) {
            kept.retain(|&other| other != own);
        }
    }
    map.with_results(kept.into_iter().map(|at| map.map.results[at].clone()).collect())
}

/// Whether the op that gives a value never gives a negative one.
pub fn is_never_negative(value: Value<'_>) -> bool {
    let is_narrow = |source: Value<'_>| source.ty().width().is_some_and(|width| width < 64);
    value.defining_op().is_some_and(|op| {
        op.has(Traits::DIMENSION_SIZE)
            || op.is(&arith::ExtUI)
            || (op.is(&arith::IndexCastUI) && is_narrow(op.operand(0)))
    })
}

#[derive(Default)]
struct Facts {
    system: System,
    forms: FxHashMap<ValueId, LinearForm>,
}

impl Facts {
    /// The forms of which a value is one: several if it is their least or greatest, by one of these two kinds of op.
    fn candidates(&mut self, value: Value<'_>, by_map: &OpDef, of_two: &OpDef) -> Vec<LinearForm> {
        match value.defining_op() {
            Some(op) if op.is(by_map) => self.results(op, &ValueMap::of(op)),
            Some(op) if op.is(of_two) => op.operands().map(|operand| self.form(operand)).collect(),
            _ => vec![self.form(value)],
        }
    }

    fn results(&mut self, op: Op<'_>, map: &ValueMap) -> Vec<LinearForm> {
        let inputs: Vec<_> = map.operands.iter().map(|&operand| self.form(op.body().value(operand))).collect();
        self.system.apply(&map.map, &inputs)
    }

    fn form(&mut self, value: Value<'_>) -> LinearForm {
        if let Some(known) = value.constant_i64().map(Into::into).or_else(|| self.forms.get(&value.id()).cloned()) {
            return known;
        }
        let form = LinearForm::unknown(self.system.add_unknown());
        self.forms.insert(value.id(), form.clone());
        if self.forms.len() <= MOST_DEFINITIONS {
            match value.defining_op() {
                Some(_) if is_never_negative(value) => self.system.require_at_most(&0.into(), &form),
                Some(op) => self.define_result(op, &form),
                None => self.define_variable(value, &form),
            }
        }
        form
    }

    fn define_result(&mut self, op: Op<'_>, form: &LinearForm) {
        let value = op.result(0);
        if op.is(&affine::Apply) {
            let results = self.results(op, &ValueMap::of(op));
            self.system.require_equal(form, &results[0]);
        } else if op.is(&affine::Min) || op.is(&arith::MinSI) {
            for limit in self.candidates(value, &affine::Min, &arith::MinSI) {
                self.system.require_at_most(form, &limit);
            }
        } else if op.is(&affine::Max) || op.is(&arith::MaxSI) {
            for limit in self.candidates(value, &affine::Max, &arith::MaxSI) {
                self.system.require_at_most(&limit, form);
            }
        }
    }

    fn define_variable(&mut self, value: Value<'_>, form: &LinearForm) {
        let owner = value.argument_of().and_then(Block::parent_op);
        let signed = owner.and_then(Op::cast::<scf::For>).filter(|op| value.index() == 0 && !op.is_unsigned());
        let (starts, ends) = match (signed, loop_of_variable(value)) {
            (Some(op), _) => (vec![self.form(op.lower_bound())], vec![self.form(op.upper_bound())]),
            (_, Some(op)) => (self.results(*op, &op.lower_bound()), self.results(*op, &op.upper_bound())),
            _ => return,
        };
        starts.iter().for_each(|start| self.system.require_at_most(start, form));
        ends.iter().for_each(|end| self.system.require_less(form, end));
    }
}
