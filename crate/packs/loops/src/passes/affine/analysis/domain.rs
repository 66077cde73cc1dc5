//! The iterations in which an op runs, as a system of linear constraints.

use crate::affine::{For, If, Parallel, ValueMap};
use crate::passes::ordering::is_never_negative;
use passlab_core::memref;
use passlab_ir::affine::{LinearForm, System};
use passlab_ir::{AffineExpr, AffineMap, DYNAMIC, MAX_NESTING, Op, Value, ValueId};
use rustc_hash::FxHashMap;

use super::Touch;
use super::dependence::element;

/// What the values inside a domain's root are in one run of an op.
#[derive(Clone, Default)]
pub struct Iteration(FxHashMap<ValueId, LinearForm>);

#[derive(Clone)]
pub struct Domain<'a> {
    pub system: System,
    /// The values that are defined outside these ops are the same in all iterations.
    roots: [Op<'a>; 2],
    fixed: Iteration,
    /// Whether to leave out what mlir-opt does: the stride of a loop with no constant start, and how the operands of a
    /// condition are computed. That only adds iterations.
    pub is_coarse: bool,
}

impl<'a> Domain<'a> {
    pub fn new(root: Op<'a>) -> Self {
        Self::spanning([root; 2])
    }

    pub fn spanning(roots: [Op<'a>; 2]) -> Self {
        Self { system: System::default(), roots, fixed: Iteration::default(), is_coarse: false }
    }

    /// Adds one run of `op`, within the bounds and conditions of the affine ops around it, up to `outermost`.
    pub fn enter(&mut self, op: Op<'a>, outermost: Op<'a>) -> Iteration {
        let mut iteration = Iteration::default();
        let regions = op.ancestors().take_while(|&inner| inner != outermost).filter_map(Op::parent_region);
        for (region, owner) in regions.filter_map(|region| Some((region, region.parent_op()?))) {
            if let Some(op) = owner.cast::<For>() {
                self.run_loop(&mut iteration, op);
            } else if let Some(op) = owner.cast::<Parallel>() {
                let ranges = op.lower_bounds().into_iter().zip(op.upper_bounds()).zip(op.step_values());
                for (variable, ((lower, upper), step)) in op.loop_body().arguments().zip(ranges) {
                    self.run(&mut iteration, variable, [&lower, &upper], step);
                }
            } else if let Some(op) = owner.cast::<If>().filter(|op| op.then_region() == region) {
                let sides = match self.is_coarse {
                    true => self.evaluate_as_is(&mut iteration, &op.left_sides()),
                    false => self.evaluate(&mut iteration, &op.left_sides()),
                };
                for (side, constraint) in sides.iter().zip(&op.condition().constraints) {
                    let require = if constraint.is_equality { System::require_equal } else { System::require_at_most };
                    require(&mut self.system, &0.into(), side);
                }
            }
        }
        iteration
    }

    /// Adds one run of each of two ops, in which they touch the same element if they touch one memref.
    pub fn meet(&mut self, pair: [&Touch<'a>; 2]) -> [Iteration; 2] {
        let mut runs = pair.map(|touch| self.enter(touch.op, touch.op.body().root()));
        let [Some(memref), Some(other)] = pair.map(|touch| touch.memref) else { return runs };
        let is_reshaped = memref != other;
        let memref = if is_reshaped { reshaped_source(memref) } else { memref };
        if is_reshaped && memref != reshaped_source(other) {
            return runs;
        }
        let mut loops = Vec::new();
        if let Some(&root) = self.roots.iter().find(|&&root| memref.is_defined_inside(root)) {
            // A buffer is another in each iteration around its allocation, and any other memref may be anything.
            let Some(maker) = memref.defining_op().filter(|_| pair[0].is_private_to(root)) else { return runs };
            loops.extend(maker.ancestors().filter_map(Op::cast::<For>));
        }
        let [first, second] = [0, 1].map(|at| {
            let mut place = self.counters(&mut runs[at], &loops);
            let subscripts = element(self, &mut runs[at], pair[at]);
            match is_reshaped {
                true => place.extend(pair[at].memref.and_then(|memref| position(memref, &subscripts))),
                false => place.extend(subscripts),
            }
            place
        });
        first.iter().zip(&second).for_each(|(a, b)| self.system.require_equal(a, b));
        runs
    }

    /// Keeps the counter of a loop to the values that it takes.
    pub fn run_loop(&mut self, iteration: &mut Iteration, op: For<'a>) {
        self.run(iteration, op.variable(), [&op.lower_bound(), &op.upper_bound()], op.step());
    }

    fn run(&mut self, iteration: &mut Iteration, variable: Value<'a>, bounds: [&ValueMap; 2], step: i64) {
        let variable = self.value(iteration, variable);
        let [starts, ends] = bounds.map(|bound| self.evaluate(iteration, bound));
        let is_lost = self.is_coarse && bounds[0].map.as_constant().is_none();
        self.count(&variable, &starts, &ends, if is_lost { 1 } else { step });
    }

    /// Keeps a form to the values of a loop with these bounds.
    pub fn count(&mut self, variable: &LinearForm, starts: &[LinearForm], ends: &[LinearForm], step: i64) {
        starts.iter().for_each(|start| self.system.require_at_most(start, variable));
        ends.iter().for_each(|end| self.system.require_less(variable, end));
        if let ([start], 2..) = (starts, step)
            && let Some(reached) = start.add_scaled(&self.unknown(), step)
        {
            self.system.require_equal(variable, &reached);
        }
    }

    /// Whether the constraints so far leave the counter of a loop only values that it takes.
    pub fn is_iteration(&mut self, iteration: &mut Iteration, op: For<'a>) -> bool {
        let counter = self.value(iteration, op.variable());
        let [starts, ends] = [op.lower_bound(), op.upper_bound()].map(|bound| self.evaluate(iteration, &bound));
        let phase = AffineMap::new(2, 0, vec![(AffineExpr::dim(0) - AffineExpr::dim(1)).modulo(op.step())]);
        let is_in_step = op.step() == 1 || {
            let phase = self.system.apply(&phase, &[counter.clone(), starts[0].clone()]).remove(0);
            starts.len() == 1 && !self.may_differ(&phase, &0.into())
        };
        is_in_step
            && !starts.iter().any(|start| self.allows(&|system| system.require_less(&counter, start)))
            && !ends.iter().any(|end| self.allows(&|system| system.require_at_most(end, &counter)))
    }

    /// The value of a loop's counter at which a form comes closest to `target` from below, whatever the loop's bounds.
    /// `None` if the form does not depend on it.
    pub fn last_reaching(
        &mut self,
        iteration: &mut Iteration,
        op: For<'a>,
        form: &LinearForm,
        target: &LinearForm,
    ) -> Option<LinearForm> {
        let counter = self.value(iteration, op.variable());
        let factor = Some(form.coefficient(counter.terms().first()?.0)).filter(|&factor| factor != 0)?;
        let gap = target.minus(&without(form.clone(), &[counter])?)?;
        let [room, start] = [0, 1].map(AffineExpr::dim);
        let mut value = room.floor_div(factor.checked_abs()?) * factor.signum();
        if op.step() > 1 {
            value = (value - start.clone()).floor_div(op.step()) * op.step() + start;
        }
        let start = self.evaluate(iteration, &op.lower_bound()).remove(0);
        self.system.apply(&AffineMap::new(2, 0, vec![value]), &[gap, start]).pop()
    }

    pub fn counters(&mut self, iteration: &mut Iteration, loops: &[For<'a>]) -> Vec<LinearForm> {
        loops.iter().map(|op| self.value(iteration, op.variable())).collect()
    }

    pub fn unknown(&mut self) -> LinearForm {
        LinearForm::unknown(self.system.add_unknown())
    }

    pub fn value(&mut self, iteration: &mut Iteration, value: Value<'a>) -> LinearForm {
        if let Some(constant) = value.constant_i64() {
            return constant.into();
        }
        let known =
            if self.roots.iter().any(|&root| value.is_defined_inside(root)) { iteration } else { &mut self.fixed };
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
        self.evaluate_as_is(iteration, &map.clone().composed_if_applied(self.roots[0].body()))
    }

    fn evaluate_as_is(&mut self, iteration: &mut Iteration, map: &ValueMap) -> Vec<LinearForm> {
        let body = self.roots[0].body();
        let inputs: Vec<_> = map.operands.iter().map(|&operand| self.value(iteration, body.value(operand))).collect();
        self.system.apply(&map.map, &inputs)
    }

    /// Whether the constraints could still hold after `narrow` adds to them.
    pub fn allows(&self, narrow: &dyn Fn(&mut System)) -> bool {
        let mut system = self.system.clone();
        narrow(&mut system);
        !system.is_empty()
    }

    /// The domain after `narrow` adds to its constraints, if they could still hold.
    pub fn narrowed(&self, narrow: &dyn Fn(&mut System)) -> Option<Self> {
        self.allows(narrow).then(|| {
            let mut domain = self.clone();
            narrow(&mut domain.system);
            domain
        })
    }

    pub fn may_differ(&self, a: &LinearForm, b: &LinearForm) -> bool {
        self.allows(&|system| system.require_less(a, b)) || self.allows(&|system| system.require_less(b, a))
    }

    /// The case in which two lists of counters are equal ahead of `carrier`, and the first is less there if it goes on.
    pub fn ordered_at(&self, early: &[LinearForm], late: &[LinearForm], carrier: usize) -> Option<Self> {
        self.narrowed(&|system| {
            early.iter().zip(late).take(carrier).for_each(|(a, b)| system.require_equal(a, b));
            early.iter().zip(late).skip(carrier).take(1).for_each(|(a, b)| system.require_less(a, b));
        })
    }

    /// The cases in which one list of counters comes before another.
    pub fn orderings(&self, early: &[LinearForm], late: &[LinearForm]) -> impl Iterator<Item = Self> {
        (0..early.len()).filter_map(move |carrier| self.ordered_at(early, late, carrier))
    }
}

/// A form less its terms in some counters.
pub fn without(form: LinearForm, counters: &[LinearForm]) -> Option<LinearForm> {
    counters
        .iter()
        .try_fold(form, |form, counter| form.add_scaled(counter, -form.coefficient(counter.terms().first()?.0)))
}

/// The memref that has the same elements as this one in the same order, behind any reshapes and casts.
fn reshaped_source(view: Value<'_>) -> Value<'_> {
    let source = |view: &Value<'_>| {
        let reshapes = [&memref::ExpandShape, &memref::CollapseShape, &memref::Cast];
        view.defining_op().filter(|op| reshapes.iter().any(|def| op.is(def))).map(|op| op.operand(0).id())
    };
    let sources = std::iter::successors(Some(view), |it| Some(view.body().value(source(it)?)));
    sources.take(MAX_NESTING).last().unwrap_or(view)
}

/// How many elements of a memref come before the one at some subscripts, if its sizes tell.
fn position(memref: Value<'_>, subscripts: &[LinearForm]) -> Option<LinearForm> {
    let shape = memref.ty().shape().filter(|shape| shape.len() == subscripts.len() && !shape.is_empty())?;
    let mut inner = subscripts[1..].iter().zip(&shape[1..]);
    inner.try_fold(subscripts[0].clone(), |sum, (subscript, &size)| {
        subscript.add_scaled(&sum, (size != DYNAMIC).then_some(size)?)
    })
}
