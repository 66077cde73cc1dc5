//! Composition: putting into a map the affine expressions that compute its operands.

use passlab_ir::affine::{BinaryOp, ExprKind, Variable};
use passlab_ir::{AffineExpr, AffineMap, Body, Value, ValueId};

use super::{Inputs, ValueMap, role_of, substitute};
use crate::affine::{Apply, DelinearizeIndex};

/// The most ops that one composition takes in. It ends cycles in graph regions, and chains that double at each link.
const MAX_STEPS: usize = 1024;

/// Whether the syntax allows an expression: no product of two dimensions, and no division by one.
fn is_writable(expr: &AffineExpr) -> bool {
    let mut is_allowed = true;
    expr.walk(&mut |part| {
        if let ExprKind::Binary(op, lhs, rhs) = part.kind() {
            is_allowed &= op == BinaryOp::Add
                || rhs.is_symbolic_or_constant()
                || (op == BinaryOp::Mul && lhs.is_symbolic_or_constant());
        }
    });
    is_allowed
}

impl ValueMap {
    /// Takes in the `affine.apply` ops behind the operands, and gives the canonical and simplified result.
    pub fn composed(self, body: &Body) -> Self {
        self.with_producers_inlined(body).canonical(body).simplified()
    }

    /// Like [`ValueMap::composed`], but leaves the map as it is if no operand comes from an `affine.apply`.
    pub fn composed_if_applied(self, body: &Body) -> Self {
        let is_applied = |&operand: &ValueId| body.value(operand).defined_by::<Apply>().is_some();
        if self.operands.iter().any(is_applied) { self.composed(body) } else { self }
    }

    /// Composes each result alone, so that the operands come in the order in which the results need them.
    pub(in crate::affine) fn composed_by_result(&self, body: &Body) -> Self {
        let mut whole = Self::new(AffineMap::default(), &[]);
        for result in &self.map.results {
            let part = self.with_results(vec![result.clone()]).composed_if_applied(body).canonical(body);
            let results = whole.absorb(&part);
            whole.map.results.extend(results);
        }
        whole.canonical(body)
    }

    fn with_producers_inlined(mut self, body: &Body) -> Self {
        for _ in 0..MAX_STEPS {
            let Some(next) = (0..self.operands.len()).find_map(|index| self.inline_operand(body, index)) else { break };
            if next
                .map
                .results
                .iter()
                .zip(&self.map.results)
                .any(|(new, old)| new.outgrows(old) || (!is_writable(new) && is_writable(old)))
            {
                break;
            }
            self = next;
        }
        self
    }

    fn inline_operand(&self, body: &Body, index: usize) -> Option<Self> {
        let operand = body.value(self.operands[index]);
        if let Some(split) = operand.defined_by::<DelinearizeIndex>() {
            return self.rejoin(split, operand);
        }
        let producer = Self::of(*operand.defined_by::<Apply>()?).canonical(body);
        let mut wider = self.clone();
        let variable = Variable::of_input(index, self.map.dims);
        let value = wider.absorb(&producer).pop()?;
        wider.map = wider.map.map_results(|result| result.replace(&variable.into(), &value));
        Some(wider.without(&[variable]))
    }

    /// Drops the inputs of variables that no result uses.
    fn without(self, variables: &[Variable]) -> Self {
        let mut inputs = Inputs::default();
        let meanings = self.operands.iter().enumerate().map(|(index, &operand)| {
            let is_dropped = variables.contains(&Variable::of_input(index, self.map.dims));
            if is_dropped { 0.into() } else { inputs.push(role_of(&self.map, index), operand) }
        });
        let meanings: Vec<_> = meanings.collect();
        inputs.finish(substitute(&self.map, &meanings))
    }

    /// A sum of all results of a delinearization, each times its stride, is the index that was split.
    fn rejoin(&self, split: DelinearizeIndex<'_>, operand: Value<'_>) -> Option<Self> {
        if !split.dynamic_basis().is_empty() || split.results().next_back() != Some(operand) {
            return None;
        }
        let variable_of = |part: Value<'_>| {
            Some(Variable::of_input(self.operands.iter().rposition(|&known| known == part.id())?, self.map.dims))
        };
        let mut parts: Vec<_> = split.results().rev().map(variable_of).collect::<Option<_>>()?;
        let mut terms = Vec::new();
        let mut stride = Some(1_i64);
        let mut sizes = split.static_basis().iter().rev();
        for &part in &parts {
            terms.push(AffineExpr::from(part) * stride?);
            stride = sizes.next().and_then(|&size| stride?.checked_mul(size));
        }
        let is_dim = parts.iter().all(|part| matches!(part, Variable::Dim(_)));
        let whole = if is_dim { AffineMap::identity(1) } else { AffineMap::symbol_identity() };
        let mut wider = self.clone();
        let whole = wider.absorb(&Self::new(whole, &[split.linear_index().id()])).pop()?;
        wider.map = wider.map.map_results(|result| replace_terms(result, &terms, &whole));
        parts.retain(|&part| !wider.map.results.iter().any(|result| result.uses(part)));
        (wider.map.results != self.map.results).then(|| wider.without(&parts))
    }
}

/// Puts `whole` in place of `terms` in each sum that has them all.
fn replace_terms(expr: &AffineExpr, terms: &[AffineExpr], whole: &AffineExpr) -> AffineExpr {
    expr.rewrite(&mut |sum| {
        let mut missing = terms.to_vec();
        let mut others = Vec::new();
        let mut rest = Some(sum).filter(|sum| sum.as_binary(BinaryOp::Add).is_some());
        while let Some(chain) = rest {
            let (term, earlier) = match chain.kind() {
                ExprKind::Binary(BinaryOp::Add, earlier, term) => (term, Some(earlier)),
                _ => (chain, None),
            };
            match missing.iter().position(|wanted| wanted == term) {
                Some(index) => drop(missing.swap_remove(index)),
                None => others.push(term.clone()),
            }
            rest = earlier;
        }
        missing.is_empty().then(|| others.into_iter().rev().fold(whole.clone(), |sum, term| sum + term))
    })
}
