//! This pack's passes.

pub mod arith_expand;
pub mod canonicalize;
pub mod composite;
pub mod control_flow_sink;
pub mod cse;
pub mod inline;
pub mod loop_invariant_code_motion;
pub mod mem2reg;
pub mod print_ir;
pub mod print_op_stats;
pub mod remove_dead_values;
pub mod sccp;
pub mod scf;
pub mod sroa;
pub mod strip_debuginfo;
pub mod symbol_dce;
pub mod symbol_privatize;
