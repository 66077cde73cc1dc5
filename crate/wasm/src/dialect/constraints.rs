//! The words that constrain a type or an attribute.

use passlab::ir::{self, Attr, AttrConstraint, AttrKind, AttrSyntax, Context, Given, PropertyKind, Type};
use passlab::ir::{TypeConstraint, TypeKind};
use passlab::syntax::parse_type;

use super::declaration::{Declared, Mistake, SlotParts, demand, kept, kept_text};

static TYPE_WORDS: &[(&str, &TypeConstraint)] = &[
    ("any", &ir::ANY_TYPE),
    ("integer", &ir::ANY_INTEGER),
    ("signlessInteger", &ir::SIGNLESS_INTEGER),
    ("float", &ir::ANY_FLOAT),
    ("function", &ir::ANY_FUNCTION),
    ("shaped", &ir::ANY_SHAPED),
    ("vector", &ir::ANY_VECTOR),
    ("tensor", &ir::ANY_TENSOR),
    ("rankedTensor", &ir::RANKED_TENSOR),
    ("memref", &ir::ANY_MEMREF),
    ("rankedMemref", &ir::RANKED_MEMREF),
];

static ELEMENTS: AttrConstraint =
    AttrConstraint { description: "elements attribute", accepts: &Attr::is_elements, syntax: AttrSyntax::Any };

static ATTRIBUTE_WORDS: &[(&str, &AttrConstraint)] = &[
    ("any", ir::AnyAttr::CONSTRAINT),
    ("typed", ir::TypedAttr::CONSTRAINT),
    ("unit", ir::UnitAttr::CONSTRAINT),
    ("bool", ir::BoolAttr::CONSTRAINT),
    ("string", ir::StringAttr::CONSTRAINT),
    ("symbolName", ir::SymbolName::CONSTRAINT),
    ("symbol", ir::FlatSymbolRef::CONSTRAINT),
    ("type", ir::TypeAttr::CONSTRAINT),
    ("array", ir::ArrayAttr::CONSTRAINT),
    ("integers", ir::I64Array::CONSTRAINT),
    ("dictionary", ir::DictionaryAttr::CONSTRAINT),
    ("affineMap", ir::AffineMapAttr::CONSTRAINT),
    ("elements", &ELEMENTS),
];

/// The element of a shaped or a complex type, or the first parameter of a dialect's type that is a type.
pub fn element_of(ty: Type) -> Option<Type> {
    match ty.kind() {
        TypeKind::Dialect { parameters, .. } => parameters.iter().find_map(|parameter| parameter.as_type()),
        _ => ty.element().or(ty.complex_part()),
    }
}

/// One of `choices` holds of the type, and one of `elements` of its element, if there are any.
pub fn type_constraint(
    context: &Context,
    choices: &[String],
    elements: &[String],
) -> Declared<&'static TypeConstraint> {
    let choices: Vec<_> = choices.iter().map(|word| one_type_constraint(context, word)).collect::<Declared<_>>()?;
    let outer = match choices[..] {
        [] => &ir::ANY_TYPE,
        [only] => only,
        _ => {
            let description = choices.iter().map(|choice| choice.description).collect::<Vec<_>>().join(" or ");
            described(&description, kept(move |ty: Type| choices.iter().any(|choice| (choice.accepts)(ty))))
        }
    };
    if elements.is_empty() {
        return Ok(outer);
    }
    let inner = type_constraint(context, elements, &[])?;
    let container = outer.description.replace(" of any type values", "");
    let accepts = move |ty: Type| (outer.accepts)(ty) && element_of(ty).is_some_and(inner.accepts);
    Ok(described(&format!("{container} of {} values", inner.description), kept(accepts)))
}

fn described(description: &str, accepts: &'static (dyn Fn(Type) -> bool + Sync)) -> &'static TypeConstraint {
    kept(TypeConstraint { description: kept_text(description), accepts, container: None, exact: None })
}

/// A word for a kind of type, the bare name of a dialect's type, or one type.
fn one_type_constraint(context: &Context, word: &str) -> Declared<&'static TypeConstraint> {
    if let Some(&(_, known)) = TYPE_WORDS.iter().find(|(known, _)| *known == word) {
        return Ok(known);
    }
    let why = match parse_type(context, word) {
        Ok(exact) => {
            let accepts = kept(move |ty: Type| ty == exact);
            let description = kept_text(&exact.to_string());
            return Ok(kept(TypeConstraint { description, accepts, container: None, exact: Some(Given::As(exact)) }));
        }
        Err(error) => error.message.clone(),
    };
    let mut defs = context.dialects().flat_map(|dialect| dialect.types);
    match defs.find(|def| word.strip_prefix('!') == Some(def.name)) {
        Some(&def) => Ok(described(word, kept(move |ty: Type| ty.parameters_of(def).is_some()))),
        None if word.contains(['!', '<']) => Err(Mistake::new(format_args!("'{word}' is no type: {why}"))),
        None => Err(Mistake::new(format_args!("'{word}' is neither a type nor one of {}", words(TYPE_WORDS)))),
    }
}

