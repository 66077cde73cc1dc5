// RUN: --gpu-kernel-outlining --verify-diagnostics
// DIFFERS: mlir-opt puts the kernel in the outer module, and then fails since the launch cannot find it
module attributes {gpu.container_module} {
  module @inner attributes {gpu.container_module} {
    func.func @host(%n: index) {
      // expected-error @below {{cannot be outlined from a nested module}}
      gpu.launch blocks(%bx, %by, %bz) in (%gx = %n, %gy = %n, %gz = %n)
                 threads(%tx, %ty, %tz) in (%sx = %n, %sy = %n, %sz = %n) {
        gpu.terminator
      }
      return
    }
  }
}
