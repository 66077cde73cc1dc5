//! Short ways to create the ops that `tosa` lowers to.

use passlab_core::arith::{self, FloatPredicate, IntPredicate};
use passlab_core::indexing::{Reassociation, product, statics_of, values_of};
use passlab_ir::{
    AffineExpr, AffineMap, Attr, DYNAMIC, Departure, Float, FoldResult, Int, Op, OpDef, Rewriter, Type, ValueId,
};
use passlab_structured::linalg::{self, IteratorType, Payload};
use passlab_structured::tensor;

use crate::tosa::{ApplyScale, RoundingMode};

/// Each of these creates an op or two at the rewriter's position, and gives the result.
pub trait Build {
    fn type_of(&self, value: ValueId) -> Type;
    fn index(&mut self, value: i64) -> ValueId;
    /// A constant of an integer or a float type.
    fn number(&mut self, ty: Type, value: i64) -> ValueId;
    fn real(&mut self, ty: Type, value: f64) -> ValueId;
    fn unary(&mut self, def: &'static OpDef, value: ValueId) -> ValueId;
    fn binary(&mut self, def: &'static OpDef, lhs: ValueId, rhs: ValueId) -> ValueId;
    fn convert(&mut self, def: &'static OpDef, value: ValueId, ty: Type) -> ValueId;
    fn compare(&mut self, predicate: IntPredicate, lhs: ValueId, rhs: ValueId) -> ValueId;
    fn is_nan(&mut self, value: ValueId) -> ValueId;
    fn select(&mut self, condition: ValueId, if_true: ValueId, if_false: ValueId) -> ValueId;
    /// Keeps a signed integer between two others.
    fn clamp(&mut self, value: ValueId, min: ValueId, max: ValueId) -> ValueId;
    /// Clamps a signed integer to the range of a narrower type, and gives it that type.
    fn saturate(&mut self, value: ValueId, ty: Type, is_signed: bool) -> ValueId;
    fn apply_scale(&mut self, value: ValueId, multiplier: ValueId, shift: ValueId, mode: RoundingMode) -> ValueId;
    /// The counter of one loop of the `linalg` op that is being built.
    fn counter(&mut self, dimension: usize) -> ValueId;
    fn dim(&mut self, tensor: ValueId, dimension: usize) -> ValueId;
    /// The size of each dynamic dimension.
    fn dynamic_dims(&mut self, tensor: ValueId) -> Vec<ValueId>;
    fn element_at(&mut self, tensor: ValueId, indices: &[ValueId]) -> ValueId;
    fn empty(&mut self, ty: Type, dynamic_sizes: &[ValueId]) -> ValueId;
    /// Fills a tensor with a scalar.
    fn fill(&mut self, scalar: ValueId, tensor: ValueId) -> ValueId;
    /// A `linalg.generic` with only parallel loops and one result.
    fn map(&mut self, inputs: &[ValueId], init: ValueId, maps: &[AffineMap], payload: Scalar<'_>) -> ValueId;
    fn cast(&mut self, tensor: ValueId, ty: Type) -> ValueId;
    fn collapse(&mut self, tensor: ValueId, groups: &Reassociation, ty: Type) -> ValueId;
    /// Each group has at most one dynamic size.
    fn expand(&mut self, tensor: ValueId, groups: &Reassociation, ty: Type) -> ValueId;
}

/// Builds one element from the arguments of a payload.
pub type Scalar<'a> = &'a dyn Fn(&mut Rewriter<'_>, &[ValueId]) -> ValueId;

impl Build for Rewriter<'_> {
    fn type_of(&self, value: ValueId) -> Type {
        self.value(value).ty()
    }

    fn index(&mut self, value: i64) -> ValueId {
        arith::index_constant(self, value)
    }

    fn number(&mut self, ty: Type, value: i64) -> ValueId {
        if ty.is_float() { self.real(ty, value as f64) } else { arith::int_constant(self, ty, value) }
    }

    fn real(&mut self, ty: Type, value: f64) -> ValueId {
        arith::constant(self, Attr::float(Float::from_f64(ty.float_kind().expect("the type is a float"), value)))
    }

    fn unary(&mut self, def: &'static OpDef, value: ValueId) -> ValueId {
        self.convert(def, value, self.type_of(value))
    }

    fn binary(&mut self, def: &'static OpDef, lhs: ValueId, rhs: ValueId) -> ValueId {
        arith::binary(self, def, lhs, rhs)
    }

    fn convert(&mut self, def: &'static OpDef, value: ValueId, ty: Type) -> ValueId {
        arith::convert(self, def, value, ty)
    }

    fn compare(&mut self, predicate: IntPredicate, lhs: ValueId, rhs: ValueId) -> ValueId {
        arith::cmpi(self, predicate, lhs, rhs)
    }

    fn is_nan(&mut self, value: ValueId) -> ValueId {
        arith::cmpf(self, FloatPredicate::Uno, value, value)
    }

    fn select(&mut self, condition: ValueId, if_true: ValueId, if_false: ValueId) -> ValueId {
        arith::select(self, condition, if_true, if_false)
    }

    fn clamp(&mut self, value: ValueId, min: ValueId, max: ValueId) -> ValueId {
        let raised = self.binary(&arith::MaxSI, min, value);
        self.binary(&arith::MinSI, max, raised)
    }

    fn saturate(&mut self, value: ValueId, ty: Type, is_signed: bool) -> ValueId {
        let wide = self.type_of(value);
        let widen = if is_signed { Int::resize_signed } else { Int::resize_unsigned };
        let width = |ty: Type| ty.width().expect("the type is an integer");
        let bound = |bound: Int| arith::constant(self, Attr::int(wide, &widen(&bound, width(wide))));
        let [min, max] = Int::extremes(width(ty), is_signed).map(bound);
        let clamped = self.clamp(value, min, max);
        if wide == ty { clamped } else { self.convert(&arith::TruncI, clamped, ty) }
    }

    fn apply_scale(&mut self, value: ValueId, multiplier: ValueId, shift: ValueId, mode: RoundingMode) -> ValueId {
        let scale = ApplyScale::builder(self).value(value).multiplier(multiplier).shift(shift);
        scale.rounding_mode(mode).output(Type::I32).create_value()
    }

    fn counter(&mut self, dimension: usize) -> ValueId {
        linalg::Index::builder(self).dim(dimension as i64).create_value()
    }

    fn dim(&mut self, tensor: ValueId, dimension: usize) -> ValueId {
        let index = self.index(dimension as i64);
        tensor::Dim::builder(self).source(tensor).index(index).create_value()
    }

    fn dynamic_dims(&mut self, tensor: ValueId) -> Vec<ValueId> {
        dynamic_places(self.type_of(tensor)).map(|at| self.dim(tensor, at)).collect()
    }

    fn element_at(&mut self, tensor: ValueId, indices: &[ValueId]) -> ValueId {
        tensor::Extract::builder(self).tensor(tensor).indices(indices).create_value()
    }

    fn empty(&mut self, ty: Type, dynamic_sizes: &[ValueId]) -> ValueId {
        let plain = Type::tensor(shape_of(ty), ty.element_or_self());
        tensor::Empty::builder(self).dynamic_sizes(dynamic_sizes).result(plain).create_value()
    }

    fn fill(&mut self, scalar: ValueId, tensor: ValueId) -> ValueId {
        linalg::build_named(self, &linalg::Fill, &[scalar], tensor).expect("any tensor can be filled").value()
    }

    fn map(&mut self, inputs: &[ValueId], init: ValueId, maps: &[AffineMap], payload: Scalar<'_>) -> ValueId {
        let iterators = vec![IteratorType::Parallel; maps[0].dims as usize];
        let payload: Payload<'_> = &|rewriter, arguments| vec![payload(rewriter, arguments)];
        let generic = linalg::build_generic(self, inputs, &[init], maps, &iterators, payload);
        self.op(generic).result(0).id()
    }

    fn cast(&mut self, tensor: ValueId, ty: Type) -> ValueId {
        tensor::cast_unless_same(self, tensor, ty)
    }

    fn collapse(&mut self, tensor: ValueId, groups: &Reassociation, ty: Type) -> ValueId {
        let mut collapse = tensor::CollapseShape::builder(self).src(tensor).result(ty);
        collapse.with_attribute(tensor::CollapseShape::key().reassociation(), groups.attr()).create_folded()
    }

    fn expand(&mut self, tensor: ValueId, groups: &Reassociation, ty: Type) -> ValueId {
        let shape = shape_of(ty);
        let given = sizes_of(self, tensor);
        let mut sizes: Vec<FoldResult> = shape.iter().map(|&size| Attr::index(size).into()).collect();
        for (group, whole) in groups.groups.iter().zip(given) {
            let Some(at) = group.clone().find(|&at| shape[at] == DYNAMIC) else { continue };
            let others: Vec<_> = group.clone().filter(|&other| other != at).map(|other| shape[other]).collect();
            let whole = arith::value_of(self, whole, Type::INDEX);
            let divisor = self.index(product(&others));
            sizes[at] = arith::DivSI::builder(self).lhs(whole).rhs(divisor).create_folded().into();
        }
        let expand = tensor::ExpandShape::builder(self).src(tensor).output_shape(&values_of(&sizes));
        let mut expand = expand.static_output_shape(&statics_of(&sizes)).result(ty);
        expand.with_attribute(tensor::ExpandShape::key().reassociation(), groups.attr()).create_folded()
    }
}

/// The shape of a tensor that has a rank.
pub fn shape_of(ty: Type) -> &'static [i64] {
    ty.shape().unwrap_or_default()
}

pub fn dynamic_places(ty: Type) -> impl Iterator<Item = usize> {
    (0..shape_of(ty).len()).filter(move |&at| shape_of(ty)[at] == DYNAMIC)
}

pub fn sizes_of(rewriter: &mut Rewriter<'_>, tensor: ValueId) -> Vec<FoldResult> {
    (0..shape_of(rewriter.type_of(tensor)).len()).map(|at| tensor::size_of(rewriter, tensor, at)).collect()
}

/// The map from `loops` counters to these of them.
pub fn picking(loops: usize, picked: impl IntoIterator<Item = usize>) -> AffineMap {
    AffineMap::new(loops as u32, 0, picked.into_iter().map(|at| AffineExpr::dim(at as u32)).collect())
}

pub fn identity(loops: usize) -> AffineMap {
    picking(loops, 0..loops)
}

/// Holds if every tensor of the op has a rank, and plain numbers for elements.
pub fn require_plain_tensors(op: Op<'_>) -> Option<()> {
    let mut tensors = op.operands().chain(op.results()).map(|value| value.ty()).filter(|ty| ty.is_tensor());
    let is_plain = |ty: Type| ty.is_ranked_tensor() && ty.element_or_self().width().is_some();
    passlab_ir::require!(tensors.all(is_plain), "a tensor has no rank, or is quantized");
    Some(())
}

static FINITE_START: Departure = Departure {
    name: "tosa-finite-extreme",
    reference: "mlir-opt starts a maximum or a minimum of floats at the largest finite number, which wins over an infinity",
};

/// The element that no other is below, or with `is_highest` above. It has the signless form of `ty`.
pub fn extreme(op: Op<'_>, ty: Type, is_highest: bool) -> Option<Attr> {
    let Some(kind) = ty.float_kind() else {
        let [least, most] = Int::extremes(ty.width()?, !ty.is_unsigned_integer());
        return Some(Attr::int(super::signless(ty), if is_highest { &most } else { &least }));
    };
    if kind.has_infinity() {
        op.depart(&FINITE_START);
    }
    let highest = if kind.has_infinity() { Float::infinity(kind) } else { Float::largest(kind) };
    Some(Attr::float(highest.with_sign(!is_highest)))
}
