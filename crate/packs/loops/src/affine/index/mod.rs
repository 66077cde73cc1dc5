//! Splitting an index into the digits of a mixed radix, and putting them together again.

mod basis;
mod delinearize;
mod linearize;

pub use basis::*;
use passlab_ir::text::{Delimiter, Directive};
use passlab_ir::{
    Attr, DYNAMIC, I64Array, INDEX, Op, Pattern, PropertyKind, Verified, View, ensure, ops, property_kinds,
};

use super::DIALECT;
use passlab_core::indexing::{count_dynamic, parse_index_list, print_index_list};

property_kinds! {
    pub Flag "unit property": bool {
        Any,
        |attr| if attr == Attr::UNIT { Some(true) } else { attr.as_bool() },
        |is_set| if is_set { Attr::UNIT } else { Attr::bool(false) },
    }
}

ops! {
    pub(super) INDEX_OPS;

    /// The digits of an index in a mixed radix, the most significant first.
    DelinearizeIndex "affine.delinearize_index" {
        operands: [linear_index: INDEX, dynamic_basis: INDEX[*]],
        results: [multi_index: INDEX[*]],
        properties: [static_basis: I64Array],
        traits: [PURE],
        format: "$linear_index `into` custom<Basis>($dynamic_basis, $static_basis) attr-dict `:` type($multi_index)",
        directives: [BASIS],
        verify: verify_delinearize,
        folds: [basis::constant_basis, delinearize::only_digit, delinearize::constant_digits],
        patterns: [
            Pattern::new(
                "CancelDelinearizeOfLinearizeDisjointExactTail",
                delinearize::cancel_common_tail,
            ),
            Pattern::new("DropUnitExtentBasis", delinearize::drop_unit_digits),
            Pattern::new(
                "SplitDelinearizeSpanningLastLinearizeArg",
                delinearize::split_last_digit,
            ),
        ],
    }

    /// The index that has these digits in a mixed radix. With `disjoint`, each digit is less than its size.
    LinearizeIndex "affine.linearize_index" {
        operands: [multi_index: INDEX[*], dynamic_basis: INDEX[*]],
        results: [linear_index: INDEX],
        properties: [static_basis: I64Array, disjoint: Flag = false],
        traits: [PURE, OPERAND_SEGMENTS],
        format: "`` custom<Disjoint>($disjoint) ` ` `[` $multi_index `]` `by` \
                 custom<Basis>($dynamic_basis, $static_basis) attr-dict `:` type($linear_index)",
        directives: [DISJOINT, BASIS],
        verify: verify_linearize,
        folds: [basis::constant_basis, linearize::only_digit, linearize::constant_index],
        patterns: [
            Pattern::new("CancelLinearizeOfDelinearizePortion", linearize::merge_runs),
            Pattern::new("DropLinearizeLeadingZero", linearize::drop_leading_zero),
            Pattern::new(
                "DropLinearizeUnitComponentsIfDisjointOrZero",
                linearize::drop_unit_digits,
            ),
        ],
    }
}

const DISJOINT: Directive = Directive {
    name: "Disjoint",
    parse: |parser, slots| {
        slots[0].attr = Some(Flag::write(parser.take("disjoint")));
        Ok(())
    },
    print: |printer, op, _| printer.text(if LinearizeIndex::wrap(op).disjoint() { " disjoint" } else { "" }),
};

/// `(4, %n, 8)`.
const BASIS: Directive = Directive {
    name: "Basis",
    parse: |parser, slots| {
        let (operands, statics) = parse_index_list(parser, Delimiter::Parens)?;
        (slots[0].operands, slots[1].attr) = (operands, Some(statics));
        Ok(())
    },
    print: |printer, op, _| print_index_list(printer, Delimiter::Parens, static_basis(op), op.operand_group(1)),
};

fn static_basis(op: Op<'_>) -> &'static [i64] {
    op.attr("static_basis").and_then(I64Array::read).unwrap_or_default()
}

fn verify_markers(op: Op<'_>, sizes: &[i64]) -> Verified {
    ensure!(
        op,
        count_dynamic(sizes) == op.operand_group(1).len(),
        "mismatch between dynamic and static basis (kDynamic marker but no corresponding dynamic basis entry) -- this \
         can only happen due to an incorrect fold/rewrite"
    );
    Ok(())
}

fn verify_delinearize(op: DelinearizeIndex<'_>) -> Verified {
    let sizes = op.static_basis();
    let has_count = (sizes.len()..=sizes.len() + 1).contains(&op.results().len());
    ensure!(op, has_count, "should return an index for each basis element and up to one extra index");
    verify_markers(*op, sizes)?;
    let are_positive = sizes.iter().all(|&size| size > 0 || size == DYNAMIC);
    ensure!(op, are_positive, "no basis element may be statically non-positive");
    Ok(())
}

fn verify_linearize(op: LinearizeIndex<'_>) -> Verified {
    let sizes = op.static_basis();
    let has_count = (sizes.len()..=sizes.len() + 1).contains(&op.multi_index().len());
    ensure!(op, has_count, "should be passed a basis element for each index except possibly the first");
    verify_markers(*op, sizes)
}
