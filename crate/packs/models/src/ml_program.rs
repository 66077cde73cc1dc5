//! The `ml_program` dialect: the globals and the entry points of a model.

use passlab_core::function;
use passlab_ir::interfaces::Inlining;
use passlab_ir::text::{Delimiter, Directive, OpParser, OpPrinter, Parsed, ParsedSlot, PrintedSlot};
use passlab_ir::{
    ANY_TYPE, AnyAttr, Attr, AttrDef, AttrKind, Dialect, DictionaryArray, FunctionTypeAttr, NameSink, Op, StringAttr,
    SymbolName, SymbolRef, SymbolTable, Type, TypeAttr, TypeDef, UnitAttr, Verified, ensure, name_results_as_declared,
    op_families, type_constraints,
};

pub static DIALECT: Dialect = Dialect {
    summary: "The globals and the entry points of a model.",
    ops: &[OPS],
    types: &[&TOKEN_TYPE],
    attrs: &[&EXTERN],
    interfaces: &[&Inlining::OPS],
    ..Dialect::named("ml_program")
};

static TOKEN_TYPE: TypeDef = TypeDef { name: "ml_program.token", parse: |_| Ok(token()), print: |_, _| {}, alias: "" };

/// A value that comes from outside the program.
static EXTERN: AttrDef = AttrDef {
    name: "ml_program.extern",
    parse: |_| Ok(Attr::new(AttrKind::Dialect { def: &EXTERN, parameters: &[], ty: Some(Type::NONE) })),
    print: |_, _| {},
    alias: "extern",
};

fn token() -> Type {
    Type::dialect(&TOKEN_TYPE, &[])
}

type_constraints! {
    TOKEN "Token for establishing execution ordering in a graph", is token();
}

op_families! {
    OPS;

    each {
        properties: [
            sym_name: SymbolName,
            function_type: FunctionTypeAttr,
            arg_attrs: DictionaryArray[?],
            res_attrs: DictionaryArray[?],
            sym_visibility: StringAttr[?],
        ],
        regions: [body: Any],
        parse: function::parse,
        print: function::print,
        verify: function::verify,
        interfaces: [function::INTERFACE],
    }
    /// A function whose ops run in order.
    Func "ml_program.func" { traits: [ISOLATED_FROM_ABOVE, SYMBOL] }
    /// A function whose ops are ordered only by their operands.
    Subgraph "ml_program.subgraph" { traits: [ISOLATED_FROM_ABOVE, SYMBOL, SINGLE_BLOCK, GRAPH_REGIONS] }

    each {
        operands: [values: ANY_TYPE[*]],
        traits: [PURE, TERMINATOR, RETURN_LIKE],
        format: "attr-dict ($values^ `:` type($values))?",
        verify: verify_exit,
    }
    /// Leaves a function with its results.
    Return "ml_program.return" { parents: [Func] }
    /// Names the results of a subgraph.
    Output "ml_program.output" { parents: [Subgraph] }

    each { properties: [global: SymbolRef], verify_symbol_uses: verify_access, }
    /// Reads a global.
    GlobalLoad "ml_program.global_load" {
        results: [result: ANY_TYPE],
        format: "$global `:` type($result) attr-dict",
        result_names: name_after_global,
        effects: [Read],
    }
    /// Reads a global that never changes.
    GlobalLoadConst "ml_program.global_load_const" {
        results: [result: ANY_TYPE],
        traits: [PURE],
        format: "$global `:` type($result) attr-dict",
        result_names: name_after_global,
    }
    /// Reads a global, after the ops that gave some tokens.
    GlobalLoadGraph "ml_program.global_load_graph" {
        operands: [after: TOKEN[*]],
        results: [result: ANY_TYPE, done as "produceToken": TOKEN],
        format: "$global `` custom<TokenOrdering>($after, type($produceToken)) `:` type($result) attr-dict",
        directives: [ORDERING],
        result_names: name_results_as_declared,
        effects: [Read],
    }
    /// Writes a global.
    GlobalStore "ml_program.global_store" {
        operands: [value: ANY_TYPE],
        format: "$global `=` $value `:` type($value) attr-dict",
        effects: [Write],
    }
    /// Writes a global, after the ops that gave some tokens.
    GlobalStoreGraph "ml_program.global_store_graph" {
        operands: [value: ANY_TYPE, after: TOKEN[*]],
        results: [done as "produceToken": TOKEN],
        format: "$global `=` $value `` custom<TokenOrdering>($after, type($produceToken)) `:` type($value) attr-dict",
        directives: [ORDERING],
        effects: [Write],
    }

    each {}
    /// A value that lasts as long as the program.
    Global "ml_program.global" {
        properties: [
            sym_name: SymbolName,
            ty as "type": TypeAttr,
            is_mutable: UnitAttr[?],
            value: AnyAttr[?],
            sym_visibility: StringAttr[?],
        ],
        traits: [SYMBOL],
        format: "custom<Visibility>($sym_visibility) (`mutable` $is_mutable^)? $sym_name `` \
                 custom<InitialValue>($type, $value) attr-dict",
        directives: [VISIBILITY, INITIAL_VALUE],
        verify: verify_global,
    }
    /// A token that waits for nothing.
    Token "ml_program.token" { results: [token: TOKEN], traits: [PURE], format: "attr-dict" }
}

