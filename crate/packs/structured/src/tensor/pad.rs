//! `tensor.pad`.

use passlab_ir::{
    Block, DYNAMIC, I64Array, INDEX, Pattern, RANKED_TENSOR, Type, UnitAttr, Value, Verified, ensure, ops,
};

use super::{DIALECT, Yield, create, name_result, pad_rules, shape};
use passlab_core::indexing::{DYNAMIC_INDEX_LIST, verify_index_list};

ops! {
    pub(super) OPS;

    /// A tensor with more elements before and after each dimension, which its region computes.
    Pad "tensor.pad" {
        operands: [source: RANKED_TENSOR, low: INDEX[*], high: INDEX[*]],
        results: [result: RANKED_TENSOR],
        properties: [static_low: I64Array, static_high: I64Array, nofold: UnitAttr[?]],
        regions: [padding as "region": One],
        traits: [PURE, OPERAND_SEGMENTS, SINGLE_BLOCK],
        terminator: Yield,
        format: "$source (`nofold` $nofold^)? `low` `` custom<DynamicIndexList>($low, $static_low) \
                 `high` `` custom<DynamicIndexList>($high, $static_high) \
                 $region attr-dict `:` type($source) `to` type($result)",
        directives: [DYNAMIC_INDEX_LIST],
        result_names: name_result,
        verify: verify,
        verify_regions: verify_padding,
        folds: [adds_nothing],
        patterns: [
            Pattern::new("FoldStaticZeroPadding", pad_rules::zero_padding),
            Pattern::new("FoldSourceTensorCast", pad_rules::absorb_source_cast),
            Pattern::new("FoldTargetTensorCast", pad_rules::absorb_result_cast),
            Pattern::new("FoldOrthogonalPaddings", pad_rules::merge_orthogonal),
            Pattern::new("FoldStaticPadding", pad_rules::constant_amounts),
            Pattern::new("FoldConsecutiveConstantPadding", pad_rules::merge_consecutive),
        ],
    }
}

/// Each size with its padding, where all three are static.
pub(super) fn padded_shape(shape: &[i64], low: &[i64], high: &[i64]) -> Vec<i64> {
    let sum =
        |parts: [i64; 3]| if parts.contains(&DYNAMIC) { DYNAMIC } else { parts.into_iter().fold(0, i64::wrapping_add) };
    shape.iter().zip(low).zip(high).map(|((&size, &low), &high)| sum([size, low, high])).collect()
}

fn verify(pad: Pad<'_>) -> Verified {
    let source = pad.source().ty();
    let result = pad.result().ty();
    let rank = shape(pad.source()).len();
    if pad.static_low().len() != rank || pad.static_high().len() != rank {
        let message = format_args!("from sourceType '{source}', specified resultType is '{result}'");
        return Err(pad.plain_error(format_args!("failed to infer expectedType {message}")));
    }
    let padded = padded_shape(shape(pad.source()), pad.static_low(), pad.static_high());
    let given = shape(pad.result());
    if given.len() != rank || padded.iter().zip(given).any(|(&size, &given)| size != given && size != DYNAMIC) {
        let inferred = Type::tensor(&padded, source.element_or_self());
        return Err(
            pad.plain_error(format_args!("specified type '{result}' does not match the inferred type '{inferred}'"))
        );
    }
    verify_index_list(pad.op, "low", rank, pad.static_low(), pad.low())?;
    verify_index_list(pad.op, "high", rank, pad.static_high(), pad.high())
}

fn verify_padding(pad: Pad<'_>) -> Verified {
    let rank = shape(pad.result()).len();
    let mut indices = pad.padding().blocks().flat_map(Block::arguments);
    if indices.clone().count() != rank {
        return Err(pad.plain_error(format_args!("expected the block to have {rank} arguments")));
    }
    if let Some(wrong) = indices.position(|index| !index.ty().is_index()) {
        return Err(pad.error(format_args!("expected block argument {} to be an index", wrong + 1)));
    }
    let is_element = create::yielded(pad.op).map(Value::ty) == pad.result().ty().element();
    ensure!(pad, is_element, "expected yield type to match shape element type");
    Ok(())
}

fn adds_nothing(pad: Pad<'_>) -> Option<Value<'_>> {
    let ty = pad.result().ty();
    Some(pad.source()).filter(|source| source.ty() == ty && ty.has_static_shape() && pad.nofold().is_none())
}
