//! Globals, aliases, and what else stands at the top of a module.

use passlab_ir::text::{Directive, OpParser, OpPrinter, Parsed, RegionParts};
use passlab_ir::{
    AlignedSymbol, AnyAttr, ArrayAttr, Attr, AttrKind, AttrSyntax, EnumDef, FlatSymbolRef, I64Attr, Op, OpDef, OpState,
    SYMBOL_NAME, StringAttr, SymbolName, SymbolRef, SymbolTable, Type, TypeAttr, Types, UnitAttr, Verified, ensure,
};

use super::attrs::{
    AddressSpaceAttr, GlobalExpressions, I32ArrayAttr, ModuleFlag, StringArray, SymbolArray, ZeroValue,
};
use super::types::{self, array, array_parts};
use super::{ComdatKind, DIALECT, Func, LinkVisibility, Linkage, Return, UnnamedAddr, verify_at_module_level};
use passlab_ir::op_families;

op_families! {
    pub(super) GLOBAL_OPS;

    each {}
    /// A variable or a constant that lives as long as the program.
    Global "llvm.mlir.global" {
        properties: [
            sym_name: SymbolName, global_type: TypeAttr, is_constant as "constant": UnitAttr[?], value: AnyAttr[?],
            linkage: Linkage, link_visibility as "visibility_": LinkVisibility = LinkVisibility::Default,
            dso_local: UnitAttr[?], thread_local as "thread_local_": UnitAttr[?], unnamed_addr: UnnamedAddr[?],
            externally_initialized: UnitAttr[?], alignment: I64Attr[?], addr_space: AddressSpaceAttr = 0,
            section: StringAttr[?], comdat: SymbolRef[?], dbg_exprs: GlobalExpressions[?],
            target_specific_attrs: ArrayAttr[?],
        ],
        regions: [initializer: Any],
        traits: [ISOLATED_FROM_ABOVE, SYMBOL],
        terminator: Return,
        parse: parse_global,
        print: print_global,
        verify: verify_global,
        interfaces: [AlignedSymbol { alignment: |op| Global { op: op.contents() }.alignment() }],
        verify_regions: verify_initializer,
        verify_symbol_uses: verify_comdat,
    }
    /// Another name for an address that its region works out.
    Alias "llvm.mlir.alias" {
        properties: [
            sym_name: SymbolName, alias_type: TypeAttr, linkage: Linkage,
            link_visibility as "visibility_": LinkVisibility = LinkVisibility::Default,
            dso_local: UnitAttr[?], thread_local as "thread_local_": UnitAttr[?], unnamed_addr: UnnamedAddr[?],
        ],
        regions: [initializer: One],
        traits: [ISOLATED_FROM_ABOVE, SYMBOL],
        terminator: Return,
        parse: parse_alias,
        print: print_alias,
        verify: verify_alias,
        verify_regions: verify_aliasee,
    }
    /// A function whose address another function picks when the program is loaded.
    IFunc "llvm.mlir.ifunc" {
        properties: [
            sym_name: SymbolName, i_func_type: TypeAttr, resolver: FlatSymbolRef, resolver_type: TypeAttr,
            linkage: Linkage, link_visibility as "visibility_": LinkVisibility = LinkVisibility::Default,
            dso_local: UnitAttr[?], address_space: AddressSpaceAttr = 0, unnamed_addr: UnnamedAddr = UnnamedAddr::None,
        ],
        traits: [SYMBOL],
        format: "custom<Linkage>($linkage) ($visibility_^)? ($unnamed_addr^)? $sym_name `:` $i_func_type `,` \
                 $resolver_type $resolver attr-dict",
        directives: [LINKAGE],
        verify: verify_definition_linkage,
        verify_symbol_uses: verify_resolver,
    }
    /// Holds the rules by which the linker picks one of several equal sections.
    Comdat "llvm.comdat" {
        properties: [sym_name: SymbolName],
        regions: [selectors: One],
        traits: [NO_TERMINATOR, NO_REGION_ARGUMENTS, SYMBOL_TABLE, SYMBOL],
        format: "$sym_name $selectors attr-dict",
        verify_regions: verify_selectors,
    }
    /// One rule by which the linker picks one of several equal sections.
    ComdatSelector "llvm.comdat_selector" {
        properties: [sym_name: SymbolName, comdat: ComdatKind],
        traits: [SYMBOL],
        format: "$sym_name $comdat attr-dict",
    }
    /// Options for the linker.
    LinkerOptions "llvm.linker_options" {
        properties: [options: StringArray],
        format: "$options attr-dict",
        verify: verify_at_module_level,
    }
    /// Facts about the whole module, with rules for merging them with another's.
    ModuleFlags "llvm.module_flags" { properties: [flags: ArrayAttr], format: "$flags attr-dict", verify: verify_flags }

    each {
        verify: verify_startup_lists,
        verify_symbol_uses: verify_startup_functions,
    }
    /// The functions that run when the program starts.
    GlobalCtors "llvm.mlir.global_ctors" {
        properties: [ctors: SymbolArray, priorities: I32ArrayAttr, data: ArrayAttr],
        format: "`ctors` `=` $ctors `,` `priorities` `=` $priorities `,` `data` `=` $data attr-dict",
    }
    /// The functions that run when the program ends.
    GlobalDtors "llvm.mlir.global_dtors" {
        properties: [dtors: SymbolArray, priorities: I32ArrayAttr, data: ArrayAttr],
        format: "`dtors` `=` $dtors `,` `priorities` `=` $priorities `,` `data` `=` $data attr-dict",
    }
}

