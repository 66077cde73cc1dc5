// RUN: --pass-pipeline='builtin.module(func.func(affine-loop-unroll{unroll-factor=-1}))' --mlir-print-local-scope --mlir-print-op-on-diagnostic=false
// DIFFERS: passlab has a limit on the ops that unrolling adds
func.func @endless(%m: memref<?xi32>, %x: i32, %n: index) {
  affine.for %i = 0 to 1000000000000 {
    affine.store %x, %m[%i] : memref<?xi32>
  }
  return
}
