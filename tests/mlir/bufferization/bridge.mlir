// RUN: --canonicalize
// DIFFERS: written-buffer

func.func @round_trip(%t: tensor<4xf32>, %m: memref<4xf32>) -> (tensor<4xf32>, memref<4xf32>) {
  %0 = bufferization.to_buffer %t : tensor<4xf32> to memref<4xf32>
  %1 = bufferization.to_tensor %0 : memref<4xf32> to tensor<4xf32>
  %2 = bufferization.to_tensor %m : memref<4xf32> to tensor<4xf32>
  %3 = bufferization.to_buffer %2 : tensor<4xf32> to memref<4xf32>
  return %1, %3 : tensor<4xf32>, memref<4xf32>
}

func.func @written_between(%t: tensor<f32>, %x: f32) -> tensor<f32> {
  %0 = bufferization.to_buffer %t : tensor<f32> to memref<f32>
  memref.store %x, %0[] : memref<f32>
  %1 = bufferization.to_tensor %0 : memref<f32> to tensor<f32>
  return %1 : tensor<f32>
}

func.func @layout_is_forgotten(%m: memref<?xf32>) -> memref<?xf32, strided<[?], offset: ?>> {
  %0 = bufferization.to_tensor %m : memref<?xf32> to tensor<?xf32>
  %1 = bufferization.to_buffer %0 : tensor<?xf32> to memref<?xf32, strided<[?], offset: ?>>
  return %1 : memref<?xf32, strided<[?], offset: ?>>
}

func.func @layout_needs_a_copy(%m: memref<2x?xf32, strided<[?, ?]>>) -> memref<2x?xf32> {
  %0 = bufferization.to_tensor %m : memref<2x?xf32, strided<[?, ?]>> to tensor<2x?xf32>
  %1 = bufferization.to_buffer %0 : tensor<2x?xf32> to memref<2x?xf32>
  return %1 : memref<2x?xf32>
}

func.func @space_needs_a_copy(%m: memref<4xf32, 1>) -> memref<4xf32, 3> {
  %0 = bufferization.to_tensor %m : memref<4xf32, 1> to tensor<4xf32>
  %1 = bufferization.to_buffer %0 : tensor<4xf32> to memref<4xf32, 3>
  return %1 : memref<4xf32, 3>
}

func.func @sizes(%t: tensor<?xf32>, %m: memref<?xf32>, %i: index) -> (index, index) {
  %0 = bufferization.to_buffer %t : tensor<?xf32> to memref<?xf32>
  %1 = bufferization.to_tensor %m : memref<?xf32> to tensor<?xf32>
  %2 = memref.dim %0, %i : memref<?xf32>
  %3 = tensor.dim %1, %i : tensor<?xf32>
  return %2, %3 : index, index
}

func.func @loads(%t: tensor<?xf32>, %i: index) -> (f32, f32) {
  %fixed = bufferization.to_buffer %t read_only : tensor<?xf32> to memref<?xf32>
  %open = bufferization.to_buffer %t : tensor<?xf32> to memref<?xf32>
  %0 = memref.load %fixed[%i] : memref<?xf32>
  %1 = memref.load %open[%i] : memref<?xf32>
  return %0, %1 : f32, f32
}

func.func @load_after_store(%t: tensor<4xf32>, %i: index, %x: f32) -> f32 {
  %0 = bufferization.to_buffer %t : tensor<4xf32> to memref<4xf32>
  %half = memref.subview %0[2] [2] [1] : memref<4xf32> to memref<2xf32, strided<[1], offset: 2>>
  memref.store %x, %half[%i] : memref<2xf32, strided<[1], offset: 2>>
  %1 = memref.load %0[%i] : memref<4xf32>
  return %1 : f32
}

func.func @casts(%t: tensor<4xi8>, %u: tensor<*xi8>) -> (memref<?xi8, strided<[?]>, 2>, memref<*xi8>, memref<3xi8>) {
  %0 = tensor.cast %t : tensor<4xi8> to tensor<?xi8>
  %1 = bufferization.to_buffer %0 read_only : tensor<?xi8> to memref<?xi8, strided<[?]>, 2>
  %2 = tensor.cast %t : tensor<4xi8> to tensor<*xi8>
  %3 = bufferization.to_buffer %2 : tensor<*xi8> to memref<*xi8>
  %4 = tensor.cast %u : tensor<*xi8> to tensor<3xi8>
  %5 = bufferization.to_buffer %4 : tensor<3xi8> to memref<3xi8>
  return %1, %3, %5 : memref<?xi8, strided<[?]>, 2>, memref<*xi8>, memref<3xi8>
}
