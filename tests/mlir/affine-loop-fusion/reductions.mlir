// RUN: '--affine-loop-fusion=mode=sibling maximal'
func.func @sum_and_product(%in: memref<4x6xi32>, %sums: memref<4xi32>, %products: memref<4xi32>, %start: i32) {
  affine.for %i = 0 to 4 {
    %all = affine.for %j = 0 to 6 iter_args(%sofar = %start) -> i32 {
      %x = affine.load %in[%i, %j] : memref<4x6xi32>
      %next = arith.addi %sofar, %x : i32
      affine.yield %next : i32
    }
    affine.store %all, %sums[%i] : memref<4xi32>
  }
  affine.for %i = 0 to 4 {
    %all = affine.for %j = 0 to 6 iter_args(%sofar = %start) -> i32 {
      %x = affine.load %in[%i, %j] : memref<4x6xi32>
      %next = arith.muli %sofar, %x : i32
      affine.yield %next : i32
    }
    affine.store %all, %products[%i] : memref<4xi32>
  }
  return
}
