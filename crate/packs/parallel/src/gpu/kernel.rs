//! `gpu.module`, and the functions in it.

use passlab_core::function::{self, FUNCTION_TYPE, Signature};
use passlab_ir::text::{Directive, OpParser, OpPrinter, Parsed};
use passlab_ir::{
    ANY_TYPE, Attr, AttrKind, DictionaryArray, FunctionTypeAttr, Name, OpState, SYMBOL_NAME, SymbolName, Type, Values,
    Verified, ensure, ops, property_kinds,
};

use super::binary::OffloadingHandler;
use super::{DIALECT, WORKGROUP_COUNT, attributions};

/// Marks a function that the host may launch.
pub const KERNEL: &str = "gpu.kernel";

property_kinds! {
    pub KnownSizes "i32 dense array attribute with 3 elements (if present)", list of i64 {
        IntArray(Type::I32),
        |attr| attr.as_int_array(Type::I32).filter(|sizes| sizes.len() == 3),
        |sizes| Attr::int_array(Type::I32, sizes),
    }
    pub Targets "Array of GPU target attributes with at least 1 elements", list of Attr {
        Array,
        |attr| attr.as_array_of(|target| matches!(target.kind(), AttrKind::Opaque { .. })).filter(|all| !all.is_empty()),
        Attr::array,
    }
}

/// An array or nothing. Any attribute would not do, since the region looks like a dictionary.
const TARGETS: Directive = Directive {
    name: "Targets",
    parse: |parser, slots| {
        slots[0].attr = parser.sees("[").then(|| parser.attr()).transpose()?;
        Ok(())
    },
    print: |printer, _, slots| slots[0].attr.into_iter().for_each(|targets| printer.attr(targets)),
};

ops! {
    pub(super) KERNEL_OPS;

    /// Holds the code that runs on a GPU.
    ModuleOp "gpu.module" {
        properties: [
            sym_name: SymbolName, targets: Targets[?], offloading_handler as "offloadingHandler": OffloadingHandler[?],
        ],
        regions: [body_region as "bodyRegion": One],
        traits: [ISOLATED_FROM_ABOVE, NO_REGION_ARGUMENTS, SYMBOL_TABLE, SYMBOL, GRAPH_REGIONS, NO_TERMINATOR, SINGLE_BLOCK],
        format: "$sym_name (`<` $offloadingHandler^ `>`)? (custom<Targets>($targets)^)? attr-dict-with-keyword $bodyRegion",
        directives: [TARGETS],
    }

    /// A function that runs on a GPU. With `kernel`, the host may launch it.
    Func "gpu.func" {
        properties: [
            function_type: FunctionTypeAttr,
            arg_attrs: DictionaryArray[?],
            res_attrs: DictionaryArray[?],
            workgroup_attrib_attrs: DictionaryArray[?],
            private_attrib_attrs: DictionaryArray[?],
            known_block_size: KnownSizes[?],
            known_grid_size: KnownSizes[?],
            known_cluster_size: KnownSizes[?],
        ],
        regions: [body: Any],
        traits: [AFFINE_SCOPE, ALLOCATION_SCOPE, ISOLATED_FROM_ABOVE, SYMBOL],
        parents: [ModuleOp],
        parse: parse_func,
        print: print_func,
        verify: verify_func,
        interfaces: [function::INTERFACE],
    }

    /// Leaves a `gpu.func` with its results.
    Return "gpu.return" {
        operands: [values: ANY_TYPE[*]],
        traits: [PURE, TERMINATOR],
        parents: [Func],
        format: "attr-dict ($values^ `:` type($values))?",
        verify: verify_return,
    }
}

impl<'a> Func<'a> {
    pub fn inputs(self) -> &'static [Type] {
        function::signature_of(self.op).0
    }

    /// The buffers of each block, and those of each thread.
    pub fn attributions(self) -> [Values<'a>; 2] {
        attributions::attributions(self.op.contents(), self.inputs().len())
    }

    pub fn is_kernel(self) -> bool {
        self.attr(KERNEL) == Some(Attr::UNIT)
    }
}

fn parse_func(parser: &mut dyn OpParser, state: &mut OpState) -> Parsed {
    state.set(SYMBOL_NAME, Attr::string(parser.symbol_name()?));
    let start = parser.position();
    let mut signature = Signature::parse(parser, false)?;
    if signature.arguments.first().is_some_and(|first| first.name.is_empty()) {
        return Err(parser.error_at(start, &"gpu.func requires named arguments"));
    }
    state.set(FUNCTION_TYPE, Attr::of_type(Type::function(&signature.input_types(), &signature.result_types())));
    signature.store_attributes(state);
    attributions::parse(parser, state, &mut signature.arguments)?;
    if parser.take("kernel") {
        state.set(KERNEL, Attr::UNIT);
    }
    parser.attr_dict_with_keyword(state)?;
    state.regions.push(parser.region(&signature.arguments)?);
    Ok(())
}

fn print_func(printer: &mut dyn OpPrinter, func: Func<'_>) {
    let (inputs, results) = function::signature_of(func.op);
    printer.text(" ");
    printer.symbol_name(func.symbol_name().unwrap_or_else(|| Name::new("")));
    function::print_signature(printer, func.op, inputs, false, results);
    attributions::print(printer, func.op, inputs.len());
    printer.text(if func.is_kernel() { " kernel" } else { "" });
    let [(_, workgroup), (_, private)] = attributions::KINDS;
    let spelled = [SYMBOL_NAME, FUNCTION_TYPE, "arg_attrs", "res_attrs", WORKGROUP_COUNT, KERNEL, workgroup, private];
    printer.attr_dict_with_keyword(func.op, &spelled);
    function::print_body(printer, func.op);
}

fn verify_func(func: Func<'_>) -> Verified {
    ensure!(func, func.symbol_name().is_some(), "requires string attribute '{SYMBOL_NAME}'");
    let (inputs, results) = function::signature_of(func.op);
    function::verify_parameter_attributes(func.op, inputs, results)?;
    ensure!(func, !func.is_kernel() || results.is_empty(), "expected void return type for kernel function");
    let Some(entry) = func.body().entry() else { return Err(func.error("expected body with at least one block")) };
    let least = inputs.len() + attributions::workgroup_count(func.op);
    ensure!(func, entry.arguments().len() >= least, "expected at least {least} arguments to body region");
    for (index, (argument, &wanted)) in entry.arguments().zip(inputs).enumerate() {
        let found = argument.ty();
        ensure!(
            func,
            found == wanted,
            "expected body region argument #{index} to be of type '{wanted}', got '{found}'"
        );
    }
    attributions::verify(func.op, inputs.len())
}

fn verify_return(op: Return<'_>) -> Verified {
    let Some(func) = op.parent_op() else { return Ok(()) };
    let results = function::signature_of(func).1;
    if results.len() != op.values().len() {
        let error = op.error(format_args!("expected {} result operands", results.len()));
        return Err(error.with_note(func.location(), "return type declared here"));
    }
    for (index, (value, &wanted)) in op.values().zip(results).enumerate() {
        ensure!(op, value.ty() == wanted, "unexpected type `'{}'' for operand #{index}", value.ty());
    }
    Ok(())
}
