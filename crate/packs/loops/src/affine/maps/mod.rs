//! Affine maps together with the values that they are applied to.

mod compose;
mod ranges;
pub(super) mod syntax;

use passlab_ir::affine::Variable;
use passlab_ir::{AffineExpr, AffineMap, Attr, Body, FoldResult, Op, ValueId, ValueIds};
use rustc_hash::FxHashMap;

use super::Role;

/// A map and one operand for each of its inputs, the dimensions first.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ValueMap {
    pub map: AffineMap,
    pub operands: ValueIds,
}

impl ValueMap {
    pub fn new(map: AffineMap, operands: &[ValueId]) -> Self {
        Self { map, operands: operands.into() }
    }

    pub fn constant(value: i64) -> Self {
        Self::new(AffineMap::constant(value), &[])
    }

    /// The map of a verified op that has a `map` property over its last operands, as `affine.apply`, `affine.min`
    /// and `affine.load` do.
    pub fn of(op: Op<'_>) -> Self {
        let map = map_of(op);
        Self::new(map.clone(), &op.operands().slice(op.operands().len() - map.inputs()..).ids())
    }

    /// Like [`ValueMap::new`], but each constant goes into the map.
    pub fn with_constants(map: &AffineMap, operands: &[FoldResult]) -> Self {
        let mut inputs = Inputs::default();
        let meanings = operands.iter().enumerate().map(|(index, operand)| match *operand {
            FoldResult::Constant(constant) => constant.as_i64().expect("an index is an integer").into(),
            FoldResult::Value(value) => inputs.push(role_of(map, index), value),
        });
        let meanings: Vec<_> = meanings.collect();
        inputs.finish(substitute(map, &meanings))
    }

    pub fn dims(&self) -> &[ValueId] {
        &self.operands[..self.map.dims as usize]
    }

    pub fn symbols(&self) -> &[ValueId] {
        &self.operands[self.map.dims as usize..]
    }

    pub fn operand_for(&self, variable: Variable) -> ValueId {
        self.operands[variable.input_index(self.map.dims)]
    }

    /// The same operands with other results.
    pub fn with_results(&self, results: Vec<AffineExpr>) -> Self {
        Self::new(self.map.with_results(results), &self.operands)
    }

    /// Adds the inputs of another map after this one's, and gives its results in terms of them.
    pub fn absorb(&mut self, other: &Self) -> Vec<AffineExpr> {
        let results = other.map.results.iter().map(|result| result.shift(self.map.dims, self.map.symbols)).collect();
        self.operands.insert_from_slice(self.map.dims as usize, other.dims());
        self.operands.extend_from_slice(other.symbols());
        self.map.dims += other.map.dims;
        self.map.symbols += other.map.symbols;
        results
    }

    pub fn simplified(self) -> Self {
        Self { map: self.map.simplified(), ..self }
    }

    /// The normal form of the operands: each is a symbol if it can be one, and none is unused, repeated or constant.
    pub fn canonical(self, body: &Body) -> Self {
        let promoted = self.with_roles(Role::Dim, Role::Symbol, &|value| Role::Symbol.suits(body.value(value)));
        let is_only_dim = |value| !Role::Symbol.suits(body.value(value)) && Role::Dim.suits(body.value(value));
        let legal = promoted.with_roles(Role::Symbol, Role::Dim, &is_only_dim);
        let used = legal.map.used_inputs();
        let mut inputs = Inputs::default();
        let meanings = legal.operands.iter().enumerate().map(|(index, &operand)| {
            let role = role_of(&legal.map, index);
            match body.value(operand).constant_i64() {
                _ if !used[index] => 0.into(),
                Some(constant) if role == Role::Symbol => constant.into(),
                _ => inputs.find_or_push(role, operand),
            }
        });
        let meanings: Vec<_> = meanings.collect();
        inputs.finish(substitute(&legal.map, &meanings))
    }

    /// Moves the chosen operands of one role to the end of those of the other.
    fn with_roles(self, from: Role, to: Role, is_chosen: &dyn Fn(ValueId) -> bool) -> Self {
        let moves = |(index, &operand)| role_of(&self.map, index) == from && is_chosen(operand);
        let moves: Vec<_> = self.operands.iter().enumerate().map(moves).collect();
        if !moves.contains(&true) {
            return self;
        }
        let mut inputs = Inputs::default();
        let mut meanings = vec![0.into(); moves.len()];
        for moved in [false, true] {
            for index in (0..moves.len()).filter(|&index| moves[index] == moved) {
                meanings[index] = inputs.push(if moved { to } else { role_of(&self.map, index) }, self.operands[index]);
            }
        }
        inputs.finish(substitute(&self.map, &meanings))
    }

    /// The constant that each operand is, if it is one.
    pub(super) fn constants(&self, body: &Body) -> Vec<Option<i64>> {
        self.operands.iter().map(|&operand| body.value(operand).constant_i64()).collect()
    }
}

/// The `map` property of a verified op.
pub(super) fn map_of(op: Op<'_>) -> &'static AffineMap {
    op.attr("map").and_then(Attr::as_affine_map).expect("the op has a map")
}

fn role_of(map: &AffineMap, input: usize) -> Role {
    if input < map.dims as usize { Role::Dim } else { Role::Symbol }
}

/// The map's results, with one meaning for each of its inputs.
fn substitute(map: &AffineMap, meanings: &[AffineExpr]) -> Vec<AffineExpr> {
    let (dims, symbols) = meanings.split_at(map.dims as usize);
    map.results.iter().map(|result| result.replace_dims_and_symbols(dims, symbols)).collect()
}

/// The operands of a map under construction.
#[derive(Default)]
pub(super) struct Inputs {
    dims: ValueIds,
    symbols: ValueIds,
    known: FxHashMap<(Role, ValueId), AffineExpr>,
}

impl Inputs {
    fn push(&mut self, role: Role, value: ValueId) -> AffineExpr {
        let (list, variable): (_, fn(u32) -> AffineExpr) = match role {
            Role::Dim => (&mut self.dims, AffineExpr::dim),
            Role::Symbol => (&mut self.symbols, AffineExpr::symbol),
        };
        list.push(value);
        variable(list.len() as u32 - 1)
    }

    pub(super) fn find_or_push(&mut self, role: Role, value: ValueId) -> AffineExpr {
        self.known.get(&(role, value)).cloned().unwrap_or_else(|| {
            let variable = self.push(role, value);
            self.known.insert((role, value), variable.clone());
            variable
        })
    }

    pub(super) fn finish(mut self, results: Vec<AffineExpr>) -> ValueMap {
        let map = AffineMap::new(self.dims.len() as u32, self.symbols.len() as u32, results);
        self.dims.append(&mut self.symbols);
        ValueMap { map, operands: self.dims }
    }
}
