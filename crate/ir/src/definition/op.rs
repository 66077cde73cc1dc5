//! The definition of an op.

use std::any::Any;
use std::hash::BuildHasher;
use std::ops::Range;
use std::sync::OnceLock;

use rustc_hash::FxBuildHasher;

use crate::intern::{identity_by_address, interner};
use crate::text::{Directive, OpParser, OpPrinter, Parsed};
use crate::{
    AttachedModels, Attr, Body, Dialect, EffectDef, Effects, Fold, Name, Op, OpState, Pattern, PropertyDef,
    SymbolTable, Traits, TypeConstraint, TypeRule, Types, Value, Verified,
};

/// How many values, regions or successors one declared name stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arity {
    One,
    Optional,
    Variadic,
}

/// A named group of operands or results.
pub struct ValueDef {
    pub name: &'static str,
    pub constraint: &'static TypeConstraint,
    pub arity: Arity,
}

/// How many blocks a region may have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Blocks {
    Any,
    One,
    AtMostOne,
    AtLeastOne,
}

/// A named region, or a last run of them.
pub struct RegionDef {
    pub name: &'static str,
    pub blocks: Blocks,
    pub arity: Arity,
}

/// A named successor, or a last run of them.
pub struct SuccessorDef {
    pub name: &'static str,
    pub arity: Arity,
}

/// Structs of function pointers, each found by its type.
pub type Interfaces = &'static [&'static (dyn Any + Sync)];

