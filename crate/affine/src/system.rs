//! Systems of linear constraints over the integers, solved by eliminating one unknown after another.

use rustc_hash::FxHashMap;

use crate::flatten::Flattener;
use crate::{AffineMap, LinearForm, Range};

/// The most inequalities that eliminating one unknown may derive.
const MAX_DERIVED: usize = 2048;

/// A conjunction of linear equalities and inequalities.
///
/// It errs only toward having more solutions than it should: a constraint that overflows, or that is too costly
/// to derive, is dropped. So "it is empty" and the ranges that it gives can always be trusted.
#[derive(Clone, Debug, Default)]
pub struct System {
    unknowns: usize,
    equalities: Vec<LinearForm>,
    inequalities: Vec<LinearForm>,
    contradictory: bool,
}

impl System {
    /// Adds an unknown, numbered after the others.
    pub fn add_unknown(&mut self) -> usize {
        self.unknowns += 1;
        self.unknowns - 1
    }

    /// The forms that must be zero.
    pub fn equalities(&self) -> &[LinearForm] {
        &self.equalities
    }

    /// The forms that must not be negative.
    pub fn inequalities(&self) -> &[LinearForm] {
        &self.inequalities
    }

    /// Requires `lhs == rhs`.
    pub fn require_equal(&mut self, lhs: &LinearForm, rhs: &LinearForm) {
        self.add_equality(lhs.minus(rhs));
    }

    /// Requires `lhs <= rhs`.
    pub fn require_at_most(&mut self, lhs: &LinearForm, rhs: &LinearForm) {
        self.add_inequality(rhs.minus(lhs));
    }

    /// Requires `lhs < rhs`.
    pub fn require_less(&mut self, lhs: &LinearForm, rhs: &LinearForm) {
        self.add_inequality(rhs.minus(lhs).and_then(|gap| gap.offset(-1)));
    }

    fn add_equality(&mut self, form: Option<LinearForm>) {
        let Some(form) = form else { return };
        match i64::try_from(form.common_factor()) {
            Ok(0) => self.contradictory |= form.constant != 0,
            Ok(factor) if form.constant % factor != 0 => self.contradictory = true,
            Ok(factor) => self.equalities.push(form.divided(factor)),
            Err(_) => {}
        }
    }

    fn add_inequality(&mut self, form: Option<LinearForm>) {
        let Some(form) = form else { return };
        match i64::try_from(form.common_factor()) {
            Ok(0) => self.contradictory |= form.constant < 0,
            Ok(factor) => self.inequalities.push(form.divided(factor)),
            Err(_) => {}
        }
    }

    /// The results of `map` at `inputs`. Each division adds an unknown with the constraints that define it, and
    /// whatever else is not linear adds one that is free.
    pub fn apply(&mut self, map: &AffineMap, inputs: &[LinearForm]) -> Vec<LinearForm> {
        let mut flattener = Flattener::new(map.dims, map.symbols);
        let results: Vec<_> = map.results.iter().map(|result| flattener.flatten(result)).collect();
        let mut meanings = inputs.to_vec();
        for local in &flattener.locals {
            let quotient = LinearForm::unknown(self.add_unknown());
            if let Some((dividend, divisor)) = &local.quotient_of
                && let Some(remainder) = substitute(dividend, &meanings).and_then(|d| d.add_scaled(&quotient, -divisor))
            {
                self.require_at_most(&0.into(), &remainder);
                self.require_less(&remainder, &(*divisor).into());
            }
            meanings.push(quotient);
        }
        let results = results.into_iter().map(|result| substitute(&result?, &meanings));
        results.map(|result| result.unwrap_or_else(|| LinearForm::unknown(self.add_unknown()))).collect()
    }

    /// Whether it provably has no integer solution.
    pub fn is_empty(mut self) -> bool {
        self.project(&|_| false);
        self.contradictory
    }

    /// Bounds on the value of `form` over all solutions.
    pub fn range(mut self, form: &LinearForm) -> Range {
        let target = self.add_unknown();
        self.require_equal(&LinearForm::unknown(target), form);
        self.project(&|unknown| unknown == target);
        // What remains is normalized, so the target's coefficients are 1 or -1.
        if let Some(equality) = self.equalities.first() {
            let value = equality.constant.checked_mul(-equality.coefficient(target));
            return Range { min: value, max: value };
        }
        let bounds = |sign| self.inequalities.iter().filter(move |row| row.coefficient(target) == sign);
        let min = bounds(1).filter_map(|row| row.constant.checked_neg()).max();
        Range { min, max: bounds(-1).map(|row| row.constant).min() }
    }

