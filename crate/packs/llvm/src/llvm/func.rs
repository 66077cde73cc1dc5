//! Functions, and the ways out of them.

use passlab_ir::interfaces::{ARGUMENT_ATTRIBUTES, Function, RESULT_ATTRIBUTES};
use passlab_ir::text::{OpParser, OpPrinter, Parsed};
use passlab_ir::{
    ArrayAttr, Attr, AttrKind, BoolAttr, DictionaryArray, FlatSymbolRef, I32Array, I32Attr, I64Attr, Op, OpState,
    PropertyKind, SYMBOL_NAME, StringAttr, SymbolName, SymbolRef, UnitAttr, Value, Verified, ensure, ops,
};
use rustc_hash::FxHashSet;

use super::attrs::{
    MemoryEffectsAttr, SignatureAttr, TargetFeaturesAttr, VScaleRange, VScaleRangeAttr, VecTypeHintAttr,
};
use super::global::{parse_comdat, parse_keyword, print_comdat, print_keyword, verify_comdat};
use super::types::{self, COMPATIBLE, Signature};
use super::{
    BlockTag, CConv, DIALECT, FramePointerKind, Landingpad, LinkVisibility, Linkage, UnnamedAddr, UwTableKind,
};
use passlab_core::function::{self, FUNCTION_TYPE};

ops! {
    pub(super) FUNC_OPS;

    /// A function, or without a body its declaration.
    Func "llvm.func" {
        properties: [
            sym_name: SymbolName, sym_visibility: StringAttr[?], function_type: SignatureAttr,
            linkage: Linkage = Linkage::External, dso_local: UnitAttr[?], cconv as "CConv": CConv = CConv::C,
            link_visibility as "visibility_": LinkVisibility = LinkVisibility::Default, unnamed_addr: UnnamedAddr[?],
            comdat: SymbolRef[?], section: StringAttr[?], alignment: I64Attr[?], personality: FlatSymbolRef[?],
            garbage_collector as "garbageCollector": StringAttr[?], passthrough: ArrayAttr[?],
            arg_attrs: DictionaryArray[?], res_attrs: DictionaryArray[?], function_entry_count: I64Attr[?],
            memory_effects: MemoryEffectsAttr[?], convergent: UnitAttr[?], no_inline: UnitAttr[?],
            always_inline: UnitAttr[?], inline_hint: UnitAttr[?], no_unwind: UnitAttr[?], will_return: UnitAttr[?],
            optimize_none: UnitAttr[?], uwtable_kind: UwTableKind[?], frame_pointer: FramePointerKind[?],
            instrument_function_entry: StringAttr[?], instrument_function_exit: StringAttr[?],

            target_cpu: StringAttr[?], tune_cpu: StringAttr[?], target_features: TargetFeaturesAttr[?],
            vscale_range: VScaleRangeAttr[?], prefer_vector_width: StringAttr[?], vec_type_hint: VecTypeHintAttr[?],
            work_group_size_hint: I32Array[?], reqd_work_group_size: I32Array[?], intel_reqd_sub_group_size: I32Attr[?],
            arm_streaming: UnitAttr[?], arm_locally_streaming: UnitAttr[?], arm_streaming_compatible: UnitAttr[?],
            arm_new_za: UnitAttr[?], arm_in_za: UnitAttr[?], arm_out_za: UnitAttr[?], arm_inout_za: UnitAttr[?],
            arm_preserves_za: UnitAttr[?],

            reciprocal_estimates: StringAttr[?], no_infs_fp_math: BoolAttr[?], no_nans_fp_math: BoolAttr[?],
            no_signed_zeros_fp_math: BoolAttr[?], denormal_fp_math: StringAttr[?], denormal_fp_math_f32: StringAttr[?],
            fp_contract: StringAttr[?],
        ],
        regions: [body: Any],
        traits: [AFFINE_SCOPE, ALLOCATION_SCOPE, ISOLATED_FROM_ABOVE, SYMBOL],
        interfaces: [FUNCTION],
        parse: parse_func,
        print: print_func,
        verify: verify_func,
        verify_symbol_uses: verify_comdat,
    }

    /// Leaves the function, with its result if it has one.
    Return "llvm.return" {
        operands: [arg: COMPATIBLE[?]],
        traits: [PURE, TERMINATOR, RETURN_LIKE],
        format: "attr-dict ($arg^ `:` type($arg))?",
        verify: verify_return,
    }

    /// Leaves the function by going on with an exception.
    Resume "llvm.resume" {
        operands: [value: COMPATIBLE],
        traits: [TERMINATOR],
        format: "$value attr-dict `:` type($value)",
    }
}

impl Func<'_> {
    pub fn signature(self) -> Signature {
        Signature::of(self.function_type()).expect("a verified function has a function type")
    }
}

const FUNCTION: Function = Function {
    signature: |op| {
        let signature = Func { op }.signature();
        (signature.inputs, signature.result.into_iter().collect())
    },
    set_signature: |body, op, inputs, results| {
        let ty = types::function(results.first().copied(), inputs, body.view::<Func>(op).signature().is_variadic);
        body.set_attr(op, FUNCTION_TYPE, Some(Attr::of_type(ty)));
    },
};

/// The properties that are keywords ahead of the name, in their order.
const KEYWORDS: [&str; 4] = ["linkage", "visibility_", "unnamed_addr", "CConv"];

