// RUN: --split-input-file --mlir-print-op-on-diagnostic=false
// DIFFERS: mlir-opt adds a second error, about the constraint that the first one breaks
func.func @f(%n: index) {
  %0 = bufferization.alloc_tensor(%n) : tensor<4xf32>
  return
}
// -----
func.func @f(%n: index, %t: tensor<?xf32>) {
  %0 = bufferization.alloc_tensor(%n) copy(%t) : tensor<?xf32>
  return
}
// -----
func.func @f(%m: memref<4xf32>) {
  %0 = bufferization.to_tensor %m : memref<4xf32> to tensor<?xf32>
  return
}
// -----
func.func @f(%t: tensor<4xf32>) {
  %0 = bufferization.to_buffer %t : tensor<4xf32> to memref<4xi32>
  return
}
// -----
func.func @f(%t: tensor<4xf32>, %m: memref<4xf32>) {
  bufferization.materialize_in_destination %t in %m : (tensor<4xf32>, memref<4xf32>) -> ()
  return
}
// -----
func.func @f(%t: tensor<4xf32>, %m: memref<5xf32>) {
  bufferization.materialize_in_destination %t in writable %m : (tensor<4xf32>, memref<5xf32>) -> ()
  return
}
// -----
func.func @f(%m: memref<4xf32>, %p: i1) {
  bufferization.dealloc (%m : memref<4xf32>) if (%p, %p)
  return
}
// -----
func.func private @f(tensor<4xf32> {bufferization.access = "sometimes"})
// -----
func.func private @f() attributes {bufferization.manual_deallocation}
