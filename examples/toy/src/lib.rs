//! Extends passlab from outside: a dialect of headings on a compass, an interface, an analysis and a pass.

pub mod dialect;
pub mod headings;
pub mod resolve;
pub mod steering;

use passlab::Registry;

/// All that passlab has, and the toy.
pub fn registry() -> Registry {
    let mut registry = passlab::registry();
    registry.context.register(&dialect::DIALECT);
    steering::attach();
    registry.add::<resolve::ResolveHeadings>();
    registry
}
