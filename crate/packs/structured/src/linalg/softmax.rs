//! `linalg.softmax`.

use passlab_ir::{
    ANY_SHAPED, Effect, EffectKind, Effects, I64Attr, RANKED_TENSOR, TypeRule, Value, Verified, ensure, ops,
};

use super::DIALECT;
use super::structured::{rules, verify};
use passlab_core::memref::look_through_casts;

ops! {
    pub(super) SOFTMAX_OPS;

    /// Normalizes the exponentials of the elements, so that they add up to one along a dimension.
    Softmax "linalg.softmax" {
        operands: [input: ANY_SHAPED, output: ANY_SHAPED],
        results: [results: RANKED_TENSOR[*]],
        properties: [dimension: I64Attr],
        types: [TypeRule::Holds {
            check: |op| op.operand(0).ty().element() == op.operand(1).ty().element(),
            description: "input and output have same element type",
        }],
        format: "attr-dict `dimension` `(` $dimension `)` `ins` `(` $input `:` type($input) `)` \
                 `outs` `(` $output `:` type($output) `)` (`->` type($results)^)?",
        verify: verify_softmax,
        effects_of: effects,
        folds: [look_through_casts],
        patterns: [crate::tensor::ABSORB_CASTS],
        interfaces: [rules::DESTINATION],
    }
}

fn verify_softmax(op: Softmax<'_>) -> Verified {
    let [input, output] = [op.input(), op.output()].map(Value::ty);
    ensure!(op, input.has_shape_compatible_with(output), "incompatible output shape");
    ensure!(op, (0..input.rank().unwrap_or(0) as i64).contains(&op.dimension()), "incorrect dimension specified");
    verify::verify_destinations(*op, 1..2)
}

fn effects(op: Softmax<'_>) -> Option<Effects<'_>> {
    let all = [(EffectKind::Read, op.input()), (EffectKind::Read, op.output()), (EffectKind::Write, op.output())];
    let on_buffers = all.into_iter().filter(|(_, operand)| operand.ty().is_memref());
    Some(on_buffers.map(|(kind, operand)| Effect { kind, on: Some(operand) }).collect())
}
