//! The everyday dialects, and the passes that work on any dialect.

pub mod arith;
pub mod attribute_rewrite;
pub mod bodies;
pub mod builtin;
pub mod cf;
pub mod dlti;
pub mod elementwise;
pub mod func;
pub mod function;
pub mod index;
pub mod indexing;
pub mod math;
pub mod memref;
pub mod passes;
pub mod region_branch;
pub mod scf;
pub mod ub;
mod uses;

use passlab_pass::Registry;

/// Adds this pack's dialects and passes.
pub fn register(registry: &mut Registry) {
    registry.context.register(&arith::DIALECT);
    registry.context.register(&builtin::DIALECT);
    registry.context.register(&cf::DIALECT);
    registry.context.register(&dlti::DIALECT);
    registry.context.register(&func::DIALECT);
    registry.context.register(&index::DIALECT);
    registry.context.register(&math::DIALECT);
    registry.context.register(&memref::DIALECT);
    registry.context.register(&scf::DIALECT);
    registry.context.register(&ub::DIALECT);
    builtin::ModuleOp.attach(&dlti::LAYOUT_SCOPE);

    registry.add::<passes::arith_expand::ArithExpandOpsPass>();
    registry.add::<passes::canonicalize::Canonicalizer>();
    registry.add::<passes::composite::CompositeFixedPointPass>();
    registry.add::<passes::control_flow_sink::ControlFlowSink>();
    registry.add::<passes::cse::Cse>();
    registry.add::<passes::inline::InlinerPass>();
    registry.add::<passes::loop_invariant_code_motion::LoopInvariantCodeMotion>();
    registry.add::<passes::mem2reg::Mem2Reg>();
    registry.add::<passes::print_ir::PrintIr>();
    registry.add::<passes::print_op_stats::PrintOpStats>();
    registry.add::<passes::remove_dead_values::RemoveDeadValues>();
    registry.add::<passes::sccp::Sccp>();
    registry.add::<passes::scf::ConvertScfToCf>();
    registry.add::<passes::scf::ScfForToWhile>();
    registry.add::<passes::sroa::Sroa>();
    registry.add::<passes::strip_debuginfo::StripDebugInfo>();
    registry.add::<passes::symbol_dce::SymbolDce>();
    registry.add::<passes::symbol_privatize::SymbolPrivatize>();
}
