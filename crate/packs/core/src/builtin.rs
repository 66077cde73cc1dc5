//! The builtin dialect's two ops. Its types and attributes are part of the IR itself.

use passlab_ir::text::{OpParser, OpPrinter, Parsed, RegionParts};
use passlab_ir::{
    ANY_TYPE, Attr, Dialect, FoldResult, NamedAttr, OpState, SYMBOL_NAME, StringAttr, SymbolName, Verified, ensure, ops,
};

pub static DIALECT: Dialect =
    Dialect { summary: "Modules, and casts that a conversion leaves behind", ops: &[OPS], ..Dialect::named("builtin") };

ops! {
    OPS;

    /// Holds functions and other symbols.
    ModuleOp "builtin.module" {
        properties: [sym_name: SymbolName[?], sym_visibility: StringAttr[?]],
        regions: [body_region as "bodyRegion": One],
        traits: [
            AFFINE_SCOPE, ISOLATED_FROM_ABOVE, NO_REGION_ARGUMENTS, SYMBOL_TABLE, SYMBOL, GRAPH_REGIONS, NO_TERMINATOR,
            SINGLE_BLOCK,
        ],
        default_dialect: "builtin",
        parse: parse_module,
        print: print_module,
        verify: verify_module,
    }

    /// Stands between values of an old and a new type while a conversion is incomplete.
    UnrealizedCast "builtin.unrealized_conversion_cast" {
        operands: [inputs: ANY_TYPE[*]],
        results: [outputs: ANY_TYPE[*]],
        traits: [PURE, CAST],
        format: "($inputs^ `:` type($inputs))? `to` type($outputs) attr-dict",
        verify: verify_cast,
        folds: [cast_there_and_back],
    }
}

fn parse_module(parser: &mut dyn OpParser, state: &mut OpState) -> Parsed {
    if let Some(name) = parser.take_symbol_name() {
        state.set(SYMBOL_NAME, Attr::string(name));
    }
    parser.attr_dict_with_keyword(state)?;
    let region = parser.region(&[])?;
    let body = parser.body();
    if body.region(region).is_empty() {
        let block = body.create_block();
        body.place_block(block, region, None);
    }
    state.regions.push(region);
    Ok(())
}

fn print_module(printer: &mut dyn OpPrinter, module: ModuleOp<'_>) {
    if let Some(name) = module.sym_name() {
        printer.text(" ");
        printer.symbol_name(name);
    }
    printer.attr_dict_with_keyword(module.op, &[SYMBOL_NAME]);
    printer.text(" ");
    printer.region(module.body_region(), RegionParts::ALL);
}

fn verify_module(module: ModuleOp<'_>) -> Verified {
    for NamedAttr { name, .. } in module.attributes() {
        ensure!(module, name.contains('.'), "can only contain attributes with dialect-prefixed names, found: '{name}'");
    }
    Ok(())
}

fn verify_cast(cast: UnrealizedCast<'_>) -> Verified {
    ensure!(cast, !cast.outputs().is_empty(), "expected at least one result for cast operation");
    Ok(())
}

/// A cast of all the results of another, back to the types that it started from, is what it started from.
fn cast_there_and_back(cast: UnrealizedCast<'_>) -> Option<Vec<FoldResult>> {
    let inputs = cast.inputs();
    let types = cast.outputs().types();
    let inner = inputs.get(0)?.defined_by::<UnrealizedCast>()?;
    let undoes = inputs.types() != types && inner.outputs().eq(inputs) && inner.inputs().types() == types;
    undoes.then(|| inner.inputs().map(FoldResult::from).collect())
}
