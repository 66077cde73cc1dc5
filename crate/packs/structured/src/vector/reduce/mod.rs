//! Ops that combine a vector's elements: reductions, scans, contractions and outer products.

mod contract;
mod outer;
mod rules;

use passlab_ir::{
    ANY_TYPE, ANY_VECTOR, ArrayAttr, Attr, BoolAttr, I64Array, I64Attr, Op, OpDef, Pattern, Type, TypeRule, Verified,
    ensure, enum_attr, ops, property_kinds,
};

use super::mask::Maskable;
use super::shape::{dims, rank, sizes, vector_or_scalar};
use super::{DIALECT, PROPER_VECTOR, SOURCE_ELEMENT, same_element};
use passlab_core::arith::{self, FastMath};
use passlab_ir::name_results_as_declared;

enum_attr! {
    /// How two elements become one.
    pub CombiningKind "Kind of combining function for contractions and reductions": Angled("vector.kind") {
        Add = 0 "add", Mul = 1 "mul", MinUI = 2 "minui", MinSI = 3 "minsi", MinNumF = 4 "minnumf", MaxUI = 5 "maxui",
        MaxSI = 6 "maxsi", MaxNumF = 7 "maxnumf", And = 8 "and", Or = 9 "or", Xor = 10 "xor",
        MaximumF = 12 "maximumf", MinimumF = 11 "minimumf",
    }

    /// Whether a dimension of a contraction stays in the result.
    pub IteratorType "Iterator type": Angled("vector.iterator_type") { Parallel = 0 "parallel", Reduction = 1 "reduction" }
}

impl CombiningKind {
    /// The `arith` op that combines elements of this type, if the kind suits it.
    pub fn arith_op(self, element: Type) -> Option<&'static OpDef> {
        Some(match (self, element.constant_width().map(|_| element.is_float())?) {
            (Self::Add, true) => &arith::AddF,
            (Self::Mul, true) => &arith::MulF,
            (Self::MinNumF, true) => &arith::MinNumF,
            (Self::MaxNumF, true) => &arith::MaxNumF,
            (Self::MinimumF, true) => &arith::MinimumF,
            (Self::MaximumF, true) => &arith::MaximumF,
            (Self::Add, false) => &arith::AddI,
            (Self::Mul, false) => &arith::MulI,
            (Self::MinUI, false) => &arith::MinUI,
            (Self::MinSI, false) => &arith::MinSI,
            (Self::MaxUI, false) => &arith::MaxUI,
            (Self::MaxSI, false) => &arith::MaxSI,
            (Self::And, false) => &arith::AndI,
            (Self::Or, false) => &arith::OrI,
            (Self::Xor, false) => &arith::XOrI,
            _ => return None,
        })
    }
}

property_kinds! {
    pub IteratorTypes "Iterator type should be an enum.": Vec<IteratorType> {
        Any,
        |attr| attr.as_array()?.iter().map(|&element| IteratorType::read(element)).collect(),
        |kinds| Attr::array(&kinds.into_iter().map(Attr::from).collect::<Vec<_>>()),
    }
}

const MASKED_LIKE_SOURCE: Maskable = Maskable::with(|op| Some(op.operand(0).ty().with_element(Type::I1)));

