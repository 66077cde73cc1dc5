//! `memref` ops and layouts in simpler forms.

pub mod flatten;
pub mod normalize;
pub mod realloc;
pub mod reshape;
