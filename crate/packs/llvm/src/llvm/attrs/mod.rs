//! The attributes of the `llvm` dialect, and the kinds of property that hold them.

pub mod debug;
mod dwarf;
pub(super) mod enums;
pub mod loops;
mod record;

use passlab_ir::text::{AttrParser, AttrPrinter, Delimiter, Parsed, list};
use passlab_ir::{Attr, AttrDef, AttrKind, AttrSyntax, EnumDef, EnumStorage, I32Attr, Type, property_kinds};
use record::Kind::{Count, Enum, Flag, List, Offset, Set};
pub use record::Record;
use record::{Field, Kind, records, spelled_as};

const ANY: Kind = Kind::Attr(|_| true);
const BOOL: Kind = Kind::Attr(|attr| attr.as_bool().is_some());
const INTEGER: Kind = Kind::Attr(|attr| attr.as_int().is_some());
const U32: Kind = Kind::Number(32);
const U64: Kind = Kind::Number(64);
const STRING: Kind = Kind::Attr(|attr| attr.as_string().is_some());
const TYPE: Kind = Kind::Attr(|attr| attr.as_type().is_some());
const SYMBOL: Kind = Kind::Attr(|attr| attr.as_flat_symbol_ref().is_some());
const DISTINCT: Kind = Kind::Attr(|attr| matches!(attr.kind(), AttrKind::Distinct { .. }));
const TBAA_NODE: Kind = Kind::Attr(|attr| TbaaRoot.matches(attr) || TbaaType.matches(attr));
static ACCESSES: EnumDef = words(&[("none", 0), ("read", 1), ("write", 2), ("readwrite", 3)]);
const ACCESS: Kind = Enum(&ACCESSES);

/// The effects of a function that touches no memory.
pub fn no_memory_effects() -> Attr {
    MemoryEffects.make(&[ACCESSES.attr(0); 6])
}

/// An enum that only records hold.
const fn words(cases: &'static [(&'static str, u64)]) -> EnumDef {
    EnumDef { storage: EnumStorage::Integer(64), cases, separator: None }
}

#[rustfmt::skip]
static FLAG_BEHAVIOR: EnumDef = words(&[
    ("error", 1), ("warning", 2), ("require", 3), ("override", 4), ("append", 5), ("append_unique", 6), ("max", 7),
    ("min", 8),
]);
static PROFILE_FORMAT: EnumDef = words(&[("SampleProfile", 0), ("InstrProf", 1), ("CSInstrProf", 2)]);

records! {
    pub UndefValue "undef" {}
    pub PoisonValue "poison" {}
    pub ZeroValue "zero" {}
    AddressSpace "address_space" { _: U32 }

    AccessGroup "access_group" aliased { id: DISTINCT }
    pub AliasScopeDomain "alias_scope_domain" aliased { id: ANY, description[?]: STRING }
    pub AliasScope "alias_scope" aliased { id: ANY, domain: Kind::Record(&AliasScopeDomain), description[?]: STRING }
    pub TbaaRoot "tbaa_root" aliased { id[?]: STRING }
    pub TbaaMember "tbaa_member" { _: TBAA_NODE, _: Offset }
    pub TbaaType "tbaa_type_desc" aliased { id: STRING, members: Set(&Kind::Record(&TbaaMember)) }
    pub TbaaTag "tbaa_tag" aliased {
        base_type: Kind::Record(&TbaaType), access_type: Kind::Record(&TbaaType), offset: Offset, constant[?]: Flag,
    }
    pub Dereferenceable "dereferenceable" { bytes: U64, mayBeNull[?]: Flag }
    pub MemoryEffects "memory_effects" {
        other: ACCESS, argMem: ACCESS, inaccessibleMem: ACCESS, errnoMem: ACCESS, targetMem0: ACCESS,
        targetMem1: ACCESS,
    }

    pub VScaleRange "vscale_range" { minRange: INTEGER, maxRange: INTEGER }
    pub VecTypeHint "vec_type_hint" { hint: TYPE, is_signed[?]: Flag }
    WorkgroupAttribution "mlir.workgroup_attribution" { _: INTEGER, _: TYPE }
    TargetMachine "target" { triple: STRING, chip: STRING, features[?]: Kind::Record(&TargetFeatures) }
    BlockTagId "blocktag" { id: U32 }
    pub BlockName "blockaddress" { function: SYMBOL, tag: Kind::Record(&BlockTagId) }

    pub ModuleFlag "mlir.module_flag" { _: Enum(&FLAG_BEHAVIOR), _: STRING, _: ANY }
    DependentLibraries "dependent_libraries" { _: List(&STRING) }
    pub CallGraphEntry "cgprofile_entry" { from[?]: SYMBOL, to[?]: SYMBOL, count: U64 }
    pub ProfileDetail "profile_summary_detailed" { cut_off: U32, min_count: U64, num_counts: U64 }
    pub ProfileSummary "profile_summary" {
        format: Enum(&PROFILE_FORMAT), total_count: U64, max_count: U64, max_internal_count: U64,
        max_function_count: U64, num_counts: U64, num_functions: U64, is_partial_profile[?]: Count(64),
        partial_profile_ratio[?]: ANY, detailed_summary: List(&Kind::Record(&ProfileDetail)),
    }
}

