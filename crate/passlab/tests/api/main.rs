//! Tests of the Rust API. They use no files and start no threads, so they also run in a browser.

mod analyses;
mod exploration;
mod fixtures;
mod instrumentation;
mod manager;
mod options;
mod reports;
mod transform;
