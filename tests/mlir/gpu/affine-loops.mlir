// RUN: --pass-pipeline="builtin.module(func.func(convert-affine-for-to-gpu))"
func.func @f(%m: memref<?x?xf32>, %n: index, %v: f32) {
  affine.for %i = 2 to %n step 3 {
    affine.for %j = 0 to 8 {
      affine.for %k = 0 to 8 {
      affine.store %v, %m[%i, %j] : memref<?x?xf32>
      }
    }
  }
  return
}
