// RUN: --affine-super-vectorize=virtual-vector-size=8
// DIFFERS: vectorize-strided, vectorize-spare-lanes
func.func @every_other(%a: memref<32xf32>, %x: f32) {
  affine.for %i = 0 to 16 {
    affine.store %x, %a[%i * 2] : memref<32xf32>
  }
  return
}
func.func @first_ten(%a: memref<32xf32>, %x: f32) {
  affine.for %i = 0 to 10 {
    affine.store %x, %a[%i] : memref<32xf32>
  }
  return
}