fn cases_of(def: &OpDef, property: &str) -> Option<&'static EnumDef> {
    let syntax = def.properties[def.property_index(property)?].constraint.syntax;
    if let AttrSyntax::Enum(cases) = syntax { Some(cases) } else { None }
}

/// The case that the next keyword names, or else the first.
fn take_case(parser: &mut dyn OpParser, cases: &'static EnumDef) -> Attr {
    cases.attr(cases.cases.iter().find(|(word, _)| !word.is_empty() && parser.take(word)).map_or(0, |case| case.1))
}

/// Sets a property of an enum by [`take_case`].
pub(super) fn parse_keyword(parser: &mut dyn OpParser, state: &mut OpState, property: &str) {
    if let Some(cases) = cases_of(state.def, property) {
        state.set(property, take_case(parser, cases));
    }
}

/// A space and the keyword of a property's case, unless that is the first.
pub(super) fn print_keyword(printer: &mut dyn OpPrinter, op: Op<'_>, property: &str) {
    if let Some(cases) = cases_of(op.def(), property)
        && let Some(case @ 1..) = op.attr(property).and_then(|attr| cases.value(attr))
    {
        write!(printer, " {}", cases.spell(case));
    }
}

const LINKAGE: Directive = Directive {
    name: "Linkage",
    parse: |parser, slots| {
        slots[0].attr = Some(take_case(parser, &Linkage));
        Ok(())
    },
    print: |printer, op, _| printer.text(&linkage_word(op)),
};

fn linkage_word(op: Op<'_>) -> String {
    Linkage.spell(op.attr("linkage").and_then(|attr| Linkage.value(attr)).unwrap_or(0))
}

pub(super) fn parse_comdat(parser: &mut dyn OpParser, state: &mut OpState) -> Parsed {
    if parser.take("comdat") {
        parser.expect("(")?;
        state.set("comdat", parser.attr()?);
        parser.expect(")")?;
    }
    Ok(())
}

pub(super) fn print_comdat(printer: &mut dyn OpPrinter, op: Op<'_>) {
    if let Some(selector) = op.attr("comdat") {
        write!(printer, " comdat({selector})");
    }
}

pub(super) fn verify_comdat(op: Op<'_>, table: &SymbolTable<'_>) -> Verified {
    let is_selector = |reference| table.resolve(reference).is_some_and(|symbol| symbol.is(&ComdatSelector));
    if op.attr("comdat").is_none_or(is_selector) { Ok(()) } else { Err(op.plain_error("expected comdat symbol")) }
}

/// The properties that the syntax of a global or an alias spells in place.
#[rustfmt::skip]
const SPELLED: &[&str] = &[
    SYMBOL_NAME, "linkage", "visibility_", "thread_local_", "unnamed_addr", "constant", "value", "comdat", "global_type",
    "alias_type",
];

/// The keywords and the name.
fn parse_head(parser: &mut dyn OpParser, state: &mut OpState) -> Parsed {
    ["linkage", "visibility_"].into_iter().for_each(|name| parse_keyword(parser, state, name));
    if parser.take("thread_local") {
        state.set("thread_local_", Attr::UNIT);
    }
    parse_keyword(parser, state, "unnamed_addr");
    if state.def == &Global && parser.take("constant") {
        state.set("constant", Attr::UNIT);
    }
    parser.symbol_name().map(|name| state.set(SYMBOL_NAME, Attr::string(name)))
}

