//! The IR: ops, values, types, attributes, op definitions and the verifier.
//!
//! - [`Type`], [`Attr`], [`Name`] and [`Location`] are `Copy` handles to interned data.
//! - A [`Body`] is the arena of one isolated op. Ids such as [`OpId`] address it, views such as [`Op`] read it, and a
//!   [`Rewriter`] changes it.
//! - An op's kind is a static [`OpDef`], declared with [`ops!`] and listed in a [`Dialect`].

mod attr;
mod body;
mod definition;
mod diagnostic;
mod dominance;
mod effects;
mod equivalence;
pub mod interfaces;
mod intern;
mod location;
mod module;
mod module_editor;
mod name;
mod pool;
mod rewriter;
mod symbol_view;
mod symbols;
pub mod text;
mod text_edit;
mod types;
mod verify;
mod view;

pub use attr::*;
pub use body::*;
pub use definition::*;
pub use diagnostic::*;
pub use dominance::*;
pub use effects::*;
pub use intern::interned_bytes;
pub use location::*;
pub use module::*;
pub use module_editor::*;
pub use name::*;
pub use passlab_affine as affine;
pub use passlab_affine::{AffineExpr, AffineMap, IntegerSet};
pub use passlab_number as number;
pub use passlab_number::{Float, FloatKind, Int};
pub use pool::{abandon_pool, on_pool};
pub use rewriter::*;
pub use symbol_view::{AlignedSymbol, ConstantSymbol, Outlook};
pub use symbols::*;
pub use text_edit::{Shift, TextEdit};
pub use types::*;
pub use verify::*;
pub use view::*;

/// How deep regions, types, attributes and locations may nest. Code that recurses over them relies on this bound.
pub const MAX_NESTING: usize = 256;
