// RUN: --transform-interpreter --split-input-file

func.func @f(%t: tensor<?x3xf32>, %h: index) -> tensor<?x4xf32> {
  %zero = arith.constant 1.5 : f32
  %p = tensor.pad %t low[0, 0] high[%h, 1] {
  ^bb0(%i: index, %j: index):
    tensor.yield %zero : f32
  } : tensor<?x3xf32> to tensor<?x4xf32>
  return %p : tensor<?x4xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %ops = transform.structured.match ops{["tensor.pad"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.structured.vectorize %ops vector_sizes [2, 4] : !transform.any_op
    transform.yield
  }
}

// -----

func.func @f(%t: tensor<3x3xf32>, %i0: index) -> vector<2x4xf32> {
  %zero = arith.constant 1.5 : f32
  %p = tensor.pad %t low[0, 0] high[2, 1] {
  ^bb0(%i: index, %j: index):
    tensor.yield %zero : f32
  } : tensor<3x3xf32> to tensor<5x4xf32>
  %other = arith.constant 0.0 : f32
  %v = vector.transfer_read %p[%i0, %i0], %other {in_bounds = [true, true]} : tensor<5x4xf32>, vector<2x4xf32>
  return %v : vector<2x4xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %ops = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %ops {
      transform.apply_patterns.linalg.pad_vectorization
    } : !transform.any_op
    transform.yield
  }
}

// -----

func.func @f(%t: tensor<3x3xf32>, %i0: index, %v: vector<2x4xf32>) -> tensor<3x3xf32> {
  %zero = arith.constant 1.5 : f32
  %p = tensor.pad %t low[0, 0] high[2, 1] {
  ^bb0(%i: index, %j: index):
    tensor.yield %zero : f32
  } : tensor<3x3xf32> to tensor<5x4xf32>
  %w = vector.transfer_write %v, %p[%i0, %i0] {in_bounds = [true, true]} : vector<2x4xf32>, tensor<5x4xf32>
  %s = tensor.extract_slice %w[0, 0] [3, 3] [1, 1] : tensor<5x4xf32> to tensor<3x3xf32>
  return %s : tensor<3x3xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %ops = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %ops {
      transform.apply_patterns.linalg.pad_vectorization
    } : !transform.any_op
    transform.yield
  }
}

// -----

func.func @f(%t: tensor<3x3xf32>, %d: tensor<2x8x8xf32>) -> tensor<2x8x8xf32> {
  %zero = arith.constant 1.5 : f32
  %p = tensor.pad %t low[0, 0] high[2, 1] {
  ^bb0(%i: index, %j: index):
    tensor.yield %zero : f32
  } : tensor<3x3xf32> to tensor<5x4xf32>
  %s = tensor.insert_slice %p into %d[1, 2, 0] [1, 5, 4] [1, 1, 1] : tensor<5x4xf32> into tensor<2x8x8xf32>
  return %s : tensor<2x8x8xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %ops = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %ops {
      transform.apply_patterns.linalg.pad_vectorization
    } : !transform.any_op
    transform.yield
  }
}

// -----

func.func @f(%t: tensor<3x3xf32>) -> tensor<5x4xf32> {
  %zero = arith.constant 1.5 : f32
  %p = tensor.pad %t low[0, 0] high[2, 1] {
  ^bb0(%i: index, %j: index):
    tensor.yield %zero : f32
  } : tensor<3x3xf32> to tensor<5x4xf32>
  return %p : tensor<5x4xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %ops = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    %new = transform.structured.vectorize_children_and_apply_patterns %ops {vectorize_padding} : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