/// Declares records that have a syntax of their own.
macro_rules! custom_records {
    ($($visibility:vis $record:ident $name:literal, $alias:literal, $parse:expr, $print:expr;)*) => {$(
        #[allow(non_upper_case_globals)]
        $visibility static $record: Record =
            Record { def: AttrDef { name: $name, parse: $parse, print: $print, alias: $alias }, fields: &[] };
    )*};
}

custom_records! {
    pub TargetFeatures "llvm.target_features", "", parse_features, |printer, attr| {
        printer.text("<");
        printer.attr(Attr::array(attr.parameters_of(&TargetFeatures.def).unwrap_or_default()));
        printer.text(">");
    };
    pub MmraTag "llvm.mmra_tag", "mmra_tag",
        |parser| parse_string_pair(parser, &MmraTag, ":"), |printer, attr| print_string_pair(printer, attr, &MmraTag, ":");
    pub ConstantRange "llvm.constant_range", "", parse_range, print_range;
    pub(super) LocalEquivalent "llvm.dso_local_equivalent", "",
        |parser| SYMBOL.parse(parser).map(|symbol| LocalEquivalent.make(&[symbol])),
        |printer, attr| {
            printer.text(" ");
            attr.parameters_of(&LocalEquivalent.def).into_iter().flatten().for_each(|&symbol| printer.attr(symbol));
        };
}

#[rustfmt::skip]
pub(super) static ALL: &[&AttrDef] = &[
    &UndefValue.def, &PoisonValue.def, &ZeroValue.def, &AddressSpace.def, &AccessGroup.def, &AliasScopeDomain.def,
    &AliasScope.def, &TbaaRoot.def, &TbaaMember.def, &TbaaType.def, &TbaaTag.def, &Dereferenceable.def,
    &MemoryEffects.def, &VScaleRange.def, &VecTypeHint.def, &WorkgroupAttribution.def, &TargetMachine.def,
    &BlockTagId.def, &BlockName.def, &ModuleFlag.def, &DependentLibraries.def, &CallGraphEntry.def, &ProfileDetail.def,
    &ProfileSummary.def, &TargetFeatures.def, &MmraTag.def, &ConstantRange.def, &LocalEquivalent.def,

    &loops::Annotation.def, &loops::Vectorize.def, &loops::Interleave.def, &loops::Unroll.def, &loops::UnrollAndJam.def,
    &loops::Licm.def, &loops::Distribute.def, &loops::Pipeline.def, &loops::Peeled.def, &loops::Unswitch.def,

    &debug::NullType.def, &debug::BasicType.def, &debug::CompileUnit.def, &debug::CompositeType.def,
    &debug::DerivedType.def, &debug::StringType.def, &debug::SubroutineType.def, &debug::Subrange.def,
    &debug::GenericSubrange.def, &debug::GlobalVariable.def, &debug::GlobalVariableExpression.def,
    &debug::LocalVariable.def, &debug::Subprogram.def, &debug::LexicalBlock.def, &debug::LexicalBlockFile.def,
    &debug::SourceModule.def, &debug::Namespace.def, &debug::ImportedEntity.def, &debug::CommonBlock.def,
    &debug::Annotation.def, &debug::Label.def, &debug::File.def, &debug::Expression.def,
];

