// RUN: --affine-super-vectorize="virtual-vector-size=4 test-fastest-varying=1"
func.func @fill(%a: memref<6x20xf32>, %x: f32) {
  affine.for %i = 0 to 6 {
    affine.for %j = 0 to 20 {
      affine.store %x, %a[%i, %j] : memref<6x20xf32>
    }
  }
  return
}
