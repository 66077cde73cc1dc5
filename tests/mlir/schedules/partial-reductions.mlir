// RUN: --transform-interpreter --split-input-file

// Each thread reduces its share.
!op = !transform.any_op
func.func @f(%a: tensor<4x?xf32>, %b: tensor<?x6xf32>, %c: tensor<4x6xf32>) -> tensor<4x6xf32> {
  %0 = linalg.matmul ins(%a, %b : tensor<4x?xf32>, tensor<?x6xf32>) outs(%c : tensor<4x6xf32>) -> tensor<4x6xf32>
  return %0 : tensor<4x6xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    %r:4 = transform.structured.tile_reduction_using_forall %op by num_threads = [0, 0, 3] : (!op) -> (!op, !op, !op, !op)
    transform.yield
  }
}

// -----

// Tiles of a given size.
!op = !transform.any_op
func.func @f(%a: tensor<4x11xf32>, %b: tensor<11x6xf32>, %c: tensor<4x6xf32>) -> tensor<4x6xf32> {
  %0 = linalg.matmul ins(%a, %b : tensor<4x11xf32>, tensor<11x6xf32>) outs(%c : tensor<4x6xf32>) -> tensor<4x6xf32>
  return %0 : tensor<4x6xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    %r:4 = transform.structured.tile_reduction_using_forall %op by tile_sizes = [0, 0, 4] : (!op) -> (!op, !op, !op, !op)
    transform.yield
  }
}

// -----

// Both threads and sizes.
!op = !transform.any_op
func.func @f(%a: tensor<4x?xf32>, %b: tensor<?x6xf32>, %c: tensor<4x6xf32>) -> tensor<4x6xf32> {
  %0 = linalg.matmul ins(%a, %b : tensor<4x?xf32>, tensor<?x6xf32>) outs(%c : tensor<4x6xf32>) -> tensor<4x6xf32>
  return %0 : tensor<4x6xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    %r:4 = transform.structured.tile_reduction_using_forall %op by num_threads = [0, 0, 3] tile_sizes = [0, 0, 2] : (!op) -> (!op, !op, !op, !op)
    transform.yield
  }
}

// -----

// A sequential loop.
!op = !transform.any_op
func.func @f(%a: tensor<?x11xf32>, %b: tensor<11x6xf32>, %c: tensor<?x6xf32>) -> tensor<?x6xf32> {
  %0 = linalg.matmul ins(%a, %b : tensor<?x11xf32>, tensor<11x6xf32>) outs(%c : tensor<?x6xf32>) -> tensor<?x6xf32>
  return %0 : tensor<?x6xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    %r:4 = transform.structured.tile_reduction_using_for %op by tile_sizes = [0, 0, 4] : (!op) -> (!op, !op, !op, !op)
    transform.yield
  }
}

// -----

// A split by scaling the subscripts.
!op = !transform.any_op
func.func @f(%a: tensor<4x12xf32>, %b: tensor<12x6xf32>, %c: tensor<4x6xf32>) -> tensor<4x6xf32> {
  %0 = linalg.matmul ins(%a, %b : tensor<4x12xf32>, tensor<12x6xf32>) outs(%c : tensor<4x6xf32>) -> tensor<4x6xf32>
  return %0 : tensor<4x6xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    %r:4 = transform.structured.split_reduction %op {split_factor = 3, insert_split_dimension = 2, use_scaling_algorithm} : (!op) -> (!op, !op, !op, !op)
    transform.yield
  }
}

// -----

// A split into an allocated tensor.
!op = !transform.any_op
func.func @f(%a: tensor<4x12xf32>, %b: tensor<12x6xf32>, %c: tensor<4x6xf32>) -> tensor<4x6xf32> {
  %0 = linalg.matmul ins(%a, %b : tensor<4x12xf32>, tensor<12x6xf32>) outs(%c : tensor<4x6xf32>) -> tensor<4x6xf32>
  return %0 : tensor<4x6xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    %r:4 = transform.structured.split_reduction %op {split_factor = 3, insert_split_dimension = 0, use_alloc} : (!op) -> (!op, !op, !op, !op)
    transform.yield
  }
}
