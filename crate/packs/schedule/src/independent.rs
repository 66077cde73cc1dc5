//! Making an op as large as any iteration of some loops needs it, so that it can be hoisted out of them.
//!
//! The old result becomes a slice of the new one. A size's bound comes from a system of what is known of it and of the
//! values that it is computed from, in which all that depends on the loops is then eliminated.

use passlab_core::arith::{AddI, MulI, SubI, value_of};
use passlab_core::indexing::{mixed, statics_of, values_of};
use passlab_core::memref::{Alloca, build_subview, subview_type};
use passlab_core::scf::For;
use passlab_interfaces::result_shapes::reify;
use passlab_ir::affine::{LinearForm, System};
use passlab_ir::{AffineExpr, AffineMap, Body, DYNAMIC, FoldResult, Op, OpId, Rewriter, Type, Value, ValueId};
use passlab_loops::affine::{Apply, Max, Min, ValueMap, composed_apply};
use passlab_structured::tensor::{self, Empty, Pad, UniformPad};
use rustc_hash::FxHashSet;

use crate::buffers::retype::{replace_buffer, view_types};
use crate::structured::number;

/// How many values one bound may be derived from.
const MAX_VALUES: usize = 64;

/// The values that change with the variables of some loops.
pub struct Varying(FxHashSet<ValueId>);

impl Varying {
    /// `loops` go from the innermost out.
    pub fn with(loops: &[For<'_>]) -> Self {
        let mut varying = FxHashSet::default();
        for op in loops.last().into_iter().flat_map(|outermost| outermost.op.walk()) {
            let arguments = op.regions().flat_map(|region| region.blocks()).flat_map(|block| block.arguments());
            varying.extend(arguments.map(Value::id));
            if op.regions().len() > 0 || op.operands().any(|operand| varying.contains(&operand.id())) {
                varying.extend(op.results().map(Value::id));
            }
        }
        Self(varying)
    }

    /// The least upper bound that is known of a value, in terms of values that do not vary.
    fn upper_bound(&self, body: &Body, size: ValueId) -> Option<ValueMap> {
        let mut facts = Facts::default();
        facts.form(body.value(size));
        let mut next = 0;
        while let Some(&(value, unknown)) = facts.values.get(next).filter(|_| next < MAX_VALUES) {
            next += 1;
            if self.0.contains(&value) {
                facts.learn(body.value(value), &LinearForm::unknown(unknown));
            }
        }
        let Facts { mut system, mut values } = facts;
        values.retain(|(value, _)| !self.0.contains(value));
        system.project(&|unknown| unknown == 0 || values.iter().any(|&(_, kept)| kept == unknown));
        let equalities = system.equalities().iter().flat_map(|form| [Some(form.clone()), form.scaled(-1)]).flatten();
        let limits = equalities.chain(system.inequalities().iter().cloned()).filter(|form| form.coefficient(0) < 0);
        let limit =
            limits.min_by_key(|form| (form.terms().len(), form.constant / form.coefficient(0).saturating_neg()))?;
        values.retain(|&(_, unknown)| limit.coefficient(unknown) != 0);
        let terms = (0..).zip(&values).map(|(at, &(_, unknown))| AffineExpr::symbol(at) * limit.coefficient(unknown));
        let sum = terms.fold(AffineExpr::constant(0), |sum, term| sum + term) + limit.constant;
        let map = AffineMap::new(0, values.len() as u32, vec![sum.floor_div(limit.coefficient(0).checked_neg()?)]);
        Some(ValueMap::new(map, &values.iter().map(|&(value, _)| value).collect::<Vec<_>>()))
    }

    /// Each size, or a bound on it if it varies. It creates nothing if one has no bound.
    fn bounds(&self, rewriter: &mut Rewriter<'_>, sizes: &[FoldResult]) -> Option<Vec<FoldResult>> {
        let bound = |&size: &FoldResult| match size {
            FoldResult::Value(size) if self.0.contains(&size) => self.upper_bound(rewriter, size).map(Some),
            _ => Some(None),
        };
        let bounds = sizes.iter().map(bound).collect::<Option<Vec<_>>>()?;
        let mut create = |bound: ValueMap| {
            let operands: Vec<FoldResult> = bound.operands.iter().map(|&operand| operand.into()).collect();
            composed_apply(rewriter, &bound.map, &operands)
        };
        Some(bounds.into_iter().zip(sizes).map(|(bound, &size)| bound.map_or(size, &mut create)).collect())
    }
}

#[derive(Default)]
struct Facts {
    system: System,
    /// Each with its unknown.
    values: Vec<(ValueId, usize)>,
}

impl Facts {
    fn form(&mut self, value: Value<'_>) -> LinearForm {
        if let Some(constant) = value.constant_i64() {
            return constant.into();
        }
        let known = self.values.iter().find(|(other, _)| *other == value.id()).map(|&(_, unknown)| unknown);
        LinearForm::unknown(known.unwrap_or_else(|| {
            let unknown = self.system.add_unknown();
            self.values.push((value.id(), unknown));
            unknown
        }))
    }

