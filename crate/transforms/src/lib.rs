//! The passes.

mod composite;

use passlab_pass::Registry;

/// Adds every pass to a registry.
pub fn register(registry: &mut Registry) {
    registry.set_upstream_names(include_str!("upstream_passes.txt"));
    registry.add::<composite::CompositeFixedPointPass>();
}
