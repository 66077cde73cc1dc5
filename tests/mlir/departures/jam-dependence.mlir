// RUN: --pass-pipeline="builtin.module(func.func(affine-loop-unroll-jam{unroll-jam-factor=2}))"
// DIFFERS: jam-dependence
func.func @antidiagonal(%m: memref<9x9xi32>) {
  affine.for %i = 1 to 9 {
    affine.for %j = 0 to 8 {
      %x = affine.load %m[%i - 1, %j + 1] : memref<9x9xi32>
      affine.store %x, %m[%i, %j] : memref<9x9xi32>
    }
  }
  return
}
