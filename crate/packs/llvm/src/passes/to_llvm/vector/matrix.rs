//! Products and transposes of matrices, as LLVM's intrinsics on flat vectors.

use crate::llvm::intrinsics::{MatrixMultiply, MatrixTranspose};
use passlab_ir::{OpId, Pattern, Rewriter, Type, ValueId, require};
use passlab_structured::vector::shape::{Dim, count, dims, is_scalable, sizes};
use passlab_structured::vector::{Contract, IteratorType, Transpose, masking};
use passlab_vectors::build::{VectorBuilder, replace};
use passlab_vectors::contract::{Contraction, add};

pub(super) static PRODUCT: Pattern = Pattern::new("ContractionOpToMatmulOpLowering", product).rooted_at(&Contract);

pub(super) static TRANSPOSE: Pattern =
    Pattern::new("TransposeOpToMatrixTransposeOpLowering", transpose).rooted_at(&Transpose);

fn flatten(rewriter: &mut Rewriter<'_>, matrix: ValueId) -> ValueId {
    rewriter.shape_cast(matrix, &[Dim::fixed(count(rewriter.type_of(matrix)))])
}

fn product(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    use IteratorType::{Parallel, Reduction};
    require!(masking(rewriter.op(op)).is_none(), "the contraction is masked");
    let contraction = Contraction::of(rewriter.view(op))?;
    contraction.require_plain_sum(rewriter)?;
    let wanted = [(&contraction.lhs, [0, 2]), (&contraction.rhs, [2, 1]), (&contraction.accumulator, [0, 1])];
    let is_matrix = wanted.iter().all(|&(factor, [row, column])| {
        let is_fixed = !is_scalable(rewriter.type_of(factor.value));
        is_fixed && (factor.iterators == [row, column] || factor.iterators == [column, row])
    });
    require!(is_matrix && contraction.iterators == [Parallel, Parallel, Reduction], "it is no product of matrices");
    require!(!contraction.ty.element_or_self().is_index(), "the elements are indices");

    let [lhs, rhs] = [wanted[0], wanted[1]].map(|(factor, order)| match factor.iterators == order {
        true => factor.value,
        false => rewriter.transpose(factor.value, &[1, 0]),
    });
    let rows = sizes(rewriter.type_of(lhs))[0];
    let depth = sizes(rewriter.type_of(lhs))[1];
    let columns = sizes(rewriter.type_of(rhs))[1];
    let ty = Type::vector(&[rows.checked_mul(columns)?], contraction.ty.element_or_self());
    let [lhs, rhs] = [lhs, rhs].map(|matrix| flatten(rewriter, matrix));
    let multiply = MatrixMultiply::builder(rewriter).lhs(lhs).rhs(rhs).lhs_rows(rows).lhs_columns(depth);
    let flat = multiply.rhs_columns(columns).res(ty).create_value();
    let mut product = rewriter.shape_cast(flat, &[rows, columns].map(Dim::fixed));
    if contraction.accumulator.iterators != [0, 1] {
        product = rewriter.transpose(product, &[1, 0]);
    }
    let result = add(rewriter, contraction.accumulator.value, product);
    replace(rewriter, op, result)
}

fn transpose(rewriter: &mut Rewriter<'_>, op: OpId) -> Option<()> {
    let transpose = rewriter.view::<Transpose>(op);
    let source = transpose.vector().id();
    let shape = dims(transpose.result().ty());
    require!(transpose.permutation() == [1, 0], "it is not the transpose of a matrix");
    require!(!is_scalable(transpose.result().ty()), "the vector is scalable");
    let flat = flatten(rewriter, source);
    let ty = rewriter.type_of(flat);
    let turned = MatrixTranspose::builder(rewriter).matrix(flat).rows(shape[0].size).columns(shape[1].size);
    let turned = turned.res(ty).create_value();
    let result = rewriter.shape_cast(turned, &shape);
    replace(rewriter, op, result)
}
