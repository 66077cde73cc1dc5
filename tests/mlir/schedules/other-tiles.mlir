// RUN: --transform-interpreter --split-input-file

// A tile of a pad may be all padding.
!op = !transform.any_op
func.func @f(%a: tensor<?x3xf32>, %pad: f32) -> tensor<?x6xf32> {
  %0 = tensor.pad %a low[1, 0] high[0, 3] {
  ^bb0(%i: index, %j: index):
    tensor.yield %pad : f32
  } : tensor<?x3xf32> to tensor<?x6xf32>
  return %0 : tensor<?x6xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["tensor.pad"]} in %root : (!op) -> !op
    %r:3 = transform.structured.tile_using_for %op tile_sizes [2, 4] : (!op) -> (!op, !op, !op)
    transform.yield
  }
}

// -----

// A tile of a pack is some of its tiles.
!op = !transform.any_op
func.func @f(%a: tensor<7x?xf32>, %b: tensor<?x4x2x3xf32>, %pad: f32) -> tensor<?x4x2x3xf32> {
  %0 = linalg.pack %a padding_value(%pad : f32) outer_dims_perm = [1, 0] inner_dims_pos = [0, 1] inner_tiles = [2, 3] into %b : tensor<7x?xf32> -> tensor<?x4x2x3xf32>
  return %0 : tensor<?x4x2x3xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["linalg.pack"]} in %root : (!op) -> !op
    %r:3 = transform.structured.tile_using_for %op tile_sizes [2, 3] : (!op) -> (!op, !op, !op)
    transform.yield
  }
}

// -----

// A tile of an unpack may start inside a tile.
!op = !transform.any_op
func.func @f(%a: tensor<4x?x2x3xf32>, %b: tensor<7x?xf32>) -> tensor<7x?xf32> {
  %0 = linalg.unpack %a inner_dims_pos = [0, 1] inner_tiles = [2, 3] into %b : tensor<4x?x2x3xf32> -> tensor<7x?xf32>
  return %0 : tensor<7x?xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["linalg.unpack"]} in %root : (!op) -> !op
    %r:3 = transform.structured.tile_using_for %op tile_sizes [4, 2] : (!op) -> (!op, !op, !op)
    transform.yield
  }
}

// -----

// A softmax is tiled across its dimension.
!op = !transform.any_op
func.func @f(%a: tensor<?x5xf32>, %b: tensor<?x5xf32>) -> tensor<?x5xf32> {
  %0 = linalg.softmax dimension(1) ins(%a : tensor<?x5xf32>) outs(%b : tensor<?x5xf32>) -> tensor<?x5xf32>
  return %0 : tensor<?x5xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["linalg.softmax"]} in %root : (!op) -> !op
    %r:2 = transform.structured.tile_using_for %op tile_sizes [2] : (!op) -> (!op, !op)
    transform.yield
  }
}

// -----

// Two sizes cover a loop.
!op = !transform.any_op
func.func @f(%a: tensor<13x3xf32>, %b: tensor<3x4xf32>, %c: tensor<13x4xf32>) -> tensor<13x4xf32> {
  %0 = linalg.matmul ins(%a, %b : tensor<13x3xf32>, tensor<3x4xf32>) outs(%c : tensor<13x4xf32>) -> tensor<13x4xf32>
  return %0 : tensor<13x4xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    %low, %high, %point = transform.structured.multitile_sizes %op {dimension = 0, target_size = 3} : (!op) -> !op
    %parts = transform.structured.split %op after %point {dimension = 0} : !op, !op
    transform.yield
  }
}

// -----

// Ever smaller sizes cover a loop.
!op = !transform.any_op
func.func @f(%a: tensor<15x3xf32>, %b: tensor<3x4xf32>, %c: tensor<15x4xf32>) -> tensor<15x4xf32> {
  %0 = linalg.matmul ins(%a, %b : tensor<15x3xf32>, tensor<3x4xf32>) outs(%c : tensor<15x4xf32>) -> tensor<15x4xf32>
  return %0 : tensor<15x4xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    %sizes, %chunks = transform.structured.continuous_tile_sizes %op {dimension = 0, target_size = 6} : (!op) -> !transform.param<i64>
    %parts = transform.structured.split %op after %chunks {dimension = 0, multiway} : !op, !transform.param<i64>
    transform.yield
  }
}

// -----

// A size is a multiple of vscale.
!op = !transform.any_op
func.func @f(%a: tensor<8x3xf32>, %b: tensor<3x4xf32>, %c: tensor<8x4xf32>) -> tensor<8x4xf32> {
  %0 = linalg.matmul ins(%a, %b : tensor<8x3xf32>, tensor<3x4xf32>) outs(%c : tensor<8x4xf32>) -> tensor<8x4xf32>
  return %0 : tensor<8x4xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    %r:2 = transform.structured.tile_using_for %op tile_sizes [[2]] : (!op) -> (!op, !op)
    transform.yield
  }
}
