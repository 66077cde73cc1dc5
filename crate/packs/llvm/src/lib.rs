//! The llvm dialect, and the lowerings to it.

pub mod llvm;
pub mod passes;

use passlab_pass::Registry;

/// Adds this pack's dialects and passes.
pub fn register(registry: &mut Registry) {
    registry.context.register(&llvm::DIALECT);
    llvm::layout::attach_layouts();
    passes::to_llvm::attach_lowerings();

    registry.add::<passes::debug_scopes::DIScopeForLLVMFuncOpPass>();
    registry.add::<passes::legalize_for_export::LLVMLegalizeForExportPass>();
    registry.add::<passes::request_c_wrappers::LLVMRequestCWrappersPass>();
    registry.add::<passes::to_llvm::ArithToLLVMConversionPass>();
    registry.add::<passes::to_llvm::ConvertComplexToLLVMPass>();
    registry.add::<passes::to_llvm::ConvertControlFlowToLLVMPass>();
    registry.add::<passes::to_llvm::ConvertFuncToLLVMPass>();
    registry.add::<passes::to_llvm::ConvertIndexToLLVMPass>();
    registry.add::<passes::to_llvm::ConvertMathToLLVMPass>();
    registry.add::<passes::to_llvm::ConvertToLLVMPass>();
    registry.add::<passes::to_llvm::FinalizeMemRefToLLVMConversionPass>();
    registry.add::<passes::to_llvm::ReconcileUnrealizedCastsPass>();
    registry.add::<passes::to_llvm::UBToLLVMConversionPass>();
    registry.add::<passes::to_llvm::ConvertVectorToLLVMPass>();
}
