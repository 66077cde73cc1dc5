// RUN: --pass-pipeline="builtin.module(func.func(affine-loop-unroll-jam{unroll-jam-factor=2}))"
func.func @row_sums(%m: memref<7x5xi32>, %sums: memref<7xi32>, %start: i32) {
  affine.for %i = 0 to 7 {
    %sum = affine.for %j = 0 to 5 iter_args(%so_far = %start) -> i32 {
      %x = affine.load %m[%i, %j] : memref<7x5xi32>
      %next = arith.addi %so_far, %x : i32
      affine.yield %next : i32
    }
    affine.store %sum, %sums[%i] : memref<7xi32>
  }
  return
}
// The dependence points forward along both loops.
func.func @diagonal(%m: memref<9x9xi32>) {
  affine.for %i = 1 to 9 {
    affine.for %j = 1 to 9 {
      %x = affine.load %m[%i - 1, %j - 1] : memref<9x9xi32>
      affine.store %x, %m[%i, %j] : memref<9x9xi32>
    }
  }
  return
}
func.func @greatest(%m: memref<8xi32>, %start: i32) -> i32 {
  %r = affine.for %i = 0 to 8 iter_args(%so_far = %start) -> i32 {
    %x = affine.load %m[%i] : memref<8xi32>
    %next = arith.maxsi %so_far, %x : i32
    affine.yield %next : i32
  }
  return %r : i32
}
