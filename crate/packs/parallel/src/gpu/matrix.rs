//! Matrices that a subgroup holds together, for the matrix unit of a GPU.

use passlab_core::memref::Layout;
use passlab_ir::text::{AttrParser, AttrPrinter, Parsed};
use passlab_ir::{
    Attr, DYNAMIC, FloatKind, INDEX, IndexAttr, Name, Signedness, Type, TypeDef, TypeKind, TypeRule, UnitAttr,
    Verified, enum_attr, ops, type_constraints,
};

use super::DIALECT;
use super::collective::SCALAR;

/// `!gpu.mma_matrix<16x8xf16, "AOp">`.
pub static MATRIX_TYPE: TypeDef =
    TypeDef { name: "gpu.mma_matrix", parse: parse_matrix, print: print_matrix, alias: "" };

/// The places in `C += A * B`.
const ROLES: [&str; 3] = ["AOp", "BOp", "COp"];

/// The parameters of a matrix type.
#[derive(Clone, Copy)]
pub struct Matrix {
    pub shape: &'static [i64],
    pub element: Type,
    pub role: Name,
}

impl Matrix {
    pub fn of(ty: Type) -> Option<Self> {
        let &[shape, element, role] = ty.parameters_of(&MATRIX_TYPE)? else { return None };
        Some(Self { shape: shape.as_int_array(Type::I64)?, element: element.as_type()?, role: role.as_string()? })
    }
}

fn is_byte(ty: Type) -> bool {
    matches!(ty.kind(), TypeKind::Integer { width: 8, signedness } if signedness != Signedness::Signless)
}

fn is_real(ty: Type) -> bool {
    matches!(ty.float_kind(), Some(FloatKind::F16 | FloatKind::F32 | FloatKind::F64))
}

fn is_sum(ty: Type) -> bool {
    ty == Type::I32 || is_real(ty)
}

fn element_of(ty: Type) -> Option<Type> {
    Some(Matrix::of(ty)?.element)
}

fn parse_matrix(parser: &mut dyn AttrParser) -> Parsed<Type> {
    parser.expect("<")?;
    let shape = parser.dimensions()?;
    let element = parser.ty()?;
    parser.expect(",")?;
    let role = parser.string()?;
    parser.expect(">")?;
    let fault = match () {
        () if !ROLES.contains(&role.as_str()) => "operand expected to be one of AOp, BOp or COp",
        () if shape.len() != 2 => "MMAMatrixType must have exactly two dimensions",
        () if shape.contains(&DYNAMIC) => "expected static shape",
        () if !is_byte(element) && !is_sum(element) => "MMAMatrixType elements must be SI8, UI8, I32, F16, F32, or F64",
        () => {
            let parameters = [Attr::int_array(Type::I64, &shape), Attr::of_type(element), Attr::string(role)];
            return Ok(Type::dialect(&MATRIX_TYPE, &parameters));
        }
    };
    Err(parser.error_at(parser.name_position(), &fault))
}

fn print_matrix(printer: &mut dyn AttrPrinter, ty: Type) {
    let Some(Matrix { shape, element, role }) = Matrix::of(ty) else { return };
    write!(printer, "<{}x{}x", shape[0], shape[1]);
    printer.ty(element);
    write!(printer, ", \"{role}\">");
}

fn holds_matrix_elements(memref: Type) -> bool {
    let element = memref.element_or_self();
    let scalar = if element.is_vector() && element.rank() == Some(1) { element.scalar() } else { element };
    memref.is_ranked_memref() && (scalar == Type::I8 || is_sum(scalar))
}

type_constraints! {
    MATRIX "MMAMatrix type" = |ty| Matrix::of(ty).is_some();
    FACTOR "gpu.mma_matrix of 8-bit signed integer or 8-bit unsigned integer or 16-bit float or 32-bit float or 64-bit float values" =
        |ty| element_of(ty).is_some_and(|element| is_byte(element) || is_real(element));
    SUM "gpu.mma_matrix of 32-bit signless integer or 16-bit float or 32-bit float or 64-bit float values" =
        |ty| element_of(ty).is_some_and(is_sum);
    SPLAT "8-bit signed integer or 8-bit unsigned integer or 32-bit signless integer or 16-bit float or 32-bit float" =
        |ty| is_byte(ty) || (is_sum(ty) && ty.width() != Some(64));
    STORAGE "memref of 8-bit signless integer or 32-bit signless integer or 16-bit float or 32-bit float or 64-bit float or vector of 8-bit signless integer or 32-bit signless integer or 16-bit float or 32-bit float or 64-bit float values of ranks 1 values"
        in RankedMemRef = holds_matrix_elements;
}

enum_attr! {
    /// What is done to each element of a matrix.
    pub MatrixOperation "elementwise operation to apply to mma matrix": Bare("gpu.mma_element_wise") {
        AddF = 0 "addf", MulF = 1 "mulf", SubF = 2 "subf", MaxF = 3 "maxf", MinF = 4 "minf", DivF = 5 "divf",
        AddI = 6 "addi", MulI = 7 "muli", SubI = 8 "subi", DivS = 9 "divs", DivU = 10 "divu", NegateF = 11 "negatef",
        NegateS = 12 "negates", ExtF = 13 "extf",
    }
}

