//! Dialects, their types and attributes, and the set of them that a run knows.

use std::any::Any;
use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashMap;

use super::op::find_interface;
use crate::intern::identity_by_address;
use crate::text::{AttrParser, AttrPrinter, Parsed};
use crate::{
    Additions, AttachedModels, Attr, EnumDef, Interfaces, NamedAttr, Op, OpDef, OpState, Pattern, Traits, Type,
    Verified,
};

/// Write one as `Dialect { ops: &[OPS], ..Dialect::named("toy") }`.
pub struct Dialect {
    pub name: &'static str,
    pub summary: &'static str,
    /// The lists that [`ops!`](crate::ops) declares.
    pub ops: &'static [&'static [&'static OpDef]],
    pub types: &'static [&'static TypeDef],
    pub attrs: &'static [&'static AttrDef],
    /// The enums that are attributes of their own.
    pub enums: &'static [&'static EnumDef],
    /// Whether it lists only a part of the dialect. Any other op, type or attribute is read as one of an unknown dialect.
    pub is_partial: bool,
    /// Canonicalization patterns that belong to no one op. Each has a root.
    pub patterns: &'static [Pattern],
    /// The op that gives a constant which one of this dialect's ops folded to.
    pub materialize_constant: fn(Attr, Type) -> Option<OpState>,
    /// Checks a discardable attribute, on any op, whose name opens with this dialect's.
    pub verify_attribute: Option<fn(Op<'_>, NamedAttr) -> Verified>,
    /// Checks such an attribute on an argument or a result of a function.
    pub verify_parameter_attribute: Option<fn(function: Op<'_>, NamedAttr, Parameter) -> Verified>,
    /// Whether its verifiers, folds or patterns work only on the thread that started the run. A context with such a
    /// dialect verifies and runs passes on that thread, and any other context leaves its ops' `verify` out.
    pub needs_calling_thread: bool,
    pub interfaces: Interfaces,
    /// What [`Dialect::attach`] added.
    pub attached: AttachedModels,
    /// What [`Dialect::define_op`] added.
    pub defined_ops: Additions<&'static OpDef>,
}

/// An argument or a result of a function.
#[derive(Clone, Copy)]
pub struct Parameter {
    pub ty: Type,
    pub is_result: bool,
}

impl Dialect {
    pub const fn named(name: &'static str) -> Self {
        Self {
            name,
            summary: "",
            ops: &[],
            types: &[],
            attrs: &[],
            enums: &[],
            is_partial: false,
            patterns: &[],
            materialize_constant: |_, _| None,
            verify_attribute: None,
            verify_parameter_attribute: None,
            needs_calling_thread: false,
            interfaces: &[],
            attached: Additions::empty(),
            defined_ops: Additions::empty(),
        }
    }

    pub fn all_ops(&self) -> impl Iterator<Item = &'static OpDef> {
        self.ops.iter().copied().flatten().copied().chain(self.defined_ops.iter())
    }

    /// The op that gives a constant: the first that [`Dialect::define_op`] added whose constraints take it, or else
    /// that of `materialize_constant`.
    pub fn constant(&self, value: Attr, ty: Type) -> Option<OpState> {
        let holds = |def: &&OpDef| match (def.properties, def.results) {
            ([property, ..], [result]) if def.traits.contains(Traits::CONSTANT_LIKE) => {
                (property.constraint.accepts)(value) && (result.constraint.accepts)(ty)
            }
            _ => false,
        };
        let Some(def) = self.defined_ops.iter().find(holds) else { return (self.materialize_constant)(value, ty) };
        let mut state = OpState::new(def);
        state.properties[0] = Some(value);
        state.result_types.push(ty);
        Some(state)
    }

    pub fn interface<I: Any>(&self) -> Option<&'static I> {
        find_interface(self.interfaces).or_else(|| self.attached.find())
    }
}

/// A dialect's type or attribute. `parse` and `print` handle what follows the mnemonic.
#[derive(Debug)]
pub struct ParametricDef<T: 'static> {
    /// `dialect.mnemonic`.
    pub name: &'static str,
    pub parse: fn(&mut dyn AttrParser) -> Parsed<T>,
    pub print: fn(&mut dyn AttrPrinter, T),
    /// If not empty, it prints once at the top of the file, under an alias made from this.
    pub alias: &'static str,
}

pub type TypeDef = ParametricDef<Type>;
pub type AttrDef = ParametricDef<Attr>;

identity_by_address!(Dialect, |dialect| dialect);
identity_by_address!(TypeDef, |def| def);
identity_by_address!(AttrDef, |def| def);

