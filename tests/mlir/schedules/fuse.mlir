// RUN: --split-input-file --transform-interpreter
func.func @f(%a: tensor<8x6xf32>, %b: tensor<6x10xf32>, %c: tensor<8x10xf32>) -> tensor<8x10xf32> {
  %zero = arith.constant 0.0 : f32
  %0 = linalg.fill ins(%zero : f32) outs(%c : tensor<8x10xf32>) -> tensor<8x10xf32>
  %1 = linalg.matmul ins(%a, %b : tensor<8x6xf32>, tensor<6x10xf32>) outs(%0 : tensor<8x10xf32>) -> tensor<8x10xf32>
  %2 = linalg.square ins(%1 : tensor<8x10xf32>) outs(%c : tensor<8x10xf32>) -> tensor<8x10xf32>
  return %2 : tensor<8x10xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match ops{["linalg.square"]} in %root : (!transform.any_op) -> !transform.any_op
    %t:2 = transform.structured.tile_using_forall %op tile_sizes [4, 3] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %p = transform.structured.match ops{["linalg.matmul", "linalg.fill"]} in %root : (!transform.any_op) -> !transform.any_op
    %u:2 = transform.structured.fuse_into_containing_op %p into %t#1 : (!transform.any_op, !transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----
func.func @f(%a: tensor<?x6xf32>, %b: tensor<6x10xf32>, %c: tensor<?x10xf32>) -> tensor<?x10xf32> {
  %zero = arith.constant 0.0 : f32
  %0 = linalg.fill ins(%zero : f32) outs(%c : tensor<?x10xf32>) -> tensor<?x10xf32>
  %1 = linalg.matmul ins(%a, %b : tensor<?x6xf32>, tensor<6x10xf32>) outs(%0 : tensor<?x10xf32>) -> tensor<?x10xf32>
  %2 = linalg.square ins(%1 : tensor<?x10xf32>) outs(%c : tensor<?x10xf32>) -> tensor<?x10xf32>
  return %2 : tensor<?x10xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match ops{["linalg.square"]} in %root : (!transform.any_op) -> !transform.any_op
    %t:2 = transform.structured.tile_using_forall %op tile_sizes [4, 3] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %p = transform.structured.match ops{["linalg.matmul", "linalg.fill"]} in %root : (!transform.any_op) -> !transform.any_op
    %u:2 = transform.structured.fuse_into_containing_op %p into %t#1 : (!transform.any_op, !transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----
func.func @f(%a: tensor<8x6xf32>, %b: tensor<6x10xf32>, %c: tensor<8x10xf32>) -> tensor<8x10xf32> {
  %zero = arith.constant 0.0 : f32
  %0 = linalg.fill ins(%zero : f32) outs(%c : tensor<8x10xf32>) -> tensor<8x10xf32>
  %1 = linalg.matmul ins(%a, %b : tensor<8x6xf32>, tensor<6x10xf32>) outs(%0 : tensor<8x10xf32>) -> tensor<8x10xf32>
  %2 = linalg.square ins(%1 : tensor<8x10xf32>) outs(%c : tensor<8x10xf32>) -> tensor<8x10xf32>
  return %2 : tensor<8x10xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match ops{["linalg.square"]} in %root : (!transform.any_op) -> !transform.any_op
    %t:3 = transform.structured.fuse %op tile_sizes [4, 3] : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----
func.func @f(%a: tensor<?x6xf32>, %b: tensor<6x10xf32>, %c: tensor<?x10xf32>) -> tensor<?x10xf32> {
  %zero = arith.constant 0.0 : f32
  %0 = linalg.fill ins(%zero : f32) outs(%c : tensor<?x10xf32>) -> tensor<?x10xf32>
  %1 = linalg.matmul ins(%a, %b : tensor<?x6xf32>, tensor<6x10xf32>) outs(%0 : tensor<?x10xf32>) -> tensor<?x10xf32>
  %2 = linalg.square ins(%1 : tensor<?x10xf32>) outs(%c : tensor<?x10xf32>) -> tensor<?x10xf32>
  return %2 : tensor<?x10xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
    %t:3 = transform.structured.fuse %op tile_sizes [4, 3] : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    transform.yield
  }
}
