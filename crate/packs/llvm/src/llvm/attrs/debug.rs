//! Debug information: the attributes that describe a program's files, scopes, types and variables.

use passlab_ir::text::{AttrParser, AttrPrinter, Delimiter, Parsed, list, separated};
use passlab_ir::{Attr, AttrDef, AttrKind, EnumDef, Type};

use super::record::{Field, Kind, Record, records};
use super::{ANY, DISTINCT, STRING, U32, U64, words};

/// Any attribute of this file.
const NODE: Kind =
    Kind::Attr(|attr| matches!(attr.kind(), AttrKind::Dialect { def, .. } if def.name.starts_with("llvm.di_")));
const FILE: Kind = Kind::Record(&File);
const EXPRESSION: Kind = Kind::Record(&Expression);
const TAG: Kind = Kind::Dwarf("DW_TAG_");
const ENCODING: Kind = Kind::Dwarf("DW_ATE_");

pub static EMISSION: EnumDef = words(&[("None", 0), ("Full", 1), ("LineTablesOnly", 2), ("DebugDirectivesOnly", 3)]);
static NAME_TABLE: EnumDef = words(&[("Default", 0), ("GNU", 1), ("None", 2), ("Apple", 3)]);

#[rustfmt::skip]
pub static FLAGS: EnumDef = EnumDef { separator: Some("|"), ..words(&[
    ("Zero", 0), ("Private", 1), ("Protected", 2), ("Public", 3), ("Bit0", 1), ("Bit1", 2), ("FwdDecl", 1 << 2),
    ("AppleBlock", 1 << 3), ("ReservedBit4", 1 << 4), ("Virtual", 1 << 5), ("Artificial", 1 << 6), ("Explicit", 1 << 7),
    ("Prototyped", 1 << 8), ("ObjcClassComplete", 1 << 9), ("ObjectPointer", 1 << 10), ("Vector", 1 << 11),
    ("StaticMember", 1 << 12), ("LValueReference", 1 << 13), ("RValueReference", 1 << 14), ("ExportSymbols", 1 << 15),
    ("SingleInheritance", 1 << 16), ("MultipleInheritance", 1 << 16), ("VirtualInheritance", 1 << 16),
    ("IntroducedVirtual", 1 << 18), ("BitField", 1 << 19), ("NoReturn", 1 << 20), ("TypePassByValue", 1 << 22),
    ("TypePassByReference", 1 << 23), ("EnumClass", 1 << 24), ("Thunk", 1 << 25), ("NonTrivial", 1 << 26),
    ("BigEndian", 1 << 27), ("LittleEndian", 1 << 28), ("AllCallsDescribed", 1 << 29),
]) };

#[rustfmt::skip]
pub static SUBPROGRAM_FLAGS: EnumDef = EnumDef { separator: Some("|"), ..words(&[
    ("Virtual", 1), ("PureVirtual", 2), ("LocalToUnit", 4), ("Definition", 8), ("Optimized", 16), ("Pure", 32),
    ("Elemental", 64), ("Recursive", 128), ("MainSubprogram", 256), ("Deleted", 512), ("ObjCDirect", 2048),
]) };

use Kind::{Count, Dwarf, Enum, Flag, List};

