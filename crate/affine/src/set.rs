//! Integer sets: conjunctions of affine constraints.

use crate::{AffineExpr, AffineMap};

/// `expr == 0`, or `expr >= 0`.
#[derive(Clone, PartialEq, Eq, Hash, Debug)]
pub struct Constraint {
    pub expr: AffineExpr,
    pub is_equality: bool,
}

/// The points that satisfy every constraint.
#[derive(Clone, PartialEq, Eq, Hash, Debug)]
pub struct IntegerSet {
    pub dims: u32,
    pub symbols: u32,
    pub constraints: Vec<Constraint>,
}

impl IntegerSet {
    /// The set `1 == 0`.
    pub fn empty(dims: u32, symbols: u32) -> Self {
        Self { dims, symbols, constraints: vec![Constraint { expr: 1.into(), is_equality: true }] }
    }

    pub fn inputs(&self) -> usize {
        self.dims as usize + self.symbols as usize
    }

    /// The map from the set's inputs to the left sides of its constraints.
    pub fn left_sides(&self) -> AffineMap {
        AffineMap::new(self.dims, self.symbols, self.constraints.iter().map(|c| c.expr.clone()).collect())
    }

    /// The same comparisons, with the inputs and left sides of `map`.
    pub fn with_left_sides(&self, map: AffineMap) -> Self {
        let sides = map.results.into_iter().zip(&self.constraints);
        let constraints = sides.map(|(expr, old)| Constraint { expr, is_equality: old.is_equality }).collect();
        Self { dims: map.dims, symbols: map.symbols, constraints }
    }
}
