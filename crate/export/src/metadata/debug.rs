//! Debug information: each `#llvm.di_…` attribute as LLVM's node of that kind.

use passlab_ir::{Attr, AttrKind};
use passlab_llvm::llvm::attrs::Record;
use passlab_llvm::llvm::attrs::debug::{
    Annotation, BasicType, CommonBlock, CompileUnit, CompositeType, DerivedType, Expression, FLAGS, File,
    GenericSubrange, GlobalVariable, GlobalVariableExpression, ImportedEntity, Label, LexicalBlock, LexicalBlockFile,
    LocalVariable, Namespace, SUBPROGRAM_FLAGS, SourceModule, StringType, Subprogram, Subrange, SubroutineType,
};
use passlab_llvm::passes::legalize_for_export::with_merged_fragments;

use super::{Metadata, Node, string};
use crate::mark::{Mark, marks_in};
use crate::spelling::{joined, quoted};

/// A record; its name in LLVM; its fields in the order of the text; and the fields whose nodes LLVM numbers first.
///
/// A field is `name`, or `name<own` if the record has another name for it. After `=` comes its text when it is absent.
#[rustfmt::skip]
static KINDS: &[(&Record, &str, &str, &str)] = &[
    (&BasicType, "DIBasicType", "tag name size<sizeInBits encoding", ""),
    (&CompileUnit, "DICompileUnit", "language<sourceLanguage file producer isOptimized=false runtimeVersion=0 \
      splitDebugFilename emissionKind=NoDebug nameTableKind", ""),
    (&CompositeType, "DICompositeType", "tag name scope file line baseType size<sizeInBits align<alignInBits flags \
      elements dataLocation associated allocated rank", "file"),
    (&DerivedType, "DIDerivedType", "tag name baseType=null size<sizeInBits align<alignInBits offset<offsetInBits \
      extraData dwarfAddressSpace", ""),
    (&StringType, "DIStringType", "tag name stringLength stringLengthExpression<stringLengthExp \
      stringLocationExpression<stringLocationExp size<sizeInBits align<alignInBits encoding", ""),
    (&SubroutineType, "DISubroutineType", "cc<callingConvention types=null", ""),
    (&Subrange, "DISubrange", "count lowerBound upperBound stride", ""),
    (&GenericSubrange, "DIGenericSubrange", "count lowerBound upperBound stride", ""),
    (&GlobalVariable, "DIGlobalVariable", "name linkageName scope=null file line type isLocal<isLocalToUnit=false \
      isDefinition<isDefined=false align<alignInBits", ""),
    (&GlobalVariableExpression, "DIGlobalVariableExpression", "var expr=!DIExpression()", ""),
    (&LocalVariable, "DILocalVariable", "name arg scope=null file line type flags align<alignInBits", ""),
    (&Subprogram, "DISubprogram", "name linkageName scope=null file line type scopeLine spFlags<subprogramFlags=0 \
      unit<compileUnit retainedNodes annotations", "file"),
    (&LexicalBlock, "DILexicalBlock", "scope file line column", "file"),
    (&LexicalBlockFile, "DILexicalBlockFile", "scope file discriminator=0", "file"),
    (&SourceModule, "DIModule", "scope=null name configMacros includePath apinotes file line isDecl", "file"),
    (&Namespace, "DINamespace", "name scope=null exportSymbols", ""),
    (&ImportedEntity, "DIImportedEntity", "tag name scope=null entity file line elements", ""),
    (&CommonBlock, "DICommonBlock", "scope=null declaration<decl=null name file line", ""),
    (&Label, "DILabel", "scope=null name file line", ""),
];

/// The numbers that are written even when they are zero.
const SHOWN_ZEROS: [&str; 5] = ["count", "lowerBound", "upperBound", "stride", "dwarfAddressSpace"];
const DEFINITION: i64 = 8;

fn is_distinct(record: &Record, attr: Attr) -> bool {
    let tag = record.get(attr, "tag").and_then(Attr::as_string);
    let is_named_type = ["class", "enumeration", "structure", "union"]
        .iter()
        .any(|kind| tag.is_some_and(|tag| *tag == *format!("DW_TAG_{kind}_type")));
    let flags = record.get(attr, "subprogramFlags").and_then(Attr::as_i64).unwrap_or(0);
    [&CompileUnit, &GlobalVariable, &LexicalBlock, &LexicalBlockFile].iter().any(|kind| kind.matches(attr))
        || (CompositeType.matches(attr) && is_named_type)
        || flags & DEFINITION != 0
}

/// Each flag by its name in LLVM. The two lowest bits are one field.
fn flag_names(prefix: &str, cases: &[(&str, u64)], bits: u64) -> String {
    let parts = [bits & 3].into_iter().chain((2..64).map(|bit| bits & 1 << bit)).filter(|&part| part != 0);
    let name =
        |part| cases.iter().find(|case| case.1 == part).map_or(part.to_string(), |case| format!("{prefix}{}", case.0));
    joined(parts.map(name), " | ")
}

pub fn expression(attr: Option<Attr>) -> String {
    let operations =
        attr.and_then(|attr| with_merged_fragments(attr)?.parameters_of(&Expression.def)).unwrap_or_default();
    let parts =
        operations.iter().filter_map(|operation| operation.as_array()).flatten().map(|part| match part.as_i64() {
            Some(number) => (number as u64).to_string(),
            None => part.as_string().map_or_else(String::new, |word| word.to_string()),
        });
    format!("!DIExpression({})", joined(parts, ", "))
}

