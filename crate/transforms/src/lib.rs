//! The passes.

mod bodies;
mod canonicalize;
mod composite;
mod control_flow_sink;
mod cse;
pub mod dataflow;
mod inline;
mod loop_invariant_code_motion;
mod remove_dead_values;
mod sccp;
mod scf;
mod symbol_dce;

use passlab_pass::Registry;

/// Adds every pass to a registry.
pub fn register(registry: &mut Registry) {
    registry.set_upstream_names(include_str!("upstream_passes.txt"));
    registry.add::<canonicalize::Canonicalizer>();
    registry.add::<composite::CompositeFixedPointPass>();
    registry.add::<control_flow_sink::ControlFlowSink>();
    registry.add::<cse::Cse>();
    registry.add::<inline::InlinerPass>();
    registry.add::<loop_invariant_code_motion::LoopInvariantCodeMotion>();
    registry.add::<remove_dead_values::RemoveDeadValues>();
    registry.add::<sccp::Sccp>();
    registry.add::<scf::ConvertScfToCf>();
    registry.add::<scf::ScfForLoopPeeling>();
    registry.add::<scf::ScfForToWhile>();
    registry.add::<symbol_dce::SymbolDce>();
}
