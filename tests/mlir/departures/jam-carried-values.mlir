// RUN: --pass-pipeline="builtin.module(func.func(affine-loop-unroll-jam{unroll-jam-factor=2}))"
// DIFFERS: jam-carried-values
func.func @sum(%m: memref<8xi32>, %start: i32) -> i32 {
  %r = affine.for %i = 0 to 8 iter_args(%so_far = %start) -> i32 {
    %x = affine.load %m[%i] : memref<8xi32>
    %next = arith.addi %x, %so_far : i32
    affine.yield %next : i32
  }
  return %r : i32
}
func.func @alternating(%m: memref<8xi32>, %start: i32) -> i32 {
  %r = affine.for %i = 0 to 8 iter_args(%so_far = %start) -> i32 {
    %x = affine.load %m[%i] : memref<8xi32>
    %next = arith.subi %x, %so_far : i32
    affine.yield %next : i32
  }
  return %r : i32
}
