//! `tensor.concat`.

use passlab_ir::{
    DYNAMIC, I64Attr, OpId, Pattern, RANKED_TENSOR, Rewriter, Type, Value, Verified, ensure, ops, shapes_are_compatible,
};

use passlab_core::indexing::SIZE_OVERFLOW;

use super::cast::{cast_to, refines, replace_by_cast};
use super::{DIALECT, name_result, shape};

ops! {
    pub(super) OPS;

    /// Joins tensors along one dimension.
    Concat "tensor.concat" {
        operands: [inputs: RANKED_TENSOR[*]],
        results: [result: RANKED_TENSOR],
        properties: [dim: I64Attr],
        traits: [PURE],
        format: "`dim` `(` $dim `)` $inputs attr-dict `:` functional-type(operands, results)",
        result_names: name_result,
        verify: verify,
        folds: [only_input],
        patterns: [
            Pattern::new("SingleInputConcatOp", cast_only_input),
            Pattern::new("InferConcatOperandTypes", refine_inputs),
            Pattern::new("InferConcatResultType", refine_result),
        ],
    }
}

/// The shape that the inputs give the result, or the dimension in which they disagree.
fn joined_shape(concat: Concat<'_>) -> Result<Vec<i64>, usize> {
    let size = |dimension: usize| {
        let mut sizes = concat.inputs().map(|input| shape(input)[dimension]);
        if dimension == concat.dim() as usize {
            let total = sizes.try_fold(0i64, |total, size| total.checked_add(size).filter(|_| size != DYNAMIC));
            return Ok(total.unwrap_or(DYNAMIC));
        }
        let mut statics = sizes.filter(|&size| size != DYNAMIC);
        let first = statics.next().unwrap_or(DYNAMIC);
        if statics.all(|size| size == first) { Ok(first) } else { Err(dimension) }
    };
    (0..shape(concat.result()).len()).map(size).collect()
}

fn verify(concat: Concat<'_>) -> Verified {
    let ty = concat.result().ty();
    let rank = shape(concat.result()).len();
    let all = |holds: &dyn Fn(Type) -> bool| concat.inputs().all(|input| holds(input.ty()));
    ensure!(concat, !concat.inputs().is_empty(), "requires at least one input");
    ensure!(concat, all(&|input| input.rank() == ty.rank()), "rank of concatenated inputs must match result rank");
    ensure!(concat, all(&|input| input.element() == ty.element()), "inputs and result element type must match");
    ensure!(concat, (0..rank as i64).contains(&concat.dim()), "concatenation dim must be less than the tensor rank");
    let joined = joined_shape(concat).map_err(|dimension| {
        concat.error(format_args!("static concatenation size mismatch along non-concatenated dimension {dimension}"))
    })?;
    ensure!(
        concat,
        shapes_are_compatible(&joined, shape(concat.result())),
        "result type '{ty}'does not match inferred shape '{}' static sizes",
        Type::tensor(&joined, ty.element_or_self())
    );
    Ok(())
}

fn only_input(concat: Concat<'_>) -> Option<Value<'_>> {
    concat.inputs().only().filter(|input| input.ty() == concat.result().ty())
}

fn cast_only_input(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    replace_by_cast(rewriter, op, rewriter.op(op).operands().only()?.id())
}

/// Each input gets the static sizes that the others have.
fn refine_inputs(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let concat = rewriter.view::<Concat>(op);
    let mut common = joined_shape(concat).ok()?;
    let dim = concat.dim() as usize;
    let mut outcome = None;
    for (index, input) in concat.inputs().ids().into_iter().enumerate() {
        common[dim] = shape(rewriter.value(input))[dim];
        let ty = rewriter.value(input).ty();
        if !refines(ty, ty.with_shape(&common)) {
            let refined = cast_to(rewriter, input, ty.with_shape(&common));
            rewriter.set_operand(op, index, refined);
            outcome = Some(());
        }
    }
    outcome
}

fn refine_result(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let concat = rewriter.view::<Concat>(op);
    let ty = concat.result().ty();
    let inputs = concat.inputs().ids();
    let dim = concat.dim();
    let joined = joined_shape(concat).ok()?;
    if joined[dim as usize] == DYNAMIC && concat.inputs().all(|input| shape(input)[dim as usize] != DYNAMIC) {
        concat.depart(&SIZE_OVERFLOW);
    }
    let joined = Some(ty.with_shape(&joined)).filter(|&joined| !refines(ty, joined))?;
    let refined = Concat::builder(rewriter).inputs(&inputs).dim(dim).result(joined).create_value();
    replace_by_cast(rewriter, op, refined)
}
