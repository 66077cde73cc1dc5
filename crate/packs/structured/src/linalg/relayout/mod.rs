//! `linalg.pack` and `linalg.unpack`: between a tensor and its tiles.

mod rules;
mod tiling;

use passlab_ir::{
    ANY_TYPE, DYNAMIC, I64Array, INDEX, NameSink, Op, Pattern, RANKED_TENSOR, TypeRule, Value, Verified, ensure,
};
pub use tiling::Tiling;

use super::structured::verify::verify_destinations;
use super::{DIALECT, fill};
use crate::tensor::Destinations;
use passlab_core::indexing::DYNAMIC_INDEX_LIST;

passlab_ir::op_families! {
    pub(super) RELAYOUT_OPS;

    each {
        results: [result: RANKED_TENSOR],
        properties: [
            outer_dims_perm: I64Array[?] = &[], inner_dims_pos: I64Array, static_inner_tiles: I64Array,
        ],
        types: [TypeRule::Derived {
            from: "dest",
            to: "result",
            derive: Some,
            description: "result type matches type of dest",
        }],
        directives: [DYNAMIC_INDEX_LIST],
        result_names: name_result,
        speculatable: is_speculatable,
        folds: [rules::of_splat],
        interfaces: [Destinations { operands: |_| 1..2 }],
    }

    /// Cuts some dimensions into tiles, which become the innermost dimensions. Partial tiles need a padding value.
    Pack "linalg.pack" {
        operands: [source: RANKED_TENSOR, dest: RANKED_TENSOR, padding_value: ANY_TYPE[?], inner_tiles: INDEX[*]],
        traits: [NO_MEMORY_EFFECT, OPERAND_SEGMENTS],
        format: "$source (`padding_value` `(` $padding_value^ `:` type($padding_value) `)`)? \
                 (`outer_dims_perm` `=` $outer_dims_perm^)? `inner_dims_pos` `=` $inner_dims_pos \
                 `inner_tiles` `=` custom<DynamicIndexList>($inner_tiles, $static_inner_tiles) \
                 `into` $dest attr-dict `:` type($source) `->` type($dest)",
        verify: verify_pack,
        patterns: [
            Pattern::new("FoldTensorCastPackOp", rules::absorb_casts),
            Pattern::new("CanonicalizePack", rules::simplify_pack),
            Pattern::new("FoldFillWithPack", fill::pack_of_fill),
        ],
    }

    /// Undoes a `linalg.pack`, and drops any padding.
    Unpack "linalg.unpack" {
        operands: [source: RANKED_TENSOR, dest: RANKED_TENSOR, inner_tiles: INDEX[*]],
        traits: [NO_MEMORY_EFFECT],
        format: "$source (`outer_dims_perm` `=` $outer_dims_perm^)? `inner_dims_pos` `=` $inner_dims_pos \
                 `inner_tiles` `=` custom<DynamicIndexList>($inner_tiles, $static_inner_tiles) \
                 `into` $dest attr-dict `:` type($source) `->` type($dest)",
        verify: verify,
        patterns: [
            Pattern::new("FoldTensorCastUnPackOp", rules::absorb_casts),
            Pattern::new("CanonicalizeUnPack", rules::simplify_unpack),
        ],
    }
}

fn name_result(op: Op<'_>, suggest: NameSink<'_>) {
    suggest(op.result(0), op.name().trim_start_matches("linalg."));
}

fn padding_of(op: Op<'_>) -> Option<Value<'_>> {
    op.cast::<Pack>()?.padding_value()
}

/// Tiles that do not fit are undefined behaviour, unless the sizes are there to be verified.
fn is_speculatable(op: Op<'_>) -> bool {
    let tiling = Tiling::of(op);
    let inner = &tiling.packed[tiling.plain.len()..];
    padding_of(op).is_some() || !(inner.contains(&DYNAMIC) || tiling.known_tiles(op.body()).contains(&DYNAMIC))
}

fn verify(op: Op<'_>) -> Verified {
    Tiling::verify(op)?;
    verify_destinations(op, 1..2)
}

fn verify_pack(op: Pack<'_>) -> Verified {
    verify(*op)?;
    let element = op.source().ty().element_or_self();
    match op.padding_value().map(Value::ty) {
        Some(ty) => ensure!(op, ty == element, "expected padding_value has '{element}' but got: '{ty}'"),
        None => ensure!(
            op,
            !Tiling::of(*op).has_partial_tiles(op.body()),
            "invalid tile factor or output size provided. Only full tiles are supported when padding_value is not set"
        ),
    }
    Ok(())
}