    /// Eliminates the unknowns that are not to be kept, leaving what the constraints imply for the others.
    pub fn project(&mut self, keep: &dyn Fn(usize) -> bool) {
        while !self.contradictory {
            if let Some((row, unknown)) = self.pivot(keep) {
                self.eliminate_by_equality(row, unknown);
                continue;
            }
            self.drop_weaker_inequalities();
            let Some(unknown) = self.cheapest_unknown(keep) else { return };
            self.eliminate_by_bounds(unknown);
        }
    }

    /// The equality and unknown to solve for. A unit coefficient loses no knowledge of divisibility.
    fn pivot(&self, keep: &dyn Fn(usize) -> bool) -> Option<(usize, usize)> {
        let rows = self.equalities.iter().enumerate();
        let terms = rows.flat_map(|(row, form)| form.terms().iter().map(move |term| (row, term)));
        let (row, term) = terms.filter(|(_, term)| !keep(term.0)).min_by_key(|(_, term)| term.1.unsigned_abs())?;
        Some((row, term.0))
    }

    fn eliminate_by_equality(&mut self, row: usize, unknown: usize) {
        let pivot = self.equalities.remove(row);
        for form in std::mem::take(&mut self.equalities) {
            self.add_equality(cancel(form, &pivot, unknown));
        }
        for form in std::mem::take(&mut self.inequalities) {
            self.add_inequality(cancel(form, &pivot, unknown));
        }
    }

    /// The unknown whose elimination derives the fewest inequalities, among the exact eliminations if there is one.
    fn cheapest_unknown(&self, keep: &dyn Fn(usize) -> bool) -> Option<usize> {
        let mut bounds = vec![[(0_u64, false); 2]; self.unknowns];
        for &(unknown, coefficient) in self.inequalities.iter().flat_map(LinearForm::terms) {
            let (count, scaled) = &mut bounds[unknown][usize::from(coefficient > 0)];
            *count += 1;
            *scaled |= coefficient.unsigned_abs() > 1;
        }
        let candidates =
            bounds.iter().enumerate().filter(|(unknown, [upper, lower])| upper.0 + lower.0 > 0 && !keep(*unknown));
        candidates.min_by_key(|(_, [upper, lower])| (upper.1 && lower.1, upper.0 * lower.0)).map(|(unknown, _)| unknown)
    }

    /// Fourier-Motzkin elimination: each lower bound must be at most each upper bound.
    fn eliminate_by_bounds(&mut self, unknown: usize) {
        let bounds = self.inequalities.extract_if(.., |row| row.coefficient(unknown) != 0);
        let (lower, upper): (Vec<_>, Vec<_>) = bounds.partition(|row| row.coefficient(unknown) > 0);
        let pairs = lower.iter().flat_map(|lower| upper.iter().map(move |upper| (lower, upper)));
        for (lower, upper) in pairs.take(MAX_DERIVED) {
            self.add_inequality(cancel(upper.clone(), lower, unknown));
        }
    }

    /// Keeps the tightest of each group of inequalities that differ only in their constant.
    fn drop_weaker_inequalities(&mut self) {
        let mut positions = FxHashMap::default();
        for row in std::mem::take(&mut self.inequalities) {
            let position = *positions.entry(row.terms().to_vec()).or_insert(self.inequalities.len());
            match self.inequalities.get_mut(position) {
                Some(kept) => kept.constant = kept.constant.min(row.constant),
                None => self.inequalities.push(row),
            }
        }
    }
}

/// A positive multiple of `form`, plus the multiple of `pivot` that removes `unknown` from it.
fn cancel(form: LinearForm, pivot: &LinearForm, unknown: usize) -> Option<LinearForm> {
    let own = form.coefficient(unknown);
    let other = pivot.coefficient(unknown);
    if own == 0 {
        return Some(form);
    }
    form.scaled(other.checked_abs()?)?.add_scaled(pivot, own.checked_mul(-other.signum())?)
}

fn substitute(form: &LinearForm, meanings: &[LinearForm]) -> Option<LinearForm> {
    let mut terms = form.terms().iter();
    terms.try_fold(form.constant.into(), |sum: LinearForm, &(unknown, factor)| {
        sum.add_scaled(meanings.get(unknown)?, factor)
    })
}
