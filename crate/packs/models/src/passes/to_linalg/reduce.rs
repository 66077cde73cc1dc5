//! Lowers reductions along an axis.

use passlab_core::arith::{self, FloatPredicate, IntPredicate};
use passlab_core::elementwise::zero_of;
use passlab_core::indexing::Reassociation;
use passlab_ir::{Attr, Float, FloatKind, Op, OpDef, OpId, Rewriter, Type, ValueId, require};
use passlab_structured::linalg::{self, IteratorType, add_payload};

use super::scalar::extreme_op;
use crate::passes::build::{Build, dynamic_places, extreme, identity, picking, require_plain_tensors, shape_of};
use crate::tosa::values::{axis_of, element};
use crate::tosa::{ArgMax, NanMode, ReduceAll, ReduceAny, ReduceMax, ReduceMin, ReduceProduct, ReduceSum};

/// The shape that a reduction leaves.
struct Kept {
    shape: Vec<i64>,
    dynamic_sizes: Vec<ValueId>,
}

impl Kept {
    fn of(rewriter: &mut Rewriter<'_>, input: ValueId, axis: usize) -> Self {
        let ty = rewriter.type_of(input);
        let mut shape = shape_of(ty).to_vec();
        shape.remove(axis);
        Self {
            shape,
            dynamic_sizes: dynamic_places(ty).filter(|&at| at != axis).map(|at| rewriter.dim(input, at)).collect(),
        }
    }

    fn empty(&self, rewriter: &mut Rewriter<'_>, element: Type) -> ValueId {
        rewriter.empty(Type::tensor(&self.shape, element), &self.dynamic_sizes)
    }

    fn filled(&self, rewriter: &mut Rewriter<'_>, scalar: Attr) -> Option<ValueId> {
        let empty = self.empty(rewriter, scalar.ty()?);
        let scalar = arith::constant(rewriter, scalar);
        Some(rewriter.fill(scalar, empty))
    }

    /// As [`Kept::filled`], with the constant made first.
    fn filled_with(&self, rewriter: &mut Rewriter<'_>, scalar: Attr) -> ValueId {
        let scalar = arith::constant(rewriter, scalar);
        let empty = self.empty(rewriter, rewriter.type_of(scalar));
        rewriter.fill(scalar, empty)
    }
}

/// The op that combines two elements of type `ty`, and the element that it starts from.
fn combination(op: Op<'_>, ty: Type) -> Option<(&'static OpDef, Attr)> {
    let one = ty.float_kind().map_or_else(|| Attr::integer(ty, 1), |kind| Attr::float(Float::from_f64(kind, 1.0)));
    let either = |on_floats, on_ints| if ty.is_float() { on_floats } else { on_ints };
    match () {
        () if op.is(&ReduceSum) => Some((either(&arith::AddF, &arith::AddI), zero_of(ty)?)),
        () if op.is(&ReduceProduct) => Some((either(&arith::MulF, &arith::MulI), one)),
        () if op.is(&ReduceAll) => (ty == Type::I1).then_some((&arith::AndI, one)),
        () if op.is(&ReduceAny) => (ty == Type::I1).then_some((&arith::OrI, Attr::bool(false))),
        () => Some((extreme_op(ty, op.is(&ReduceMax)), extreme(op, ty, op.is(&ReduceMin))?)),
    }
}

