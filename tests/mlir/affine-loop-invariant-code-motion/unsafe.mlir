// RUN: --affine-loop-invariant-code-motion
// DIFFERS: hoist-without-trips, hoist-aliased-access
// mlir-opt hoists from each of these loops.
func.func @may_not_run(%m: memref<?xi32>, %x: i32, %n: index) {
  affine.for %i = 0 to %n {
    %0 = arith.divsi %x, %x : i32
    affine.store %x, %m[0] : memref<?xi32>
  }
  return
}

func.func @written_through_a_view(%m: memref<4xi32>) {
  %view = memref.cast %m : memref<4xi32> to memref<?xi32>
  affine.for %i = 0 to 4 {
    %0 = affine.load %m[2] : memref<4xi32>
    %1 = arith.addi %0, %0 : i32
    memref.store %1, %view[%i] : memref<?xi32>
  }
  return
}
