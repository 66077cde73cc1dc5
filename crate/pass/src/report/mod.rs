//! The timing and statistics reports: typed data derived from a trace, and mlir-opt's text for each.

mod statistics;
mod timing;
mod timing_text;

pub use statistics::{Counters, PassDisplayMode, Statistic, Statistics, StatisticsRow};
pub use timing::{Timing, TimingRow};
pub use timing_text::{TimingDisplayMode, json_string};

/// The title between two rules that opens a report.
fn banner(title: &str) -> String {
    let rule = format!("==={}===", "-".repeat(73));
    let title = format!("... {title} ...");
    format!("{rule}\n{:indent$}{title}\n{rule}\n", "", indent = (80 - title.len()) / 2)
}
