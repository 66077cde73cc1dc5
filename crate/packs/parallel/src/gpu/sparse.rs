//! The calls of a library for sparse matrices.

use passlab_ir::text::{Directive, OpParser, OpPrinter, Parsed, ParsedSlot, PrintedSlot};
use passlab_ir::{
    Attr, I32Array, INDEX, NameSink, Op, RANKED_MEMREF, Type, TypeAttr, TypeDef, Verified, ensure, enum_attr,
    name_results_as_declared, op_families, type_constraints,
};

use super::tokens::{ASYNC, TOKEN};
use super::{DIALECT, handle_type, token};

pub(super) static DENSE_TYPE: TypeDef = handle_type("gpu.sparse.dntensor_handle");
pub(super) static SPARSE_TYPE: TypeDef = handle_type("gpu.sparse.spmat_handle");
pub(super) static PRODUCT_TYPE: TypeDef = handle_type("gpu.sparse.spgemmop_handle");

type_constraints! {
    DENSE "dense tensor handle type", is Type::dialect(&DENSE_TYPE, &[]);
    SPARSE "sparse matrix handle type", is Type::dialect(&SPARSE_TYPE, &[]);
    PRODUCT "SpGEMM operation handle type", is Type::dialect(&PRODUCT_TYPE, &[]);
    SIZE_OR_TOKEN "index or async token type" = |ty| ty.is_index() || ty == token();
}

enum_attr! {
    /// How a matrix is read.
    pub Transposition "transpose mode of sparse matrix supported by sparse tensor ops": Bare("gpu.mat_transpose_mode") {
        None = 0 "NON_TRANSPOSE", Plain = 1 "TRANSPOSE", Conjugate = 2 "CONJUGATE_TRANSPOSE",
    }

    /// Whether elements are zeroed until two of every four are.
    pub Pruning "pruning strategy for 2:4 sparse matrix": Bare("gpu.prune_2to4_spmat_flag") {
        None = 0 "NONE", Only = 1 "PRUNE_ONLY", AndCheck = 2 "PRUNE_AND_CHECK",
    }

    /// The step of a product of two sparse matrices.
    pub Phase "choose whether spgemm_work_estimation_or_compute does work estimation or compute":
    Bare("gpu.spgemm_work_estimation_or_compute_kind") { Estimate = 0 "WORK_ESTIMATION", Compute = 1 "COMPUTE" }
}

