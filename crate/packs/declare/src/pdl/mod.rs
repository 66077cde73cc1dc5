//! The pdl dialect: rewrite patterns whose values stand for the ops, values, types and attributes of other IR.

mod types;
mod verify;

use passlab_ir::text::Directive;
use passlab_ir::{
    AnyAttr, Attr, BoolAttr, Dialect, I32Attr, StringAttr, SymbolName, Type, TypeAttr, ops, property_kinds,
};

use crate::kinds::{NAMED_ATTRIBUTES, Strings};
pub use types::is_operation;
use types::{ANY_HANDLE, ATTRIBUTE, OPERATION, RANGE, TYPE, TYPE_RANGE, TYPES, VALUE, VALUE_RANGE, VALUES};
pub(crate) use types::{holds_values, is_range};

pub static DIALECT: Dialect =
    Dialect { summary: "Rewrite patterns, written as IR", ops: &[OPS], types: types::ALL, ..Dialect::named("pdl") };

property_kinds! {
    pub Benefit "16-bit signless integer attribute whose value is non-negative": i64 {
        Typed(Type::I16),
        |attr| attr.as_integer_of(Type::I16).filter(|&value| value >= 0),
        |value| Attr::integer(Type::I16, value),
    }
    pub TypeList "type array attribute", list of Attr {
        Array, |attr| attr.as_array_of(|element| element.as_type().is_some()), Attr::array
    }
}