/// Declares kinds of property that hold one record, and after `each` those that hold an array of them.
macro_rules! record_kinds {
    ($($one:ident $description:literal: $record:path;)* @each $($many:ident $plural:literal: $element:path;)*) => {
        property_kinds! {
            $(pub $one $description: Attr {
                Dialect(&$record.def), |attr| $record.matches(attr).then_some(attr), |attr| attr
            })*
            $(pub $many $plural: &'static [Attr] {
                Any, |attr| attr.as_array_of(|element| $element.matches(element)), Attr::array
            })*
        }
    };
}

record_kinds! {
    LoopAnnotationAttr "LLVM loop annotation": loops::Annotation;
    LocalVariableAttr "LLVM debug local variable": debug::LocalVariable;
    ExpressionAttr "LLVM debug expression": debug::Expression;
    LabelAttr "LLVM debug label": debug::Label;
    AliasScopeAttr "LLVM dialect alias scope": AliasScope;
    DereferenceableAttr "LLVM dereferenceable attribute": Dereferenceable;
    MemoryEffectsAttr "LLVM memory effects": MemoryEffects;
    VScaleRangeAttr "LLVM vscale range": VScaleRange;
    VecTypeHintAttr "Explicit vectorization compiler hint": VecTypeHint;
    TargetFeaturesAttr "LLVM target features attribute": TargetFeatures;
    BlockTagAttr "LLVM block tag": BlockTagId;
    BlockAddressAttr "LLVM block address": BlockName;
    @each
    AccessGroups "LLVM dialect access group metadata array": AccessGroup;
    AliasScopes "LLVM dialect alias scope array": AliasScope;
    TbaaTags "LLVM dialect TBAA tag metadata array": TbaaTag;
    GlobalExpressions "an array of variable expressions": debug::GlobalVariableExpression;
}

property_kinds! {
    pub I1Attr "1-bit signless integer attribute": bool { Typed(Type::I1), Attr::as_bool, Attr::bool }
    pub I8Attr "8-bit signless integer attribute": i64 {
        Typed(Type::I8), |attr| attr.as_integer_of(Type::I8), |value| Attr::integer(Type::I8, value)
    }
    pub AnyIntegerAttr "arbitrary integer attribute": Attr { Any, |attr| attr.as_int().map(|_| attr), |attr| attr }
    pub F64Attr "64-bit float attribute": Attr {
        Typed(Type::F64), |attr| attr.as_float().map(|_| attr).filter(|attr| attr.ty() == Some(Type::F64)), |attr| attr
    }
    pub AddressSpaceAttr "32-bit signless integer attribute whose value is non-negative": i64 {
        Typed(Type::I32), |attr| I32Attr::read(attr).filter(|&value| value >= 0), I32Attr::write
    }
    pub SignatureAttr "type attribute of LLVM function type": Type {
        Type, |attr| attr.as_type().filter(|&ty| super::types::is_function(ty)), Attr::of_type
    }
    pub SymbolArray "flat symbol ref array attribute", list of Attr {
        Array, |attr| attr.as_array_of(|element| element.as_flat_symbol_ref().is_some()), Attr::array
    }
    pub StringArray "string array attribute", list of Attr {
        Array, |attr| attr.as_array_of(|element| element.as_string().is_some()), Attr::array
    }
    pub I32ArrayAttr "32-bit integer array attribute", list of Attr {
        Array, |attr| attr.as_array_of(|element| I32Attr::read(element).is_some()), Attr::array
    }
}

