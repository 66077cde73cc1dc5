// RUN: --canonicalize --sroa
// DIFFERS: size-overflow

func.func @total_overflows(%m: memref<4294967296x2147483649xi8>, %t: tensor<4294967296x2147483649xi8>)
    -> (memref<?xi8>, tensor<?xi8>) {
  %0 = memref.cast %m : memref<4294967296x2147483649xi8> to memref<?x?xi8>
  %1 = memref.collapse_shape %0 [[0, 1]] : memref<?x?xi8> into memref<?xi8>
  %2 = tensor.cast %t : tensor<4294967296x2147483649xi8> to tensor<?x?xi8>
  %3 = tensor.collapse_shape %2 [[0, 1]] : tensor<?x?xi8> into tensor<?xi8>
  return %1, %3 : memref<?xi8>, tensor<?xi8>
}

func.func @sum_overflows(%t: tensor<9223372036854775807xi8>) -> tensor<?xi8> {
  %0 = tensor.concat dim(0) %t, %t : (tensor<9223372036854775807xi8>, tensor<9223372036854775807xi8>) -> tensor<?xi8>
  return %0 : tensor<?xi8>
}

func.func @count_wraps_to_zero() -> i8 {
  %c0 = arith.constant 0 : index
  %0 = memref.alloca() : memref<4294967296x4294967296xi8>
  %1 = memref.load %0[%c0, %c0] : memref<4294967296x4294967296xi8>
  return %1 : i8
}
