//! Buffers that last as long as the program.

use passlab_interfaces::alias::GlobalBuffer;
use passlab_ir::text::{Directive, OpParser, OpPrinter, Parsed, ParsedSlot, PrintedSlot};
use passlab_ir::{
    AnyAttr, Attr, ConstantSymbol, FlatSymbolRef, Op, StringAttr, SymbolName, SymbolTable, Type, UnitAttr, Verified,
    ensure, ops, property_kinds,
};

use super::DIALECT;
use super::constraints::{Alignment, STATIC_MEMREF};

ops! {
    pub(super) GLOBAL_OPS;

    /// A buffer with a name. Without an initial value, it is defined elsewhere.
    Global "memref.global" {
        properties: [
            sym_name: SymbolName,
            sym_visibility: StringAttr[?],
            ty as "type": MemRefTypeAttr,
            initial_value: AnyAttr[?],
            is_constant as "constant": UnitAttr[?],
            alignment: Alignment[?],
        ],
        traits: [SYMBOL],
        format: "($sym_visibility^)? (`constant` $constant^)? $sym_name `:` \
                 custom<TypeAndValue>($type, $initial_value) attr-dict",
        directives: [Directive { name: "TypeAndValue", parse: parse_contents, print: print_contents }],
        verify: verify_global,
        interfaces: [ConstantSymbol { value: constant_contents }],
    }

    /// The buffer of a global.
    GetGlobal "memref.get_global" {
        results: [result: STATIC_MEMREF],
        properties: [global as "name": FlatSymbolRef],
        traits: [PURE],
        format: "$name `:` type($result) attr-dict",
        verify_symbol_uses: verify_reference,
        interfaces: [GlobalBuffer { symbol: |op| GetGlobal { op }.global() }],
    }
}

property_kinds! {
    pub MemRefTypeAttr "memref type attribute": Type {
        Type, |attr| attr.as_type().filter(|ty| ty.is_ranked_memref()), Attr::of_type
    }
}

fn constant_contents(op: Op<'_>) -> Option<Attr> {
    let global = Global { op };
    global.is_constant().and(global.initial_value())
}

/// `type`, `type = uninitialized` or `type = literal`.
fn parse_contents(parser: &mut dyn OpParser, slots: &mut [ParsedSlot]) -> Parsed {
    let ty = parser.ty()?;
    let Some(shape) = ty.shape().filter(|_| (STATIC_MEMREF.accepts)(ty)) else {
        let message = format_args!("type should be static shaped memref, but got '{ty}'");
        return Err(parser.error_at(parser.name_position(), &message));
    };
    slots[0].attr = Some(Attr::of_type(ty));
    if !parser.take("=") {
        return Ok(());
    }
    if parser.take("uninitialized") {
        slots[1].attr = Some(Attr::UNIT);
        return Ok(());
    }
    if ty.element_or_self().is_memref() {
        return Err(parser.error_at(parser.name_position(), &"a memref of memrefs cannot have an initial value"));
    }
    let value = parser.attr_of_type(Some(Type::tensor(shape, ty.element_or_self())))?;
    if !value.is_elements() {
        return Err(parser.error_at(parser.name_position(), &"initial value should be a unit or elements attribute"));
    }
    slots[1].attr = Some(value);
    Ok(())
}

fn print_contents(printer: &mut dyn OpPrinter, op: Op<'_>, _: &[PrintedSlot<'_>]) {
    let global = Global { op };
    printer.ty(global.ty());
    match global.initial_value() {
        None => {}
        Some(value) if value == Attr::UNIT => printer.text(" = uninitialized"),
        Some(value) => {
            printer.text(" = ");
            printer.attr_without_type(value);
        }
    }
}

fn verify_global(global: Global<'_>) -> Verified {
    let ty = global.ty();
    ensure!(global, ty.has_static_shape(), "type should be static shaped memref, but got '{ty}'");
    let Some(value) = global.initial_value().filter(|&value| value != Attr::UNIT) else { return Ok(()) };
    let Some(given) = value.ty().filter(|_| value.is_elements()) else {
        return Err(global.error(format_args!("initial value should be a unit or elements attribute, but got {value}")));
    };
    let wanted = ty.element_or_self();
    let found = given.element_or_self();
    ensure!(
        global,
        wanted == found,
        "initial value element expected to be of type '{wanted}', but was of type '{found}'"
    );
    let sizes = |ty: Type| ty.shape().unwrap_or_default().iter().map(i64::to_string).collect::<Vec<_>>().join(", ");
    ensure!(
        global,
        ty.shape() == given.shape(),
        "initial value shape expected to be {} but was {}",
        sizes(ty),
        sizes(given)
    );
    Ok(())
}

fn verify_reference(get: GetGlobal<'_>, symbols: &SymbolTable<'_>) -> Verified {
    let name = get.global();
    let Some(global) = symbols.get(name).and_then(Op::cast::<Global>) else {
        return Err(get.error(format_args!("'{name}' does not reference a valid global memref")));
    };
    let found = get.result().ty();
    let wanted = global.ty();
    ensure!(get, found == wanted, "result type '{found}' does not match type '{wanted}' of the global memref @{name}");
    Ok(())
}
