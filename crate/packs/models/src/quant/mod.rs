//! The `quant` dialect: types that store a real number as a scaled integer, and casts to and from them.

mod syntax;
mod types;

use passlab_ir::interfaces::Inlining;
use passlab_ir::{
    DYNAMIC, Departure, Dialect, Op, OpDef, Type, TypeRule, Value, Verified, ensure, op_families, type_constraints,
};
pub use types::{Quantized, Scales, Storage};

pub static DIALECT: Dialect = Dialect {
    summary: "Quantized types, and casts to and from them.",
    ops: &[OPS],
    types: &[&types::ANY, &types::CALIBRATED, &types::UNIFORM],
    interfaces: &[&Inlining::OPS],
    ..Dialect::named("quant")
};

fn scalar_of(ty: Type) -> Type {
    if ty.is_tensor() { ty.element_or_self() } else { ty }
}

fn is_quantized(ty: Type) -> bool {
    Quantized::of(scalar_of(ty)).is_some()
}

type_constraints! {
    QUANTIZED "scalar or tensor of quantized type" = is_quantized;
    FLOATS "scalar or tensor of floating-point" = |ty| scalar_of(ty).is_float();
    STORED "scalar or tensor of signless integer or quantized type" = |ty| is_quantized(ty) || scalar_of(ty).is_signless_integer();
}

const SAME_SHAPE: TypeRule = TypeRule::Holds {
    check: |op| {
        let [from, to] = [op.operand(0).ty(), op.result(0).ty()];
        from.is_tensor() == to.is_tensor() && from.shape() == to.shape()
    },
    description: "input and result are both scalars or both tensors with matching shape",
};

op_families! {
    OPS;

    each {
        traits: [PURE],
        types: [SAME_SHAPE],
        format: "$input attr-dict `:` type($input) `to` type($result)",
        verify: verify,
    }
    /// The real number that a quantized one stands for.
    DequantizeCast "quant.dcast" { operands: [input: QUANTIZED], results: [result: FLOATS], folds: [of_quantized] }
    /// The nearest quantized number.
    QuantizeCast "quant.qcast" { operands: [input: FLOATS], results: [result: QUANTIZED], folds: [of_dequantized] }
    /// Reads a quantized number as the integer that stores it, or the other way round.
    StorageCast "quant.scast" {
        operands: [input: STORED],
        results: [result: STORED],
        types: [
            SAME_SHAPE,
            TypeRule::Holds {
                check: |op| is_quantized(op.operand(0).ty()) != is_quantized(op.result(0).ty()),
                description: "input must be integer and result must be quantized, or vice versa",
            },
        ],
        folds: [of_storage_cast],
    }
}

fn undone<'a>(op: Op<'a>, inverse: &OpDef) -> Option<Value<'a>> {
    let inner = op.operand(0).defining_op().filter(|inner| inner.is(inverse))?;
    Some(inner.operand(0)).filter(|original| original.ty() == op.result(0).ty())
}

static ROUND_TRIP: Departure = Departure {
    name: "quantize-round-trip",
    reference: "mlir-opt folds a dcast of a qcast to the original, which leaves out the rounding and the clamping",
};

/// Quantizing loses precision, so this never folds.
fn of_quantized(op: Op<'_>) -> Option<Value<'_>> {
    undone(op, &QuantizeCast)?;
    op.depart_by_keeping(&ROUND_TRIP);
    passlab_ir::decline("quantizing rounds the number")
}

fn of_dequantized(op: Op<'_>) -> Option<Value<'_>> {
    undone(op, &DequantizeCast)
}

fn of_storage_cast(op: Op<'_>) -> Option<Value<'_>> {
    undone(op, &StorageCast)
}

fn verify(op: Op<'_>) -> Verified {
    let [from, to] = [op.operand(0).ty(), op.result(0).ty()];
    let (container, plain) = if is_quantized(from) { (from, scalar_of(to)) } else { (to, scalar_of(from)) };
    let Some(quantized) = Quantized::of(scalar_of(container)) else { return Ok(()) };
    let fault = match op.is(&StorageCast) {
        true => (quantized.storage.map(Storage::ty) != Some(plain))
            .then_some("storage type in quantized type expected to match integer type"),
        false => (quantized.expressed != Some(plain))
            .then_some("expressed type in quantized type expected to match float type"),
    };
    if let Some(fault) = fault {
        return Err(op.plain_error(fault));
    }
    match quantized.scales {
        Scales::PerAxis { axis, count } => verify_axis(op, container, axis, count),
        Scales::PerBlock { blocks, shape } => verify_blocks(op, container, blocks, shape),
        Scales::Unknown | Scales::One => Ok(()),
    }
}

fn verify_axis(op: Op<'_>, container: Type, axis: usize, count: usize) -> Verified {
    let fault = match container.shape().map(|shape| shape.get(axis)) {
        _ if !container.is_tensor() => "scalar types may not use per-axis quantization",
        Some(None) => "quantized dimension must be less than tensor rank",
        Some(Some(&size)) if size != DYNAMIC && size != count as i64 => {
            "quantized dimension size does not match number of scales"
        }
        _ => return Ok(()),
    };
    Err(op.plain_error(fault))
}

fn verify_blocks(op: Op<'_>, container: Type, blocks: &[i64], scales: &[i64]) -> Verified {
    ensure!(op, container.is_tensor(), "scalar types may not use sub-channel quantization");
    let Some(shape) = container.shape() else {
        return Err(op.plain_error("tensor containing the sub-channel quantized type must be ranked"));
    };
    let mut wanted = vec![1; shape.len()];
    for &[axis, block] in blocks.as_chunks::<2>().0 {
        let Some(&size) = shape.get(axis as usize) else {
            let rank = shape.len();
            return Err(op.plain_error(format_args!("quantized dimension {axis} must be less than tensor rank {rank}")));
        };
        ensure!(
            op,
            size == DYNAMIC || size % block == 0,
            "tensor dimension size {size} at axis {axis} must be divisible by the corresponding block size {block}"
        );
        wanted[axis as usize] = if size == DYNAMIC { DYNAMIC } else { size / block };
    }
    ensure!(op, !wanted.contains(&0), "tensor dimension size of zero is not allowed with sub-channel quantization");
    let rank = shape.len();
    ensure!(op, scales.len() == rank, "Rank of scales {} must match the rank of the tensor {rank}", scales.len());
    for (axis, (&found, wanted)) in scales.iter().zip(wanted).enumerate() {
        ensure!(
            op,
            wanted == DYNAMIC || found == wanted,
            "dimension size {found} of scales tensor at axis {axis} should match \
             (tensor dimension at axis / block sizes at axis) = {wanted}"
        );
    }
    Ok(())
}
