// RUN: --transform-interpreter --split-input-file
func.func @slices(%t: tensor<?x?x?xf32>, %i: index, %j: index) -> tensor<3xf32> {
  %a = tensor.extract_slice %t[%i, 2, 1] [1, 9, 8] [1, 2, 3] : tensor<?x?x?xf32> to tensor<9x8xf32>
  %b = tensor.extract_slice %a[%j, 1] [1, 3] [1, 2] : tensor<9x8xf32> to tensor<3xf32>
  return %b : tensor<3xf32>
}
func.func @insertions(%v: tensor<4xf32>, %row: tensor<1x4xf32>, %t: tensor<7x1x9xf32>, %i: index) -> tensor<7x1x9xf32> {
  %a = tensor.insert_slice %v into %row[0, 0] [1, 4] [1, 1] : tensor<4xf32> into tensor<1x4xf32>
  %b = tensor.insert_slice %a into %t[%i, 0, 2] [1, 1, 4] [1, 1, 1] : tensor<1x4xf32> into tensor<7x1x9xf32>
  return %b : tensor<7x1x9xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.tensor.merge_consecutive_insert_extract_slice
    } : !transform.any_op
    transform.yield
  }
}

// -----

func.func @widened(%t: tensor<6x5xf32>) -> tensor<4x3xf32> {
  %e = tensor.empty() : tensor<1x6x5xf32>
  %a = tensor.insert_slice %t into %e[0, 0, 0] [1, 6, 5] [1, 1, 1] : tensor<6x5xf32> into tensor<1x6x5xf32>
  %b = tensor.extract_slice %a[0, 1, 2] [1, 4, 3] [1, 1, 1] : tensor<1x6x5xf32> to tensor<4x3xf32>
  return %b : tensor<4x3xf32>
}
func.func @narrowed(%t: tensor<3x2x8xf32>, %d: tensor<1x6xf32>) -> tensor<1x6xf32> {
  %a = tensor.extract_slice %t[1, 1, 1] [1, 1, 6] [1, 1, 1] : tensor<3x2x8xf32> to tensor<6xf32>
  %b = tensor.insert_slice %a into %d[0, 0] [1, 6] [1, 1] : tensor<6xf32> into tensor<1x6xf32>
  return %b : tensor<1x6xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.tensor.drop_redundant_insert_slice_rank_expansion
    } : !transform.any_op
    transform.yield
  }
}

// -----

func.func @reshapes(%t: tensor<8x8x8xf32>, %u: tensor<1x3xf32>, %v: tensor<3xf32>) -> (tensor<1x4xf32>, tensor<2x4xf32>, tensor<8x8x8xf32>) {
  %a = tensor.extract_slice %t[1, 2, 3] [1, 1, 4] [1, 1, 1] : tensor<8x8x8xf32> to tensor<4xf32>
  %b = tensor.expand_shape %a [[0, 1]] output_shape [1, 4] : tensor<4xf32> into tensor<1x4xf32>
  %c = tensor.extract_slice %t[0, 0, 0] [2, 1, 4] [1, 1, 1] : tensor<8x8x8xf32> to tensor<2x1x4xf32>
  %d = tensor.collapse_shape %c [[0, 1], [2]] : tensor<2x1x4xf32> into tensor<2x4xf32>
  %e = tensor.expand_shape %v [[0, 1]] output_shape [1, 3] : tensor<3xf32> into tensor<1x3xf32>
  %f = tensor.insert_slice %e into %t[0, 0, 0] [1, 1, 3] [1, 1, 1] : tensor<1x3xf32> into tensor<8x8x8xf32>
  return %b, %d, %f : tensor<1x4xf32>, tensor<2x4xf32>, tensor<8x8x8xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.tensor.reassociative_reshape_folding
    } : !transform.any_op
    transform.yield
  }
}

// -----

func.func @bubble(%t: tensor<24xf32>, %u: tensor<4x3x2xf32>, %i: index) -> (tensor<1x3xf32>, tensor<12xf32>, tensor<3xf32>) {
  %a = tensor.expand_shape %t [[0, 1]] output_shape [4, 6] : tensor<24xf32> into tensor<4x6xf32>
  %b = tensor.extract_slice %a[%i, 2] [1, 3] [1, 1] : tensor<4x6xf32> to tensor<1x3xf32>
  %c = tensor.collapse_shape %u [[0, 1, 2]] : tensor<4x3x2xf32> into tensor<24xf32>
  %d = tensor.extract_slice %c[6] [12] [1] : tensor<24xf32> to tensor<12xf32>
  %ragged = tensor.extract_slice %c[0] [3] [1] : tensor<24xf32> to tensor<3xf32>
  return %b, %d, %ragged : tensor<1x3xf32>, tensor<12xf32>, tensor<3xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.tensor.bubble_up_extract_slice
    } : !transform.any_op
    transform.yield
  }
}

// -----

func.func @joined(%a: tensor<2x?xi8>, %b: tensor<3x?xi8>) -> (tensor<5x?xi8>, tensor<2x4xi8>) {
  %c = tensor.concat dim(0) %a, %b : (tensor<2x?xi8>, tensor<3x?xi8>) -> tensor<5x?xi8>
  %k = arith.constant dense<[[1, 2]]> : tensor<1x2xi8>
  %nine = arith.constant 9 : i8
  %p = tensor.pad %k low[1, 0] high[0, 2] {
  ^bb0(%i: index, %j: index):
    tensor.yield %nine : i8
  } : tensor<1x2xi8> to tensor<2x4xi8>
  return %c, %p : tensor<5x?xi8>, tensor<2x4xi8>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.tensor.decompose_concat
      transform.apply_patterns.tensor.rewrite_as_constant
    } : !transform.any_op
    transform.yield
  }
}
