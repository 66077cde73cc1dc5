//! The mixed radix of a linearization or a delinearization.

use passlab_ir::{Attr, Body, FoldResult, Folded, Op, Rewriter, Type, ValueId, ValueIds};

use super::{DelinearizeIndex, LinearizeIndex, static_basis};
use passlab_core::indexing::{known, make_constants_static, mixed, statics_of, values_of};

/// A digit's size, which only the first digit may lack.
pub type DigitSize = Option<FoldResult>;

pub struct Basis {
    /// One for each digit.
    pub sizes: Vec<DigitSize>,
}

impl Basis {
    /// The basis of a verified `affine.linearize_index` or `affine.delinearize_index`.
    pub fn of(op: Op<'_>) -> Self {
        let digits = if op.is(&LinearizeIndex) { op.operand_group(0) } else { op.results() };
        let mut sizes = vec![None; digits.len().saturating_sub(static_basis(op).len())];
        sizes.extend(mixed(static_basis(op), op.operand_group(1)).into_iter().map(Some));
        Self { sizes }
    }
}

pub(super) fn known_size(body: &Body, size: DigitSize) -> Option<i64> {
    known(body, size?)
}

/// The operands and the property that hold these sizes. Only positive constants become static.
fn split_sizes(body: &Body, sizes: &[DigitSize]) -> (ValueIds, Vec<i64>) {
    let mut sizes: Vec<_> = sizes.iter().flatten().copied().collect();
    make_constants_static(body, &mut sizes, |size| size > 0);
    (values_of(&sizes), statics_of(&sizes))
}

/// An `affine.delinearize_index` with a digit for each size. With no sizes, there is no op.
pub fn delinearize(rewriter: &mut Rewriter<'_>, index: ValueId, sizes: &[DigitSize]) -> ValueIds {
    if sizes.is_empty() {
        return ValueIds::new();
    }
    let (dynamics, statics) = split_sizes(rewriter, sizes);
    let op = DelinearizeIndex::builder(rewriter)
        .linear_index(index)
        .dynamic_basis(&dynamics)
        .static_basis(&statics)
        .multi_index(&vec![Type::INDEX; sizes.len()])
        .create();
    rewriter.op(op).results().ids()
}

/// An `affine.linearize_index` of digits that have one size each.
pub fn linearize(rewriter: &mut Rewriter<'_>, digits: &[ValueId], sizes: &[DigitSize], disjoint: bool) -> ValueId {
    let (dynamics, statics) = split_sizes(rewriter, sizes);
    LinearizeIndex::builder(rewriter)
        .multi_index(digits)
        .dynamic_basis(&dynamics)
        .static_basis(&statics)
        .disjoint(disjoint)
        .create_value()
}

/// Moves constant sizes from the operands into the property.
pub(super) fn constant_basis(op: Op<'_>) -> Option<Folded> {
    let (dynamics, statics) = split_sizes(op.body(), &Basis::of(op).sizes);
    (dynamics.len() < op.operand_group(1).len()).then(|| {
        Folded::in_place(move |body, op| {
            body.set_operand_group(op, "dynamic_basis", &dynamics);
            body.set_attr(op, "static_basis", Some(Attr::int_array(Type::I64, &statics)));
        })
    })
}