impl Metadata {
    /// `None` for the null type, and for an attribute that is no debug information.
    pub fn debug_node(&mut self, attr: Attr) -> Option<Mark> {
        if let Some(&[name, directory]) = attr.parameters_of(&File.def) {
            let [name, directory] = [name, directory].map(|it| quoted(it.as_string().map_or(&[], |it| it.as_bytes())));
            return Some(self.unique(Node::new(format!("!DIFile(filename: {name}, directory: {directory})"))));
        }
        if let Some(parts) = attr.parameters_of(&Annotation.def) {
            return Some(self.tuple(parts.iter().filter_map(|part| Some(string(part.as_string()?.as_bytes())))));
        }
        let kind = KINDS.iter().find(|kind| kind.0.matches(attr))?;
        let record = kind.0;
        let recursion = record.get(attr, "recId");
        if let Some(&open) = recursion.and_then(|identity| self.open.get(&identity)) {
            return Some(open);
        }
        if record.get(attr, "isRecSelf").is_some() {
            return None;
        }
        Some(self.remembered(record.get(attr, "id").unwrap_or(attr), |this| {
            let own = (recursion.is_some() || is_distinct(record, attr)).then(|| this.reserve());
            this.open.extend(recursion.zip(own));
            let node = this.spell(kind, attr);
            recursion.map(|identity| this.open.remove(&identity));
            let Some(own) = own else { return this.unique(node) };
            if CompileUnit.matches(attr) {
                this.add_named("llvm.dbg.cu", own);
            }
            this.fill(own, node)
        }))
    }

    fn spell(&mut self, &(record, name, fields, first): &(&Record, &str, &str, &str), attr: Attr) -> Node {
        let mut parts = Vec::new();
        let mut operands = Vec::new();
        for field in fields.split(' ') {
            let (names, absent) = field.split_once('=').map_or((field, None), |(names, absent)| (names, Some(absent)));
            let (theirs, own) = names.split_once('<').unwrap_or((names, names));
            let value = record.get(attr, own).or_else(|| (own == "types").then(|| Attr::array(&[])));
            if let Some(text) = value.and_then(|value| self.field(own, value)).or(absent.map(String::from)) {
                let position = if own == first { 0 } else { operands.len() };
                operands.splice(position..position, marks_in(&text));
                parts.push(format!("{theirs}: {text}"));
            }
        }
        let prefix = if is_distinct(record, attr) { "distinct " } else { "" };
        Node { text: format!("{prefix}!{name}({})", parts.join(", ")), operands }
    }

    /// `None` for a value that LLVM leaves out.
    fn field(&mut self, name: &str, value: Attr) -> Option<String> {
        let number = value.as_i64().unwrap_or(0);
        let word = |words: [&str; 4]| words.get(number as usize).map(|word| word.to_string());
        let text = match (name, value.kind()) {
            ("flags", _) => flag_names("DIFlag", FLAGS.cases, number as u64),
            ("subprogramFlags", _) => flag_names("DISPFlag", SUBPROGRAM_FLAGS.cases, number as u64),
            ("emissionKind", _) => word(["NoDebug", "FullDebug", "LineTablesOnly", "DebugDirectivesOnly"])?,
            ("nameTableKind", _) => word(["", "GNU", "None", "Apple"])?,
            ("tag", AttrKind::String { value, .. })
                if ["DW_TAG_base_type", "DW_TAG_string_type"].contains(&&*value) =>
            {
                return None;
            }
            ("tag" | "encoding" | "sourceLanguage" | "callingConvention", _) => value.as_string()?.to_string(),
            (_, AttrKind::String { value, .. }) => {
                Some(quoted(value.as_bytes())).filter(|_| !value.as_bytes().is_empty())?
            }
            _ if SHOWN_ZEROS.contains(&name) && value.as_int().is_some() => number.to_string(),
            (_, AttrKind::Integer { .. }) if number == 0 => return None,
            (_, AttrKind::Integer { .. }) if value.as_bool().is_some() => "true".into(),
            (_, AttrKind::Integer { .. }) => (number as u64).to_string(),
            (_, AttrKind::Array(nodes)) => {
                let node = |&node| self.debug_node(node).map_or("null".into(), |mark| mark.to_string());
                let nodes: Vec<_> = nodes.iter().map(node).collect();
                self.tuple(nodes).to_string()
            }
            _ if Expression.matches(value) => expression(Some(value)),
            _ => self.debug_node(value)?.to_string(),
        };
        Some(text).filter(|text| !text.is_empty())
    }

    /// Has each compile unit list those of these global variables that belong to it.
    pub fn list_globals(&mut self, expressions: &[Attr]) {
        let unit_of = |expression: Attr| {
            let outer = |&scope: &Attr| {
                let record = KINDS.iter().find(|kind| kind.0.matches(scope))?.0;
                record.get(scope, "compileUnit").or_else(|| record.get(scope, "scope"))
            };
            let scopes = std::iter::successors(GlobalVariableExpression.get(expression, "var"), outer);
            scopes.last().filter(|&last| CompileUnit.matches(last))
        };
        let mut by_unit = rustc_hash::FxHashMap::<_, Vec<_>>::default();
        for &expression in expressions {
            if let Some(Mark::Metadata(unit)) = unit_of(expression).and_then(|unit| self.debug_node(unit)) {
                by_unit.entry(unit).or_default().extend(self.debug_node(expression));
            }
        }
        for (unit, variables) in by_unit {
            let list = self.tuple(variables);
            let Node { text, operands } = &mut self.nodes[unit];
            let after = text.rfind(", emissionKind: ").unwrap_or(0) + 1;
            let end = text[after..].find([',', ')']).map_or(after, |length| after + length);
            text.insert_str(end, &format!(", globals: {list}"));
            operands.push(list);
        }
    }
}
