//! The irdl dialect: definitions of dialects, whose values are constraints on types and attributes.

mod syntax;
mod verify;

use passlab_ir::{
    AnyAttr, Attr, AttrDef, Dialect, I32Attr, Op, StringAttr, SymbolName, SymbolRef, Type, UnitAttr, enum_attr, ops,
    property_kinds, type_constraints,
};

use crate::kinds::{NAMED_ATTRIBUTES, Strings, plain_types};

pub static DIALECT: Dialect = Dialect {
    summary: "Definitions of dialects, written as IR",
    ops: &[OPS],
    types: &[&CONSTRAINT_DEF, &REGION_DEF],
    attrs: &[&VARIADICITIES],
    enums: &[&Variadicity],
    ..Dialect::named("irdl")
};

plain_types! {
    CONSTRAINT_DEF "irdl.attribute";
    REGION_DEF "irdl.region";
}

type_constraints! {
    CONSTRAINT "IRDL handle to an `mlir::Attribute`", is Type::dialect(&CONSTRAINT_DEF, &[]);
    REGION "IRDL handle to a region definition", is Type::dialect(&REGION_DEF, &[]);
}

enum_attr! {
    /// How many values one declared operand or result stands for.
    pub Variadicity "variadicity kind": Bare("irdl.variadicity") {
        Single = 0 "single", Optional = 1 "optional", Variadic = 2 "variadic"
    }
}

static VARIADICITIES: AttrDef = AttrDef {
    name: "irdl.variadicity_array",
    parse: syntax::parse_variadicities,
    print: syntax::print_variadicities,
    alias: "",
};

property_kinds! {
    pub Variadicities "array of variadicity kinds", list of Attr {
        Dialect(&VARIADICITIES), |attr| attr.parameters_of(&VARIADICITIES), |kinds| Attr::dialect(&VARIADICITIES, kinds)
    }
}

const DEFINITION: &str = "$sym_name attr-dict-with-keyword custom<Body>($body)";
const NAMED: &str = "`` custom<Named>($args, $names) attr-dict";
const NAMED_GROUPS: &str = "`` custom<Named>($args, $names, $variadicity) attr-dict";

