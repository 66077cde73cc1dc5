//! Reading affine expressions off a [`Space`]: what an unknown equals, or what it lies between.

use passlab_ir::affine::{LinearForm, Range, Variable};
use passlab_ir::{AffineExpr, AffineMap};
use rustc_hash::FxHashMap;

use super::Space;

/// The expression that each unknown stands for, as far as that is known.
#[derive(Clone)]
pub struct Meanings {
    dims: u32,
    symbols: u32,
    /// The unknown of each dimension and symbol.
    inputs: Vec<usize>,
    known: FxHashMap<usize, AffineExpr>,
}

impl Meanings {
    /// Each of `unknowns` stands for the next input of `map`.
    pub fn of_inputs(map: &AffineMap, unknowns: impl Iterator<Item = usize>) -> Self {
        let inputs: Vec<_> = unknowns.collect();
        let known = inputs.iter().enumerate().map(|(at, &unknown)| (unknown, Variable::of_input(at, map.dims).into()));
        Self { dims: map.dims, symbols: map.symbols, known: known.collect(), inputs }
    }

    pub fn get(&self, unknown: usize) -> Option<AffineExpr> {
        Some(self.simplify(self.known.get(&unknown)?))
    }

    pub fn simplify(&self, expr: &AffineExpr) -> AffineExpr {
        expr.simplified(self.dims, self.symbols)
    }

    pub fn express(&self, form: &LinearForm) -> Option<AffineExpr> {
        let add =
            |sum: AffineExpr, &(unknown, factor): &(usize, i64)| Some(sum + self.known.get(&unknown)?.clone() * factor);
        Some(self.simplify(&(form.terms().iter().try_fold(0.into(), add)? + form.constant)))
    }
}

/// For a row `a * x + rest`, gives `-rest` if `a` is positive and `rest` if not, and the magnitude of `a`. The row then
/// compares that multiple of `x` with the form.
fn isolate(row: &LinearForm, unknown: usize) -> Option<(LinearForm, i64)> {
    let factor = row.coefficient(unknown);
    let rest = row.add_scaled(&LinearForm::unknown(unknown), factor.checked_neg()?)?;
    (factor != 0).then_some((rest.scaled(-factor.signum())?, factor.abs()))
}

/// The values of an unknown, where their number has a constant bound: `lower <= divisor * x <= upper`.
pub struct Extent {
    pub size: i64,
    pub lower: LinearForm,
    pub upper: LinearForm,
    pub divisor: i64,
    pub is_equality: bool,
}