    fn learn(&mut self, value: Value<'_>, own: &LinearForm) {
        let owner = value.argument_of().and_then(|block| block.parent_op()?.cast::<For>());
        if let Some(around) = owner.filter(|around| around.induction_variable() == value && !around.is_unsigned()) {
            let [lower, upper] = [around.lower_bound(), around.upper_bound()].map(|bound| self.form(bound));
            self.system.require_at_most(&lower, own);
            self.system.require_less(own, &upper);
        }
        let Some((op, map)) = value.defining_op().and_then(|op| Some((op, formula(op)?))) else { return };
        let inputs: Vec<_> = op.operands().map(|operand| self.form(operand)).collect();
        for result in self.system.apply(&map, &inputs) {
            match op {
                _ if op.is(&Min) => self.system.require_at_most(own, &result),
                _ if op.is(&Max) => self.system.require_at_most(&result, own),
                _ => self.system.require_equal(own, &result),
            }
        }
    }
}

fn formula(op: Op<'_>) -> Option<AffineMap> {
    if [&Apply, &Min, &Max].contains(&op.def()) {
        return Some(ValueMap::of(op).map);
    }
    let input = |at: u32| op.operand(at as usize).constant_i64().map_or(AffineExpr::symbol(at), AffineExpr::constant);
    let result = match op {
        _ if op.is(&AddI) => input(0) + input(1),
        _ if op.is(&SubI) => input(0) - input(1),
        _ if op.is(&MulI) => input(0) * input(1),
        _ => return None,
    };
    Some(AffineMap::new(0, 2, vec![result]))
}

/// Replaces a `tensor.pad`, a `tensor.empty` or a `memref.alloca`, and gives the op that now defines its value.
pub fn make_independent(rewriter: &mut Rewriter<'_>, id: OpId, varying: &Varying) -> Option<OpId> {
    let op = rewriter.op(id);
    if op.is(&Pad) {
        return enlarge_pad(rewriter, id, varying);
    }
    let (old, ty) = (op.result(0).id(), op.result(0).ty());
    let is_empty = op.is(&Empty);
    let sizes = mixed(ty.shape()?, op.operands());
    let bounds = varying.bounds(rewriter, &sizes)?;
    if bounds == sizes {
        return Some(id);
    }
    let slice = tensor::leading_slice(sizes);
    if is_empty {
        let large = tensor::empty_as(rewriter, &bounds, ty);
        return Some(tensor::build_extract_slice(rewriter, large, &slice, ty.shape()?).replace(id));
    }
    let large_type = ty.with_shape(&statics_of(&bounds));
    let view_type = subview_type(large_type, &slice, &vec![false; bounds.len()]).filter(|_| ty.layout().is_none())?;
    let views = view_types(rewriter.value(old), view_type)?;
    let alignment = rewriter.view::<Alloca>(id).alignment();
    let large = Alloca::builder(rewriter)
        .dynamic_sizes(&values_of(&bounds))
        .memref(large_type)
        .alignment(alignment)
        .create_value();
    let view = build_subview(rewriter, large, &slice, view_type).finish();
    replace_buffer(rewriter, old, rewriter.op(view).result(0).id(), &views);
    Some(view)
}

fn enlarge_pad(rewriter: &mut Rewriter<'_>, id: OpId, varying: &Varying) -> Option<OpId> {
    let pad = rewriter.view::<Pad>(id);
    let source = pad.source().id();
    let shape = pad.result().ty().shape()?;
    let mut large = UniformPad::of(pad)?;
    let amounts = [&large.low[..], &large.high].concat();
    let bounds = varying.bounds(rewriter, &amounts)?;
    if bounds == amounts {
        return Some(id);
    }
    let (low, high) = bounds.split_at(shape.len());
    for at in (0..shape.len()).filter(|&at| low[at] != large.low[at] || high[at] != large.high[at]) {
        large.shape[at] = DYNAMIC;
    }
    let old_low = std::mem::replace(&mut large.low, low.to_vec());
    large.high = high.to_vec();
    let padded = large.create(rewriter, source);
    let mut slice = tensor::leading_slice(reify(rewriter, id)?.pop()?);
    let excess = AffineMap::new(2, 0, vec![AffineExpr::dim(0) - AffineExpr::dim(1)]);
    for (at, &size) in shape.iter().enumerate() {
        slice.offsets[at] = composed_apply(rewriter, &excess, &[low[at], old_low[at]]);
        slice.sizes[at] = match size {
            DYNAMIC => value_of(rewriter, slice.sizes[at], Type::INDEX).into(),
            _ => number(size),
        };
    }
    Some(tensor::build_extract_slice(rewriter, padded, &slice, shape).replace(id))
}
