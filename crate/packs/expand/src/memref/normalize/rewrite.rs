//! Giving the memrefs of one function their normalized types.

use passlab_core::func::{Call, Func};
use passlab_core::indexing::Slice;
use passlab_core::memref::{self, Alloc, Alloca, ReinterpretCast};
use passlab_core::{arith, function};
use passlab_ir::affine::BinaryOp;
use passlab_ir::{
    AffineExpr, AffineMap, Attr, Body, DYNAMIC, Op, OpId, Rewriter, RuleKind, Type, Types, Value, ValueId, ValueIds,
};
use passlab_loops::affine::ValueMap;

use super::types::{Normalized, normalized};
use super::{ACCESSES, has_unknown_user, is_among, roots};

pub fn changes_signature(function: Op<'_>) -> bool {
    let (inputs, results) = function::signature_of(function);
    inputs.iter().chain(results).any(|&ty| normalized(ty).is_some())
}

/// The casts that keep their layout for a user's sake.
fn stuck_casts(function: Op<'_>) -> impl Iterator<Item = Op<'_>> {
    function.walk().filter(|op| {
        op.is(&ReinterpretCast) && normalized(op.result(0).ty()).is_some() && has_unknown_user(op.result(0))
    })
}

/// mlir-opt makes each call anew, without its discardable attributes.
fn annotated_calls(function: Op<'_>) -> impl Iterator<Item = Op<'_>> {
    function.walk().filter(|op| op.is(&Call) && !op.attributes().is_empty())
}

pub fn has_work(function: Op<'_>) -> bool {
    changes_signature(function)
        || !roots(function).is_empty()
        || stuck_casts(function).chain(annotated_calls(function)).next().is_some()
}

/// Gives the number of values that got a new type.
pub fn normalize_function(body: &mut Body) -> usize {
    let function = body.root().id();
    let roots: ValueIds = roots(body.root()).into_iter().map(Value::id).collect();
    let (inputs, results) = function::signature_of(body.root());
    let plain = |types: &[Type]| types.iter().map(|&ty| normalized(ty).map_or(ty, |new| new.ty)).collect::<Types>();
    body.begin_rule(RuleKind::Step, "normalize the memrefs", function);
    let rewriter = &mut Rewriter::new(body);
    rewriter.set_property(function, Func::key().function_type(), Type::function(&plain(inputs), &plain(results)));
    for call in annotated_calls(rewriter.root()).map(Op::id).collect::<Vec<_>>() {
        rewriter.set_attributes(call, &[]);
    }
    for cast in stuck_casts(rewriter.root()).map(Op::id).collect::<Vec<_>>() {
        add_last_indices(rewriter.at(cast), cast);
    }
    for &root in &roots {
        let new = normalized(rewriter.value(root).ty()).expect("a root has a normalized type");
        let accesses: Vec<_> =
            rewriter.value(root).users().filter(|&user| is_among(user, ACCESSES)).map(Op::id).collect();
        accesses.into_iter().for_each(|access| apply_layout(rewriter.at(access), access, &new.map));
        match rewriter.value(root).defining_op().map(|op| (op.id(), op.def())) {
            Some((op, def)) if def == &Alloc || def == &Alloca => reallocate(rewriter.at(op), op, &new),
            Some((op, def)) if def == &ReinterpretCast => reinterpret(rewriter.at(op), op, new.ty),
            _ => rewriter.silently().set_type(root, new.ty),
        }
    }
    roots.len()
}

/// One `affine.apply` for each result.
fn apply_each(rewriter: &mut Rewriter<'_>, map: &ValueMap) -> ValueIds {
    map.map.results.iter().map(|result| map.with_results(vec![result.clone()]).apply(rewriter)).collect()
}

/// As in mlir-opt, the `affine.apply` of each old subscript stays behind, unused.
fn apply_layout(rewriter: &mut Rewriter<'_>, access: OpId, layout: &AffineMap) {
    let op = rewriter.op(access);
    let has_map = op.attr("map").is_some();
    let first = op.def().operand_index("indices").expect("an access has indices");
    let mut subscripts = op.operands().slice(first..).ids();
    if let Some(old) = has_map.then(|| ValueMap::of(op)).filter(|old| old.map != AffineMap::identity(old.map.dims)) {
        subscripts = apply_each(rewriter, &old);
    }
    let places = apply_each(rewriter, &ValueMap::new(layout.clone(), &subscripts));
    let new = ValueMap::new(AffineMap::identity(places.len() as u32), &places)
        .composed(rewriter)
        .simplified()
        .canonical(rewriter);
    let indices = if has_map { new.operands.clone() } else { apply_each(rewriter, &new) };
    rewriter.set_operand_group(access, "indices", &indices);
    if has_map {
        rewriter.set_attr(access, "map", Some(Attr::affine_map(&new.map)));
    }
    for place in places {
        if let Some(unused) = rewriter.value(place).defining_op().filter(|apply| apply.is_unused()).map(Op::id) {
            rewriter.erase_op(unused);
        }
    }
}

/// The size along a result of a tiling, in terms of the old sizes.
fn extent(result: &AffineExpr) -> AffineExpr {
    match (result.as_binary(BinaryOp::FloorDiv), result.as_binary(BinaryOp::Mod)) {
        (Some((dim, tile)), _) => dim.clone().ceil_div(tile.clone()),
        (_, Some((_, tile))) => tile.clone(),
        _ => result.clone(),
    }
}

fn reallocate(rewriter: &mut Rewriter<'_>, id: OpId, new: &Normalized) {
    let op = rewriter.op(id);
    let def = op.def();
    let alignment = op.attr("alignment");
    let old_shape = op.result(0).ty().shape().unwrap_or_default();
    let mut given = op.operand_group(0).ids().into_iter();
    let mut sizes = ValueIds::new();
    if !new.ty.has_static_shape() {
        let mut old_size = |&size: &i64| -> ValueId {
            (size == DYNAMIC).then(|| given.next()).flatten().unwrap_or_else(|| arith::index_constant(rewriter, size))
        };
        let old_sizes: ValueIds = old_shape.iter().map(&mut old_size).collect();
        let dynamic =
            new.map.results.iter().zip(new.ty.shape().unwrap_or_default()).filter(|&(_, &size)| size == DYNAMIC);
        let extents = new.map.with_results(dynamic.map(|(result, _)| extent(result)).collect());
        sizes = apply_each(rewriter, &ValueMap::new(extents, &old_sizes));
    }
    rewriter.build(def).operands(&sizes).operands(&[]).attr("alignment", alignment).result(new.ty).replace(id);
}

/// mlir-opt leaves an unused constant before a cast for the last index of each dimension, even if the cast stays.
fn add_last_indices(rewriter: &mut Rewriter<'_>, cast: OpId) {
    for size in rewriter.op(cast).result(0).ty().shape().unwrap_or_default().iter().filter(|&&size| size != DYNAMIC) {
        arith::index_constant(rewriter, size - 1);
    }
}

/// The new view starts at the base.
fn reinterpret(rewriter: &mut Rewriter<'_>, id: OpId, ty: Type) {
    let source = rewriter.op(id).operand(0).id();
    add_last_indices(rewriter, id);
    let length = ty.shape().unwrap_or_default()[0];
    let [offsets, sizes, strides] = [0, length, 1].map(|number| vec![Attr::index(number).into()]);
    memref::build_reinterpret(rewriter, source, &Slice { offsets, sizes, strides }, ty).replace(id);
}