ops! {
    OPS;

    /// Defines a dialect, with the types, attributes and ops inside it.
    DefineDialect "irdl.dialect" {
        properties: [sym_name: SymbolName],
        regions: [definitions as "body": One],
        traits: [ISOLATED_FROM_ABOVE, NO_TERMINATOR, SYMBOL, SYMBOL_TABLE],
        format: DEFINITION,
        directives: [syntax::BODY],
        verify: verify::dialect,
        verify_symbol_uses: verify::references,
    }

    /// Defines a type.
    DefineType "irdl.type" {
        properties: [sym_name: SymbolName],
        regions: [constraints as "body": One],
        traits: [NO_TERMINATOR, NO_REGION_ARGUMENTS, SYMBOL],
        parents: [DefineDialect],
        format: DEFINITION,
        directives: [syntax::BODY],
        verify: verify::definition,
    }

    /// Defines an attribute.
    DefineAttribute "irdl.attribute" {
        properties: [sym_name: SymbolName],
        regions: [constraints as "body": One],
        traits: [NO_TERMINATOR, NO_REGION_ARGUMENTS, SYMBOL],
        parents: [DefineDialect],
        format: DEFINITION,
        directives: [syntax::BODY],
        verify: verify::definition,
    }

    /// Defines an op.
    DefineOperation "irdl.operation" {
        properties: [sym_name: SymbolName],
        regions: [constraints as "body": One],
        traits: [NO_TERMINATOR, NO_REGION_ARGUMENTS, SYMBOL],
        parents: [DefineDialect],
        format: DEFINITION,
        directives: [syntax::BODY],
        verify: verify::definition,
        verify_regions: verify::distinct_parts,
    }

    /// Lists the parameters of a type or an attribute, each with its constraint.
    Parameters "irdl.parameters" {
        operands: [constraints as "args": CONSTRAINT[*]],
        properties: [names: Strings],
        parents: [DefineAttribute, DefineType],
        format: NAMED,
        directives: [syntax::NAMED],
        verify: verify::named_parts,
    }

    /// Lists the operands of an op, each with the constraint on its type.
    Operands "irdl.operands" {
        operands: [constraints as "args": CONSTRAINT[*]],
        properties: [names: Strings, variadicity: Variadicities],
        parents: [DefineOperation],
        format: NAMED_GROUPS,
        directives: [syntax::NAMED],
        verify: verify::named_parts,
    }

    /// Lists the results of an op, each with the constraint on its type.
    Results "irdl.results" {
        operands: [constraints as "args": CONSTRAINT[*]],
        properties: [names: Strings, variadicity: Variadicities],
        parents: [DefineOperation],
        format: NAMED_GROUPS,
        directives: [syntax::NAMED],
        verify: verify::named_parts,
    }

    /// Lists the attributes that an op must have, each with its constraint.
    Attributes "irdl.attributes" {
        operands: [constraints as "attributeValues": CONSTRAINT[*]],
        properties: [names as "attributeValueNames": Strings],
        parents: [DefineOperation],
        format: "custom<NamedAttributes>($attributeValues, $attributeValueNames) attr-dict",
        directives: [NAMED_ATTRIBUTES],
        verify: verify::attributes,
    }

    /// Lists the regions of an op, each with its constraint.
    Regions "irdl.regions" {
        operands: [constraints as "args": REGION[*]],
        properties: [names: Strings],
        parents: [DefineOperation],
        format: NAMED,
        directives: [syntax::NAMED],
        verify: verify::named_parts,
    }

    /// Accepts a region, with given arguments and a given number of blocks, or with any.
    OneRegion "irdl.region" {
        operands: [arguments as "entryBlockArgs": CONSTRAINT[*]],
        results: [output: REGION],
        properties: [blocks as "numberOfBlocks": I32Attr[?], has_arguments as "constrainedArguments": UnitAttr[?]],
        parents: [DefineOperation],
        format: "``(`(` $entryBlockArgs $constrainedArguments^ `)`)? ``(` ` `with` `size` $numberOfBlocks^)? attr-dict",
        verify: verify::region,
    }

    /// Accepts exactly this type or attribute.
    Is "irdl.is" {
        results: [output: CONSTRAINT],
        properties: [expected: AnyAttr],
        traits: [PURE],
        parents: [DefineType, DefineAttribute, DefineOperation],
        format: "$expected ` ` attr-dict",
    }

    /// Accepts a type or an attribute of one kind, whatever its parameters.
    Base "irdl.base" {
        results: [output: CONSTRAINT],
        properties: [base_ref: SymbolRef[?], base_name: StringAttr[?]],
        parents: [DefineType, DefineAttribute, DefineOperation],
        format: "($base_ref^)? ($base_name^)? ` ` attr-dict",
        verify: verify::base,
    }

    /// Accepts a type or an attribute of one kind, whose parameters meet these constraints.
    Parametric "irdl.parametric" {
        operands: [parameters as "args": CONSTRAINT[*]],
        results: [output: CONSTRAINT],
        properties: [base_type: SymbolRef],
        traits: [PURE],
        parents: [DefineType, DefineAttribute, DefineOperation],
        format: "$base_type `<` $args `>` ` ` attr-dict",
    }

    /// Accepts any type or attribute, but the same one wherever it is used.
    Anything "irdl.any" {
        results: [output: CONSTRAINT],
        parents: [DefineType, DefineAttribute, DefineOperation],
        format: "attr-dict",
    }

    /// Accepts what one of these constraints accepts.
    AnyOf "irdl.any_of" {
        operands: [choices as "args": CONSTRAINT[*]],
        results: [output: CONSTRAINT],
        parents: [DefineType, DefineAttribute, DefineOperation],
        format: "`(` $args `)` ` ` attr-dict",
        verify: verify::has_operands,
    }

    /// Accepts what all of these constraints accept.
    AllOf "irdl.all_of" {
        operands: [conditions as "args": CONSTRAINT[*]],
        results: [output: CONSTRAINT],
        parents: [DefineType, DefineAttribute, DefineOperation],
        format: "`(` $args `)` ` ` attr-dict",
        verify: verify::has_operands,
    }

    /// Accepts what an expression in C++ holds for. A dialect with one cannot be loaded.
    Predicate "irdl.c_pred" {
        results: [output: CONSTRAINT],
        properties: [pred: StringAttr],
        format: "$pred ` ` attr-dict",
    }
}

/// The definition that an `irdl.base` or an `irdl.parametric` names, which is looked up around the dialect.
pub(crate) fn reference_of(op: Op<'_>) -> Option<Attr> {
    op.cast::<Base>().and_then(Base::base_ref).or_else(|| op.cast().map(Parametric::base_type))
}