ops! {
    OPS;

    /// A rewrite pattern: the ops to look for, and then what to do with them.
    Pattern "pdl.pattern" {
        properties: [benefit: Benefit, sym_name: SymbolName[?]],
        regions: [matcher as "bodyRegion": One],
        traits: [ISOLATED_FROM_ABOVE, SINGLE_BLOCK, SYMBOL],
        default_dialect: "pdl",
        format: "($sym_name^)? `:` `benefit` `(` $benefit `)` attr-dict-with-keyword $bodyRegion",
        verify_regions: verify::pattern,
    }

    /// Ends a pattern with what to do on a match: the ops of its region, or a function that the host names.
    Rewrite "pdl.rewrite" {
        operands: [root: OPERATION[?], external_arguments as "externalArgs": ANY_HANDLE[*]],
        properties: [function as "name": StringAttr[?]],
        regions: [steps as "bodyRegion": Any],
        traits: [TERMINATOR, NO_TERMINATOR, NO_REGION_ARGUMENTS, OPERAND_SEGMENTS],
        parents: [Pattern],
        default_dialect: "pdl",
        format: "($root^)? (`with` $name^ (`(` $externalArgs^ `:` type($externalArgs) `)`)?)? ($bodyRegion^)? \
                 attr-dict-with-keyword",
        verify_regions: verify::rewrite,
    }

    /// Matches an op with these operands, attributes and result types. In a rewrite, creates one.
    Operation "pdl.operation" {
        operands: [
            operand_values as "operandValues": VALUES[*],
            attribute_values as "attributeValues": ATTRIBUTE[*],
            type_values as "typeValues": TYPES[*],
        ],
        results: [handle as "op": OPERATION],
        properties: [op_name as "opName": StringAttr[?], attribute_names as "attributeValueNames": Strings],
        traits: [OPERAND_SEGMENTS],
        format: "($opName^)? (`(` $operandValues^ `:` type($operandValues) `)`)? \
                 custom<NamedAttributes>($attributeValues, $attributeValueNames) \
                 (`->` `(` $typeValues^ `:` type($typeValues) `)`)? attr-dict",
        directives: [NAMED_ATTRIBUTES],
        verify: verify::operation,
    }

    /// Matches one operand, of a given type or of any.
    Operand "pdl.operand" {
        operands: [value_type as "valueType": TYPE[?]],
        results: [value: VALUE],
        parents: [Pattern],
        format: "(`:` $valueType^)? attr-dict",
        verify: verify::has_binding_use,
    }

    /// Matches a run of operands, of given types or of any.
    Operands "pdl.operands" {
        operands: [value_type as "valueType": TYPE_RANGE[?]],
        results: [value: VALUE_RANGE],
        parents: [Pattern],
        format: "(`:` $valueType^)? attr-dict",
        verify: verify::has_binding_use,
    }

    /// One result of an op.
    OneResult "pdl.result" {
        operands: [parent: OPERATION],
        results: [value as "val": VALUE],
        properties: [index: I32Attr],
        traits: [PURE],
        format: "$index `of` $parent attr-dict",
    }

    /// All results of an op, or one group of them.
    Results "pdl.results" {
        operands: [parent: OPERATION],
        results: [value as "val": VALUES],
        properties: [index: I32Attr[?]],
        traits: [PURE],
        format: "($index^)? `of` $parent custom<GroupType>(ref($index), type($val)) attr-dict",
        directives: [GROUP_TYPE],
        verify: verify::results,
    }

    /// A given attribute, or one to match: of a given type, or any.
    Attribute "pdl.attribute" {
        operands: [value_type as "valueType": TYPE[?]],
        results: [handle as "attr": ATTRIBUTE],
        properties: [value: AnyAttr[?]],
        format: "(`:` $valueType^)? (`=` $value^)? attr-dict-with-keyword",
        verify: verify::attribute,
    }

    /// A given type, or any to match.
    OneType "pdl.type" {
        results: [handle as "result": TYPE],
        properties: [constant_type as "constantType": TypeAttr[?]],
        format: "attr-dict (`:` $constantType^)?",
        verify: verify::is_constant_or_bound,
    }

    /// A given list of types, or any to match.
    Types "pdl.types" {
        results: [handle as "result": TYPE_RANGE],
        properties: [constant_types as "constantTypes": TypeList[?]],
        format: "attr-dict (`:` $constantTypes^)?",
        verify: verify::is_constant_or_bound,
    }

    /// Joins values, or types, and ranges of them into one range.
    Range "pdl.range" {
        operands: [arguments: ANY_HANDLE[*]],
        results: [handle as "result": RANGE],
        traits: [PURE],
        parents: [Rewrite],
        format: "($arguments^ `:` type($arguments))? custom<RangeType>(ref(type($arguments)), type($result)) attr-dict",
        directives: [RANGE_TYPE],
        verify: verify::range,
    }

    /// Replaces an op with values, or with the results of another op.
    Replace "pdl.replace" {
        operands: [
            target as "opValue": OPERATION,
            new_op as "replOperation": OPERATION[?],
            new_values as "replValues": VALUES[*],
        ],
        traits: [OPERAND_SEGMENTS],
        parents: [Rewrite],
        format: "$opValue `with` (`(` $replValues^ `:` type($replValues) `)`)? ($replOperation^)? attr-dict",
        verify: verify::replace,
    }

    /// Erases an op whose results have no uses.
    Erase "pdl.erase" {
        operands: [target as "opValue": OPERATION],
        parents: [Rewrite],
        format: "$opValue attr-dict",
    }

    /// Lets a function that the host names accept or refuse a match.
    NativeConstraint "pdl.apply_native_constraint" {
        operands: [arguments as "args": ANY_HANDLE[*]],
        results: [outputs as "results": ANY_HANDLE[*]],
        properties: [function as "name": StringAttr, is_negated as "isNegated": BoolAttr = false],
        parents: [Pattern],
        format: "$name `(` $args `:` type($args) `)` (`:` type($results)^)? attr-dict",
        verify: verify::native_constraint,
    }

    /// Calls a function that the host names, as a step of a rewrite.
    NativeRewrite "pdl.apply_native_rewrite" {
        operands: [arguments as "args": ANY_HANDLE[*]],
        results: [outputs as "results": ANY_HANDLE[*]],
        properties: [function as "name": StringAttr],
        parents: [Rewrite],
        format: "$name (`(` $args^ `:` type($args) `)`)? (`:` type($results)^)? attr-dict",
        verify: verify::native_rewrite,
    }
}

/// `-> type` for one group of results, and nothing for all.
const GROUP_TYPE: Directive = Directive {
    name: "GroupType",
    parse: |parser, slots| {
        let is_group = slots[0].attr.is_some();
        let ty = if is_group { parser.expect("->").and_then(|()| parser.ty())? } else { types::value_range() };
        slots[1].types.push(ty);
        Ok(())
    },
    print: |printer, _, slots| {
        if slots[0].attr.is_some() {
            printer.text(" -> ");
            printer.types(&slots[1].types);
        }
    },
};

/// `: type`, if there is no element to tell it.
const RANGE_TYPE: Directive = Directive {
    name: "RangeType",
    parse: |parser, slots| {
        let ty = match slots[0].types.first() {
            Some(&first) => types::range_of(types::element_of(first)),
            None => parser.colon_type()?,
        };
        slots[1].types.push(ty);
        Ok(())
    },
    print: |printer, _, slots| {
        if slots[0].types.is_empty() {
            printer.text(": ");
            printer.types(&slots[1].types);
        }
    },
};