/// Where NaNs are ignored, a second result tells whether there were only NaNs. A sum of `bf16` is kept in `f32`.
pub(super) fn reduction(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<ValueId> {
    let view = rewriter.op(op);
    require_plain_tensors(view)?;
    let input = view.operand(0).id();
    let axis = axis_of(view) as usize;
    let ty = view.result(0).ty();
    let own = ty.element_or_self();
    require!(!own.is_unsigned_integer(), "the elements are unsigned");
    let wide = if view.is(&ReduceSum) && own.float_kind() == Some(FloatKind::BF16) { Type::F32 } else { own };
    let (combine, start) = combination(view, wide)?;
    let is_extreme = view.is(&ReduceMax) || view.is(&ReduceMin);
    let nan =
        own.float_kind().filter(|_| is_extreme && ReduceMax { op: view }.nan_mode() == NanMode::Ignore).map(Float::nan);

    let kept = Kept::of(rewriter, input, axis);
    let mut inits = vec![kept.filled(rewriter, start)?];
    inits.extend(nan.map(|_| kept.filled_with(rewriter, Attr::bool(true))));
    let types: Vec<_> = inits.iter().map(|&init| rewriter.type_of(init)).collect();
    let reduce = linalg::Reduce::builder(rewriter).inputs(&vec![input; inits.len()]).inits(&inits);
    let reduce = reduce.dimensions(&[axis as i64]).outputs(&types).create();
    add_payload(rewriter, reduce, &|rewriter, elements| {
        let so_far = elements[inits.len()];
        let next = if wide == own { elements[0] } else { rewriter.convert(&arith::ExtF, elements[0], wide) };
        let combined = rewriter.binary(combine, next, so_far);
        if nan.is_none() {
            return vec![combined];
        }
        let is_nan = rewriter.is_nan(next);
        vec![rewriter.select(is_nan, so_far, combined), rewriter.binary(&arith::AndI, elements[3], is_nan)]
    });
    let mut result = rewriter.op(reduce).result(0).id();
    if let Some(nan) = nan {
        let choices = [rewriter.op(reduce).result(1).id(), kept.filled_with(rewriter, Attr::float(nan)), result];
        let init = kept.empty(rewriter, own);
        result = linalg::build_named(rewriter, &linalg::Select, &choices, init)?.value();
    }
    if wide != own {
        let init = kept.empty(rewriter, own);
        let maps = [(); 2].map(|()| identity(kept.shape.len()));
        result = rewriter
            .map(&[result], init, &maps, &|rewriter, elements| rewriter.convert(&arith::TruncF, elements[0], own));
    }

    let rank = kept.shape.len();
    let groups = Reassociation::from_lengths((0..rank).map(|at| if at == axis.min(rank - 1) { 2 } else { 1 }));
    let mut shape = kept.shape;
    shape.insert(axis, 1);
    let expanded = rewriter.expand(result, &groups, Type::tensor(&shape, own));
    Some(rewriter.cast(expanded, ty))
}

pub(super) fn argmax(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<ValueId> {
    let view = rewriter.view::<ArgMax>(op);
    require_plain_tensors(view.op)?;
    let input = view.input().id();
    let axis = view.axis() as usize;
    let ty = view.output().ty();
    let own = element(view.input());
    let counted = ty.element_or_self();
    require!(!own.is_unsigned_integer() && !counted.is_unsigned_integer(), "the elements are unsigned");
    let ignores_nan = view.nan_mode() == NanMode::Ignore;
    let lowest = extreme(view.op, own, false)?;

    let kept = Kept::of(rewriter, input, axis);
    let inits = [kept.filled(rewriter, zero_of(counted)?)?, kept.filled(rewriter, lowest)?];
    let rank = kept.shape.len() + 1;
    let others = picking(rank, (0..rank).filter(|&at| at != axis));
    let iterators: Vec<_> =
        (0..rank).map(|at| if at == axis { IteratorType::Reduction } else { IteratorType::Parallel }).collect();
    let maps = [identity(rank), others.clone(), others];
    let generic = linalg::build_generic(rewriter, &[input], &inits, &maps, &iterators, &|rewriter, elements| {
        let [next, best_place, best] = [0, 1, 2].map(|at| elements[at]);
        let place = rewriter.counter(axis);
        let place = rewriter.convert(&arith::IndexCast, place, counted);
        let wins = match () {
            () if !own.is_float() => rewriter.compare(IntPredicate::Sgt, next, best),
            () if ignores_nan => arith::cmpf(rewriter, FloatPredicate::Ogt, next, best),
            () => {
                let is_greater_or_nan = arith::cmpf(rewriter, FloatPredicate::Ugt, next, best);
                let has_no_nan_yet = arith::cmpf(rewriter, FloatPredicate::Ord, best, best);
                rewriter.binary(&arith::AndI, is_greater_or_nan, has_no_nan_yet)
            }
        };
        let best = rewriter.select(wins, next, best);
        vec![rewriter.select(wins, place, best_place), best]
    });
    Some(rewriter.cast(rewriter.op(generic).result(0).id(), ty))
}
