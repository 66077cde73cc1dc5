// RUN: --affine-loop-invariant-code-motion
func.func @arithmetic_load_and_store(%m: memref<?xi32>, %out: memref<?xi32>, %last: memref<i32>) {
  affine.for %i = 0 to 4 {
    affine.for %j = 0 to 4 {
      %0 = affine.load %m[%i] : memref<?xi32>
      %1 = arith.muli %0, %0 : i32
      affine.store %1, %out[%j] : memref<?xi32>
      affine.store %0, %last[] : memref<i32>
    }
  }
  return
}

func.func @written_in_the_loop(%m: memref<?xi32>) {
  affine.for %i = 0 to 4 {
    %0 = affine.load %m[2] : memref<?xi32>
    affine.store %0, %m[%i] : memref<?xi32>
  }
  return
}
