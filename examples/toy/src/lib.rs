//! Extends passlab from outside: a dialect of headings on a compass, an analysis of them, and a pass that uses it.

pub mod dialect;
pub mod headings;
pub mod resolve;

use passlab::Registry;

/// All that passlab has, and the toy.
pub fn registry() -> Registry {
    let mut registry = passlab::registry();
    registry.context.register(&dialect::DIALECT);
    registry.add::<resolve::ResolveHeadings>();
    registry
}