fn print_head(printer: &mut dyn OpPrinter, op: Op<'_>) {
    write!(printer, " {}", linkage_word(op));
    print_keyword(printer, op, "visibility_");
    printer.text(if op.attr("thread_local_").is_some() { " thread_local" } else { "" });
    print_keyword(printer, op, "unnamed_addr");
    printer.text(if op.attr("constant").is_some() { " constant " } else { " " });
    op.symbol_name().into_iter().for_each(|name| printer.symbol_name(name));
}

fn print_tail(printer: &mut dyn OpPrinter, op: Op<'_>, ty: Type) {
    printer.text(" : ");
    printer.ty(ty);
    if !op.region(0).is_empty() {
        printer.text(" ");
        printer.region(op.region(0), RegionParts::NO_ARGUMENTS);
    }
}

fn parse_global(parser: &mut dyn OpParser, state: &mut OpState) -> Parsed {
    parse_head(parser, state)?;
    parser.expect("(")?;
    if !parser.take(")") {
        state.set("value", parser.attr()?);
        parser.expect(")")?;
    }
    parse_comdat(parser, state)?;
    parser.attr_dict(state)?;
    let types = if parser.take(":") { parser.types()? } else { Types::new() };
    let ty = match (&types[..], state.get("value").and_then(Attr::as_string)) {
        (&[ty], _) => ty,
        ([], Some(text)) => array(Type::I8, text.as_bytes().len() as u64),
        ([], None) => {
            return Err(parser.error_at(parser.name_position(), &"type can only be omitted for string globals"));
        }
        _ => return Err(parser.error_at(parser.name_position(), &"expected zero or one type")),
    };
    state.set("global_type", Attr::of_type(ty));
    state.regions.push(if parser.sees("{") { parser.region(&[])? } else { parser.body().create_region() });
    Ok(())
}

fn print_global(printer: &mut dyn OpPrinter, global: Global<'_>) {
    print_head(printer, global.op);
    printer.text("(");
    global.value().into_iter().for_each(|value| printer.attr(value));
    printer.text(")");
    print_comdat(printer, global.op);
    printer.attr_dict(global.op, SPELLED);
    if global.value().and_then(Attr::as_string).is_none() {
        print_tail(printer, global.op, global.global_type());
    }
}

fn parse_alias(parser: &mut dyn OpParser, state: &mut OpState) -> Parsed {
    parse_head(parser, state)?;
    parser.attr_dict(state)?;
    state.set("alias_type", Attr::of_type(parser.colon_type()?));
    parser.region(&[]).map(|region| state.regions.push(region))
}

fn print_alias(printer: &mut dyn OpPrinter, alias: Alias<'_>) {
    print_head(printer, alias.op);
    printer.attr_dict(alias.op, SPELLED);
    print_tail(printer, alias.op, alias.alias_type());
}

fn is_zero(value: Attr) -> bool {
    match value.kind() {
        AttrKind::Integer { value, .. } => value.is_zero(),
        AttrKind::Float(value) => value.is_zero(),
        AttrKind::Dense { .. } => value.as_dense().is_some_and(|dense| dense.data().iter().all(|&byte| byte == 0)),
        AttrKind::Array(elements) => elements.iter().all(|&element| is_zero(element)),
        _ => false,
    }
}

fn is_global_type(ty: Type) -> bool {
    (types::COMPATIBLE.accepts)(ty) && types::is_storable(ty)
}

fn verify_global(op: Global<'_>) -> Verified {
    let ty = op.global_type();
    ensure!(op, is_global_type(ty), "expects type to be a valid element type for an LLVM global");
    let text = op.value().and_then(Attr::as_string);
    let holds = text.is_none_or(|text| ty == array(Type::I8, text.as_bytes().len() as u64));
    ensure!(op, holds, "requires an i8 array type of the length equal to that of the string attribute");
    ensure!(op, types::has_zero(ty), "this target extension type cannot be used in a global");
    let holds = !types::is_target(ty) || op.value().is_none();
    ensure!(op, holds, "global with target extension type can only be initialized with zero-initializer");
    let holds = op.linkage() != Linkage::Common || op.value().is_none_or(is_zero);
    ensure!(op, holds, "expected zero value for 'common' linkage");
    let holds = op.linkage() != Linkage::Appending || array_parts(ty).is_some();
    ensure!(op, holds, "expected array type for 'appending' linkage");
    match op.alignment().is_none_or(|alignment| (alignment as u64).is_power_of_two()) {
        true => Ok(()),
        false => Err(op.plain_error("alignment attribute is not a power of 2")),
    }
}

/// The type of what the region of a global or an alias returns.
pub(super) fn initial_type(op: Op<'_>) -> Option<Type> {
    Some(op.regions().next()?.entry()?.last_op()?.operands().get(0)?.ty())
}

