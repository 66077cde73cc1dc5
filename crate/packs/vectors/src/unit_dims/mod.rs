//! Drops the dimensions of size 1 from vectors.

mod casts;
mod leading;
mod views;

pub use casts::BY_SHAPE_CASTS;
pub use leading::LEADING;
use passlab_structured::vector::shape::Dim;
pub use views::{BY_SUBVIEWS, INNERMOST};

fn without_units(shape: &[Dim]) -> Vec<Dim> {
    shape.iter().copied().filter(|&dim| dim != Dim::UNIT).collect()
}
