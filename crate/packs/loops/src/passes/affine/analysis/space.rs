//! Constraints on named values, from which loop bounds and buffer sizes are read off.
//!
//! A [`Domain`](super::Domain) answers whether something can happen. A space keeps to one run of each loop and to the
//! constraints that the loops spell out, in their order, since the expressions that come from it show in the output.

use passlab_ir::affine::{LinearForm, System};
use passlab_ir::{AffineExpr, AffineMap, Block, Body, ValueId};

use super::bounds::Meanings;
use crate::affine::{For, Parallel, Role, ValueMap, is_induction_variable, loop_of_variable};

#[derive(Clone)]
pub struct Space<'a> {
    pub body: &'a Body,
    pub system: System,
    /// The unknown of each value. Any other unknown is a subscript or a quotient.
    names: Vec<(ValueId, usize)>,
    /// The values whose loops have been added.
    bounded: Vec<ValueId>,
}

impl<'a> Space<'a> {
    pub fn new(body: &'a Body) -> Self {
        Self { body, system: System::default(), names: Vec::new(), bounded: Vec::new() }
    }

    /// The same unknowns, without constraints.
    pub fn blank(&self) -> Self {
        let mut system = System::default();
        for _ in 0..self.system.clone().add_unknown() {
            system.add_unknown();
        }
        Self { body: self.body, system, names: self.names.clone(), bounded: Vec::new() }
    }

    /// Replaces the constraints.
    pub fn set_rows(&mut self, equalities: &[LinearForm], inequalities: &[LinearForm]) {
        self.system = self.blank().system;
        equalities.iter().for_each(|row| self.system.require_equal(row, &0.into()));
        inequalities.iter().for_each(|row| self.system.require_at_most(&0.into(), row));
    }

    pub fn rows(&self) -> impl Iterator<Item = &LinearForm> {
        self.system.equalities().iter().chain(self.system.inequalities())
    }

    pub fn find(&self, value: ValueId) -> Option<usize> {
        self.names.iter().find(|name| name.0 == value).map(|name| name.1)
    }

    pub fn is_named(&self, unknown: usize) -> bool {
        self.names.iter().any(|name| name.1 == unknown)
    }

    /// The unknown of a value whose bounds are not to come from its loop.
    pub fn declare(&mut self, value: ValueId) -> usize {
        self.bounded.push(value);
        self.name(value)
    }

    /// Like [`Space::declare`], with an unknown that exists.
    pub fn declare_as(&mut self, value: ValueId, unknown: usize) {
        self.bounded.push(value);
        self.names.insert(0, (value, unknown));
    }

    fn name(&mut self, value: ValueId) -> usize {
        self.find(value).unwrap_or_else(|| {
            let unknown = self.system.add_unknown();
            self.names.push((value, unknown));
            unknown
        })
    }

    /// The unknown of a value, within the bounds of its loop if it has one. Fails on bounds that are not linear.
    pub fn add(&mut self, value: ValueId) -> Option<usize> {
        if self.bounded.contains(&value) {
            return self.find(value);
        }
        let unknown = self.declare(value);
        let view = self.body.value(value);
        if let Some(op) = loop_of_variable(view) {
            self.add_loop(op)?;
        } else if let Some(op) = view.argument_of().and_then(Block::parent_op).and_then(|op| op.cast::<Parallel>()) {
            self.confine(unknown, &op.lower_bounds()[view.index()], &op.upper_bounds()[view.index()])?;
        }
        Some(unknown)
    }

    /// Adds the bounds of a loop, and its stride if it starts at a constant.
    pub fn add_loop(&mut self, op: For<'_>) -> Option<()> {
        let unknown = self.declare(op.variable().id());
        if let (Some(start), 2..) = (op.lower_bound_map().as_constant(), op.step()) {
            let phase = AffineMap::new(1, 0, vec![(AffineExpr::dim(0) - start).modulo(op.step())]);
            let phase = self.system.apply(&phase, &[LinearForm::unknown(unknown)]);
            self.system.require_equal(&phase[0], &0.into());
        }
        self.confine(unknown, &op.lower_bound(), &op.upper_bound())
    }

    /// Keeps an unknown from the results of `lower` up to below those of `upper`.
    pub fn confine(&mut self, unknown: usize, lower: &ValueMap, upper: &ValueMap) -> Option<()> {
        let unknown = LinearForm::unknown(unknown);
        self.evaluate(lower)?.iter().for_each(|start| self.system.require_at_most(start, &unknown));
        self.evaluate(upper)?.iter().for_each(|end| self.system.require_less(&unknown, end));
        Some(())
    }

    /// The results of a map, unless it multiplies or divides by a variable.
    pub fn evaluate(&mut self, map: &ValueMap) -> Option<Vec<LinearForm>> {
        let ValueMap { map, operands } = normal_form(self.body, map);
        if !map.results.iter().all(AffineExpr::is_pure_affine) {
            return None;
        }
        let inputs: Vec<_> = operands.iter().map(|&operand| LinearForm::unknown(self.name(operand))).collect();
        operands.iter().try_for_each(|&operand| self.add(operand).map(drop))?;
        Some(self.system.apply(&map, &inputs))
    }

    /// Eliminates the values that `is_dropped` picks.
    pub fn drop_values(&mut self, is_dropped: &dyn Fn(ValueId) -> bool) {
        let dropped: Vec<_> = self.names.extract_if(.., |name| is_dropped(name.0)).map(|name| name.1).collect();
        self.system.project(&|unknown| !dropped.contains(&unknown));
    }

    /// The named values but `unwanted` as the inputs of a map without results, and the variable of each one's unknown.
    /// Induction variables are its dimensions.
    pub fn parameters(&self, unwanted: &[ValueId]) -> (ValueMap, Meanings) {
        let mut names: Vec<_> = self.names.iter().copied().filter(|name| !unwanted.contains(&name.0)).collect();
        let is_symbol =
            |value| !is_induction_variable(self.body.value(value)) && Role::Symbol.suits(self.body.value(value));
        names.sort_by_key(|name| is_symbol(name.0));
        let dims = names.partition_point(|name| !is_symbol(name.0)) as u32;
        let operands: Vec<_> = names.iter().map(|name| name.0).collect();
        let inputs = ValueMap::new(AffineMap::new(dims, names.len() as u32 - dims, Vec::new()), &operands);
        let meanings = Meanings::of_inputs(&inputs.map, names.iter().map(|name| name.1));
        (inputs, meanings)
    }
}

/// The map with the `affine.apply` ops behind its operands taken in, simplified, and without idle operands.
pub fn normal_form(body: &Body, map: &ValueMap) -> ValueMap {
    if map.operands.is_empty() {
        return map.clone();
    }
    map.clone().composed_if_applied(body).simplified().canonical(body)
}
