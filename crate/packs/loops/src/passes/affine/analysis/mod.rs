//! What can be proved about affine loops: how often they run, which memory they touch, and in what order.

mod bounds;
mod buffers;
mod cover;
mod dependence;
mod domain;
mod harmless;
mod obstacle;
mod region;
mod reordering;
mod sites;
mod space;
mod trip_count;

pub use bounds::Meanings;
pub use buffers::{Touch, aliases_for, survey_calls, touches};
pub use cover::{always_writes, covers};
pub use dependence::{Tiling, carried_dependence, carried_through_memory, judge_tiling};
pub use domain::{Domain, Iteration, without};
pub use harmless::store_same_value;
pub use obstacle::{Obstacle, note_refusal};
pub use region::{Region, Window, bytes_of};
pub use reordering::{fusing_reorders, jamming_reorders, skewing_reorders};
pub use sites::{Runs, Site, Sites, analysis_scope, common_loops, distinct, footprint, loops_around};
pub use space::{Space, normal_form};
pub use trip_count::{TripCount, always_runs, is_in_bounds_ahead_of};
