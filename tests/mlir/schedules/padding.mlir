// RUN: --transform-interpreter --split-input-file

// Tiles are padded to their greatest size.
!op = !transform.any_op
func.func @f(%a: tensor<7x10xf32>, %b: tensor<10x6xf32>, %c: tensor<7x6xf32>) -> tensor<7x6xf32> {
  %0 = linalg.matmul ins(%a, %b : tensor<7x10xf32>, tensor<10x6xf32>) outs(%c : tensor<7x6xf32>) -> tensor<7x6xf32>
  return %0 : tensor<7x6xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    %t:3 = transform.structured.tile_using_for %op tile_sizes [4, 0, 3] : (!op) -> (!op, !op, !op)
    %r:3 = transform.structured.pad %t#0 {padding_values = [0.0 : f32, 0.0 : f32, 0.0 : f32], padding_dimensions = [0, 1, 2], nofold_flags = [0, 1], copy_back_op = "linalg.copy"} : (!op) -> (!op, !op, !op)
    transform.yield
  }
}

// -----

// Sizes are padded to a multiple.
!op = !transform.any_op
func.func @f(%a: tensor<5x10xf32>, %b: tensor<10x6xf32>, %c: tensor<5x6xf32>) -> tensor<5x6xf32> {
  %0 = linalg.matmul ins(%a, %b : tensor<5x10xf32>, tensor<10x6xf32>) outs(%c : tensor<5x6xf32>) -> tensor<5x6xf32>
  return %0 : tensor<5x6xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    %r:3 = transform.structured.pad %op pad_to_multiple_of [4, 1, 4] {padding_values = [0.0 : f32, 0.0 : f32, 0.0 : f32], padding_dimensions = [0, 1, 2], copy_back_op = "none"} : (!op) -> (!op, !op, !op)
    transform.yield
  }
}

// -----

// The loops are padded to multiples.
!op = !transform.any_op
func.func @f(%a: tensor<?x10xf32>, %b: tensor<10x6xf32>, %c: tensor<?x6xf32>) -> tensor<?x6xf32> {
  %0 = linalg.matmul ins(%a, %b : tensor<?x10xf32>, tensor<10x6xf32>) outs(%c : tensor<?x6xf32>) -> tensor<?x6xf32>
  return %0 : tensor<?x6xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    %r:2 = transform.structured.pad_tiling_interface %op to padding_sizes [4, 0, 4] pad_to_multiple_of {padding_values = [0.0 : f32, 0.0 : f32, 0.0 : f32]} : (!op) -> (!op, !op)
    transform.yield
  }
}

// -----

// The padded tiles are made ahead of two loops.
!op = !transform.any_op
func.func @f(%a: tensor<7x10xf32>, %b: tensor<10x6xf32>, %c: tensor<7x6xf32>) -> tensor<7x6xf32> {
  %0 = linalg.matmul ins(%a, %b : tensor<7x10xf32>, tensor<10x6xf32>) outs(%c : tensor<7x6xf32>) -> tensor<7x6xf32>
  return %0 : tensor<7x6xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    %t:4 = transform.structured.tile_using_for %op tile_sizes [4, 2, 3] : (!op) -> (!op, !op, !op, !op)
    %r:3 = transform.structured.pad %t#0 {padding_values = [0.0 : f32, 0.0 : f32, 0.0 : f32], padding_dimensions = [0, 1, 2], copy_back_op = "none"} : (!op) -> (!op, !op, !op)
    %in = transform.get_producer_of_operand %r#0[0] : (!op) -> !op
    %h = transform.structured.hoist_pad %in by 2 loops : (!op) -> !op
    transform.yield
  }
}

// -----

// They are kept transposed.
!op = !transform.any_op
func.func @f(%a: tensor<7x?xf32>, %b: tensor<?x6xf32>, %c: tensor<7x6xf32>) -> tensor<7x6xf32> {
  %0 = linalg.matmul ins(%a, %b : tensor<7x?xf32>, tensor<?x6xf32>) outs(%c : tensor<7x6xf32>) -> tensor<7x6xf32>
  return %0 : tensor<7x6xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    %t:3 = transform.structured.tile_using_for %op tile_sizes [4, 0, 3] : (!op) -> (!op, !op, !op)
    %r:3 = transform.structured.pad %t#0 {padding_values = [0.0 : f32, 0.0 : f32, 0.0 : f32], padding_dimensions = [0, 1, 2], copy_back_op = "none"} : (!op) -> (!op, !op, !op)
    %in = transform.get_producer_of_operand %r#0[1] : (!op) -> !op
    %h = transform.structured.hoist_pad %in by 2 loops, transpose by [1, 0] : (!op) -> !op
    transform.yield
  }
}
