// RUN: --pass-pipeline="builtin.module(func.func(convert-affine-for-to-gpu))"
// DIFFERS: gpu-dependent-loop
// Each row is a copy of the one before.
func.func @f(%m: memref<8x8xf32>) {
  affine.for %i = 1 to 8 {
    affine.for %j = 0 to 8 {
      %x = affine.load %m[%i - 1, %j] : memref<8x8xf32>
      affine.store %x, %m[%i, %j] : memref<8x8xf32>
    }
  }
  return
}