op_families! {
    pub(super) SPARSE_OPS;

    each { directives: [ASYNC], }
    /// Describes a buffer as a dense tensor.
    CreateDense "gpu.create_dn_tensor" {
        operands: [dependencies: TOKEN[*], memref: RANKED_MEMREF, dims: INDEX[*]],
        results: [tensor as "dnTensor": DENSE, token as "asyncToken": TOKEN[?]],
        format: "custom<Async>(type($asyncToken), $dependencies) $memref `,` $dims attr-dict `:` type($dims) `into` \
                 type($memref)",
        result_names: name_results_as_declared,
        traits: [OPERAND_SEGMENTS],
    }

    /// Lets go of a dense tensor.
    DestroyDense "gpu.destroy_dn_tensor" {
        operands: [dependencies: TOKEN[*], tensor: DENSE],
        results: [token as "asyncToken": TOKEN[?]],
        format: "custom<Async>(type($asyncToken), $dependencies) $tensor attr-dict",
    }

    /// Describes a sparse matrix by two lists of coordinates.
    CreateCoo "gpu.create_coo" {
        operands: [dependencies: TOKEN[*], rows: INDEX, cols: INDEX, nnz: INDEX, row_ids: RANKED_MEMREF, col_ids: RANKED_MEMREF, values: RANKED_MEMREF],
        results: [spmat: SPARSE, token as "asyncToken": TOKEN[?]],
        format: "custom<Async>(type($asyncToken), $dependencies) $rows `,` $cols `,` $nnz `,` $row_ids `,` $col_ids \
                 `,` $values attr-dict `:` type($row_ids) `,` type($col_ids) `,` type($values)",
        result_names: name_results_as_declared,
    }

    /// Describes a sparse matrix by one list of pairs of coordinates.
    CreateCooPairs "gpu.create_coo_aos" {
        operands: [dependencies: TOKEN[*], rows: INDEX, cols: INDEX, nnz: INDEX, pairs: RANKED_MEMREF, values: RANKED_MEMREF],
        results: [spmat: SPARSE, token as "asyncToken": TOKEN[?]],
        format: "custom<Async>(type($asyncToken), $dependencies) $rows `,` $cols `,` $nnz `,` $pairs `,` $values \
                 attr-dict `:` type($pairs) `,` type($values)",
        result_names: name_results_as_declared,
    }

    /// Describes a sparse matrix row by row.
    CreateCsr "gpu.create_csr" {
        operands: [dependencies: TOKEN[*], rows: INDEX, cols: INDEX, nnz: INDEX, starts: RANKED_MEMREF, ids: RANKED_MEMREF, values: RANKED_MEMREF],
        results: [spmat: SPARSE, token as "asyncToken": TOKEN[?]],
        format: "custom<Async>(type($asyncToken), $dependencies) $rows `,` $cols `,` $nnz `,` $starts `,` $ids `,` \
                 $values attr-dict `:` type($starts) `,` type($ids) `,` type($values)",
        result_names: name_results_as_declared,
    }

    /// Describes a sparse matrix column by column.
    CreateCsc "gpu.create_csc" {
        operands: [dependencies: TOKEN[*], rows: INDEX, cols: INDEX, nnz: INDEX, starts: RANKED_MEMREF, ids: RANKED_MEMREF, values: RANKED_MEMREF],
        results: [spmat: SPARSE, token as "asyncToken": TOKEN[?]],
        format: "custom<Async>(type($asyncToken), $dependencies) $rows `,` $cols `,` $nnz `,` $starts `,` $ids `,` \
                 $values attr-dict `:` type($starts) `,` type($ids) `,` type($values)",
        result_names: name_results_as_declared,
    }

    /// Describes a sparse matrix by rows of dense blocks.
    CreateBsr "gpu.create_bsr" {
        operands: [dependencies: TOKEN[*], rows: INDEX, cols: INDEX, nnz: INDEX, height: INDEX, width: INDEX, starts: RANKED_MEMREF, ids: RANKED_MEMREF, values: RANKED_MEMREF],
        results: [spmat: SPARSE, token as "asyncToken": TOKEN[?]],
        format: "custom<Async>(type($asyncToken), $dependencies) $rows `,` $cols `,` $nnz `,` $height `,` $width \
                 `,` $starts `,` $ids `,` $values attr-dict `:` type($starts) `,` type($ids) `,` type($values)",
        result_names: name_results_as_declared,
    }

    /// Describes a matrix in which two of every four elements are zero.
    CreateTwoOfFour "gpu.create_2to4_spmat" {
        operands: [dependencies: TOKEN[*], rows: INDEX, cols: INDEX, memref: RANKED_MEMREF],
        results: [spmat as "spMat": SPARSE, token as "asyncToken": TOKEN[?]],
        properties: [pruning as "pruneFlag": Pruning = Pruning::AndCheck],
        format: "custom<Async>(type($asyncToken), $dependencies) `{` ` ` `` $pruneFlag `}` $rows `,` $cols `,` \
                 $memref attr-dict `:` type($memref)",
        result_names: name_results_as_declared,
    }

    /// Lets go of a sparse matrix.
    DestroySparse "gpu.destroy_sp_mat" {
        operands: [dependencies: TOKEN[*], spmat: SPARSE],
        results: [token as "asyncToken": TOKEN[?]],
        format: "custom<Async>(type($asyncToken), $dependencies) $spmat attr-dict",
    }

    /// The scratch space that a `gpu.spmv` needs.
    SpmvBufferSize "gpu.spmv_buffer_size" {
        operands: [dependencies: TOKEN[*], a: SPARSE, x: DENSE, y: DENSE],
        results: [size as "bufferSz": INDEX, token as "asyncToken": TOKEN[?]],
        properties: [mode_a as "modeA": Transposition = Transposition::None, compute_type as "computeType": TypeAttr],
        format: "custom<Async>(type($asyncToken), $dependencies) $a (`{` ` ` `` $modeA^ `}`)? `,` $x `,` $y \
                 attr-dict `into` $computeType",
        result_names: name_results_as_declared,
    }

    /// Multiplies a sparse matrix by a dense vector.
    Spmv "gpu.spmv" {
        operands: [dependencies: TOKEN[*], a: SPARSE, x: DENSE, y: DENSE, buffer: RANKED_MEMREF],
        results: [token as "asyncToken": TOKEN[?]],
        properties: [mode_a as "modeA": Transposition = Transposition::None, compute_type as "computeType": TypeAttr],
        format: "custom<Async>(type($asyncToken), $dependencies) $a (`{` ` ` `` $modeA^ `}`)? `,` $x `,` $y `,` \
                 $buffer attr-dict `:` type($buffer) `into` $computeType",
    }

    /// Multiplies a sparse matrix by a dense one.
    Spmm "gpu.spmm" {
        operands: [dependencies: TOKEN[*], a: SPARSE, b: DENSE, c: DENSE, buffers: RANKED_MEMREF[*]],
        results: [token as "asyncToken": TOKEN[?]],
        properties: [mode_a as "modeA": Transposition = Transposition::None, mode_b as "modeB": Transposition = Transposition::None, compute_type as "computeType": TypeAttr],
        format: "custom<Async>(type($asyncToken), $dependencies) $a (`{` ` ` `` $modeA^ `}`)? `,` $b (`{` ` ` `` \
                 $modeB^ `}`)? `,` $c `,` $buffers attr-dict `:` type($buffers) `into` $computeType",
        traits: [OPERAND_SEGMENTS],
    }

    /// The scratch space that a `gpu.sddmm` needs.
    SddmmBufferSize "gpu.sddmm_buffer_size" {
        operands: [dependencies: TOKEN[*], a: DENSE, b: DENSE, c: SPARSE],
        results: [size as "bufferSz": INDEX, token as "asyncToken": TOKEN[?]],
        properties: [mode_a as "modeA": Transposition = Transposition::None, mode_b as "modeB": Transposition = Transposition::None, compute_type as "computeType": TypeAttr],
        format: "custom<Async>(type($asyncToken), $dependencies) $a (`{` ` ` `` $modeA^ `}`)? `,` $b (`{` ` ` `` \
                 $modeB^ `}`)? `,` $c attr-dict `into` $computeType",
        result_names: name_results_as_declared,
    }

    /// Multiplies two dense matrices where a sparse one has elements.
    Sddmm "gpu.sddmm" {
        operands: [dependencies: TOKEN[*], a: DENSE, b: DENSE, c: SPARSE, buffer: RANKED_MEMREF],
        results: [token as "asyncToken": TOKEN[?]],
        properties: [mode_a as "modeA": Transposition = Transposition::None, mode_b as "modeB": Transposition = Transposition::None, compute_type as "computeType": TypeAttr],
        format: "custom<Async>(type($asyncToken), $dependencies) $a (`{` ` ` `` $modeA^ `}`)? `,` $b (`{` ` ` `` \
                 $modeB^ `}`)? `,` $c `,` $buffer attr-dict `:` type($buffer) `into` $computeType",
    }

    /// Starts a product of two sparse matrices.
    CreateProduct "gpu.spgemm_create_descr" {
        operands: [dependencies: TOKEN[*]],
        results: [desc: PRODUCT, token as "asyncToken": TOKEN[?]],
        format: "custom<Async>(type($asyncToken), $dependencies) attr-dict",
        result_names: name_results_as_declared,
    }

    /// Lets go of a product of two sparse matrices.
    DestroyProduct "gpu.spgemm_destroy_descr" {
        operands: [dependencies: TOKEN[*], desc: PRODUCT],
        results: [token as "asyncToken": TOKEN[?]],
        format: "custom<Async>(type($asyncToken), $dependencies) $desc attr-dict",
    }

    /// Plans or computes a product of two sparse matrices.
    StepProduct "gpu.spgemm_work_estimation_or_compute" {
        operands: [dependencies: TOKEN[*], desc: PRODUCT, a: SPARSE, b: SPARSE, c: SPARSE, size: INDEX, buffer: RANKED_MEMREF],
        results: [needed as "bufferSzNew": INDEX, token as "asyncToken": TOKEN[?]],
        properties: [mode_a as "modeA": Transposition = Transposition::None, mode_b as "modeB": Transposition = Transposition::None, compute_type as "computeType": TypeAttr, kind: Phase],
        format: "custom<Async>(type($asyncToken), $dependencies) `{` ` ` `` $kind `}` $a (`{` ` ` `` $modeA^ `}`)? \
                 `,` $b (`{` ` ` `` $modeB^ `}`)? `,` $c `,` $desc `,` $size `,` $buffer attr-dict `:` $computeType \
                 `into` type($buffer)",
        result_names: name_results_as_declared,
    }

    /// Copies a product of two sparse matrices to its place.
    CopyProduct "gpu.spgemm_copy" {
        operands: [dependencies: TOKEN[*], desc: PRODUCT, a: SPARSE, b: SPARSE, c: SPARSE],
        results: [token as "asyncToken": TOKEN[?]],
        properties: [mode_a as "modeA": Transposition = Transposition::None, mode_b as "modeB": Transposition = Transposition::None, compute_type as "computeType": TypeAttr],
        format: "custom<Async>(type($asyncToken), $dependencies) $a (`{` ` ` `` $modeA^ `}`)? `,` $b (`{` ` ` `` \
                 $modeB^ `}`)? `,` $c `,` $desc attr-dict `:` $computeType",
    }

    /// The numbers of rows, columns and elements of a sparse matrix.
    SparseSizes "gpu.spmat_get_size" {
        operands: [dependencies: TOKEN[*], spmat: SPARSE],
        results: [rows: INDEX, cols: INDEX, nnz: INDEX, token as "asyncToken": TOKEN[?]],
        format: "custom<Async>(type($asyncToken), $dependencies) $spmat attr-dict",
        result_names: name_results_as_declared,
    }

    /// Gives a sparse matrix other buffers.
    SetCsrPointers "gpu.set_csr_pointers" {
        operands: [dependencies: TOKEN[*], spmat: SPARSE, starts: RANKED_MEMREF, ids: RANKED_MEMREF, values: RANKED_MEMREF],
        results: [token as "asyncToken": TOKEN[?]],
        format: "custom<Async>(type($asyncToken), $dependencies) $spmat `,` $starts `,` $ids `,` $values attr-dict \
                 `:` type($starts) `,` type($ids) `,` type($values)",
    }

    each {}
    /// The scratch spaces that a `gpu.spmm` needs.
    SpmmBufferSize "gpu.spmm_buffer_size" {
        operands: [dependencies: TOKEN[*], a: SPARSE, b: DENSE, c: DENSE],
        results: [outputs: SIZE_OR_TOKEN[*]],
        properties: [mode_a as "modeA": Transposition = Transposition::None, mode_b as "modeB": Transposition = Transposition::None, compute_type as "computeType": TypeAttr, segments as "resultSegmentSizes": I32Array],
        format: "custom<Async>(type($outputs), $dependencies) $a (`{` ` ` `` $modeA^ `}`)? `,` $b (`{` ` ` `` $modeB^ `}`)? `,` $c \
                 attr-dict `:` custom<Sizes>(ref(type($outputs)), type($outputs), $resultSegmentSizes) `into` $computeType",
        directives: [
            Directive { print: print_dependencies, ..ASYNC },
            Directive { name: "Sizes", parse: parse_sizes, print: print_sizes },
        ],
        result_names: name_sizes,
        verify: verify_segments,
    }
}