/// Takes the name that a value should print with.
pub type NameSink<'a> = &'a mut dyn FnMut(Value<'_>, &str);

pub type SyntaxCache = OnceLock<Box<dyn Any + Send + Sync>>;

/// All that is known about one kind of op. [`ops!`](crate::ops) takes each field as a key.
pub struct OpDef {
    pub name: &'static str,
    pub summary: &'static str,
    /// Absent for an unregistered op.
    pub dialect: Option<&'static Dialect>,

    pub operands: &'static [ValueDef],
    pub results: &'static [ValueDef],
    pub properties: &'static [PropertyDef],
    pub regions: &'static [RegionDef],
    pub successors: &'static [SuccessorDef],
    pub traits: Traits,
    /// If any, the op must be directly inside one of these.
    pub parents: &'static [&'static OpDef],
    /// The op that ends each of its blocks, which its syntax may leave out.
    pub terminator: Option<&'static OpDef>,
    pub types: &'static [TypeRule],
    /// Works out result types that neither the traits nor the type rules give.
    pub infer: Option<fn(&Body, &OpState) -> Option<Types>>,

    /// A format string in MLIR's notation. With neither this nor `parse`, the op has only the generic form.
    pub format: &'static str,
    /// What `custom<Name>(…)` in the format can name.
    pub directives: &'static [Directive],
    pub parse: Option<fn(&mut dyn OpParser, &mut OpState) -> Parsed>,
    /// Prints what follows the op's name.
    pub print: Option<fn(&mut dyn OpPrinter, Op<'_>)>,
    /// The dialect whose prefix the ops directly inside this one may leave out.
    pub default_dialect: &'static str,
    /// Suggests names for the results. A name on a later result starts a new group.
    pub result_names: Option<fn(Op<'_>, NameSink<'_>)>,
    /// Suggests names for the arguments of its regions' blocks.
    pub argument_names: Option<fn(Op<'_>, NameSink<'_>)>,
    /// Where the parser and the printer keep the compiled format.
    pub syntax_cache: &'static SyntaxCache,

    /// Runs ahead of the ops inside. Every op of the body has its declared shape by then, so accessors are safe.
    pub verify: Option<fn(Op<'_>) -> Verified>,
    /// Runs after the ops inside.
    pub verify_regions: Option<fn(Op<'_>) -> Verified>,
    /// Runs when the nearest symbol table is verified.
    pub verify_symbol_uses: Option<fn(Op<'_>, &SymbolTable<'_>) -> Verified>,

    /// With none of `effects`, `effects_of` and the effect traits, the effects are unknown.
    pub effects: &'static [EffectDef],
    pub effects_of: Option<fn(Op<'_>) -> Option<Effects<'_>>>,
    /// Whether this one op has no undefined behaviour and ends. `RECURSIVELY_SPECULATABLE` adds the ops inside.
    pub speculatable: Option<fn(Op<'_>) -> bool>,

    pub constant: Option<fn(Op<'_>) -> Option<Attr>>,
    /// Tried in order; the first that applies wins.
    pub folds: &'static [Fold],
    /// Canonicalization patterns, in the order in which those of equal benefit are tried.
    pub patterns: &'static [Pattern],
    pub interfaces: Interfaces,
    /// The models that [`OpDef::attach`] added.
    pub attached: &'static AttachedModels,
}

identity_by_address!(OpDef, |def| def);
interner!(UNREGISTERED: OpDef);
static NO_MODELS: AttachedModels = AttachedModels::empty();
static NO_SYNTAX: SyntaxCache = OnceLock::new();

/// The name of the property that holds the size of each operand group.
pub const OPERAND_SEGMENT_SIZES: &str = "operandSegmentSizes";

impl OpDef {
    /// A definition with nothing in it.
    #[doc(hidden)]
    pub const fn named(name: &'static str) -> Self {
        Self {
            name,
            summary: "",
            dialect: None,
            operands: &[],
            results: &[],
            properties: &[PropertyDef::SEGMENTS],
            regions: &[],
            successors: &[],
            traits: Traits::empty(),
            parents: &[],
            terminator: None,
            types: &[],
            infer: None,
            format: "",
            directives: &[],
            parse: None,
            print: None,
            default_dialect: "",
            result_names: None,
            argument_names: None,
            syntax_cache: &NO_SYNTAX,
            verify: None,
            verify_regions: None,
            verify_symbol_uses: None,
            effects: &[],
            effects_of: None,
            speculatable: None,
            constant: None,
            folds: &[],
            patterns: &[],
            interfaces: &[],
            attached: &NO_MODELS,
        }
    }

    /// Drops the segment sizes, which every declared list of properties ends with, unless the op needs them.
    #[doc(hidden)]
    pub const fn finish(mut self) -> Self {
        if !self.traits.contains(Traits::OPERAND_SEGMENTS) {
            self.properties = self.properties.split_at(self.properties.len() - 1).0;
        }
        self
    }

    /// The definition of an op that no dialect declares. Its one property, named "", holds whatever stood in `<…>`.
    pub fn unregistered(name: Name) -> &'static Self {
        Self::unregistered_with(name, Traits::empty())
    }

    /// The same, with traits that the user has declared. If it is a constant, its value stays unknown.
    pub fn unregistered_with(name: Name, traits: Traits) -> &'static Self {
        let make = || Self {
            properties: &[PropertyDef::OPAQUE],
            attached: Box::leak(Box::new(AttachedModels::empty())),
            traits,
            constant: Some(|_| None),
            ..Self::named(name.as_str())
        };
        let is_it = |known: &Self| known.name == name.as_str() && !known.is_foreign() && known.traits == traits;
        UNREGISTERED.intern(FxBuildHasher.hash_one(name), is_it, make)
    }

    /// The same, for an op that was read in its custom syntax. The property holds that text, which `print` writes from the
    /// op's name on. One name may have several definitions, with other traits.
    pub fn foreign(name: &str, traits: Traits, print: fn(&mut dyn OpPrinter, Op<'_>)) -> &'static Self {
        let traits = traits | Traits::AFFINE_SCOPE;
        let make = || Self {
            properties: &[PropertyDef::OPAQUE, PropertyDef::SYMBOL],
            attached: Box::leak(Box::new(AttachedModels::empty())),
            traits,
            print: Some(print),
            // Its text does not tell its value.
            constant: Some(|_| None),
            ..Self::named(Name::new(name).as_str())
        };
        let is_it = |known: &Self| known.name == name && known.is_foreign() && known.traits == traits;
        UNREGISTERED.intern(FxBuildHasher.hash_one(name), is_it, make)
    }

    #[inline]
    pub fn is_foreign(&self) -> bool {
        !self.is_registered() && self.print.is_some()
    }

    #[inline]
    pub fn is_registered(&self) -> bool {
        self.dialect.is_some()
    }

    /// The part of the name before the first dot.
    pub fn dialect_name(&self) -> &'static str {
        self.name.split_once('.').map_or(self.name, |(dialect, _)| dialect)
    }

    /// Whether each op of this kind is the root of a [`Body`] of its own.
    #[inline]
    pub fn owns_body(&self) -> bool {
        self.traits.contains(Traits::ISOLATED_FROM_ABOVE)
            && self.operands.is_empty()
            && self.results.is_empty()
            && self.successors.is_empty()
    }

    pub fn property_index(&self, name: &str) -> Option<usize> {
        self.properties.iter().position(|property| property.name == name)
    }

    pub fn operand_index(&self, name: &str) -> Option<usize> {
        self.operands.iter().position(|group| group.name == name)
    }

    pub fn result_index(&self, name: &str) -> Option<usize> {
        self.results.iter().position(|group| group.name == name)
    }

    #[inline]
    pub fn operand_segments_slot(&self) -> Option<usize> {
        self.traits.contains(Traits::OPERAND_SEGMENTS).then(|| self.properties.len() - 1)
    }

    #[inline]
    pub fn interface<I: Any>(&self) -> Option<&'static I> {
        find_interface(self.interfaces).or_else(|| self.attached.find())
    }
}

impl std::fmt::Debug for OpDef {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(self.name)
    }
}

#[inline]
pub(crate) fn find_interface<I: Any>(interfaces: Interfaces) -> Option<&'static I> {
    interfaces.iter().find_map(|&interface| (interface as &dyn Any).downcast_ref())
}

/// Which of `total` values make up one group, where all groups of no fixed size are equally large.
pub fn group_range(groups: &[ValueDef], group: usize, total: usize) -> Range<usize> {
    if let [leading @ .., _] = groups
        && leading.iter().all(|group| group.arity == Arity::One)
    {
        return group..if groups[group].arity == Arity::One { group + 1 } else { total.max(group) };
    }
    let flexible = |groups: &[ValueDef]| groups.iter().filter(|group| group.arity != Arity::One).count();
    let all = flexible(groups);
    let before = flexible(&groups[..group]);
    let size = (total + all).saturating_sub(groups.len()).checked_div(all).unwrap_or(0);
    let start = group - before + before * size;
    start..start + if groups[group].arity == Arity::One { 1 } else { size }
}
