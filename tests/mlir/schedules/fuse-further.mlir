// RUN: --transform-interpreter --cse --split-input-file

// A cleanup moves a slice past a reshape.
!op = !transform.any_op
func.func @f(%a: tensor<24xf32>, %b: tensor<24xf32>, %c: tensor<4x6xf32>) -> tensor<4x6xf32> {
  %0 = linalg.abs ins(%a : tensor<24xf32>) outs(%b : tensor<24xf32>) -> tensor<24xf32>
  %1 = tensor.expand_shape %0 [[0, 1]] output_shape [4, 6] : tensor<24xf32> into tensor<4x6xf32>
  %2 = linalg.exp ins(%1 : tensor<4x6xf32>) outs(%c : tensor<4x6xf32>) -> tensor<4x6xf32>
  return %2 : tensor<4x6xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["linalg.exp"]} in %root : (!op) -> !op
    %r:2 = transform.structured.fuse %op tile_sizes [1, 0] {apply_cleanup} : (!op) -> (!op, !op)
    transform.yield
  }
}

// -----

// Without one, fusion stops there.
!op = !transform.any_op
func.func @f(%a: tensor<24xf32>, %b: tensor<24xf32>, %c: tensor<4x6xf32>) -> tensor<4x6xf32> {
  %0 = linalg.abs ins(%a : tensor<24xf32>) outs(%b : tensor<24xf32>) -> tensor<24xf32>
  %1 = tensor.expand_shape %0 [[0, 1]] output_shape [4, 6] : tensor<24xf32> into tensor<4x6xf32>
  %2 = linalg.exp ins(%1 : tensor<4x6xf32>) outs(%c : tensor<4x6xf32>) -> tensor<4x6xf32>
  return %2 : tensor<4x6xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["linalg.exp"]} in %root : (!op) -> !op
    %r:2 = transform.structured.fuse %op tile_sizes [1, 0] : (!op) -> (!op, !op)
    transform.yield
  }
}

// -----

// A pad is fused into parallel tiles.
!op = !transform.any_op
func.func @f(%a: tensor<5x3xf32>, %pad: f32, %c: tensor<6x6xf32>) -> tensor<6x6xf32> {
  %0 = tensor.pad %a low[1, 0] high[0, 3] {
  ^bb0(%i: index, %j: index):
    tensor.yield %pad : f32
  } : tensor<5x3xf32> to tensor<6x6xf32>
  %1 = linalg.exp ins(%0 : tensor<6x6xf32>) outs(%c : tensor<6x6xf32>) -> tensor<6x6xf32>
  return %1 : tensor<6x6xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["linalg.exp"]} in %root : (!op) -> !op
    %r:2 = transform.structured.fuse %op tile_sizes [4, 2] {use_forall} : (!op) -> (!op, !op)
    transform.yield
  }
}

// -----

// Tiles at multiples of a divisor move its quotients evenly.
!op = !transform.any_op
func.func @f(%a: tensor<2x4xi32>, %b: tensor<8x8xi32>) -> tensor<8x8xi32> {
  %0 = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i mod 2, j floordiv 2)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%a : tensor<2x4xi32>) outs(%b : tensor<8x8xi32>) {
  ^bb0(%x: i32, %old: i32):
    %new = arith.addi %x, %old : i32
    linalg.yield %new : i32
  } -> tensor<8x8xi32>
  return %0 : tensor<8x8xi32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["linalg.generic"]} in %root : (!op) -> !op
    %r:3 = transform.structured.tile_using_for %op tile_sizes [4, 4] : (!op) -> (!op, !op, !op)
    transform.yield
  }
}

// -----

// A copy is spread over threads.
!op = !transform.any_op
func.func @f(%a: tensor<4x16xf32>, %b: tensor<4x16xf32>) -> tensor<4x16xf32> {
  %0 = linalg.copy ins(%a : tensor<4x16xf32>) outs(%b : tensor<4x16xf32>) -> tensor<4x16xf32>
  return %0 : tensor<4x16xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["linalg.copy"]} in %root : (!op) -> !op
    %r:2 = transform.structured.gpu.map_copy_to_threads %op total_num_threads = 16 desired_bit_alignment = 128 : (!op) -> (!op, !op)
    transform.yield
  }
}