/// How many results come before the token, and whether there is one.
fn segments(types: &[Type]) -> [i64; 2] {
    let tokens = i64::from(types.last() == Some(&token()));
    [types.len() as i64 - tokens, tokens]
}

fn print_dependencies(printer: &mut dyn OpPrinter, _: Op<'_>, slots: &[PrintedSlot<'_>]) {
    super::tokens::print_dependencies(printer, segments(&slots[0].types)[1] == 1, slots[1].values.clone());
}

/// Puts the types of the sizes ahead of that of the token.
fn parse_sizes(parser: &mut dyn OpParser, slots: &mut [ParsedSlot]) -> Parsed {
    slots[1].types = parser.types()?.into_iter().chain(slots[0].types.clone()).collect();
    slots[2].attr = Some(Attr::int_array(Type::I32, &segments(&slots[1].types)));
    Ok(())
}

fn print_sizes(printer: &mut dyn OpPrinter, _: Op<'_>, slots: &[PrintedSlot<'_>]) {
    printer.types(&slots[1].types[..segments(&slots[1].types)[0] as usize]);
}

fn name_sizes(op: SpmmBufferSize<'_>, name: NameSink<'_>) {
    op.outputs().take(1).for_each(|first| name(first, "bufferSzs"));
    op.outputs().filter(|output| output.ty() == token()).for_each(|last| name(last, "asyncToken"));
}

fn verify_segments(op: SpmmBufferSize<'_>) -> Verified {
    let types = op.outputs().types();
    let holds =
        op.segments() == segments(&types) && types.iter().take(op.segments()[0] as usize).all(|ty| ty.is_index());
    ensure!(op, holds, "expects 'resultSegmentSizes' to count its indices, and then its token");
    Ok(())
}
