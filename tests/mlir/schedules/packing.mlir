// RUN: --transform-interpreter --split-input-file

// Packing pads the tiles that are not full.
!op = !transform.any_op
func.func @f(%a: tensor<7x?xf32>, %b: tensor<?x6xf32>, %c: tensor<7x6xf32>) -> tensor<7x6xf32> {
  %0 = linalg.matmul ins(%a, %b : tensor<7x?xf32>, tensor<?x6xf32>) outs(%c : tensor<7x6xf32>) -> tensor<7x6xf32>
  return %0 : tensor<7x6xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    %r = transform.structured.pack %op packed_sizes = [2, 0, 4] : (!op) -> !op
    transform.yield
  }
}

// -----

// The tiles of one operand are transposed.
!op = !transform.any_op
func.func @f(%a: tensor<8x12xf32>, %b: tensor<12x6xf32>, %c: tensor<8x6xf32>) -> tensor<8x6xf32> {
  %0 = linalg.matmul ins(%a, %b : tensor<8x12xf32>, tensor<12x6xf32>) outs(%c : tensor<8x6xf32>) -> tensor<8x6xf32>
  return %0 : tensor<8x6xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    %r = transform.structured.pack %op packed_sizes = [2, 3, 4] : (!op) -> !op
    %in = transform.get_producer_of_operand %r[1] : (!op) -> !op
    %t:3 = transform.structured.pack_transpose %in with_compute_op(%r) outer_perm = [1, 0] inner_perm = [1, 0] : (!op, !op) -> (!op, !op, !op)
    transform.yield
  }
}

// -----

// So are those of the result.
!op = !transform.any_op
func.func @f(%a: tensor<8x12xf32>, %b: tensor<12x6xf32>, %c: tensor<8x6xf32>) -> tensor<8x6xf32> {
  %0 = linalg.matmul ins(%a, %b : tensor<8x12xf32>, tensor<12x6xf32>) outs(%c : tensor<8x6xf32>) -> tensor<8x6xf32>
  return %0 : tensor<8x6xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    %r = transform.structured.pack %op packed_sizes = [2, 3, 4] : (!op) -> !op
    %out = transform.get_consumers_of_result %r[0] : (!op) -> !op
    %t:3 = transform.structured.pack_transpose %out with_compute_op(%r) inner_perm = [1, 0] : (!op, !op) -> (!op, !op, !op)
    transform.yield
  }
}

// -----

// The loops of a product are found.
!op = !transform.any_op
func.func @f(%a: tensor<2x7x?xf32>, %b: tensor<2x?x6xf32>, %c: tensor<2x7x6xf32>) -> tensor<2x7x6xf32> {
  %0 = linalg.batch_matmul ins(%a, %b : tensor<2x7x?xf32>, tensor<2x?x6xf32>) outs(%c : tensor<2x7x6xf32>) -> tensor<2x7x6xf32>
  return %0 : tensor<2x7x6xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["linalg.batch_matmul"]} in %root : (!op) -> !op
    %r = transform.structured.pack_greedily %op matmul_packed_sizes = [4, 2, 0] matmul_padded_sizes_next_multiple_of = [0, 0, 8] matmul_inner_dims_order = [1, 2, 0] : (!op) -> !op
    transform.yield
  }
}

// -----

// A pack is a pad, a reshape and a transpose.
!op = !transform.any_op
func.func @f(%a: tensor<7x?xf32>, %b: tensor<?x4x2x3xf32>, %pad: f32) -> tensor<?x4x2x3xf32> {
  %0 = linalg.pack %a padding_value(%pad : f32) outer_dims_perm = [1, 0] inner_dims_pos = [0, 1] inner_tiles = [2, 3] into %b : tensor<7x?xf32> -> tensor<?x4x2x3xf32>
  return %0 : tensor<?x4x2x3xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["linalg.pack"]} in %root : (!op) -> !op
    %pack = transform.cast %op : !op to !transform.op<"linalg.pack">
    %r:3 = transform.structured.lower_pack %pack : (!transform.op<"linalg.pack">) -> (!transform.op<"tensor.pad">, !transform.op<"tensor.expand_shape">, !transform.op<"linalg.transpose">)
    transform.yield
  }
}

// -----

// An unpack is the reverse.
!op = !transform.any_op
func.func @f(%a: tensor<?x4x2x3xf32>, %b: tensor<7x?xf32>) -> tensor<7x?xf32> {
  %0 = linalg.unpack %a outer_dims_perm = [1, 0] inner_dims_pos = [0, 1] inner_tiles = [2, 3] into %b : tensor<?x4x2x3xf32> -> tensor<7x?xf32>
  return %0 : tensor<7x?xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["linalg.unpack"]} in %root : (!op) -> !op
    %unpack = transform.cast %op : !op to !transform.op<"linalg.unpack">
    %r:4 = transform.structured.lower_unpack %unpack : (!transform.op<"linalg.unpack">) -> (!transform.op<"tensor.empty">, !transform.op<"linalg.transpose">, !transform.op<"tensor.collapse_shape">, !transform.op<"tensor.extract_slice">)
    transform.yield
  }
}

// -----

// With one tile it is a slice.
!op = !transform.any_op
func.func @f(%a: tensor<1x1x4x8xf32>, %b: tensor<3x7xf32>) -> tensor<3x7xf32> {
  %0 = linalg.unpack %a inner_dims_pos = [0, 1] inner_tiles = [4, 8] into %b : tensor<1x1x4x8xf32> -> tensor<3x7xf32>
  return %0 : tensor<3x7xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["linalg.unpack"]} in %root : (!op) -> !op
    %unpack = transform.cast %op : !op to !transform.op<"linalg.unpack">
    %r:4 = transform.structured.lower_unpack %unpack : (!transform.op<"linalg.unpack">) -> (!transform.op<"tensor.empty">, !transform.op<"linalg.transpose">, !transform.op<"tensor.collapse_shape">, !transform.op<"tensor.extract_slice">)
    transform.yield
  }
}
