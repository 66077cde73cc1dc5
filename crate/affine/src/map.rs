//! Affine maps: lists of expressions over shared dimensions and symbols.

use crate::{AffineExpr, Variable};

#[derive(Clone, PartialEq, Eq, Hash, Debug, Default)]
pub struct AffineMap {
    pub dims: u32,
    pub symbols: u32,
    pub results: Vec<AffineExpr>,
}

impl AffineMap {
    pub fn new(dims: u32, symbols: u32, results: Vec<AffineExpr>) -> Self {
        Self { dims, symbols, results }
    }

    /// `(d0, d1, …) -> (d0, d1, …)`.
    pub fn identity(dims: u32) -> Self {
        Self::new(dims, 0, (0..dims).map(AffineExpr::dim).collect())
    }

    /// `() -> (value)`.
    pub fn constant(value: i64) -> Self {
        Self::new(0, 0, vec![value.into()])
    }

    /// `()[s0] -> (s0)`.
    pub fn symbol_identity() -> Self {
        Self::new(0, 1, vec![AffineExpr::symbol(0)])
    }

    /// The map whose result `i` is dimension `order[i]`.
    pub fn permutation(order: &[u32]) -> Self {
        Self::new(order.len() as u32, 0, order.iter().copied().map(AffineExpr::dim).collect())
    }

    /// The map with just enough inputs for `results`.
    pub fn infer(results: Vec<AffineExpr>) -> Self {
        let mut dims = 0;
        let mut symbols = 0;
        for result in &results {
            result.for_each_variable(&mut |variable| match variable {
                Variable::Dim(position) => dims = dims.max(position + 1),
                Variable::Symbol(position) => symbols = symbols.max(position + 1),
            });
        }
        Self::new(dims, symbols, results)
    }

    /// The number of dimensions and symbols.
    pub fn inputs(&self) -> usize {
        self.dims as usize + self.symbols as usize
    }

    /// Whether the results are the dimensions, in order. Unused symbols make no difference.
    pub fn is_identity(&self) -> bool {
        self.results.len() == self.dims as usize
            && self.results.iter().zip(0..).all(|(result, position)| result.as_dim() == Some(position))
    }

    /// The value of the only result, if that is a constant.
    pub fn as_constant(&self) -> Option<i64> {
        if let [result] = &self.results[..] { result.as_constant() } else { None }
    }

    /// The dimension that each result is, if the map only reorders its dimensions.
    pub fn as_permutation(&self) -> Option<Vec<u32>> {
        let order: Vec<u32> = self.results.iter().map(AffineExpr::as_dim).collect::<Option<_>>()?;
        let whole = self.symbols == 0 && order.len() == self.dims as usize;
        (whole && !self.used_inputs().contains(&false)).then_some(order)
    }

    pub fn is_permutation(&self) -> bool {
        self.as_permutation().is_some()
    }

    /// The map back from the results to the dimensions, if every dimension is one of the results.
    pub fn inverse_permutation(&self) -> Option<Self> {
        let mut sources = vec![None; self.dims as usize];
        for (result, index) in self.results.iter().zip(0..) {
            if let Some(position) = result.as_dim() {
                sources.get_mut(position as usize)?.get_or_insert(AffineExpr::dim(index));
            }
        }
        Some(Self::new(self.results.len() as u32, 0, sources.into_iter().collect::<Option<_>>()?))
    }

    /// For each dimension and then each symbol, whether a result uses it.
    pub fn used_inputs(&self) -> Vec<bool> {
        let mut used = vec![false; self.inputs()];
        for result in &self.results {
            result.for_each_variable(&mut |variable| used[variable.input_index(self.dims)] = true);
        }
        used
    }

    /// The same inputs with other results.
    pub fn with_results(&self, results: Vec<AffineExpr>) -> Self {
        Self::new(self.dims, self.symbols, results)
    }

    /// The same inputs, with `change` applied to each result.
    pub fn map_results(&self, change: impl FnMut(&AffineExpr) -> AffineExpr) -> Self {
        self.with_results(self.results.iter().map(change).collect())
    }

    /// Replaces variables by position, for a map of `new_dims` dimensions and `new_symbols` symbols.
    pub fn replace_dims_and_symbols(
        &self,
        dims: &[AffineExpr],
        symbols: &[AffineExpr],
        new_dims: u32,
        new_symbols: u32,
    ) -> Self {
        let results = self.results.iter().map(|result| result.replace_dims_and_symbols(dims, symbols));
        Self::new(new_dims, new_symbols, results.collect())
    }

    /// The map that applies `inner` and then `self`. It takes the dimensions of `inner`, and the symbols of `self`
    /// followed by those of `inner`.
    pub fn compose(&self, inner: &Self) -> Self {
        let dims: Vec<_> = inner.results.iter().map(|result| result.shift(0, self.symbols)).collect();
        self.replace_dims_and_symbols(&dims, &[], inner.dims, self.symbols + inner.symbols)
    }

    /// The results at `inputs`, the dimensions and then the symbols, if all are defined.
    pub fn evaluate(&self, inputs: &[i64]) -> Option<Vec<i64>> {
        let value_of = |variable: Variable| inputs.get(variable.input_index(self.dims)).copied();
        self.results.iter().map(|result| result.evaluate(&value_of)).collect()
    }

    /// Replaces by a constant each result that the known `inputs` decide.
    pub fn fold_known_results(&self, inputs: &[Option<i64>]) -> Self {
        let value_of = |variable: Variable| *inputs.get(variable.input_index(self.dims))?;
        self.map_results(|result| match result.evaluate_wrapping(&value_of) {
            Ok(Some(value)) => value.into(),
            _ => result.clone(),
        })
    }
}
