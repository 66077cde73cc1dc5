//! The mixed radix of a linearization or a delinearization.

use passlab_ir::*;

use super::{DelinearizeIndex, Flag, LinearizeIndex};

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
        let statics = op.attr("static_basis").and_then(I64Array::read).unwrap_or_default();
        let mut dynamics = op.operand_group(1);
        let mut sizes = vec![None; digits.len().saturating_sub(statics.len())];
        sizes.extend(statics.iter().map(|&size| match size {
            DYNAMIC => dynamics.next().map(FoldResult::from),
            _ => Some(Attr::index(size).into()),
        }));
        Self { sizes }
    }
}

/// The number that a size is, if it is a constant or a constant's value.
pub(super) fn known_size(body: &Body, size: DigitSize) -> Option<i64> {
    match size? {
        FoldResult::Constant(size) => size.as_i64(),
        FoldResult::Value(size) => body.value(size).constant_i64(),
    }
}

/// The operands and the property that hold these sizes. Only positive constants are static.
fn split_sizes(body: &Body, sizes: &[DigitSize]) -> (ValueIds, Attr) {
    let mut dynamics = ValueIds::new();
    let statics = sizes.iter().flatten().map(|&size| match (size, known_size(body, Some(size))) {
        (FoldResult::Value(value), None | Some(..=0)) => {
            dynamics.push(value);
            DYNAMIC
        }
        (_, known) => known.expect("a constant size is an integer"),
    });
    let statics: Vec<_> = statics.collect();
    (dynamics, Attr::int_array(Type::I64, &statics))
}

/// An `affine.delinearize_index` with a digit for each size. With no sizes, there is no op.
pub fn delinearize(rewriter: &mut Rewriter<'_>, index: ValueId, sizes: &[DigitSize]) -> ValueIds {
    if sizes.is_empty() {
        return ValueIds::new();
    }
    let (dynamics, statics) = split_sizes(rewriter, sizes);
    let builder = rewriter.build(&DelinearizeIndex).operand(index).operands(&dynamics).attr("static_basis", statics);
    let op = builder.results(&vec![Type::INDEX; sizes.len()]).finish();
    rewriter.op(op).results().ids()
}

/// An `affine.linearize_index` of digits that have one size each.
pub fn linearize(rewriter: &mut Rewriter<'_>, digits: &[ValueId], sizes: &[DigitSize], disjoint: bool) -> ValueId {
    let (dynamics, statics) = split_sizes(rewriter, sizes);
    let builder = rewriter.build(&LinearizeIndex).operands(digits).operands(&dynamics);
    builder.attr("static_basis", statics).attr("disjoint", Flag::write(disjoint)).value()
}

/// Moves constant sizes from the operands into the property.
pub(super) fn constant_basis(op: Op<'_>) -> Option<Folded> {
    let (dynamics, statics) = split_sizes(op.body(), &Basis::of(op).sizes);
    (dynamics.len() < op.operand_group(1).len()).then(|| {
        Folded::in_place(move |body, op| {
            body.set_operand_group(op, "dynamic_basis", &dynamics);
            body.set_attr(op, "static_basis", Some(statics));
        })
    })
}
