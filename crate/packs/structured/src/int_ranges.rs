//! How the ops of this pack bound the integers that they give.

use passlab_loops::ranges::{InferRange, IntRange};

use crate::{tensor, vector};

pub fn attach() {
    tensor::Dim.attach(&InferRange::SIZE);
    for def in [&vector::Broadcast, &vector::Extract, &vector::ShapeCast, &vector::Transpose] {
        def.attach(&InferRange::AS_FIRST_OPERAND);
    }
    vector::Insert.attach(&InferRange { infer: |_, operands| Some(operands[0]?.union(operands[1]?)) });
    vector::Step.attach(&InferRange {
        infer: |op, _| {
            let ty = Some(op.result(0).ty()).filter(|ty| !ty.scalable_dimensions().contains(&true))?;
            Some(IntRange::wrapping(IntRange::of_type(ty)?.width, [0, i128::from(ty.element_count()?) - 1]))
        },
    });
}
