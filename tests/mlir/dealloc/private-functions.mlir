// RUN: --ownership-based-buffer-deallocation=private-function-dynamic-ownership
func.func private @pick(%c: i1, %given: memref<2xf32>) -> memref<2xf32> {
  %new = memref.alloc() : memref<2xf32>
  %either = arith.select %c, %new, %given : memref<2xf32>
  return %either : memref<2xf32>
}
func.func @caller(%c: i1, %out: memref<2xf32>) {
  %own = memref.alloc() : memref<2xf32>
  %picked = call @pick(%c, %own) : (i1, memref<2xf32>) -> memref<2xf32>
  memref.copy %picked, %out : memref<2xf32> to memref<2xf32>
  return
}
