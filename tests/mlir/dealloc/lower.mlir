// RUN: --convert-bufferization-to-memref
func.func @deallocs(%a: memref<2xf32>, %b: memref<3xf32>, %c: i1, %d: i1, %kept: memref<1xf32>) -> (i1, i1, i1) {
  bufferization.dealloc (%a : memref<2xf32>) if (%c)
  %0:2 = bufferization.dealloc (%a : memref<2xf32>) if (%c) retain (%b, %kept : memref<3xf32>, memref<1xf32>)
  %1 = bufferization.dealloc (%a, %b : memref<2xf32>, memref<3xf32>) if (%c, %d) retain (%kept : memref<1xf32>)
  return %0#0, %0#1, %1 : i1, i1, i1
}
func.func @clones(%any: memref<*xf32>, %strided: memref<?xf32, strided<[?], offset: ?>>) {
  %0 = bufferization.clone %any : memref<*xf32> to memref<*xf32>
  %1 = bufferization.clone %strided : memref<?xf32, strided<[?], offset: ?>> to memref<?xf32, strided<[?], offset: ?>>
  return
}
