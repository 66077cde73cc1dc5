//! The passes.

mod affine;
mod arith_expand;
mod bodies;
mod canonicalize;
mod composite;
mod control_flow_sink;
mod cse;
pub mod dataflow;
mod expand_strided_metadata;
mod fold_memref_alias_ops;
mod inline;
mod interpreter;
mod linalg;
mod loop_invariant_code_motion;
mod mem2reg;
mod print_ir;
mod print_op_stats;
mod remove_dead_values;
mod sccp;
mod scf;
mod sroa;
mod strip_debuginfo;
mod symbol_dce;
mod symbol_privatize;
mod to_llvm;

use passlab_pass::Registry;

/// Adds every pass to a registry.
pub fn register(registry: &mut Registry) {
    registry.set_upstream_names(include_str!("upstream_passes.txt"));
    registry.add::<affine::AffineLoopInvariantCodeMotion>();
    registry.add::<affine::AffineLoopTiling>();
    registry.add::<affine::AffineLoopUnroll>();
    registry.add::<affine::LowerAffinePass>();
    registry.add::<arith_expand::ArithExpandOpsPass>();
    registry.add::<canonicalize::Canonicalizer>();
    registry.add::<composite::CompositeFixedPointPass>();
    registry.add::<print_ir::PrintIr>();
    registry.add::<print_op_stats::PrintOpStats>();
    registry.add::<strip_debuginfo::StripDebugInfo>();
    registry.add::<symbol_privatize::SymbolPrivatize>();
    registry.add::<control_flow_sink::ControlFlowSink>();
    registry.add::<cse::Cse>();
    registry.add::<expand_strided_metadata::ExpandStridedMetadataPass>();
    registry.add::<fold_memref_alias_ops::FoldMemRefAliasOpsPass>();
    registry.add::<inline::InlinerPass>();
    registry.add::<interpreter::InterpreterPass>();
    registry.add::<linalg::ConvertLinalgToAffineLoopsPass>();
    registry.add::<linalg::ConvertLinalgToLoopsPass>();
    registry.add::<linalg::ConvertLinalgToParallelLoopsPass>();
    registry.add::<linalg::LinalgGeneralizeNamedOpsPass>();
    registry.add::<loop_invariant_code_motion::LoopInvariantCodeMotion>();
    registry.add::<mem2reg::Mem2Reg>();
    registry.add::<remove_dead_values::RemoveDeadValues>();
    registry.add::<sccp::Sccp>();
    registry.add::<scf::ConvertScfToCf>();
    registry.add::<scf::ScfForLoopPeeling>();
    registry.add::<scf::ScfForToWhile>();
    registry.add::<sroa::Sroa>();
    registry.add::<symbol_dce::SymbolDce>();
    registry.add::<to_llvm::ArithToLLVMConversionPass>();
    registry.add::<to_llvm::ConvertComplexToLLVMPass>();
    registry.add::<to_llvm::ConvertControlFlowToLLVMPass>();
    registry.add::<to_llvm::ConvertFuncToLLVMPass>();
    registry.add::<to_llvm::ConvertIndexToLLVMPass>();
    registry.add::<to_llvm::ConvertMathToLLVMPass>();
    registry.add::<to_llvm::ConvertToLLVMPass>();
    registry.add::<to_llvm::FinalizeMemRefToLLVMConversionPass>();
    registry.add::<to_llvm::ReconcileUnrealizedCastsPass>();
    registry.add::<to_llvm::UBToLLVMConversionPass>();
}
