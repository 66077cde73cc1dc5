//! The attributes of this dialect that a function may put on its arguments and its result.

use passlab_ir::{Attr, NamedAttr, Op, Parameter, Type, Verified};

use super::attrs::ConstantRange;
use super::types::{is_compatible, is_pointer};

/// What must hold of an attribute's value or of its parameter's type, and the words for that.
type Rule<T> = (fn(T) -> bool, &'static str);

const UNIT: Rule<Attr> = (|value| value == Attr::UNIT, "a unit");
const TYPE: Rule<Attr> = (|value| value.as_type().is_some(), "a type");
const NUMBER: Rule<Attr> = (|value| value.as_int().is_some(), "an integer");
const RANGE: Rule<Attr> = (|value| ConstantRange.matches(value), "a constant range");

const ANY: Rule<Type> = (|_| true, "");
const POINTER: Rule<Type> = (is_pointer, "pointer");
const INTEGER: Rule<Type> = (Type::is_integer, "integer");

fn rules(name: &str) -> Option<(Rule<Attr>, Rule<Type>)> {
    Some(match name {
        "noalias" | "readonly" | "readnone" | "writeonly" | "nest" | "nocapture" | "nofree" | "nonnull" => {
            (UNIT, POINTER)
        }
        "sret" | "byval" | "byref" | "elementtype" | "inalloca" | "preallocated" => (TYPE, POINTER),
        "signext" | "zeroext" => (UNIT, INTEGER),
        "align" | "dereferenceable" | "dereferenceable_or_null" => (NUMBER, POINTER),
        "noundef" | "inreg" | "returned" => (UNIT, ANY),
        "alignstack" => (NUMBER, ANY),
        "range" => (RANGE, ANY),
        _ => return None,
    })
}

#[rustfmt::skip]
const ARGUMENTS_ONLY: [&str; 15] = [
    "allocalign", "allocptr", "byval", "byref", "inalloca", "nest", "nocapture", "nofree", "preallocated", "readnone",
    "readonly", "returned", "alignstack", "sret", "writeonly",
];

/// Checks one attribute of an argument or a result of type `ty`. Any will do for a type that is yet to be lowered.
pub fn verify_attribute(func: Op<'_>, entry: NamedAttr, Parameter { ty, is_result }: Parameter) -> Verified {
    let Some(name) = entry.name.strip_prefix("llvm.") else { return Ok(()) };
    let fault = match rules(name) {
        _ if is_result && ARGUMENTS_ONLY.contains(&name) => "is not a valid result attribute".into(),
        Some(((holds, wanted), _)) if !holds(entry.value) => format!("should be {wanted} attribute"),
        Some((_, (holds, wanted))) if !holds(ty) && is_compatible(ty) => {
            format!("attribute attached to non-{wanted} LLVM type")
        }
        _ => return Ok(()),
    };
    Err(func.plain_error(format_args!("\"llvm.{name}\" {fault}")))
}
