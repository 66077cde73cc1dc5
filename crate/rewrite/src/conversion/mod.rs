//! Dialect conversion: rewrites the ops that a target does not allow, and the types of their values with them.
//!
//! A converted op stays where it is until its whole body is done, so patterns and folds read the IR as it was, and ask
//! the [`Converter`] for each value's new form. Where old and new types meet at the end, a cast joins them.
//!
//! ```
//! use passlab_ir::*;
//! use passlab_rewrite::conversion::*;
//!
//! static DIALECT: Dialect = Dialect { ops: &[OPS], ..Dialect::named("toy") };
//! ops! {
//!     OPS;
//!     /// Holds ops.
//!     Top "toy.top" { regions: [body: One], traits: [ISOLATED_FROM_ABOVE, NO_TERMINATOR] }
//!     /// Makes any value.
//!     Make "toy.make" { results: [result: ANY_TYPE] }
//!     /// Uses a value.
//!     Keep "toy.keep" { operands: [value: ANY_TYPE] }
//!     /// Changes types.
//!     Cast "toy.cast" { operands: [inputs: ANY_TYPE[*]], results: [outputs: ANY_TYPE[*]] }
//! }
//!
//! /// Each `i64` becomes two `i32`.
//! struct Halves;
//! impl TypeConverter for Halves {
//!     fn convert(&self, ty: Type) -> Option<Types> {
//!         Some(if ty == Type::I64 { [Type::I32; 2].into() } else { [ty][..].into() })
//!     }
//! }
//!
//! fn split(converter: &mut Converter<'_, Halves>, _: OpId) -> Option<Converted> {
//!     let halves = [(); 2].map(|()| converter.build(&Make).result(Type::I32).value());
//!     Some(Converted::Groups(vec![halves[..].into()]))
//! }
//!
//! let mut body = Body::default();
//! let region = body.create_region();
//! body.create_root(&OpState { regions: [region][..].into(), ..OpState::new(&Top) });
//! let mut rewriter = Rewriter::new(&mut body);
//! let block = rewriter.create_block(region, None, &[]);
//! let wide = rewriter.go_to(Position::End(block)).build(&Make).result(Type::I64).value();
//! rewriter.build(&Keep).operand(wide).finish();
//!
//! let mut conversion = Conversion::new(Halves, &Cast);
//! conversion.target.op(&Make, Legality::dynamic(|op| op.result(0).ty() != Type::I64));
//! conversion.add(&Make, "Split", split);
//! conversion.apply(&mut body, Mode::Partial).unwrap();
//! let names: Vec<_> = body.block(block).ops().map(|op| op.name()).collect();
//! assert_eq!(names, ["toy.make", "toy.make", "toy.cast", "toy.keep"]);
//!
//! // A full conversion allows no op of unknown legality.
//! let error = conversion.apply(&mut body, Mode::Full).unwrap_err();
//! assert_eq!(error.message, "failed to legalize operation 'toy.cast'");
//! ```

mod casts;
mod converter;
mod driver;
mod target;

pub use casts::reconcile_casts;
pub use converter::Converter;
pub use driver::UNREACHABLE_BLOCK;
use passlab_ir::{OpDef, OpId, Rewriter, Type, Types, ValueId, ValueIds};
use rustc_hash::FxHashMap;
pub use target::*;

/// How types change.
pub trait TypeConverter {
    /// The types that stand for one: none, one or many. `None` if it cannot be converted.
    fn convert(&self, ty: Type) -> Option<Types>;

    /// Builds values of the `wanted` types from `inputs`, where `original` is the type that they all stand for. With
    /// `None`, a cast op does that job.
    fn materialize(
        &self,
        _rewriter: &mut Rewriter<'_>,
        _inputs: &[ValueId],
        _wanted: &[Type],
        _original: Type,
    ) -> Option<ValueIds> {
        None
    }
}

/// What a pattern made of its op.
pub enum Converted {
    /// The op goes, and each result has one replacement.
    Values(ValueIds),
    /// The op goes, and each result has any number of replacements.
    Groups(Vec<ValueIds>),
    /// The op stays, changed, or the root of the body is another op now.
    InPlace,
}

impl Converted {
    /// An op with no results goes.
    pub const GONE: Self = Self::Groups(Vec::new());
}

impl From<ValueId> for Converted {
    fn from(value: ValueId) -> Self {
        Self::Values([value][..].into())
    }
}

/// Starts just before its op and at its location. The ops that it makes are converted in turn. If it gives `None`,
/// or one of them has no legal form, they are erased, along with the symbols that it added.
///
/// A pattern matches before it changes an op or a block that was there. After such a change it cannot be taken back:
/// giving `None` then fails the conversion, and so does an illegal op among those that it made.
pub type ConversionPattern<T> = fn(&mut Converter<'_, T>, OpId) -> Option<Converted>;

type StatefulPattern<T> = Box<dyn Fn(&mut Converter<'_, T>, OpId) -> Option<Converted>>;

enum Action<T> {
    Plain(ConversionPattern<T>),
    Stateful(StatefulPattern<T>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    /// Only ops that the target calls illegal must go.
    Partial,
    /// Only ops that the target calls legal may stay.
    Full,
}

/// A target, and the means to reach it.
pub struct Conversion<T> {
    pub target: Target,
    pub types: T,
    /// The op that takes any values to any types.
    cast: &'static OpDef,
    patterns: FxHashMap<&'static OpDef, Vec<(&'static str, Action<T>)>>,
}

impl<T: TypeConverter> Conversion<T> {
    pub fn new(types: T, cast: &'static OpDef) -> Self {
        Self { target: Target::default(), types, cast, patterns: FxHashMap::default() }
    }

    /// Adds a pattern, to be tried after those that the op has already.
    pub fn add(&mut self, root: &'static OpDef, name: &'static str, pattern: ConversionPattern<T>) -> &mut Self {
        self.patterns.entry(root).or_default().push((name, Action::Plain(pattern)));
        self
    }

    /// Like [`Conversion::add`], for a closure that holds options or whatever else it was made from.
    pub fn add_with_state(
        &mut self,
        root: &'static OpDef,
        name: &'static str,
        pattern: impl Fn(&mut Converter<'_, T>, OpId) -> Option<Converted> + 'static,
    ) -> &mut Self {
        self.patterns.entry(root).or_default().push((name, Action::Stateful(Box::new(pattern))));
        self
    }
}
