//! `arith-expand`: spells out in simpler ones the `arith` ops that targets tend to lack.

mod emitter;
mod formats;
mod operations;

use crate::arith::{self, ExtF, TruncF};
use crate::builtin::UnrealizedCast;
use passlab_ir::{FloatKind, Op, OpDef, OpId, Type, Types, Value};
use passlab_pass::{Pass, PassContext, PassResult, pass};
use passlab_rewrite::conversion::{Conversion, ConversionPattern, Converted, Converter, Legality, Mode, TypeConverter};

use self::emitter::expand;
use self::formats::{from_bf16, from_f4e2m1, from_f8e8m0, to_bf16, to_f4e2m1, to_f8e8m0};
use self::operations::{
    float_extreme, integer_extreme, scaled_extension, scaled_truncation, signed_ceiling, signed_floor, unsigned_ceiling,
};

pass! {
    /// Expands rounding divisions, minima, maxima and scaled conversions into simpler ops.
    pub struct ArithExpandOpsPass: "arith-expand" {
        /// Expand conversions between bf16 and f32 too.
        include_bf16: bool = false,
        /// Expand conversions to and from f8E8M0FNU too.
        include_f8e8m0: bool = false,
        /// Expand conversions to and from f4E2M1FN too.
        include_f4e2m1: bool = false,
    }
    counters: [("num-expanded", "Ops that were expanded")],
}

struct SameTypes;

impl TypeConverter for SameTypes {
    fn convert(&self, ty: Type) -> Option<Types> {
        Some([ty][..].into())
    }
}

type Expansion = (&'static OpDef, &'static str, ConversionPattern<SameTypes>);

static OPERATIONS: &[Expansion] = &[
    (&arith::CeilDivSI, "CeilDivSIOpConverter", |to, op| expand(to, op, signed_ceiling)),
    (&arith::CeilDivUI, "CeilDivUIOpConverter", |to, op| expand(to, op, unsigned_ceiling)),
    (&arith::FloorDivSI, "FloorDivSIOpConverter", |to, op| expand(to, op, signed_floor)),
    (&arith::MaxSI, "MaxMinIOpConverter", |to, op| expand(to, op, integer_extreme)),
    (&arith::MaxUI, "MaxMinIOpConverter", |to, op| expand(to, op, integer_extreme)),
    (&arith::MinSI, "MaxMinIOpConverter", |to, op| expand(to, op, integer_extreme)),
    (&arith::MinUI, "MaxMinIOpConverter", |to, op| expand(to, op, integer_extreme)),
    (&arith::MaximumF, "MaximumMinimumFOpConverter", |to, op| expand(to, op, float_extreme)),
    (&arith::MinimumF, "MaximumMinimumFOpConverter", |to, op| expand(to, op, float_extreme)),
    (&arith::MaxNumF, "MaxNumMinNumFOpConverter", |to, op| expand(to, op, float_extreme)),
    (&arith::MinNumF, "MaxNumMinNumFOpConverter", |to, op| expand(to, op, float_extreme)),
    (&arith::ScalingExtF, "ScalingExtFOpConverter", |to, op| expand(to, op, scaled_extension)),
    (&arith::ScalingTruncF, "ScalingTruncFOpConverter", |to, op| expand(to, op, scaled_truncation)),
];

/// Expands a division that rounds up or down, for lowerings whose targets have none.
pub fn rounding_division<T>(converter: &mut Converter<'_, T>, op: OpId) -> Option<Converted> {
    let rule = match converter.op(op) {
        division if division.is(&arith::CeilDivSI) => signed_ceiling,
        division if division.is(&arith::CeilDivUI) => unsigned_ceiling,
        _ => signed_floor,
    };
    expand(converter, op, rule)
}

static CONVERSIONS: &[Expansion] = &[
    (&ExtF, "BFloat16ExtFOpConverter", |to, op| expand(to, op, from_bf16)),
    (&ExtF, "F8E8M0ExtFOpConverter", |to, op| expand(to, op, from_f8e8m0)),
    (&ExtF, "F4E2M1ExtFOpConverter", |to, op| expand(to, op, from_f4e2m1)),
    (&TruncF, "BFloat16TruncFOpConverter", |to, op| expand(to, op, to_bf16)),
    (&TruncF, "F8E8M0TruncFOpConverter", |to, op| expand(to, op, to_f8e8m0)),
    (&TruncF, "F4E2M1TruncFOpConverter", |to, op| expand(to, op, to_f4e2m1)),
];

impl Pass for ArithExpandOpsPass {
    fn run(&self, cx: &mut PassContext) -> PassResult {
        let mut conversion = Conversion::new(SameTypes, &UnrealizedCast);
        conversion.target.dialect(&arith::DIALECT, Legality::Legal);
        // As in mlir-opt, ops of `vector` are not even folded.
        if let Some(vector) = cx.context().dialect("vector") {
            conversion.target.dialect(vector, Legality::Legal);
        }
        for &(root, name, pattern) in OPERATIONS.iter().chain(CONVERSIONS) {
            conversion.add(root, name, pattern).target.op(root, Legality::Illegal);
        }
        let bf16 = self.include_bf16;
        let f8e8m0 = self.include_f8e8m0;
        let f4e2m1 = self.include_f4e2m1;
        let stays = move |narrow: Value<'_>, wide: Value<'_>| match narrow.ty().scalar().float_kind() {
            Some(FloatKind::BF16) => !bf16 || wide.ty().scalar() != Type::F32,
            Some(FloatKind::F8E8M0FNU) => !f8e8m0,
            Some(FloatKind::F4E2M1FN) => !f4e2m1,
            _ => true,
        };
        conversion.target.op(&ExtF, Legality::dynamic(move |op: Op<'_>| stays(op.operand(0), op.result(0))));
        conversion.target.op(&TruncF, Legality::dynamic(move |op: Op<'_>| stays(op.result(0), op.operand(0))));
        let expanded = conversion.apply(cx.body_mut(), Mode::Partial).map_err(|error| cx.fail(error))?;
        cx.count("num-expanded", expanded);
        Ok(())
    }
}