/// The dialects that text may use. A clone is cheap.
#[derive(Clone, Default)]
pub struct Context {
    dialects: Vec<Arc<Registered>>,
    attached_patterns: Vec<AttachedPatterns>,
    patterns: Arc<OnceLock<FxHashMap<&'static OpDef, Vec<Pattern>>>>,
    needs_calling_thread: bool,
    /// Whether ops, types and attributes of other dialects are accepted.
    pub allow_unregistered: bool,
    /// Whether they are, and such ops also in their custom syntax.
    pub allow_unknown_syntax: bool,
}

#[derive(Clone, Copy)]
struct AttachedPatterns {
    owner: &'static OpDef,
    position: usize,
    patterns: &'static [Pattern],
}

struct Registered {
    dialect: &'static Dialect,
    /// Built when the dialect is first used.
    ops: OnceLock<FxHashMap<&'static str, &'static OpDef>>,
}

impl Context {
    pub fn new(dialects: &[&'static Dialect]) -> Self {
        let mut context = Self::default();
        dialects.iter().for_each(|dialect| context.register(dialect));
        context
    }

    /// Adds a dialect, in place of any other of its name. Dialects are kept in the order of their names.
    pub fn register(&mut self, dialect: &'static Dialect) {
        self.dialects.retain(|known| known.dialect.name != dialect.name);
        let position = self.dialects.partition_point(|known| known.dialect.name < dialect.name);
        self.dialects.insert(position, Arc::new(Registered { dialect, ops: OnceLock::new() }));
        self.needs_calling_thread = self.dialects.iter().any(|known| known.dialect.needs_calling_thread);
        self.patterns = Arc::default();
    }

    /// Adds canonicalization patterns to an op of another pack, as if its definition listed them at `position`.
    pub fn attach_patterns(&mut self, owner: &'static OpDef, position: usize, patterns: &'static [Pattern]) {
        self.attached_patterns.push(AttachedPatterns { owner, position, patterns });
        self.patterns = Arc::default();
    }

    /// The op's own patterns, and those that were attached to it.
    fn patterns_of(&self, owner: &'static OpDef) -> Vec<Pattern> {
        let mut patterns = owner.patterns.to_vec();
        for attached in self.attached_patterns.iter().filter(|attached| attached.owner == owner) {
            let position = attached.position.min(patterns.len());
            patterns.splice(position..position, attached.patterns.iter().cloned());
        }
        patterns
    }

    /// Whether one of its dialects does.
    pub fn needs_calling_thread(&self) -> bool {
        self.needs_calling_thread
    }

    pub fn dialects(&self) -> impl Iterator<Item = &'static Dialect> {
        self.dialects.iter().map(|known| known.dialect)
    }

    pub fn dialect(&self, name: &str) -> Option<&'static Dialect> {
        self.dialects().find(|dialect| dialect.name == name)
    }

    /// The dialect of this name, unless only a part of it is known.
    pub fn whole_dialect(&self, name: &str) -> Option<&'static Dialect> {
        self.dialect(name).filter(|dialect| !dialect.is_partial)
    }

    /// The registered op with this full name.
    pub fn op(&self, name: &str) -> Option<&'static OpDef> {
        let (prefix, _) = name.split_once('.')?;
        let Registered { dialect, ops } = &**self.dialects.iter().find(|known| known.dialect.name == prefix)?;
        ops.get_or_init(|| dialect.all_ops().map(|def| (def.name, def)).collect()).get(name).copied()
    }

    /// The canonicalization patterns that apply to this kind of op, in the order in which to try them.
    #[inline]
    pub fn patterns_for(&self, def: &OpDef) -> &[Pattern] {
        self.patterns.get_or_init(|| self.gather_patterns()).get(def).map_or(&[], Vec::as_slice)
    }

    /// Among equal benefits, a dialect's own patterns come first, and then each op's by the op's name.
    fn gather_patterns(&self) -> FxHashMap<&'static OpDef, Vec<Pattern>> {
        let has_patterns = |def: &&OpDef| {
            !def.patterns.is_empty() || self.attached_patterns.iter().any(|attached| attached.owner == *def)
        };
        let mut owners: Vec<_> = self.dialects().flat_map(Dialect::all_ops).filter(has_patterns).collect();
        owners.sort_unstable_by_key(|def| def.name);
        let of_dialects = self.dialects().flat_map(|dialect| dialect.patterns).map(|&pattern| (pattern.root, pattern));
        let of_ops = owners.into_iter().flat_map(|def| {
            self.patterns_of(def).into_iter().map(move |pattern| (pattern.root.or(Some(def)), pattern))
        });
        let mut by_root = FxHashMap::<_, Vec<Pattern>>::default();
        for (root, pattern) in of_dialects.chain(of_ops) {
            let patterns = by_root.entry(root.expect("a dialect's pattern has a root")).or_default();
            patterns.insert(patterns.partition_point(|known| known.benefit >= pattern.benefit), pattern);
        }
        by_root
    }
}
