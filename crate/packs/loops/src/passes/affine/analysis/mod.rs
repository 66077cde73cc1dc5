//! What can be proved about affine loops: how often they run, which memory they touch, and in what order.

mod buffers;
mod dependence;
mod domain;
mod footprint;
mod harmless;
mod reordering;
mod trip_count;

pub use buffers::{Touch, aliases_for, survey_calls, touches};
pub use dependence::{Tiling, carried_dependence, carried_through_memory, judge_tiling};
pub use footprint::footprint;
pub use reordering::{fusing_reorders, jamming_reorders};
pub use trip_count::{TripCount, always_runs, is_in_bounds_ahead_of};
