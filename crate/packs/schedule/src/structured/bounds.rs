//! What is known of an index before the program runs: how large it can be, and what it is a multiple of.
//!
//! A bound comes from a system of linear constraints, with an unknown for each index and size that the definition leads
//! to. An op that is not understood adds no constraint, so a bound is never too low.

use passlab_core::arith;
use passlab_core::indexing::{Slice, dropped_dimensions, known, mixed, statics_of};
use passlab_core::memref::{self, without_dropped};
use passlab_core::scf::{For, Forall};
use passlab_interfaces::destination::destination_of;
use passlab_ir::affine::{LinearForm, System, gcd};
use passlab_ir::{AffineExpr, Body, DYNAMIC, FoldResult, Op, Value, ValueId};
use passlab_loops::affine::{Apply, Max, Min, ValueMap};
use passlab_structured::tensor;
use rustc_hash::FxHashMap;

/// The most definitions that one question follows.
const MAX_STEPS: usize = 96;

pub fn upper_bound(body: &Body, index: FoldResult) -> Option<i64> {
    let mut facts = Facts::default();
    let form = facts.index(body, index);
    facts.system.range(&form).max
}

/// The bound on a size, or on an index without a dimension, that the fewest definitions give. For a tile this is the
/// size of a full one, even if the tensor is smaller.
pub fn nearest_bound(value: Value<'_>, dimension: Option<usize>) -> Option<i64> {
    for depth in 1..MAX_STEPS {
        let mut facts = Facts { depth_left: Some(depth), ..Facts::default() };
        let form = facts.form(value, dimension);
        let bound = facts.system.range(&form).max;
        if bound.is_some() || !facts.is_cut_short {
            return bound;
        }
    }
    None
}

/// Whether the way in which a size is computed lets it be zero, though no tensor is empty. So it is for the share of a
/// thread, and for the parts of a split.
pub fn may_be_empty(body: &Body, size: FoldResult) -> bool {
    let mut facts = Facts { has_no_empty_tensors: true, ..Facts::default() };
    let form = facts.index(body, size);
    facts.system.range(&form).min.is_some_and(|least| least <= 0)
}

/// The lower bound, the upper bound and the step of the loop that a value counts.
fn range_of(counter: Value<'_>) -> Option<[FoldResult; 3]> {
    let op = counter.argument_of()?.parent_op()?;
    if let Some(forall) = op.cast::<Forall>() {
        let [lower, upper, step] = forall.ranges().map(|list| list.get(counter.index()).copied());
        return Some([lower?, upper?, step?]);
    }
    op.cast::<For>().filter(|op| counter.index() == 0 && !op.is_unsigned())?;
    Some([0, 1, 2].map(|at| op.operand(at).into()))
}

#[derive(Default)]
struct Facts {
    system: System,
    /// For each index, and for each dimension of a shaped value.
    forms: FxHashMap<(ValueId, Option<usize>), LinearForm>,
    has_no_empty_tensors: bool,
    /// How many more definitions in a row may be followed, if that is limited, and whether one was not.
    depth_left: Option<usize>,
    is_cut_short: bool,
}

impl Facts {
    fn index(&mut self, body: &Body, index: FoldResult) -> LinearForm {
        match (known(body, index), index) {
            (Some(number), _) => number.into(),
            (None, FoldResult::Value(value)) => self.form(body.value(value), None),
            _ => LinearForm::unknown(self.system.add_unknown()),
        }
    }

    fn form(&mut self, value: Value<'_>, dimension: Option<usize>) -> LinearForm {
        let size = dimension.and_then(|dimension| value.ty().shape()?.get(dimension).copied());
        if let Some(size) =
            size.filter(|&size| size != DYNAMIC).or_else(|| value.constant_i64().filter(|_| dimension.is_none()))
        {
            return size.into();
        }
        if let Some(form) = self.forms.get(&(value.id(), dimension)) {
            return form.clone();
        }
        let form = LinearForm::unknown(self.system.add_unknown());
        self.forms.insert((value.id(), dimension), form.clone());
        let depth_left = self.depth_left;
        self.depth_left = depth_left.map(|depth| depth.saturating_sub(1));
        self.is_cut_short |= depth_left == Some(0);
        let meaning = match dimension {
            _ if self.forms.len() > MAX_STEPS || depth_left == Some(0) => None,
            Some(dimension) => self.size(value, dimension),
            None => self.number(value, &form),
        };
        self.depth_left = depth_left;
        if meaning.is_none() && dimension.is_some() {
            self.system.require_at_most(&i64::from(self.has_no_empty_tensors).into(), &form);
        }
        meaning.into_iter().for_each(|meaning| self.system.require_equal(&form, &meaning));
        form
    }

    fn results_of(&mut self, op: Op<'_>) -> Vec<LinearForm> {
        let inputs: Vec<_> = op.operands().map(|operand| self.index(op.body(), operand.into())).collect();
        self.system.apply(&ValueMap::of(op).map, &inputs)
    }

