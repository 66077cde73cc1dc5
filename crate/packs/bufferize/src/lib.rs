//! The passes that give tensors buffers, and that place and free those.

mod bodies;
pub mod bufferizable;
mod departures;
mod models;
pub mod one_shot;
mod passes;

use passlab_pass::Registry;

/// Adds this pack's passes, and makes the ops of the packs below bufferizable.
pub fn register(registry: &mut Registry) {
    models::attach();

    registry.add::<passes::OneShotBufferizePass>();
}