const fn element_rule(from: &'static str, to: &'static str) -> TypeRule {
    TypeRule::Derived { from, to, derive: element_of, description: "value type matches element type of mma_matrix" }
}

ops! {
    pub(super) MATRIX_OPS;

    /// Reads a matrix from a buffer.
    LoadMatrix "gpu.subgroup_mma_load_matrix" {
        operands: [memref: STORAGE, indices: INDEX[*]],
        results: [res: MATRIX],
        properties: [row_stride as "leadDimension": IndexAttr, transpose: UnitAttr[?]],
        effects: [Read(memref)],
        format: "$memref `[` $indices `]` attr-dict `:` type($memref) `->` type($res)",
        verify: verify_load,
    }

    /// Writes a matrix to a buffer.
    StoreMatrix "gpu.subgroup_mma_store_matrix" {
        operands: [src: MATRIX, memref: STORAGE, indices: INDEX[*]],
        properties: [row_stride as "leadDimension": IndexAttr, transpose: UnitAttr[?]],
        effects: [Write(memref)],
        format: "$src `,` $memref `[` $indices `]` attr-dict `:` type($src) `,` type($memref)",
        verify: verify_store,
    }

    /// Adds the product of two matrices to a third.
    MultiplyMatrices "gpu.subgroup_mma_compute" {
        operands: [a: FACTOR, b: FACTOR, c as "opC": SUM],
        results: [res: MATRIX],
        properties: [a_transpose: UnitAttr[?], b_transpose: UnitAttr[?]],
        traits: [PURE],
        types: [TypeRule::Same(&["opC", "res"])],
        format: "$a `,` $b `,` $opC attr-dict `:` type($a) `,` type($b) `->` type($res)",
        verify: verify_product,
    }

    /// A matrix with one value throughout.
    ConstantMatrix "gpu.subgroup_mma_constant_matrix" {
        operands: [value: SPLAT],
        results: [res: MATRIX],
        traits: [PURE],
        types: [element_rule("res", "value")],
        format: "$value attr-dict `:` type($res)",
    }

    /// One of the elements of a matrix that this thread holds.
    ExtractThreadLocal "gpu.subgroup_mma_extract_thread_local" {
        operands: [matrix: MATRIX, indices: INDEX[*]],
        results: [res: SCALAR],
        traits: [PURE],
        types: [element_rule("matrix", "res")],
        format: "$matrix `[` $indices `]` attr-dict `:` type($matrix) `->` type($res)",
    }

    /// A matrix with one of the elements that this thread holds replaced.
    InsertThreadLocal "gpu.subgroup_mma_insert_thread_local" {
        operands: [value: SCALAR, matrix: MATRIX, indices: INDEX[*]],
        results: [res: MATRIX],
        traits: [PURE],
        types: [element_rule("matrix", "value")],
        format: "$value `,` $matrix `[` $indices `]` attr-dict `:` type($value) `,` type($matrix) `->` type($res)",
    }

    /// Applies one operation to the elements of matrices.
    MatrixElementwise "gpu.subgroup_mma_elementwise" {
        operands: [args: MATRIX[*]],
        results: [res: MATRIX],
        properties: [operation as "opType": MatrixOperation],
        traits: [PURE],
        format: "` ` $opType $args attr-dict `:` functional-type($args, $res)",
    }
}

fn has_contiguous_rows(memref: Type) -> bool {
    Layout::of(memref).is_some_and(|layout| layout.strides.last().is_none_or(|&stride| stride == 1))
}

fn verify_load(load: LoadMatrix<'_>) -> Verified {
    match has_contiguous_rows(load.memref().ty()) {
        true => Ok(()),
        false => Err(load.plain_error("expected source memref most minor dim must have unit stride")),
    }
}

fn verify_store(store: StoreMatrix<'_>) -> Verified {
    if !has_contiguous_rows(store.memref().ty()) {
        return Err(store.plain_error("expected destination memref most minor dim must have unit stride"));
    }
    match Matrix::of(store.src().ty()).is_some_and(|matrix| matrix.role.as_str() == ROLES[2]) {
        true => Ok(()),
        false => Err(store.plain_error("expected the operand matrix being stored to have 'COp' operand type")),
    }
}

fn verify_product(op: MultiplyMatrices<'_>) -> Verified {
    let [Some(a), Some(b), Some(c)] = [op.a(), op.b(), op.c()].map(|value| Matrix::of(value.ty())) else {
        return Ok(());
    };
    if [a, b, c].map(|matrix| matrix.role.as_str()) != ROLES {
        return Err(op.plain_error("operands must be in the order AOp, BOp, COp"));
    }
    match a.shape[1] == b.shape[0] && [a.shape[0], b.shape[1]] == c.shape {
        true => Ok(()),
        false => Err(op.plain_error("operand shapes do not satisfy matmul constraints")),
    }
}
