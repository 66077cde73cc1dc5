// RUN: --transform-interpreter --split-input-file

func.func @f(%s: tensor<6x8xf32>, %d: tensor<4x2x2x3xf32>) -> tensor<4x2x2x3xf32> {
  %fill = arith.constant 1.0 : f32
  %r = linalg.pack %s outer_dims_perm = [1, 0] inner_dims_pos = [1, 0] inner_tiles = [2, 3] into %d : tensor<6x8xf32> -> tensor<4x2x2x3xf32>
  return %r : tensor<4x2x2x3xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %ops = transform.structured.match ops{["linalg.pack"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.structured.vectorize %ops : !transform.any_op
    transform.yield
  }
}

// -----

func.func @f(%s: tensor<5x8xf32>, %d: tensor<2x8x3xf32>) -> tensor<2x8x3xf32> {
  %fill = arith.constant 1.0 : f32
  %r = linalg.pack %s padding_value(%fill : f32) inner_dims_pos = [0] inner_tiles = [3] into %d : tensor<5x8xf32> -> tensor<2x8x3xf32>
  return %r : tensor<2x8x3xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %ops = transform.structured.match ops{["linalg.pack"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.structured.vectorize %ops : !transform.any_op
    transform.yield
  }
}

// -----

func.func @f(%s: tensor<?x8xf32>, %d: tensor<?x8x3xf32>) -> tensor<?x8x3xf32> {
  %fill = arith.constant 1.0 : f32
  %r = linalg.pack %s padding_value(%fill : f32) inner_dims_pos = [0] inner_tiles = [3] into %d : tensor<?x8xf32> -> tensor<?x8x3xf32>
  return %r : tensor<?x8x3xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %ops = transform.structured.match ops{["linalg.pack"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.structured.vectorize %ops vector_sizes [2, 8, 3] : !transform.any_op
    transform.yield
  }
}

// -----

func.func @f(%s: tensor<4x2x2x3xf32>, %d: tensor<5x8xf32>) -> tensor<5x8xf32> {
  %fill = arith.constant 1.0 : f32
  %r = linalg.unpack %s outer_dims_perm = [1, 0] inner_dims_pos = [1, 0] inner_tiles = [2, 3] into %d : tensor<4x2x2x3xf32> -> tensor<5x8xf32>
  return %r : tensor<5x8xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %ops = transform.structured.match ops{["linalg.unpack"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.structured.vectorize %ops : !transform.any_op
    transform.yield
  }
}

// -----

func.func @f(%s: tensor<?x8x3xf32>, %d: tensor<?x8xf32>) -> tensor<?x8xf32> {
  %fill = arith.constant 1.0 : f32
  %r = linalg.unpack %s inner_dims_pos = [0] inner_tiles = [3] into %d : tensor<?x8x3xf32> -> tensor<?x8xf32>
  return %r : tensor<?x8xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %ops = transform.structured.match ops{["linalg.unpack"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.structured.vectorize %ops vector_sizes [2, 8, 3] : !transform.any_op
    transform.yield
  }
}

// -----

func.func @f(%s: tensor<2x3xf32>, %d: tensor<4x8x8xf32>, %i: index) -> tensor<4x8x8xf32> {
  %r = tensor.insert_slice %s into %d[1, %i, 2] [1, 2, 3] [1, 1, 1] : tensor<2x3xf32> into tensor<4x8x8xf32>
  return %r : tensor<4x8x8xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %ops = transform.structured.match ops{["tensor.insert_slice"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.structured.vectorize %ops : !transform.any_op
    transform.yield
  }
}

// -----

func.func @f(%s: memref<2x3xf32>, %d: memref<2x3xf32>) {
  memref.copy %s, %d : memref<2x3xf32> to memref<2x3xf32>
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %ops = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    %new = transform.structured.vectorize_children_and_apply_patterns %ops : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