    /// What an index equals. If only bounds are known, they are put on `own`.
    fn number(&mut self, value: Value<'_>, own: &LinearForm) -> Option<LinearForm> {
        let body = value.body();
        let Some(op) = value.defining_op() else {
            let [lower, upper, step] = range_of(value)?.map(|bound| self.index(body, bound));
            self.system.require_at_most(&lower, own);
            self.system.require_less(own, &upper);
            self.system.require_less(&0.into(), &step);
            return lower.add_scaled(&LinearForm::unknown(self.system.add_unknown()), step.as_constant()?);
        };
        if op.is(&Apply) {
            return self.results_of(op).pop();
        }
        if op.is(&Min) || op.is(&Max) {
            // A maximum is the minimum of the negated results, negated.
            let sign = if op.is(&Min) { 1 } else { -1 };
            let own = own.scaled(sign)?;
            let results: Vec<_> =
                self.results_of(op).iter().map(|result| result.scaled(sign)).collect::<Option<_>>()?;
            let bounds: Option<Vec<_>> = results.iter().map(|result| self.system.clone().range(result).min).collect();
            results.iter().for_each(|result| self.system.require_at_most(&own, result));
            self.system.require_at_most(&bounds?.into_iter().min()?.into(), &own);
            return None;
        }
        if op.is(&tensor::Dim) || op.is(&memref::Dim) {
            let dimension = usize::try_from(op.operand(1).constant_i64()?).ok();
            let dimension = dimension.filter(|&at| op.operand(0).ty().rank().is_some_and(|rank| at < rank))?;
            return Some(self.form(op.operand(0), Some(dimension)));
        }
        [&arith::AddI, &arith::SubI, &arith::MulI, &arith::MinSI].into_iter().find(|def| op.is(def))?;
        let [lhs, rhs] = [0, 1].map(|at| self.index(body, op.operand(at).into()));
        match op {
            _ if op.is(&arith::AddI) => lhs.add_scaled(&rhs, 1),
            _ if op.is(&arith::SubI) => lhs.minus(&rhs),
            _ if op.is(&arith::MulI) => lhs.scaled(rhs.as_constant()?),
            _ => {
                [lhs, rhs].iter().for_each(|side| self.system.require_at_most(own, side));
                None
            }
        }
    }

    fn size(&mut self, value: Value<'_>, dimension: usize) -> Option<LinearForm> {
        if let Some(destination) = destination_of(value) {
            return Some(self.form(destination, Some(dimension)));
        }
        let op = value.defining_op()?;
        let shape = value.ty().shape()?;
        if op.is(&tensor::Cast) || op.is(&memref::Cast) {
            return op.operand(0).ty().rank().map(|_| self.form(op.operand(0), Some(dimension)));
        }
        if let Some(pad) = op.cast::<tensor::Pad>() {
            let amounts = [mixed(pad.static_low(), pad.low()), mixed(pad.static_high(), pad.high())];
            let [low, high] = amounts.map(|list| self.index(op.body(), list[dimension]));
            return self.form(pad.source(), Some(dimension)).add_scaled(&low, 1)?.add_scaled(&high, 1);
        }
        let sizes = if op.is(&tensor::ExtractSlice) || op.is(&memref::SubView) {
            let sizes = Slice::of(op).sizes;
            let dropped = dropped_dimensions(&statics_of(&sizes), shape)?;
            without_dropped(sizes, &dropped)
        } else {
            op.is(&tensor::Empty).then(|| mixed(shape, op.operands()))?
        };
        Some(self.index(op.body(), sizes[dimension]))
    }
}

/// A number that the index is always a multiple of. Zero means that the index is zero.
pub fn grain_of(body: &Body, index: FoldResult) -> u64 {
    if upper_bound(body, index) == Some(0) { 0 } else { grain(body, index, &mut { MAX_STEPS }) }
}

fn grain(body: &Body, index: FoldResult, steps: &mut usize) -> u64 {
    if let Some(number) = known(body, index) {
        return number.unsigned_abs();
    }
    let (FoldResult::Value(value), Some(left)) = (index, steps.checked_sub(1)) else { return 1 };
    *steps = left;
    let value = body.value(value);
    if let Some([lower, _, step]) = range_of(value) {
        return gcd(grain(body, lower, steps), grain(body, step, steps));
    }
    let Some(op) = value.defining_op().filter(|op| op.is(&Apply) || op.is(&arith::MulI)) else { return 1 };
    let grains: Vec<_> = op.operands().map(|operand| grain(body, operand.into(), steps)).collect();
    if op.is(&arith::MulI) {
        return grains[0].checked_mul(grains[1]).unwrap_or(1);
    }
    let map = ValueMap::of(op).map;
    let multiple = |(at, &grain): (u32, &u64)| AffineExpr::dim(at) * i64::try_from(grain).unwrap_or(1);
    let inputs: Vec<_> = (0..).zip(&grains).map(multiple).collect();
    let (dims, symbols) = inputs.split_at(map.dims as usize);
    map.results[0].replace_dims_and_symbols(dims, symbols).largest_known_divisor()
}