/// What is wrong with a record whose fields are each of the right kind.
fn fault_in(record: Attr) -> Option<String> {
    if let Some(id) = AliasScope.get(record, "id") {
        let holds = id.as_string().is_some() || matches!(id.kind(), AttrKind::Distinct { .. });
        return (!holds).then(|| "id of an alias scope must be a StringAttr or a DistrinctAttr".into());
    }
    let &[_, key, value] = record.parameters_of(&ModuleFlag.def)? else { return None };
    match key.as_string()?.as_str() {
        "CG Profile" => (value.as_array_of(|entry| CallGraphEntry.matches(entry)).is_none())
            .then(|| "'CG Profile' key expects an array of '#llvm.cgprofile_entry'".into()),
        "ProfileSummary" => (!ProfileSummary.matches(value))
            .then(|| "'ProfileSummary' key expects a '#llvm.profile_summary' attribute".into()),
        _ => (value.as_int().is_none() && value.as_string().is_none())
            .then(|| format!("only integer and string values are currently supported for unknown key '{key}'")),
    }
}

/// `<"first" separator "second">`.
fn parse_string_pair(parser: &mut dyn AttrParser, record: &'static Record, separator: &str) -> Parsed<Attr> {
    parser.expect("<")?;
    let first = parser.string()?;
    parser.expect(separator)?;
    let second = parser.string()?;
    parser.expect(">").map(|()| record.make(&[first, second].map(Attr::string)))
}

fn print_string_pair(printer: &mut dyn AttrPrinter, attr: Attr, record: &Record, separator: &str) {
    for (prefix, &text) in ["<", separator].into_iter().zip(attr.parameters_of(&record.def).unwrap_or_default()) {
        printer.text(prefix);
        printer.attr(text);
    }
    printer.text(">");
}

fn parse_features(parser: &mut dyn AttrParser) -> Parsed<Attr> {
    let start = parser.position();
    parser.expect("<")?;
    let features = list(parser, Delimiter::Squares, |parser| parser.string())?;
    for feature in &features {
        let fault = match feature.as_str() {
            "" => "can not be null or empty",
            text if !text.starts_with(['+', '-']) => "must start with '+' or '-'",
            text if text.contains(',') => "can not contain ','",
            _ => continue,
        };
        return Err(parser.error_at(start, &format_args!("target features {fault}")));
    }
    parser.expect(">").map(|()| TargetFeatures.make(&features.into_iter().map(Attr::string).collect::<Vec<_>>()))
}

/// `<i32, lower, upper>`.
fn parse_range(parser: &mut dyn AttrParser) -> Parsed<Attr> {
    parser.expect("<")?;
    let ty =
        parser.take_type()?.filter(|ty| ty.is_integer()).ok_or_else(|| parser.error(&"expected an integer type"))?;
    let mut bound = || {
        parser.expect(",")?;
        let position = parser.position();
        let bound = parser.property(&spelled_as(AttrSyntax::Typed(ty)))?;
        let bound = bound.as_bool().map_or(bound, |truth| Attr::integer(ty, truth.into()));
        let fits = bound.as_int().is_some() && bound.ty() == Some(ty);
        if fits { Ok(bound) } else { Err(parser.error_at(position, &"expected integer value")) }
    };
    let bounds = [bound()?, bound()?];
    parser.expect(">").map(|()| ConstantRange.make(&bounds))
}

fn print_range(printer: &mut dyn AttrPrinter, attr: Attr) {
    let bounds = attr.parameters_of(&ConstantRange.def).unwrap_or_default();
    if let [Some(lower), Some(upper)] = [0, 1].map(|at| bounds.get(at)?.as_int()) {
        write!(printer, "<i{}, {}, {}>", lower.width(), lower.display_signed(), upper.display_signed());
    }
}
