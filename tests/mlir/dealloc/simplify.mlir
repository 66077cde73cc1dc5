// RUN: --buffer-deallocation-simplification
func.func private @make() -> memref<2xf32>
func.func @f(%given: memref<2xf32>, %c: i1, %d: i1) -> (i1, i1, i1, i1) {
  %true = arith.constant true
  %a = memref.alloc() : memref<2xf32>
  %b = memref.alloc() : memref<2xf32>
  %called = call @make() : () -> memref<2xf32>
  %view = memref.cast %a : memref<2xf32> to memref<?xf32>
  %either = arith.select %c, %a, %b : memref<2xf32>
  %0:2 = bufferization.dealloc (%a, %b : memref<2xf32>, memref<2xf32>) if (%c, %d) retain (%view, %given : memref<?xf32>, memref<2xf32>)
  %1 = bufferization.dealloc (%called, %either : memref<2xf32>, memref<2xf32>) if (%true, %d) retain (%called : memref<2xf32>)
  %2 = bufferization.dealloc (%a, %b : memref<2xf32>, memref<2xf32>) if (%c, %d) retain (%either : memref<2xf32>)
  return %0#0, %0#1, %1, %2 : i1, i1, i1, i1
}
