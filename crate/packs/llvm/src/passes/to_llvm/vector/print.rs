//! `vector.print`, as calls to the runtime library of MLIR's runner.

use crate::llvm;
use passlab_core::arith;
use passlab_ir::{FloatKind, OpId, Type, ValueId};
use passlab_rewrite::conversion::Converted;
use passlab_structured::vector::{Print, Punctuation};

use crate::passes::to_llvm::emitter::emitter;
use crate::passes::to_llvm::{Lowering, symbols};

/// A vector has to be taken apart first, so only a scalar is printed.
pub(super) fn print(lowering: &mut Lowering<'_>, op: OpId) -> Option<Converted> {
    let view = lowering.view::<Print>(op);
    let source = view.source().map(|source| source.id());
    let text = view.text();
    let punctuation = view.punctuation();
    if let Some(text) = text {
        let global = symbols::add_string(lowering, "vector_print_str", text)?;
        let address = emitter(lowering).string_address(global);
        return call(lowering, "printString", &[address]);
    }
    if let Some(source) = source {
        scalar(lowering, source)?;
    }
    let name = match punctuation {
        Punctuation::Nothing => return Some(Converted::GONE),
        Punctuation::NewLine => "printNewline",
        Punctuation::Comma => "printComma",
        Punctuation::Open => "printOpen",
        Punctuation::Close => "printClose",
    };
    call(lowering, name, &[])
}

fn call(lowering: &mut Lowering<'_>, name: &str, arguments: &[ValueId]) -> Option<Converted> {
    let types: Vec<_> = arguments.iter().map(|&argument| lowering.value(argument).ty()).collect();
    symbols::declare(lowering, name, &types, None)?;
    emitter(lowering).call(name, arguments, None);
    Some(Converted::GONE)
}

fn scalar(lowering: &mut Lowering<'_>, source: ValueId) -> Option<Converted> {
    let ty = lowering.value(source).ty();
    let value = lowering.get(source)?;
    let width = lowering.value(value).ty().width().filter(|&width| width <= 64 && !ty.is_vector())?;
    let Some(kind) = ty.float_kind() else {
        let is_unsigned = ty.is_index() || ty.is_unsigned_integer();
        let extend = if is_unsigned || width == 1 { &arith::ExtUI } else { &arith::ExtSI };
        let wide = if width == 64 { value } else { arith::convert(lowering, extend, value, Type::I64) };
        return call(lowering, if is_unsigned { "printU64" } else { "printI64" }, &[wide]);
    };
    let emit = &mut emitter(lowering);
    let (name, arguments) = match kind {
        FloatKind::F64 => ("printF64", vec![value]),
        FloatKind::F32 => ("printF32", vec![value]),
        FloatKind::F16 => ("printF16", vec![emit.make(&llvm::Bitcast, &[value], Type::integer(16))]),
        FloatKind::BF16 => ("printBF16", vec![emit.make(&llvm::Bitcast, &[value], Type::integer(16))]),
        _ => {
            let format = emit.integer(Type::I32, format_number(kind)?);
            ("printApFloat", vec![format, emit.make(&llvm::ZExt, &[value], Type::I64)])
        }
    };
    call(lowering, name, &arguments)
}

/// The number by which the runtime knows a narrow format.
fn format_number(kind: FloatKind) -> Option<i64> {
    use FloatKind::*;
    let formats = [
        F8E5M2,
        F8E5M2FNUZ,
        F8E4M3,
        F8E4M3FN,
        F8E4M3FNUZ,
        F8E4M3B11FNUZ,
        F8E3M4,
        TF32,
        F8E8M0FNU,
        F6E3M2FN,
        F6E2M3FN,
        F4E2M1FN,
    ];
    (7..).zip(formats).find(|&(_, format)| format == kind).map(|(number, _)| number)
}
