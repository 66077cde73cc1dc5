// RUN: --canonicalize
// DIFFERS: tensor-memory-space

func.func @constant_size(%n: index) -> tensor<?x?xf32> {
  %c3 = arith.constant 3 : index
  %0 = bufferization.alloc_tensor(%n, %c3) {memory_space = 2} : tensor<?x?xf32>
  return %0 : tensor<?x?xf32>
}

func.func @sizes(%n: index, %t: tensor<2x?xf32>) -> (index, index, index) {
  %c1 = arith.constant 1 : index
  %0 = bufferization.alloc_tensor(%n) size_hint = %n {memory_space = 1} : tensor<2x?xf32>
  %1 = bufferization.alloc_tensor() copy(%t) : tensor<2x?xf32>
  %2 = tensor.dim %0, %c1 : tensor<2x?xf32>
  %3 = tensor.dim %1, %c1 : tensor<2x?xf32>
  %4 = tensor.dim %1, %n : tensor<2x?xf32>
  bufferization.dealloc_tensor %0 : tensor<2x?xf32>
  return %2, %3, %4 : index, index, index
}

func.func @destinations(%t: tensor<4xf32>, %d: tensor<4xf32>, %m: memref<?xf32>) -> tensor<?xf32> {
  %0 = tensor.cast %t : tensor<4xf32> to tensor<?xf32>
  %1 = tensor.cast %d : tensor<4xf32> to tensor<?xf32>
  %2 = bufferization.materialize_in_destination %0 in %1 : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  %unused = bufferization.materialize_in_destination %t in %d : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  bufferization.materialize_in_destination %0 in restrict writable %m : (tensor<?xf32>, memref<?xf32>) -> ()
  return %2 : tensor<?xf32>
}
