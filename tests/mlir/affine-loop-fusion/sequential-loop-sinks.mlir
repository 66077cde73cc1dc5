// RUN: --affine-loop-fusion
func.func @column_sums(%in: memref<4x6xi32>, %sums: memref<6xi32>, %zero: i32) {
  affine.for %j = 0 to 6 {
    affine.store %zero, %sums[%j] : memref<6xi32>
  }
  affine.for %i = 0 to 4 {
    affine.for %j = 0 to 6 {
      %x = affine.load %in[%i, %j] : memref<4x6xi32>
      %old = affine.load %sums[%j] : memref<6xi32>
      %new = arith.addi %old, %x : i32
      affine.store %new, %sums[%j] : memref<6xi32>
    }
  }
  return
}