fn parse_func(parser: &mut dyn OpParser, state: &mut OpState) -> Parsed {
    KEYWORDS.into_iter().for_each(|name| parse_keyword(parser, state, name));
    let start = parser.position();
    state.set(SYMBOL_NAME, Attr::string(parser.symbol_name()?));
    let signature = function::Signature::parse(parser, true)?;
    let inputs = signature.input_types();
    let results = signature.result_types();
    let fault = match &results[..] {
        [_, _, ..] => "expected zero or one function result".into(),
        _ if !inputs.iter().all(|&ty| types::is_compatible(ty)) => "expected LLVM type for function arguments".into(),
        &[result] if !types::is_compatible(result) => format!("expected LLVM type for function results'{result}'"),
        &[result] if !types::can_be_result(result) => format!("invalid function result type: '{result}'"),
        _ => match inputs.iter().find(|&&ty| !types::can_be_argument(ty)) {
            Some(input) => format!("invalid function argument type: '{input}'"),
            None => String::new(),
        },
    };
    if !fault.is_empty() {
        return Err(parser.error_at(start, &format_args!("failed to construct function type: {fault}")));
    }
    state.set(FUNCTION_TYPE, Attr::of_type(types::function(results.first().copied(), &inputs, signature.is_variadic)));

    if parser.take("vscale_range") {
        let mut bound = |before| parser.expect(before).and_then(|()| parser.integer()).map(I32Attr::write);
        state.set(&Func::key().vscale_range(), VScaleRange.make(&[bound("(")?, bound(",")?]));
        parser.expect(")")?;
    }
    parse_comdat(parser, state)?;
    parser.attr_dict_with_keyword(state)?;
    signature.store_attributes(state);
    let region = if parser.sees("{") { parser.region(&signature.arguments)? } else { parser.body().create_region() };
    state.regions.push(region);
    Ok(())
}

fn print_func(printer: &mut dyn OpPrinter, func: Func<'_>) {
    KEYWORDS.into_iter().for_each(|name| print_keyword(printer, func.op, name));
    printer.text(" ");
    printer.symbol_name(func.sym_name());
    let Signature { result, inputs, is_variadic } = func.signature();
    function::print_signature(printer, func.op, &inputs, is_variadic, result.as_slice());
    if let Some([least, most]) = func.vscale_range().and_then(|range| range.parameters_of(&VScaleRange.def)) {
        write!(printer, " vscale_range({}, {})", least.as_i64().unwrap_or(0), most.as_i64().unwrap_or(0));
    }
    print_comdat(printer, func.op);
    let spelled = [SYMBOL_NAME, FUNCTION_TYPE, ARGUMENT_ATTRIBUTES, RESULT_ATTRIBUTES, "vscale_range", "comdat"];
    printer.attr_dict_with_keyword(func.op, &[&spelled[..], &KEYWORDS].concat());
    function::print_body(printer, func.op);
}

fn verify_func(func: Func<'_>) -> Verified {
    let signature = func.signature();
    function::verify_signature(func.op, &signature.inputs, signature.result.as_slice())?;
    ensure!(func, func.linkage() != Linkage::Common, "functions cannot have 'common' linkage");
    if func.region(0).is_empty() {
        let holds = matches!(func.linkage(), Linkage::External | Linkage::ExternWeak);
        ensure!(func, holds, "external functions must have 'external' or 'extern_weak' linkage");
        return Ok(());
    }
    if func.no_inline().is_some() && func.always_inline().is_some() {
        return Err(func.plain_error("no_inline and always_inline attributes are incompatible"));
    }
    ensure!(
        func,
        func.optimize_none().is_none() || func.no_inline().is_some(),
        "with optimize_none must also be no_inline"
    );
    verify_contents(func.op)
}

/// All exceptions in a function have one type, and no two of its blocks have one tag.
fn verify_contents(func: Op<'_>) -> Verified {
    let mut exception = None;
    let mut tags = FxHashSet::default();
    for op in func.walk() {
        if let Some(tag) = op.cast::<BlockTag>().map(BlockTag::tag).filter(|&tag| !tags.insert(tag)) {
            let id = if let AttrKind::Dialect { parameters: [id], .. } = tag.kind() { id.as_i64() } else { None };
            return Err(
                op.plain_error(format_args!("duplicate block tag '{}' in the same function: ", id.unwrap_or(0)))
            );
        }
        let (ty, role) = match op {
            _ if op.is(&Landingpad) => (op.result(0).ty(), "result"),
            _ if op.is(&Resume) => (op.operand(0).ty(), "input"),
            _ => continue,
        };
        if *exception.get_or_insert(ty) != ty {
            let name = op.name();
            return Err(
                func.plain_error(format_args!("'{name}' should have a consistent {role} type inside a function"))
            );
        }
    }
    Ok(())
}

fn verify_return(op: Return<'_>) -> Verified {
    let Some(func) = op.enclosing::<Func>() else { return Ok(()) };
    let fault = match (func.signature().result, op.arg().map(Value::ty)) {
        (None, Some(_)) => "expected no operands",
        (Some(_), None) => "expected 1 operand",
        (wanted, found) if wanted != found => "mismatching result types",
        _ => return Ok(()),
    };
    Err(op.error(fault).with_note(func.location(), "when returning from function"))
}
