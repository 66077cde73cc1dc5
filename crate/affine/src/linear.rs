//! Linear forms: a constant plus a multiple of each of some numbered unknowns.

use crate::expr::gcd;

/// Arithmetic on forms gives `None` where a coefficient would overflow.
#[derive(Clone, PartialEq, Eq, Hash, Debug, Default)]
pub struct LinearForm {
    /// Sorted by unknown, and without zero coefficients.
    terms: Vec<(usize, i64)>,
    pub constant: i64,
}

impl From<i64> for LinearForm {
    fn from(constant: i64) -> Self {
        Self { terms: Vec::new(), constant }
    }
}

impl LinearForm {
    pub fn unknown(unknown: usize) -> Self {
        Self { terms: vec![(unknown, 1)], constant: 0 }
    }

    /// Each unknown that occurs, in order, with its coefficient.
    pub fn terms(&self) -> &[(usize, i64)] {
        &self.terms
    }

    pub fn coefficient(&self, unknown: usize) -> i64 {
        self.terms.binary_search_by_key(&unknown, |term| term.0).map_or(0, |index| self.terms[index].1)
    }

    pub fn as_constant(&self) -> Option<i64> {
        self.terms.is_empty().then_some(self.constant)
    }

    /// `self + other * factor`.
    pub fn add_scaled(&self, other: &Self, factor: i64) -> Option<Self> {
        let mut terms = Vec::with_capacity(self.terms.len() + other.terms.len());
        let mut own = self.terms.iter().copied().peekable();
        for &(unknown, coefficient) in &other.terms {
            terms.extend(std::iter::from_fn(|| own.next_if(|term| term.0 < unknown)));
            let base = own.next_if(|term| term.0 == unknown).map_or(0, |term| term.1);
            let sum = base.checked_add(coefficient.checked_mul(factor)?)?;
            if sum != 0 {
                terms.push((unknown, sum));
            }
        }
        terms.extend(own);
        Some(Self { terms, constant: self.constant.checked_add(other.constant.checked_mul(factor)?)? })
    }

    pub fn minus(&self, other: &Self) -> Option<Self> {
        self.add_scaled(other, -1)
    }

    pub fn scaled(&self, factor: i64) -> Option<Self> {
        Self::default().add_scaled(self, factor)
    }

    pub fn offset(mut self, amount: i64) -> Option<Self> {
        self.constant = self.constant.checked_add(amount)?;
        Some(self)
    }

    /// The greatest common divisor of the coefficients, the constant aside.
    pub(crate) fn common_factor(&self) -> u64 {
        self.terms.iter().fold(0, |factor, term| gcd(factor, term.1.unsigned_abs()))
    }

    /// Divides by a positive common factor of the coefficients, rounding the constant down.
    pub(crate) fn divided(mut self, factor: i64) -> Self {
        self.terms.iter_mut().for_each(|term| term.1 /= factor);
        self.constant = self.constant.div_euclid(factor);
        self
    }
}
