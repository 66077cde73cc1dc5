//! Where schedules lead: the `gpu`, `omp` and `async` dialects, and the passes that turn loops into their ops.

pub mod gpu;
pub mod omp;
pub mod passes;
pub mod tasks;

use passlab_core::dlti;
use passlab_pass::Registry;

/// Adds this pack's dialects and passes.
pub fn register(registry: &mut Registry) {
    registry.context.register(&gpu::DIALECT);
    registry.context.register(&omp::DIALECT);
    registry.context.register(&tasks::DIALECT);
    gpu::ModuleOp.attach(&dlti::LAYOUT_SCOPE);
    gpu::ranges::attach();
    omp::DIALECT.attach(&passes::openmp_to_llvm::TO_LLVM);

    registry.add::<passes::affine_to_gpu::ConvertAffineForToGPUPass>();
    registry.add::<passes::loops_to_gpu::ConvertParallelLoopToGpuPass>();
    registry.add::<passes::map_loops::GpuMapParallelLoopsPass>();
    registry.add::<passes::openmp_to_llvm::ConvertOpenMPToLLVMPass>();
    registry.add::<passes::outline::GpuKernelOutliningPass>();
    registry.add::<passes::scf_to_openmp::ConvertSCFToOpenMPPass>();
    registry.add::<passes::sink::GpuLaunchSinkIndexComputationsPass>();
}
