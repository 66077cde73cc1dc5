// RUN: --affine-super-vectorize=virtual-vector-size=8
func.func @scale(%a: memref<6x20xf32>, %row: memref<20xf32>, %factor: f32) {
  affine.for %i = 0 to 6 {
    affine.for %j = 0 to 20 {
      %x = affine.load %a[%i, %j] : memref<6x20xf32>
      %y = affine.load %row[%j] : memref<20xf32>
      %two = arith.constant 2.0 : f32
      %p = arith.mulf %x, %factor : f32
      %q = math.fma %y, %two, %p : f32
      affine.store %q, %a[%i, %j] : memref<6x20xf32>
    }
  }
  return
}