impl Space<'_> {
    pub fn range_of(&self, unknown: usize) -> Range {
        self.system.clone().range(&LinearForm::unknown(unknown))
    }

    /// The unknowns that occur, and are neither named nor among the first `subscripts`.
    pub fn quotients(&self, subscripts: usize) -> Vec<usize> {
        let all = self.rows().flat_map(LinearForm::terms).map(|term| term.0);
        let mut found: Vec<_> = all.filter(|&unknown| unknown >= subscripts && !self.is_named(unknown)).collect();
        found.sort_unstable();
        found.dedup();
        found
    }

    /// Gives a meaning to each of `unknowns` that is a constant, a remainder, a quotient or a sum of known ones.
    pub fn solve(&self, unknowns: &[usize], meanings: &mut Meanings) {
        let ranges: Vec<_> = unknowns.iter().map(|&unknown| self.range_of(unknown)).collect();
        loop {
            let count = meanings.known.len();
            for (&unknown, &range) in unknowns.iter().zip(&ranges) {
                if !meanings.known.contains_key(&unknown) {
                    let found = range.as_constant().map(AffineExpr::constant);
                    let found = found.or_else(|| self.as_remainder(unknown, range, meanings));
                    let found = found.or_else(|| self.as_quotient(unknown, meanings));
                    let found = found.or_else(|| self.as_sum(unknown, meanings));
                    meanings.known.extend(found.map(|expr| (unknown, expr)));
                }
            }
            if meanings.known.len() == count {
                return;
            }
        }
    }

    /// Gives a meaning to each of `unknowns` that is a quotient of known ones.
    pub fn solve_quotients(&self, unknowns: &[usize], meanings: &mut Meanings) {
        for &unknown in unknowns {
            let found = self.as_quotient(unknown, meanings);
            meanings.known.extend(found.map(|expr| (unknown, expr)));
        }
    }

    /// If `0 <= r < n` and `d = n * q + r`, then `r` is `d mod n`, and `q` is `d floordiv n`.
    fn as_remainder(&self, unknown: usize, range: Range, meanings: &mut Meanings) -> Option<AffineExpr> {
        let Range { min: Some(0), max: Some(last @ 1..) } = range else { return None };
        let modulus = last.checked_add(1)?;
        self.system.equalities().iter().filter(|row| row.constant == 0).find_map(|row| {
            let (form, factor) = isolate(row, unknown)?;
            let period = modulus.checked_mul(factor)?;
            let named = form.terms().iter().filter(|term| self.is_named(term.0));
            let (quotients, rest): (Vec<(usize, i64)>, Vec<_>) = named.partition(|term| term.1 % period == 0);
            let sum = rest
                .iter()
                .try_fold(LinearForm::default(), |sum, term| sum.add_scaled(&LinearForm::unknown(term.0), term.1));
            let dividend = meanings.simplify(&meanings.express(&sum?)?.floor_div(factor));
            let source = *meanings.inputs.get(dividend.as_dim().filter(|_| !quotients.is_empty())? as usize)?;
            if let [(quotient, multiple)] = quotients[..] {
                meanings.known.entry(quotient).or_insert(dividend.clone().floor_div(modulus) * -multiple.signum());
            }
            let is_small = self.range_of(source).max.is_some_and(|max| max < modulus);
            Some(if is_small { dividend } else { dividend.modulo(modulus) })
        })
    }

    /// If `e - n < n * q <= e`, then `q` is `e floordiv n`.
    fn as_quotient(&self, unknown: usize, meanings: &Meanings) -> Option<AffineExpr> {
        self.opposite_bounds(unknown).into_iter().find_map(|Extent { lower, upper, divisor, .. }| {
            let slack = upper.constant.checked_sub(lower.constant).filter(|slack| (0..divisor).contains(slack))?;
            Some(meanings.express(&upper.offset(divisor - 1 - slack)?)?.floor_div(divisor))
        })
    }

    fn as_sum(&self, unknown: usize, meanings: &Meanings) -> Option<AffineExpr> {
        let (form, divisor) = self.system.equalities().iter().find_map(|row| isolate(row, unknown))?;
        Some(meanings.express(&form)?.floor_div(divisor))
    }

    /// The inequalities that bound an unknown from below, and those that do from above.
    fn sides(&self, unknown: usize) -> [Vec<(LinearForm, i64)>; 2] {
        [1, -1].map(|sign| {
            let rows = self.system.inequalities().iter().filter(|row| row.coefficient(unknown).signum() == sign);
            rows.filter_map(|row| isolate(row, unknown)).collect()
        })
    }

    /// Each pair of a lower and an upper bound that differ by a constant.
    fn opposite_bounds(&self, unknown: usize) -> Vec<Extent> {
        let [lowers, uppers] = self.sides(unknown);
        let pairs = uppers.iter().flat_map(|upper| lowers.iter().map(move |lower| (lower, upper)));
        let extents = pairs.filter(|(lower, upper)| lower.1 == upper.1).filter_map(|((lower, divisor), (upper, _))| {
            let gap = upper.minus(lower)?.as_constant()?;
            let size = gap.checked_add(*divisor)?.div_euclid(*divisor).max(0);
            Some(Extent { size, lower: lower.clone(), upper: upper.clone(), divisor: *divisor, is_equality: false })
        });
        extents.collect()
    }

    /// The smallest extent of an unknown whose ends have a meaning.
    pub fn extent(&self, unknown: usize, meanings: &Meanings) -> Option<Extent> {
        let is_known = |form: &LinearForm| form.terms().iter().all(|term| meanings.known.contains_key(&term.0));
        let mut values = self.system.equalities().iter().filter_map(|row| isolate(row, unknown));
        match values.find(|(value, divisor)| *divisor == 1 && is_known(value)) {
            Some((value, _)) => {
                Some(Extent { size: 1, lower: value.clone(), upper: value, divisor: 1, is_equality: true })
            }
            None => self.opposite_bounds(unknown).into_iter().filter(|it| is_known(&it.lower)).min_by_key(|it| it.size),
        }
    }

    /// The lower bounds of an unknown that have a meaning, and the upper ones, which are exclusive.
    pub fn bounds(&self, unknown: usize, meanings: &Meanings) -> [Vec<AffineExpr>; 2] {
        let express = |(form, divisor): &(LinearForm, i64)| Some((meanings.express(form)?, *divisor));
        let [lowers, uppers] = self.sides(unknown);
        let values = self.system.equalities().iter().filter_map(|row| express(&isolate(row, unknown)?));
        let values: Vec<_> = values.collect();
        let lowers = lowers.iter().filter_map(express).map(|(expr, divisor)| (expr + (divisor - 1)).floor_div(divisor));
        let lowers = lowers.chain(values.iter().cloned().map(|(expr, divisor)| expr.ceil_div(divisor))).collect();
        let uppers = uppers.iter().filter_map(express).chain(values);
        [lowers, uppers.map(|(expr, divisor)| expr.floor_div(divisor) + 1).collect()]
    }

    /// Drops, first to last, each inequality that the remaining constraints imply.
    pub fn drop_implied(&mut self) {
        let equalities = self.system.equalities().to_vec();
        let mut rows = self.system.inequalities().to_vec();
        let mut at = 0;
        while at < rows.len() {
            let row = rows.remove(at);
            self.set_rows(&equalities, &rows);
            self.system.require_less(&row, &0.into());
            if !self.system.clone().is_empty() {
                rows.insert(at, row);
                at += 1;
            }
        }
        self.set_rows(&equalities, &rows);
    }

    /// Widens this space to a box around itself and `other` along the unknowns in `sides`. It must have been made from
    /// the [`Space::blank`] of `other`. Fails where either has no constant extent.
    pub fn widen(&mut self, other: &Self, sides: &[usize], meanings: &Meanings) -> Option<()> {
        let mut rows = Vec::new();
        for &side in sides {
            let [first, second] = [other.extent(side, meanings)?, self.extent(side, meanings)?];
            if first.divisor != second.divisor {
                return None;
            }
            let [low, high] =
                [(&first.lower, &second.lower, -1), (&first.upper, &second.upper, 1)].map(|(a, b, sign)| {
                    let variable = LinearForm::unknown(side);
                    let outer = |a: i64, b: i64| if sign > 0 { a.max(b) } else { a.min(b) };
                    if a.terms() == b.terms() {
                        let end = if outer(a.constant, b.constant) == a.constant { a } else { b };
                        return end.add_scaled(&variable, -first.divisor)?.scaled(sign);
                    }
                    let [a, b] =
                        [other, &*self].map(|it| it.range_of(side)).map(|it| if sign > 0 { it.max } else { it.min });
                    LinearForm::from(outer(a?, b?)).minus(&variable)?.scaled(sign)
                });
            rows.extend([low?, high?]);
        }
        let shared = |own: &[LinearForm], others: &[LinearForm]| -> Vec<_> {
            others.iter().filter(|row| own.contains(row)).cloned().collect()
        };
        rows.extend(shared(self.system.inequalities(), other.system.inequalities()));
        self.set_rows(&shared(self.system.equalities(), other.system.equalities()), &rows);
        // With nothing to eliminate, this only drops the weaker of two like inequalities.
        self.system.project(&|_| true);
        Some(())
    }
}
