// RUN: --canonicalize
func.func @static_parts(%m: memref<?x4xi8>) -> (index, index, index) {
  %base, %offset, %sizes:2, %strides:2 = memref.extract_strided_metadata %m
      : memref<?x4xi8> -> memref<i8>, index, index, index, index, index
  return %offset, %sizes#0, %strides#0 : index, index, index
}
func.func @same_parts(%m: memref<?xi8>) -> memref<?xi8> {
  %base, %offset, %size, %stride = memref.extract_strided_metadata %m : memref<?xi8> -> memref<i8>, index, index, index
  %again = memref.reinterpret_cast %base to offset: [0], sizes: [%size], strides: [1] : memref<i8> to memref<?xi8>
  return %again : memref<?xi8>
}
func.func @other_parts(%m: memref<?xi8>) -> memref<?xi8> {
  %two = arith.constant 2 : index
  %base, %offset, %size, %stride = memref.extract_strided_metadata %m : memref<?xi8> -> memref<i8>, index, index, index
  %short = memref.reinterpret_cast %base to offset: [0], sizes: [%two], strides: [1] : memref<i8> to memref<?xi8>
  return %short : memref<?xi8>
}
