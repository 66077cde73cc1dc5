// RUN: --inline --mlir-print-local-scope
// DIFFERS: inline-affine-subscript
func.func private @at(%m: memref<?xi32>, %i: index) -> i32 {
  %0 = affine.load %m[%i] : memref<?xi32>
  return %0 : i32
}

func.func @caller(%m: memref<?xi32>) {
  affine.for %i = 0 to 4 {
    %0 = func.call @at(%m, %i) : (memref<?xi32>, index) -> i32
    affine.store %0, %m[%i + 4] : memref<?xi32>
  }
  return
}

// mlir-opt inlines this call too, and leaves a subscript that is not affine.
func.func @caller_with_loaded_index(%m: memref<?xi32>) {
  affine.for %i = 0 to 4 {
    %0 = affine.load %m[%i] : memref<?xi32>
    %j = arith.index_cast %0 : i32 to index
    %1 = func.call @at(%m, %j) : (memref<?xi32>, index) -> i32
    affine.store %1, %m[%i + 4] : memref<?xi32>
  }
  return
}
