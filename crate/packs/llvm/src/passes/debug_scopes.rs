//! `ensure-debug-info-scope-on-llvm-func`: line tables from the locations of ops.

use passlab_ir::{Attr, Body, Location, LocationKind, Name, Op, Type};
use passlab_pass::{Anchor, Pass, PassContext, PassResult, option_enum, pass};

use crate::llvm::Func;
use crate::llvm::attrs::Record;
use crate::llvm::attrs::debug::{
    CompileUnit, EMISSION, File, LexicalBlockFile, SUBPROGRAM_FLAGS, Subprogram, SubroutineType,
};

option_enum! {
    /// How much debug information a compile unit asks for.
    pub enum Emission {
        None = "None", Full = "Full", LineTablesOnly = "LineTablesOnly", DebugDirectivesOnly = "DebugDirectivesOnly",
    }
}

pass! {
    /// Gives each `llvm.func` that has none a debug scope, so that the locations of its ops become line tables.
    pub struct DIScopeForLLVMFuncOpPass: "ensure-debug-info-scope-on-llvm-func" {
        /// How much debug information to ask for.
        emission_kind: Emission = Emission::LineTablesOnly,
    }
    anchor: Anchor::op("builtin.module"),
}

const DEFINITION: u64 = 8;
const OPTIMIZED: u64 = 16;

fn record(kind: &'static Record, fields: &[(&str, Attr)]) -> Attr {
    let value = |name| fields.iter().find(|field| field.0 == name).map_or(Attr::UNIT, |field| field.1);
    kind.make(&kind.fields.iter().map(|field| value(field.name)).collect::<Vec<_>>())
}

fn number(value: i64) -> Attr {
    Attr::integer(Type::I64, value)
}

fn file(path: &str) -> Attr {
    let (folder, name) =
        path.rsplit_once('/').map_or(("", path), |(folder, name)| (if folder.is_empty() { "/" } else { folder }, name));
    File.make(&[Attr::string(name), Attr::string(folder)])
}

/// The file and the line that a location stands for. Of a call site, that is the caller's.
fn source_of(location: Location) -> Option<(Name, u32)> {
    match location.kind() {
        LocationKind::CallSite { caller, .. } => source_of(caller),
        _ => location.position().map(|(file, line, _)| (file, line)),
    }
}

fn has_scope(location: Location) -> bool {
    let is_scoped = |kind| matches!(kind, LocationKind::Fused { metadata: Some(it), .. } if Subprogram.matches(it));
    location.find_map(&|kind| is_scoped(kind).then_some(())).is_some()
}

impl Pass for DIScopeForLLVMFuncOpPass {
    fn run(&self, cx: &mut PassContext) -> PassResult {
        let module_file = source_of(cx.op().location()).map_or_else(|| file("<unknown>"), |(path, _)| file(&path));
        let unit = record(
            &CompileUnit,
            &[
                ("id", Attr::distinct(Attr::UNIT)),
                ("sourceLanguage", Attr::string("DW_LANG_C")),
                ("file", module_file),
                ("producer", Attr::string("MLIR")),
                ("isOptimized", Attr::bool(true)),
                ("emissionKind", EMISSION.attr(self.emission_kind as u64)),
            ],
        );
        add_scopes(cx.body_mut(), unit, module_file);
        Ok(())
    }
}

fn add_scopes(body: &mut Body, unit: Attr, module_file: Attr) {
    for stub in body.root().walk().filter(|op| op.is_stub()).map(Op::id).collect::<Vec<_>>() {
        let inner = body.enter(stub).0;
        if !inner.root().is(&Func) {
            add_scopes(inner, unit, module_file);
        } else if !has_scope(inner.root().location()) {
            add_scope(inner, unit, module_file);
        }
    }
}

fn add_scope(body: &mut Body, unit: Attr, module_file: Attr) {
    let function = body.root();
    let source = source_of(function.location());
    let own_file = source.map_or(module_file, |(path, _)| file(&path));
    let name = function.symbol_name().map_or(Attr::UNIT, Attr::string);
    let line = source.map_or(1, |(_, line)| line);
    let line = if line == 0 { Attr::UNIT } else { number(line.into()) };
    let is_defined = !function.region(0).is_empty();
    let subprogram = record(
        &Subprogram,
        &[
            ("id", if is_defined { Attr::distinct(Attr::UNIT) } else { Attr::UNIT }),
            ("compileUnit", if is_defined { unit } else { Attr::UNIT }),
            ("scope", own_file),
            ("name", name),
            ("linkageName", name),
            ("file", own_file),
            ("line", line),
            ("scopeLine", line),
            ("subprogramFlags", SUBPROGRAM_FLAGS.attr(if is_defined { DEFINITION | OPTIMIZED } else { OPTIMIZED })),
            ("type", record(&SubroutineType, &[("callingConvention", Attr::string("DW_CC_normal"))])),
        ],
    );
    let scoped = fused(function.location(), subprogram);
    let relocated = |op: Op<'_>| match op.location().kind() {
        LocationKind::CallSite { callee, caller } => {
            Some((op.id(), Location::new(LocationKind::CallSite { callee: in_own_file(callee, subprogram), caller })))
        }
        _ if source_of(op.location())?.0 != source?.0 => Some((op.id(), in_own_file(op.location(), subprogram))),
        _ => None,
    };
    let changes: Vec<_> = function.walk().skip(1).filter_map(relocated).chain([(function.id(), scoped)]).collect();
    changes.into_iter().for_each(|(op, location)| body.set_location(op, location));
}

fn fused(location: Location, scope: Attr) -> Location {
    Location::new(LocationKind::Fused { locations: &[location], metadata: Some(scope) })
}

/// A location in another file than its scope, with a scope of its own that says so.
fn in_own_file(location: Location, scope: Attr) -> Location {
    let Some((path, _)) = source_of(location) else { return location };
    let block = record(&LexicalBlockFile, &[("scope", scope), ("file", file(&path)), ("discriminator", number(0))]);
    match location.kind() {
        LocationKind::CallSite { callee, .. } => fused(in_own_file(callee, block), block),
        _ => fused(location, block),
    }
}
