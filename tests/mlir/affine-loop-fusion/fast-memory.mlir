// RUN: '--affine-loop-fusion=fast-mem-space=3 local-buf-threshold=1'
func.func @transposed(%in: memref<4x6xi32>, %out: memref<6x4xi32>) {
  %mid = memref.alloc() : memref<4x6xi32>
  affine.for %i = 0 to 4 {
    affine.for %j = 0 to 6 {
      %x = affine.load %in[%i, %j] : memref<4x6xi32>
      affine.store %x, %mid[%i, %j] : memref<4x6xi32>
    }
  }
  affine.for %j = 0 to 6 {
    affine.for %i = 0 to 4 {
      %x = affine.load %mid[%i, %j] : memref<4x6xi32>
      affine.store %x, %out[%j, %i] : memref<6x4xi32>
    }
  }
  return
}