records! {
    pub NullType "di_null_type" aliased {}
    pub BasicType "di_basic_type" aliased { tag[?]: TAG, name: STRING, sizeInBits[?]: U64, encoding[?]: ENCODING }
    pub CompileUnit "di_compile_unit" aliased {
        id: DISTINCT, sourceLanguage: Dwarf("DW_LANG_"), file: FILE, producer[?]: STRING, isOptimized: Flag,
        emissionKind: Enum(&EMISSION), nameTableKind[?]: Enum(&NAME_TABLE), splitDebugFilename[?]: STRING,
    }
    pub CompositeType "di_composite_type" aliased {
        recId[?]: DISTINCT, isRecSelf[?]: Flag, tag[?]: TAG, name[?]: STRING, file[?]: FILE, line[?]: U32,
        scope[?]: NODE, baseType[?]: NODE, flags[?]: Enum(&FLAGS), sizeInBits[?]: U64, alignInBits[?]: U64,
        dataLocation[?]: EXPRESSION, rank[?]: EXPRESSION, allocated[?]: EXPRESSION, associated[?]: EXPRESSION,
        elements[?]: List(&NODE),
    }
    pub DerivedType "di_derived_type" aliased {
        tag[?]: TAG, name[?]: STRING, baseType[?]: NODE, sizeInBits[?]: U64, alignInBits[?]: U32,
        offsetInBits[?]: U64, dwarfAddressSpace[?]: Count(32), extraData[?]: NODE,
    }
    pub StringType "di_string_type" aliased {
        tag[?]: TAG, name: STRING, sizeInBits[?]: U64, alignInBits[?]: U32, stringLength[?]: NODE,
        stringLengthExp[?]: EXPRESSION, stringLocationExp[?]: EXPRESSION, encoding[?]: ENCODING,
    }
    pub SubroutineType "di_subroutine_type" aliased { callingConvention[?]: Dwarf("DW_CC_"), types[?]: List(&NODE) }
    pub Subrange "di_subrange" { count[?]: ANY, lowerBound[?]: ANY, upperBound[?]: ANY, stride[?]: ANY }
    pub GenericSubrange "di_generic_subrange" { count[?]: ANY, lowerBound: ANY, upperBound[?]: ANY, stride: ANY }
    pub GlobalVariable "di_global_variable" aliased {
        scope[?]: NODE, name[?]: STRING, linkageName[?]: STRING, file: FILE, line: U32, type: NODE,
        isLocalToUnit[?]: Flag, isDefined[?]: Flag, alignInBits[?]: U32,
    }
    pub GlobalVariableExpression "di_global_variable_expression" aliased {
        var: Kind::Record(&GlobalVariable), expr[?]: EXPRESSION,
    }
    pub LocalVariable "di_local_variable" aliased {
        scope: NODE, name[?]: STRING, file[?]: FILE, line[?]: U32, arg[?]: U32, alignInBits[?]: U32,
        type[?]: NODE, flags[?]: Enum(&FLAGS),
    }
    pub Subprogram "di_subprogram" aliased {
        recId[?]: DISTINCT, isRecSelf[?]: Flag, id[?]: DISTINCT, compileUnit[?]: Kind::Record(&CompileUnit),
        scope[?]: NODE, name[?]: STRING, linkageName[?]: STRING, file[?]: FILE, line[?]: U32, scopeLine[?]: U32,
        subprogramFlags[?]: Enum(&SUBPROGRAM_FLAGS), type[?]: Kind::Record(&SubroutineType),
        retainedNodes[?]: List(&NODE), annotations[?]: List(&NODE),
    }
    pub LexicalBlock "di_lexical_block" aliased { scope: NODE, file[?]: FILE, line[?]: U32, column[?]: U32 }
    pub LexicalBlockFile "di_lexical_block_file" aliased { scope: NODE, file[?]: FILE, discriminator: U32 }
    pub SourceModule "di_module" aliased {
        file[?]: FILE, scope[?]: NODE, name[?]: STRING, configMacros[?]: STRING, includePath[?]: STRING,
        apinotes[?]: STRING, line[?]: U32, isDecl[?]: Flag,
    }
    pub Namespace "di_namespace" aliased { name[?]: STRING, scope[?]: NODE, exportSymbols: Flag }
    pub ImportedEntity "di_imported_entity" aliased {
        tag[?]: TAG, scope: NODE, entity: NODE, file[?]: FILE, line[?]: U32, name[?]: STRING,
        elements[?]: List(&NODE),
    }
    pub CommonBlock "di_common_block" aliased {
        scope: NODE, decl[?]: Kind::Record(&GlobalVariable), name: STRING, file[?]: FILE, line[?]: U32,
    }
    pub Annotation "di_annotation" { name: STRING, value: STRING }
    pub Label "di_label" aliased { scope: NODE, name[?]: STRING, file[?]: FILE, line[?]: U32 }
}

#[allow(non_upper_case_globals)]
pub static File: Record = Record {
    def: AttrDef {
        name: "llvm.di_file",
        parse: |parser| super::parse_string_pair(parser, &File, "in"),
        print: |printer, attr| super::print_string_pair(printer, attr, &File, " in "),
        alias: "di_file",
    },
    fields: &[],
};

/// Its parameters are arrays: each an operation's name and then its arguments.
#[allow(non_upper_case_globals)]
pub static Expression: Record = Record {
    def: AttrDef { name: "llvm.di_expression", parse: parse_expression, print: print_expression, alias: "" },
    fields: &[],
};

fn parse_expression(parser: &mut dyn AttrParser) -> Parsed<Attr> {
    parser.expect("<")?;
    let operations = list(parser, Delimiter::OptionalSquares, |parser| {
        let name = Dwarf("DW_OP_").parse(parser)?;
        let arguments = list(parser, Delimiter::OptionalParens, |parser| match parser.take_unsigned(64)? {
            Some(number) => Ok(Attr::integer(Type::I64, number as i64)),
            None => ENCODING.parse(parser),
        })?;
        Ok(Attr::array(&[&[name], &arguments[..]].concat()))
    })?;
    parser.expect(">").map(|()| Expression.make(&operations))
}

fn print_expression(printer: &mut dyn AttrPrinter, attr: Attr) {
    let operations = attr.parameters_of(&Expression.def).unwrap_or_default();
    let print_part = |printer: &mut dyn AttrPrinter, part: Attr| match part.as_i64() {
        Some(number) => write!(printer, "{}", number as u64),
        None => ENCODING.print(printer, part),
    };
    printer.text(if operations.is_empty() { "<" } else { "<[" });
    separated(printer, operations, |printer, operation| {
        let Some([name, arguments @ ..]) = operation.as_array() else { return };
        print_part(printer, *name);
        if !arguments.is_empty() {
            printer.text("(");
            separated(printer, arguments, |printer, &argument| print_part(printer, argument));
            printer.text(")");
        }
    });
    printer.text(if operations.is_empty() { ">" } else { "]>" });
}