const ORDERING: Directive = Directive { name: "TokenOrdering", parse: parse_ordering, print: print_ordering };

fn parse_ordering(parser: &mut dyn OpParser, slots: &mut [ParsedSlot]) -> Parsed {
    parser.expect("ordering")?;
    parser.expect("(")?;
    if parser.take("(") {
        parser.expect(")")?;
    } else {
        slots[0].operands = parser.operands(Delimiter::None)?;
    }
    parser.expect("->")?;
    slots[1].types.push(parser.ty()?);
    parser.expect(")")
}

fn print_ordering(printer: &mut dyn OpPrinter, _: Op<'_>, slots: &[PrintedSlot<'_>]) {
    printer.text(if slots[0].values.is_empty() { " ordering(()" } else { " ordering(" });
    printer.values(slots[0].values.clone());
    printer.text(" -> ");
    printer.types(&slots[1].types);
    printer.text(")");
}

const VISIBILITY: Directive = Directive {
    name: "Visibility",
    parse: |parser, slots| {
        let word = ["public", "private", "nested"].into_iter().find(|word| parser.take(word));
        slots[0].attr =
            Some(Attr::string(word.ok_or_else(|| parser.error(&"expected 'public', 'private', or 'nested'"))?));
        Ok(())
    },
    print: |printer, _, slots| printer.text(slots[0].attr.and_then(Attr::as_string).map_or("public", |it| it.as_str())),
};

const INITIAL_VALUE: Directive = Directive {
    name: "InitialValue",
    parse: |parser, slots| {
        if parser.take("(") {
            slots[1].attr = Some(parser.attr()?);
            parser.expect(")")?;
        }
        slots[0].attr = Some(Attr::of_type(parser.colon_type()?));
        Ok(())
    },
    print: |printer, op, slots| {
        if let Some(value) = slots[1].attr {
            printer.text("(");
            printer.attr(value);
            printer.text(")");
        }
        printer.text(" : ");
        printer.ty(Global { op }.ty());
    },
};

fn name_after_global(load: Op<'_>, name: NameSink<'_>) {
    if let Some((root, nested)) = (GlobalLoad { op: load }).global().as_symbol_ref() {
        name(load.result(0), nested.last().unwrap_or(&root));
    }
}

fn verify_global(global: Global<'_>) -> Verified {
    ensure!(
        global,
        global.is_mutable().is_some() || global.value().is_some(),
        "immutable global must have an initial value"
    );
    Ok(())
}

fn verify_access(op: Op<'_>, symbols: &SymbolTable<'_>) -> Verified {
    let reference = GlobalLoad { op }.global();
    let Some(global) = symbols.resolve(reference).and_then(|found| found.cast::<Global>()) else {
        return Err(op.error(format_args!("undefined global: {reference}")));
    };
    let declared = global.ty();
    let is_mutable = global.is_mutable().is_some();
    if op.is(&GlobalStore) || op.is(&GlobalStoreGraph) {
        let found = op.operand(0).ty();
        ensure!(op, is_mutable, "cannot store to an immutable global {reference}");
        ensure!(op, found == declared, "cannot store to a global typed '{declared}' from '{found}'");
    } else {
        let found = op.result(0).ty();
        ensure!(op, !(is_mutable && op.is(&GlobalLoadConst)), "cannot load as const from mutable global {reference}");
        ensure!(op, found == declared, "cannot load from global typed '{declared}' as '{found}'");
    }
    Ok(())
}

fn verify_exit(op: Op<'_>) -> Verified {
    let Some(owner) = op.parent_op() else { return Ok(()) };
    let name = Func { op: owner }.sym_name();
    let (_, wanted) = function::signature_of(owner);
    let verb = if op.is(&Output) { "output" } else { "return" };
    let count = op.operands().len();
    ensure!(
        op,
        count == wanted.len(),
        "has {count} operands, but enclosing function (@{name}) {verb}s {}",
        wanted.len()
    );
    for (index, (found, wanted)) in op.operands().map(|value| value.ty()).zip(wanted).enumerate() {
        if found != *wanted {
            return Err(op.plain_error(format_args!(
                "type of {verb} operand {index} ('{found}') doesn't match function result type ('{wanted}') in function @{name}"
            )));
        }
    }
    Ok(())
}
