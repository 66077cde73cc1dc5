//! `convert-math-to-libm`: `math` ops as calls of the C library.

use passlab_core::func::{self, Call, Func};
use passlab_core::{arith, builtin, function, math};
use passlab_ir::{Attr, FloatKind, Name, OpDef, OpId, OpState, Type, ValueIds, require};
use passlab_pass::{Anchor, Pass, PassContext, PassResult, pass};
use passlab_rewrite::conversion::{Converted, Legality};
use passlab_structured::vector;

use super::lanes::{stays_scalable, unroll};
use crate::expansion::{EXPANDED, Expander, expand, expansion_into};

pass! {
    /// Replaces `math` ops by calls of the C library.
    pub struct ConvertMathToLibmPass: "convert-math-to-libm" {}
    anchor: Anchor::op("builtin.module"),
    counters: [EXPANDED],
}

/// Each op's function for `f64`. The one for `f32` has an `f` after that name.
#[rustfmt::skip]
static FUNCTIONS: &[(&OpDef, &str)] = &[
    (&math::AbsF, "fabs"), (&math::Acos, "acos"), (&math::Acosh, "acosh"), (&math::Asin, "asin"),
    (&math::Asinh, "asinh"), (&math::Atan, "atan"), (&math::Atan2, "atan2"), (&math::Atanh, "atanh"),
    (&math::Cbrt, "cbrt"), (&math::Ceil, "ceil"), (&math::Cos, "cos"), (&math::Cosh, "cosh"), (&math::Erf, "erf"),
    (&math::Erfc, "erfc"), (&math::Exp, "exp"), (&math::Exp2, "exp2"), (&math::ExpM1, "expm1"),
    (&math::Floor, "floor"), (&math::Fma, "fma"), (&math::Log, "log"), (&math::Log10, "log10"),
    (&math::Log1p, "log1p"), (&math::Log2, "log2"), (&math::PowF, "pow"), (&math::Round, "round"),
    (&math::RoundEven, "roundeven"), (&math::Rsqrt, "rsqrt"), (&math::Sin, "sin"), (&math::Sinh, "sinh"),
    (&math::Sqrt, "sqrt"), (&math::Tan, "tan"), (&math::Tanh, "tanh"), (&math::Trunc, "trunc"),
];

impl Pass for ConvertMathToLibmPass {
    fn run(&self, cx: &mut PassContext) -> PassResult {
        let mut conversion = expansion_into(&[&arith::DIALECT, &builtin::DIALECT, &func::DIALECT, &vector::DIALECT]);
        conversion.target.dialect(&math::DIALECT, Legality::Illegal);
        for &(def, name) in FUNCTIONS {
            conversion.target.op(def, Legality::dynamic(stays_scalable));
            conversion.add(def, "VecOpToScalarOp", unroll).add(def, "PromoteOpToF32", compute_in_f32);
            conversion.add_with_state(def, "ScalarOpToLibmCall", move |expander, op| call(expander, op, name));
        }
        expand(cx, &conversion)
    }
}

fn compute_in_f32(expander: &mut Expander<'_>, op: OpId) -> Option<Converted> {
    let def = expander.op(op).def();
    let ty = expander.op(op).result(0).ty();
    require!(matches!(ty.float_kind(), Some(FloatKind::F16 | FloatKind::BF16)), "the type is not f16 or bf16");
    let narrow = expander.operands(op)?.into_iter();
    let wide: ValueIds = narrow.map(|operand| arith::convert(expander, &arith::ExtF, operand, Type::F32)).collect();
    let result = expander.build(def).operands(&wide).result(Type::F32).value();
    Some(arith::convert(expander, &arith::TruncF, result, ty).into())
}

fn call(expander: &mut Expander<'_>, op: OpId, stem: &str) -> Option<Converted> {
    let ty = expander.op(op).result(0).ty();
    require!(ty == Type::F32 || ty == Type::F64, "the C library has no function for this type");
    let name = Name::new(&[stem, if ty == Type::F32 { "f" } else { "" }].concat());
    let operands = expander.operands(op)?;
    declare(expander, name, &vec![ty; operands.len()], ty)?;
    Some(Call::builder(expander).callee(name).arguments(&operands).outputs(&[ty]).create_value().into())
}

fn declare(expander: &mut Expander<'_>, name: Name, inputs: &[Type], result: Type) -> Option<()> {
    let mut module = expander.module()?;
    if let Some(known) = module.find(name) {
        let fits = known.is(&Func) && function::signature_of(known) == (inputs, &[result]);
        require!(fits, "the module has another symbol of the function's name");
        return Some(());
    }
    let mut state = OpState::new(&Func)
        .with(Func::key().sym_name(), name)
        .with(Func::key().function_type(), Type::function(inputs, &[result]))
        .with(Func::key().sym_visibility(), Name::new("private"));
    state.set("llvm.readnone", Attr::UNIT);
    module.add(state, module.top()?);
    Some(())
}