fn words<T>(table: &[(&str, T)]) -> String {
    table.iter().map(|(word, _)| *word).collect::<Vec<_>>().join(", ")
}

pub fn attribute_constraint(context: &Context, slot: &SlotParts) -> Declared<&'static AttrConstraint> {
    demand(slot.is.len() <= 1, &[], &"an attribute has one kind, and not a list of them")?;
    let kind = attribute_kind(context, slot.is.first().map_or("any", String::as_str))?;
    let (min, max) = (slot.min, slot.max);
    let mut description = String::from(kind.description);
    let mut type_is = None;
    if !slot.of.is_empty() {
        let constraint = type_constraint(context, &slot.of, &[]).map_err(|mistake| mistake.under(&["of"]))?;
        description = format!("{description} of {}", constraint.description);
        type_is = Some(constraint.accepts);
    }
    for (key, bound, words) in [("min", min, "minimum"), ("max", max, "maximum")] {
        let Some(bound) = bound else { continue };
        let is_number = matches!(kind.syntax, AttrSyntax::Typed(ty) if ty != Type::NONE);
        demand(is_number, &[key], &"only a number can have a bound")?;
        description = format!("{description} whose {words} value is {bound}");
    }
    let is_within = move |number: f64| min.is_none_or(|min| min <= number) && max.is_none_or(|max| number <= max);
    let accepts = move |attr: Attr| {
        (kind.accepts)(attr)
            && type_is.is_none_or(|accepts| attr.as_type().or(attr.ty()).is_some_and(accepts))
            && (min.or(max).is_none() || number_in(attr).is_some_and(is_within))
    };
    Ok(kept(AttrConstraint { description: description.leak(), accepts: kept(accepts), syntax: kind.syntax }))
}

fn number_in(attr: Attr) -> Option<f64> {
    match attr.kind() {
        AttrKind::Integer { ty, value } if ty.is_unsigned_integer() => Some(value.to_u64()? as f64),
        AttrKind::Float(value) => Some(value.to_f64()),
        _ => Some(attr.as_i64()? as f64),
    }
}

/// A word for a kind of attribute, the type of a number, or the bare name of a dialect's attribute or enum.
fn attribute_kind(context: &Context, word: &str) -> Declared<&'static AttrConstraint> {
    if let Some(&(_, known)) = ATTRIBUTE_WORDS.iter().find(|(known, _)| *known == word) {
        return Ok(known);
    }
    let made = |accepts: &'static (dyn Fn(Attr) -> bool + Sync), syntax| {
        Ok(kept(AttrConstraint { description: format!("{word} attribute").leak(), accepts, syntax }))
    };
    if let Some(name) = word.strip_prefix('#') {
        for dialect in context.dialects() {
            if let Some(&def) = dialect.attrs.iter().find(|def| def.name == name) {
                return made(kept(move |attr: Attr| attr.parameters_of(def).is_some()), AttrSyntax::Dialect(def));
            }
            if let Some(&def) = dialect.enums.iter().find(|def| def.name() == Some(name)) {
                return made(kept(move |attr: Attr| def.value(attr).is_some()), AttrSyntax::Enum(def));
            }
        }
        return Err(Mistake::new(format_args!("no dialect has the attribute or enum '{word}'")));
    }
    match parse_type(context, word).ok().filter(|ty| ty.constant_width().is_some()) {
        Some(ty) => made(kept(move |attr: Attr| attr.is_number() && attr.ty() == Some(ty)), AttrSyntax::Typed(ty)),
        None => Err(Mistake::new(format_args!(
            "'{word}' is neither the type of a number, nor a '#dialect.name', nor one of {}",
            words(ATTRIBUTE_WORDS)
        ))),
    }
}