ops! {
    pub(super) REDUCE_OPS;

    /// Combines the elements of a vector of at most one dimension into a scalar.
    Reduction "vector.reduction" {
        operands: [vector: ANY_VECTOR, acc: ANY_TYPE[?]],
        results: [dest: ANY_TYPE],
        properties: [kind: CombiningKind, fastmath: FastMath = FastMath::NONE],
        traits: [PURE],
        types: [
            SOURCE_ELEMENT,
            TypeRule::Derived { from: "dest", to: "acc", derive: Some, description: "dest and acc have the same type" },
        ],
        format: "$kind `,` $vector (`,` $acc^)? (`fastmath` `` $fastmath^)? attr-dict `:` type($vector) `into` type($dest)",
        verify: verify_reduction,
        patterns: [Pattern::new("ElideSingleElementReduction", rules::reduce_one_element)],
        interfaces: [MASKED_LIKE_SOURCE],
    }

    /// Combines a vector's elements along some dimensions.
    MultiReduction "vector.multi_reduction" {
        operands: [source: PROPER_VECTOR, acc: ANY_TYPE],
        results: [dest: ANY_TYPE],
        properties: [kind: CombiningKind, reduction_dims: I64Array],
        traits: [PURE],
        types: [TypeRule::Same(&["dest", "acc"]), SOURCE_ELEMENT],
        format: "$kind `,` $source `,` $acc attr-dict $reduction_dims `:` type($source) `to` type($dest)",
        verify: verify_multi_reduction,
        patterns: [Pattern::new("ElideUnitDimsInMultiDimReduction", rules::reduce_unit_dims)],
        interfaces: [MASKED_LIKE_SOURCE],
    }

    /// The running combination along one dimension.
    Scan "vector.scan" {
        operands: [source: PROPER_VECTOR, initial_value: ANY_VECTOR],
        results: [dest: PROPER_VECTOR, accumulated_value: ANY_VECTOR],
        properties: [kind: CombiningKind, reduction_dim: I64Attr, inclusive: BoolAttr],
        traits: [PURE],
        types: [TypeRule::Same(&["source", "dest"]), TypeRule::Same(&["initial_value", "accumulated_value"])],
        format: "$kind `,` $source `,` $initial_value attr-dict `:` type($source) `,` type($initial_value)",
        result_names: name_results_as_declared,
        verify: verify_scan,
    }

    /// Multiplies two vectors and sums over some dimensions, as a matrix product does.
    Contract "vector.contract" {
        operands: [lhs: PROPER_VECTOR, rhs: PROPER_VECTOR, acc: ANY_TYPE],
        results: [result: ANY_TYPE],
        properties: [indexing_maps: ArrayAttr, iterator_types: IteratorTypes, kind: CombiningKind = CombiningKind::Add],
        traits: [PURE],
        types: [
            TypeRule::Holds {
                check: |op| op.operand(0).ty().element() == op.operand(1).ty().element(),
                description: "lhs and rhs have same element type",
            },
            same_element::<2>("third operand acc and result have same element type"),
        ],
        parse: contract::parse,
        print: contract::print,
        verify: contract::verify,
        patterns: [
            Pattern::new("CanonicalizeContractAdd<mlir::arith::AddIOp>", rules::accumulate).rooted_at(&arith::AddI),
            Pattern::new("CanonicalizeContractAdd<mlir::arith::AddFOp>", rules::accumulate).rooted_at(&arith::AddF),
        ],
        interfaces: [Maskable::with(contract::mask_type)],
    }

    /// The product of each element of one vector with each of another, or with a scalar.
    OuterProduct "vector.outerproduct" {
        operands: [lhs: PROPER_VECTOR, rhs: ANY_TYPE, acc: PROPER_VECTOR[?]],
        results: [result: PROPER_VECTOR],
        properties: [kind: CombiningKind = CombiningKind::Add],
        traits: [PURE],
        types: [
            same_element::<0>("lhs operand and result have same element type"),
            same_element::<1>("rhs operand and result have same element type"),
        ],
        parse: outer::parse,
        print: outer::print,
        verify: outer::verify,
        interfaces: [Maskable::with(|op| Some(op.result(0).ty().with_element(Type::I1)))],
    }
}

fn verify_kind(op: Op<'_>, kind: CombiningKind) -> Verified {
    let element = op.result(0).ty().element_or_self();
    let word = CombiningKind.spell(kind as u64);
    ensure!(op, kind.arith_op(element).is_some(), "unsupported reduction type '{element}' for kind '{word}'");
    Ok(())
}

fn verify_reduction(reduction: Reduction<'_>) -> Verified {
    let rank = rank(reduction.vector().ty());
    ensure!(reduction, rank <= 1, "unsupported reduction rank: {rank}");
    verify_kind(reduction.op, reduction.kind())
}

fn verify_multi_reduction(reduction: MultiReduction<'_>) -> Verified {
    let source = reduction.source().ty();
    let found = reduction.dest().ty();
    let kept = (0..).zip(dims(source)).filter(|(index, _)| !reduction.reduction_dims().contains(index));
    let wanted = vector_or_scalar(&kept.map(|(_, dim)| dim).collect::<Vec<_>>(), source.scalar());
    ensure!(reduction, found == wanted, "destination type '{found}' is incompatible with source type '{source}'");
    Ok(())
}

fn verify_scan(scan: Scan<'_>) -> Verified {
    let source = sizes(scan.source().ty());
    let initial = sizes(scan.initial_value().ty());
    let dim = scan.reduction_dim();
    ensure!(scan, dim < source.len() as i64, "reduction dimension {dim} has to be less than {}", source.len());
    let wanted = source.len() - 1;
    ensure!(scan, initial.len() == wanted, "initial value rank {} has to be equal to {wanted}", initial.len());
    let kept = (0..).zip(source).filter(|&(index, _)| index != dim).map(|(_, size)| size);
    ensure!(scan, kept.eq(initial), "incompatible input/initial value shapes");
    verify_kind(scan.op, scan.kind())
}
