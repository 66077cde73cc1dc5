//! Format strings: MLIR's declarative notation for an op's syntax, compiled once and run in both directions.

mod compile;
mod inference;
mod parse;
mod print;
mod spacing;

use passlab_ir::text::Directive;
use passlab_ir::{Arity, OpDef, ValueDef};

pub(crate) use self::parse::{Findings, parse};
pub(crate) use self::print::print;

use crate::parse::Literal;

/// Checks that an op's format string, if it has one, is well formed and tells every part of the op.
pub fn check_format(def: &'static OpDef) -> Result<(), String> {
    if def.format.is_empty() { Ok(()) } else { compiled(def).map(drop).map_err(str::to_owned) }
}

#[inline]
fn compiled(def: &'static OpDef) -> Result<&'static Format, &'static str> {
    let cached = def.syntax_cache.get_or_init(|| Box::new(compile::compile(def)));
    let outcome = cached.downcast_ref::<Result<Format, String>>().expect("only formats are cached here");
    outcome.as_ref().map_err(String::as_str)
}

struct Format {
    elements: Vec<Element>,
    /// For each property, whether `attr-dict` leaves it out.
    is_spelled: Vec<bool>,
    defaults: Vec<Option<passlab_ir::Attr>>,
    /// How many of the first groups of operands, and of results, have one value each: their index is that value's.
    leading_operands: usize,
    leading_results: usize,
    has_property_dictionary: bool,
    /// How the types that the text leaves out are found, in an order in which each source is known.
    inferences: Vec<inference::Inference>,
    /// Whether the result types come from the definition, once the operands are resolved.
    infers_results: bool,
    /// Whether the format says `operands`, `type(operands)` and `type(results)`.
    has_all_operands: bool,
    has_all_operand_types: bool,
    has_all_result_types: bool,
}

struct Element {
    kind: Kind,
    /// Whether a space is printed first.
    is_spaced: bool,
}

enum Kind {
    Literal(Literal),
    /// `` ` ` `` or, for no space at all, ` `` `.
    Space(bool),
    Newline,
    Part(Part),
    /// The one type of a group, which must be this kind of container.
    Container(Group, passlab_ir::Container),
    /// A property that prints in full.
    Qualified(usize),
    AttrDict {
        with_keyword: bool,
    },
    PropertyDict,
    FunctionalType(Group, Group),
    Custom(&'static Directive, Vec<Argument>),
    Optional(Box<Optional>),
    /// `oilist`: clauses in any order. Each opens with a literal.
    Clauses(Vec<Vec<Element>>),
    /// A unit property, which is set by being reached and has no text.
    Flag(usize),
}

/// Something that an op holds.
#[derive(Clone, Copy, PartialEq)]
enum Part {
    Operands(Group),
    Types(Group),
    Property(usize),
    /// One declared region, or all.
    Regions(Option<usize>),
    Successors(Option<usize>),
    /// `attr-dict`, as the argument of a directive.
    Attributes,
}

/// Some of an op's operands or results.
#[derive(Clone, Copy, PartialEq)]
struct Group {
    /// Counts all operands, all results, each declared operand, and then each declared result.
    index: usize,
    arity: Arity,
}

impl Group {
    const ALL_OPERANDS: Self = Self { index: 0, arity: Arity::Variadic };
    const ALL_RESULTS: Self = Self { index: 1, arity: Arity::Variadic };
    const FIRST_DECLARED: usize = 2;

    /// Those that the op declares, operands first.
    fn declared_by(def: &'static OpDef) -> impl Iterator<Item = Self> {
        let declared = def.operands.iter().chain(def.results);
        (Self::FIRST_DECLARED..).zip(declared).map(|(index, declared)| Self { index, arity: declared.arity })
    }

    fn named(def: &'static OpDef, name: &str) -> Option<Self> {
        Self::declared_by(def).find(|group| group.declared(def).is_some_and(|declared| declared.name == name))
    }

    fn declared(self, def: &OpDef) -> Option<&'static ValueDef> {
        def.operands.iter().chain(def.results).nth(self.index.checked_sub(Self::FIRST_DECLARED)?)
    }

    fn is_operand(self, def: &OpDef) -> bool {
        self != Self::ALL_RESULTS && self.index < Self::FIRST_DECLARED + def.operands.len()
    }
}

#[derive(Clone, Copy)]
struct Argument {
    part: Part,
    /// `ref(…)`: parsed earlier, and only read here.
    is_reference: bool,
}

/// `(present)?` or `(present):(absent)?`
struct Optional {
    first: Vec<Element>,
    second: Vec<Element>,
    /// The branch with the anchor prints if any of these is there.
    anchor: Vec<Part>,
    is_anchor_in_first: bool,
}

impl Element {
    /// The parts that this element spells.
    fn parts(&self) -> Vec<Part> {
        match &self.kind {
            Kind::Part(part) => vec![*part],
            Kind::Container(group, _) => vec![Part::Types(*group)],
            Kind::Qualified(slot) | Kind::Flag(slot) => vec![Part::Property(*slot)],
            Kind::FunctionalType(inputs, results) => vec![Part::Types(*inputs), Part::Types(*results)],
            Kind::Custom(_, arguments) => arguments.iter().filter(|it| !it.is_reference).map(|it| it.part).collect(),
            Kind::Optional(optional) => optional.first.iter().chain(&optional.second).flat_map(Self::parts).collect(),
            Kind::Clauses(clauses) => clauses.iter().flatten().flat_map(Self::parts).collect(),
            Kind::Literal(_) | Kind::Space(_) | Kind::Newline | Kind::AttrDict { .. } | Kind::PropertyDict => {
                Vec::new()
            }
        }
    }
}
