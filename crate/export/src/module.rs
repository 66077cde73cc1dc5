//! The export of one module: what its parts share, and the order in which they are made.

use passlab_core::builtin::ModuleOp;
use passlab_ir::{Attr, Diagnostic, Module, Name, Op, OpRef, Region, Severity, SymbolTable};
use passlab_llvm::llvm::{
    Alias, Comdat, DIALECT, Func, Global, GlobalCtors, GlobalDtors, IFunc, LinkerOptions, ModuleFlags,
};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::attributes::Attributes;
use crate::constant::Printer;
use crate::mark::Mark;
use crate::metadata::{Metadata, string};
use crate::spelling::{array_of, string_of};
use crate::target::Target;
use crate::{Exported, LlvmIr, Options};

/// One line or several, with marks still in it.
pub struct Line {
    pub text: String,
    pub op: Option<OpRef>,
}

impl Line {
    pub fn of(op: Op<'_>, text: String) -> Self {
        Self { text, op: Some(op.reference()) }
    }
}

/// The parts of the text, in its order.
#[derive(Default)]
pub struct Sections {
    pub comdats: Vec<Line>,
    pub variables: Vec<Line>,
    pub aliases: Vec<Line>,
    pub ifuncs: Vec<Line>,
    pub functions: Vec<Vec<Line>>,
    /// Those of intrinsics, in the order of their first calls.
    pub declarations: Vec<Vec<Line>>,
}

pub struct Exporter<'a> {
    pub module: &'a Module,
    pub symbols: SymbolTable<'a>,
    pub target: Target,
    pub printer: Printer,
    pub metadata: Metadata,
    pub sections: Sections,
    /// The names of the intrinsics in [`Sections::declarations`], and of the comdats that are written.
    pub declared: FxHashSet<String>,
    /// By [`Mark::Group`].
    pub groups: Vec<String>,
    group_indices: FxHashMap<String, usize>,
    /// The index of the [`Mark::TaggedBlock`] for each function and tag, and the block's label once that is known.
    pub tagged_blocks: FxHashMap<(Name, Attr), (usize, Option<usize>)>,
    pub warnings: Vec<Diagnostic>,
}

/// Why an op that is not of the `llvm` dialect, or not in its place, cannot be exported.
pub fn refusal(op: Op<'_>) -> Diagnostic {
    let name = op.name();
    match op.def().dialect {
        Some(dialect) if dialect == &DIALECT || dialect.name == "builtin" => {
            op.plain_error(format_args!("LLVM Translation failed for operation: {name}"))
        }
        _ if name.starts_with("omp.") => {
            op.plain_error(format_args!("passlab cannot export '{name}' to LLVM IR"))
        }
        _ => op.plain_error(format_args!(
            "cannot be converted to LLVM IR: missing `LLVMTranslationDialectInterface` registration for dialect for op: {name}"
        )),
    }
}

impl<'a> Exporter<'a> {
    pub fn new(module: &'a Module, options: Options) -> Exported<Self> {
        if !module.op().is(&ModuleOp) {
            return Err(module.op().error("can not be translated to an LLVMIR module"));
        }
        Ok(Self {
            module,
            symbols: SymbolTable::new(module.op()),
            target: Target::of(module.op())?,
            printer: Printer::new(options.elide_elements_above),
            metadata: Metadata::default(),
            sections: Sections::default(),
            declared: FxHashSet::default(),
            groups: Vec::new(),
            group_indices: FxHashMap::default(),
            tagged_blocks: FxHashMap::default(),
            warnings: Vec::new(),
        })
    }

    pub fn run(mut self) -> Exported<LlvmIr> {
        let ops: Vec<_> = self.module.op().regions().flat_map(Region::ops).collect();
        let functions = || ops.iter().filter_map(|op| op.contents().cast::<Func>());
        for function in functions() {
            self.metadata.subprogram(function.location());
        }
        let mut variables = Vec::new();
        for &op in ops.iter().filter(|op| op.is(&Global)) {
            self.global(Global { op: op.contents() })?;
            self.check(op)?;
            variables.extend(array_of(op, "dbg_exprs"));
        }
        self.metadata.list_globals(&variables);
        self.startup_list(&ops, &GlobalCtors, "ctors");
        self.startup_list(&ops, &GlobalDtors, "dtors");
        self.describe_module();
        let mut has_version = false;
        for &op in &ops {
            match op {
                _ if op.is(&Alias) => self.alias(op.contents())?,
                _ if op.is(&IFunc) => self.ifunc(op),
                _ if op.is(&ModuleFlags) => has_version |= self.flags(op)?,
                _ if op.is(&LinkerOptions) => self.add_strings("llvm.linker.options", array_of(op, "options")),
                _ if op.is(&ModuleOp) => self.pass_over(op),
                _ if [&Func, &Global, &GlobalCtors, &GlobalDtors, &Comdat].contains(&op.def()) => {}
                _ if op.def().dialect == Some(&DIALECT) && crate::function::is_constant(op) => {}
                _ => return Err(refusal(op)),
            }
            self.check(op)?;
        }
        for function in functions() {
            let lines = self.function(function)?;
            self.check(function.op)?;
            self.sections.functions.push(lines);
        }
        if !has_version {
            let version = self.metadata.tuple(["i32 2", "!\"Debug Info Version\"", "i32 3"]);
            self.metadata.add_named("llvm.module.flags", version);
        }
        Ok(self.assemble())
    }

    /// Fails if something that was just printed for an op has no text in LLVM IR.
    pub fn check(&self, op: Op<'_>) -> Exported {
        self.printer.check().map_err(|why| op.plain_error(why))
    }

    fn pass_over(&mut self, module: Op<'_>) {
        if module.regions().flat_map(Region::ops).next().is_some() {
            let message = "a module inside another is left out of the LLVM IR";
            self.warnings.push(Diagnostic::new(Severity::Warning, module.location(), message));
        }
    }

    /// ` #0`, or nothing for no attributes.
    pub fn group(&mut self, attributes: &Attributes) -> String {
        let text = attributes.in_group();
        if text.is_empty() {
            return text;
        }
        let index = *self.group_indices.entry(text.clone()).or_insert(self.groups.len());
        self.groups.extend((index == self.groups.len()).then_some(text));
        format!(" {}", Mark::Group(index))
    }

    pub fn tagged_block(&mut self, function: Name, tag: Attr) -> &mut (usize, Option<usize>) {
        let count = self.tagged_blocks.len();
        self.tagged_blocks.entry((function, tag)).or_insert((count, None))
    }

    fn add_strings(&mut self, name: &'static str, strings: &[Attr]) {
        let node = self.metadata.tuple(strings.iter().filter_map(|text| Some(string(text.as_string()?.as_bytes()))));
        self.metadata.add_named(name, node);
    }

    fn describe_module(&mut self) {
        let module = self.module.op();
        for name in ["llvm.ident", "llvm.commandline"] {
            if let Some(text) = string_of(module, name) {
                self.add_strings(name, &[Attr::string(text)]);
            }
        }
        for &library in array_of(module, "llvm.dependent_libraries") {
            self.add_strings("llvm.dependent-libraries", &[library]);
        }
    }

    /// Tells whether one of the flags is the version of the debug information.
    fn flags(&mut self, op: Op<'_>) -> Exported<bool> {
        let mut has_version = false;
        for &flag in array_of(op, "flags") {
            let refusal = || op.plain_error(format_args!("LLVM IR has no form for the module flag {flag}"));
            has_version |= *self.module_flag(flag).ok_or_else(refusal)? == *"Debug Info Version";
        }
        Ok(has_version)
    }
}
