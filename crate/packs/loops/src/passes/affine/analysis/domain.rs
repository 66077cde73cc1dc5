//! The iterations in which an op runs, as a system of linear constraints.

use crate::affine::{For, If, Parallel, ValueMap};
use crate::passes::ordering::is_never_negative;
use passlab_ir::affine::{LinearForm, System};
use passlab_ir::{Op, Value, ValueId};
use rustc_hash::FxHashMap;

/// What the values inside a domain's root are in one run of an op.
#[derive(Clone, Default)]
pub struct Iteration(FxHashMap<ValueId, LinearForm>);

#[derive(Clone)]
pub struct Domain<'a> {
    pub system: System,
    /// The values that are defined outside this op are the same in all iterations.
    root: Op<'a>,
    fixed: Iteration,
}

impl<'a> Domain<'a> {
    pub fn new(root: Op<'a>) -> Self {
        Self { system: System::default(), root, fixed: Iteration::default() }
    }

    /// Adds one run of `op`, within the bounds and conditions of the affine ops around it, up to `outermost`.
    pub fn enter(&mut self, op: Op<'a>, outermost: Op<'a>) -> Iteration {
        let mut iteration = Iteration::default();
        let regions = op.ancestors().take_while(|&inner| inner != outermost).filter_map(Op::parent_region);
        for (region, owner) in regions.filter_map(|region| Some((region, region.parent_op()?))) {
            if let Some(op) = owner.cast::<For>() {
                self.count(&mut iteration, op.variable(), [&op.lower_bound(), &op.upper_bound()], op.step());
            } else if let Some(op) = owner.cast::<Parallel>() {
                let ranges = op.lower_bounds().into_iter().zip(op.upper_bounds()).zip(op.step_values());
                for (variable, ((lower, upper), step)) in op.loop_body().arguments().zip(ranges) {
                    self.count(&mut iteration, variable, [&lower, &upper], step);
                }
            } else if let Some(op) = owner.cast::<If>().filter(|op| op.then_region() == region) {
                let sides = self.evaluate(&mut iteration, &op.left_sides());
                for (side, constraint) in sides.iter().zip(&op.condition().constraints) {
                    let require = if constraint.is_equality { System::require_equal } else { System::require_at_most };
                    require(&mut self.system, &0.into(), side);
                }
            }
        }
        iteration
    }

    fn count(&mut self, iteration: &mut Iteration, variable: Value<'a>, bounds: [&ValueMap; 2], step: i64) {
        let variable = self.value(iteration, variable);
        let [starts, ends] = bounds.map(|bound| self.evaluate(iteration, bound));
        starts.iter().for_each(|start| self.system.require_at_most(start, &variable));
        ends.iter().for_each(|end| self.system.require_less(&variable, end));
        if let ([start], 2..) = (&starts[..], step)
            && let Some(reached) = start.add_scaled(&self.unknown(), step)
        {
            self.system.require_equal(&variable, &reached);
        }
    }

    pub fn unknown(&mut self) -> LinearForm {
        LinearForm::unknown(self.system.add_unknown())
    }

    pub fn value(&mut self, iteration: &mut Iteration, value: Value<'a>) -> LinearForm {
        if let Some(constant) = value.constant_i64() {
            return constant.into();
        }
        let known = if value.is_defined_inside(self.root) { iteration } else { &mut self.fixed };
        let introduce = || {
            let unknown = LinearForm::unknown(self.system.add_unknown());
            if is_never_negative(value) {
                self.system.require_at_most(&0.into(), &unknown);
            }
            unknown
        };
        known.0.entry(value.id()).or_insert_with(introduce).clone()
    }

    /// The results of a map in one iteration.
    pub fn evaluate(&mut self, iteration: &mut Iteration, map: &ValueMap) -> Vec<LinearForm> {
        let body = self.root.body();
        let map = map.clone().composed_if_applied(body);
        let inputs: Vec<_> = map.operands.iter().map(|&operand| self.value(iteration, body.value(operand))).collect();
        self.system.apply(&map.map, &inputs)
    }

    /// Whether the constraints could still hold after `narrow` adds to them.
    pub fn allows(&self, narrow: &dyn Fn(&mut System)) -> bool {
        let mut system = self.system.clone();
        narrow(&mut system);
        !system.is_empty()
    }
}
