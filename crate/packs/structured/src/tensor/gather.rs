//! Reading and writing slices at coordinates that another tensor lists.

use passlab_ir::{I64Array, Op, RANKED_TENSOR, UnitAttr, Value, Verified, ensure, ops, type_constraints};

use super::{DIALECT, name_result, of_splat, shape};

type_constraints! {
    COORDINATES "ranked tensor of signless integer or index values" in RankedTensor =
        |ty| ty.is_ranked_tensor() && ty.element_or_self().is_signless_integer_or_index();
}

ops! {
    pub(super) OPS;

    /// The slices of a tensor at the listed coordinates.
    Gather "tensor.gather" {
        operands: [source: RANKED_TENSOR, indices: COORDINATES],
        results: [result: RANKED_TENSOR],
        properties: [gather_dims: I64Array, unique: UnitAttr[?]],
        traits: [PURE],
        format: "$source `[` $indices `]` `gather_dims` `(` $gather_dims `)` (`unique` $unique^)? attr-dict \
                 `:` functional-type(operands, results)",
        result_names: name_result,
        verify: verify_gather,
        folds: [of_splat],
    }

    /// A copy of a tensor with the slices at the listed coordinates replaced.
    Scatter "tensor.scatter" {
        operands: [source: RANKED_TENSOR, dest: RANKED_TENSOR, indices: COORDINATES],
        results: [result: RANKED_TENSOR],
        properties: [scatter_dims: I64Array, unique: UnitAttr[?]],
        traits: [PURE],
        format: "$source `into` $dest `[` $indices `]` `scatter_dims` `(` $scatter_dims `)` (`unique` $unique^)? \
                 attr-dict `:` functional-type(operands, results)",
        result_names: name_result,
        verify: verify_scatter,
    }
}

fn verify_gather(gather: Gather<'_>) -> Verified {
    let dims = gather.gather_dims();
    let whole = gather.source();
    verify_dims(gather.op, dims, gather.indices(), ("source", whole))?;
    verify_slices(gather.op, dims, gather.indices(), whole, ("result", gather.result()))
}

fn verify_scatter(scatter: Scatter<'_>) -> Verified {
    let dims = scatter.scatter_dims();
    let whole = scatter.dest();
    verify_dims(scatter.op, dims, scatter.indices(), ("dest", whole))?;
    ensure!(scatter, scatter.unique().is_some(), "requires 'unique' attribute to be set");
    verify_slices(scatter.op, dims, scatter.indices(), whole, ("source", scatter.source()))
}

fn verify_dims(op: Op<'_>, dims: &[i64], indices: Value<'_>, (role, whole): (&str, Value<'_>)) -> Verified {
    let name = op.def().properties[0].name;
    let rank = shape(whole).len() as i64;
    let count = dims.len() as i64;
    ensure!(op, count > 0, "{name} must be non-empty");
    ensure!(op, count <= rank, "{name} overflow {role} rank");
    ensure!(
        op,
        shape(indices).last() == Some(&count),
        "{name} length must match the size of last dimension of indices"
    );
    for &dim in dims {
        ensure!(op, dim >= 0, "{name} value must be non-negative");
        ensure!(op, dim < rank, "{name} value must be smaller than {role} rank");
    }
    ensure!(op, dims.is_sorted_by(|a, b| a < b), "{name} values must be strictly increasing");
    Ok(())
}

/// The tensor of slices has the batch dimensions of `indices`, then those of `whole`, with each of `dims` 1 or gone.
fn verify_slices(
    op: Op<'_>,
    dims: &[i64],
    indices: Value<'_>,
    whole: Value<'_>,
    slices: (&str, Value<'_>),
) -> Verified {
    let batch = &shape(indices)[..shape(indices).len() - 1];
    let [full, reduced] = [Some(1), None].map(|picked| {
        let rest =
            (0..).zip(shape(whole)).filter_map(|(dim, &size)| if dims.contains(&dim) { picked } else { Some(size) });
        whole.ty().with_shape(&batch.iter().copied().chain(rest).collect::<Vec<_>>())
    });
    let role = slices.0;
    let ty = slices.1.ty();
    ensure!(
        op,
        ty == full || ty == reduced,
        "{role} type mismatch: expected '{full}' or its rank-reduced variant '{reduced}' (got: '{ty}')"
    );
    Ok(())
}
