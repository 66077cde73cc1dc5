//! `linalg.transpose` and `linalg.broadcast`.

use passlab_ir::text::{OpParser, Parsed};
use passlab_ir::{
    ANY_TENSOR, AffineMap, Attr, I64Array, Op, OpDef, OpId, OpState, Pattern, Rewriter, Type, Value, ValueId, Verified,
    View, ensure,
};

use super::attrs::RANKED;
use super::named::{Formula, build_unary, implied_body};
use super::structured::{Structure, rules, shape_of, structured_ops, syntax};
use super::{DIALECT, TypeFn, fill};
use crate::tensor;

structured_ops! {
    REARRANGE_OPS;

    each {
        operands: [input: RANKED, init: RANKED],
        results: [outputs: ANY_TENSOR[*]],
        regions: [payload as "region": One],
        traits: [RECURSIVE_EFFECTS, RECURSIVELY_SPECULATABLE],
        parse: parse,
        print: syntax::print_with_implied_results,
        result_names: syntax::name_result,
    }

    /// Reorders dimensions: dimension `i` of the output is dimension `permutation[i]` of the input.
    Transpose "linalg.transpose" {
        properties: [permutation: I64Array],
        verify: verify_transpose,
        folds: [identity_permutation],
        patterns: TRANSPOSE_PATTERNS,
        interfaces: [Structure::of_maps(transpose_maps), rules::DESTINATION],
    }

    /// Repeats the input along the given dimensions of the output.
    Broadcast "linalg.broadcast" {
        properties: [dimensions: I64Array],
        verify: verify_broadcast,
        patterns: BROADCAST_PATTERNS,
        interfaces: [Structure::of_maps(broadcast_maps), rules::DESTINATION],
    }
}

static TRANSPOSE_PATTERNS: &[Pattern] = rules::with_shared_patterns![
    Pattern::new("FoldTransposeWithTranspose", transpose_of_transpose),
    Pattern::new("SwapTransposeWithBroadcast", transpose_of_broadcast),
    Pattern::new("FoldFillWithTranspose", fill::rearrangement_of_fill),
];

static BROADCAST_PATTERNS: &[Pattern] = rules::with_shared_patterns![
    Pattern::new("EraseIdentityLinalgOp<mlir::linalg::BroadcastOp>", rules::erase_identity),
    Pattern::new("FoldBroadcasts", broadcast_of_broadcast),
];

/// The items whose position is not among `dimensions`.
pub(super) fn without_dimensions<T: Clone>(items: &[T], dimensions: &[i64]) -> Vec<T> {
    items.iter().zip(0..).filter(|(_, dim)| !dimensions.contains(dim)).map(|(item, _)| item.clone()).collect()
}

/// The item at each of the positions.
pub fn permuted<T: Clone>(items: &[T], positions: &[i64]) -> Vec<T> {
    positions.iter().map(|&position| items[position as usize].clone()).collect()
}

pub fn inverse(permutation: &[i64]) -> Vec<i64> {
    let mut inverse = vec![0; permutation.len()];
    permutation.iter().zip(0..).for_each(|(&to, from)| inverse[to as usize] = from);
    inverse
}

/// Whether the numbers differ, and each is a dimension of this rank.
pub(super) fn are_distinct_dimensions(dimensions: &[i64], rank: usize) -> bool {
    let mut is_taken = vec![false; rank];
    let mut take = |dim| Some(!std::mem::replace(is_taken.get_mut(usize::try_from(dim).ok()?)?, true));
    dimensions.iter().all(|&dim| take(dim) == Some(true))
}

fn parse(parser: &mut dyn OpParser, state: &mut OpState) -> Parsed {
    let types = syntax::parse_with_implied_results(parser, state)?;
    let region = match types.len() {
        2 => implied_body(parser.body(), Formula::Forward, &types, TypeFn::Signed).ok(),
        _ => None,
    };
    state.regions.push(region.unwrap_or_else(|| parser.body().create_region()));
    Ok(())
}

fn transpose_maps(op: Op<'_>) -> Vec<AffineMap> {
    let permutation = Transpose::wrap(op).permutation();
    let identity = AffineMap::identity(permutation.len() as u32);
    vec![identity.with_results(permuted(&identity.results, &inverse(permutation))), identity]
}

fn broadcast_maps(op: Op<'_>) -> Vec<AffineMap> {
    let identity = AffineMap::identity(shape_of(op.operand(1).ty()).len() as u32);
    vec![identity.with_results(without_dimensions(&identity.results, Broadcast::wrap(op).dimensions())), identity]
}