fn verify_no_effects(op: Op<'_>, message: &str) -> Verified {
    let has_effects = |inner: &Op<'_>| inner.effects().is_none_or(|effects| !effects.is_empty());
    op.region(0).ops().find(has_effects).map_or(Ok(()), |inner| Err(inner.plain_error(message)))
}

fn verify_initializer(op: Global<'_>) -> Verified {
    if op.initializer().is_empty() {
        return Ok(());
    }
    let found = initial_type(op.op).ok_or_else(|| op.error("initializer region cannot return void"))?;
    let wanted = op.global_type();
    ensure!(op, found == wanted, "initializer region type '{found}' does not match global type '{wanted}'");
    verify_no_effects(op.op, "ops with side effects not allowed in global initializers")?;
    ensure!(op, op.value().is_none(), "cannot have both initializer value and region");
    Ok(())
}

fn verify_alias(op: Alias<'_>) -> Verified {
    ensure!(op, is_global_type(op.alias_type()), "expects type to be a valid element type for an LLVM global alias");
    verify_definition_linkage(op.op)
}

fn verify_definition_linkage(op: Op<'_>) -> Verified {
    let word = linkage_word(op);
    let kind = if op.is(&Alias) { "aliases" } else { "ifuncs" };
    let is_supported = !matches!(word.as_str(), "appending" | "extern_weak" | "common")
        && (op.is(&Alias) || word != "available_externally");
    let choices = "private, internal, linkonce, weak, linkonce_odr, weak_odr";
    let rest = if op.is(&Alias) { "external or available_externally" } else { "or external linkage" };
    ensure!(op, is_supported, "'{word}' linkage not supported in {kind}, available options: {choices}, {rest}");
    Ok(())
}

fn verify_aliasee(op: Op<'_>) -> Verified {
    ensure!(op, initial_type(op).is_some_and(types::is_pointer), "initializer region must always return a pointer");
    verify_no_effects(op, "ops with side effects are not allowed in alias initializers")
}

fn verify_resolver(op: IFunc<'_>, table: &SymbolTable<'_>) -> Verified {
    let symbol = table.get(op.resolver());
    if symbol.is_some_and(|symbol| symbol.is(&Alias)) {
        return Ok(());
    }
    let resolver = symbol.and_then(Op::cast::<Func>).ok_or_else(|| op.error("must have a function resolver"))?;
    let is_defined = !resolver.region(0).is_empty() && resolver.linkage() != Linkage::AvailableExternally;
    ensure!(op, is_defined, "resolver must be a definition");
    ensure!(op, resolver.signature().result.is_some_and(types::is_pointer), "resolver must return a pointer");
    ensure!(op, op.resolver_type() == types::pointer(op.address_space() as u32), "resolver has incorrect type");
    Ok(())
}

fn verify_selectors(op: Op<'_>) -> Verified {
    let stray = op.region(0).ops().find(|inner| !inner.is(&ComdatSelector));
    stray.map_or(Ok(()), |inner| Err(inner.plain_error("only comdat selector symbols can appear in a comdat region")))
}

fn verify_flags(op: ModuleFlags<'_>) -> Verified {
    verify_at_module_level(op.op)?;
    ensure!(op, op.flags().iter().all(|&flag| ModuleFlag.matches(flag)), "expected a module flag attribute");
    Ok(())
}

/// The functions, their priorities and their data.
fn startup_lists(op: Op<'_>) -> [&'static [Attr]; 3] {
    [0, 1, 2].map(|slot| op.property_slots()[slot].and_then(Attr::as_array).unwrap_or_default())
}

fn verify_startup_lists(op: Op<'_>) -> Verified {
    let [functions, priorities, data] = startup_lists(op);
    if !data.iter().all(|&one| one.as_flat_symbol_ref().is_some() || ZeroValue.matches(one)) {
        return Err(op.plain_error("data element must be symbol or #llvm.zero"));
    }
    if functions.len() != priorities.len() || functions.len() != data.len() {
        let list = op.def().properties[0].name;
        return Err(op.plain_error(format_args!("{list}, priorities, and data must have the same number of elements")));
    }
    Ok(())
}

fn verify_startup_functions(op: Op<'_>, table: &SymbolTable<'_>) -> Verified {
    for name in startup_lists(op)[0].iter().filter_map(|symbol| symbol.as_flat_symbol_ref()) {
        let function = table.get(name).filter(|symbol| symbol.is(&Func));
        ensure!(op, function.is_some(), "'{name}' does not reference a valid LLVM function");
        ensure!(op, function.is_some_and(|it| !it.region(0).is_empty()), "'{name}' does not have a definition");
    }
    Ok(())
}