fn verify_transpose(op: Transpose<'_>) -> Verified {
    let permutation = op.permutation();
    let input = shape_of(op.input().ty());
    let init = shape_of(op.init().ty());
    let length = permutation.len();
    let rank = input.len();
    ensure!(op, are_distinct_dimensions(permutation, length), "permutation is not valid");
    ensure!(op, rank == init.len(), "input rank {rank} does not match init rank {}", init.len());
    ensure!(op, rank == length, "size of permutation {length} does not match the argument rank {rank}");
    for (dim, (&size, wanted)) in init.iter().zip(permuted(input, permutation)).enumerate() {
        ensure!(
            op,
            size == wanted,
            "dim(result, {dim}) = {size} doesn't match dim(input, permutation[{dim}]) = {wanted}"
        );
    }
    Ok(())
}

fn verify_broadcast(op: Broadcast<'_>) -> Verified {
    let added = op.dimensions();
    let input = shape_of(op.input().ty());
    let init = shape_of(op.init().ty());
    let rank = input.len();
    let count = added.len();
    let wanted = init.len() as i64;
    ensure!(
        op,
        rank + count == init.len(),
        "input rank plus added dimensions does not match init rank. input rank: {rank}, dimensions size: {count}, \
         init rank: {wanted}"
    );
    for (index, dim) in added.iter().enumerate() {
        let range = format_args!("[0, {}]", wanted - 1);
        ensure!(
            op,
            (0..wanted).contains(dim),
            "dimension {index} is out of range. expected range: {range}, got: {dim}"
        );
    }
    ensure!(op, are_distinct_dimensions(added, init.len()), "dimensions should not contain duplicates");
    for (from, (&size, to)) in input.iter().zip(kept_dimensions(op)).enumerate() {
        let own = init[to as usize];
        ensure!(op, size == own, "input dim {from} should match init dim {to}. input: {size}, init: {own}");
    }
    Ok(())
}

/// The dimension of the output that each dimension of the input becomes.
fn kept_dimensions(op: Broadcast<'_>) -> Vec<i64> {
    (0..shape_of(op.init().ty()).len() as i64).filter(|dim| !op.dimensions().contains(dim)).collect()
}

fn identity_permutation(op: Transpose<'_>) -> Option<Value<'_>> {
    (op.permutation().is_sorted() && op.results().only()?.ty() == op.input().ty()).then(|| op.input())
}

/// Creates a transpose or a broadcast of tensors.
fn build(rewriter: &mut Rewriter<'_>, def: &'static OpDef, input: ValueId, init: ValueId, numbers: &[i64]) -> ValueId {
    build_unary(rewriter, def, input, init).attr(def.properties[0].name, Attr::int_array(Type::I64, numbers)).value()
}

fn replace(rewriter: &mut Rewriter<'_>, op: OpId, def: &'static OpDef, input: ValueId, numbers: &[i64]) -> Option<()> {
    let result = build(rewriter, def, input, rewriter.op(op).operand(1).id(), numbers);
    rewriter.replace_op(op, &[result]);
    Some(())
}

fn transpose_of_transpose(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let outer = rewriter.view::<Transpose>(op);
    let inner = outer.input().defined_by::<Transpose>()?;
    let input = inner.input().id();
    let permutation = permuted(inner.permutation(), outer.permutation());
    replace(rewriter, op, &Transpose, input, &permutation)
}

fn broadcast_of_broadcast(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let outer = rewriter.view::<Broadcast>(op);
    let inner = outer.input().defined_by::<Broadcast>()?;
    let input = inner.input().id();
    let mut added = permuted(&kept_dimensions(outer), inner.dimensions());
    added.extend(outer.dimensions());
    added.sort_unstable();
    replace(rewriter, op, &Broadcast, input, &added)
}

/// Transposes ahead of a broadcast, where there are fewer elements to move.
fn transpose_of_broadcast(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let transpose = rewriter.view::<Transpose>(op);
    let broadcast = transpose.input().defined_by::<Broadcast>().filter(|_| transpose.input().has_one_use())?;
    let kept = kept_dimensions(broadcast);
    let input = broadcast.input().id();
    let ty = broadcast.input().ty();
    let source_of = |dim: &i64| Some(kept.binary_search(dim).ok()? as i64);
    let permutation: Vec<_> = transpose.permutation().iter().filter_map(source_of).collect();
    let added = permuted(&inverse(transpose.permutation()), broadcast.dimensions());
    let sizes: Vec<_> = (0..kept.len()).map(|dim| tensor::size_of(rewriter, input, dim)).collect();
    let init = tensor::empty(rewriter, &permuted(&sizes, &permutation), ty.element_or_self());
    let init = tensor::cast_unless_same(rewriter, init, ty.with_shape(&permuted(shape_of(ty), &permutation)));
    let transposed = build(rewriter, &Transpose, input, init, &permutation);
    replace(rewriter, op, &Broadcast, transposed, &added)
}
